//! `sow show`

use std::io::Write;

use super::{Done, Output, variant::Variant};
use crate::lang::catalogue;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    variant: Variant,
}

pub fn run(args: Args, out: &mut Output) -> Done {
    // The files of the library are not whole games, so they are not checked as such.
    let name = args.variant.variant.to_string_lossy().to_lowercase();
    let source = match catalogue::source(&name).filter(|_| !catalogue::names().contains(&name)) {
        Some(library) if out.is_json => return out.json(&serde_json::json!({ "text": library.text })),
        Some(library) => library,
        None if out.is_json => return out.json(args.variant.load(None)?.definition()),
        None => args.variant.load(None)?.source().clone(),
    };
    Ok(writeln!(out, "{}", source.text.trim_end())?)
}
