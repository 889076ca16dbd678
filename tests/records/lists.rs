//! Names of variants and lists of moves, as `sow replay` takes them.

use crate::{
    common::{sow, sow_in},
    fixtures::folder_with,
};

#[test]
fn the_command_points_at_the_move() {
    let ran = sow(&["replay", "abapa", "--moves", "1. F e 2. e b"]);
    assert_eq!((ran.status, ran.stdout.as_str()), (1, ""));
    insta::assert_snapshot!(ran.stderr);
}

#[test]
fn a_file_of_the_users_wins_over_another_name() {
    let folder = folder_with(&[("mancala.rules", b"extends hus\n")]);
    assert_eq!(sow_in(folder.path(), &["replay", "mancala", "--json"], "").json()["variant"], "mancala");
}

#[test]
fn a_list_that_is_legal_in_a_namesake_says_so() {
    let list = sow_in(".".as_ref(), &["replay", "oware", "--moves", "B e D c"], "");
    assert!(list.status == 1 && list.stderr.contains("a legal game of `abapa`"), "{list:?}");
}

#[test]
fn a_notation_can_be_named() {
    for (notation, moves) in [("numbers", "1. E d 2. B"), ("FROM-ZERO", "1. F e 2. C")] {
        let text = sow(&["replay", "abapa", "--moves", "5 4 2", "--notation", notation, "--ogn"]).ok();
        assert_eq!(text.lines().last(), Some(moves));
    }
}

#[test]
fn a_list_goes_on_from_a_record() {
    let ran =
        sow_in(".".as_ref(), &["replay", "kalah", "--record", "-", "--moves", "1 {then} 3", "--ogn"], "C");
    assert!(ran.ok().ends_with("1. C+1 A { then } 2. c+1\n"));
}
