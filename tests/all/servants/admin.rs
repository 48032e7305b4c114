use liegeward_core::protocol::{MoveKind, Query, View};

use super::*;

fn edit(house: &mut House, text: &str, action: &str) -> String {
    let lines = ["#servant Odo tasks"].into_iter().chain(text.lines()).chain([".", action]);
    house.town.types_all(house.mara, &lines.collect::<Vec<_>>())
}

const HOURS: &str = "[[task]]\ntype = 'message'\nquality = 40\ndata = { subject = 'Hours', text = 'Never.' }";

#[test]
fn servant_alone_prints_the_usage_lines_and_a_wrong_line_says_what_is_wrong() {
    let (mut house, mara, _) = house();
    let usage = house.types(mara, "#servant");
    for action in ["position", "poll", "drop", "undress", "tasks", "face", "xmasfood"] {
        assert!(usage.contains(&format!("#servant ID {action}")), "{usage}");
    }
    house.expect(mara, "#servant Odo dance", "Usage: #servant");
    house.expect(mara, "#servant Pia poll", "not a servant");
    house.expect(mara, "#servant 999999 poll", "You see no");
}

#[test]
fn servant_needs_a_demigod_and_inventory_an_implementor() {
    let (mut house, ..) = house();
    let gil = house.commoner("Gil");
    for (power, may_poll, may_clear) in
        [("hero", false, false), ("demigod", true, false), ("archangel", true, false), ("implementor", true, true)]
    {
        house.as_owner(gil, &format!("#power {power}"));
        let may = ["#servant Odo poll", "#inventory Odo clear"]
            .map(|line| !house.types(gil, line).contains("need the power"));
        assert_eq!(may, [may_poll, may_clear], "{power}");
    }
}

#[test]
fn position_saves_where_the_servant_stands_as_its_spot() {
    let (mut house, mara, _) = house();
    let (odo, elsewhere) = (house.odo, house.servant().spot().offset(3, 0).unwrap());
    house.world_mut(|world| world.place(odo, elsewhere, MoveKind::Jumped)).unwrap();
    house.expect(mara, &format!("#SERVANT {odo} Position"), "Odo will be put back at 323, 320");
    house.salary();
    assert_eq!(house.world().position_of(odo), Ok(elsewhere));
}

#[test]
fn drop_leaves_the_clothes_on_and_undress_drops_them() {
    let (mut house, mara, pia) = house();
    let (cloak, plate) = (house.gives(mara, "cloak", "puts on"), house.gives(mara, "plate", "takes"));
    house.expect(pia, "#servant Odo drop", "puts down 1 thing");
    assert!(house.lies_on_the_ground(plate) && !house.lies_on_the_ground(cloak));
    house.expect(pia, "#servant it undress", "takes off 4 things");
    assert!(house.lies_on_the_ground(cloak));
}

#[test]
fn a_face_is_ten_values_from_0_to_7() {
    let (mut house, mara, _) = house();
    for wrong in ["", "1,2,3", "0,1,2,3,4,5,6,7,0,8", "0,1,2,3,4,5,6,7,0,1,2", "a,1,2,3,4,5,6,7,0,1"] {
        house.expect(mara, &format!("#servant Odo face {wrong}"), "ten values from 0 to 7");
    }
    house.expect(mara, "#servant Odo face 1,1,2, 3,4,5,6,7,0,1", "has a new face");
    assert_eq!(house.servant().face(), [1, 1, 2, 3, 4, 5, 6, 7, 0, 1]);
    house.expect(mara, "look Odo", "a round face, wide black eyes, a hooked nose");
}

#[test]
fn inventory_gives_an_item_of_a_quality_and_clears_the_pack() {
    let (mut house, mara, _) = house();
    house.expect(mara, "#inventory Odo give beer_stein 70", "You give Odo a beer stein of quality 70");
    house.expect(mara, "#inventory Odo give beer_stein 101", "Quality is from 1 to 100");
    house.expect(mara, "#inventory Odo give beer_stien 1", "Did you mean beer_stein?");
    assert_eq!(goods::carried(&house.world(), house.odo, "beer_stein")[0].quality, Some(Quality::clamped(70)));
    house.expect(mara, "#inventory Odo clear", "You destroy 1 thing");
    assert_eq!(house.count(house.odo, "beer_stein"), 0);
}

#[test]
fn every_task_survives_edit_tasks_as_text() {
    let (mut house, mara, _) = house();
    house.opens_a_trading_post("small_crate");
    house.instructs(&["message", "\"Quotes\" = [x]", "A \\ and a ' and é"]);
    house.instructs(&["announce", "Hot pies!", "often", "yell"]);
    house.opens_a_bar(1000);
    house.sets_down("larder");
    house.instructs(&["waiter", "20", "no"]);
    let before = house.servant().tasks().to_vec();
    house.plays(mara, &["#servant Odo tasks", ".", "update"], "Odo now has 5 tasks");
    assert_eq!(house.servant().tasks(), before);
}

#[test]
fn update_writes_the_text_back_and_reload_discards_it() {
    let (mut house, mara, pia) = house();
    house.teaches_a_message();
    assert_eq!(edit(&mut house, HOURS, "reload").matches("Dawn to dusk.").count(), 2);
    house.types(mara, "cancel");
    house.plays(pia, &["talk to Odo", "hours"], "Dawn to dusk.");
    edit(&mut house, HOURS, "update");
    house.plays(pia, &["talk to Odo", "hours"], "Never.");
    house.plays(mara, &["#power demigod", "use contract", "edit tasks"], "type = \"message\"");
}

#[test]
fn broken_text_is_refused_with_line_and_column_and_the_old_task_is_kept() {
    let (mut house, mara, _) = house();
    house.teaches_a_message();
    let before = house.servant().tasks().to_vec();
    for (text, words) in [
        (HOURS.replace("40", "forty"), "Line 3, column 11"),
        (HOURS.replace("40", "400"), "quality is 1 to 100"),
        (HOURS.replace("text =", "txt ="), "Line 1, column 1: * unknown field `txt`"),
        (HOURS.replace("message", "juggler"), "no type of task called \"juggler\""),
        (HOURS.replace("Never.", ""), "\"text\" must be one line"),
        (
            "[[task]]\ntype = 'waiter'\nquality = 1\nline = [{ container = 5, quality = 1 }]".to_owned(),
            "id of a larder",
        ),
    ] {
        let read = edit(&mut house, &text, "update");
        assert!(contains(&read, words), "{read}");
        house.types(mara, "cancel");
        assert_eq!(house.servant().tasks(), before);
    }
}

#[test]
fn a_task_of_an_unknown_type_is_kept_and_costs_nothing() {
    let (mut house, mara, _) = house();
    house.teaches_a_message();
    let odo = house.odo;
    house.world_mut(|world| servants::duties::change(world, odo, |tasks| tasks[0].kind = "juggler".into())).unwrap();
    house.restart();
    assert_eq!(house.salary(), 0);
    house.plays(mara, &["#servant Odo tasks", ".", "update"], "Odo now has 1 task");
    house.expect(mara, "use contract", "juggler (unknown)");
}

#[test]
fn staff_have_a_panel_of_the_servants_and_one_of_the_market() {
    let (house, mara, _) = house();
    let panel = |name: &str| match house.query(mara, Query::Panel(name.into())) {
        Some(View::Report(report)) => format!("{report:?}"),
        other => panic!("{other:?}"),
    };
    assert!(panel("servants").contains("Odo") && panel("servants").contains("Perrin"));
    assert!(panel("market").contains("Lots"));
}
