---@meta
-- Written from the server's own definitions; see docs/lua.md.

---@alias MobileId integer
---@alias ItemId integer
---@alias EntityId integer
---@alias PlainData nil|boolean|number|string|table
---@alias Facet "trammel"|"felucca"

---@class Location
---@field map Facet
---@field x integer
---@field y integer
---@field z integer

---Each `{}` in the text takes the next argument. A UO client shows its own text for the cliloc.
---@class Text
---@field text string
---@field cliloc? integer
---@field args? (string|number)[]

---A message of `templates/messages/`, with its named arguments.
---@class MessageById
---@field id string
---@field args? table<string, string|number|nil> a nil one is an error

---@alias Message string|number|Text|MessageById

---@class Stats
---@field hits integer
---@field hits_max integer
---@field stamina integer
---@field stamina_max integer
---@field mana integer
---@field mana_max integer
---@field strength integer
---@field dexterity integer
---@field intelligence integer

---@class PetInfo
---@field min_skill number
---@field slots integer
---@field owner MobileId 0 when it is wild

---@class PetLore
---@field armor integer
---@field damage_min integer
---@field damage_max integer
---@field foods string[]
---@field loyalty? integer
---@field bonded boolean
---@field min_skill? number
---@field slots? integer
---@field owner MobileId 0 when it is wild

---@class PetCorpse
---@field owner MobileId
---@field fits boolean

---@class Picked
---@field kind "object"|"ground"
---@field serial? EntityId
---@field location? Location

---@class Aim
---@field prompt Message
---@field prefer? "creature"|"wild"|"player"|"item" what a typed name means first
---@field ground? boolean

---One of these.
---@class Block
---@field heading? Message
---@field text? Message
---@field facts? Message[][] a label and a value each
---@field page_break? boolean

---@class MenuEntry
---@field id string
---@field label Message
---@field range? integer

---@alias Callback fun()
---@alias EventHandler fun(event: table)
---@alias PickHandler fun(picked: Picked)
---@alias ChoiceHandler fun(index: integer)
---@alias TextHandler fun(text: string)

---@enum PetResultType
PetResultType = {
  Ok = "Ok",
  NotAnNpc = "NotAnNpc",
  NotTamable = "NotTamable",
  AlreadyOwned = "AlreadyOwned",
  TooManyFollowers = "TooManyFollowers",
  NoPlayer = "NoPlayer",
  TooLittleGold = "TooLittleGold",
}

---@enum PetObeyResultType
PetObeyResultType = { Obeyed = "Obeyed", Disobeyed = "Disobeyed", Wild = "Wild", NotYours = "NotYours" }

---@enum PetFeedResultType
PetFeedResultType = {
  Fed = "Fed",
  AlreadyHappy = "AlreadyHappy",
  Bonded = "Bonded",
  WrongFood = "WrongFood",
  NotYours = "NotYours",
}

---The game words, numbered as UO clients number them: `Hire`, `Servant`, `Greeting`, `Stable`, `Bank` and others.
---@type table<string, integer>
SpeechKeywordType = {}

---Parks this handler. It never wakes after a reload or a restart.
---@param seconds number
function wait(seconds) end

---What happens anywhere in the world. A handler gets one table, and cannot cancel.
events = {}

---Adds a handler, and returns its number.
---@param name string
---@param handler EventHandler
---@return integer
function events.on(name, handler) end

---Removes a handler.
---@param handler integer
---@return boolean
function events.off(handler) end

---A function's timer ends at a reload or a restart. An alarm is stored with its creature or item, and lasts.
timer = {}

---Calls a function once, and returns the timer's number.
---@param seconds number
---@param callback Callback
---@return integer
function timer.after(seconds, callback) end

---Calls a function again and again, until it fails or is cancelled.
---@param seconds number
---@param callback Callback
---@return integer
function timer.every(seconds, callback) end

---Stops a timer.
---@param timer integer
---@return boolean
function timer.cancel(timer) end

---Has the thing's script get `hook(thing, data)` later. With no seconds it cancels that alarm.
---@param thing EntityId
---@param hook string
---@param seconds? number
---@param data? PlainData
---@return boolean
function timer.alarm(thing, hook, seconds, data) end

---The clock, the settings and the ground.
world = {}

---Seconds that the world has run.
---@return number
function world.now() end

---The `year`, `starfall`, `week` and `day`, each from 1, and the `hour` and `minute`.
---@return table
function world.date() end

---A setting or a table of them, such as `ultima.pets.max_followers` or a shard's own.
---@param key string
---@return any
function world.setting(key) end

---Where a named place is.
---@param id string
---@param map? Facet
---@return Location?
function world.place(id, map) end

---Whether both are in the world and no farther apart.
---@param one EntityId
---@param other EntityId
---@param tiles integer
---@return boolean
function world.within(one, other, tiles) end

---Whether no wall is between them.
---@param one EntityId
---@param other EntityId
---@return boolean
function world.line_of_sight(one, other) end

---Nearest first, within 32 tiles at most.
---@param at Location
---@param tiles integer
---@return MobileId[]
function world.mobiles_in_range(at, tiles) end

---The same for items on the ground.
---@param at Location
---@param tiles integer
---@return ItemId[]
function world.items_in_range(at, tiles) end

---A free tile one step away.
---@param at Location
---@return Location?
function world.spot_beside(at) end

---Tells every player.
---@param message Message
---@return boolean
function world.broadcast(message) end

---The words in `templates/messages/`. Any `Message` may be `{ id = "…", args = { name = … } }`.
messages = {}

---Its words, for a label or for an argument of another message. A string has no cliloc and marks no command.
---@param message Message
---@return string
function messages.format(message) end

---Players, people and creatures alike. An id that is gone gives nil or false, never an error.
mobile = {}

---Whether it is a mobile that stands in the world.
---@param who EntityId?
---@return boolean
function mobile.exists(who) end

---Whether it is a player's character.
---@param who EntityId?
---@return boolean
function mobile.is_player(who) end

---Whether it is a ghost.
---@param who MobileId
---@return boolean
function mobile.is_dead(who) end

---Whether it has a person's body.
---@param who MobileId
---@return boolean
function mobile.is_human(who) end

---Its name, such as `a horse` or `Bess`.
---@param who MobileId
---@return string?
function mobile.name(who) end

---What follows its name, such as `the fighter`.
---@param who MobileId
---@return string?
function mobile.title(who) end

---The id of its template.
---@param who MobileId
---@return string?
function mobile.template(who) end

---Where it stands.
---@param who MobileId
---@return Location?
function mobile.location(who) end

---The colour of its name for a stranger, such as `innocent`.
---@param who MobileId
---@return string?
function mobile.notoriety(who) end

---From `player` to `implementor`.
---@param who MobileId
---@return string?
function mobile.power(who) end

---Points by skill, such as `animal_taming`.
---@param who MobileId
---@return table<string,number>?
function mobile.skills(who) end

---Its bars and stats.
---@param who MobileId
---@return Stats?
function mobile.stats(who) end

---Sets `hits` (1 at least), `stamina` and `mana`.
---@param who MobileId
---@param bars table
---@return boolean
function mobile.set_stats(who, bars) end

---Tells a player.
---@param player MobileId
---@param message Message
---@return boolean
function mobile.message(player, message) end

---Tells a player why something was not done.
---@param player MobileId
---@param message Message
---@return boolean
function mobile.refuse(player, message) end

---Makes the thing what the player means by `it`.
---@param player MobileId
---@param thing EntityId
---@return boolean
function mobile.point_out(player, thing) end

---Plays `bow`, `salute`, `eat`, `work`, `cast` or `fidget`.
---@param who MobileId
---@param action string
---@return boolean
function mobile.animate(who, action) end

---Moves it to the nearest footing. Nobody comes along.
---@param who MobileId
---@param to Location
---@return boolean
function mobile.teleport(who, to) end

---The gold in a player's bank.
---@param player MobileId
---@return integer?
function mobile.balance(player) end

---Takes gold from the pack and then the bank, or takes none.
---@param player MobileId
---@param gold integer
---@return boolean
---@return string?
function mobile.charge(player, gold) end

---Pays gold into a player's bank.
---@param player MobileId
---@param gold integer
---@return boolean
function mobile.credit(player, gold) end

---A stored value.
---@param thing EntityId
---@param key string
---@return any
function mobile.get_prop(thing, key) end

---Stores a value with the thing. Nil removes it.
---@param thing EntityId
---@param key string
---@param value PlainData
---@return boolean
function mobile.set_prop(thing, key, value) end

---Skills are named as in templates, such as `animal_lore`, and counted in points.
skill = {}

---One skill; 0 for an id that is gone.
---@param who MobileId
---@param name string
---@return number
function skill.value(who, name) end

---Fails below `min`, passes from `max`, and in between is a straight line. The skill may rise.
---@param who MobileId
---@param name string
---@param min number
---@param max number
---@return boolean
function skill.check(who, name, min, max) end

---Makes a player wait before using any skill.
---@param player MobileId
---@param seconds number
---@return boolean
function skill.hold(player, seconds) end

---What a creature or a person does. Speech works for players' characters too.
npc = {}

---As `mobile.name`.
---@param who MobileId
---@return string?
function npc.name(who) end

---As `mobile.location`.
---@param who MobileId
---@return Location?
function npc.location(who) end

---Says it aloud. No rule acts on the words.
---@param who MobileId
---@param message Message
---@return boolean
function npc.say(who, message) end

---Says it to one player.
---@param who MobileId
---@param player MobileId
---@param message Message
---@return boolean
function npc.say_to(who, player, message) end

---Acts it out.
---@param who MobileId
---@param message Message
---@return boolean
function npc.emote(who, message) end

---Plays a sound by number, or its own `start_attack`, `idle`, `attack`, `hurt` or `death`.
---@param who MobileId
---@param sound integer|string
---@return boolean
function npc.play_sound(who, sound) end

---Turns towards it.
---@param who MobileId
---@param other EntityId
---@return boolean
function npc.look_at(who, other) end

---It neither strolls nor hunts for a while. One that is fighting does not pause.
---@param who MobileId
---@param seconds number
---@return boolean
function npc.pause(who, seconds) end

---Perhaps takes a step about its home.
---@param who MobileId
---@return boolean
function npc.wander(who) end

---Takes one step along a path, and gives `moving`, `arrived` or `blocked`.
---@param who MobileId
---@param to Location
---@param range? integer
---@param run? boolean
---@return string?
function npc.walk_to(who, to, range, run) end

---Makes a creature on the nearest footing.
---@param template string
---@param at Location
---@return MobileId?
function npc.spawn(template, at) end

---Destroys a creature and what it carries.
---@param who MobileId
---@return boolean
function npc.delete(who) end

---A stored value.
---@param thing EntityId
---@param key string
---@return any
function npc.get_prop(thing, key) end

---Stores a value with the thing. Nil removes it.
---@param thing EntityId
---@param key string
---@param value PlainData
---@return boolean
function npc.set_prop(thing, key, value) end

---Items and stacks.
item = {}

---The id of its template.
---@param thing EntityId?
---@return string?
function item.template(thing) end

---With its article or count.
---@param thing ItemId
---@return string?
function item.name(thing) end

---How many are in the stack.
---@param thing ItemId
---@return integer?
function item.amount(thing) end

---From 1 to 100, if it has one.
---@param thing ItemId
---@return integer?
function item.quality(thing) end

---Where it lies, or where its bearer stands.
---@param thing ItemId
---@return Location?
function item.location(thing) end

---Who has it.
---@param thing ItemId
---@return MobileId?
function item.holder(thing) end

---How many are in a mobile's pack.
---@param who MobileId
---@param template string
---@return integer
function item.count(who, template) end

---Makes a stack in a mobile's pack, or at its feet if that is full.
---@param who MobileId
---@param template string
---@param amount? integer
---@param quality? integer
---@return ItemId
function item.give(who, template, amount, quality) end

---Destroys so many from a mobile's pack, or none.
---@param who MobileId
---@param template string
---@param amount integer
---@return boolean
function item.take(who, template, amount) end

---Destroys so many of a stack; one if no amount is given.
---@param thing ItemId
---@param amount? integer
---@return boolean
function item.consume(thing, amount) end

---Destroys it and all that it holds.
---@param thing ItemId
---@return boolean
function item.delete(thing) end

---A stored value.
---@param thing EntityId
---@param key string
---@return any
function item.get_prop(thing, key) end

---Stores a value with the thing. Nil removes it.
---@param thing EntityId
---@param key string
---@param value PlainData
---@return boolean
function item.set_prop(thing, key, value) end

---Target cursors. A text player answers one with a name.
target = {}

---Opens a cursor. The handler gets something in the player's view, and is not called on a cancel.
---@param player MobileId
---@param aim Aim
---@param picked PickHandler
---@return boolean
function target.pick(player, aim, picked) end

---Dialogs: a gump for a UO client, a window in the console, numbered lines on telnet.
gump = {}

---Shows something to read.
---@param player MobileId
---@param title Message
---@param blocks Block[]
---@return boolean
function gump.show(player, title, blocks) end

---Offers options. The handler gets the number of the one chosen, from 1.
---@param player MobileId
---@param title Message
---@param options Message[]
---@param chosen ChoiceHandler
---@return boolean
function gump.choose(player, title, options, chosen) end

---Asks for one line of up to 200 characters.
---@param player MobileId
---@param title Message
---@param question Message
---@param answered TextHandler
---@return boolean
function gump.ask(player, title, question, answered) end

---A script starts or ends a fight; the chase and the swings are the rules'.
combat = {}

---Starts a fight, if the rules allow it.
---@param attacker MobileId
---@param defender MobileId
---@return boolean
---@return string?
function combat.attack(attacker, defender) end

---Breaks off its fight.
---@param who MobileId
---@return boolean
function combat.stop(who) end

---Whom it fights.
---@param who MobileId
---@return MobileId?
function combat.target(who) end

---When it last took damage, as `world.now()`.
---@param who MobileId
---@return number?
function combat.last_hurt(who) end

---Takes hits, past any armour. It may kill.
---@param victim MobileId
---@param damage integer
---@param by? MobileId
---@return boolean
function combat.hurt(victim, damage, by) end

---Kills it outright.
---@param victim MobileId
---@return boolean
function combat.kill(victim) end

---Pets and hirelings. Whatever moves gold or ownership is one call, so a script that fails halfway loses nothing.
pet = {}

---Nil for what cannot be tamed.
---@param creature EntityId?
---@return PetInfo?
function pet.info(creature) end

---What Animal Lore tells. Nil for a player.
---@param creature EntityId?
---@return PetLore?
function pet.lore(creature) end

---Whom a pet, a hireling or a summon works for.
---@param creature MobileId
---@return MobileId?
function pet.owner(creature) end

---The slots in use.
---@param player MobileId
---@return integer
function pet.followers(player) end

---The slots that a player has.
---@return integer
function pet.max_followers() end

---What one such creature counts for.
---@param template string
---@return integer
function pet.slots_of(template) end

---Sends the follower count again. The rules do so at every change.
---@param player MobileId
---@return boolean
function pet.refresh(player) end

---Makes a wild creature the player's. It rolls nothing.
---@param player MobileId
---@param creature MobileId
---@return PetResultType
function pet.tame(player, creature) end

---Hires a free creature without the taming rules. It takes the stack of gold, if one is given; with the player's own hireling, that lengthens the contract.
---@param player MobileId
---@param creature MobileId
---@param gold? ItemId
---@return PetResultType
function pet.hire(player, creature, gold) end

---The seconds of a hireling's day.
---@param creature? MobileId
---@return integer
function pet.hire_period(creature) end

---Its pay for one period.
---@param creature MobileId
---@return integer?
function pet.wage(creature) end

---The periods that a hireling's gold covers.
---@param creature MobileId
---@return integer?
function pet.days_paid(creature) end

---A hireling leaves the world with its kit. What its owner packed is handed back.
---@param creature MobileId
---@return boolean
function pet.leave(creature) end

---From 0 to 100. Nil with no owner, and for a hireling.
---@param creature MobileId
---@return integer?
function pet.loyalty(creature) end

---The chance of being obeyed, from 0 to 1.
---@param player MobileId
---@param creature MobileId
---@return number?
function pet.control_chance(player, creature) end

---Rolls obedience, and changes the loyalty.
---@param player MobileId
---@param creature MobileId
---@return PetObeyResultType
function pet.obey(player, creature) end

---Feeds it the whole stack, if it eats that.
---@param player MobileId
---@param creature MobileId
---@param food ItemId
---@return PetFeedResultType
function pet.feed(player, creature, food) end

---Lets it go. True if it was the player's.
---@param player MobileId
---@param creature MobileId
---@return boolean
function pet.release(player, creature) end

---True for the first who asks after the player speaks, so that one of a crowd answers.
---@param player MobileId
---@return boolean
function pet.attend(player) end

---The owner that a bonded pet's corpse remembers, and whether the pet fits their followers.
---@param corpse ItemId
---@return PetCorpse?
function pet.corpse(corpse) end

---The stable, with its rules and its fee but with no need of a stablemaster.
stable = {}

---Stables a pet.
---@param player MobileId
---@param creature MobileId
---@return boolean
---@return string?
function stable.stable(player, creature) end

---The player's stabled pets.
---@param player MobileId
---@return MobileId[]
function stable.pets(player) end

---Brings one back.
---@param player MobileId
---@param creature MobileId
---@return boolean
---@return string?
function stable.claim(player, creature) end

---For the `cast(cast)` of a script in `scripts/spells/`. Where the rules refuse a call, they tell the caster why, and it gives nil.
spell = {}

---Takes the costs and rolls the skill. True if the spell works. Call it once, after any checks and before any `wait`.
---@param cast Cast
---@return boolean?
function spell.pay(cast) end

---Plays the spell's `effect` and `sound`.
---@param cast Cast
---@return boolean
function spell.show(cast) end

---Rolls the target's Resisting Spells.
---@param cast Cast
---@return boolean?
function spell.resists(cast) end

---Hurts the target, by more or less as the skills of both decide.
---@param cast Cast
---@param damage number
---@return boolean
function spell.harm(cast, damage) end

---Gives the target hits.
---@param cast Cast
---@param hits number
---@return boolean
function spell.heal(cast, hits) end

---Poisons the target, from 1 (lesser) to 5 (lethal).
---@param cast Cast
---@param level integer
---@return boolean?
function spell.poison(cast, level) end

---From 1 to 5, or nil if it is not poisoned.
---@param who MobileId
---@return integer?
function spell.poison_level(who) end

---Ends its poison.
---@param who MobileId
---@return boolean
function spell.cure(who) end

---Adds to the target's stats, or takes from them, for a while.
---@param cast Cast
---@param seconds number
---@param strength integer
---@param dexterity integer
---@param intelligence integer
---@return boolean?
function spell.shift_stats(cast, seconds, strength, dexterity, intelligence) end

---Holds the target until then, or until it is hurt.
---@param cast Cast
---@param seconds number
---@return boolean?
function spell.paralyze(cast, seconds) end

---Hides the target until then, or until it gives itself away.
---@param cast Cast
---@param seconds number
---@return boolean?
function spell.hide(cast, seconds) end

---If the target, a player or a bonded pet, dies by then, it may rise with that share of its hits.
---@param cast Cast
---@param seconds number
---@param percent integer
---@return boolean?
function spell.grant_life(cast, seconds, percent) end

---Asks the target, a ghost, whether it would live.
---@param cast Cast
---@return boolean?
function spell.offer_life(cast) end

---Changes the caster's karma.
---@param cast Cast
---@param points integer
---@return boolean?
function spell.add_karma(cast, points) end

---Where the target, a rune, leads.
---@param cast Cast
---@return Location?
function spell.rune(cast) end

---Whether the target can be marked here.
---@param cast Cast
---@return boolean?
function spell.may_mark(cast) end

---Marks the target for where the caster stands.
---@param cast Cast
---@return boolean?
function spell.mark(cast) end

---Whether the next would work.
---@param cast Cast
---@param to Location
---@return boolean?
function spell.may_teleport(cast, to) end

---Moves the caster alone.
---@param cast Cast
---@param to Location
---@return boolean?
function spell.teleport(cast, to) end

---Whether the next would work.
---@param cast Cast
---@param to Location
---@return boolean?
function spell.may_recall(cast, to) end

---Moves the caster and bonded pets.
---@param cast Cast
---@param to Location
---@return boolean?
function spell.recall(cast, to) end

---Whether the next would work.
---@param cast Cast
---@param to Location
---@return boolean?
function spell.may_open_gates(cast, to) end

---Opens a gate where the caster stands and another there, for anyone and all their followers.
---@param cast Cast
---@param to Location
---@param seconds number
---@return boolean?
function spell.open_gates(cast, to, seconds) end

---Whether guards keep the peace there.
---@param at Location
---@return boolean
function spell.is_guarded(at) end

---That tile or, if it is taken, one beside it.
---@param cast Cast
---@param near Location
---@return Location?
function spell.free_tile(cast, near) end

---Whether the caster has so many follower slots free.
---@param cast Cast
---@param slots integer
---@return boolean?
function spell.has_room(cast, slots) end

---Brings a creature that serves the caster for a while. One that takes no orders hunts by itself.
---@param cast Cast
---@param template string
---@param at Location
---@param seconds number
---@param takes_orders boolean
---@return MobileId?
function spell.summon(cast, template, at, seconds, takes_orders) end

---For the scripts of servants' tasks, in `scripts/tasks/`.
servant = {}

---Who holds its contract.
---@param me MobileId
---@return MobileId?
function servant.employer(me) end

---The id of its kingdom.
---@param me MobileId
---@return string?
function servant.kingdom(me) end

---Whether it still has the task, and the player is alive and within talking range. Ask after any dialog.
---@param me MobileId
---@param task integer
---@param player MobileId
---@return boolean
---@return string?
function servant.attends(me, task, player) end

---True once in so many seconds for each account. Otherwise false, and the rest of the wait in words.
---@param me MobileId
---@param task integer
---@param player MobileId
---@param seconds number
---@return boolean
---@return string?
function servant.take_turn(me, task, player, seconds) end

---Takes a price from the player's pack and then bank, into the servant's earnings and ledger.
---@param me MobileId
---@param player MobileId
---@param gold integer
---@return boolean
---@return string?
function servant.charge(me, player, gold) end

---Gives the player a new vessel, full of that liquid.
---@param player MobileId
---@param vessel string
---@param liquid string
---@param quality integer
---@return ItemId?
function servant.pour(player, vessel, liquid, quality) end
