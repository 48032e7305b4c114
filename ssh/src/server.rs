//! Accepts connections on the world's thread, and hands each to the SSH thread.

use std::{
    io,
    net::{self, IpAddr},
    rc::Rc,
    sync::Arc,
    thread,
    time::Duration,
};

use liegeward_core::{
    host::{Hub, Limiter, next_connection},
    protocol::FrontendKind,
    text::TextFrontend,
};
use russh::server::Config;
use tokio::{
    io::AsyncWriteExt,
    net::{TcpListener, TcpStream},
    runtime,
    sync::mpsc,
    task::{LocalSet, spawn_local},
    time::timeout,
};

use crate::{HostKey, attendant::Attendant, calls::Caller, connection, time_share};

const TIME_TO_REFUSE: Duration = Duration::from_secs(1);

/// A connection on its way to the SSH thread.
struct Arrival {
    stream: net::TcpStream,
    caller: Caller,
    most_unsent: usize,
}

/// The SSH thread ends when the last clone is dropped.
#[derive(Clone)]
pub struct Server {
    frontend: TextFrontend,
    arrivals: mpsc::UnboundedSender<Arrival>,
}

impl Server {
    pub fn start(hub: &Hub, host_key: HostKey) -> io::Result<Server> {
        let (arrivals, arrived) = mpsc::unbounded_channel();
        let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
        let config = Arc::new(connection::config(host_key));
        let work = move || LocalSet::new().block_on(&runtime, run_connections(config, arrived));
        thread::Builder::new().name("ssh".to_owned()).spawn(work)?;
        Ok(Server { frontend: TextFrontend::new(hub, FrontendKind::Ssh), arrivals })
    }

    /// Serves a port for ever. It must run on the world's thread, inside a `LocalSet`.
    pub async fn serve(self, listener: TcpListener) {
        loop {
            let (stream, peer) = next_connection("SSH", || listener.accept()).await;
            spawn_local(self.clone().admit(stream, peer.ip()));
        }
    }

    async fn admit(self, mut stream: TcpStream, address: IpAddr) -> io::Result<()> {
        let hub = self.frontend.hub();
        let _permit = match hub.admit(address) {
            Ok(permit) => permit,
            // The protocol allows lines of text before a server's version.
            Err(refusal) => {
                return timeout(TIME_TO_REFUSE, stream.write_all(format!("{refusal}\r\n").as_bytes())).await?;
            }
        };
        stream.set_nodelay(true)?;
        let (caller, calls) = mpsc::channel(1);
        let most_unsent = hub.content().settings.limits.queued_output_bytes();
        self.arrivals.send(Arrival { stream: stream.into_std()?, caller: Caller(caller), most_unsent }).ok();
        let limiter = Rc::new(Limiter::new(hub));
        limiter.run(Attendant::new(self.frontend.clone(), address, limiter.clone()).attend(calls)).await;
        Ok(())
    }
}

async fn run_connections(config: Arc<Config>, mut arrived: mpsc::UnboundedReceiver<Arrival>) {
    while let Some(Arrival { stream, caller, most_unsent }) = arrived.recv().await {
        let connection = connection::run(config.clone(), stream, caller.clone(), most_unsent);
        spawn_local(async move {
            tokio::select! {
                ended = time_share::run(connection) => {
                    if let Err(error) = ended {
                        tracing::debug!("an SSH connection ended: {error}");
                    }
                }
                () = caller.hung_up() => {}
            }
        });
    }
}
