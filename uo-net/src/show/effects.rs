//! What moves and sparkles.

use liegeward_core::model::{MobileId, Position};
use liegeward_core::protocol::{self, Animation, Blow};

use super::{Packets, point};
use crate::wire::*;

pub fn blow(blow: &Blow, out: &mut Packets) {
    let defender = blow.defender.0.into();
    if let (Some((attacker, _)), None) = (&blow.attacker, &blow.cause) {
        out.push(Swing { attacker: (*attacker).into(), defender });
    }
    if let Some(amount) = blow.damage {
        out.push(Damage { mobile: defender, amount });
    }
}

pub fn gesture(mobile: MobileId, animation: Animation) -> Gesture {
    const ATTACK: u16 = 0;
    const EMOTE: u16 = 7;
    let (kind, action) = match animation {
        Animation::Punch => (ATTACK, 0),
        Animation::ShootBow => (ATTACK, 1),
        Animation::ShootCrossbow => (ATTACK, 2),
        Animation::Work => (ATTACK, 3),
        Animation::Swing => (ATTACK, 4),
        Animation::Stab => (ATTACK, 5),
        Animation::SwingTwoHanded => (ATTACK, 7),
        Animation::Flinch => (4, 0),
        Animation::Fidget => (5, 0),
        Animation::Eat => (6, 0),
        Animation::Bow => (EMOTE, 0),
        Animation::Salute => (EMOTE, 1),
        Animation::Cast => (11, 0),
    };
    Gesture { mobile: mobile.into(), kind, action, variant: 0 }
}

pub fn effect(effect: &protocol::Effect) -> Effect {
    let still = |kind, graphic, source: Serial, at: Position| {
        let (from, to) = (point(at), point(at));
        Effect { kind, source, graphic, from, to, speed: 10, duration: 20, fixed_direction: true, ..Effect::default() }
    };
    match *effect {
        protocol::Effect::Flying { graphic, from, to } => Effect {
            target: to.0.into(),
            to: point(to.1),
            duration: 0,
            fixed_direction: false,
            ..still(Effect::FLYING, graphic, from.0.into(), from.1)
        },
        protocol::Effect::Around { graphic, mobile, at } => still(Effect::ON_SOURCE, graphic, mobile.into(), at),
        protocol::Effect::At { graphic, at } => still(Effect::ON_GROUND, graphic, Serial::NONE, at),
        protocol::Effect::Lightning { mobile, at } => still(Effect::LIGHTNING, 0, mobile.into(), at),
    }
}
