# The modder's commands, used as a modder would.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# ends STATUS ARGUMENT...
ends() {
    "$bin/tilth" "${@:2}" >out 2>err
    test $? = "$1"
}
says() { cat out err | tr -s ' \n' '  ' | grep -qE "$1"; }

expect "a new mod is written" ends 0 new "my first/Mod é"
expect "with a name that works" ends 0 test "my first/Mod é"
ends 0 new moss
expect "it passes the check" ends 0 check moss --ticks 12
echo "-- mine" >>moss/init.lua
expect "it is not written over" ends 1 new moss
expect "so edits stay" grep -q mine moss/init.lua

cat >moss/tests/more.lua <<'END'
tilth.test("leaves a mark", function(t) tilth.storage.mark = 1 t.step(3) end)
tilth.test("finds none", function(t) t.equal({ tilth.storage.mark, tilth.tick() }, { nil, 0 }) end)
tilth.test("goes wrong", function(t)
  print("so far")
  t.equal({ 1, k = 2 }, { 1, k = 3 })
end)
tilth.test("never ends", function() while true do end end)
END
expect "a failed test fails the command" ends 1 test moss
expect "each has a fresh world" says "ok finds none.*4 passed, 2 failed"
expect "a failure has its line, its values and what was printed" \
    says 'so far moss/tests/more.lua:5: expected \{ 1, k = 3 \}, and got \{ 1, k = 2 \}'
expect "a loop is ended" says "FAILED never ends moss/tests/more.lua:7"
expect "tests can be picked" ends 0 test moss --only finds
expect "but not none of them" ends 1 test moss --only nothing
rm moss/tests/more.lua

# plant NAME, with more of init.lua on standard input.
plant() {
    { echo 'tilth.tile("t") tilth.field("f") tilth.scenario("s", { width = 4, height = 4, fill = "t" })' && cat; } |
        write_mod "$1" "$1" ""
    expect "the check fails for $1" ends 1 check "$1" --ticks 12
}
HIDDEN='local count local function add() local n = 0 count = count or function() n = n + 1 return n end return count() end'
plant counter <<<"$HIDDEN"' tilth.on("tick", function() tilth.storage.n = add() end)'
expect "with the tick, the value and the cause" says \
    "FAILED reloaded at every tick At tick 2, counter's tilth.storage.n is 1, and 2 in the plain run The likely cause: a local that holds a function"
expect "a save shows it too" says "FAILED saved and loaded At tick 2"
expect "the other ways pass" says "ok repeated.*ok on more threads.*ok with views on"
plant list <<<"$HIDDEN"' tilth.on("tick", function() tilth.map():tile(1, 2).f = add() end)'
expect "a tile is named" says 'list:f at tile 1, 2 of map 1 is 1, and 2'
plant peeking <<<'tilth.readout("r", function() tilth.storage.looked = true end)'
expect "and a view that writes" says "FAILED with views on At tick 1: peeking/init.lua:2: writing to tilth.storage"
plant clumsy <<<'tilth.action("a", { tile = true }, function(args) args.tile.g = 1 end) tilth.tool("a", { action = "a" })'
expect "the random player finds a broken tool" says "clumsy/init.lua:2: .*\"g\""
plant endless <<<'tilth.ending("e", function() return tilth.variable.lives end)'
expect "and a broken ending" says "FAILED with views on At tick 1: endless/init.lua:2"
plant unloadable <<<'x = = 1'
for name in one two; do
    write_mod $name $name '"moss"' <<<"tilth.patch('moss:rock', { color = '#${#name}0${name//[a-z]/1}0' })"
done
expect "clashing patches fail" ends 1 check one two --mod moss --ticks 1
expect "with both places" says "FAILED no patches clash two/init.lua:1: .* one/init.lua:1"
write_mod fine fine "" <<'END'
local scratch, squares = 0, {}
tilth.on("tick", function(event)
  squares[event.tick] = squares[event.tick] or event.tick ^ 2
  scratch = scratch + squares[event.tick] ^ 0.25
  tilth.storage.list = { scratch, nil, nil, nil, nil, nil, nil, #(tilth.storage.list or "") }
end)
END
expect "a cache, a running total and a list with holes pass" ends 0 check fine --ticks 12

ends 0 explain rock --mod moss --mod one
expect "explain gives each setter, newest first" \
    says 'color = "#301110" one/init.lua:1 was "#8a8578" moss/init.lua:10 soft = true moss/init.lua:10'
expect "and suggests a name" eval 'ends 1 explain rokc --mod moss && says moss:rock'
write_mod sums sums "" <<'END'
tilth.tile("t") tilth.field("f") tilth.scenario("s", { width = 2, height = 1, fill = "t" })
tilth.rule("add", function(tile) tile.f = tile.f + 3 + tile.x end)
tilth.rule("idle", function(tile) tile.f = tile.f end)
tilth.on("tick", { name = "take" }, function() tilth.map():tile(1, 0).f = tilth.map():tile(1, 0).f - 0.5 end)
tilth.readout("note", function() return '=SUM(A1), "x"' end)
END
ends 0 explain f --mod sums --tile 1,0 --tick 3
expect "it says what changed a tile" says "7 before [+]4 rule sums:add -0.5 handler sums:take 10.5 after"
expect "and refuses one off the map" ends 1 explain f --mod sums --tile 5,0
reason() { ends 0 explain "$1" --mod "$root/mods/colony" --tile "$2" --tick 9 && says "$3"; }
expect "it says what bounds a region" reason room 12,10 "70 tiles.* 2 colony:door around it"
expect "which way a distance goes" reason to_food 14,13 "[+]3 into 14, 14 colony:door"
expect "and which light is hidden" reason lit 21,9 "hidden from 14, 9"
ends 0 explain add --mod sums --code
expect "it prints a rule with its lanes" says "int8 v. = x .* float32 sums:f = v"
expect "and only a rule" eval 'ends 2 explain f --mod sums --code && says "is for a rule"'
ends 0 profile sums --ticks 4
expect "profile counts calls and chunks" says "1.00 1.0 rule sums:add"
write_mod herd herd "" <<'END'
tilth.tile("t") tilth.component("age", { fields = { ticks = 0 } })
tilth.scenario("s", { width = 2, height = 1, fill = "t", setup = function()
  for _ = 1, 50 do tilth.spawn({ age = {} }) end
end })
tilth.on("tick", { name = "grow", component = "age" }, function(event)
  local age = event.entity.age
  for _ = 1, 200 do age.ticks = age.ticks + 1 end
  --
end)
END
ends 0 profile herd --ticks 10
expect "it shows a handler's costly line" says "In the handler herd:grow: [0-9]*% herd/init.lua:7 for _ = 1, 200"
expect "and that it could be a rule" says "could be an entity rule"
sed -i 's/--$/tilth.storage.last = age.ticks/' herd/init.lua
expect "but not if it uses storage" eval 'ends 0 profile herd --ticks 10 && says herd:grow: && ! says "entity rule"'
ends 0 profile sums --ticks 4 --json
expect "and names the slowest tick" grep -q '"slowest": *{.*"tick": *[1-4]' out

ends 0 run --mod sums --ticks 4 --every 2 --csv t.csv --total f --total t --total note
expect "totals are written as CSV, and text stays text" diff t.csv - <<'END'
tick,sums:f,sums:t,sums:note
0,0,2,"'=SUM(A1), ""x"""
2,13,2,"'=SUM(A1), ""x"""
4,26,2,"'=SUM(A1), ""x"""
END
expect "a wrong total is wrong usage" ends 2 run --mod sums --csv t.csv --total g
expect "and leaves the table" grep -q ^4,26 t.csv
for flag in --csv --png --save --record; do
    expect "$flag spares a file of another kind" ends 1 run --mod sums $flag sums/init.lua
done
expect "which is whole" ends 0 run --mod sums

ends 0 run --mod sums --ticks 9 --record run.replay
cp -r sums later
expect "diff finds nothing in a copy" eval 'ends 0 diff run.replay sums later && says "same to the end"'
echo 'tilth.rule("late", { every = 6 }, function(tile) tile.f = tile.f + tile.x end)' >>later/init.lua
ends 0 diff run.replay sums later --png diff.png
expect "and where two versions part" says \
    "part at tick 6: sums:f at tile 1, 0 of map 1 is 21 in the old and 22 in the new.*field sums:f 58.5 59.5 [+]1 .*the 1 tile in"
expect "it draws them" grep -q PNG diff.png

mkdir moss/locale
"$bin/tilth" texts moss | sed 's/\["Moss"\] = ""/["Moss"] = "Moos"/' >de.lua
mv de.lua moss/locale
ends 0 run --mod moss --language de_AT
expect "a catalog from texts translates" says "^Moos: 1"

ends 0 run --mod moss --ticks 20 --json && mv out plain
cp -r moss "moss é" && touch -d 2001-01-01 "moss é/init.lua" && chmod 700 "moss é/mod.lua"
touch "moss é/init.lua~" "moss é/.DS_Store" "moss é/old.zip"
expect "a mod is packed" ends 0 pack moss
TZ=Asia/Tokyo ends 0 pack "moss é" -o again.zip
expect "to the same bytes, whatever the dates, the zone and the litter" cmp moss-0.1.0.zip again.zip
expect "which run as the folder does" eval 'ends 0 run --mod again.zip --ticks 20 --json && cmp out plain'
expect "with their tests" ends 0 test again.zip
expect "a mod that does not load is not packed" eval 'ends 1 pack unloadable -o again.zip && says init.lua:2'
expect "and the old zip stays" cmp moss-0.1.0.zip again.zip
write_mod art art "" <<<'tilth.sprite("s", { image = "./art/t.png" }) tilth.tile("t", { sprite = "s" })
tilth.scenario("s", { width = 4, height = 4, fill = "t" })'
expect "nor is one that lacks a picture" eval 'ends 1 pack art && says "t.png, which is not there"'
mkdir art/art && ends 0 run --mod moss --png art/art/t.png && ends 0 pack art -o art.zip
sed 's,art/t,art\\t,g' art.zip >backslashes.zip
for archive in art.zip backslashes.zip; do
    [[ -x $bin/tilth-demo ]] || break
    "$bin/tilth-demo" --mod art --screenshot folder.png
    "$bin/tilth-demo" --mod $archive --screenshot zipped.png >out 2>err
    expect "the picture in $archive is found" eval 'test ! -s err && cmp folder.png zipped.png'
done

command -v zip >/dev/null || { finish && skip "needs zip for the rest"; }
zip -qr within.zip moss
(cd moss && zip -qr ../Flat.ZIP .)
sed 's,moss/,moss\\,g' within.zip >windows.zip
for archive in within.zip Flat.ZIP windows.zip; do
    expect "$archive runs" ends 0 run --mod $archive --ticks 20 --json
    expect "to the same hash" cmp out plain
done
expect "its tests run" ends 0 test within.zip
head -c 200 within.zip >cut.zip
expect "a damaged archive is named" eval 'ends 1 run --mod cut.zip && says "cut.zip.*zip archive"'
write_mod prying prying "" <<<'tilth.sprite("s", { image = "../diff.png" })'
expect "no picture is outside its mod" eval 'ends 1 run --mod prying && says "prying/init.lua:1: .*within the mod"'
finish
