//! The flags, the JSON and the exit status of `sow check`.

use crate::common::sow;

#[test]
fn warnings_fail_only_when_denied() {
    let file = "tests/check/bad/unused.rules";
    assert_eq!(sow(&["check", file]).status, 0);
    assert_eq!(sow(&["check", "--deny", "warnings", file]).status, 1);
    assert_eq!(sow(&["check", "--deny", "warnings", "adi"]).status, 0);
    assert_eq!(sow(&["check", "--deny", "all", "adi"]).status, 2);
    assert_eq!(sow(&["check"]).status, 2);
}

#[test]
fn a_missing_file_is_a_diagnostic_and_the_others_are_still_checked() {
    let ran = sow(&["check", "--json", "gone.rules", "tests/check/bad/unused.rules"]);
    let found = &ran.json()["diagnostics"];
    assert_eq!(ran.status, 1);
    assert_eq!((&found[0]["file"], &found[0]["code"]), (&"gone.rules".into(), &"sow::unreadable".into()));
    assert_eq!((&found[1]["severity"], &found[1]["line"]), (&"warning".into(), &7.into()));
}

#[test]
fn a_code_is_explained_with_or_without_its_prefix() {
    let text = sow(&["check", "--explain", "sow::hidden_rule"]).ok();
    assert_eq!(text, sow(&["check", "--explain", "hidden_rule"]).ok());
    insta::assert_snapshot!(text);
    let ran = sow(&["check", "--explain", "sow::hiden_rule"]);
    assert!(ran.status == 1 && ran.stderr.contains("did you mean `hidden_rule`?"), "{ran:?}");
}

#[test]
fn the_witness_command_carries_the_options() {
    let ran =
        sow(&["check", "--deep", "--games", "30", "--set", "seeds=1", "tests/check/deep/no-move.rules"]);
    let line = ran.stderr.lines().find_map(|line| line.trim().strip_prefix("see it: sow ")).unwrap();
    let (command, moves) = line.split_once(" \"").unwrap();
    let args: Vec<_> = command.split(' ').chain([moves.trim_end_matches('"')]).collect();
    assert!(args.contains(&"seeds=1") && sow(&args).ok().contains("stops unfinished"), "{line}");
}
