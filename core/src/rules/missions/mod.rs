//! Missions: a servant starts one, the player's own doings carry it on, and the journal follows it.

mod journal;
mod steps;

pub use steps::{Contact, meet};

use super::{
    creation,
    goods::{self, money},
    speech,
    subject::{MenuItem, Subject},
    verb::Verb,
};
use crate::{
    content::missions::{Goal, Mission},
    model::{
        EntityId, Gold, ItemId, Key, MobileId,
        calendar::DAY,
        missions::{Done, Giver, Journal, Progress},
        words,
    },
    protocol::{Message, Outcome},
    world::{Fact, World},
};

const NO_SUCH_MISSION: Message = Message::new("There is no mission \"{}\".");
const UNDER_WAY: Message = Message::new("You are already on that mission. Type journal.");
const ONCE_ONLY: Message = Message::new("You have already done that mission.");
const RESTING: Message = Message::new("You can do that mission again in {}.");
const BEGUN: Message = Message::new("Mission begun: {}. Type journal to follow it.");
const COMPLETE: Message = Message::new("Mission complete: {}.");
const REWARDED: Message = Message::new("Your reward is {}.");
const CALLED_OFF: Message = Message::new("The mission \"{}\" has been called off.");
const ABOUT_THE_MISSION: Message = Message::new("About the mission");
const WHY: &str = "missions";

pub struct Missions;

impl Subject for Missions {
    fn verbs(&self) -> Vec<&'static Verb> {
        journal::VERBS.iter().collect()
    }

    fn notice(&self, world: &mut World, fact: &Fact) -> Outcome {
        match *fact {
            Fact::Did { player, deed: done, ref to } => steps::count(
                world,
                player,
                |_, goal| matches!(goal, Goal::Deed { deed, of } if deed == done && (of.is_empty() || of.contains(to))),
            ),
            Fact::Died { victim, killer: Some(killer), .. } => {
                let (player, slain) =
                    (world.principal(world.mobile(killer)?).id, world.mobile(victim)?.template.clone());
                steps::count(world, player, |_, goal| matches!(goal, Goal::Slay(prey) if prey.contains(&slain)))
            }
            Fact::Reached { player, .. } => steps::look_around(world, player),
            _ => Ok(()),
        }
    }

    fn receive(&self, world: &mut World, giver: MobileId, receiver: MobileId, item: ItemId) -> Option<Outcome> {
        meet(world, giver, Contact::Person(receiver), Some(item))
    }

    fn talk(&self, world: &mut World, player: MobileId, listener: MobileId) -> Option<Outcome> {
        meet(world, player, Contact::Person(listener), None)
    }

    fn menu(&self, world: &World, player: MobileId, target: EntityId, menu: &mut Vec<MenuItem>) {
        let contact = target.mobile().map(Contact::Person);
        if let Some(contact) = contact.filter(|contact| steps::errand(world, player, contact, None).is_some()) {
            let talk = move |world: &mut World| meet(world, player, contact, None).unwrap_or(Ok(()));
            menu.push(MenuItem::new(ABOUT_THE_MISSION, steps::TALKING_RANGE, talk));
        }
    }
}

pub fn mission<'a>(world: &'a World, id: &str) -> Outcome<&'a Mission> {
    world.content.missions.missions.get(id).ok_or_else(|| NO_SUCH_MISSION.with(id))
}

fn journal_of(world: &World, player: MobileId) -> Outcome<&Journal> {
    Ok(&world.player(player)?.journal)
}

fn journal_mut(world: &mut World, player: MobileId) -> Outcome<&mut Journal> {
    Ok(&mut world.player_mut(player)?.journal)
}

/// The words of the step that the player has come to, if the mission is under way.
pub fn next_step(world: &World, player: MobileId, id: &str) -> Option<String> {
    let (step, progress) = steps::current(world, player, id)?;
    Some(match step.goal {
        Goal::Slay(_) | Goal::Deed { .. } if step.count > 1 => {
            format!("{} ({} of {})", step.text, progress.count, step.count)
        }
        _ => step.text.clone(),
    })
}

/// Whoever gave it, a mission that is not repeatable is done once.
pub fn start(world: &mut World, player: MobileId, id: &Key, giver: Giver) -> Outcome {
    let mission = mission(world, id)?;
    UNDER_WAY.when(steps::current(world, player, id).is_some())?;
    if let Some(done) = journal_of(world, player)?.done.get(id) {
        ONCE_ONLY.unless(mission.repeatable)?;
        let rest = (done.at + DAY * mission.rest_days.into()).since(world.now());
        RESTING.with(words::span(rest)).unless(rest.is_zero())?;
    }
    let (briefing, news) = (Message::plain(&mission.briefing), BEGUN.with(&mission.name));
    speech::say_to(world, giver.servant, player, briefing)?;
    world.tell(player, news);
    world.books.missions.performers.insert((giver, player), ());
    steps::go_on(world, player, id, Progress { giver, step: 0, count: 0 })
}

fn complete(world: &mut World, player: MobileId, id: &Key, giver: Giver) -> Outcome {
    let (Mission { name, reward, .. }, at) = (mission(world, id)?.clone(), world.now());
    let journal = journal_mut(world, player)?;
    journal.under_way.remove(id);
    journal.done.insert(id.clone(), Done { giver, at });
    world.tell_or_keep(player, COMPLETE.with(name));
    world.report(Fact::Did { player, deed: "mission", to: id.clone() });
    let mut gifts = Vec::new();
    for (template, &amount) in &reward.items {
        let item = creation::item(world, template, amount)?;
        gifts.push(world.item_name(&item));
        goods::give(world, player, item, WHY)?;
    }
    if reward.gold > Gold(0) {
        money::credit(world, player, reward.gold, WHY)?;
        gifts.push(format!("{} gold, paid into your bank", reward.gold));
    }
    if !gifts.is_empty() {
        world.tell_or_keep(player, REWARDED.with(words::listed(&gifts, "and")));
    }
    Ok(())
}

/// A task is gone, and with it the record of who began or finished its mission.
pub fn forget(world: &mut World, giver: Giver) {
    let rows = world.books.missions.performers.range((giver, MobileId(0))..=(giver, MobileId(u32::MAX)));
    for player in rows.map(|(&(_, player), ())| player).collect::<Vec<_>>() {
        world.books.missions.performers.remove(&(giver, player));
        let Ok(journal) = journal_mut(world, player) else { continue };
        journal.done.retain(|_, done| done.giver != giver);
        let called_off: Vec<_> = journal.under_way.extract_if(.., |_, it| it.giver == giver).collect();
        for (id, _) in called_off {
            world.tell_or_keep(player, CALLED_OFF.with(journal::name(world, &id)));
        }
    }
}
