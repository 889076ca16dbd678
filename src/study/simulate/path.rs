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
    study::lanes::{LANES, Programs},
};

pub enum Path {
    /// With the reason.
    OneAtATime(String),
    Lanes(Box<Programs>, Level),
}

/// Moves of each game in the trial that shows whether lanes pay.
const TRIAL_MOVES: u32 = 100;
/// Lanes do not pay if the one-game engine is needed this often, as a share of the moves.
const MOST_HANDOVERS: f64 = 0.25;

impl Path {
    pub fn choose(run: &Simulation) -> Path {
        let programs = match run.preference {
            _ if !run.is_random() => Err("only random players play in lanes".to_owned()),
            _ if run.from.is_some() => Err("lanes begin only at the opening".to_owned()),
            Preference::Single => Err("that was asked for".to_owned()),
            _ => Programs::new(run.rules.definition(), &run.rules.engine().plan),
        };
        match (programs, run.preference) {
            (Err(why), _) => Path::OneAtATime(why),
            (Ok(programs), Preference::Lanes) => Path::Lanes(Box::new(programs), Level::new()),
            (Ok(programs), Preference::Portable) => Path::Lanes(Box::new(programs), Level::baseline()),
            (Ok(programs), _) => match why_not_worth_it(run, &programs) {
                Some(why) => Path::OneAtATime(why),
                None => Path::Lanes(Box::new(programs), Level::new()),
            },
        }
    }
}

fn why_not_worth_it(run: &Simulation, programs: &Programs) -> Option<String> {
    if run.shard.share(run.games) < (2 * FEWEST_GAMES * run.threads) as u64 {
        return Some("there are too few games to fill the lanes".to_owned());
    }
    let (trial, progress) = (run.clone().max_moves(TRIAL_MOVES).seed(0), Progress::default());
    let queue = WorkQueue::new(2 * FEWEST_GAMES as u64, Shard::WHOLE, &progress);
    let (summary, handovers) = SideBySide::new(&trial, programs, Level::new()).play(&queue);
    let share = handovers as f64 / summary.moves().max(1) as f64;
    let rules: Vec<_> = programs.handed_over.iter().map(|rule| format!("`{rule}`")).collect();
    let culprit = if rules.is_empty() {
        "a rule between moves".to_owned()
    } else {
        format!("the rule {}", or_list(&rules))
    };
    (share > MOST_HANDOVERS)
        .then(|| format!("{culprit} needs the one-game engine in {:.0}% of moves", 100.0 * share))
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
