//! A connection's half on the SSH thread: the protocol, and the console that runs inside it.

use std::{future::pending, net, sync::Arc, time::Duration};

use liegeward_tui::{
    link::Style,
    remote::{Client, Ending, Input},
};
use russh::{
    ChannelMsg, ChannelReadHalf, Error, MethodSet, SshId,
    server::{self, Config},
};
use tokio::{
    io::AsyncWriteExt,
    net::TcpStream,
    sync::{mpsc, oneshot},
};

use crate::{
    HostKey,
    calls::{Call, Caller, Entered},
    handler::{Handler, METHODS, Start},
};

/// What a client may send ahead of what its console has read.
const WINDOW_BYTES: u32 = 1 << 16;
const INPUT_PIECE_BYTES: usize = 1024;
/// Each key that a client's agent offers counts as one.
const MOST_LOGIN_ATTEMPTS: usize = 20;
const STANDARD_ERROR: Option<u32> = Some(1);

pub fn config(host_key: HostKey) -> Config {
    let mut config = Config::default();
    config.server_id = SshId::Standard("SSH-2.0-Liegeward".into());
    config.keys = vec![host_key.0];
    config.methods = MethodSet::from(METHODS);
    config.max_auth_attempts = MOST_LOGIN_ATTEMPTS;
    config.window_size = WINDOW_BYTES;
    config.max_channels = 1;
    // The limits on guessing and on idling are the hub's, as for telnet.
    config.auth_rejection_time = Duration::ZERO;
    config.inactivity_timeout = None;
    config
}

/// Until the client goes away.
pub async fn run(config: Arc<Config>, stream: net::TcpStream, caller: Caller, most_unsent: usize) -> Result<(), Error> {
    let (starter, started) = oneshot::channel();
    let handler = Handler::new(caller.clone(), starter);
    let (_, protocol) = server::start_stream(config, TcpStream::from_std(stream)?, handler).await?;
    let console = async {
        if let Ok(start) = started.await {
            run_console(start, &caller, most_unsent).await?;
        }
        // The protocol has yet to deliver the last words.
        pending().await
    };
    tokio::select! {
        biased;
        ended = console => ended,
        ended = protocol => ended,
    }
}

async fn run_console(start: Start, caller: &Caller, most_unsent: usize) -> Result<(), Error> {
    let Start { channel, terminal, is_dumb, command } = start;
    let (reader, writer) = channel.split();
    let (typist, typed) = mpsc::channel(1);
    let mut client = Client::new(typed, Box::pin(writer.make_writer()), terminal, most_unsent);
    let mut errors = Box::pin(writer.make_writer_ext(STANDARD_ERROR));
    let mut style = match terminal {
        _ if command.is_some() => Style::OneCommand,
        None => Style::Piped,
        Some(_) if is_dumb => Style::Editor,
        Some(_) => Style::FullScreen,
    };
    let consoles = async {
        loop {
            let columns = client.columns();
            let ending = match caller.call(|reply| Call::Enter { style, columns, reply }).await? {
                Ok(Entered { end, style: Style::FullScreen }) => client.full_screen(end).await?,
                Ok(Entered { end, style: Style::Editor }) => client.edit(end).await?,
                Ok(Entered { end, style: Style::Piped }) => client.pipe(end).await?,
                Ok(Entered { end, style: Style::OneCommand }) => {
                    client.run_command(end, command.clone().unwrap_or_default(), &mut errors).await?
                }
                Err(refusal) => {
                    let text: String = refusal.iter().map(|line| client.plain_text(line)).collect();
                    errors.write_all(text.as_bytes()).await?;
                    Ending::Refused
                }
            };
            if ending != Ending::WantsLineConsole {
                client.close().await?;
                return Ok::<_, Error>(ending);
            }
            style = Style::Editor;
        }
    };
    let ending = tokio::select! {
        ending = consoles => ending?,
        () = pass_input(reader, typist) => return Err(Error::Disconnect),
    };
    writer.exit_status(u32::from(ending == Ending::Refused)).await?;
    writer.eof().await?;
    writer.close().await
}

/// Until the client closes the channel. While the console is behind, the channel is left unread.
async fn pass_input(mut reader: ChannelReadHalf, typist: mpsc::Sender<Input>) {
    let mut typist = Some(typist);
    while let Some(message) = reader.wait().await {
        match (message, &typist) {
            (ChannelMsg::Data { data }, Some(typist)) => {
                for piece in data.chunks(INPUT_PIECE_BYTES) {
                    typist.send(Input::Bytes(piece.to_vec())).await.ok();
                }
            }
            (ChannelMsg::WindowChange { col_width, row_height, .. }, Some(typist)) => {
                typist.send(Input::Resize { columns: col_width, rows: row_height }).await.ok();
            }
            (ChannelMsg::Eof, _) => typist = None,
            (ChannelMsg::Close, _) => return,
            _ => {}
        }
    }
}
