-- The action tilth:console, with which a host runs a line of Lua as one of the mods. It is not a
-- definition, so mods cannot call it.

local inspect = require("vm.values.inspect")
local loader = require("loader.loader")
local messages = require("vm.messages")
local native = require("native")
local source = require("loader.source")
local views = require("builtin.presentation.views.views")

local console = { ACTION = "tilth:console" }

-- It has no line break, so that the code's line numbers stay right.
local PROLOGUE = "local map, tile = ...; "

---@param ... any
---@return string
local function show_all(...)
  local texts = table.pack(...)
  for index = 1, texts.n do
    texts[index] = inspect(texts[index])
  end
  return table.concat(texts, ", ")
end

---@param args table `code`, and optionally `mod`, `map`, `x` and `y`
---@return string json the values that the code gives, as text
function console.run(args)
  local code, name = args.code, args.mod
  local mod = name == nil and loader.mods[#loader.mods] or loader.by_name[name]
  if type(code) ~= "string" then
    native.fail_host("the console needs its code as text")
  elseif not mod then
    native.fail_host(("there is no mod %s"):format(messages.show(name)), true)
  end
  args.code, args.mod = nil, nil
  local map, tile = views.place_of(console.ACTION, args)
  local file = mod.name .. "/console.lua"
  local chunk, problem = source.compile(PROLOGUE .. "return " .. code, file, mod.globals)
  if not chunk then
    chunk, problem = source.compile(PROLOGUE .. code, file, mod.globals)
  end
  if not chunk then
    native.fail_host(problem --[[@as string]], true)
  end
  return native.to_json(
    (
      native.call(true, mod.name, "the console", function()
        return show_all((chunk --[[@as function]])(map, tile))
      end)
    )
  )
end

return console
