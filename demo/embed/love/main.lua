-- The city in LOVE. A click builds, 1 to 3 choose what, a right click rewilds, and Tab shows heat.
-- tilth.lua has to be beside this file, or on LUA_PATH.

local ffi = require("ffi")
local GENERATED = "tilth" -- in share/tilth/ffi; named apart so that editors take it for no other
local tilth = require(GENERATED)

local WIDTH, HEIGHT, ZOOM, TICK = 20, 12, 40, 1 / 8
local TYPES = { "residential", "commercial", "industrial" }

local world, mods = ffi.new("tilth_world *[1]"), ffi.new("tilth_mods *[1]")
local drawer, view = ffi.new("tilth_drawer *[1]"), ffi.new("tilth_view")
local quads, count = ffi.new("const tilth_quad *[1]"), ffi.new("uint32_t[1]")
local atlas, choice, message = ffi.new("tilth_picture"), 1, ""
local texture

---@param status integer
---@param is_drawing boolean?
local function must(status, is_drawing)
  if status ~= tilth.TILTH_OK then
    local text = is_drawing and tilth.tilth_drawer_error(drawer[0])
    error(ffi.string(text or tilth.tilth_world_error(world[0])), 2)
  end
end

function love.load()
  must(tilth.tilth_world_create(nil, world))
  must(tilth.tilth_mods_create(world[0], nil, mods))
  must(tilth.tilth_mods_add(mods[0], "city"))
  must(tilth.tilth_mods_start(mods[0], "city:small_town", 1))
  must(tilth.tilth_drawer_create(mods[0], drawer))
  tilth.tilth_view_init(view, ffi.sizeof(view))
  view.width, view.height, view.zoom = WIDTH * ZOOM, HEIGHT * ZOOM, ZOOM
  love.window.setMode(view.width, view.height + 30)
  love.graphics.setDefaultFilter("nearest")
end

---@param seconds number
function love.update(seconds)
  view.seconds, view.between = view.seconds + seconds, math.min(view.between + seconds / TICK, 10)
  while view.between > 1 do
    must(tilth.tilth_mods_step(mods[0]))
    view.between = view.between - 1
  end
end

local function update_texture()
  local changed, is_new = atlas.changed, not texture or texture:getWidth() ~= atlas.width
  local part = love.image.newImageData(changed.width, changed.height)
  local to, row = ffi.cast("uint8_t *", part:getFFIPointer()), 4 * changed.width
  for y = 0, changed.height - 1 do
    ffi.copy(to + y * row, atlas.pixels + 4 * ((changed.y + y) * atlas.width + changed.x), row)
  end
  texture = is_new and love.graphics.newImage(part) or texture
  texture:replacePixels(part, nil, 1, changed.x, changed.y)
end

function love.draw()
  must(tilth.tilth_drawer_look(drawer[0], view), true)
  must(tilth.tilth_drawer_quads(drawer[0], view, quads, count, atlas, ffi.sizeof(atlas)), true)
  if atlas.changed.width > 0 then
    update_texture()
  end
  local source, place = love.graphics.newQuad(0, 0, 1, 1, texture), love.math.newTransform()
  for index = 0, count[0] - 1 do
    local q = quads[0][index]
    local w, h = q.source.width, q.source.height
    local a, b, c, d = q.across_x / w, q.down_x / h, q.across_y / w, q.down_y / h
    source:setViewport(q.source.x, q.source.y, w, h)
    place:setMatrix(a, b, 0, q.x, c, d, 0, q.y, 0, 0, 1, 0, 0, 0, 0, 1)
    love.graphics.setColor(q.red / 255, q.green / 255, q.blue / 255, q.alpha / 255)
    love.graphics.draw(texture, source, place)
  end
  love.graphics.setColor(1, 1, 1)
  love.graphics.print(("Building %s. %s"):format(TYPES[choice], message), 8, view.height + 8)
end

---@param x number
---@param y number
---@param button integer
function love.mousepressed(x, y, button)
  local kind = button == 1 and (', "type": "%s"'):format(TYPES[choice])
  local json = ('{"x": %d, "y": %d%s}'):format(x / ZOOM, y / ZOOM, kind or "")
  local status = tilth.tilth_mods_act(mods[0], kind and "city:build" or "city:rewild", json, nil)
  message = status == tilth.TILTH_OK and "" or ffi.string(tilth.tilth_world_error(world[0]))
end

---@param key string
function love.keypressed(key)
  choice = TYPES[tonumber(key)] and tonumber(key) or choice
  view.overlay = (view.overlay ~= nil) ~= (key == "tab") and "city:heat" or nil
end

function love.quit()
  tilth.tilth_drawer_destroy(drawer[0])
  tilth.tilth_mods_destroy(mods[0])
  tilth.tilth_world_destroy(world[0])
end
