# An imported map in the demo, pixel for pixel beside Tiled's own picture of it.
# shellcheck source=tests/support/pictures.sh
source "$(dirname "$0")/../support/pictures.sh"

convert -seed 1 -size 70x53 xc: +noise Random -fill '#ff00ff' -draw 'circle 26,9 26,3' -depth 8 sheet.png
convert -seed 2 -size 24x40 xc: +noise Random \( -size 24x40 gradient: \) -alpha off -compose CopyOpacity -composite -depth 8 tall.png

# map ATTRIBUTES, with the layers on standard input. The ground covers all.
map() {
    cat <<END
<map orientation="orthogonal" width="24" height="4" tilewidth="16" tileheight="16" $1>
<tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16" margin="1" spacing="1">
<image source="sheet.png" trans="ff00ff" width="70" height="53"/>
<tile id="5"><animation><frame tileid="7" duration="200"/><frame tileid="5" duration="200"/></animation></tile></tileset>
<tileset firstgid="20" name="things" tilewidth="24" tileheight="40"><tileoffset x="-3" y="2"/>
<tile id="0"><image source="tall.png"/></tile></tileset>
<layer name="ground" width="24" height="4"><data encoding="csv">$(for i in $(seq 96); do echo $((i % 12 + 1)); done | paste -sd,)</data></layer>
$(cat)</map>
END
}

# flipped GID: a layer that has it in each of the eight ways.
flipped() {
    for i in $(seq 0 95); do echo $((i >= 48 && i < 72 && i % 3 == 0 ? $1 + ((i - 48) / 3 << 29) : 0)); done | paste -sd,
}
layer() { echo "<layer name=\"$1\" width=\"24\" height=\"4\" $3><data encoding=\"csv\">$2</data></layer>"; }

same() { expect "$1" looks_as_in_tiled "$2" 16 384 64 "${3:-0}"; }

layer top "$(flipped 2)" "" | map "" >flips.tmx
same "flips, margins and a color that is left out" flips.tmx
{ layer tall "$(flipped 20)" 'opacity="0.5"' && layer hidden "$(flipped 3)" 'visible="0"'; } | map "" >tall.tmx
same "tall tiles with an offset, faded and hidden layers" tall.tmx
layer row "$(for i in $(seq 96); do echo $((i > 24 && i % 24 > 2 && i % 24 < 22 ? 20 : 0)); done | paste -sd,)" "" | map 'renderorder="left-up"' >order.tmx
same "the order of tiles that overlap" order.tmx
map "" >mixed.tmx <<END
<group offsetx="5" tintcolor="#ff8040"><imagelayer name="sky" offsetx="2" offsety="7"><image source="sheet.png"/></imagelayer>
$(layer moved "$(flipped 3)" 'offsety="3"')</group>
<objectgroup><object id="1" gid="4" x="100" y="40" width="32" height="32"/><object id="2" gid="5" x="110" y="35" width="16" height="16"/>
<object id="3" gid="2147483668" x="200" y="50" width="24" height="40"/><object id="4" gid="3" x="250" y="10" width="16" height="32" rotation="90"/>
<object id="5" gid="3" x="300" y="30" width="16" height="16" visible="0"/></objectgroup>
$(layer over "$(flipped 7)" "")
END
same "groups, tints, pictures and tile objects between layers" mixed.tmx

# The command follows the editor's saves, of the tileset's picture too.
"$bin/tilth" import flips.tmx -o watched --watch >out 2>err &
imports() { (($(grep -c ^Wrote out) == $1)); }
expect "a watched import begins" eventually imports 1
cp flips.tmx good.tmx && echo "<map" >flips.tmx
expect "it tells of a broken file" eventually grep -q "flips.tmx: line" err
cp good.tmx flips.tmx
expect "and goes on" eventually imports 2
convert sheet.png -negate next.png && mv next.png sheet.png
expect "it follows a picture" eventually cmp -s sheet.png watched/imported/sheet.png
finish
