//! A record notices that its rules have changed, and can carry them.

use std::fs;

use crate::{common::sow_in, fixtures::folder_with};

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
fn a_record_that_carries_its_rules_needs_no_file_and_keeps_them_when_rewritten() {
    let folder = folder_with(&[("parent.rules", PARENT), ("child.rules", CHILD)]);
    let args = ["replay", "child.rules", "--set", "seeds=1", "--moves", "A", "--ogn", "--carry-rules"];
    let text = sow_in(folder.path(), &args, "").ok();
    fs::write(folder.path().join("child.rules"), "extends kalah").unwrap();
    fs::remove_file(folder.path().join("parent.rules")).unwrap();
    let again = sow_in(folder.path(), &["replay", "--record", "-", "--ogn"], &text);
    assert_eq!((again.stderr.as_str(), &again.stdout), ("", &text));
    let trace = sow_in(folder.path(), &["replay", "--record", "-", "--json"], &text).json();
    assert_eq!(trace["plies"][0]["houses"], serde_json::json!([0, 2, 1, 1, 1, 1]));
}
