//! Reading records for a command, and writing them back.

use std::{
    borrow::Cow,
    io::{self, Write},
    path::Path,
};

use crate::{
    Diagnostic,
    diagnostic::Code,
    game::{
        records,
        records::{Entry, NOTATIONS, Notation, Record, Request},
    },
    host::{Kind, OutputFile},
};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::cli::{
    Output,
    output::{Failure, counted},
};

#[derive(clap::Args)]
pub struct Reading {
    /// Of a file with several games, read only the Nth
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub game: Option<u32>,

    /// How the moves are written, where more than one notation could apply
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = notations())]
    pub notation: Option<&'static Notation>,
}

pub fn notations() -> impl TypedValueParser<Value = &'static Notation> {
    PossibleValuesParser::new(NOTATIONS.iter().map(|it| PossibleValue::new(it.name).help(it.about)))
        .try_map(|name| Notation::named(&name).ok_or("there is no such notation"))
}

/// Games that are known to be sound. Only the first is held, and the others are read again when wanted.
pub struct Games {
    pub first: Record,
    others: Vec<Entry>,
    request: Request,
    /// In all of them.
    pub moves: usize,
    /// How many games the file holds.
    pub total: usize,
}

impl Reading {
    /// The game that was chosen; or else every game if `takes_all`, and the first if not.
    pub fn read(
        &self,
        path: &Path,
        request: Request,
        takes_all: bool,
        out: &mut Output,
    ) -> Result<Games, Failure> {
        const WARNINGS_SHOWN: usize = 20;
        let request = Request { notation: self.notation, ..request };
        let source = crate::host::read(path, records::FILE_BYTES)?;
        let entries = records::entries(&source)?;
        let holds = format!("{} holds {}", source.name, counted(entries.len(), "game"));
        let chosen = match self.game.map(|nth| nth as usize) {
            Some(nth) => entries.get(nth - 1..nth).ok_or_else(|| {
                let error = Diagnostic::error(Code::BadRequest, format!("there is no game {nth}: {holds}"));
                error.in_file(&source.name).help("games are counted from 1")
            })?,
            None if takes_all || entries.len() == 1 => &entries,
            None => {
                _ = writeln!(io::stderr(), "{holds}. This is the first; choose another with --game N.");
                &entries[..1]
            }
        };
        let (mut first, mut moves, mut warnings) = (None, 0, 0);
        for record in records::read_each(chosen, &request) {
            let record = record?;
            out.report(
                &record.warnings[..WARNINGS_SHOWN.saturating_sub(warnings).min(record.warnings.len())],
            );
            (moves, warnings) = (moves + record.moves.len(), warnings + record.warnings.len());
            first.get_or_insert(record);
        }
        if let more @ 1.. = warnings.saturating_sub(WARNINGS_SHOWN) {
            _ = writeln!(io::stderr(), "Not shown: {}.", counted(more, "more warning"));
        }
        let first = first.expect("a file without a game is refused");
        Ok(Games { first, others: chosen[1..].to_vec(), request, moves, total: entries.len() })
    }
}

impl Games {
    pub fn only(first: Record) -> Self {
        Self { moves: first.moves.len(), first, others: Vec::new(), request: Request::default(), total: 1 }
    }

    pub fn count(&self) -> usize {
        1 + self.others.len()
    }

    /// A game fails now only if its rules file has been edited meanwhile.
    pub fn each(&self) -> impl Iterator<Item = io::Result<Cow<'_, Record>>> {
        let others = records::read_each(&self.others, &self.request);
        let others = others.map(|record| record.map(Cow::Owned).map_err(io::Error::other));
        std::iter::once(Ok(Cow::Borrowed(&self.first))).chain(others)
    }

    /// Writes them as OGN, each as `edit` leaves it.
    pub fn write(&self, to: &mut dyn Write, mut edit: impl FnMut(&mut Record)) -> io::Result<()> {
        for (nth, record) in self.each().enumerate() {
            let mut record = record?.into_owned();
            edit(&mut record);
            write!(to, "{}{record}", if nth > 0 { "\n" } else { "" })?;
        }
        Ok(())
    }

    /// Only a record of all its games may take the place of the file that was read.
    pub fn output(&self, path: &Path, kind: Kind, offered: &[Kind]) -> Result<OutputFile, Diagnostic> {
        let is_whole = kind == Kind::Record && self.count() == self.total;
        let file = if is_whole { OutputFile::in_place } else { OutputFile::new }(path, kind, offered)?;
        // With no tags, it is only a list of moves.
        if self.first.tags.is_empty() { file.sparing_games() } else { Ok(file) }
    }
}
