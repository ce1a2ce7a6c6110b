-- Orders rules or handlers: as they were declared, except that one with `before` or `after` moves
-- to where that holds.

local messages = require("vm.messages")

---@param heap integer[]
---@param number integer
local function push(heap, number)
  local at = #heap + 1
  while at > 1 and heap[at // 2] > number do
    heap[at], at = heap[at // 2], at // 2
  end
  heap[at] = number
end

---@param heap integer[]
---@return integer least
local function pop(heap)
  local least, last, at = heap[1], heap[#heap], 1
  heap[#heap] = nil
  while heap[2 * at] do
    local child = heap[2 * at + 1] and heap[2 * at + 1] < heap[2 * at] and 2 * at + 1 or 2 * at
    if heap[child] > last then
      break
    end
    heap[at], at = heap[child], child
  end
  heap[at] = heap[1] and last
  return least
end

---@param list tilth.Definition[]
---@return tilth.Definition[]
return function(list)
  -- Items are known by their positions. One is ready when all in its `after` are placed.
  local positions, earlier, followers, unplaced = {}, {}, {}, {}
  for at, item in ipairs(list) do
    positions[item.name], earlier[at], followers[at], unplaced[at] = at, {}, {}, 0
  end
  for at, item in ipairs(list) do
    for _, name in ipairs(item.spec.after or {}) do
      if positions[name] then
        table.insert(earlier[at], positions[name])
        table.insert(followers[positions[name]], at)
        unplaced[at] = unplaced[at] + 1
      end
    end
    for _, name in ipairs(item.spec.before or {}) do
      table.insert(earlier[positions[name]] or {}, at)
    end
  end

  local ordered, placed, trail, ready = {}, {}, {}, {}
  local function place(at)
    local item = list[at]
    if placed[at] == "waiting" then
      local circle = table.concat(trail, " after ")
      local origin = item.origins.after or item.origins.before or item.at
      messages.fail_at(
        origin.place,
        "before and after go in a circle: %s after %s",
        circle,
        item.name
      )
    elseif not placed[at] then
      placed[at], trail[#trail + 1] = "waiting", item.name
      for _, other in ipairs(earlier[at]) do
        place(other)
      end
      placed[at], ordered[#ordered + 1], trail[#trail] = true, item, nil
      for _, follower in ipairs(followers[at]) do
        unplaced[follower] = unplaced[follower] - 1
        if unplaced[follower] == 0 then
          push(ready, follower)
        end
      end
    end
  end

  for at = 1, #list do
    if unplaced[at] == 0 then
      push(ready, at)
    end
  end
  while ready[1] do
    place(pop(ready))
  end
  for at = 1, #list do
    place(at)
  end
  return ordered
end
