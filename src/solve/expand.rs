//! Playing moves in a search: a position's children, and what follows if it repeats.

use super::{
    analysis::Cycles,
    bound::{Found, winner},
    context::{Child, Context, Reached, Repetitions},
    key::Key,
    look_ahead::{Backup, Prospect},
    ordering::Forecast,
    table::Proof,
};
use crate::engine::{Move, State, Status};

/// More than any forecast can make up.
const HOPELESS: i32 = 1 << 26;

impl<const WORDS: usize> Context<'_, WORDS> {
    pub fn after(&self, game: &Reached, choice: Move) -> Reached {
        let mut next = game.clone();
        self.engines.real.play(&mut next.state, choice, &mut next.history);
        next
    }

    /// Makes a position the end of the line of play, before the moves from it are tested.
    pub fn pass_through(&mut self, game: &Reached) {
        let Cycles::Repetition(limit) = self.analysis.cycles else { return };
        let span = self.span(&game.state).filter(|_| game.history.most_times() + 1 >= limit);
        self.repetitions = span.map(|span| Repetitions { span, history: game.history.rewindable() });
        self.table.forget_line_entries();
    }

    /// Plays a move. Only the line of play counts towards a repetition.
    #[inline]
    pub fn advance(&mut self, state: &mut State, choice: Move) {
        self.engines.free.play(state, choice, &mut self.no_history);
        if self.can_repeat_line(state)
            && state.status == Status::Playing
            && let Some(line) = &mut self.repetitions
            && line.history.times_with(self.plan, state) >= self.plan.tracks.repetitions
        {
            self.engines.free.repeat(state, &mut self.no_history);
        }
    }

    /// Turns a state of the same span into the position of a key.
    pub fn restore(&mut self, key: &Key<WORDS>, state: &mut State) {
        self.packer.unpack(key, state);
        self.engines.free.set_up(state, true, &mut self.no_history);
    }

    /// The bound if play kept coming back to a position. A position with a question waiting has none.
    pub fn bound_if_repeated(&mut self, state: &State, target: i64) -> Found<Option<i64>> {
        if self.engines.real.question(state).is_some() {
            return Ok(None);
        }
        let mut repeated = state.clone();
        match self.analysis.cycles {
            Cycles::Repetition(_) => self.engines.free.repeat(&mut repeated, &mut self.no_history),
            Cycles::Clock(limit) => {
                repeated.quiet_moves = limit;
                self.engines.free.set_up(&mut repeated, false, &mut self.no_history);
            }
            Cycles::Endless | Cycles::Irregular => {
                return Ok(Some(self.analysis.if_endless(&self.engines.real, state)));
            }
        }
        if self.is_exit(state, &repeated) { self.enter(&repeated, target).map(Some) } else { Ok(None) }
    }

    /// Calls `then` with the children of a position, as far as the first that wins by its static bound.
    #[inline]
    pub fn with_children<T>(
        &mut self,
        state: &State,
        target: i64,
        then: impl FnOnce(&mut Self, &mut [Child<WORDS>]) -> Found<T>,
    ) -> Found<T> {
        self.count(state.in_play(self.plan))?;
        let mut children = self.spare.pop().unwrap_or_default();
        let result =
            self.generate(state, target, &mut children).and_then(|count| then(self, &mut children[..count]));
        self.spare.push(children);
        result
    }

    /// Writes over the start of `children`, and says how many there are.
    fn generate(&mut self, state: &State, target: i64, children: &mut Vec<Child<WORDS>>) -> Found<usize> {
        let count = state.legal.len();
        if count > children.len() {
            let (choice, address) = (Move::Decline, self.address(state));
            let blank =
                || Child { state: state.clone(), choice, address, proof: None, priority: 0, is_tried: false };
            self.held.children += (count - children.len()) * size_of::<Child<WORDS>>();
            children.reserve_exact(count - children.len());
            children.resize_with(count, blank);
        }
        // The foremost houses are the likeliest to win at once.
        for (made, child) in children[..count].iter_mut().enumerate() {
            (child.choice, child.is_tried) = (state.legal.nth(count - 1 - made), false);
            child.state.clone_from(state);
            self.advance(&mut child.state, child.choice);
            let bound = self.static_bound(&child.state, target)?.or_else(|| {
                self.is_exit(state, &child.state).then(|| self.endgame_bound(&child.state, target))?
            });
            child.proof = bound.map(|bound| Proof { bound, distance: 0 });
            if child.proof.is_some_and(|proof| winner(proof.bound, target) == state.legal.by) {
                return Ok(made + 1);
            }
        }
        let children = &mut children[..count];
        for child in children.iter_mut().filter(|child| child.proof.is_none()) {
            child.address = self.address(&child.state);
            self.table.prefetch(&child.address.key.words);
        }
        for child in children.iter_mut().filter(|child| child.proof.is_none()) {
            child.proof = self.recorded(&child.address, &child.state, target);
        }
        Ok(count)
    }

    /// How good a move looks, `depth` moves on. Where the history keeps the endgame table from being a proof, it is still a guide.
    #[inline]
    pub fn priority(&mut self, state: &State, choice: Move, child: &State, target: i64, depth: i32) -> i32 {
        let is_lost =
            self.endgame_bound(child, target).is_some_and(|bound| winner(bound, target) != state.legal.by);
        let forecast = self.foresee(&(child, target), depth);
        self.ordering.priority(self.ordering.step(state, choice, child), forecast)
            - i32::from(is_lost) * HOPELESS
    }

    #[inline]
    pub fn depth_at(&mut self, state: &State, target: i64) -> i32 {
        self.depth_for(&(state, target), (state, target).forecast(self))
    }

    /// Sets the priorities of the children that have no proof.
    #[inline]
    pub fn order(&mut self, state: &State, children: &mut [Child<WORDS>], target: i64) {
        if children.iter().filter(|child| child.proof.is_none()).count() > 1 {
            let depth = self.depth_at(state, target);
            for child in children.iter_mut().filter(|child| child.proof.is_none()) {
                child.priority = self.priority(state, child.choice, &child.state, target, depth);
            }
        }
    }
}

/// A position and a target.
impl<const WORDS: usize> Prospect<WORDS> for (&State, i64) {
    const MOST_LOOKS: u64 = 1 << 11;

    fn width(&self) -> u64 {
        self.0.legal.len() as u64
    }

    #[inline]
    fn forecast(&self, cx: &Context<WORDS>) -> Forecast {
        cx.ordering.forecast(&cx.ordering.features(self.0, self.1))
    }

    fn back_up(&self, cx: &mut Context<WORDS>, backup: &mut Backup) -> bool {
        let (state, target) = *self;
        // A choice of a number can have thousands of answers.
        cx.looks += state.legal.len() as u64 / 8;
        state.legal.moves().any(|choice| {
            let mut child = state.clone();
            cx.engines.free.play(&mut child, choice, &mut cx.no_history);
            let [least, most] = cx.range(&child).map(|bound| winner(bound, target));
            if least != most && child.outcome().is_none() {
                backup.add(cx, &(&child, target), child.legal.by == state.legal.by);
            }
            [least, most] == [state.legal.by; 2]
        })
    }
}
