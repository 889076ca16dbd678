//! `sow lsp`

use std::io;

use super::{Done, Output, output::Failure};

#[derive(clap::Args)]
pub struct Args {
    /// Talk over standard input and output, as it always does; some editors pass this
    #[arg(long)]
    stdio: bool,
}

pub fn run(_: Args, out: &mut Output) -> Done {
    let was_orderly = sowlang::lsp::serve(&mut io::stdin().lock(), out)?;
    if was_orderly { Ok(()) } else { Err(Failure::Reported) }
}
