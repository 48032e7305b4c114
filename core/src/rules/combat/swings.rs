//! One swing, shot or breath.

use std::time::Duration;

use super::{
    arms::{self, Arms, ZONES, arms},
    fights::{lapse_time, provoke},
    harm::{show_blow, wound},
    poison::poison,
};
use crate::{
    model::{ItemPlace, MobileId, Skill},
    protocol::{Animation, Effect, Event, Outcome},
    rules::{goods, refusals::SILENT, skills},
    world::World,
};

crate::messages! {
    BLOCKED("combat-blocked") = "You catch the blow on your shield.";
}

const REACH_IN_HEIGHT: u8 = 15;
const ARROWS_THAT_FALL: f64 = 0.4;
const BREATH_TILES: u16 = 12;
const BREATH_PERCENT: u16 = 5;

const FIREBALL_GRAPHIC: u16 = 0x36D4;
const BLOCK_GRAPHIC: u16 = 0x37B9;
const BREATH_SOUND: u16 = 0x227;

pub(super) fn is_in_reach(world: &World, attacker: MobileId, defender: MobileId, reach: u16) -> bool {
    let (Ok(from), Ok(to)) = (world.position_of(attacker), world.position_of(defender)) else { return false };
    from.is_within(reach, to)
        && (reach > 1 || from.z.abs_diff(to.z) <= REACH_IN_HEIGHT)
        && world.in_line_of_sight(attacker, defender)
}

/// Refuses, with no words, while it is too soon or too far.
pub(super) fn try_swing(world: &mut World, id: MobileId, defender: MobileId) -> Outcome {
    let (now, attacker, settings) = (world.now(), world.present(id)?, &world.settings().ultima.combat);
    SILENT.when(now < attacker.fighter.next_swing || attacker.conditions.frozen)?;
    let arms = arms(world, attacker);
    SILENT.unless(world.present(defender)?.is_alive() && is_in_reach(world, id, defender, arms.reach))?;
    let is_moving = |last| now.since(last) < settings.archery_stand_still_seconds.seconds();
    SILENT.when(arms.ammunition.is_some() && attacker.fighter.last_step.is_some_and(is_moving))?;

    let delay = arms::swing_delay(attacker.stamina.now, arms.speed).div_f64(settings.global_attack_speed.0);
    let lapses = lapse_time(world);
    let fighter = &mut world.mobile_mut_untracked(id)?.fighter;
    fighter.next_swing = now + delay;
    fighter.fight.iter_mut().for_each(|fight| fight.lapses = lapses);
    swing(world, id, defender, &arms)
}

fn swing(world: &mut World, id: MobileId, defender: MobileId, arms: &Arms) -> Outcome {
    let at = world.position_of(defender)?;
    world.face(id, at)?;
    world.animate(id, arms.animation);
    let missile = arms.ammunition.as_deref().map(|ammunition| shoot(world, id, defender, ammunition)).transpose()?;
    provoke(world, id, defender);

    let (attacker, target) = (world.mobile(id)?, world.mobile(defender)?);
    let parrying_skill = target.skill(arms::arms(world, target).skill);
    let chance = arms::hit_chance(attacker.skill(arms.skill).points(), parrying_skill.points());
    let (hit_sound, miss_sound) = sounds(arms.animation);
    let hit_sound = world.mobile_template(attacker).sounds.attack.unwrap_or(hit_sound);
    if !skills::check_chance(world, id, arms.skill, chance) {
        world.play_sound(at, miss_sound);
        return show_blow(world, defender, Some(id), None, missile.as_deref());
    }
    world.play_sound(at, hit_sound);
    let dealt = roll_damage(world, id, defender, arms)?;
    let damage = absorb(world, defender, dealt, missile.is_some())?;
    wound(world, defender, Some(id), damage, missile.as_deref())?;
    match world.mobile_template(world.mobile(id)?).venom() {
        Some(level) if world.dice.chance(0.5) => poison(world, defender, Some(id), level),
        _ => Ok(()),
    }
}

/// Of a hit and of a miss.
fn sounds(animation: Animation) -> (u16, u16) {
    match animation {
        Animation::ShootBow | Animation::ShootCrossbow => (0x234, 0x238),
        Animation::Punch => (0x135, 0x239),
        _ => (0x23B, 0x23A),
    }
}

/// Returns what flew, by name. Creatures never run out.
fn shoot(world: &mut World, id: MobileId, defender: MobileId, ammunition: &str) -> Outcome<String> {
    let (from, to) = (world.position_of(id)?, world.position_of(defender)?);
    if world.mobile(id)?.is_player() {
        let quiver = goods::carried(world, id, ammunition).first().ok_or(SILENT)?.id;
        if world.dice.chance(ARROWS_THAT_FALL) {
            goods::transfer(world, quiver, Some(1), ItemPlace::Ground(to))?;
        } else {
            world.use_up(quiver, 1, "arrows shot")?;
        }
    }
    let graphic = if ammunition == "bolt" { 0x1BFE } else { 0x0F42 };
    world.send_around(from, Event::Effect(Effect::Flying { graphic, from: (id, from), to: (defender, to) }));
    Ok(world.content.items.or_forgotten(ammunition).counted(1))
}

fn roll_damage(world: &mut World, id: MobileId, defender: MobileId, arms: &Arms) -> Outcome<f64> {
    let rolled = arms.damage.whole(&mut world.dice);
    let attacker = world.mobile(id)?;
    let damage = f64::from(arms.scale(attacker, rolled));
    if !attacker.is_player() {
        return Ok((damage * world.settings().ultima.combat.npc_damage_rate.0 / 2.0).floor());
    }
    skills::practise(world, id, Skill::Tactics);
    skills::practise(world, id, Skill::Anatomy);
    Ok(if world.mobile(defender)?.is_player() { (damage / 2.0).floor() } else { damage })
}

/// What gets past shield and armour, which is always something.
fn absorb(world: &mut World, id: MobileId, mut damage: f64, is_shot: bool) -> Outcome<u16> {
    let defender = world.mobile(id)?;
    let (at, parrying) = (defender.position, defender.skill(Skill::Parrying).points());
    if let Some(shield) = arms::shield(world, defender)
        && skills::check_chance(world, id, Skill::Parrying, arms::block_chance(parrying, shield))
    {
        damage -= if is_shot { shield } else { shield / 2.0 }.floor();
        world.send_around(at, Event::Effect(Effect::Around { graphic: BLOCK_GRAPHIC, mobile: id, at }));
        world.narrate(id, BLOCKED);
    }
    let zone = world.dice.pick_weighted(&ZONES, |zone| zone.0).ok_or(SILENT)?;
    let cover = arms::cover(world, world.mobile(id)?, zone) as u16;
    Ok((damage as u16).saturating_sub(world.dice.roll(cover / 2..=cover)).max(1))
}

pub(super) fn try_breath(world: &mut World, id: MobileId, defender: MobileId) -> Outcome {
    let (now, breather) = (world.now(), world.present(id)?);
    SILENT.when(now < breather.fighter.next_breath || breather.conditions.frozen)?;
    SILENT.unless(world.is_a(id, "fire_breath") && is_in_reach(world, id, defender, BREATH_TILES))?;
    let damage = (breather.hits.now / (100 / BREATH_PERCENT)).max(1);
    let (from, to) = (breather.position, world.position_of(defender)?);
    world.mobile_mut_untracked(id)?.fighter.next_breath = now + Duration::from_secs(world.dice.roll(30..=45));
    world.animate(id, Animation::Cast);
    world.play_sound(from, BREATH_SOUND);
    let flame = Effect::Flying { graphic: FIREBALL_GRAPHIC, from: (id, from), to: (defender, to) };
    world.send_around(from, Event::Effect(flame));
    provoke(world, id, defender);
    wound(world, defender, Some(id), damage, Some("fiery breath"))
}
