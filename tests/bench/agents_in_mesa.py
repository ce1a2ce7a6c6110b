"""The models of mods/schelling and mods/wolves in Mesa 3: agents_in_mesa.py MODEL TICKS

Prints the seconds and the steps of agents, without setting up."""

import sys
import time

import mesa
from mesa.discrete_space import CellAgent, OrthogonalMooreGrid


class Household(CellAgent):
    def step(self):
        near = self.cell.get_neighborhood(radius=2).agents
        if sum(other.group == self.group for other in near) < 8:
            self.cell = self.model.grid.select_random_empty_cell()


class Animal(CellAgent):
    def step(self):
        self.cell = self.cell.neighborhood.select_random_cell()
        self.energy += self.eat() - 1
        if self.energy < self.least:
            self.remove()
        elif self.random.random() < self.fertility:
            self.energy /= 2
            child = type(self)(self.model)
            child.cell, child.energy = self.cell, self.energy


class Sheep(Animal):
    least, fertility = 1, 0.4

    def eat(self):
        if self.model.grown_at[self.cell] > self.model.tick:
            return 0
        self.model.grown_at[self.cell] = self.model.tick + 10
        return 5


class Wolf(Animal):
    least, fertility = 0, 0.2

    def eat(self):
        for other in self.cell.agents:
            if isinstance(other, Sheep):
                other.remove()
                return 13
        return 0


def populate(model, name):
    cells, chance = list(model.grid.all_cells), model.random
    if name == "schelling":
        for index, cell in enumerate(chance.sample(cells, 8000)):
            household = Household(model)
            household.cell, household.group = cell, index % 2
        return [Household]
    model.grown_at = {cell: chance.randrange(2) * chance.randint(1, 10) for cell in cells}
    for kind, count, most in (Sheep, 1000, 10), (Wolf, 500, 26):
        for _ in range(count):
            animal = kind(model)
            animal.cell, animal.energy = chance.choice(cells), chance.randint(1, most)
    return [Sheep, Wolf]


def main():
    model = mesa.Model(seed=1)
    model.grid = OrthogonalMooreGrid((100, 100), torus=False, random=model.random)
    kinds, steps = populate(model, sys.argv[1]), 0
    start = time.perf_counter()
    for model.tick in range(int(sys.argv[2])):
        for kind in kinds:
            steps += len(model.agents_by_type[kind])
            model.agents_by_type[kind].shuffle_do("step")
    print(time.perf_counter() - start, steps)


main()
