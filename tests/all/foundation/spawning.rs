//! Spawn regions, fixtures and sleeping sectors.

use liegeward_core::model::LedgerReason;

use crate::{pets::stand, town::Town};

const FLOCK: &str = r#"
[[spawn]]
id = "flock"
mobile_ids = ["sheep"]
max = 3
min_minutes = 5
max_minutes = 10
areas = [{ x1 = 300, y1 = 300, x2 = 310, y2 = 310 }]
"#;

#[test]
fn a_region_fills_at_first_and_replaces_a_loss_in_its_time_across_a_restart() {
    let mut town = Town::plan().file("templates/spawns/trammel/flock.toml", FLOCK).build();
    let flock = |town: &Town| town.world().residents("trammel/flock").to_vec();
    let first = flock(&town);
    assert_eq!(first.len(), 3);
    town.world_mut(|world| world.remove_mobile(first[0], LedgerReason::STAFF)).unwrap();
    town.wait("299s");
    town.restart();
    assert_eq!(flock(&town), first[1..]);
    town.wait("301s");
    assert_eq!(flock(&town).len(), 3);
}

#[test]
fn a_region_of_items_replaces_only_what_was_taken_across_a_restart() {
    let orchard = FLOCK.replace(r#"mobile_ids = ["sheep"]"#, r#"item_ids = ["pear"]"#);
    let mut town = Town::plan().file("templates/spawns/trammel/flock.toml", &orchard).build();
    let pears = |town: &Town| town.world().all_items().iter().filter(|it| it.template.as_str() == "pear").count();
    let mara = town.player("Mara");
    town.wait("11m");
    assert_eq!(pears(&town), 3);
    let at = town.world().tables.spawning.item_spots("trammel/flock")[0];
    town.types(mara, &format!("#go {} {}", at.x, at.y));
    town.expect(mara, "get pear", "You pick up a pear");
    town.restart();
    town.wait("21m");
    assert_eq!(pears(&town), 4);
}

/// How long the flock's region waits after its first try.
fn seconds_to_second_try(town: &Town) -> u64 {
    let world = town.world();
    world.tables.spawning.next_refill("trammel/flock").unwrap().since(world.now()).as_secs()
}

#[test]
fn a_region_with_no_ground_looks_again_after_its_longest_wait_and_a_minute_at_least() {
    for (most_minutes, seconds) in [("10", 600), ("0.5", 60)] {
        let shoal = FLOCK.replace("sheep", "dolphin").replace("min_minutes = 5", "min_minutes = 0.25");
        let shoal = shoal.replace("max_minutes = 10", &format!("max_minutes = {most_minutes}"));
        let town = Town::plan().file("templates/spawns/trammel/flock.toml", &shoal).build();
        assert!(town.world().residents("trammel/flock").is_empty());
        assert_eq!(seconds_to_second_try(&town), seconds);
    }
}

#[test]
fn a_region_with_no_room_tries_again_in_a_minute() {
    let few = format!("{FLOCK}max_of_a_kind = 2\n");
    let town = Town::plan().file("templates/spawns/trammel/flock.toml", &few).build();
    assert_eq!((town.world().residents("trammel/flock").len(), seconds_to_second_try(&town)), (2, 60));
}

#[test]
fn a_creature_strolls_only_while_a_player_is_near() {
    let mut town = Town::plan().file("templates/spawns/trammel/flock.toml", FLOCK).build();
    let mara = town.newcomer("Mara");
    let sheep = town.world().residents("trammel/flock")[0];
    let trail = |town: &mut Town| {
        let mut spots = Vec::new();
        for _ in 0..20 {
            town.wait("3s");
            spots.push(town.world().position_of(sheep).unwrap());
        }
        spots
    };
    assert!(trail(&mut town).windows(2).all(|pair| pair[0] == pair[1]));
    stand(&town, mara, sheep, 10);
    let strolled = trail(&mut town);
    assert!(strolled.windows(2).any(|pair| pair[0] != pair[1]));
    assert!(strolled.iter().all(|at| (300..=310).contains(&at.x) && (300..=310).contains(&at.y)));
}

#[test]
fn a_restart_doubles_no_fixture() {
    let mut town = Town::new();
    let census = |town: &Town| (town.world().all_mobiles().len(), town.world().all_items().len());
    town.wait("1s");
    let before = census(&town);
    town.restart();
    assert_eq!(census(&town), before);
}

#[test]
fn a_wrong_template_stops_the_start_with_file_line_and_cause() {
    let fault = Town::plan().file("templates/spawns/trammel/flock.toml", &FLOCK.replace("sheep", "shep")).fault();
    assert!(fault.contains("flock.toml:4") && fault.contains("did you mean `sheep`"), "{fault}");
}
