//! The command line. Each command is a file with its `Args` and a `run`; only this layer prints.

mod annotate;
mod check;
mod compare;
mod completions;
mod describe;
mod diff;
mod fmt;
mod like;
mod list;
mod lsp;
mod merge;
mod new;
mod output;
mod perft;
mod play;
mod players;
mod replay;
mod report;
mod show;
mod simulate;
mod solve;
mod table;
mod test;
mod tournament;
mod tune;
pub(crate) mod uci;
mod variant;

use std::{ffi::OsString, process::ExitCode};

use clap::error::{ContextKind, ContextValue};
use clap::{Parser, Subcommand};

use self::output::{Done, Output};

/// Write, check, simulate, solve and play mancala games.
#[derive(Parser)]
#[command(name = "sow", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    /// Print the result as one JSON object
    #[arg(long, global = true)]
    json: bool,

    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  sow simulate adi                          whole matches of Adi between random players
  sow replay adi --moves A --explain        one move, told lap by lap
  sow simulate adi --set seeds=3 --rounds 1
  sow check mine.rules

Exit status: 0 done, 1 the input is at fault, 2 bad usage.";

#[derive(Subcommand)]
enum Command {
    /// List the built-in variants, or search them
    List(list::Args),
    /// Print a variant's source, or with --json its checked rules
    Show(show::Args),
    /// Find the mistakes in rules files
    Check(check::Args),
    /// Run the examples in rules files
    Test(test::Args),
    /// Play given moves, and show the board after each
    Replay(replay::Args),
    /// Play many games, and count wins, draws and lengths
    Simulate(simulate::Args),
    /// Count the sequences of a given number of moves
    Perft(perft::Args),
    /// Write a commented, working rules file to start from
    New(new::Args),
    /// Lay rules files out in the standard way
    Fmt(fmt::Args),
    /// Write a variant's rules out in plain English
    Describe(describe::Args),
    /// Say how two variants differ, and find a game in which they part
    Diff(diff::Args),
    /// Name the built-in variants nearest to a game, and say how they differ
    Like(like::Args),
    /// Add up the shards of a simulation
    Merge(merge::Args),
    /// Find the value of a game under perfect play
    Solve(solve::Args),
    /// Build a table of endgames, for the solver and the players
    Table(table::Args),
    /// Say how fair, long and deep a variant is
    Report(report::Args),
    /// Put variants, or a sweep of options, in one table
    Compare(compare::Args),
    /// Play a game in the terminal
    Play(play::Args),
    /// Run a tournament between players, engines and programs
    Match(tournament::Args),
    /// Learn an evaluation for the players, by self-play
    Tune(tune::Args),
    /// Mark the blunders in a game record
    Annotate(annotate::Args),
    /// Act as an engine for Oware programs
    Uci(uci::Args),
    /// Serve editors over the Language Server Protocol
    Lsp(lsp::command::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

/// Runs the `sow` program on the arguments of this process.
pub fn main() -> ExitCode {
    main_with(std::env::args_os())
}

/// The same on other arguments, the first of which is the program's name.
pub fn main_with(args: impl IntoIterator<Item = OsString>) -> ExitCode {
    let cli = Cli::try_parse_from(args).unwrap_or_else(|error| with_tip(error).exit());
    crate::host::on_warning(output::show);
    let mut out = Output::new(cli.json);
    let done = run(cli.command, &mut out);
    out.finish(done)
}

/// `--seeds 3` would otherwise be answered with `--seed`, which is a different thing.
fn with_tip(mut error: clap::Error) -> clap::Error {
    let has = |kind, flag: &str| matches!(error.get(kind), Some(ContextValue::String(it)) if it == flag);
    if has(ContextKind::SuggestedArg, "--seed") && has(ContextKind::InvalidArg, "--seeds") {
        let tip = "'--seed' fixes the luck; to change an option of the game, write '--set seeds=N'";
        error.remove(ContextKind::SuggestedArg);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

fn run(command: Command, out: &mut Output) -> Done {
    match command {
        Command::List(args) => list::run(args, out),
        Command::Show(args) => show::run(args, out),
        Command::Check(args) => check::run(args, out),
        Command::Test(args) => test::run(args, out),
        Command::Replay(args) => replay::run(args, out),
        Command::Simulate(args) => simulate::run(args, out),
        Command::Perft(args) => perft::run(args, out),
        Command::New(args) => new::run(args, out),
        Command::Fmt(args) => fmt::run(args, out),
        Command::Describe(args) => describe::run(args, out),
        Command::Diff(args) => diff::run(args, out),
        Command::Like(args) => like::run(args, out),
        Command::Merge(args) => merge::run(args, out),
        Command::Solve(args) => solve::run(args, out),
        Command::Table(args) => table::run(args, out),
        Command::Report(args) => report::run(args, out),
        Command::Compare(args) => compare::run(args, out),
        Command::Play(args) => play::run(args, out.end_with_reader()),
        Command::Match(args) => tournament::run(args, out),
        Command::Tune(args) => tune::run(args, out),
        Command::Annotate(args) => annotate::run(args, out),
        Command::Uci(args) => uci::run(args, out.end_with_reader()),
        Command::Lsp(args) => lsp::command::run(args, out.end_with_reader()),
        Command::Completions(args) => completions::run(args, out),
    }
}
