//! `sow completions`

use std::io::Write;

use clap::CommandFactory;

use super::{Cli, Done, Output};

#[derive(clap::Args)]
#[command(after_help = "Example, for bash:\n  source <(sow completions bash)")]
pub struct Args {
    shell: clap_complete::Shell,
}

pub fn run(args: Args, out: &mut Output) -> Done {
    // clap_complete panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "sow", &mut script);
    Ok(out.write_all(&script)?)
}
