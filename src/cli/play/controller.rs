//! Who plays a side: a person, or the computer at a level or by a strategy.

use std::{fmt, str::FromStr};

use crate::{
    Rules, Seat, Strategy,
    diagnostic::nearest,
    game::records::{Record, player_tag},
    rules::Sowing,
};
use clap::ValueEnum;

use super::saving::set_tag;

/// The lines of play that each level may look through, if every house could always be played.
/// A depth from these, unlike a time, gives the same game on every machine.
const MEDIUM_LINES: u64 = 6u64.pow(4);
const HINT_LINES: u64 = 6u64.pow(9);
const HARD_LINES: u64 = 6u64.pow(12);

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Level {
    Easy,
    Medium,
    Hard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Controller {
    Human,
    Level(Level),
    Strategy(Strategy),
}

impl Controller {
    /// `None` for a person.
    pub fn strategy(self, rules: &Rules) -> Option<Strategy> {
        match self {
            Controller::Human => None,
            Controller::Level(Level::Easy) => Some(Strategy::Greedy),
            Controller::Level(Level::Medium) => Some(search_of(MEDIUM_LINES, rules)),
            Controller::Level(Level::Hard) => Some(search_of(HARD_LINES, rules)),
            Controller::Strategy(strategy) => Some(strategy),
        }
    }

    pub fn in_words(self) -> String {
        if self == Controller::Human { "a person".to_owned() } else { format!("the computer ({self})") }
    }

    pub fn read(player: Seat, record: &Record) -> Option<Controller> {
        record.tag(&format!("{}Player", player_tag(player)))?.parse().ok()
    }

    /// Also fills in the player's name, unless the record has a real one.
    pub fn write(self, player: Seat, record: &mut Record) {
        let tag = player_tag(player);
        set_tag(record, &format!("{tag}Player"), self.to_string());
        if record.tag(tag).is_none_or(|name| name.parse::<Controller>().is_ok()) {
            set_tag(record, tag, self.to_string());
        }
    }
}

/// The strategy behind `hint`.
pub fn adviser(rules: &Rules) -> Strategy {
    search_of(HINT_LINES, rules)
}

fn search_of(lines: u64, rules: &Rules) -> Strategy {
    let game = rules.definition();
    let ways = if game.directions.iter().any(|sow| sow.value == Sowing::EitherWay) { 2 } else { 1 };
    let choices = ((game.board.count() / game.board.seats.len()) as u64 * ways).max(6);
    Strategy::AlphaBeta(lines.ilog(choices).max(2))
}

impl FromStr for Controller {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_lowercase();
        if text == "human" {
            return Ok(Controller::Human);
        }
        let level = Level::from_str(&text, true).map(Controller::Level);
        level.or_else(|_| text.parse().map(Controller::Strategy)).map_err(|why: String| {
            match nearest(&text, ["human", "easy", "medium", "hard"]) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("{why}. Here there are also human, easy, medium and hard"),
            }
        })
    }
}

impl fmt::Display for Controller {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Controller::Human => f.write_str("human"),
            Controller::Level(level) => f.write_str(["easy", "medium", "hard"][*level as usize]),
            Controller::Strategy(strategy) => strategy.fmt(f),
        }
    }
}
