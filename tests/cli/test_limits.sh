# Past each default limit there is a clear refusal, within a cap on memory. The cap on processor
# time only ends a hang.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# refused WHAT WORDS, with the mod's Lua on standard input.
refused() {
    { echo 'tilth.tile("t") tilth.event("e")' && cat; } | write_mod m m ''
    echo 'tilth.scenario("s", { width = SIDE or 2, height = SIDE or 2, fill = "t", setup = SETUP })' >>m/init.lua
    (ulimit -v 4000000 -t 120 && "$bin/tilth" run --mod m --ticks 1) >out 2>err
    expect "$1" test "$? $(grep -c "$2" err)" = "1 1"
}

refused "a map's side" "65536" <<<'SIDE = 65537'
refused "a map's tiles" "limit of 268435456 tiles" <<<'SIDE = 16385'
refused "fields" "limit of 1024" <<<'for i = 0, 1024 do tilth.field("f" .. i) end'
refused "types" "limit of 65535" <<<'for i = 0, 65535 do tilth.tile("t" .. i) end'
refused "ops" "16384" <<<'tilth.field("f")
    tilth.rule("r", function(tile) for i = 1, 9000 do tile.f = tile.f * tile.x + i end end)'
refused "events" "limit of 16777216" <<<'SIDE = 4097 tilth.rule("r", function(tile) tile:emit("e") end)'
refused "depth" "limit of 1000" <<<'tilth.on("e", function() tilth.emit("e") end)
    tilth.on("tick", function() tilth.emit("e") end)'
refused "entities" "limit of 16777216" <<<'SIDE = 4096 function SETUP() while true do tilth.spawn() end end'
refused "Lua's memory" "1024 MiB" <<<'SIDE = 4096 function SETUP()
    local kept, part = {}, ("x"):rep(1 << 20) while true do kept[#kept + 1] = part .. #kept end end'
refused "storage" "init.lua:3: .*limit of 536870912 bytes" <<<'SIDE = 4096 function SETUP()
    local part = ("x"):rep(1 << 20) for i = 1, 513 do tilth.storage[i] = part .. i end end'
truncate -s 65M m/large.lua
refused "a file" "large.lua.*limit" <<<'require("large")'
finish
