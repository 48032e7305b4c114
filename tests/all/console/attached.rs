//! Consoles at the other end of the server's socket.

use std::{
    io::{BufRead, BufReader, Read, Write},
    os::unix::net::UnixStream,
};

use crossterm::event::KeyCode;
use liegeward_core::protocol::{Message, Outcome, Query, Text};
use liegeward_os::LocalListener;
use liegeward_tui::{
    accept_consoles,
    link::{Request, Update},
    screen::Palette,
};
use serde_json::json;
use tempfile::TempDir;

use super::driver::{Driver, FarEnd};
use crate::town::Online;

struct Server {
    online: Online,
    folder: TempDir,
}

struct Socket(BufReader<UnixStream>);

impl Server {
    fn start() -> Server {
        let server = Server { online: Online::start(&[]), folder: TempDir::new().unwrap() };
        let path = server.folder.path().join("console");
        server.online.run(move |town| {
            tokio::task::spawn_local(accept_consoles(town.hub().clone(), LocalListener::bind(&path).unwrap()));
        });
        server
    }

    fn connect(&self) -> UnixStream {
        UnixStream::connect(self.folder.path().join("console")).unwrap()
    }

    fn greet(&self, version: &str, as_name: Option<&str>) -> Outcome<Socket> {
        let mut socket = Socket(BufReader::new(self.connect()));
        socket.write(json!({ "version": version, "as_name": as_name, "style": "FullScreen" }));
        socket.read::<Result<(), Text>>().unwrap().map(|()| socket).map_err(|why| Message::from(why).into())
    }

    fn attach(&self, as_name: Option<&str>) -> Driver<Socket> {
        Driver::new(self.greet(env!("CARGO_PKG_VERSION"), as_name).unwrap(), Palette::Plain, 100, 30)
    }
}

impl Socket {
    fn write(&mut self, value: impl serde::Serialize) {
        writeln!(self.0.get_mut(), "{}", json!(value)).ok();
    }

    fn read<T: serde::de::DeserializeOwned>(&mut self) -> Option<T> {
        (&mut self.0).lines().next()?.ok().map(|line| serde_json::from_str(&line).unwrap())
    }
}

impl FarEnd for Socket {
    /// A query that no console asks marks the end of the answers.
    fn exchange(&mut self, mut requests: Vec<Request>) -> Vec<Update> {
        requests.push(Request::Query(Query::Preferences));
        self.write(requests);
        let mut updates = Vec::new();
        while let Some(batch) = self.read::<Vec<Update>>() {
            updates.extend(batch);
            if updates.extract_if(.., |update| matches!(update, Update::View(Query::Preferences, _))).count() > 0 {
                break;
            }
        }
        updates
    }
}

#[test]
fn an_attached_console_is_the_owner_and_has_the_gm_view() {
    let server = Server::start();
    let mut console = server.attach(Some("Mara"));
    console.type_line("#go sandbox");
    console.type_line("#add horse");
    console.click("a horse");
    console.click("Inspect");
    console.expect_shown("a horse (id ");
    console.click("Online");
    console.expect_shown("1 player on: 1 by console");
    console.press_all(&[KeyCode::Left, KeyCode::Left]);
    console.expect_shown("Longest tick");
}

#[test]
fn attaching_throws_out_only_a_console_whose_character_it_names() {
    let server = Server::start();
    let mut playing = server.attach(Some("Mara"));
    let mut second = server.attach(None);
    second.type_line("say hail");
    playing.expect_heard("hail");
    assert!(!playing.console.has_ended());

    let _third = server.attach(Some("MARA"));
    playing.expect_heard("taken over");
    assert!(playing.console.has_ended());
}

#[test]
fn a_refused_console_is_told_why() {
    let server = Server::start();
    server.online.run(|town| town.player("Odo"));
    let refusal = |version, name| server.greet(version, name).err().unwrap().to_string();
    assert!(refusal("0.0.0", None).contains("this console is version 0.0.0"));
    let is_taken = server.online.run(|town| town.hub().check_character_name("Odo").unwrap_err().to_string());
    assert_eq!(refusal(env!("CARGO_PKG_VERSION"), Some("Odo")), is_taken);
}

#[test]
fn nonsense_or_an_endless_line_closes_that_socket_alone() {
    let server = Server::start();
    let mut console = server.attach(None);
    for nonsense in [b"look\n".to_vec(), vec![b' '; 2 << 20]] {
        let mut stream = server.connect();
        stream.write_all(&nonsense).ok();
        assert_eq!(stream.read(&mut [0]).unwrap_or(0), 0);
    }
    assert!(console.type_line("say still here").contains("You say"));
}
