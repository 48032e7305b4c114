//! Carrying a mission from one step to the next.

use super::{WHY, complete, journal_mut, journal_of, mission, next_step};
use crate::{
    content::missions::{GIVER, Goal, Step},
    model::{ItemId, Key, MobileId, missions::Progress},
    protocol::{Message, Outcome},
    rules::{
        goods,
        refusals::{DEAD, in_reach},
    },
    world::World,
};

const NEXT: Message = Message::new("{}: {}");
const TOO_FEW: Message = Message::new("You need {} in your pack for that, and have {}.");
const HANDED_OVER: Message = Message::new("You hand {} to {}.");

pub(super) const TALKING_RANGE: u16 = 6;

/// Someone whom a step may send the player to.
#[derive(Clone, Debug)]
pub enum Contact {
    Person(MobileId),
    /// A servant that offers this mission. Any such stands for the one that gave it.
    Giver(MobileId, Key),
}

impl Contact {
    fn id(&self) -> MobileId {
        let (Contact::Person(id) | Contact::Giver(id, _)) = *self;
        id
    }

    fn is(&self, world: &World, whom: &Key, for_mission: &Key) -> bool {
        match self {
            Contact::Giver(_, offered) => whom == GIVER && offered == for_mission,
            Contact::Person(id) => world.mobile(*id).is_ok_and(|person| person.template == *whom),
        }
    }
}

pub(super) fn current<'a>(world: &'a World, player: MobileId, id: &str) -> Option<(&'a Step, Progress)> {
    let &progress = journal_of(world, player).ok()?.under_way.get(id)?;
    Some((mission(world, id).ok()?.steps.get(progress.step)?, progress))
}

fn under_way(world: &World, player: MobileId) -> impl Iterator<Item = (&Key, &Step, Progress)> {
    let ids = journal_of(world, player).into_iter().flat_map(|journal| journal.under_way.keys());
    ids.filter_map(move |id| current(world, player, id).map(|(step, progress)| (id, step, progress)))
}

/// Stores the progress, and tells the player what is next or ends the mission.
pub(super) fn go_on(world: &mut World, player: MobileId, id: &Key, progress: Progress) -> Outcome {
    journal_mut(world, player)?.under_way.insert(id.clone(), progress);
    let Some(next) = next_step(world, player, id) else { return complete(world, player, id, progress.giver) };
    world.tell_or_keep(player, NEXT.with(&mission(world, id)?.name).with(next));
    // The player may be standing where the next step leads.
    world.then(move |world| _ = look_around(world, player));
    Ok(())
}

fn step_done(progress: Progress) -> Progress {
    Progress { step: progress.step + 1, count: 0, ..progress }
}

/// Counts one towards each step whose goal is met.
pub(super) fn count(world: &mut World, player: MobileId, is_met: impl Fn(&World, &Goal) -> bool) -> Outcome {
    let met = under_way(world, player).filter(|(_, step, _)| is_met(world, &step.goal));
    for (id, wanted, progress) in met.map(|(id, step, it)| (id.clone(), step.count, it)).collect::<Vec<_>>() {
        let count = progress.count + 1;
        go_on(world, player, &id, if count < wanted { Progress { count, ..progress } } else { step_done(progress) })?;
    }
    Ok(())
}

pub(super) fn look_around(world: &mut World, player: MobileId) -> Outcome {
    let here = world.position_of(player)?;
    count(world, player, |world, goal| {
        let is_here = |id: &Key| world.content.places.get(id).is_some_and(|place| place.contains(here));
        matches!(goal, Goal::Reach(places) if places.iter().any(is_here))
    })
}

/// The mission that sends the player to this contact: with this item, if one is held out.
pub(super) fn errand(world: &World, player: MobileId, contact: &Contact, held_out: Option<ItemId>) -> Option<Key> {
    let is_offered = |wanted: &Key| held_out.is_none_or(|id| world.item(id).is_ok_and(|it| it.template == *wanted));
    let found = under_way(world, player).find(|(id, step, _)| match &step.goal {
        Goal::Talk(whom) => held_out.is_none() && contact.is(world, whom, id),
        Goal::Bring { item, to } => is_offered(item) && contact.is(world, to, id),
        _ => false,
    });
    found.map(|(id, ..)| id.clone())
}

/// The player talks to someone, or holds something out. `None` if no mission has to do with that.
pub fn meet(world: &mut World, player: MobileId, contact: Contact, held_out: Option<ItemId>) -> Option<Outcome> {
    let id = errand(world, player, &contact, held_out)?;
    let (step, progress) = current(world, player, &id).map(|(step, progress)| (step.clone(), progress))?;
    Some(deliver(world, player, contact.id(), &step).and_then(|()| go_on(world, player, &id, step_done(progress))))
}

fn deliver(world: &mut World, player: MobileId, to: MobileId, step: &Step) -> Outcome {
    DEAD.unless(world.mobile(player)?.is_alive())?;
    in_reach(world, player, to, TALKING_RANGE)?;
    let Goal::Bring { item, .. } = &step.goal else { return Ok(()) };
    let (wanted, had) = (world.content.items.or_forgotten(item).counted(step.count), goods::count(world, player, item));
    TOO_FEW.with(&wanted).with(had).when(had < step.count.into())?;
    goods::take(world, player, item, step.count.into(), WHY)?;
    world.tell(player, HANDED_OVER.with(wanted).with(world.the(to)));
    Ok(())
}
