//! Fights without spam. The reader's own hits and wounds are told; of other fights, only the start and each turn for
//! the worse.

use std::collections::VecDeque;

use super::{Line, Tone, prose};
use crate::{
    model::{
        MobileId,
        words::{self, WoundLevel},
    },
    protocol::{Blow, Message},
};

crate::messages! {
    ATTACKS("narrator-attacks") = "{ $attacker } attacks { $victim }.";
    IS_HURT("narrator-is-hurt") = "{ $victim } is { $wounds }.";
    YOU_ARE_HURT("narrator-you-are-hurt") = "You are { $wounds }!";
    YOURSELF("narrator-yourself") = "yourself";
    UNKNOWN_CAUSE("narrator-unknown-cause") = "something";
    HURTS_YOU("narrator-hurts-you") = "{ $cause } hurts you for { $damage }.";
    YOU_MISS("narrator-you-miss") = "You miss { $victim }.";
    YOU_KEEP_MISSING("narrator-you-keep-missing") = "You keep missing { $victim }.";
    MISSES_YOU("narrator-misses-you") = "{ $attacker } attacks you, and misses.";
    KEEPS_MISSING_YOU("narrator-keeps-missing-you") = "{ $attacker } keeps missing you.";
    YOU_HIT("narrator-you-hit") = "You hit { $victim } for { $damage }.";
    YOU_HIT_WITH("narrator-you-hit-with") = "You hit { $victim } with { $cause } for { $damage }.";
    HITS_YOU("narrator-hits-you") = "{ $attacker } hits you for { $damage }.";
    HITS_YOU_WITH("narrator-hits-you-with") = "{ $attacker } hits you with { $cause } for { $damage }.";
}

/// With more going on than this it is a melee, in which the start of a stranger's fight is no news.
const MOST_FOLLOWED: usize = 24;
/// A run of misses is told once, when it is this long.
const MISSES_WORTH_TELLING: u8 = 3;

/// The latest first.
#[derive(Default)]
pub struct RecentAttacks(VecDeque<Attack>);

/// One fighter's attacks on another.
struct Attack {
    attacker: Option<MobileId>,
    defender: MobileId,
    /// The reader or a follower has a part in it.
    is_ours: bool,
    wounds: WoundLevel,
    misses: u8,
}

/// What a blow adds to what the reader knows.
struct BlowNews {
    is_first: bool,
    /// The defender struck first.
    is_answer: bool,
    is_for_the_worse: bool,
    misses: u8,
}

pub fn fighters(blow: &Blow) -> impl Iterator<Item = MobileId> {
    blow.attacker.iter().chain([&blow.defender]).map(|&(id, _)| id)
}

/// The start of a fight, and a turn for the worse. [`RecentAttacks::watch`] says which of them is news.
pub fn for_onlookers(blow: &Blow) -> [Line; 2] {
    let (attacker, victim) = (blow.attacker.as_ref().map_or("", |(_, name)| name), &blow.defender.1);
    [
        Line::plain(ATTACKS.with("attacker", prose::subject(attacker)).with("victim", words::definite(victim))),
        Line::plain(IS_HURT.with("victim", prose::subject(victim)).with("wounds", words::wounds(blow.health))),
    ]
}

impl RecentAttacks {
    pub fn end(&mut self, fighter: MobileId) {
        self.0.retain(|attack| attack.defender != fighter && attack.attacker != Some(fighter));
    }

    pub fn tell_own(&mut self, blow: &Blow, reader: MobileId) -> Option<Line> {
        let BlowNews { is_first, is_for_the_worse, misses, .. } = self.follow(blow, true);
        if misses > 0 && !is_first && misses != MISSES_WORTH_TELLING {
            return None;
        }
        let is_victim = blow.defender.0 == reader;
        let tone = if is_victim { Tone::Danger } else { Tone::Plain };
        let mut line = Line::new(tone, own_blow(blow, reader, is_first));
        if is_for_the_worse {
            let state = if is_victim { YOU_ARE_HURT } else { IS_HURT.with("victim", prose::subject(&blow.defender.1)) };
            line.push(tone, format_args!(" {}", state.with("wounds", words::wounds(blow.health))));
        }
        Some(line)
    }

    /// Returns which of the lines [`for_onlookers`] are to be told.
    pub fn watch(&mut self, blow: &Blow, is_ours: bool) -> [bool; 2] {
        let is_melee = self.0.len() >= MOST_FOLLOWED;
        let turn = self.follow(blow, is_ours);
        // What seems to be a first blow may then belong to a fight that was forgotten.
        let is_sure = is_ours || !is_melee || !turn.is_first;
        [is_sure && turn.is_first && !turn.is_answer && blow.attacker.is_some(), is_sure && turn.is_for_the_worse]
    }

    fn follow(&mut self, blow: &Blow, is_ours: bool) -> BlowNews {
        let (attacker, defender) = (blow.attacker.as_ref().map(|(id, _)| *id), blow.defender.0);
        let wounds = WoundLevel::at(blow.health);
        let is_answer =
            self.0.iter().any(|attack| attack.attacker == Some(defender) && Some(attack.defender) == attacker);
        let is_for_the_worse = blow.damage.is_some()
            && (1..75).contains(&blow.health)
            && !self.0.iter().any(|attack| attack.defender == defender && attack.wounds == wounds);
        let index = self.0.iter().position(|attack| (attack.attacker, attack.defender) == (attacker, defender));
        let earlier = index.and_then(|index| self.0.remove(index));
        let misses = if blow.damage.is_some() {
            0
        } else {
            earlier.as_ref().map_or(1, |attack| attack.misses.saturating_add(1))
        };
        if self.0.len() >= MOST_FOLLOWED {
            self.0.remove(self.0.iter().rposition(|attack| !attack.is_ours).unwrap_or(MOST_FOLLOWED - 1));
        }
        self.0.push_front(Attack { attacker, defender, is_ours, wounds, misses });
        BlowNews { is_first: earlier.is_none(), is_answer, is_for_the_worse, misses }
    }
}

fn own_blow(blow: &Blow, reader: MobileId, is_first: bool) -> Message {
    let is_victim = blow.defender.0 == reader;
    let victim = if is_victim { YOURSELF.into() } else { words::definite(&blow.defender.1) };
    let Some((attacker, name)) = &blow.attacker else {
        let cause = blow.cause.as_ref().map_or_else(|| UNKNOWN_CAUSE.into(), ToString::to_string);
        return HURTS_YOU.with("cause", cause).with("damage", blow.damage.unwrap_or(0));
    };
    let Some(damage) = blow.damage else {
        return match (is_victim, is_first) {
            (false, true) => YOU_MISS.with("victim", victim),
            (false, false) => YOU_KEEP_MISSING.with("victim", victim),
            (true, true) => MISSES_YOU.with("attacker", prose::subject(name)),
            (true, false) => KEEPS_MISSING_YOU.with("attacker", prose::subject(name)),
        };
    };
    let hit = match (*attacker == reader, &blow.cause) {
        (true, None) => YOU_HIT.with("victim", victim),
        (true, Some(cause)) => YOU_HIT_WITH.with("victim", victim).with("cause", cause),
        (false, None) => HITS_YOU.with("attacker", prose::subject(name)),
        (false, Some(cause)) => HITS_YOU_WITH.with("attacker", prose::subject(name)).with("cause", cause),
    };
    hit.with("damage", damage)
}
