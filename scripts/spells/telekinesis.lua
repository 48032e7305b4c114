-- Sets off a trap from a safe distance, or else swings a door or opens a container.
local chests = require("common.chests")

local telekinesis = {}

local BLAST = 0x36BD

---@param cast Cast
function telekinesis.cast(cast)
  if chests.is_trapped(cast.target) then
    if spell.pay(cast) then
      spell.show(cast)
      chests.keep_for(cast.target, cast.caster)
      chests.disarm(cast.target)
      effect.at(cast.location, BLAST)
      mobile.message(cast.caster, { id = "spell-telekinesis-sprung" })
    end
  elseif spell.may_open(cast) and spell.pay(cast) then
    spell.show(cast)
    spell.open(cast)
  end
end

return telekinesis
