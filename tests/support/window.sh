# Sourced by each test that plays the demo in a real window, with real key and mouse events.
# shellcheck source=tests/support/shell.sh
source "$(dirname "${BASH_SOURCE[0]}")/shell.sh"
[[ -x $bin/tilth-demo ]] || skip "the demo is not built"
for tool in Xvfb xdotool import; do
    command -v $tool >/dev/null || skip "needs Xvfb, xdotool and ImageMagick"
done

# Each step depends on the last, and each failure waits out a timeout, so stop at the first.
# shellcheck disable=SC2034
stop_at_failure=true

Xvfb -noreset -displayfd 3 -screen 0 1280x720x24 3>display 2>/dev/null &
eventually test -s display || exit 1
DISPLAY=:$(cat display)
export DISPLAY SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
export SDL_AUDIODRIVER=dummy
export XDG_DATA_HOME=$scratch/data TILTH_PROBE=$scratch/screen
# shellcheck disable=SC2034
saves=$XDG_DATA_HOME/tilth

title_has() { xdotool search --name "$1" >/dev/null; }
pixel() { import -window root -crop "1x1+$1+$2" -depth 8 rgb:- | od -An -tx1 | tr -d ' \n'; }

# With TILTH_SHOTS set to a folder, a test leaves pictures there.
shot() { [[ -z ${TILTH_SHOTS:-} ]] || import -window root "$TILTH_SHOTS/$1.png"; }

# The functions below read what tests/demo/probe.c writes.
shows() { grep -qE "$1" screen; }
hides() { ! shows "$1"; }
value_of() { sed -n "s/^$1 //p" screen; }

# see DESCRIPTION PATTERN
see() {
    eventually shows "$2" || { cat screen && shot failure; }
    expect "$1" shows "$2"
}

start_demo() {
    rm -f screen
    "$bin/../tests/demo-probe" "$@" >out 2>err &
    demo=$!
    see "the window opens" ^frame
}

is_gone_or_asks() { ! kill -0 "$demo" || shows "Leave without saving"; }

end_demo() {
    keys Escape F10
    press_last Quit
    eventually is_gone_or_asks
    ! kill -0 "$demo" 2>/dev/null || press_last "Leave without saving"
    expect "it ends cleanly" wait "$demo"
}

# Once the demo has seen the cursor there, it has also taken all earlier events.
move_to() {
    xdotool mousemove "$1" "$(($2 + 1))" && eventually shows "^mouse $1 $(($2 + 1))$"
    xdotool mousemove "$1" "$2" && eventually shows "^mouse $1 $2$"
}
look_away() { move_to 1270 2; }
keys() { xdotool key "$@" && look_away; }
type_line() { xdotool type "$1" && keys Return; }

# press LABEL, where LABEL is a pattern for the whole label, or ".*[|]TOOLTIP".
press() { press_last "$1" && look_away; }

# Like press, for a button that may close the window.
press_last() {
    local x y pattern="^button [0-9]+ [0-9]+ ($1)([|]|$)"
    see "there is a button \"$1\"" "$pattern"
    read -r _ x y _ < <(grep -E "$pattern" screen)
    xdotool mousemove "$x" "$y" click 1
}

# Prints the pixel in the middle of a tile.
middle() {
    local x y zoom
    read -r x y zoom < <(value_of view)
    echo "$((x + $1 * zoom + zoom / 2)) $((y + $2 * zoom + zoom / 2))"
}

# shellcheck disable=SC2046
point_at() { move_to $(middle "$1" "$2"); }
# shellcheck disable=SC2046
color_of() { pixel $(middle "$1" "$2"); }
click() { point_at "$1" "$2" && xdotool click 1 && look_away; }
begin_drag() { point_at "$1" "$2" && xdotool mousedown 1 && point_at "$3" "$4"; }
end_drag() { xdotool mouseup 1 && look_away; }
drag() { begin_drag "$@" && end_drag; }

# Starts a scenario from the title screen, by its label.
begin_scenario() {
    press "$1"
    press Start
    see "$1 begins" ^tick
}

# build CHOICE X Y [X Y], with the Build tool active.
build() { press "$1" && drag "$2" "$3" "${4:-$2}" "${5:-$3}"; }

has_money() { (($(value_of "status Money:") >= $1)); }

back_to_title() {
    press "Title screen"
    ! shows "Leave without saving" || press "Leave without saving"
    see "the title screen is back" ^title
}

win() {
    see "$1 is won" "button .* Play on"
    shot "won_$1"
    back_to_title
}
