//! A record notices that its rules have changed, and can carry them.

use std::fs;

use sowlang::game::{records, records::Request};

use super::{common::sow_in, folder_with, read_abapa, read_as, rules};

const PARENT: &[u8] = "game \"Ɛ | 100%\"\nextends abapa\nset width = 3\n".as_bytes();
const CHILD: &[u8] = b"extends parent\nset seeds = 2\n";

#[test]
fn a_change_to_the_rules_is_warned_of_and_a_new_comment_is_not() {
    let folder = folder_with(&[("parent.rules", PARENT), ("child.rules", CHILD)]);
    let replay = |args: &[&str]| sow_in(folder.path(), &[&["replay"], args].concat(), "");
    replay(&["child.rules", "--moves", "A", "-o", "game.ogn"]).ok();
    for (text, is_changed) in
        [("# new\nextends abapa\nset  width = 3", false), ("extends abapa\nset width = 4", true)]
    {
        fs::write(folder.path().join("parent.rules"), text).unwrap();
        for args in
            [&["game.ogn"][..], &["child.rules", "--record", "game.ogn"], &["game.ogn", "--set", "seeds=3"]]
        {
            let ran = replay(args);
            assert_eq!((ran.status, ran.stderr.contains("have changed")), (0, is_changed), "{ran:?}");
        }
    }
}

#[test]
fn a_fingerprint_of_an_unknown_version_is_not_compared() {
    for (fingerprint, warnings) in [("1:00", 1), ("2:00", 0), ("00", 0)] {
        let text = format!("[SowFingerprint \"{fingerprint}\"] F");
        assert_eq!(read_abapa(&text).unwrap()[0].warnings.len(), warnings);
    }
}

#[test]
fn a_record_that_carries_its_rules_needs_no_file_and_keeps_them_when_rewritten() {
    let folder = folder_with(&[("parent.rules", PARENT), ("child.rules", CHILD)]);
    let args = ["replay", "child.rules", "--set", "seeds=1", "--moves", "A", "--ogn", "--carry-rules"];
    let text = sow_in(folder.path(), &args, "").ok();
    fs::write(folder.path().join("child.rules"), "extends kalah").unwrap();
    fs::remove_file(folder.path().join("parent.rules")).unwrap();
    let again = sow_in(folder.path(), &["replay", "--record", "-", "--ogn"], &text);
    assert_eq!((again.stderr.as_str(), &again.stdout), ("", &text));
    assert_eq!(read_as(&text, &Request::default()).unwrap()[0].end().houses(), [0, 2, 1, 1, 1, 1]);
}

#[test]
fn carried_rules_that_are_damaged_are_refused() {
    for value in ["a", "a.rules|%00", "a.rules|nonsense", "a.rules|extends ../secret"] {
        let text = format!("[SowRules \"{value}\"]\n{}", records::write(&rules("kalah").start(), &[], &[]));
        assert!(read_as(&text, &Request::default()).is_err(), "{value}");
    }
}
