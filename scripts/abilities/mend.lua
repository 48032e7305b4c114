-- Gives back a `percent` of the pet's hits, or with `for_owner` of its owner's. With `cures`, it ends poison too.
local mend = {}

local SPARKLE = 0x376A

---@param use AbilityUse
function mend.use(use)
  local patient = use.props.for_owner and use.owner or use.pet
  local stats = mobile.stats(patient)
  if not stats then
    return
  end
  if use.props.cures then
    combat.cure(patient)
  end
  combat.heal(patient, math.ceil(stats.hits_max * use.props.percent / 100))
  effect.around(patient, SPARKLE)
end

return mend
