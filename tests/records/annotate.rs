//! `sow annotate`

use sowlang::game::{
    records,
    records::{Note, Request},
};

use super::{
    common::{Ran, sow_in},
    folder_with, random_moves, read_as, rules,
};

fn annotate(text: &str, more: &[&str]) -> Ran {
    sow_in(".".as_ref(), &[&["annotate", "-"], more].concat(), text)
}

/// After `B e D`, North's `c` captures two seeds, and `a` none.
const MISSED: &str = "[Variant \"abapa\"] [Club \"Tema\"] {mine} 1. B e 2. D a {hasty} (2... b)";

#[test]
fn a_missed_capture_is_marked_and_the_users_own_words_are_kept() {
    let text = annotate(MISSED, &["--depth", "1", "--threshold", "2"]).ok();
    let record = read_as(&text, &Request::default()).unwrap().remove(0);
    let notes: Vec<_> = record.notes.iter().map(|(ply, note)| format!("{ply} {note:?}")).collect();
    assert_eq!((record.tag("Club"), record.moves.len(), notes.len()), (Some("Tema"), 4, 4), "{text}");
    assert_eq!(notes[..2], ["0 Comment(\"mine\")", "4 Mark(\"??\")"]);
    assert!(notes[2].starts_with("4 Comment(\"sow: blunder. c is better by "), "{text}");
    assert!(notes[2].ends_with(". hasty\")"), "{text}");
    assert_eq!(notes[3], "4 Variation(\"(2... b)\")");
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
        let start = rules(name).start();
        let moves = random_moves(&start, 5, 60);
        let json = annotate(&records::write(&start, &moves, &[]), &["--json", "--depth", "2"]).json();
        let record = read_as(json["ogn"].as_str().unwrap(), &Request::default()).unwrap().remove(0);
        let blunders = json["blunders"].as_array().unwrap();
        let marks = record.notes.iter().filter(|(_, note)| matches!(note, Note::Mark(_))).count();
        assert!(record.moves == moves && marks == blunders.len() && marks > 0, "{name}");
        for blunder in blunders {
            let before = moves[..blunder["ply"].as_u64().unwrap() as usize - 1].to_vec();
            let mut game = records::Record::new(start.clone(), before).end();
            assert_ne!(blunder["better"], blunder["move"]);
            game.play(blunder["better"].as_str().unwrap()).unwrap();
        }
    }
}
