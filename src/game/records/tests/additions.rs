//! Games with named moves, answers, chance, reserves, any seats and any board write and read back whole.

use super::{names, random_moves, read_as, request_for, write};
use crate::{
    Folder, Rules,
    diagnostic::source::Source,
    game::records::{Notation, Record, Request, read_list},
};

const GAMBLE: &str = "extends basic\nset width = 3\nuse swap, no_move_ends_the_game, barren_play_ends_the_game\n\
    start with 2 seeds in each reserve\n\
    move enter if mover's reserve is 1 or more { move the seeds from mover's reserve to the hand }\n\
    rule gamble when the last seed makes 3 or more {\n\
      mover chooses between keep and risk\n\
      mover may choose a number from 0 to 2 if the answer is keep, then mover captures the chosen number seeds from the house\n\
      chance chooses a player if the answer is risk, then the chosen player captures the house\n}\n";

fn games() -> Vec<Rules> {
    let boards =
        ["ring of 10", "line of 10", "2 rows of 5", "2 rows of 4 with end houses", "rows of 4 and 6"];
    let seated = (1..=5).zip(boards).map(|(players, board)| {
        let poor = if players > 2 { "rule poor when the move ends and mover's store is 3 or more { mover loses }" } else { "" };
        format!(
            "extends basic\nplayers {players}\nreplace board {board}\nreplace play from any house\n{poor}\n\
             use scattered_start, no_move_ends_the_game, barren_play_ends_the_game\n\
             rule take when the last seed makes 2 to 4 {{ mover captures the house, then mover scores 1 point }}\n"
        )
    });
    seated.chain([GAMBLE.to_owned()]).map(|text| Rules::parse("mine.rules", &text).unwrap()).collect()
}

#[test]
fn records_and_positions_read_back() {
    for (rules, seed) in games().iter().flat_map(|rules| (0..3).map(move |seed| (rules, seed))) {
        let start = rules.start_with(rules.seats()[seed as usize % rules.seats().len()]);
        let moves = random_moves(&start, seed, 400);
        let text = write(&start, &moves, &[]);
        let read = read_as(&text, &request_for(rules)).unwrap().remove(0);
        assert_eq!((&read.moves, read.warnings.len(), &read.to_string()), (&moves, 0, &text));
        let mut game = start;
        for choice in moves {
            assert_eq!(
                rules.start_from(&game.position()).unwrap().state(),
                game.state(),
                "{}",
                game.position()
            );
            game.make(choice);
        }
    }
}

#[test]
fn a_record_has_a_tag_for_each_seat_and_no_other() {
    let tags = |rules: &Rules| {
        let read = read_as(&write(&rules.start(), &[], &[]), &request_for(rules)).unwrap().remove(0);
        read.tags
            .into_iter()
            .map(|(name, _)| name)
            .skip(5)
            .take_while(|name| name != "Result")
            .collect::<Vec<_>>()
    };
    let games = games();
    assert_eq!(tags(&games[0]), ["South"]);
    assert_eq!(tags(&games[2]), ["P1", "P2", "P3"]);
}

fn list(rules: &Rules, moves: &str, notation: Option<&str>) -> Record {
    let list = Source::new("--moves", None, moves);
    read_list(&list, &[rules.start()], notation.and_then(Notation::named)).unwrap()
}

#[test]
fn what_chance_gives_a_player_is_not_counted_as_its_capture() {
    let rules = Rules::parse("mine.rules", GAMBLE).unwrap();
    assert!(list(&rules, "A risk south", None).to_string().ends_with("\n1. A risk 2. south\n"));
}

#[test]
fn a_named_move_may_stand_among_moves_of_another_notation() {
    let rules = Rules::parse("mine.rules", "extends oware\nuse swap").unwrap();
    assert_eq!(names(&list(&rules, "3 swap 2", Some("numbers"))), "C swap B");
}

#[test]
fn carried_rules_bring_the_files_that_they_use() {
    let rule = |seeds| format!("rule take when the last seed makes {seeds} {{ mover captures the house }}");
    let folder = Folder::default()
        .with("parts.rules", &rule(5))
        .with("old/parts.rules", &rule(6))
        .with("old/parent.rules", "extends basic\nuse no_move_ends_the_game\nuse take as six from parts")
        .with(
            "mine.rules",
            "extends \"old/parent\"\nuse take from parts\nuse take as again from \"old/parts\"",
        );
    let rules = Rules::from_folder(&folder, "mine.rules").unwrap();
    let text = Record { carries_rules: true, ..list(&rules, "A b", None) }.to_string();
    let read = read_as(&text, &Request::default()).unwrap().remove(0);
    assert_eq!((read.start.rules().fingerprint(), read.to_string()), (rules.fingerprint(), text));
}

#[test]
fn only_a_finished_game_has_fewer_than_two_players_left() {
    let (rules, seeds) = (&games()[2], "1-".repeat(13));
    let read = |more| rules.start_from(&format!("{seeds}P1/{more}")).is_ok();
    assert_eq!(["out=P2", "out=P2,P3", "out=P1,P2,P3/over=poor:"].map(read), [true, false, true]);
}
