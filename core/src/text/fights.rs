//! Fights without spam. The reader's own hits and wounds are told; of other fights, only the start and each turn for
//! the worse.

use std::collections::VecDeque;

use super::{Line, Tone, prose};
use crate::{
    model::{MobileId, words},
    protocol::Blow,
};

/// With more going on than this it is a melee, in which the start of a stranger's fight is no news.
const MOST_FOLLOWED: usize = 24;
/// A run of misses is told once, when it is this long.
const MISSES_WORTH_TELLING: u8 = 3;

/// The latest first.
#[derive(Default)]
pub struct Fights(VecDeque<Bout>);

/// One fighter's attacks on another.
struct Bout {
    attacker: Option<MobileId>,
    defender: MobileId,
    /// The reader or a follower has a part in it.
    is_ours: bool,
    wounds: &'static str,
    misses: u8,
}

/// What a blow adds to what the reader knows.
struct Turn {
    is_first: bool,
    /// The defender struck first.
    is_answer: bool,
    is_for_the_worse: bool,
    misses: u8,
}

pub fn fighters(blow: &Blow) -> impl Iterator<Item = MobileId> {
    blow.attacker.iter().chain([&blow.defender]).map(|&(id, _)| id)
}

/// The start of a fight, and a turn for the worse. [`Fights::watch`] says which of them is news.
pub fn for_onlookers(blow: &Blow) -> [Line; 2] {
    let (attacker, victim) = (blow.attacker.as_ref().map_or("", |(_, name)| name), &blow.defender.1);
    [
        Line::plain(format_args!("{} attacks {}.", prose::subject(attacker), words::definite(victim))),
        Line::plain(format_args!("{} is {}.", prose::subject(victim), prose::wounds(blow.health))),
    ]
}

impl Fights {
    pub fn end(&mut self, fighter: MobileId) {
        self.0.retain(|bout| bout.defender != fighter && bout.attacker != Some(fighter));
    }

    pub fn tell_own(&mut self, blow: &Blow, reader: MobileId) -> Option<Line> {
        let Turn { is_first, is_for_the_worse, misses, .. } = self.follow(blow, true);
        let state = is_for_the_worse.then(|| prose::wounds(blow.health));
        (misses == 0 || is_first || misses == MISSES_WORTH_TELLING).then(|| own_blow(blow, reader, is_first, state))
    }

    /// Returns which of the lines [`for_onlookers`] are to be told.
    pub fn watch(&mut self, blow: &Blow, is_ours: bool) -> [bool; 2] {
        let is_melee = self.0.len() >= MOST_FOLLOWED;
        let turn = self.follow(blow, is_ours);
        // What seems to be a first blow may then belong to a fight that was forgotten.
        let is_sure = is_ours || !is_melee || !turn.is_first;
        [is_sure && turn.is_first && !turn.is_answer && blow.attacker.is_some(), is_sure && turn.is_for_the_worse]
    }

    fn follow(&mut self, blow: &Blow, is_ours: bool) -> Turn {
        let (attacker, defender) = (blow.attacker.as_ref().map(|(id, _)| *id), blow.defender.0);
        let wounds = prose::wounds(blow.health);
        let is_answer = self.0.iter().any(|bout| bout.attacker == Some(defender) && Some(bout.defender) == attacker);
        let is_for_the_worse = blow.damage.is_some()
            && (1..75).contains(&blow.health)
            && !self.0.iter().any(|bout| bout.defender == defender && bout.wounds == wounds);
        let index = self.0.iter().position(|bout| (bout.attacker, bout.defender) == (attacker, defender));
        let earlier = index.and_then(|index| self.0.remove(index));
        let misses =
            if blow.damage.is_some() { 0 } else { earlier.as_ref().map_or(1, |bout| bout.misses.saturating_add(1)) };
        if self.0.len() >= MOST_FOLLOWED {
            self.0.remove(self.0.iter().rposition(|bout| !bout.is_ours).unwrap_or(MOST_FOLLOWED - 1));
        }
        self.0.push_front(Bout { attacker, defender, is_ours, wounds, misses });
        Turn { is_first: earlier.is_none(), is_answer, is_for_the_worse, misses }
    }
}

fn own_blow(blow: &Blow, reader: MobileId, is_first: bool, state: Option<&str>) -> Line {
    let is_victim = blow.defender.0 == reader;
    let victim = if is_victim { "you".to_owned() } else { words::definite(&blow.defender.1) };
    let with = blow.cause.as_ref().map(|cause| format!(" with {cause}")).unwrap_or_default();
    let deed = match (&blow.attacker, blow.damage) {
        (None, damage) => {
            let cause = words::capitalised(blow.cause.as_deref().unwrap_or("something"));
            format!("{cause} hurts you for {}.", damage.unwrap_or(0))
        }
        (Some((id, _)), Some(damage)) if *id == reader => {
            format!("You hit {}{with} for {damage}.", if is_victim { "yourself" } else { &victim })
        }
        (Some((_, name)), Some(damage)) => format!("{} hits you{with} for {damage}.", prose::subject(name)),
        (Some(_), None) if !is_victim && is_first => format!("You miss {victim}."),
        (Some(_), None) if !is_victim => format!("You keep missing {victim}."),
        (Some((_, name)), None) if is_first => format!("{} attacks you, and misses.", prose::subject(name)),
        (Some((_, name)), None) => format!("{} keeps missing you.", prose::subject(name)),
    };
    let line = Line::new(if is_victim { Tone::Danger } else { Tone::Plain }, deed);
    match state {
        Some(state) if is_victim => line.and(Tone::Danger, format_args!(" You are {state}!")),
        Some(state) => line.and(Tone::Plain, format_args!(" {} is {state}.", words::capitalised(&victim))),
        None => line,
    }
}
