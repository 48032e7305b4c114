//! The figures before the cursor.

use super::{Line, Tone};
use crate::{
    model::{Pool, words},
    protocol::{Message, Status},
};

crate::messages! {
    HITS("prompt-hits") = "{ $now }/{ $most } hp";
    MANA("prompt-mana") = "{ $now }/{ $most } mana";
    STAMINA("prompt-stamina") = "{ $now }/{ $most } stamina";
    FOLLOWERS("prompt-followers") = "{ $now }/{ $most } followers";
    FOE("prompt-foe") = "foe { $wounds }";
}

/// `foe_health` is in percent.
pub fn gauges(status: &Status, foe_health: Option<u8>) -> Line {
    let gauge = |wording: Message, pool: Pool| wording.with("now", pool.now).with("most", pool.max).to_string();
    let hits = gauge(HITS, status.hits);
    let mut extras = Vec::new();
    if !status.mana.is_full() {
        extras.push(gauge(MANA, status.mana));
    }
    if status.stamina.percent() < 50 {
        extras.push(gauge(STAMINA, status.stamina));
    }
    extras.push(FOLLOWERS.with("now", status.followers).with("most", status.max_followers).into());
    if let Some(health) = foe_health {
        extras.push(FOE.with("wounds", words::wounds(health)).into());
    }
    extras.extend(status.states.iter().map(ToString::to_string));

    let tone = if status.hits.percent() < 50 { Tone::Danger } else { Tone::Friend };
    Line::new(tone, hits).and(Tone::Faint, format_args!(", {}", extras.join(", "))).and(Tone::Plain, "> ")
}
