# Plays the city's scenarios from the title screen: to a victory, and to a defeat.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

start_demo --autosave 0
keys Return
see "Enter starts Half-Earth, at its first lesson" "^goal Build four homes: 0 of 4"
keys b plus plus plus plus plus
drag 0 0 1 1
see "a drag builds an area" "^goal Build four homes: done"
build Industrial 4 0
see "people move in" "^goal Give them work: done"
build Residential 3 1 5 1
build Residential 3 2
build Residential 5 2
build Residential 4 3
see "an enclosed park sickens" "^goal Make a park sick: done"
shot lessons
keys r
drag 3 2 4 3
see "and heals when it is opened" "^goal Heal it: done"
keys b
build Residential 4 4 7 7
see "a solid block overheats" "^goal Overheat a home: done"
see "which an alert says" "^alert .* too hot to live in"
keys r
drag 0 0 9 9
keys b
for columns in "0 1" "4 5" "9 9"; do
    read -r west east <<<"$columns"
    build Industrial "$west" 4 "$east" 4
    build Commercial "$west" 9 "$east" 9
    build Residential "$west" 0 "$east" 8
done
see "Half-Earth is won, with a score" "^ending Every goal was reached"
shot won_half_earth
expect "which is kept" eventually grep -qE '"city:half_earth": [1-9]' "$saves/options.json"
press "Next: 2. Valley"
see "the next scenario begins" "^goal Found a village"
expect "with none of the last one's messages" hides "^message Goal reached"

keys space b
begin_drag 3 7 6 7
see "a preview gives the cost" "^preview 4 costs 80; upkeep 0.4 a day$"
end_drag
see "which is paid" "^status Money: 520"
build Industrial 5 9
keys Escape space
press "[0-9] buildings have no road to the highway"
see "an alert leads to its place" "^selected [4-6] [79]$"
keys b
build Road 3 8 6 8
build Residential 0 7 2 7
build Industrial 1 9 4 9
keys plus plus plus plus
see "a village grows" "^goal Found a village: done"
keys space F5
samples=$(value_of samples)
keys ctrl+r
see "another game has no messages" "^tick 0$"
expect "and no charts" eval 'hides "^message" && shows "^samples 1$"'
keys F9
see "a save has its messages" "^message Goal reached: Found a village"
expect "and its charts" test "$(value_of samples)" -ge $((samples - 1))

keys Escape u
for _ in 1 2 3; do
    press "Borrow 250"
done
shot budget
keys Escape b
build School 0 1 5 3
keys Escape plus plus plus plus space
see "an alarm slows the game" "^speed 2×"
keys plus plus plus plus
see "bankruptcy ends the game" "^ending The town went bankrupt"
shot lost
press "Go back to tick [0-9]+"
expect "going back takes the defeat back" eventually hides ^ending
keys F10
back_to_title

begin_scenario "Small town"
keys r plus plus plus plus plus
drag 11 1 12 5
drag 15 1 16 5
keys b
build Residential 14 3
build Residential 17 1 18 5
win small_town

begin_scenario "Grown town"
see "the grown town is lived in" "^status Residents: [0-9]{3}$"
keys F3 plus plus plus plus
see "its charts include the wild land" "^button .* Wild health"
keys F10
back_to_title

press Mods
press City
scroll_to_size() { shows "city:large_city_side" || ! xdotool mousemove 900 500 click --repeat 8 --delay 1 5; }
expect "the wheel reaches a mod's last setting" eventually scroll_to_size
move_to 900 500
press ".*[|]city:large_city_side"
type_line 120
press "New game"
begin_scenario "Large city"
see "the large city has the size that was set" "^status Residents: [0-9]{4}$"
end_demo
finish
