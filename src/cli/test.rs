//! `sow test`

use std::{io::Write, path::PathBuf};

use sowlang::game::examples;

use super::{Done, Output, output::Failure, variant::Settings};

#[derive(clap::Args)]
pub struct Args {
    /// Rules files, or names of built-in variants
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    settings: Settings,
}

pub fn run(args: Args, out: &mut Output) -> Done {
    let (mut passed, mut failed, mut diagnostics) = (0, 0, Vec::new());
    for file in &args.files {
        let rules = match args.settings.load(file, None) {
            Ok(rules) => rules,
            Err(error) => {
                failed += 1;
                diagnostics.extend_from_slice(error.diagnostics());
                continue;
            }
        };
        for example in &rules.definition().examples {
            let outcome = examples::run(&rules, example);
            if !out.is_json {
                writeln!(
                    out,
                    "{:6}{}: {}",
                    if outcome.is_ok() { "ok" } else { "FAIL" },
                    rules.name(),
                    example.title
                )?;
            }
            *(if outcome.is_ok() { &mut passed } else { &mut failed }) += 1;
            diagnostics.extend(outcome.err());
        }
    }
    if out.is_json {
        out.json(&serde_json::json!({ "passed": passed, "failed": failed, "diagnostics": diagnostics }))?;
    } else {
        out.report(&diagnostics);
        writeln!(out, "{passed} passed, {failed} failed")?;
    }
    if failed == 0 { Ok(()) } else { Err(Failure::Reported) }
}
