# The demo with other keyboards, scripts and screens.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"
command -v setxkbmap >/dev/null || skip "needs setxkbmap"
[[ $(fc-list :lang=ja) && $(fc-list :lang=th) ]] || skip "needs fonts for Japanese and Thai"

write_mod paint paint "" <<'LUA'
tilth.tile("bare", { color = "#808080" })
tilth.tile("painted", { color = "#ff0000" })
tilth.action("paint", { tile = true }, function(args) args.tile.type = "painted" end)
tilth.tool("brush", { label = "Brush", key = "q", action = "paint" })
tilth.readout("painted", function(map) return map:count("painted") end)
tilth.scenario("s", { width = 8, height = 8, fill = "bare" })
LUA

# X keycodes, by position: 24 is Q on a US keyboard, 52 is Z, and 37 is Ctrl.
for layout in ru gr; do
    setxkbmap $layout
    start_demo --mod paint --paused
    look_away && keys 24
    expect "a letter picks a tool with the layout $layout" eventually title_has Brush
    click 2 2
    see "it paints" "Painted: 1"
    keys 37+52
    see "and Ctrl+Z undoes that" "Painted: 0"
    end_demo
done
setxkbmap us

# Two words would be the same row of boxes if no font had their letters.
draw_label() {
    mkdir -p paint/locale && echo "return { Brush = '$1' }" >paint/locale/xx.lua
    "$bin/tilth-demo" --mod paint --language xx --screenshot label.png && cksum <label.png
}
expect "Japanese has its letters" test "$(draw_label 絵筆)" != "$(draw_label 色彩)"
expect "Korean has" test "$(draw_label 붓질)" != "$(draw_label 물감)"
expect "and Thai" test "$(draw_label กข)" != "$(draw_label คง)"

for font in nowhere.ttf "$root/README.md"; do
    TILTH_FONT=$font "$bin/tilth-demo" --mod paint --screenshot label.png 2>err
    expect "a wrong TILTH_FONT is an error" eval "(($? == 1)) && grep -q 'TILTH_FONT is $font' err"
done

Xvfb -noreset -displayfd 3 -screen 0 640x400x24 3>small 2>/dev/null &
eventually test -s small
DISPLAY=:$(cat small)
start_demo --scenario city:small_town --paused
fits() { xdotool search --name Tilth getwindowgeometry | tr -d '\n' | grep -q "Position: 0,0 .*640x400"; }
expect "the window fits a small screen" eventually fits
shot small_screen
finish
