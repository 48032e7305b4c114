//! Named changes to a mobile's stats and fighting, for a while or until they are removed. Scripts and gear give them.
//!
//! The rules of fighting read the sums from `Mobile::modifiers`.

mod gear;
pub mod state;

use std::time::Duration;

use state::{ActiveModifier, Modifier};

use super::{combat, magic, module::RuleModule, skills};
use crate::{
    model::{EntityId, Key, Mobile, MobileId, ScriptEvent, Stat},
    protocol::{Failure, Message, Outcome, Status, TimedEffect},
    world::{GameEvent, StoredTimer, World},
};

crate::messages! {
    TOO_MANY("modifiers-too-many") = "Nobody can be under more than { $most } modifiers.";
    BEGINS("modifiers-begins") = "You are now { $label }.";
    ENDS("modifiers-ends") = "You are no longer { $label }.";
}

const MAX_MODIFIERS: usize = 50;

const RUN_OUT: StoredTimer = StoredTimer::on_mobile("modifiers.run_out", run_out);

pub struct ModifierRules;

impl RuleModule for ModifierRules {
    fn timers(&self) -> &'static [StoredTimer] {
        &[RUN_OUT]
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        match *event {
            GameEvent::Died { victim, .. } => end_where(world, victim, |active| active.until.is_some()),
            GameEvent::ItemMoved { item, from } => gear::item_moved(world, item, from),
            GameEvent::ItemRemoved(ref item) => gear::item_left(world, item.place),
            _ => Ok(()),
        }
    }

    fn describe(&self, world: &World, thing: EntityId, lines: &mut Vec<Message>) {
        if let Some(mobile) = thing.mobile().and_then(|id| world.mobile(id).ok()) {
            lines.extend(labels(mobile).map(|label| Message::plain(label.clone())));
        }
        if let Some(item) = thing.item().and_then(|id| world.item(id).ok()) {
            gear::describe(item, lines);
        }
    }

    fn status(&self, world: &World, status: &mut Status) {
        let Ok(player) = world.mobile(status.id) else { return };
        for ActiveModifier { modifier, until } in player.modifiers.0.values() {
            if let Some(label) = modifier.label.as_deref() {
                status.states.push(label.into());
                status.effects.push(TimedEffect::new(label, modifier.icon, *until, world.now()));
            }
        }
    }
}

fn labels(mobile: &Mobile) -> impl Iterator<Item = &String> {
    mobile.modifiers.0.values().filter_map(|active| active.modifier.label.as_ref())
}

/// It takes the place of one with the same name. One with a span ends at death too.
pub fn apply(world: &mut World, id: MobileId, name: &str, mut modifier: Modifier, span: Option<Duration>) -> Outcome {
    let until = span.map(|span| world.now() + span);
    let mobile = world.mobile_mut(id)?;
    if until.is_some() && !mobile.is_alive() {
        return Err(Failure::Gone);
    }
    let has_room = mobile.modifiers.0.len() < MAX_MODIFIERS || mobile.modifiers.0.contains_key(name);
    TOO_MANY.with("most", MAX_MODIFIERS).unless(has_room)?;

    let bars = [mobile.hits.now, mobile.stamina.now, mobile.mana.now];
    let replaced = take_off(mobile, name);
    modifier.strength = skills::shift_stat(mobile, Stat::Strength, modifier.strength);
    modifier.dexterity = skills::shift_stat(mobile, Stat::Dexterity, modifier.dexterity);
    modifier.intelligence = skills::shift_stat(mobile, Stat::Intelligence, modifier.intelligence);
    // Renewing a modifier shrinks the bars for a moment, which must cost nothing.
    for (bar, before) in [&mut mobile.hits, &mut mobile.stamina, &mut mobile.mana].into_iter().zip(bars) {
        bar.now = before.min(bar.max);
    }
    let label = modifier.label.clone();
    mobile.modifiers.0.insert(name.into(), ActiveModifier { modifier, until });
    if let Some(label) = label.filter(|_| replaced.is_none()) {
        world.tell(id, BEGINS.with("label", label));
    }
    settle(world, id)
}

/// Returns whether it had one of that name.
pub fn remove(world: &mut World, id: MobileId, name: &str) -> Outcome<bool> {
    let Some(removed) = take_off(world.mobile_mut(id)?, name) else { return Ok(false) };
    if let Some(label) = removed.label {
        world.tell(id, ENDS.with("label", label));
    }
    world.tell_scripts(ScriptEvent::ModifierEnded, (id, name));
    settle(world, id)?;
    Ok(true)
}

/// The modifier of that name, and how long it has left if it is timed.
pub fn find<'a>(world: &World, mobile: &'a Mobile, name: &str) -> Option<(&'a Modifier, Option<Duration>)> {
    let active = mobile.modifiers.0.get(name)?;
    Some((&active.modifier, active.until.map(|until| until.since(world.now()))))
}

fn take_off(mobile: &mut Mobile, name: &str) -> Option<Modifier> {
    let modifier = mobile.modifiers.0.remove(name)?.modifier;
    for stat in skills::STATS {
        skills::shift_stat(mobile, stat, modifier.stat(stat).saturating_neg());
    }
    Some(modifier)
}

/// Brings the timer, and whether the mobile is frozen, in line with its modifiers.
fn settle(world: &mut World, id: MobileId) -> Outcome {
    let mobile = world.mobile_mut(id)?;
    combat::set_frozen(mobile, magic::is_paralysed(mobile));
    match mobile.modifiers.0.values().filter_map(|active| active.until).min() {
        Some(next) => world.set_timer(id, &RUN_OUT, next),
        None => world.cancel_timer(id, &RUN_OUT),
    }
    world.touch_status(id);
    Ok(())
}

fn end_where(world: &mut World, id: MobileId, has_ended: impl Fn(&ActiveModifier) -> bool) -> Outcome {
    let ended = world.mobile(id)?.modifiers.0.iter().filter(|(_, active)| has_ended(active));
    for name in ended.map(|(name, _)| name.clone()).collect::<Vec<Key>>() {
        remove(world, id, &name)?;
    }
    Ok(())
}

fn run_out(world: &mut World, id: MobileId) -> Outcome {
    let now = world.now();
    end_where(world, id, |active| active.until.is_some_and(|until| until <= now))
}
