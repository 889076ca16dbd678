//! Odd files are read as they are meant, or refused with the cause.

use std::fs;

use super::{codes, diagnostics};
use crate::Rules;

#[test]
fn long_chains_and_circles_of_extends_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: String, text: String| fs::write(folder.path().join(name + ".rules"), text).unwrap();
    write("link0".into(), "extends adi".into());
    (1..40).for_each(|nth| write(format!("link{nth}"), format!("extends link{}", nth - 1)));
    write("hen".into(), "extends egg".into());
    write("egg".into(), "extends \"./hen.rules\"".into());
    let load = |name: &str| Rules::load(folder.path().join(name));
    assert!(load("link14.rules").is_ok());
    assert_eq!(codes(load("link39.rules").unwrap_err().diagnostics()), ["limit"]);
    assert_eq!(codes(load("hen.rules").unwrap_err().diagnostics()), ["extends_cycle"]);
}

#[test]
fn absurd_options_are_refused() {
    for (option, value, code) in [
        ("width", "0", "bad_number"),
        ("width", "1000000", "bad_number"),
        ("width", "-1", "option_value"),
        ("seeds", "0", "bad_number"),
        ("seeds", "60000", "limit"),
        ("seeds", "99999999999", "option_value"),
        ("seeds", "4.5", "option_value"),
        ("seeds", "", "option_value"),
        ("sedes", "4", "unknown_name"),
    ] {
        let error = Rules::builtin("adi").unwrap().with_option(option, value).unwrap_err();
        assert!(codes(error.diagnostics()).iter().all(|found| *found == code), "{option}={value}: {error}");
    }
}

#[test]
fn an_indented_rule_is_not_part_of_the_setting_above() {
    let found =
        diagnostics("extends kalah\nreplace sow clockwise\n  rule r when a move begins { move again }");
    assert_eq!(codes(&found), [""; 0]);
}

#[test]
fn columns_count_letters_not_bytes() {
    let found = diagnostics("extends kalah\nrule ɔkɔ_nɛ when the last sed makes 7 { move again }");
    assert_eq!(found[0].line_and_column(), Some((2, 27)));
    let report = found[0].render(false);
    let column =
        |sign: &str| report.lines().rev().find_map(|line| Some(line[..line.find(sign)?].chars().count()));
    assert!(report.contains("test.rules:2:27") && column("sed makes") == column("─┬─"), "{report}");
}
