//! A telnet client for tests. It agrees to nothing unless a test sends that itself.

use std::{
    io::{Read, Write},
    net::{Shutdown, SocketAddr, TcpStream},
    time::Duration,
};

use liegeward::playtest::contains;
use liegeward_telnet::codes::{DONT, IAC, SB, SE, WILL};

use crate::town::Online;

pub const PASSWORD: &str = "open-sesame";
/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);
/// An unknown staff command: it waits its turn behind a walk, gets past any question but a text of many lines, and is
/// named in its refusal.
const MARK: &str = "#0";

pub fn listen(online: &Online) -> SocketAddr {
    online.listen(liegeward_telnet::serve)
}

pub struct Client<S = TcpStream> {
    pub stream: S,
    /// Every byte so far.
    pub bytes: Vec<u8>,
    /// How much of the text has been returned.
    taken: usize,
}

impl Client {
    pub fn open(address: SocketAddr) -> Client {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        Client::over(stream)
    }

    /// Makes an account and a character, and reads past the first room.
    pub fn create(address: SocketAddr, name: &str) -> Client {
        Client::create_after(address, &[], name)
    }

    pub fn create_after(address: SocketAddr, negotiation: &[u8], name: &str) -> Client {
        let mut client = Client::open(address);
        client.send(negotiation);
        client.types(&format!("create {name} {PASSWORD}"));
        client
    }

    pub fn stop_sending(&mut self) {
        self.stream.shutdown(Shutdown::Write).unwrap();
    }
}

impl<S: Read + Write> Client<S> {
    pub fn over(stream: S) -> Client<S> {
        Client { stream, bytes: Vec::new(), taken: 0 }
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.stream.write_all(bytes).unwrap();
    }

    pub fn send_line(&mut self, line: &str) {
        self.send(format!("{line}\r\n").as_bytes());
    }

    /// Runs a line to its end, and returns all that was unread. The player must be in the world after it.
    #[track_caller]
    pub fn types(&mut self, line: &str) -> String {
        self.send_line(&format!("{line}\r\n{MARK}"));
        let read = self.until(&format!("\"{MARK}\""));
        self.until("> ");
        read[..read.rfind("Unknown command").unwrap_or(read.len())].to_owned()
    }

    /// Case and spacing do not matter, and `*` stands for any part of a line.
    #[track_caller]
    pub fn expect(&mut self, line: &str, words: &str) -> String {
        let read = self.types(line);
        assert!(contains(&read, words), "\n> {line}\nexpected: {words}\nseen:\n{read}");
        read
    }

    /// Reads up to and including exactly these words.
    #[track_caller]
    pub fn until(&mut self, words: &str) -> String {
        loop {
            let unread = self.text().split_off(self.taken);
            if let Some(at) = unread.find(words) {
                self.taken += at + words.len();
                return unread[..at + words.len()].to_owned();
            }
            assert!(self.read_more(), "\nexpected: {words}\nseen:\n{unread}");
        }
    }

    #[track_caller]
    pub fn until_bytes(&mut self, wanted: &[u8]) {
        while self.count(wanted) == 0 {
            assert!(self.read_more(), "\nexpected: {}\nseen: {}", wanted.escape_ascii(), self.bytes.escape_ascii());
        }
    }

    /// Reads until the server closes the connection.
    pub fn rest(&mut self) -> String {
        self.stream.read_to_end(&mut self.bytes).unwrap();
        self.text().split_off(self.taken)
    }

    /// How often these bytes have come so far.
    pub fn count(&self, wanted: &[u8]) -> usize {
        self.bytes.windows(wanted.len()).filter(|&window| window == wanted).count()
    }

    fn read_more(&mut self) -> bool {
        let mut buffer = [0; 16_384];
        let count = self.stream.read(&mut buffer).unwrap_or(0);
        self.bytes.extend(&buffer[..count]);
        count > 0
    }

    /// All so far, less telnet's own bytes and carriage returns.
    pub fn text(&self) -> String {
        let (mut text, mut rest) = (Vec::new(), &self.bytes[..]);
        while let Some((&byte, after)) = rest.split_first() {
            let skipped = match rest {
                [IAC, SB, ..] => rest.windows(2).position(|pair| pair == [IAC, SE]).map_or(rest.len(), |at| at + 1),
                [IAC, WILL..=DONT, ..] => 2,
                [IAC, ..] => 1,
                _ => 0,
            };
            text.extend((skipped == 0 && byte != b'\r').then_some(byte));
            rest = after.get(skipped..).unwrap_or_default();
        }
        String::from_utf8_lossy(&text).into_owned()
    }
}

pub fn subnegotiation(option: u8, data: &[u8]) -> Vec<u8> {
    [&[IAC, SB, option], data, &[IAC, SE]].concat()
}
