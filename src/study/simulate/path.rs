//! Which way a run's games are played. It changes the time taken, and nothing else.

use std::fmt;

use fearless_simd::Level;

use super::{
    queue::{Progress, Shard, WorkQueue},
    side_by_side::{FEWEST_GAMES, SideBySide},
    simulation::{Preference, Simulation},
};
use crate::{
    diagnostic::or_list,
    study::lanes::{Extras, LANES, Programs},
};

pub enum Path {
    /// With the reason.
    OneAtATime(String),
    Lanes(Box<Programs>, Level),
}

/// The sample that shows whether lanes pay: its games, and the moves of each.
const SAMPLE_GAMES: usize = 2 * FEWEST_GAMES;
const SAMPLE_MOVES: u32 = 100;
/// Lanes do not pay if the one-game engine is needed this often, as a share of the moves.
const MOST_HANDOVERS: f64 = 0.3;

impl Path {
    pub fn choose(run: &Simulation) -> Path {
        let is_auto = run.preference == Preference::Auto;
        let programs = match run.preference {
            _ if !run.is_random() => Err("only random players play in lanes".to_owned()),
            _ if run.from.is_some() => Err("lanes begin only at the opening".to_owned()),
            Preference::Single => Err("that was asked for".to_owned()),
            _ if is_auto && run.shard.share(run.games) < (SAMPLE_GAMES * run.threads) as u64 => {
                Err("there are too few games to fill the lanes".to_owned())
            }
            _ => best_programs(run),
        };
        match programs {
            Err(why) => Path::OneAtATime(why),
            Ok((programs, share)) if is_auto && share > MOST_HANDOVERS => {
                let rules: Vec<_> = programs.handed_over.iter().map(|rule| format!("`{rule}`")).collect();
                let culprit = if rules.is_empty() {
                    "a rule between moves".to_owned()
                } else {
                    format!("the rule {}", or_list(&rules))
                };
                Path::OneAtATime(format!(
                    "{culprit} needs the one-game engine in {:.0}% of moves",
                    100.0 * share
                ))
            }
            Ok((programs, _)) => {
                let is_portable = run.preference == Preference::Portable;
                Path::Lanes(Box::new(programs), if is_portable { Level::baseline() } else { Level::new() })
            }
        }
    }
}

/// With the extras that pay, and the share of moves that still need the one-game engine.
fn best_programs(run: &Simulation) -> Result<(Programs, f64), String> {
    let (game, plan) = (run.rules.definition(), &run.rules.engine().plan);
    let build = |extras| {
        Programs::new(game, plan, extras).map(|programs| {
            let share = share_handed_over(run, &programs);
            (programs, share)
        })
    };
    let share =
        |built: &Result<(Programs, f64), String>| built.as_ref().map_or(f64::MAX, |(_, share)| *share);
    let plain = build(Extras::empty());
    let mut extras: Extras =
        Extras::of(game, plan).iter().filter(|it| it.least_saving() < share(&plain)).collect();
    if extras.is_empty() {
        return plain;
    }
    // One may be of no use without another, so they are taken away and not added.
    let mut best = build(extras);
    for extra in extras.iter() {
        let without = (extras != extra).then(|| build(extras - extra));
        if share(without.as_ref().unwrap_or(&plain)) <= share(&best) + extra.least_saving() {
            let Some(without) = without else { return plain };
            (best, extras) = (without, extras - extra);
        }
    }
    best
}

/// In a short sample of games.
fn share_handed_over(run: &Simulation, programs: &Programs) -> f64 {
    let (sample, progress) =
        (run.clone().max_moves(SAMPLE_MOVES.min(run.max_moves)).seed(0), Progress::default());
    let queue = WorkQueue::new(run.games.min(SAMPLE_GAMES as u64), Shard::WHOLE, &progress);
    let (summary, handovers) =
        SideBySide::new(&sample.prefer(Preference::Lanes), programs, Level::new()).play(&queue);
    handovers as f64 / summary.moves().max(1) as f64
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Path::OneAtATime(why) => write!(f, "one game at a time, because {why}"),
            Path::Lanes(programs, level) => {
                let (each_move, each_lap) = programs.lengths();
                let name = format!("{level:?}").to_lowercase();
                let name: String = name.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
                write!(
                    f,
                    "{LANES} games side by side in lanes ({name}), {each_move} instructions a move and {each_lap} a lap"
                )?;
                if !programs.handed_over.is_empty() {
                    write!(f, "; the one-game engine is called for: {}", programs.handed_over.join(", "))?;
                }
                Ok(())
            }
        }
    }
}
