//! The link over a local socket, as one JSON value to a line: a greeting, its answer, and then batches both ways.

use std::{io, path::Path};

use liegeward_core::{
    host::{Hub, next_connection},
    protocol::{Failure, FrontendKind, Text},
    text::TextFrontend,
};
use liegeward_os::{LocalListener, LocalStream};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, ReadHalf, WriteHalf};

use super::{ConsoleSession, End, ServerEnd, Style};
use crate::ConsoleError;

const VERSION: &str = env!("CARGO_PKG_VERSION");
liegeward_core::messages! {
    OTHER_VERSION("tui-other-version") =
        "the server is version { $server }, and this console is version { $console }";
}

const MAX_REQUEST_BYTES: u64 = 1 << 20;
const MAX_UPDATE_BYTES: u64 = 1 << 28;

#[derive(Serialize, Deserialize)]
struct Greeting {
    version: String,
    as_name: Option<String>,
    style: Style,
}

/// Serves every console that connects as the world's owner, so the socket must be open to the owner alone.
pub async fn accept_consoles(hub: Hub, listener: LocalListener) {
    let frontend = TextFrontend::new(&hub, FrontendKind::Console);
    loop {
        let stream = next_connection("console socket", || listener.accept()).await;
        let frontend = frontend.clone();
        tokio::task::spawn_local(async move {
            if let Err(error) = serve(&frontend, stream).await {
                tracing::warn!("an attached console was dropped: {error}");
            }
        });
    }
}

async fn serve(frontend: &TextFrontend, stream: LocalStream) -> io::Result<()> {
    let mut wire = SocketLink::new(stream, MAX_REQUEST_BYTES);
    let Some(Greeting { version, as_name, style }) = wire.reader.read().await? else { return Ok(()) };
    let session = (OTHER_VERSION.with("server", VERSION).with("console", &version).unless(version == VERSION))
        .and_then(|()| frontend.hub().console_character(as_name.as_deref()))
        .and_then(|character| ConsoleSession::open(frontend, character, style));
    write(&mut wire.writer, &session.as_ref().map(drop).map_err(|failure| failure.message().text())).await?;
    let Ok(session) = session else { return Ok(()) };
    let (console_end, server_end) = super::pair();
    tokio::join!(session.serve(server_end), wire.relay(console_end)).1
}

/// A running server that has let this console in.
pub(crate) struct Server(SocketLink);

impl Server {
    pub async fn connect(socket: &Path, as_name: Option<&str>, style: Style) -> Result<Server, ConsoleError> {
        let stream = liegeward_os::connect_local(socket).await;
        let stream = stream.map_err(|cause| ConsoleError::NoServer { socket: socket.to_owned(), cause })?;
        let mut wire = SocketLink::new(stream, MAX_UPDATE_BYTES);
        write(&mut wire.writer, &Greeting { version: VERSION.to_owned(), as_name: as_name.map(String::from), style })
            .await?;
        wire.reader
            .read::<Result<(), Text>>()
            .await?
            .ok_or(ConsoleError::Disconnected)?
            .map_err(|why| Failure::Refused(why.into()))?;
        Ok(Server(wire))
    }

    /// The console sees a broken link as its end closing, and says so itself.
    pub async fn relay(self, end: ServerEnd) {
        self.0.relay(end).await.ok();
    }
}

struct SocketLink {
    reader: Reader,
    writer: WriteHalf<LocalStream>,
}

struct Reader {
    stream: BufReader<ReadHalf<LocalStream>>,
    max_bytes: u64,
}

impl SocketLink {
    fn new(stream: LocalStream, max_bytes: u64) -> SocketLink {
        let (stream, writer) = tokio::io::split(stream);
        SocketLink { reader: Reader { stream: BufReader::new(stream), max_bytes }, writer }
    }

    /// Passes batches both ways, until the socket or the end closes.
    async fn relay<Out: DeserializeOwned, In: Serialize>(self, end: End<Out, In>) -> io::Result<()> {
        let (SocketLink { mut reader, mut writer }, End { sender, mut receiver }) = (self, end);
        let inward = async {
            while let Some(batch) = reader.read().await? {
                sender.send(batch).await.ok();
            }
            Ok(())
        };
        let outward = async {
            while let Some(batch) = receiver.recv().await {
                // If the peer has gone, its last words are still to be read.
                write(&mut writer, &batch).await.ok();
            }
            Ok(())
        };
        tokio::select! { outcome = inward => outcome, outcome = outward => outcome }
    }
}

impl Reader {
    async fn read<T: DeserializeOwned>(&mut self) -> io::Result<Option<T>> {
        let mut line = Vec::new();
        match (&mut self.stream).take(self.max_bytes).read_until(b'\n', &mut line).await? as u64 {
            0 => Ok(None),
            length if length == self.max_bytes => Err(io::Error::other(format!("a message is over {length} bytes"))),
            _ => Ok(Some(serde_json::from_slice(&line)?)),
        }
    }
}

async fn write(writer: &mut WriteHalf<LocalStream>, value: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    writer.write_all(&line).await
}
