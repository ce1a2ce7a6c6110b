#!/usr/bin/env bash
# Draws the README's pictures, after ./run has built the demo.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
bin=${1:-../../build/bin}
save=$(mktemp -d)/village.tilth

"$bin/tilth" run --mod ./village --ticks 1500 --save "$save"
"$bin/tilth" run --mod ./village --load "$save" --ticks 32 --zoom 32 --animation village.png
rm -r "${save%/*}"
"$bin/tilth-demo" --scenario city:grown_town --ticks 600 --at 20,25 --zoom 36 --screenshot town.png
"$bin/tilth-demo" --scenario city:small_town --ticks 600 --overlay heat --screenshot heat.png
"$bin/tilth-demo" --scenario biomes:world --at 404,112 --zoom 20 --screenshot world.png --act \
    'tilth:console {"code": "map:fill(\"explored\", 9) require(\"biomes:api\").place_explorer(map:tile(412, 114))"}'
