//! Answers that are replayed, never offered, or sent by someone else.

use liegeward_core::{
    protocol::{Answer, Command, CursorId, Event, FormId, Target, Value},
    rules::goods::money,
};

use super::{
    attempts::{answer_to, send},
    estate::Estate,
};

/// The form takes one number, from 1 up, and that much gold.
fn open_tithe(estate: &mut Estate) -> FormId {
    let events = send(&mut estate.town, estate.mara, &Command::Choose { target: estate.neighbours[3], entry: 0 });
    events.iter().find_map(|event| if let Event::Form(id, _) = event { Some(*id) } else { None }).unwrap()
}

fn answer(form: FormId, values: &[Value]) -> Command {
    Command::Answer { form, answer: Some(Answer(values.to_vec())) }
}

fn wealth(estate: &Estate) -> u64 {
    let world = estate.town.world();
    money::purse(&world, estate.mara).0 + money::balance(&world, estate.mara).0
}

#[test]
fn a_form_takes_one_answer_that_it_offered_from_the_player_that_it_asked() {
    use Value::*;
    let mut estate = Estate::new();
    let (form, before) = (open_tithe(&mut estate), wealth(&estate));
    let unoffered: [&[Value]; 9] = [
        &[],
        &[Number(10), Number(10)],
        &[Number(0)],
        &[Number(-10)],
        &[Number((1 << 32) + 10)],
        &[Choice(0)],
        &[Ticks(vec![0])],
        &[Tick(true)],
        &[Text("10".into())],
    ];
    for values in unoffered {
        estate.town.command(estate.mara, answer(form, values));
    }
    for other in [0, form.0 + 1, u32::MAX] {
        estate.town.command(estate.mara, answer(FormId(other), &[Number(10)]));
    }
    estate.town.command(estate.rook, answer(form, &[Number(10)]));
    assert_eq!(wealth(&estate), before);
    for _ in 0..2 {
        estate.town.command(estate.mara, answer(form, &[Number(10)]));
        assert_eq!(wealth(&estate), before - 10);
    }
}

#[test]
fn a_form_that_was_cancelled_replaced_or_left_at_logout_takes_no_answer() {
    let endings: [fn(&mut Estate, FormId); 3] = [
        |estate, form| _ = estate.town.command(estate.mara, Command::Answer { form, answer: None }),
        |estate, _| _ = open_tithe(estate),
        |estate, _| {
            estate.town.log_out(estate.mara);
            estate.town.log_in(estate.mara);
        },
    ];
    let mut estate = Estate::new();
    for end in endings {
        let (form, before) = (open_tithe(&mut estate), wealth(&estate));
        end(&mut estate, form);
        estate.town.command(estate.mara, answer(form, &[Value::Number(10)]));
        assert_eq!(wealth(&estate), before);
    }
}

#[test]
fn a_menu_takes_one_choice_for_the_thing_that_it_was_opened_on() {
    let mut estate = Estate::new();
    let (mara, ankh, bess) = (estate.mara, estate.neighbours[3], estate.household[0].into());
    let mut opens_a_form = |menu: Option<_>, entry| {
        menu.map(|target| estate.town.command(mara, Command::OpenMenu(target)));
        estate.town.command(mara, Command::Choose { target: ankh, entry });
        estate.town.events(mara).iter().any(|event| matches!(event, Event::Form(..)))
    };
    let tries = [(None, 0), (Some(bess), 0), (Some(ankh), usize::MAX), (Some(ankh), 0), (None, 0)];
    assert_eq!(tries.map(|(menu, entry)| opens_a_form(menu, entry)), [false, false, false, true, false]);
}

#[test]
fn a_cursor_takes_one_answer_under_its_own_id_from_the_player_that_it_asked() {
    let mut estate = Estate::new();
    let (mara, rook, [bess, packhorse]) = (estate.mara, estate.rook, [0, 1].map(|index| estate.household[index]));
    let events = send(&mut estate.town, mara, &Command::Typed("stable".into()));
    let Some(Command::Target { cursor, .. }) = events.iter().find_map(|event| answer_to(event, bess.into())) else {
        panic!("{events:?}")
    };
    estate.town.types(mara, &format!("get {}", estate.stowed[4]));
    let mut stables = |player, cursor, pet| {
        estate.town.command(player, Command::Target { cursor, target: Some(Target::Entity(From::from(pet))) });
        !estate.town.world().mobile(pet).unwrap().is_present()
    };
    assert!(!stables(rook, cursor, bess) && !stables(mara, CursorId(cursor.0 + 1), bess));
    assert!(stables(mara, cursor, bess));
    assert!(!stables(mara, cursor, packhorse));
}
