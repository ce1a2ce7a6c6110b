# The benchmarks' peers agree with Tilth, and the results are written as JSON. Nothing is timed.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
expect "all agree" "$bin/tilth-bench" --quick --json results.json diffusion rules moves reach portable agents threads paths derived growth release
expect "a ratio stands beside its goal" grep -q '"at_least": 150' results.json
expect "and in the closing table" grep -q "^| rules: .* | >= 150 |$" <("$bin/tilth-bench" --quick rules --only life)
for peer in Golly Mesa Halide LuaJIT libtcod SciPy; do
    expect "$peer is run or skipped" grep -q "\"what\": \"$peer" results.json
done
expect "an unknown suite is refused" test "$("$bin/tilth-bench" nonsense 2>/dev/null; echo $?)" = 2
finish
