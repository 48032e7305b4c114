//! The `combat` module.

use crate::{
    model::{MobileId, Position},
    protocol::Message,
    rules::{
        combat::{self, state::Poison},
        magic,
    },
    script::{api::Module, convert::Seconds},
};

crate::messages! {
    A_BLOW("lua-cause-blow") = "a blow";
}

pub(super) const COMBAT: Module = Module {
    name: "combat",
    about: "A script starts or ends a fight; the chase and the swings are the rules'.",
    define: |api| {
        api.action(
            "attack(attacker: MobileId, defender: MobileId): boolean, string?",
            "Starts a fight, if the rules allow it.",
            |world, (attacker, defender)| combat::attack(world, attacker, defender),
        )?;
        api.action("stop(who: MobileId): boolean", "Breaks off its fight.", |world, id| {
            world.mobile(id)?;
            combat::stop_fighting(world, id);
            Ok(())
        })?;
        api.getter("target(who: MobileId): MobileId?", "Whom it fights.", |world, id| {
            Ok(combat::opponent(world.mobile(id)?))
        })?;
        api.getter("foes(who: MobileId): MobileId[]", "Those who fight it, nearest first.", |world, id| {
            Ok(combat::foes(world, id))
        })?;
        api.getter(
            "threat(creature: MobileId, foe: MobileId): number?",
            "How much a foe has lately angered a wild creature. A player's blow makes 5, and 1 for each hit taken.",
            |world, (id, foe): (MobileId, MobileId)| Ok(combat::threat_of(world, world.mobile(id)?, foe)),
        )?;
        api.action(
            "add_threat(creature: MobileId, foe: MobileId, points: integer): boolean, string?",
            "Adds threat, or takes it away. The creature may turn on that foe.",
            |world, (id, foe, points): (MobileId, MobileId, i32)| combat::add_threat(world, id, foe, points.into()),
        )?;
        api.action(
            "bandage(healer: MobileId, patient: MobileId): boolean, string?",
            "Begins to apply a bandage from the healer's pack, by the healer's skills.",
            |world, (healer, patient)| combat::bandage(world, healer, patient),
        )?;
        api.getter("patient(healer: MobileId): EntityId?", "Whom it is bandaging.", |world, id| {
            Ok(combat::patient_of(world, world.mobile(id)?))
        })?;
        api.getter("last_hurt(who: MobileId): number?", "When it last took damage, as `world.now()`.", |world, id| {
            Ok(world.mobile(id)?.fighter.last_hurt().map(|time| time.seconds()))
        })?;
        api.action(
            "hurt(victim: MobileId, damage: integer, by?: MobileId, cause?: Message): boolean",
            "Takes hits, past any armour. It may kill, and is an attack by `by`, so ask `may_attack` first. `cause` is \
             what players read, such as `fiery breath`.",
            |world, (victim, damage, by, cause): (MobileId, u16, Option<MobileId>, Option<Message>)| {
                combat::hurt(world, victim, by, damage, &cause.unwrap_or(A_BLOW).to_string())
            },
        )?;
        api.change(
            "heal(who: MobileId, hits: integer): integer?",
            "Gives hits back, and returns how many it could.",
            |world, (id, hits)| combat::heal(world, id, hits),
        )?;
        api.action(
            "poison(victim: MobileId, level: integer, by?: MobileId): boolean, string?",
            "Poisons it, from 1 (lesser) to 5 (lethal). Only a stronger poison replaces one that is at work.",
            |world, (victim, level, by): (MobileId, Poison, Option<MobileId>)| combat::poison(world, victim, by, level),
        )?;
        api.getter("poison_level(who: MobileId): integer?", "Nil if it is not poisoned.", |world, id| {
            Ok(combat::poison_level(world.mobile(id)?).map(|level| level as u8))
        })?;
        api.change("cure(who: MobileId): boolean", "Ends its poison. True if it had any.", |world, id| {
            Ok(combat::cure(world, id))
        })?;
        api.getter(
            "may_attack(attacker: MobileId, defender: MobileId): boolean",
            "Whether the rules let the one harm the other now, even as a crime.",
            |world, (attacker, defender)| Ok(combat::may_attack(world, attacker, defender).is_ok()),
        )?;
        api.getter(
            "is_fair_game(attacker: MobileId, defender: MobileId): boolean",
            "The same, with no crime and not its own follower.",
            |world, (attacker, defender)| Ok(combat::is_fair_game(world, attacker, defender)),
        )?;
        api.getter(
            "may_catch(attacker: MobileId, defender: MobileId): boolean",
            "The same, and not a stray that fights nobody. Ask this for each one in an area.",
            |world, (attacker, defender)| Ok(combat::may_catch(world, attacker, defender)),
        )?;
        api.getter(
            "may_help(helper: MobileId, patient: MobileId): boolean",
            "False for a player who ignores the helper, for townsfolk, and for another player's foe.",
            |world, (helper, patient)| Ok(combat::may_help(world, helper, patient).is_ok()),
        )?;
        api.action(
            "calm(who: MobileId, seconds: number): boolean",
            "Ends its fight and those against it. A creature starts none for a while, unless it is struck.",
            |world, (id, Seconds(span))| combat::calm(world, id, span),
        )?;
        api.getter(
            "hidden_near(seeker: MobileId, at: Location, tiles: integer): MobileId[]",
            "The hidden whom the seeker could find there: never staff, and on Trammel no player or follower.",
            |world, (seeker, at, tiles): (MobileId, Position, u16)| Ok(combat::hidden_near(world, seeker, at, tiles)),
        )?;
        api.action("reveal(who: MobileId): boolean", "Ends its hiding or invisibility.", |world, id: MobileId| {
            combat::reveal(world, id)?;
            magic::forget_if_seen(world, id)
        })?;
        api.action("resurrect(ghost: MobileId): boolean, string?", "Raises a player at once.", combat::resurrect)?;
        api.action("kill(victim: MobileId): boolean", "Kills it outright.", |world, victim| {
            combat::kill(world, victim, None)
        })
    },
};
