//! Standard output for results, standard error for diagnostics, and the exit status.

use std::{
    io::{self, BufWriter, IsTerminal, Stdout, Write},
    path::Path,
    process::ExitCode,
};

use serde::Serialize;
use sowlang::{Diagnostic, Error, diagnostic::Code, source};

pub type Done = Result<(), Failure>;

pub enum Failure {
    /// The input is at fault, and this says how.
    Input(Error),
    /// The input is at fault, and the command has said how already.
    Reported,
    /// Standard output could not be written.
    Output(io::Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Failure::Input(error)
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Failure::Input(diagnostic.into())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Failure::Output(error)
    }
}

/// Buffered standard output; write to it with `writeln!`.
pub struct Output {
    pub is_json: bool,
    stdout: BufWriter<Stdout>,
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stdout.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }
}

impl Output {
    pub fn new(is_json: bool) -> Self {
        Self { is_json, stdout: BufWriter::new(io::stdout()) }
    }

    pub fn json(&mut self, value: &impl Serialize) -> Done {
        serde_json::to_writer(&mut *self, value).map_err(io::Error::from)?;
        Ok(writeln!(self)?)
    }

    /// Renders diagnostics on standard error, after what has been printed so far.
    pub fn report(&mut self, diagnostics: &[Diagnostic]) {
        // With nowhere to say that saying failed, a failure here is let go.
        _ = self.flush();
        for diagnostic in diagnostics {
            _ = writeln!(io::stderr(), "{}", diagnostic.render(has_colour(&io::stderr())));
        }
    }

    pub fn finish(mut self, done: Done) -> ExitCode {
        match done.and_then(|()| Ok(self.flush()?)) {
            Ok(()) => return ExitCode::SUCCESS,
            Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Err(Failure::Output(error)) => {
                _ = writeln!(io::stderr(), "sow: cannot write the output: {error}")
            }
            Err(Failure::Reported) => {}
            Err(Failure::Input(error)) => {
                self.report(error.diagnostics());
                if self.is_json {
                    _ = self.json(&serde_json::json!({ "diagnostics": error.diagnostics() }));
                }
            }
        }
        _ = self.flush();
        ExitCode::FAILURE
    }
}

/// Whether a stream is a terminal whose user has not turned colour off.
pub fn has_colour(stream: &impl IsTerminal) -> bool {
    let variable = |name| std::env::var_os(name).unwrap_or_default();
    stream.is_terminal() && variable("NO_COLOR").is_empty() && variable("TERM") != "dumb"
}

pub fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    let name = source::printable(&path.to_string_lossy());
    let diagnostic = Diagnostic::error(Code::Unwritable, format!("cannot write {name}: {error}"));
    diagnostic.in_file(&name).help("check that the folder exists, and that you may write there")
}

/// "1 error", "2 errors".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    sowlang::diagnostic::counted(grouped(count.try_into().unwrap_or(u64::MAX)), noun)
}

/// 1234567 as "1,234,567".
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
