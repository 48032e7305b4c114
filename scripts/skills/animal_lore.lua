-- Animal Lore: two pages about a creature. The skill decides which creatures may be looked at, not what the pages say.
local lore = {}

local RANGE = 8
local TAMEABLE_FROM = 100
local ANY_FROM = 110
local SHOWN_FROM = 10
local DELAY_SECONDS = 1

local WHICH = { cliloc = 500328, text = "What animal should I look at?" }
local NO_ANIMAL = { cliloc = 500329, text = "That's not an animal!" }
local TOO_FAR = { cliloc = 500446, text = "That is too far away." }
local OUT_OF_SIGHT = { cliloc = 500237, text = "You can no longer see the creature." }
local ONLY_TAMED = { cliloc = 1049674, text = "At your skill level, you can only lore tamed creatures." }
local ONLY_TAMEABLE = { cliloc = 1049675, text = "At your skill level, you can only lore tamed or tameable creatures." }
local FAILED = { cliloc = 500334, text = "You can't think of anything you know offhand." }

local WILD = { cliloc = 1061643, text = "Wild" }
local FIRST_RATING_CLILOC = 1049595
local RATINGS = {
  "Confused",
  "Extremely unhappy",
  "Rather unhappy",
  "Unhappy",
  "Somewhat content",
  "Content",
  "Happy",
  "Rather happy",
  "Very happy",
  "Extremely happy",
  "Wonderfully happy",
}

local FOODS = {
  meat = { cliloc = 1049564, text = "Meat" },
  fruit = { cliloc = 1049565, text = "Fruits and vegetables" },
  grain = { cliloc = 1049566, text = "Grains and hay" },
  metal = { cliloc = 1049567, text = "Metal" },
  fish = { cliloc = 1049568, text = "Fish" },
  eggs = { cliloc = 1044477, text = "Eggs" },
  gold = { text = "Gold" },
  leather = { text = "Leather" },
}

local FIGHTING_SKILLS = {
  { key = "wrestling", cliloc = 1044103, text = "Wrestling" },
  { key = "tactics", cliloc = 1044087, text = "Tactics" },
  { key = "resisting_spells", cliloc = 1044086, text = "Magic resistance" },
  { key = "anatomy", cliloc = 1044061, text = "Anatomy" },
}
local MAGIC_SKILLS = {
  { key = "magery", cliloc = 1044085, text = "Magery" },
  { key = "evaluating_intelligence", cliloc = 1044076, text = "Evaluating intelligence" },
  { key = "meditation", cliloc = 1044106, text = "Meditation" },
}

---@param user MobileId
---@param creature EntityId?
---@return Text?
local function refusal(user, creature)
  local known, points = pet.lore(creature), skill.value(user, "animal_lore")
  if not (creature and mobile.exists(creature)) then
    return NO_ANIMAL
  elseif not world.within(user, creature, RANGE) then
    return TOO_FAR
  elseif not world.line_of_sight(user, creature) then
    return OUT_OF_SIGHT
  elseif not known or mobile.is_human(creature) then
    return NO_ANIMAL
  elseif known.owner == 0 and points < TAMEABLE_FROM then
    return ONLY_TAMED
  elseif known.owner == 0 and not known.min_skill and points < ANY_FROM then
    return ONLY_TAMEABLE
  end
  return nil
end

---@param loyalty integer?
---@return Text
local function rating(loyalty)
  if not loyalty or loyalty == 0 then
    return WILD
  end
  local step = math.floor(loyalty / 10)
  return { cliloc = FIRST_RATING_CLILOC + step, text = RATINGS[step + 1] }
end

---@param creature MobileId
---@param skills { key: string, cliloc: integer, text: string }[]
---@return Block
local function skill_facts(creature, skills)
  local facts = {}
  for _, label in ipairs(skills) do
    local points = skill.value(creature, label.key)
    table.insert(facts, { label, points < SHOWN_FROM and "---" or string.format("%.1f", points) })
  end
  return { facts = facts }
end

---@param creature MobileId
---@param known PetLore
---@param stats Stats
---@return Block[]
local function pages(creature, known, stats)
  local blocks = {
    { heading = { cliloc = 1049593, text = "Attributes" } },
    {
      facts = {
        { { cliloc = 1049578, text = "Hits" }, stats.hits .. "/" .. stats.hits_max },
        { { cliloc = 1049579, text = "Stamina" }, stats.stamina .. "/" .. stats.stamina_max },
        { { cliloc = 1049580, text = "Mana" }, stats.mana .. "/" .. stats.mana_max },
        { { cliloc = 1028335, text = "Strength" }, stats.strength },
        { { cliloc = 3000113, text = "Dexterity" }, stats.dexterity },
        { { cliloc = 3000112, text = "Intelligence" }, stats.intelligence },
        { { cliloc = 1049581, text = "Armor rating" }, known.armor },
        { { cliloc = 1076750, text = "Damage" }, known.damage_min .. "-" .. known.damage_max },
        { { cliloc = 1049594, text = "Loyalty rating" }, rating(known.loyalty) },
      },
    },
    { page_break = true },
    { heading = { cliloc = 3001030, text = "Combat ratings" } },
    skill_facts(creature, FIGHTING_SKILLS),
    { heading = { cliloc = 3001032, text = "Lore and knowledge" } },
    skill_facts(creature, MAGIC_SKILLS),
    { heading = { cliloc = 1049563, text = "Preferred foods" } },
  }
  for _, kind in ipairs(known.foods) do
    table.insert(blocks, { text = FOODS[kind] })
  end
  if #known.foods == 0 then
    table.insert(blocks, { text = { cliloc = 3000340, text = "None" } })
  end
  local asks = known.min_skill and string.format("%.1f", known.min_skill) or "---"
  table.insert(blocks, { heading = "What it asks" })
  table.insert(blocks, { facts = { { { cliloc = 1044095, text = "Animal Taming" }, asks } } })
  return blocks
end

---@param user MobileId
---@param creature MobileId
local function study(user, creature)
  skill.hold(user, DELAY_SECONDS)
  local known, stats = pet.lore(creature), mobile.stats(creature)
  if not (known and stats and skill.check(user, "animal_lore", 0, 120)) then
    mobile.message(user, FAILED)
    return
  end
  local standing = known.bonded and " (bonded)" or known.owner ~= 0 and " (tame)" or ""
  gump.show(user, mobile.name(creature) .. standing, pages(creature, known, stats))
end

---@param user MobileId
function lore.on_use(user)
  target.pick(user, { prompt = WHICH, prefer = "creature", ground = true }, function(picked)
    local refused = refusal(user, picked.serial)
    if refused then
      mobile.refuse(user, refused)
    else
      study(user, picked.serial)
    end
  end)
end

return lore
