//! No number stops silently: it is exact, or the game is unfinished and says why.

use sowlang::{Game, Outcome, Rules, Simulation};

fn rules(text: &str) -> Rules {
    Rules::parse("test.rules", text).unwrap()
}

/// Plays the first legal move until the game is over.
fn play_out(mut game: Game) -> (Outcome, u32) {
    for moves in 0..200_000 {
        if let Some(outcome) = game.outcome() {
            return (outcome, moves);
        }
        game.play(&game.legal_moves()[0]).unwrap();
    }
    panic!("the game goes on");
}

const ONE_SEED: &str = "board 2 rows of 2\nstart with 1 0 0 0\nplay from any house\nsow counterclockwise
    rule stuck when there is no move { end the game }\n";

#[test]
fn large_counters_decide_games_as_small_ones_do() {
    let totals = |step: u32| {
        let rules = rules(&format!(
            "extends kalah\ncounter turns for each player lasts the game\nscore mover's counter turns
             rule count when a move begins {{ add {step} to mover's counter turns }}"
        ));
        let summary = Simulation::new(&rules).games(200).seed(1).run();
        (summary.wins(sowlang::Player::South), summary.draws())
    };
    assert_eq!(totals(1_000_000), totals(1));
}

#[test]
fn a_counter_or_a_score_past_the_limit_leaves_the_game_unfinished() {
    let growing =
        "counter c lasts the game\nrule grow when the move ends { set counter c to counter c * 1000 + 1 }";
    let (outcome, moves) = play_out(rules(&format!("{ONE_SEED}{growing}")).start());
    assert_eq!((outcome.unfinished, moves), (true, 5));
    assert!(outcome.reason.contains("2147483647"));

    let (outcome, _) = play_out(rules("extends kalah\nscore mover's store * 1000000 * 1000000").start());
    assert_eq!((outcome.unfinished, outcome.winner), (true, None));
}

#[test]
fn sums_beyond_32_bits_are_exact() {
    let rule = "rule third when the move number * 1000000 * 1000000 is more than 2 * 1000000 * 1000000 { end the game }";
    assert_eq!(play_out(rules(&format!("{ONE_SEED}{rule}")).start()).1, 2);
    let huge = format!("extends kalah\nscore mover's store{}", " * 1000000".repeat(6));
    assert_eq!(Rules::parse("test.rules", &huge).unwrap_err().diagnostics()[0].code(), "sow::limit");
}

#[test]
fn moves_are_counted_beyond_16_bits() {
    for (count, moves) in [("the move number is", 69_999), ("the moves since a capture are", 70_000)] {
        let rules = rules(&format!("{ONE_SEED}rule late when {count} 70000 or more {{ end the game }}"));
        assert_eq!(play_out(rules.start()).1, moves);
    }
}

#[test]
fn only_a_files_own_limit_makes_a_relay_endless() {
    let relay = "counter laps lasts a move
        rule far when the last seed lands and counter laps is $laps { end the game }
        rule on when the last seed lands { add 1 to counter laps, then relay from the house }
        rule endless when a relay is endless { north wins }";
    let reason = |laps: u32, limit: &str| {
        play_out(rules(&format!("{ONE_SEED}option laps = {laps}\n{relay}\n{limit}")).start()).0.reason
    };
    assert_eq!(reason(20_000, ""), "far");
    assert_eq!(reason(200_000, ""), "a relay passes the limit of laps");
    assert_eq!(reason(20_000, "relay limit 10000 laps"), "endless");
}

#[test]
fn a_long_history_still_finds_the_third_repetition() {
    let rules = rules(&format!(
        "{ONE_SEED}counter c lasts the game
         rule tick when the move ends {{ set counter c to (counter c + 1) mod 10000 }}
         rule again when a position comes up 3 times {{ end the game }}"
    ));
    assert_eq!(play_out(rules.start()).1, 20_000);
}
