-- Ends a poison. The stronger it is, the more skill that takes.
local cure = {}

---@param cast Cast
function cure.cast(cast)
  local level = spell.poison_level(cast.target)
  if not level then
    mobile.refuse(cast.caster, { id = "spell-cure-no-poison" })
    return
  end
  if not spell.pay(cast) then
    return
  end
  spell.show(cast)
  if math.random() * 100 < (10000 + 75 * cast.skill - 1750 * level) / 100 then
    spell.cure(cast.target)
    mobile.message(cast.target, { id = "spell-cure-cured" })
    if cast.target ~= cast.caster then
      mobile.message(cast.caster, { id = "spell-cure-cured-target" })
    end
  else
    mobile.message(cast.caster, { id = "spell-cure-failed" })
  end
end

return cure
