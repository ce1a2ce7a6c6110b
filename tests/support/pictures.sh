# Sourced by each test that compares the demo's picture of a map with Tiled's own.
# shellcheck source=tests/support/shell.sh
source "$(dirname "${BASH_SOURCE[0]}")/shell.sh"
[[ -x $bin/tilth-demo ]] || skip "the demo is not built"
for tool in tmxrasterizer convert; do
    command -v $tool >/dev/null || skip "needs Tiled's tmxrasterizer and ImageMagick"
done
export QT_QPA_PLATFORM=offscreen XDG_RUNTIME_DIR=$scratch TILTH_PROBE=$scratch/screen

# draw_map MOD PIXELS_TO_A_TILE WIDTH HEIGHT writes ours.png. The window is as wide as makes it fit so.
draw_map() {
    local x y zoom
    "$bin/../tests/demo-probe" --mod "$1" --size "$(($3 + 368)),$(($4 + 480))" --screenshot whole.png
    read -r _ x y zoom < <(grep ^view screen)
    ((zoom == $2)) && convert whole.png -crop "$3x$4+$x+$y" +repage ours.png
}

# looks_as_in_tiled MAP PIXELS_TO_A_TILE WIDTH HEIGHT [PIXELS_THAT_MAY_DIFFER]
looks_as_in_tiled() {
    local differing
    rm -rf drawn
    "$bin/tilth" import "$1" -o drawn >out 2>err && draw_map drawn "$2" "$3" "$4" &&
        tmxrasterizer --no-smoothing "$1" tiled.png || return 1
    convert tiled.png -background black -flatten -crop "$3x$4+0+0" +repage theirs.png
    differing=$(compare -precision 12 -metric AE -fuzz 2% ours.png theirs.png difference.png 2>&1)
    [[ -z ${TILTH_SHOTS:-} ]] || convert ours.png theirs.png difference.png +append "$TILTH_SHOTS/$(basename "$1").png"
    echo "$differing pixels differ in $1" | tee -a out
    ((differing <= ${5:-0}))
}
