-- The ways through a rule. A path forks where a test depends on the tile, and paths that reach the
-- same instruction are merged again.
--
-- The conditions of all paths form a tree. Merging works up that tree from its leaves, so each
-- value is selected on only the tests that tell its paths apart.

local native = require("native")
local values = require("compiler.values")

---@class tilth.Branch
---@field parent tilth.Branch?
---@field test tilth.Op what holds here beyond the parent
---@field depth integer
---@field children integer those that still have a path below them
---@field leaked boolean? some of its tiles are now on a path that hangs from higher up
---@field whole tilth.Op? all of its tests together, once asked for

---A cell is a table used as a key in the heap. It has a `merge` of its own, or else an `owner`: a
---cell that is true on the paths where the table or variable that it belongs to exists.
---@class tilth.Path
---@field branch tilth.Branch in a tile rule
---@field block tilth.Block in an entity rule
---@field registers table<integer, any> of the running function, from 0
---@field top integer one past the last of an open list of values
---@field heap table<table, any>

local paths = {}

---@param parent tilth.Branch
---@param test tilth.Op
---@return tilth.Branch
local function grow(parent, test)
  parent.children = parent.children + 1
  return { parent = parent, test = test, depth = parent.depth + 1, children = 0 }
end

---@param test tilth.Op the tiles that the rule is on
---@return tilth.Path
function paths.first(test)
  return {
    branch = { test = test, whole = test, depth = 0, children = 0 },
    registers = {},
    top = 0,
    heap = {},
  }
end

---Where the path is taken.
---@param graph tilth.Graph
---@param path tilth.Path
---@return tilth.Op
function paths.condition(graph, path)
  local unknown, branch = {}, path.branch
  while not branch.whole do
    unknown[#unknown + 1], branch = branch, assert(branch.parent)
  end
  for index = #unknown, 1, -1 do
    unknown[index].whole = graph:both(unknown[index].parent.whole, unknown[index].test)
  end
  return path.branch.whole
end

local copy, kinds = native.shallow_copy, values.kinds

-- How far up the tree to look for a test that is already decided.
local MEMORY = 32

---Gives the path on which the test holds and that on which it does not; either may be nil.
---@param graph tilth.Graph
---@param path tilth.Path
---@param test tilth.Op
---@return tilth.Path?, tilth.Path?
function paths.fork(graph, path, test)
  local opposite, branch = graph:opposite(test), path.branch ---@type tilth.Op, tilth.Branch?
  while branch and branch.depth > path.branch.depth - MEMORY do
    if test == graph.yes or (branch.test == test and test ~= graph.no) then
      return path, nil
    elseif test == graph.no or branch.test == opposite then
      return nil, path
    end
    branch = branch.parent
  end
  local registers, live = copy(path.registers)
  local heap, cells = copy(path.heap)
  -- This covers the merge that follows, too.
  graph.effort = graph.effort + 4 + (live + cells) / 6
  local other = {
    branch = grow(path.branch, opposite),
    registers = registers,
    top = path.top,
    heap = heap,
  }
  path.branch = grow(path.branch, test)
  return path, other
end

---A register that a closure has captured holds a box: a cell with the variable's value.
---@param path tilth.Path
---@param register integer
---@param box table
function paths.box(path, register, box)
  local held = path.registers[register]
  if values.kind(held) == "box" then
    held = path.heap[held]
  end
  path.heap[box], path.heap[box.owner], path.registers[register] = held, true, box
end

---Leaves in `a` what holds on both paths. `test` holds on `a` and not on `b`.
---@param graph tilth.Graph
---@param test tilth.Op
---@param a tilth.Path
---@param b tilth.Path
local function merge_pair(graph, test, a, b)
  local mine, theirs = a.registers, b.registers
  for register in unordered_next, (copy(mine, (copy(theirs)))) do
    local first, second = mine[register], theirs[register]
    local box = kinds[first] == "box" and first or kinds[second] == "box" and second
    if box then
      paths.box(a, register, box)
      paths.box(b, register, box)
    elseif not (kinds[first] and first == second) then
      mine[register] = values.merge(graph, test, first, second)
    end
  end
  local heap = copy(a.heap, (copy(b.heap)))
  for cell in unordered_next, heap do
    local first, second = a.heap[cell], b.heap[cell]
    -- What was made on one path only can be reached from that path only.
    if
      not rawequal(first, second) and (cell.merge or (a.heap[cell.owner] and b.heap[cell.owner]))
    then
      heap[cell] = (cell.merge or values.merge)(graph, test, first, second)
    end
  end
  a.heap, a.top = heap, math.max(a.top, b.top)
end

---@class tilth.Climber a path on its way up the tree
---@field path tilth.Path
---@field branch tilth.Branch
---@field rest tilth.Op where the path is taken, within that branch
---@field size integer the number of tests in `rest`

---@param graph tilth.Graph
---@param a tilth.Climber
---@param b tilth.Climber
local function join(graph, a, b)
  merge_pair(graph, a.size <= b.size and a.rest or graph:opposite(b.rest), a.path, b.path)
  a.rest, a.size = graph:either(a.rest, b.rest), a.size + b.size
end

---@param graph tilth.Graph
---@param climber tilth.Climber
local function climb(graph, climber)
  local branch = climber.branch
  local parent = assert(branch.parent)
  if branch.children == 0 then
    parent.children = parent.children - 1
  else
    branch.leaked = true
  end
  climber.branch, climber.rest, climber.size =
    parent, graph:both(branch.test, climber.rest), climber.size + 1
end

---@param graph tilth.Graph
---@param list tilth.Path[]
---@return tilth.Path
function paths.merge(graph, list)
  local levels, depth, left = {}, 0, #list
  for _, path in ipairs(list) do
    levels[path.branch.depth] = levels[path.branch.depth] or {}
    table.insert(
      levels[path.branch.depth],
      { path = path, branch = path.branch, rest = graph.yes, size = 0 }
    )
    depth = math.max(depth, path.branch.depth)
  end
  while true do
    local by_branch, joined = {}, {}
    for _, climber in ipairs(levels[depth]) do
      if by_branch[climber.branch] then
        join(graph, by_branch[climber.branch], climber)
        left = left - 1
      else
        by_branch[climber.branch], joined[#joined + 1] = climber, climber
      end
    end
    -- Only now, since more than two may meet at one branch.
    for _, climber in ipairs(joined) do
      if climber.branch.children == 0 and not climber.branch.leaked then
        climber.rest, climber.size = graph.yes, 0
      end
    end
    if left == 1 then
      local last = joined[1]
      last.path.branch = last.size == 0 and last.branch or grow(last.branch, last.rest)
      return last.path
    end
    depth = depth - 1
    levels[depth] = levels[depth] or {}
    for _, climber in ipairs(joined) do
      climb(graph, climber)
      table.insert(levels[depth], climber)
    end
  end
end

---Merges paths into one; or, where they hold an open list, into one for each length of that list.
---@generic T
---@param list tilth.Path[]
---@param open boolean?
---@param merge fun(context: T, list: tilth.Path[]): tilth.Path
---@param context T
---@return tilth.Path[]
function paths.gather(list, open, merge, context)
  if #list < 2 then
    return list
  end
  local groups, by_top = {}, {}
  for _, path in ipairs(list) do
    local top = open and path.top or 0
    if not by_top[top] then
      by_top[top] = {}
      groups[#groups + 1] = by_top[top]
    end
    table.insert(by_top[top], path)
  end
  for index, group in ipairs(groups) do
    groups[index] = merge(context, group)
  end
  return groups
end

return paths
