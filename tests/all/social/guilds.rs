//! Guilds.

use liegeward_core::{
    model::{Dice, Gold, GoldAccount, MobileId, Notoriety},
    protocol::Command,
    rules::{
        characters, combat,
        goods::money,
        guilds::{self, state::Rank},
    },
};

use crate::town::Town;

/// Mara leads the Grey Wolves, and Odo is a recruit. Pia leads the Red Hand.
fn two_guilds() -> (Town, [MobileId; 3]) {
    let mut town = Town::new();
    let [mara, odo, pia] = ["Mara", "Odo", "Pia"].map(|name| town.commoner(name));
    town.expect(mara, "guild create Grey Wolves", "Grey Wolves [GW]");
    town.expect(pia, "guild create Red Hand [hand]", "Red Hand [HAND]");
    town.types(mara, "guild invite Odo");
    town.expect(odo, "guild accept", "Odo joins the guild");
    town.hush();
    (town, [mara, odo, pia])
}

fn colour(town: &Town, viewer: MobileId, subject: MobileId) -> Notoriety {
    let world = town.world();
    world.notoriety(Some(viewer), world.mobile(subject).unwrap())
}

fn rank(town: &Town, player: MobileId) -> Option<Rank> {
    guilds::membership(&town.world(), player).map(|(_, rank)| rank)
}

#[test]
fn a_guild_lasts_and_shows_by_the_name_and_talks_among_itself() {
    let (mut town, [mara, odo, pia]) = two_guilds();
    town.types(mara, "guild news Muster at dusk");
    town.restart();
    town.expect(pia, "look", "Odo [GW]");
    town.expect(pia, "look Odo", "Recruit of Grey Wolves");
    assert_eq!([colour(&town, mara, odo), colour(&town, pia, odo)], [Notoriety::Ally, Notoriety::Innocent]);
    town.types(odo, "guild say well met");
    town.expect_heard(mara, "[guild] Odo: well met");
    assert!(!town.heard(pia).contains("well met"));
    town.log_out(odo);
    town.expect(mara, "guild roster", "Odo*recruit");
    assert!(town.log_in(odo).contains("Muster at dusk"));
}

#[test]
fn names_and_tags_are_checked() {
    let (mut town, [_, _, pia]) = two_guilds();
    let rook = town.commoner("Rook");
    for (name, refusal) in [
        ("grey WOLVES", "Another guild"),
        ("Crows [gw]", "Another guild"),
        ("<b>Crows", "3 to 32"),
        ("Crows [GM]", "may not be called"),
        ("The Staff", "may not be called"),
        ("Crows [TOOLONG]", "2 to 4"),
    ] {
        town.expect(rook, &format!("guild create {name}"), refusal);
    }
    town.expect(pia, "guild create Crows", "in a guild already");
    town.expect(pia, "guild tag red", "now [RED]");
    town.expect(rook, "guild list", "Red Hand*RED*Pia");
}

#[test]
fn each_rank_can_do_only_its_part() {
    let (mut town, [mara, odo, _]) = two_guilds();
    town.commoner("Rook");
    for line in ["invite Rook", "kick Mara", "news hi", "withdraw 1", "war Red Hand", "tag X1", "disband", "treasury"] {
        town.expect(odo, &format!("guild {line}"), "That takes the rank");
    }
    town.types_all(mara, &["guild promote Odo", "guild promote Odo"]);
    town.expect(mara, "guild promote Odo", "nobody to your own rank");
    town.expect(odo, "guild kick Mara", "does not rank below you");
    town.expect(odo, "guild withdraw 1", "rank of leader");
    town.types_all(mara, &["guild lead Odo", "yes"]);
    assert_eq!([rank(&town, mara), rank(&town, odo)], [Some(Rank::Officer), Some(Rank::Leader)]);
    town.types(odo, "guild kick Mara");
    assert_eq!(rank(&town, mara), None);
    town.audit();
}

#[test]
fn the_treasury_is_in_the_ledger_and_goes_to_the_leader_at_the_end() {
    let (mut town, [mara, odo, _]) = two_guilds();
    town.as_owner(odo, "#set me bank 100");
    town.as_owner(mara, "#set me bank 0");
    town.expect(odo, "guild deposit 101", "does not cover");
    town.expect(odo, "guild deposit 70 gold", "The treasury holds 70");
    town.expect(mara, "guild withdraw 71", "holds only 70");
    town.types(mara, "guild withdraw 20");
    town.restart();
    town.expect(mara, "guild treasury", "Mara*-20");
    town.types_all(mara, &["guild disband", "yes"]);
    assert_eq!((money::balance(&town.world(), mara).0, rank(&town, odo)), (70, None));
    town.audit();
}

#[test]
fn a_war_needs_both_leaders_makes_blows_lawful_and_winds_down_through_a_restart() {
    let (mut town, [mara, odo, pia]) = two_guilds();
    for player in [mara, odo, pia] {
        town.as_owner(player, "#go sandbox felucca");
    }
    town.types(mara, "guild war red hand");
    town.expect_heard(pia, "Grey Wolves proposes a war");
    assert!(combat::would_be_crime(&town.world(), odo, pia));
    town.types(pia, "guild war GW");
    town.expect_heard(odo, "begins in 5m");
    town.restart();
    assert!(combat::would_be_crime(&town.world(), pia, odo), "nobody is fair game unawares");
    town.wait("5m");
    assert_eq!(colour(&town, odo, pia), Notoriety::Enemy);
    assert!(combat::would_be_crime(&town.world(), odo, mara), "an ally is no fair game");
    town.command(pia, Command::Attack(odo));
    town.types(pia, "peace");
    town.types(odo, "peace");
    assert!(!combat::is_criminal(&town.world(), pia));
    town.world_mut(|world| combat::hurt(world, odo, None, 1, "a fall")).unwrap();
    town.expect(mara, "guild disband", "within two minutes of being hurt");

    town.expect(mara, "guild peace Red Hand", "ends in 10m");
    town.restart();
    assert_eq!(colour(&town, mara, pia), Notoriety::Enemy);
    town.wait("10m");
    assert_eq!(colour(&town, mara, pia), Notoriety::Innocent);
    town.audit();
}

#[test]
fn a_wound_keeps_nobody_in_a_guild_whose_war_has_not_begun() {
    let (mut town, [mara, odo, pia]) = two_guilds();
    town.types(mara, "guild war Red Hand");
    town.types(pia, "guild war Grey Wolves");
    town.world_mut(|world| combat::hurt(world, odo, None, 1, "a fall")).unwrap();
    town.expect(odo, "guild leave", "Odo leaves the guild");
}

#[test]
fn one_who_is_made_leader_of_a_guild_at_war_is_told_and_can_leave_it() {
    for last_leader_stays in [true, false] {
        let (mut town, [mara, odo, pia]) = two_guilds();
        town.types(odo, "ignore Mara");
        town.types(mara, "guild war Red Hand");
        town.types(pia, "guild war Grey Wolves");
        town.wait("5m");
        town.types_all(mara, &["guild lead Odo", "yes"]);
        town.expect_heard(odo, "Odo now has the rank of leader");
        if last_leader_stays {
            town.world_mut(|world| combat::hurt(world, mara, None, 1, "a fall")).unwrap();
        } else {
            town.types(mara, "guild leave");
        }
        town.types_all(odo, &["guild leave", "yes"]);
        assert_eq!([rank(&town, odo), rank(&town, mara)], [None, last_leader_stays.then_some(Rank::Leader)]);
        town.audit();
    }
}

#[test]
fn a_proposal_ends_with_the_leader_who_made_it() {
    let (mut town, [mara, _, pia]) = two_guilds();
    town.types_all(mara, &["guild war Red Hand", "guild lead Odo", "yes"]);
    town.expect(pia, "guild war Grey Wolves", "You put that to the leader");
}

#[test]
fn nobody_joins_a_guild_at_war_without_saying_yes_to_that() {
    let (mut town, [mara, _, pia]) = two_guilds();
    let rook = town.commoner("Rook");
    town.types_all(mara, &["guild invite Rook", "guild war Red Hand"]);
    town.types(pia, "guild war Grey Wolves");
    town.expect(rook, "accept", "Grey Wolves is at war with Red Hand");
    town.types(rook, "no");
    assert_eq!(rank(&town, rook), None);
    town.types(mara, "guild invite Rook");
    town.types_all(rook, &["accept", "yes"]);
    assert_eq!(rank(&town, rook), Some(Rank::Recruit));
}

#[test]
fn allies_are_green_and_share_a_channel() {
    let (mut town, [mara, odo, pia]) = two_guilds();
    town.types(mara, "guild ally Red Hand");
    town.expect(pia, "guild", "Proposed to you*an alliance with Grey Wolves");
    town.expect(odo, "alliance hail", "no allies");
    town.types(pia, "guild ally Grey Wolves");
    town.types(odo, "alliance hail");
    town.expect_heard(pia, "[alliance] Odo: hail");
    assert_eq!(colour(&town, odo, pia), Notoriety::Ally);
    town.types(pia, "guild peace GW");
    assert_eq!(colour(&town, odo, pia), Notoriety::Innocent);
}

#[test]
fn a_guilds_servant_is_paid_by_it_earns_for_it_and_obeys_its_officers() {
    let (mut town, [mara, odo, pia]) = two_guilds();
    town.add(mara, "servant_contract");
    town.types_all(mara, &["use contract", "Tam", "male"]);
    let servant = town.world().online_state(mara).unwrap().it.and_then(|it| it.mobile()).unwrap();
    town.add(mara, "task_instruction");
    town.types_all(mara, &["give instruction to Tam", "message", "Hours", "Dawn to dusk.", "."]);
    town.as_owner(mara, "#set me bank 11");
    town.types_all(mara, &["guild deposit 1", "guild promote Odo", "guild promote Odo"]);
    town.expect(odo, "guild hold Tam", "not a servant of yours");
    town.expect(mara, "guild hold Tam", "now serves Grey Wolves");
    let treasury = GoldAccount::Guild(guilds::membership(&town.world(), mara).unwrap().0);
    let gold = |town: &Town| (town.world().balance(&treasury).0, money::balance(&town.world(), mara).0);

    town.as_owner(mara, "#servant Tam poll");
    assert_eq!(gold(&town), (0, 10));
    town.as_owner(mara, "#servant Tam poll");
    assert_eq!(gold(&town), (0, 9), "the employer pays what the treasury cannot");

    town.world_mut(|world| world.move_gold(GoldAccount::Bank(mara), GoldAccount::Earnings(servant), Gold(5)).unwrap());
    town.expect_no(pia, "talk to Tam", "earnings");
    town.types_all(odo, &["talk to Tam", "earnings"]);
    assert_eq!(gold(&town), (5, 4));
    town.expect_no(odo, "talk to Tam", "Undress");
    town.add(odo, "cloak");
    town.expect(odo, "give cloak to Tam", "only from the owner of the contract");
    let counter = town.add_item(mara, "large_crate");
    town.add(mara, "task_instruction");
    town.types_all(mara, &["drop crate", "give instruction to Tam", "merchant", "instruct"]);
    town.expect(odo, &format!("get {counter}"), "in the care of Tam");
    town.restart();
    town.types(mara, "guild release Tam");
    town.expect_no(odo, "talk to Tam", "earnings");
}

#[test]
fn a_deleted_leader_is_succeeded_and_the_last_member_takes_the_guild_along() {
    let (mut town, [mara, odo, pia]) = two_guilds();
    town.as_owner(pia, "#set me bank 5");
    town.types_all(pia, &["guild deposit 5", "guild ally GW"]);
    town.types(mara, "guild ally HAND");
    for leader in [mara, pia] {
        town.log_out(leader);
        town.world_mut(|world| characters::delete(world, leader).unwrap());
    }
    assert_eq!(rank(&town, odo), Some(Rank::Leader));
    town.expect_no(odo, "guild list", "Red Hand");
    town.audit();
}

#[test]
fn random_dealings_keep_parties_guilds_and_gold_whole() {
    const LINES: [&str; 24] = [
        "guild create Band of P",
        "guild invite P",
        "guild invite P",
        "guild kick P",
        "guild promote P",
        "guild lead P",
        "guild leave",
        "guild disband",
        "guild deposit 7",
        "guild withdraw 5",
        "guild war Band of P",
        "guild ally Band of P",
        "guild peace Band of P",
        "party invite P",
        "party kick P",
        "party lead P",
        "party leave",
        "follow P",
        "trade P",
        "accept",
        "accept P",
        "decline",
        "ignore P",
        "unignore P",
    ];
    const NAMES: [&str; 5] = ["Ada", "Ben", "Cal", "Dot", "Eve"];
    let (mut town, mut dice) = (Town::new(), Dice::new(7));
    let players = NAMES.map(|name| town.player(name));
    for step in 1..=1500 {
        let (player, other) = (players[dice.roll(0..=4usize)], NAMES[dice.roll(0..=4usize)]);
        let line = LINES[dice.roll(0..=LINES.len() - 1)].replace('P', other);
        if town.types(player, &line).contains("1. Yes") {
            town.types(player, "yes");
        }
        match step % 100 {
            0 => town.audit(),
            30 => town.wait("3m"),
            60 => {
                town.log_out(player);
                town.log_in(player);
                town.types(player, "#set me bank 50");
            }
            _ => {}
        }
    }
    town.restart();
}

#[test]
fn no_guild_passes_for_another_and_a_name_or_tag_that_is_given_up_is_free() {
    let mut town = Town::new();
    let [mara, rook] = ["Mara", "Rook"].map(|name| town.commoner(name));
    town.types(mara, "guild create Red Hill [OAK]");
    town.restart();
    for name in ["Red-Hill", "RedHill", "The Red Hill", "Red HiII", "Crows [0AK]"] {
        town.expect(rook, &format!("guild create {name}"), "too like it");
    }
    town.types(mara, "guild tag ELM");
    town.expect(rook, "guild create Crows [OAK]", "You found");
    town.types_all(rook, &["guild disband", "yes"]);
    town.expect(rook, "guild create Crows [OAK]", "You found");
}
