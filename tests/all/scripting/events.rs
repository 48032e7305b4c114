//! Each event is told, and each question can refuse.

use liegeward_core::{
    model::{MobileId, ScriptEvent, Skill},
    protocol::{Command, Destination},
};

use super::{expect_lua, lua, tame_horse, with_charm};
use crate::town::Town;

/// Has the player read `saw EVENT` with those fields, each time.
fn watch(town: &mut Town, player: MobileId, event: &str, fields: &str) {
    let code = format!("events.on('{event}', function(e) print('saw {event}', {fields}) end)");
    lua(town, player, &code);
}

/// Refuses the event for the length of one typed line.
#[track_caller]
fn refusing(town: &mut Town, player: MobileId, event: &str, line: &str) -> String {
    let handler = lua(town, player, &format!("events.on('before_{event}', function() return false, 'Not so.' end)"));
    let read = town.types(player, line);
    assert_eq!(lua(town, player, &format!("events.off({handler})")), "true");
    assert!(!read.contains(&format!("saw {event}")), "{line}: {read}");
    read
}

#[track_caller]
fn refused_and_then_told(town: &mut Town, player: MobileId, event: &str, line: &str, told: &str) {
    let read = refusing(town, player, event, line);
    assert!(read.contains("Not so."), "{line}: {read}");
    town.expect(player, line, &format!("saw {event} {told}"));
}

#[test]
fn handling_an_item_can_be_refused_at_each_stage() {
    let (mut town, mara) = with_charm("");
    let charm = town.add_item(mara, "charm").to_string();
    for (event, line) in [("equip", "wear"), ("unequip", "remove"), ("drop", "drop"), ("pick_up", "get")] {
        watch(&mut town, mara, event, "e.item");
        refused_and_then_told(&mut town, mara, event, &format!("{line} charm"), &charm);
    }
    town.audit();
}

#[test]
fn an_items_own_hooks_guard_it_and_feel_a_step() {
    let (mut town, mara) = with_charm(
        "function charm.before_pick_up() return false, 'It burns.' end
         function charm.before_step(me) if not item.get_prop(me, 'open') then return false, 'A ward.' end end
         function charm.on_step(_, player) mobile.message(player, 'Click.') end",
    );
    let charm = town.add_item(mara, "charm");
    town.types_all(mara, &["drop charm", "s"]);
    town.expect(mara, "get charm", "It burns.");
    assert!(
        town.command(mara, Command::Move { item: charm, amount: None, to: Destination::Mobile(mara) })
            .contains("burns")
    );
    assert!(town.command(mara, Command::Lift { item: charm, amount: 1 }).contains("It burns."));
    assert!(town.world().holder(charm).is_none());
    town.expect(mara, "n", "A ward.");
    lua(&mut town, mara, &format!("item.set_prop({charm}, 'open', true)"));
    town.expect(mara, "n", "Click.");
}

#[test]
fn nothing_is_taken_off_for_what_cannot_be_worn() {
    let (mut town, mara) = with_charm("function charm.before_equip(me) return not item.get_prop(me, 'cursed') end");
    let worn = town.add_item(mara, "charm");
    town.types(mara, "wear charm");
    let cursed = town.add_item(mara, "charm");
    lua(&mut town, mara, "item.set_prop(it, 'cursed', true)");
    town.expect(mara, &format!("wear {cursed}"), "You cannot do that now.");
    assert_eq!(lua(&mut town, mara, "mobile.worn(me).ring"), worn.to_string());
}

#[test]
fn looting_can_be_refused() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.add(mara, "ettin");
    lua(&mut town, mara, "item.give(it, 'apple') combat.hurt(it, 9999, me)");
    watch(&mut town, mara, "loot", "item.template(e.corpse)");
    refused_and_then_told(&mut town, mara, "loot", "loot", "corpse");
}

#[test]
fn gear_from_ones_own_corpse_goes_into_the_pack_if_it_may_not_be_worn() {
    let (mut town, mara) =
        with_charm("function charm.before_equip() if world.get_prop('cold') then return false, 'It is cold.' end end");
    let charm = town.add_item(mara, "charm");
    town.types_all(mara, &["wear charm", "#kill me", "#resurrect me", "#lua world.set_prop('cold', true)"]);
    town.expect(mara, "loot", "It is cold.");
    let code = format!("item.container({charm}) == mobile.pack(me), mobile.worn(me).shoes ~= nil");
    assert_eq!(lua(&mut town, mara, &code), "true, true");
}

#[test]
fn orders_meals_and_the_bond_can_be_refused() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let horse = tame_horse(&mut town, mara);
    town.add(mara, "apple 5");
    watch(&mut town, mara, "order", "e.creature, e.order");
    watch(&mut town, mara, "feed", "e.food, e.amount");
    watch(&mut town, mara, "bond", "e.owner");
    refused_and_then_told(&mut town, mara, "order", "all stay", &format!("{horse} stay"));
    refused_and_then_told(&mut town, mara, "feed", "give 1 apple to horse", "apple 1");
    assert_eq!(lua(&mut town, mara, "item.count(me, 'apple') >= 4"), "true");
    town.log_out(mara);
    town.wait("8d");
    town.log_in(mara);
    refused_and_then_told(&mut town, mara, "bond", "give 1 apple to horse", &mara.to_string());
}

#[test]
fn skill_gain_can_be_refused() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    watch(&mut town, mara, "skill_gain", "e.skill");
    let practise = "#lua skill.check(me, 'mining', 0, 100)";
    refusing(&mut town, mara, "skill_gain", practise);
    assert_eq!(town.world().mobile(mara).unwrap().skill(Skill::Mining).0, 0);
    town.expect(mara, practise, "saw skill_gain mining");
}

#[test]
fn a_recall_can_be_refused_but_staff_travel_cannot() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    watch(&mut town, mara, "travel", "e.way");
    let recall = "#lua spell.recall({ spell = 'recall', caster = me, target = me, location = mobile.location(me), \
                  skill = 100, props = {} }, world.place('britain'))";
    refused_and_then_told(&mut town, mara, "travel", recall, "recall");
    lua(&mut town, mara, "events.on('before_travel', function() return false end)");
    town.expect(mara, "#go sandbox", "saw travel teleport");
}

#[test]
fn a_login_can_be_refused_but_not_the_owners() {
    let script = "events.on('before_login', function(e) return not mobile.get_prop(e.player, 'barred'), 'Closed.' end)";
    let mut town = Town::plan().file("scripts/door.lua", script).build();
    let (mara, tom) = (town.player("Mara"), town.commoner("Tom"));
    lua(&mut town, mara, &format!("mobile.set_prop(me, 'barred', true) mobile.set_prop({tom}, 'barred', true)"));
    town.log_out(mara);
    town.log_out(tom);
    town.log_in(mara);
    assert!(town.stage.log_in(tom).unwrap_err().to_string().contains("Closed."));
    assert!(town.world().is_online(mara) && !town.world().is_online(tom));
}

#[test]
fn a_script_changes_damage_and_holds_off_death() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let horse = town.add_mobile(mara, "horse");
    town.types(mara, "#set horse max_hits 100");
    let hits = |town: &Town| town.world().mobile(horse).unwrap().hits.now;
    for _ in 0..2 {
        lua(&mut town, mara, "events.on('before_damage', function(e) return math.floor(e.damage / 2) end)");
    }
    lua(&mut town, mara, &format!("combat.hurt({horse}, 40)"));
    assert_eq!(hits(&town), 90);
    refusing(&mut town, mara, "damage", &format!("#lua combat.hurt({horse}, 40)"));
    assert_eq!(hits(&town), 90);
    refusing(&mut town, mara, "death", &format!("#lua combat.hurt({horse}, 4000)"));
    assert_eq!(hits(&town), 1);
}

#[test]
fn an_attached_script_hears_its_hits_and_can_make_them_miss() {
    let script = "return {
        before_hit = function(me) return not mobile.get_prop(me, 'blind') end,
        on_hit = function(me, _, damage) mobile.message(me, 'Thump ' .. damage) end }";
    let mut town = Town::plan().file("scripts/abilities/thump.lua", script).build();
    let mara = town.player("Mara");
    town.add(mara, "horse");
    town.types_all(mara, &["#set horse max_hits 5000", "#set me max_hits 5000"]);
    lua(&mut town, mara, "mobile.attach(me, 'abilities.thump') mobile.set_prop(me, 'blind', true)");
    town.restart();
    town.types(mara, "kill horse");
    town.expect_no(mara, "wait 30s", "Thump");
    lua(&mut town, mara, "mobile.set_prop(me, 'blind', nil)");
    town.expect(mara, "wait 30s", "Thump");
    assert_eq!(lua(&mut town, mara, "mobile.detach(me, 'abilities.thump')"), "true");
    town.expect_no(mara, "wait 30s", "Thump");
}

#[test]
fn a_question_cannot_change_the_world_wait_or_run_for_ever_and_then_refuses_nothing() {
    for (body, cause) in [
        ("item.delete(me)", "item.delete: a before_ hook cannot change the world"),
        ("wait(1)", "yield"),
        ("while true do end", "the script was stopped"),
        ("return 'no'", "must return nothing, or false and a message"),
    ] {
        let (mut town, mara) = with_charm(&format!("function charm.before_equip(me) {body} end"));
        town.add(mara, "charm");
        town.expect(mara, "wear charm", "You put on");
        let faults = town.faults();
        assert!(
            !faults.is_empty() && faults.iter().all(|it| it.contains("charm.lua:2") && it.contains(cause)),
            "{faults:?}"
        );
    }
}

#[test]
fn questions_do_not_renew_the_steps_of_the_script_that_sets_them_off() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    lua(&mut town, mara, "events.on('before_damage', function() return 0 end)");
    expect_lua(&mut town, mara, "while true do combat.hurt(me, 1) end", "over 150000 steps");
}

#[test]
fn an_event_that_no_script_wants_is_never_sent() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    assert!(!town.world().scripts_hear(ScriptEvent::BeforeStep));
    let handler = lua(&mut town, mara, "events.on('before_step', function() end)");
    assert!(town.world().scripts_hear(ScriptEvent::BeforeStep));
    lua(&mut town, mara, &format!("events.off({handler})"));
    assert!(!town.world().scripts_hear(ScriptEvent::BeforeStep));
}

#[test]
fn a_trade_can_be_refused_for_an_item_in_a_bag() {
    let (mut town, mara) = with_charm(
        "function charm.before_trade(me) return item.get_prop(me, 'free') == true, 'It is bound to you.' end
         function charm.on_trade(_, _, receiver) mobile.message(receiver, 'It hums.') end",
    );
    let tom = town.player("Tom");
    let charm = town.add_item(mara, "charm");
    town.add(mara, "bag");
    town.types_all(mara, &["put charm in bag", "trade Tom"]);
    town.types(tom, "trade Mara");
    town.types_all(mara, &["offer bag", "accept"]);
    town.expect(tom, "accept", "It is bound to you.");
    lua(&mut town, mara, &format!("item.set_prop({charm}, 'free', true)"));
    town.expect(mara, "accept", "The goods have changed");
    town.types(mara, "accept");
    town.expect(tom, "accept", "has changed");
    town.expect(tom, "accept", "It hums.");
    assert_eq!(town.world().holder(charm), Some(tom));
}

#[test]
fn a_script_is_detached_by_the_name_that_it_was_attached_by() {
    let mut town = Town::plan().file("scripts/common/quiet.lua", "return {}").build();
    let mara = town.player("Mara");
    assert_eq!(lua(&mut town, mara, "mobile.attach(me, 'common/quiet')"), "true");
    assert_eq!(lua(&mut town, mara, "mobile.detach(me, 'common/quiet')"), "true");
}
