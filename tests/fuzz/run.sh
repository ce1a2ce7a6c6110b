# bash tests/fuzz/run.sh SECONDS [TARGET]...
# Runs libFuzzer under ASan and UBSan on each target, as many at once as there are processors.
# What it finds is left in build/fuzz/TARGET-crash-*.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
seconds=$1
shift
(($#)) || set -- saves replays ops programs manifests blueprints declarations actions rules entity_rules importers
cmake -B build/fuzz -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="-O1 -g" \
    -DTILTH_SANITIZE=address,undefined,fuzzer-no-link -DTILTH_DEMO=OFF -DTILTH_INSTALL=OFF >/dev/null
cmake --build build/fuzz --target tilth_fuzz --parallel "$(nproc)" >/dev/null

fuzz() {
    mkdir -p "corpus/$2"
    local status=0
    TILTH_FUZZ=$2 bin/tilth-fuzz -max_total_time="$1" -timeout=60 -max_len=4096 -len_control=0 \
        -artifact_prefix="$2-" "corpus/$2" >"$2.log" 2>&1 || status=$?
    echo "$2: $(tail -n 1 "$2.log")"
    return $status
}
export -f fuzz
# Lua allocates so often that deep traces would take most of the time.
export ASAN_OPTIONS=malloc_context_size=4
cd build/fuzz
printf '%s\n' "$@" | xargs -n 1 -P "$(nproc)" bash -c 'fuzz "$@"' fuzz "$seconds"
