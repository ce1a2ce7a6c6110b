-- tilth.rule: checks each rule, compiles it, and passes its code to the core.

local api = require("builtin.registry.api")
local captures = require("compiler.captures")
local compile = require("compiler.compile")
local compile_for_entities = require("compiler.entity.compile")
local components = require("builtin.simulation.components")
local data = require("vm.values.data")
local definitions = require("builtin.registry.definitions")
local derived = require("builtin.simulation.derived")
local loader = require("loader.loader")
local names = require("builtin.registry.names")
local native = require("native")
local prototypes = require("builtin.simulation.prototypes")
local run_order = require("builtin.registry.run_order")
local settings = require("builtin.registry.settings")
local types = require("builtin.simulation.types")
local validate = require("vm.values.validate")

local rules = {
  ---@type table<any, string> the engine's values that a rule may meet, and what each is
  specials = {},
  ---@type tilth.Definition[] as they run
  in_order = {},
  ---@type table<tilth.Definition, tilth.Captures> the outside values that each rule read at load
  captures = {},
  ---@type table<tilth.Definition, integer> of each rule's ops
  digests = {},
}

local other_rules =
  validate.list(names.validator({ noun = "rule", space = "rule", disabled = true }))

api.add_declaration_with_function({
  name = "rule",
  keys = {
    on = validate.list(names.validator(names.TYPE_OR_GROUP)),
    each = names.validator(names.ENTITY_KIND),
    order = validate.one_of({ "id", "random" }),
    maps = validate.map_filter,
    every = validate.integer(1, 0xFFFFFFFF),
    phase = validate.integer(0, 0xFFFFFFFF),
    when = validate.one_of({ "tick", "applied", "generated" }),
    before_diffusion = validate.boolean,
    before = other_rules,
    after = other_rules,
  },
})

---@type table<string, string> the field that counts each kind of entity for tile rules
local counters = {}

---@param kind string
---@return string
local function counter(kind)
  if not counters[kind] then
    counters[kind] = "count of " .. kind:sub(-240)
    native.define_field(counters[kind], { integer = true, counts = kind })
  end
  return counters[kind]
end

---@param rule tilth.Definition
---@param warned table<string, boolean>
---@return tilth.Vocabulary
local function vocabulary_for(rule, warned)
  local known = {}
  local function scope_of(file)
    return { loader.by_name[file:match("^[^/]*")] or rule.mod, rule.mod }
  end
  return {
    warned = warned,
    counter = counter,
    derivation = function(definition)
      return derived.options[definition]
    end,
    region_field = derived.region_field,
    field = components.form_of,
    prototype = prototypes.contents_of,
    spellings = function(class, file)
      return names.spellings(names[class], scope_of(file))
    end,
    find = function(class, name, file)
      local key = type(name) == "string" and class .. file .. ":" .. name
      local kind = class == "SETTING" and settings.CLASS or names[class] --[[@as tilth.NameClass]]
      local found = known[key] or { names.find(kind, name, scope_of(file)) }
      if key then
        known[key] = found
      end
      return found[1], found[2]
    end,
    knows = function(class, name, file)
      return names.find(names[class], name, scope_of(file), true)
    end,
    layers_of = function(name)
      local layers = {}
      for member in pairs(names.groups[name] or { [name] = true }) do
        layers[types.layer_of(definitions.spaces.tile[member])] = true
      end
      return data.keys(layers)
    end,
    is_loaded = function(mod)
      return loader.by_name[mod] ~= nil
    end,
    line_of = loader.line_of,
    setting = function(name)
      return settings.values[name]
    end,
    special = function(value)
      return rules.specials[value]
    end,
  }
end

---@param rule tilth.Definition
local function check_timing(rule)
  local when = rule.spec.when or "tick"
  for _, key in ipairs(when == "tick" and {} or { "every", "phase", "before_diffusion" }) do
    if rule.spec[key] then
      validate.fail(rule.origins[key], 'means nothing with when = "%s"', when)
    end
  end
  if rule.spec.each and when ~= "tick" then
    validate.fail(rule.origins.when, 'must be "tick" for a rule with each')
  elseif rule.spec.order and not rule.spec.each then
    validate.fail(
      rule.origins.order,
      "is for a rule with each; a tile rule runs on all tiles at once"
    )
  end
  if (rule.spec.phase or 0) >= (rule.spec.every or 1) then
    local format = "must be below every, which is %d; the rule runs when tick %% every == phase"
    validate.fail(rule.origins.phase, format, rule.spec.every or 1)
  end
  for key, early in pairs({ before = true, after = false }) do
    for _, name in ipairs(rule.spec[key] or {}) do
      local other = definitions.spaces.rule[name]
      local is_early, other_is_early =
        rule.spec.before_diffusion == true, other.spec.before_diffusion == true
      if not other.disabled and is_early ~= other_is_early and is_early ~= early then
        validate.fail(
          rule.origins[key],
          'cannot hold, since diffusion lies between it and "%s"; '
            .. "give both the same before_diffusion",
          name
        )
      end
    end
  end
end

---@param name string
---@param options table
---@return integer digest
local function define(name, options)
  local made, result =
    pcall(options.each and native.define_entity_rule or native.define_rule, name, options)
  if not made then
    local too_long = tostring(result):find("ops, past the limit", 1, true)
    error(too_long and result .. "; shorten its loops, or split it into several rules" or result, 0)
  end
  return result
end

---Compiles a rule, and passes it to the core.
---@param rule tilth.Definition
---@param warned table<string, boolean> the places that have had a warning
---@return tilth.Captures
---@return integer digest of its ops
function rules.define(rule, warned)
  native.reset_budget(1, rule.at.place)
  local spec, maps = rule.spec, rule.spec.maps or {}
  local compiled, captured = native.uncounted(
    spec.each and compile_for_entities or compile,
    rule,
    vocabulary_for(rule, warned)
  )
  captured.subject = rule.at.subject
  return captured,
    api.define_in_core(rule, define, {
      code = compiled,
      each = spec.each,
      shuffled = spec.order == "random",
      mod = rule.mod.name,
      subject = rule.at.subject,
      every = spec.every,
      phase = spec.phase,
      when = native.RULE_TIMES[spec.when],
      before_diffusion = spec.before_diffusion,
      with = maps.with,
      without = maps.without,
    })
end

---@type table<string, boolean>
local warned_places = {}

function rules.install()
  rules.in_order = run_order(definitions.list("rule"))
  for _, rule in ipairs(rules.in_order) do
    check_timing(rule)
    rules.captures[rule], rules.digests[rule] = rules.define(rule, warned_places)
  end
end

---From now on, a change to what a rule has captured is refused.
function rules.guard_captures()
  local lists = {}
  for index, rule in ipairs(rules.in_order) do
    lists[index] = rules.captures[rule]
  end
  captures.guard(lists)
end

-- Only a mod's functions can be compiled, so this is loaded as one.
local AS_RULE = [[
local run, tick = ...
return function(entity)
  run({ tick = tick(), entity = entity, tile = entity.tile, map = entity.map })
end]]

---Whether a handler of "tick" works on entities, and uses only what an entity rule can.
---@param handler tilth.Definition
---@return boolean
function rules.could_replace(handler)
  local tick
  for value, special in unordered_next, rules.specials do
    tick = special == "tick" and value or tick
  end
  local run_for = assert(load(AS_RULE, "@" .. handler.mod.name, "t", {}))(handler.spec.run, tick)
  local rule = { spec = { run = run_for }, origins = handler.origins, at = handler.at }
  local is_compiled, program, captured =
    pcall(compile_for_entities, rule, vocabulary_for(handler, warned_places))
  local loops = false
  for _, instruction in ipairs(is_compiled and program.instructions or {}) do
    loops = loops or instruction.code == "MATCHES"
  end
  return is_compiled and (loops or handler.spec.component ~= nil) and not captures.vary(captured)
end

native.set_callbacks({ explain_capture = captures.explain })

return rules
