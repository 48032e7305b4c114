-- Sends away the target, a summon, or the summons within some `tiles`. Only another's can resist.
local area = require("common.area")

local dispel = {}

---@param cast Cast
---@return Cast[]
local function summons(cast)
  if not cast.props.tiles then
    return spell.is_summon(cast.target) and { cast } or {}
  end
  return area.find(cast, cast.props.tiles, function(who)
    return spell.is_summon(who) == true and (pet.owner(who) == cast.caster or combat.is_fair_game(cast.caster, who))
  end)
end

---@param cast Cast
function dispel.cast(cast)
  local found = summons(cast)
  if not area.pay(cast, found, "spell-dispel-no-summon") then
    return
  end
  for _, each in ipairs(found) do
    spell.show(each)
    if pet.owner(each.target) == cast.caster or (spell.provoke(each) and not spell.resists(each)) then
      spell.dispel(each.target)
    end
  end
end

return dispel
