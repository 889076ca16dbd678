//! Plays moves, and notes what they cost and what goes wrong in them.

use std::{
    collections::HashSet,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use crate::{
    engine::{Dice, Ending, Engine, Event, History, Location, MissingRule, Move, Playout, State},
    game::notation,
    lang::lint::counts_seeds_once,
    rules::*,
    study::runner::Runner,
};

/// Events that one move, with its looking ahead, may take before its game is given up.
const MOVE_WORK: u64 = 20_000_000;

/// Something that a line of play can show. Rules are given by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finding {
    MissingRule(MissingRule),
    /// This rule ran for a player with no move, and left them with none.
    StillStuck(usize),
    /// A relay went on for longer than there is time to follow it, and the file sets no limit.
    Unfollowed,
    Discarded(usize),
    /// This rule ended the game with enough seeds uncounted to have changed the result.
    Uncounted(usize),
    /// The game is just as it was earlier, and no rule applies.
    Cycle,
}

/// Moves from the opening position.
#[derive(Clone, Debug)]
pub struct Line {
    pub first: Seat,
    pub moves: Vec<Move>,
}

/// Plays a game's rules with a bound on the work of each move.
pub struct Tester<'a> {
    pub game: &'a Definition,
    engine: Engine,
    /// Whether relays are cut off sooner than the file says, to keep one move from taking minutes.
    cuts_relays: bool,
    /// What an event costs, compared with one in a game of ordinary size.
    weight: u64,
    looks_ahead: bool,
    /// A later seat may begin only where `sow replay` can tell so from the first move.
    pub starters: Vec<Seat>,
}

/// What has been seen of one game.
pub struct Log {
    pub line: Line,
    pub work: u64,
    /// By index, whether each rule has fired or barred a move.
    pub fired: Vec<bool>,
    /// The rule that fired last before the latest endless relay was noticed.
    pub relayer: Option<usize>,
    /// What the latest move showed.
    pub findings: Vec<Finding>,
    /// The states met so far, where cycles are being looked for.
    met: Option<HashSet<u64>>,
    /// A relay was cut off sooner than the file says, so the game is no longer the one that it describes.
    pub is_cut_short: bool,
}

/// Keeps the log of a playout whose moves `choose` gives.
struct Logger<'a, F> {
    tester: &'a Tester<'a>,
    log: Log,
    choose: F,
    /// What each event of this move costs.
    weight: u64,
    /// The rule that is running in this move, the latest for a last seed, and the latest for a player with no move.
    rule: usize,
    relaying: Option<usize>,
    remedy: Option<usize>,
}

impl<'a> Tester<'a> {
    /// `None` if even one lap would be too much work.
    pub fn new(game: &'a Definition) -> Option<Self> {
        let parts = game.parts();
        let count = |test: fn(&Part) -> bool| parts.iter().filter(|part| test(part)).count() as u64;
        let looks = count(|part| part.own_reads().contains(Reads::LOOK_AHEAD));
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
        let openings = Runner::new(&engine, 0, None).openings;
        let is_evident = |seat: &Seat| {
            let (earlier, own) = (&openings[..seat.index()], openings[seat.index()].legal);
            let is_shared = earlier.iter().any(|other| own.moves().any(|choice| other.legal.has(choice)));
            earlier.is_empty() || !own.is_empty() && !is_shared
        };
        let by_lot = || game.board.seats.iter().copied().filter(is_evident).collect();
        let starters = game.first.map_or_else(by_lot, |first| vec![first]);
        let cuts_relays = lap_limit < game.lap_limit;
        Some(Self { game, engine, cuts_relays, weight, looks_ahead: looks > 0, starters })
    }

    pub fn runner(&self, seed: u64, first: Seat) -> Runner<'_> {
        Runner::new(&self.engine, seed, Some(first))
    }

    /// Plays the game with this index until it ends or `choose` gives no move.
    pub fn play(
        &self,
        runner: &mut Runner,
        index: u64,
        finds_cycles: bool,
        mut choose: impl FnMut(&Log, &State, Dice) -> Option<Move>,
    ) -> (Log, State) {
        let (mut state, history, players) = runner.begin(index);
        let log = Log {
            line: Line { first: players.starter, moves: Vec::new() },
            work: 50 * self.weight,
            fired: vec![false; self.game.rules.len()],
            relayer: None,
            findings: Vec::new(),
            met: finds_cycles.then(HashSet::new),
            is_cut_short: false,
        };
        let choose = |log: &Log, state: &State| choose(log, state, players.dice);
        let mut logger =
            Logger { tester: self, log, choose, weight: 0, rule: 0, relaying: None, remedy: None };
        logger.examine(&state);
        self.engine.play_out(&mut state, history, u32::MAX, &mut logger);
        (logger.log, state)
    }

    /// Whether a rule fires or bars a move before the first move, which is not watched.
    pub fn fires_at_once(&self, rule: usize) -> bool {
        let mut game = self.game.clone();
        if game.rules[rule].moment == Moment::Choosing {
            let mut bars = false;
            for &first in &self.starters {
                let mut note =
                    |event, _: &State| bars |= matches!(event, Event::Barred { rule: by, .. } if by == rule);
                self.engine
                    .explain_legal_moves(&self.engine.start(first, &mut History::default()), &mut note);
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
            && !deciders.any(|rule| rule.does(Effects::NAMES_WINNER | Effects::ELIMINATES))
    }
}

/// Whether a rule stops a game in which nothing is being captured any more.
pub fn calls_off(rule: &Rule) -> bool {
    Part::Condition(&rule.when).reads().contains(Reads::QUIET_MOVES)
}

impl Log {
    /// Whether the latest move came to this finding.
    pub fn shows(&self, finding: Finding) -> bool {
        !self.line.moves.is_empty() && !self.is_cut_short && self.findings.contains(&finding)
    }
}

impl<F: FnMut(&Log, &State) -> Option<Move>> Playout for Logger<'_, F> {
    const IS_WATCHING: bool = true;

    fn choose(&mut self, state: &State, _: &History, _: u32) -> Option<Move> {
        let choice = (self.choose)(&self.log, state).filter(|_| !self.log.is_cut_short)?;
        // Looking ahead is not watched, but costs about as much as playing each move.
        let unseen = if self.tester.looks_ahead { state.legal.len() as u64 } else { 0 };
        (self.weight, self.rule, self.relaying, self.remedy) =
            (self.tester.weight * (1 + unseen), 0, None, None);
        self.log.work += 8 * self.weight;
        self.log.findings.clear();
        Some(choice)
    }

    fn see(&mut self, event: Event, _: &State) {
        let (log, discarded) = (&mut self.log, Finding::Discarded(self.rule));
        log.work += self.weight;
        match event {
            Event::Fired(index) => {
                (log.fired[index], self.rule) = (true, index);
                let moment = self.tester.game.rules[index].moment;
                if moment == Moment::LastSeed {
                    self.relaying = Some(index);
                } else if moment == Moment::NoMove || moment == Moment::NobodyCanMove {
                    self.remedy = Some(index);
                }
            }
            Event::Passed(_) | Event::EndsRound => self.remedy = None,
            Event::Resumed(index) => self.rule = index,
            Event::Barred { rule, .. } => log.fired[rule] = true,
            Event::Moved { to: Location::Away, .. } if !log.findings.contains(&discarded) => {
                log.findings.push(discarded)
            }
            Event::Endless { is_cycle } => {
                (log.relayer, log.is_cut_short) = (self.relaying, !is_cycle && self.tester.cuts_relays)
            }
            _ => {}
        }
    }

    fn moved(&mut self, choice: Move, state: &State) {
        self.log.line.moves.push(choice);
        self.examine(state);
        if self.log.is_cut_short {
            self.log.findings =
                Vec::from_iter((!self.tester.game.has_relay_limit).then_some(Finding::Unfollowed));
        }
    }
}

impl<F> Logger<'_, F> {
    /// Adds the findings that a position shows.
    fn examine(&mut self, state: &State) {
        let log = &mut self.log;
        if let Some(met) = &mut log.met {
            log.work += 30;
            // The moves of a round are counted only as far as some rule cares.
            let is_new = met.insert(BuildHasherDefault::<DefaultHasher>::default().hash_one(state));
            log.findings.extend((!is_new).then_some(Finding::Cycle));
        }
        let Some(outcome) = state.outcome() else { return };
        let (plan, score) = (&self.tester.engine.plan, |seat: &Seat| i64::from(outcome.scores[seat.index()]));
        let in_game = state.total - state.reserves(plan).iter().sum::<u16>();
        let uncounted = i64::from(in_game) - plan.board.seats.iter().map(score).sum::<i64>();
        let mut scores: PerSeat<i64> =
            plan.board.seats.iter().filter(|&&seat| !state.is_out(seat)).map(score).collect();
        scores.sort_unstable();
        let could_decide = matches!(scores[..], [.., second, best] if uncounted > best - second);
        log.findings.extend(match outcome.ending {
            Ending::Unfinished(MissingRule::NoMove) if self.remedy.is_some() => {
                self.remedy.map(Finding::StillStuck)
            }
            Ending::Unfinished(rule) => Some(Finding::MissingRule(rule)),
            Ending::Rule(rule) if could_decide && self.tester.ends_by_count(rule.into()) => {
                Some(Finding::Uncounted(rule.into()))
            }
            Ending::Rule(_) | Ending::LastRound => None,
        });
    }
}
