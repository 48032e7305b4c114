//! A PostgreSQL server of the test's own, in a temporary folder and on a free port of the loopback address.

use std::{
    fs,
    net::{TcpListener, UdpSocket},
    os::unix::{
        fs::{MetadataExt, chown},
        process::CommandExt,
    },
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use tempfile::TempDir;

pub const PASSWORD: &str = "a-database-secret";
/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65_534;
/// Only a server that has hung takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// It is stopped when this is dropped.
pub struct Postgres {
    pub port: u16,
    folder: TempDir,
    /// Whom it runs as, if the test is root's.
    user: Option<u32>,
    server: Option<Child>,
    /// Whether a commit waits for the disk.
    is_durable: bool,
    _reservation: UdpSocket,
}

impl Postgres {
    /// A killed process loses nothing that it has written, so the tests need not wait for the disk.
    pub fn start() -> Postgres {
        Postgres::start_with(false)
    }

    pub fn start_with(is_durable: bool) -> Postgres {
        let folder = TempDir::with_prefix("liegeward-postgres-").unwrap();
        let user = (fs::metadata(folder.path()).unwrap().uid() == 0).then_some(NOBODY);
        chown(folder.path(), user, user).unwrap();
        let (port, reservation) = reserve_port();
        let mut postgres = Postgres { port, folder, user, server: None, is_durable, _reservation: reservation };
        postgres.write("password", PASSWORD.as_bytes());
        let options = "-D data -U liegeward --pwfile=password -A scram-sha-256 -E UTF8 --no-locale --no-sync";
        succeed(postgres.command("initdb").args(options.split(' ')));
        postgres.start_again();
        postgres
    }

    /// With no password, so that it may go on a command line. `PGPASSWORD` must then hold that.
    pub fn bare_url(&self) -> String {
        format!("postgres://liegeward@127.0.0.1:{}/postgres", self.port)
    }

    pub fn url(&self) -> String {
        self.bare_url().replace('@', &format!(":{PASSWORD}@"))
    }

    /// The text of a realm's `liegeward.toml`.
    pub fn settings(&self, realm: &str) -> String {
        format!("[cluster]\nurl = \"{}\"\nrealm = \"{realm}\"\n", self.url())
    }

    /// A file that only the server can read, beside its `data` folder.
    pub fn write(&self, name: &str, bytes: &[u8]) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        succeed(Command::new("chmod").arg("600").arg(&path));
        chown(&path, self.user, self.user).unwrap();
        path
    }

    /// Returns what it prints, with no headings.
    #[track_caller]
    pub fn sql(&self, statement: &str) -> String {
        succeed(self.command("psql").args(["-XAt", "-c", statement, &self.bare_url()]).env("PGPASSWORD", PASSWORD))
    }

    /// Returns once it takes connections.
    pub fn start_again(&mut self) {
        let began = Instant::now();
        loop {
            // Right after a kill, it exits because the old processes are still there.
            if self.server.as_mut().is_none_or(|server| server.try_wait().unwrap().is_some()) {
                let log = fs::File::create(self.folder.path().join("log")).unwrap();
                let mut command = self.command("postgres");
                command.args(["-D", "data", "-h", "127.0.0.1", "-k", "", "-p", &self.port.to_string()]);
                if !self.is_durable {
                    command.args(["-c", "fsync=off", "-c", "shared_buffers=16MB"]);
                }
                self.server = Some(command.stdout(Stdio::null()).stderr(log).spawn().unwrap());
            }
            if self.is_ready() {
                return;
            }
            assert!(began.elapsed() < PATIENCE, "{:?}", fs::read_to_string(self.folder.path().join("log")));
            thread::sleep(Duration::from_millis(50));
        }
    }

    fn is_ready(&self) -> bool {
        let state = fs::read_to_string(self.folder.path().join("data/postmaster.pid")).unwrap_or_default();
        let own = self.server.as_ref().map(|server| server.id().to_string());
        state.lines().next() == own.as_deref() && state.trim_end().ends_with("ready")
    }

    /// As a crash does: every process at once, with no goodbye.
    pub fn kill(&mut self) {
        self.signal("STOP");
        self.signal("KILL");
        if let Some(mut server) = self.server.take() {
            server.wait().unwrap();
        }
    }

    /// Connections stay open, and nothing is answered.
    pub fn freeze(&self) {
        self.signal("STOP");
    }

    pub fn thaw(&self) {
        self.signal("CONT");
    }

    /// To the server, and to each process that it has started.
    fn signal(&self, name: &str) {
        let Some(server) = &self.server else { return };
        let script = format!("kill -STOP {id}; kill -{name} $(pgrep -P {id}) {id}", id = server.id());
        Command::new("sh").args(["-c", &script]).stderr(Stdio::null()).status().unwrap();
    }

    fn command(&self, program: &str) -> Command {
        let folder = programs().expect("this needs PostgreSQL 15 or later to be installed");
        let mut command = Command::new(folder.join(program));
        command.current_dir(self.folder.path()).env("HOME", self.folder.path()).stdin(Stdio::null());
        if let Some(user) = self.user {
            command.uid(user).gid(user);
        }
        command
    }
}

impl Drop for Postgres {
    /// Unlike a kill, this frees its shared memory.
    fn drop(&mut self) {
        self.thaw();
        if let Some(mut server) = self.server.take() {
            Command::new("sh").args(["-c", &format!("kill -QUIT {}", server.id())]).status().ok();
            server.wait().ok();
        }
    }
}

/// Below the ports that the system hands out, so that it stays free while the server is dead. Other tests keep off it
/// because its UDP twin is taken.
fn reserve_port() -> (u16, UdpSocket) {
    for port in 21_000..22_000 {
        if let Ok(reservation) = UdpSocket::bind(("127.0.0.1", port))
            && TcpListener::bind(("127.0.0.1", port)).is_ok()
        {
            return (port, reservation);
        }
    }
    panic!("there is no free port for PostgreSQL");
}

/// The folder of `initdb`: on the PATH, or where Debian puts it.
pub fn programs() -> Option<PathBuf> {
    let mut folders: Vec<_> = std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect();
    let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    folders.extend(versions.map(|version| version.path().join("bin")));
    let has_both = |folder: &Path| folder.join("initdb").exists() && folder.join("psql").exists();
    folders.into_iter().find(|folder| has_both(folder))
}

#[track_caller]
fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}
