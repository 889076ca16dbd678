//! `sow table build`, and the `--table` of other commands.

use std::{
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use indicatif::{HumanBytes, ProgressBar, ProgressStyle};
use serde_json::json;

use super::{
    Done, Output,
    output::{bad_usage, counted, grouped},
    solve::{ThreadsArg, size},
    variant::{Rounds, Variant},
};
use crate::{
    Diagnostic, Rules,
    diagnostic::{Code, source::printable},
    engine::Interrupt,
    host::{self, Kind, OutputFile, signals},
    solve::{EndgameTable, Fault, MOST_SEEDS, Resources, Stop},
    threads::Threads,
};

/// The most work that is lost if the program is killed, besides the level under way.
const SAVE_EVERY: Duration = Duration::from_secs(10);
/// For the knots of a level: some seconds' work.
const STEPS: u64 = 400_000_000;

#[derive(clap::Args)]
pub struct TableArg {
    /// Look endgames up in this table, made by `sow table build` for the same rules
    #[arg(long, value_name = "FILE")]
    pub table: Option<PathBuf>,
}

impl TableArg {
    pub fn open(&self, rules: &Rules) -> Result<Option<Arc<EndgameTable>>, Diagnostic> {
        self.table.as_deref().map(|path| open(path, rules)).transpose()
    }
}

pub fn open(path: &Path, rules: &Rules) -> Result<Arc<EndgameTable>, Diagnostic> {
    EndgameTable::read(rules, host::open(path)?).map(Arc::new).map_err(|fault| refusal(path, fault))
}

fn refusal(path: &Path, fault: Fault) -> Diagnostic {
    let (cause, help) = match fault {
        Fault::NotATable => (
            "it is not an endgame table".to_owned(),
            "`sow table build` makes one, under a name that is free",
        ),
        Fault::Version => ("a later release of sow wrote it".to_owned(), "upgrade sow, or build it again"),
        Fault::Foreign(variant) => (
            format!(
                "it was built for other rules: those of `{}`, with the options and the text that it then had",
                printable(&variant)
            ),
            "give the same variant, --set and --rounds, or build a table for these rules in another file",
        ),
        Fault::Damaged => ("it is damaged or cut short".to_owned(), "delete it, and build it again"),
        Fault::Memory => ("there is not the memory for it".to_owned(), "build one with fewer --seeds"),
        Fault::Unreadable(cause) => (cause, "check the path, and that you may read the file"),
    };
    let name = host::name_of(path);
    Diagnostic::error(Code::BadTable, format!("cannot use {name}: {cause}")).in_file(&name).help(help)
}

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Solve every position with up to so many seeds in play
    Build(Build),
}

#[derive(clap::Args)]
struct Build {
    #[command(flatten)]
    variant: Variant,

    /// The most seeds in play
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(..=MOST_SEEDS as i64))]
    seeds: u8,

    /// Where to write the table; one that is there already for these rules is carried on
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    #[command(flatten)]
    rounds: Rounds,

    /// The most memory for the build, such as 500M or 8G; a bare number is megabytes
    #[arg(long, value_name = "SIZE", default_value = "4G", value_parser = size)]
    memory: usize,

    #[command(flatten)]
    threads: ThreadsArg,
}

pub fn run(Args { command: Command::Build(args) }: Args, out: &mut Output) -> Done {
    let (rules, levels, clock) =
        (args.variant.load(args.rounds.rounds)?, usize::from(args.seeds) + 1, Instant::now());
    let empty = EndgameTable::new(&rules)?;
    let file = OutputFile::in_place(&args.output, Kind::Table, &[])?;
    if file.is_stdout() {
        bad_usage("a table is not text; give --output a file");
    }
    let positions = (0..levels).fold(0, |sum: usize, seeds| sum.saturating_add(empty.positions(seeds)));
    if positions > args.memory {
        let fits = (0..levels).scan(0, |sum: &mut usize, seeds| {
            *sum = sum.saturating_add(empty.positions(seeds));
            (*sum <= args.memory).then_some(seeds)
        });
        let message = format!("a table of {} does not fit in --memory", counted(args.seeds, "seed"));
        let help = format!("at a byte a position, there is room for {} at most", fits.last().unwrap_or(0));
        return Err(Diagnostic::error(Code::Limit, message).help(help).into());
    }
    let table = match file.is_taken() {
        true => EndgameTable::read(&rules, host::open(&args.output)?)
            .map_err(|fault| refusal(&args.output, fault))?,
        false => empty,
    };
    let resumed = table.levels();
    let stop = build(&table, &args, &file, positions)?;
    if stop == Some(Stop::Memory) {
        let message = format!("the positions with {} need more memory", counted(table.levels(), "seed"));
        let help =
            format!("those with fewer are in {}; run again with more --memory", host::name_of(&args.output));
        return Err(Diagnostic::error(Code::Limit, message).help(help).into());
    }
    let summary =
        Summary { table: &table, levels: levels.min(table.levels()), resumed, is_stopped: stop.is_some() };
    summary.show(&rules, clock, out)
}

/// Saves what it finishes, and says what stopped it short.
fn build(
    table: &EndgameTable,
    args: &Build,
    file: &OutputFile,
    positions: usize,
) -> Result<Option<Stop>, Diagnostic> {
    signals::catch();
    let (threads, interrupt) = (&Threads::new(args.threads.count()), &Interrupt::when(signals::is_stopping));
    let bar = ProgressBar::new(positions as u64);
    if let Ok(style) = ProgressStyle::with_template("{bar:30} {elapsed} {wide_msg}") {
        bar.set_style(style);
    }
    bar.enable_steady_tick(Duration::from_millis(250));
    let (mut saved, mut saved_at, mut stop) = (table.levels(), Instant::now(), None);
    while stop.is_none() && table.levels() <= args.seeds.into() {
        let seeds = table.levels();
        bar.set_position((0..seeds).map(|seeds| table.positions(seeds) as u64).sum());
        bar.set_message(format!(
            "{}: {}",
            counted(seeds, "seed"),
            counted(table.positions(seeds), "position")
        ));
        stop = table.extend(&Resources { threads, memory: args.memory, interrupt, steps: STEPS }).err();
        let is_last = stop.is_some() || seeds == usize::from(args.seeds);
        // A pipe or a device cannot be written over.
        let is_due = saved_at.elapsed() >= SAVE_EVERY && (file.is_taken() || !args.output.exists());
        if table.levels() > saved && (is_last || is_due) {
            file.write(|to| table.write(to)).inspect_err(|_| bar.finish_and_clear())?;
            (saved, saved_at) = (table.levels(), Instant::now());
        }
    }
    bar.finish_and_clear();
    Ok(stop)
}

struct Summary<'a> {
    table: &'a EndgameTable,
    /// Those that were asked for and are done, and those that the file had already.
    levels: usize,
    resumed: usize,
    is_stopped: bool,
}

impl Summary<'_> {
    fn show(&self, rules: &Rules, clock: Instant, out: &mut Output) -> Done {
        let Self { table, levels, resumed, is_stopped } = *self;
        let level = |seeds| {
            let counts = table.census(seeds);
            (seeds, table.positions(seeds) as u64, counts.values().sum::<u64>(), counts)
        };
        let rows: Vec<_> = (0..levels).map(level).collect();
        let (positions, exact) = rows.iter().fold((0, 0), |sums, row| (sums.0 + row.1, sums.1 + row.2));
        let seconds = clock.elapsed().as_secs_f64();
        if out.is_json {
            let rows = rows.iter().map(|(seeds, positions, exact, counts)| {
                json!({ "seeds": seeds, "positions": positions, "exact": exact, "counts": counts })
            });
            let mut answer = json!({
                "variant": rules.name(), "positions": positions, "exact": exact, "seconds": seconds,
                "measure": table.measure(), "resumed": resumed, "levels": rows.collect::<Vec<_>>(),
            });
            if is_stopped {
                answer["stopped"] = json!("interrupt");
            }
            return out.json(&answer);
        }
        writeln!(out, "{}\n\nSeeds {:>15} {:>15}", rules.title(), "Positions", "Exact")?;
        for (seeds, positions, exact, _) in rows {
            writeln!(out, "{seeds:>5} {:>15} {:>15}", grouped(positions), grouped(exact))?;
        }
        writeln!(out, "  All {:>15} {:>15}\n", grouped(positions), grouped(exact))?;
        let notes = [
            (
                exact < positions && table.has_setting(),
                "Play can lead to marks, counters or choices, which a table does not hold.",
            ),
            (exact < positions, "A position that is not exact has a pair of proved bounds."),
            (
                table.has_majority(),
                "Where a majority can end play, the table gives the winner but not the margin.",
            ),
            (is_stopped, "The build was interrupted; the same command carries it on."),
        ];
        notes.iter().filter(|note| note.0).try_for_each(|note| writeln!(out, "{}", note.1))?;
        if let Some(seeds) = resumed.checked_sub(1) {
            writeln!(out, "The file had the positions with up to {} already.", counted(seeds, "seed"))?;
        }
        Ok(writeln!(
            out,
            "It took {seconds:.1} s, and takes {} in memory.",
            HumanBytes(table.bytes() as u64)
        )?)
    }
}
