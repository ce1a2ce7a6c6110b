-- Who lives and who works on a tile. The counts in its fields are written only here, from the
-- lists, so the two cannot drift apart.

local rosters = {}

---@alias city.List "residents"|"occupied_jobs"

tilth.field("residents", {
  integer = true,
  overlay = { on = "home", max = math.max(tilth.settings.max_residents, 1) },
})
tilth.field("occupied_jobs", { integer = true })

local PEOPLE = { is = "entity", list = true }
tilth.component("roster", { fields = { residents = PEOPLE, occupied_jobs = PEOPLE } })
tilth.prototype("register", { components = { roster = {} } })

---@param tile tilth.Tile
---@param list city.List
---@param person tilth.Entity
function rosters.add(tile, list, person)
  local people = (tile:entity("roster") or tilth.spawn("register", { tile = tile })).roster[list]
  people[#people + 1] = person
  tile[list] = #people
end

---@param tile tilth.Tile
---@param list city.List
---@param person tilth.Entity
function rosters.remove(tile, list, person)
  local register = tile:entity("roster")
  if not register then
    return
  end
  local roster = register.roster
  local people = roster[list]
  for index = #people, 1, -1 do
    if people[index] == person then
      table.remove(people, index)
    end
  end
  tile[list] = #people
  if #roster.residents + #roster.occupied_jobs == 0 then
    register:remove()
  end
end

---The last to have come. Any whom another mod has removed are struck off on the way.
---@param tile tilth.Tile
---@param list city.List
---@return tilth.Entity?
function rosters.newest(tile, list)
  local register = tile:entity("roster")
  local people = register and register.roster[list] or {}
  local person = people[#people]
  if person and not person.exists then
    rosters.remove(tile, list, person)
    return rosters.newest(tile, list)
  end
  tile[list] = #people
  return person
end

return rosters
