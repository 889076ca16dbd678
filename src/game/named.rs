//! Playing moves that are given by name.

use super::{Game, Rules, illegal, notation};
use crate::{
    diagnostic::{Diagnostic, Error},
    engine::Move,
};

impl Game {
    /// Plays one move, such as `C`, `C<`, `+c` or `-`, and all that follows from it.
    ///
    /// # Errors
    /// Fails, leaving the game as it was, if the rules forbid the move.
    ///
    /// ```
    /// let mut game = sowlang::Rules::builtin("oware")?.start();
    /// game.play("E")?; // four seeds: F, then round the corner to a, b and c
    /// assert_eq!(game.houses(), [4, 4, 4, 4, 0, 5, 5, 5, 5, 4, 4, 4]);
    /// assert_eq!(game.to_move(), Some(sowlang::Player::North));
    /// # Ok::<(), sowlang::Error>(())
    /// ```
    pub fn play(&mut self, choice: &str) -> Result<(), Error> {
        self.make(self.read_move(choice)?);
        Ok(())
    }

    /// The legal move with this name, or why there is none. The caller adds a label if the text has a place.
    pub(crate) fn read_move(&self, text: &str) -> Result<Move, Diagnostic> {
        let choice = notation::parse(&self.rules().definition().board, text.trim());
        choice
            .filter(|&choice| self.state().legal.has(choice))
            .ok_or_else(|| illegal::explain(self, text.trim(), choice))
    }

    /// From a position if one is given, or else the opening. Where a lot would decide, the first move names the starter.
    pub(crate) fn for_moves(
        rules: &Rules,
        from: Option<&str>,
        first_move: Option<&str>,
    ) -> Result<Self, Error> {
        let mut starts = rules.starts(from)?;
        let fitting =
            first_move.and_then(|first| starts.iter().position(|game| game.read_move(first).is_ok()));
        Ok(starts.swap_remove(fitting.unwrap_or(0)))
    }
}
