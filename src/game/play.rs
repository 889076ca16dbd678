//! One game in progress.

use serde::Serialize;

use super::{Player, Rules, illegal, notation, position};
use crate::{
    diagnostic::{Diagnostic, Error},
    engine,
    engine::{Ending, History, Move, State, Watcher},
    rules::Seat,
};

/// A game in progress, or over. Moves and positions are written as on the command line.
#[derive(Clone, Debug)]
pub struct Game {
    rules: Rules,
    state: State,
    history: History,
    played: usize,
}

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
    /// The winner and the scores, for any number of players.
    #[serde(rename = "winner")]
    pub winning_seat: Option<Seat>,
    #[serde(rename = "scores")]
    pub all_scores: Vec<i32>,
    /// The name of the rule that ended it, or else words that say what did.
    pub reason: String,
    /// Play reached a case that the file has no rule for.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unfinished: bool,
}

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

    /// Who must choose next; `None` once the game is over.
    pub fn to_move(&self) -> Option<Player> {
        self.seat_to_move().map(Player::from)
    }

    /// The same, for any number of players.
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
}

#[doc(hidden)]
impl Game {
    pub fn new(rules: &Rules, first: Seat) -> Self {
        let mut history = History::default();
        let state = rules.engine().start(first, &mut history);
        Self { rules: rules.clone(), state, history, played: 0 }
    }

    pub fn set_up(rules: &Rules, text: &str) -> Result<Self, Error> {
        let mut history = History::default();
        let state = position::read(rules, text, &mut history)?;
        Ok(Self { rules: rules.clone(), state, history, played: 0 })
    }

    /// From a position if one is given, or else the opening. Where a lot would decide, the first move names the starter.
    pub fn for_moves(rules: &Rules, from: Option<&str>, first_move: Option<&str>) -> Result<Self, Error> {
        if let Some(position) = from {
            return Self::set_up(rules, position);
        }
        let south = rules.start();
        let north = Some(rules)
            .filter(|rules| rules.definition().first.is_none())
            .map(|rules| Self::new(rules, Seat::North));
        let fits = |game: &Game| first_move.is_some_and(|choice| game.read_move(choice).is_ok());
        Ok(north.filter(|north| !fits(&south) && fits(north)).unwrap_or(south))
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// Moves made since it was started or set up.
    pub fn played(&self) -> usize {
        self.played
    }

    pub fn name(&self, choice: Move) -> String {
        notation::name(&self.rules.definition().board, choice)
    }

    /// The legal move with this name, or why there is none. The caller adds a label if the text has a place.
    pub fn read_move(&self, text: &str) -> Result<Move, Diagnostic> {
        let choice = notation::parse(&self.rules.definition().board, text.trim());
        choice
            .filter(|&choice| self.state.legal.has(choice))
            .ok_or_else(|| illegal::explain(self, text.trim(), choice))
    }

    /// Plays a move that is known to be legal.
    pub fn make(&mut self, choice: Move) {
        self.rules.engine().play(&mut self.state, choice, &mut self.history);
        self.played += 1;
    }

    pub fn make_watched(&mut self, choice: Move, watcher: Watcher) {
        self.rules.engine().play_watched(&mut self.state, choice, &mut self.history, watcher);
        self.played += 1;
    }
}

#[doc(hidden)]
impl Outcome {
    pub fn new(rules: &Rules, outcome: &engine::Outcome) -> Self {
        let reason = match outcome.ending {
            Ending::Rule(rule) => rules.definition().rules[usize::from(rule)].name.clone(),
            Ending::LastRound => "the last round is over".to_owned(),
            Ending::Unfinished(hole) => hole.words().to_owned(),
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
        let [south, north] = self.scores;
        match self.winner {
            _ if self.unfinished => write!(f, "The game stops unfinished: {}.", self.reason),
            Some(winner) => write!(f, "{winner} wins ({}). South has {south}, North {north}.", self.reason),
            None => write!(f, "The game is drawn ({}). South has {south}, North {north}.", self.reason),
        }
    }
}

fn first_two<T: Copy + Default>(all: &[T]) -> [T; 2] {
    [0, 1].map(|seat| all.get(seat).copied().unwrap_or_default())
}
