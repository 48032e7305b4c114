use liegeward_uo::wire::*;

use super::driver::*;

const GHOST: u16 = 0x192;
const ROBE: u8 = 0x16;

fn corpse(player: &UoPlayer) -> Option<&liegeward_uo::client::Item> {
    player.items.values().find(|item| item.graphic == GroundItem::CORPSE)
}

#[test]
fn war_mode_changes_on_the_servers_word_and_shows_to_others() {
    let shard = UoShard::start(&[]);
    let (mut mara, mut odo) = (shard.player("Mara"), shard.player("Odo"));
    for on in [true, true, false] {
        mara.send(WarMode { on });
        odo.settle();
        assert_eq!((mara.war_mode, odo.mobile(mara.me).state.flags & flags::WAR_MODE != 0), (on, on));
    }
}

#[test]
fn a_fight_shows_swings_damage_a_fall_and_a_corpse_that_opens() {
    let shard = UoShard::start(&[]);
    let (mut mara, mut odo) = (shard.player("Mara"), shard.player("Odo"));
    let sheep = mara.add("sheep");
    let body = mara.mobile(sheep).state.body;
    for skill in ["mace_fighting", "tactics"] {
        mara.owner(&format!("#set me {skill} 120"));
    }
    mara.owner("#set sheep hits 1");
    mara.send(WarMode { on: true });
    mara.send(Attack { foe: sheep });
    assert!(mara.opponent == sheep || !mara.knows(sheep));
    mara.wait("20s");
    odo.settle();

    let remains = corpse(&odo).unwrap();
    assert_eq!((remains.amount, odo.knows(sheep), mara.opponent), (body, false, Serial::NONE));
    assert!(odo.saw(|packet| *packet == Death { mobile: sheep, corpse: remains.serial }.into()));
    assert!(
        odo.saw(|packet| matches!(packet, FromServer::Gesture(swing) if (swing.mobile, swing.kind) == (mara.me, 0)))
    );
    assert!(odo.saw(|packet| matches!(packet, FromServer::Damage(damage) if damage.mobile == sheep)));
    assert!(odo.saw(|packet| matches!(packet, FromServer::Sound(_))));
    assert!(mara.saw(|packet| *packet == Swing { attacker: mara.me, defender: sheep }.into()));
    mara.double_click(remains.serial);
    assert!(mara.item(remains.serial).opened);
}

#[test]
fn wounds_are_exact_for_oneself_and_a_share_for_others_and_a_bandage_heals_them() {
    let shard = UoShard::start(&[]);
    let (mut mara, mut odo) = (shard.player("Mara"), shard.player("Odo"));
    let (max, bandage) = (mara.mobile(mara.me).max_hits, odo.carried(0xE21));
    mara.owner(&format!("#set me hits {}", max / 2));
    odo.settle();
    assert_eq!((mara.mobile(mara.me).hits, mara.mobile(mara.me).max_hits), (max / 2, max));
    assert_eq!((odo.mobile(mara.me).hits, odo.mobile(mara.me).max_hits), (50, 100));
    odo.send(UseOn { item: bandage, target: mara.me });
    odo.expect_cliloc(500_956);
}

#[test]
fn a_player_dies_into_a_ghost_and_is_raised_by_a_healers_gump() {
    let shard = UoShard::start(&[]);
    let (mut mara, mut odo) = (shard.player("Mara"), shard.player("Odo"));
    let living = mara.mobile(mara.me).state.body;
    odo.add("healer");
    odo.owner("#kill Mara");
    mara.settle();
    assert!(mara.saw(|packet| *packet == OwnDeath { action: 2 }.into()));
    assert_eq!(mara.mobile(mara.me).state.body, GHOST);
    assert_eq!(mara.worn(mara.me, ROBE).map(|shroud| shroud.graphic), Some(0x204E));
    assert!(!odo.knows(mara.me) && corpse(&odo).is_some());

    mara.answer(&["Yes"]);
    odo.settle();
    assert_eq!([&mara, &odo].map(|viewer| viewer.mobile(mara.me).state.body), [living; 2]);
    mara.double_click(corpse(&mara).unwrap().serial);
}

#[test]
fn poison_colours_the_bar_for_every_client() {
    let shard = UoShard::start(&[]);

    let mut viewers = [shard.player("Mara"), shard.player_on("Odo", ENHANCED)];
    let victim = viewers[0].me;
    for poisoned in [true, false] {
        viewers[0].owner(if poisoned { "#set me poison lesser" } else { "#set me poison none" });
        viewers.iter_mut().for_each(UoPlayer::settle);
        assert!(viewers.iter().all(|viewer| viewer.mobile(victim).poisoned == poisoned));
    }
}

#[test]
fn a_persons_corpse_is_drawn_in_the_clothes_that_it_holds() {
    let shard = UoShard::start(&[]);
    let (mut mara, mut odo) = (shard.player("Mara"), shard.player("Odo"));
    let robe = mara.add("robe");
    mara.say("[wear robe");
    mara.owner("#kill me");
    odo.settle();
    let piece = CorpsePiece { layer_plus_one: ROBE + 1, item: robe };
    assert!(odo.saw(|packet| matches!(packet, FromServer::CorpseDress(dress) if dress.pieces.contains(&piece))));
}

#[test]
fn clothes_that_another_took_from_a_corpse_are_not_there_when_it_is_opened() {
    let shard = UoShard::start(&[]);
    let (mut mara, mut odo) = (shard.player("Mara"), shard.player("Odo"));
    let robe = mara.add("robe");
    mara.say("[wear robe");
    mara.owner("#kill me");
    odo.settle();
    assert!(odo.knows(robe));
    mara.owner("#resurrect me");
    mara.say("[loot");
    odo.owner("#power implementor");
    let remains = corpse(&odo).unwrap().serial;
    odo.double_click(remains);
    assert!(odo.item(remains).opened && odo.contents(remains).iter().all(|item| item.serial != robe));
}

#[test]
fn whoever_can_see_a_ghost_is_shown_it_afresh_after_the_fall() {
    let shard = UoShard::start(&[]);
    let (mut mara, mut odo) = (shard.player("Mara"), shard.player("Odo"));
    odo.owner("#power implementor");
    mara.owner("#kill me");
    mara.walk(liegeward_core::model::Direction::East, 2);
    odo.settle();
    assert!(odo.saw(|packet| matches!(packet, FromServer::Death(death) if death.mobile == mara.me)));
    assert_eq!((odo.mobile(mara.me).state.body, odo.mobile(mara.me).state.at), (GHOST, mara.at()));
}

#[test]
fn a_ghost_that_logs_in_is_a_ghost_in_its_shroud() {
    let shard = UoShard::start(&[]);
    shard.player("Mara").owner("#kill me");
    let mara = shard.returning("Mara");
    assert!(mara.mobile(mara.me).state.body == GHOST && mara.worn(mara.me, ROBE).is_some());
}

#[test]
fn one_who_logs_out_of_a_fight_is_seen_for_a_minute_more() {
    let shard = UoShard::start(&[]);
    let (mut mara, mut odo) = (shard.player("Mara"), shard.player("Odo"));
    mara.add("sheep");
    mara.say("[kill sheep");
    mara.client.send(Logout::default()).unwrap();
    assert!(mara.client.wait_for(|_| false).is_err());
    odo.wait("50s");
    assert!(odo.knows(mara.me));
    odo.wait("11s");
    assert!(!odo.knows(mara.me));
}
