-- Animal Lore: two pages about a creature. The skill decides which creatures may be looked at, not what the pages say.
local lore = {}

local RANGE = 8
local TAMEABLE_FROM = 100
local ANY_FROM = 110
local SHOWN_FROM = 10
local DELAY_SECONDS = 1

local WHICH = { id = "lore-which" }
local NO_ANIMAL = { id = "lore-no-animal" }
local TOO_FAR = { id = "lore-too-far", reach = RANGE }
local OUT_OF_SIGHT = { id = "lore-out-of-sight" }
local ONLY_TAMED = { id = "lore-only-tamed" }
local ONLY_TAMEABLE = { id = "lore-only-tameable" }
local GROWTH = { id = "lore-growth" }
local FAILED = { id = "lore-failed" }

local WILD = { id = "lore-wild" }
local RATINGS = {
  { id = "lore-loyalty-confused" },
  { id = "lore-loyalty-extremely-unhappy" },
  { id = "lore-loyalty-rather-unhappy" },
  { id = "lore-loyalty-unhappy" },
  { id = "lore-loyalty-somewhat-content" },
  { id = "lore-loyalty-content" },
  { id = "lore-loyalty-happy" },
  { id = "lore-loyalty-rather-happy" },
  { id = "lore-loyalty-very-happy" },
  { id = "lore-loyalty-extremely-happy" },
  { id = "lore-loyalty-wonderfully-happy" },
}

local FOODS = {
  meat = { id = "lore-food-meat" },
  fruit = { id = "lore-food-fruit" },
  grain = { id = "lore-food-grain" },
  metal = { id = "lore-food-metal" },
  fish = { id = "lore-food-fish" },
  eggs = { id = "lore-food-eggs" },
  gold = { id = "lore-food-gold" },
  leather = { id = "lore-food-leather" },
}

local FIGHTING_SKILLS = {
  { key = "wrestling", id = "lore-wrestling" },
  { key = "tactics", id = "lore-tactics" },
  { key = "resisting_spells", id = "lore-resisting-spells" },
  { key = "anatomy", id = "lore-anatomy" },
}
local MAGIC_SKILLS = {
  { key = "magery", id = "lore-magery" },
  { key = "evaluating_intelligence", id = "lore-evaluating-intelligence" },
  { key = "meditation", id = "lore-meditation" },
}

---@param user MobileId
---@param creature EntityId?
---@return MessageById?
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
---@return MessageById
local function rating(loyalty)
  if not loyalty or loyalty == 0 then
    return WILD
  end
  return RATINGS[math.floor(loyalty / 10) + 1]
end

---@param creature MobileId
---@param skills { key: string, id: string }[]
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
    { heading = { id = "lore-attributes" } },
    {
      facts = {
        { { id = "lore-hits" }, stats.hits .. "/" .. stats.hits_max },
        { { id = "lore-stamina" }, stats.stamina .. "/" .. stats.stamina_max },
        { { id = "lore-mana" }, stats.mana .. "/" .. stats.mana_max },
        { { id = "lore-strength" }, stats.strength },
        { { id = "lore-dexterity" }, stats.dexterity },
        { { id = "lore-intelligence" }, stats.intelligence },
        { { id = "lore-armor-rating" }, known.armor },
        { { id = "lore-damage" }, known.damage_min .. "-" .. known.damage_max },
        { { id = "lore-loyalty-rating" }, rating(known.loyalty) },
      },
    },
    { page_break = true },
    { heading = { id = "lore-combat-ratings" } },
    skill_facts(creature, FIGHTING_SKILLS),
    { heading = { id = "lore-lore-and-knowledge" } },
    skill_facts(creature, MAGIC_SKILLS),
    { heading = { id = "lore-preferred-foods" } },
  }
  for _, kind in ipairs(known.foods) do
    table.insert(blocks, { text = FOODS[kind] })
  end
  if #known.foods == 0 then
    table.insert(blocks, { text = { id = "lore-food-none" } })
  end
  local asks = known.min_skill and string.format("%.1f", known.min_skill) or "---"
  table.insert(blocks, { heading = { id = "lore-what-it-asks" } })
  table.insert(blocks, { facts = { { { id = "lore-animal-taming" }, asks } } })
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
  local title = known.bonded and "lore-title-bonded" or known.owner ~= 0 and "lore-title-tame" or "lore-title-wild"
  local heading, blocks = { id = title, args = { creature = mobile.name(creature) } }, pages(creature, known, stats)
  if not (known.min_skill and world.setting("ultima.careers.growth")) then
    gump.show(user, heading, blocks)
    return
  end
  gump.form(user, { title = heading, blocks = blocks, fields = {}, submit = GROWTH }, function()
    local shown, why_not = career.show(user, creature)
    if not shown then
      mobile.refuse(user, why_not or NO_ANIMAL)
    end
  end)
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
