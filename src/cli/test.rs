//! `sow test`

mod traces;

use std::{
    io::{self, Write},
    path::PathBuf,
};

use crate::{Diagnostic, diagnostic::Code, study::examples};

use super::{Done, Output, output::Failure, variant::Settings};

#[derive(clap::Args)]
pub struct Args {
    /// Rules files, or names of built-in variants
    #[arg(required_unless_present = "traces", value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Hold the rules to recorded games, one JSON trace a line, instead of running their examples; may be
    /// repeated. With no FILE, each game is held to the variant that it names
    #[arg(long, value_name = "TRACES")]
    traces: Vec<PathBuf>,

    #[command(flatten)]
    settings: Settings,
}

#[derive(Default, serde::Serialize)]
struct Tally {
    passed: u64,
    failed: u64,
    diagnostics: Vec<Diagnostic>,
}

pub fn run(args: Args, out: &mut Output) -> Done {
    let mut tally = Tally::default();
    let done = if args.traces.is_empty() {
        run_examples(&args, &mut tally, out)
    } else {
        traces::run(&args, &mut tally, out)
    };
    let done = done.and_then(|()| sum_up(&tally, out));
    // A reader that stops listening must not turn a failure into a pass.
    if tally.failed > 0 { Err(Failure::Reported) } else { done }
}

fn run_examples(args: &Args, tally: &mut Tally, out: &mut Output) -> Done {
    for file in &args.files {
        let Some(rules) = tally.unless_failed(args.settings.load(file, None)) else { continue };
        if rules.definition().examples.is_empty() && !out.is_json {
            writeln!(out, "{:6}{}: it has no examples", "none", rules.name())?;
        }
        for example in &rules.definition().examples {
            let outcome = tally.unless_failed(examples::run(&rules, example).map_err(Into::into));
            tally.passed += u64::from(outcome.is_some());
            verdict(outcome.is_some(), &format!("{}: {}", rules.name(), example.title), out)?;
        }
    }
    Ok(())
}

impl Tally {
    fn unless_failed<T>(&mut self, outcome: Result<T, crate::Error>) -> Option<T> {
        outcome.map_err(|error| self.fail(error.diagnostics())).ok()
    }

    fn fail(&mut self, diagnostics: &[Diagnostic]) {
        self.failed += 1;
        self.diagnostics.extend_from_slice(diagnostics);
    }
}

fn verdict(is_ok: bool, what: &str, out: &mut Output) -> Done {
    if !out.is_json {
        writeln!(out, "{:6}{what}", if is_ok { "ok" } else { "FAIL" })?;
    }
    Ok(())
}

fn sum_up(tally: &Tally, out: &mut Output) -> Done {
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
