-- Writes random rule bodies. All their floats are small and whole, so float32 is exact; integers
-- have any size.
--
-- A scope lists the variables in sight by what they hold: `number`, `mixed` (anything), `list`
-- (three numbers), `place` (a tile) and `call` (a function). A function calls only those declared
-- before the variable that holds it, so none recurses.

local random = math.random

local serial, budget = 0, 0

local function pick(list)
  return list[random(#list)]
end

local function inner(scope)
  local result = {}
  for key, value in pairs(scope) do
    result[key] = type(value) == "table" and { table.unpack(value) } or value
  end
  result.depth = scope.depth + 1
  return result
end

local function fresh(prefix)
  serial = serial + 1
  return prefix .. serial
end

-- In a form, $name is an expression of that sort, and @name a variable of that sort.
-- stylua: ignore
local FORMS = {
  leaf = {
    "@number", "@number", "@number", "$digit", "tile.a", "tile.b", "tile.x", "tile.whole",
    "@place.a", "@place.weight", "tile:count('soft')", "@list[$index]",
  },
  number = {
    "$leaf", "$leaf", "($number + $number)", "($number - $digit)", "($number * $number % 11)",
    "($number // 2)", "(- $number)", "math.max($number, $number)", "math.abs($number)",
    "($test and $number or $number)", "(@list[$number % 4] or $number)", "(@call($number))",
    "$numeric", "select('#', @call($number))", "select(2, $mixed, $number)",
    "($integer % 13)", "(tile:sum('a', $around) % 17)", "$far.b",
  },
  whole = {
    "tile.whole", "tile.large", "tile.large", "tile.y", "@place.large", "@place.x", "$far.large",
    "$far.y", "$far.rank", "tile:count('soft', $around)", "tile:sum('large', $around)",
    "tile:sum('rank', $around)", "$near:count('rock', 8)", "$near:sum('whole')", "$constant",
    "$digit", "tilth.tick()", "tilth.variables.year",
  },
  integer = {
    "$whole", "($integer + $integer)", "($integer - $integer)", "($integer * $integer)",
    "($integer * $constant)", "($integer // $constant)", "($integer % $constant)",
    "($integer // ($integer | 1))", "($integer % ($integer | 1))", "($integer & $integer)",
    "($integer | $integer)", "($integer ~ $integer)", "(~ $integer)", "(- $integer)",
    "($integer << $digit)", "($integer >> $digit)", "($integer >> 33)", "($integer & $constant)",
    "($integer << $integer % 140 - 70)", "math.min($integer, $integer)", "math.abs($integer)",
    "math.max($integer, $constant)", "($test and $integer or $integer)", "math.floor($number)",
    "math.ceil($number / 4)", "math.fmod($integer, $constant)",
  },
  constant = {
    "1", "(-1)", "2", "3", "(-7)", "8", "100", "127", "128", "255", "256", "(-32768)", "65537",
    "16777217", "2147483647", "(-2147483648)", "0x9E3779B97F4A7C15", "math.mininteger",
  },
  near = { "tile.north", "tile.southeast", "tile:at(-1, 1)" },
  far = { "tile:at(OFFSET, OFFSET)", "tile:at(OFFSET, 0)", "$near.west", "tile.east.west" },
  around = {
    "{ radius = RADIUS }", "{ radius = RADIUS }", "{ radius = RADIUS, shape = 'disc' }",
    "{ radius = RADIUS, shape = 'diamond' }", "8",
    "{ weights = { { $digit, 0, -1 }, { 2, $digit, 0 }, { 0, $whole % 3, 1 } } }",
  },
  test = {
    "$number < $number", "$number <= $digit", "$number > $digit", "$number == $number",
    "$number % 2 ~= 0", "($test and $test)", "($test or $test)", "not ($test)", "@mixed",
    "@mixed == $mixed", "@place:is('rock')", "@place.exists", "@place.type == 'm:water'",
    "$integer < $integer", "$integer == $integer", "$integer >= $number", "$far.exists",
  },
  mixed = {
    "@mixed", "$number", "nil", "false", "true", "'m:snow'", "($test)", "@place.cover", "@list",
    "(@mixed and $mixed)", "(@mixed or $mixed)", "(@mixed and @mixed or @mixed)", "(not @mixed)",
  },
  place = { "tile", "tile.north", "tile.east", "tile.southwest", "($test and @place or @place)" },
  numeric = { "score(@mixed)" },
  index = { "1", "2", "3" },
  digit = { "0", "1", "2", "3", "4", "5", "7" },
  results = { "$small", "$small, $mixed", "$small, $mixed, $mixed", "@call($number)" },
  small = { "$number % 13" },
  simple = {
    "@number = $small", "@number = $small", "@mixed = $mixed", "@mixed = @mixed or $mixed",
    "@mixed = @mixed and $mixed", "@number, @mixed = @call($number)", "@list[$index] = $small",
    "@list = $test and @list or { $small, $small, $digit }", "@place = $place",
    "tile.a = $small", "tile.b = $small", "tile.whole = $small / 2", "tile:emit('ping')",
    "tile:emit($test and 'ping' or 'pong')", "tile.type = $test and 'rock' or 'water'",
    "tile.cover = $test and 'moss' or @place.cover", "tile.out = (tile.out * 3 + $number) % 101",
    "@number, @number = $small, @number", "tile.large = $integer", "tile.large = $integer >> 33",
    "tile.large = $integer & 0xFFFFFF",
  },
}

-- What an entity rule has besides. `own` is its entity, and `tile` that on which it began.
-- stylua: ignore
local FOR_ENTITIES = {
  leaf = {
    "own.body.mass % 13", "math.random(5)", "#own.body.name", "tilth.variables.wind % 7",
  },
  number = {
    "($real % 13 // 1)", "$spot:count_entities($kind, { radius = $digit })", "#@list",
    "tilth.count_entities({ prototype = 'lamb' }) % 5", "($spot:entity($kind) or own).id % 11",
    "WAYS[$integer % 3 + 1].cost", "(COSTS[$spot.type] or 0)", "MOVES[$integer % 2 + 1]($small)",
  },
  real = {
    "math.random()", "own.body.mass", "($number / 3)", "($real * $real % 1e3)",
    "($real - $integer % 99)", "math.sin($real)", "math.sqrt(math.abs($real))",
    "math.atan($real, $number)", "(($real % 3) ^ $digit)", "math.min($real, $integer, 1e6)",
    "math.fmod($real, 2.5)", "($real // 0.3 % 77)", "(math.modf($real))",
    "math.log(1 + math.abs($real), 2)", "math.rad($number)", "own.body.age",
  },
  test = {
    "$real < $integer", "$real == $number", "own:is('lamb')", "own.mark", "own.body.name == 'rex'",
    "own.body.friend", "own.body.goal == own.tile", "tile.map:contains($number // 1, $integer % 9)",
    "math.type($real) == 'integer'", "own.body.kind == $spot.type",
    "$spot:is({ 'rock', 'living' })", "own.journey", "(own.journey and own.journey.to == $spot)",
  },
  kind = {
    "'body'", "'mark'", "'sheep'", "'lamb'", "own.prototype", "($test and 'lamb' or 'mark')",
  },
  spot = {
    "own.tile", "own.tile", "tile", "(tile:uphill('a', 8) or tile)",
    "(own.tile:downhill('weight') or tile)", "(own.body.goal or tile)",
    "tile.map:tile($integer % 7, $integer % 5)", "tile.map:random_tile()",
    "(tile.map:random_tile({ is = 'soft', having = 'whole', empty = $test }) or tile)",
  },
  other = { "own", "own", "($spot:entity($kind) or own)" },
  place = {
    "$spot", "tile.neighbors8[math.random(8)]", "tile:at($integer % 5 - 2, $integer % 3)",
  },
  simple = {
    "own.tile = $spot", "own.body.mass = $real", "own.body.age = $real",
    "own.body.count = $integer", "own.body.name = $test and 'rex' or 'no' .. $integer % 3",
    "own.body.goal = $test and $spot or nil", "own.body.kind = $test and 'rock' or $spot.type",
    "own.body.friend = $spot:entity('sheep')",
    "if $test then own.mark = { level = $digit } else own.mark = nil end",
    "own.mark = { level = $small }", "own.mark = nil",
    "if $test and math.random(4) == 1 then tilth.spawn('lamb', { tile = $spot, body = { mass "
      .. "= $real } }) end",
    "do local o = $spot:entity($kind) if o and o ~= own then o:remove() end end",
    "for o in tilth.entities({ tile = $spot, radius = $digit, component = 'mark' }) do "
      .. "o.body.count = $integer if $test then break end end",
    "for o in tilth.entities({ tile = tile, radius = 1, prototype = 'lamb' }) do if o ~= own "
      .. "and $test then o:remove() end end",
    "for o in tilth.entities('mark') do @number = o.mark.level % 13 end",
    "for _, t in ipairs($spot.neighbors) do if t.exists then t.a = $small end end",
    "for j = $digit, $small * 4, 1 + $digit do @number = (@number * 3 + j) % 13 end",
    "do local q = {} for _, t in ipairs(tile.neighbors8) do if t:is('soft') then "
      .. "table.insert(q, t) end end if #q > 1 then "
      .. "table.remove(q, math.random(#q)) own.tile = q[math.random(#q)] end end",
    "do local seen = { [tile] = 1 } seen[$spot] = $small @number = seen[own.tile] or 2 end",
    ";$spot:swap(@place)", ";$spot:give(@place, 'whole', $digit)", "own:emit('ping')",
    "tilth.variables.wind = $real", "tile.map.variables.level = $number",
    "print($real, $spot, $mixed == nil)",
    "table.insert(own.body.trail, $small) @number = #own.body.trail % 13", ";$spot.b = $small",
    ";$other:travel('legs', $spot)", "if not own.journey then own:travel('cart', $spot) end",
    ";$other:travel($test and 'cart' or 'legs', $spot) ;$other.tile = $spot",
    "own:travel('cart', $spot) own:hold($test and true or false)", ";$other:stop()",
  },
}

local more = {}

local function pick_form(sort)
  return pick(more[sort] and (not FORMS[sort] or random(3) == 1) and more[sort] or FORMS[sort])
end

local SHALLOW = { number = "$leaf", test = "$leaf < $leaf", mixed = "@mixed", place = "@place" }
SHALLOW.real, SHALLOW.spot, SHALLOW.other = "own.body.mass", "own.tile", "own"
SHALLOW.integer, SHALLOW.around = "$whole", "{ radius = RADIUS }"

local function expand(form, scope, depth)
  return (
    form:gsub("([$@])(%a+)", function(sign, sort)
      if sign == "@" then
        return pick(scope[sort])
      end
      return expand(depth <= 0 and SHALLOW[sort] or pick_form(sort), scope, depth - 1)
    end)
  )
end

local block

local function fill(form, scope)
  return expand(form, scope, random(1, 3))
end

local function closure(scope, callable)
  local own, name = inner(scope), fresh("p")
  own.call, own.loop, own.label = { table.unpack(scope.call, 1, callable) }, nil, nil
  own.returns = true
  table.insert(own.number, name)
  local body = block(own)
  return ("function(%s) %s = %s %% 13\n%s\nreturn %s end"):format(
    name,
    name,
    name,
    body,
    fill("$results", own)
  )
end

local function loop_body(scope, counter)
  local own = inner(scope)
  own.loop, own.label = true, fresh("continue")
  local copy = ""
  if counter then
    table.insert(own.number, fresh("n"))
    copy = ("local %s = %s\n"):format(own.number[#own.number], counter)
  end
  return ("do %s%s end ::%s::"):format(copy, block(own), own.label)
end

local function declaration(sort, form)
  return function(scope)
    local name = fresh(sort:sub(1, 1))
    local value = form and fill(form, scope) or closure(scope, #scope.call)
    table.insert(scope[sort], name)
    return ("local %s = %s"):format(name, value)
  end
end

local function leave(scope)
  local ways = { scope.returns and "return $results" or "return" }
  if scope.loop then
    ways = { ways[1], "break", "break", "break", "goto " .. scope.label }
  end
  return fill("if $test then $simple; " .. pick(ways) .. " end", scope)
end

local function branch(scope)
  local text = fill("if $test then\n", scope) .. block(inner(scope))
  if random(3) == 1 then
    text = text .. fill("\nelseif $test then\n", scope) .. block(inner(scope))
  end
  return text .. (random(2) == 1 and "\nelse\n" .. block(inner(scope)) or "") .. "\nend"
end

local function loop(scope)
  local name, way = fresh("i"), random(5)
  local form = ({
    "for I = 1, 3 do\nBODY\nend",
    "for _, I in ipairs({ $digit, $small }) do\nBODY\nend",
    "local I = 0 while I < 2 and $test do I = I + 1\nBODY\nend",
    "local I = 0 repeat I = I + 1\nBODY\nuntil I >= 2 or $test",
    "for _, I in pairs({ p = $digit, q = $small }) do\nBODY\nend",
  })[way]
  local text = fill(form:gsub("I", name), scope)
  return (text:gsub("BODY", { BODY = loop_body(scope, name) }))
end

local function replace_function(scope)
  local index = random(#scope.call)
  return index > 1
      and more ~= FOR_ENTITIES
      and scope.call[index] .. " = " .. closure(scope, index - 1)
    or leave(scope)
end

-- stylua: ignore
local COMPOUND = {
  declaration("number", "$small"), declaration("mixed", "$mixed"), declaration("place", "$place"),
  declaration("list", "{ $small, $small, $small }"), declaration("call"),
  branch, branch, loop, loop, leave, leave, replace_function, replace_function,
}

function block(scope)
  local lines = {}
  for index = 1, scope.depth == 0 and 5 or random(1, 3) do
    budget = budget - 1
    local compound = budget > 0 and scope.depth < 4 and random(4) > 1
    lines[index] = (compound and pick(COMPOUND)(scope) or fill("$simple", scope)) .. ";"
  end
  return table.concat(lines, "\n")
end

local OPENING = [[
local function score(v)
  if type(v) == "number" then return v % 13 end
  return v == nil and 1 or v == false and 2 or v == true and 3 or type(v) == "table" and v[1] or 4
end
local function half(v) if v % 2 == 0 then return v // 2 % 13, "m:moss" end return v % 13 end
local n, k, m, w = tile.a, 2, tile.b > 4 and tile.b, nil
local l, p, f = { 1, tile.b, 3 }, tile.west, half
]]

local PLAIN = "local v = $integer tile.out, tile.large, tile.whole = $number, v >> 32, v & 0xFF\n"
  .. "tile.a, tile.b = v >> 8 & 7, v % 9"

local CLOSING = [[

for _, v in ipairs({ n, k, score(m), score(w), l[1], l[2], l[3], p.a, (f(1)) }) do
  tile.out = (tile.out * 3 + v) % 101
end]]

-- `reach` is 2 or more. The kind "plain" is only a few stores of integers. "entity" is for `own`.
return function(seed, reach, kind)
  local plain = kind == "plain"
  more = kind == "entity" and FOR_ENTITIES or {}
  math.randomseed(seed)
  serial, budget = 0, 14
  local scope = { number = { "n", "k" }, mixed = { "m", "w" }, list = { "l" }, place = { "p" } }
  scope.call, scope.depth = { "half", "f" }, 0
  local body = plain and expand(PLAIN, scope, 3) or block(scope) .. CLOSING
  body = body:gsub("OFFSET", function()
    return random(-reach, reach)
  end)
  return OPENING
    .. body:gsub("RADIUS", function()
      return random(2) == 1 and reach or random(0, reach)
    end)
end
