//! Named rules: at a moment, if a condition holds, do some actions.

use serde::Serialize;

use super::{Condition, CounterUse, Direction, Houses, Number, Property, Who};
use crate::diagnostic::source::Span;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Rule {
    pub name: String,
    pub moment: Moment,
    /// For a repetition, how many times the position must have come up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub times: Option<u32>,
    /// Includes what the moment's own words say, as in "makes 4 in an own house".
    #[serde(skip_serializing_if = "Condition::is_always")]
    pub when: Condition,
    /// The lines of its block. A choice repeats or skips the rest of its line.
    pub lines: Vec<Vec<Step>>,
    /// The options that its text uses.
    #[serde(skip)]
    pub options: Vec<String>,
    /// It says which rule it comes before.
    #[serde(skip)]
    pub is_placed: bool,
    /// Its name.
    #[serde(skip)]
    pub span: Span,
    /// Its moment and condition.
    #[serde(skip)]
    pub when_span: Span,
}

impl Rule {
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.lines.iter().flatten()
    }
}

/// When a rule is looked at, in the order of a move. For `LastSeed` only the first rule that fits
/// fires; at every other moment all that fit do, in the order written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Moment {
    Choosing,
    /// The rule is a move of its own, which is legal while its condition holds.
    NamedMove,
    MoveBegins,
    LapBegins,
    /// Any seed has fallen. A rule for a passing seed has the condition that seeds are left in hand.
    Seed,
    LastSeed,
    Capture,
    Endless,
    MoveEnds,
    /// Before each move is chosen; the moment of a rule that names none.
    BetweenMoves,
    NobodyCanMove,
    NoMove,
    Repetition,
    RoundEnds,
    NextRound,
    RoundBegins,
    GameEnds,
}

impl Moment {
    pub const COUNT: usize = Moment::GameEnds as usize + 1;

    /// The words for it in a rules file.
    pub fn words(self) -> &'static str {
        match self {
            Moment::Choosing => "when choosing a move",
            Moment::NamedMove => "in a named move",
            Moment::MoveBegins => "when a move begins",
            Moment::LapBegins => "when a lap begins",
            Moment::Seed => "when a seed lands",
            Moment::LastSeed => "when the last seed lands",
            Moment::Capture => "when a capture is made",
            Moment::Endless => "when a relay is endless",
            Moment::MoveEnds => "when the move ends",
            Moment::BetweenMoves => "between moves",
            Moment::NobodyCanMove => "when nobody can move",
            Moment::NoMove => "when there is no move",
            Moment::Repetition => "when a position comes up again",
            Moment::RoundEnds => "when the round ends",
            Moment::NextRound => "when setting up the next round",
            Moment::RoundBegins => "when a round begins",
            Moment::GameEnds => "when the game ends",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Step {
    pub action: Action,
    #[serde(rename = "if", skip_serializing_if = "Condition::is_always")]
    pub guard: Condition,
    #[serde(skip)]
    pub span: Span,
}

impl Step {
    pub fn chooses_several(&self) -> bool {
        matches!(&self.action, Action::Choose { times, .. } if times.constant() != Some(1))
    }

    /// "Each player captures their houses", where the seeds end up the same whoever goes first.
    pub fn is_sweep(&self) -> bool {
        let Action::Capture { by: Who::Each, houses: Houses::All(properties), limit: None, forfeit: None } =
            &self.action
        else {
            return false;
        };
        self.guard.is_always() && properties[..] == [Property::OwnedBy(Who::Each)]
    }
}

/// Where seeds can be.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    Houses(Houses),
    Store(Who),
    Reserve(Who),
    Hand,
    /// Out of the game.
    Away,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// The move being chosen is legal only if this holds.
    Require(Condition),
    /// The same, unless that would leave no move.
    Prefer(Condition),
    /// At most `limit` seeds from each house; nothing at all if `forfeit` would then hold.
    Capture {
        by: Who,
        houses: Houses,
        #[serde(skip_serializing_if = "Option::is_none")]
        limit: Option<Number>,
        #[serde(skip_serializing_if = "Option::is_none")]
        forfeit: Option<Condition>,
    },
    CaptureAll(Who),
    /// Moves seeds without capturing them. Into several houses they are dealt one by one.
    Transfer {
        from: Place,
        to: Place,
        #[serde(skip_serializing_if = "Option::is_none")]
        limit: Option<Number>,
    },
    /// Each player gets as many whole groups of the seeds in play as the other.
    Share {
        group: Number,
        rest: Who,
    },
    Relay(Houses),
    /// The next seed falls after this house, or in it.
    SowOn {
        house: Houses,
        starting_in: bool,
    },
    /// `None` reverses the direction.
    Turn(Option<Direction>),
    MoveAgain,
    Claim {
        by: Who,
        houses: Houses,
    },
    Unclaim(Houses),
    Own {
        by: Who,
        houses: Houses,
    },
    Close(Houses),
    Open(Houses),
    Mark {
        name: String,
        houses: Houses,
        on: bool,
    },
    SetCounter(CounterUse, Number),
    AddToCounter(CounterUse, Number),
    /// A choice of a house, of a direction for it, or of both.
    Choose {
        by: Who,
        houses: Houses,
        times: Number,
        with_direction: bool,
        may_decline: bool,
    },
    /// A choice of anything but a house.
    Ask {
        by: Who,
        answers: Answers,
        may_decline: bool,
    },
    Buy {
        by: Who,
        houses: Houses,
        until: Number,
    },
    Refill {
        by: Who,
        houses: Houses,
        from_right: bool,
        seeds: Number,
    },
    ResetBoard,
    /// Half a circle, with all that is on it but the owners.
    TurnBoard,
    Start(Who),
    Pass,
    EndMove,
    EndRound,
    /// The higher score wins.
    EndGame,
    /// `Who::Nobody` makes it a draw.
    Win(Who),
    /// With three or more players: they are out, and the last one left wins.
    Lose(Who),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Answers {
    /// From the one to the other.
    Numbers(Number, Number),
    Words(Vec<String>),
    /// Those who are not out.
    Players,
}
