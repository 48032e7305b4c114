//! Fights without spam. The reader's own hits and wounds are told; of other fights, only the start and each turn for
//! the worse.

use std::collections::VecDeque;

use super::{Line, Tone, prose};
use crate::{
    model::{MobileId, words},
    protocol::Blow,
};

/// The fight that has been quiet longest is forgotten past this many.
const MOST_FOLLOWED: usize = 24;
/// A run of misses is told once, when it is this long.
const MISSES_WORTH_TELLING: u8 = 3;

#[derive(Default)]
pub struct Fights(VecDeque<Bout>);

/// One fighter's attacks on another.
struct Bout {
    attacker: Option<MobileId>,
    defender: MobileId,
    wounds: &'static str,
    misses: u8,
}

impl Fights {
    pub fn end(&mut self, fighter: MobileId) {
        self.0.retain(|bout| bout.defender != fighter && bout.attacker != Some(fighter));
    }

    pub fn tell(&mut self, blow: &Blow, reader: MobileId) -> Option<Line> {
        let (attacker, defender) = (blow.attacker.as_ref().map(|(id, _)| *id), blow.defender.0);
        let wounds = prose::wounds(blow.health);
        let is_answer = self.0.iter().any(|bout| bout.attacker == Some(defender) && Some(bout.defender) == attacker);
        let is_news =
            blow.damage.is_some() && !self.0.iter().any(|bout| bout.defender == defender && bout.wounds == wounds);
        let index = self.0.iter().position(|bout| (bout.attacker, bout.defender) == (attacker, defender));
        let earlier = index.and_then(|index| self.0.remove(index));
        let misses =
            if blow.damage.is_some() { 0 } else { earlier.as_ref().map_or(1, |bout| bout.misses.saturating_add(1)) };
        self.0.truncate(MOST_FOLLOWED);
        self.0.push_front(Bout { attacker, defender, wounds, misses });

        let state = (is_news && blow.health > 0 && blow.health < 75).then_some(wounds);
        if attacker == Some(reader) || defender == reader {
            let is_worth_telling = misses == 0 || earlier.is_none() || misses == MISSES_WORTH_TELLING;
            return is_worth_telling.then(|| own_blow(blow, reader, earlier.is_none(), state));
        }
        let victim = &blow.defender.1;
        let opening = blow.attacker.as_ref().filter(|_| earlier.is_none() && !is_answer);
        let opening = opening.map(|(_, name)| format!("{} attacks {}.", prose::subject(name), words::definite(victim)));
        let turn = state.map(|state| format!("{} is {state}.", prose::subject(victim)));
        opening.into_iter().chain(turn).reduce(|opening, turn| format!("{opening} {turn}")).map(Line::plain)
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
