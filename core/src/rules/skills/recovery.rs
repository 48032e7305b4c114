//! Hits, stamina and mana come back a point at a time. A bar has a timer only while it is short.

use std::time::Duration;

use crate::{
    model::{Mobile, MobileId, Pool, Skill},
    protocol::Outcome,
    world::World,
};

#[derive(Clone, Copy)]
enum Bar {
    Hits,
    Stamina,
    Mana,
}

/// The wait for a point of mana with no wits at all, which the setting replaces.
const SLOWEST_MANA_SECONDS: f64 = 7.0;

impl Bar {
    fn of(self, mobile: &mut Mobile) -> &mut Pool {
        match self {
            Bar::Hits => &mut mobile.hits,
            Bar::Stamina => &mut mobile.stamina,
            Bar::Mana => &mut mobile.mana,
        }
    }

    fn wait(self, world: &World, mobile: &Mobile) -> Duration {
        let settings = &world.settings().ultima.regeneration;
        match self {
            Bar::Hits => settings.hits_seconds.seconds(),
            Bar::Stamina => settings.stamina_seconds.seconds(),
            Bar::Mana => {
                let seconds = mana_seconds(mobile.stats.intelligence, mobile.skill(Skill::Meditation).points());
                settings.mana_seconds.seconds().mul_f64(seconds / SLOWEST_MANA_SECONDS)
            }
        }
    }

    fn is_held_back(self, mobile: &Mobile) -> bool {
        let appetite = mobile.player.as_ref().map(|player| &player.appetite);
        match self {
            Bar::Hits => mobile.conditions.poisoned || appetite.is_some_and(|appetite| appetite.is_starving()),
            Bar::Stamina => appetite.is_some_and(|appetite| appetite.is_parched()),
            Bar::Mana => false,
        }
    }
}

pub fn mana_seconds(intelligence: u16, meditation: f64) -> f64 {
    match (f64::from(intelligence) + meditation) / 2.0 {
        wits @ ..=100.0 => SLOWEST_MANA_SECONDS - 239.0 * wits / 2400.0 + 19.0 * wits * wits / 48_000.0,
        ..120.0 => 1.0,
        _ => 0.75,
    }
}

/// Ghosts, sleeping creatures and those out of the world get nothing back.
fn can_recover(mobile: &Mobile) -> bool {
    mobile.is_alive() && mobile.is_present() && (mobile.is_player() || mobile.awake)
}

/// Starts the timer of each bar that is short. It is cheap, and safe to call at any time.
pub fn recover(world: &mut World, id: MobileId) -> Outcome {
    for bar in [Bar::Hits, Bar::Stamina, Bar::Mana] {
        let mobile = world.mobile_mut_untracked(id)?;
        if !bar.of(mobile).is_full() && !mobile.recovery.has_timer[bar as usize] && can_recover(mobile) {
            mobile.recovery.has_timer[bar as usize] = true;
            world.after(bar.wait(world, world.mobile(id)?), move |world| regain(world, id, bar));
        }
    }
    Ok(())
}

fn regain(world: &mut World, id: MobileId, bar: Bar) -> Outcome {
    let mobile = world.mobile_mut_untracked(id)?;
    mobile.recovery.has_timer[bar as usize] = false;
    if can_recover(mobile) && !bar.is_held_back(mobile) {
        bar.of(world.mobile_mut(id)?).add(1);
    }
    recover(world, id)
}
