//! People and creatures.

use liegeward_core::model::{Hair, MobileId, Notoriety, Sex, Skill, SkillLevel};
use liegeward_core::protocol::{self, FollowerRow, MobileLook, MobilePose};

use super::serials::{self, Part};
use super::{Packets, clamped, point, words};
use crate::wire::*;

pub fn state(pose: &MobilePose) -> MobileState {
    let flag = |on: bool, bit: u8| if on { bit } else { 0 };
    let conditions = pose.conditions;
    MobileState {
        mobile: pose.id.into(),
        body: pose.body,
        at: point(pose.position),
        direction: pose.facing as u8 | flag(pose.running, RUNNING),
        hue: pose.hue,
        // On map 0 the client would refuse to pass others by a rule of its own. That is for the world to decide.
        flags: flags::IGNORES_MOBILES
            | flag(conditions.frozen, flags::FROZEN)
            | flag(pose.sex == Sex::Female, flags::FEMALE)
            | flag(conditions.at_war, flags::WAR_MODE)
            | flag(conditions.hidden, flags::HIDDEN),
        notoriety: pose.notoriety as u8,
    }
}

pub fn own_position(pose: &MobilePose) -> OwnPosition {
    let MobileState { mobile, body, at, hue, flags, .. } = state(pose);
    OwnPosition { player: mobile, body, hue, flags, x: at.x, y: at.y, direction: pose.facing as u8, z: at.z }
}

fn outfit(look: &MobileLook) -> Vec<Garment> {
    let parts = [
        (look.hair, Part::Hair, layers::HAIR),
        (look.beard, Part::Beard, layers::BEARD),
        (look.mount, Part::Saddle, layers::MOUNT),
    ];
    let parts = parts.into_iter().filter_map(|(style, part, layer)| {
        style.map(|Hair { graphic, hue }| Garment { item: serials::part(look.pose.id, part), graphic, layer, hue })
    });
    let worn = look.worn.iter();
    let worn = worn.map(|worn| Garment {
        item: worn.id.into(),
        graphic: worn.graphic,
        layer: worn.layer as u8,
        hue: worn.hue,
    });
    worn.chain(parts).collect()
}

pub fn appear(look: &MobileLook, out: &mut Packets) {
    show(look, false, out);
}

pub fn change(look: &MobileLook, out: &mut Packets) {
    show(look, true, out);
}

/// A mobile that the client already knows must also be told what no longer holds.
fn show(look: &MobileLook, known: bool, out: &mut Packets) {
    let (mobile, conditions) = (Serial::from(look.pose.id), look.pose.conditions);
    out.push(MobileAppears { state: state(&look.pose), outfit: outfit(look) });
    if conditions.poisoned || known {
        let bar = BarColour { mobile, colour: BarColour::POISONED, on: conditions.poisoned };
        out.push(if out.dialect.enhanced { FromServer::from(EnhancedBarColour { bar }) } else { bar.into() });
    }
    out.push(words::tooltip_hash(mobile, look.revision));
}

pub fn health(mobile: MobileId, percent: u8) -> Hits {
    Hits { gauge: Gauge { mobile: mobile.into(), max: 100, now: percent.into() } }
}

pub fn health_bar(mobile: MobileId, name: &str, percent: u8, may_rename: bool) -> Status {
    Status { mobile: mobile.into(), name: name.into(), hits: percent.into(), max_hits: 100, may_rename, own: None }
}

pub fn own_status(status: &protocol::Status, out: &mut Packets) {
    let own = OwnStatus {
        female: status.sex == Sex::Female,
        stats: [status.stats.strength, status.stats.dexterity, status.stats.intelligence],
        stamina: status.stamina.now,
        max_stamina: status.stamina.max,
        mana: status.mana.now,
        max_mana: status.mana.max,
        gold: clamped(status.gold.0, u32::MAX),
        physical_resistance: status.armor,
        weight: clamped(status.load.stones(), u16::MAX),
        max_weight: clamped(status.max_load.stones(), u16::MAX),
        race: status.race as u8 + 1,
        stat_cap: status.stat_cap,
        followers: clamped(status.followers, u8::MAX),
        max_followers: clamped(status.max_followers, u8::MAX),
        resistances: [0; 4],
        damage: status.damage.into(),
        tithing: status.tithing,
    };
    let (mobile, name) = (status.id.into(), status.name.to_string());
    out.push(Status {
        mobile,
        name,
        hits: status.hits.now,
        max_hits: status.hits.max,
        may_rename: false,
        own: Some(own),
    });
    out.push(StatLocks {
        player: mobile,
        locks: status.stat_locks.iter().fold(0, |bits, &lock| bits << 2 | lock as u8),
    });
}

/// `None` for a skill that the client does not know.
pub fn skill(skill: Skill, level: SkillLevel) -> Option<SkillValue> {
    let value = level.value.0.clamp(0, u16::MAX.into()) as u16;
    Some(SkillValue {
        skill: skill.uo_id()?.into(),
        value,
        base: value,
        lock: level.lock as u8,
        cap: Skill::CAP.0 as u16,
    })
}

pub fn skill_list(levels: &[(Skill, SkillLevel)]) -> SkillList {
    let known = levels.iter().filter_map(|&(which, level)| skill(which, level));
    SkillList { skills: known.map(|entry| SkillValue { skill: entry.skill + 1, ..entry }).collect() }
}

pub fn full_name(look: &MobileLook) -> String {
    look.title.as_ref().map_or_else(|| look.name.to_string(), |title| format!("{} {title}", look.name))
}

pub fn paperdoll(protocol::Paperdoll { look, may_undress }: &protocol::Paperdoll, out: &mut Packets) {
    let war_mode = if look.pose.conditions.at_war { Paperdoll::WAR_MODE } else { 0 };
    let flags = war_mode | if *may_undress { Paperdoll::MAY_LIFT } else { 0 };
    out.push(Paperdoll { mobile: look.pose.id.into(), title: full_name(look), flags });
    // An outfit comes without hashes, and the official client asks for no tooltip until it has one.
    look.worn.iter().for_each(|worn| out.push(words::tooltip_hash(worn.id.into(), 0)));
}

pub fn pet_list(owner: Serial, followers: &[FollowerRow]) -> PetList {
    let active = followers.iter().filter(|row| row.is_active).take(u8::MAX.into());
    PetList { owner, pets: active.map(|row| ListedPet { pet: row.id.into(), shown: true }).collect() }
}

pub fn name_hue(notoriety: Notoriety) -> u16 {
    match notoriety {
        Notoriety::Innocent => 0x59,
        Notoriety::Ally => 0x3F,
        Notoriety::Attackable | Notoriety::Criminal => words::GREY,
        Notoriety::Enemy => 0x90,
        Notoriety::Murderer => 0x22,
        Notoriety::Invulnerable => 0x35,
    }
}
