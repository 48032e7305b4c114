//! The load generator: UO clients that log in, run about and speak. It works with any server that makes accounts at
//! first login, and fails on any packet that the strict client's codec refuses.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    net::SocketAddr,
    rc::Rc,
    time::Duration,
};

use anyhow::{Context, bail, ensure};
use liegeward_core::model::{Dice, Direction};
use liegeward_uo::{
    client::{Codec, Profile},
    wire::*,
};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    sync::Semaphore,
    task::JoinSet,
    time::{Instant, MissedTickBehavior, interval_at, sleep, timeout},
};

use crate::usage::cpu_time;

pub const PACE: Duration = Duration::from_millis(200);
const STEPS_TO_A_LINE: u32 = 50;
const MAX_UNANSWERED: usize = 5;
const LOGINS_AT_ONCE: usize = 32;
const LOGIN_PATIENCE: Duration = Duration::from_secs(60);
const WARM_UP: Duration = Duration::from_secs(3);
const PASSWORD: &str = "benchmark";
/// The id that a client's keyword table gives "all follow me".
const ALL_FOLLOW_ME: u16 = 0x16C;

/// A random walk that stays near where it began. A change of direction takes a step of its own.
pub struct Stroll {
    dice: Dice,
    radius: i32,
    offset: (i32, i32),
    facing: Direction,
}

impl Stroll {
    pub fn new(seed: u32, radius: i32) -> Stroll {
        Stroll { dice: Dice::new(seed.into()), radius, offset: (0, 0), facing: Direction::default() }
    }

    pub fn step(&mut self) -> Direction {
        let (x, y) = (self.offset.0 + self.facing.offset().0, self.offset.1 + self.facing.offset().1);
        if x.abs().max(y.abs()) > self.radius || self.dice.chance(0.125) {
            self.facing = self.facing.turned(self.dice.roll(1..=7));
        } else {
            self.offset = (x, y);
        }
        self.facing
    }
}

#[derive(Default)]
pub struct Tally {
    /// Steps that the pace called for, whether or not they could be sent.
    pub due: u64,
    /// How long each accepted step took to be answered.
    pub answers: Vec<Duration>,
    pub moves_seen: u64,
}

pub struct Measured {
    /// With its answers in order, the quickest first.
    pub tally: Tally,
    pub server_cores: f64,
    /// Near 1, the generator is the bottleneck.
    pub own_cores: f64,
}

impl Measured {
    pub fn describe(&self) -> String {
        let Measured { tally, server_cores, own_cores } = self;
        let p99 = tally.answers.get(tally.answers.len() * 99 / 100).copied().unwrap_or_default();
        let served = (100.0 * tally.answers.len() as f64 / tally.due as f64).min(100.0);
        let seen = tally.moves_seen as f64 / tally.due as f64;
        format!(
            "{server_cores:.3} cores; {served:.0}% of steps served, p99 {p99:.1?}; {seen:.1} updates a step; \
             the bots took {own_cores:.2} cores"
        )
    }
}

/// Logs the bots in, and measures for as long as `meanwhile` takes.
pub async fn measure(
    (address, process): (SocketAddr, u32),
    count: u32,
    radius: i32,
    meanwhile: impl Future<Output = anyhow::Result<()>>,
) -> anyhow::Result<Measured> {
    let (tally, entered, logins) =
        (Rc::<RefCell<Tally>>::default(), Rc::new(Cell::new(0)), Rc::new(Semaphore::new(LOGINS_AT_ONCE)));
    let mut bots = JoinSet::new();
    for number in 0..count {
        let (tally, entered, logins) = (tally.clone(), entered.clone(), logins.clone());
        bots.spawn_local(async move {
            let turn = logins.acquire().await?;
            let link = timeout(LOGIN_PATIENCE, log_in(address, &name_of(number))).await??;
            drop(turn);
            entered.set(entered.get() + 1);
            link.play(Stroll::new(number, radius), &tally).await
        });
    }
    let window = async {
        while entered.get() < count {
            sleep(PACE).await;
        }
        sleep(WARM_UP).await;
        tally.take();
        let (started, server, own) = (Instant::now(), cpu_time(process)?, cpu_time(std::process::id())?);
        meanwhile.await?;
        let server_cores = (cpu_time(process)? - server).div_duration_f64(started.elapsed());
        let own_cores = (cpu_time(std::process::id())? - own).div_duration_f64(started.elapsed());
        let mut tally = tally.take();
        tally.answers.sort_unstable();
        Ok(Measured { tally, server_cores, own_cores })
    };
    tokio::select! {
        measured = window => measured,
        Some(ended) = bots.join_next() => Err(ended?.err().context("a bot stopped")?.context("a bot failed")),
    }
}

/// Letters only, since many servers take no digits in a name.
pub fn name_of(number: u32) -> String {
    "Bot".chars().chain(format!("{number:05}").bytes().map(|digit| char::from(digit - b'0' + b'a'))).collect()
}

pub async fn log_in(address: SocketAddr, name: &str) -> anyhow::Result<Link> {
    let (profile, account, password) = (Profile::default(), name.to_owned(), PASSWORD.to_owned());
    let mut link = Link::dial(address, Codec::login(profile, 1)?).await?;
    link.send(AccountLogin { account: account.clone(), password: password.clone() }).await?;
    loop {
        for packet in link.receive().await? {
            match packet {
                FromServer::ServerList(_) => link.send(ChooseServer { index: 0 }).await?,
                FromServer::Relay(Relay { key, .. }) => {
                    link = Link::dial(address, Codec::game(profile, key)).await?;
                    link.send(GameLogin { key, account: account.clone(), password: password.clone() }).await?;
                }
                FromServer::CharacterList(list) => match list.slots.first().filter(|slot| !slot.name.is_empty()) {
                    Some(slot) => link.send(Play { name: slot.name.clone(), slot: 0 }).await?,
                    None => {
                        let character =
                            NewCharacter { name: name.to_owned(), stats: [60, 20, 10], ..Default::default() };
                        link.send(Create { character }).await?;
                    }
                },
                FromServer::VersionRequest(_) => link.send(VersionReport { version: "7.0.102.3".to_owned() }).await?,
                FromServer::LoginComplete(_) => return Ok(link),
                FromServer::LoginRefused(_) | FromServer::Popup(_) => bail!("{name} was refused: {packet:?}"),
                _ => {}
            }
        }
    }
}

pub struct Link {
    stream: TcpStream,
    codec: Codec,
    bytes: Vec<u8>,
}

impl Link {
    async fn dial(address: SocketAddr, codec: Codec) -> anyhow::Result<Link> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        Ok(Link { stream, codec, bytes: vec![0; 16 << 10] })
    }

    pub async fn send(&mut self, packet: impl Into<FromClient>) -> anyhow::Result<()> {
        self.codec.send(packet)?;
        self.stream.write_all(&self.codec.outgoing).await?;
        self.codec.outgoing.clear();
        Ok(())
    }

    async fn receive(&mut self) -> anyhow::Result<Vec<FromServer>> {
        let (count, mut packets) = (self.stream.read(&mut self.bytes).await?, Vec::new());
        ensure!(count > 0, "the server closed the connection");
        self.codec.receive(&mut self.bytes[..count], &mut packets)?;
        Ok(packets)
    }

    async fn play(mut self, mut stroll: Stroll, tally: &RefCell<Tally>) -> anyhow::Result<()> {
        let say = |text: &str, keywords| Say { text: text.to_owned(), keywords, ..Say::default() };
        self.send(say("all follow me", vec![ALL_FOLLOW_ME])).await?;
        let mut pace = interval_at(Instant::now() + PACE.mul_f64(stroll.dice.roll(0.0..=1.0)), PACE);
        pace.set_missed_tick_behavior(MissedTickBehavior::Skip);
        let (mut unanswered, mut sequence) = (VecDeque::new(), 0u8);
        loop {
            tokio::select! {
                _ = pace.tick() => {
                    tally.borrow_mut().due += 1;
                    if unanswered.len() < MAX_UNANSWERED {
                        unanswered.push_back(Instant::now());
                        self.send(Step { direction: stroll.step() as u8 | RUNNING, sequence }).await?;
                        sequence = sequence.checked_add(1).unwrap_or(1);
                    }
                    if stroll.dice.roll(1..=STEPS_TO_A_LINE) == 1 {
                        self.send(say("A fine day for a run", Vec::new())).await?;
                    }
                }
                packets = self.receive() => {
                    let tally = &mut *tally.borrow_mut();
                    for packet in packets? {
                        match packet {
                            FromServer::StepAccepted(_) => {
                                if let Some(sent) = unanswered.pop_front() {
                                    tally.answers.push(sent.elapsed());
                                }
                            }
                            FromServer::StepRefused(_) | FromServer::OwnPosition(_) => {
                                unanswered.clear();
                                sequence = 0;
                            }
                            FromServer::MobileState(_) | FromServer::MobileAppears(_) => tally.moves_seen += 1,
                            _ => {}
                        }
                    }
                }
            }
        }
    }
}
