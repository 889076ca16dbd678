//! Reading records for a command, and saving what it makes of them.

use std::{
    io::{self, Write},
    path::Path,
};

use sowlang::{
    Diagnostic,
    diagnostic::Code,
    records::{self, Record, Request},
    source::{self, printable},
};

use crate::cli::{
    Done, Output,
    output::{Failure, counted, unwritable},
};

#[derive(clap::Args)]
pub struct Choice {
    /// Of a file with several games, read only the Nth
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub game: Option<u32>,
}

/// The games that were read from a file.
pub struct Games {
    pub records: Vec<Record>,
    /// How many the file holds.
    pub total: usize,
}

/// Whether a `VARIANT` argument is a record after all.
pub fn is_record(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ogn"))
}

impl Choice {
    /// The game that was chosen; or else every game if `takes_all`, and the first if not.
    pub fn read(
        &self,
        path: &Path,
        request: &Request,
        takes_all: bool,
        out: &mut Output,
    ) -> Result<Games, Failure> {
        const WARNINGS_SHOWN: usize = 20;
        let source = records::open(if path == "-" { Path::new("/dev/stdin") } else { path })?;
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
        let records = records::read_entries(chosen, request)?;
        let mut warnings = records.iter().flat_map(|record| &record.warnings);
        out.report(&warnings.by_ref().take(WARNINGS_SHOWN).cloned().collect::<Vec<_>>());
        if let more @ 1.. = warnings.count() {
            _ = writeln!(io::stderr(), "Not shown: {}.", counted(more, "more warning"));
        }
        Ok(Games { records, total: entries.len() })
    }
}

impl Games {
    pub fn is_whole_file(&self) -> bool {
        self.records.len() == self.total
    }

    pub fn to_ogn(&self) -> String {
        self.records.iter().map(Record::to_string).collect::<Vec<_>>().join("\n")
    }
}

/// Refuses to put what holds less than a record in its place.
pub fn keep_safe(record: &Path, output: &Path) -> Done {
    if record
        .canonicalize()
        .is_ok_and(|record| record.is_file() && output.canonicalize().ok() == Some(record))
    {
        let name = printable(&output.to_string_lossy());
        let error =
            Diagnostic::error(Code::FileExists, format!("writing to {name} would lose the games in it"));
        return Err(error.in_file(&name).help("write to another file").into());
    }
    Ok(())
}

pub fn save(path: &Path, text: &[u8]) -> Done {
    Ok(source::write_atomically(path, text).map_err(|error| unwritable(path, &error))?)
}
