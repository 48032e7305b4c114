//! What each staff command does, for one who has just the power that it needs.

use liegeward::playtest::contains;
use liegeward_core::protocol::{Query, View};

use crate::town::Town;

/// The least power, what the owner types first, the command, and a line of the owner's whose answer then gains these
/// words. With no such line, they are in the command's own answer.
#[rustfmt::skip]
const EFFECTS: &[(&str, &str, &str, &str, &str)] = &[
    ("hero", "", "#go 300 310 felucca", "#inspect Gil", "facet:felucca, x:300, y:310"),
    ("demigod", "", "#add llama", "look", "llama"),
    ("demigod", "#add llama", "#remove llama", "look llama", "You see no"),
    ("demigod", "", "#set Keeper bank 77", "balance", "is 77 gold"),
    ("demigod", "#set me karma 4321", "#inspect Keeper", "", "karma: 4321"),
    ("demigod", "#add llama", "#tame llama to Keeper", "pets", "llama"),
    ("demigod", "", "#kill Keeper", "status", "dead"),
    ("demigod", "#kill me", "#resurrect Keeper", "status", "hits 10/"),
    ("demigod", "", "#getFood", "#lua item.count(GIL, 'meat_stew') == 1", "true"),
    ("demigod", "", "#power Keeper hero", "#lua mobile.power(me)", "hero"),
    ("demigod", "", "#jail Keeper 2", "status", "jailed"),
    ("demigod", "#set me murders 5", "#pardon Keeper", "murders", "Long-term murders: 0"),
    ("demigod", "", "#kick Pia", "tell Pia hello", "not in the world"),
    ("demigod", "", "#ban Pia", "tell Pia hello", "not in the world"),
    ("demigod", "", "#mute Keeper 5m", "chat hello", "You are muted"),
    ("demigod", "#mute me 5m", "#unmute Keeper", "chat hello", "Keeper: hello"),
    ("demigod", "#go jhelom_bank", "#bring Keeper", "look", "Gil"),
    ("demigod", "page My horse is stuck", "#pages", "", "My horse is stuck"),
    ("demigod", "guild create Crows", "#disband Crows", "guild", "You are in no guild"),
    ("demigod", "describe Tall", "#undescribe Keeper", "", "Keeper has no description"),
    ("demigod", "#ban Pia", "#unban Pia", "#unban Pia", "not banned"),
    ("demigod", "#ban Pia Too loud", "#bans", "", "Too loud"),
    ("demigod", "", "#undelete Pia", "", "has not been deleted"),
    ("demigod", "#add gold 4321", "#economy", "", "staff*4321"),
    ("demigod", "", "#broadcast Hear ye", "", "Staff announcement: Hear ye"),
    ("demigod", "", "#stats", "", "Players: 3"),
    ("demigod", "", "#appointments", "", "Nobody has applied"),
    ("demigod", "#add servant_contract; use contract; Odo; male", "#servant Odo xmasfood 2", "look contract", "1 task"),
    ("demigod", "#add llama", "#say llama Good evening", "", "llama*Good evening"),
    ("demigod", "", "#hide", "#lua mobile.get(GIL).hidden", "true"),
    ("demigod", "#go jhelom_market; #bring Gil", "#task Aldith vendor profit 7", "#task Aldith", "profit*7"),
    ("demigod", "#spawner add herd; llama; 1; 1; 1; 1", "#spawner remove herd", "look llama", "You see no"),
    ("demigod", "", "#mission", "", "to_market*To market*files"),
    ("demigod", "", "#event start nothing", "", "no event"),
    ("archangel", "#add gold 4321", "#audit", "", "staff*4321"),
    ("implementor", "", "#inventory Keeper give ruby 50", "inventory", "ruby"),
    ("implementor", "", "#inventory Keeper clear", "inventory", "Your pack is empty"),
    ("owner", "", "#time advance 1h", "time", "16:00"),
    ("owner", "", "#lua mobile.credit(me, 7)", "#inspect Gil", "bank:507"),
];

/// They need the program around the world, and are tested with it.
const OPERATED: [&str; 5] = ["#backup", "#export", "#password", "#reload", "#shutdown"];
/// It needs accounts from one address, and is tested with the rules for those.
const SEPARATE: &str = "#separate";

#[test]
fn each_staff_command_has_its_effect() {
    for &(power, setup, command, probe, words) in EFFECTS {
        let mut town = Town::new();
        let keeper = town.player("Keeper");
        let gil = if power == "owner" { town.player("Gil") } else { town.commoner("Gil") };
        town.commoner("Pia");
        town.types(keeper, &format!("#power Gil {power}"));
        town.types_all(keeper, &setup.split("; ").collect::<Vec<_>>());
        let probe = &probe.replace("GIL", &gil.to_string());
        if probe.is_empty() {
            town.expect(gil, command, words);
            continue;
        }
        if probe != command {
            town.expect_no(keeper, probe, words);
        }
        let answer = town.types(gil, command);
        let seen = town.types(keeper, probe);
        assert!(contains(&seen, words), "> {command}\n{answer}\n> {probe}\n{seen}");
        town.audit();
    }
}

#[test]
fn no_staff_command_is_left_out() {
    let mut town = Town::new();
    let keeper = town.player("Keeper");
    let Some(View::Commands(commands)) = town.query(keeper, Query::Commands) else { panic!("no command table") };
    let elsewhere = || OPERATED.into_iter().chain([SEPARATE]);
    let tried = || EFFECTS.iter().filter_map(|(_, _, command, ..)| command.split(' ').next()).chain(elsewhere());
    for name in commands.iter().map(|command| &command.names[0]).filter(|name| name.starts_with('#')) {
        assert!(tried().any(|tried| tried == name), "{name}");
    }
}

#[test]
fn a_yes_or_no_property_takes_words_as_well_as_numbers() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let barrel = town.add_item(mara, "small_wine_barrel");
    town.types(mara, "#set barrel liquid ale");
    let properties = ["barrel sealed", "barrel fixed", "barrel blessed", "me hidden", "me criminal"];
    for (value, expected) in
        [("true", true), ("False", false), ("yes", true), ("off", false), ("1", true), ("0", false)]
    {
        for property in properties {
            town.types(mara, &format!("#set {property} {value}"));
        }
        let world = town.world();
        let (details, me) = (world.item(barrel).unwrap().details(), world.mobile(mara).unwrap());
        let is_criminal = liegeward_core::rules::combat::is_criminal(&world, mara);
        assert_eq!([details.sealed, details.fixed, details.blessed, me.conditions.hidden, is_criminal], [expected; 5]);
    }
    for property in properties {
        town.expect(mara, &format!("#set {property} maybe"), "That is true or false.");
    }
}
