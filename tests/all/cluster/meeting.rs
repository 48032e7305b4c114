//! The market and talk of a cluster, through the three frontends.

use std::cell::RefCell;

use crossterm::event::KeyCode;

use super::{
    harness::Cluster,
    market::{FIELD, stock, trading_post},
};
use crate::{
    console::seated::{at_console, seat_cora, unseat_cora},
    telnet::{self, Client},
    town::Town,
    uo::driver::UoShard,
};

thread_local! {
    /// It lives on the world's thread, so it is kept there between errands.
    static CLUSTER: RefCell<Option<Cluster>> = const { RefCell::new(None) };
}

/// The shard's town is the north, and a spare takes its place in the cluster between errands.
fn in_cluster<T: Send + 'static>(shard: &UoShard, act: impl FnOnce(&mut Cluster) -> T + Send + 'static) -> T {
    shard.online.run(|town| {
        CLUSTER.with_borrow_mut(|cluster| {
            let cluster = cluster.as_mut().unwrap();
            std::mem::swap(town, &mut cluster["north"]);
            let result = act(cluster);
            std::mem::swap(town, &mut cluster["north"]);
            result
        })
    })
}

fn pia_types(shard: &UoShard, lines: &'static [&'static str]) -> String {
    in_cluster(shard, move |cluster| {
        cluster.settle();
        let pia = cluster["south"].world().character_named("Pia").unwrap();
        let read = cluster["south"].heard(pia) + &cluster["south"].types_all(pia, lines);
        cluster.wait("1s");
        read
    })
}

#[test]
fn players_on_three_frontends_talk_and_trade_with_another_realm() {
    let shard = UoShard::start(&FIELD);
    let mut ulf = shard.player("Ulf");
    let mut tess = Client::create(telnet::listen(&shard.online), "Tess");
    shard.online.run(|town| {
        seat_cora(town);
        trading_post(town, "Mara", "large_crate");
        let mut cluster = Cluster::planned(&[("south", Town::plan().settings(&FIELD))]);
        cluster.join("north", std::mem::replace(town, Town::with(&FIELD))).unwrap();
        std::mem::swap(town, &mut cluster["north"]);
        CLUSTER.set(Some(cluster));
    });
    in_cluster(&shard, |cluster| {
        cluster["south"].commoner("Pia");
        for amount in [10, 20, 30] {
            stock(&cluster["south"], "log", amount);
        }
        let mara = cluster["north"].world().character_named("Mara").unwrap();
        for name in ["Ulf", "Tess", "Cora"] {
            cluster["north"].types_all(mara, &[&format!("#bring {name}"), &format!("#set {name} bank 1000")]);
        }
        cluster.wait("1s");
    });

    pia_types(&shard, &["chat Logs from the south", "tell Ulf Ten for you", "mail Tess Twenty for you"]);
    ulf.settle();
    assert!(ulf.heard("Logs from the south") && ulf.heard("Ten for you"));
    ulf.say("[who");
    assert!(ulf.gump().text().contains("Pia"), "{}", ulf.gump().text());
    ulf.say("[reply I will take them");
    tess.until("Logs from the south");
    tess.expect("mail 1", "Twenty for you");
    tess.expect("who", "In south, 1 player");
    tess.types("mail Pia Done");
    at_console(&shard.online, |cora| {
        cora.expect_heard("Logs from the south");
        cora.type_line("chat The rest are mine");
    });
    let read = pia_types(&shard, &["mail 1"]);
    assert!(["I will take them", "Done", "The rest are mine"].iter().all(|words| read.contains(words)), "{read}");

    ulf.say("[talk to Odo");
    for answer in [&["I would like to buy"][..], &["Logs"], &["Log"], &[], &["10 logs"]] {
        ulf.answer(answer);
    }
    for line in ["talk to Odo", "buy", "logs", "log", "", "", "2"] {
        tess.send_line(line);
    }
    tess.until("sends word to the market");
    at_console(&shard.online, |cora| {
        cora.type_keys("talk to Odo\nbuy\nlogs\nlog\n\n\n3\n");
        cora.expect_heard("sends word to the market");
    });
    in_cluster(&shard, Cluster::settle);
    ulf.settle();
    ulf.expect("Your goods are in");
    tess.until("Your goods are in");
    at_console(&shard.online, |cora| {
        cora.expect_heard("Your goods are in");
        cora.press(KeyCode::F(2));
        cora.click("Realms");
        cora.expect_shown("south");
        cora.expect_not_shown("down");
    });
    assert!(pia_types(&shard, &["/market log"]).contains("0, and flooded"));

    in_cluster(&shard, |cluster| {
        let pia = cluster["south"].world().character_named("Pia").unwrap();
        cluster["south"].as_owner(pia, "#ban Tess 1d Hoarding");
        cluster.wait("1s");
        cluster.stop_database();
    });
    tess.until("Hoarding");
    at_console(&shard.online, |cora| {
        cora.press(KeyCode::F(5));
        cora.expect_shown("down: the test stopped the database");
    });
    in_cluster(&shard, |cluster| cluster.audit());
    shard.online.run(|_| {
        unseat_cora();
        CLUSTER.set(None);
    });
}
