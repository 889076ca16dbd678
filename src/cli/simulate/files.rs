//! Where the result of a run goes.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use sowlang::{
    Diagnostic,
    host::{Kind, OutputFile},
    simulate::Results,
};

use super::text;
use crate::cli::output::{Done, Failure, Output};

#[derive(clap::Args)]
pub struct Destination {
    /// Also write the result to this file, as JSON
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Destination {
    /// Finds a file that cannot be written before the run, not after it.
    pub fn check(&self) -> Result<Delivery, Diagnostic> {
        let file = self.output.as_deref().map(|path| OutputFile::new(path, Kind::Json, &[])).transpose()?;
        Ok(Delivery { file, is_stdout_taken: false })
    }
}

pub struct Delivery {
    pub file: Option<OutputFile>,
    pub is_stdout_taken: bool,
}

impl Delivery {
    pub fn has_file(&self) -> bool {
        self.file.as_ref().is_some_and(|file| !file.is_stdout())
    }

    /// Prints the result and writes its file. Each is tried even if the other fails.
    pub fn deliver(&self, results: &Results, path: Option<String>, out: &mut Output) -> Done {
        let mut object = results.to_json();
        if let Some(path) = path {
            object["path"] = path.into();
        }
        let line = format!("{object}\n");
        let file = self.file.as_ref().filter(|_| self.has_file());
        let saved = file.map_or(Ok(()), |file| file.write(|to| to.write_all(line.as_bytes())));
        let is_json = out.is_json || self.file.as_ref().is_some_and(OutputFile::is_stdout);
        let shown = if is_json { line } else { text::tell(results) };
        let printed = match self.is_stdout_taken {
            true => out.flush().and_then(|()| io::stderr().write_all(shown.as_bytes())),
            false => out.write_all(shown.as_bytes()),
        };
        if let Err(diagnostic) = saved {
            out.report(&[diagnostic]);
            return Err(Failure::Reported);
        }
        Ok(printed?)
    }
}
