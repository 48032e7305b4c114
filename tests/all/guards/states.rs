//! Acting while dead, jailed or in a trade, also through a dialog that was opened before.

use std::collections::BTreeSet;

use liegeward_core::{
    model::{EntityId, ItemId, Layer},
    protocol::{Command, Destination, Event},
    rules::goods::trade,
};

use super::{
    attempts::{about, assert_none, attempt, clicks, gestures, press_on, send},
    estate::{Estate, change},
};

/// Puts Mara in a state, and returns what she then cannot change.
type Fate = fn(&mut Estate) -> Vec<EntityId>;

fn death(estate: &mut Estate) -> Vec<EntityId> {
    estate.town.as_owner(estate.rook, "#kill Mara");
    assert!(!estate.town.world().mobile(estate.mara).unwrap().is_alive());
    estate.things()
}

fn jail(estate: &mut Estate) -> Vec<EntityId> {
    estate.town.as_owner(estate.rook, "#jail Mara 1");
    assert!(is_in_jail(estate));
    let world = estate.town.world();
    let carried = |thing: &EntityId| thing.item().is_some_and(|item| world.carries(estate.mara, item));
    // A servant is managed by its contract from anywhere.
    estate.things().into_iter().filter(|thing| !carried(thing) && *thing != estate.household[3].into()).collect()
}

fn is_in_jail(estate: &Estate) -> bool {
    let world = estate.town.world();
    world.content.places.rule_holds("jail", world.position_of(estate.mara).unwrap())
}

/// Pia accepts all that is in Mara's pack. The servant goes with its contract.
fn bargain(estate: &mut Estate) -> Vec<EntityId> {
    let (mara, pia) = (estate.mara, estate.pia);
    for &item in &estate.packed {
        estate.town.command(mara, Command::Move { item, amount: None, to: Destination::Mobile(pia) });
    }
    estate.town.types(pia, "accept");
    let offered = |item: &&ItemId| trade::is_in_trade(&estate.town.world(), **item);
    estate.packed.iter().filter(offered).map(|&item| item.into()).chain([estate.household[3].into()]).collect()
}

/// A ghost may come back to life, and a trader may take an offer back, which the partner then sees.
fn is_over(estate: &mut Estate, was_dead: bool) -> bool {
    let reopens = |event: &Event| match event {
        Event::Trade(trade) => !trade.i_accept,
        event => matches!(event, Event::TradeClosed { .. }),
    };
    let is_alive = estate.town.world().mobile(estate.mara).unwrap().is_alive();
    was_dead && is_alive || estate.town.events(estate.pia).iter().any(reopens)
}

/// Makes a new estate only after an attempt has changed this one.
struct Trial {
    estate: Estate,
    guarded: Vec<EntityId>,
}

impl Trial {
    fn of(mut estate: Estate, fate: Fate) -> Trial {
        let guarded = fate(&mut estate);
        estate.town.events(estate.pia);
        Trial { estate, guarded }
    }

    /// Whether the state still holds unchanged, or the fault.
    fn withstands(&mut self, act: impl FnOnce(&mut Estate)) -> Result<bool, String> {
        let estate = &mut self.estate;
        let mut before = estate.record(&self.guarded);
        let (was_jailed, was_dead) = (is_in_jail(estate), !estate.town.world().mobile(estate.mara).unwrap().is_alive());
        let may_spend = estate.town.world().worn_on(estate.mara, Layer::Trade).is_some();
        act(estate);
        if was_jailed && !is_in_jail(estate) {
            return Err("her whereabouts".into());
        }
        if is_over(estate, was_dead) {
            return Ok(false);
        }
        if may_spend {
            before.remove("balance");
        }
        change(&before, &estate.record(&self.guarded)).map_or(Ok(true), Err)
    }
}

fn no_command_gets_past(fate: Fate) {
    let (mut trial, mut faults) = (Trial::of(Estate::new(), fate), Vec::new());
    let (town, mara) = (&trial.estate.town, trial.estate.mara);
    let aimed = trial.guarded.iter().map(|&thing| (thing, about(town, mara, thing)));
    let attempts: Vec<_> = aimed.chain([(trial.estate.household[0].into(), gestures(town, mara))]).collect();
    for (thing, commands) in attempts {
        for command in commands {
            let outcome = trial.withstands(|estate| _ = attempt(&mut estate.town, mara, &command, thing));
            if outcome != Ok(true) {
                faults.extend(outcome.err().map(|change| format!("{command:?} changed {change}")));
                trial = Trial::of(Estate::new(), fate);
            }
        }
    }
    assert_none(&faults);
}

/// One command for each dialog that Mara can open, with its title.
fn openers() -> Vec<(Command, String)> {
    let mut estate = Estate::new();
    let (mara, things) = (estate.mara, estate.things());
    let opens = |command: &Command| matches!(command, Command::Use(_) | Command::Choose { .. });
    let within_reach = things.iter().chain(&estate.neighbours).copied().chain([mara.into()]);
    let commands = within_reach.flat_map(|thing| clicks(&estate.town, mara, thing)).filter(opens);
    let commands: Vec<_> = commands.chain(gestures(&estate.town, mara)).collect();
    let (mut titles, mut openers, untouched) = (BTreeSet::new(), Vec::new(), estate.record(&things));
    for command in commands {
        let title = send(&mut estate.town, mara, &command).iter().find_map(|event| match event {
            Event::Form(_, form) => {
                Some(format!("{} {:?}", form.report.title, form.fields.first().map(|it| &it.label)))
            }
            Event::Cursor(cursor) => Some(cursor.prompt.to_string()),
            _ => None,
        });
        openers.extend(title.filter(|title| titles.insert(title.clone())).map(|title| (command, title)));
        if estate.record(&things) != untouched {
            estate = Estate::new();
        }
    }
    assert!(openers.len() >= 15, "{titles:?}");
    openers
}

fn no_late_answer_gets_past(fate: Fate) {
    static OPENERS: std::sync::LazyLock<Vec<(Command, String)>> = std::sync::LazyLock::new(openers);
    let mut faults = Vec::new();
    for (command, title) in OPENERS.iter() {
        for aim in 0.. {
            let mut estate = Estate::new();
            let targets: [EntityId; 3] = [estate.household[0].into(), estate.pia.into(), estate.packed[2].into()];
            let opened = send(&mut estate.town, estate.mara, command);
            let has_cursor = opened.iter().any(|event| matches!(event, Event::Cursor(_)));
            let answer = |estate: &mut Estate| _ = press_on(&mut estate.town, estate.mara, opened, targets[aim]);
            let outcome = Trial::of(estate, fate).withstands(answer);
            faults.extend(outcome.err().map(|change| format!("{title} ({command:?}) changed {change}")));
            if !has_cursor || aim + 1 == targets.len() {
                break;
            }
        }
    }
    assert_none(&faults);
}

#[test]
fn a_ghost_changes_nothing() {
    no_command_gets_past(death);
}

#[test]
fn a_ghost_changes_nothing_by_a_dialog_opened_in_life() {
    no_late_answer_gets_past(death);
}

#[test]
fn a_prisoner_stays_in_and_changes_nothing_outside() {
    no_command_gets_past(jail);
}

#[test]
fn a_prisoner_stays_in_and_changes_nothing_outside_by_a_dialog_opened_before() {
    no_late_answer_gets_past(jail);
}

#[test]
fn an_accepted_offer_never_changes_unseen() {
    no_command_gets_past(bargain);
}

#[test]
fn an_accepted_offer_never_changes_unseen_by_a_dialog_opened_before() {
    no_late_answer_gets_past(bargain);
}
