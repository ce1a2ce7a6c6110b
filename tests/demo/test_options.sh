# Tooltips, options, keys, sound and saves; and a window that does not wait for a tick.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

write_mod "$saves/mods/lingo" lingo '"city"' </dev/null
mkdir "$saves/mods/lingo/locale"
echo 'return { Money = "Geld" }' >"$saves/mods/lingo/locale/de.lua"
has_option() { grep -qE "$1" "$saves/options.json"; }
has_sound() { [[ $(tr -d '\0' <sound.raw | head -c 1000 | wc -c) == 1000 ]]; }

export SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=sound.raw
start_demo --scenario city:valley --paused
move_to 20 400
see "a tool's tooltip has its name, key, price and purpose" \
    "^button .* Mark[|]Mark \(M\)[|][0-9]+ a tile[|]Click or drag"
keys b
see "and so has a choice's" "^button .* Road[|]Road \(8\)[|]Costs 2; upkeep .* a day[|]Joins"
expect "nothing has sounded yet" eval '! has_sound'
keys 8
begin_drag 2 8 5 8
see "a ghost leaves out the road that is there" "^preview 3 costs 6"
shot ghost
xdotool mouseup 1
see "a drag that succeeds shows no refusal under the cursor" "^just acted 1"
expect "and says nothing of the tile that it began on" hides "^notice"
expect "building makes a sound" eventually has_sound
point_at 4 8
see "a refusal shows once the cursor moves on" "^just acted 0"

for speed in 2 4 8 16; do
    press Faster
    see "each speed is twice the last" "^speed $speed×"
done

keys F1
press Build
keys r
expect "a key that is taken is exchanged" eventually has_option '"city:rewilder": "B"'
shot keys
keys Escape r
expect "and works" eventually title_has "Build - Plain"
keys F10
press Options
press "Volume: next"
press "Autosave: previous"
shot options
expect "options are kept" eventually eval "has_option 'volume.: 60' && has_option 'autosave.: 30'"
keys Escape F5
expect "a save has a picture" eventually test -s "$saves/save.tilth.png"
end_demo

export SDL_AUDIODRIVER=none_such
start_demo --autosave 0
press Saves
shot saves
press Mods
press lingo
keys space
press Options
press "Language of the mods: next"
keys Escape
press "New game"
begin_scenario "2. Valley"
see "the language that was chosen is used" "^status Geld"
keys r
expect "and so are the keys" eventually title_has "Build - Plain"
click 5 5
expect "no audio device is no error" test ! -s err
expect "a flag does not change what is kept" has_option 'autosave.: 30'
end_demo

echo '{ "volume": 20,, }' >"$saves/options.json"
start_demo
press Options
press "Volume: next"
expect "a broken file of options is named" grep -q "options.json is mended" err
expect "and left as it is" has_option '20,,'
kill -TERM "$demo" && wait "$demo"
rm "$saves/options.json"

# This tick cannot end until its output is read.
write_mod stuck stuck '"city"' <<'END'
tilth.on("tick", function(event)
  for _ = 1, event.tick == 3 and 500 or 0 do print(("x"):rep(1000)) end
end)
END
rm out && mkfifo out && exec 7<>out
start_demo --autosave 0 --mod stuck --scenario city:small_town --zoom 100 --paused
keys period period space
is_stuck() { look_away && shows "^busy 1" && shows "^tick 2$"; }
eventually is_stuck
view=$(value_of view)
move_to 400 300 && xdotool mousedown 1 && move_to 500 300 && end_drag
see "the camera moves during a tick" "^view $((${view%% *} + 100)) "
press Menu
press Options
see "and the menus open" "^button .* Volume: next"
expect "while that tick is still running" is_stuck
cat <&7 >/dev/null &
see "which then ends" "^tick 3$"
end_demo
finish
