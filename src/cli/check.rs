//! `sow check`

use std::{io::Write, path::PathBuf};

use super::{
    Done, Output,
    output::{Failure, counted},
    variant::Settings,
};

#[derive(clap::Args)]
pub struct Args {
    /// Rules files, or names of built-in variants
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    settings: Settings,
}

pub fn run(args: Args, out: &mut Output) -> Done {
    let mut diagnostics = Vec::new();
    for file in &args.files {
        match args.settings.load(file, None) {
            Ok(rules) => diagnostics.extend_from_slice(rules.warnings()),
            Err(error) => diagnostics.extend_from_slice(error.diagnostics()),
        }
    }
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    if out.is_json {
        out.json(&serde_json::json!({ "diagnostics": diagnostics }))?;
    } else {
        out.report(&diagnostics);
        let (files, warnings) =
            (counted(args.files.len(), "file"), counted(diagnostics.len() - errors, "warning"));
        writeln!(out, "Checked {files}: {}, {warnings}.", counted(errors, "error"))?;
    }
    if errors == 0 { Ok(()) } else { Err(Failure::Reported) }
}
