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
is() { [[ $(pixel $((260 + 40 * $1)) $((125 + 40 * $2))) == "$3" ]]; }
use() { xdotool mousemove $((260 + 40 * $1)) $((125 + 40 * $2)) click "$3"; }

expect "it draws the town" eventually is 1 1 cfc9bf
expect "and the wild" is 7 7 4a9d5f
xdotool mousemove 600 400 key 3
use 7 7 1
expect "a click builds what was chosen" eventually is 7 7 63605f
use 1 1 3
expect "rewilded land heals as ticks run" eventually is 1 1 4a9d5f
shot love
kill -TERM $love
expect "it ends cleanly" wait $love
finish
