//! Game records and move lists.

mod carried;
mod moves;
mod names;
mod notations;
mod reading;
mod writing;

use crate::{
    Error, Game, Rules,
    diagnostic::source::Source,
    engine::{Dice, Move},
    fixtures::rules,
    game::{
        notation,
        records::{self, Record, Request},
    },
};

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
