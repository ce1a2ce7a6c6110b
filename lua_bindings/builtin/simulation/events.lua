-- tilth.event, tilth.on, tilth.emit, and timers.

local api = require("builtin.registry.api")
local data = require("vm.values.data")
local definitions = require("builtin.registry.definitions")
local loader = require("loader.loader")
local merging = require("builtin.registry.merging")
local messages = require("vm.messages")
local names = require("builtin.registry.names")
local native = require("native")
local run_order = require("builtin.registry.run_order")
local validate = require("vm.values.validate")

local events = {}

---The events that the core raises about a journey.
events.OF_JOURNEYS = { ["tilth:enter"] = true, ["tilth:blocked"] = true, ["tilth:arrived"] = true }

api.add_declaration({ name = "event", keys = { cancelable = validate.boolean } })

local other_handlers =
  validate.list(names.validator({ noun = "handler", space = "handler", disabled = true }))
local type_or_group = names.validator(names.TYPE_OR_GROUP)

api.add_kind({
  name = "handler",
  required = { "event", "run" },
  keys = {
    event = names.validator(names.EVENT),
    run = validate.callback,
    on = type_or_group,
    maps = validate.word,
    component = names.validator(names.COMPONENT),
    vehicle = names.validator(names.VEHICLE),
    layer = names.validator(names.LAYER),
    from = type_or_group,
    to = type_or_group,
    every = validate.integer(1, 0xFFFFFFFF),
    phase = validate.integer(0, 0xFFFFFFFF),
    spread = validate.boolean,
    before = other_handlers,
    after = other_handlers,
  },
})

---How many handlers with no name each mod has.
local unnamed = {}

---@param event any
---@param options any
---@param run any
function api.functions.on(event, options, run)
  local mod = definitions.owner("on").name
  local name = type(options) == "table" and options.name
  if not name then
    unnamed[mod] = (unnamed[mod] or 0) + 1
  end
  local handler =
    definitions.declare_with_function("handler", name or tostring(unnamed[mod]), options, run)
  local values = handler.changes[1].values
  values.name, values.event = nil, event
  if not name then
    handler.at.subject = "a handler of " .. messages.show(event)
  end
end

---@param given any the data of a timer
---@return string
local function encode_payload(given)
  local event = native.copy_payload(given)
  event.tile, event.entity = nil, nil
  local bytes, whole = native.encode(event)
  if not whole then
    messages.fail("a timer's %s, which cannot be saved", data.find_problem(event, "data"))
  end
  return bytes
end

api.functions.after, api.functions.cancel = native.after, native.cancel

api.functions.emit = native.emit

---Runs the handlers of "define", those that they add included.
function events.announce_define()
  local heard, more = {}, true
  definitions.in_define_event = true
  while more do
    more = false
    for _, handler in ipairs(definitions.list("handler")) do
      local spec = not heard[handler] and merging.preview(handler)
      heard[handler] = true
      if spec and spec.event == "tilth:define" and not handler.disabled then
        more = true
        native.reset_budget()
        loader.run_as(handler.mod, validate.callback(spec.run, handler.at), { name = spec.event })
      end
    end
  end
  definitions.in_define_event = false
end

---Its name in a profile: its place, if it has no other.
---@param handler tilth.Definition
---@return string
function events.label_of(handler)
  return handler.name:match(":%d+$") and handler.at.place:sub(-native.LIMITS.name) or handler.name
end

---@param handler tilth.Definition
---@return table
local function filter_of(handler)
  local spec = handler.spec
  local is_change = spec.event == "tilth:changed"
  local of_journey = events.OF_JOURNEYS[spec.event] == true
  local has_tile = is_change
    or of_journey
    or spec.component ~= nil
    or not spec.event:match("^tilth:")
  for key, allowed in pairs({
    layer = is_change,
    from = is_change,
    to = is_change,
    on = has_tile,
    maps = has_tile,
    component = not is_change and spec.event ~= "tilth:init",
    vehicle = of_journey,
    every = spec.event == "tilth:tick",
    phase = spec.event == "tilth:tick",
    spread = spec.event == "tilth:tick",
  }) do
    if spec[key] and not allowed then
      validate.fail(handler.origins[key], 'means nothing for the event "%s"', spec.event)
    end
  end
  if (spec.phase or 0) >= (spec.every or 1) then
    local format = "must be below every, which is %d; the handler runs when tick %% every == phase"
    validate.fail(handler.origins.phase, format, spec.every or 1)
  elseif spec.spread and not (spec.component and spec.every) then
    validate.fail(
      handler.origins.spread,
      "needs a component and every, to spread the entities over so many ticks"
    )
  end
  local layer = spec.layer or is_change and not spec.from and not spec.to and "tilth:type" or nil
  return {
    on = spec.on,
    maps = spec.maps,
    layer = layer,
    from = spec.from,
    to = spec.to,
    component = spec.component,
    vehicle = spec.vehicle,
    every = spec.every,
    phase = spec.phase,
    spread = spec.spread,
  }
end

---@type tilth.Definition[] the handlers of "init", in order
local initializers = {}

---Runs the "init" handlers of the mods that have not run theirs in this game.
---@param done table<string, boolean> by mod; brought up to date
function events.initialize(done)
  local before = data.copy(done)
  for _, handler in ipairs(initializers) do
    if not before[handler.mod.name] then
      native.reset_budget(api.SETUP_BUDGETS)
      api.call_as_mod(
        true,
        handler,
        handler.spec.run,
        { name = "tilth:init", tick = native.info() }
      )
      done[handler.mod.name] = true
    end
  end
end

---@type { handler: tilth.Definition, filter: table }[] the other handlers of play, in order
local listeners = {}

local IN_CORE = { ["tilth:tick"] = true, ["tilth:changed"] = true }

function events.install()
  for _, event in ipairs(definitions.list("event")) do
    if not IN_CORE[event.name] and not events.OF_JOURNEYS[event.name] then
      api.define_in_core(event, native.define_event, {})
    end
  end
  for _, handler in ipairs(run_order(definitions.list("handler"))) do
    local filter = handler.spec.event ~= "tilth:define" and filter_of(handler)
    if handler.spec.event == "tilth:init" then
      initializers[#initializers + 1] = handler
    elseif filter then
      listeners[#listeners + 1] = { handler = handler, filter = filter }
    end
  end
end

function events.listen()
  for _, listener in ipairs(listeners) do
    local handler, filter = listener.handler, listener.filter
    filter.label = events.label_of(handler)
    native.listen(
      handler.spec.event,
      filter,
      handler.spec.run,
      handler.mod.name,
      handler.at.subject
    )
  end
end

native.set_callbacks({ encode_payload = encode_payload, decode_payload = native.decode })

return events
