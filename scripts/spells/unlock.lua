-- Ends a magic lock, or opens that of a treasure chest, up to the `hardest_lock`. It never opens a padlock.
local chests = require("common.chests")

local unlock = {}

---@param cast Cast
---@return string? id of a message
local function refusal(cast)
  local lock = chests.lock(cast.target)
  if not lock then
    return not spell.has_ward(cast.target, "lock") and "spell-unlock-no-lock" or nil
  elseif lock > cast.props.hardest_lock then
    return "spell-unlock-too-fine"
  end
  return lock > cast.skill * 0.8 and "spell-unlock-too-hard" or nil
end

---@param cast Cast
function unlock.cast(cast)
  local why_not = refusal(cast)
  if why_not then
    mobile.refuse(cast.caster, { id = why_not })
  elseif spell.pay(cast) then
    spell.show(cast)
    spell.remove_ward(cast.target, "lock")
    if chests.lock(cast.target) then
      chests.keep_for(cast.target, cast.caster)
      chests.unlock(cast.target)
    end
    mobile.message(cast.caster, { id = "spell-unlock-done" })
  end
end

return unlock
