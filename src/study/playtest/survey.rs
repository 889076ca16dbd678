//! Plays the random games, and keeps the shortest case of each thing seen.

use std::collections::BTreeMap;

use super::table::{Line, Sitting, Table, Trouble};
use crate::{
    engine::{Dice, Ending},
    rules::Seat,
};

/// Moves in one round, or in a game without rounds, after which it is taken not to end.
pub const LONGEST_ROUND: usize = 20_000;
/// Moves after which a game of many rounds is left, so that others get their turn.
pub const LONGEST_MATCH: usize = 40_000;

#[derive(Default)]
pub struct Survey {
    pub games: u64,
    pub moves: u64,
    /// Games that a rule ended, and rounds that led to another.
    pub finished: u64,
    pub rounds: u64,
    /// Wins by whoever moved first, and by the other.
    pub wins: [u64; 2],
    pub fired: Vec<bool>,
    pub troubles: BTreeMap<Trouble, Case>,
    pub relayer: Option<usize>,
    /// A round that went on past `LONGEST_ROUND`.
    pub endless: Option<Case>,
    /// Games of rounds that went on past `LONGEST_MATCH`.
    pub long_matches: Option<Case>,
    /// The shortest finished game, and the rule that ended it.
    pub shortest_game: Option<(Line, usize)>,
    /// The shortest first round that led to another.
    pub shortest_round: Option<Line>,
}

/// In how many games something was seen, and the shortest way there.
pub struct Case {
    pub games: u64,
    pub line: Line,
}

impl Case {
    /// The first moves of a game that is too long to show.
    pub fn opening(&self) -> Line {
        Line { first: self.line.first, moves: self.line.moves[..20].to_vec() }
    }
}

impl Survey {
    pub fn take(table: &Table, seed: u64, games: u64, mut work: u64) -> Self {
        let mut survey = Self { fired: vec![false; table.game.rules.len()], ..Self::default() };
        while survey.games < games && work > 0 {
            let first = table.starters[survey.games as usize % table.starters.len()];
            let mut sitting = table.sit(first, false);
            survey.play(&mut sitting, Dice::new(seed, survey.games), work);
            survey.count(&sitting);
            work = work.saturating_sub(sitting.work);
        }
        survey
    }

    fn play(&mut self, sitting: &mut Sitting, dice: Dice, work: u64) {
        let (mut seen, mut round, mut round_began) = (Vec::new(), 1, 0);
        let mut is_trusted = true;
        loop {
            for &trouble in &sitting.troubles {
                if !seen.contains(&trouble) {
                    seen.push(trouble);
                    self.note(trouble, &sitting.line);
                }
            }
            if !is_trusted {
                return;
            }
            let played = sitting.line.moves.len();
            if sitting.state.round != round {
                if round == 1 && self.shortest_round.as_ref().is_none_or(|line| played < line.moves.len()) {
                    self.shortest_round = Some(sitting.line.clone());
                }
                (round, round_began, self.rounds) = (sitting.state.round, played, self.rounds + 1);
            }
            if sitting.state.outcome().is_some() || sitting.work >= work {
                return;
            }
            let is_long_round = played - round_began == LONGEST_ROUND;
            if is_long_round || played == LONGEST_MATCH {
                let case = if is_long_round { &mut self.endless } else { &mut self.long_matches };
                case.get_or_insert_with(|| Case { games: 0, line: sitting.line.clone() }).games += 1;
                return;
            }
            let offer = sitting.state.legal;
            is_trusted = sitting.play(offer.nth(dice.below(played as u32, offer.len())));
        }
    }

    fn note(&mut self, trouble: Trouble, line: &Line) {
        let case = self.troubles.entry(trouble).or_insert_with(|| Case { games: 0, line: line.clone() });
        case.games += 1;
        if line.moves.len() < case.line.moves.len() {
            case.line = line.clone();
        }
    }

    fn count(&mut self, sitting: &Sitting) {
        let line = &sitting.line;
        self.games += 1;
        self.moves += line.moves.len() as u64;
        self.relayer = self.relayer.or(sitting.relayer);
        self.fired.iter_mut().zip(&sitting.fired).for_each(|(ever, now)| *ever |= now);
        let Some(outcome) = sitting.state.outcome() else { return };
        let Ending::Rule(rule) = outcome.ending else { return };
        self.finished += 1;
        self.fired[usize::from(rule)] = true;
        if let Some(winner) = outcome.winner {
            self.wins[usize::from(winner != line.first)] += 1;
        }
        if self.shortest_game.as_ref().is_none_or(|(best, _)| line.moves.len() < best.moves.len()) {
            self.shortest_game = Some((line.clone(), rule.into()));
        }
    }

    /// A whole game, or else a whole round, to show how play goes.
    pub fn sample(&self, first: Seat) -> Line {
        let game = self.shortest_game.as_ref().map(|(line, _)| line);
        let shortest = game.into_iter().chain(&self.shortest_round).min_by_key(|line| line.moves.len());
        shortest.cloned().unwrap_or(Line { first, moves: Vec::new() })
    }
}
