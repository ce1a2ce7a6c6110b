# Mods on a device, and the flag without one.
# shellcheck source=tests/support/gpu.sh
source "$(dirname "$0")/../support/gpu.sh"
expect "rules in Lua" "$bin/../tests/lua-host" "$root/tests/gpu/on_device.lua"

for scenario in city:grown_town biomes:world; do
    run=("$bin/tilth" run --scenario "$scenario" --ticks 150 --json)
    "${run[@]}" >expected
    "${run[@]}" --gpu >out 2>err
    expect "$scenario has the CPU's hash" cmp expected out
    expect "and ran on the device throughout" test "$(grep -c 'rules run on' err) $(grep -c 'the CPU' err)" = "1 0"
done

"$bin/tilth" profile --mod sand --ticks 3 --gpu >out 2>err
expect "a profile names what the device left to the CPU" test "$(grep 'not on the GPU' out)" = "sand:fall ran on the CPU, and not on the GPU."

mkdir no_drivers
OCL_ICD_VENDORS=$scratch/no_drivers "${run[@]}" --gpu >out 2>err
expect "with no device it runs all the same" cmp expected out
expect "and says why" grep -q "on the CPU, for lack of an OpenCL device" err
finish
