//! The one loop that plays a game out, for simulations, reports, playtests and searches.

use super::{Engine, Event, History, Move, State};

/// Chooses the moves of a game, and observes as much of it as it likes.
pub trait Playout {
    /// Whether it wants [`Playout::see`] called, which rules out the fast paths.
    const IS_WATCHING: bool = false;

    /// The next move, after `played` others. `None` stops the game where it is.
    fn choose(&mut self, state: &State, history: &History, played: u32) -> Option<Move>;

    /// Told of each thing that happens in a move, with the state just after it.
    fn see(&mut self, _: Event, _: &State) {}

    /// Told of each move once it is fully resolved.
    fn moved(&mut self, _: Move, _: &State) {}
}

impl<F: FnMut(&State, &History, u32) -> Option<Move>> Playout for F {
    #[inline(always)]
    fn choose(&mut self, state: &State, history: &History, played: u32) -> Option<Move> {
        self(state, history, played)
    }
}

impl Engine {
    /// Plays until the game is over, the playout stops or `most` moves are made. Gives the number made.
    #[inline(always)]
    pub fn play_out<P: Playout>(
        &self,
        state: &mut State,
        history: &mut History,
        most: u32,
        playout: &mut P,
    ) -> u32 {
        let mut played = 0;
        while played < most
            && state.outcome().is_none()
            && let Some(choice) = playout.choose(state, history, played)
        {
            if P::IS_WATCHING {
                self.play_watched(state, choice, history, &mut |event, state| playout.see(event, state));
            } else {
                self.play(state, choice, history);
            }
            playout.moved(choice, state);
            played += 1;
        }
        played
    }
}
