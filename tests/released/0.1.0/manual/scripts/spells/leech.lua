-- scripts/spells/leech.lua
local leech = {}

---@param cast Cast
function leech.cast(cast)
  if spell.pay(cast) and not spell.resists(cast) then
    spell.show(cast)
    spell.harm(cast, cast.props.hits)
    spell.heal({ spell = cast.spell, caster = cast.caster }, cast.props.hits)
  end
end

return leech
