//! The `combat` module.

use crate::{model::MobileId, rules::combat, script::api::Module};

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
        api.getter("last_hurt(who: MobileId): number?", "When it last took damage, as `world.now()`.", |world, id| {
            Ok(world.mobile(id)?.fighter.last_hurt().map(|time| time.seconds()))
        })?;
        api.action(
            "hurt(victim: MobileId, damage: integer, by?: MobileId): boolean",
            "Takes hits, past any armour. It may kill.",
            |world, (victim, damage, by): (MobileId, u16, Option<MobileId>)| {
                combat::hurt(world, victim, by, damage, "a blow")
            },
        )?;
        api.action("kill(victim: MobileId): boolean", "Kills it outright.", |world, victim| {
            combat::kill(world, victim, None)
        })
    },
};
