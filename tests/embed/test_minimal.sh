# A build without the add-ons and OpenCL, compared with the full one.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

build() {
    cmake -S "$root" -B build -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-O0 -DTILTH_WERROR=ON \
        -DTILTH_TRAVEL=OFF -DTILTH_ZONES=OFF -DTILTH_OPENCL=OFF \
        -DTILTH_REGIONS=OFF -DTILTH_DISTANCE=OFF -DTILTH_SIGHT=OFF \
        -DTILTH_DEMO=OFF -DTILTH_TESTS=OFF -DTILTH_INSTALL=OFF >out 2>err &&
        cmake --build build --target tilth_cli --parallel "$(nproc)" >out 2>err
}
stop_at_failure=1 expect "it builds" build

full() { "$bin/tilth" run --json "$@" >expected 2>err; }
minimal() { build/bin/tilth run --json "$@" >out 2>err; }
agrees() { full "$@" && minimal "$@" && cmp expected out; }
# refuses TEXT ARGUMENT...
refuses() { full "${@:2}" && ! minimal "${@:2}" && grep -q "$1" err; }

expect "it has none of their code" eval \
    "! nm build/lib/libtilth.a | grep -E 'tl_(find_route|zone_edit|device_open)|dlopen'"
public() { nm --defined-only "$1" | grep -o ' T tilth_.*' | sort; }
expect "but every public function" diff <(public build/lib/libtilth.a) \
    <(grep ^TILTH_API "$root/core/include/tilth/tilth.h" | grep -oE 'tilth_\w+\(' | sed 's/^/ T /; s/($//' | sort)

expect "life has the same hash" agrees --mod "$root/mods/life" --ticks 20
expect "and with --gpu too" agrees --mod "$root/mods/life" --ticks 20 --gpu
expect "which says why it ran on the CPU" grep -q "on the CPU.*TILTH_OPENCL" err

# make_mod FOLDER DEFINITIONS SETUP. All of them have one name, so each loads the others' saves.
make_mod() {
    write_mod "$1" farm "" <<END
tilth.tile("grass")
tilth.prototype("cart", {})
tilth.prototype("lot", { parent = "tilth:zone" })
$2
tilth.scenario("field", { width = 40, height = 8, fill = "grass", setup = function(map)
  local cart = tilth.spawn("cart")
  assert(cart.map == nil and cart.journey == nil and cart.zone == nil)
  cart.tile = map:tile(0, 0)
  tilth.spawn("cart"):remove()
  for _ in tilth.zones({ tile = cart.tile }) do error("a zone") end
  $3
end })
END
}
make_mod plain "" ""
make_mod paths "" "map:path{ from = cart.tile, to = map:tile(5, 0) }"
make_mod journeys 'tilth.vehicle("wheels", { speed = 1 })' 'cart:travel("wheels", map:tile(30, 0))'
make_mod zones "" 'map:add_zone("lot", { tiles = { { 1, 1 } } })'
make_mod regions 'tilth.region("lawn", { of = "grass" })' ""
make_mod distance 'tilth.field("far", { distance = { to = "grass" } })' ""
make_mod sight "" 'map:sees(cart.tile, { 3, 3 }, {})'

expect "entities need neither add-on" agrees --mod plain --ticks 3
expect "a path names what it needs" refuses "built with TILTH_TRAVEL off" --mod paths
expect "and so does a vehicle" refuses "built with TILTH_TRAVEL off" --mod journeys
expect "and a zone" refuses "built with TILTH_ZONES off" --mod zones
for addon in regions distance sight; do
    expect "and $addon" refuses "built with TILTH_${addon^^} off" --mod $addon
done

minimal --mod plain --ticks 3 --save plain.save
expect "its saves load in both builds" agrees --mod plain --load plain.save --ticks 2
full --mod journeys --ticks 3 --save traveling.save
expect "a save with a journey is refused" \
    refuses "holds journeys.*TILTH_TRAVEL" --mod plain --load traveling.save
full --mod journeys --ticks 40 --save arrived.save
expect "one whose journeys have ended keeps its hash" agrees --mod plain --load arrived.save
full --mod zones --save zoned.save
expect "a save with a zone is refused" refuses "holds zones.*TILTH_ZONES" --mod plain --load zoned.save
finish
