-- An outbox holds what mods have for the host, such as notices, until the host takes it. What is
-- undone meanwhile is never taken.

local native = require("native")

local outbox = {}

---@class tilth.Letter
---@field number integer
---@field content table

---@class tilth.Outbox
---@field reset fun()
---@field trim fun()
---@field add fun(content: table)
---@field take fun(): table[]

---@type tilth.Outbox[]
local all = {}

---@param thin fun(letters: tilth.Letter[]): tilth.Letter[] gives those that are worth keeping
---@return tilth.Outbox
function outbox.create(thin)
  local box, waiting, given = {}, {}, 0

  -- Savepoints restore this function's upvalue, so a letter with a higher number has been undone.
  local function count_given(more)
    given = given + more
  end

  local function drop_undone()
    while waiting[1] and waiting[#waiting].number > given do
      waiting[#waiting] = nil
    end
  end

  function box.reset()
    waiting, given = {}, 0
    native.watch(count_given)
  end

  function box.trim()
    if waiting[2] and not native.is_rerunning() then
      drop_undone()
      waiting = thin(waiting)
    end
  end

  function box.add(content)
    if not native.is_rerunning() then
      drop_undone()
      waiting[#waiting + 1] = { number = given + 1, content = content }
    end
    count_given(1)
  end

  function box.take()
    local taken = {}
    drop_undone()
    for index, letter in ipairs(thin(waiting)) do
      taken[index] = letter.content
    end
    waiting = {}
    return taken
  end

  all[#all + 1] = box
  return box
end

function outbox.reset_all()
  for _, box in ipairs(all) do
    box.reset()
  end
end

---Call it only at the end of a tick or action, since a later letter may yet be undone.
function outbox.trim_all()
  for _, box in ipairs(all) do
    box.trim()
  end
end

return outbox
