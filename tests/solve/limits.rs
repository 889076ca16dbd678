//! Time, memory and stack, on games that are built to strain them.

use std::fs;

use crate::{
    common::sow_in,
    fixtures::{DEEP, LONG_MOVES},
};

fn in_folder(rules: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mine.rules"), rules).unwrap();
    folder
}

#[test]
fn time_holds_in_the_middle_of_a_move() {
    let folder = in_folder(LONG_MOVES);
    let run = |line: &str, input| sow_in(folder.path(), &line.split(' ').collect::<Vec<_>>(), input);
    let answer = run("solve mine.rules --time 0.1 --json", "").json();
    assert_eq!(
        [&answer["stopped"], &answer["exact"]],
        [&serde_json::json!("time"), &serde_json::json!(false)]
    );
    for input in ["go movetime 50", "go infinite\nstop", "setoption name NoiseLevel value 9\ngo movetime 50"]
    {
        assert_eq!(run("uci mine.rules", input).ok(), "bestmove A\n");
    }
}

#[test]
fn the_stack_counts_as_memory() {
    let answer =
        sow_in(in_folder(DEEP).path(), &["solve", "mine.rules", "--memory", "1M", "--json"], "").json();
    assert_eq!(answer["stopped"], "memory");
}

#[cfg(target_os = "linux")]
#[test]
fn a_system_with_less_memory_than_was_allowed_gives_bounds() {
    let counting = "game \"Counting\"\nboard 1 row of 2\nstart with 1 0\nplay from any house\nsow counterclockwise\n\
        counter moves lasts the game\nrule tick when the move ends { add 1 to counter moves }\n\
        rule done when counter moves is 999999 { end the game }";
    let (folder, script) =
        (in_folder(counting), "ulimit -v 150000; exec \"$0\" solve mine.rules --memory 4G --json");
    let ran = std::process::Command::new("sh")
        .args(["-c", script, crate::common::SOW])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(
        ran.status.success() && String::from_utf8_lossy(&ran.stdout).contains("\"stopped\":\"memory\""),
        "{ran:?}"
    );
}
