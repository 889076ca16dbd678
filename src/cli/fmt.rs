//! `sow fmt`

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use crate::{Diagnostic, diagnostic::source::printable, host, lang::format::format, limits::FILE_BYTES};

use super::{
    Done, Output,
    output::{Failure, counted},
};

#[derive(clap::Args)]
pub struct Args {
    /// The rules files to lay out, in place
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Change nothing; name the files that would change, and exit with 1 if there are any
    #[arg(long)]
    check: bool,
}

pub fn run(args: Args, out: &mut Output) -> Done {
    let (mut changed, mut unchanged, mut diagnostics) = (Vec::new(), 0, Vec::new());
    for path in &args.files {
        match lay_out(path, args.check) {
            Ok(Some(line)) => changed.push((printable(&path.to_string_lossy()), line)),
            Ok(None) => unchanged += 1,
            Err(errors) => diagnostics.extend(errors),
        }
    }
    if out.is_json {
        let names: Vec<_> = changed.iter().map(|(name, _)| name).collect();
        out.json(
            &serde_json::json!({ "changed": names, "unchanged": unchanged, "diagnostics": diagnostics }),
        )?;
    } else {
        out.report(&diagnostics);
        for (name, line) in &changed {
            match args.check {
                true => writeln!(out, "{name}:{line}: not in the standard layout; `sow fmt` mends it")?,
                false => writeln!(out, "Laid out {name}.")?,
            }
        }
        if unchanged > 0 {
            writeln!(out, "{} already in the standard layout.", counted(unchanged, "file"))?;
        }
    }
    if diagnostics.is_empty() && (changed.is_empty() || !args.check) {
        Ok(())
    } else {
        Err(Failure::Reported)
    }
}

/// The first line that is not in the standard layout, if there is one.
fn lay_out(path: &Path, only_check: bool) -> Result<Option<usize>, Vec<Diagnostic>> {
    let source = host::read(path, FILE_BYTES).map_err(|error| vec![error])?;
    let text = format(&source)?;
    if text == source.text {
        return Ok(None);
    }
    let same =
        text.split_inclusive('\n').zip(source.text.split_inclusive('\n')).take_while(|(new, old)| new == old);
    let line = same.count() + 1;
    let done = if only_check { host::check_rewritable(&source) } else { host::rewrite(&source, &text) };
    done.map(|()| Some(line)).map_err(|error| vec![error])
}
