//! A pet uses its abilities by itself, in a fight. The rules decide when, and each ability's script what it does.

use serde_json::json;

use super::training;
use crate::{
    content::careers::{Ability, AbilityTrigger},
    model::{Key, Mobile, MobileId},
    protocol::{Outcome, SpeechKind},
    rules::{combat, speech},
    world::World,
};

crate::messages! {
    USES("careers-uses-ability") = "uses { $ability }";
}

/// How near a foe must be, for an ability that gives no range.
const MELEE_RANGE: u16 = 2;

/// A blow that may set an ability off.
#[derive(Clone, Copy)]
struct Occasion {
    trigger: AbilityTrigger,
    foe: MobileId,
    /// The pet, or the owner who was struck.
    ward: MobileId,
    damage: u16,
}

pub(super) fn answer_blow(world: &mut World, victim: MobileId, attacker: MobileId, damage: u16) -> Outcome {
    let (Ok(struck), Ok(striker)) = (combat::living(world, victim), combat::living(world, attacker)) else {
        return Ok(());
    };
    let (is_its_opponent, guards) = (combat::opponent(striker) == Some(victim), struck.owned.clone());
    if is_its_opponent {
        try_abilities(
            world,
            attacker,
            Occasion { trigger: AbilityTrigger::Strike, foe: victim, ward: attacker, damage },
        )?;
    }
    let occasion = Occasion { trigger: AbilityTrigger::Struck, foe: attacker, ward: victim, damage };
    try_abilities(world, victim, occasion)?;
    for guard in guards {
        try_abilities(world, guard, Occasion { trigger: AbilityTrigger::OwnerStruck, ..occasion })?;
    }
    Ok(())
}

/// It uses one at most.
fn try_abilities(world: &mut World, id: MobileId, occasion: Occasion) -> Outcome {
    let Ok(pet) = world.present(id) else { return Ok(()) };
    let career = pet.career();
    if career.abilities().is_empty() || world.now() < career.paused_until || pet.conditions.frozen {
        return Ok(());
    }
    if pet.service.is_none() || training::rules(world, pet).is_err() {
        return Ok(());
    }
    let content = world.content.clone();
    for known in career.abilities().to_vec() {
        let Some(ability) = content.careers.abilities.get(&known) else { continue };
        if fits(world, world.mobile(id)?, &known, ability, occasion) && world.dice.chance(ability.chance.0) {
            return use_ability(world, id, known, ability, occasion);
        }
    }
    Ok(())
}

fn fits(world: &World, pet: &Mobile, id: &Key, ability: &Ability, occasion: Occasion) -> bool {
    let health = world.mobile(occasion.ward).map_or(100, |ward| u32::from(ward.hits.percent()));
    ability.trigger == occasion.trigger
        && pet.career().ready_at.get(id).is_none_or(|&ready| ready <= world.now())
        && ability.below_percent.is_none_or(|most| health <= most.0)
        && world.within(ability.range.map_or(MELEE_RANGE, |range| range.0 as u16), pet.id, occasion.foe)
        && world.in_line_of_sight(pet.id, occasion.foe)
        && combat::may_attack(world, pet.id, occasion.foe).is_ok()
        // Unbidden, a pet commits no crime.
        && (combat::opponent(pet) == Some(occasion.foe) || combat::is_fair_game(world, pet.id, occasion.foe))
}

fn use_ability(world: &mut World, id: MobileId, known: Key, ability: &Ability, occasion: Occasion) -> Outcome {
    let (now, pet) = (world.now(), world.mobile(id)?);
    let rules = training::rules(world, pet)?;
    let wits = (f64::from(pet.stats.intelligence) / f64::from(rules.quickest_intelligence.0)).min(1.0);
    let cooldown = ability.cooldown_seconds.duration().mul_f64(1.0 - wits / 2.0);
    let pause = rules.ability_pause_seconds.duration();
    let details = json!({
        "ability": known,
        "name": ability.name,
        "pet": id,
        "owner": pet.owner(),
        "foe": occasion.foe,
        "damage": occasion.damage,
        "level": pet.career().level(),
        "props": ability.props,
    });
    let career = world.mobile_mut_untracked(id)?.career_mut();
    career.paused_until = now + pause;
    career.ready_at.insert(known, now + cooldown);
    speech::utter(world, id, SpeechKind::Emote, USES.with("ability", &ability.name))?;
    world.call_script(&format!("abilities.{}", ability.script_id), "use", vec![details]);
    Ok(())
}
