//! `sow play` with chance, answers, named moves and any number of seats.

use crate::{
    common::{Ran, sow_in},
    fixtures::assert_in_order,
};

const GAMBLE: &str = "extends basic\nuse no_move_ends_the_game\nmove save { move again }\n\
    rule gamble when the move ends and the seeds sown are 4 {\n\
      mover chooses a number from 1 to 500, then mover chooses a player\n\
      chance chooses a number from 1 to 1000\n}\n";

/// Runs each command in one folder, where `mine.rules` holds `rules`.
fn run<const N: usize>(rules: &str, commands: [(&str, &str); N]) -> [Ran; N] {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mine.rules"), rules).unwrap();
    commands.map(|(args, input)| sow_in(folder.path(), &args.split(' ').collect::<Vec<_>>(), input))
}

fn lots(text: &str) -> Vec<&str> {
    text.lines().filter_map(|line| Some(line.split_once(". Chance draws ")?.1)).collect()
}

#[test]
fn questions_say_what_is_asked_and_take_plain_answers() {
    let [ran] = run(GAMBLE, [("play mine.rules --north human", "save\nA\n501\n7\nN\n")]);
    assert_in_order(
        &ran.ok(),
        &[
            "South to move: A B C D E F, or the move save",
            "1. South plays save",
            "South, which number will you choose (rule gamble): 1 to 500?",
            "`501` cannot be played: the rule `gamble` asks South to choose",
            "3. South plays =7",
            "South, which player will you choose (rule gamble): south or north?",
            "4. South plays north",
            "5. Chance draws =",
            "North to move",
        ],
    );
}

#[test]
fn a_lot_falls_the_same_after_an_undo_a_detour_or_a_resumption() {
    let [first, resumed, replayed, other] = run(
        GAMBLE,
        [
            (
                "play mine.rules --north human --seed 3 --save a.ogn",
                "A\n7\nN\nundo\nundo\nundo\nsave\nB\n1\nS\nundo\n",
            ),
            ("play --resume a.ogn", "N\n"),
            ("replay mine.rules --seed 3 --moves A,=7,north", ""),
            ("replay mine.rules --seed 4 --moves A,=7,north", ""),
        ],
    )
    .map(Ran::ok);
    let lot = lots(&first)[0];
    assert_eq!([lots(&first), lots(&resumed), lots(&replayed)].concat(), [lot; 4]);
    assert_ne!(lots(&other), [lot]);
    assert!(resumed.contains("North is a person"), "{resumed}");
}

#[test]
fn any_seat_can_be_given_to_a_person_and_is_kept_in_a_saved_game() {
    let rules = "extends basic\nplayers 3\nuse no_move_loses";
    let [first, resumed, wrong] = run(
        rules,
        [
            ("play mine.rules --players random,easy,human --save a.ogn", ""),
            ("play --resume a.ogn", ""),
            ("play mine.rules --north human", ""),
        ],
    );
    let seating =
        "Player 1 is the computer (random), Player 2 is the computer (easy) and Player 3 is a person";
    for ran in [first, resumed] {
        assert_in_order(&ran.ok(), &[seating, "Player 3 to move"]);
    }
    assert!(wrong.status == 2 && wrong.stderr.contains("P1, P2 and P3 with --players"), "{wrong:?}");
}

#[test]
fn a_solitaire_is_won_or_lost() {
    let rules = "players 1\nboard line of 3\nstart with 0 2 1\npath shared through own store\n\
        play from any house\nsow counterclockwise\n\
        rule missed when the last seed lands in any house { mover loses }\n\
        rule cleared when there is no move { mover wins }";
    let [ran] = run(rules, [("play mine.rules", "B\nC\nundo\nundo\nC\nB\nC\n")]);
    assert_in_order(
        &ran.ok(),
        &["The game is lost (missed)", "The game is won (cleared), with a score of 3."],
    );
}
