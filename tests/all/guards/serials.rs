//! Serials that are forged, stale, out of view or another's.

use liegeward_core::{
    model::{EntityId, ItemId, ItemPlace, LedgerReason, MobileId},
    protocol::{Command, Destination, MoveKind, Query},
    rules::combat,
};

use super::{
    attempts::{about, assert_none, attempt, clicks, gestures, lines},
    estate::{Estate, change},
};

#[test]
fn nothing_that_a_stranger_sends_changes_what_is_anothers() {
    let mut estate = Estate::new();
    let (mara, pia, rook, offered) = (estate.mara, estate.pia, estate.rook, estate.packed[4]);
    estate.town.command(mara, Command::Move { item: offered, amount: None, to: Destination::Mobile(pia) });
    estate.town.types(pia, "trade Mara");
    let ItemPlace::Inside(window, _) = estate.town.world().item(offered).unwrap().place else { panic!("no trade") };
    let things = [estate.things(), vec![window.into()]].concat();

    let (mut before, mut faults) = (estate.record(&things), Vec::new());
    let aimless = (estate.household[0].into(), gestures(&estate.town, rook));
    let aimed: Vec<_> = things.iter().map(|&thing| (thing, about(&estate.town, rook, thing))).collect();
    for (thing, commands) in aimed.into_iter().chain([aimless]) {
        for command in commands {
            attempt(&mut estate.town, rook, &command, thing);
            estate.bring_home(rook);
            let after = estate.record(&things);
            faults.extend(change(&before, &after).map(|change| format!("{command:?} changed {change}")));
            before = after;
        }
    }
    assert_none(&faults);
    estate.town.audit();
}

#[test]
fn a_thing_that_is_far_hidden_stabled_gone_or_made_up_is_neither_changed_nor_told_of() {
    const SECRET: &str = "Zanzibar";
    let mut estate = Estate::new();
    let (mara, rook) = (estate.mara, estate.rook);
    let town = &mut estate.town;
    let [far, hidden, gone] = ["dog"; 3].map(|template| town.add_mobile(mara, template));
    let [far_item, gone_item] = ["bag"; 2].map(|template| town.add_item(mara, template));
    let (stabled, banked, away) = (estate.household[0], estate.stowed[3], estate.home.offset(19, 0).unwrap());
    town.types(mara, &format!("stable {stabled}"));
    assert!(!town.world().mobile(stabled).unwrap().is_present());
    town.world_mut(|world| {
        for mobile in [far, hidden, stabled] {
            let mobile = world.mobile_mut(mobile).unwrap();
            mobile.name = SECRET.into();
            combat::set_frozen(mobile, true);
        }
        for item in [far_item, banked] {
            world.item_mut(item).unwrap().details_mut().name = Some(SECRET.into());
        }
        combat::set_hidden(world.mobile_mut(hidden).unwrap(), true);
        world.place(far, away, MoveKind::Jumped).unwrap();
        world.move_item(far_item, ItemPlace::Ground(away)).unwrap();
        world.remove_mobile(gone, LedgerReason::STAFF).and(world.remove_item(gone_item, LedgerReason::STAFF)).unwrap();
    });
    let real = [far.0, hidden.0, stabled.0, gone.0, far_item.0, banked.0, gone_item.0];
    let things = real.into_iter().chain([0, ItemId::FIRST.0 - 1, 0x7FFF_FFFF, u32::MAX]).map(EntityId::from);
    let things: Vec<_> = things.collect();

    let (before, mut faults) = (estate.record(&things), Vec::new());
    for &thing in &things {
        let (mobile, item) = (MobileId(thing.into()), ItemId(thing.into()));
        use Query::*;
        for query in [Health(mobile), Mobile(mobile), Paperdoll(mobile), Item(item), Tooltip(thing), Inspect(thing)] {
            faults.extend(estate.town.query(rook, query.clone()).map(|_| format!("{query:?} was answered")));
        }
        for command in about(&estate.town, rook, thing) {
            estate.bring_home(rook);
            let told = format!("{:?}", attempt(&mut estate.town, rook, &command, thing));
            faults.extend(told.contains(SECRET).then(|| format!("{command:?} told {told:.300}")));
            assert_eq!(change(&before, &estate.record(&things)), None, "{command:?}");
        }
    }
    assert_none(&faults);
    estate.town.audit();
}

/// Without this, the tests above would pass on attempts that work for nobody.
#[test]
fn the_same_attempts_work_for_the_owner() {
    for family in [clicks, lines] {
        let mut estate = Estate::new();
        for thing in [estate.packed[1].into(), estate.stowed[1].into(), estate.household[0].into()] {
            let record = |estate: &Estate| estate.record(&[thing]).remove(&thing.to_string());
            let before = record(&estate);
            let works = family(&estate.town, estate.mara, thing).iter().any(|command| {
                attempt(&mut estate.town, estate.mara, command, thing);
                record(&estate) != before
            });
            assert!(works, "{before:?}");
        }
    }
}
