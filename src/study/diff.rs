//! Looks for the shortest game in which two variants diverge: every short game first, then random ones.

use std::time::Duration;

use super::shrink::Variation;
use crate::{
    engine::{Dice, Ending, Event, History, LegalMoves, Move, Playout, State},
    game::Rules,
    rules::{Board, PerSeat, Seat},
};

/// Moves spent on trying every game, one length after another.
const EVERY_GAME: u64 = 150_000;
/// Moves spent on random games.
const RANDOM: u64 = 600_000;
/// Moves in one random game.
const LONGEST: u32 = 5_000;
/// Trying every game goes no deeper, however few choices there are.
const DEEPEST: usize = 100;
/// The most time for each stage. Only rules whose relays run to thousands of laps come near this.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Search {
    pub divergence: Option<Divergence>,
    /// Every game of up to this many moves was tried, and the variants agree in all of them.
    pub agreed: usize,
    /// Every game was tried to its end.
    pub is_complete: bool,
    pub random_games: u64,
}

/// Moves that are legal in both variants, as the first numbers them.
pub struct Divergence {
    pub moves: Vec<Move>,
    /// Who starts in each.
    pub starters: [Seat; 2],
    /// What differs after the moves.
    pub aspects: Aspects,
}

type Aspects = Vec<&'static str>;

/// A game of one of the variants.
#[derive(Clone)]
struct Side<'a> {
    rules: &'a Rules,
    starter: Seat,
    state: State,
    history: History,
}

type Both<'a> = [Side<'a>; 2];

/// `elapsed` gives the time since some fixed moment. If it stands still, only the counts of moves end the search.
pub fn search(a: &Rules, b: &Rules, seed: u64, elapsed: &dyn Fn() -> Duration) -> Search {
    let (mut search, starts) = (Search::default(), starts(a, b));
    let budget = |moves| Budget { moves, until: elapsed() + PATIENCE, elapsed };
    let at_once = |both: &Both| Divergence::new(both, Vec::new(), what_differs(a, &both[0].state, &both[1]));
    if let Some(divergence) = starts.iter().map(at_once).find(|divergence| !divergence.aspects.is_empty()) {
        search.divergence = Some(divergence);
    } else if meaning(a) == meaning(b) {
        search.is_complete = true;
    } else {
        search.try_every_game(&starts, budget(EVERY_GAME));
        if search.divergence.is_none() && !search.is_complete {
            search.try_random_games(&starts, seed, budget(RANDOM));
        }
    }
    search
}

impl Divergence {
    fn new(both: &Both, moves: Vec<Move>, aspects: Aspects) -> Self {
        Self { moves, starters: both.each_ref().map(|side| side.starter), aspects }
    }
}

/// A move of one variant as the move of the same name in another, since each numbers its own words.
pub fn translated(choice: Move, from: &Rules, to: &Rules) -> Move {
    let Move::Word(word) = choice else { return choice };
    let name = &from.definition().board.words[usize::from(word)];
    to.definition().board.word(name).map_or(Move::Decline, Move::Word)
}

/// All that bears on play, however it is worded.
fn meaning(rules: &Rules) -> (serde_json::Value, &Board, Option<u32>) {
    let mut game = serde_json::json!(rules.definition());
    ["name", "about", "options", "allowances", "examples"].into_iter().for_each(|key| _ = game[key].take());
    (game, &rules.definition().board, rules.rounds())
}

/// The openings to compare. Where only one variant lets a player start, that is the opening to show.
fn starts<'a>(a: &'a Rules, b: &'a Rules) -> Vec<Both<'a>> {
    // The variants may have different seats, so these count round the table.
    let starters = match [a, b].map(|it| it.definition().first.map(Seat::index)) {
        [None, None] => (0..a.seats().len()).map(|first| [first; 2]).collect(),
        [Some(one), other] => vec![[one, other.unwrap_or(one + 1)]],
        [None, Some(other)] => vec![[other + 1, other]],
    };
    let side = |rules: &'a Rules, nth: usize| {
        let (starter, mut history) = (rules.seats()[nth % rules.seats().len()], History::default());
        Side { rules, starter, state: rules.engine().start(starter, &mut history), history }
    };
    starters.into_iter().map(|[one, other]| [side(a, one), side(b, other)]).collect()
}

/// What a player at the board would see to be different.
fn what_differs(rules: &Rules, a: &State, other: &Side) -> Aspects {
    let (plan, other_plan, b) = (&rules.engine().plan, &other.rules.engine().plan, &other.state);
    let [cells, other_cells] = [plan, other_plan]
        .map(|plan| plan.board.cells.iter().map(|cell| (&cell.name, cell.row, cell.column)));
    if !cells.eq(other_cells) {
        return vec!["the board"];
    }
    if rules.seats() != other.rules.seats() {
        return vec!["the number of players"];
    }
    let [reserves, other_reserves] = [a.reserves(plan), b.reserves(other_plan)]
        .map(|reserves| Some(reserves).filter(|reserves| reserves.iter().any(|&seeds| seeds > 0)));
    let [unnamed, other_unnamed] = [a, b].map(|state| LegalMoves { words: 0, ..state.legal }.moves());
    let is_word_of_both = |choice| match translated(choice, rules, other.rules) {
        Move::Word(word) => b.legal.words >> word & 1 == 1,
        _ => false,
    };
    let offers_the_same = a.legal.len() == b.legal.len()
        && unnamed.eq(other_unnamed)
        && LegalMoves { words: a.legal.words, ..LegalMoves::NONE }.moves().all(is_word_of_both);
    let standing = |state: &State, house| (state.owner(house), state.claimant(house), state.is_closed(house));
    let result = |state: &State| {
        state.outcome().map(|it| (it.winner, it.scores, matches!(it.ending, Ending::Unfinished(_))))
    };
    let is_on = a.to_move().is_some() && b.to_move().is_some();
    let aspects = [
        ("who may start", rules.definition().first != other.rules.definition().first),
        ("the houses", a.houses(plan) != b.houses(plan)),
        ("the stores", a.stores(plan) != b.stores(plan)),
        ("the reserves", reserves != other_reserves),
        ("who is out", is_on && a.out != b.out),
        ("who holds which house", plan.houses.iter().any(|house| standing(a, house) != standing(b, house))),
        ("the round", a.round != b.round),
        ("the rounds won", is_on && (a.winner, a.rounds_won) != (b.winner, b.rounds_won)),
        ("whose turn it is", is_on && a.to_move() != b.to_move()),
        ("the legal moves", is_on && !offers_the_same),
        ("the result", result(a) != result(b)),
    ];
    aspects.into_iter().filter(|(_, differs)| *differs).map(|(aspect, _)| aspect).collect()
}

struct Budget<'a> {
    moves: u64,
    until: Duration,
    elapsed: &'a dyn Fn() -> Duration,
}

impl Budget<'_> {
    /// Adds up to `most` moves to both games and to `line`, until something differs. `None` once the budget is spent.
    fn play(
        &mut self,
        [a, other]: &mut Both,
        line: &mut Vec<Move>,
        most: u32,
        choose: impl Fn(&State, usize) -> Move,
    ) -> Option<Aspects> {
        let mut is_spent = false;
        let choose = |state: &State| {
            let left =
                self.moves.checked_sub(1).filter(|left| left % 64 != 0 || (self.elapsed)() < self.until);
            is_spent = left.is_none();
            self.moves = left?;
            line.push(choose(state, line.len()));
            line.last().copied()
        };
        let mut lockstep =
            Lockstep { rules: a.rules, other, choose, scores: Vec::new(), aspects: Vec::new() };
        a.rules.engine().play_out(&mut a.state, &mut a.history, most, &mut lockstep);
        let aspects = lockstep.aspects;
        (!is_spent).then_some(aspects)
    }
}

/// Copies each move of a game to the other variant, and compares the two.
struct Lockstep<'a, 'rules, F> {
    rules: &'a Rules,
    other: &'a mut Side<'rules>,
    choose: F,
    /// Of the rounds that this move has ended, since the next round may leave no sign of them.
    scores: Vec<PerSeat<i32>>,
    aspects: Aspects,
}

impl<F: FnMut(&State) -> Option<Move>> Playout for Lockstep<'_, '_, F> {
    const IS_WATCHING: bool = true;

    fn choose(&mut self, state: &State, _: &History, _: u32) -> Option<Move> {
        if self.aspects.is_empty() { (self.choose)(state) } else { None }
    }

    fn see(&mut self, event: Event, _: &State) {
        if let Event::RoundEnds { scores, .. } = event {
            self.scores.push(scores);
        }
    }

    fn moved(&mut self, choice: Move, state: &State) {
        let (other, mut own, mut differ) = (&mut *self.other, self.scores.drain(..), false);
        let choice = translated(choice, self.rules, other.rules);
        other.rules.engine().play_watched(&mut other.state, choice, &mut other.history, &mut |event, _| {
            if let Event::RoundEnds { scores, .. } = event {
                differ |= own.next().is_some_and(|own| own != scores);
            }
        });
        self.aspects = what_differs(self.rules, state, other);
        self.aspects.extend(differ.then_some("the round's scores"));
    }
}

#[derive(PartialEq, PartialOrd, Eq, Ord)]
enum Found {
    /// Every game ended within the depth.
    OnlyEndings,
    Nothing,
    Divergence(Aspects),
}

/// Tries every game of `depth` more moves, leaving in `line` one that diverges.
fn deepen(both: &Both, depth: usize, line: &mut Vec<Move>, budget: &mut Budget) -> Option<Found> {
    let mut found = Found::OnlyEndings;
    for choice in both[0].state.legal.moves() {
        if depth == 0 {
            return Some(Found::Nothing);
        }
        let mut next = both.clone();
        found = match budget.play(&mut next, line, 1, |_, _| choice)? {
            aspects if aspects.is_empty() => found.max(deepen(&next, depth - 1, line, budget)?),
            aspects => Found::Divergence(aspects),
        };
        if matches!(found, Found::Divergence(_)) {
            break;
        }
        line.pop();
    }
    Some(found)
}

impl Search {
    /// Whether no shorter game can make them diverge.
    pub fn is_shortest(&self) -> bool {
        self.divergence.as_ref().is_some_and(|divergence| divergence.moves.len() <= self.agreed + 1)
    }

    /// Deepening by one move at a time finds what a breadth-first search would, in no memory.
    fn try_every_game(&mut self, starts: &[Both], mut budget: Budget) -> Option<()> {
        while !self.is_complete && self.agreed < DEEPEST {
            let mut goes_on = false;
            for both in starts {
                let mut moves = Vec::new();
                match deepen(both, self.agreed + 1, &mut moves, &mut budget)? {
                    Found::Divergence(aspects) => {
                        self.divergence = Some(Divergence::new(both, moves, aspects));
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
    fn try_random_games(&mut self, starts: &[Both], seed: u64, mut budget: Budget) -> Option<()> {
        while !self.is_shortest() {
            let dice = Dice::new(seed, self.random_games);
            let (start, model) = match &self.divergence {
                Some(best) if self.random_games % 2 == 1 => {
                    (starts.iter().find(|both| both[0].starter == best.starters[0])?, &best.moves[..])
                }
                _ => (&starts[dice.below(u32::MAX, starts.len())], &[][..]),
            };
            let most = self.divergence.as_ref().map_or(LONGEST, |best| best.moves.len() as u32 - 1);
            let (variation, mut moves) = (Variation::branching(model, dice), Vec::new());
            budget.moves = budget.moves.checked_sub(1)?;
            let aspects = budget
                .play(&mut start.clone(), &mut moves, most, |state, ply| variation.choose(state, ply))?;
            if !aspects.is_empty() {
                self.divergence = Some(Divergence::new(start, moves, aspects));
            }
            self.random_games += 1;
        }
        None
    }
}
