//! A perfect game: each player in turn makes a move that is proved to keep the value.

use super::{
    analysis::Cycles,
    bound::{Found, Stop, winner},
    context::{Context, Reached},
    key::{Key, QuickMap, map_bytes},
    solution::Line,
    table::MANY,
};
use crate::engine::{Move, State};

const LONGEST: usize = 200_000;
/// Times at one position after which play that nothing stops is taken to be endless.
const MOST_VISITS: u32 = 12;

/// How often the line has been at each position.
type Visits<const WORDS: usize> = QuickMap<Key<WORDS>, u32>;

impl<const WORDS: usize> Context<'_, WORDS> {
    /// `None` if some move cannot be proved.
    pub fn line(&mut self, root: &Reached, first: Option<Move>, value: i64) -> Found<Option<Line>> {
        let Some(first) = first else {
            return Ok(root.state.outcome().map(|_| Line { moves: Vec::new(), is_endless: false }));
        };
        self.effort.renew();
        let (mut game, mut moves, mut visits) = (root.clone(), vec![first], Visits::default());
        let mut first_circle = None;
        visits.insert(self.packer.pack_whole(&game.state), 1);
        game = self.after(&game, first);
        while game.state.outcome().is_none() {
            if moves.len() == LONGEST {
                return Err(Stop::Length);
            }
            self.held.line = map_bytes(&visits);
            self.check_limits()?;
            let times = visits.entry(self.packer.pack_whole(&game.state)).or_default();
            *times += 1;
            if *times > 1 && self.is_endless_worth(&game.state, value) {
                let length = *first_circle.get_or_insert(moves.len());
                if *times > MOST_VISITS {
                    moves.truncate(length);
                    return Ok(Some(Line { moves, is_endless: true }));
                }
            }
            self.pass_through(&game);
            let Some(choice) = self.keep(&game, value, &visits)? else { return Ok(None) };
            game = self.after(&game, choice);
            moves.push(choice);
        }
        self.check_interrupt()?;
        let is_perfect = self.range(&game.state) == [value; 2];
        Ok(is_perfect.then_some(Line { moves, is_endless: false }))
    }

    fn is_endless_worth(&mut self, state: &State, value: i64) -> bool {
        if self.analysis.has_endless_rounds {
            return value == self.analysis.no_winner;
        }
        self.analysis.cycles == Cycles::Endless && self.bound_if_repeated(state, value) == Ok(Some(value))
    }

    /// A move that keeps the value.
    fn keep(&mut self, game: &Reached, value: i64, visits: &Visits<WORDS>) -> Found<Option<Move>> {
        let chooser = game.state.legal.by;
        let target = value + chooser.index() as i64;
        loop {
            self.prover = self.prover.and(Some(chooser));
            match self.first_to_win(game, target, visits) {
                Err(Stop::Doubt) => {
                    self.prover = Some(chooser);
                    self.drop_assumptions();
                }
                Ok(None) if self.effort.raise() => self.start_afresh(),
                result => return result,
            }
        }
    }

    /// Tries first the moves that are proved already and that bring the end nearer.
    fn first_to_win(&mut self, game: &Reached, target: i64, visits: &Visits<WORDS>) -> Found<Option<Move>> {
        let (state, chooser) = (&game.state, game.state.legal.by);
        let seeks_repetition = matches!(self.analysis.cycles, Cycles::Repetition(_))
            && !self.analysis.has_endless_rounds
            && self.bound_if_repeated(state, target)?.is_some_and(|bound| winner(bound, target) == chooser);
        let mut options = Vec::new();
        for choice in state.legal.moves() {
            let next = self.after(game, choice);
            let (child, mut visited, mut distance) = (&next.state, 0, 0);
            if child.outcome().is_none() {
                let address = self.address(child);
                let proof = self
                    .recorded(&address, child, target)
                    .filter(|proof| winner(proof.bound, target) == chooser);
                let is_exit = self.is_exit(state, child);
                distance = match proof {
                    Some(proof) if !is_exit => proof.distance.saturating_add(1),
                    Some(_) => 0,
                    None if is_exit && self.endgame_bound(child, target).is_some() => 0,
                    None => MANY,
                };
                visited = i64::from(visits.get(&self.packer.pack_whole(child)).copied().unwrap_or(0));
            }
            let priority = self.priority(state, choice, child, target, 0);
            options.push((
                (if seeks_repetition { -visited } else { visited }, distance, -priority),
                choice,
                next,
            ));
        }
        options.sort_by_key(|option| option.0);
        for (_, choice, next) in options {
            if winner(self.test(&next, target)?, target) == chooser {
                return Ok(Some(choice));
            }
        }
        Ok(None)
    }
}
