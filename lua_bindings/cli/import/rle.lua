-- Golly's extended RLE: runs of cells, in two states or up to 256.

local documents = require("import.documents")
local sketches = require("import.sketches")

local fail = sketches.fail

---@param sketch import.Sketch
---@param text string
---@return string pattern the lines that hold it
---@return number width as the header says
---@return number height
local function read_lines(sketch, text)
  local data, notes, width, height = {}, {}, nil, 0
  for line in text:gmatch("[^\r\n]+") do
    local kind, note = line:match("^%s*#(%u*%l?)%s*(.*)")
    if kind == "N" then
      sketch.label = note:match("^.*%S") or sketch.label
    elseif kind == "CXRLE" or kind == "P" or kind == "R" then
      sketch:lose("the position and generation: %s", note)
    elseif kind == "r" then
      sketch:lose("the rule %s, which a mod has to state", note)
    elseif kind then
      notes[#notes + 1] = line:match("^%s*#%a?%s*(.*%S)")
    elseif not width and line:find("%S") then
      local x, y, rest = line:match("^%s*[xX]%s*=%s*(%d+)%s*,?%s*[yY]%s*=%s*(%d+)(.*)")
      local kind_of_file, rule = documents.kind_of(text), (rest or ""):match("=%s*(.*%S)")
      if not x then
        error(
          kind_of_file and ("it is %s, and not RLE"):format(kind_of_file)
            or 'it has no header such as "x = 3, y = 3"',
          0
        )
      elseif rule then
        sketch:lose("the rule %s, which a mod has to state", rule)
      end
      width, height = tonumber(x) + 0.0, tonumber(y) + 0.0
    elseif not (data[#data] or ""):find("!", 1, true) then
      data[#data + 1] = line
    end
  end
  sketch.description = notes[1] and table.concat(notes, "\n")
  return table.concat(data):gsub("%s+", ""):match("^[^!]*"),
    width or fail("it has no pattern"),
    height
end

---@param tag string
---@return integer
local function state_of(tag)
  local high, low = tag:match("^([p-y]?)([A-X])$")
  local state = (tag == "b" or tag == ".") and 0
    or tag:match("^[op-y]$") and 1
    or low and (high == "" and 0 or 24 * (high:byte() - 111)) + low:byte() - 64
  return state and state < 256 and state or fail("the pattern has %s, which is no state", tag)
end

---@param job import.Job
---@param path string
return function(job, path)
  local sketch = sketches.create(job, path)
  local pattern, width, height = read_lines(sketch, documents.text(job, path))
  local runs, x, y, at = {}, 0.0, 0.0, 1
  while at <= #pattern do
    local digits, tag, after = pattern:match("^(%d*)([p-y][A-X])()", at)
    if not digits then
      digits, tag, after = pattern:match("^(%d*)(.?[\128-\191]*)()", at)
    end
    local count, state = tonumber(digits) or 1, tag ~= "$" and state_of(tag)
    if state and state > 0 then
      -- The size in the header need not be true.
      width, height = math.max(width, x + count), math.max(height, y + 1)
      sketch:set_size(width, height)
      runs[#runs + 1] = { x, y, count, state }
    end
    x, y, at = state and x + count or 0, state and y or y + count, after
  end
  sketch:set_size(math.max(width, 1), math.max(height, 1))
  local pieces, filled, ground = {}, 0, sketch:layer()
  for index, run in ipairs(runs) do
    local start = run[2] * sketch.width + run[1]
    pieces[index], filled =
      ("\0"):rep(start - filled) .. string.char(run[4]):rep(run[3]), start + run[3]
  end
  pieces[#pieces + 1] = ("\0"):rep(sketch.width * sketch.height - filled)
  sketch:add_grid(ground, table.concat(pieces), function(cell)
    local state = cell:byte()
    local label = state == 0 and "Dead" or state == 1 and "Alive" or "State " .. state
    local color = state == 0 and "#181c24" or state == 1 and "#f2f2e8" or nil
    return (sketch:type(ground, sketch:type_word(label), { label = label, color = color }))
  end)
end
