//! The names of the players, as the command line writes them.

use std::{fmt, str::FromStr, time::Duration};

use super::MOST_DEPTH;
use crate::diagnostic::source::printable;

pub(super) const MOST_PLAYOUTS: u32 = 1_000_000;
const MOST_MILLISECONDS: u32 = 3_600_000;
const NAMES: [&str; 8] = ["random", "greedy", "easy", "medium", "hard", "perfect", "alphabeta", "mcts"];

/// How a computer player chooses, written as on the command line: `random`, `greedy`, `easy`, `medium`, `hard`, `perfect`,
/// `alphabeta:6`, `alphabeta:200ms` or `mcts:1000`.
///
/// ```
/// use sowlang::Strategy;
///
/// assert_eq!("alphabeta:6".parse(), Ok(Strategy::AlphaBeta(6)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Uniform over the legal moves.
    #[default]
    Random,
    /// The best evaluation one move ahead.
    Greedy,
    /// Alpha-beta search, this many moves ahead: from 1 to 64.
    AlphaBeta(u32),
    /// Alpha-beta search for this long a move. It is the only player whose games a seed does not repeat.
    /// Without the `host` feature there is no clock, and a count of moves stands in for the time.
    Timed(Duration),
    /// Monte Carlo tree search, with this many playouts a move: from 1 to 1,000,000.
    Mcts(u32),
    /// For a child: it takes what it can, does not look at the reply, and often slips.
    Easy,
    /// For a club player: it looks a few moves ahead, and slips now and then.
    Medium,
    /// For an expert: some hundredths of a second of search. Like the other levels, it counts its work and reads no clock.
    Hard,
    /// A move that the solver proves best. Where the game is still too large for that, it plays as [`Strategy::Hard`].
    Perfect,
}

impl FromStr for Strategy {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = &*text.to_lowercase();
        let (name, amount) = text.split_once(':').map_or((text, None), |(name, amount)| (name, Some(amount)));
        match (name, amount) {
            ("random", None) => Ok(Strategy::Random),
            ("greedy", None) => Ok(Strategy::Greedy),
            ("easy", None) => Ok(Strategy::Easy),
            ("medium", None) => Ok(Strategy::Medium),
            ("hard", None) => Ok(Strategy::Hard),
            ("perfect", None) => Ok(Strategy::Perfect),
            ("random" | "greedy" | "easy" | "medium" | "hard" | "perfect", Some(_)) => {
                Err(format!("`{name}` takes no number"))
            }
            ("alphabeta", _) => amount.and_then(depth_or_time).ok_or_else(|| {
                format!(
                    "`alphabeta` takes a depth from 1 to {MOST_DEPTH}, as in `alphabeta:6`, \
                     or a time from 1ms to 3600s, as in `alphabeta:200ms`"
                )
            }),
            ("mcts", _) => amount
                .and_then(|amount| up_to(amount, MOST_PLAYOUTS))
                .map(Strategy::Mcts)
                .ok_or_else(|| format!("`mcts` takes from 1 to {MOST_PLAYOUTS} playouts, as in `mcts:1000`")),
            ("uci" | "cmd", _) => Err("other programs play only in `sow match` and `sow play`".to_owned()),
            _ => Err(unknown(name)),
        }
    }
}

fn up_to(text: &str, most: u32) -> Option<u32> {
    text.parse().ok().filter(|number| (1..=most).contains(number))
}

fn depth_or_time(text: &str) -> Option<Strategy> {
    up_to(text, MOST_DEPTH).map(Strategy::AlphaBeta).or(duration(text).map(Strategy::Timed))
}

/// From `1ms` to `3600s`.
pub fn duration(text: &str) -> Option<Duration> {
    let milliseconds = match text.strip_suffix("ms") {
        Some(number) => up_to(number, MOST_MILLISECONDS)?,
        None => {
            let milliseconds = (text.strip_suffix('s')?.parse::<f64>().ok()? * 1000.0).round();
            (1.0..=f64::from(MOST_MILLISECONDS)).contains(&milliseconds).then_some(milliseconds as u32)?
        }
    };
    Some(Duration::from_millis(milliseconds.into()))
}

fn unknown(name: &str) -> String {
    let meant = NAMES.iter().find(|known| strsim::damerau_levenshtein(known, name) <= 2);
    format!(
        "there is no player called `{}`{} The players are easy, medium, hard, perfect, random, greedy, alphabeta:DEPTH, \
         alphabeta:TIME (such as 200ms or 2s) and mcts:PLAYOUTS",
        printable(name),
        meant.map_or(".".to_owned(), |meant| format!("; did you mean `{meant}`?")),
    )
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&match self {
            Strategy::Random => "random".to_owned(),
            Strategy::Greedy => "greedy".to_owned(),
            Strategy::Easy => "easy".to_owned(),
            Strategy::Medium => "medium".to_owned(),
            Strategy::Hard => "hard".to_owned(),
            Strategy::Perfect => "perfect".to_owned(),
            Strategy::AlphaBeta(depth) => format!("alphabeta:{depth}"),
            Strategy::Timed(time) if time.subsec_millis() == 0 => format!("alphabeta:{}s", time.as_secs()),
            Strategy::Timed(time) => format!("alphabeta:{}ms", time.as_millis()),
            Strategy::Mcts(playouts) => format!("mcts:{playouts}"),
        })
    }
}
