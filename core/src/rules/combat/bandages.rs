//! Bandages: Healing and Anatomy on a person, Veterinary and Animal Lore on anything else.

use std::time::Duration;

use super::{
    crime::standing::answer_for_helping,
    damage::heal,
    death::corpses::{corpse_of, ghost_of},
    death::raising::{RAISED_HITS, may_raise_pet, offer_resurrection, raise_pet},
    helping::may_help,
    poison::{cure, poison_level},
};
use crate::{
    model::{EntityId, ItemId, LedgerReason, Mobile, MobileId, Skill, SkillValue},
    protocol::{Outcome, TargetIntent},
    rules::{
        contact, goods,
        module::ItemAccess,
        refusals::{alive, in_reach},
        skills,
    },
    world::{CursorSpec, GameEvent, VIEW_RANGE, World},
};

crate::messages! {
    pub(super) NO_BANDAGE("combat-no-bandage") = "You have no bandages. Healers sell them.";
    ON_WHOM("combat-bandage-on-whom", cliloc 500948) = "Who will you use the bandages on?";
    NOT_ON_THAT("combat-bandage-not-on-that", cliloc 500970) = "Bandages cannot be used on that.";
    UNHURT("combat-bandage-unhurt", cliloc 500955) = "That being is not damaged!";
    BEGIN("combat-bandage-begin", cliloc 500956) = "You begin applying the bandages.";
    DONE("combat-bandage-done", cliloc 500969) = "You finish applying the bandages.";
    BARELY("combat-bandage-barely", cliloc 500968) = "You apply the bandages, but they barely help.";
    MOVED_AWAY("combat-bandage-moved-away", cliloc 500963) = "You did not stay close enough to heal your target.";
    RAISED("combat-bandage-raised", cliloc 500965) = "You are able to resurrect your patient.";
    NOT_RAISED("combat-bandage-not-raised", cliloc 500966) = "You are unable to resurrect your patient.";
    PET_NOT_RAISED("combat-bandage-pet-not-raised", cliloc 503256) = "You fail to resurrect the creature.";
    OWNER_AWAY("combat-bandage-owner-away", cliloc 1049670) = "The pet's owner must be nearby to attempt resurrection.";
    CURED("combat-bandage-cured", cliloc 1010058) = "You have cured the target of all poisons.";
    UNSKILLED("combat-bandage-unskilled") = "Raising the dead takes 80 points of both { $healing_skill } and { $knowledge_skill }.";
    TENDED("combat-bandage-tended") = "{ $healer } begins to bandage you.";
    REGAINS("combat-bandage-regains") = "{ $patient } has { $hits } of { $most } hits.";
    TENDS("combat-bandage-follower-tends") = "{ $healer } ties off a bandage. { $result }";
    YOU_REGAIN("combat-bandage-you-regain") = "You have { $hits } of { $most } hits.";
}

const TO_RAISE: SkillValue = SkillValue::whole(80);
const TO_CURE: SkillValue = SkillValue::whole(60);
const OWNER_TILES: u16 = 3;
const BANDAGE_SOUND: u16 = 0x57;

#[derive(Clone, Copy, PartialEq)]
enum Ailment {
    Wound(MobileId),
    Ghost(MobileId),
    DeadPet(ItemId),
}

/// What a healer brings to one patient: Healing and Anatomy, or Veterinary and Animal Lore.
#[derive(Clone, Copy)]
struct HealerSkills {
    healing: Skill,
    knowledge: Skill,
}

pub fn bandage_wait(dexterity: u16, on_oneself: bool, raising: bool) -> Duration {
    if on_oneself {
        return Duration::from_millis(9400 + 60 * 120 - 60 * u64::from(dexterity.min(200)));
    }
    let seconds = match dexterity {
        100.. => 3,
        40.. => 4,
        _ => 5,
    };
    Duration::from_secs(seconds + if raising { 5 } else { 0 })
}

/// The least and the most that a bandage heals.
pub fn bandage_range(healing: f64, knowledge: f64) -> (u16, u16) {
    ((knowledge / 5.0 + healing / 5.0 + 3.0) as u16, (knowledge / 5.0 + healing / 2.0 + 10.0) as u16)
}

pub fn raising_chance(healing: f64) -> f64 {
    (healing - 68.0) / 50.0
}

pub(super) fn use_bandage(world: &mut World, healer: MobileId, bandage: ItemId) -> Outcome {
    let needs_care = |world: &World, _, patient| match patient {
        EntityId::Mobile(id) => world.mobile(id).is_ok_and(is_ailing),
        EntityId::Item(id) => {
            ghost_of(world, patient).is_some() || corpse_of(world, id).is_ok_and(|corpse| corpse.service.is_some())
        }
    };
    world.pick(
        healer,
        CursorSpec::new(ON_WHOM).intent(TargetIntent::Helpful).preferring(needs_care),
        move |world, target| {
            let patient = target.entity().ok_or(NOT_ON_THAT)?;
            let patient = ghost_of(world, patient).map_or(patient, EntityId::from);
            world.with_access(healer, bandage, ItemAccess::Take, move |world| begin(world, healer, bandage, patient));
            Ok(())
        },
    )
}

/// With a bandage from the healer's own pack. It is how a creature tends someone.
pub fn bandage(world: &mut World, healer: MobileId, patient: MobileId) -> Outcome {
    let bandage = goods::carried(world, healer, "bandage").first().ok_or(NO_BANDAGE)?.id;
    begin(world, healer, bandage, patient.into())
}

fn is_ailing(patient: &Mobile) -> bool {
    !patient.hits.is_full() || patient.conditions.poisoned
}

/// Whom or what the healer is bandaging now.
pub fn patient_of(world: &World, healer: &Mobile) -> Option<EntityId> {
    healer.fighter.bandaging.filter(|&(_, done)| world.now() <= done).map(|(patient, _)| patient)
}

/// What ails a patient, if it is something that this healer can treat.
fn examine(world: &World, healer: MobileId, patient: EntityId) -> Outcome<(Ailment, HealerSkills)> {
    let (ailment, is_person) = match patient {
        EntityId::Item(corpse) => {
            NOT_ON_THAT.unless(world.is_a(corpse, "corpse"))?;
            let owner = may_raise_pet(world, corpse)?.owner();
            may_help(world, healer, owner)?;
            OWNER_AWAY.unless(owner == healer || world.within(OWNER_TILES, owner, corpse))?;
            (Ailment::DeadPet(corpse), false)
        }
        EntityId::Mobile(id) => {
            let patient = world.present(id)?;
            UNHURT.unless(is_ailing(patient))?;
            may_help(world, healer, id)?;
            let ailment = if patient.is_alive() { Ailment::Wound(id) } else { Ailment::Ghost(id) };
            (ailment, patient.is_player() || patient.is_human())
        }
    };
    let used = if is_person {
        HealerSkills { healing: Skill::Healing, knowledge: Skill::Anatomy }
    } else {
        HealerSkills { healing: Skill::Veterinary, knowledge: Skill::AnimalLore }
    };
    let may_treat = matches!(ailment, Ailment::Wound(_)) || lower_skill(world, healer, used)? >= TO_RAISE;
    UNSKILLED
        .with("healing_skill", used.healing.name())
        .with("knowledge_skill", used.knowledge.name())
        .unless(may_treat)?;
    Ok((ailment, used))
}

fn lower_skill(world: &World, healer: MobileId, used: HealerSkills) -> Outcome<SkillValue> {
    world.mobile(healer).map(|healer| healer.skill(used.healing).min(healer.skill(used.knowledge)))
}

fn begin(world: &mut World, id: MobileId, bandage: ItemId, patient: EntityId) -> Outcome {
    alive(world, id)?;
    let (ailment, _) = examine(world, id, patient)?;
    in_reach(world, id, patient, 1)?;
    world.use_up(bandage, 1, LedgerReason::BANDAGES)?;
    let healer = world.mobile_mut_untracked(id)?;
    healer.fighter.bandage_count = healer.fighter.bandage_count.wrapping_add(1);
    let bandage_count = healer.fighter.bandage_count;
    let wait = bandage_wait(healer.stats.dexterity, patient == id.into(), !matches!(ailment, Ailment::Wound(_)));
    world.mobile_mut_untracked(id)?.fighter.bandaging = Some((patient, world.now() + wait));
    world.tell(id, BEGIN);
    if let Some(other) = patient.mobile().filter(|&other| other != id) {
        let news = TENDED.with("healer", world.definite_name(id));
        if world.is_online(id) && world.is_online(other) {
            contact::notify(world, id, other, news);
        } else {
            world.tell(other, news);
        }
        answer_for_helping(world, id, other)?;
    }
    world.after(wait, move |world| {
        let healer = world.present(id)?;
        if healer.fighter.bandage_count != bandage_count || !healer.is_alive() {
            return Ok(());
        }
        let outcome = finish(world, id, patient, ailment);
        world.tell_if_refused(id, outcome);
        Ok(())
    });
    Ok(())
}

fn finish(world: &mut World, healer: MobileId, patient: EntityId, begun: Ailment) -> Outcome {
    in_reach(world, healer, patient, 1).map_err(|_| MOVED_AWAY)?;
    let (ailment, used) = examine(world, healer, patient)?;
    // A wound's shorter wait raises nobody who has died meanwhile.
    NOT_RAISED.when(matches!((begun, ailment), (Ailment::Wound(_), Ailment::Ghost(_))))?;
    let chance = raising_chance(world.mobile(healer)?.skill(used.healing).points());
    match ailment {
        Ailment::Wound(patient) => treat_wound(world, healer, patient, used)?,
        Ailment::Ghost(ghost) => {
            NOT_RAISED.unless(world.dice.chance(chance))?;
            world.tell(healer, RAISED);
            offer_resurrection(world, ghost)?;
        }
        Ailment::DeadPet(corpse) => {
            PET_NOT_RAISED.unless(world.dice.chance(chance))?;
            world.tell(healer, RAISED);
            raise_pet(world, corpse, RAISED_HITS)?;
        }
    }
    for skill in [used.healing, used.knowledge] {
        skills::practise(world, healer, skill);
    }
    Ok(())
}

fn treat_wound(world: &mut World, healer: MobileId, id: MobileId, used: HealerSkills) -> Outcome {
    let (skills, patient) = (&world.mobile(healer)?.skills, world.mobile(id)?);
    let [healing, knowledge] = [used.healing, used.knowledge].map(|skill| skills.get(skill).points());
    let (at, kind) = (patient.position, patient.template.clone());
    let for_size = if used.healing == Skill::Veterinary { patient.hits.max / 100 } else { 0 };
    if let Some(level) = poison_level(patient)
        && lower_skill(world, healer, used)? >= TO_CURE
        && world.dice.chance((healing - 30.0) / 50.0 - f64::from(level as u8 - 1) / 10.0)
    {
        cure(world, id);
        world.tell(healer, CURED);
        return Ok(());
    }
    if !world.dice.chance((healing + 10.0) / 100.0) {
        world.tell(healer, BARELY);
        return Ok(());
    }
    let (least, most) = bandage_range(healing, knowledge);
    let points = world.dice.roll(least..=most) + for_size;
    heal(world, id, points)?;
    world.play_sound(at, BANDAGE_SOUND);
    world.tell(healer, DONE);
    let hits = world.mobile(id)?.hits;
    world.narrate(id, YOU_REGAIN.with("hits", hits.now).with("most", hits.max));
    let regains = REGAINS.with("patient", world.definite_name(id)).with("hits", hits.now).with("most", hits.max);
    let owner = world.mobile(healer)?.owner();
    match owner {
        Some(owner) if owner != id && world.within(VIEW_RANGE, owner, id) => {
            world.narrate(owner, TENDS.with("healer", world.definite_name(healer)).with("result", regains))
        }
        None if id != healer => world.narrate(healer, regains),
        _ => {}
    }
    if world.is_online(healer) {
        world.report(GameEvent::Did { player: healer, deed: "bandage", to: kind });
    }
    Ok(())
}
