-- The functions that the bindings' C calls. Most take text and give text.

local actions = require("builtin.simulation.actions")
local api = require("builtin.registry.api")
local blobs = require("session.save.blobs")
local blueprints = require("builtin.simulation.blueprints")
local calendar = require("builtin.simulation.calendar")
local captures = require("compiler.captures")
local classes = require("session.save.classes")
local components = require("builtin.simulation.components")
local console = require("builtin.console")
local data = require("vm.values.data")
local definitions = require("builtin.registry.definitions")
local display = require("builtin.presentation.display")
local events = require("builtin.simulation.events")
local loader = require("loader.loader")
local loading = require("session.loading")
local locale = require("loader.locale")
local looks = require("builtin.presentation.looks")
local manifest = require("loader.manifest")
local maps = require("builtin.simulation.maps")
local messages = require("vm.messages")
local metadata = require("session.save.metadata")
local migrate = require("session.migrate")
local names = require("builtin.registry.names")
local native = require("native")
local prototypes = require("builtin.simulation.prototypes")
local reload_report = require("session.reload_report")
local settings = require("builtin.registry.settings")
local tests = require("builtin.tests")
local views = require("builtin.presentation.views.views")
local zones = require("builtin.simulation.zones")

require("session.state_view")

local engine = {
  release_log = messages.flush,
  palette = looks.palette,
  overlay_ramp = display.overlay_ramp,
  encode_payload = events.encode_payload,
  decode_payload = native.decode,
  each_field = components.each_field,
  add_zone = zones.add,
  reshape = zones.reshape,
  stamp = blueprints.stamp,
  read = blobs.read,
  summarize = reload_report.digests,
  class_name = classes.name_of,
  find_class = classes.find,
  is_named = classes.is_named,
  explain_unstorable = blobs.explain,
  explain_capture = captures.explain,
}

---@class tilth.Request
---@field folders string[]
---@field bundled string
---@field settings table<string, string>
---@field language string?
---@field note string?
---@field patches string?

---@param request tilth.Request
---@return string? patches as JSON, if loading must start over with them
function engine.load(request)
  metadata.parse(request.note)
  settings.choose(
    request.settings,
    metadata.current.chosen,
    request.patches and native.from_json(request.patches) or {}
  )
  local patches = loading.run_mods(request.folders, request.bundled)
  if patches then
    return native.to_json(patches)
  end
  locale.load(request.language)
  loading.install()
  migrate.prepare()
  native.seal()
end

---@param folder string
---@return string json
function engine.manifest(folder)
  local mod, depends = manifest.read(folder), {}
  if not mod then
    native.fail_host(("%s is not a mod: there is no %s/mod.lua"):format(folder, folder))
  end
  ---@cast mod table
  for index, wanted in ipairs(mod.depends) do
    depends[index] = { name = wanted.name, optional = wanted.optional }
  end
  local result = { depends = depends }
  for key in ("name version title description author license"):gmatch("%S+") do
    result[key] = mod[key]
  end
  return native.to_json(result)
end

local function initialize()
  events.initialize(metadata.current.initialized)
end

---@param scenario string?
---@return string note
function engine.start(scenario)
  blobs.read()
  metadata.current.scenario = maps.start_scenario(scenario, initialize)
  calendar.pass_owed_days()
  return metadata.store()
end

---@param replaced string? for a reload, the summary of the mods that ran until now
---@return string note
function engine.resume(replaced)
  if replaced then
    reload_report.log_changes(replaced)
  else
    metadata.report_differences()
  end
  blobs.read()
  migrate.run_all()
  blueprints.update_maps()
  initialize()
  calendar.pass_owed_days()
  return metadata.store()
end

---@param format string? that of a hash; nil for a save
---@return string? loss if something was left out
function engine.write(format)
  return not blobs.write(format) and "loss" or nil
end

---@param result table
---@return table
function engine.copy_result(result)
  local copy = data.copy(result)
  return native.is_engine_table(result) and result
    or native.set_class(copy, native.class_of(result))
end

---@param json string?
---@return table
local function arguments_from(json)
  local args, problem = native.from_json(json or "{}")
  if type(args) ~= "table" then
    native.fail_host("the arguments must be a JSON object" .. (problem and ": " .. problem or ""))
  end
  return args
end

---@param name string
---@param json string?
---@return tilth.Definition action
---@return table args
local function check_action(name, json)
  local action = api.find_for_host("action", name)
  local args, reason = actions.check(action, arguments_from(json), {})
  if not args then
    native.fail_host(locale.text(reason --[[@as string]]), true)
  end
  return action, args --[[@as table]]
end

---@param name string
---@param json string?
function engine.check(name, json)
  check_action(name, json)
end

local HOSTS_OWN = { [console.ACTION] = console.run, [tests.ACTION] = tests.run }

---@param name string
---@param json string?
---@return string json
function engine.act(name, json)
  local done, result = true, HOSTS_OWN[name] and HOSTS_OWN[name](arguments_from(json))
  if not result then
    local action, args = check_action(name, json)
    done, result = actions.run(action, args, native.to_json)
  end
  if not done then
    native.fail_host(locale.text(result), true)
  end
  loading.finish_call()
  return result
end

---@param name string
---@param json string?
---@return string json
function engine.view(name, json)
  return views.query(name, arguments_from(json))
end

-- In the order of tb_class.
local NAME_CLASSES = {
  names.MEMBER,
  names.TYPE,
  names.TYPE_OR_GROUP,
  names.RAISED_EVENT,
  names.WORLD_VARIABLE,
  names.MAP_VARIABLE,
  names.COMPONENT,
  names.PROTOTYPE,
  names.TIMED_EVENT,
  names.VEHICLE,
  names.class("rule"),
}

-- As tb_holds: by what the core says that a member holds, for a property, and for an event.
local HOLDS, PROPERTY, CANCELABLE = { [0] = 0, [1] = 1, [4] = 2 }, 3, 4

---Whatever type a tile reads as can be written and asked about, even one of a missing mod.
---@param class tilth.NameClass
---@param name any
---@return boolean
local function is_dormant(class, name)
  local mod = type(name) == "string" and name:match("^([^:]+):")
  return class.space == "tile" and metadata.current.mods[mod] ~= nil and not loader.by_name[mod]
end

---@param class integer
---@param name any
---@return string full_name
---@return integer holds
---@return boolean lasting whether the same file always means this by that name
function engine.resolve(class, name)
  local caller = loader.calling_mod()
  local full_name, found = names.find(NAME_CLASSES[class], name, { caller })
  local lasting = full_name ~= nil
  if not full_name then
    full_name, found = names.find(NAME_CLASSES[class], name, names.scope())
  end
  local current = migrate.current_name(NAME_CLASSES[class], name)
  local declared = definitions.spaces[NAME_CLASSES[class].space][current]
  if current and (declared or not full_name) then
    full_name, found, lasting = current, declared, true
  end
  if not full_name and is_dormant(NAME_CLASSES[class], name) then
    full_name, found, lasting = name, nil, true
  elseif not full_name then
    messages.fail("%s", found)
  end
  ---@cast full_name string
  local is_property = type(found) == "table" and found.kind.name == "property"
  local is_cancelable = type(found) == "table" and found.spec.cancelable
  local holds = is_property and PROPERTY
    or is_cancelable and CANCELABLE
    or NAME_CLASSES[class] == names.MEMBER and HOLDS[native.member_holds(full_name)]
  return full_name, holds or 0, lasting
end

---@param component string
---@param key any that is none of its fields
---@return string?
function engine.other_field(component, key)
  return migrate.current_field(component, key) or components.refuse_field(component, key)
end

---@param component string
---@param prototype string?
function engine.refuse_component(component, prototype)
  messages.fail("%s", prototypes.explain_wrong_prototype(component, prototype))
end

---@param name string
---@return number
function engine.property_default(name)
  return definitions.spaces.member[name].spec.default or 0
end

---@param key any
---@param words string separated by spaces
---@param methods table
---@return string
function engine.suggest(key, words, methods)
  local valid = data.keys(methods)
  for word in words:gmatch("%S+") do
    valid[#valid + 1] = word
  end
  return messages.suggest(key, valid)
end

return engine
