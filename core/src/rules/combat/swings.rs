//! One swing, shot or breath.

use std::time::Duration;

use super::{
    damage::{DamageCause, final_damage, show_blow, take_hits, wound},
    equipment::{self, BODY_PARTS, WeaponStats, weapon_of},
    fights::{lapse_time, provoke},
    poison::poison,
};
use crate::{
    model::{ItemPlace, LedgerReason, Mobile, MobileId, ScriptEvent, Skill},
    protocol::{Animation, Effect, Event, Failure, Outcome},
    rules::{goods, skills},
    world::World,
};

crate::messages! {
    BLOCKED("combat-swing-blocked") = "You catch the blow on your shield.";
    BREATH("combat-cause-breath") = "fiery breath";
}

const REACH_IN_HEIGHT: u8 = 15;
const ARROWS_THAT_FALL: f64 = 0.4;
const VENOM_CHANCE: f64 = 0.5;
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

pub(super) fn stepped_within(world: &World, mobile: &Mobile, span: Duration) -> bool {
    mobile.fighter.last_step.is_some_and(|last| world.now().since(last) < span)
}

/// Does nothing while it is too soon or too far.
pub(super) fn swing_if_ready(world: &mut World, id: MobileId, defender: MobileId) -> Outcome {
    let (now, attacker, settings) = (world.now(), world.present(id)?, &world.settings().ultima.combat);
    if now < attacker.fighter.next_swing || attacker.conditions.frozen {
        return Ok(());
    }
    let weapon = weapon_of(world, attacker);
    if !world.present(defender)?.is_alive() || !is_in_reach(world, id, defender, weapon.reach) {
        return Ok(());
    }
    if weapon.ammunition.is_some() && stepped_within(world, attacker, settings.archery_stand_still_seconds.seconds()) {
        return Ok(());
    }

    let haste = settings.global_attack_speed.0 * attacker.modifiers.factor(|it| it.swing_speed);
    let delay = equipment::swing_delay(attacker.stamina.now, weapon.speed).div_f64(haste);
    let lapses = lapse_time(world);
    let state = &mut world.mobile_mut_untracked(id)?.fighter;
    state.next_swing = now + delay;
    if let Some(fight) = &mut state.fight {
        fight.lapses = lapses;
    }
    swing(world, id, defender, &weapon)
}

fn swing(world: &mut World, id: MobileId, defender: MobileId, weapon: &WeaponStats) -> Outcome {
    let at = world.position_of(defender)?;
    world.face(id, at)?;
    world.animate(id, weapon.animation);
    let missile = weapon.ammunition.as_deref().map(|ammunition| shoot(world, id, defender, ammunition)).transpose()?;
    let cause = missile.as_deref().map_or(DamageCause::Melee, DamageCause::Named);
    provoke(world, id, defender)?;

    let (attacker, target) = (world.mobile(id)?, world.mobile(defender)?);
    let defence = target.skill(weapon_of(world, target).skill);
    let chance = equipment::hit_chance(attacker.skill(weapon.skill).points(), defence.points());
    let chance = chance * attacker.modifiers.factor(|it| it.hit_chance) / target.modifiers.factor(|it| it.defense);
    let (hit_sound, miss_sound) = sounds(weapon.animation);
    let hit_sound = world.mobile_template(attacker).sounds.attack.unwrap_or(hit_sound);
    if !skills::check_chance(world, id, weapon.skill, chance)
        || world.ask_scripts(ScriptEvent::BeforeHit, (id, defender, weapon.item)).is_err()
    {
        world.play_sound(at, miss_sound);
        return show_blow(world, defender, Some(id), None, cause);
    }
    world.play_sound(at, hit_sound);
    let dealt = roll_damage(world, id, defender, weapon)?;
    let damage = absorb(world, defender, dealt, missile.is_some())?;
    let Some(damage) = final_damage(world, defender, Some(id), damage, cause)? else {
        return show_blow(world, defender, Some(id), None, cause);
    };
    world.tell_scripts(ScriptEvent::Hit, (id, defender, weapon.item, damage));
    take_hits(world, defender, Some(id), damage, cause)?;
    match world.mobile_template(world.mobile(id)?).venom() {
        Some(level) if world.dice.chance(VENOM_CHANCE) => poison(world, defender, Some(id), level),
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
        let quiver = goods::carried(world, id, ammunition)
            .first()
            .ok_or_else(|| Failure::fault("a shot with no ammunition"))?
            .id;
        if world.dice.chance(ARROWS_THAT_FALL) {
            goods::transfer(world, quiver, Some(1), ItemPlace::Ground(to))?;
        } else {
            world.use_up(quiver, 1, LedgerReason::ARROWS_SHOT)?;
        }
    }
    let graphic = if ammunition == "bolt" { 0x1BFE } else { 0x0F42 };
    world.send_around(from, Event::Effect(Effect::Flying { graphic, from: (id, from), to: (defender, to) }));
    Ok(world.content.items.or_forgotten(ammunition).counted(1))
}

fn roll_damage(world: &mut World, id: MobileId, defender: MobileId, weapon: &WeaponStats) -> Outcome<f64> {
    let rolled = weapon.damage.whole(&mut world.dice);
    let attacker = world.mobile(id)?;
    let damage = f64::from(weapon.scale(attacker, rolled)) * attacker.modifiers.factor(|it| it.damage);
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
    if let Some(shield) = equipment::shield(world, defender)
        && skills::check_chance(world, id, Skill::Parrying, equipment::block_chance(parrying, shield))
    {
        damage -= if is_shot { shield } else { shield / 2.0 }.floor();
        world.send_around(at, Event::Effect(Effect::Around { graphic: BLOCK_GRAPHIC, mobile: id, at }));
        world.narrate(id, BLOCKED);
    }
    let part =
        world.dice.pick_weighted(&BODY_PARTS, |part| part.percent).ok_or_else(|| Failure::fault("no body part"))?;
    let cover = equipment::protection(world, world.mobile(id)?, part) as u16;
    Ok((damage as u16).saturating_sub(world.dice.roll(cover / 2..=cover)).max(1))
}

pub(super) fn breathe_if_ready(world: &mut World, id: MobileId, defender: MobileId) -> Outcome {
    let (now, breather) = (world.now(), world.present(id)?);
    let is_ready = now >= breather.fighter.next_breath && !breather.conditions.frozen;
    if !(is_ready && world.is_a(id, "fire_breath") && is_in_reach(world, id, defender, BREATH_TILES)) {
        return Ok(());
    }
    let damage = (breather.hits.now / (100 / BREATH_PERCENT)).max(1);
    let (from, to) = (breather.position, world.position_of(defender)?);
    world.mobile_mut_untracked(id)?.fighter.next_breath = now + Duration::from_secs(world.dice.roll(30..=45));
    world.animate(id, Animation::Cast);
    world.play_sound(from, BREATH_SOUND);
    let flame = Effect::Flying { graphic: FIREBALL_GRAPHIC, from: (id, from), to: (defender, to) };
    world.send_around(from, Event::Effect(flame));
    provoke(world, id, defender)?;
    wound(world, defender, Some(id), damage, DamageCause::Named(&BREATH.to_string()))
}
