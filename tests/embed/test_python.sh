# shellcheck source=tests/support/ffi.sh
source "$(dirname "$0")/../support/ffi.sh"
export PYTHONPATH=$ffi:$root/demo/embed/ffi PYTHONDONTWRITEBYTECODE=1 MPLCONFIGDIR=$scratch
for python in python3 /usr/bin/python3 ""; do
    [[ -n $python ]] || skip "needs Python with numpy and matplotlib"
    $python -c "import numpy, matplotlib" 2>/dev/null && break
done

printf 'build industrial 0 0\nbuild industrial 0 0\nrun 50\nplot heat.png\n' |
    $python "$root/demo/embed/plot.py" >out 2>err
total=$("$bin/tilth" run --mod city --scenario small_town --ticks 50 --total heat --csv - \
    --act 'city:build {"x": 0, "y": 0, "type": "industrial"}' | awk -F, 'END { printf "%.2f", $2 }')
expect "numpy has the heat that the command has" grep -q "total heat $total" out
expect "a refusal is an exception with its reason" grep -q "no: only wild land" out
expect "it plots" grep -q PNG heat.png

expect "no call can be misused into a crash or a change" "$python" "$root/tests/embed/misuse.py" \
    "$root/core/include/tilth/tilth.h" "$root/lua_bindings/include/tilth/mods.h"
expect "text, exceptions and callbacks cross safely" "$python" "$root/tests/embed/crossings.py"
finish
