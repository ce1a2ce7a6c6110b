# shellcheck source=tests/support/ffi.sh
source "$(dirname "$0")/../support/ffi.sh"
command -v mcs >/dev/null || skip "needs Mono's mcs"

expect "it compiles" mcs -warnaserror -out:town.exe "$root/demo/embed/Town.cs" "$ffi/Tilth.cs"
printf 'build residential 0 0\nbuild commercial 3 0\nbuild é 5 5\nrun 1\nrun 599\n' |
    LC_ALL=C.UTF-8 LD_LIBRARY_PATH=$TILTH_LIBRARIES mono town.exe >out 2>err
expect "it ends cleanly" test $? = 0
expect "its hook outlives the collector, and it reads and paints" \
    grep -q "tick 600: 4 residents; the corner is CF-C9-BF" out
expect "text passes both ways as UTF-8" grep -q '"é"' out
mcs -warnaserror -out:crossings.exe "$root/tests/embed/Crossings.cs" "$ffi/Tilth.cs"
expect "handles, callbacks and exceptions cross safely" \
    env MALLOC_PERTURB_=77 LD_LIBRARY_PATH="$TILTH_LIBRARIES" mono crossings.exe
finish
