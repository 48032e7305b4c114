//! A player's timed effects, as the icons of the buff bar.

use std::collections::BTreeSet;

use liegeward_core::protocol::TimedEffect;

use super::{Packets, words};
use crate::wire::*;

/// A cliloc that is nothing but its argument.
const FREE_TEXT: u32 = 1_114_057;

/// Sends what differs. Where effects share an icon, the first is shown.
pub fn update(mobile: Serial, before: &[TimedEffect], now: &[TimedEffect], out: &mut Packets) {
    let icons: BTreeSet<u16> = before.iter().chain(now).filter_map(|effect| effect.icon).collect();
    for icon in icons {
        let (was, is) = (with_icon(before, icon), with_icon(now, icon));
        if was == is {
            continue;
        }
        if was.is_some() {
            out.push(Buff { mobile, icon, details: Vec::new(), unused: 0 });
        }
        if let Some(effect) = is {
            let details = BuffDetails {
                icon,
                seconds: u16::try_from(effect.seconds_left).unwrap_or(0),
                title: FREE_TEXT,
                arguments: format!("\t{}", words::without_tags(&effect.name).replace(['\t', '#'], " ")),
                unused: 0,
            };
            out.push(Buff { mobile, icon, details: vec![details], unused: 0 });
        }
    }
}

fn with_icon(effects: &[TimedEffect], icon: u16) -> Option<&TimedEffect> {
    effects.iter().find(|effect| effect.icon == Some(icon))
}
