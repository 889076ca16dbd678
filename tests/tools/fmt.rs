use std::fs;

use super::{Folder, utf16};
use crate::fixtures::{UNTIDY, UNUSUAL};

#[test]
fn only_files_that_need_it_are_written() {
    let broken = "GAME  \"x\"\nbord 2 rows of 6\n";
    let folder =
        Folder::new().with("bad.rules", broken).with("tidy.rules", UNUSUAL).with("untidy.rules", UNTIDY);
    let modified = || folder.path("tidy.rules").metadata().unwrap().modified().unwrap();
    let before = modified();
    let checked = folder.sow(&["fmt", "--check", "tidy.rules", "untidy.rules"]);
    assert!(checked.status == 1 && checked.stdout.starts_with("untidy.rules:1: "), "{checked:?}");
    assert_eq!(folder.read("untidy.rules"), UNTIDY);
    let ran = folder.sow(&["fmt", "bad.rules", "missing.rules", "tidy.rules", "untidy.rules"]);
    assert!(
        ran.status == 1 && ran.stderr.contains("board") && ran.stderr.contains("no such file"),
        "{ran:?}"
    );
    assert_eq!((folder.read("bad.rules"), modified()), (broken.to_owned(), before));
    assert_eq!(folder.read("untidy.rules"), sowlang::format("untidy.rules", UNTIDY).unwrap());
}

#[test]
fn windows_files_keep_their_line_ends() {
    let tidy = utf16("game \"ɔ\"\r\nextends adi\r\n", u16::to_le_bytes);
    let untidy = utf16("Game \"ɔ\"\r\nextends adi", u16::to_le_bytes);
    let folder = Folder::new().with("tidy.rules", &tidy).with("untidy.rules", untidy);
    folder.sow(&["fmt", "tidy.rules", "untidy.rules"]).ok();
    assert_eq!(fs::read(folder.path("tidy.rules")).unwrap(), tidy);
    assert_eq!(folder.read("untidy.rules"), "game \"ɔ\"\r\nextends adi\r\n");
}

#[test]
fn a_statement_that_spaces_would_make_too_long_is_left_alone() {
    let text = format!("score 1{}\n", "+1".repeat(600));
    let folder = Folder::new().with("long.rules", &text);
    assert_eq!(folder.sow(&["fmt", "long.rules"]).status, 1);
    assert_eq!(folder.read("long.rules"), text);
}
