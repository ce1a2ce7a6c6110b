-- Mutations that keep enough of an input's shape to get past its parser.

local mutate = {}

local function any(list)
  return list[math.random(#list)]
end

local WORDS = [[0 -1 1 2 3 0.5 -0.0 255 256 65535 65536 2147483647 2147483648 -2147483649 4294967295
  9007199254740993 9223372036854775807 1e308 1e999 (0/0) (1/0) 1e-45 nil null true false {} [] {{}}
  [0] {0,0} {-1,2.5} {[2]=1} {[true]=1} "" "%" "%s" ":" "a:b:c" "tilth:zone" "\0" "\u0000" "é"
  "\255" "1" ".."]]
local ODD = {}
for word in WORDS:gmatch("%S+") do
  ODD[#ODD + 1] = word
end
ODD[#ODD + 1] = '"' .. ("long"):rep(70) .. '"'

local KINDS = {
  "%-?%f[%w]%d[%d.]*",
  '%b""',
  "%f[%w_][%a_][%w_]*",
  "%b{}",
  "%b[]",
  "%b()",
  "%b<>",
  "[^\n]*\n",
  "%p",
}

local function spans(text, kind)
  local found = {}
  for first, after in text:gmatch("()" .. kind .. "()") do
    found[#found + 1] = { first, after - 1 }
  end
  return found
end

-- Changes a number, string, word, bracket or line: to something odd, its like, or two of it.
function mutate.text(text, seeds)
  for _ = 1, math.random(2) do
    local kind, donor, roll =
      any(KINDS), math.random(2) == 1 and text or any(seeds), math.random(10)
    local places, others = spans(text, kind), spans(donor, kind)
    if places[1] and others[1] then
      local first, last = table.unpack(any(places))
      local old, odd = text:sub(first, last), any(ODD)
      local new = roll <= 3 and odd
        or roll == 4 and (old:find('^"') and '"' .. odd:gsub('"', "") .. '"' or odd)
        or roll <= 8 and donor:sub(table.unpack(any(others)))
        or roll == 9 and old:rep(2, any({ "", ",", " " }))
        or ""
      text = text:sub(1, first - 1) .. new .. text:sub(last + 1)
    end
  end
  return text
end

local ODD_BYTES = {
  "\0",
  "\1",
  "\127",
  "\128\1",
  "\255\255\3",
  "\255\255\255\255\15",
  ("\255"):rep(9) .. "\1",
  "\0\0\128\127",
  "",
}

function mutate.bytes(bytes)
  local at = math.random(#bytes + 1)
  local near = string.char(((bytes:byte(at) or 0) + math.random(-2, 2)) % 256)
  return bytes:sub(1, at - 1)
    .. any({ near, near, string.char(math.random(0, 255)), any(ODD_BYTES) })
    .. bytes:sub(at + 1)
end

-- Changes a byte, or adds an op on earlier ones before the last, and lets that store it.
-- Adds up to four instructions before the last.
function mutate.program(bytes)
  if #bytes < 8 or #bytes > 1000 or math.random(8) == 1 then
    return mutate.bytes(bytes, { bytes })
  end
  local function pair(most)
    return math.random(0, most) * 16 + math.random(0, most)
  end
  for _ = 1, math.random(4) do
    local code, name = math.random(84), math.random(0, 22)
    local added = string.char(
      code,
      pair(4),
      pair(4),
      pair(5),
      name,
      math.random(0, 1) * math.random(22),
      0,
      math.random(0, 1) * math.random(-2, 9) & 255
    )
    bytes = bytes:sub(1, -9) .. added .. bytes:sub(-8)
  end
  return bytes
end

function mutate.ops(bytes)
  local count = #bytes // 8
  if count < 2 or count > 250 or math.random(2) == 1 then
    local at = math.random(#bytes + 1)
    return bytes:sub(1, at - 1)
      .. string.char(math.random(0, math.random(4) == 1 and 255 or 60))
      .. bytes:sub(at + 1)
  end
  local function earlier()
    return math.max(0, count - 1 - math.random(6))
  end
  local op = string.pack(
    "BBBBBBI2",
    math.random(60),
    earlier(),
    earlier(),
    earlier(),
    math.random(0, 18),
    5,
    math.random(0, 65535)
  )
  local last = bytes:sub(8 * count - 7, 8 * count)
  return bytes:sub(1, 8 * count - 8)
    .. op
    .. last:sub(1, 2)
    .. string.char(count - 1)
    .. last:sub(4)
end

return mutate
