#!/usr/bin/env bash
# same_results.sh NATIVE OTHER...
# Runs each bundled scenario with this machine's tilth and with another platform's, given as a
# command. The hashes must agree, and so must those of each going on from the other's save.
set -euo pipefail
ticks=300 further=5
native=("$1") other=("${@:2}")
scenarios=$(dirname "$0")/../mods/pinned_hashes.txt
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Prints the line with the tick and the hash.
result() { "$@" --json </dev/null | grep '^{"tick"'; }

compare() {
    local mod=$1 scenario=$2 saves=$work/$1-${2/:/-} here there
    here=$(result "${native[@]}" run --mod "$mod" --scenario "$scenario" --ticks $ticks --save "$saves.here")
    there=$(result "${other[@]}" run --mod "$mod" --scenario "$scenario" --ticks $ticks --save "$saves.there")
    if [[ $here == "$there" ]]; then
        here=$(result "${native[@]}" run --mod "$mod" --load "$saves.there" --ticks $further)
        there=$(result "${other[@]}" run --mod "$mod" --load "$saves.here" --ticks $further)
    fi
    [[ $here == "$there" ]] || { echo "$scenario with $mod: $here here, but $there there" && return 1; }
}

jobs=()
while read -r mod scenario _; do
    while (($(jobs -rp | wc -l) >= $(getconf _NPROCESSORS_ONLN))); do sleep 0.05; done
    compare "$mod" "$scenario" &
    jobs+=($!)
done <"$scenarios"
failed=0
for job in "${jobs[@]}"; do wait "$job" || ((++failed)); done
echo "$((${#jobs[@]} - failed)) of ${#jobs[@]} scenarios have the same results."
((failed == 0 && ${#jobs[@]} > 0))
