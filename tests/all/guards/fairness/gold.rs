use liegeward_core::{model::Gold, rules::goods::money};

use super::*;

#[test]
fn an_account_gets_one_purse_however_many_characters_it_makes_and_deletes() {
    let mut town = Town::new();
    let mut given = 0;
    for round in 0..10 {
        let mule = town.make_character("rook", "Mule").unwrap();
        given += money::wealth(&town.world(), mule).0;
        town.erase(mule);
        if round == 4 {
            town.restart();
        }
    }
    assert_eq!(given, 800);
    let refusal = town.make_character("rook", "Mule").unwrap_err().to_string();
    assert!(refusal.contains("can make another in 1d"), "{refusal}");
    town.wait("1d");
    town.make_character("rook", "Mule").unwrap();
    assert!(town.make_character("rook", "Donkey").is_err());
}

#[test]
fn a_later_characters_kit_can_be_used_but_not_sold() {
    let mut town = Town::new();
    let first = town.stranger("rook", "Rook");
    let second = town.stranger("rook", "Crow");
    town.expect_heard(second, "Your account has had its starting gold");
    for player in [first, second] {
        town.as_owner(player, "#go sandbox");
    }
    town.add(first, "baker");
    town.expect(first, "sell 1 bread", "You sell");
    town.expect_no(second, "sell 1 bread", "You sell");
    assert_eq!((town.count(second, "bread"), town.count(second, "gold")), (2, 0));
    town.expect(second, "eat bread", "You eat");
}

/// Does the mission that sends a newcomer to a temple, and returns what its end said.
fn takes_the_quiet_way(town: &mut Town, player: MobileId) -> String {
    town.as_owner(player, "#go jhelom_square");
    town.plays(player, &["go to guide", "talk to guide", "quiet way"], "Mission begun");
    town.as_owner(player, "#go jhelom_temple");
    town.plays(player, &["go to altar of payren", "meditate", "embers"], "Mission complete")
}

#[test]
fn a_missions_reward_is_paid_once_to_an_account() {
    let mut town = Town::new();
    let rook = town.stranger("rook", "Rook");
    assert!(takes_the_quiet_way(&mut town, rook).contains("Your reward is 30 gold"));
    town.erase(rook);
    let crow = town.stranger("rook", "Crow");
    assert!(takes_the_quiet_way(&mut town, crow).contains("your account has already had it"));
    assert_eq!(town.bank(crow), 0);
}

#[test]
fn a_large_or_repeated_reward_is_paid_once_to_the_accounts_that_draw_on_one_share() {
    let mut town = Town::new();
    let players = ["Rook", "Crow", "Daw", "Pie"].map(|name| town.registered(1, name));
    let are_paid = |town: &Town, name: &str, gold, rest| {
        players.map(|it| {
            town.world_mut(|world| allowances::claim_reward(world, it, &name.into(), Gold(gold), rest)).unwrap()
        })
    };
    let hour = Some(std::time::Duration::from_hours(1));
    assert_eq!(are_paid(&town, "small", 150, None), [true; 4]);
    assert_eq!(are_paid(&town, "large", 151, None), [true, true, false, false]);
    assert_eq!(are_paid(&town, "daily", 10, hour), [true, true, false, false]);
    town.wait("1h");
    assert_eq!(are_paid(&town, "daily", 10, hour), [true, true, false, false]);
}
