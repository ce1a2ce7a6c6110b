---@meta native
-- The interface between the bindings' C and their own Lua. Mods cannot reach any of it.

---Stock `next`, for loops whose order does not matter; the global `next` sorts the keys.
---@generic K, V
---@param from table<K, V>
---@param key? K
---@return K?, V?
function unordered_next(from, key) end

---Its constants come from C, so that neither side repeats the other's numbers.
---@class tilth.Native
---@field LOG_LEVELS { print: integer, notice: integer, warning: integer }
---@field NAME_CLASSES table<string, integer> by their keys in builtin/registry/names.lua
---@field FIELD_TYPES table<string, integer> of components, by the word given as `is`
---@field RENAMES table<string, integer> the TILTH_RENAME_ constants, by namespace
---@field LIMITS table<string, integer> the TILTH_MAX_ constants, in lower case
---@field SHAPES table<string, integer> the TILTH_SHAPE_ constants, in lower case
---@field REGION_QUESTIONS table<string, integer> the TILTH_REGION_ constants, by their word in Lua
---@field RULE_TIMES table<string, integer> the TILTH_WHEN_ constants, by the word given as `when`
---@field PROTOTYPE_PARTS { starts_with: integer, may_have: integer }
---@field TILE_KEYS table<string, any> has each built-in key of a tile
---@field NEWER_TILE_KEYS table<string, function> those that give way to a mod's own field
---@field ENTITY_KEYS table<string, any> has each built-in key of an entity
---@field NEWER_ENTITY_KEYS table<string, function> those that give way to a mod's own component
---@field DIRECTIONS [string, integer, integer][] a name, dx and dy, clockwise from north
---@field MATH_FUNCTIONS table<string, integer> the TILTH_MATH_ constants, in lower case
---@field PAINT_LIMITS { colors: integer, blend: integer }
---@field OPCODES string[] the names of Lua's instructions, by opcode + 1
---@field METAMETHODS { mode: integer, pow: integer } as the instruction MMBIN numbers them
local native = {}

-- vm/callbacks.c

---The Lua functions that C may call. Each is documented where it is defined.
---@class tilth.Callbacks
---@field resolve_name? fun(class: integer, name: any): string, boolean, boolean, boolean, boolean
---@field suggest_key? fun(key: any, words: string, methods: table): string
---@field newer_method? fun(key: string, is_of_entity: boolean?): function?
---@field resolve_field? fun(component: string, key: any): string?
---@field reject_component? fun(component: string, prototype: string?)
---@field explain_capture? fun(list: tilth.Captures, index: integer): string
---@field explain_unstorable? fun(holder: table, key: any, value: any): string
---@field class_name? fun(class: table): string?
---@field find_class? fun(name: string): table
---@field is_named? fun(value: table): boolean
---@field property_default? fun(name: string): number
---@field each_field? fun(component: string, accessor: any): function, table, any
---@field add_zone? fun(map: any, prototype: any, options: any): any
---@field reshape_zone? fun(zone: any, options: any)
---@field stamp_blueprint? fun(map: any, name: any, x: any, y: any): table<string, any>
---@field encode_payload? fun(data: any): string
---@field decode_payload? fun(bytes: string): table
---@field copy_result? fun(result: table): table
---@field palette? fun(map: integer): table[], table[]
---@field overlay_ramp? fun(name: string): table?
---@field read_manifest? fun(folder: string): string
---@field load_mods? fun(request: tilth.Request): string?
---@field flush_log? fun()
---@field start_game? fun(scenario: string?): string
---@field resume_game? fun(digests: string?): string
---@field hot_swap? fun(paths: string[], copy_state: fun(), max_memory: integer)
---@field list_digests? fun(): string
---@field write_blobs? fun(format: string?): string?
---@field read_blobs? fun()
---@field run_action? fun(name: string, json: string?): string
---@field check_action? fun(name: string, json: string?)
---@field query_view? fun(name: string, json: string?): string

---Hands some callbacks to C. All must be set by the time the bindings have loaded.
---@param callbacks tilth.Callbacks
function native.set_callbacks(callbacks) end

-- vm/native.c

---The innermost line of that mod if it is on the stack, else of any mod.
---@param mod? string
---@return string? place as "mod/file.lua:line"
function native.where(mod) end

---@return string? name of the mod that the innermost line belongs to
function native.calling_mod() end

---A C function that calls `run`, and so keeps its caller's frame in a tail call.
---@generic F: function
---@param run F
---@return F
function native.wrap(run) end

---Writes to the host's log.
---@param level integer
---@param text string
function native.log(level, text) end

---The kind of a handle, such as "map"; nil for any other value.
---@param value any
---@return string?
function native.handle_kind(value) end

---Raises unless the world can now be read, or written.
---@param writes boolean
---@param what string the attempt, for the message
function native.need_access(writes, what) end

---The name of the mod whose handler, action or view is running.
---@return string? mod
---@return string? what
function native.running() end

---@param work string
---@param share number
function native.progress(work, share) end

---Runs a tick, for a test.
function native.step() end

---@param writes boolean
---@param mod string
---@param what string
---@param run function
---@param argument any
function native.call_between_ticks(writes, mod, what, run, argument) end

---@param name any
---@return boolean
function native.host_has(name) end

---@param name string
---@param json string
---@return boolean succeeded
---@return string reply JSON, or the reason
function native.call_host(name, json) end

---Ends the run with TILTH_ERROR_ARGUMENT or, if `declined`, TILTH_ERROR_REFUSED.
---@param text string
---@param declined? boolean
function native.fail_host(text, declined) end

---Starts the limits on instructions and time anew.
---@param shares? integer how many callbacks' worth; 1
---@param place? string of the definition to blame, if it runs out while no mod is running
function native.reset_budget(shares, place) end

---Charges nothing until the next reset_budget, for work of the engine's own.
function native.suspend_budget() end

---Runs work of the engine's, which must call no mod, outside the running budget.
---@param run function
---@param ... any
---@return any ...
function native.uncharged(run, ...) end

---The same for work that limits its own steps, or allocates in each. What it asks of Lua's
---libraries is still charged.
---@param run function
---@param ... any
---@return any ...
function native.uncounted(run, ...) end

---@param instructions integer
function native.charge(instructions) end

---@param bytes string
---@return integer
function native.digest(bytes) end

---@param x number
---@param y number
---@param channel? number
---@return number
function native.noise(x, y, channel) end

---Whether history is repeating calls that the player has already seen.
---@return boolean
function native.is_rerunning() end

-- vm/line_times.c

---Starts or stops timing the lines of handlers.
---@param on boolean
---@return table<string, table<string, number[]>>|false seconds so far, by handler, file and line
function native.time_lines(on) end

-- bind/zone.c

---@param zone any
---@param map any?
---@param owner any?
function native.set_zone(zone, map, owner) end

---@param zone any
---@param present boolean
---@param ... integer x, y, width and height
function native.edit_zone(zone, present, ...) end

---@param query any
---@return fun(): any
function native.zones(query) end

---@param zone any
---@return any? map
---@return any? owner
function native.zone_place(zone) end

-- vm/storage/proxy.c and vm/bytecode/dump.c

---A table's metatable as mods know it, even if that is protected.
---@param value any
---@return table?
function native.class_of(value) end

---Like unordered_next, with the class as a last entry.
---@param from table
---@param key any
---@return any, any
function native.next_entry(from, key) end

---Whether it is a table that the engine has given a metatable of its own.
---@param value any
---@return boolean
function native.is_engine_table(value) end

---@param a any
---@param b any
---@return boolean same nothing could tell them apart
function native.is_same(a, b) end

---@param chunk function
---@return string bytecode
function native.rewrite_operators(chunk) end

---@param run function
---@return integer digest of its code and constants, whatever its lines
function native.code_digest(run) end

---@param chunk function
---@return table<string, true> names that it may read or assign; none if it assigns _ENV
function native.globals_named(chunk) end

-- vm/storage/

---The key of a table's class, which is also what a log has for nil.
---@return any
function native.marker() end

---The setmetatable of mods.
---@generic T: table
---@param object T
---@param class table?
---@return T
function native.set_class(object, class) end

---Tracks a table, so that savepoints restore it.
---@generic T: table
---@param value T
---@return T
function native.track(value) end

---The same for all that loading made, whose changes are logged from now on.
---@param roots table
---@return boolean has_iterator
function native.track_loaded(roots) end

---@param value any
---@return boolean later it is a guarded table that loading did not make
function native.is_made_after_load(value) end

---Makes savepoints restore the first upvalue of one of the engine's functions.
---@param run function
function native.watch(run) end

---@return table<function, table<integer, any>> values of watched upvalues at the last sweep
function native.watched() end

---@return table<function, integer> levels at which the mods' functions were tracked; 0 is loading
function native.functions() end

---@return table<any, table> log the value that loading left, for each entry written since
function native.originals() end

---@param root table<string, table>? each mod's storage
---@return boolean valid
function native.set_storage(root) end

---@return integer
function native.storage_digest() end

---@param class table?
---@return string? name by which storage knows it
function native.class_name(class) end

---@param value any
---@return boolean named storage holds it by its name
function native.is_named(value) end

---@param list tilth.Captures
---@param assignable integer how many come first, and are upvalues that some function assigns
function native.guard_captures(list, assignable) end

-- vm/sandbox/math.c

---A mod's math.random and math.randomseed.
---@param stream string
---@return function random
---@return function randomseed
function native.random_functions(stream) end

---How far a random stream has come.
---@param stream string
---@param position? integer moves it there
---@return integer
function native.stream_position(stream, position) end

-- loader/files.c

---Reads a file and watches it for changes; nil if there is none.
---@param path string
---@return string?
function native.read_file(path) end

-- vm/bytecode/hot_swap.c

---@return table<string, table<integer, boolean>> lines by chunk name: the first of each function
---that loading called
---@return boolean caught a mod caught an error meanwhile
function native.called() end

---Gives a closure the code of a donor, which must be kept for good. It keeps its upvalues.
---@param closure function
---@param donor function
---@return boolean done
function native.set_code(closure, donor) end

---@param first function
---@param second function
---@return boolean alike they assign the same upvalues
function native.assign_alike(first, second) end

-- vm/values/copy.c

---Copies the entries of one of the engine's own tables, into another or into a new one.
---@param original table
---@param into table?
---@return table
---@return integer size of a new one
function native.shallow_copy(original, into) end

---A copy without metatables. A table that is met twice is copied once.
---@generic T
---@param value T
---@return T
function native.deep_copy(value) end

-- vm/values/json.c and vm/values/encoding.c

---Parses JSON.
---@param text string
---@return any value
---@return string? problem
function native.from_json(text) end

---Writes compact JSON.
---@param value any
---@return string
function native.to_json(value) end

---Turns a table into bytes. Without `refer`, it takes what storage does.
---@param value table
---@param refer? fun(value: any): (boolean|integer|string)? true to write it out, or a reference
---@return string bytes
---@return boolean whole false if something was left out
---@return table<any, integer> numbers of its tables
---@return table<integer, table> of_baseline those that loading made
function native.encode(value, refer) end

---The reverse of `encode`; raises if the bytes are damaged.
---@param bytes string
---@param resolve? fun(reference: any): any
---@param tables? table<integer, table> empty ones to use for some numbers
---@return table value
---@return table[] tables by number
function native.decode(bytes, resolve, tables) end

-- bind/definitions.c and bind/world.c

---Defines a field in the core.
---@param name string
---@param options table with default, integer, alpha, conductivity and counts
function native.define_field(name, options) end

---Defines a layer in the core.
---@param name string
---@param options { default: string? }
function native.define_layer(name, options) end

---Adds a type to a group.
---@param name string
---@param options { group: string }
function native.define_group(name, options) end

---Defines a kind of region in the core.
---@param name string
---@param options { of: string, moves: integer }
function native.define_region(name, options) end

---Defines the field through which tile rules read one thing about regions.
---@param name string
---@param options { region: string, what: integer, name: string? }
function native.define_region_field(name, options) end

---Defines a distance field in the core.
---@param name string
---@param options table with to, having, cost, moves and max
function native.define_distance(name, options) end

---Defines a light field in the core.
---@param name string
---@param options { from: string, radius: number, blocks: string? }
function native.define_light(name, options) end

---Makes a field or layer go with the type in a swap.
---@param name string
function native.define_carried(name) end

---Makes a property or variable hold integers.
---@param name string
function native.define_integer(name) end

---Defines a property in the core.
---@param name string
---@param options { layer: string, default: number? }
function native.define_property(name, options) end

---Defines a type in the core.
---@param name string
---@param options { layer: string, groups: string[], values: table<string, number> }
function native.define_type(name, options) end

---Defines a variable in the core.
---@param name string
---@param options { default: number?, per_map: boolean }
function native.define_variable(name, options) end

---Defines an event in the core.
---@param name string
function native.define_event(name) end

---Defines a vehicle in the core.
---@param name string
---@param options table
function native.define_vehicle(name, options) end

---Makes a vehicle add to a field wherever it goes.
---@param name string
---@param options { field: string, amount: number }
function native.define_deposit(name, options) end

---@class tilth.NativeRule
---@field code table its ops, or an entity rule's instructions, start and stubs
---@field every integer?
---@field before_diffusion boolean?
---@field with string?
---@field without string?

---Defines a compiled rule in the core.
---@param name string
---@param options tilth.NativeRule
---@return integer digest of its ops
function native.define_rule(name, options) end

---The same for an entity rule.
---@param name string
---@param options tilth.NativeRule also with each, shuffled, mod and subject
---@return integer digest of its instructions
function native.define_entity_rule(name, options) end

---Makes a prototype descend from another.
---@param name string
---@param options { parent: string }
function native.define_parent(name, options) end

---Has the core read what was saved under one name as another.
---@param what integer a TILTH_RENAME_ constant
---@param owner string? the component, for a field of one
---@param from string
---@param to string
function native.define_rename(what, owner, from, to) end

---Says which migration is running, and drops the names that C has looked up.
---@param subject string?
function native.set_migration(subject) end

---Ends the definitions.
function native.seal() end

---The tick, the seed and the highest map id.
---@return integer tick
---@return integer seed
---@return integer last_map the highest id so far
function native.info() end

---The core's id of a name.
---@param name string
---@return integer
function native.name_id(name) end

---The bytes that the state holds under a name.
---@param name string
---@return string?
function native.get_blob(name) end

---Keeps bytes in the state; nil removes them.
---@param name string
---@param bytes string?
---@param unhashed? boolean
function native.set_blob(name, bytes, unhashed) end

---Sets the world's note, which a save holds unhashed.
---@param text string
function native.set_note(text) end

-- bind/map.c and bind/variables.c

---Makes a map from checked options, but for their tags.
---@param options tilth.MapOptions
---@return tilth.Map
function native.create_map(options) end

---The map with an id.
---@param id integer
---@return tilth.Map?
function native.find_map(id) end

---The handle that is `tilth.variables`.
---@return table<string, number>
function native.world_variables() end

-- bind/events.c and bind/calls.c

---@class tilth.NativeFilter
---@field on string?
---@field maps string?
---@field layer string?
---@field from string?
---@field to string?
---@field component string?

---Has the core call a function for each event that passes a filter.
---@param event string
---@param filter tilth.NativeFilter
---@param run fun(event: tilth.Event)
---@param mod? string
---@param subject? string what messages call it
function native.listen(event, filter, run, mod, subject) end

---tilth.emit.
---@param name any
---@param data any
function native.emit(name, data) end

---Checks the data for an event, and returns a copy.
---@param data any
---@return table
function native.copy_payload(data) end

---Lets go of the tables given to `emit`, once all events are over.
function native.drop_payloads() end

---Runs a function for a mod. If it may write, its events are delivered before this returns.
---@param writes boolean
---@param mod string?
---@param subject string? what messages call it
---@param run function
---@param argument? any
---@return any, any
function native.call(writes, mod, subject, run, argument) end

---The same, but all is undone if it fails or its first result is false.
---@param writes true
---@param mod string
---@param subject string
---@param run function
---@return any, any
function native.transaction(writes, mod, subject, run) end

-- bind/timers.c

native.after, native.cancel = tilth.after, tilth.cancel

---Delivers a built-in event at once, each handler with a budget of its own.
---@param event string
---@param free boolean? their time is not the caller's
function native.announce(event, free) end

---@return boolean first whether this callback has not asked before
function native.take_free_skip() end

---@param edit fun(bytes: string): string
function native.edit_timers(edit) end

---Whether a handler is running, at any depth.
---@return boolean
function native.in_handler() end

-- bind/component.c, bind/entity.c and bind/queries.c

---Defines a component in the core.
---@param name string
---@param fields { name: string, type: integer, list: boolean?, default: any }[]
function native.define_component(name, fields) end

---Hands over the resolved prototypes by id, in the form that bind/entity.c describes.
---@param all table<integer, table>
function native.set_prototypes(all) end

native.spawn, native.find_entity = tilth.spawn, tilth.entity
native.entities, native.count_entities = tilth.entities, tilth.count_entities

return native
