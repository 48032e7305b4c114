//! The local sockets by which the owner reaches a running server: one for consoles and one for the command line.
//! They lie in a folder that only the server's OS user can enter.

use std::{
    io,
    path::{Path, PathBuf},
    rc::Rc,
};

use anyhow::Context;
use liegeward_core::host::{AccountCommand, next_connection};
use liegeward_os::{LocalListener, LocalStream};
use serde::{Deserialize, Serialize};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    task::spawn_local,
};

use super::Server;

liegeward_core::messages! {
    NOT_STORED("server-not-stored") =
        "the latest changes are in force, but the server cannot store them yet: { $cause }";
}

const FOLDER: &str = "sockets";
const CONSOLE: &str = "console.sock";
const CONTROL: &str = "control.sock";
const MAX_REQUEST_BYTES: u64 = 1 << 16;

/// It is sent as one line of JSON. The server answers, and closes the connection.
#[derive(Serialize, Deserialize)]
pub enum Request {
    Account(AccountCommand),
    /// Answered once all that has happened is on disk.
    Store,
}

pub fn console(world: &Path) -> PathBuf {
    world.join(FOLDER).join(CONSOLE)
}

/// `None` if no server runs on that world.
pub fn ask(world: &Path, request: &Request) -> anyhow::Result<Option<String>> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        match liegeward_os::connect_local(&world.join(FOLDER).join(CONTROL)).await {
            Ok(stream) => exchange(stream, request).await.map(Some),
            Err(_) => Ok(None),
        }
    })
}

async fn exchange(mut stream: LocalStream, request: &Request) -> anyhow::Result<String> {
    stream.write_all((serde_json::to_string(request)? + "\n").as_bytes()).await?;
    let mut answer = Vec::new();
    stream.read_to_end(&mut answer).await?;
    let answer: Result<String, String> = serde_json::from_slice(&answer).context("the server did not answer")?;
    answer.map_err(anyhow::Error::msg)
}

impl Server {
    pub fn open_sockets(self: &Rc<Self>) -> anyhow::Result<()> {
        let path = self.home.folder.join(FOLDER);
        let bind = || {
            liegeward_os::create_private_folder(&path)?;
            io::Result::Ok((LocalListener::bind(&path.join(CONSOLE))?, LocalListener::bind(&path.join(CONTROL))?))
        };
        let (consoles, control) = bind().with_context(|| format!("cannot open a socket in {}", path.display()))?;
        spawn_local(liegeward_tui::accept_consoles(self.hub.clone(), consoles));
        let server = self.clone();
        spawn_local(async move {
            loop {
                let stream = next_connection("control socket", || control.accept()).await;
                spawn_local(server.clone().answer(stream));
            }
        });
        Ok(())
    }

    async fn answer(self: Rc<Self>, mut stream: LocalStream) -> io::Result<()> {
        let mut request = Vec::new();
        BufReader::new(&mut stream).take(MAX_REQUEST_BYTES).read_until(b'\n', &mut request).await?;
        let outcome = match serde_json::from_slice(&request)? {
            Request::Account(order) => self.hub.manage(order),
            Request::Store => Ok(String::new()),
        };
        let stored = self.stored().await.map_err(|cause| NOT_STORED.with("cause", cause).into());
        let answer = outcome.and_then(|answer| stored.map(|()| answer)).map_err(|failure| failure.to_string());
        stream.write_all(&serde_json::to_vec(&answer)?).await
    }
}
