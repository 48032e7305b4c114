-- A pet that levels up. A kill is worth the victim's hits, and each level makes the pet tougher and its bite harder.
local levels = {}

local TOP_LEVEL = 10
local POINTS_PER_LEVEL = 100
local HITS_PER_LEVEL = 10
local DAMAGE_PER_LEVEL = 5

---@param me MobileId
---@param owner MobileId
---@param level integer
local function reach(me, owner, level)
  mobile.set_prop(me, "level", level)
  mobile.set(me, { max_hits = mobile.get(me).max_hits + HITS_PER_LEVEL })
  mobile.modify(me, "level", { label = "level " .. level, damage = (level - 1) * DAMAGE_PER_LEVEL })
  mobile.message(owner, { text = "{} has reached level {}.", args = { mobile.name(me), level } })
end

---@param me MobileId
---@param victim MobileId
function levels.on_mobile_killed(me, victim)
  local owner, level = pet.owner(me), mobile.get_prop(me, "level")
  -- Players and their followers are worth nothing, or two friends could farm each other.
  if not owner or level >= TOP_LEVEL or mobile.is_player(victim) or pet.owner(victim) then
    return
  end
  local points = (mobile.get_prop(me, "points") or 0) + mobile.get(victim).max_hits
  mobile.set_prop(me, "points", points)
  if points >= level * POINTS_PER_LEVEL then
    mobile.set_prop(me, "points", 0)
    reach(me, owner, level + 1)
  end
end

return levels
