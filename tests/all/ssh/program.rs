//! The real program: its host key, its ports and telnet's greeting.

use std::fs;

use super::{
    client::{Client, PASSWORD},
    link::Link,
};
use crate::ops::program::{Site, assert_has};

#[tokio::test]
async fn the_host_key_is_made_once_and_telnet_names_the_port() {
    let site = Site::new();
    let server = site.serve(&["--set", "server.password_hash_kib=8"]);
    server.dial("").reads(&format!("ssh -p {} NAME@127.0.0.1", server.ssh.port()));
    let mut link = Link::connect(server.ssh).await.unwrap();
    assert!(link.converse("Mara", &[PASSWORD]).await.unwrap().0);
    let mut mara = Client::without_terminal(link).await;
    server.signal("TERM");
    mara.until_closed().await;
    assert_has(&mara.text(), "The server has stopped");
    assert!(server.exits_well());

    let path = site.world.join("ssh/host_key");
    let key = fs::read_to_string(&path).unwrap();
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(&path).unwrap()) & 0o077, 0);
    let from_windows = format!("\u{FEFF}{}", key.replace('\n', "\r\n"));
    fs::write(&path, &from_windows).unwrap();
    drop(site.serve(&[]));
    assert_eq!(fs::read_to_string(&path).unwrap(), from_windows);
    assert!(!site.logs("liegeward").contains(PASSWORD));

    fs::write(&path, &key[..100]).unwrap();
    site.refuses(&["check"], "cannot use the SSH host key");
    site.refuses(&["serve", "--uo-listen", "off", "--telnet-listen", "off", "--ssh-listen", "127.0.0.1:0"], "host_key");
}

#[test]
fn repl_listens_only_where_a_flag_asks() {
    let site = Site::new();
    assert!(!site.run(&["repl"], "").errors.contains("SSH") && !site.world.join("ssh").exists());
    assert_has(&site.run(&["repl", "--ssh-listen", "127.0.0.1:0"], "").errors, "Listening for SSH");
}
