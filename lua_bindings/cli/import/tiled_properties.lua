-- Tiled's custom properties, with the defaults that a project's classes give them.

local documents = require("import.documents")
local host = require("host")
local nodes = require("import.nodes")
local objects = require("import.objects")
local sketches = require("import.sketches")
local text = require("toolkit.text")
local tiled_files = require("import.tiled_files")

local properties = {}

local MAX_DEPTH, MAX_VALUES = 16, 1 << 16

---@class import.Property
---@field sort "number"|"boolean"|"text"|"entity"|"class"|"list"
---@field value any for a class, properties by name; for a list, properties in order

---@alias import.Properties table<string, import.Property>

local SORTS = {
  int = "number",
  float = "number",
  bool = "boolean",
  object = "entity",
  class = "class",
  list = "list",
}

---@param path string a map's
---@return string? path of the project in its folder, or in the nearest above that has any
local function find_project(path)
  local folder = host.real_path(path):match("^(.*)/")
  while folder do
    local found = {}
    for _, name in ipairs(host.list_folder(folder .. "/")) do
      found[#found + 1] = name:lower():match("%.tiled%-project$") and folder .. "/" .. name
    end
    if found[2] then
      sketches.fail(
        "both %s and %s could be its project; choose with --project",
        found[1],
        found[2]
      )
    elseif found[1] then
      return found[1]
    end
    folder = folder:match("^(.*)/")
  end
end

---@param job import.Job
---@param path string a project, or a file of object types
---@param classes table<string, table>
local function read_classes(job, path, classes)
  local is_xml = path:lower():match("%.xml$")
  local document = documents.within(path, documents.read, job, path, is_xml and "XML" or "JSON")
  local types_file = not is_xml and nodes.text(document.objectTypesFile)
  if types_file and not classes[false] then
    classes[false] = {}
    read_classes(job, documents.beside(path, types_file), classes)
  end
  for _, class in ipairs(nodes.items(document.propertyTypes or document)) do
    if type(class) == "table" and nodes.text(class.name) and class.type ~= "enum" then
      local members = {}
      for _, member in ipairs(nodes.items(class.members or class.properties or class)) do
        members[#members + 1] = type(member) == "table" and nodes.text(member.name) and member
          or nil
      end
      classes[nodes.text(class.name)] = { members = members, color = class.color }
    end
  end
end

---@param job import.Job
---@param path string a map's
---@return table<string, table> classes each with its `members` and `color`
function properties.classes(job, path)
  local given = job.reading.project
  local classes, project = {}, given and sketches.located(job, given) or find_project(path)
  if project then
    read_classes(job, project, classes)
  end
  return classes
end

local read_value

---@param tiled import.Tiled
---@param name string?
---@param depth integer
---@return import.Properties
local function defaults_of(tiled, name, depth)
  local values = {}
  for _, member in ipairs((tiled.classes[name] or {}).members or {}) do
    local given = member.default or member.value
    values[nodes.text(member.name)] =
      read_value(tiled, member.type, given, member.propertyType or member.propertytype, depth + 1)
  end
  return values
end

---@param tiled import.Tiled
---@param node table a property, or an item of a list
---@param depth integer
---@return import.Property
local function read_node(tiled, node, depth)
  local value = node.properties and { ["#members"] = node.properties } or node.items or node.value
  return read_value(tiled, node.type or "string", value, node.propertytype, depth)
end

---In JSON the members of a class come without their types.
---@param tiled import.Tiled
---@param members import.Properties
---@param given table
---@param depth integer
local function set_members(tiled, members, given, depth)
  for _, item in ipairs(nodes.items(given["#members"])) do
    local node = nodes.wrap(tiled.sketch, item, "a property")
    local name = nodes.text(node.name) or ""
    if
      members[name]
      and members[name].sort == "class"
      and node.type == "class"
      and node.properties
    then
      local _ = node.propertytype
      set_members(tiled, members[name].value, { ["#members"] = node.properties }, depth + 1)
    else
      members[name] = read_node(tiled, node, depth + 1)
    end
  end
  for key, value in pairs(given) do
    local known = members[key] or {}
    if known.sort == "class" and type(value) == "table" then
      set_members(tiled, known.value, value, depth + 1)
    elseif key ~= "#members" then
      members[tostring(key)] =
        read_value(tiled, known.sort == "entity" and "object" or nil, value, nil, depth + 1)
    end
  end
end

local SORT_OF_VALUE = { number = "number", boolean = "boolean" }

---@param tiled import.Tiled
---@param kind any Tiled's name for its type; none to go by the value
---@param value any
---@param class any
---@param depth integer
---@return import.Property
function read_value(tiled, kind, value, class, depth)
  tiled.values = tiled.values + 1
  tiled.sketch:spend(4)
  if depth > MAX_DEPTH or tiled.values > MAX_VALUES then
    sketches.fail("a property is nested more than 16 deep, or holds more than 65,536 values")
  end
  local sort = SORTS[(nodes.text(kind) or ""):lower()]
    or type(value) == "table" and (value[1] and "list" or "class")
    or not kind and SORT_OF_VALUE[type(value)]
  local number = tonumber(value == "" and 0 or value or 0)
  if sort == "class" then
    local members = defaults_of(tiled, nodes.text(class), depth)
    set_members(tiled, members, nodes.items(value), depth)
    return { sort = sort, value = members }
  elseif sort == "list" then
    local items = {}
    for index, item in ipairs(nodes.items(value)) do
      items[index] = type(item) == "table"
          and read_node(tiled, nodes.wrap(tiled.sketch, item, "an item of a list"), depth + 1)
        or read_value(tiled, nil, item, nil, depth + 1)
    end
    return { sort = sort, value = items }
  elseif sort == "boolean" then
    return { sort = sort, value = nodes.flag(value, false) }
  elseif sort and number and math.abs(number + 0.0) < math.huge then
    return { sort = sort, value = math.tointeger(number) or number }
  end
  return { sort = "text", value = nodes.text(value) or "" }
end

---A node's own. Before Tiled 1.2, JSON had them by name, and their types apart.
---@param tiled import.Tiled
---@param node table
---@param given any? in place of its `properties`
---@param types any? and of its `propertytypes`
---@return import.Properties
function properties.own(tiled, node, given, types)
  local values = {}
  given, types, tiled.values =
    nodes.items(given or node.properties), nodes.items(types or node.propertytypes), 0
  for _, property in
    ipairs(given[1] and nodes.list(tiled.sketch, node, "properties", "a property") or {})
  do
    values[nodes.text(property.name) or ""] = read_node(tiled, property, 0)
  end
  for name, value in pairs(given[1] and {} or given) do
    values[tostring(name)] = read_value(tiled, types[name], value, nil, 0)
  end
  return values
end

---Each of the sets is laid over the class's defaults, and over those before it.
---@param tiled import.Tiled
---@param class string?
---@param ... import.Properties
---@return import.Properties
function properties.inherit(tiled, class, ...)
  tiled.values = 0
  local all = defaults_of(tiled, class, 0)
  for _, set in ipairs({ ... }) do
    for name, property in pairs(set) do
      all[name] = property
    end
  end
  return all
end

---@param tiled import.Tiled
---@param class string?
---@return string? color
function properties.color_of(tiled, class)
  return (tiled_files.color((tiled.classes[class] or {}).color))
end

---@param property import.Property
---@return any value as plain data
function properties.plain(property)
  if type(property.value) ~= "table" then
    return property.value
  end
  local copy = {}
  for key, item in pairs(property.value) do
    copy[key] = properties.plain(item)
  end
  return copy
end

---@param items import.Property[]
---@return string? sort that they all have, if it is a plain one
---@return any[] values
local function plain_list(items)
  local sort, values = (items[1] or { sort = "text" }).sort, {}
  for _, item in ipairs(items) do
    if item.sort ~= sort or type(item.value) == "table" then
      return nil, {}
    elseif sort ~= "entity" or item.value ~= 0 then
      values[#values + 1] = item.value
    end
  end
  return sort, values
end

---A class's members, and the items of a mixed list, each become a field of their own.
---@param set table<string|integer, import.Property>
---@param prefix string?
---@param fields import.Field[]?
---@return import.Field[]
function properties.fields(set, prefix, fields)
  fields = fields or {}
  for _, name in ipairs(text.keys(set)) do
    local label, sort, value = (prefix or "") .. name, set[name].sort, set[name].value
    local list_sort, values = nil, nil
    if sort == "list" then
      list_sort, values = plain_list(value)
    end
    if list_sort then
      fields[#fields + 1] = { label = label, sort = list_sort, list = true, value = values }
    elseif type(value) == "table" then
      properties.fields(value, label .. ".", fields)
    else
      fields[#fields + 1] = { label = label, sort = sort, value = value }
      if sort == "entity" and value == 0 then
        fields[#fields].value = nil
      end
    end
    if #fields > objects.MAX_FIELDS then
      sketches.fail("something has more than 255 properties")
    end
  end
  return fields
end

return properties
