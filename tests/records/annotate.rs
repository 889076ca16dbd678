//! `sow annotate`

use crate::{
    common::{Ran, sow, sow_in},
    fixtures::{assert_in_order, folder_with, play_randomly, rules},
};

fn annotate(text: &str, more: &[&str]) -> Ran {
    sow_in(".".as_ref(), &[&["annotate", "-"], more].concat(), text)
}

/// After `B e D`, North's `c` captures two seeds, and `a` none.
const MISSED: &str = "[Variant \"abapa\"] [Club \"Tema\"] {mine} 1. B e 2. D a {hasty} (2... b)";

#[test]
fn a_missed_capture_is_marked_and_the_users_own_words_are_kept() {
    let text = annotate(MISSED, &["--depth", "1", "--threshold", "2"]).ok().replace('\n', " ");
    let kept = "1. B e 2. D a?? { sow: blunder. c is better by ";
    assert_in_order(&text, &["[Club \"Tema\"]", "[Preface \"mine\"]", kept, ". hasty } (2... b)"]);
    assert_eq!(text.matches('{').count(), 1, "{text}");
}

#[test]
fn a_second_review_replaces_the_first() {
    let (strict, lenient) = (["--depth", "1", "--threshold", "2"], ["--depth", "1", "--threshold", "9"]);
    for text in [MISSED.to_owned(), MISSED.replace("D a", "D a??")] {
        let once = annotate(&text, &strict).ok();
        assert_eq!(once.matches("??").count(), 1, "{once}");
        assert_eq!(annotate(&once, &strict).ok(), once);
        assert_eq!(annotate(&once, &lenient).ok(), annotate(&text, &lenient).ok());
    }
}

#[test]
fn a_missed_win_is_a_blunder_whatever_the_threshold() {
    let text = "[Variant \"abapa\"] [FEN \"1-0-0-0-0-1-1-0-0-0-0-1-23-21-S\"] A";
    let json = annotate(text, &["--json", "--depth", "2", "--threshold", "40"]).json();
    let blunder = serde_json::json!({
        "ply": 1, "player": "S", "move": "A", "better": "F", "loss": null, "depth": 2,
        "comment": "F is better: it wins at once.",
    });
    assert_eq!(json["blunders"], serde_json::json!([blunder]));
    assert_eq!(annotate(&text.replace("] A", "] F"), &["--json"]).json()["blunders"], serde_json::json!([]));
}

#[test]
fn the_record_can_be_named_in_three_ways_and_marked_in_place() {
    let folder = folder_with(&[("game.ogn", MISSED.as_bytes())]);
    let run = |more: &[&str]| sow_in(folder.path(), &[&["annotate", "--depth", "2"], more].concat(), "");
    let expected = run(&["game.ogn"]).ok();
    assert_eq!(run(&["abapa", "game.ogn"]).ok(), expected);
    assert_eq!(run(&["abapa", "--record", "game.ogn", "-o", "game.ogn"]).ok(), "");
    assert_eq!(std::fs::read_to_string(folder.path().join("game.ogn")).unwrap(), expected);
    assert_eq!((run(&[]).status, run(&["game.ogn", "--threshold", "NaN"]).status), (2, 2));
}

#[test]
fn the_better_move_is_legal_in_games_with_buying_directions_and_extra_turns() {
    for name in ["adi-four-houses", "omweso", "kalah", "giuthi"] {
        let moves = play_randomly(&mut rules(name).start(), 5, 60);
        let record = sow(&["replay", name, "--moves", &moves.join(" "), "--ogn"]).ok();
        let json = annotate(&record, &["--json", "--depth", "2"]).json();
        let (marked, blunders) = (json["ogn"].as_str().unwrap(), json["blunders"].as_array().unwrap());
        let trace = |text| sow_in(".".as_ref(), &["replay", "--record", "-", "--json"], text).json();
        assert_eq!(trace(marked)["plies"], trace(&record)["plies"], "{name}");
        assert!(marked.matches("??").count() == blunders.len() && !blunders.is_empty(), "{name}");
        for blunder in blunders {
            let mut game = rules(name).start();
            let before = &moves[..blunder["ply"].as_u64().unwrap() as usize - 1];
            before.iter().for_each(|choice| game.play(choice).unwrap());
            assert_ne!(blunder["better"], blunder["move"]);
            game.play(blunder["better"].as_str().unwrap()).unwrap();
        }
    }
}
