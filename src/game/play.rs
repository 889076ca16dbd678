//! One game in progress.

use super::{Outcome, Player, Rules, notation, player::first_two, position};
use crate::{
    diagnostic::Error,
    engine::{Dice, History, Move, State, Watcher},
    rules::Seat,
};

/// A game in progress, or over. Moves and positions are written as on the command line.
#[derive(Clone, Debug)]
pub struct Game {
    rules: Rules,
    state: State,
    history: History,
    played: usize,
    /// How many of those moves were chance's.
    lots_drawn: u32,
    /// For [`Game::lot`].
    seed: Option<u64>,
}

impl Rules {
    /// A game at its opening position. Where a lot would decide, the first seat moves first.
    pub fn start(&self) -> Game {
        self.start_with(self.definition().first.unwrap_or(self.seats()[0]))
    }

    /// A game at its opening position, with `first` to move. A seat that the game lacks is taken for its first.
    pub fn start_with(&self, first: impl Into<Seat>) -> Game {
        let first = Some(first.into()).filter(|seat| self.seats().contains(seat)).unwrap_or(self.seats()[0]);
        let mut history = History::default();
        let state = self.engine().start(first, &mut history);
        Game::new(self, state, history)
    }

    /// A game from a position such as `4-4-4-4-4-4-4-4-4-4-4-4-0-0-S`.
    pub fn start_from(&self, position: &str) -> Result<Game, Error> {
        let mut history = History::default();
        let state = position::read(self, position, &mut history)?;
        Ok(Game::new(self, state, history))
    }

    /// The game at a position, or else the opening: with each seat to move, where a lot would decide.
    pub(crate) fn starts(&self, from: Option<&str>) -> Result<Vec<Game>, Error> {
        Ok(match (from, self.definition().first) {
            (Some(position), _) => vec![self.start_from(position)?],
            (None, Some(_)) => vec![self.start()],
            (None, None) => self.seats().iter().map(|&first| self.start_with(first)).collect(),
        })
    }
}

impl Game {
    fn new(rules: &Rules, state: State, history: History) -> Self {
        Self { rules: rules.clone(), state, history, played: 0, lots_drawn: 0, seed: None }
    }

    /// The legal moves in house order; none once the game is over.
    pub fn legal_moves(&self) -> Vec<String> {
        self.state.legal.moves().map(|choice| self.name(choice)).collect()
    }

    /// The seeds in each house, in the order `A..F a..f`.
    pub fn houses(&self) -> &[u16] {
        self.state.houses(&self.rules.engine().plan)
    }

    /// South's store and North's.
    pub fn stores(&self) -> [u16; 2] {
        first_two(self.all_stores())
    }

    /// Each seat's store.
    pub fn all_stores(&self) -> &[u16] {
        self.state.stores(&self.rules.engine().plan)
    }

    /// Each seat's reserve; empty in a game with none.
    pub fn reserves(&self) -> &[u16] {
        self.state.reserves(&self.rules.engine().plan)
    }

    /// Who must choose next; `None` once the game is over.
    pub fn to_move(&self) -> Option<Player> {
        self.seat_to_move().map(Player::from)
    }

    /// The same, for any number of players. It is [`Seat::Chance`] while a choice is to be drawn by lot.
    pub fn seat_to_move(&self) -> Option<Seat> {
        self.state.to_move()
    }

    /// Counted from 1.
    pub fn round(&self) -> u32 {
        self.state.round
    }

    /// `None` while the game goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.state.outcome().map(|outcome| Outcome::new(&self.rules, outcome))
    }

    /// The whole state as text that [`Rules::start_from`] reads back.
    pub fn position(&self) -> String {
        position::write(&self.rules, &self.state)
    }

    /// The number of sequences of exactly `depth` moves from here.
    pub fn perft(&self, depth: u32) -> u64 {
        let (engine, mut history) = (self.rules.engine(), self.history.rewindable());
        if depth <= 1 {
            return if depth == 0 { 1 } else { self.state.legal.len() as u64 };
        }
        // A stack of our own, as a game with few choices can be followed very deep.
        let (mut nodes, mut line) = (0, vec![(self.state.clone(), self.state.legal.moves(), history.mark())]);
        while let Some((state, moves, mark)) = line.last_mut() {
            let Some(choice) = moves.next() else {
                line.pop();
                continue;
            };
            let mut next = state.clone();
            history.rewind(*mark);
            engine.play(&mut next, choice, &mut history);
            if line.len() + 1 == depth as usize {
                nodes += next.legal.len() as u64;
            } else {
                let moves = next.legal.moves();
                line.push((next, moves, history.mark()));
            }
        }
        nodes
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    pub(crate) fn history(&self) -> &History {
        &self.history
    }

    /// Moves made since it was started or set up.
    pub(crate) fn played(&self) -> usize {
        self.played
    }

    pub(crate) fn name(&self, choice: Move) -> String {
        notation::name(&self.rules.definition().board, choice)
    }

    /// The legal moves for a person to read: a long run of numbers is given by its ends.
    pub(crate) fn offer(&self) -> Vec<String> {
        let [least, count] = self.state.legal.numbers;
        let mut names = self.legal_moves();
        if count > 9 {
            names.splice(..usize::from(count), [format!("={least} to ={}", least + (count - 1))]);
        }
        names
    }

    pub(crate) fn with_seed(self, seed: Option<u64>) -> Self {
        Self { seed, ..self }
    }

    /// Chance's answer, if it is to move and the game has a seed. The throw goes by the number of the lot
    /// and not of the move, so taking moves back and playing others does not throw it afresh.
    pub(crate) fn lot(&self) -> Option<Move> {
        let seed = self.seed.filter(|_| self.seat_to_move() == Some(Seat::Chance))?;
        // Game 0 has the players' dice, which must tell them nothing of the lots.
        Some(self.state.legal.pick(|count| Dice::new(seed, 1).below(self.lots_drawn, count)))
    }

    /// Who is to move, unless it is chance.
    pub(crate) fn player_to_move(&self) -> Option<Seat> {
        self.seat_to_move().filter(|&seat| seat != Seat::Chance)
    }

    fn count_move(&mut self) {
        self.played += 1;
        self.lots_drawn += u32::from(self.state.legal.by == Seat::Chance);
    }

    /// Plays a move that is known to be legal.
    pub(crate) fn make(&mut self, choice: Move) {
        self.count_move();
        self.rules.engine().play(&mut self.state, choice, &mut self.history);
    }

    pub(crate) fn make_watched(&mut self, choice: Move, watcher: Watcher) {
        self.count_move();
        self.rules.engine().play_watched(&mut self.state, choice, &mut self.history, watcher);
    }
}
