-- A careful town planner. It lays streets five or six tiles apart off a spine, with a row of
-- buildings on each side, and builds what the status bar and the overlays say is lacking.

local Planner = {}
Planner.__index = Planner

local PRICES = { office = 80, school = 80, clinic = 80, road = 2, bridge = 15, crossing = 60 }

-- Options: x and y of a road to start from; `residents`; `streets`, as offsets from y; `west` and
-- `east`, the ends of a street; `gaps`, one lot in so many; `services` to provide; `offices`.
function Planner.new(screen, options)
  local self = setmetatable({ screen = screen, options = options, built = {}, lots = {} }, Planner)
  for rank, dy in ipairs(options.streets) do
    for x = options.west, options.east do
      for side = -1, x == options.x and -2 or 1, 2 do
        local order = math.abs(x - options.x) + (options.spread or 7) * (rank - 1) + side / 4
        table.insert(self.lots, {
          x = x,
          y = options.y + dy + side,
          street = options.y + dy,
          order = order + rank / 99 + x / 9999,
        })
      end
    end
  end
  table.sort(self.lots, function(a, b)
    return a.order < b.order
  end)
  return self
end

function Planner:count(kind)
  return #(self.built[kind] or {})
end

-- The pieces of road that a lot still needs, and their price; nil if something is in the way.
function Planner:way_to(lot)
  local pieces, price, x, y = {}, 0, self.options.x, self.options.y
  while true do
    local there = self.screen:at(x, y)
    local piece = there == "wild" and "road" or there == "water" and "bridge"
    if piece and not self.screen.barred["city:" .. piece] then
      pieces[#pieces + 1], price = { x = x, y = y, type = "city:" .. piece }, price + PRICES[piece]
    elseif there ~= "road" and there ~= "bridge" and there ~= "crossing" and there ~= "trail" then
      return self.screen.barred["city:road"] and {} or nil, 0
    end
    if y ~= lot.street then
      y = y + (lot.street > y and 1 or -1)
    elseif x ~= lot.x then
      x = x + (lot.x > x and 1 or -1)
    else
      return pieces, price
    end
  end
end

function Planner:can_spend(price)
  local money = self.screen:status("city:balance")
  if money < price + 15 and self:count("residential") > 0 then
    self.screen:press({ opened = "city:budget" }, "^Borrow")
  end
  return self.screen:status("city:balance") >= price + 15
end

-- Builds up to `most` in one drag, on the first free lots that suit. Gives how many.
function Planner:build(kind, most, suits)
  local screen, count, has_paved = self.screen, 0, false
  for _, lot in ipairs(screen.barred["city:" .. kind] and {} or self.lots) do
    local is_gap = self.options.gaps and (lot.x + lot.y) % self.options.gaps == 0
    local is_rock = screen:at(lot.x, lot.y, "city:deposit") ~= nil
    local is_free = screen:at(lot.x, lot.y) == "wild"
      and not is_gap
      and is_rock == (kind == "quarry" and self.options.rock == true)
    local pieces, price
    if is_free and (not suits or suits(lot)) then
      pieces, price = self:way_to(lot)
    end
    if pieces then
      if not self:can_spend(price + (PRICES[kind] or 20)) then
        self.is_broke = true
        break
      end
      for _, piece in ipairs(pieces) do
        has_paved = screen:act("city:build", piece) or has_paved
      end
      if not screen:act("city:build", { x = lot.x, y = lot.y, type = "city:" .. kind }) then
        break
      end
      self.built[kind], count = self.built[kind] or {}, count + 1
      table.insert(self.built[kind], lot)
      if count == most then
        break
      end
    end
  end
  for _ = 1, (has_paved and 1 or 0) + math.min(count, 1) do
    screen:wait()
  end
  return count > 0
end

-- Puts a service near the homes that its overlay shows to have none, once the last has staff.
function Planner:serve(kind, field)
  local last, lacking = (self.built[kind] or {})[self:count(kind)], {}
  for _, home in ipairs(self.built.residential or {}) do
    lacking[#lacking + 1] = self.screen:overlay(field, home.x, home.y) == 0 and home or nil
  end
  if #lacking < 4 or last and self.screen:overlay(field, last.x, last.y) == 0 then
    return false
  end
  local home = lacking[#lacking // 2]
  for reach = 3, 12, 3 do
    local function is_near(lot)
      return math.abs(lot.x - home.x) + 2 * math.abs(lot.street - home.street) <= reach
    end
    if self:build(kind, 1, is_near) or self.is_broke then
      return true
    end
  end
  return false
end

-- Of each kind of workplace, the jobs in one, and its share of all jobs.
local WORK = { { "commercial", 4, 0.24 }, { "quarry", 8, 0.38 }, { "industrial", 8, 0.38 } }

function Planner:add_jobs()
  local order = table.move(WORK, 1, #WORK, 1, {})
  local function plenty(work)
    return (self:count(work[1]) + 0.5) * work[2] / work[3] + #work[1] / 99
  end
  table.sort(order, function(a, b)
    return plenty(a) < plenty(b)
  end)
  for _, work in ipairs(order) do
    if self:build(work[1], 1) or self.is_broke then
      return not self.is_broke
    end
  end
end

local FIELDS = { clinic = "city:care", school = "city:catchment" }

function Planner:take_turn()
  local screen, options = self.screen, self.options
  local residents, _, jobs = screen:status("city:population"), screen:status("city:employment")
  local rooms = 0
  for _, home in ipairs(self.built.residential or {}) do
    rooms = rooms + (screen:at(home.x, home.y, "city:floors") and 8 or 4)
  end
  jobs, self.is_broke = jobs - 8 * self:count("office"), false
  for _, kind in ipairs(options.services or {}) do
    if rooms > residents and jobs < residents + 4 then
      break
    elseif self:serve(kind, FIELDS[kind]) and not self.is_broke then
      return
    end
  end
  local wants_office = self:count("office") < (options.offices or 0)
    and self:count("school") > 0
    and residents > 80
  local may_spread = screen:status("city:wild_share") > 52
  local wants_jobs = residents < options.residents + 6
    and jobs < math.min(rooms + 4, residents + 24)
  local has_acted = not self.is_broke
    and may_spread
    and (
      wants_office and self:build("office", 1)
      or wants_jobs and self:add_jobs()
      or not self.is_broke
        and rooms < math.min(residents + 12, options.residents + 8)
        and self:count("residential") < (options.most_homes or 999)
        and self:build("residential", 3)
    )
  if residents >= options.residents then
    has_acted = screen:press({ opened = "city:budget" }, "^Repay") or has_acted
  end
  if not has_acted then
    screen:wait()
  end
end

return Planner
