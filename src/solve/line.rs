//! A perfect game: each player in turn makes a move that is proved to keep the value.

use super::{
    analysis::Circling,
    key::{Key, QuickMap},
    past::Reached,
    search::{Found, Search, Stop, winner},
    table::MANY,
};
use crate::engine::{Move, State};

const LONGEST: usize = 200_000;
/// Times at one position after which play that nothing stops is taken to be endless.
const MOST_VISITS: u32 = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub moves: Vec<Move>,
    /// The moves come back to an earlier position, and neither player gains by leaving the circle.
    pub is_endless: bool,
}

/// How often the line has been at each position.
type Visits<const WORDS: usize> = QuickMap<Key<WORDS>, u32>;

impl<const WORDS: usize> Search<'_, WORDS> {
    /// `None` if some move cannot be proved.
    pub fn line(&mut self, root: &Reached, first: Move, value: i64) -> Found<Option<Line>> {
        self.allowance = u64::MAX;
        self.effort.renew();
        let (mut game, mut moves, mut visits) = (root.clone(), vec![first], Visits::default());
        let mut first_circle = None;
        visits.insert(self.whole_key(&game.state), 1);
        game = self.after(&game, first);
        while game.state.outcome().is_none() {
            if moves.len() == LONGEST {
                return Err(Stop::Length);
            }
            self.held.line = 4 * visits.capacity() * size_of::<(Key<WORDS>, u32)>();
            self.check_limits()?;
            let times = visits.entry(self.whole_key(&game.state)).or_default();
            *times += 1;
            if *times > 1 && self.is_endless_worth(&game.state, value) {
                let length = *first_circle.get_or_insert(moves.len());
                if *times > MOST_VISITS {
                    moves.truncate(length);
                    return Ok(Some(Line { moves, is_endless: true }));
                }
            }
            self.pass_through(&game.state);
            let Some(choice) = self.keep(&game, value, &visits)? else { return Ok(None) };
            game = self.after(&game, choice);
            moves.push(choice);
        }
        self.check_interrupt()?;
        let is_perfect = self.range(&game.state) == [value; 2];
        Ok(is_perfect.then_some(Line { moves, is_endless: false }))
    }

    fn whole_key(&mut self, state: &State) -> Key<WORDS> {
        let key = self.packer.pack(state);
        self.packer.with_count(key, state)
    }

    fn is_endless_worth(&mut self, state: &State, value: i64) -> bool {
        match self.analysis.circling {
            _ if self.analysis.has_endless_rounds => value == 0,
            Circling::Endless => self.stall(state, value) == Ok(Some(value)),
            _ => false,
        }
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
        let seeks_repetition = matches!(self.analysis.circling, Circling::Repetition(_))
            && !self.analysis.has_endless_rounds
            && self.stall(state, target)?.is_some_and(|bound| winner(bound, target) == chooser);
        let mut options = Vec::new();
        for choice in state.legal.moves() {
            let next = self.after(game, choice);
            let (child, mut visited, mut need) = (&next.state, 0, 0);
            if child.outcome().is_none() {
                let spot = self.spot(child);
                let proof = self
                    .recorded(&spot, child, target)
                    .filter(|proof| winner(proof.bound, target) == chooser);
                need = proof.map_or(MANY, |proof| {
                    if self.is_exit(state, child) { 0 } else { proof.need.saturating_add(1) }
                });
                visited = i64::from(visits.get(&self.whole_key(child)).copied().unwrap_or(0));
            }
            let promise = self.guess.promise(state, choice, child, target);
            options.push(((if seeks_repetition { -visited } else { visited }, need, -promise), choice, next));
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
