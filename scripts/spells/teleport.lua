-- Moves the caster alone to a free tile in sight.
local teleport = {}

---@param cast Cast
function teleport.cast(cast)
  if spell.may_teleport(cast, cast.location) and spell.pay(cast) then
    spell.show(cast)
    spell.teleport(cast, cast.location)
    spell.show(cast)
  end
end

return teleport
