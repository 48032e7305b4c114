//! `localhost.crt` is self-signed, and its key guards nothing but these tests.

use std::path::PathBuf;

use liegeward_telnet::{Server, Tls};
use tokio_rustls::rustls::{
    self, ClientConfig, ClientConnection, RootCertStore, StreamOwned,
    pki_types::{CertificateDer, pem::PemObject},
};

use super::{Client, client::PASSWORD};
use crate::town::Online;

fn fixture(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/all/telnet", name].iter().collect()
}

#[test]
#[allow(deprecated, reason = "ring is the provider that we build with")]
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

    let mut roots = RootCertStore::empty();
    roots.add(CertificateDer::from_pem_file(fixture("localhost.crt")).unwrap()).unwrap();
    let config = ClientConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
    let config =
        config.with_safe_default_protocol_versions().unwrap().with_root_certificates(roots).with_no_client_auth();
    let connection = ClientConnection::new(config.into(), "localhost".try_into().unwrap()).unwrap();
    let mut second = Client::over(StreamOwned::new(connection, Client::open(secure).stream));
    second.expect(&format!("connect Mara {PASSWORD}"), "where you left off");
    assert!(first.rest().contains("taken over"));
}

#[test]
fn a_wrong_certificate_or_key_is_named() {
    let fault = |certificate, key| Tls::load(&fixture(certificate), &fixture(key)).err().unwrap().to_string();
    assert!(fault("localhost.key", "localhost.key").contains("localhost.key (telnet.tls_certificate)"));
    assert!(fault("localhost.crt", "missing.key").contains("missing.key (telnet.tls_key)"));
}
