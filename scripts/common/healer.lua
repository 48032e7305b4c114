-- A hireling who bandages its owner's company.
local company = require("common.company")

local healer = {}

-- With less, most bandages would be wasted.
local LEAST_SKILL = 30
-- A share of full hits.
local WORTH_A_BANDAGE = 0.75

---@param me MobileId
---@return boolean
function healer.is_skilled(me)
  return math.max(skill.value(me, "healing"), skill.value(me, "veterinary")) >= LEAST_SKILL
end

---The worst hurt whom it has the skill for. It leaves a fight only for one in peril, and a post for nobody.
---@param me MobileId
---@param owner MobileId
---@return MobileId?
local function neediest(me, owner)
  local patient, worst = nil, combat.target(me) and company.IN_PERIL or WORTH_A_BANDAGE
  local stays = pet.order(me) == "stay"
  for _, member in ipairs(company.near(me, owner)) do
    local is_person = mobile.is_player(member) or mobile.is_human(member)
    local can_treat = skill.value(me, is_person and "healing" or "veterinary") >= LEAST_SKILL
    local can_reach = world.line_of_sight(me, member) and (not stays or world.within(me, member, 1))
    if can_treat and can_reach and company.health(member) < worst then
      patient, worst = member, company.health(member)
    end
  end
  return patient
end

---Returns whether it is busy with a patient.
---@param me MobileId
---@param owner MobileId
---@return boolean
function healer.tend(me, owner)
  local begun = combat.patient(me)
  local patient = begun or (item.count(me, "bandage") > 0 and neediest(me, owner))
  local at = patient and world.within(me, patient, company.RANGE) and mobile.location(patient)
  if not (patient and at) then
    return false
  end
  if pet.order(me) ~= "stay" then
    -- Two steps in a turn, to catch up with a patient who moves.
    npc.walk_to(me, at, 1, true)
    if npc.walk_to(me, at, 1, true) == "blocked" then
      return false
    end
  end
  if not begun and combat.bandage(me, patient) and item.count(me, "bandage") == 0 then
    npc.say(me, { id = "hireling-last-bandage" })
  end
  return patient ~= me
end

return healer
