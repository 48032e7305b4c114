use liegeward_core::model::Direction::{East, North, South, West};
use liegeward_core::rules::combat;
use liegeward_uo::client::Profile;
use liegeward_uo::wire::*;

use super::driver::*;

#[test]
fn a_new_direction_only_turns_and_others_see_each_step() {
    let shard = UoShard::start(&[]);
    let (mut mara, mut odo) = (shard.player("Mara"), shard.player("Odo"));
    let start = mara.at();
    mara.walk(East, 0);
    odo.settle();
    assert_eq!((odo.mobile(mara.me).state.at, odo.mobile(mara.me).state.direction), (start, East as u8));

    let run = mara.client.screen.step(East as u8 | RUNNING);
    mara.send(run);
    odo.settle();
    let seen = &odo.mobile(mara.me).state;
    assert_eq!((seen.at, seen.direction), (Point { x: start.x + 1, ..start }, East as u8 | RUNNING));
    assert_eq!(mara.at(), seen.at);
}

#[test]
fn the_sequence_wraps_from_255_to_1_with_five_steps_in_flight() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let start = mara.at();
    for way in [East, West].repeat(30) {
        for _ in 0..5 {
            let step = mara.client.screen.step(way as u8);
            mara.client.send(step).unwrap();
        }
        mara.settle();
    }
    assert_eq!(mara.at(), start);
    assert_eq!(mara.step_refusals, 0);
}

#[test]
fn after_being_moved_only_step_0_is_taken() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    mara.walk(East, 2);
    let in_flight = mara.client.screen.step(East as u8);
    mara.owner("#go sandbox");
    let moved_to = mara.at();
    mara.send(in_flight);
    assert_eq!((mara.at(), mara.step_refusals), (moved_to, 1));
    mara.walk(East, 1);
    assert_eq!(mara.at().x, moved_to.x + 1);
}

#[test]
fn a_step_into_a_wall_puts_the_client_back_where_the_server_has_it() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.newcomer("Mara");
    for _ in 0..200 {
        mara.walk(North, 1);
        if mara.step_refusals > 0 {
            break;
        }
    }
    let me = mara.id();
    let at = shard.online.run(move |town| town.world().position_of(me).unwrap());
    assert_eq!((mara.step_refusals, mara.at().x, mara.at().y), (1, at.x, at.y));
    mara.walk(South, 1);
    assert_eq!((mara.step_refusals, mara.at().y), (1, at.y + 1));
}

#[test]
fn a_resync_restarts_the_steps_and_shows_the_surroundings_again() {
    let shard = UoShard::start(&[]);
    let (mut mara, odo) = (shard.player("Mara"), shard.player("Odo"));
    mara.walk(East, 2);
    mara.client.screen.forget(odo.me);
    mara.send(Resync {});
    assert!(mara.knows(odo.me));
    assert_eq!(mara.client.screen.step(0).sequence, 0);
}

#[test]
fn what_leaves_the_view_is_removed_and_shown_afresh_on_its_return() {
    let shard = UoShard::start(&[]);
    let (mut mara, mut odo) = (shard.player("Mara"), shard.player("Odo"));
    let dagger = odo.add("dagger");
    odo.lift(dagger, 1);
    odo.send(DropItem { item: dagger, at: odo.at(), onto: Serial::WORLD });
    for (way, in_view) in [(East, false), (West, true)] {
        mara.walk(way, 21);
        odo.settle();
        assert_eq!([mara.knows(odo.me), mara.knows(dagger), odo.knows(mara.me)], [in_view; 3]);
    }
    assert!(mara.worn(odo.me, layers::BACKPACK).is_some());
}

#[test]
fn another_facet_is_another_map_unless_the_map_is_streamed() {
    let shard = UoShard::start(&[]);
    let odo = shard.player("Odo");
    for (name, encrypted, maps) in [("Mara", true, [1, 0]), ("Nell", false, [0, 0])] {
        let mut player = shard.player_on(name, Profile { encrypted, ..Profile::default() });
        let (Point { x, y, .. }, trammel) = (player.at(), player.map);
        assert!(player.knows(odo.me));
        player.owner(&format!("#go {x} {y} felucca"));
        assert_eq!([trammel, player.map], maps);
        assert!(!player.knows(odo.me) && player.knows(player.backpack()));
        player.walk(East, 1);
        assert_eq!(player.step_refusals, 0);
    }
}

#[test]
fn night_falls_on_the_client() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let mut levels: Vec<u8> = Vec::new();
    for _ in 0..6 {
        mara.wait("30m");
        levels.push(mara.darkness);
    }
    assert!(levels.contains(&0) && levels.iter().any(|&darkness| darkness > 8), "{levels:?}");
}

#[test]
fn held_steps_reach_a_client_that_sends_nothing() {
    let shard = UoShard::start(&[]);
    let (mut mara, mut odo) = (shard.player("Mara"), shard.player("Odo"));
    for _ in 0..2 {
        mara.walk(East, 2);
        odo.client.wait_for(|screen| screen.mobiles[&mara.me].state.at == mara.at()).unwrap();
    }
}

#[test]
fn the_client_is_told_all_by_which_it_decides_whether_to_walk_or_run() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    mara.owner("#set me stamina 1");
    assert_eq!(mara.status.stamina, 1);
    for frozen in [true, false] {
        mara.change(mara.me, move |it| combat::set_frozen(it, frozen));
        let told = mara.mobile(mara.me).state.flags;
        assert_eq!((told & flags::FROZEN != 0, told & flags::IGNORES_MOBILES != 0), (frozen, true));
    }
}

#[test]
fn after_a_refusal_each_step_in_flight_is_refused_and_step_0_is_taken() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    mara.walk(East, 1);
    let (start, [blocked, in_flight]) = (mara.at(), [(); 2].map(|()| mara.client.screen.step(East as u8)));
    mara.change(mara.me, |it| combat::set_frozen(it, true));
    mara.send(blocked);
    mara.change(mara.me, |it| combat::set_frozen(it, false));
    mara.send(in_flight);
    assert_eq!((mara.at(), mara.step_refusals), (start, 2));
    mara.walk(East, 1);
    assert_eq!((mara.at().x, mara.step_refusals), (start.x + 1, 2));
}

#[test]
fn a_place_is_named_on_coming_into_it_but_not_the_town_that_was_never_left() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.newcomer("Mara");
    mara.hush();
    mara.say("[go hall");
    mara.wait("1m");
    mara.expect("Jhelom Hall");
    assert!(mara.journal.iter().all(|line| line.text != "Jhelom"), "{:?}", mara.journal);
}

fn go_east_without_answering(shard: &UoShard, player: &mut UoPlayer, tiles: u16) {
    let (goal, ping) = (player.at().x + tiles, Ping { sequence: u8::MAX });
    player.client.send(Say { text: format!("[go {tiles}e"), ..Say::default() }).unwrap();
    player.client.send(ping.clone()).unwrap();
    while !player.client.receive().unwrap().contains(&ping.clone().into()) {}
    shard.online.run(|town| town.hub().catch_up());
    player.client.wait_for(|screen| screen.mobiles[&screen.me].state.at.x == goal).unwrap();
}

fn pushes(player: &UoPlayer) -> usize {
    player.passing.iter().filter(|packet| matches!(packet, FromServer::PushStep(_))).count()
}

#[test]
fn a_walk_that_the_world_steers_is_walked_and_the_player_walks_on_from_its_end() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let start = mara.at();
    mara.say("[go 5e");
    mara.wait("5s");
    assert_eq!((pushes(&mara), mara.at().x), (5, start.x + 5));

    mara.walk(East, 1);
    let me = mara.id();
    let at = shard.online.run(move |town| town.world().position_of(me).unwrap());
    assert_eq!((mara.step_refusals, mara.at().x, at.x), (0, start.x + 6, start.x + 6));
}

#[test]
fn a_client_that_falls_far_behind_a_steered_walk_still_ends_where_the_world_has_it() {
    let shard = UoShard::start(&[]);
    let mut mara = shard.player("Mara");
    let start = mara.at();
    go_east_without_answering(&shard, &mut mara, 15);
    mara.settle();
    assert_eq!(pushes(&mara), 8);
    mara.walk(East, 1);
    assert_eq!((mara.step_refusals, mara.at().x), (0, start.x + 16));
}

#[test]
fn a_client_that_balks_at_a_push_or_steps_out_of_turn_is_put_where_the_world_has_it() {
    let shard = UoShard::start(&[]);
    let sidestep = Step { direction: North as u8, sequence: 0 };
    let own_step = Step { direction: East as u8, sequence: 1 };
    for (name, answer) in [("Mara", FromClient::from(Resync {})), ("Nell", sidestep.into()), ("Odo", own_step.into())] {
        let mut player = shard.player(name);
        let start = player.at();
        go_east_without_answering(&shard, &mut player, 1);
        player.client.screen.replies.clear();
        player.send(answer);
        assert_eq!((player.step_refusals, player.at().x, player.at().y), (1, start.x + 1, start.y), "{name}");
    }
}
