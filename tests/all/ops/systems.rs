//! What must be the same on Linux, macOS and Windows.

use std::{
    fs::{self, File},
    io::{ErrorKind, Write},
    path::Path,
};

use liegeward::shard::built_in_files;
use liegeward_os::{LocalListener, connect_local, create_private_file, create_private_folder, open_private_file};
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use super::program::Site;

#[test]
fn the_built_in_files_with_crlf_line_ends_play_the_same() {
    let (plain, windows) = (Site::new(), Site::new());
    for (path, text) in built_in_files() {
        windows.write(&path, &text.replace('\n', "\r\n"));
    }
    let input = "look\n#go sandbox\n#add hire_fighter\nhire\nwait 1m\nlook\nmissions\n";
    let play = |site: &Site| site.succeeds(&["repl", "--clock", "manual", "--seed", "1"], input);
    assert_eq!(play(&windows), play(&plain));
    windows.prints(&["check"], "", "is sound");
}

#[test]
fn the_paths_within_a_shard_have_slashes() {
    let path = Path::new("scripts").join("mobiles").join("hireling.lua");
    assert_eq!(liegeward_os::with_slashes(&path), "scripts/mobiles/hireling.lua");
    assert!(built_in_files().any(|(path, _)| path == "scripts/mobiles/hireling.lua"));
}

#[test]
fn no_exported_file_is_named_as_a_windows_device() {
    let stems = ["Con", "aux", "com1", "lpt9", "cone", "com10"].map(liegeward_os::portable_file_stem);
    assert_eq!(stems, ["Con-", "aux-", "com1-", "lpt9-", "cone", "com10"]);
}

#[test]
fn a_private_file_is_made_once_and_can_be_opened_again() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("key");
    create_private_file(&path).unwrap().write_all(b"one").unwrap();
    assert_eq!(create_private_file(&path).unwrap_err().kind(), ErrorKind::AlreadyExists);
    open_private_file(&path, File::options().append(true)).unwrap().write_all(b" two").unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "one two");
}

#[tokio::test]
async fn a_local_socket_replaces_a_leftover_and_delivers_its_last_words() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("sockets/test.sock");
    create_private_folder(path.parent().unwrap()).unwrap();
    assert_eq!(connect_local(&path).await.err().unwrap().kind(), ErrorKind::NotFound);
    fs::write(&path, "left by a server on another system").unwrap();
    assert!(connect_local(&path).await.is_err());

    let listener = LocalListener::bind(&path).unwrap();
    let mut client = connect_local(&path).await.unwrap();
    listener.accept().await.unwrap().write_all(b"farewell").await.unwrap();
    let mut heard = String::new();
    client.read_to_string(&mut heard).await.unwrap();
    assert_eq!(heard, "farewell");
}
