//! Work that grows with the number of players is spread over time, or cut short.

use liegeward_core::{
    model::Power,
    protocol::{FrontendKind, OnlineRow, View},
};

use crate::town::Town;

#[test]
fn the_end_of_a_guild_is_told_at_once_to_those_who_are_here_and_soon_to_all_who_are_away() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    town.types(mara, "guild create Grey Wolves");
    let mut members = Vec::new();
    for name in ["Ash", "Bram", "Cole", "Dirk", "Egon", "Finn", "Gorm", "Hugo", "Ivo", "Jory"] {
        let member = town.player(name);
        town.types(mara, &format!("guild invite {name}"));
        town.expect(member, "guild accept", "joins the guild");
        town.log_out(member);
        members.push(member);
    }
    town.types(mara, "guild disband");
    town.expect(mara, "yes", "is no more");
    town.wait("1s");
    for member in members {
        assert!(town.log_in(member).contains("is no more"));
    }
}

#[test]
fn who_counts_everyone_and_lists_only_so_many() {
    let mut town = Town::new();
    let mara = town.player("Mara");
    let row = |number| OnlineRow {
        id: mara,
        name: format!("Odo{number}").into(),
        frontend: FrontendKind::Telnet,
        power: Power::Player,
        position: None,
    };
    town.world_mut(|world| world.show_view(mara, View::Who((0..900).map(row).collect())));
    let read = town.expect_heard(mara, "900 players online");
    assert_eq!(read.matches("Odo").count(), 300);
    assert!(read.contains("Only the first 300 are listed"), "{read}");
}
