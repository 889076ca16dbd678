//! Solitaires, chance, and the constructs that a shortcut could overlook.

use super::{exhaustive, solved};
use crate::{
    Rules,
    study::tests::{changed, unusual_games},
};

#[test]
fn unusual_games_agree() {
    for rules in unusual_games() {
        assert!(exhaustive::compare(&rules) >= 2, "{}", rules.text());
    }
}

#[test]
fn the_known_solitaires_can_be_won() {
    let text = "option width = 2\noption seeds = 2\nplayers 1\nboard line of $width\n\
        start with $seeds seeds in each house\npath shared through own store\nplay from any house\n\
        sow counterclockwise\nrule relay when the last seed makes 2 or more { relay from the house }\n\
        rule missed when the last seed makes 1 { mover loses }\nrule cleared when there is no move { mover wins }";
    for (width, winnable) in [(2, &[4, 5, 7, 8, 10][..]), (4, &[2, 6, 7, 8, 9, 10]), (6, &[4, 5, 8, 9, 10])] {
        let rules = Rules::parse("ruma.rules", text).unwrap().with_option("width", width).unwrap();
        let value = |seeds| solved(&rules.with_option("seeds", seeds).unwrap().start(), false).bounds.value();
        assert_eq!((1..=10).filter(|&seeds| value(seeds) == Some(1)).collect::<Vec<_>>(), winnable);
    }
}

/// Play can go round in circles, so the answers are solved as a graph. Each in turn is the one that wins.
#[test]
fn every_one_of_many_answers_is_tried() {
    for lucky in [1, 150, 300] {
        let text = format!(
            "players 1\nboard line of 2\nstart with 1 0\nplay from any house\nsow counterclockwise\n\
             counter guess lasts the game\n\
             rule won when a move begins and counter guess is {lucky} {{ mover wins }}\n\
             rule ask when the move ends and counter guess is 0 {{\n\
             mover chooses a number from 1 to 300, then set counter guess to the chosen number\n}}"
        );
        assert_eq!(
            solved(&Rules::parse("guess.rules", &text).unwrap().start(), false).bounds.value(),
            Some(1)
        );
    }
}

#[test]
fn chance_is_refused_until_it_has_no_more_to_choose() {
    let deal = "rule deal when the game begins { chance chooses a house, then discard the chosen house }";
    let mut game = changed(&[deal, "replace start with 1 seed in each house"]).start();
    assert!(game.solve(1 << 20, None).unwrap_err().to_string().contains("game of chance"));
    game.play("B").unwrap();
    assert!(exhaustive::agrees(&game));
}
