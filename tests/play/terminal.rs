//! `sow play` in a real terminal, driven by tmux.

use std::{fs, process::Command, thread, time::Duration};

use tempfile::TempDir;

use super::pipes::BOTH;
use crate::{
    common::SOW,
    fixtures::{assert_in_order, on_board},
};

/// A tmux server of its own, which runs one game between two readings of the terminal's modes.
struct Terminal(TempDir);

impl Terminal {
    fn open(size: [&str; 2], environment: &str, args: &str) -> Self {
        let terminal = Self(tempfile::tempdir().unwrap());
        fs::write(terminal.0.path().join("huge.rules"), on_board(4, 24, 100)).unwrap();
        let script = format!(
            "trap : INT; unset NO_COLOR; stty -g >before; {environment} '{SOW}' play {args}; status=$?; stty -g >after; \
             echo \"exit $status\"; exec cat"
        );
        terminal.tmux(&["new-session", "-d", "-x", size[0], "-y", size[1], "sh", "-c", &script]);
        terminal
    }

    fn tmux(&self, args: &[&str]) -> String {
        let mut command = Command::new("tmux");
        command.args(["-u", "-f", "/dev/null", "-S"]).arg(self.0.path().join("socket")).args(args);
        String::from_utf8(command.current_dir(self.0.path()).output().expect("tmux is on PATH").stdout)
            .unwrap()
    }

    fn press(&self, keys: &[&str]) {
        self.tmux(&[&["send-keys"], keys].concat());
    }

    /// All that has been printed, once it has these words.
    #[track_caller]
    fn wait_for(&self, words: &str) -> String {
        let screen = || self.tmux(&["capture-pane", "-p", "-S", "-"]);
        for _ in 0..600 {
            let text = screen();
            if text.contains(words) {
                return text;
            }
            thread::sleep(Duration::from_millis(50));
        }
        panic!("no `{words}` in:\n{}", screen());
    }

    fn has_styles(&self) -> bool {
        self.tmux(&["capture-pane", "-p", "-e"]).contains('\x1b')
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    #[track_caller]
    fn assert_left_as_it_was(&self) -> String {
        let text = self.wait_for("exit 0");
        assert_eq!(self.read("after"), self.read("before"));
        assert_eq!(self.tmux(&["display", "-p", "#{cursor_flag} #{wrap_flag} #{alternate_on}"]), "1 1 0\n");
        text
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn ctrl_c_in_mid_animation_keeps_the_whole_move() {
    let terminal = Terminal::open(["80", "24"], "", "adi --pace 5000");
    terminal.wait_for("South to move");
    assert!(terminal.has_styles());
    terminal.press(&["A", "Enter"]);
    assert!(!terminal.wait_for("in hand: 4").contains("Lap 2"));
    terminal.press(&["C-c"]);
    let text = terminal.assert_left_as_it_was();
    assert_in_order(&text, &["╭─ 2 ─╮╭─ 7 ─╮╭─ 1 ─╮╭─ 6 ─╮╭─ 1 ─╮╭─ 6 ─╮", "--resume adi-1.ogn"]);
    assert!(terminal.read("adi-1.ogn").ends_with("1. A\n"));
}

#[test]
#[ignore = "needs tmux"]
fn a_key_skips_the_sowing_and_typing_ahead_is_kept() {
    let terminal = Terminal::open(["80", "24"], "", &format!("adi {BOTH} --pace 5000"));
    terminal.wait_for("South to move");
    terminal.press(&["Z", "BSpace", "A", "Enter"]);
    terminal.wait_for("Space skips");
    terminal.press(&["Space"]);
    terminal.wait_for("North to move");
    terminal.press(&["a", "Enter", "undo", "Enter", "pace fast", "Enter"]);
    terminal.wait_for("60 milliseconds");
    terminal.press(&["C-d"]);
    let text = terminal.assert_left_as_it_was();
    assert_in_order(&text, &["Lap 5", "2. North plays a", "Taken back", "adi-1.ogn"]);
    assert_eq!(text.matches("North's store").count(), 1, "the board is redrawn in place:\n{text}");
}

#[test]
#[ignore = "needs tmux"]
fn a_finished_game_can_still_be_saved() {
    let terminal = Terminal::open(["80", "24"], "", "kalah --pace 0 --from 0-0-0-0-0-1-1-0-0-0-0-0-26-20-S");
    terminal.wait_for("South to move");
    terminal.press(&["F", "Enter"]);
    terminal.wait_for("Enter to leave");
    terminal.press(&["save", "Enter", "Enter"]);
    assert_in_order(&terminal.assert_left_as_it_was(), &["South wins", "saved in kalah-1.ogn"]);
}

#[test]
#[ignore = "needs tmux"]
fn a_board_wider_than_the_terminal_is_shown_whole() {
    let terminal = Terminal::open(["80", "30"], "", "huge.rules");
    let text = terminal.wait_for("South to move");
    assert_eq!(text.matches("(100)").count(), 96, "{text}");
    terminal.press(&["quit", "Enter"]);
    terminal.assert_left_as_it_was();
}

#[test]
#[ignore = "needs tmux"]
fn a_terminal_can_be_plain() {
    for (environment, flag) in [("NO_COLOR=1", ""), ("TERM=dumb", ""), ("", "--plain")] {
        let terminal = Terminal::open(["80", "24"], environment, &format!("adi {BOTH} --pace 5000 {flag}"));
        terminal.wait_for("South to move");
        terminal.press(&["A", "Enter"]);
        terminal.wait_for("North to move");
        assert!(!terminal.has_styles());
        terminal.press(&["C-c"]);
        assert!(terminal.assert_left_as_it_was().contains("adi-1.ogn"));
    }
}
