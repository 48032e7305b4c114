//! What a mobile fights with and what shields it, and the sums that follow from them.

use std::time::Duration;

use crate::{
    model::{Item, ItemId, Key, Layer, Mobile, Roll, Skill},
    protocol::{Animation, Message},
    rules::{careers::state::Attribute, goods},
    world::World,
};

crate::messages! {
    WEAPON("combat-weapon-description") = "{ $skill }: { $least } to { $most } damage, speed { $speed }";
    ARMOR("combat-armor-description") = "Armour rating { $rating }";
}

const HANDS: [Layer; 2] = [Layer::OneHanded, Layer::TwoHanded];
const FISTS: Roll = Roll::Dice { count: 1, sides: 8, plus: 0 };
const FIST_SPEED: u16 = 30;

/// A part of the body: the percent of blows that land there, and the layers that can cover it.
pub(super) struct BodyPart {
    pub percent: u32,
    layers: &'static [Layer],
}

pub(super) const BODY_PARTS: [BodyPart; 6] = [
    BodyPart { percent: 7, layers: &[Layer::Neck] },
    BodyPart { percent: 7, layers: &[Layer::Gloves] },
    BodyPart { percent: 14, layers: &[Layer::Arms] },
    BodyPart { percent: 15, layers: &[Layer::Helm] },
    BodyPart { percent: 22, layers: &[Layer::Legs, Layer::Pants] },
    BodyPart { percent: 35, layers: &[Layer::Chest, Layer::Tunic] },
];

/// Of what a mobile fights with now, which may be its fists or its teeth.
pub(super) struct WeaponStats {
    pub item: Option<ItemId>,
    pub skill: Skill,
    pub damage: Roll,
    pub workmanship: f64,
    pub speed: u16,
    pub reach: u16,
    pub ammunition: Option<Key>,
    pub animation: Animation,
}

fn worn<'a>(world: &'a World, mobile: &Mobile, layers: &[Layer]) -> impl Iterator<Item = &'a Item> {
    layers.iter().filter_map(|&layer| world.item(world.worn_on(mobile.id, layer)?).ok())
}

/// From a fifth worse to a fifth better. A thing with no quality is middling.
fn workmanship(item: &Item) -> f64 {
    item.quality.map_or(1.0, |quality| 1.0 + (f64::from(quality.get()) - 50.0) / 250.0)
}

/// The ammunition that a player's weapon needs and their pack lacks.
pub(super) fn missing_ammunition<'a>(world: &'a World, mobile: &Mobile) -> Option<&'a Key> {
    let weapon = worn(world, mobile, &HANDS).find_map(|item| world.item_template(item).weapon.as_ref())?;
    weapon
        .ammunition
        .as_ref()
        .filter(|ammunition| mobile.is_player() && goods::count(world, mobile.id, ammunition) == 0)
}

/// A player with nothing to shoot falls back on fists. A creature's damage is its own, unless its owner has lent it
/// a weapon that does more.
pub(super) fn weapon_of(world: &World, mobile: &Mobile) -> WeaponStats {
    let own_damage = (!mobile.is_player()).then(|| world.mobile_template(mobile).damage);
    let bare = WeaponStats {
        item: None,
        skill: Skill::Wrestling,
        damage: own_damage.unwrap_or(FISTS),
        workmanship: 1.0,
        speed: FIST_SPEED,
        reach: world.settings().ultima.combat.max_range.0 as u16,
        ammunition: None,
        animation: Animation::Punch,
    };
    let held = worn(world, mobile, &HANDS).find_map(|item| Some((item, world.item_template(item).weapon.as_ref()?)));
    let Some((item, weapon)) = held.filter(|_| missing_ammunition(world, mobile).is_none()) else { return bare };
    let is_lent = mobile.service.as_ref().is_some_and(|service| service.was_lent(item.id));
    WeaponStats {
        item: Some(item.id),
        skill: weapon.skill,
        damage: own_damage.filter(|&own| !is_lent || average(own) > average(weapon.damage)).unwrap_or(weapon.damage),
        workmanship: workmanship(item),
        speed: weapon.speed,
        reach: weapon.range.unwrap_or(bare.reach),
        ammunition: weapon.ammunition.clone(),
        animation: match (weapon.ammunition.as_deref(), weapon.skill, world.item_template(item).layer) {
            (Some("bolt"), ..) => Animation::ShootCrossbow,
            (Some(_), ..) => Animation::ShootBow,
            (_, Skill::Fencing, _) => Animation::Stab,
            (.., Some(Layer::TwoHanded)) => Animation::SwingTwoHanded,
            _ => Animation::Swing,
        },
    }
}

fn average(roll: Roll) -> f64 {
    f64::from(roll.min() + roll.max()) / 2.0
}

pub fn swing_delay(stamina: u16, speed: u16) -> Duration {
    Duration::from_secs_f64(15_000.0 / ((f64::from(stamina) + 100.0) * f64::from(speed.max(1))))
}

/// Each side brings the skill of the weapon that it holds.
pub fn hit_chance(attacker: f64, defender: f64) -> f64 {
    (attacker + 50.0) / (2.0 * (defender + 50.0))
}

pub fn scaled_damage(base: f64, tactics: f64, strength: u16, anatomy: f64) -> u16 {
    let mastery = if anatomy >= 100.0 { 50.0 } else { 0.0 };
    (base * (50.0 + tactics) * (500.0 + f64::from(strength) + anatomy + mastery) / 50_000.0) as u16
}

impl WeaponStats {
    /// What a rolled damage comes to in these hands, before armour.
    pub fn scale(&self, wielder: &Mobile, rolled: i32) -> u16 {
        let [tactics, anatomy] = [Skill::Tactics, Skill::Anatomy].map(|skill| wielder.skill(skill).points());
        let rolled = rolled + i32::from(wielder.career().bonus(Attribute::Damage));
        scaled_damage(f64::from(rolled) * self.workmanship, tactics, wielder.stats.strength, anatomy).max(1)
    }

    /// What a middling roll comes to in these hands.
    pub fn average_blow(&self, wielder: &Mobile) -> f64 {
        f64::from(self.scale(wielder, (self.damage.min() + self.damage.max()) / 2))
    }
}

/// As a status shows it. A creature's is its template's, and what its career adds.
pub fn damage_range(world: &World, mobile: &Mobile) -> (u16, u16) {
    let weapon = weapon_of(world, mobile);
    let shown = |end: i32| {
        if mobile.is_player() {
            weapon.scale(mobile, end)
        } else {
            (end.max(0) as u16).saturating_add(mobile.career().bonus(Attribute::Damage))
        }
    };
    (shown(weapon.damage.min()), shown(weapon.damage.max()))
}

fn rating(world: &World, mobile: &Mobile, layers: &[Layer]) -> Option<f64> {
    let rate = |item: &Item| Some(f64::from(world.item_template(item).armor.as_ref()?.rating) * workmanship(item));
    worn(world, mobile, layers).filter_map(rate).max_by(f64::total_cmp)
}

fn natural_armor(world: &World, mobile: &Mobile) -> f64 {
    average(world.mobile_template(mobile).armor)
}

fn added_armor(mobile: &Mobile) -> f64 {
    f64::from(mobile.modifiers.sum(|modifier| modifier.armor)) + f64::from(mobile.career().bonus(Attribute::Armor))
}

/// The most that a blow on this body part can lose: the rating of the piece worn there, or the body part's share of a hide.
pub(super) fn protection(world: &World, mobile: &Mobile, &BodyPart { percent, layers }: &BodyPart) -> f64 {
    let share = f64::from(percent) / 100.0;
    let own =
        rating(world, mobile, layers).unwrap_or_else(|| natural_armor(world, mobile) * f64::from(percent) / 100.0);
    (own + added_armor(mobile) * share).max(0.0)
}

/// What a shield is worth in these hands.
pub(super) fn shield(world: &World, mobile: &Mobile) -> Option<f64> {
    Some(mobile.skill(Skill::Parrying).points() * rating(world, mobile, &[Layer::TwoHanded])? / 200.0 + 1.0)
}

pub fn block_chance(parrying: f64, shield: f64) -> f64 {
    ((parrying - 2.0 * shield) / 100.0).max(0.01)
}

/// As a status shows it: each body part's rating by its share of the blows, and the shield.
pub fn armor(world: &World, mobile: &Mobile) -> u16 {
    let hide = natural_armor(world, mobile);
    let share =
        |&BodyPart { percent, layers }: &BodyPart| rating(world, mobile, layers).unwrap_or(hide) * f64::from(percent);
    (BODY_PARTS.iter().map(share).sum::<f64>() / 100.0 + added_armor(mobile) + shield(world, mobile).unwrap_or(0.0))
        .round() as u16
}

pub(super) fn describe(world: &World, item: &Item) -> Option<Message> {
    let template = world.item_template(item);
    let worth = |points: i32| (f64::from(points) * workmanship(item)).round();
    if let Some(weapon) = &template.weapon {
        let (least, most) = (worth(weapon.damage.min()), worth(weapon.damage.max()));
        return Some(
            WEAPON
                .with("skill", weapon.skill.name())
                .with("least", least)
                .with("most", most)
                .with("speed", weapon.speed),
        );
    }
    template.armor.as_ref().map(|armor| ARMOR.with("rating", worth(armor.rating.into())))
}
