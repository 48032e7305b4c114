-- Ends a poison. The stronger it is, the more skill that takes.
local cure = {}

---@param cast Cast
function cure.try(cast)
  spell.show(cast)
  if math.random() * 100 < (10000 + 75 * cast.skill - 1750 * (spell.poison_level(cast.target) or 0)) / 100 then
    spell.cure(cast.target)
    mobile.message(cast.target, { id = "spell-cure-cured" })
    if cast.target ~= cast.caster then
      mobile.message(cast.caster, { id = "spell-cure-cured-target" })
    end
  else
    mobile.message(cast.caster, { id = "spell-cure-failed" })
  end
end

---@param cast Cast
function cure.cast(cast)
  if not spell.poison_level(cast.target) then
    mobile.refuse(cast.caster, { id = "spell-cure-no-poison" })
  elseif spell.pay(cast) then
    cure.try(cast)
  end
end

return cure
