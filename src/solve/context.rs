//! What the searches of one thread have in common: the move ordering, the line of play, and what can be
//! said of a position without looking ahead.

use std::sync::{OnceLock, RwLock, atomic::AtomicU64};

use super::{
    analysis::{self, Analysis, Cycles, is_between_rounds},
    bound::{Found, Stop, barely},
    crew::Worker,
    endgames::EndgameTable,
    engines::Engines,
    key::{Layout, Packer, Settings},
    memory,
    ordering::MoveOrdering,
    packed::PackedMoves,
    rounds::Rounds,
    solution::{Limits, Progress, Watch},
    supply::Supply,
    table::{self, Address, BoundsTable, Kind, Proof},
};
use crate::{
    engine::{History, Move, State, plan::Plan},
    rules::Seat,
    threads::Threads,
};

const FIRST_STEPS: u64 = 1 << 10;
/// Steps in all after which a solve with no time limit settles for bounds.
const MOST_STEPS: u64 = 20_000_000;

/// The play since an irreversible move. Once it is left, none of its positions comes up again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    round: u32,
    in_play: u16,
}

/// A position on the line of play, or one move on from it, with its real history.
#[derive(Clone)]
pub struct Reached {
    pub state: State,
    pub history: History,
}

/// The line of play, once one of its positions would end play by coming up again.
#[derive(Clone)]
pub struct Repetitions {
    pub span: Span,
    pub history: History,
}

pub struct Child<const WORDS: usize> {
    pub state: State,
    pub choice: Move,
    /// Set only if there is no static bound.
    pub address: Address<WORDS>,
    pub proof: Option<Proof>,
    /// Children with no proof are tried highest first.
    pub priority: i32,
    pub is_tried: bool,
}

/// Bytes outside the table, of the parts that do not count their own.
#[derive(Default)]
pub struct Held {
    pub graphs: usize,
    pub children: usize,
    pub line: usize,
    /// Of stack, beyond the first.
    pub segments: usize,
    /// The total when the system last had room for as much again.
    pub probed: usize,
}

/// How hard the search with history tries, as it can take time exponential in the number of positions.
pub struct Effort {
    /// Steps for any one position.
    pub each: u64,
    /// Steps for all of them.
    pub left: u64,
    pub has_run_out: bool,
}

impl Effort {
    pub fn new(is_timed: bool) -> Self {
        Self { each: FIRST_STEPS, left: if is_timed { u64::MAX } else { MOST_STEPS }, has_run_out: false }
    }

    pub fn renew(&mut self) {
        self.left = self.left.max(MOST_STEPS);
    }

    /// Allows more steps, if that could help and there are any to give.
    pub fn raise(&mut self) -> bool {
        self.each = self.each.saturating_mul(8);
        std::mem::take(&mut self.has_run_out) && self.left > 0
    }
}

/// A test that the table cannot answer.
#[derive(Clone, Copy)]
pub struct Query<'q, const WORDS: usize> {
    pub state: &'q State,
    pub address: &'q Address<WORDS>,
    pub target: i64,
    /// Given for a position that is one move on from the line of play.
    pub history: Option<&'q History>,
}

/// Chooses the search for a position. One search hands over to another through this, so none imports another.
pub type Dispatch<const WORDS: usize> = fn(&mut Context<WORDS>, Query<WORDS>) -> Found<i64>;

/// What all the threads of a solve have in common.
pub struct Shared<'a, const WORDS: usize> {
    pub root: &'a State,
    pub limits: &'a Limits,
    pub engines: Engines,
    pub packed_moves: Option<PackedMoves>,
    pub layout: Layout,
    pub settings: RwLock<Settings>,
    pub table: BoundsTable<'a, WORDS>,
    pub supply: Supply<'a>,
    pub threads: OnceLock<Threads>,
    /// Positions searched by threads other than the first.
    pub helped: AtomicU64,
    pub dispatch: Dispatch<WORDS>,
}

pub struct Context<'a, const WORDS: usize> {
    pub shared: &'a Shared<'a, WORDS>,
    pub plan: &'a Plan,
    pub engines: &'a Engines,
    pub analysis: Analysis,
    pub packer: Packer<'a>,
    pub table: &'a BoundsTable<'a, WORDS>,
    pub endgames: Option<&'a EndgameTable>,
    /// A packed position with fewer seeds than this has an entry there.
    pub packed_levels: i32,
    pub ordering: MoveOrdering<'a>,
    /// Positions whose moves were tried only to order those of another, and where that must stop for the present one.
    pub looks: u64,
    pub last_look: u64,
    /// Where there are doubts, the player whom they go against. Only that player's wins are proofs.
    pub prover: Option<Seat>,
    pub has_met_unfinished: bool,
    pub repetitions: Option<Repetitions>,
    pub rounds: Rounds<WORDS>,
    pub effort: Effort,
    pub progress: Progress,
    /// The test is given up when the positions come to this.
    pub allowance: u64,
    pub held: Held,
    /// Lists of children and a state to use again, and a history for engines that keep none.
    pub spare: Vec<Vec<Child<WORDS>>>,
    pub scratch: State,
    pub no_history: History,
    /// By the seeds in play: whether the null-window search has run into cycles.
    pub has_cycles: Vec<bool>,
    pub stack_base: usize,
    /// Only the first thread has one. The others help it, and give up where that is hard.
    pub watch: Option<Watch<'a>>,
    /// While other threads are searching too.
    pub worker: Option<Worker>,
}

impl<'a, const WORDS: usize> Context<'a, WORDS> {
    pub fn new(shared: &'a Shared<'a, WORDS>, watch: Option<Watch<'a>>) -> Self {
        let plan = &shared.engines.real.plan;
        let mut cx = Self {
            shared,
            plan,
            engines: &shared.engines,
            packer: Packer::new(plan, shared.layout.clone(), &shared.settings),
            analysis: shared.layout.analysis.clone(),
            table: &shared.table,
            endgames: None,
            packed_levels: 0,
            ordering: MoveOrdering::new(plan),
            looks: 0,
            last_look: 0,
            prover: None,
            has_met_unfinished: false,
            repetitions: None,
            rounds: Rounds::default(),
            effort: Effort::new(shared.limits.is_timed),
            progress: Progress::default(),
            allowance: u64::MAX,
            held: Held::default(),
            spare: Vec::new(),
            scratch: shared.root.clone(),
            no_history: History::default(),
            has_cycles: vec![false; 1 << u16::BITS],
            stack_base: memory::stack_address(),
            watch,
            worker: None,
        };
        cx.find_endgames();
        cx
    }

    /// Takes up any levels that have been built.
    pub fn find_endgames(&mut self) {
        self.endgames = self.shared.supply.table();
        self.packed_levels = self.endgames.map_or(0, |table| table.packed_levels(self.shared.root) as i32);
    }

    pub fn dispatch(&mut self, query: Query<WORDS>) -> Found<i64> {
        (self.shared.dispatch)(self, query)
    }

    /// The endgame table's answer for a position that has no past to repeat.
    #[inline]
    pub fn endgame_bound(&self, state: &State, target: i64) -> Option<i64> {
        let bounds = self.endgames?.probe_fresh(state)?;
        if bounds.lower >= target {
            Some(bounds.lower)
        } else {
            (bounds.upper < target).then_some(bounds.upper)
        }
    }

    /// Tests a position that has no past to repeat.
    pub fn enter(&mut self, state: &State, target: i64) -> Found<i64> {
        if let Some(bound) = self.static_bound(state, target)? {
            return Ok(bound);
        }
        if self.analysis.has_endless_rounds && state.round != self.rounds.current {
            let openings = self.rounds.openings(target, self.prover);
            return Ok(openings.assume(self.packer.pack_whole(state), state, self.analysis.no_winner));
        }
        self.look_up_or_search(state, target, None)
    }

    pub fn look_up_or_search(&mut self, state: &State, target: i64, history: Option<&History>) -> Found<i64> {
        let address = self.address(state);
        match self.recorded(&address, state, target) {
            Some(proof) => Ok(proof.bound),
            None => self.dispatch(Query { state, address: &address, target, history }),
        }
    }

    /// The answer if the game is over, or too few seeds are left to change it.
    #[inline]
    pub fn static_bound(&mut self, state: &State, target: i64) -> Found<Option<i64>> {
        match self.range(state) {
            [lower, _] if lower >= target => Ok(Some(lower)),
            [_, upper] if upper < target => Ok(Some(upper)),
            range if state.outcome().is_some() => Ok(Some(range[self.doubter()?.index()])),
            _ => Ok(None),
        }
    }

    /// The player who gets the worst of an unfinished game.
    pub fn doubter(&mut self) -> Found<Seat> {
        self.has_met_unfinished = true;
        self.prover.ok_or(Stop::Doubt)
    }

    #[inline]
    pub fn range(&self, state: &State) -> [i64; 2] {
        self.analysis.range(self.plan, state)
    }

    #[inline]
    pub fn lead(&self, state: &State) -> i32 {
        analysis::lead(self.plan, state)
    }

    /// Gives a test that cannot be answered to the prover's opponent.
    pub fn doubt(&self, target: i64) -> Found<i64> {
        self.prover.map(|prover| barely(prover.opponent(), target)).ok_or(Stop::Doubt)
    }

    #[inline]
    pub fn address(&mut self, state: &State) -> Address<WORDS> {
        let key = self.packer.pack(state);
        let offset = self.analysis.head_start(self.plan, state) as i32;
        Address { key, offset, flags: self.flags(state, key.is_mirrored) }
    }

    #[inline]
    pub fn flags(&self, state: &State, is_mirrored: bool) -> u8 {
        let line_only = table::LINE_ONLY | (u8::from(is_mirrored) * table::MIRRORED);
        self.doubt_flag(is_mirrored) | if self.can_repeat_line(state) { line_only } else { 0 }
    }

    #[inline]
    pub fn doubt_flag(&self, is_mirrored: bool) -> u8 {
        let is_for_north = self.prover.is_some_and(|prover| (prover == Seat::North) != is_mirrored);
        u8::from(is_for_north) * table::FOR_NORTH
    }

    pub fn counted(&self, address: &Address<WORDS>, state: &State) -> Address<WORDS> {
        Address { key: self.packer.with_count(address.key, state), ..*address }
    }

    #[inline]
    pub fn look_up(&self, address: &Address<WORDS>, kind: Kind, target: i64) -> Option<Proof> {
        let [south, north] = self.table.proofs(address, kind);
        south.filter(|proof| proof.bound >= target).or(north.filter(|proof| proof.bound < target))
    }

    /// A proof from the table that holds however play came to the position.
    #[inline]
    pub fn recorded(&self, address: &Address<WORDS>, state: &State, target: i64) -> Option<Proof> {
        self.look_up(address, Kind::Safe, target).filter(|proof| self.has_time(state, proof))
    }

    #[inline]
    pub fn has_time(&self, state: &State, proof: &Proof) -> bool {
        let Cycles::Clock(limit) = self.analysis.cycles else { return true };
        proof.distance < table::MANY && u32::from(proof.distance) < limit.saturating_sub(state.quiet_moves)
    }

    #[inline]
    pub fn span(&self, state: &State) -> Option<Span> {
        let in_play = if self.analysis.captures_last { state.in_play(self.plan) } else { 0 };
        (state.outcome().is_none() && !is_between_rounds(state))
            .then_some(Span { round: state.round, in_play })
    }

    /// Whether a repetition of the line of play can be reached from here.
    #[inline]
    pub fn can_repeat_line(&self, state: &State) -> bool {
        self.repetitions.as_ref().is_some_and(|line| Some(line.span) == self.span(state))
    }

    pub fn has_clock(&self) -> bool {
        matches!(self.analysis.cycles, Cycles::Clock(_))
    }

    /// Whether play can never come back from `child` to `parent`.
    #[inline]
    pub fn is_exit(&self, parent: &State, child: &State) -> bool {
        self.span(child).is_none_or(|span| Some(span) != self.span(parent))
    }
}
