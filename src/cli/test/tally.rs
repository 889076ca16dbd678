//! What has passed and failed so far.

use std::io::{self, Write};

use crate::{
    Diagnostic,
    cli::output::{Done, Output},
    diagnostic::Code,
};

#[derive(Default, serde::Serialize)]
pub struct Tally {
    pub passed: u64,
    pub failed: u64,
    pub diagnostics: Vec<Diagnostic>,
}

impl Tally {
    pub fn unless_failed<T>(&mut self, outcome: Result<T, crate::Error>) -> Option<T> {
        outcome.map_err(|error| self.fail(error.diagnostics())).ok()
    }

    fn fail(&mut self, diagnostics: &[Diagnostic]) {
        self.failed += 1;
        self.diagnostics.extend_from_slice(diagnostics);
    }
}

pub fn verdict(is_ok: bool, what: &str, out: &mut Output) -> Done {
    if !out.is_json {
        writeln!(out, "{:6}{what}", if is_ok { "ok" } else { "FAIL" })?;
    }
    Ok(())
}

pub fn sum_up(tally: &Tally, out: &mut Output) -> Done {
    if out.is_json {
        return out.json(tally);
    }
    for diagnostic in &tally.diagnostics {
        let details = diagnostic.details();
        let has_boards =
            matches!(details.code, Code::ExampleFailed | Code::TraceMismatch | Code::IllegalMove);
        // A report wraps its help, which would tear a board apart.
        match details.help.as_deref().and_then(|help| help.split_once('\n')).filter(|_| has_boards) {
            Some((help, boards)) => {
                out.report(&[diagnostic.clone().help(help)]);
                _ = writeln!(io::stderr(), "{}\n", textwrap::indent(boards, "  "));
            }
            None => out.report(std::slice::from_ref(diagnostic)),
        }
    }
    Ok(writeln!(out, "{} passed, {} failed", tally.passed, tally.failed)?)
}
