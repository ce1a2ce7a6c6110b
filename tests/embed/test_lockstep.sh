# Two players over ENet on 127.0.0.1. No result here depends on which process runs faster.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
[[ -x $bin/host-lockstep ]] || skip "needs ENet"

build() { echo "city:build {\"type\": \"$1\", \"x\": $2, \"y\": $3}"; }

# Each player runs tick 0 before it reads a packet, so both must roll back. At tick 30 both build on
# one tile, where the first player wins. Tick 119 is the last in which to act.
cat >first.inputs <<END
0 $(build residential 4 4)
30 $(build residential 1 1)
31 $(build residential 1 7)
60 city:build {"x":
END
cat >second.inputs <<END
0 $(build commercial 7 4)
30 $(build commercial 1 1)
70 tilth:console {"code": "tilth.storage.cheated = true"}
119 $(build residential 8 8)
END

# The same game without the refused inputs, with no network and no rollback.
alone() { "$bin/tilth" run --mod city --save alone.tilth "$@" >out 2>err; }
alone --scenario city:half_earth --act "$(build residential 4 4)" --act "$(build commercial 7 4)" --ticks 30
alone --load alone.tilth --act "$(build residential 1 1)" --ticks 1
alone --load alone.tilth --act "$(build residential 1 7)" --ticks 88
alone --load alone.tilth --act "$(build residential 8 8)" --ticks 1
ending=$(grep "^Tick 120, hash" out)
stop_at_failure=1 expect "the game runs in one process" test -n "$ending"

# The limit only ends a hang.
player=(timeout $((2 * ${TILTH_PATIENCE:-60})) "$bin/host-lockstep" --ticks 120)

# play STATUS FIRST_OPTIONS SECOND_OPTION... The players print to out and err, and must both end
# with that status.
play() {
    local first_options first second
    read -ra first_options <<<"$2"
    : >out
    "${player[@]}" "${first_options[@]}" <first.inputs >out 2>&1 &
    eventually grep -q "^Waiting on port" out || return 1
    "${player[@]}" --join "$(sed -n 's/^Waiting on port //p' out)" "${@:3}" <second.inputs >err 2>&1
    second=$?
    wait $!
    first=$?
    [[ $first == "$1" && $second == "$1" ]]
}
both_say() { grep -qxE "$1" out && grep -qxE "$1" err; }

expect "a game on a good network ends" play 0 ""
expect "on the hash of one process" both_say "$ending"
expect "with no update lost" both_say ".* 0 were lost and 0 late\."

some='[1-9][0-9]*'
for network in "30 5" "60 20" "85 2"; do
    read -r loss delay <<<"$network"
    expect "a game that loses $loss% of its updates ends" \
        play 0 "--loss $loss --delay $delay --seed 1" --loss "$loss" --delay "$delay" --seed 2
    expect "on the same hash" both_say "$ending"
    expect "after rollbacks, losses and delays on both sides" \
        both_say "$some rollbacks ran $some ticks again\. .* $some were lost and $some late\."
done
expect "the second to build on a tile is refused" both_say "Tick 30, player 2: only wild land.*"
expect "so are broken arguments" both_say "Tick 60, player 1: .*"
expect "and the console" both_say "Tick 70, player 2: a player may take only the city's actions"

# diverges TICK LUA WHAT FIRST_VALUE SECOND_VALUE, where only the second player runs the Lua.
diverges() {
    play 2 "--loss 40 --delay 6" --loss 40 --delay 6 --seed 2 \
        --diverge "$1 tilth:console {\"code\": \"$2\"}" &&
        grep -qxF "The worlds differ at tick $1: $3 is $4 here and $5 there" out &&
        grep -qxF "The worlds differ at tick $1: $3 is $5 here and $4 there" err
}
expect "a field that differs is named, with its tick" diverges 33 \
    "map:tile(3, 2).paid = 7" "city:paid at tile 3, 2 of map 1" 0 7
expect "so is a layer, before the first tick" diverges 0 \
    "map:tile(9, 0).mark = 'home_site'" "city:mark at tile 9, 0 of map 1" nil city:home_site
expect "and storage, in the last" diverges 120 \
    "tilth.storage.gold = 5" "city's tilth.storage.gold" nil 5

expect "games of different lengths do not begin" play 1 "" --ticks 121
expect "and the host says why" grep -q "wants 121 ticks, and this one 120" out
refuses() { ! "${player[@]}" "${@:3}" <<<"$2" >out 2>err && grep -q -- "$1" err; }
expect "inputs must be in order" refuses "not later" $'5 city:build\n5 city:build'
expect "and have a tick" refuses "is a tick, an action" "city:build"
expect "some updates must arrive" refuses "--loss takes a number from 0 to 99" "" --loss 100
finish
