//! `sow test`

mod tally;
mod traces;

use std::{io::Write, path::PathBuf};

use self::tally::{Tally, sum_up, verdict};

use super::{Done, Output, output::Failure, variant::Settings};
use crate::study::examples;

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

pub fn run(args: Args, out: &mut Output) -> Done {
    let mut tally = Tally::default();
    let done = if args.traces.is_empty() {
        run_examples(&args, &mut tally, out)
    } else {
        traces::run(&args.files, &args.traces, &args.settings, &mut tally, out)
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
