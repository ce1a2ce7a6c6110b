-- The functions of mods/wolves, called from ordinary handlers.

for _, name in ipairs({ "sheep", "wolf" }) do
  local act = tilth.get("rule", name).run
  tilth.disable("rule", name)
  tilth.on("tick", function()
    for animal in tilth.entities({ prototype = name }) do
      act(animal)
    end
  end)
end
