//! Where the result and the traces of a run go.

use std::{
    fs::File,
    io::{self, BufWriter, ErrorKind, Write},
    path::{self, Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
use sowlang::{simulate::Results, source};

use super::text;
use crate::cli::output::{Done, Failure, Output, unwritable};

#[derive(clap::Args)]
pub struct Destination {
    /// Also write the result to this file, as JSON
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    #[arg(skip)]
    pub is_stdout_taken: bool,
}

impl Destination {
    pub fn is(&self, other: &Path) -> bool {
        self.output.as_deref().is_some_and(|file| target(file) == target(other))
    }

    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&file| file != "-")
    }

    /// Finds a file that cannot be written before the run, not after it.
    pub fn check(&self) -> Done {
        let Some(file) = self.file() else { return Ok(()) };
        let tried = match file.metadata() {
            Ok(found) if found.is_dir() => Err(ErrorKind::IsADirectory.into()),
            Ok(found) if !found.is_file() => Ok(()),
            _ => AtomicWriteFile::open(target(file)).and_then(AtomicWriteFile::discard),
        };
        Ok(tried.map_err(|error| unwritable(file, &error))?)
    }

    /// Prints the result and writes its file. Each is tried even if the other fails.
    pub fn deliver(&self, results: &Results, path: Option<String>, out: &mut Output) -> Done {
        let mut object = results.to_json();
        if let Some(path) = path {
            object["path"] = path.into();
        }
        let line = format!("{object}\n");
        let saved = self.file().map_or(Ok(()), |file| {
            source::write_atomically(file, line.as_bytes()).map_err(|error| unwritable(file, &error))
        });
        let is_json = out.is_json || self.output.as_deref() != self.file();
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

/// Writing through a link keeps the link.
fn target(file: &Path) -> PathBuf {
    file.canonicalize().or_else(|_| path::absolute(file)).unwrap_or_else(|_| file.to_owned())
}

/// Writes a file too large to hold, all or nothing. A pipe or a device is written as it comes.
pub fn stream<T>(file: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> Result<T, Failure> {
    let buffered = |to: &mut dyn Write| {
        let mut to = BufWriter::with_capacity(1 << 16, to);
        write(&mut to).and_then(|value| to.flush().map(|()| value))
    };
    let written = if file.metadata().is_ok_and(|found| !found.is_file()) {
        File::create(file).and_then(|mut to| buffered(&mut to))
    } else {
        AtomicWriteFile::open(target(file))
            .and_then(|mut to| buffered(&mut to).and_then(|value| to.commit().map(|()| value)))
    };
    Ok(written.map_err(|error| unwritable(file, &error))?)
}
