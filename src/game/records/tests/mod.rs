//! Game records and move lists.

mod additions;
mod carried;
mod moves;
mod names;
mod notations;
mod reading;
mod writing;

use std::sync::Arc;

use crate::{
    Error, Game, Rules,
    diagnostic::source::Source,
    engine::{Dice, Move},
    fixtures::rules,
    game::{
        notation,
        records::{Record, Request},
    },
};

fn read_as(text: &str, request: &Request) -> Result<Vec<Record>, Error> {
    read_all(&Source::new("game.ogn", None, text), request)
}

fn read_abapa(text: &str) -> Result<Vec<Record>, Error> {
    read_as(text, &request_for(&rules("abapa")))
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

fn read_all(source: &Arc<Source>, request: &Request) -> Result<Vec<Record>, Error> {
    super::read_each(&super::entries(source)?, request).collect()
}

fn write(start: &Game, moves: &[Move], tags: &[(String, String)]) -> String {
    Record { tags: tags.to_vec(), ..Record::new(start.clone(), moves.to_vec()) }.to_string()
}

/// Asks for these rules, with what options and limit of rounds they were given.
fn request_for(rules: &Rules) -> Request {
    let changed = rules.definition().changed_options();
    Request {
        variant: Some(Arc::clone(rules.source())),
        settings: changed.iter().filter_map(|option| super::request::setting(option)).collect(),
        rounds: rules.rounds(),
        ..Request::default()
    }
}
