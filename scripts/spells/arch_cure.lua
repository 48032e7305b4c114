-- Tries Cure on each poisoned friend within some `tiles`.
local area = require("common.area")
local cure = require("spells.cure")

local arch_cure = {}

---@param cast Cast
function arch_cure.cast(cast)
  local poisoned = area.find(cast, cast.props.tiles, function(who)
    return spell.poison_level(who) ~= nil and area.is_friend(cast, who)
  end)
  if area.pay(cast, poisoned, "spell-cure-no-poison") then
    for _, each in ipairs(poisoned) do
      cure.try(each)
    end
  end
end

return arch_cure
