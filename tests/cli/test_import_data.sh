# Imports real files of other people's, which are not in the repository.
# shellcheck source=tests/support/pictures.sh
source "$(dirname "$0")/../support/pictures.sh"
maps=${TILTH_TEST_DATA:-}/maps
[[ -d $maps ]] || skip "there is no folder of maps"

tilth() { "$bin/tilth" "$@" >out 2>err; }

tilth import "$maps/desert.tmx" -o desert
expect "the desert has its 40 types" grep -q "40 by 40, with 40 types" out
tilth import "$maps/ranch_1.yml" -o ranch
expect "the ranch has its entities" grep -q "28 by 17, with 16 types, 24 entities" out
tilth import "$maps/all_layer_types.json" -o layers
expect "a missing tileset is named" grep -q 'tileset.json" is missing' err
tilth import "$maps/all_layer_types.json" -o layers --no-tilesets
expect "and so is a missing picture" grep -q 'tile_04.png", which is missing' err
tilth import "$maps/ldtk/Typical_TopDown_example.ldtk" -o levels
expect "LDtk's sample loses only its built-in icons" test "$(grep -c ^Wrote out) $(grep -vc Internal_Icons err)" = "3 0"
tilth import "$maps/ldtk/SeparateLevelFiles.ldtk" -o separate
expect "levels in files of their own are read" test "$(grep -c ^Wrote out) $(wc -c <err)" = "3 0"
tilth import "$maps/../paths/room-100-10.map" -o rooms
tilth run --mod rooms --csv - --total passable
expect "a map of MovingAI has its ground" grep -qx "0,$(tail -n +5 "$maps/../paths/room-100-10.map" | tr -cd . | wc -c)" out
for mod in desert ranch layers levels separate rooms; do
    expect "$mod loads and draws" tilth run --mod $mod --png $mod.png
done
expect "the desert looks as it does in Tiled" looks_as_in_tiled "$maps/desert.tmx" 32 1280 1280
finish
