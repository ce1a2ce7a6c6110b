local documents = require("import.documents")
local flags = require("toolkit.flags")
local host = require("host")
local ledgers = require("import.ledger")
local names = require("import.names")
local objects = require("import.objects")
local output = require("import.output")
local pictures = require("import.pictures")
local sketches = require("import.sketches")
local text = require("toolkit.text")

local read_ldtk, read_tiled = require("import.ldtk"), require("import.tiled")

---@type table<string, fun(job: import.Job, path: string)> by the ending of a file's name
local READERS = {
  png = require("import.png"),
  rle = require("import.rle"),
  map = require("import.movingai"),
  yml = require("import.nefia"),
}
READERS.yaml = READERS.yml

function READERS.tmx(job, path)
  read_tiled(job, path, documents.read(job, path, "XML"))
end

function READERS.json(job, path)
  local document = documents.read(job, path, "JSON")
  local is_ldtk = document.__header__ or document.jsonVersion or document.layerInstances
  return (is_ldtk and read_ldtk or read_tiled)(job, path, document)
end

READERS.xml, READERS.tmj, READERS.ldtk, READERS.ldtkl =
  READERS.tmx, READERS.json, READERS.json, READERS.json

local OTHER_KINDS = {
  tsx = "a tileset of Tiled; give a map that uses it",
  tx = "a template of Tiled; give a map that uses it",
  world = "a world of Tiled; give its maps",
  ["tiled-project"] = "a project of Tiled; give its maps",
  zip = "a zip archive; give a map in it, as in maps.zip/cave.tmx",
  scen = "a list of MovingAI's scenarios; give the .map",
}
OTHER_KINDS.tsj, OTHER_KINDS.tj = OTHER_KINDS.tsx, OTHER_KINDS.tx

local ENDINGS = ".tmx, .tmj, .ldtk, .png, .rle, .map or .yml"

---@param job import.Job
---@param path string
local function read(job, path)
  local ending = (job.reading.format or path:match("%.([^./]*)$") or ""):lower()
  if READERS[ending] then
    return READERS[ending](job, path)
  end
  local known = OTHER_KINDS[ending] or host.is_folder(path) and "a folder; give the maps in it"
  if known then
    error("it is " .. known, 0)
  end
  local kind = documents.kind_of(documents.need(job, path))
  local format = "%sits name does not end in %s; --format can stand in for the ending"
  error(format:format(kind and ("it is %s, and "):format(kind) or "", ENDINGS), 0)
end

---A file keeps the name and the project that it was last given.
---@param job import.Job
---@param path string
---@return table flags to read it with
local function flags_for(job, path)
  local given, source, kept = job.options, host.exists(path) and sketches.relative(job, path), {}
  for _, record in pairs(job.ledger.maps) do
    kept = record.source == source and record.options or kept
  end
  if given.project then
    documents.within(given.project, documents.need, job, given.project)
  end
  return {
    name = given.name or kept.name,
    project = given.project and sketches.relative(job, given.project) or kept.project,
    format = given.format,
    no_pictures = given.no_pictures,
    no_tilesets = given.no_tilesets,
  }
end

---Reads the given files, and then the other maps that share a changed tileset, template or project.
---@param job import.Job
---@param target import.Target
local function read_all(job, target)
  local checksums, done = {}, {}
  local function read_one(path, options)
    job.reading, job.uses = options, {}
    documents.within(path, read, job, path)
    done[sketches.relative(job, path)] = true
  end
  for index, path in ipairs(job.options) do
    local options = flags_for(job, path)
    if index == 1 and target.is_single then
      local stem = path:match("[^/]*$"):gsub("%.[^.]*$", "")
      job.prefix = (options.name or names.word(stem, "map")) .. "_"
    end
    read_one(path, options)
    for file, checksum in pairs(job.uses) do
      checksums[file] = checksum
    end
  end
  for _, name in ipairs(target.is_single and {} or ledgers.in_order(job.ledger)) do
    local record = job.ledger.maps[name]
    for file, checksum in pairs(record.uses) do
      local path = sketches.located(job, record.source)
      if
        not done[record.source]
        and (checksums[file] or checksum) ~= checksum
        and host.exists(path)
      then
        read_one(path, record.options)
      end
    end
  end
end

---@param job import.Job
---@param target import.Target
local function report(job, target)
  for _, note in ipairs(job.notes) do
    io.stderr:write("note: ", note, "\n")
  end
  for _, sketch in ipairs(job.sketches) do
    local name = names.resolve(job, sketch.name)
    for _, loss in ipairs(sketch.losses) do
      local times = sketch.losses[loss] > 1 and (" (%d times)"):format(sketch.losses[loss]) or ""
      io.stderr:write(
        job.sketches[2] and name .. ": " or "",
        "not carried over: ",
        loss,
        times,
        "\n"
      )
    end
    print(
      ('Wrote %s/%s: the blueprint and scenario "%s", %d by %d, with %s, %s and %s.%s'):format(
        target.folder,
        target.is_single and target.main or ("%s/%s.lua"):format(target.files, name),
        name,
        sketch.width,
        sketch.height,
        text.count(#text.keys(sketch.types), "type"),
        #sketch.entities == 1 and "1 entity" or #sketch.entities .. " entities",
        text.count(#sketch.zones, "zone"),
        sketch.remark and " " .. names.resolve(job, sketch.remark) or ""
      )
    )
  end
  if
    not target.is_single
    and not (host.read_file(target.folder .. "/init.lua") or ""):find("imported")
  then
    print(('To use that, add require("imported") to %s/init.lua.'):format(target.folder))
  end
  io.stdout:flush()
end

---@param given table
---@param stamps table<string, string> gains each file that is asked for
local function import(given, stamps)
  local target = output.locate(given.o)
  local job = output.begin(target, given, stamps)
  read_all(job, target)
  for _, sketch in ipairs(job.sketches) do
    objects.link(sketch)
    if not sketch.grid then
      sketch:add_grid(sketch:layer(), ("."):rep(sketch.width * sketch.height), function() end)
    end
  end
  pictures.finish(job)
  names.settle(job)
  output.write(job, target)
  report(job, target)
end

---Returns when a file has changed, and then none has for a moment.
---@param stamps table<string, string>
local function wait_for_change(stamps)
  local changed, changing = false, false
  while changing or not changed do
    host.nap(50)
    changing = false
    for path, stamp in pairs(stamps) do
      stamps[path] = host.file_stamp(path)
      changing = changing or stamps[path] ~= stamp
    end
    changed = changed or changing
  end
end

---@type toolkit.Command
return {
  usage = "FILE... -o OUTPUT [OPTION]...",
  help = [[
Turns maps into Lua that declares a blueprint and a scenario for each, with the types, sprites and
prototypes that they share. It reads Tiled (.tmx, .tmj), LDtk (.ldtk), pictures (.png), Golly (.rle),
MovingAI (.map) and OpenNefia (.yml). What it could not carry over goes to standard error.

  -o OUTPUT         a mod's folder, which is made if need be; or a .lua file for a mod to require
  --watch           import again whenever one of the files changes
  --name WORD       the map's name, and in a .lua file the start of every name (the file's name)
  --format ENDING   read the files as if their names ended so
  --project FILE    Tiled's project or object types (the nearest .tiled-project)
  --field NAME      a picture's grays are the values of this field
  --types           a picture's grays are types, as its colors are
  --no-pictures     keep only the colors of tiles
  --no-tilesets     go on when a tileset's file is missing
  --force           replace files that another wrote, or that were edited since
]],
  flags = {
    ["-o"] = "text",
    ["--watch"] = "switch",
    ["--name"] = "text",
    ["--format"] = "text",
    ["--project"] = "text",
    ["--field"] = "text",
    ["--types"] = "switch",
    ["--no-pictures"] = "switch",
    ["--no-tilesets"] = "switch",
    ["--force"] = "switch",
  },
  least = 1,
  most = math.maxinteger,
  run = function(given)
    given.format = given.format and given.format:gsub("^%.", "")
    if not given.o then
      flags.refuse("it needs -o, and where to write")
    elseif given.name and (given[2] or #given.name > 32 or not given.name:match("^[%w_]+$")) then
      flags.refuse("--name goes with one file, and takes up to 32 letters, digits and underscores")
    elseif given.format and not READERS[given.format:lower()] then
      flags.refuse("--format takes %s", ENDINGS)
    elseif given.field and given.types then
      flags.refuse("give --field or --types, not both")
    end
    local stamps = {}
    import(given, stamps)
    given.force = nil -- it is no leave to undo later edits
    while given.watch do
      wait_for_change(stamps)
      local imported, problem = pcall(import, given, stamps)
      if not imported then
        io.stderr:write("error: ", tostring(problem), "\n")
      end
    end
  end,
}
