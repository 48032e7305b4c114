-- For some `seconds`, a container bursts on whoever opens it next. It never kills.
local trap = {}

local BLAST = 0x36BD
local BANG = 0x307

---@param cast Cast
function trap.cast(cast)
  if spell.may_ward(cast, "trap") and spell.pay(cast) then
    spell.show(cast)
    spell.ward(cast, "trap", cast.props.seconds)
    mobile.message(cast.caster, { id = "spell-trap-set" })
  end
end

---Its caster takes one hit, which is enough to break a paralysis. Others are hurt only in the wilds of Felucca.
---@param cast Cast
---@return integer
local function damage_of(cast)
  if cast.target == cast.caster then
    return 1
  end
  local is_lawless = cast.location.map == "felucca" and not spell.is_guarded(cast.location)
  return is_lawless and math.random(5, 10) + math.floor(cast.skill / 10) or 0
end

---@param cast Cast
---@param container ItemId
function trap.spring(cast, container)
  local stats = mobile.stats(cast.target)
  local damage = math.min(damage_of(cast), stats and stats.hits - 1 or 0)
  effect.at(item.location(container) or cast.location, BLAST)
  effect.sound(cast.target, BANG)
  mobile.message(cast.target, { id = damage > 0 and "spell-trap-sprung" or "spell-trap-harmless" })
  if damage > 0 then
    combat.hurt(cast.target, damage, nil, cast.name)
  end
end

return trap
