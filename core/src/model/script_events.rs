//! The one table of what scripts hear of and are asked about. Delivery, `check`, the editor's stubs and the manual all
//! read it.

use strum::{EnumIter, EnumString, IntoEnumIterator, IntoStaticStr};

/// One whose name starts with `before_` is a question, which a script may refuse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum ScriptEvent {
    CharacterCreated,
    BeforeLogin,
    CharacterEnteredWorld,
    CharacterLeftWorld,
    BeforeSail,
    PlayerSay,
    PlayerRegionChanged,
    DeedDone,
    BeforeSkillGain,
    SkillGain,
    BeforeTravel,
    Travel,
    BeforeStep,
    Step,

    BeforeHit,
    Hit,
    BeforeDamage,
    Damage,
    BeforeDeath,
    MobileDied,
    ModifierEnded,

    BeforePickUp,
    PickUp,
    BeforeLoot,
    Loot,
    BeforeDrop,
    Drop,
    BeforeEquip,
    Equip,
    BeforeUnequip,
    Unequip,
    BeforeTrade,
    Trade,

    CreatureSpawned,
    PetTamed,
    BeforeOrder,
    Order,
    BeforeFeed,
    Feed,
    BeforeBond,
    Bond,
}

pub struct EventDefinition {
    pub when: &'static str,
    /// With their Lua types. A rule gives their values in this order.
    fields: &'static str,
    /// Each goes to the script of its first argument, or of each in a list.
    hooks: &'static [&'static str],
}

/// A function of a creature's or an item's script.
pub struct Hook {
    pub name: &'static str,
    /// The fields that it is given.
    pub arguments: Vec<&'static str>,
    /// `mobiles` or `items`.
    pub folder: &'static str,
}

/// The hooks that belong to no event, because only one thing is concerned or a value is wanted.
const OTHER_HOOKS: [(&str, &[&str]); 5] = [
    (
        "mobiles",
        &[
            "on_think",
            "on_speech",
            "on_mobile_in_range",
            "on_use",
            "on_drag_drop",
            "on_context_menu",
            "on_context_menu_select",
        ],
    ),
    ("items", &["on_use", "on_context_menu", "on_context_menu_select"]),
    ("events", &["on_start", "on_death", "on_stop"]),
    ("tasks", &["on_topic", "on_receive", "on_poll"]),
    ("skills", &["on_use"]),
];

const PLAYER: &str = "player: MobileId";
const HANDLING: &str = "player: MobileId, item: ItemId";
const LOOTING: &str = "player: MobileId, item: ItemId, corpse: ItemId";
const WEARING: &str = "wearer: MobileId, item: ItemId";
const TRADING: &str = "giver: MobileId, receiver: MobileId, items: ItemId[], gold: integer";
const TRAVELLING: &str = "traveller: MobileId, from: Location, to: Location, way: TravelWay";
const ORDERING: &str = "creature: MobileId, player: MobileId, order: string, target: EntityId?";
const BONDING: &str = "creature: MobileId, owner: MobileId";

impl ScriptEvent {
    pub fn definition(self) -> EventDefinition {
        use ScriptEvent::*;
        let (when, fields, hooks): (_, _, &[_]) = match self {
            CharacterCreated => ("A character is made", PLAYER, &[]),
            BeforeLogin => {
                ("A character would enter the world. The server's own console is not asked about", PLAYER, &[])
            }
            CharacterEnteredWorld => ("A character has entered the world", PLAYER, &[]),
            CharacterLeftWorld => ("A character is about to leave the world", PLAYER, &[]),
            BeforeSail => ("A player would sail to another realm", "player: MobileId, realm: string", &[]),
            PlayerSay => ("A player speaks", "player: MobileId, text: string, keywords: integer[]", &[]),
            PlayerRegionChanged => ("A player comes into another place", "player: MobileId, place: string", &[]),
            DeedDone => (
                "A player does what a mission may ask for, such as `feed`, `craft` or `sell`, to a template",
                "player: MobileId, deed: string, to: string",
                &[],
            ),
            BeforeSkillGain => ("A player's skill would rise by use", "player: MobileId, skill: string", &[]),
            SkillGain => ("It has risen to `value`", "player: MobileId, skill: string, value: number", &[]),
            BeforeTravel => (
                "Someone would take a gate or a spell elsewhere. Staff, the jail and `stuck` do not ask",
                TRAVELLING,
                &[],
            ),
            Travel => ("Someone has gone elsewhere without walking", TRAVELLING, &[]),
            BeforeStep => ("A player would step onto an item", HANDLING, &["before_step(item, player)"]),
            Step => ("A player has stepped onto an item", HANDLING, &["on_step(item, player)"]),

            BeforeHit => (
                "A swing or a shot would land. If it is refused, it misses",
                "attacker: MobileId, defender: MobileId, weapon: ItemId?",
                &[
                    "before_hit(attacker, defender)",
                    "before_hit(weapon, attacker, defender)",
                    "before_struck(defender, attacker)",
                ],
            ),
            Hit => (
                "It has landed",
                "attacker: MobileId, defender: MobileId, weapon: ItemId?, damage: integer",
                &[
                    "on_hit(attacker, defender, damage)",
                    "on_hit(weapon, attacker, defender, damage)",
                    "on_struck(defender, attacker, damage)",
                ],
            ),
            BeforeDamage => (
                "Hits would be lost, after armour and modifiers. Return a number to take that many instead",
                "victim: MobileId, attacker: MobileId?, damage: integer, kind: DamageKind",
                &["before_damage(victim, attacker, damage, kind)"],
            ),
            Damage => (
                "Hits have been lost",
                "victim: MobileId, attacker: MobileId?, damage: integer",
                &["on_hurt(victim, attacker, damage)"],
            ),
            BeforeDeath => (
                "Damage would kill. If it is refused, one hit is left. `#kill` and `combat.kill` do not ask",
                "victim: MobileId, killer: MobileId?",
                &["before_death(victim, killer)"],
            ),
            MobileDied => (
                "Someone has died. Make any loot of your own in the corpse",
                "victim: MobileId, killer: MobileId?, corpse: ItemId?",
                &["on_death(victim, corpse, killer)", "on_mobile_killed(killer, victim, killer)"],
            ),
            ModifierEnded => (
                "A modifier has run out or been removed",
                "who: MobileId, name: string",
                &["on_modifier_ended(who, name)"],
            ),

            BeforePickUp => (
                "A player would take what they do not hold, from anywhere but a corpse",
                HANDLING,
                &["before_pick_up(item, player)"],
            ),
            PickUp => ("They have taken it", HANDLING, &["on_pick_up(item, player)"]),
            BeforeLoot => ("A player would take from a corpse", LOOTING, &["before_loot(item, player, corpse)"]),
            Loot => ("They have taken it", LOOTING, &["on_loot(item, player, corpse)"]),
            BeforeDrop => ("A player would put an item on the ground", HANDLING, &["before_drop(item, player)"]),
            Drop => ("They have put it there", HANDLING, &["on_drop(item, player)"]),
            BeforeEquip => ("A player would wear or wield an item", WEARING, &["before_equip(item, wearer)"]),
            Equip => ("Anyone has an item on, however that came about", WEARING, &["on_equip(item, wearer)"]),
            BeforeUnequip => ("A player would take an item off", WEARING, &["before_unequip(item, wearer)"]),
            Unequip => ("It is off, or destroyed", WEARING, &["on_unequip(item, wearer)"]),
            BeforeTrade => (
                "Both have accepted a secure trade. It is asked for each side, and `items` has what is in bags too",
                TRADING,
                &["before_trade(items, giver, receiver)"],
            ),
            Trade => ("It is done. It is told for each side", TRADING, &["on_trade(items, giver, receiver)"]),

            CreatureSpawned => {
                ("A creature is made. Loading a world makes none", "creature: MobileId", &["on_spawn(creature)"])
            }
            PetTamed => (
                "A creature is tamed or hired",
                "creature: MobileId, owner: MobileId, hired: boolean",
                &["on_tame(creature, owner)"],
            ),
            BeforeOrder => (
                "A follower is given an order, such as `follow`, `kill` or `release`, and has not rolled for it",
                ORDERING,
                &["before_order(creature, player, order, target)"],
            ),
            Order => (
                "It has obeyed an order to move, stay, fight or drop its load",
                ORDERING,
                &["on_order(creature, player, order, target)"],
            ),
            BeforeFeed => (
                "A pet would eat a stack",
                "creature: MobileId, player: MobileId, food: ItemId",
                &["before_feed(creature, player, food)", "before_feed(food, player, creature)"],
            ),
            Feed => (
                "It has eaten so many of that template",
                "creature: MobileId, player: MobileId, food: string, amount: integer",
                &["on_feed(creature, player, food, amount)"],
            ),
            BeforeBond => ("A meal would bond a pet", BONDING, &["before_bond(creature, owner)"]),
            Bond => ("It has bonded", BONDING, &["on_bond(creature, owner)"]),
        };
        EventDefinition { when, fields, hooks }
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Every hook that a script in `scripts/FOLDER/` can have.
    pub fn hooks_in(folder: &str) -> Vec<&'static str> {
        let mut names = Vec::new();
        for (_, hooks) in OTHER_HOOKS.into_iter().filter(|&(name, _)| name == folder) {
            names.extend(hooks);
        }
        for event in ScriptEvent::iter() {
            names.extend(event.definition().hooks().filter(|hook| hook.folder == folder).map(|hook| hook.name));
        }
        names
    }
}

impl EventDefinition {
    /// Each name with its type.
    pub fn fields(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        self.fields.split(", ").filter_map(|field| field.split_once(": "))
    }

    pub fn hooks(&self) -> impl Iterator<Item = Hook> {
        self.hooks.iter().filter_map(|signature| {
            let (name, arguments) = signature.trim_end_matches(')').split_once('(')?;
            let arguments: Vec<_> = arguments.split(", ").collect();
            let (_, kind) = self.fields().find(|&(field, _)| field == arguments[0])?;
            Some(Hook { name, arguments, folder: if kind.starts_with("ItemId") { "items" } else { "mobiles" } })
        })
    }
}

/// A set of events, which costs one instruction to look into.
#[derive(Clone, Copy, Debug, Default)]
pub struct ScriptEventSet(u128);

impl ScriptEventSet {
    pub fn insert(&mut self, event: ScriptEvent) {
        self.0 |= 1 << event as u32;
    }

    pub fn contains(self, event: ScriptEvent) -> bool {
        self.0 & (1 << event as u32) != 0
    }
}
