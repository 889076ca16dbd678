//! A game as one JSON object: the start, the state after each move, and the result.

use serde::Serialize;
use serde_json::{Map, Value};

use super::{Game, Outcome, notation::slot_name};
use crate::{
    engine::{Move, State},
    plan::plane,
    rules::Player,
};

#[derive(Clone, Debug, Serialize)]
pub struct Trace {
    pub variant: String,
    /// The options changed with `--set`.
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub options: Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rounds: Option<u32>,
    pub start: Ply,
    pub plies: Vec<Ply>,
    pub result: Option<Outcome>,
}

/// A state, with the move that led to it.
#[derive(Clone, Debug, Serialize)]
pub struct Ply {
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub choice: Option<String>,
    pub houses: Vec<u16>,
    pub stores: [u16; 2],
    pub to_move: Option<Player>,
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
        let name = |house| slot_name(definition.board, house);
        let claim = |house| Some((name(house), state.claimant(house)?.letter().to_string().into()));
        Self {
            choice: choice.map(|choice| game.name(choice)),
            houses: game.houses().to_vec(),
            stores: game.stores(),
            to_move: game.to_move(),
            legal: game.legal_moves(),
            owners: definition
                .has_owners()
                .then(|| definition.board.houses().map(|house| state.owner(house.0).letter()).collect()),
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

impl Trace {
    /// Plays legal moves from `game`, noting each.
    pub fn new(mut game: Game, moves: &[Move]) -> Self {
        let rules = game.rules().clone();
        let changed = rules.definition().options.iter().filter(|option| option.value != option.default);
        let start = Ply::new(&game, None);
        let play = |&choice: &Move| {
            game.make(choice);
            Ply::new(&game, Some(choice))
        };
        Self {
            variant: rules.name().to_owned(),
            options: changed.map(|option| (option.name.clone(), serde_json::json!(option.value))).collect(),
            rounds: rules.rounds(),
            start,
            plies: moves.iter().map(play).collect(),
            result: game.outcome(),
        }
    }
}
