-- The model of mods/wolves on stock Lua tables, in order of birth as handlers run it. It returns a
-- function that runs some ticks and gives the steps of animals.

local SIDE, REGROWTH = 100, 10
local random, wait, sheep_at = math.random, {}, {}
local DX, DY = { 0, 1, 1, 1, 0, -1, -1, -1 }, { -1, -1, 0, 1, 1, 1, 0, -1 }

local function place(animal, x, y)
  if animal.is_sheep then
    local old = animal.x and sheep_at[animal.y * SIDE + animal.x]
    if old then
      old[animal] = nil
    end
    if x then
      sheep_at[y * SIDE + x][animal] = true
    end
  end
  animal.x, animal.y = x, y
  return animal
end

local function eat(animal, cell)
  local prey = not animal.is_sheep and next(sheep_at[cell])
  if prey then
    place(prey, nil, nil)
    return 13
  elseif animal.is_sheep and wait[cell] == 0 then
    wait[cell] = REGROWTH
    return 5
  end
  return 0
end

local function move_herd(herd, least, fertility)
  local alive, born, steps = {}, {}, 0
  for _, animal in ipairs(herd) do
    if animal.x then
      local x, y
      repeat
        local way = random(8)
        x, y = animal.x + DX[way], animal.y + DY[way]
      until x >= 0 and y >= 0 and x < SIDE and y < SIDE
      place(animal, x, y)
      animal.energy, steps = animal.energy - 1 + eat(animal, y * SIDE + x), steps + 1
      if animal.energy < least then
        place(animal, nil, nil)
      else
        alive[#alive + 1] = animal
        if random() < fertility then
          animal.energy = animal.energy / 2
          born[#born + 1] = place({ is_sheep = animal.is_sheep, energy = animal.energy }, x, y)
        end
      end
    end
  end
  return table.move(born, 1, #born, #alive + 1, alive), steps
end

for cell = 0, SIDE * SIDE - 1 do
  wait[cell], sheep_at[cell] = random(2) == 1 and 0 or random(REGROWTH), {}
end
local sheep, wolves = {}, {}
for index = 1, 1500 do
  local animal = { is_sheep = index <= 1000, energy = random(index <= 1000 and 10 or 26) }
  table.insert(
    animal.is_sheep and sheep or wolves,
    place(animal, random(0, SIDE - 1), random(0, SIDE - 1))
  )
end

return function(ticks)
  local steps = 0
  for _ = 1, ticks do
    local of_sheep, of_wolves
    sheep, of_sheep = move_herd(sheep, 1, 0.4)
    wolves, of_wolves = move_herd(wolves, 0, 0.2)
    steps = steps + of_sheep + of_wolves
    for cell = 0, SIDE * SIDE - 1 do
      local left = wait[cell]
      wait[cell] = left > 0 and left - 1 or 0
    end
  end
  return steps
end
