//! The local sockets by which the owner reaches a running server: one for consoles and one for the command line.
//! They lie in a folder that only the server's OS user can enter.

use std::{
    fs::{self, DirBuilder, File, Permissions},
    io::{self, Read},
    net::Shutdown,
    os::{
        fd::AsRawFd,
        unix::fs::{DirBuilderExt, PermissionsExt},
    },
    path::{Path, PathBuf},
    rc::Rc,
};

use anyhow::Context;
use liegeward_core::host::AccountCommand;
use serde::{Deserialize, Serialize};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{UnixListener, UnixStream},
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
/// The shortest limit that a system puts on the path of a socket.
const MAX_PATH_BYTES: usize = 103;
const MAX_REQUEST_BYTES: u64 = 1 << 16;

#[derive(Serialize, Deserialize)]
pub enum Request {
    Account(AccountCommand),
    /// Answered once all that has happened is on disk.
    Store,
}

pub struct Sockets {
    path: PathBuf,
    folder: File,
}

impl Sockets {
    pub fn of(world: &Path) -> io::Result<Sockets> {
        let path = world.join(FOLDER);
        Ok(Sockets { folder: File::open(&path)?, path })
    }

    /// It holds for as long as `self` lives.
    pub fn console(&self) -> PathBuf {
        self.address(CONSOLE)
    }

    /// On Linux, a folder that lies too deep for a socket is reached through its open handle.
    fn address(&self, name: &str) -> PathBuf {
        let path = self.path.join(name);
        let is_too_long = cfg!(target_os = "linux") && path.as_os_str().len() > MAX_PATH_BYTES;
        if is_too_long { format!("/proc/self/fd/{}/{name}", self.folder.as_raw_fd()).into() } else { path }
    }

    /// This process has the world, so any socket there is a leftover.
    fn bind(&self, name: &str) -> io::Result<UnixListener> {
        let address = self.address(name);
        fs::remove_file(&address).ok();
        let listener = UnixListener::bind(&address)?;
        fs::set_permissions(&address, Permissions::from_mode(0o600)).map(|()| listener)
    }
}

/// `None` if no server runs on that world.
pub fn ask(world: &Path, request: &Request) -> anyhow::Result<Option<String>> {
    let connect = |sockets: Sockets| std::os::unix::net::UnixStream::connect(sockets.address(CONTROL));
    let Ok(mut stream) = Sockets::of(world).and_then(connect) else { return Ok(None) };
    serde_json::to_writer(&stream, request)?;
    let mut answer = Vec::new();
    stream.shutdown(Shutdown::Write).and_then(|()| stream.read_to_end(&mut answer))?;
    Ok(Some(
        serde_json::from_slice::<Result<String, String>>(&answer)
            .context("the server did not answer")?
            .map_err(anyhow::Error::msg)?,
    ))
}

impl Server {
    pub fn open_sockets(self: &Rc<Self>) -> anyhow::Result<()> {
        let path = self.home.folder.join(FOLDER);
        let bind = || {
            DirBuilder::new().recursive(true).mode(0o700).create(&path)?;
            fs::set_permissions(&path, Permissions::from_mode(0o700))?;
            let sockets = Sockets::of(&self.home.folder)?;
            io::Result::Ok((sockets.bind(CONSOLE)?, sockets.bind(CONTROL)?))
        };
        let (consoles, control) = bind().with_context(|| format!("cannot open a socket in {}", path.display()))?;
        spawn_local(liegeward_tui::accept_consoles(self.hub.clone(), consoles));
        let server = self.clone();
        spawn_local(async move {
            loop {
                match control.accept().await {
                    Ok((stream, _)) => _ = spawn_local(server.clone().answer(stream)),
                    Err(_) => tokio::time::sleep(std::time::Duration::from_secs(1)).await,
                }
            }
        });
        Ok(())
    }

    async fn answer(self: Rc<Self>, mut stream: UnixStream) -> io::Result<()> {
        let mut request = Vec::new();
        (&mut stream).take(MAX_REQUEST_BYTES).read_to_end(&mut request).await?;
        let outcome = match serde_json::from_slice(&request)? {
            Request::Account(order) => self.hub.manage(order),
            Request::Store => Ok(String::new()),
        };
        let stored = self.stored().await.map_err(|cause| NOT_STORED.with("cause", cause).into());
        let answer = outcome.and_then(|answer| stored.map(|()| answer)).map_err(|failure| failure.to_string());
        stream.write_all(&serde_json::to_vec(&answer)?).await
    }
}
