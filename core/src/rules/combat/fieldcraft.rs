//! The skills of staying alive in the wilds: sizing up a foe, hiding and tracking.

use std::time::Duration;

use itertools::Itertools;

use super::{
    arms::{self, arms},
    fights::{foes, is_invulnerable, stop_fighting},
};
use crate::{
    model::{Mobile, MobileId, Skill, SkillValue},
    protocol::{Outcome, Report},
    rules::{naming, refusals::OUT_OF_SIGHT, skills},
    world::{CursorSpec, VIEW_RANGE, World},
};

crate::messages! {
    WHOM("combat-whom", cliloc 500321) = "Whom shall I examine?";
    NOT_ALIVE("combat-fieldcraft-not-alive", cliloc 500323) = "Only living things have anatomies!";
    YOURSELF("combat-fieldcraft-yourself", cliloc 500324) = "You know yourself quite well enough already.";
    ABOVE_IT("combat-above-it") = "{ $other } is not to be fought.";
    BUILD("combat-build") =
        "You judge { $other } to have { $now } hits, { $strength } strength and { $dexterity } dexterity.";
    HIDDEN("combat-hidden", cliloc 501240) = "You have hidden yourself well.";
    NOT_HIDDEN("combat-not-hidden", cliloc 501241) = "You can't seem to hide here.";
    WATCHED("combat-watched", cliloc 501237) = "You can't seem to hide right now.";
    REVEALED("combat-revealed", cliloc 500814) = "You have been revealed!";
    NO_TRACKS("combat-no-tracks") = "You find no tracks.";
    EASY("combat-consider-easy") = "{ $foe } would be easy for you.";
    WINNABLE("combat-consider-winnable") = "{ $foe } would hurt you, but you should win.";
    EVEN("combat-consider-even") = "{ $foe } is an even match for you.";
    HARD("combat-consider-hard") = "{ $foe } would probably beat you. Bring help.";
    DEADLY("combat-consider-deadly") = "{ $foe } would surely kill you.";
}

const SKILL_WAIT: Duration = Duration::from_secs(5);
/// In tiles, with no skill. Each point of Tracking adds half a tile.
const TRACKING_TILES: f64 = 24.0;
const MOST_TRACKED: usize = 12;

pub(super) fn use_skill(world: &mut World, player: MobileId, skill: Skill) -> Option<Outcome> {
    Some(match skill {
        Skill::Anatomy => {
            world.pick(player, CursorSpec::new(WHOM).preferring(|_, _, it| it.mobile().is_some()), move |world, it| {
                size_up(world, player, it.mobile().ok_or(NOT_ALIVE)?)
            })
        }
        Skill::Hiding => hide(world, player),
        Skill::Tracking => track(world, player),
        _ => return None,
    })
}

/// Roughly the seconds that the one would need to kill the other.
fn time_to_kill(world: &World, attacker: &Mobile, defender: &Mobile) -> f64 {
    let weapon = arms(world, attacker);
    let defence = defender.skill(arms(world, defender).skill);
    let chance = arms::hit_chance(attacker.skill(weapon.skill).points(), defence.points()).min(1.0);
    let dealt = f64::from(weapon.scale(attacker, (weapon.damage.min() + weapon.damage.max()) / 2));
    let dealt = if attacker.is_player() && !defender.is_player() { dealt } else { dealt / 2.0 };
    let cover: f64 =
        arms::ZONES.iter().map(|zone| arms::cover(world, defender, zone) * f64::from(zone.0) / 100.0).sum();
    let swings = f64::from(defender.hits.now) / (dealt - cover * 0.75).max(1.0) / chance;
    swings * arms::swing_delay(attacker.stamina.now, weapon.speed).as_secs_f64()
}

fn size_up(world: &mut World, player: MobileId, id: MobileId) -> Outcome {
    YOURSELF.when(id == player)?;
    let (me, other) = (world.present(player)?, world.present(id)?);
    NOT_ALIVE.unless(other.is_alive())?;
    OUT_OF_SIGHT.unless(world.in_line_of_sight(player, id))?;
    ABOVE_IT.with("other", other.definite_name()).when(is_invulnerable(world, other))?;
    let kind = world.mobile_template(other);
    let has_tricks = kind.has("casts") || kind.has("fire_breath") || kind.venom().is_some();
    let margin = time_to_kill(world, other, me) / time_to_kill(world, me, other) / if has_tricks { 2.0 } else { 1.0 };
    let verdict = match margin {
        3.0.. => EASY,
        1.4.. => WINNABLE,
        0.7.. => EVEN,
        0.25.. => HARD,
        _ => DEADLY,
    };
    let build = BUILD
        .with("other", other.definite_name())
        .with("now", other.hits.now)
        .with("strength", other.stats.strength)
        .with("dexterity", other.stats.dexterity);
    world.tell(player, verdict.with("foe", other.definite_name()));
    if skills::check(world, player, Skill::Anatomy, SkillValue(0), SkillValue::whole(100)) {
        world.tell(player, build);
    }
    skills::hold(world, player, Duration::from_secs(1))
}

fn hide(world: &mut World, player: MobileId) -> Outcome {
    let is_watching = |foe: MobileId| world.within(VIEW_RANGE, foe, player) && world.in_line_of_sight(foe, player);
    WATCHED.when(foes(world, player).into_iter().any(is_watching))?;
    stop_fighting(world, player);
    let hidden = skills::check(world, player, Skill::Hiding, SkillValue(0), SkillValue::whole(100));
    world.mobile_mut(player)?.conditions.hidden = hidden;
    world.tell(player, if hidden { HIDDEN } else { NOT_HIDDEN });
    skills::hold(world, player, SKILL_WAIT)
}

/// A step or a word gives away all but the staff.
pub(super) fn reveal(world: &mut World, id: MobileId) -> Outcome {
    let player = world.mobile(id)?;
    if player.conditions.hidden && !player.power().is_staff() {
        world.mobile_mut(id)?.conditions.hidden = false;
        world.tell(id, REVEALED);
    }
    Ok(())
}

/// The nearest of each kind of wild creature that is beyond sight or in it.
fn track(world: &mut World, player: MobileId) -> Outcome {
    skills::hold(world, player, SKILL_WAIT)?;
    NO_TRACKS.unless(skills::check(world, player, Skill::Tracking, SkillValue::whole(-50), SkillValue::whole(100)))?;
    let tracker = world.present(player)?;
    let (here, tiles) = (tracker.position, TRACKING_TILES + tracker.skill(Skill::Tracking).points() / 2.0);
    let wild = world.mobiles_where(here, tiles as u16, |it| !it.is_human() && !world.principal(it).is_player());
    let wild = wild.into_iter().flat_map(|id| world.mobile(id)).unique_by(|it| &it.template);
    let rows: Vec<_> =
        wild.take(MOST_TRACKED).map(|it| [it.name.to_string(), naming::whereabouts(here, it.position)]).collect();
    NO_TRACKS.when(rows.is_empty())?;
    world.show_report(player, Report::new("Tracks").table(["Creature", "Where"], rows));
    Ok(())
}
