/* Written for speed: the map has a margin, so that no step needs a test of its coordinates. */
#include "agents_in_c.h"

#include "measure.h"

#include <string.h>

enum { SIDE = 100, MARGIN = 2, PITCH = SIDE + 2 * MARGIN, CELLS = PITCH * PITCH };

/* The high half of a 64-bit linear congruential generator, scaled to below a bound. */
static inline uint32_t draw(uint64_t *state, uint32_t bound) {
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)((*state >> 32) * bound >> 32);
}

static int cell_of(uint32_t tile) {
    return (int)((tile / SIDE + MARGIN) * PITCH + tile % SIDE + MARGIN);
}

#define SHUFFLE(state, Item, items, count)                                                         \
    for (uint32_t left = (uint32_t)(count); left > 1; left--) {                                    \
        const uint32_t picked = draw(state, left);                                                 \
        const Item kept = (items)[picked];                                                         \
        (items)[picked] = (items)[left - 1];                                                       \
        (items)[left - 1] = kept;                                                                  \
    }

typedef struct Household {
    int cell, group;
} Household;

Outcome schelling_in_c(uint64_t seed, int ticks) {
    enum { HOUSEHOLDS = 8000, VACANT = SIDE * SIDE - HOUSEHOLDS, WANTED = 8 };
    static uint8_t lives[2][CELLS];
    static int cells[SIDE * SIDE];
    static Household all[HOUSEHOLDS];
    int *vacant = cells + HOUSEHOLDS, happy = 0;
    memset(lives, 0, sizeof lives);
    for (uint32_t tile = 0; tile < SIDE * SIDE; tile++)
        cells[tile] = cell_of(tile);
    SHUFFLE(&seed, int, cells, SIDE *SIDE)
    for (int i = 0; i < HOUSEHOLDS; i++) {
        all[i] = (Household){cells[i], i % 2};
        lives[i % 2][cells[i]] = 1;
    }
    const double start = seconds_now();
    for (int tick = 0; tick < ticks; tick++) {
        SHUFFLE(&seed, Household, all, HOUSEHOLDS)
        happy = 0;
        for (Household *own = all; own < all + HOUSEHOLDS; own++) {
            uint8_t *group = lives[own->group];
            int alike = 0;
            for (int dy = -2; dy <= 2; dy++)
                for (int dx = -2; dx <= 2; dx++)
                    alike += group[own->cell + dy * PITCH + dx];
            happy += alike > WANTED;
            if (alike > WANTED)
                continue;
            int *room = &vacant[draw(&seed, VACANT)];
            const int from = own->cell;
            group[own->cell = *room] = 1;
            group[ *room = from] = 0;
        }
    }
    return (Outcome){
        seconds_now() - start, (double)ticks * HOUSEHOLDS, {(double)happy / HOUSEHOLDS}};
}

typedef struct Animal {
    double energy;
    int cell; /* 0 once it is dead */
    int next; /* 1 + the position of another sheep there, or 0 */
} Animal;

enum { MOST_ANIMALS = 1 << 18, REGROWTH = 10 };

typedef struct Herd {
    Animal all[MOST_ANIMALS];
    int count;
} Herd;

typedef struct Pasture {
    uint64_t state;
    uint8_t is_land[CELLS], wait[CELLS];
    int first_sheep[CELLS];
    Herd sheep, wolves;
} Pasture;

static int bury(Herd *herd) {
    int alive = 0;
    for (int i = 0; i < herd->count; i++) {
        herd->all[alive] = herd->all[i];
        alive += herd->all[i].cell != 0;
    }
    return herd->count = alive;
}

static inline int wander(Pasture *pasture, Animal *animal) {
    static const int steps[] = {-PITCH, 1 - PITCH, 1, PITCH + 1, PITCH, PITCH - 1, -1, -PITCH - 1};
    int to;
    do
        to = animal->cell + steps[draw(&pasture->state, 8)];
    while (!pasture->is_land[to]);
    return animal->cell = to;
}

static inline void list_sheep(Pasture *pasture, int position) {
    Animal *sheep = &pasture->sheep.all[position];
    sheep->next = pasture->first_sheep[sheep->cell];
    pasture->first_sheep[sheep->cell] = position + 1;
}

/* Gives how many took a turn. */
static inline int move_herd(Pasture *pasture, Herd *herd, bool are_sheep) {
    const int count = bury(herd);
    SHUFFLE(&pasture->state, Animal, herd->all, count)
    for (int i = 0; i < count; i++) {
        Animal *own = &herd->all[i];
        const int cell = wander(pasture, own), prey = pasture->first_sheep[cell];
        const bool eats = are_sheep ? pasture->wait[cell] == 0 : prey != 0;
        own->energy += eats * (are_sheep ? 5 : 13) - 1;
        if (are_sheep) {
            pasture->wait[cell] = (uint8_t)(pasture->wait[cell] + eats * REGROWTH);
        } else if (eats) {
            pasture->first_sheep[cell] = pasture->sheep.all[prey - 1].next;
            pasture->sheep.all[prey - 1].cell = 0;
        }
        if (own->energy < (are_sheep ? 1 : 0)) {
            own->cell = 0;
            continue;
        }
        if (are_sheep)
            list_sheep(pasture, i);
        if (draw(&pasture->state, 10) >= (are_sheep ? 4U : 2U))
            continue;
        own->energy /= 2;
        herd->all[herd->count++] = *own;
        if (are_sheep)
            list_sheep(pasture, herd->count - 1);
    }
    return count;
}

static void stock(Pasture *pasture, Herd *herd, int count, uint32_t most_energy) {
    for (herd->count = 0; herd->count < count; herd->count++) {
        const double energy = 1 + draw(&pasture->state, most_energy);
        herd->all[herd->count] = (Animal){energy, cell_of(draw(&pasture->state, SIDE * SIDE)), 0};
    }
}

Outcome wolves_in_c(uint64_t seed, int ticks) {
    static Pasture pasture;
    double steps = 0;
    pasture.state = seed;
    for (uint32_t tile = 0; tile < SIDE * SIDE; tile++) {
        pasture.is_land[cell_of(tile)] = 1;
        pasture.wait[cell_of(tile)] =
            (uint8_t)(draw(&pasture.state, 2) ? 0 : 1 + draw(&pasture.state, REGROWTH));
    }
    stock(&pasture, &pasture.sheep, 1000, 10);
    stock(&pasture, &pasture.wolves, 500, 26);
    const double start = seconds_now();
    for (int tick = 0; tick < ticks; tick++) {
        memset(pasture.first_sheep, 0, sizeof pasture.first_sheep);
        steps += move_herd(&pasture, &pasture.sheep, true);
        steps += move_herd(&pasture, &pasture.wolves, false);
        for (int cell = 0; cell < CELLS; cell++)
            pasture.wait[cell] = (uint8_t)(pasture.wait[cell] - (pasture.wait[cell] > 0));
    }
    const double seconds = seconds_now() - start;
    return (Outcome){seconds, steps, {bury(&pasture.sheep), bury(&pasture.wolves)}};
}
