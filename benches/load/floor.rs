//! The floor: the least that a server on one thread can do for the bots' traffic. It answers each step at once, and
//! every 10 ms shows steps and speech to those near. It has no map, rules, items, pets or store.

use std::{cell::RefCell, collections::BTreeMap, io::ErrorKind, rc::Rc, time::Duration};

use liegeward_core::model::{Dice, Direction, Position};
use liegeward_uo::{client::Profile, wire::*};
use tokio::{
    io::AsyncReadExt,
    net::{TcpListener, TcpStream, tcp::OwnedWriteHalf},
    task::spawn_local,
};

const FLUSH_INTERVAL: Duration = Duration::from_millis(10);
const CORNER: u16 = 1000;
const SIGHT: u16 = 18;
const EARSHOT: u16 = 15;
/// The key of the relay, which opens the second connection.
const KEY: u32 = 1;

struct Client {
    socket: OwnedWriteHalf,
    queued: Vec<u8>,
    at: Position,
    facing: u8,
}

struct Floor {
    area: u16,
    dice: Dice,
    clients: Vec<Client>,
    /// Who is in each square of `SIGHT` tiles a side.
    squares: BTreeMap<(u16, u16), Vec<usize>>,
    unflushed: Vec<usize>,
}

/// Prints its address, and serves until it is killed.
pub async fn serve(area: u16) -> anyhow::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    println!("{}", listener.local_addr()?);
    let floor =
        Floor { area, dice: Dice::new(1), clients: Vec::new(), squares: BTreeMap::new(), unflushed: Vec::new() };
    let (floor, mut flushes) = (Rc::new(RefCell::new(floor)), tokio::time::interval(FLUSH_INTERVAL));
    loop {
        tokio::select! {
            accepted = listener.accept() => drop(spawn_local(attend(floor.clone(), accepted?.0))),
            _ = flushes.tick() => {
                let floor = &mut *floor.borrow_mut();
                for client in std::mem::take(&mut floor.unflushed) {
                    floor.flush(client);
                }
            }
        }
    }
}

async fn attend(floor: Rc<RefCell<Floor>>, stream: TcpStream) -> anyhow::Result<()> {
    stream.set_nodelay(true)?;
    let (mut reader, socket) = stream.into_split();
    let (me, mut input) = (floor.borrow_mut().admit(socket), Vec::with_capacity(1024));
    let opening = reader.read_u32().await?;
    if opening != KEY {
        input.extend(opening.to_be_bytes());
    }
    while reader.read_buf(&mut input).await? > 0 {
        let (mut rest, floor) = (&input[..], &mut *floor.borrow_mut());
        while let Some(packet) = FromClient::decode(&mut rest, dialect())? {
            floor.answer(me, packet)?;
        }
        input.drain(..input.len() - rest.len());
        floor.flush(me);
    }
    Ok(())
}

fn dialect() -> Dialect {
    Profile::default().version.dialect().unwrap_or_default()
}

fn compressed(packet: impl Into<FromServer>) -> Result<Vec<u8>, WireError> {
    let (mut plain, mut bytes) = (Vec::with_capacity(64), Vec::with_capacity(64));
    packet.into().encode(dialect(), &mut plain)?;
    huffman::encode(&plain, &mut bytes);
    Ok(bytes)
}

fn square(at: Position) -> (u16, u16) {
    (at.x / SIGHT, at.y / SIGHT)
}

impl Floor {
    fn admit(&mut self, socket: OwnedWriteHalf) -> usize {
        let [x, y] = [(); 2].map(|()| CORNER + self.dice.roll(0..=self.area - 1));
        let (at, facing) = (Position { x, y, ..Position::default() }, Direction::default() as u8);
        self.clients.push(Client { socket, queued: Vec::new(), at, facing });
        self.clients.len() - 1
    }

    fn answer(&mut self, me: usize, packet: FromClient) -> Result<(), WireError> {
        let (queued, serial) = (&mut self.clients[me].queued, Serial(me as u32 + 1));
        match packet {
            FromClient::AccountLogin(_) => FromServer::from(ServerList::default()).encode(dialect(), queued)?,
            FromClient::ChooseServer(_) => {
                FromServer::from(Relay { key: KEY, ..Relay::default() }).encode(dialect(), queued)?
            }
            FromClient::GameLogin(_) => queued.extend(compressed(CharacterList::default())?),
            FromClient::Create(_) => {
                queued.extend(compressed(LoginComplete {})?);
                self.squares.entry(square(self.clients[me].at)).or_default().push(me);
            }
            FromClient::Step(Step { direction, sequence }) => {
                queued.extend(compressed(StepAccepted { sequence, notoriety: 1 })?);
                let Position { x, y, z, .. } = self.step(me, direction & !RUNNING);
                let state =
                    MobileState { mobile: serial, body: 400, at: Point { x, y, z }, direction, ..Default::default() };
                self.show(me, SIGHT, &compressed(state)?);
            }
            FromClient::Say(Say { text, .. }) => {
                self.show(me, EARSHOT, &compressed(Speech { speaker: serial, text, ..Default::default() })?)
            }
            _ => {}
        }
        Ok(())
    }

    fn step(&mut self, me: usize, direction: u8) -> Position {
        let client = &mut self.clients[me];
        let from = client.at;
        if std::mem::replace(&mut client.facing, direction) == direction {
            client.at = from.neighbour(Direction::from_bits(direction)).unwrap_or(from);
        }
        if square(from) != square(client.at) {
            self.squares.entry(square(from)).or_default().retain(|&other| other != me);
            self.squares.entry(square(client.at)).or_default().push(me);
        }
        client.at
    }

    fn show(&mut self, me: usize, range: u16, bytes: &[u8]) {
        let here = self.clients[me].at;
        let (x, y) = square(here);
        let near =
            (x - 1..=x + 1).flat_map(|x| self.squares.range((x, y - 1)..=(x, y + 1))).flat_map(|(_, clients)| clients);
        for &other in near.filter(|&&other| other != me) {
            let client = &mut self.clients[other];
            if client.at.is_within(range, here) {
                if client.queued.is_empty() {
                    self.unflushed.push(other);
                }
                client.queued.extend_from_slice(bytes);
            }
        }
    }

    fn flush(&mut self, me: usize) {
        let Client { socket, queued, .. } = &mut self.clients[me];
        if !queued.is_empty() {
            match socket.try_write(queued) {
                Ok(count) => drop(queued.drain(..count)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(_) => queued.clear(),
            }
            if !queued.is_empty() {
                self.unflushed.push(me);
            }
        }
    }
}
