-- Turns a value of an entity rule into a full name, at load if it is known and else at run time.

local code = require("compiler.entity.code")
local values = require("compiler.values")

local names = {}

-- The core would take an unknown name of these for one that no entity has.
local UNKNOWN = {
  ENTITY_KIND = "this names no component or prototype",
  PROTOTYPE = "this names no prototype",
}

---@param job tilth.Job
---@param path tilth.Path
---@param class string
---@param value any
---@return any
function names.full(job, path, class, value)
  if values.kind(value) ~= "dynamic" then
    return (job:resolve(class, value))
  end
  local key, full = class .. " " .. job.file, value
  if not value.is_full_name then
    job.spellings[key] = job.spellings[key]
      or code.constant_texts(job, job.vocabulary.spellings(class, job.file))
    full = code.give(job, path, "GET", nil, job.spellings[key], value, not UNKNOWN[class] and value)
  end
  if UNKNOWN[class] then
    code.require(job, path, full, UNKNOWN[class])
  end
  return full
end

return names
