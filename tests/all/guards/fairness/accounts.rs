//! One person with many accounts: from one address, or new ones from many.

use liegeward_core::{
    model::Key,
    rules::{kingdoms::budgets, land::plots},
};

use super::*;

fn from_one_address(town: &mut Town, count: u8) -> Vec<MobileId> {
    (0..count).map(|index| town.registered(1, &format!("Rook{}", char::from(b'a' + index)))).collect()
}

fn from_many_addresses(town: &mut Town, count: u8) -> Vec<MobileId> {
    (0..count).map(|index| town.registered(10 + index, &format!("Crow{}", char::from(b'a' + index)))).collect()
}

/// The same attack by both kinds of crowd: old accounts of one address, and new accounts of many.
fn crowds(settings: &[&str]) -> [(Town, Vec<MobileId>); 2] {
    let mut old = Town::with(&[settings, &["ultima.fairness.new_account_days=0"]].concat());
    let mut new = Town::with(settings);
    let (rooks, crows) = (from_one_address(&mut old, 9), from_many_addresses(&mut new, 9));
    [(old, rooks), (new, crows)]
}

#[test]
fn many_accounts_leave_a_lease_for_others() {
    for ((mut town, crowd), expected) in crowds(&[]).into_iter().zip([2, 5]) {
        for player in crowd {
            town.as_owner(player, "#go jhelom_hall; #set me bank 5000");
            let menu = town.types(player, "talk to trader");
            let first_lease = menu.lines().find(|line| line.contains("Lease ")).unwrap();
            let number: String = first_lease.chars().filter(char::is_ascii_digit).take(1).collect();
            town.types(player, &number);
        }
        assert_eq!(plots::all(&town.world()).count(), expected);
        let mara = town.stranger("mara", "Mara");
        town.as_owner(mara, "#go jhelom_hall; #set me bank 100");
        town.plays(mara, &["talk to trader", "inn"], "You lease");
    }
}

#[test]
fn many_accounts_leave_part_of_a_vendors_budget() {
    for (town, crowd) in crowds(&[]) {
        let (content, kingdom) = (town.hub().content(), Key::from("saltmarch"));
        let specialty = content.kingdoms.vendors.specialties.values().next().unwrap();
        for player in crowd {
            town.world_mut(|world| {
                let claimant = allowances::claimant_of(world, player).unwrap().clone();
                let sum = budgets::left_for(world, &kingdom, specialty, player, false).unwrap();
                budgets::pay_to(world, &kingdom, specialty.number, &claimant, sum);
            });
        }
        assert!(budgets::left(&town.world(), &kingdom, specialty).0 >= specialty.budget.0 / 4);
    }
}

#[test]
fn many_accounts_fill_no_mailbox_and_no_board() {
    for (mut town, crowd) in crowds(&["ultima.social.notices=8"]) {
        let [mara, odo] = ["Mara", "Odo"].map(|name| town.stranger(&name.to_lowercase(), name));
        for player in crowd {
            town.as_owner(player, "#go jhelom_square");
            town.types_all(player, &["mail Mara psst"; 10]);
            town.types_all(player, &["board post Buy gold"; 3]);
        }
        town.expect(odo, "mail Mara Hail", "You send");
        town.as_owner(mara, "#go jhelom_square");
        town.expect(mara, "board post Horse for sale", "You pin up");
    }
}

#[test]
fn the_many_accounts_of_an_address_are_as_loud_as_two() {
    let mut town = Town::new();
    let (rooks, mara) = (from_one_address(&mut town, 6), town.stranger("mara", "Mara"));
    town.hush();
    for rook in rooks {
        town.types_all(rook, &["tell Mara psst"; 25]);
    }
    assert_eq!(town.heard(mara).matches("psst").count(), 40);
}

#[test]
fn an_account_is_new_for_a_week_and_some_play_and_staff_can_give_one_a_share_of_its_own() {
    let mut town = empty_field(&[]);
    let rooks = from_one_address(&mut town, 3);
    town.restart();
    assert!(allowances::is_new(&town.world(), rooks[0]));
    assert!(!allowances::count_together(&town.world(), rooks[0], rooks[1]));
    assert!(allowances::count_together(&town.world(), rooks[1], rooks[2]));
    let mara = town.player("Mara");
    town.expect(mara, "#separate Rookc", "a share of its own");
    assert!(!allowances::count_together(&town.world(), rooks[1], rooks[2]));
    town.wait("7d");
    for _ in 0..40 {
        town.types(rooks[0], "look");
        town.wait("5m");
    }
    assert_eq!([rooks[0], rooks[1]].map(|rook| allowances::is_new(&town.world(), rook)), [false, true]);
}

fn claims(town: &mut Town, player: MobileId, spot: &str) -> String {
    town.as_owner(player, &format!("#go {spot}"));
    let deed = town.add_item(player, "land_deed");
    town.types_all(player, &[&format!("use {deed}"), "yes"])
}

#[test]
fn a_common_has_one_plot_for_each_and_a_strip_that_no_new_account_takes() {
    let mut town = Town::new();
    let (rooks, mara) = (from_one_address(&mut town, 3), town.stranger("mara", "Mara"));
    assert!(claims(&mut town, rooks[1], "1296 3806").contains("now yours"));
    assert!(claims(&mut town, rooks[1], "1310 3806").contains("only one plot"));
    assert!(claims(&mut town, rooks[2], "1310 3806").contains("only one plot"));
    assert!(claims(&mut town, rooks[0], "1310 3838").contains("kept for accounts"));
    assert!(claims(&mut town, mara, "1310 3838").contains("now yours"));
}

#[test]
fn town_land_that_lies_idle_goes_to_whoever_wants_it() {
    let mut town = Town::with(&["ultima.fairness.idle_land_days=0.25"]);
    let [rook, mara] = ["Rook", "Mara"].map(|name| town.stranger(&name.to_lowercase(), name));
    for player in [rook, mara] {
        town.as_owner(player, "#go jhelom_hall; #set me bank 500");
    }
    town.plays(rook, &["talk to trader", "inn"], "You lease");
    assert!(claims(&mut town, rook, "jhelom_common").contains("now yours"));
    town.wait("4h");
    town.expect_heard(rook, "no servant who buys");
    assert!(claims(&mut town, mara, "jhelom_common").contains("Rook claimed"));
    town.wait("6h");
    assert!(claims(&mut town, mara, "jhelom_common").contains("now yours"));
    town.as_owner(mara, "#go jhelom_hall");
    town.plays(mara, &["talk to trader", "inn"], "You lease");
    assert_eq!((plots::held_by(&town.world(), rook).count(), town.count(rook, "lease")), (0, 0));
    town.audit();
}

#[test]
fn litter_keeps_nobody_from_using_their_own_land() {
    let mut town = Town::with(&["ultima.goods.most_stacks_in_view=4"]);
    let [rook, mara] = ["Rook", "Mara"].map(|name| town.stranger(&name.to_lowercase(), name));
    assert!(claims(&mut town, mara, "jhelom_common").contains("now yours"));
    town.as_owner(rook, "#go jhelom_common");
    let drops = |town: &mut Town, player| {
        let dagger = town.add_item(player, "dagger");
        town.types(player, &format!("drop {dagger}")).contains("You drop")
    };
    assert_eq!((0..6).filter(|_| drops(&mut town, rook)).count(), 4);
    assert!(drops(&mut town, mara));
}

#[test]
fn a_high_justice_pardons_no_account_that_shares_his_own() {
    let mut town = Town::new();
    let rooks = from_one_address(&mut town, 3);
    town.world_mut(|world| world.tables.kingdoms.elect(("saltmarch".into(), "high_justice".into()), rooks[1]));
    town.log_out(rooks[1]);
    town.log_in(rooks[1]);
    town.as_owner(rooks[2], "#set me murders 2");
    town.expect(rooks[1], "decree Rookc", "of your own");
}
