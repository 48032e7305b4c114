-- Keeps all but the caster from a container on the ground, for some `seconds`.
local lock = {}

---@param cast Cast
function lock.cast(cast)
  if spell.may_ward(cast, "lock") and spell.pay(cast) then
    spell.show(cast)
    spell.ward(cast, "lock", cast.props.seconds)
    mobile.message(cast.caster, { id = "spell-lock-done" })
  end
end

return lock
