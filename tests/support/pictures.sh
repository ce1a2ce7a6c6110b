# Sourced by each test that compares the drawer's picture of a map with Tiled's own.
# shellcheck source=tests/support/shell.sh
source "$(dirname "${BASH_SOURCE[0]}")/shell.sh"
for tool in tmxrasterizer convert; do
    command -v $tool >/dev/null || skip "needs Tiled's tmxrasterizer and ImageMagick"
done
export QT_QPA_PLATFORM=offscreen XDG_RUNTIME_DIR=$scratch

# draw_map MOD PIXELS_TO_A_TILE writes ours.png.
draw_map() { "$bin/tilth" run --mod "$1" --zoom "$2" --png ours.png >/dev/null; }

# looks_as_in_tiled MAP PIXELS_TO_A_TILE WIDTH HEIGHT [PIXELS_THAT_MAY_DIFFER]
looks_as_in_tiled() {
    local differing
    rm -rf drawn
    "$bin/tilth" import "$1" -o drawn >out 2>err && draw_map drawn "$2" &&
        tmxrasterizer --no-smoothing "$1" tiled.png || return 1
    convert tiled.png -background black -flatten -crop "$3x$4+0+0" +repage theirs.png
    differing=$(compare -precision 12 -metric AE -fuzz 2% ours.png theirs.png difference.png 2>&1)
    [[ -z ${TILTH_SHOTS:-} ]] || convert ours.png theirs.png difference.png +append "$TILTH_SHOTS/$(basename "$1").png"
    echo "$differing pixels differ in $1" | tee -a out
    ((differing <= ${5:-0}))
}
