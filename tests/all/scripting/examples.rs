//! The playtests of the shard in `examples/`.

use std::{io, path::Path, sync::Arc};

use liegeward::{Shard, playtest};

#[test]
fn every_example_passes_its_playtest() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples");
    let shard = Shard { folders: vec![folder.clone()], ..Shard::default() };
    let content = Arc::new(shard.load(None).unwrap_or_else(|fault| panic!("{fault}")));
    let scripts = playtest::scripts_in(&folder.join("tests"));
    assert!(scripts.len() >= 4);
    let mut failures = String::new();
    for script in scripts {
        if let Err(fault) = playtest::Runner::new(shard.clone(), content.clone()).play_file(&script, &mut io::sink()) {
            failures += &format!("\n{fault}\n");
        }
    }
    assert!(failures.is_empty(), "{failures}");
}
