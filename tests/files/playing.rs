//! `sow play`, fed as people and scripts feed it.

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use super::{Folder, RECORD};

const PLAY: &str = "sow play abapa --south human --north human";
const LAST_MOVE: &str = "sow play kalah --from 0-0-0-0-0-1-1-0-0-0-0-0-26-20-S";

fn moves(typed: impl AsRef<[u8]>) -> Vec<String> {
    let trace = Folder::new().with("typed", typed).run(&format!("{PLAY} --json <typed")).json();
    trace["plies"].as_array().unwrap().iter().map(|ply| ply["move"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_move_is_read_as_people_type_it() {
    for typed in [
        "C.",
        "1. C",
        "1.C",
        "\"C\"",
        "“C”",
        "Ｃ",
        "play C",
        "Sow C!",
        "C+0",
        "\u{200b}C\u{a0}",
        "D\nUndo.\nC",
    ] {
        assert_eq!(moves(format!("{typed}\n")), ["C"], "{typed}");
    }
    assert_eq!(moves("c\nYes!\n"), ["C"]);
    assert!(Folder::new().run(&format!("echo C a | {PLAY}")).ok().contains("one move at a time"));
}

#[test]
fn any_line_end_and_a_byte_order_mark_are_read() {
    for typed in ["C\ra\r", "C\r\na", "C\u{2028}a\u{85}"] {
        assert_eq!(moves(typed), ["C", "a"], "{typed:?}");
    }
    let wide: Vec<_> = "\u{feff}C\r\na\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(moves(wide), ["C", "a"]);
}

#[test]
fn a_file_name_may_be_quoted_or_begin_at_home() {
    let folder = Folder::new().with("typed", "C\nsave “my game.ogn”\nSAVE ~/Home.ogn\n");
    folder.run(&format!("HOME=$PWD {PLAY} <typed")).ok();
    assert_eq!(folder.names(), ["Home.ogn", "my game.ogn", "typed"]);
}

#[test]
fn a_pipe_can_save_and_undo_once_the_game_is_over() {
    let folder = Folder::new().with("typed", "F\n\nA\nsave over.ogn\nundo\n");
    assert!(folder.run(&format!("{LAST_MOVE} <typed")).ok().contains("Taken back to before move 1"));
    assert!(folder.run("sow replay --record over.ogn").ok().contains("South wins"));
    assert!(folder.run(&format!("yes F | {LAST_MOVE}")).ok().contains("South wins"));
}

#[test]
#[ignore = "needs python3"]
fn a_terminal_that_closes_without_a_signal_saves_the_game() {
    let driver = "\
import os, pty, subprocess
ours, its = pty.openpty()
game = subprocess.Popen(['sow', 'play', 'abapa', '--north', 'human', '--pace', '0'], stdin=its, stdout=its)
def wait_for(words, seen=b''):
    while words not in seen: seen += os.read(ours, 4096)
wait_for(b'South to move')
os.write(ours, b'A\\r')
wait_for(b'North to move')
os.close(ours)
try: game.wait(60)
finally: game.kill()
";
    let folder = Folder::new().with("driver.py", driver);
    folder.run("TERM=xterm NO_COLOR= python3 driver.py").ok();
    assert!(folder.read("abapa-1.ogn").contains("1. A"));
}

#[test]
fn a_name_that_is_taken_during_the_game_is_left_alone() {
    let folder = Folder::new();
    let mut command = folder.command(&format!("{PLAY} --save game.ogn"));
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains("to move")));
    let folder = folder.with("game.ogn", RECORD);
    child.stdin.take().unwrap().write_all(b"A\n").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert!(folder.read("game.ogn") == RECORD && folder.read("abapa-1.ogn").contains("1. A"));
}
