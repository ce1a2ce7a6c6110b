# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# ends_with STATUS TEXT ARGUMENT...: the text is on standard error, or with status 0 on output.
ends_with() {
    "$bin/tilth" "${@:3}" >out 2>err
    [[ $? == "$1" ]] && grep -qE -- "$2" "$([[ $1 == 0 ]] && echo out || echo err)"
}

last_line() {
    "$bin/tilth" run --json "$@" | tail -n 1
}

town=(--scenario city:small_town)
expect "the base game runs" ends_with 0 '^\{"tick":5,"hash":"[0-9a-f]{16}"\}$' run --ticks 5 --json
expect "totals are printed" ends_with 0 'Comfortable homes: [0-9]+ of 58' run "${town[@]}" --ticks=50
expect "help is printed" ends_with 0 '--watch' run --help
for wrong in --tick "--ticks x" "--ticks -1" --ticks "--seed 1.5" "--threads 0" "--tps 0" \
    "--set alpha" "--set city:alpah=1" "--set city:alpha=9" "--scenario nope" stray \
    "--scenario a --load b" "--overlay city:heat" "--png p --overlay nope"; do
    # shellcheck disable=SC2086
    expect "$wrong is wrong usage" ends_with 2 . run $wrong
done
expect "no command is wrong usage" ends_with 2 Usage
expect "a missing mod is a fault" ends_with 1 'nowhere/mod.lua' run --mod nowhere
expect "a missing save is a fault" ends_with 1 'cannot read gone' run --load gone
expect "an unwritable picture is a fault" ends_with 1 'cannot write no/p' run --png no/p
expect "an unwritable save is a fault" ends_with 1 'cannot write no/s' run --save no/s

for flag in --save --record --png --csv; do
    expect "$flag into a missing folder is refused before the run" \
        ends_with 1 'cannot write no/f: No such' run --mod life --ticks 99999999999 $flag no/f
    mkdir "to$flag" && ln -s "to$flag/target" "link$flag"
    last_line "${town[@]}" --ticks 30 $flag "link$flag" >/dev/null
    expect "$flag writes through a link whose target is not there yet" \
        test -L "link$flag" -a -s "to$flag/target"
    cp "to$flag/target" before
    (
        ulimit -f 0
        "$bin/tilth" run "${town[@]}" --ticks 9 $flag "link$flag" 2>&1
    ) | cat >err
    expect "$flag on a full disk says so" grep -q "cannot write link$flag: File too large" err
    expect "and leaves the old file, and no other" eval "cmp before to$flag/* && test ! -e to$flag/*.part"
done
expect "two flags cannot share a file" ends_with 1 'both write ./one' run --save one --record ./one
expect "a picture can go down a pipe" grep -qa PNG <("$bin/tilth" run --mod life --png /dev/stdout)

whole=$(last_line --mod life --ticks 40)
expect "threads change nothing" test "$(last_line --mod life --ticks 40 --threads 3)" = "$whole"
expect "the seed matters" test "$(last_line --mod life --ticks 40 --seed 2)" != "$whole"

last_line "${town[@]}" --set city:cooling=0.1 --ticks 30 --save town >/dev/null
expect "a save goes on as an unbroken run, with its settings" test \
    "$(last_line --load town --ticks 20)" = \
    "$(last_line "${town[@]}" --set city:cooling=0.1 --ticks 50)"

last_line --load town --png plain.png >/dev/null
last_line --load town --png heat.png --overlay city:heat >/dev/null
expect "a picture is written" grep -qa PNG plain.png
expect "an overlay changes it" test "$(cksum <plain.png)" != "$(cksum <heat.png)"

write_mod "mes mods/été" dice "" <<'LUA'
tilth.on("tick", function()
  local keys = {}
  for i = 1, 30 do keys["key" .. i] = true end
  for key in pairs(keys) do tilth.storage[key] = math.random(1000) end
  print("%s", 1.5)
end)
LUA
expect "print reaches the output unchanged" ends_with 0 $'^%s\t1.5$' run --mod "mes mods/été/" --ticks 1
hashes=$(for _ in $(seq 20); do last_line --mod "mes mods/été" --ticks 2; done | sort -u)
expect "twenty processes give one hash" test "$(grep -c hash <<<"$hashes")" = 1

home='city:build {"x":4,"y":4,"type":"residential"}'
recorded=$(last_line --act "$home" --ticks 30 --record run.replay)
expect "an action changes the run" test "$recorded" != "$(last_line --ticks 30)"
expect "a recording replays to the same hash" test "$(last_line --replay run.replay)" = "$recorded"
expect "a replay that ends elsewhere fails" ends_with 1 'recorded run with' run --replay run.replay --set city:alpha=0.2
expect "a refused action gives its reason" ends_with 1 'only wild land' run --act "$home" --act "$home"
expect "packing into a file changes nothing" \
    test "$(last_line --act "$home" --ticks 30 --memory 1 --pack-folder .)" = "$recorded"

write_mod hoard hoard "" <<<'tilth.on("tick", function(event) tilth.storage.hook = event.tick > 1 and print end)'
"$bin/tilth" run --mod hoard --ticks 1 --save kept >/dev/null && cp kept before
expect "a function in storage is refused" ends_with 1 'storage.hook is a function' run --mod hoard --ticks 2 --save kept
expect "and the earlier save is kept" cmp kept before

write_mod spin spin "" <<<'tilth.on("tick", function() while true do pcall(function() while true do end end) end end)'
expect "an endless loop is a fault" ends_with 1 'spin/init.lua:1: .*budget.*tick 1' run --mod spin --ticks 1

write_mod live live "" <<'LUA'
local word = require("word")
tilth.on("tick", function(event)
  tilth.storage.ticks = (tilth.storage.ticks or 0) + 1
  print(word:upper(), tilth.storage.ticks == event.tick)
end)
LUA
echo 'return "first"' >live/word.lua
"$bin/tilth" run --mod live --watch --tps 100 --json --save watched >out 2>err &
watcher=$!
expect "a watched run prints as it goes" eventually grep -q FIRST out
echo 'return "second"' >live/new && mv live/new live/word.lua
expect "a helper saved by renaming is taken up" eventually grep -q $'SECOND\ttrue' out
echo 'return "third' >live/word.lua
expect "a syntax error is reported" eventually grep -q 'live/word.lua:1' err
lines=$(wc -l <out)
has_gone_on() { (($(wc -l <out) > lines + 3)); }
expect "the last good rules run on" eventually has_gone_on
echo 'return 4' >live/word.lua
expect "a fault waits for a fix" eventually grep -q Waiting err
echo 'return "fifth"' >live/word.lua
expect "the fix is taken up" eventually grep -q FIFTH out
kill -TERM $watcher
expect "a signal ends it cleanly" wait $watcher
expect "and it has saved" test "$(last_line --mod live --load watched)" = "$(tail -n 1 out)"

write_mod late late "" <<<'tilth.on("tick", function(event) assert(event.tick < 4) end)'
expect "a fault says that it left the save" ends_with 1 'wrote nothing' run --mod late --ticks 9 --save stopped
expect "and there is none" test ! -e stopped
"$bin/tilth" run --mod late --watch --tps 100 --save stopped 2>waiting &
watcher=$!
expect "a watched run stops at the fault" eventually grep -q Waiting waiting
kill -TERM $watcher
wait $watcher || true
expect "a signal then saves the last good tick" ends_with 0 'Tick 3,' run --mod late --load stopped

finish
