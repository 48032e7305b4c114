//! The jail, where staff send a player for so many real days, by the world's clock.

use super::{murder, standing::set_criminal};
use crate::{
    model::{Gold, LedgerReason, MobileId, Position, calendar::REAL_DAY, words},
    protocol::{Form, Message, Outcome},
    rules::{
        combat::fights::call_off,
        goods::money,
        movement,
        refusals::{has_power_over, not_abroad},
    },
    world::{StoredTimer, TravelMethod, World},
};

crate::messages! {
    NO_JAIL("combat-jail-missing") = "No place has the rule \"jail\".";
    BAD_DAYS("combat-jail-bad-days") = "A sentence is from 1 to { $most } { $most ->
        [one] day
       *[other] days
    }.";
    SENTENCED("combat-jail-sentenced") = "You have been sent to jail for { $days } { $days ->
        [one] day
       *[other] days
    }. No skill or spell works here.";
    JAILED("combat-jail-confirmed") = "{ $prisoner } is in jail for { $days } { $days ->
        [one] day
       *[other] days
    }.";
    TIME_LEFT("combat-jail-time-left") = "You are in jail for another { $span }.";
    SERVED("combat-jail-served") = "You have served your time and paid a fine of { $fine } gold. You are free.";
    NOTHING_WORKS("combat-jail-no-skills") = "No skill or spell works in the jail.";
    PARDONED("combat-jail-pardoned") = "You have been pardoned.";
    TITLE("combat-jail-title") = "Jail { $prisoner }";
    DAYS("combat-jail-days-label") = "Days";
    CELL("combat-jail-cell-label") = "Cell";
}

pub const RELEASE: StoredTimer = StoredTimer::on_mobile("combat.jail", end_sentence);

/// Refuses a prisoner's skill or spell.
pub fn at_liberty(world: &World, id: MobileId) -> Outcome {
    NOTHING_WORKS.when(world.mobile(id)?.fighter.jailed)
}

fn cells(world: &World, prisoner: MobileId) -> Outcome<Vec<(String, Position)>> {
    let facet = world.mobile(prisoner)?.position.facet;
    let cells = world.content.places.values().filter(|place| place.has_rule("jail"));
    let cells: Vec<_> = cells.map(|cell| (cell.name.clone(), cell.on(facet))).collect();
    NO_JAIL.when(cells.is_empty())?;
    Ok(cells)
}

/// With no days given it asks for them, and for the cell if there are several.
pub fn sentence(world: &mut World, judge: MobileId, prisoner: MobileId, days: Option<u32>) -> Outcome {
    let (names, cells): (Vec<_>, Vec<_>) = cells(world, prisoner)?.into_iter().unzip();
    if let Some(days) = days {
        return lock_up(world, judge, prisoner, cells[0], days);
    }
    let most = world.settings().ultima.jail.max_days.0;
    let form = Form::new(TITLE.with("prisoner", world.definite_name(prisoner))).number(DAYS, 1, most.into(), Some(1));
    let form = if cells.len() > 1 { form.choice(CELL, names) } else { form };
    world.ask(judge, form, move |world, answer| {
        has_power_over(world, judge, prisoner)?;
        lock_up(world, judge, prisoner, cells[answer.choice(1)], answer.number(0) as u32)
    })
}

fn lock_up(world: &mut World, judge: MobileId, id: MobileId, cell: Position, days: u32) -> Outcome {
    let most = world.settings().ultima.jail.max_days.0;
    BAD_DAYS.with("most", most).unless((1..=most).contains(&days))?;
    not_abroad(world, id)?;
    call_off(world, id);
    world.close_cursor(id);
    let prisoner = world.mobile_mut(id)?;
    prisoner.fighter.jailed = true;
    prisoner.fighter.returns_to.get_or_insert(prisoner.position);
    world.set_timer(id, &RELEASE, world.now() + REAL_DAY * days);
    move_prisoner(world, id, cell)?;

    world.tell_or_keep(id, SENTENCED.with("days", days));
    world.tell(judge, JAILED.with("prisoner", world.definite_name(id)).with("days", days));
    Ok(())
}

/// A player who is away wakes up there.
fn move_prisoner(world: &mut World, id: MobileId, to: Position) -> Outcome {
    if world.mobile(id)?.is_present() {
        return movement::travel(world, id, to, TravelMethod::Alone);
    }
    world.mobile_mut(id)?.position = to;
    Ok(())
}

pub fn time_left(world: &World, id: MobileId) -> Option<Message> {
    Some(TIME_LEFT.with("span", words::span(world.timer_deadline(id, &RELEASE)?.since(world.now()))))
}

fn let_out(world: &mut World, id: MobileId) -> Outcome {
    world.cancel_timer(id, &RELEASE);
    let fighter = &mut world.mobile_mut(id)?.fighter;
    fighter.jailed = false;
    if let Some(outside) = fighter.returns_to.take() {
        move_prisoner(world, id, outside)?;
    }
    Ok(())
}

/// One who cannot pay the whole fine pays what they have.
fn end_sentence(world: &mut World, id: MobileId) -> Outcome {
    let fine = money::wealth(world, id).min(Gold(world.settings().ultima.jail.fine_gold.0.into()));
    let_out(world, id)?;
    money::pay(world, id, fine, LedgerReason::FINES)?;
    world.tell_or_keep(id, SERVED.with("fine", fine));
    Ok(())
}

/// Ends a sentence with no fine, and forgets every crime.
pub fn pardon(world: &mut World, id: MobileId) -> Outcome {
    not_abroad(world, id)?;
    let_out(world, id)?;
    set_criminal(world, id, false)?;
    murder::set_murders(world, id, 0)?;
    murder::set_recent(world, id, 0)?;
    world.tell_or_keep(id, PARDONED);
    Ok(())
}
