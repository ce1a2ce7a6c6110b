-- A region in a tile rule, which reads each thing about it from a field that the core derives.

local messages = require("vm.messages")
local values = require("compiler.values")

local regions = {}

local KEYS = { "id", "size", "touches_edge", "sum", "count" }

---Refuses a key that a region lacks in a rule of either kind.
---@param job tilth.Job
---@param key any
function regions.reject_key(job, key)
  if values.kind(key) or key == "tiles" then
    job:refuse("in a rule, a region has only %s", table.concat(KEYS, ", "))
  end
  job:refuse("a region has no %s%s", messages.show(key), messages.suggest(key, KEYS))
end

---tile:region.
---@param job tilth.Job
---@param path tilth.Path
---@param at tilth.Symbol
---@param name any
---@return any
function regions.of(job, path, at, name)
  job:forbid_in_generator("read a region")
  local graph, kind = job.graph, job:resolve("REGION", name)
  local function read(what, of, is_float)
    local op = graph:named("READ", job.vocabulary.region_field(kind, what, of), nil, at.dx, at.dy)
    op.integer = not is_float or nil
    return op
  end
  local region = values.symbol("object", { region = kind })
  function region.id()
    return graph:op("ADD", graph:op("MULTIPLY", read("y"), graph:op("WIDTH")), read("x"))
  end
  function region.get(_, key)
    if key == "id" or key == "size" then
      return values.number(key == "id" and region.id() or read("size"))
    elseif key == "touches_edge" then
      return values.truth(graph:op("LESS", graph:number(0), read(key)))
    elseif key ~= "sum" and key ~= "count" then
      regions.reject_key(job, key)
    end
    return values.symbol("builtin", {
      run = function(_, _, own, of)
        if own ~= region then
          job:refuse("call this with a colon, as region:%s(...)", key)
        end
        local full_name, found = job:resolve(key == "sum" and "QUANTITY" or "TYPE_OR_GROUP", of)
        return values.number(read(key, full_name, key == "sum" and not found.spec.integer))
      end,
    })
  end
  local is_in_one = graph:op("LESS_EQUAL", graph:number(0), read("x"))
  local exists = graph:both(values.op(graph, at.get(path, "exists")), is_in_one)
  return values.merge(graph, exists, region, nil)
end

return regions
