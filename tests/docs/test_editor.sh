# With the settings that "tilth new" writes, an editor reports mistakes, and nothing in a sound mod.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
command -v lua-language-server >/dev/null || skip "needs lua-language-server"

"$bin/tilth" new sound >/dev/null
cp "$root/docs/reference/farm.lua" sound/
cat >sound/more.lua <<'LUA'
local city = require("city:api")
tilth.tile("bakery", { groups = "developed", heat_made = 1.3 })
tilth.on("tick", function()
  local tile = tilth.map():tile(0, 0)
  tile.heat = tile.heat + tile.north.heat + tile:count("bakery")
  tilth.spawn({ tile = tile }).body.pounds = city.balance()
end)
LUA
cat >sound/wrong.lua <<'LUA'
tilth.field("smoke", { difusion = 0.1 })
tilth.rule("spread", function(tile) tile.smoke = tile:cuont("fire") end)
require("city:api").recepie("baking", {})
LUA
lua-language-server --check sound --checklevel=Warning --logpath log --metapath meta |
    tr '\r' '\n' | sed 's/\x1b\[[0-9;]*m//g' >out

expect "a misspelled option is reported" grep -q 'wrong.lua:1:.*no such option' out
expect "and a misspelled method" grep -q 'wrong.lua:2:.*no such method' out
expect "and a name that another mod does not offer" grep -q 'wrong.lua:3:.*recepie' out
expect "nothing else is" test "$(grep '\[Warning\]' out | grep -vc wrong.lua)" = 0
finish
