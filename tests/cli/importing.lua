-- Imports files that a test writes, and plays what comes of them.

local host = require("host")
local main = require("toolkit.main")

local importing = { folder = scratch_folder() }
importing.mod = importing.folder .. "/m"

function importing.write(name, content)
  local file <close> = assert(io.open(importing.folder .. "/" .. name, "wb"))
  file:write(content)
  return importing.folder .. "/" .. name
end

function importing.shell(command, input)
  local pipe <close> =
    assert(io.popen(("%s <'%s'"):format(command, importing.write("input", input))))
  return pipe:read("a")
end

-- From rows of letters, and the color of each as four bytes.
function importing.png(name, rows, colors)
  local path = importing.folder .. "/" .. name
  host.write_png(path, #rows[1], (table.concat(rows):gsub(".", colors)))
  return host.read_file(path)
end

function importing.clear()
  os.execute(("rm -rf '%s'"):format(importing.mod))
end

-- Gives the status, and what went to standard error.
-- luacheck: push ignore 122
function importing.run(...)
  local stderr, stdout, lines = io.stderr, print, {}
  io.stderr, _G.print =
    {
      write = function(_, ...)
        lines[#lines + 1] = table.concat({ ... })
      end,
    }, function() end
  local status = main("import", { "-o", importing.mod, ... })
  io.stderr, _G.print = stderr, stdout
  return status, table.concat(lines)
end
-- luacheck: pop

-- Into the mod as it is. Gives the report.
function importing.again(name, content, ...)
  local status, report = importing.run(importing.write(name, content), ...)
  assert(status == 0, report)
  return report
end

function importing.load(name, content, ...)
  importing.clear()
  local report = importing.again(name, content, "--name", "m", ...)
  return play({ importing.mod }), report
end

function importing.refusal(name, content, ...)
  importing.clear()
  local status, report = importing.run(importing.write(name, content), ...)
  equal(status, 1)
  assert(not host.exists(importing.mod), "a refusal wrote something")
  return report
end

function importing.ask(game, code)
  local arguments = require("toolkit.text").json({ code = code })
  return (host.read_json(select(2, assert(game:act("tilth:console", arguments)))))
end

-- All the Lua that the import has written.
function importing.output()
  local parts = { (host.read_file(importing.mod .. "/imported.lua")) }
  for _, name in ipairs(host.list_folder(importing.mod .. "/imported")) do
    parts[#parts + 1] = name:match("%.lua$")
      and host.read_file(importing.mod .. "/imported/" .. name)
  end
  return table.concat(parts)
end

-- Changes each value in a file in turn. The import must change with it, or fail, unless the report
-- names its key or the test knows that it means nothing, as a key or as one key=value. `pattern`
-- gives a key, and the start and the end of its value.
function importing.walk(name, content, pattern, idle)
  local function outcome(changed)
    importing.clear()
    local status, report = importing.run(importing.write(name, changed))
    return status == 0 and importing.output() .. report, report
  end
  local before, report = outcome(content)
  local ignored, count = {}, 0
  assert(before, report)
  for key, first, after in content:gmatch(pattern) do
    local value = content:sub(first, after - 1)
    local other = ({ ["true"] = "false", ["false"] = "true", ["1"] = "0" })[value]
      or tonumber(value) and tostring(value + 1)
      or value:match("^#%x+$") and "#123456"
      or value:gsub("%w", { ["0"] = "1", ["1"] = "2", z = "y" }, 1):gsub("%a", "z", 1)
    count = count + 1
    if
      not (" " .. idle .. " "):find("%s" .. key .. "%s")
      and not idle:find(key .. "=" .. value, 1, true)
      and not report:find('"' .. key:lower() .. '"', 1, true)
      and outcome(content:sub(1, first - 1) .. other .. content:sub(after)) == before
    then
      ignored[#ignored + 1] = ("%s=%s"):format(key, value)
    end
  end
  equal(table.concat(ignored, " "), "")
  return count, report
end

return importing
