//! Game records, move lists, `sow annotate` and `sow uci`.

#[path = "../common/mod.rs"]
mod common;

mod annotate;
mod changed_rules;
mod moves;
mod names;
mod notations;
mod reading;
mod replay;
mod uci;
mod writing;

use sowlang::{
    Error, Game, Rules,
    diagnostic::source::Source,
    engine::{Dice, Move},
    game::{
        notation, records,
        records::{Record, Request},
    },
};
use tempfile::TempDir;

/// Asks North, in the middle of South's move, which house to give up; then South may take one more.
const CHOICES: &str = r#"game "Choices"
board 2 rows of 4
start with 3 seeds in each house
play from own houses
sow counterclockwise
rule toll when the last seed makes 5 in an opposing house {
  opponent chooses an occupied opposing house, then mover captures the chosen house
  mover may choose an occupied own house, then mover captures the chosen house
}
rule stuck when there is no move { end the game }
rule repetition when a position comes up 2 times { end the game }
"#;

fn rules(variant: &str) -> Rules {
    match variant {
        "choices" => Rules::parse("choices.rules", CHOICES),
        _ => Rules::builtin(variant),
    }
    .unwrap()
}

fn read_as(text: &str, request: &Request) -> Result<Vec<Record>, Error> {
    records::read(&Source::new("game.ogn", None, text), request)
}

fn read_abapa(text: &str) -> Result<Vec<Record>, Error> {
    read_as(text, &Request::from(&rules("abapa")))
}

fn names(record: &Record) -> String {
    record.moves.iter().map(|&choice| record.start.name(choice)).collect::<Vec<_>>().join(" ")
}

fn words<'a>(rules: &Rules, list: &'a str) -> Vec<&'a str> {
    notation::split(&rules.definition().board, list).into_iter().map(|place| &list[place]).collect()
}

/// Random moves to the end of the game, or until there are `most`.
fn random_moves(start: &Game, seed: u64, most: u32) -> Vec<Move> {
    let (mut game, dice) = (start.clone(), Dice::new(seed, 0));
    let next = |ply| {
        game.to_move()?;
        let choice = game.state().legal.nth(dice.below(ply, game.state().legal.len()));
        game.make(choice);
        Some(choice)
    };
    (0..most).map_while(next).collect()
}

fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    folder
}
