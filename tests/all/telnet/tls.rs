//! The certificates here are self-signed, and their keys guard nothing but these tests.

use std::{
    fs,
    net::{SocketAddr, TcpStream},
    path::PathBuf,
};

use liegeward_telnet::{Server, Tls};
use tokio_rustls::rustls::{
    self, ClientConfig, ClientConnection, RootCertStore, StreamOwned,
    pki_types::{CertificateDer, pem::PemObject},
};

use super::{Client, client::PASSWORD};
use crate::{ops::program::Site, town::Online};

fn fixture(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/all/telnet", name].iter().collect()
}

/// A client that trusts that certificate alone.
#[allow(deprecated, reason = "ring is the provider that we build with")]
fn dial(address: SocketAddr, certificate: &str) -> Client<StreamOwned<ClientConnection, TcpStream>> {
    let mut roots = RootCertStore::empty();
    roots.add(CertificateDer::from_pem_file(fixture(certificate)).unwrap()).unwrap();
    let config = ClientConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
    let config =
        config.with_safe_default_protocol_versions().unwrap().with_root_certificates(roots).with_no_client_auth();
    let connection = ClientConnection::new(config.into(), "localhost".try_into().unwrap()).unwrap();
    Client::over(StreamOwned::new(connection, Client::open(address).stream))
}

#[test]
fn a_player_moves_from_the_plain_port_to_the_tls_port() {
    let online = Online::start(&[]);
    let tls = Tls::load(&fixture("localhost.crt"), &fixture("localhost.key")).unwrap();
    let (plain_listener, handed_over) = tokio::sync::oneshot::channel();
    let plain = online.listen(|_, listener| async { plain_listener.send(listener).unwrap() });
    let secure = online.listen(|hub, listener| async move {
        let server = Server::new(&hub);
        tokio::join!(server.clone().serve(handed_over.await.unwrap(), None), server.serve(listener, Some(tls)))
    });
    let mut first = Client::create(plain, "Mara");

    let mut second = dial(secure, "localhost.crt");
    second.expect(&format!("connect Mara {PASSWORD}"), "where you left off");
    assert!(first.rest().contains("taken over"));
}

#[test]
fn a_wrong_certificate_or_key_is_named() {
    let fault = |certificate, key| Tls::load(&fixture(certificate), &fixture(key)).err().unwrap().to_string();
    assert!(fault("localhost.key", "localhost.key").contains("localhost.key (telnet.tls_certificate)"));
    assert!(fault("localhost.crt", "missing.key").contains("missing.key (telnet.tls_key)"));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix signals")]
fn a_hang_up_brings_in_a_renewed_certificate_and_drops_nobody() {
    let site = Site::new();
    let install =
        |name: &str, fixture_name: &str| site.write(name, &fs::read_to_string(fixture(fixture_name)).unwrap());
    install("certificate.pem", "localhost.crt");
    install("key.pem", "localhost.key");
    let server = site.serve(&["--set", "telnet.tls_listen=127.0.0.1:0"]);
    let secure = server.logs("for telnet over TLS on").rsplit(' ').next().unwrap().parse().unwrap();
    let mut mara = dial(secure, "localhost.crt");
    mara.types(&format!("create Mara {PASSWORD}"));

    install("certificate.pem", "renewed.crt");
    server.signal("HUP");
    server.logs("The old TLS certificate stays in use");
    dial(secure, "localhost.crt").until("Welcome");

    install("key.pem", "renewed.key");
    server.signal("HUP");
    server.logs("The TLS certificate was read again");
    dial(secure, "renewed.crt").until("Welcome");
    mara.expect("time", "It is");
}
