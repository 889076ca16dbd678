//! Looks for the shortest game in which two variants part: every short game first, then random ones.

use std::time::{Duration, Instant};

use crate::{
    Game, Rules, Seat,
    engine::{Dice, Event, Move},
};

/// Moves spent on trying every game, one length after another.
const EVERY_GAME: u64 = 150_000;
/// Moves spent on random games.
const RANDOM: u64 = 600_000;
/// Moves in one random game.
const LONGEST: usize = 5_000;
/// Trying every game goes no deeper, however few choices there are.
const DEEPEST: usize = 100;
/// Only rules whose relays run to thousands of laps come near this.
const PATIENCE: Duration = Duration::from_secs(10);

pub struct Search {
    pub parting: Option<Parting>,
    /// Every game of up to this many moves was tried, and the variants agree in all of them.
    pub agreed: usize,
    /// Every game was tried to its end.
    pub is_complete: bool,
    pub random_games: u64,
}

/// Moves that are legal in both variants, and the two games that they lead to.
pub struct Parting {
    pub moves: Vec<Move>,
    pub starts: Both,
    /// What differs after the moves.
    pub aspects: Aspects,
}

type Both = [Game; 2];
type Aspects = Vec<&'static str>;

pub fn search(a: &Rules, b: &Rules, seed: u64) -> Search {
    let mut search = Search { parting: None, agreed: 0, is_complete: false, random_games: 0 };
    let starts = starts(a, b);
    let at_once =
        |both: &Both| Parting { moves: Vec::new(), starts: both.clone(), aspects: what_differs(both) };
    if let Some(parting) = starts.iter().map(at_once).find(|parting| !parting.aspects.is_empty()) {
        search.parting = Some(parting);
    } else if meaning(a) == meaning(b) {
        search.is_complete = true;
    } else {
        search.try_every_game(&starts);
        if search.parting.is_none() && !search.is_complete {
            search.try_random_games(&starts, seed);
        }
    }
    search
}

/// All that bears on play, however it is worded.
fn meaning(rules: &Rules) -> (serde_json::Value, Option<u32>) {
    let mut game = serde_json::json!(rules.definition());
    ["name", "about", "options", "allowances", "examples"].into_iter().for_each(|key| _ = game[key].take());
    (game, rules.rounds())
}

/// The openings to compare. Where only one variant lets a player start, that is the opening to show.
fn starts(a: &Rules, b: &Rules) -> Vec<Both> {
    let starters = match [a, b].map(|it| it.definition().first) {
        [None, None] => Seat::BOTH.map(|first| [first; 2]).into(),
        [Some(one), other] => vec![[one, other.unwrap_or(one.opponent())]],
        [None, Some(other)] => vec![[other.opponent(), other]],
    };
    starters.into_iter().map(|[one, other]| [a.start_with(one), b.start_with(other)]).collect()
}

/// What a player at the board would see to be different.
fn what_differs([a, b]: &Both) -> Aspects {
    let (board, one, other) = (&a.rules().definition().board, a.state(), b.state());
    if *board != b.rules().definition().board {
        return vec!["the board"];
    }
    let standing = |game: &Game, house| {
        let state = game.state();
        (state.owner(house), state.claimant(house), state.is_closed(house))
    };
    let result = |game: &Game| game.outcome().map(|it| (it.winner, it.scores, it.unfinished));
    let is_on = a.to_move().is_some() && b.to_move().is_some();
    let aspects = [
        ("who may start", a.rules().definition().first != b.rules().definition().first),
        ("the houses", a.houses() != b.houses()),
        ("the stores", a.stores() != b.stores()),
        ("who holds which house", board.houses().any(|house| standing(a, house.0) != standing(b, house.0))),
        ("the round", a.round() != b.round()),
        ("the rounds won", is_on && (one.winner, one.rounds_won) != (other.winner, other.rounds_won)),
        ("whose turn it is", is_on && a.to_move() != b.to_move()),
        ("the legal moves", is_on && !one.legal.moves().eq(other.legal.moves())),
        ("the result", result(a) != result(b)),
    ];
    aspects.into_iter().filter(|(_, differs)| *differs).map(|(aspect, _)| aspect).collect()
}

struct Budget {
    moves: u64,
    until: Instant,
}

impl Budget {
    fn new(moves: u64) -> Self {
        Self { moves, until: Instant::now() + PATIENCE }
    }

    /// Plays a move in both games and says what now differs; `None` once the budget is spent.
    fn play(&mut self, both: &mut Both, choice: Move) -> Option<Aspects> {
        self.moves =
            self.moves.checked_sub(1).filter(|left| left % 64 != 0 || Instant::now() < self.until)?;
        let [one, other] = both.each_mut().map(|game| round_scores(game, choice));
        let mut aspects = what_differs(both);
        aspects
            .extend(one.iter().zip(other).any(|(one, other)| *one != other).then_some("the round's scores"));
        Some(aspects)
    }
}

/// Makes a move, and gives the scores of the rounds that it ends, of which the next may leave no sign.
fn round_scores(game: &mut Game, choice: Move) -> Vec<crate::rules::PerSeat<i32>> {
    let mut all = Vec::new();
    game.make_watched(choice, &mut |event, _| {
        if let Event::RoundEnds { scores, .. } = event {
            all.push(scores);
        }
    });
    all
}

#[derive(PartialEq, PartialOrd, Eq, Ord)]
enum Found {
    /// Every game ended within the depth.
    OnlyEndings,
    Nothing,
    Parting(Aspects),
}

/// Tries every game of `depth` more moves, leaving in `line` one that parts.
fn deepen(both: &Both, depth: usize, line: &mut Vec<Move>, budget: &mut Budget) -> Option<Found> {
    let mut found = Found::OnlyEndings;
    for choice in both[0].state().legal.moves() {
        if depth == 0 {
            return Some(Found::Nothing);
        }
        let mut next = both.clone();
        line.push(choice);
        found = match budget.play(&mut next, choice)? {
            aspects if aspects.is_empty() => found.max(deepen(&next, depth - 1, line, budget)?),
            aspects => Found::Parting(aspects),
        };
        if matches!(found, Found::Parting(_)) {
            break;
        }
        line.pop();
    }
    Some(found)
}

impl Search {
    /// Whether no shorter game can part them.
    pub fn is_shortest(&self) -> bool {
        self.parting.as_ref().is_some_and(|parting| parting.moves.len() <= self.agreed + 1)
    }

    /// Deepening by one move at a time finds what a breadth-first search would, in no memory.
    fn try_every_game(&mut self, starts: &[Both]) -> Option<()> {
        let mut budget = Budget::new(EVERY_GAME);
        while !self.is_complete && self.agreed < DEEPEST {
            let mut goes_on = false;
            for both in starts {
                let mut moves = Vec::new();
                match deepen(both, self.agreed + 1, &mut moves, &mut budget)? {
                    Found::Parting(aspects) => {
                        self.parting = Some(Parting { moves, starts: both.clone(), aspects });
                        return None;
                    }
                    found => goes_on |= found == Found::Nothing,
                }
            }
            (self.agreed, self.is_complete) = (self.agreed + 1, !goes_on);
        }
        None
    }

    /// Once a game is found, every other try branches off it, as shorter ones are likely to lie near by.
    fn try_random_games(&mut self, starts: &[Both], seed: u64) -> Option<()> {
        let mut budget = Budget::new(RANDOM);
        while !self.is_shortest() {
            let dice = Dice::new(seed, self.random_games);
            let (start, shared) = match &self.parting {
                Some(best) if self.random_games % 2 == 1 => {
                    (&best.starts, &best.moves[..best.moves.len() * dice.below(u32::MAX, 256) / 256])
                }
                _ => (&starts[dice.below(u32::MAX, starts.len())], &[][..]),
            };
            let most = self.parting.as_ref().map_or(LONGEST, |best| best.moves.len() - 1);
            let (mut both, mut moves) = (start.clone(), Vec::new());
            budget.moves = budget.moves.checked_sub(1)?;
            while moves.len() < most && both[0].to_move().is_some() {
                let offer = both[0].state().legal;
                let at_random = || offer.moves().nth(dice.below(moves.len() as u32, offer.len()));
                let choice = shared.get(moves.len()).copied().or_else(at_random)?;
                moves.push(choice);
                let aspects = budget.play(&mut both, choice)?;
                if !aspects.is_empty() {
                    self.parting = Some(Parting { moves, starts: start.clone(), aspects });
                    break;
                }
            }
            self.random_games += 1;
        }
        None
    }
}
