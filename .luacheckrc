std = "lua54"
max_line_length = 100
-- A test's long string keeps its lines, whose numbers it may check.
max_string_line_length = false
exclude_files = { "build" }

local mod = { globals = { "tilth" }, read_globals = { "math.pow" } }
files["base_content"] = mod
files["mods"] = mod
files["docs/pictures"] = mod
files["docs/reference"] = mod
files["tests/bench"] = mod
files["tests/saves"] = mod
files["tests/fuzz/seeds.lua"] = { max_line_length = false }
files["demo/embed/love"] = { std = "luajit+love" }
files["tests/embed/luajit"] = { std = "luajit+love" }
files["tests/base_content/world_audit"] = mod
files["lua_bindings"] = { read_globals = { "unordered_next", "math.pow" } }
files["lua_bindings/types"] = { globals = { "tilth", "unordered_next", "math.pow" }, unused = false }
files["tests"] = {
  globals = {
    "TEST_FOLDER", "contains", "create_game", "equal", "failure", "manifest", "near", "play",
    "prepare", "scratch_folder", "test",
  },
}
