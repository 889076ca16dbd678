//! `sow check --fix`

use std::fs;

use crate::common::{Ran, sow_in};

fn mend(written: &[u8], more: &[&str]) -> (Ran, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.rules");
    fs::write(&path, written).unwrap();
    let ran = sow_in(folder.path(), &[&["check", "--fix", "mine.rules"], more].concat(), "");
    (ran, fs::read(path).unwrap())
}

#[test]
fn comments_layout_and_line_ends_are_kept() {
    let file = |test: &str, verb: &str| {
        format!(
            "extends   kalah # ɔ\r\n\r\nrule r when the last seed makes {test} {{\r\n\tmover {verb} the house\r\n}}"
        )
    };
    let (ran, after) = mend(file("at least 9", "takes").as_bytes(), &["--json"]);
    assert_eq!(String::from_utf8(after).unwrap(), file("9 or more", "captures"));
    let last = &ran.json()["fixed"][1];
    assert_eq!(
        (ran.status, &last["line"], &last["new"]),
        (0, &4.into(), &"\tmover captures the house".into())
    );
}

#[test]
fn what_has_no_certain_remedy_is_reported_and_left() {
    let written = b"extends kalah\nrule r when the move ends { either player wins }\n";
    let (ran, after) = mend(written, &[]);
    assert_eq!((ran.status, &after[..]), (1, &written[..]));
}

#[test]
fn a_file_that_is_not_utf8_is_never_rewritten() {
    let written = b"extends kalah # caf\xe9\nrule r when the last seed makes at least 9 { move again }\n";
    let (ran, after) = mend(written, &[]);
    assert_eq!((ran.status, &after[..]), (1, &written[..]));
    assert!(ran.stderr.contains("left as it is"), "{ran:?}");
}
