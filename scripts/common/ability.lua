-- What the scripts of pets' abilities share.
local nearby = require("common.nearby")
local sides = require("common.sides")

local ability = {}

---The `damage` of its props, and `per_level` more for each of the pet's levels.
---@param use AbilityUse
---@return integer
function ability.damage(use)
  return math.floor(use.props.damage + use.props.per_level * use.level)
end

---The foe, and with `tiles` in its props every other one that near who fights the pet or its side. No bystander is hit.
---@param use AbilityUse
---@return MobileId[]
function ability.foes(use)
  local foes = { use.foe }
  if not use.props.tiles then
    return foes
  end
  for _, other in ipairs(nearby.mobiles(use.pet, use.props.tiles)) do
    local victim = combat.target(other)
    local is_hostile = other ~= use.foe and victim ~= nil and sides.player_of(victim) == use.owner
    if is_hostile and combat.is_fair_game(use.pet, other) and world.line_of_sight(use.pet, other) then
      table.insert(foes, other)
    end
  end
  return foes
end

return ability
