//! `sow check`

use std::{io::Write, path::PathBuf, sync::Arc};

use crate::{
    Diagnostic, Error, Rules,
    diagnostic::{
        Code, did_you_mean,
        source::{Source, printable},
    },
    host::{self, Disk},
    lang::fix::{Change, fix},
    study::playtest,
};
use serde_json::json;

use super::{
    Done, Output,
    output::{Failure, counted},
    variant::Settings,
};

#[derive(clap::Args)]
pub struct Args {
    /// Rules files, or names of built-in variants
    #[arg(required_unless_present = "explain", value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    settings: Settings,

    /// First apply every remedy that is certain, in place, and show what changed
    #[arg(long)]
    fix: bool,

    /// Also play random games, to find rules that never fire, endless relays and other holes
    #[arg(long)]
    deep: bool,

    /// Seed of the games that --deep plays
    #[arg(long, value_name = "N", default_value_t = 1, requires = "deep")]
    seed: u64,

    /// Most games that --deep plays; fewer are played where they are very long
    #[arg(
        long,
        value_name = "N",
        default_value_t = playtest::GAMES,
        requires = "deep",
        value_parser = clap::value_parser!(u64).range(1..=1_000_000)
    )]
    games: u64,

    /// Exit with status 1 on these as well as on errors
    #[arg(long, value_name = "WHAT")]
    deny: Option<Denied>,

    /// Say what a diagnostic's code means, with a wrong and a right example
    #[arg(long, value_name = "CODE", conflicts_with_all = ["files", "fix", "deep", "set", "deny"])]
    explain: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Denied {
    Warnings,
}

pub fn run(args: Args, out: &mut Output) -> Done {
    if let Some(code) = &args.explain {
        return explain(code, out);
    }
    let (mut diagnostics, mut games, mut moves) = (Vec::new(), 0, 0);
    let mut changes = Vec::new();
    for file in &args.files {
        let mut source = host::locate(file);
        if let Some(source) = source.as_mut().ok().filter(|_| args.fix) {
            match mend(source, &args.settings) {
                Ok(made) => changes.extend(made),
                Err(error) => diagnostics.push(error),
            }
        }
        let load = |source| Rules::from_source(&source, &args.settings.set, None, Arc::new(Disk));
        match source.map_err(Error::from).and_then(load) {
            Ok(rules) => {
                diagnostics.extend_from_slice(rules.warnings());
                if args.deep {
                    let played = playtest::check(&rules, args.seed, args.games);
                    (games, moves) = (games + played.games, moves + played.moves);
                    diagnostics.extend(played.warnings);
                }
            }
            Err(error) => diagnostics.extend_from_slice(error.diagnostics()),
        }
    }
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    if out.is_json {
        let mut result = json!({ "diagnostics": diagnostics });
        if args.fix {
            result["fixed"] = json!(changes);
        }
        if args.deep {
            result["deep"] = json!({ "seed": args.seed, "games": games, "moves": moves });
        }
        out.json(&result)?;
    } else {
        for Change { file, line, old, new } in &changes {
            writeln!(out, "Mended {file}:{line}")?;
            for (sign, text) in [('-', old), ('+', new)] {
                text.lines().try_for_each(|text| writeln!(out, "  {sign} {}", printable(text)))?;
            }
        }
        out.report(&diagnostics);
        if games > 0 {
            let (games, moves) = (counted(games, "random game"), counted(moves, "move"));
            writeln!(out, "Played {games}, {moves}, from seed {}.", args.seed)?;
        }
        let (files, warnings) =
            (counted(args.files.len(), "file"), counted(diagnostics.len() - errors, "warning"));
        writeln!(out, "Checked {files}: {}, {warnings}.", counted(errors, "error"))?;
    }
    let failures = if args.deny.is_some() { diagnostics.len() } else { errors };
    if failures == 0 { Ok(()) } else { Err(Failure::Reported) }
}

/// Leaves `source` as the file then stands.
fn mend(source: &mut Arc<Source>, settings: &Settings) -> Result<Vec<Change>, Diagnostic> {
    let (mended, changes) = fix(source, &settings.set, &Disk);
    if !changes.is_empty() {
        host::rewrite(source, &mended.text)?;
        *source = mended;
    }
    Ok(changes)
}

fn explain(written: &str, out: &mut Output) -> Done {
    let code = Code::parse(written).ok_or_else(|| {
        let names: Vec<_> = Code::ALL.iter().map(|code| code.name()).collect();
        Diagnostic::error(Code::UnknownName, format!("there is no code called `{}`", printable(written)))
            .help(did_you_mean(written.trim_start_matches("sow::"), "codes", &names))
    })?;
    if out.is_json {
        return out.json(&json!({ "code": code.to_string(), "explanation": code.explanation() }));
    }
    writeln!(out, "{code} ({})\n", if code.is_warning() { "warning" } else { "error" })?;
    // The manual's fenced blocks are shown indented.
    let mut is_in_block = false;
    for line in code.explanation().lines() {
        if line.starts_with("```") {
            is_in_block = !is_in_block;
        } else {
            writeln!(out, "{}{line}", if is_in_block { "    " } else { "" })?;
        }
    }
    Ok(())
}
