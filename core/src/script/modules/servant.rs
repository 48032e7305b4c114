//! The `servant` module.

use crate::{
    content::goods::LIQUID,
    model::{Gold, LedgerReason, Liquid, MobileId, Quality},
    protocol::Failure,
    rules::{
        creation, goods,
        servants::{ServantVisit, charge, record, take_turn, tasks},
    },
    script::{api::Module, convert::Seconds},
};

crate::messages! {
    NOT_POURABLE("lua-not-pourable") = "\"{ $vessel }\" is no vessel, or \"{ $liquid }\" is no liquid.";
}

/// What making a full vessel is charged, in steps.
const POUR_STEPS: u64 = 300;

pub(super) const SERVANT: Module = Module {
    name: "servant",
    about: "For the scripts of servants' tasks, in `scripts/tasks/`.",
    define: |api| {
        api.getter("employer(me: MobileId): MobileId?", "Who holds its contract.", |world, id| {
            Ok(record(world, id)?.employer())
        })?;
        api.getter("kingdom(me: MobileId): string?", "The id of its kingdom.", |world, id| {
            Ok(record(world, id)?.kingdom().clone())
        })?;
        api.action(
            "attends(me: MobileId, task: integer, player: MobileId): boolean, string?",
            "Whether it still has the task, and the player is alive and within talking range. Ask after any dialog.",
            |world, (servant, task, player): (MobileId, u32, MobileId)| {
                ServantVisit { player, servant }.check(world)?;
                tasks::find(world, servant, task).map(drop)
            },
        )?;
        api.action(
            "take_turn(me: MobileId, task: integer, player: MobileId, seconds: number): boolean, string?",
            "True once in so many seconds for each account. Otherwise false, and the rest of the wait in words.",
            |world, (servant, task, player, Seconds(span)): (MobileId, u32, MobileId, Seconds)| {
                take_turn(world, ServantVisit { player, servant }, task, span)
            },
        )?;
        api.action(
            "charge(me: MobileId, player: MobileId, gold: integer): boolean, string?",
            "Takes a price from the player's pack and then bank, into the servant's earnings and ledger.",
            |world, (servant, player, gold): (MobileId, MobileId, u32)| {
                charge(world, ServantVisit { player, servant }, Gold(gold.into()), Gold(0))
            },
        )?;
        api.function(
            "pour(player: MobileId, vessel: string, liquid: string, quality: integer): ItemId?",
            "Gives the player a new vessel, full of that liquid.",
            |runtime, (player, vessel, liquid, quality): (MobileId, String, String, Quality)| {
                runtime.budget.spend(POUR_STEPS)?;
                let given = runtime.with_world(|world| {
                    let mut item = creation::item(world, &vessel, 1)?;
                    let is_liquid = world.content.items.or_forgotten(&liquid).is(LIQUID);
                    let grams = world.item_template(&item).vessel.filter(|_| is_liquid);
                    let grams = grams.ok_or_else(|| NOT_POURABLE.with("vessel", &vessel).with("liquid", &liquid))?;
                    item.quality = Some(quality);
                    item.details_mut().liquid = Some(Liquid { kind: liquid.into(), grams, quality });
                    Ok::<_, Failure>(goods::give(world, player, item, LedgerReason::SCRIPTS).ok())
                });
                given.map_err(mlua::Error::runtime)
            },
        )
    },
};
