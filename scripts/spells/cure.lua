-- Ends a poison. The stronger it is, the more skill that takes.
local cure = {}

-- What each point of skill adds to the chance, and each level of poison takes from it.
local PER_SKILL = 0.0075
local PER_LEVEL = 0.175

---@param cast Cast
function cure.try(cast)
  spell.show(cast)
  if math.random() < 1 + PER_SKILL * cast.skill - PER_LEVEL * (spell.poison_level(cast.target) or 0) then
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
