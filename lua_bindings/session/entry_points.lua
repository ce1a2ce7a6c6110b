-- The Lua half of the functions in <tilth/mods.h>, and the root of all the bindings' modules. C
-- calls these through tb_call_with_text, so most take and return strings.

local actions = require("builtin.simulation.actions")
local api = require("builtin.registry.api")
local blobs = require("session.save.blobs")
local blueprints = require("builtin.simulation.blueprints")
local calendar = require("builtin.simulation.calendar")
local console = require("builtin.console")
local events = require("builtin.simulation.events")
local loading = require("session.loading")
local locale = require("loader.locale")
local manifest = require("loader.manifest")
local maps = require("builtin.simulation.maps")
local messages = require("vm.messages")
local metadata = require("session.save.metadata")
local migrate = require("session.migrate")
local native = require("native")
local reload_report = require("session.reload_report")
local settings = require("builtin.registry.settings")
local tests = require("builtin.tests")
local views = require("builtin.presentation.views.views")

require("session.name_lookup")
require("session.state_view")

---@class tilth.Request
---@field folders string[]
---@field bundled string
---@field settings table<string, string>
---@field language string?
---@field note string?
---@field patches string?

---@param request tilth.Request
---@return string? patches as JSON, if loading must start over with them
local function load_mods(request)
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
local function read_manifest(folder)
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
local function start_game(scenario)
  blobs.read()
  metadata.current.scenario = maps.start_scenario(scenario, initialize)
  calendar.pass_owed_days()
  return metadata.store()
end

---@param old_digests string? for a reload, reload_report.digests of the mods that ran until now
---@return string note
local function resume_game(old_digests)
  if old_digests then
    reload_report.log_changes(old_digests, reload_report.digests())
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
local function write_blobs(format)
  return not blobs.write(format) and "loss" or nil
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

local HOST_ACTIONS = { [console.ACTION] = console.run, [tests.ACTION] = tests.run }

---@param name string
---@param json string?
---@return string json
local function run_action(name, json)
  local done, result = true, HOST_ACTIONS[name] and HOST_ACTIONS[name](arguments_from(json))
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
local function query_view(name, json)
  return views.query(name, arguments_from(json))
end

native.set_callbacks({
  read_manifest = read_manifest,
  load_mods = load_mods,
  flush_log = messages.flush,
  start_game = start_game,
  resume_game = resume_game,
  list_digests = reload_report.digests,
  hot_swap = function(...) -- most games never need its modules
    require("session.hot_swap")(...)
  end,
  write_blobs = write_blobs,
  read_blobs = blobs.read,
  run_action = run_action,
  check_action = check_action,
  query_view = query_view,
})
