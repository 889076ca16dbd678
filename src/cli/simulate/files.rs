//! Where the result of a run goes.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use crate::{
    Diagnostic, host,
    host::{Kind, OutputFile, signals},
    study::simulate::Results,
};

use super::text;
use crate::cli::output::{Done, Failure, Output};

#[derive(clap::Args)]
pub struct Destination {
    /// Also write the result to this file, as JSON
    #[arg(long, short, value_name = "FILE")]
    pub(super) output: Option<PathBuf>,
}

impl Destination {
    /// Finds a file that cannot be written before the run, not after it.
    pub fn check(&self) -> Result<Delivery, Diagnostic> {
        let file = self.output.as_deref().map(|path| OutputFile::new(path, Kind::Json, &[])).transpose()?;
        Ok(Delivery { file, is_stdout_taken: false, set_aside: Vec::new() })
    }
}

pub struct Delivery {
    pub file: Option<OutputFile>,
    pub is_stdout_taken: bool,
    /// What to say of each file that part of a run did not replace.
    set_aside: Vec<String>,
}

impl Delivery {
    pub fn has_file(&self) -> bool {
        self.file.as_ref().is_some_and(|file| !file.is_stdout())
    }

    /// Part of a run never replaces a file, which may hold a whole one.
    pub fn save<T>(
        &mut self,
        file: &OutputFile,
        write: impl FnOnce(&mut dyn Write) -> io::Result<T>,
        is_whole: impl FnOnce(&T) -> bool,
        out: &mut Output,
    ) -> Result<T, Failure> {
        if file.is_stdout() {
            return out.save(file, write);
        }
        let (value, aside) = file.write_or_set_aside(write, is_whole)?;
        self.set_aside.extend(aside.map(|aside| {
            let [old, new] = [file.path(), &aside].map(host::name_of);
            format!("The run was stopped, so {old} is left as it was. What was played is in {new}.")
        }));
        Ok(value)
    }

    /// Prints the result and writes its file. Each is tried even if the other fails.
    pub fn deliver(mut self, results: &Results, path: Option<String>, out: &mut Output) -> Done {
        let mut object = results.to_json();
        if let Some(path) = path {
            object["path"] = path.into();
        }
        let line = format!("{object}\n");
        let saved = self.file.clone().filter(|_| self.has_file()).map_or(Ok(()), |file| {
            self.save(&file, |to| to.write_all(line.as_bytes()), |()| !results.is_interrupted(), out)
        });
        let is_json = out.is_json || self.file.as_ref().is_some_and(OutputFile::is_stdout);
        let shown = if is_json { line } else { text::tell(results) };
        let printed = match self.is_stdout_taken {
            true => out.flush().and_then(|()| io::stderr().write_all(shown.as_bytes())),
            false => out.write_all(shown.as_bytes()),
        };
        let printed = printed.and_then(|()| out.flush());
        self.set_aside.iter().for_each(|note| _ = writeln!(io::stderr(), "{note}"));
        if let Err(Failure::Input(error)) = saved {
            out.report(error.diagnostics());
            return Err(Failure::Reported);
        }
        // Even after Ctrl-C, a script must not take the old file for this run's.
        if !self.set_aside.is_empty() {
            signals::pass_on();
        }
        Ok(printed?)
    }
}
