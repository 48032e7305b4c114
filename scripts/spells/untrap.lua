-- Takes the trap off a container or a treasure chest.
local chests = require("common.chests")

local untrap = {}

---@param cast Cast
function untrap.cast(cast)
  if not chests.is_trapped(cast.target) then
    mobile.refuse(cast.caster, { id = "trap-none" })
  elseif spell.pay(cast) then
    spell.show(cast)
    chests.keep_for(cast.target, cast.caster)
    chests.disarm(cast.target)
    mobile.message(cast.caster, { id = "trap-removed" })
  end
end

return untrap
