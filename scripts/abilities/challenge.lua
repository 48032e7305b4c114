-- Turns a creature that struck the owner on the pet, and keeps it there with so much `threat`.
local challenge = {}

---@param use AbilityUse
function challenge.use(use)
  npc.play_sound(use.pet, "start_attack")
  if not mobile.is_player(use.foe) then
    combat.add_threat(use.foe, use.pet, use.props.threat)
    combat.attack(use.foe, use.pet)
  end
end

return challenge
