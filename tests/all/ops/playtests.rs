//! Every script in `tests/playtests`, and the runner itself.

use std::{io, path::Path};

use liegeward::{Shard, playtest};
use liegeward_core::content::ContentFile;

use crate::town::built_in_content;

fn runner() -> playtest::Runner {
    playtest::Runner::new(Shard::default(), built_in_content())
}

fn failure(script: &str) -> String {
    runner().play(&ContentFile::new("story.play", script), Path::new("."), &mut io::sink()).unwrap_err().to_string()
}

/// `PLAYTEST=word` picks the scripts with that word in their path, and shows their transcripts with `--nocapture`.
#[test]
fn every_playtest_passes() {
    let only = std::env::var("PLAYTEST").ok();
    let mut scripts = playtest::scripts_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/playtests"));
    scripts.retain(|path| only.iter().all(|word| path.to_string_lossy().contains(word)));
    let mut transcript = Vec::new();
    let failures: Vec<_> = scripts.iter().filter_map(|path| runner().play_file(path, &mut transcript).err()).collect();
    if only.is_some() {
        println!("{}", String::from_utf8_lossy(&transcript));
    }
    assert!(!scripts.is_empty());
    assert!(failures.is_empty(), "\n{}", failures.iter().map(|fault| format!("{fault}\n\n")).collect::<String>());
}

#[test]
fn a_failure_gives_file_line_expected_and_seen() {
    let error = failure("> say Good morrow\n\n< Good night\n");
    for part in ["story.play:3", "expected: Good night", "seen by Mara", "Good morrow"] {
        assert!(error.contains(part), "{error}");
    }
    assert!(failure("> say Good morrow\n! good  MORROW").contains("forbidden: good  MORROW"));
}

#[test]
fn a_check_reads_only_what_came_since_the_actor_typed() {
    assert!(failure("> say first\n> say second\n< first").contains("story.play:3"));
    assert!(failure("> say first\n< first\nwait 1s\n< first").contains("story.play:4"));
}
