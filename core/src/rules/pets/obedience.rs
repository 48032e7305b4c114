//! Whether a pet does as it is told.

use strum::{EnumIter, IntoStaticStr};

use super::{
    loyalty,
    service::{service, service_mut},
    state::{Order, Tamed},
};
use crate::{
    model::{Mobile, MobileId, Skill, SkillValue},
    protocol::{Animation, Outcome},
    rules::followers,
    world::World,
};

crate::messages! {
    GROWLS("pets-disobeys") = "{ $pet } growls, and does not obey.";
}

/// A creature that asks this much or less obeys anyone, and bonds with anyone.
pub(super) const EASY: SkillValue = SkillValue(291);
const CERTAIN: u16 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
pub enum OrderResponse {
    Obeyed,
    Disobeyed,
    /// It refused, and that was its last loyalty.
    Wild,
    NotYours,
}

/// In thousandths.
pub fn control_chance(world: &World, commander: &Mobile, creature: &Mobile) -> u16 {
    let asks = followers::taming_asked(world, creature);
    let serves_unasked = creature.service.as_ref().is_some_and(|service| service.tamed().is_none());
    match asks.filter(|&asks| asks > EASY && !serves_unasked && !commander.power().is_staff()) {
        Some(asks) => {
            let (taming, lore) = (commander.skill(Skill::AnimalTaming), commander.skill(Skill::AnimalLore));
            chance(asks, taming, lore, loyalty::loyalty(creature).unwrap_or(Tamed::FULL_LOYALTY))
        }
        None => CERTAIN,
    }
}

/// Skill that is lacking costs far more than skill to spare gains.
fn chance(asks: SkillValue, taming: SkillValue, lore: SkillValue, loyalty: u8) -> u16 {
    let weighed = |skill: SkillValue, if_lacking| (skill.0 - asks.0) * if skill >= asks { 6 } else { if_lacking };
    let bonus = (weighed(taming, 28) + weighed(lore, 14)) / 2;
    let lacking_loyalty = i32::from(Tamed::FULL_LOYALTY) - i32::from(loyalty);
    ((700 + bonus).clamp(220, 990) - 10 * lacking_loyalty).max(0) as u16
}

/// Rolls for an order of the owner or of a friend, and changes the loyalty.
pub fn obey(world: &mut World, commander: MobileId, creature: MobileId) -> OrderResponse {
    let rolled = roll(world, commander, creature);
    world.allow_refusal(rolled).unwrap_or(OrderResponse::NotYours)
}

fn roll(world: &mut World, commander: MobileId, creature: MobileId) -> Outcome<OrderResponse> {
    let pet = world.present(creature)?;
    if !pet.service.as_ref().is_some_and(|it| it.trusts(commander)) {
        return Ok(OrderResponse::NotYours);
    }
    let (at, name, sounds) = (pet.position, pet.definite_name(), world.mobile_template(pet).sounds);
    let (chance, settings) = (control_chance(world, world.mobile(commander)?, pet), &world.settings().ultima.pets);
    let (gain, mut loss) = (settings.obey_gain.0 as i32, settings.disobey_loss.0 as i32);
    // A friend's orders leave it contented, or a friend could nag it until it went wild, and tame it.
    if pet.owner() != Some(commander) {
        loss = loss.min(loyalty::loyalty(pet).unwrap_or(0).saturating_sub(loyalty::CONTENTED).into());
    }
    if chance == CERTAIN || world.dice.roll(1..=CERTAIN) <= chance {
        world.play_sound(at, sounds.idle);
        loyalty::change(world, creature, gain)?;
        return Ok(OrderResponse::Obeyed);
    }
    world.play_sound(at, sounds.start_attack);
    world.animate(creature, Animation::Fidget);
    world.tell(commander, GROWLS.with("pet", name));
    loyalty::change(world, creature, -loss)?;
    Ok(if world.mobile(creature)?.service.is_some() { OrderResponse::Disobeyed } else { OrderResponse::Wild })
}

/// Rolls obedience. Any order of the owner that it heeds also takes it back from a friend whom it followed.
pub(super) fn heeds(world: &mut World, commander: MobileId, pet: MobileId) -> Outcome<bool> {
    let obeyed = obey(world, commander, pet) == OrderResponse::Obeyed;
    if obeyed && service(world, pet).is_ok_and(|it| it.owner == commander && matches!(it.order, Order::Follow(_))) {
        service_mut(world, pet)?.order = Order::Follow(commander);
    }
    Ok(obeyed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chance_to_be_obeyed_follows_the_table() {
        for (asks, taming, lore, loyalty, thousandths) in [
            (70.0, 100.0, 0.0, 100, 220),
            (70.0, 120.0, 120.0, 100, 990),
            (70.0, 70.0, 70.0, 100, 700),
            (93.9, 95.0, 90.0, 100, 460),
            (93.9, 100.0, 100.0, 50, 490),
            (70.0, 100.0, 0.0, 78, 0),
        ] {
            let [asks, taming, lore] = [asks, taming, lore].map(SkillValue::from_points);
            assert_eq!(chance(asks, taming, lore, loyalty), thousandths, "{asks} {taming} {lore} {loyalty}");
        }
    }
}
