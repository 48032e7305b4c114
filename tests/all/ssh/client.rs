//! An SSH client for tests, with a terminal in memory.

use std::{net::SocketAddr, num::NonZeroU16, time::Duration};

use liegeward::playtest::contains;
use liegeward_core::{host::AccountCommand, model::Power};
use liegeward_ssh::{HostKey, Server};
use russh::{Channel, ChannelMsg, client::Msg};
use tokio::time::timeout;

use super::link::Link;
pub use crate::telnet::client::PASSWORD;
use crate::town::Online;

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(40);
/// Of the terminal in memory, whatever the server is told.
const COLUMNS: NonZeroU16 = NonZeroU16::new(200).unwrap();
const ROWS: NonZeroU16 = NonZeroU16::new(60).unwrap();

pub struct Host {
    pub online: Online,
    pub address: SocketAddr,
}

impl Host {
    pub fn start(settings: &[&str]) -> Host {
        let online = Online::start(settings);
        let key = HostKey::generate().unwrap();
        let address = online.listen(|hub, listener| Server::start(&hub, key).unwrap().serve(listener));
        Host { online, address }
    }

    pub async fn connect(&self) -> Link {
        Link::connect(self.address).await.unwrap()
    }

    /// The account is made if it is new.
    pub async fn log_in(&self, name: &str) -> Link {
        let mut link = self.connect().await;
        let (is_in, shown) = link.converse(name, &[PASSWORD]).await.unwrap();
        assert!(is_in, "{shown}");
        link
    }

    pub async fn full_screen(&self, name: &str) -> Client {
        let mut client = Client::with_terminal(self.log_in(name).await, "xterm-256color", 120, 40).await;
        client.until_shown("Followers").await;
        client
    }

    /// Returns once the character is in the world.
    pub async fn pipe(&self, name: &str) -> Client {
        Client::without_terminal(self.log_in(name).await).await
    }

    pub async fn run(&self, name: &str, command: &str) -> Client {
        Client::run(self.log_in(name).await, command).await
    }

    pub fn manage(&self, order: AccountCommand) {
        self.online.run(|town| town.hub().manage(order).unwrap());
    }

    pub fn grant(&self, character: &str, power: Power) {
        self.manage(AccountCommand::SetPower { character: character.to_owned(), power });
    }
}

pub struct Client {
    _link: Link,
    pub channel: Channel<Msg>,
    pub terminal: vt100::Parser,
    /// Every byte so far.
    pub out: Vec<u8>,
    pub errors: String,
    pub status: Option<u32>,
    pub was_refused: bool,
    /// How much of `out` has been returned.
    taken: usize,
}

impl Client {
    pub fn over(link: Link, channel: Channel<Msg>) -> Client {
        let terminal = vt100::Parser::new(ROWS, COLUMNS, 0);
        let (out, errors) = Default::default();
        Client { _link: link, channel, terminal, out, errors, status: None, was_refused: false, taken: 0 }
    }

    pub async fn with_terminal(link: Link, kind: &str, columns: u32, rows: u32) -> Client {
        let channel = link.open_terminal(kind, columns, rows).await.unwrap();
        Client::over(link, channel)
    }

    pub async fn without_terminal(link: Link) -> Client {
        let channel = link.0.channel_open_session().await.unwrap();
        channel.request_shell(true).await.unwrap();
        let mut client = Client::over(link, channel);
        client.types("time").await;
        client
    }

    /// Returns once the command has ended or been refused.
    pub async fn run(link: Link, command: &str) -> Client {
        let channel = link.0.channel_open_session().await.unwrap();
        channel.exec(true, command).await.unwrap();
        let mut client = Client::over(link, channel);
        client.until_closed().await;
        client
    }

    pub async fn send(&self, bytes: impl AsRef<[u8]>) {
        self.channel.data(bytes.as_ref()).await.unwrap();
    }

    pub async fn resize(&self, columns: u32, rows: u32) {
        self.channel.window_change(columns, rows, 0, 0).await.unwrap();
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.out).into_owned()
    }

    pub fn screen(&self) -> String {
        self.terminal.screen().contents()
    }

    async fn read_more(&mut self) -> bool {
        match timeout(PATIENCE, self.channel.wait()).await {
            Ok(Some(ChannelMsg::Data { data })) => {
                self.terminal.process(&data);
                self.out.extend_from_slice(&data);
            }
            Ok(Some(ChannelMsg::ExtendedData { data, .. })) => self.errors += &String::from_utf8_lossy(&data),
            Ok(Some(ChannelMsg::ExitStatus { exit_status })) => self.status = Some(exit_status),
            Ok(Some(ChannelMsg::Failure)) => self.was_refused = true,
            Ok(Some(ChannelMsg::Close) | None) => return false,
            Ok(Some(_)) => {}
            Err(_) => panic!("nothing more comes:\n{}", self.screen()),
        }
        !self.was_refused
    }

    pub async fn until_closed(&mut self) {
        while self.read_more().await {}
    }

    pub async fn until(&mut self, holds: impl Fn(&Client) -> bool) {
        while !holds(self) {
            assert!(self.read_more().await, "closed too soon:\n{}\n{}", self.screen(), self.errors);
        }
    }

    /// Case and spacing do not matter.
    pub async fn until_shown(&mut self, words: &str) {
        self.until(|client| contains(&client.screen(), words)).await;
    }

    pub async fn until_gone(&mut self, words: &str) {
        self.until(|client| !contains(&client.screen(), words)).await;
    }

    /// Types a line at the full screen.
    pub async fn enter(&mut self, line: &str, words: &str) {
        self.send(format!("{line}\r")).await;
        self.until_shown(words).await;
    }

    /// Runs a line to its end in a line console, and returns all that was unread. `#0` is an unknown command that waits
    /// its turn.
    pub async fn types(&mut self, line: &str) -> String {
        self.send(format!("{line}\n#0\n")).await;
        self.until(|client| String::from_utf8_lossy(&client.out[client.taken..]).contains("\"#0\"")).await;
        let read = String::from_utf8_lossy(&self.out[self.taken..]).into_owned();
        self.taken = self.out.len();
        read
    }

    pub async fn expect(&mut self, line: &str, words: &str) -> String {
        let read = self.types(line).await;
        assert!(contains(&read, words), "\n> {line}\nexpected: {words}\nseen:\n{read}");
        read
    }

    /// Clicks the words, in the first row that has them.
    pub async fn click(&mut self, words: &str) {
        let rows: Vec<_> = self.terminal.screen().rows(0, COLUMNS.get()).collect();
        let found =
            rows.iter().enumerate().find_map(|(row, text)| Some((text[..text.rfind(words)?].chars().count(), row)));
        let (column, row) = found.map(|(column, row)| (column + 1, row + 1)).expect("the words are on the screen");
        self.send(format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m")).await;
    }
}
