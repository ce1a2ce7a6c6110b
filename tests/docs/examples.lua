-- Follows each page of the manual in an empty folder, as a reader would.
--
-- A block of code whose first line names a file is written to it, or added to it if the line goes
-- on ", continued". Commands are run. In a console block, "..." stands for any text.

local host = require("host")

local ROOT = TEST_FOLDER .. "/.."

local function write(path, content, mode)
  assert(os.execute(("mkdir -p '%s'"):format(path:match("(.*)/"))))
  local file <close> = assert(io.open(path, mode or "w"))
  file:write(content)
end

local function run(folder, command)
  write(folder .. "/.command", command)
  local pipe =
    assert(io.popen(("cd '%s' && bash -eo pipefail .command 2>&1 </dev/null"):format(folder)))
  local output = pipe:read("a")
  return pipe:close(), output
end

local function squeezed(text)
  return (text:gsub("%s+", " "):match("^ ?(.-) ?$"))
end

local function expect(output, shown)
  local pattern = squeezed(shown):gsub("%p", "%%%0"):gsub(" ?%%%.%%%.%%%. ?", ".-")
  assert(
    squeezed(output):match("^" .. pattern .. "$"),
    ("the page shows:\n%s\nand it gave:\n%s"):format(shown, output)
  )
end

local function add_file(page, path, rest, code)
  local mod = path:match("^(%w[%w_]*)/init%.lua$")
  write(page.folder .. "/" .. path, code, rest:match("continued") and "a" or "w")
  if mod and not host.exists(("%s/%s/mod.lua"):format(page.folder, mod)) then
    local depends = (rest:match("depends on (.*)") or ""):gsub(" and ", " "):gsub("%w+", '"%0",')
    write(("%s/%s/mod.lua"):format(page.folder, mod), manifest(mod, depends))
  end
  page.last_mod = mod or page.last_mod
  page.mods[mod or page] = mod and true
end

local function run_commands(page, code)
  -- These build the project, or run this very test.
  code = ("\n" .. code):gsub("\n%./run [tbw][^\n]*", ""):gsub("\nbuild/tests/[^\n]*", "")
  local passed, output =
    run(page.folder, (code:gsub("\n%./run", "\ntilth-demo"):gsub("build/bin/", "")))
  assert(passed, code .. "\ngave:\n" .. output)
end

local function run_console(page, code)
  for command, shown in ("\n" .. code):gsub("\n%$ ", "\0"):gmatch("%z([^\n%z]*)([^%z]*)") do
    local passed, output = run(page.folder, command)
    expect(output, shown)
    assert(passed or shown:match("error: "), command .. " failed")
    page.mods[not passed and page.last_mod or page] = nil
  end
end

local function follow(path)
  local page = { folder = scratch_folder(), mods = {} }
  assert(os.execute(("ln -s '%s' '%s/tilth'"):format(ROOT, page.folder)))
  for language, code in host.read_file(path):gmatch("\n```(%a+)\n(.-\n)```") do
    local file, rest = code:match("^[-/#<!]+ ([%w_/]+%.%a+)([^\n]*)")
    if language == "sh" then
      run_commands(page, code)
    elseif language == "console" then
      run_console(page, code)
    elseif file then
      add_file(page, file, rest, code)
    else
      assert(language == "text", "this example names no file:\n" .. code)
    end
  end
  for mod in pairs(page.mods) do
    run_commands(page, ("tilth check %s --ticks 3\n"):format(mod))
  end
end

-- The generated references have tests of their own.
local LIST = "cd '%s' && ls README.md docs/*.md docs/*/*.md base_content/*/README.md"
local pages <close> = assert(io.popen(LIST:format(ROOT)))
for name in pages:lines() do
  if name ~= "docs/reference/lua.md" and name ~= "docs/reference/c.md" then
    test(name, function()
      follow(ROOT .. "/" .. name)
    end)
  end
end
