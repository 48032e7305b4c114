-- Ends a poison. The stronger it is, the more skill that takes.
local cure = {}

---@param cast Cast
function cure.cast(cast)
  local level = spell.poison_level(cast.target)
  if not level then
    mobile.refuse(cast.caster, "There is no poison to cure.")
    return
  end
  if not spell.pay(cast) then
    return
  end
  spell.show(cast)
  if math.random() * 100 < (10000 + 75 * cast.skill - 1750 * level) / 100 then
    spell.cure(cast.target)
    mobile.message(cast.target, { cliloc = 1010059, text = "You have been cured of all poisons." })
    if cast.target ~= cast.caster then
      mobile.message(cast.caster, { cliloc = 1010058, text = "You have cured the target of all poisons!" })
    end
  else
    mobile.message(cast.caster, { cliloc = 1010060, text = "You have failed to cure your target!" })
  end
end

return cure
