//! Text as editors save it.

use std::fs;

use sowlang::Rules;

use super::Folder;

#[test]
fn a_file_that_is_not_utf8_plays_with_one_warning() {
    let folder = Folder::new()
        .with("m.rules", b"GAME \"Mine\"\r\n# CAF\xc9\r\nextends kalah\r\n")
        .with("child.rules", "game \"Child\"\nextends m\n")
        .with("k.ogn", b"[Variant \"abapa\"]\n[South \"Ren\xe9\"]\n1. F f\n");
    for (command, file) in [
        ("check m.rules", "m.rules"),
        ("describe child.rules", "m.rules"),
        ("simulate child.rules --games 1", "m.rules"),
        ("diff m.rules child.rules", "m.rules"),
        ("replay --record k.ogn", "k.ogn"),
    ] {
        let ran = folder.run(&format!("sow {command}"));
        assert_eq!(ran.stderr.matches(&format!("line 2 of {file} is not UTF-8")).count(), 1, "{ran:?}");
        assert!(ran.status == 0 && ran.stderr.contains("save the file as UTF-8"), "{ran:?}");
    }
    let checked = folder.run("sow check child.rules --json --deny warnings");
    let warning = &checked.json()["diagnostics"][0];
    assert!(checked.status == 1 && warning["line"] == 2 && warning["column"] == 6, "{checked:?}");
}

#[test]
fn a_file_that_is_not_utf8_is_never_rewritten() {
    let record = b"[Variant \"abapa\"]\n[South \"Ren\xe9\"]\n1. F f\n";
    let folder = Folder::new()
        .with("m.rules", b"GAME \"\xd2\xee\xe3\xf3\xe7\"\nextends kalah\n")
        .with("k.ogn", record);
    folder.assert_refuses("sow fmt m.rules", "line 1 of m.rules is not UTF-8, so the file is left");
    folder.assert_refuses("sow replay --record k.ogn --ogn k.ogn", "would be lost");
    folder.assert_refuses("sow play --resume k.ogn --save k.ogn", "would be lost");
    assert!(folder.run("printf 'B\\nsave\\n' | sow play --resume k.ogn").ok().contains("abapa-1.ogn"));
    assert_eq!(fs::read(folder.path("k.ogn")).unwrap(), record);
}

#[test]
fn letters_of_another_encoding_may_stand_in_names_and_comments() {
    let rules =
        b"game \"x\"\nextends kalah\n# \xc2\x85 \xc2\x92 \xe2\xee\xf2\noption \xe9t\xe9 = 9\nset seeds = 3\n\
                  rule r\xe9colte when the last seed makes $\xe9t\xe9 { move again }\n";
    let folder = Folder::new().with("m.rules", rules);
    assert!(folder.run("sow replay m.rules").ok().contains("3-3-3-3-3-3-3-3-3-3-3-3-0-0-S"));
}

#[test]
fn every_line_end_ends_a_comment() {
    for end in ["\r", "\r\n", "\u{b}", "\u{c}", "\u{85}", "\u{2028}", "\u{2029}"] {
        let text = ["game \"Three\"", "extends kalah", "# fewer", "set seeds = 3"].join(end);
        assert_eq!(Rules::parse("three.rules", &text).unwrap().start().houses(), [3; 12], "{end:?}");
    }
}
