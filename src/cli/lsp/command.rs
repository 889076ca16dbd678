//! `sow lsp`

use std::io;

use crate::{
    Diagnostic,
    diagnostic::{Code, source::printable},
};

use crate::cli::{Done, Output, output::Failure};

#[derive(clap::Args)]
pub struct Args {
    /// Talk over standard input and output, as it always does; some editors pass this
    #[arg(long)]
    stdio: bool,

    /// The editor's process; some editors pass this, and the server ends with its input instead
    #[arg(long = "clientProcessId", value_name = "PID")]
    client_process_id: Option<String>,
}

pub fn run(_: Args, out: &mut Output) -> Done {
    match crate::cli::lsp::serve(&mut io::stdin().lock(), out) {
        Ok(true) => Ok(()),
        Ok(false) => Err(Failure::Reported),
        Err(error) if error.kind() == io::ErrorKind::InvalidData => {
            let message = format!("cannot read standard input: {}", printable(&error.to_string()));
            let help = "`sow lsp` is for an editor to start; docs/tools.md shows how";
            Err(Diagnostic::error(Code::Unreadable, message).help(help).into())
        }
        Err(error) => Err(error.into()),
    }
}
