---@meta host
-- What cli/script/ offers to the Lua of the command's tools. Mods have none of it.

local host = {
  ---The folder that holds base_content.
  bundled = "",
  game_flags_help = "",
}

---A world with its mods. Each method wraps the public call of that name, and raises its error.
---@class host.Game
---@field [string] fun(game: host.Game, ...): ...

---@param options table
---@return host.Game
function host.create_game(options) end

---@param program string
---@param arguments string[]
---@return table? flags nil after a mistake, which has been printed
function host.read_game_flags(program, arguments) end

---@param work string? nil clears the line
---@param share number?
function host.progress(work, share) end

---@param path string
---@return string? bytes
---@return string? problem
function host.read_file(path) end

---@param path string
---@return string[] names
function host.list_folder(path) end

---@param path string
---@return boolean
function host.exists(path) end

---@param path string
---@return boolean? done
---@return string? problem
function host.make_folder(path) end

---@param path string
---@return string
function host.real_path(path) end

---@param path string
---@return boolean
function host.is_folder(path) end

---Raises an error if the file cannot be written, or is there and of another kind.
---@param path string
---@param kind "save"|"picture"|"table"|"archive"|"any"|nil
function host.check_output(path, kind) end

---@param path string
---@param bytes string
function host.write_file(path, bytes) end

---@param path string
---@param width integer
---@param pixels string
function host.write_png(path, width, pixels) end

---@param files string[] each name, followed by its bytes
---@return string bytes
function host.zip(files) end

---@param text string
---@return any value
---@return string? problem
function host.read_json(text) end

---@param text string
---@return table? element its attributes, its "#tag", and a list of children and pieces of text
---@return string? problem
function host.read_xml(text) end

---@param text string
---@return table[]? entries
---@return string? problem
function host.read_yaml(text) end

---@param bytes string
---@param size integer
---@return string? bytes
---@return string? problem
function host.inflate(bytes, size) end

---@param bytes string
---@param size integer
---@return string? bytes
---@return string? problem
function host.unpack_zstd(bytes, size) end

---@param bytes string
---@param deep boolean? with two bytes to a sample
---@return string? pixels red, green, blue and alpha
---@return string? problem
function host.read_png(bytes, deep) end

---@param bytes string
---@return integer crc32
function host.checksum(bytes) end

---@param path string
---@return string stamp which changes when the file does
function host.file_stamp(path) end

---@param milliseconds integer
function host.nap(milliseconds) end

return host
