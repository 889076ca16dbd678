//! Game records in OGN, the format of the Oware program Aualé, with tags that let it hold any of our games.
//!
//! A file is cut into [`Entry`]s without knowing the game. An entry's tags then lead to its rules,
//! and playing its moves by those rules, in whichever [`Notation`] reads them, makes a [`Record`].

mod blunders;
mod carried;
mod entry;
mod moves;
mod notations;
mod outline;
mod scan;
mod tags;
#[cfg(test)]
mod tests;
mod variant;
mod writer;

use std::{path::Path, sync::Arc};

pub use blunders::Blunder;
pub use entry::{Entry, entries, read_list, starts};
pub use notations::{NOTATIONS, Notation};
pub use variant::Request;
pub use writer::wrapped;

use crate::{
    diagnostic::{Diagnostic, Error, source::Source},
    engine::Move,
    game::{Game, Rules},
    host,
};

/// Bytes in a file of records.
pub const FILE_BYTES: usize = 16 * 1024 * 1024;
/// Games in a file.
pub const GAMES: usize = 50_000;
/// Moves in one game.
pub const MOVES: usize = 200_000;
/// Tags of one game.
pub const TAGS: usize = 1_000;
/// Variations inside one another.
pub const NESTING: usize = 100;

/// One game whose moves are known to be legal.
#[derive(Clone, Debug)]
pub struct Record {
    pub tags: Vec<(String, String)>,
    /// It carries the rules, with the record's options and limit of rounds.
    pub start: Game,
    pub moves: Vec<Move>,
    /// In order, each with the number of moves that come before it.
    pub notes: Vec<(usize, Note)>,
    /// What the record says of the result, unless its moves say otherwise. A resignation is known only by this.
    pub result: Option<String>,
    /// The count that the record gives its last move. It goes with `result`, as both may leave out the last sweep.
    pub last_gain: Option<u16>,
    /// Whether it is written with the text of its rules, so that it replays without their files.
    pub carries_rules: bool,
    /// For the caller to show.
    pub warnings: Vec<Diagnostic>,
}

/// What a record says beside its moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    /// `!?`, `*` or `$1`.
    Mark(String),
    /// Without its braces.
    Comment(String),
    /// With its brackets. Its moves are not checked.
    Variation(String),
}

impl Record {
    pub fn new(start: Game, moves: Vec<Move>) -> Self {
        Self {
            tags: Vec::new(),
            start,
            moves,
            notes: Vec::new(),
            result: None,
            last_gain: None,
            carries_rules: false,
            warnings: Vec::new(),
        }
    }

    /// The value of a tag, unless it is missing or unknown (`?`).
    pub fn tag(&self, name: &str) -> Option<&str> {
        let (_, value) = self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        tags::known(value)
    }

    /// Plays on with the moves of a record that begins where this one ends.
    pub fn append(&mut self, more: Record) {
        let played = self.moves.len();
        more.notes.into_iter().for_each(|(before, note)| self.add_note(played + before, note));
        if !more.moves.is_empty() {
            (self.result, self.last_gain) = (more.result, more.last_gain);
            self.moves.extend(more.moves);
        }
    }

    /// The game after the last move.
    pub fn end(&self) -> Game {
        let mut game = self.start.clone();
        self.moves.iter().for_each(|&choice| game.make(choice));
        game
    }
}

/// A game as OGN. The tags for the rules, the start and the result are worked out, whatever `tags` says of them.
pub fn write(start: &Game, moves: &[Move], tags: &[(String, String)]) -> String {
    Record { tags: tags.to_vec(), ..Record::new(start.clone(), moves.to_vec()) }.to_string()
}

/// The text of a file of records.
pub fn open(path: &Path) -> Result<Arc<Source>, Diagnostic> {
    host::read(path, FILE_BYTES)
}

/// Every game of a file, of which there is at least one. Each is played by the rules that its tags name,
/// but for what `request` says otherwise.
pub fn read(source: &Arc<Source>, request: &Request) -> Result<Vec<Record>, Error> {
    read_entries(&entries(source)?, request)
}

/// The same for some of a file's games.
pub fn read_entries(entries: &[Entry], request: &Request) -> Result<Vec<Record>, Error> {
    read_each(entries, request).collect()
}

/// The same, a game at a time.
pub fn read_each(entries: &[Entry], request: &Request) -> impl Iterator<Item = Result<Record, Error>> {
    let mut known = variant::Known::new();
    entries.iter().map(move |entry| entry.read(request, &mut known))
}

impl From<&Rules> for Request {
    /// Asks for these rules, with what options and limit of rounds they were given.
    fn from(rules: &Rules) -> Self {
        let changed = rules.definition().changed_options();
        Self {
            variant: Some(Arc::clone(rules.source())),
            settings: changed.iter().filter_map(|option| variant::setting(option)).collect(),
            rounds: rules.rounds(),
            ..Self::default()
        }
    }
}
