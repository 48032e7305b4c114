//! The steps that send a player to someone, to talk or to bring something.

use super::{
    progress::{current, under_way},
    steps::{advance, step_done},
};
use crate::{
    content::missions::{GIVER, Goal, Step},
    model::{ItemId, Key, LedgerReason, MobileId},
    protocol::Outcome,
    rules::{
        goods,
        refusals::{alive, in_reach},
    },
    world::World,
};

crate::messages! {
    TOO_FEW("missions-too-few") = "You need { $items } in your pack for that, and have { $had }.";
    HANDED_OVER("missions-handed-over") = "You hand { $items } to { $recipient }.";
}

pub(super) const TALKING_RANGE: u16 = 6;

/// Someone whom a step may send the player to.
#[derive(Clone, Debug)]
pub enum MissionContact {
    Person(MobileId),
    /// A servant that offers this mission. Any such stands for the one that gave it.
    Giver(MobileId, Key),
}

impl MissionContact {
    fn id(&self) -> MobileId {
        let (MissionContact::Person(id) | MissionContact::Giver(id, _)) = *self;
        id
    }

    fn is(&self, world: &World, whom: &Key, for_mission: &Key) -> bool {
        match self {
            MissionContact::Giver(_, offered) => whom == GIVER && offered == for_mission,
            MissionContact::Person(id) => world.mobile(*id).is_ok_and(|person| person.template == *whom),
        }
    }
}

/// The mission that sends the player to this contact: with this item, if one is held out.
pub(super) fn mission_for(
    world: &World,
    player: MobileId,
    contact: &MissionContact,
    held_out: Option<ItemId>,
) -> Option<Key> {
    let is_offered = |wanted: &Key| held_out.is_none_or(|id| world.item(id).is_ok_and(|it| it.template == *wanted));
    let found = under_way(world, player).find(|(id, step, _)| match &step.goal {
        Goal::Talk(whom) => held_out.is_none() && contact.is(world, whom, id),
        Goal::Bring { item, to } => is_offered(item) && contact.is(world, to, id),
        _ => false,
    });
    found.map(|(id, ..)| id.clone())
}

/// The player talks to someone, or holds something out. `None` if no mission has to do with that.
pub fn meet(world: &mut World, player: MobileId, contact: MissionContact, held_out: Option<ItemId>) -> Option<Outcome> {
    let id = mission_for(world, player, &contact, held_out)?;
    let (step, progress) = current(world, player, &id).map(|(step, progress)| (step.clone(), progress))?;
    Some(deliver(world, player, contact.id(), &step).and_then(|()| advance(world, player, &id, step_done(progress))))
}

fn deliver(world: &mut World, player: MobileId, to: MobileId, step: &Step) -> Outcome {
    alive(world, player)?;
    in_reach(world, player, to, TALKING_RANGE)?;
    let Goal::Bring { item, .. } = &step.goal else { return Ok(()) };
    let (wanted, had) = (world.content.items.or_forgotten(item).counted(step.count), goods::count(world, player, item));
    TOO_FEW.with("items", &wanted).with("had", had).when(had < step.count.into())?;
    goods::take(world, player, item, step.count.into(), LedgerReason::MISSIONS)?;
    world.tell(player, HANDED_OVER.with("items", wanted).with("recipient", world.definite_name(to)));
    Ok(())
}
