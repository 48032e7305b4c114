//! Strength, dexterity, intelligence and the characteristics, which grow by the skills that call on them.

use super::recovery::recover;
use crate::{
    model::{Lock, Mobile, MobileId, Pool, Skill, Stat, Time},
    protocol::Outcome,
    world::World,
};

crate::messages! {
    RISEN("skills-stat-risen") = "Your { $stat } has risen to { $points }.";
    FALLEN("skills-stat-fallen") = "Your { $stat } has fallen to { $points }.";
}

pub const STATS: [Stat; 3] = [Stat::Strength, Stat::Dexterity, Stat::Intelligence];
/// A stat gives way no further than this.
const LEAST: u16 = 10;
/// A weight of this much would raise its stat at every try.
const SURE_WEIGHT: f64 = 33.3;

/// How much a skill calls on strength, dexterity and intelligence.
fn weights(skill: Skill) -> [f64; 3] {
    use Skill::*;
    match skill {
        AnimalTaming => [1.4, 0.2, 0.4],
        Veterinary => [0.8, 0.4, 0.8],
        Healing => [0.6, 0.6, 0.8],
        Anatomy => [0.15, 0.15, 0.7],
        Magery | Spellweaving => [0.0, 0.0, 1.5],
        Swordsmanship | Parrying | Polearms => [0.75, 0.25, 0.0],
        Archery | Throwing => [0.25, 0.75, 0.0],
        Fencing | LongSpear => [0.45, 0.55, 0.0],
        Wrestling | MaceFighting => [0.9, 0.1, 0.0],
        Mining | Lumberjacking => [2.0, 0.0, 0.0],
        Blacksmithy | Carpentry | Masonry | Metallurgy | Butchering => [1.0, 0.0, 0.0],
        Fishing | Bowcraft | Herding | Camping => [0.5, 0.5, 0.0],
        Tailoring | Tinkering | Cooking | Leatherworking | Goldsmithing | Hiding | Stealing => [0.0, 0.8, 0.2],
        AnimalLore | Alchemy | EvaluatingIntelligence | Inscription | Meditation | Nature => [0.0, 0.0, 1.0],
        _ => [0.0; 3],
    }
}

pub(super) fn characteristics(skill: Skill) -> &'static [Skill] {
    use Skill::*;
    match skill {
        Swordsmanship | MaceFighting | Wrestling | Polearms | AggressiveFighting => &[Body, BodyStrength],
        Fencing | LongSpear | Parrying | Hiding | Stealing | Butchering | Tailoring => &[Body, BodyControl],
        Mining | Lumberjacking | Blacksmithy | Masonry | Fishing | Camping | Archaeology => &[Body, BodyStamina],
        Archery | Tactics | Throwing | Tracking => &[Mind, MindSpeed],
        Alchemy | Anatomy | Carpentry | Cooking | Inscription | Magery | Metallurgy | Tinkering => &[Mind, MindLogic],
        AnimalTaming | Chivalry | ResistingSpells | Prayer => &[Soul, SoulStrength],
        AnimalLore | Healing | Veterinary | Meditation | Nature | Spellweaving | Puppeteering => &[Soul, SoulDepth],
        _ => &[],
    }
}

/// After a passed check.
pub(super) fn exercise(world: &mut World, id: MobileId, skill: Skill) -> Outcome {
    for (stat, weight) in STATS.into_iter().zip(weights(skill)) {
        let learner = &world.player(id)?.learner;
        let may_rise =
            learner.stat_locks[stat as usize] == Lock::Up && world.now() >= learner.next_stat_gain[stat as usize];
        if may_rise && weight > 0.0 && world.dice.chance(weight / SURE_WEIGHT) {
            raise(world, id, stat)?;
        }
    }
    Ok(())
}

/// No stat of a player's rises by use until then.
pub fn put_off_stat_gain(mobile: &mut Mobile, until: Time) {
    if let Some(player) = &mut mobile.player {
        player.learner.next_stat_gain = player.learner.next_stat_gain.map(|next| next.max(until));
    }
}

fn raise(world: &mut World, id: MobileId, stat: Stat) -> Outcome {
    let limits = world.settings().ultima.skills.clone();
    world.player_mut(id)?.learner.next_stat_gain[stat as usize] = world.now() + limits.stat_gain_minutes.duration();
    // The caps are on what a player has without modifiers.
    let (mut stats, locks) = (world.mobile(id)?.natural_stats(), world.player(id)?.learner.stat_locks);
    let values = STATS.map(|stat| *stats.get_mut(stat));
    if u32::from(values[stat as usize]) >= limits.stat_max.0 {
        return Ok(());
    }
    if values.into_iter().map(u32::from).sum::<u32>() >= limits.stat_cap.0 {
        let yields = |other: &Stat| locks[*other as usize] == Lock::Down && values[*other as usize] > LEAST;
        let Some(other) = STATS.into_iter().find(yields) else { return Ok(()) };
        shift(world, id, other, -1)?;
    }
    shift(world, id, stat, 1)
}

fn shift(world: &mut World, id: MobileId, stat: Stat, by: i16) -> Outcome {
    let player = world.mobile_mut(id)?;
    shift_stat(player, stat, by);
    let points = *player.stats.get_mut(stat);
    let change = if by > 0 { RISEN } else { FALLEN };
    world.caption(id, change.with("stat", stat).with("points", points));
    recover(world, id)
}

/// The bar that a stat decides, and its size for so many points.
fn bar(mobile: &mut Mobile, stat: Stat, points: u16) -> (&mut Pool, u16) {
    match stat {
        Stat::Strength if mobile.is_player() => (&mut mobile.hits, 50 + points / 2),
        Stat::Strength => (&mut mobile.hits, points),
        Stat::Dexterity => (&mut mobile.stamina, points),
        Stat::Intelligence => (&mut mobile.mana, points),
    }
}

/// Sets a stat, and fills its bar.
pub fn set_stat(mobile: &mut Mobile, stat: Stat, points: u16) {
    *mobile.stats.get_mut(stat) = points;
    let (pool, size) = bar(mobile, stat, points);
    *pool = Pool::full(size);
}

/// Returns what it added, since no stat falls below 1. Only a player's bar follows.
pub fn shift_stat(mobile: &mut Mobile, stat: Stat, by: i16) -> i16 {
    let before = *mobile.stats.get_mut(stat);
    let after = before.saturating_add_signed(by).max(before.min(1));
    *mobile.stats.get_mut(stat) = after;
    if mobile.is_player() {
        let was = bar(mobile, stat, before).1;
        let (pool, size) = bar(mobile, stat, after);
        pool.resize(pool.max.saturating_add(size).saturating_sub(was).max(1));
    }
    after.wrapping_sub(before) as i16
}
