//! For a fee, a veterinarian raises a bonded pet as a player would: with a bandage, by the same rule and chance.

use super::{roster, stable};
use crate::{
    model::{Gold, ItemId, ItemPlace, MobileId, Skill, SkillValue},
    protocol::{Animation, Form, Outcome},
    rules::{combat, followers::answers_to, goods::money, refusals::alive, speech},
    world::{DialogCallback, GameEvent, World},
};

crate::messages! {
    NOBODY_NEAR("pets-veterinarian-nobody-near") = "There is no veterinarian near. Each town has one: `go stable`.";
    NOT_OFFERED("pets-veterinarian-not-offered") = "Veterinarians raise no pets in this world.";
    NO_DEAD("pets-veterinarian-no-dead") = "No bonded pet of yours is dead. Any other dies for good.";
    NOT_HERE("pets-veterinarian-corpse-not-here") = "The corpse must be here. The stablemaster will `fetch` it.";
    NO_SUCH("pets-veterinarian-no-such") = "No dead pet of yours here answers to \"{ $name }\".";
    UNSKILLED("pets-veterinarian-unskilled") = "Alas, raising the dead is beyond my skill.";
    BUSY("pets-veterinarian-busy") = "The veterinarian is at work on your pet already.";
    TITLE("pets-veterinarian-title") = "Veterinarian";
    TERMS("pets-veterinarian-terms") =
        "A bandage raises a bonded pet { $percent } times in 100. You pay only if it lives.";
    WHICH("pets-veterinarian-which") = "Raise which?";
    OPTION("pets-veterinarian-option") = "{ $pet }, for { $fee } gold";
    BEGINS("pets-veterinarian-begins") = "Lay it here, and stay close while I work.";
    STRAYED("pets-veterinarian-owner-away", cliloc 1049670) = "The pet's owner must be nearby to attempt resurrection.";
    FAILED("pets-veterinarian-failed") = "It does not stir. Ask me again, and I will try once more.";
    RAISED("pets-veterinarian-raised") = "{ $pet } lives! That is { $fee } gold. Let it rest before it fights.";
}

pub(super) const TRAIT: &str = "veterinarian";
pub(super) const RANGE: u16 = 12;
/// How near its corpse the owner must stay.
const OWNER_TILES: u16 = 3;
const LEAST_SKILL: SkillValue = SkillValue::whole(80);

fn attending(world: &World, owner: MobileId) -> Outcome<MobileId> {
    alive(world, owner)?;
    NOT_OFFERED.unless(world.settings().ultima.stable.veterinarian)?;
    let near = world.mobiles_where(world.position_of(owner)?, RANGE, |it| world.mobile_template(it).has(TRAIT));
    near.first().copied().ok_or(NOBODY_NEAR.into())
}

fn chance(world: &World, veterinarian: MobileId) -> Outcome<f64> {
    let veterinarian = world.mobile(veterinarian)?;
    let [healing, lore] = [Skill::Veterinary, Skill::AnimalLore].map(|skill| veterinarian.skill(skill));
    UNSKILLED.when(healing.min(lore) < LEAST_SKILL)?;
    Ok(combat::raising_chance(healing.points()).min(1.0))
}

/// For each follower slot that the pet takes.
fn fee(world: &World, corpse: ItemId) -> Outcome<Gold> {
    let each = world.settings().ultima.stable.veterinarian_fee.0;
    Ok(Gold(u64::from(each) * u64::from(combat::slots_of_dead_pet(world, combat::corpse_of(world, corpse)?))))
}

pub(super) fn offer(world: &mut World, owner: MobileId, name: &str) -> Outcome {
    let chance = chance(world, attending(world, owner)?)?;
    let mut corpses: Vec<_> = roster::corpses(world, world.mobile(owner)?).map(|corpse| corpse.id).collect();
    NO_DEAD.when(corpses.is_empty())?;
    corpses.retain(|&corpse| world.within(RANGE, owner, corpse));
    NOT_HERE.when(corpses.is_empty())?;
    let mut choices = Vec::<(String, DialogCallback)>::new();
    for corpse in corpses.into_iter().filter(|&corpse| answers_to(&world.definite_name(corpse), name)) {
        let label = OPTION.with("pet", combat::corpse_of(world, corpse)?.name()).with("fee", fee(world, corpse)?);
        choices.push((label.into(), Box::new(move |world| begin(world, owner, corpse))));
    }
    NO_SUCH.with("name", name).when(choices.is_empty())?;
    let terms = TERMS.with("percent", (chance * 100.0).round());
    world.offer(owner, Form::new(TITLE).paragraph(terms), WHICH, choices)
}

fn check(world: &World, owner: MobileId, corpse: ItemId) -> Outcome<MobileId> {
    let veterinarian = attending(world, owner)?;
    NOT_HERE.unless(world.within(RANGE, owner, corpse))?;
    combat::may_raise_pet(world, corpse)?;
    money::can_afford(world, owner, fee(world, corpse)?)?;
    Ok(veterinarian)
}

fn begin(world: &mut World, owner: MobileId, corpse: ItemId) -> Outcome {
    let veterinarian = check(world, owner, corpse)?;
    BUSY.when(world.now() < world.online_state(owner)?.attention.veterinarian_done_at)?;
    let wait = combat::bandage_wait(world.mobile(veterinarian)?.stats.dexterity, false, true);
    world.online_state_mut(owner)?.attention.veterinarian_done_at = world.now() + wait;
    world.move_item(corpse, ItemPlace::Ground(world.position_of(owner)?))?;
    world.face(veterinarian, world.position_of(owner)?)?;
    world.animate(veterinarian, Animation::Bow);
    speech::say_to(world, veterinarian, owner, BEGINS)?;
    world.after(wait, move |world| {
        world.item(corpse)?;
        let outcome = finish(world, owner, corpse);
        world.tell_if_refused(owner, outcome);
        Ok(())
    });
    Ok(())
}

fn finish(world: &mut World, owner: MobileId, corpse: ItemId) -> Outcome {
    STRAYED.unless(world.within(OWNER_TILES, owner, corpse))?;
    let veterinarian = check(world, owner, corpse)?;
    let (chance, fee) = (chance(world, veterinarian)?, fee(world, corpse)?);
    if !world.dice.chance(chance) {
        return speech::say_to(world, veterinarian, owner, FAILED);
    }
    let pet = combat::raise_pet(world, corpse, combat::RAISED_HITS)?;
    money::pay(world, owner, fee, stable::FEES)?;
    world.report(GameEvent::Did { player: owner, deed: "raise_pet", to: world.mobile(pet)?.template.clone() });
    speech::say_to(world, veterinarian, owner, RAISED.with("pet", world.definite_name(pet)).with("fee", fee))
}
