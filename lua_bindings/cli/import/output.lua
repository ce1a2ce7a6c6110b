-- Where an import goes, and writing it there without replacing what was edited by hand.

local host = require("host")
local ledgers = require("import.ledger")
local names = require("import.names")
local objects = require("import.objects")
local source = require("import.source")
local text = require("toolkit.text")
local writing = require("toolkit.writing")

local output = {}

local MAX_FILE = 64 << 20

local NOTE =
  "-- Written by tilth import, which replaces it. To change a definition, use tilth.patch.\n\n"

local INIT = [[
-- The maps, and all that they use. Importing again leaves this file as it is.
require("imported")
]]

---@class import.Target
---@field folder string the mod's, as the user would write it
---@field main string the path in it of the file to require
---@field files string and of the folder for the rest
---@field is_single boolean the maps are in that file too

---@param path string that need not exist
---@return string
local function absolute(path)
  local parent, last = path:match("^(.+)/([^/]*)$")
  return host.exists(path) and host.real_path(path)
    or absolute(parent or path:match("^/") or path:match("^%a:/") or ".")
      .. "/"
      .. (last or path:match("[^/]*$"))
end

---@param given string a folder or a .lua file
---@return import.Target
function output.locate(given)
  if not given:lower():match("%.lua$") then
    return {
      folder = given:gsub("(.)/+$", "%1"),
      main = "imported.lua",
      files = "imported",
      is_single = false,
    }
  end
  local folder, within = given:match("^(.*)/([^/]*)$")
  folder, within = folder or ".", within or given
  local above, inner = absolute(folder), within
  while above:find("/", 1, true) and not host.exists(above .. "/mod.lua") do
    local last
    above, last = above:match("^(.*)/([^/]*)$")
    inner = last .. "/" .. inner
  end
  if host.exists(above .. "/mod.lua") and inner ~= within then
    folder, within = above, inner
  end
  return { folder = folder, main = within, files = within:sub(1, -5) .. "_files", is_single = true }
end

---@param target import.Target
---@param options table the command's flags
---@param stamps table<string, string>
---@return import.Job
function output.begin(target, options, stamps)
  local ledger = ledgers.read(target, options.force)
  local job = { options = options, ledger = ledger, stamps = stamps, files = target.files }
  job.root, job.prefix = absolute(target.folder), ""
  for list in ("symbols definitions sketches by_key images notes uses"):gmatch("%S+") do
    job[list] = {}
  end
  return job
end

---What earlier imports defined stays, since other maps and the mod's own code may use it.
---@param job import.Job
local function merge_definitions(job)
  for kind, all in pairs(job.definitions) do
    local kept, seen = job.ledger.definitions[kind] or {}, {}
    job.ledger.definitions[kind] = kept
    for mark, given in pairs(all) do
      local name, options = names.resolve(job, mark), names.resolve(job, given)
      if seen[name] then
        error(('two things would both be the %s "%s"; rename one'):format(kind, name), 0)
      end
      for key, field in pairs(options.fields or {}) do
        if type(field) == "table" and field.label == key then
          field.label = nil
        end
      end
      for key, field in pairs(options.fields and (kept[name] or {}).fields or {}) do
        if options.fields[key] == nil then
          options.fields[key] = field
        end
      end
      if #text.keys(options.fields or {}) > objects.MAX_FIELDS then
        error(
          ('the objects of the class "%s" have more than 255 properties in all'):format(name),
          0
        )
      end
      kept[name], seen[name] = options, true
    end
  end
end

---Enters the maps in the ledger, and notes each that takes another's place or not its own name.
---@param job import.Job
---@param target import.Target
---@return string[] removed the maps that their files no longer give
local function record_maps(job, target)
  local maps, sources, named, removed, last = job.ledger.maps, {}, {}, {}, 0
  local function note(format, ...)
    job.notes[#job.notes + 1] = format:format(...)
  end
  for _, sketch in ipairs(job.sketches) do
    sources[sketch.source], named[names.resolve(job, sketch.name)] = true, true
  end
  for _, name in ipairs(text.keys(maps)) do
    local is_read = sources[maps[name].source]
    last = math.max(last, maps[name].order)
    if target.is_single and not is_read and not job.options.force then
      error(("%s/%s holds another map; --force replaces it"):format(target.folder, target.main), 0)
    elseif (is_read or target.is_single) and not named[name] then
      note('the map "%s" is removed; games that were saved on it no longer show or follow it', name)
      if not job.by_key[maps[name].key] then
        ledgers.forget(job.ledger, name)
      end
      maps[name], removed[#removed + 1] = nil, name
    end
  end
  for _, sketch in ipairs(job.sketches) do
    local name, word = names.resolve(job, sketch.name), names.word(sketch.label, "map", 48)
    local old, rival = maps[name], maps[word]
    if old and old.source ~= sketch.source then
      note('the map "%s" from %s replaces the one from %s', name, sketch.source, old.source)
      ledgers.forget(job.ledger, name)
    elseif old and old.label ~= sketch.label and name ~= word then
      local format = '%s keeps the name "%s", for saves and code; to rename it, delete %s/%s.lua'
      note(format, text.quote(sketch.label), name, target.files, name)
    elseif not old and rival and rival.source ~= sketch.source and not sketch.options.name then
      local format = '"%s" is taken by the map from %s; --name %s replaces that'
      note(format, word, rival.source, word)
    end
    last = last + 1
    maps[name] = {
      key = sketch.key,
      source = sketch.source,
      label = sketch.label,
      order = old and old.order or last,
      choices = sketch.choices,
      options = sketch.options,
      uses = sketch.uses,
    }
  end
  return removed
end

---@param job import.Job
---@param target import.Target
---@return table<string, string|false> files by their paths in the mod; false for one to remove
local function gather_files(job, target)
  local files, parts = {}, {}
  for _, name in ipairs(record_maps(job, target)) do
    files[("%s/%s.lua"):format(target.files, name)] = false
  end
  for _, sketch in ipairs(job.sketches) do
    local name = names.resolve(job, sketch.name)
    if target.is_single then
      parts[#parts + 1] = job.sketches[2] and ("do\n%send\n"):format(source.map(sketch))
        or source.map(sketch) .. "return blueprint\n"
    else
      files[("%s/%s.lua"):format(target.files, name)] = NOTE
        .. source.map(sketch)
        .. "return blueprint\n"
    end
  end
  for _, name in ipairs(target.is_single and {} or ledgers.in_order(job.ledger)) do
    parts[#parts + 1] = ('require("%s.%s")\n'):format(target.files, name)
  end
  files[target.main] = NOTE .. source.definitions(job.ledger.definitions) .. table.concat(parts)
  for _, image in pairs(job.images) do
    files[image.file and names.resolve(job, image.file) or false] = image.file and image.bytes
  end
  return files
end

---Version control may have changed the ends of lines.
---@param bytes string
---@return integer
local function checksum(bytes)
  return host.checksum((bytes:gsub("\r\n", "\n")))
end

---Writes nothing if any file is in the way. Pictures and definitions come before the maps that need
---them, for a game that reloads meanwhile.
---@param job import.Job
---@param target import.Target
function output.write(job, target)
  merge_definitions(job)
  local files, order, known = gather_files(job, target), {}, job.ledger.files
  for _, path in ipairs(text.keys(files)) do
    local whole, bytes = target.folder .. "/" .. path, files[path]
    local old = host.exists(whole) and (host.read_file(whole) or "")
    if bytes and #bytes > MAX_FILE then
      error(whole .. " would be larger than the 64 MiB that a mod's file may be", 0)
    elseif old and old ~= bytes and checksum(old) ~= known[path] and not job.options.force then
      local cause = known[path] and "has been edited since it was imported" or "exists already"
      error(("%s %s, so nothing was written; --force replaces it"):format(whole, cause), 0)
    elseif old ~= bytes then
      local rank = not bytes and 4
        or path == target.main and 2
        or (old and path:match("%.lua$")) and 3
        or 1
      order[#order + 1] = rank .. path
    end
    known[path] = bytes and checksum(bytes) or nil
  end
  local ledger = target.files .. "/ledger.json"
  files[ledger], order[#order + 1] = ledgers.json(job.ledger) .. "\n", "5" .. ledger
  if not target.is_single or target.main == "init.lua" then
    local starters =
      { ["init.lua"] = INIT, ["mod.lua"] = writing.manifest(writing.name_for(job.root)) }
    for path, bytes in pairs(starters) do
      if not files[path] and not host.exists(target.folder .. "/" .. path) then
        files[path], order[#order + 1] = bytes, "5" .. path
      end
    end
  end
  table.sort(order)
  for _, entry in ipairs(order) do
    writing.prepare(target.folder .. "/" .. entry:sub(2))
  end
  for _, entry in ipairs(order) do
    local path, bytes = target.folder .. "/" .. entry:sub(2), files[entry:sub(2)]
    if bytes then
      host.write_file(path, bytes)
    else
      os.remove(path)
    end
  end
end

return output
