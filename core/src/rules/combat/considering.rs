//! `consider`: the Anatomy skill judges how a fight would go.

use std::time::Duration;

use super::{
    equipment::{self, weapon_of},
    fights::is_invulnerable,
};
use crate::{
    model::{Mobile, MobileId, Skill, SkillValue},
    protocol::Outcome,
    rules::{refusals::OUT_OF_SIGHT, skills},
    world::{CursorSpec, World},
};

crate::messages! {
    WHOM("combat-consider-whom", cliloc 500321) = "Whom shall I examine?";
    NOT_ALIVE("combat-consider-not-alive", cliloc 500323) = "Only living things have anatomies!";
    YOURSELF("combat-consider-yourself", cliloc 500324) = "You know yourself quite well enough already.";
    ABOVE_IT("combat-consider-invulnerable") = "{ $creature } is not to be fought.";
    BUILD("combat-consider-numbers") =
        "You judge { $creature } to have { $hits } { $hits ->
            [one] hit
           *[other] hits
        }, { $strength } strength and { $dexterity } dexterity.";
    EASY("combat-consider-easy") = "{ $foe } would be easy for you.";
    WINNABLE("combat-consider-winnable") = "{ $foe } would hurt you, but you should win.";
    EVEN("combat-consider-even") = "{ $foe } is an even match for you.";
    HARD("combat-consider-hard") = "{ $foe } would probably beat you. Bring help.";
    DEADLY("combat-consider-deadly") = "{ $foe } would surely kill you.";
}

pub(super) fn ask_whom(world: &mut World, player: MobileId) -> Outcome {
    let cursor = CursorSpec::new(WHOM).preferring(|_, _, it| it.mobile().is_some());
    world.pick(player, cursor, move |world, it| consider(world, player, it.mobile().ok_or(NOT_ALIVE)?))
}

/// Roughly the seconds that the one would need to kill the other.
fn time_to_kill(world: &World, attacker: &Mobile, defender: &Mobile) -> f64 {
    let weapon = weapon_of(world, attacker);
    let defence = defender.skill(weapon_of(world, defender).skill);
    let chance = equipment::hit_chance(attacker.skill(weapon.skill).points(), defence.points()).min(1.0);
    let dealt = weapon.average_blow(attacker);
    let dealt = if attacker.is_player() && !defender.is_player() { dealt } else { dealt / 2.0 };
    let cover: f64 = equipment::BODY_PARTS
        .iter()
        .map(|part| equipment::protection(world, defender, part) * f64::from(part.percent) / 100.0)
        .sum();
    let swings = f64::from(defender.hits.now) / (dealt - cover * 0.75).max(1.0) / chance;
    swings * equipment::swing_delay(attacker.stamina.now, weapon.speed).as_secs_f64()
}

fn consider(world: &mut World, player: MobileId, id: MobileId) -> Outcome {
    YOURSELF.when(id == player)?;
    let (me, other) = (world.present(player)?, world.present(id)?);
    NOT_ALIVE.unless(other.is_alive())?;
    OUT_OF_SIGHT.unless(world.in_line_of_sight(player, id))?;
    ABOVE_IT.with("creature", other.definite_name()).when(is_invulnerable(world, other))?;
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
        .with("creature", other.definite_name())
        .with("hits", other.hits.now)
        .with("strength", other.stats.strength)
        .with("dexterity", other.stats.dexterity);
    world.tell(player, verdict.with("foe", other.definite_name()));
    if skills::check(world, player, Skill::Anatomy, SkillValue(0), SkillValue::whole(100)) {
        world.tell(player, build);
    }
    skills::hold(world, player, Duration::from_secs(1))
}
