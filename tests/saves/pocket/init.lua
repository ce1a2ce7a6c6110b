-- A save beside this folder has this mod's locals, so not even a comment here may change.

local Purse = {}
Purse.__index = Purse

function Purse:count()
  return #self.coins
end

local ticks, purse = 0, nil

tilth.on("tick", function()
  purse = purse or setmetatable({ coins = {} }, Purse)
  ticks, tilth.storage.purse = ticks + 1, purse
  table.insert(purse.coins, math.floor(ticks / 2))
end)

tilth.view("all", function()
  local which = purse == tilth.storage.purse and "the same" or "another"
  return ("%d ticks, %d coins, %s purse"):format(ticks, tilth.storage.purse:count(), which)
end)
