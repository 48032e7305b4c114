---@meta
-- Written from the server's own definitions; see docs/lua.md.

---A player's character, a person or a creature.
---@alias MobileId integer

---An item or a stack.
---@alias ItemId integer

---A mobile or an item.
---@alias EntityId integer

---What can be stored. A table holds more of the same, and is a list or has named keys, not both. A number
---that is a key outside a list, such as an id, comes back as a string.
---@alias PlainData nil|boolean|number|string|table

---One of the two maps.
---@alias Facet "trammel"|"felucca"

---Followers come along through a gate, and bonded pets by recall.
---@alias TravelWay "gate"|"recall"|"teleport"

---`melee` is a weapon in the hand, a fist or a bite. `other` is a shot, a spell, breath or a script's doing.
---@alias DamageKind "melee"|"poison"|"other"

---A spell that lies on a container.
---@alias Ward "lock"|"trap"

---One of the `sounds` of a mobile's template.
---@alias OwnSound "start_attack"|"idle"|"attack"|"hurt"|"death"

---The ground there, a container or a corpse, or a mobile's pack.
---@alias Place Location|EntityId

---A `creature` has no person's body, a `wild` one can be tamed, and a `follower` is the player's own. What is `carried` is
---worn or in the pack.
---@alias TargetKind "thing"|"mobile"|"creature"|"wild"|"foe"|"follower"|"player"|"item"|"carried"

---A `number` is whole, from 0. A `character` is a player by exact name, online or not. The others are ids of what is in view.
---@alias SlotKind TargetKind|"character"|"number"|"text"

---@alias Power "player"|"hero"|"demigod"|"high_god"|"archangel"|"implementor"

---A tile. `world.place` and `mobile.location` give one.
---@class Location
---@field map Facet
---@field x integer
---@field y integer
---@field z? integer 0 if it is left out

---Each `{}` in the text takes the next argument. A UO client shows its own text for the cliloc.
---@class Text
---@field text string
---@field cliloc? integer
---@field args? (string|number)[]

---A message of `templates/messages/`, with its named arguments.
---@class MessageById
---@field id string
---@field args? table<string, string|number|nil> a nil one is an error
---@field reach? integer for `mobile.refuse`: a text player walks within so many tiles of what they named, and tries again
---@field [string] any

---See [what a script says](lua.md#what-a-script-says).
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

---Each is 0 or more. Hits of 0 leave 1.
---@class Bars
---@field hits? integer
---@field stamina? integer
---@field mana? integer

---A skill's name is a key too, with its points to the nearest tenth: `animal_taming = 80`. Damage and armour change by a
---`Modifier`.
---@class MobileProperties
---@field name? string of up to 30 characters. A player's cannot be changed
---@field title? string "" takes it away
---@field hue? integer
---@field body_graphic? integer
---@field strength? integer a creature's `max_hits` becomes the same, unless that is given too
---@field dexterity? integer
---@field intelligence? integer
---@field max_hits? integer
---@field hits? integer
---@field stamina? integer
---@field mana? integer
---@field karma? integer
---@field fame? integer
---@field hidden? boolean|integer
---@field criminal? boolean|integer
---@field murders? integer
---@field poison? string `none`, `lesser`, `regular`, `greater`, `deadly` or `lethal`
---@field loyalty? integer of a pet, from 0 to 100
---@field bonded? boolean|integer of a pet
---@field level? integer of a creature that [grows](careers.md#growth). It can only rise. `career.info` reads it and the next two
---@field trait? string one more
---@field colour? string
---@field bank? integer of a player, as are the rest
---@field hunger? integer from 0, starving, to 20
---@field thirst? integer the same
---@field drunkenness? integer
---@field deity? string
---@field faith? integer
---@field favor? integer
---@field alignment? integer
---@field path_level? integer
---@field [string] any

---@class ItemProperties
---@field name? string its own, with any article
---@field hue? integer
---@field graphic? integer
---@field quality? integer from 1 to 100
---@field weight? integer of one, in grams
---@field material? string
---@field rarity? string `common`, `rare`, `supreme` or `fantastic`
---@field fixed? boolean|integer it cannot be picked up, as if its template said so
---@field blessed? boolean|integer it stays with its bearer through death, as if its template said so
---@field liquid? string of a vessel: `KIND [GRAMS] [QUALITY]`, or `none`
---@field sealed? boolean|integer
---@field [string] any

---See [commands](lua.md#commands).
---@class Command
---@field name string one word. With a `power`, it is typed with a `#`
---@field aliases? string[] other names for it
---@field usage? string such as `paint PET [with DYE]`. Forms of it are set apart by a bar between spaces
---@field help Message
---@field topic? string the heading that `commands` lists it under, such as `Pets`
---@field power? Power the least that may use it. Each use is logged
---@field alive? boolean whether a player's command is refused to a ghost
---@field takes? table<string, SlotKind> what each word in capitals of the usage must be; `text` if it is left out
---@field run CommandHandler

---@class Form
---@field title Message
---@field blocks? Block[] to read, above the fields
---@field fields FormField[] up to 20
---@field submit? Message the label of its button

---The answer is a string for a `line` or a `text` of many lines, a boolean for a `tick`, an option's number from 1 for a
---`choice`, and a list of those for `ticks`.
---@class FormField
---@field key string
---@field label Message
---@field kind? "line"|"text"|"number"|"tick"|"choice"|"ticks" a `line` if it is left out
---@field options? Message[] of a `choice` or `ticks`
---@field min? integer of a `number`; 0 if it is left out
---@field max? integer of a `number`, or the characters of a `line` (200) or a `text` (2,000)
---@field initial? string|integer|boolean
---@field optional? boolean whether a `line` or a `text` may be empty

---Each number is added, and is from -1,000 to 1,000. Percents of all modifiers add up, and take away 90 at most.
---@class Modifier
---@field seconds? number it ends then, or at death. With none, it lasts until `mobile.unmodify`
---@field label? Message such as `bleeding`: shown under the name and in `status`, and told as "You are now bleeding."
---@field icon? integer shown with its label in a UO client's buff bar, such as 1039 for bleeding
---@field strength? integer
---@field dexterity? integer
---@field intelligence? integer
---@field armor? integer rating, as of a hide over the whole body
---@field damage? integer percent, of its swings and shots
---@field damage_taken? integer percent, of all damage
---@field hit_chance? integer percent, of its chance to hit
---@field defense? integer percent, by which the chance to hit it is divided
---@field swing_speed? integer percent
---@field frozen? boolean it cannot step, swing or cast

---What a spell's script is given once the words are spoken and the target is chosen.
---@class Cast
---@field spell string its id
---@field name string
---@field caster MobileId
---@field target EntityId the caster, if it is aimed at nothing or at the ground
---@field location Location of the target
---@field skill number the caster's, in the spell's school
---@field props table the spell's own
---@field words? string what was typed after a spell that is aimed at nothing
---@field reflected? boolean set by `spell.pay` if it has turned on its caster
---@field [string] any

---@class PetInfo
---@field min_skill number the Animal Taming that it asks
---@field slots integer the follower slots that it takes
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

---@class Career
---@field level integer
---@field experience integer
---@field next_level_at? integer nil at the highest level
---@field points integer the training points that it has to spend
---@field points_spent integer
---@field born table<string,integer> `hits`, `strength`, `dexterity`, `intelligence`, `damage` and `armor` at birth
---@field ranks table<string,integer> the ranks that it is trained in each of those
---@field abilities string[]
---@field traits string[]
---@field colour? string
---@field breed? string
---@field generation integer 0 if it was not bred

---What `use` of a script in `scripts/abilities/` is given.
---@class AbilityUse
---@field ability string its id
---@field name string
---@field props table
---@field pet MobileId
---@field level integer
---@field owner MobileId
---@field foe MobileId
---@field damage integer of the blow that set it off

---@class PetCorpse
---@field owner MobileId
---@field fits boolean whether the owner has the slots free

---@class Picked
---@field kind "object"|"ground"
---@field serial? EntityId of an object
---@field location? Location of the ground

---@class Aim
---@field prompt Message
---@field prefer? TargetKind what a typed name means first
---@field ground? boolean whether a tile may be picked

---One of these.
---@class Block
---@field heading? Message
---@field text? Message
---@field facts? Message[][] a label and a value each
---@field rows? Message[][] a table, whose first row has the headings
---@field page_break? boolean

---@class MenuEntry
---@field id string what `on_context_menu_select` is given
---@field label Message
---@field range? integer from farther than this many tiles it is greyed out

---@alias Callback fun()
---@alias EventHandler fun(event: any): any, Message?
---@alias CommandHandler fun(player: MobileId, words: string, found: table)
---@alias FormHandler fun(answers: table)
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

---One of `after`, `every` and `at`, and what to call. See [schedules](events.md#schedules).
---@class Schedule
---@field after? number seconds of world time
---@field every? number seconds of world time
---@field at? string|string[] times of the wall clock, such as `sat 20:00`
---@field call string a script and its function: `events.invasion.land`
---@field data? PlainData what the function is given
---@field event? string it ends when this world event stops

---@class WorldEventSummary
---@field id string
---@field name string
---@field is_running boolean
---@field starts_in? number seconds
---@field ends_in? number seconds

---@class CharacterCreatedEvent
---@field player MobileId

---@class BeforeLoginEvent
---@field player MobileId

---@class CharacterEnteredWorldEvent
---@field player MobileId

---@class CharacterLeftWorldEvent
---@field player MobileId

---@class BeforeSailEvent
---@field player MobileId
---@field realm string

---@class PlayerSayEvent
---@field player MobileId
---@field text string
---@field keywords integer[]

---@class PlayerRegionChangedEvent
---@field player MobileId
---@field place string

---@class DeedDoneEvent
---@field player MobileId
---@field deed string
---@field to string

---@class BeforeSkillGainEvent
---@field player MobileId
---@field skill string

---@class SkillGainEvent
---@field player MobileId
---@field skill string
---@field value number

---@class BeforeTravelEvent
---@field traveller MobileId
---@field from Location
---@field to Location
---@field way TravelWay

---@class TravelEvent
---@field traveller MobileId
---@field from Location
---@field to Location
---@field way TravelWay

---@class BeforeStepEvent
---@field player MobileId
---@field item ItemId

---@class StepEvent
---@field player MobileId
---@field item ItemId

---@class BeforeHitEvent
---@field attacker MobileId
---@field defender MobileId
---@field weapon ItemId?

---@class HitEvent
---@field attacker MobileId
---@field defender MobileId
---@field weapon ItemId?
---@field damage integer

---@class BeforeDamageEvent
---@field victim MobileId
---@field attacker MobileId?
---@field damage integer
---@field kind DamageKind

---@class DamageEvent
---@field victim MobileId
---@field attacker MobileId?
---@field damage integer

---@class BeforeDeathEvent
---@field victim MobileId
---@field killer MobileId?

---@class MobileDiedEvent
---@field victim MobileId
---@field killer MobileId?
---@field corpse ItemId?

---@class ModifierEndedEvent
---@field who MobileId
---@field name string

---@class BeforePickUpEvent
---@field player MobileId
---@field item ItemId

---@class PickUpEvent
---@field player MobileId
---@field item ItemId

---@class BeforeLootEvent
---@field player MobileId
---@field item ItemId
---@field corpse ItemId

---@class LootEvent
---@field player MobileId
---@field item ItemId
---@field corpse ItemId

---@class BeforeDropEvent
---@field player MobileId
---@field item ItemId

---@class DropEvent
---@field player MobileId
---@field item ItemId

---@class BeforeEquipEvent
---@field wearer MobileId
---@field item ItemId

---@class EquipEvent
---@field wearer MobileId
---@field item ItemId

---@class BeforeUnequipEvent
---@field wearer MobileId
---@field item ItemId

---@class UnequipEvent
---@field wearer MobileId
---@field item ItemId

---@class BeforeTradeEvent
---@field giver MobileId
---@field receiver MobileId
---@field items ItemId[]
---@field gold integer

---@class TradeEvent
---@field giver MobileId
---@field receiver MobileId
---@field items ItemId[]
---@field gold integer

---@class CreatureSpawnedEvent
---@field creature MobileId

---@class PetTamedEvent
---@field creature MobileId
---@field owner MobileId
---@field hired boolean

---@class BeforeOrderEvent
---@field creature MobileId
---@field player MobileId
---@field order string
---@field target EntityId?

---@class OrderEvent
---@field creature MobileId
---@field player MobileId
---@field order string
---@field target EntityId?

---@class BeforeFeedEvent
---@field creature MobileId
---@field player MobileId
---@field food ItemId

---@class FeedEvent
---@field creature MobileId
---@field player MobileId
---@field food string
---@field amount integer

---@class BeforeBondEvent
---@field creature MobileId
---@field owner MobileId

---@class BondEvent
---@field creature MobileId
---@field owner MobileId

---Parks this handler. After a reload it wakes on the old code, and after a restart never.
---@param seconds number
function wait(seconds) end

---What happens anywhere in the world. A handler gets one table, with [the fields of its event](#events-and-hooks).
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

---Typed commands of a shard's own. They work in every frontend, with help, completion and suggestions.
commands = {}

---Adds a command. Call it as the script loads.
---@param command Command
function commands.add(command) end

---A function's timer ends at a restart. An alarm is stored with its creature or item, and lasts. No timer, alarm or `wait` ends before the next tick, 50 ms later.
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

---Calls that are stored with the world, and so outlast a reload and a restart. See [events](events.md).
schedule = {}

---Sets the schedule of that name. One that repeats keeps its count if its timing is unchanged.
---@param name string
---@param plan Schedule
---@return boolean
---@return string?
function schedule.set(name, plan) end

---Ends a schedule. True if there was one.
---@param name string
---@return boolean
function schedule.cancel(name) end

---The seconds until its next call.
---@param name string
---@return number?
function schedule.due_in(name) end

---Those of all schedules.
---@return string[]
function schedule.names() end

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

---Everyone who is online, by id.
---@return MobileId[]
function world.players() end

---The members of a player's party, the leader first; or the player alone.
---@param player MobileId
---@return MobileId[]
function world.party(player) end

---A player's character by its exact name, online or not.
---@param name string
---@return MobileId?
function world.character(name) end

---The ids of the places around a tile.
---@param at Location
---@return string[]
function world.places_at(at) end

---A free tile one step away.
---@param at Location
---@return Location?
function world.spot_beside(at) end

---Tells every player.
---@param message Message
---@return boolean
function world.broadcast(message) end

---A value that is stored with the world.
---@param key string
---@return any
function world.get_prop(key) end

---Stores a value with the world. Nil removes it.
---@param key string
---@param value PlainData
---@return boolean
---@return string?
function world.set_prop(key, value) end

---The world's props that start so, in order.
---@param prefix string
---@return string[]
function world.prop_keys(prefix) end

---Seconds since 1970 began, in UTC. On a manual clock it starts at 00:00 on Monday 1 January 2001.
---@return integer
function world.wall_clock() end

---Invasions, fairs and the like, by the ids of their `[[event]]` templates. See [events](events.md).
world_event = {}

---Starts it now.
---@param event string
---@return boolean
---@return string?
function world_event.start(event) end

---Stops it, cancels its schedules and clears away what it adopted.
---@param event string
---@return boolean
---@return string?
function world_event.stop(event) end

---Whether it has started and not stopped.
---@param event string
---@return boolean
function world_event.is_running(event) end

---All events, running or not.
---@return WorldEventSummary[]
function world_event.list() end

---Has a wild creature, or an item and its contents, removed when the event stops.
---@param event string
---@param thing EntityId?
---@return boolean
---@return string?
function world_event.adopt(event, thing) end

---Those that it has adopted and that are still alive and wild.
---@param event string
---@return MobileId[]
function world_event.creatures(event) end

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

---Whether that is among the `traits` of its template.
---@param who EntityId?
---@param trait string
---@return boolean
function mobile.is_a(who, trait) end

---A copy of the `tags` of its template.
---@param who MobileId
---@return table?
function mobile.tags(who) end

---Its backpack, if it has one yet.
---@param who MobileId
---@return ItemId?
function mobile.pack(who) end

---What it wears and wields, by layer.
---@param who MobileId
---@return table<string,ItemId>?
function mobile.worn(who) end

---Its name, such as `a horse` or `Bess`.
---@param who MobileId
---@return string?
function mobile.name(who) end

---For the middle of a sentence, such as `the horse` or `Bess`.
---@param who MobileId
---@return string?
function mobile.definite_name(who) end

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

---Sets `hits` (1 at least), `stamina` and `mana`. More than a bar holds fills it.
---@param who MobileId
---@param bars Bars
---@return boolean
function mobile.set_stats(who, bars) end

---Tells a player who is online.
---@param player MobileId
---@param message Message
---@return boolean
function mobile.message(player, message) end

---Tells a player now, or else at their next login.
---@param player MobileId
---@param message Message
---@return boolean
function mobile.notify(player, message) end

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

---Plays `bow`, `salute`, `eat`, `work`, `cast`, `fidget`, `swing`, `punch` or `flinch`.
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

---Its properties, and every skill that it has.
---@param who MobileId
---@return MobileProperties?
function mobile.get(who) end

---Changes whatever `#set` can, by the same names. A stat or `max_hits` fills its bar. An unknown key or a value that `#set` would refuse is an error, and nothing changes.
---@param who MobileId
---@param properties MobileProperties
---@return boolean
function mobile.set(who, properties) end

---Puts it under a modifier, in place of any of that name. Those of other names add up. It is stored.
---@param who MobileId
---@param name string
---@param modifier Modifier
---@return boolean
---@return string?
function mobile.modify(who, name, modifier) end

---Ends a modifier. True if it had it.
---@param who MobileId
---@param name string
---@return boolean?
function mobile.unmodify(who, name) end

---The modifier of that name, with the `seconds` that it has left.
---@param who MobileId
---@param name string
---@return Modifier?
function mobile.modifier(who, name) end

---Gives it the hooks of one more script, named as for `require`. It is stored, and works for players too.
---@param who MobileId
---@param script string
---@return boolean
function mobile.attach(who, script) end

---Takes an attached script away. True if it had it.
---@param who MobileId
---@param script string
---@return boolean?
function mobile.detach(who, script) end

---The names of its attached scripts.
---@param who MobileId
---@return string[]?
function mobile.attached(who) end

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

---Whether a player could use a skill now: alive, out of jail and not waiting. Otherwise what to tell them.
---@param player MobileId
---@return boolean
---@return string?
function skill.is_ready(player) end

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
---@param sound integer|OwnSound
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

---Whether it was lately released, or is far from its spawn region. Such a one should start no fight.
---@param who MobileId
---@return boolean
function npc.is_astray(who) end

---Keeps it for a player's party: nobody else may take it on, or on Trammel harm it. Not during a fight.
---@param who MobileId
---@param player MobileId
---@param seconds number
---@return boolean
function npc.reserve(who, player, seconds) end

---Whether it is kept for a player outside the asker's party.
---@param who MobileId
---@param asker MobileId
---@return boolean
function npc.is_reserved(who, asker) end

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

---Whether it is an item.
---@param thing EntityId?
---@return boolean
function item.exists(thing) end

---Whether that is among the `kinds` of its template.
---@param thing EntityId?
---@param kind string
---@return boolean
function item.is_a(thing, kind) end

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

---Makes a stack that joins no other. Gives nil and the reason if there is no room.
---@param template string
---@param at Place
---@param amount? integer
---@param quality? integer
---@return ItemId?
---@return string?
function item.create(template, at, amount, quality) end

---Moves a stack, or so many of it, from anywhere and at any distance. Gives the stack that they are in then.
---@param thing ItemId
---@param to Place
---@param amount? integer
---@return ItemId?
---@return string?
function item.move(thing, to, amount) end

---Puts it on someone.
---@param thing ItemId
---@param who MobileId
---@return boolean
---@return string?
function item.equip(thing, who) end

---What is in it. With `deep`, what is in its bags too.
---@param container ItemId
---@param deep? boolean
---@return ItemId[]?
function item.contents(container, deep) end

---What it is in.
---@param thing ItemId
---@return ItemId?
function item.container(thing) end

---Whether it is on their body or in their pack, and not in the bank or a trade.
---@param thing ItemId
---@param by MobileId
---@return boolean
function item.is_carried(thing, by) end

---Its properties.
---@param thing ItemId
---@return ItemProperties?
function item.get(thing) end

---As `mobile.set`, for the whole stack.
---@param thing ItemId
---@param properties ItemProperties
---@return boolean
function item.set(thing, properties) end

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

---What the player would mean by that name, such as `horse 2`, `me` or `it`. Otherwise nil and what to tell them.
---@param player MobileId
---@param name string
---@param kind? TargetKind
---@return EntityId?
---@return string?
function target.find(player, name, kind) end

---Opens a cursor. The handler gets something in the player's view, and is not called on a cancel. Any `words` answer it at once, as if the player had typed them.
---@param player MobileId
---@param aim Aim
---@param picked PickHandler
---@param words? string
---@return boolean
function target.pick(player, aim, picked, words) end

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

---Asks for several things at once. The handler gets each answer under its field's key, and is not called on a cancel.
---@param player MobileId
---@param form Form
---@param answered FormHandler
---@return boolean
function gump.form(player, form, answered) end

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

---Those who fight it, nearest first.
---@param who MobileId
---@return MobileId[]
function combat.foes(who) end

---How much a foe has lately angered a wild creature. A player's blow makes 5, and 1 for each hit taken.
---@param creature MobileId
---@param foe MobileId
---@return number?
function combat.threat(creature, foe) end

---Adds threat, or takes it away. The creature may turn on that foe.
---@param creature MobileId
---@param foe MobileId
---@param points integer
---@return boolean
---@return string?
function combat.add_threat(creature, foe, points) end

---Begins to apply a bandage from the healer's pack, by the healer's skills.
---@param healer MobileId
---@param patient MobileId
---@return boolean
---@return string?
function combat.bandage(healer, patient) end

---Whom it is bandaging.
---@param healer MobileId
---@return EntityId?
function combat.patient(healer) end

---When it last took damage, as `world.now()`.
---@param who MobileId
---@return number?
function combat.last_hurt(who) end

---Takes hits, past any armour. It may kill, and is an attack by `by`, so ask `may_attack` first. `cause` is what players read, such as `fiery breath`.
---@param victim MobileId
---@param damage integer
---@param by? MobileId
---@param cause? Message
---@return boolean
function combat.hurt(victim, damage, by, cause) end

---Gives hits back, and returns how many it could.
---@param who MobileId
---@param hits integer
---@return integer?
function combat.heal(who, hits) end

---Poisons it, from 1 (lesser) to 5 (lethal). Only a stronger poison replaces one that is at work.
---@param victim MobileId
---@param level integer
---@param by? MobileId
---@return boolean
---@return string?
function combat.poison(victim, level, by) end

---Nil if it is not poisoned.
---@param who MobileId
---@return integer?
function combat.poison_level(who) end

---Ends its poison. True if it had any.
---@param who MobileId
---@return boolean
function combat.cure(who) end

---Whether the rules let the one harm the other now, even as a crime.
---@param attacker MobileId
---@param defender MobileId
---@return boolean
function combat.may_attack(attacker, defender) end

---The same, with no crime and not its own follower.
---@param attacker MobileId
---@param defender MobileId
---@return boolean
function combat.is_fair_game(attacker, defender) end

---The same, and not a stray that fights nobody. Ask this for each one in an area.
---@param attacker MobileId
---@param defender MobileId
---@return boolean
function combat.may_catch(attacker, defender) end

---False for a player who ignores the helper, for townsfolk, and for another player's foe.
---@param helper MobileId
---@param patient MobileId
---@return boolean
function combat.may_help(helper, patient) end

---Ends its fight and those against it. A creature starts none for a while, unless it is struck.
---@param who MobileId
---@param seconds number
---@return boolean
function combat.calm(who, seconds) end

---The hidden whom the seeker could find there: never staff, and on Trammel no player or follower.
---@param seeker MobileId
---@param at Location
---@param tiles integer
---@return MobileId[]
function combat.hidden_near(seeker, at, tiles) end

---Ends its hiding or invisibility.
---@param who MobileId
---@return boolean
function combat.reveal(who) end

---Raises a player at once.
---@param ghost MobileId
---@return boolean
---@return string?
function combat.resurrect(ghost) end

---Kills it outright.
---@param victim MobileId
---@return boolean
function combat.kill(victim) end

---What onlookers see and hear. Graphics and sounds are the UO client's numbers. A text player sees none of them, so `narrate` what matters.
effect = {}

---Plays a graphic on someone, such as the sparkle `0x376A`.
---@param who MobileId
---@param graphic integer
---@return boolean
function effect.around(who, graphic) end

---Sends a graphic from one to the other, such as the fireball `0x36D4`.
---@param from MobileId
---@param to MobileId
---@param graphic integer
---@return boolean
function effect.flying(from, to, graphic) end

---Strikes, and does no harm.
---@param who MobileId
---@return boolean
function effect.lightning(who) end

---Plays a graphic on a tile, such as the smoke `0x3728`.
---@param where Location
---@param graphic integer
---@return boolean
function effect.at(where, graphic) end

---Plays a sound where a mobile or an item is.
---@param near EntityId
---@param sound integer
---@return boolean
function effect.sound(near, sound) end

---Tells the text players who are in view of it what a UO player would see.
---@param near EntityId
---@param message Message
---@return boolean
function effect.narrate(near, message) end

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

---Every follower of theirs, whether in the world, ridden or stabled.
---@param player MobileId
---@return MobileId[]
function pet.owned(player) end

---Keeps a pet or a wild animal [in an item](lua.md#a-creature-in-an-item) that does not stack.
---@param creature MobileId
---@param thing ItemId
---@return boolean
---@return string?
function pet.put_away(creature, thing) end

---Lets the same creature out beside the player, whose pet it then is. Gives nil and the reason if it cannot.
---@param thing ItemId
---@param player MobileId
---@return MobileId?
---@return string?
function pet.bring_back(thing, player) end

---The creature that is put away in it.
---@param thing ItemId
---@return MobileId?
function pet.inside(thing) end

---Whose pet that creature was.
---@param thing ItemId
---@return MobileId?
function pet.put_away_by(thing) end

---Its standing order: `follow`, `come`, `stay`, `guard` or `patrol`.
---@param creature MobileId
---@return string?
function pet.order(creature) end

---Has the owner's hireling wear or wield it. It is handed back when the contract ends.
---@param owner MobileId
---@param hireling MobileId
---@param gear ItemId
---@return boolean
---@return string?
function pet.equip(owner, hireling, gear) end

---Puts a stack in the pack of a hireling or a pack animal, and tells the owner.
---@param owner MobileId
---@param creature MobileId
---@param thing ItemId
---@return boolean
---@return string?
function pet.load(owner, creature, thing) end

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

---Growth, training and breeding. No call can take a creature past a cap: one that would is refused, and changes nothing.
career = {}

---Its level, training and descent. Nil for a player.
---@param creature MobileId
---@return Career?
function career.info(creature) end

---Opens its page of growth, which leads to its training and pedigree.
---@param player MobileId
---@param creature MobileId
---@return boolean
---@return string?
function career.show(player, creature) end

---As from a fight. It may gain levels.
---@param follower MobileId
---@param points integer
---@return boolean
---@return string?
function career.add_experience(follower, points) end

---It learns so much faster from fights for a while, in place of any earlier eagerness.
---@param follower MobileId
---@param percent integer
---@param seconds number
---@return boolean
---@return string?
function career.make_eager(follower, percent, seconds) end

---Gives training points, up to `most_extra_points` in its life.
---@param creature MobileId
---@param points integer
---@return boolean
---@return string?
function career.add_points(creature, points) end

---Lets it be trained in a `secret` ability.
---@param creature MobileId
---@param ability string
---@return boolean
---@return string?
function career.reveal_secret(creature, ability) end

---Undoes its ranks and abilities, and gives back their points and slots.
---@param creature MobileId
---@return boolean
---@return string?
function career.forget_training(creature) end

---Gives it a trait, as if it were born with it.
---@param creature MobileId
---@param trait string
---@return boolean
---@return string?
function career.add_trait(creature, trait) end

---Gives it a rare colour, which its young can inherit.
---@param creature MobileId
---@param colour string
---@return boolean
---@return string?
function career.set_colour(creature, colour) end

---Its next young will not fall below their parents' mean.
---@param creature MobileId
---@return boolean
---@return string?
function career.bring_to_prime(creature) end

---Ends its rest after breeding.
---@param creature MobileId
---@return boolean
---@return string?
function career.end_rest(creature) end

---For the `cast(cast)` of a script in `scripts/spells/`. Where the rules refuse a call, they tell the caster why, and it gives nil.
spell = {}

---Takes the costs and rolls the skill. True if the spell works. Call it once, after any checks and before any `wait`. If the spell is reflected, the cast's `target` becomes its caster.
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

---Counts as an attack on the target. `pay` does so for a `foe`, and `harm` always.
---@param cast Cast
---@return boolean
function spell.provoke(cast) end

---Hurts the target, by more or less as the skills of both decide.
---@param cast Cast
---@param damage number
---@return boolean
function spell.harm(cast, damage) end

---Gives the target hits, rounded down.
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

---Asks the target, a ghost, whether it would live.
---@param cast Cast
---@return boolean?
function spell.offer_life(cast) end

---Changes the caster's karma.
---@param cast Cast
---@param points integer
---@return boolean?
function spell.add_karma(cast, points) end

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

---No night or dungeon is dark for the target.
---@param cast Cast
---@param seconds number
---@return boolean?
function spell.grant_night_sight(cast, seconds) end

---The next spell that is aimed at the target as a `foe` turns on its own caster.
---@param cast Cast
---@param seconds number
---@return boolean?
function spell.grant_reflection(cast, seconds) end

---Whether the next would work.
---@param cast Cast
---@return boolean?
function spell.may_change_shape(cast) end

---Gives the target another body, named such as `a wolf`. It cannot ride, and is otherwise what it was.
---@param cast Cast
---@param seconds number
---@param body integer
---@param name string
---@return boolean?
function spell.change_shape(cast, seconds, body, name) end

---Others see the target as `a stranger`, until it speaks, casts or is in a fight.
---@param cast Cast
---@param seconds number
---@param hair integer
---@param hair_hue integer
---@return boolean?
function spell.disguise(cast, seconds, hair, hair_hue) end

---Whether that spell lies on it, by one of the functions above.
---@param who MobileId
---@param spell string
---@return boolean?
function spell.is_under(who, spell) end

---Ends it early.
---@param who MobileId
---@param spell string
---@return boolean
function spell.lift(who, spell) end

---Whether the next would work.
---@param cast Cast
---@param template string
---@param at Location
---@param length integer
---@return boolean?
function spell.may_raise_field(cast, template, at, length) end

---Lays a row of up to 9 of an item across the caster's sight, for up to 60 seconds. If the item `blocks`, it is a wall. Otherwise the script's `touch(cast, has_entered)` gets each foe in it, once a second.
---@param cast Cast
---@param template string
---@param at Location
---@param length integer
---@param seconds number
---@return boolean?
function spell.raise_field(cast, template, at, length, seconds) end

---Whether the next would work.
---@param cast Cast
---@param kind Ward
---@return boolean?
function spell.may_ward(cast, kind) end

---Locks the target, a container, against all but the caster until it is moved. Or traps it: the script's `spring(cast, container)` gets whoever opens it next.
---@param cast Cast
---@param kind Ward
---@param seconds number
---@return boolean?
function spell.ward(cast, kind, seconds) end

---Whether it has one.
---@param thing ItemId
---@param kind Ward
---@return boolean
function spell.has_ward(thing, kind) end

---Ends it, harmlessly.
---@param thing ItemId
---@param kind Ward
---@return boolean
function spell.remove_ward(thing, kind) end

---Whether the next would work.
---@param cast Cast
---@return boolean?
function spell.may_open(cast) end

---Swings the target, a door, or shows the caster what a container holds.
---@param cast Cast
---@return boolean?
function spell.open(cast) end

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

---Whether a spell brought it.
---@param who MobileId
---@return boolean?
function spell.is_summon(who) end

---Sends a summon away.
---@param who MobileId
---@return boolean
function spell.dispel(who) end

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

---Luau's own. The index of a value in a list.
---@param list any[]
---@param value any
---@return integer?
function table.find(list, value) end
