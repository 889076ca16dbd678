//! `cargo bench [-- VARIANT...]`: the speed of every shipped game, as Markdown.
//!
//! `SOW_YARDSTICK` may give the path of the hand-written yardstick's source.

#[path = "catalogue/programs.rs"]
mod programs;

use std::{env, process::ExitCode, time::Instant};

use cpu_time::ProcessTime;
use programs::{SOW, Yardstick};
use sowlang::{Rules, Simulation};

/// The CPU time that each measurement aims at.
const SECONDS: f64 = 0.4;
/// Lanes stand mostly empty with fewer games than this, however long each is.
const GAMES_TO_FILL_LANES: u64 = 2_000;
/// The machine's noise only ever slows a run, so the best of a few is kept.
const TRIES: usize = 5;
/// Times that each whole process is run.
const TURNS: usize = 5;

struct Entry {
    name: String,
    rules: Rules,
    /// The yardstick's name for this very game.
    twin: Option<&'static str>,
}

#[derive(Clone, Copy)]
struct Speed {
    games: u64,
    moves_a_second: f64,
}

fn main() -> ExitCode {
    // `cargo test --all-targets` runs this too, unoptimised and without the flag.
    if !env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    let wanted: Vec<_> = env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let names = if wanted.is_empty() { Rules::builtin_names() } else { wanted };
    let variants: Vec<_> = match names.iter().map(|name| Rules::builtin(name)).collect() {
        Ok(variants) => variants,
        Err(error) => {
            eprintln!("{error}");
            return ExitCode::FAILURE;
        }
    };
    let speeds = catalogue(&entries(&variants), Yardstick::build().as_ref());
    open_spiel(&speeds);
    scaling(&speeds);
    slowest_check(&names);
    ExitCode::SUCCESS
}

fn entries(variants: &[Rules]) -> Vec<Entry> {
    let mut entries = Vec::new();
    for rules in variants {
        if rules.name() == "adi" {
            let name = "adi --rounds 1".to_owned();
            entries.push(Entry { name, rules: rules.with_rounds(1), twin: Some("adi") });
        }
        let twin = ["kalah", "abapa"].into_iter().find(|&name| name == rules.name());
        entries.push(Entry { name: rules.name().to_owned(), rules: rules.clone(), twin });
    }
    entries.sort_by_key(|entry| entry.twin.is_none());
    entries
}

/// Plays more and more games, until a run is long enough to time. `play` gives moves and CPU seconds.
fn measure(mut games: u64, play: impl Fn(u64) -> (u64, f64)) -> Speed {
    loop {
        let (moves, seconds) = play(games);
        if seconds >= 0.7 * SECONDS {
            return Speed { games, moves_a_second: moves as f64 / seconds };
        }
        games = (games as f64 * (SECONDS / seconds).min(30.0)).ceil() as u64;
    }
}

fn on_one_thread(run: &Simulation, games: u64) -> (u64, f64) {
    let clock = ProcessTime::now();
    (run.clone().games(games).run().moves(), clock.elapsed().as_secs_f64())
}

impl Speed {
    fn from(games: u64) -> Self {
        Self { games, moves_a_second: 0.0 }
    }

    fn improve(&mut self, play: impl Fn(u64) -> (u64, f64)) {
        let speed = measure(self.games, play);
        *self = Self { moves_a_second: speed.moves_a_second.max(self.moves_a_second), ..speed };
    }

    fn millions(self) -> String {
        format!("{:.1}", self.moves_a_second / 1e6)
    }
}

/// Prints the table, and returns the speeds by the default path of the games that the yardstick has.
fn catalogue(entries: &[Entry], yardstick: Option<&Yardstick>) -> Vec<(String, Speed)> {
    println!("Random games on one thread, in millions of moves a CPU second.\n");
    let ratios =
        if yardstick.is_some() { " Yardstick | Default / yardstick | Single / yardstick |" } else { "" };
    println!("| Variant | Default | Single |{ratios} Path |");
    println!("|---|--:|--:|{}---|", if yardstick.is_some() { "--:|--:|--:|" } else { "" });
    let (mut headlines, mut adi) = (Vec::new(), None);
    for entry in entries {
        let run = Simulation::new(&entry.rules).seed(1).threads(1);
        let singly = run.clone().one_at_a_time();
        let (mut default, mut single) = (Speed::from(GAMES_TO_FILL_LANES), Speed::from(8));
        let (game, known) = entry.twin.map_or(("adi", adi), |twin| (twin, None));
        let mut by_hand = known.unwrap_or(Speed::from(20_000));
        for _ in 0..if entry.twin.is_some() { TRIES } else { 1 } {
            if let (Some(yardstick), None) = (yardstick, known) {
                by_hand.improve(|games| yardstick.play(game, games));
            }
            default.improve(|games| on_one_thread(&run, games));
            single.improve(|games| on_one_thread(&singly, games));
        }
        adi = if game == "adi" { Some(by_hand) } else { adi };
        let mut cells = vec![format!("`{}`", entry.name), default.millions(), single.millions()];
        if yardstick.is_some() {
            let ratio = |speed: Speed| format!("{:.2}", speed.moves_a_second / by_hand.moves_a_second);
            cells.extend([format!("{} ({game})", by_hand.millions()), ratio(default), ratio(single)]);
        }
        cells.push(run.games(default.games).method());
        println!("| {} |", cells.join(" | "));
        headlines.extend(entry.twin.map(|_| (entry.name.clone(), default)));
    }
    headlines
}

fn open_spiel(speeds: &[(String, Speed)]) {
    let mut rows = Vec::new();
    for (ours, theirs) in [("kalah", "mancala"), ("abapa", "oware")] {
        let Some((_, speed)) = speeds.iter().find(|(name, _)| name == ours) else { continue };
        let Some(rate) = programs::open_spiel(theirs) else {
            return eprintln!("python3 cannot run OpenSpiel's rollouts, so they are left out.");
        };
        let ratio = speed.moves_a_second / rate;
        rows.push(format!("| `{ours}` | `{theirs}` | {:.1} | {ratio:.1} |", rate / 1e6));
    }
    if !rows.is_empty() {
        println!(
            "\n| Variant | OpenSpiel's game | Its millions of moves a CPU second | Default / OpenSpiel |"
        );
        println!("|---|---|--:|--:|\n{}", rows.join("\n"));
    }
}

/// Whole `sow simulate` processes, by the clock on the wall.
fn scaling(speeds: &[(String, Speed)]) {
    if !speeds.is_empty() {
        println!("\n| Variant | Games | Threads | Wall seconds | Against the row above | Peak memory |");
        println!("|---|--:|--:|--:|--:|--:|");
    }
    for (name, speed) in speeds {
        let (few, many) = (speed.games, 10 * speed.games);
        let runs = [(few, 1), (many, 1), (many, 2)];
        let time = |(games, threads)| {
            programs::wall_time_and_peak(&format!(
                "simulate {name} --seed 1 --games {games} --threads {threads}"
            ))
        };
        // The machine's speed drifts, so each run is set against its neighbour in time.
        let turns: Vec<_> = (0..TURNS).map(|_| runs.map(time)).collect();
        let median = |figure: &dyn Fn([f64; 3]) -> f64| {
            let mut figures: Vec<_> =
                turns.iter().map(|turn| figure(turn.map(|(seconds, _)| seconds))).collect();
            figures.sort_by(f64::total_cmp);
            figures[TURNS / 2]
        };
        let against = [
            String::new(),
            format!("{:.1} times as long", median(&|[small, large, _]| large / small)),
            format!("{:.2} times as fast", median(&|[_, large, shared]| large / shared)),
        ];
        for (nth, ((games, threads), against)) in runs.into_iter().zip(against).enumerate() {
            let (seconds, peak) =
                (median(&|turn| turn[nth]), turns.iter().filter_map(|turn| turn[nth].1).max());
            let peak = peak.map_or("unknown".to_owned(), |kib| format!("{:.1} MiB", kib as f64 / 1024.0));
            println!("| `{name}` | {games} | {threads} | {seconds:.2} | {against} | {peak} |");
        }
    }
}

fn slowest_check(names: &[String]) {
    let time = |name: &String| {
        let clock = Instant::now();
        programs::output(std::process::Command::new(SOW).args(["check", name]));
        clock.elapsed()
    };
    let times = names.iter().map(|name| ((0..TRIES).map(|_| time(name)).min().unwrap_or_default(), name));
    if let Some((time, name)) = times.max() {
        let milliseconds = time.as_secs_f64() * 1e3;
        println!(
            "\n`sow check` is slowest on `{name}`: {milliseconds:.1} ms of wall time, start-up included."
        );
    }
}
