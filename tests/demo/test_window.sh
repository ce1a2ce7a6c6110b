# Plays Half-Earth, and judges by the pixels on the screen alone.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

cp -r "$root/base_content/city" city
echo 'tilth.disable("sow_meadow") tilth.disable("succession") tilth.disable("migrate")' >>city/init.lua
cat >>city/init.lua <<'END'
for _, name in ipairs({ "residential", "industrial" }) do
  tilth.patch("tile", name, { sprite = {}, details = {}, over = name })
end
tilth.patch("tile", "wild", { soft = false })
tilth.disable("find_troubles")
END
start_demo --mod city --paused

is() { [[ $(color_of "$1" "$2") == "$3" ]]; }
differs() { ! is "$@"; }

wild=4a9d5f home=cfc9bf factory=63605f
expect "the window opens, paused" eventually title_has "Select - Plain - paused at tick 0"
look_away
expect "the land starts wild" eventually is 5 5 $wild

point_at 1 1
expect "the tile under the cursor is highlighted" eventually differs 1 1 $wild
click 1 1
expect "a clicked tile changes color" eventually differs 1 1 $wild
xdotool key Escape
expect "Esc drops the selection" eventually is 1 1 $wild

xdotool key b
expect "b enters build mode" eventually title_has "Build - Plain"
drag 0 0 3 0
xdotool key 3
for tile in "5 4" "4 5" "6 5" "5 6"; do
    # shellcheck disable=SC2086
    click $tile
done
look_away
expect "a drag builds a row of homes" eventually is 2 0 $home
expect "the chosen type is built" eventually is 5 6 $factory

xdotool key period period
expect "ticks can be taken one at a time" eventually title_has "paused at tick 2$"
xdotool key Escape space plus plus plus plus plus
expect "enclosed land sickens as the game runs" eventually differs 5 5 $wild
expect "open land does not" is 8 8 $wild

xdotool key Tab
expect "Tab shows the heat map" eventually title_has "Select - Heat - running"
expect "in which the factories are warmer" eventually differs 5 4 "$(color_of 8 8)"
press Overlays
press "Wild health"
expect "its button offers the others" eventually title_has "Select - Wild health"
xdotool key shift+Tab shift+Tab
expect "Shift+Tab goes back" eventually title_has "Select - Plain"

sed -i 's/tile.health - damage + healing/tile.health - 50 + 0 * (damage + healing)/' city/heat.lua
expect "an edited rule applies at once" eventually is 8 8 8f6f3c
expect "with the city intact" eventually is 5 4 $factory
echo "x = = 1" >>city/heat.lua
expect "a reload error is reported" eventually title_has "running - error in a mod"
expect "with file and line" grep -qE 'city/heat.lua:[0-9]+: ' err
banner_shows() { [[ $(pixel 900 62) == 4[0-9a]1* ]]; }
expect "over the map" eventually banner_shows
cp "$root/base_content/city/heat.lua" city/heat.lua
expect "the fix clears it" eventually title_has "running$"
expect "and the land heals" eventually is 8 8 $wild

press Rewild
expect "a button enters rewilding mode" eventually title_has "Rewild - Plain"
click 5 4
expect "rewilded land recovers" eventually is 5 4 $wild
expect "and so does the land that it enclosed" eventually is 5 5 $wild

xdotool key Escape space F5
expect "F5 saves in the user's data folder" eventually test -s "$saves/save.tilth"
xdotool key b && click 8 8
expect "a home is built after the save" eventually is 8 8 $home
xdotool key F9
expect "F9 loads the save" eventually is 8 8 $wild
xdotool key period && click 8 7
expect "another is built" eventually is 8 7 $home
xdotool key BackSpace
expect "Backspace rewinds" eventually is 8 7 $wild
click 7 8
eventually is 7 8 $home

kill -TERM "$demo"
expect "it quits cleanly" wait "$demo"

"$bin/tilth-demo" --mod city --paused >out 2>err &
demo=$!
eventually title_has "paused at tick 0"  && xdotool key F8
expect "and the next run finds the game in the autosave" eventually is 7 8 $home
xdotool key period
kill -TERM "$demo" && wait "$demo"
expect "whose place a later game takes without losing it" test -s "$saves/earlier-autosave.tilth"
finish
