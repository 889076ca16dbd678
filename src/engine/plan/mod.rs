//! The plan: rules lowered, once, to tables, masks and small programs.
//!
//! Everything is lowered once for each seat as the mover, so that "own", "opponent"
//! and the geometry are constants by the time a move is played.

mod captures;
mod expression;
mod fast_path;
mod house_set;
mod lower;
mod moves;
mod program;
mod shortcuts;
mod track;

pub use captures::{Catch, Taking, most_in_play, only_captures};
pub use expression::*;
pub use fast_path::{FIRST_CHECKPOINT, FastMoves, FastSowing, LONGEST, Laps, NO_TRIGGER, Stride};
pub use house_set::HouseSet;
pub use moves::{MoveFilter, MoveTest};
pub use program::{Answers, Op, Pile, Question};
pub use shortcuts::{Landing, Watch};
pub use track::{CHUNK, Track};

use self::lower::Lowering;
use crate::{
    limits,
    rules::{
        Board, Condition, Counts, Definition, Direction, Effects, Lifetime, Moment, Number, Part, Reads,
        Seat, Sowing,
    },
};

pub use crate::rules::Slot;
/// The slot of a house that is not there. It holds nothing and is in no set.
pub const NOWHERE: Slot = 127;
pub const SLOTS: usize = 128;

/// Indices of the sets of houses that a state keeps.
pub mod plane {
    pub const OCCUPIED: usize = 0;
    pub const NORTH_OWNS: usize = 1;
    pub const CLAIMED: usize = 2;
    pub const NORTH_CLAIMS: usize = 3;
    pub const CLOSED: usize = 4;
    pub const SOWN: usize = 5;
    pub const FIRST_MARK: usize = 6;
    const HIGH_BITS: usize = FIRST_MARK + crate::limits::MARKS;
    /// The three bits of each house's owner, and of its claimant. Two seats need only the first.
    pub const OWNER: [usize; 3] = [NORTH_OWNS, HIGH_BITS, HIGH_BITS + 1];
    pub const CLAIMANT: [usize; 3] = [NORTH_CLAIMS, HIGH_BITS + 2, HIGH_BITS + 3];
    pub const COUNT: usize = HIGH_BITS + 4;

    /// Each of three such planes, and whether a seat's houses are in it.
    pub fn of_seat(planes: [usize; 3], seat: Option<crate::rules::Seat>) -> [(usize, bool); 3] {
        let code = seat.unwrap_or(crate::rules::Seat::Chance).code();
        std::array::from_fn(|bit| (planes[bit], code >> bit & 1 == 1))
    }
}

#[derive(Debug)]
pub struct Plan {
    pub board: Board,
    pub houses: HouseSet,
    /// The planes as the game starts.
    pub planes: [HouseSet; plane::COUNT],
    /// These three are by seat, with that seat as the mover.
    pub sides: Vec<Side>,
    pub scores: Vec<Num>,
    pub stakes: Vec<Num>,
    /// The stakes cannot change during a round.
    pub has_fixed_stakes: bool,
    pub geometry: track::Geometry,
    /// The word that chooses each seat, in a game where one is chosen.
    pub seat_words: Vec<Option<u8>>,
    pub start: Vec<u16>,
    pub start_piles: Vec<u16>,
    pub lap_limit: u32,
    pub has_relay_limit: bool,
    pub has_chance: bool,
    /// The game stops when this round ends.
    pub last_round: u32,
    /// For each [`Lifetime`], the planes and the counters that are wiped when it runs out, as bits.
    pub expiring: [(u16, u16); 5],
    pub tracks: Tracked,
}

/// What a state must keep up to date. The rest stays constant, so that like positions are equal.
#[derive(Clone, Copy, Debug)]
pub struct Tracked {
    /// The planes that rules can change, as bits, leaving out `OCCUPIED`.
    pub planes: u16,
    /// Those of them that can change while a round is being played.
    pub planes_in_round: u16,
    pub counters: usize,
    /// A position is more than sixteen slots and a mover.
    pub repeats_in_detail: bool,
    /// Counts stop here, where no rule can tell a larger one from it.
    pub moves: u32,
    pub quiet_moves: u32,
    pub laps: u32,
    pub captured: u32,
    pub capturer: bool,
    pub last_mover: bool,
    /// The fewest times that a position must come up for a rule to care; 0 if none does.
    pub repetitions: u32,
    /// Seeds can come back into play, so a capture does not rule out a repetition.
    pub seeds_return: bool,
}

#[derive(Debug)]
pub struct Side {
    /// Counterclockwise and clockwise.
    pub tracks: [Track; 2],
    /// The occupied, open houses on the mover's path that may be played.
    pub play_from: Set,
    pub directions: Vec<(MoveTest, Sowing)>,
    pub filters: Vec<MoveFilter>,
    /// Each named move's word, and the place of its rule in the program for them.
    pub named_moves: Vec<(u8, usize)>,
    /// Whether the sowing jumps over the slot that it has reached.
    pub skip: Cond,
    pub leaves: Vec<(Cond, Num)>,
    /// The `before the move` conditions, worked out as each move begins.
    pub memories: Vec<Cond>,
    pub programs: [Vec<Op>; Moment::COUNT],
    /// Where a skip could apply, and where a rule could fire for a seed.
    pub skip_watch: Watch,
    pub seed_watch: Watch,
    /// What a last seed leads to, by slot and by count up to 63.
    pub landings: Vec<[Landing; 64]>,
    pub catch: Option<Catch>,
    pub fast_sowing: Option<FastSowing>,
    pub fast_moves: Option<FastMoves>,
}

impl Side {
    #[inline]
    pub fn has_rules(&self, moment: Moment) -> bool {
        !self.programs[moment as usize].is_empty()
    }
}

impl Plan {
    /// `rounds` stops a game of rounds early, as `--rounds` does.
    pub fn new(game: &Definition, rounds: Option<u32>) -> Self {
        let (board, seats) = (&game.board, game.board.seats.iter().copied());
        let geometry = track::Geometry::new(board);
        let lowering = |mover| Lowering::new(game, &geometry, mover);
        let (tracks, expiring, is_fast) = (tracked(game), expiring(game), board.is_two_sided());
        let sides = seats.clone().map(|mover| {
            let mut lowering = lowering(mover);
            let mut side = side(&mut lowering);
            for nth in 0..side.filters.len() {
                let tests = &side.filters[nth].tests;
                side.filters[nth].shortcuts =
                    Direction::BOTH.map(|way| shortcuts::reaching(&side, &tests[way as usize], way));
            }
            Side {
                fast_sowing: is_fast.then(|| FastSowing::new(&side, &lowering, &tracks, &expiring)).flatten(),
                fast_moves: is_fast.then(|| FastMoves::new(&side, board.slots())).flatten(),
                ..side
            }
        });
        Self {
            board: board.clone(),
            houses: board.houses().collect(),
            planes: std::array::from_fn(|plane| starting_plane(board, plane)),
            scores: seats.clone().map(|seat| lowering(seat).number(&game.score)).collect(),
            stakes: seats.clone().map(|seat| lowering(seat).number(&game.stake)).collect(),
            has_fixed_stakes: game.has_fixed_stakes(),
            sides: sides.collect(),
            geometry,
            seat_words: board.seats.iter().map(|seat| board.word(&seat.word())).collect(),
            has_chance: game.has_chance(),
            start: game.start.clone(),
            start_piles: game.start_piles.clone(),
            lap_limit: game.lap_limit,
            has_relay_limit: game.has_relay_limit,
            last_round: rounds.unwrap_or(u32::MAX),
            expiring,
            tracks,
        }
    }

    /// A condition from outside the rules, such as an example's, with this seat as the mover.
    pub fn condition(&self, game: &Definition, mover: Seat, condition: &Condition) -> Cond {
        Lowering::new(game, &self.geometry, mover).condition(condition)
    }

    /// North's program for a moment, as seen from North's side of a board with like halves: it calls the mover South.
    pub fn mirrored_program(&self, game: &Definition, moment: Moment) -> Vec<Op> {
        let mut lowering = Lowering::new(game, &self.geometry, Seat::South);
        lowering.memories.clone_from(&self.sides[0].memories);
        lowering.is_mirrored = true;
        std::mem::take(&mut program::programs(&mut lowering)[moment as usize])
    }

    #[inline]
    pub fn store(&self, player: Seat) -> Slot {
        self.board.store(player)
    }

    #[inline]
    pub fn side(&self, mover: Seat) -> &Side {
        &self.sides[mover.index()]
    }
}

fn side(lowering: &mut Lowering) -> Side {
    let game = lowering.game;
    let tracks = Track::both_ways(&game.paths[lowering.mover.index()], &game.board);
    let programs: [Vec<Op>; Moment::COUNT] = program::programs(lowering);
    lowering.moment = Moment::Seed;
    let skips: Vec<_> = game.skips.iter().map(|skip| lowering.skip(skip)).collect();
    let leaves: Vec<_> = game
        .leaves
        .iter()
        .map(|leave| (lowering.condition(&leave.when), lowering.number(&leave.value)))
        .collect();
    lowering.moment = Moment::Choosing;
    Side {
        play_from: moves::play_from(lowering, tracks[0].houses),
        directions: game.directions.iter().map(|sow| (moves::test(lowering, &sow.when), sow.value)).collect(),
        filters: moves::filters(lowering),
        named_moves: (programs[Moment::NamedMove as usize].iter().enumerate())
            .filter_map(|(at, op)| {
                if let Op::Rule { rule, .. } = op {
                    Some((game.board.word(&game.rules[*rule].name)?, at))
                } else {
                    None
                }
            })
            .collect(),
        skip_watch: Watch::of(skips.iter()),
        seed_watch: Watch::of(programs[Moment::Seed as usize].iter().filter_map(Op::rule_condition)),
        landings: shortcuts::landings(&programs[Moment::LastSeed as usize], &game.board, leaves.is_empty()),
        catch: Catch::of(&programs[Moment::Seed as usize]),
        skip: Cond::any(skips),
        memories: std::mem::take(&mut lowering.memories),
        leaves,
        programs,
        tracks,
        fast_sowing: None,
        fast_moves: None,
    }
}

/// The first of a counter's places among a state's counters.
pub fn counter_index(game: &Definition, name: &str) -> usize {
    let earlier = game.counters.iter().take_while(|counter| counter.name != name);
    earlier.map(|counter| counter.places(&game.board)).sum::<usize>().min(limits::COUNTERS)
}

/// Each plane that rules can change, with how long it lasts.
fn planes(game: &Definition) -> Vec<(usize, Lifetime)> {
    let bits = if game.board.is_two_sided() { 1 } else { 3 };
    let owners = plane::OWNER[..bits].iter().map(|&plane| (game.has_owners(), plane, Lifetime::Game));
    let claimants = plane::CLAIMANT[..bits].iter().map(|&plane| (game.has_claims(), plane, game.claims_last));
    let built_in = [
        (game.has_claims(), plane::CLAIMED, game.claims_last),
        (game.has_closings(), plane::CLOSED, game.closings_last),
        (game.reads().contains(Reads::SOWN), plane::SOWN, Lifetime::Move),
    ];
    let marks = game.marks.iter().enumerate().map(|(nth, mark)| (plane::FIRST_MARK + nth, mark.lasts));
    owners
        .chain(claimants)
        .chain(built_in)
        .filter(|(is_used, ..)| *is_used)
        .map(|(_, plane, lasts)| (plane, lasts))
        .chain(marks)
        .collect()
}

fn starting_plane(board: &Board, plane: usize) -> HouseSet {
    board
        .houses()
        .filter(|&house| plane::of_seat(plane::OWNER, board.cell(house).owner).contains(&(plane, true)))
        .collect()
}

/// The same planes, as bits.
fn live_planes(game: &Definition) -> u16 {
    planes(game).into_iter().fold(0, |bits, (plane, _)| bits | 1 << plane)
}

fn expiring(game: &Definition) -> [(u16, u16); 5] {
    let mut expiring = [(0, 0); 5];
    for (plane, lasts) in planes(game) {
        expiring[lasts as usize].0 |= 1 << plane;
    }
    for counter in &game.counters {
        let places = (1 << counter.places(&game.board)) - 1;
        expiring[counter.lasts as usize].1 |= places << counter_index(game, &counter.name);
    }
    expiring
}

fn tracked(game: &Definition) -> Tracked {
    let (parts, reads, planes) = (game.parts(), game.reads(), live_planes(game));
    let cap = |count| ceiling(&parts, count).min(i32::MAX as u32);
    let in_round = game.effects_at(Moment::is_in_round);
    let closings_expire = ![Lifetime::Round, Lifetime::Game].contains(&game.closings_last);
    let mut steady = 0;
    if !in_round.contains(Effects::TRADES) {
        steady |= plane::OWNER.iter().fold(0, |bits, plane| bits | 1 << plane);
    }
    if !in_round.intersects(Effects::CLOSES | Effects::OPENS | Effects::SWAPS) && !closings_expire {
        steady |= 1 << plane::CLOSED;
    }
    let planes_in_round = planes & !steady;
    Tracked {
        planes,
        planes_in_round,
        repeats_in_detail: planes_in_round != 0
            || !game.counters.is_empty()
            || game.board.slots() > 16
            || game.board.seats.len() > 2,
        counters: counter_index(game, ""),
        moves: cap(Reads::MOVE_NUMBER).saturating_sub(1),
        quiet_moves: cap(Reads::QUIET_MOVES),
        laps: ceiling(&parts, Reads::LAP_NUMBER),
        captured: ceiling(&parts, Reads::CAPTURED),
        capturer: reads.contains(Reads::CAPTURER),
        last_mover: reads.contains(Reads::LAST_MOVER),
        repetitions: game.rules.iter().filter_map(|rule| rule.times).min().unwrap_or(0),
        seeds_return: game.effects_at(|moment| moment != Moment::NextRound).contains(Effects::EMPTIES_STORES),
    }
}

/// The least value of a running count from which on the rules treat all values alike.
fn ceiling(parts: &[Part], count: Reads) -> u32 {
    let uses = parts.iter().filter(|part| part.own_reads().contains(count)).count();
    let bound = |part: &Part| {
        let Part::Condition(Condition::Number(number, counts)) = part else { return None };
        let Number::Fact(fact) = **number else { return None };
        let bound = match &**counts {
            Counts::Even | Counts::Odd | Counts::MultipleOf(_) => None,
            Counts::OneOf(numbers) => numbers.iter().try_fold(0, |most, one| Some(one.constant()?.max(most))),
            Counts::Between(low, high) => Some(low.constant()?.max(high.constant()?)),
            Counts::OrMore(edge)
            | Counts::OrFewer(edge)
            | Counts::MoreThan(edge)
            | Counts::FewerThan(edge) => edge.constant(),
        };
        bound.filter(|_| fact.reads().contains(count)).map(|bound| (bound + 1).max(0))
    };
    let bounds: Vec<_> = parts.iter().filter_map(bound).collect();
    if bounds.len() < uses { u32::MAX } else { bounds.into_iter().max().unwrap_or(0) as u32 }
}
