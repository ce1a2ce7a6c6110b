-- Whether a type is in a group, for code that has the type's name and no tile.

---@param type_name string
---@param group string
---@return boolean
return function(type_name, group)
  for _, word in ipairs(tilth.get("tile", type_name).groups or {}) do
    if word == group then
      return true
    end
  end
  return false
end
