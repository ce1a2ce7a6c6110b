-- The benchmarks' rules as loops over flat planes with a border. Lua 5.4 runs them on tables, and
-- LuaJIT on FFI arrays. They are written for speed: unrolled, with all that they use in locals.

local MARGIN, MARGIN_ROWS = 32, 16
local has_ffi, ffi = pcall(require, "ffi")
local max, min, random = math.max, math.min, math.random
local loops = {}

-- Lua 5.4 is fastest with tests in place of calls, and LuaJIT the other way round.
local function wild_health_by_tests(map, first, last)
  local wild, heat, health, traffic, stride = map.types, map[1], map[2], map[3], map.stride
  for at = first, last do
    if wild[at] == 1 then
      local own, inflow = heat[at], 0.0
      local north, east, south, west =
        heat[at - stride], heat[at + 1], heat[at + stride], heat[at - 1]
      inflow = north > own and inflow + (north - own) or inflow
      inflow = east > own and inflow + (east - own) or inflow
      inflow = south > own and inflow + (south - own) or inflow
      inflow = west > own and inflow + (west - own) or inflow
      local spare = 0.9 - 0.125 * inflow - traffic[at]
      if spare > 0 then
        local count = wild[at - stride] + wild[at + 1] + wild[at + stride] + wild[at - 1]
        spare = spare * (1 + count * 0.25)
      end
      local value = health[at] + spare
      health[at] = value < 0 and 0.0 or value > 100 and 100.0 or value
    end
  end
end

local function wild_health_by_calls(map, first, last)
  local wild, heat, health, traffic, stride = map.types, map[1], map[2], map[3], map.stride
  for at = first, last do
    local own, old = heat[at], health[at]
    local inflow = max(heat[at - stride] - own, 0)
      + max(heat[at + 1] - own, 0)
      + max(heat[at + stride] - own, 0)
      + max(heat[at - 1] - own, 0)
    local spare = 0.9 - 0.125 * inflow - traffic[at]
    local count = wild[at - stride] + wild[at + 1] + wild[at + stride] + wild[at - 1]
    local value = min(max(old + spare + max(spare, 0) * count * 0.25, 0), 100)
    health[at] = old + (value - old) * wild[at]
  end
end

local function each_row(map, run)
  for y = MARGIN_ROWS, MARGIN_ROWS + map.side - 1 do
    run(map, y * map.stride + MARGIN, y * map.stride + MARGIN + map.side - 1)
  end
end

function loops.wild_health(map)
  each_row(map, has_ffi and wild_health_by_calls or wild_health_by_tests)
end

-- A table of numbers that counts from 0.
local function numbers(list)
  return has_ffi and ffi.new("uint8_t[?]", #list, list) or table.move(list, 1, #list, 0, {})
end

-- By the neighbors alive, plus 9 if the cell is.
local FATES = numbers({ 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0 })

local function life_row(map, first, last)
  local cells, next_cells, stride, fates = map.types, map.next_types, map.stride, FATES
  for at = first, last do
    local above, below = at - stride, at + stride
    local count = cells[above - 1]
      + cells[above]
      + cells[above + 1]
      + cells[at - 1]
      + cells[at + 1]
      + cells[below - 1]
      + cells[below]
      + cells[below + 1]
    next_cells[at] = fates[count + 9 * cells[at]]
  end
end

function loops.life(map)
  each_row(map, life_row)
  map.types, map.next_types = map.next_types, map.types
end

local ASH, FLAME, TREE = 0, 1, 2
local BURNS = numbers({ 0, 1, 0 })

local function wildfire_row(map, first, last)
  local cells, next_cells, stride, burns = map.types, map.next_types, map.stride, BURNS
  for at = first, last do
    local own = cells[at]
    if own == FLAME then
      next_cells[at] = ASH
    elseif own == ASH then
      next_cells[at] = random() < 0.02 and TREE or ASH
    else
      local above, below = at - stride, at + stride
      local flames = burns[cells[above - 1]]
        + burns[cells[above]]
        + burns[cells[above + 1]]
        + burns[cells[at - 1]]
        + burns[cells[at + 1]]
        + burns[cells[below - 1]]
        + burns[cells[below]]
        + burns[cells[below + 1]]
      next_cells[at] = random() < 0.3 * flames + 0.0001 and FLAME or TREE
    end
  end
end

function loops.wildfire(map)
  each_row(map, wildfire_row)
  map.types, map.next_types = map.next_types, map.types
end

local function insulate(map, field)
  local side, stride = map.side, map.stride
  for i = 0, side - 1 do
    local top, left = MARGIN_ROWS * stride + MARGIN + i, (MARGIN_ROWS + i) * stride + MARGIN
    local bottom = top + (side - 1) * stride
    field[top - stride], field[bottom + stride] = field[top], field[bottom]
    field[left - 1], field[left + side] = field[left], field[left + side - 1]
  end
end

local function gray_scott_row(map, first, last)
  local us, vs, next_us, next_vs, stride = map[1], map[2], map[3], map[4], map.stride
  for at = first, last do
    local u, v, above, below = us[at], vs[at], at - stride, at + stride
    local reaction = u * v * v
    local around_u = us[above] + us[at + 1] + us[below] + us[at - 1]
    local around_v = vs[above] + vs[at + 1] + vs[below] + vs[at - 1]
    next_us[at] = u + 0.2 * (around_u - 4 * u) - reaction + 0.037 * (1 - u)
    next_vs[at] = v + 0.1 * (around_v - 4 * v) + reaction - 0.097 * v
  end
end

function loops.gray_scott(map)
  insulate(map, map[1])
  insulate(map, map[2])
  each_row(map, gray_scott_row)
  map[1], map[2], map[3], map[4] = map[3], map[4], map[1], map[2]
end

-- Planes come from C, and go back, as strings of bytes or floats.
local function decode(bytes, format, ctype)
  if has_ffi then
    local plane = ffi.new(ctype .. "[?]", #bytes / ffi.sizeof(ctype))
    ffi.copy(plane, bytes, #bytes)
    return plane
  end
  local plane, size = {}, format:packsize()
  for at = 0, #bytes / size - 1 do
    plane[at] = format:unpack(bytes, at * size + 1)
  end
  return plane
end

local function encode(plane, format)
  if has_ffi then
    return ffi.string(plane, ffi.sizeof(plane))
  end
  local parts = {}
  for at = 0, #plane do
    parts[at + 1] = format:pack(plane[at])
  end
  return table.concat(parts)
end

-- Gives a function that runs a tick, and one that gives the types (0) or a field.
local function start(name, side, types, ...)
  local map = { side = tonumber(side), stride = tonumber(side) + MARGIN }
  map.types, map.next_types = decode(types, "B", "uint8_t"), decode(types, "B", "uint8_t")
  for i, bytes in ipairs({ ... }) do
    map[i] = decode(bytes, "f", "float")
  end
  return function()
    loops[name](map)
  end, function(field)
    return field == "0" and encode(map.types, "B") or encode(map[tonumber(field)], "f")
  end
end

return start
