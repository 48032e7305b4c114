//! A cast from its words to its script: the delay, the aim, and the roll that may make it fizzle.

use std::time::Duration;

use super::{
    aiming::{aim, locate},
    cast::{TargetedSpell, for_script, spell},
    costs, guises, lasting,
    state::{Casting, CastingStage},
};
use crate::{
    content::magic::{Spell, SpellTarget},
    model::{EntityId, ItemId, Key, MobileId, Position, Skill},
    protocol::{Animation, Effect, Event, Message, Outcome, SpeechKind, Target},
    rules::{combat, naming, refusals::DEAD, skills, speech},
    world::{Activity, GameEvent, ItemAccess, World},
};

crate::messages! {
    ALREADY_CASTING("magic-cast-already-casting", cliloc 502642) = "You are already casting a spell.";
    FROZEN("magic-cast-frozen", cliloc 502643) = "You can not cast a spell while frozen.";
    DISTURBED("magic-cast-disturbed", cliloc 500641) = "Your concentration is disturbed, thus ruining thy spell.";
    FIZZLES("magic-cast-fizzles", cliloc 502632) = "The spell fizzles.";
    FADED("magic-cast-faded") = "The spell has faded.";
    NOW_A_CRIME("magic-cast-now-a-crime") = "That has become a crime while you spoke, so you hold the spell back.";
    NOT_CASTING("magic-cast-not-casting") = "No such spell is being cast.";
    NO_SUCH_RUNE("magic-cast-no-such-rune") =
        "You have no rune called \"{ $name }\". Mage shops sell them, and `label` names one.";
}

const RECOVERY: Duration = Duration::from_millis(750);
/// How long a spell waits for its target.
const HELD: Duration = Duration::from_secs(30);
const FIZZLE_GRAPHIC: u16 = 0x3735;
const FIZZLE_SOUND: u16 = 0x5C;

/// The spell whose words this mobile is speaking.
fn being_spoken(world: &World, caster: MobileId) -> Option<&Spell> {
    let casting = world.mobile(caster).ok()?.caster.casting.as_ref().filter(|it| it.stage == CastingStage::Speaking)?;
    world.content.magic.spells.get(&casting.spell)
}

pub(super) fn stands_still(world: &World, caster: MobileId) -> bool {
    being_spoken(world, caster).is_some_and(Spell::holds_caster_still)
}

/// With no target, a player is asked for one after the delay. One that is given is checked before it too.
pub(super) fn begin(
    world: &mut World,
    caster: MobileId,
    id: &Key,
    scroll: Option<ItemId>,
    target: Option<Target>,
) -> Outcome {
    let spell = spell(world, id)?;
    ALREADY_CASTING.when(being_spoken(world, caster).is_some())?;
    is_able(world, caster, &spell, scroll)?;
    let words = match &target {
        Some(Target::Named(words)) if spell.target == SpellTarget::Nothing => Some(words.clone()),
        _ => None,
    };
    let target = match target.filter(|_| spell.target != SpellTarget::Nothing) {
        Some(Target::Named(name)) if matches!(spell.target, SpellTarget::Rune | SpellTarget::BlankRune) => {
            let rune = naming::target(world, caster, Target::Named(name.clone()), &aim(&spell));
            Some(rune.map_err(|_| NO_SUCH_RUNE.with("name", name))?)
        }
        Some(given) if world.is_online(caster) => Some(naming::target(world, caster, given, &aim(&spell))?),
        other => other,
    };
    if let Some(target) = &target {
        locate(world, caster, &spell, target)?;
    }
    let was_a_crime = is_a_crime(world, caster, &spell, target.as_ref());

    break_off(world, caster)?;
    let ticket = world.begin_activity(caster, Activity::Waiting).ok();
    let now = world.now();
    let mobile = world.mobile_mut(caster)?;
    // One who is still recovering is not refused, but takes that much longer.
    let ready = mobile.caster.recovered.max(now) + spell.delay();
    mobile.caster.casting =
        Some(Box::new(Casting { spell: id.clone(), scroll, words, stage: CastingStage::Speaking, ticket }));
    mobile.caster.casts = mobile.caster.casts.wrapping_add(1);
    if !mobile.power().is_staff() {
        combat::set_hidden(mobile, false);
    }
    combat::hold_attack(mobile, ready);
    let (count, speaks) = (mobile.caster.casts, mobile.is_human());
    lasting::forget_if_seen(world, caster)?;
    guises::unmask(world, caster)?;
    if speaks {
        speech::utter(world, caster, SpeechKind::Spell, Message::plain(&spell.words))?;
    }
    world.animate(caster, Animation::Cast);
    if world.manual_clock && ticket.is_some() {
        world.hurry_to(ready);
    }
    world.after(ready.since(now), move |world| {
        if advance(world, caster, count, CastingStage::Aiming).is_err() {
            // It was broken off meanwhile.
            return Ok(());
        }
        let outcome = if !was_a_crime && is_a_crime(world, caster, &spell, target.as_ref()) {
            Err(NOW_A_CRIME.into())
        } else {
            release(world, caster, count, spell, target)
        };
        world.tell_if_refused(caster, outcome);
        world.then(move |world| end_wait(world, caster, ticket));
        Ok(())
    });
    Ok(())
}

fn is_a_crime(world: &World, caster: MobileId, spell: &Spell, target: Option<&Target>) -> bool {
    let thing = target.and_then(|target| target.entity()).filter(|_| world.is_online(caster));
    thing.is_some_and(|thing| naming::is_crime(world, caster, thing, aim(spell).intent))
}

fn is_able(world: &World, caster: MobileId, spell: &Spell, scroll: Option<ItemId>) -> Outcome {
    let mobile = world.present(caster)?;
    DEAD.unless(mobile.is_alive())?;
    FROZEN.when(mobile.conditions.frozen)?;
    costs::check(world, mobile, spell, scroll)
}

/// Moves a cast on to a stage, unless it has ended or another has taken its place.
fn advance(world: &mut World, caster: MobileId, count: u32, to: CastingStage) -> Outcome<Key> {
    let recovered = world.now() + RECOVERY;
    let caster = &mut world.mobile_mut_untracked(caster)?.caster;
    let casting = caster.casting.as_mut().filter(|_| caster.casts == count).ok_or(FADED)?;
    (casting.stage, caster.recovered) = (to, recovered);
    Ok(casting.spell.clone())
}

fn release(world: &mut World, caster: MobileId, count: u32, spell: Spell, target: Option<Target>) -> Outcome {
    if target.is_some() || spell.target == SpellTarget::Nothing {
        return land(world, caster, count, &spell, target);
    }
    let fades = world.now() + HELD;
    world.pick(caster, aim(&spell), move |world, target| {
        FADED.when(world.now() > fades)?;
        land(world, caster, count, &spell, Some(target))
    })
}

fn land(world: &mut World, caster: MobileId, count: u32, spell: &Spell, target: Option<Target>) -> Outcome {
    let ghost = target
        .as_ref()
        .filter(|_| spell.target == SpellTarget::Dead)
        .and_then(|it| combat::ghost_of(world, it.entity()?));
    let target = ghost.map(|ghost| Target::Entity(ghost.into())).or(target);
    let at = target.as_ref().map_or(world.position_of(caster), |target| locate(world, caster, spell, target))?;
    let thing = if let Some(Target::Entity(thing)) = target { thing } else { caster.into() };
    if let Some(container) = thing.item().filter(|_| spell.target == SpellTarget::Container) {
        world
            .with_access(caster, container, ItemAccess::Take, move |world| run_script(world, caster, count, thing, at));
        return Ok(());
    }
    run_script(world, caster, count, thing, at)
}

/// Hands the spell to its script, which has until it returns or waits to call `pay`.
fn run_script(world: &mut World, caster: MobileId, count: u32, target: EntityId, at: Position) -> Outcome {
    let id = advance(world, caster, count, CastingStage::Landing)?;
    let mut cast = for_script(world, &id, caster, target, at)?;
    if let Some(words) = world.mobile(caster)?.caster.casting.as_ref().and_then(|it| it.words.clone()) {
        cast["words"] = words.into();
    }
    let script = format!("spells.{}", spell(world, &id)?.script_id);
    world.call_script(&script, "cast", vec![cast]);
    world.then(move |world| {
        if let Ok(mobile) = world.mobile_mut_untracked(caster) {
            mobile.caster.casting.take_if(|casting| casting.stage == CastingStage::Landing);
        }
    });
    Ok(())
}

/// Takes what the spell costs, and rolls. A fizzle costs the reagents or the tithe, but no mana and no scroll.
pub fn pay(world: &mut World, cast: &TargetedSpell) -> Outcome {
    let (caster, spell) = (cast.caster, spell(world, &cast.spell)?);
    let casting = &mut world.mobile_mut_untracked(caster)?.caster.casting;
    let scroll =
        casting.take_if(|it| it.stage == CastingStage::Landing && it.spell == cast.spell).ok_or(NOT_CASTING)?.scroll;
    is_able(world, caster, &spell, scroll)?;
    let [low, high] = costs::window(world, &spell, scroll);
    costs::take_reagents_and_tithe(world, caster, &spell, scroll)?;
    if !skills::check(world, caster, spell.school.skill(), low, high) {
        let at = world.position_of(caster)?;
        world.send_around(at, Event::Effect(Effect::Around { graphic: FIZZLE_GRAPHIC, mobile: caster, at }));
        world.play_sound(at, FIZZLE_SOUND);
        return Err(FIZZLES.into());
    }
    costs::take_mana_and_scroll(world, caster, &spell, scroll)?;
    if scroll.is_none() {
        skills::practise(world, caster, Skill::Meditation);
    }
    match spell.target {
        SpellTarget::Foe => combat::provoke(world, caster, cast.subject())?,
        SpellTarget::Friend | SpellTarget::Dead => combat::answer_for_helping(world, caster, cast.subject())?,
        SpellTarget::Nothing
        | SpellTarget::Ground
        | SpellTarget::Rune
        | SpellTarget::BlankRune
        | SpellTarget::Item
        | SpellTarget::Container => {}
    }
    if world.is_online(caster) {
        world.report(GameEvent::Did { player: caster, deed: "cast", to: cast.spell.clone() });
    }
    Ok(())
}

/// A wound spoils all but the first circle.
pub(super) fn disturb(world: &mut World, caster: MobileId) -> Outcome {
    if being_spoken(world, caster).is_none_or(|spell| spell.circle <= 1) {
        return Ok(());
    }
    world.tell(caster, DISTURBED);
    break_off(world, caster)
}

/// Ends any cast, at no cost.
pub(super) fn break_off(world: &mut World, caster: MobileId) -> Outcome {
    if let Some(casting) = world.mobile_mut_untracked(caster)?.caster.casting.take() {
        end_wait(world, caster, casting.ticket);
    }
    Ok(())
}

fn end_wait(world: &mut World, caster: MobileId, ticket: Option<u32>) {
    if ticket.is_some_and(|ticket| world.holds_ticket(caster, ticket)) {
        world.end_activity(caster);
    }
}
