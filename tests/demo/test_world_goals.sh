# Plays the wide world from the title screen to its goals, and the first steps of the Homestead.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

x=0 y=0
find_explorer() { read -r x y < <(value_of avatar); }

# Streets with a row of buildings on each side, south of the explorer. Any tile that is not wild
# is left out.
found_town() {
    find_explorer
    keys b
    build Residential $((x - 12)) $((y + 2)) $((x + 12)) $((y + 2))
    build Industrial $((x - 12)) $((y + 5)) $((x - 3)) $((y + 5))
    build Commercial $((x + 2)) $((y + 5)) $((x + 12)) $((y + 5))
    build Residential $((x - 12)) $((y - 8)) $((x + 12)) $((y - 8))
    build Commercial $((x - 8)) $((y + 8)) $((x + 8)) $((y + 8))
    keys Escape
    see "a green town grows" "^goal Grow a green town: done"
}

is_at() { [[ $(value_of avatar) == "$1" ]]; }

# The goal leads the view to a landmark, and a click sends the explorer there.
find_landmarks() {
    local place
    press Goals
    while hides "^goal Find landmarks: done"; do
        keys Escape
        press "Show me"
        place=$(value_of selected)
        keys w
        # shellcheck disable=SC2086
        click $place
        expect "the explorer reaches a landmark" eventually is_at "$place"
    done
    keys Escape Home
}

# Until the goal knows of a landmark.
explore_eastward() {
    local leg turn
    keys w Page_Down Page_Down Page_Down Page_Down
    for ((leg = 0; leg < 12; leg++)); do
        shows "Show me" && return
        find_explorer
        for turn in 0 -9 -18 9; do
            point_at $((x + 30)) $((y + turn))
            shows "^preview 1" && break
        done
        xdotool click 1
        expect "the explorer walks on" eventually is_at "$((x + 30)) $((y + turn))"
    done
}

# Puts up a museum near the explorer, and shows in it what the landmarks held.
run_museum() {
    local offset
    expect "the town pays for a deed" eventually has_money 2800
    find_explorer
    keys space e
    press "Museum [0-9]+"
    keys d
    press Museum
    for offset in 7 -7 9 -9; do
        point_at $((x + offset)) "$y"
        shows "^preview 1" && break
    done
    xdotool click 1
    keys Escape
    click $((x + offset)) "$y"
    press "Walk in"
    keys space
    see "the explorer walks in" "^map ([2-9]|[1-9][0-9])"
    keys space
    click 9 5
    while shows "^button .* Leave "; do
        press "Leave [^|]*"
    done
    shot museum
    keys Escape e
    press "A month"
    shows "^goal Run an estate that pays: done" || press "A month"
}

play_world() {
    keys plus plus plus plus plus
    found_town
    shot town
    [[ $1 != Endless ]] || explore_eastward
    find_landmarks
    run_museum
    see "the estate pays" "^goal Run an estate that pays: done"
    see "and a milestone is left" "^goal Reach the next milestone: [0-9]+ of"
    keys F10
    back_to_title
}

# The dangers are real, and when they strike depends on the tick of each click.
start_demo --autosave 0 --set biomes:danger=0
for scenario in World Wilds Endless; do
    begin_scenario $scenario
    play_world $scenario
done

begin_scenario "7. Homestead"
keys space x
press Farm
drag 6 7 6 9
keys z
press Farm
begin_drag 5 7 9 9
see "a zone can be drawn out from its edge" "^preview 12 "
end_drag
keys Escape
click 9 9
see "its register has moved along" "Remove this zone"
shot homestead
click 16 5
press "Leave 12 wood, at 4"
keys Escape e
press "A month"
see "the month has a statement" "^message Last month the estates made .*shop"
keys Escape
click 16 5
press "Remove this zone"
keys w space
click 10 11
see "the explorer walks out" "^map 1$"
end_demo
finish
