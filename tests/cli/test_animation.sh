# tilth run --zoom and --animation.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
python=$(for name in python3 /usr/bin/python3; do $name -c "import PIL" 2>/dev/null && echo $name; done | head -n 1)
[[ $python ]] || skip "needs Python with Pillow"

town() { "$bin/tilth" run --scenario city:small_town --ticks 40 --json "$@" >out 2>err; }

# plays ANIMATION FRAMES PICTURE: it has that many, and ends on that picture.
plays() {
    $python - "$@" <<'END'
import sys
from PIL import Image
animation, last = Image.open(sys.argv[1]), Image.open(sys.argv[3]).tobytes()
assert animation.n_frames == int(sys.argv[2]) and animation.tobytes() != last
animation.seek(animation.n_frames - 1)
assert animation.tobytes() == last
END
}

town && mv out plain
town --animation flat.png --png last.png --overlay heat --every 10
expect "an animation has the first tick, and every Nth" plays flat.png 5 last.png
town --animation full.png --zoom 16
expect "drawing does not change the hash" cmp out plain
expect "with a zoom, there are three frames to a tick" \
    "$python" -c 'from PIL import Image; a = Image.open("full.png"); assert (a.n_frames, a.size) == (123, (320, 192))'
town --png huge.png --zoom 4000
expect "a picture that is too large is refused before the run" eval "(($? == 2)) && grep -q 'smaller --zoom' err"
town --zoom 8
expect "a zoom needs a picture" grep -q "go with --png or --animation" err
finish
