-- Floats as text, in mods and in JSON.

local function output_of(source)
  return play({ { "a", source } }):output()
end

test("a NaN has one spelling, whatever its sign", function()
  local source = [[
    for _, n in ipairs({ 0 / 0, -(0 / 0) }) do
      print("" .. n, n .. "", 1 .. n .. 2.0, tostring(n), table.concat({ n, n }, n), string.upper(n))
      print(("%s %g"):format(n, n), (("x"):gsub("x", n)), string.pack(">d", n):byte())
    end]]
  local lines = "nan\tnan\t1nan2.0\tnan\tnannannan\tNAN\nnan nan\tnan\t127"
  equal(output_of(source), lines .. "\n" .. lines)
end)

test("a metamethod of .. gets its numbers as numbers", function()
  local source = [[
    local object = setmetatable({}, { __concat = function(a, b)
      return (math.type(a) or type(a)) .. "+" .. (math.type(b) or type(b))
    end })
    print(1.5 .. object, object .. 1.5, object .. 1.5 .. "", 2.0 .. 1.5 .. object)]]
  equal(output_of(source), "float+table\ttable+float\ttable+string\t2.0float+table")
end)

test("code that joins text runs and fails as it does in stock Lua", function()
  local forms = {
    "s = s:sub(-9) .. n .. 0.5 n = n + 1",
    "for i = 1, 2 do @ end",
    "for i = 1, 0 do @ end",
    "for _, v in ipairs({ 1.0, 2 }) do s = v .. s @ end",
    "if #(s .. n) % 2 == 0 then @ else @ end",
    "do local k = 0 while k < 2 do k = k + 1 @ end end",
    "do local k = 0 repeat k = k + 1 @ until #(k .. '') + k > 2 end",
    "s = (n % 2 == 0 and s .. 1e15 or n / 4 .. s):sub(-12)",
    "s = (function(...) local t = s .. ... @ return t end)(-0.0)",
    "@ @ @",
    ("\n"):rep(130) .. "@",
  }
  for seed = 1, 60 do
    math.randomseed(seed)
    local function statement(depth)
      local form = forms[depth > 4 and 1 or math.random(#forms)]
      return ";" .. form:gsub("@", function()
        return statement(depth + 1)
      end) .. "\n"
    end
    local source = (
      "local s, n = '', 0 %s local gone return s, select(2, pcall(function() %s "
      .. "return s .. gone end))"
    ):format(statement(0) .. statement(0) .. statement(0), statement(0) .. statement(0))
    local wrapped = ("print((function() %s end)())"):format(source)
    equal(output_of(wrapped), table.concat({ load(source, "@a/init.lua")() }, "\t"))
  end
end)

test("floats cross JSON exactly, and a wrong one is refused", function()
  local game = play({
    {
      "a",
      'tilth.action("echo", { args = { list = "data" } }, function(args) return args.list end)',
    },
  })
  local function echo(json)
    return select(2, game:act("a:echo", ('{"list": %s}'):format(json)))
  end
  equal(
    echo([=[["1.5 \" 2.5\\", 3, -0.25, {"7.5": 1E2, "a": 10}, 0.1, 1e+22, -7]]=]),
    [=[["1.5 \" 2.5\\",3,-0.25,{"7.5":100.0,"a":10},0.10000000000000001,1e+22,-7]]=]
  )
  for _, wrong in ipairs({ "1.", "1.5.5", "01.5", "1e", "-.5", "1e999", "1.5e+" }) do
    contains(failure(echo, "[" .. wrong .. "]"), "JSON")
  end
end)
