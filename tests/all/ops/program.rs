//! The real program, on a world in a temporary folder and on free ports of the loopback address.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::{SocketAddr, TcpStream},
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use liegeward::playtest::contains;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_liegeward");
/// Only a program that has hung takes this long.
const PATIENCE: Duration = Duration::from_secs(60);
pub const FREE_PORTS: [&str; 8] = [
    "--uo-listen",
    "127.0.0.1:0",
    "--telnet-listen",
    "127.0.0.1:0",
    "--metrics-listen",
    "127.0.0.1:0",
    "--ssh-listen",
    "127.0.0.1:0",
];

pub struct Site {
    pub world: PathBuf,
    pub folder: TempDir,
}

pub struct Finished {
    pub succeeded: bool,
    pub out: String,
    pub errors: String,
}

impl Site {
    pub fn new() -> Site {
        let folder = TempDir::new().unwrap();
        Site { world: folder.path().join("world"), folder }
    }

    pub fn write(&self, path: &str, text: &str) {
        let path = self.world.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(arguments).arg("--world").arg(&self.world).current_dir(&self.folder);
        command
    }

    /// Under the limits that these shell commands set.
    pub fn limited(&self, limits: &str, arguments: &[&str]) -> Command {
        let (mut shell, program) = (Command::new("sh"), self.command(arguments));
        shell.args(["-c", &format!(r#"{limits} && exec "$@""#), "sh", PROGRAM]).args(program.get_args());
        shell
    }

    pub fn run(&self, arguments: &[&str], input: &str) -> Finished {
        finish(&mut self.command(arguments), input)
    }

    /// Returns its standard output.
    #[track_caller]
    pub fn succeeds(&self, arguments: &[&str], input: &str) -> String {
        let Finished { succeeded, out, errors } = self.run(arguments, input);
        assert!(succeeded, "{arguments:?}\n{out}{errors}");
        out
    }

    #[track_caller]
    pub fn prints(&self, arguments: &[&str], input: &str, words: &str) {
        assert_has(&self.succeeds(arguments, input), words);
    }

    #[track_caller]
    pub fn refuses(&self, arguments: &[&str], words: &str) {
        let Finished { succeeded, out, errors } = self.run(arguments, "");
        assert!(!succeeded, "{arguments:?}\n{out}{errors}");
        assert_has(&errors, words);
    }

    pub fn serve(&self, arguments: &[&str]) -> Serving {
        Serving::start(self.command(&["serve"]).args(FREE_PORTS).args(arguments))
    }

    /// Every log file whose name starts so.
    pub fn logs(&self, name: &str) -> String {
        let files = fs::read_dir(self.world.join("logs")).unwrap().map(Result::unwrap);
        let named = files.filter(|file| file.file_name().to_string_lossy().starts_with(name));
        named.map(|file| fs::read_to_string(file.path()).unwrap()).collect()
    }
}

#[track_caller]
pub fn assert_has(text: &str, words: &str) {
    assert!(contains(text, words), "\nexpected: {words}\nseen:\n{text}");
}

#[cfg(unix)]
#[track_caller]
pub fn assert_private(path: &std::path::Path) {
    use std::os::unix::fs::PermissionsExt;

    assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o077, 0, "{}", path.display());
}

pub fn finish(command: &mut Command, input: &str) -> Finished {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Finished { succeeded: output.status.success(), out: text(output.stdout), errors: text(output.stderr) }
}

/// It is killed when this is dropped.
pub struct Serving {
    pub uo: SocketAddr,
    pub telnet: SocketAddr,
    pub metrics: SocketAddr,
    pub ssh: SocketAddr,
    log: Receiver<String>,
    child: Killed,
}

pub struct Killed(pub Child);

impl Drop for Killed {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

impl Serving {
    pub fn start(command: &mut Command) -> Serving {
        let mut child = Killed(command.stdin(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
        let (lines, log) = mpsc::channel();
        let errors = BufReader::new(child.0.stderr.take().unwrap());
        thread::spawn(move || errors.lines().map_while(Result::ok).try_for_each(|line| lines.send(line)));
        let port =
            |sessions| next_with(&log, &format!("for {sessions} on")).rsplit(' ').next().unwrap().parse().unwrap();
        Serving {
            uo: port("UO clients"),
            telnet: port("telnet"),
            metrics: port("metrics"),
            ssh: port("SSH"),
            log,
            child,
        }
    }

    /// Waits for a line of the log.
    #[track_caller]
    pub fn logs(&self, words: &str) -> String {
        next_with(&self.log, words)
    }

    pub fn id(&self) -> u32 {
        self.child.0.id()
    }

    pub fn signal(&self, name: &str) {
        assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", self.id())]).status().unwrap().success());
    }

    pub fn exits_well(mut self) -> bool {
        self.child.0.wait().unwrap().success()
    }

    pub fn get(&self, path: &str) -> String {
        let (mut stream, mut answer) = (TcpStream::connect(self.metrics).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }

    /// A telnet connection that has sent this line.
    pub fn dial(&self, line: &str) -> Caller {
        let mut caller = Caller(TcpStream::connect(self.telnet).unwrap());
        caller.0.set_read_timeout(Some(PATIENCE)).unwrap();
        caller.sends(line);
        caller
    }

    /// In the world, by `create` or `connect`, with the password `open-sesame`.
    #[track_caller]
    pub fn player(&self, verb: &str, name: &str) -> Caller {
        self.player_with(verb, name, "open-sesame")
    }

    #[track_caller]
    pub fn player_with(&self, verb: &str, name: &str, password: &str) -> Caller {
        let caller = self.dial(&format!("{verb} {name} {password}"));
        self.logs(&format!("{name} came in"));
        caller
    }
}

#[track_caller]
fn next_with(log: &Receiver<String>, words: &str) -> String {
    let mut passed = String::new();
    while let Ok(line) = log.recv_timeout(PATIENCE) {
        if contains(&line, words) {
            return line;
        }
        passed.extend([&line, "\n"]);
    }
    panic!("\nexpected in the log: {words}\nseen:\n{passed}");
}

pub struct Caller(pub TcpStream);

impl Caller {
    pub fn sends(&mut self, line: &str) {
        self.0.write_all(format!("{line}\r\n").as_bytes()).unwrap();
    }

    /// Returns all that came until then.
    #[track_caller]
    pub fn reads(&mut self, words: &str) -> String {
        let (mut read, mut bytes) = (String::new(), [0; 4096]);
        while !contains(&read, words) {
            match self.0.read(&mut bytes) {
                Ok(count @ 1..) => read.push_str(&String::from_utf8_lossy(&bytes[..count])),
                _ => panic!("\nexpected: {words}\nseen:\n{read}"),
            }
        }
        read
    }

    #[track_caller]
    pub fn expect(&mut self, line: &str, words: &str) -> String {
        self.sends(line);
        self.reads(words)
    }
}
