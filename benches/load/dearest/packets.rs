//! What a UO client can send. The server runs on this thread, and each stretch between two of its waits is timed.

use std::{
    cell::Cell,
    future::poll_fn,
    pin::pin,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};
use liegeward_core::content::Content;
use liegeward_uo::{
    client::{Client, Fault, Profile},
    wire::*,
};
use tokio::{
    net::TcpListener,
    task::{LocalSet, spawn_blocking, spawn_local, yield_now},
};

use super::{Holds, scene::Scene};
use crate::play::Play;

const NAME: &str = "Rook";
const LONGEST_PACKET: usize = 4096;

pub fn try_packets(content: &Arc<Content>, scale: f64, holds: &mut Holds) -> anyhow::Result<()> {
    let (tasks, longest) = (LocalSet::new(), Cell::new(Duration::ZERO));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let mut server = pin!(tasks.run_until(send_each(content, scale, &longest, holds)));
    runtime.block_on(poll_fn(|context| {
        let started = Instant::now();
        let progress = server.as_mut().poll(context);
        longest.set(longest.get().max(started.elapsed()));
        progress
    }))
}

async fn send_each(
    content: &Arc<Content>,
    scale: f64,
    longest: &Cell<Duration>,
    holds: &mut Holds,
) -> anyhow::Result<()> {
    let play = Play::of(content.clone())?;
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let address = listener.local_addr()?;
    spawn_local(liegeward_uo::serve(play.hub.clone(), listener));
    let enter = move || {
        let mut client = Client::connect(address, Profile::default(), NAME, "open-sesame")?;
        client.create(NewCharacter { name: NAME.into(), ..NewCharacter::default() })?;
        Ok::<_, Fault>(client)
    };
    let mut client = spawn_blocking(enter).await??;
    let player = play.hub.world().character_named(NAME).context("the client has no character")?;
    let scene = Scene::around(&play, player, scale)?;
    client = exchange(client, Ping::default().into()).await?;

    for (filling, packet) in packets(scene.things.map(|thing| Serial(thing.into())))? {
        let kind: String = format!("{packet:?}").chars().take_while(char::is_ascii_alphabetic).collect();
        yield_now().await;
        longest.take();
        client = exchange(client, packet).await.with_context(|| format!("{kind} of {filling}"))?;
        holds.note(&kind, &format!("{kind} of {filling}"), longest.get());
    }
    Ok(())
}

/// Sends a packet and reads all its answers.
async fn exchange(mut client: Client, packet: FromClient) -> anyhow::Result<Client> {
    let exchange = move || {
        let last = Ping { sequence: 0xEE };
        client.send(packet)?;
        client.send(last.clone())?;
        while !client.receive_unshown()?.contains(&last.clone().into()) {}
        Ok(client)
    };
    spawn_blocking(exchange).await?
}

/// Every packet of the table, as long as it can be and with each filling that it decodes from. Lists have counts, which
/// no filling gets right, so those packets follow by name.
fn packets([mobile, container, item]: [Serial; 3]) -> anyhow::Result<Vec<(&'static str, FromClient)>> {
    let fillings = [
        ("zeros", [0; 4]),
        ("ones", [0xFF; 4]),
        ("letters", *b"dog "),
        ("wide letters", *b"\0x\0 "),
        ("a mobile's serial", mobile.0.to_be_bytes()),
        ("a container's serial", container.0.to_be_bytes()),
        ("an item's serial", item.0.to_be_bytes()),
    ];
    let mut packets = Vec::new();
    for key in FromClient::KEYS {
        for (name, filling) in fillings {
            let length = (LONGEST_PACKET as u16 - 5).to_be_bytes();
            let stated = [&key[..1], &length, &key[1..]].concat();
            let decoded = [key.to_vec(), stated].into_iter().find_map(|head| {
                let bytes = [head, filling.repeat(LONGEST_PACKET / 4)].concat();
                let packet = FromClient::decode(&mut bytes.as_slice(), Dialect::default()).ok().flatten();
                packet.filter(|packet| has_key(packet, key))
            });
            packets.extend(decoded.map(|packet| (name, packet)));
        }
    }
    let say = |text: String, keywords| Say { text, keywords, ..Say::default() }.into();
    let lot = Lot { item, amount: u16::MAX };
    let entries = vec![GumpEntry { id: 1, text: "x ".repeat(100) }; 150];
    packets.extend([
        ("every keyword", say("all follow me".into(), (0..2000).collect())),
        ("an order, 120 times", say("dog kill dog ".repeat(120), Vec::new())),
        ("[help x x …", say(format!("[help {}", "x ".repeat(900)), Vec::new())),
        ("[help", say("[help".into(), Vec::new())),
        ("1,000 tooltips", TooltipRequest { things: vec![container; 1000] }.into()),
        ("255 items", EquipMacro { items: vec![item; 255] }.into()),
        ("every layer", UnequipMacro { layers: (0..255).collect() }.into()),
        ("150 fields", GumpReply { button: 1, entries, ..GumpReply::default() }.into()),
        ("500 lots", Buy { vendor: mobile, lots: vec![BoughtLot { lot: lot.clone() }; 500] }.into()),
        ("500 lots", Sell { vendor: mobile, lots: vec![lot; 500] }.into()),
    ]);
    for key in FromClient::KEYS {
        ensure!(packets.iter().any(|(_, packet)| has_key(packet, key)), "no packet {key:02X?} is tried");
    }
    packets.retain(|(_, packet)| !matches!(packet, FromClient::Logout(_)));
    Ok(packets)
}

/// Whether the packet can be sent, and has that id and subcommand. A subcommand comes after the packet's length.
fn has_key(packet: &FromClient, key: &[u8]) -> bool {
    let mut bytes = Vec::new();
    let is_sound =
        !matches!(packet, FromClient::Other(_)) && packet.clone().encode(Dialect::default(), &mut bytes).is_ok();
    is_sound && bytes[0] == key[0] && (key.len() == 1 || bytes[3..].starts_with(&key[1..]))
}
