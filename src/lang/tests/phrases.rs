//! What reads as one thing never runs as another: it means that, or is mended, or is told.

use super::{codes, diagnostics};
use crate::{Folder, Rules, fix};

/// A game that has captures, rounds and an ending, around one more line.
fn game(line: &str) -> String {
    let line = if line.starts_with("when ") { format!("rule test {line}") } else { line.to_owned() };
    format!(
        "extends basic\n{line}\nrule nine when the last seed makes 9 {{ mover captures the house }}\n\
         use no_move_ends_the_round, reset_each_round, take_turns_to_start\n\
         rule enough when the round ends and the round number is 3 {{ end the game }}\n\
         allow no_rule because \"it is only a frame\"\nallow hidden_rule because \"so is this\"\n"
    )
}

/// The rows of a table, cut at ` => `.
fn pairs(table: &str) -> impl Iterator<Item = (&str, &str)> {
    table.lines().filter_map(|line| line.split_once(" => "))
}

#[test]
fn a_phrase_with_one_sensible_reading_has_it() {
    for (written, meant) in pairs(include_str!("phrases/same.txt")) {
        let [one, other] = [written, meant].map(|line| Rules::parse("test.rules", &game(line)).unwrap());
        assert_eq!(codes(one.warnings()), [""; 0], "{written}");
        assert_eq!(one.definition().rules[0], other.definition().rules[0], "{written}");
    }
}

#[test]
fn a_near_miss_is_mended_and_then_has_no_mistakes() {
    for (written, meant) in pairs(include_str!("phrases/mended.txt")) {
        let (mended, _) = fix(&Folder::default().with("test.rules", &game(written)), "test.rules").unwrap();
        assert_eq!(mended, game(meant), "{written}");
        assert_eq!(codes(&diagnostics(&mended)), [""; 0], "{meant}");
    }
}

#[test]
fn a_phrase_with_two_readings_is_told_and_left_as_it_is() {
    for (written, code) in pairs(include_str!("phrases/told.txt")) {
        assert!(codes(&diagnostics(&game(written))).contains(&code), "{written}");
        let (_, changes) = fix(&Folder::default().with("test.rules", &game(written)), "test.rules").unwrap();
        assert_eq!(changes, [], "{written}");
    }
}

#[test]
fn that_player_stays_the_same_in_a_test_of_each() {
    let text = "extends basic\nstart with 3 seeds in south's store\nstart with 9 seeds in north's store\n\
                rule best when either player's store is 2 or more {\n\
                that player wins if each player's store is that player's store or fewer\n}";
    let outcome = Rules::parse("test.rules", text).unwrap().start().outcome().unwrap();
    assert_eq!(outcome.winning_seat, Some(crate::Seat::North));
}

#[test]
fn a_warning_about_a_used_rule_is_placed_on_its_use() {
    let found = diagnostics("extends basic\nuse no_move_loses,\n  relay_from_occupied_houses as relay\n");
    assert_eq!((codes(&found), found[0].line_and_column()), (vec!["no_rule"], Some((3, 3))));
}

#[test]
fn a_loser_with_no_rounds_is_refused_and_mended_to_play_as_it_did() {
    let mended = |rule: &str| {
        let text = format!("extends kalah\nrule test when the move ends {{ {rule} }}");
        assert_eq!(codes(&diagnostics(&text)), ["wrong_moment"]);
        fix(&Folder::default().with("test.rules", &text), "test.rules").unwrap().0
    };
    let kept = mended("loser captures the house");
    assert!(
        kept.ends_with("{ last loser captures the house }") && codes(&diagnostics(&kept)) == ["misleading"]
    );
    assert!(mended("loser loses if the move number is 9").contains("{ trailer loses if"));
}

#[test]
fn a_line_that_begins_with_if_is_told_where_it_belongs() {
    let codes_of = |line: &str| {
        codes(&diagnostics(&game(&format!(
            "when the last seed makes 2 {{\n  mover captures the house\n{line}\n}}"
        ))))
    };
    assert_eq!(codes_of("  if the house is an own house then move again"), ["misleading"]);
    assert_eq!(codes_of("  IF the house is an own house, then move again"), ["misleading"]);
    assert_eq!(codes_of("    if the house is an own house then move again"), ["misleading"]);
    assert_eq!(codes_of("    if the house is an own house, then move again"), [""; 0]);
}
