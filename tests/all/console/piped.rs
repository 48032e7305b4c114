//! The line console of the real program, with piped input.

use crate::ops::program::{Site, assert_has};

const REPL: [&str; 5] = ["repl", "--clock", "manual", "--seed", "1"];

#[test]
fn each_line_runs_to_its_end_and_the_output_is_plain() {
    let output = Site::new().succeeds(&REPL, "#go sandbox\nwait 2m\n5n\nsay done");
    assert_has(&output, "You walk 5 tiles north.");
    assert!(output.trim_end().lines().last().unwrap().contains("done"), "{output}");
    assert!(!output.contains(['\x1b', '\r']), "{output:?}");
}

#[test]
fn a_script_saved_on_windows_plays_as_a_clean_one() {
    let [clean, windows] = ["#go sandbox\n#add horse\nlook\n", "\u{FEFF}#go sandbox\r\n#add horse\r\nlook\r\n"];
    let [clean, windows] = [clean, windows].map(|script| Site::new().succeeds(&REPL, script));
    assert_has(&clean, "a horse");
    assert_eq!(windows, clean);
}
