-- The view tilth:totals: sums of fields, counts of types and entities, and values of charts.

local api = require("builtin.registry.api")
local definitions = require("builtin.registry.definitions")
local display = require("builtin.presentation.display")
local panels = require("builtin.presentation.panels")
local maps = require("builtin.simulation.maps")
local messages = require("vm.messages")
local names = require("builtin.registry.names")
local native = require("native")
local validate = require("vm.values.validate")

-- A name means the first of these that has it.
local KINDS = { "field", "variable", "tile", "component", "chart", "readout" }

---@param definition table
---@param map any
---@return number|string|nil
local function value_of(definition, map)
  local kind, name, spec = definition.kind.name, definition.name, definition.spec
  if kind == "component" then
    return native.count_entities(name)
  elseif kind == "variable" and spec.per ~= "map" then
    return native.world_variables()[name]
  elseif not map then
    return nil
  elseif kind == "variable" then
    return map.variables[name]
  elseif kind == "field" then
    return map:sum(name)
  elseif kind == "tile" or kind == "group" then
    return map:count(name)
  elseif not display.is_offered(definition, map) then
    return nil
  elseif kind == "chart" then
    return panels.evaluate(definition, map, validate.number())
  end
  local value = api.call_as_mod(false, definition, spec.run, map)
  return (type(value) == "number" or value == nil) and value or value and tostring(value)
end

---@param wanted any as "heat", "city:heat" or "chart city:heat"
---@return table definition
local function find(wanted)
  local only, name = tostring(wanted):match("^(%a+) (.*)")
  local valid = {}
  name = name or wanted
  if only and not (" " .. table.concat(KINDS, " ") .. " "):find(" " .. only .. " ", 1, true) then
    native.fail_host(("only a %s can be totaled"):format(table.concat(KINDS, ", ")))
  end
  for _, kind in ipairs(only and { only } or KINDS) do
    local found = {}
    for _, definition in ipairs(definitions.list(kind)) do
      if definition.spec.where ~= "inspector" then
        valid[#valid + 1] = definition.name
        found[#found + 1] = (definition.name == name or definition.name:match("[^:]*$") == name)
            and definition
          or nil
      end
    end
    if found[2] then
      native.fail_host(
        ('"%s" could be "%s" or "%s"; give the full name'):format(
          name,
          found[1].name,
          found[2].name
        )
      )
    elseif found[1] then
      return found[1]
    end
  end
  if not names.groups[name] then
    native.fail_host(
      ("there is nothing named %s to total%s"):format(
        messages.show(name),
        messages.suggest(name, valid)
      )
    )
  end
  return { kind = { name = "group" }, name = name }
end

---@param args table `names`, or else every chart, or with `all` every number
---@return table[]
return function(args)
  local chosen, totals, map = {}, {}, maps.main()
  for index, name in ipairs(type(args.names) == "table" and args.names or {}) do
    chosen[index] = find(name)
  end
  for _, kind in
    ipairs(chosen[1] and {} or args.all and { table.unpack(KINDS, 1, 5) } or { "chart" })
  do
    local list = definitions.list(kind)
    table.move(list, 1, #list, #chosen + 1, chosen)
  end
  if not chosen[1] and not args.all then
    native.fail_host("these mods have no charts, so the totals have to be named")
  end
  for index, definition in ipairs(chosen) do
    totals[index] =
      { name = definition.name, kind = definition.kind.name, value = value_of(definition, map) }
  end
  return totals
end
