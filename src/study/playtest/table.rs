//! Plays moves, and notes what they cost and what goes wrong in them.

use std::{
    collections::HashSet,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use crate::{
    engine::{Ending, Engine, Event, History, Location, MissingRule, Move, State},
    game::notation,
    lang::lint::counts_seeds_once,
    rules::*,
};

/// Events that one move, with its looking ahead, may take before its game is given up.
const MOVE_WORK: u64 = 20_000_000;

/// Something that a line of play can show. Rules are given by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trouble {
    MissingRule(MissingRule),
    /// This rule ran for a player with no move, and left them with none.
    StillStuck(usize),
    /// A relay went on for longer than there is time to follow it, and the file sets no limit.
    Unfollowed,
    Discarded(usize),
    /// This rule ended the game with enough seeds uncounted to have changed the result.
    Uncounted(usize),
    /// The game is just as it was earlier, and no rule minds.
    Circle,
}

/// Moves from the opening position.
#[derive(Clone, Debug)]
pub struct Line {
    pub first: Seat,
    pub moves: Vec<Move>,
}

pub struct Table<'a> {
    pub game: &'a Definition,
    engine: Engine,
    /// Whether relays are cut off sooner than the file says, to keep one move from taking minutes.
    is_hurried: bool,
    /// What an event costs, compared with one in a game of ordinary size.
    weight: u64,
    looks_ahead: bool,
    /// North may begin only where `sow replay` can tell so from the first move.
    pub starters: Vec<Seat>,
}

/// One game in progress.
pub struct Sitting<'a> {
    table: &'a Table<'a>,
    pub state: State,
    history: History,
    pub line: Line,
    pub work: u64,
    /// By index, whether each rule has fired or barred a move.
    pub fired: Vec<bool>,
    /// The rule that fired last before the latest endless relay was noticed.
    pub relayer: Option<usize>,
    /// What the latest move showed.
    pub troubles: Vec<Trouble>,
    /// The states met so far, where circles are being looked for.
    met: Option<HashSet<u64>>,
}

impl<'a> Table<'a> {
    /// `None` if even one lap would be too much work.
    pub fn new(game: &'a Definition) -> Option<Self> {
        let parts = game.parts();
        let count = |test: fn(&Part) -> bool| parts.iter().filter(|part| test(part)).count() as u64;
        let looks = count(|part| matches!(part, Part::Condition(Condition::After(..))));
        let searches = count(|part| matches!(part, Part::Property(Property::Where(_))));
        let houses = game.board.count() as u64;
        let weight = 1 + parts.len() as u64 / 200 + searches * houses * houses / 50;
        let for_each_seed =
            game.rules.iter().filter(|rule| matches!(rule.moment, Moment::Seed | Moment::Capture));
        let is_deal = |step: &&Step| matches!(&step.action, Action::Transfer { to: Place::Houses(to), .. } if !to.is_single());
        let lifted = houses + u64::from(game.total_seeds()) / 8;
        let dealt = for_each_seed.flat_map(Rule::steps).filter(is_deal).count() as u64 * lifted;
        let lap_work = (weight + dealt).saturating_mul((1 + looks * houses) * lifted);
        let lap_limit = u64::from(game.lap_limit).min(MOVE_WORK / lap_work) as u32;
        if lap_limit == 0 {
            return None;
        }
        let engine = Engine::new(&Definition { lap_limit, ..game.clone() }, None);
        let [south, north] = Seat::BOTH.map(|first| engine.start(first, &mut History::default()).legal);
        let starters = match game.first {
            None if !north.moves().any(|choice| south.has(choice)) && !north.is_empty() => Seat::BOTH.into(),
            first => vec![first.unwrap_or(Seat::South)],
        };
        let is_hurried = lap_limit < game.lap_limit;
        Some(Self { game, engine, is_hurried, weight, looks_ahead: looks > 0, starters })
    }

    pub fn sit(&self, first: Seat, minds_circles: bool) -> Sitting<'_> {
        let mut history = History::default();
        let state = self.engine.start(first, &mut history);
        let mut sitting = Sitting {
            table: self,
            state,
            history,
            line: Line { first, moves: Vec::new() },
            work: 50 * self.weight,
            fired: vec![false; self.game.rules.len()],
            relayer: None,
            troubles: Vec::new(),
            met: minds_circles.then(HashSet::new),
        };
        sitting.take_stock(None);
        sitting
    }

    /// Whether a rule fires or bars a move before the first move, which is not watched.
    pub fn fires_at_once(&self, rule: usize) -> bool {
        let mut game = self.game.clone();
        if game.rules[rule].moment == Moment::Choosing {
            let mut bars = false;
            for &first in &self.starters {
                let mut note =
                    |event, _: &State| bars |= matches!(event, Event::Barred { rule: by, .. } if by == rule);
                self.engine.explain_legal_moves(&self.sit(first, false).state, &mut note);
            }
            return bars;
        }
        let Some(step) = game.rules[rule].lines.first_mut().and_then(|line| line.first_mut()) else {
            return false;
        };
        if !matches!(self.game.rules[rule].moment, Moment::RoundBegins | Moment::BetweenMoves) {
            return false;
        }
        // Made to end the game, the rule shows whether it was reached.
        (step.action, step.guard) = (Action::EndGame, Condition::ALWAYS);
        let engine = Engine::new(&game, None);
        self.starters.iter().any(|&first| {
            let state = engine.start(first, &mut History::default());
            state.outcome().is_some_and(|outcome| outcome.ending == Ending::Rule(rule as u8))
        })
    }

    pub fn write(&self, line: &Line) -> String {
        let names: Vec<_> =
            line.moves.iter().map(|&choice| notation::name(&self.game.board, choice)).collect();
        names.join(" ")
    }

    /// Whether the seeds on the board when this rule ends the game are simply left out of the count.
    fn ends_by_count(&self, rule: usize) -> bool {
        let mut deciders = self.game.rules_at(Moment::GameEnds).chain([&self.game.rules[rule]]);
        counts_seeds_once(&self.game.score)
            && !calls_off(&self.game.rules[rule])
            && !deciders.any(|rule| rule.steps().any(|step| matches!(step.action, Action::Win(_))))
    }
}

/// Whether a rule stops a game in which nothing is being captured any more.
pub fn calls_off(rule: &Rule) -> bool {
    Part::Condition(&rule.when)
        .any(&|part| matches!(part, Part::Number(Number::Fact(Fact::MovesSinceCapture))))
}

impl Sitting<'_> {
    /// Says whether the game can still be trusted to be the one that the file describes.
    pub fn play(&mut self, choice: Move) -> bool {
        let table = self.table;
        let (mut events, mut rule, mut is_cut_short) = (8, 0, false);
        let choices = self.state.legal.len() as u64;
        let Self { fired, troubles, relayer, .. } = self;
        troubles.clear();
        let (mut relaying, mut remedy) = (None, None);
        table.engine.play_watched(&mut self.state, choice, &mut self.history, &mut |event, _| {
            events += 1;
            match event {
                Event::Fired(index) => {
                    (fired[index], rule) = (true, index);
                    match table.game.rules[index].moment {
                        Moment::LastSeed => relaying = Some(index),
                        Moment::NoMove | Moment::NobodyCanMove => remedy = Some(index),
                        _ => {}
                    }
                }
                Event::Passed(_) | Event::EndsRound => remedy = None,
                Event::Resumed(index) => rule = index,
                Event::Barred { rule, .. } => fired[rule] = true,
                Event::Moved { to: Location::Away, .. } if !troubles.contains(&Trouble::Discarded(rule)) => {
                    troubles.push(Trouble::Discarded(rule))
                }
                Event::Endless { is_cycle } => {
                    (*relayer, is_cut_short) = (relaying, !is_cycle && table.is_hurried)
                }
                _ => {}
            }
        });
        // Looking ahead is not watched, but costs about as much as playing each move.
        let unseen = if table.looks_ahead { choices } else { 0 };
        self.work += events * table.weight * (1 + unseen);
        self.line.moves.push(choice);
        self.take_stock(remedy);
        if is_cut_short {
            self.troubles = Vec::from_iter((!table.game.has_relay_limit).then_some(Trouble::Unfollowed));
        }
        !is_cut_short
    }

    /// `remedy` is the rule that has just run for a player with no move.
    fn take_stock(&mut self, remedy: Option<usize>) {
        let state = &self.state;
        if let Some(met) = &mut self.met {
            self.work += 30;
            // The moves of a round are counted only as far as some rule cares.
            let is_new = met.insert(BuildHasherDefault::<DefaultHasher>::default().hash_one(state));
            self.troubles.extend((!is_new).then_some(Trouble::Circle));
        }
        let Some(outcome) = state.outcome() else { return };
        let [south, north] = [0, 1].map(|seat| i64::from(outcome.scores[seat]));
        let uncounted = i64::from(state.total) - south - north;
        self.troubles.extend(match outcome.ending {
            Ending::Unfinished(MissingRule::NoMove) if remedy.is_some() => remedy.map(Trouble::StillStuck),
            Ending::Unfinished(hole) => Some(Trouble::MissingRule(hole)),
            Ending::Rule(rule)
                if uncounted > (south - north).abs() && self.table.ends_by_count(rule.into()) =>
            {
                Some(Trouble::Uncounted(rule.into()))
            }
            _ => None,
        });
    }
}
