//! A round robin in a game of two players. Each pair plays each opening twice, with the sides swapped.

mod standings;

use std::collections::HashSet;

pub use self::standings::{Standings, Tally};
use super::runner::Runner;
use crate::{
    ai::{Agent, random_move},
    engine::{Dice, Interrupt, Move},
    game::{Game, Rules, records::Record},
    rules::Seat,
    threads::Threads,
};

/// Times that an opening is drawn, to find one that is new and does not end the game.
const DRAWS: u64 = 20;

/// Whoever chooses one side's moves. An error is the reason that it forfeits the game.
pub trait Contestant: Send {
    /// Called before its first move of each game. It should give up thinking once `stop` fires.
    fn begin(&mut self, seat: Seat, stop: &Interrupt) -> Result<(), String>;

    /// A legal move in `game`, which is where `record` has come to.
    fn choose(&mut self, record: &Record, game: &Game, dice: Dice) -> Result<Move, String>;
}

impl Contestant for Agent {
    fn begin(&mut self, _: Seat, stop: &Interrupt) -> Result<(), String> {
        self.new_game();
        self.stop_on(stop);
        Ok(())
    }

    fn choose(&mut self, _: &Record, game: &Game, dice: Dice) -> Result<Move, String> {
        Ok(Agent::choose(self, game.state(), game.history(), dice, game.played() as u32))
    }
}

pub struct Tournament<'a> {
    pub rules: &'a Rules,
    pub players: usize,
    /// For each pair of players.
    pub games: u64,
    pub seed: u64,
    /// Random moves that each game begins with.
    pub opening: u32,
    pub max_moves: u32,
    pub threads: usize,
    pub stop: Interrupt,
}

/// Who starts, and the first moves.
pub type Opening = (Seat, Vec<Move>);

pub struct Played {
    /// Counted from 1.
    pub number: u64,
    /// South and North, by their places among the players.
    pub players: [usize; 2],
    pub starter: Seat,
    pub moves: Vec<Move>,
    pub verdict: Verdict,
}

pub enum Verdict {
    /// With the winner, if there is one.
    Over(Option<Seat>),
    /// By this seat, for this reason.
    Forfeit(Seat, String),
    /// The moves or the rules ran out. It counts as a draw.
    Unfinished,
}

impl Tournament<'_> {
    fn pairs(&self) -> Vec<[usize; 2]> {
        (0..self.players).flat_map(|one| (one + 1..self.players).map(move |other| [one, other])).collect()
    }

    pub fn total(&self) -> u64 {
        self.games * self.pairs().len() as u64
    }

    /// One for every two games of a pair. They differ, as long as new ones are easy to find.
    pub fn openings(&self) -> Vec<Opening> {
        let (runner, mut seen) =
            (Runner::new(self.rules.engine(), !self.seed, self.rules.definition().first), HashSet::new());
        let draw = |index| {
            let (dice, starter) = runner.draw(index);
            let (mut game, mut moves) = (self.rules.start_with(starter), Vec::new());
            while game.outcome().is_none() && moves.len() < self.opening as usize {
                moves.push(random_move(game.state(), dice, moves.len() as u32));
                game.make(moves[moves.len() - 1]);
            }
            // A game that is over so soon is left for the players to end.
            let is_whole = game.outcome().is_none();
            moves.truncate(if is_whole { moves.len() } else { moves.len() / 2 });
            ((starter, moves), is_whole)
        };
        let opening = |nth: u64| {
            let draws = || (nth * DRAWS..(nth + 1) * DRAWS).map(draw).filter(|(_, is_whole)| *is_whole);
            let new = draws().find(|(opening, _)| seen.insert(opening.clone()));
            new.or_else(|| draws().next()).unwrap_or_else(|| draw(nth * DRAWS)).0
        };
        (0..self.games.div_ceil(2)).take_while(|_| !self.stop.poll()).map(opening).collect()
    }

    /// Each thread has its own contestants, from `enter`. Once stopped, it gives the games that were finished.
    pub fn run(
        &self,
        openings: &[Opening],
        enter: impl Fn(usize) -> Box<dyn Contestant> + Sync,
        on_game: impl Fn(&Played) + Sync,
    ) -> Vec<Played> {
        let pairs = self.pairs();
        let contestants = || (0..self.players).map(&enter).collect::<Vec<_>>();
        Threads::new(self.threads).map(0..self.total(), contestants, |contestants, index| {
            let (round, [one, other]) = (index / pairs.len() as u64, pairs[index as usize % pairs.len()]);
            let players = if round % 2 == 0 { [one, other] } else { [other, one] };
            let (starter, moves) = openings.get(round as usize / 2)?;
            let mut record = Record::new(self.rules.start_with(*starter), moves.clone());
            // Both games of an opening have the same luck. The players' dice must tell them nothing of it.
            let dice = [Dice::new(self.seed, index), Dice::new(self.seed, !(round / 2))];
            let verdict = self.play(contestants.get_disjoint_mut(players).ok()?, &mut record, dice)?;
            let played =
                Played { number: index + 1, players, starter: *starter, moves: record.moves, verdict };
            on_game(&played);
            Some(played)
        })
    }

    /// `None` if it was stopped.
    fn play(
        &self,
        sides: [&mut Box<dyn Contestant>; 2],
        record: &mut Record,
        dice: [Dice; 2],
    ) -> Option<Verdict> {
        let (mut game, mut has_begun) = (record.end(), [false; 2]);
        while let Some(seat) = game.seat_to_move().filter(|_| record.moves.len() < self.max_moves as usize) {
            let choice = if seat == Seat::Chance {
                Ok(random_move(game.state(), dice[1], game.played() as u32))
            } else {
                let (side, has_begun) =
                    (&mut *sides[seat.index()], std::mem::replace(&mut has_begun[seat.index()], true));
                let begun = if has_begun { Ok(()) } else { side.begin(seat, &self.stop) };
                begun.and_then(|()| side.choose(record, &game, dice[0]))
            };
            match choice {
                _ if self.stop.poll() => return None,
                Ok(choice) => {
                    game.make(choice);
                    record.moves.push(choice);
                }
                Err(reason) => return Some(Verdict::Forfeit(seat, reason)),
            }
        }
        let outcome = game.outcome().filter(|outcome| !outcome.unfinished);
        Some(outcome.map_or(Verdict::Unfinished, |outcome| Verdict::Over(outcome.winning_seat)))
    }
}
