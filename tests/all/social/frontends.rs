//! Company through the real frontends.

use liegeward_core::{model::MobileId, rules::goods::money};
use liegeward_telnet::codes::{DO, GMCP, IAC};
use liegeward_uo::wire::*;

use crate::{
    console::seated::{at_console, seat_cora, unseat_cora},
    telnet::{self, Client},
    town::Town,
    uo::driver::UoShard,
};

fn character(town: &Town, name: &str) -> MobileId {
    town.world().character_named(name).unwrap()
}

const NAMES: [&str; 3] = ["Cora", "Tess", "Ulf"];

#[test]
fn three_players_on_three_frontends_cross_the_world_on_one_go_and_share_a_dungeon_room() {
    let shard = UoShard::start(&[]);
    let mut ulf = shard.newcomer("Ulf");
    let mut tess = Client::create_after(telnet::listen(&shard.online), &[IAC, DO, GMCP], "Tess");
    shard.online.run(|town| seat_cora(town));
    // Seasoned tamers, each with a bear. From here on nobody uses a staff command.
    at_console(&shard.online, |cora| {
        for name in NAMES {
            for (property, value) in [("animal_taming", 120), ("animal_lore", 120), ("max_hits", 900), ("hits", 900)] {
                cora.type_line(&format!("#set {name} {property} {value}"));
            }
            for line in ["#add brownbear", "#set it max_hits 900", "#set it hits 900", &format!("#tame it to {name}")] {
                cora.type_line(line);
            }
        }
        cora.type_line("party invite Tess");
        cora.type_line("party invite Ulf");
    });
    tess.expect("party accept", "You join the party of Cora");
    ulf.settle();
    ulf.send(PartyAccept { inviter: ulf.party_inviter });
    assert_eq!((ulf.party.len(), ulf.party[2]), (3, ulf.me));
    ulf.send(PartyChat { text: "To Blackhollow!".into() });
    tess.until("[party] Ulf: To Blackhollow!");
    tess.until_bytes(br#"Char.Party [{"#);
    tess.until_bytes(br#""channel":"party""#);
    tess.types("party say Lead on");
    ulf.settle();
    assert!(ulf.saw(|packet| matches!(packet, FromServer::PartyLine(line) if line.text == "Lead on")));

    at_console(&shard.online, |cora| {
        cora.expect_heard("To Blackhollow!");
        cora.expect_shown("Party");
        cora.type_line("go bone gallery");
        cora.type_line("wait 10s");
    });
    let worth = || {
        shard.online.run(|town| {
            let world = town.world();
            NAMES
                .map(|name| character(town, name))
                .map(|id| (world.mobile(id).unwrap().fame, money::wealth(&world, id)))
        })
    };
    shard.online.run(|town| {
        let world = town.world();
        for player in NAMES.map(|name| character(town, name)) {
            let here = world.position_of(player).unwrap();
            assert!(
                world.content.places.around(here).any(|(id, _)| id == "blackhollow_gallery"),
                "{player} is at {here}"
            );
            assert!(world.within(18, player, world.mobile(player).unwrap().owned[0]));
        }
    });

    let before = worth();
    let next_foe = || {
        shard.online.run(|town| {
            let (world, cora) = (town.world(), character(town, "Cora"));
            let room = &world.content.places["blackhollow_gallery"];
            let near = world.mobiles_near(world.position_of(cora).unwrap(), 18).into_iter();
            let mut wild = near.map(|id| world.mobile(id).unwrap()).filter(|it| !world.principal(it).is_player());
            wild.find(|it| room.contains(it.position)).map(|it| it.id)
        })
    };
    let mut rounds = 0;
    while let Some(foe) = next_foe() {
        rounds += 1;
        assert!(rounds < 40, "the room was not cleared");
        at_console(&shard.online, move |cora| {
            cora.type_line(&format!("all kill {foe}"));
            cora.type_line(&format!("kill {foe}"));
        });
        tess.types(&format!("all kill {foe}; assist Cora"));
        ulf.say("[assist Cora");
        ulf.wait("15s");
        at_console(&shard.online, |cora| drop(cora.type_line("loot")));
    }
    assert!(rounds > 0, "the room was empty");
    for (before, after) in before.into_iter().zip(worth()) {
        assert!(after.0 > before.0 && after.1 > before.1, "fame and gold went from {before:?} to {after:?}");
    }
    shard.online.run(|town| {
        unseat_cora();
        town.audit();
    });
}

#[test]
fn a_uo_client_runs_a_party_from_its_own_window() {
    let shard = UoShard::start(&[]);
    let (mut mara, mut odo) = (shard.player("Mara"), shard.player("Odo"));
    mara.send(PartyAdd { member: Serial::NONE });
    mara.target(odo.me);
    odo.settle();
    odo.send(PartyAccept { inviter: odo.party_inviter });
    odo.owner("#set me mana 0");
    mara.wait("2s");
    assert_eq!(mara.party, [mara.me, odo.me]);
    assert!(
        mara.saw(|packet| matches!(packet, FromServer::Mana(it) if it.gauge.mobile == odo.me && it.gauge.now < 50))
    );
    assert_eq!(mara.mobile(odo.me).state.notoriety, 2);

    odo.owner("#go britain_bank");
    mara.wait("2s");
    mara.send(PartyPositionsRequest {});
    assert!(mara.saw(|packet| matches!(packet, FromServer::PartyPositions(it) if it.members[0].x == odo.at().x)));
    mara.send(PartyTell { member: odo.me, text: "come back".into() });
    mara.send(PartyRemove { member: odo.me });
    odo.settle();
    assert!(odo.heard("come back") && odo.party.is_empty() && mara.party.is_empty());
}

#[test]
fn the_paperdolls_buttons_open_the_guild_the_journal_and_the_profile() {
    let shard = UoShard::start(&[]);
    let (mut mara, mut odo) = (shard.player("Mara"), shard.player("Odo"));
    let guild = PaperdollButton { player: mara.me, button: PaperdollButton::GUILD };
    mara.send(guild.clone());
    mara.answer(&["Found a guild"]);
    mara.answer(&["Grey Wolves"]);
    mara.send(guild);
    mara.answer(&["Invite a player"]);
    mara.answer(&["Odo"]);
    odo.say("[accept");
    odo.send(Say { mode: modes::GUILD, text: "well met".into(), ..Say::default() });
    mara.settle();
    let line = mara.expect("well met");
    assert_eq!((line.mode, &*line.name), (modes::GUILD, "Odo"));
    mara.send(Click { thing: odo.me });
    mara.expect("Odo [GW]");

    mara.send(PaperdollButton { player: mara.me, button: PaperdollButton::QUESTS });
    assert!(mara.gump().text().contains("Journal"));
    odo.send(ProfileUpdate { mobile: odo.me, text: "Tall.\rGrim.".into() });
    odo.send(ProfileUpdate { mobile: mara.me, text: "Short.".into() });
    mara.send(ProfileRequest { mobile: odo.me });
    assert!(mara.saw(|packet| matches!(packet, FromServer::ProfileText(it) if it.text == "Tall.\nGrim.")));
}
