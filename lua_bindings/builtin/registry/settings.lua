-- Settings. A mod gets a setting's value as it declares it, and may build anything from it. So when
-- a later mod patches a setting, loading starts over with that value known from the start.

local data = require("vm.values.data")
local definitions = require("builtin.registry.definitions")
local messages = require("vm.messages")
local names = require("builtin.registry.names")
local validate = require("vm.values.validate")

local settings = {
  CLASS = names.class("setting"),
  ---@type table<string, boolean|number|string> by full name
  values = {},
  ---@type table<string, string> the text of each that the host or a save chose
  chosen = {},
  ---@type string? what is wrong with a value from the host, which is not the fault of a mod
  problem = nil,
}

local from_host, from_save, from_patches = {}, {}, {}

---@type tilth.Validator
local function simple_value(value, at)
  if type(value) == "string" then
    return validate.text(value, at)
  end
  return type(value) ~= "boolean" and validate.number()(value, at) or value
end

definitions.add_kind({
  name = "setting",
  required = { "default" },
  keys = {
    default = simple_value,
    min = validate.number(),
    max = validate.number(),
    integer = validate.boolean,
    choices = validate.list(validate.text),
    label = validate.text,
    description = validate.text,
  },
})

---@param host table<string, string>
---@param save table<string, string>
---@param patches table<string, any> the defaults that the last attempt at loading ended with
function settings.choose(host, save, patches)
  from_host, from_save, from_patches = host, save, patches
end

---@param spec table
---@return tilth.Validator
local function validator_of(spec)
  if type(spec.default) == "number" then
    return (spec.integer and validate.integer or validate.number)(spec.min, spec.max)
  elseif type(spec.default) == "boolean" then
    return validate.boolean
  end
  return spec.choices and validate.one_of(spec.choices) or validate.text
end

local TRUTHS = {
  ["true"] = true,
  on = true,
  yes = true,
  ["1"] = true,
  ["false"] = false,
  off = false,
  no = false,
  ["0"] = false,
}

---@param text string
---@param spec table
---@param subject string
---@return any
local function parse(text, spec, subject)
  local value = text ---@type any
  if type(spec.default) == "number" then
    value = tonumber(text) or text
  elseif type(spec.default) == "boolean" and TRUTHS[text:lower()] ~= nil then
    value = TRUTHS[text:lower()]
  end
  return validator_of(spec)(value, { subject = subject, path = "" })
end

---A save's choice that the mod no longer allows must not keep the save from opening.
---@param definition tilth.Definition
---@param spec table
---@return string?
local function chosen_text(definition, spec)
  local saved = from_save[definition.name]
  if from_host[definition.name] or not saved then
    return from_host[definition.name]
  end
  local valid, problem = pcall(parse, saved, spec, "the saved " .. definition.at.subject)
  if not valid then
    messages.warn("%s; the default is used", problem)
  end
  return valid and saved or nil
end

---@param name string
---@param options any a table, or just the default
---@return any value
function settings.declare(name, options)
  local definition = definitions.declare(
    "setting",
    name,
    type(options) == "table" and options or { default = options }
  )
  local kind = definition.kind
  local spec =
    validate.record(kind.keys, kind.required)(definition.changes[1].values, definition.at)
  local value = validator_of(spec)(spec.default, validate.within(definition.at, "default"))
  local text = chosen_text(definition, spec)
  if text then
    local valid
    valid, value = pcall(parse, text, spec, definition.at.subject)
    if not valid then
      settings.problem = settings.problem or value
      value = spec.default
    end
  elseif from_patches[definition.name] ~= nil then
    value = from_patches[definition.name]
  end
  settings.chosen[definition.name], settings.values[definition.name] = text, value
  return value
end

---Checks the settings once all patches are merged.
---@return table<string, any>? patches to start over with, if a mod was given an outdated value
function settings.review()
  local patches, outdated = {}, false
  for _, definition in ipairs(definitions.list("setting")) do
    local name, spec = definition.name, definition.spec
    patches[name] = validator_of(spec)(spec.default, definition.origins.default)
    if type(patches[name]) ~= type(definition.changes[1].values.default) then
      validate.fail(
        definition.origins.default,
        "must stay a %s",
        type(definition.changes[1].values.default)
      )
    end
    outdated = outdated or (not settings.chosen[name] and settings.values[name] ~= patches[name])
  end
  for name in pairs(from_host) do
    if settings.values[name] == nil then
      settings.problem = ("there is no setting %s%s"):format(
        messages.show(name),
        messages.suggest(name, data.keys(settings.values))
      )
    end
  end
  -- The choices for a missing mod's settings return with the mod.
  for name, text in pairs(from_save) do
    if settings.values[name] == nil then
      settings.chosen[name] = text
    end
  end
  return outdated and patches or nil
end

return settings
