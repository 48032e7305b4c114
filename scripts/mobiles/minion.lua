-- What a boss calls to its side. An alarm takes it away again, even after a restart.
local minion = {}

local SMOKE = 0x3728

---@param me MobileId
function minion.vanish(me)
  local here = mobile.location(me)
  if here then
    effect.at(here, SMOKE)
  end
  npc.delete(me)
end

return minion
