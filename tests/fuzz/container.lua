-- The container of docs/internals/save-format.md, so that a changed payload gets past the checksum.

local host = require("host")

local container = {}

local function mix(v)
  v = (v ~ v >> 30) * 0xBF58476D1CE4E5B9
  v = (v ~ v >> 27) * 0x94D049BB133111EB
  return v ~ v >> 31
end

local function digest(data)
  local lanes, padded = { 0, 0, 0, 0 }, data .. ("\0"):rep(32 - #data % 32)
  for i = 0, #padded // 8 - 1 do
    lanes[i % 4 + 1] =
      mix((lanes[i % 4 + 1] ~ string.unpack("<i8", padded, 8 * i + 1)) + 0x9E3779B97F4A7C15)
  end
  return mix(mix(mix(mix(#data + lanes[1]) + lanes[2]) + lanes[3]) + lanes[4])
end

-- The frame has one block, stored as it is, so the payload must be under 128 KiB.
function container.seal(payload)
  local frame = "\x28\xB5\x2F\xFD\0\x38" .. string.pack("<I3", #payload << 3 | 1) .. payload
  local head = "Tilth save\r\n" .. string.pack("<I4I8", 2, #frame)
  return head .. string.pack("<i8", digest(head .. frame)) .. frame
end

-- The frame does not state its size, and unpack_zstd must be told it.
function container.open(save)
  for size = 1, 1 << 17 do
    local payload = host.unpack_zstd(save:sub(33), size)
    if payload then
      return payload
    end
  end
end

-- A count and that many bytes.
function container.counted(bytes)
  local size, count = #bytes, ""
  while size >= 128 do
    size, count = size >> 7, count .. string.char(size & 127 | 128)
  end
  return count .. string.char(size) .. bytes
end

return container
