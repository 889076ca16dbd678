//! A game as one JSON object: the start, the state after each move, and the result.

mod reader;
#[cfg(test)]
mod tests;

use std::{
    cell::RefCell,
    io::{self, Write},
};

pub use reader::{Reader, TraceText};
use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::{Map, Value, json};

use super::{Game, notation::slot_name};
use crate::{
    engine::{Move, State, plan::plane},
    rules::Seat,
};

/// Plays its game as it is serialized, so a writer needs room for only one ply at a time.
#[derive(Clone, Debug)]
pub struct Trace<'a> {
    start: Game,
    moves: &'a [Move],
    extras: Map<String, Value>,
}

/// A state, with the move that led to it.
#[derive(Clone, Debug, Serialize)]
pub struct Ply {
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub choice: Option<String>,
    pub houses: Vec<u16>,
    pub stores: Vec<u16>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reserve: Vec<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub out: Option<Vec<Seat>>,
    pub to_move: Option<Seat>,
    pub legal: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owners: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub closed: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub marked: Option<Map<String, Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round: Option<u32>,
    /// Seeds in hand while a choice holds up the sowing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hand: Option<u16>,
    pub position: String,
}

impl Ply {
    pub fn new(game: &Game, choice: Option<Move>) -> Self {
        let (definition, state): (_, &State) = (game.rules().definition(), game.state());
        let seats = definition.board.seats;
        let name = |house| slot_name(&definition.board, house);
        let claim = |house| Some((name(house), state.claimant(house)?.letter().to_string().into()));
        Self {
            choice: choice.map(|choice| game.name(choice)),
            houses: game.houses().to_vec(),
            stores: game.all_stores().to_vec(),
            reserve: game.reserves().to_vec(),
            out: (seats.len() > 2)
                .then(|| seats.iter().copied().filter(|seat| state.out >> seat.index() & 1 == 1).collect()),
            to_move: game.seat_to_move(),
            legal: game.legal_moves(),
            owners: definition.has_owners().then(|| {
                definition.board.houses().map(|house| Seat::initial(state.owner(house.0))).collect()
            }),
            closed: definition.has_closings().then(|| state.planes[plane::CLOSED].iter().map(name).collect()),
            marked: definition
                .has_claims()
                .then(|| state.planes[plane::CLAIMED].iter().filter_map(claim).collect()),
            round: definition.has_rounds().then_some(state.round),
            hand: Some(state.facts.hand).filter(|&hand| hand > 0),
            position: game.position(),
        }
    }
}

impl<'a> Trace<'a> {
    /// The moves must be legal from `start`.
    pub fn new(start: Game, moves: &'a [Move]) -> Self {
        Self { start, moves, extras: Map::new() }
    }

    /// Adds a key after the result.
    pub fn with(mut self, key: &str, value: Value) -> Self {
        self.extras.insert(key.to_owned(), value);
        self
    }

    /// Writes it as one line, in many small pieces: give it a buffered writer.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        serde_json::to_writer(&mut *out, self)?;
        out.write_all(b"\n")
    }
}

impl Serialize for Trace<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rules = self.start.rules();
        let changed = rules.definition().options.iter().filter(|option| option.value != option.default);
        let options: Map<_, _> = changed.map(|option| (option.name.clone(), json!(option.value))).collect();
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("variant", rules.name())?;
        if !options.is_empty() {
            object.serialize_entry("options", &options)?;
        }
        if let Some(rounds) = rules.rounds() {
            object.serialize_entry("rounds", &rounds)?;
        }
        object.serialize_entry("start", &Ply::new(&self.start, None))?;
        let plies = Plies { game: RefCell::new(self.start.clone()), moves: self.moves };
        object.serialize_entry("plies", &plies)?;
        object.serialize_entry("result", &plies.game.into_inner().outcome())?;
        self.extras.iter().try_for_each(|(key, value)| object.serialize_entry(key, value))?;
        object.end()
    }
}

/// Serializing it leaves the game at its end.
struct Plies<'a> {
    game: RefCell<Game>,
    moves: &'a [Move],
}

impl Serialize for Plies<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut game = self.game.borrow_mut();
        serializer.collect_seq(self.moves.iter().map(|&choice| {
            game.make(choice);
            Ply::new(&game, Some(choice))
        }))
    }
}
