//! One player on each frontend. All but the console reach the world through a socket.

use std::{sync::mpsc, time::Duration};

use anyhow::{Context, ensure};
use clap::ValueEnum;
use liegeward_core::{protocol::FrontendKind, text::TextFrontend};
use liegeward_ssh::HostKey;
use liegeward_tui::{
    link::{ConsoleSession, Request, Style, Update},
    screen::Palette,
};
use liegeward_uo::{client::Profile, wire::Say};
use tokio::{
    runtime::Runtime,
    sync::mpsc::{UnboundedSender, unbounded_channel},
    task::{spawn_local, yield_now},
    time::timeout,
};

use crate::{
    drivers::{
        console::{Driver, FarEnd},
        ssh::{self, link::Link},
    },
    telnet::{self, client::PASSWORD},
    town::Online,
};

pub const NAME: &str = "Mara";
const COLUMNS: u16 = 120;
const ROWS: u16 = 40;
/// Longer than a remote console waits between two frames.
const SSH_SILENCE: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Frontend {
    Uo,
    Telnet,
    Ssh,
    Console,
}

pub trait Player {
    fn types(&mut self, line: &str) -> anyhow::Result<()>;

    fn answers(&mut self, words: &str) -> anyhow::Result<()> {
        self.types(words)
    }

    fn closes_form(&mut self) -> anyhow::Result<()> {
        self.types("cancel")
    }

    /// Takes in all that has been sent.
    fn settles(&mut self) -> anyhow::Result<()>;

    /// The screen, or on telnet what has come since the last line.
    fn sees(&self) -> String;
}

/// The account must be made over a network, to have a password.
pub fn register(online: &Online) {
    let mut client = telnet::client::Client::create(telnet::client::listen(online), NAME);
    client.send_line("quit");
    client.rest();
}

impl Frontend {
    pub fn name(self) -> &'static str {
        match self {
            Frontend::Uo => "UO",
            Frontend::Telnet => "telnet",
            Frontend::Ssh => "SSH",
            Frontend::Console => "console",
        }
    }

    pub fn log_in(self, online: &Online) -> anyhow::Result<Box<dyn Player>> {
        Ok(match self {
            Frontend::Uo => {
                let address = online.listen(liegeward_uo::serve);
                let mut client = liegeward_uo::client::Client::connect(address, Profile::default(), NAME, PASSWORD)?;
                client.play(0)?;
                Box::new(client)
            }
            Frontend::Telnet => {
                let mut client = telnet::client::Client::open(telnet::client::listen(online));
                let read = client.types(&format!("connect {NAME} {PASSWORD}"));
                Box::new(OnTelnet { client, read })
            }
            Frontend::Ssh => Box::new(OnSsh::log_in(online)?),
            Frontend::Console => Box::new(Driver::new(SessionLink::open(online)?, Palette::TrueColour, COLUMNS, ROWS)),
        })
    }
}

impl Player for liegeward_uo::client::Client {
    fn types(&mut self, line: &str) -> anyhow::Result<()> {
        self.screen.journal.clear();
        let text = if line.starts_with('#') { line.to_owned() } else { format!("[{line}") };
        self.send(Say { text, ..Say::default() })?;
        self.settles()
    }

    fn answers(&mut self, words: &str) -> anyhow::Result<()> {
        let gump = self.screen.gumps.pop().with_context(|| format!("no gump is open: {}", self.sees()))?;
        let mut answer = gump.answer();
        let is_given = answer.press(words) || ((answer.tick(words) || answer.enter(words)) && answer.submit());
        ensure!(is_given, "no place for {words}: {}", gump.text());
        self.send(answer.reply)?;
        self.settles()
    }

    fn closes_form(&mut self) -> anyhow::Result<()> {
        while let Some(gump) = self.screen.gumps.pop() {
            self.send(gump.answer().reply)?;
        }
        self.settles()
    }

    fn settles(&mut self) -> anyhow::Result<()> {
        Ok(self.settle()?)
    }

    fn sees(&self) -> String {
        let lines = self.screen.journal.iter().map(|line| line.text.clone());
        lines.chain(self.screen.gumps.iter().map(|gump| gump.text())).collect::<Vec<_>>().join("\n")
    }
}

struct OnTelnet {
    client: telnet::client::Client,
    read: String,
}

impl Player for OnTelnet {
    fn types(&mut self, line: &str) -> anyhow::Result<()> {
        self.read = self.client.types(line);
        Ok(())
    }

    fn settles(&mut self) -> anyhow::Result<()> {
        // An unknown staff command gets past a question, and is named in its refusal.
        self.client.send_line("#1");
        self.read += &self.client.until("\"#1\"");
        Ok(())
    }

    fn sees(&self) -> String {
        self.read.clone()
    }
}

struct OnSsh {
    client: ssh::client::Client,
    runtime: Runtime,
}

impl OnSsh {
    fn log_in(online: &Online) -> anyhow::Result<OnSsh> {
        let key = HostKey::generate()?;
        let address = online
            .listen(|hub, listener| liegeward_ssh::Server::start(&hub, key).expect("a thread starts").serve(listener));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let client = runtime.block_on(async {
            let mut link = Link::connect(address).await?;
            let (is_in, shown) = link.converse(NAME, &[PASSWORD]).await?;
            ensure!(is_in, "{shown}");
            let mut client =
                ssh::client::Client::with_terminal(link, "xterm-256color", COLUMNS.into(), ROWS.into()).await;
            client.until_shown("Followers").await;
            anyhow::Ok(client)
        })?;
        Ok(OnSsh { client, runtime })
    }
}

impl Player for OnSsh {
    fn types(&mut self, line: &str) -> anyhow::Result<()> {
        self.runtime.block_on(self.client.send(format!("{line}\r")));
        self.settles()
    }

    fn settles(&mut self) -> anyhow::Result<()> {
        let client = &mut self.client;
        self.runtime.block_on(async {
            loop {
                let so_far = client.out.len();
                if timeout(SSH_SILENCE, client.until(|client| client.out.len() > so_far)).await.is_err() {
                    return Ok(());
                }
            }
        })
    }

    fn sees(&self) -> String {
        self.client.screen()
    }
}

/// To a console's session on the world's thread.
struct SessionLink {
    requests: UnboundedSender<Vec<Request>>,
    updates: mpsc::Receiver<Vec<Update>>,
}

impl SessionLink {
    fn open(online: &Online) -> anyhow::Result<SessionLink> {
        let ((requests, mut requested), (answers, updates)) = (unbounded_channel::<Vec<Request>>(), mpsc::channel());
        online.run(move |town| {
            let (hub, character) = (town.hub().clone(), town.world().character_named(NAME).context("no character")?);
            let frontend = TextFrontend::new(&hub, FrontendKind::Console);
            let mut session = ConsoleSession::open(&frontend, character, Style::FullScreen)?;
            spawn_local(async move {
                while let Some(requests) = requested.recv().await {
                    for request in requests {
                        session.handle(request);
                    }
                    while hub.world().hurry().is_some() {
                        yield_now().await;
                    }
                    answers.send(session.take_updates()).ok();
                }
            });
            anyhow::Ok(())
        })?;
        Ok(SessionLink { requests, updates })
    }
}

impl FarEnd for SessionLink {
    fn exchange(&mut self, requests: Vec<Request>) -> Vec<Update> {
        self.requests.send(requests).ok();
        self.updates.recv().expect("the world's thread panicked")
    }
}

impl Player for Driver<SessionLink> {
    fn types(&mut self, line: &str) -> anyhow::Result<()> {
        self.type_keys(&format!("{line}\n"));
        Ok(())
    }

    fn settles(&mut self) -> anyhow::Result<()> {
        self.settle();
        Ok(())
    }

    fn sees(&self) -> String {
        self.screen()
    }
}
