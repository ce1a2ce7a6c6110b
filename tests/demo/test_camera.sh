# The view of the wide world: the minimap and the camera's bounds.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

start_demo --autosave 0 --scenario biomes:world
see "the view begins at the farm" "^middle 25[01] 25[01]$"
read -r left top shrink < <(value_of minimap)

on_minimap() { echo "$((left + $1 / shrink)) $((top + $2 / shrink))"; }
# shellcheck disable=SC2046
is_fogged() { [[ $(pixel $(on_minimap "$1" "$2")) == "$(pixel $(on_minimap 90 400))" ]]; }
is_clear() { ! is_fogged "$@"; }
# shellcheck disable=SC2046
look_at() { move_to $(on_minimap "$1" "$2") && xdotool click 1 && look_away; }
console() { keys F12 && type_line "$1" && keys F12; }

expect "the minimap hides what is not explored" is_fogged 420 90
console 'require("biomes:api").place_explorer(map:tile(417, 96))'
look_at 150 300
see "a click on it moves the view" "^middle 150 300$"
expect "it shows what is explored" eventually is_clear 426 96

look_at 0 0
see "the view stops at the northwest corner" "^view (69|7[01]) [0-9]{2} "
corner=$(value_of middle)
move_to 400 300 && xdotool mousedown 1 && move_to 600 500 && end_drag
expect "and cannot be dragged past it" shows "^middle $corner$"

keys Home
press Goals
press "Show me"
read -r x y < <(value_of selected)
see "a goal leads to a landmark" "^middle ($x|$((x + 1))) ($y|$((y + 1)))$"
expect "which is seen from afar" is_clear "$x" "$y"
xdotool keydown Down
see "the view comes back when the explorer walks" "^middle 41[78] (9[6-9]|1[0-9][0-9])$"
xdotool keyup Down

end_demo
finish
