//! The tools that rewrite a file, or put a game into words and pictures, take every game.

use super::{
    GENERATED,
    generate::{Random, parse, test_each},
    play::any_move,
};
use crate::lang::{fix::fix, format::format};

#[test]
fn formatting_keeps_the_meaning_and_need_be_done_only_once() {
    test_each(GENERATED.iter().step_by(5), |rules, _| {
        let tidy = parse(&format(rules.source()).unwrap()).unwrap();
        assert_eq!(tidy.fingerprint(), rules.fingerprint());
        assert!(tidy.definition() == rules.definition(), "this means something else:\n{}", tidy.text());
        assert_eq!(format(tidy.source()).unwrap(), tidy.text());
    });
}

#[test]
fn a_clean_file_is_not_fixed() {
    let clean = GENERATED.iter().step_by(5).filter(|file| file.rules.warnings().is_empty());
    test_each(clean, |rules, _| {
        let (fixed, changes) = fix(rules.source(), &[], &**rules.files());
        assert_eq!((fixed.text.as_str(), changes), (rules.text(), Vec::new()));
    });
}

#[test]
fn every_game_is_described_and_narrated() {
    test_each(GENERATED.iter().step_by(3), |rules, seed| {
        assert!(rules.describe().contains(rules.title()));
        let (mut game, mut random) = (rules.start(), Random::new(seed));
        while game.to_move().is_some() && game.played() < 12 {
            let (choice, mut silent) = (any_move(&game, &mut random), game.clone());
            silent.make(choice);
            game.narrate(&game.name(choice)).unwrap();
            assert!(game.state() == silent.state(), "narration changes the game");
        }
        assert!(!game.draw().is_empty() && game.svg().contains("</svg>"));
    });
}
