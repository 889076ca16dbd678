//! The parser is bounded without pest's global call limit.

use pest::Parser;

use super::{codes, diagnostics};

#[derive(pest_derive::Parser)]
#[grammar_inline = "letters = { letter* ~ EOI } letter = { 'a'..'z' }"]
struct Host;

#[test]
fn a_programs_own_parser_is_left_alone() {
    crate::Rules::builtin("kalah").unwrap();
    assert!(Host::parse(Rule::letters, &"a".repeat(100_000)).is_ok());
}

#[test]
fn phrases_that_fail_deep_inside_are_refused() {
    for (phrase, code) in [
        ("the seeds in houses facing houses facing houses holding the smaller of ", "syntax"),
        ("the seeds in houses holding the seeds in houses holding 1 + the smaller of ", "syntax"),
        ("(houses where ", "limit"),
        ("((", "limit"),
    ] {
        let text = format!("extends kalah\nrule deep when {} ! {{ end the game }}", phrase.repeat(24));
        assert_eq!(codes(&diagnostics(&text)), [code], "{phrase}");
    }
}
