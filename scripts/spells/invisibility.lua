-- Hides the caster, a member of their party, or a follower of either. Anyone else would be hidden against their will.
local duration = require("common.duration")

local invisibility = {}

---@param cast Cast
---@return boolean
local function is_on_casters_side(cast)
  local side = pet.owner(cast.target) or cast.target
  return cast.target == cast.caster or table.find(world.party(cast.caster), side) ~= nil
end

---@param cast Cast
function invisibility.cast(cast)
  if not is_on_casters_side(cast) then
    mobile.refuse(cast.caster, { id = "spell-invisibility-wrong-target" })
  elseif spell.pay(cast) then
    spell.show(cast)
    spell.hide(cast, duration.of(cast))
  end
end

return invisibility
