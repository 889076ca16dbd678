//! A round is won by scoring most beyond one's stake.

use sowlang::Player::{North, South};

use crate::fixtures::builtin;

#[test]
fn a_round_of_adi_goes_to_whoever_can_fill_more_houses_than_they_own() {
    let rules = builtin("adi").with_rounds(2);
    for (owners, winner) in
        [("SSSSSSSSNNNN", Some(North)), ("SSSSSSSNNNNN", None), ("SSSSSSNNNNNN", Some(South))]
    {
        let position = format!("1-3-0-0-0-0-2-0-0-0-2-0-20-20-S/owners={owners}/round=2");
        let mut game = rules.start_from(&position).unwrap();
        game.play("A").unwrap();
        let outcome = game.outcome().unwrap();
        assert_eq!((outcome.winner, outcome.scores), (winner, [28, 20]), "{owners}");
    }
}

#[test]
fn the_solver_does_not_take_a_margin_for_a_win_when_the_stakes_differ() {
    let position = "1-3-0-0-0-0-0-0-0-0-2-2-20-20-S/owners=SSSSSSSSSSNN/round=2";
    let answer = crate::common::sow(&["solve", "adi", "--rounds", "2", "--from", position, "--json"]).json();
    assert_eq!(answer["value"], -1);
}
