# LOVE has LuaJIT, whose names are those of Lua 5.4.
command -v love >/dev/null || { echo "skipped: needs LOVE" && exit 77; }
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"
[[ -f $bin/../ffi/tilth.lua ]] || skip "needs Python 3 for the declarations"

unset SDL_RENDER_DRIVER
export LUA_PATH="$bin/../ffi/?.lua;;" TILTH_LIBRARIES=$bin/../lib ALSOFT_DRIVERS=null
love "$root/tests/embed/luajit" >out 2>err
expect "callbacks work from hot loops, and may fail" grep -q "all is well" out

love "$root/demo/embed/love" >out 2>err &
love=$!

# The window is in the middle of the screen.
is_green() {
    local color
    color=$(pixel $((260 + 40 * $1)) $((125 + 40 * $2)))
    ((0x${color:2:2} > 0x${color:0:2} + 20 && 0x${color:2:2} > 0x${color:4:2} + 20))
}
use() { xdotool mousemove $((260 + 40 * $1)) $((125 + 40 * $2)) click "$3"; }

# Cars and smoke move, and plants grow, so a few pixels differ.
looks_as_drawn() {
    import -window root -crop 800x480+240+105 +repage love.png &&
        (($(compare -metric AE -fuzz 3% love.png drawn.png null: 2>&1) < 800 * 480 / 20))
}
"$bin/tilth" run --mod city --scenario city:small_town --ticks 8 --zoom 40 --png drawn.png >/dev/null
expect "it draws the town as the command does" eventually looks_as_drawn
expect "and is under 100 lines" test "$(wc -l <"$root/demo/embed/love/main.lua")" -lt 100

expect "the land is wild" is_green 7 7
xdotool mousemove 600 400 key 3
use 7 7 1
expect "a click builds" eventually eval '! is_green 7 7'
use 7 7 3
expect "and a right click rewilds" eventually is_green 7 7
shot love
kill -TERM $love
expect "it ends cleanly" wait $love
finish
