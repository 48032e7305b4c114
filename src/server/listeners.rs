//! The ports that the server opens.

use std::{io, net::SocketAddr, path::Path, rc::Rc, time::Duration};

use liegeward_core::content::{Settings, settings::server::ServerSettings};
use liegeward_telnet::{SafePorts, Tls};
use socket2::{SockRef, TcpKeepalive};
use tokio::{
    net::{TcpListener, TcpSocket},
    task::spawn_local,
};

use super::{Server, host_key::read_or_make_host_key, off_thread};

/// Room for everyone to come back at once after a restart.
const BACKLOG: u32 = 4096;
/// A quiet link is probed before a router would forget it, and a dead one is noticed.
const KEEPALIVE: TcpKeepalive =
    TcpKeepalive::new().with_time(Duration::from_secs(120)).with_interval(Duration::from_secs(75));

#[derive(Clone, Copy)]
pub(super) enum Port {
    Uo,
    Telnet,
    Tls,
    Ssh,
    Metrics,
}

/// What the command line has to say beyond the settings.
#[derive(Clone, Copy)]
pub struct ListenOptions {
    pub with_tls: bool,
    /// A flag has asked for the SSH port, so the server cannot do without it even if it is the usual one.
    pub needs_ssh: bool,
}

impl Server {
    /// Opens each port of the settings, and says for each where it is or why it could not be opened.
    pub fn listen(self: &Rc<Self>, options: ListenOptions) -> Vec<anyhow::Result<String>> {
        let (settings, telnet) = (&self.hub.content().settings, liegeward_telnet::Server::new(&self.hub));
        let tls_listen = settings.telnet.tls_listen.filter(|_| options.with_tls);
        let ports = [
            (Port::Uo, "UO clients", "--uo-listen", settings.server.uo_listen.0),
            (Port::Telnet, "telnet", "--telnet-listen", settings.server.telnet_listen.0),
            (Port::Metrics, "metrics", "--metrics-listen", settings.server.metrics_listen.0),
            (Port::Ssh, "SSH", "--ssh-listen", settings.server.ssh_listen.0),
            (Port::Tls, "telnet over TLS", "telnet.tls_listen", tls_listen),
        ];
        let (mut outcomes, mut safe_ports) = (Vec::new(), SafePorts::default());
        for (port, clients, key, address) in ports {
            let Some(address) = address else { continue };
            let opened = self.open_port(port, address, &telnet);
            match port {
                Port::Tls => safe_ports.tls = opened.as_ref().ok().copied(),
                Port::Ssh => safe_ports.ssh = opened.as_ref().ok().copied(),
                _ => {}
            }
            let is_optional = !options.needs_ssh && matches!(port, Port::Ssh) && is_usual_for_ssh(address);
            outcomes.push(match opened {
                Ok(bound) => Ok(format!("Listening for {clients} on {bound}")),
                Err(fault) if is_optional && is_taken(&fault) => {
                    Ok(format!("{address} is taken, so the server runs without SSH. {key} chooses another port"))
                }
                Err(fault) => Err(fault.context(format!("cannot listen for {clients} on {address} ({key})"))),
            });
        }
        telnet.recommend(safe_ports);
        outcomes
    }

    /// Both telnet ports share one server, so that a dropped link can resume on either.
    fn open_port(
        self: &Rc<Self>,
        port: Port,
        address: SocketAddr,
        telnet: &liegeward_telnet::Server,
    ) -> anyhow::Result<SocketAddr> {
        let settings = &self.hub.content().settings;
        check_reach(settings, address)?;
        let listener = bind(address)?;
        let bound = listener.local_addr()?;
        self.advertise(port, bound)?;
        match port {
            Port::Uo => spawn_local(liegeward_uo::serve(self.hub.clone(), listener)),
            Port::Telnet => spawn_local(telnet.clone().serve(listener, None)),
            Port::Tls => {
                self.tls.replace(Some(load_tls(&self.home.folder, settings)?));
                spawn_local(telnet.clone().serve(listener, self.tls.borrow().clone()))
            }
            Port::Ssh => {
                let host_key = read_or_make_host_key(&self.home.folder)?;
                tracing::info!("The SSH host key is {}", host_key.fingerprint());
                spawn_local(liegeward_ssh::Server::start(&self.hub, host_key)?.serve(listener))
            }
            Port::Metrics => spawn_local(self.clone().serve_metrics(listener)),
        };
        Ok(bound)
    }

    /// Reads the certificate and key again. If they are of no use, the old ones stay.
    pub(super) async fn renew_certificate(&self) {
        let Some(tls) = self.tls.borrow().clone() else { return };
        let (world, content) = (self.home.folder.clone(), self.hub.content());
        match off_thread(move || load_tls(&world, &content.settings)).await {
            Ok(renewed) => {
                tls.renew(&renewed);
                tracing::info!("The TLS certificate was read again");
            }
            Err(error) => tracing::error!("The old TLS certificate stays in use: {error}"),
        }
    }
}

pub fn load_tls(world: &Path, settings: &Settings) -> anyhow::Result<Tls> {
    Ok(Tls::load(&world.join(&settings.telnet.tls_certificate), &world.join(&settings.telnet.tls_key))?)
}

fn is_usual_for_ssh(address: SocketAddr) -> bool {
    ServerSettings::default().ssh_listen.0 == Some(address)
}

fn is_taken(fault: &anyhow::Error) -> bool {
    fault.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::AddrInUse)
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    liegeward_os::prepare_tcp_listener(&socket, address)?;
    // The connections that it accepts inherit these. Telnet's Synch sends half of a command as urgent data.
    SockRef::from(&socket).set_tcp_keepalive(&KEEPALIVE)?;
    SockRef::from(&socket).set_out_of_band_inline(true)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// The field has no limits and the weakest of password hashes.
fn check_reach(settings: &Settings, address: SocketAddr) -> anyhow::Result<()> {
    let is_allowed = address.ip().is_loopback() || !settings.world.empty_field;
    anyhow::ensure!(is_allowed, "the field for load tests listens on loopback only");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_field_for_load_tests_listens_on_loopback_only() {
        let field = Settings::load(&[Settings::assignment("world.empty_field=true")]).unwrap();
        let allows = |settings, address: &str| check_reach(settings, address.parse().unwrap()).is_ok();
        assert!(allows(&field, "127.0.0.1:0") && allows(&field, "[::1]:0"));
        assert!(!allows(&field, "0.0.0.0:0") && !allows(&field, "[::]:0"));
        assert!(check_reach(&Settings::default(), "0.0.0.0:0".parse().unwrap()).is_ok());
    }
}
