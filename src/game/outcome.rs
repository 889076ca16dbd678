//! How a game ended.

use serde::Serialize;

use super::{
    Player, Rules,
    player::{each_seat, first_two},
};
use crate::{engine, engine::Ending, rules::Seat};

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` for a draw, and for an unfinished game.
    #[serde(skip)]
    pub winner: Option<Player>,
    /// South's and North's.
    #[serde(skip)]
    pub scores: [i32; 2],
    /// The winner, for any number of players.
    #[serde(rename = "winner")]
    pub winning_seat: Option<Seat>,
    /// Each seat's score.
    #[serde(rename = "scores")]
    pub all_scores: Vec<i32>,
    /// The name of the rule that ended it, or else words that say what did.
    pub reason: String,
    /// Play reached a case that the file has no rule for.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unfinished: bool,
}

impl Outcome {
    pub(crate) fn new(rules: &Rules, outcome: &engine::Outcome) -> Self {
        let reason = match outcome.ending {
            Ending::Rule(rule) => rules.definition().rules[usize::from(rule)].name.clone(),
            Ending::LastRound => "the last round is over".to_owned(),
            Ending::Unfinished(missing) => missing.words().to_owned(),
        };
        let unfinished = matches!(outcome.ending, Ending::Unfinished(_));
        let (winner, scores) = (outcome.winner.map(Player::from), first_two(&outcome.scores));
        Self {
            winner,
            scores,
            winning_seat: outcome.winner,
            all_scores: outcome.scores.to_vec(),
            reason,
            unfinished,
        }
    }
}

impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let scores = each_seat(Seat::all(self.all_scores.len()), "has", &self.all_scores);
        let (reason, scores) = (&self.reason, scores.join(", "));
        match self.winning_seat {
            _ if self.unfinished => write!(f, "The game stops unfinished: {reason}."),
            winner if let [score] = self.all_scores[..] => {
                let result = if winner.is_some() { "won" } else { "lost" };
                write!(f, "The game is {result} ({reason}), with a score of {score}.")
            }
            Some(winner) => write!(f, "{winner} wins ({reason}). {scores}."),
            None => write!(f, "The game is drawn ({reason}). {scores}."),
        }
    }
}
