//! No game is lost, and no file is written over.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Command, Stdio},
};

use super::pipes::BOTH;
use crate::{
    common::{SOW, sow_in},
    fixtures::{assert_in_order, between},
};

fn play(folder: &Path, args: &str, input: &str) -> String {
    sow_in(folder, &format!("play {args}").split(' ').collect::<Vec<_>>(), input).ok()
}

fn files(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn leaving_saves_to_a_new_file_that_resumes_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("adi-1.ogn"), "precious").unwrap();
    let before =
        play(folder, "adi --set seeds=3 --rounds 2 --first N --level easy --seed 9", "A\nB\nC\nboard\n");
    assert!(before.ends_with("The game is saved in adi-2.ogn. To go on: sow play --resume adi-2.ogn\n"));
    assert_eq!(fs::read_to_string(folder.join("adi-1.ogn")).unwrap(), "precious");

    let after = play(folder, "--resume adi-2.ogn", "board\nquit\n");
    assert_in_order(
        &after,
        &["Adi (seeds=3). South is a person, and North is the computer (easy). Seed 9.", "adi-2.ogn"],
    );
    assert_eq!(between(&after, "Position: ", "\n"), between(&before, "Position: ", "\n"));
    assert_eq!(files(folder), ["adi-1.ogn", "adi-2.ogn"]);
    assert!(play(folder, "adi --resume adi-2.ogn --level hard", "").contains("(hard)"));
}

#[test]
fn nothing_is_saved_before_a_move_or_after_the_end_unless_asked() {
    let folder = tempfile::tempdir().unwrap();
    play(folder.path(), "adi", "hint\nquit\n");
    play(folder.path(), "kalah --south random --north random", "");
    assert!(files(folder.path()).is_empty());
    let whole = play(folder.path(), "kalah --south easy --north random --seed 1 --save whole.ogn", "");
    let result = whole.lines().find(|line| line.contains("South has")).unwrap().trim();
    assert!(play(folder.path(), "--resume whole.ogn", "").contains(result));
    assert_eq!(files(folder.path()), ["whole.ogn"]);
}

#[test]
fn save_asks_before_it_replaces_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    ["kept", "my game"].iter().for_each(|name| fs::write(folder.path().join(name), "precious").unwrap());
    let text = play(
        folder.path(),
        &format!("abapa {BOTH}"),
        "A\nsave kept\nno\nsave no/game\nsave my game\nyes\na\nsave\n",
    );
    assert_in_order(
        &text,
        &["kept exists already. Replace it?", "Not saved: cannot write", "--resume 'my game'"],
    );
    assert_eq!(read("kept"), "precious");
    assert!(read("my game").contains("1. A a"));
    assert_eq!(files(folder.path()), ["kept", "my game"]);
}

#[test]
fn another_programs_record_keeps_its_names_and_comments() {
    let folder = tempfile::tempdir().unwrap();
    let (path, game) =
        (folder.path().join("club.ogn"), "[Variant \"abapa\"]\n[South \"Ama\"]\n\n1. F { bold } f\n");
    fs::write(&path, game).unwrap();
    play(folder.path(), "--resume club.ogn --save club.ogn --north human", "B\n");
    assert_in_order(&fs::read_to_string(&path).unwrap(), &["[South \"Ama\"]", "F { bold } f 2. B"]);

    fs::write(&path, [game, game].join("\n")).unwrap();
    assert_eq!(sow_in(folder.path(), &["play", "--resume", "club.ogn", "--save", "club.ogn"], "").status, 1);
    assert!(play(folder.path(), "--resume club.ogn", "").contains("the last of the file's 2 games"));
}

#[cfg(unix)]
#[test]
fn an_interrupt_saves_the_game_while_waiting_or_thinking() {
    for (north, cue) in [("human", "North to move"), ("alphabeta:64", "South 0")] {
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new(SOW);
        command.args(["play", "abapa", "--north", north]).current_dir(folder.path());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(b"A\n").unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        assert!(lines.any(|line| line.contains("1. South plays A")) && lines.any(|line| line.contains(cue)));
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        assert!(lines.last().unwrap().contains("--resume abapa-1.ogn"));
        assert!(child.wait().unwrap().success());
        assert!(fs::read_to_string(folder.path().join("abapa-1.ogn")).unwrap().contains("1. A"));
    }
}

#[test]
fn a_closed_output_loses_no_game() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(SOW);
    command.args(["play", "abapa"]).current_dir(folder.path()).stderr(Stdio::piped());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    assert!(
        BufReader::new(child.stdout.take().unwrap()).lines().any(|line| line.unwrap().contains("to move"))
    );
    child.stdin.take().unwrap().write_all(b"A\n").unwrap();
    assert!(String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap().contains("abapa-1.ogn"));
    assert_eq!(files(folder.path()), ["abapa-1.ogn"]);
}
