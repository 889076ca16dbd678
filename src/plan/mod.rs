//! The plan: rules lowered, once, to tables, masks and small programs.
//!
//! Everything is lowered twice, with South and with North as the mover, so that "own", "opponent"
//! and the geometry are constants by the time a move is played.

mod captures;
mod express;
mod expression;
mod house_set;
mod lower;
mod moves;
mod program;
mod shortcuts;
mod track;

pub use captures::{Catch, Taking, most_in_play, only_captures};
pub use express::{LONGEST, QuickOffer, QuickSowing};
pub use expression::*;
pub use house_set::HouseSet;
pub use lower::is_for_each;
pub use moves::{MoveFilter, MoveTest};
pub use program::{Op, Pile, Question};
pub use shortcuts::{Landing, Watch};
pub use track::{CHUNK, Track};

use self::lower::Lowering;
use crate::{
    limits,
    rules::{
        self, Action, Board, Condition, Counts, Definition, Direction, Fact, Lifetime, Moment, Number, Part,
        Player, Sowing,
    },
};

/// A house by its index, then South's store and North's.
pub type Slot = u8;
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
    pub const COUNT: usize = FIRST_MARK + crate::limits::MARKS;
}

#[derive(Debug)]
pub struct Plan {
    pub board: Board,
    pub houses: HouseSet,
    /// South's and North's halves of the board.
    pub halves: [HouseSet; 2],
    /// With South as the mover, and with North.
    pub sides: [Side; 2],
    pub scores: [Num; 2],
    pub stakes: [Num; 2],
    /// The stakes cannot change during a round.
    pub has_fixed_stakes: bool,
    pub geometry: track::Geometry,
    pub start: Vec<u16>,
    pub start_store: u16,
    pub lap_limit: u32,
    pub has_relay_limit: bool,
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
    pub quick_sowing: Option<QuickSowing>,
    pub quick_offer: Option<QuickOffer>,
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
        let board = game.board;
        let half = |player| board.houses().filter(|&house| board.side(house) == player).collect();
        let geometry = track::Geometry::new(board);
        let lowering = |mover| Lowering::new(game, &geometry, mover);
        let (tracks, expiring, slots) = (tracked(game), expiring(game), board.count() + 2);
        let sides = Player::BOTH.map(|mover| {
            let mut lowering = lowering(mover);
            let mut side = side(&mut lowering);
            for nth in 0..side.filters.len() {
                let tests = &side.filters[nth].tests;
                side.filters[nth].shortcuts =
                    Direction::BOTH.map(|way| shortcuts::reaching(&side, &tests[way as usize], way));
            }
            Side {
                quick_sowing: QuickSowing::new(&side, &lowering, &tracks, &expiring),
                quick_offer: QuickOffer::new(&side, slots),
                ..side
            }
        });
        Self {
            board,
            houses: board.houses().collect(),
            halves: Player::BOTH.map(half),
            scores: Player::BOTH.map(|player| lowering(player).number(&game.score)),
            stakes: Player::BOTH.map(|player| lowering(player).number(&game.stake)),
            has_fixed_stakes: game.has_fixed_stakes(),
            sides,
            geometry,
            start: game.start.clone(),
            start_store: game.start_store,
            lap_limit: game.lap_limit,
            has_relay_limit: game.has_relay_limit,
            last_round: rounds.unwrap_or(u32::MAX),
            expiring,
            tracks,
        }
    }

    #[inline]
    pub fn store(&self, player: Player) -> Slot {
        (self.start.len() + player.index()) as Slot
    }

    #[inline]
    pub fn side(&self, mover: Player) -> &Side {
        &self.sides[mover.index()]
    }
}

fn side(lowering: &mut Lowering) -> Side {
    let game = lowering.game;
    let tracks = Track::both_ways(&game.paths[lowering.mover.index()], game.board);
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
        skip_watch: Watch::of(skips.iter()),
        seed_watch: Watch::of(programs[Moment::Seed as usize].iter().filter_map(Op::rule_condition)),
        landings: shortcuts::landings(&programs[Moment::LastSeed as usize], game.board, leaves.is_empty()),
        catch: Catch::of(&programs[Moment::Seed as usize]),
        skip: Cond::any(skips),
        memories: std::mem::take(&mut lowering.memories),
        leaves,
        programs,
        tracks,
        quick_sowing: None,
        quick_offer: None,
    }
}

/// The first of a counter's one or two places among a state's counters.
pub fn counter_index(game: &Definition, name: &str) -> usize {
    let earlier = game.counters.iter().take_while(|counter| counter.name != name);
    earlier.map(|counter| 1 + usize::from(counter.for_each_player)).sum::<usize>().min(limits::COUNTERS)
}

fn is_sown_read(game: &Definition) -> bool {
    game.parts().iter().any(|part| matches!(part, Part::Property(rules::Property::Sown)))
}

/// Each plane that rules can change, with how long it lasts.
fn planes(game: &Definition) -> Vec<(usize, Lifetime)> {
    let built_in = [
        (game.has_owners(), plane::NORTH_OWNS, Lifetime::Game),
        (game.has_claims(), plane::CLAIMED, game.claims_last),
        (game.has_claims(), plane::NORTH_CLAIMS, game.claims_last),
        (game.has_closings(), plane::CLOSED, game.closings_last),
        (is_sown_read(game), plane::SOWN, Lifetime::Move),
    ];
    let marks = game.marks.iter().enumerate().map(|(nth, mark)| (plane::FIRST_MARK + nth, mark.lasts));
    built_in
        .into_iter()
        .filter(|(is_used, ..)| *is_used)
        .map(|(_, plane, lasts)| (plane, lasts))
        .chain(marks)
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
        let places = if counter.for_each_player { 0b11 } else { 0b1 };
        expiring[counter.lasts as usize].1 |= places << counter_index(game, &counter.name);
    }
    expiring
}

fn tracked(game: &Definition) -> Tracked {
    let parts = game.parts();
    let speaks_of =
        |who: rules::Who| parts.iter().any(|part| matches!(part, Part::Who(other) if **other == who));
    let cap = |fact| ceiling(&parts, fact).min(i32::MAX as u32);
    let returns = |action: &Action| {
        matches!(action, Action::Refill { .. } | Action::Transfer { from: rules::Place::Store(_), .. })
    };
    let in_rounds = game.rules.iter().filter(|rule| rule.moment != Moment::NextRound);
    let planes = live_planes(game);
    let in_play =
        game.rules.iter().filter(|rule| rule.moment < Moment::RoundEnds).flat_map(rules::Rule::steps);
    let planes_in_round = in_play.fold(0, |bits, step| {
        bits | match step.action {
            Action::Own { .. } | Action::Buy { .. } => 1 << plane::NORTH_OWNS,
            Action::Close(_) | Action::Open(_) => 1 << plane::CLOSED,
            _ => 0,
        }
    });
    let between_rounds = 1 << plane::NORTH_OWNS
        | u16::from(game.closings_last as u8 >= Lifetime::Round as u8) << plane::CLOSED;
    let planes_in_round = planes & (planes_in_round | !between_rounds);
    Tracked {
        planes,
        planes_in_round,
        repeats_in_detail: planes_in_round != 0 || !game.counters.is_empty() || game.board.count() > 14,
        counters: counter_index(game, ""),
        moves: cap(Fact::MoveNumber).saturating_sub(1),
        quiet_moves: cap(Fact::MovesSinceCapture),
        laps: ceiling(&parts, Fact::LapNumber),
        captured: ceiling(&parts, Fact::SeedsCaptured),
        capturer: speaks_of(rules::Who::Capturer),
        last_mover: speaks_of(rules::Who::LastMover),
        repetitions: game.rules.iter().filter_map(|rule| rule.times).min().unwrap_or(0),
        seeds_return: in_rounds.flat_map(rules::Rule::steps).any(|step| returns(&step.action)),
    }
}

/// The least value of a running count from which on the rules treat all values alike.
fn ceiling(parts: &[Part], fact: Fact) -> u32 {
    let is_fact = |number: &Number| *number == Number::Fact(fact);
    let uses = parts.iter().filter(|part| matches!(part, Part::Number(number) if is_fact(number))).count();
    let bound = |part: &Part| match part {
        Part::Condition(Condition::Number(number, counts)) if is_fact(number) => match &**counts {
            Counts::Even | Counts::Odd | Counts::MultipleOf(_) => None,
            counts => Part::Counts(counts).children().into_iter().try_fold(0, |most, part| match part {
                Part::Number(number) => Some(number.constant()?.saturating_add(1).max(most)),
                _ => None,
            }),
        },
        _ => None,
    };
    let bounds: Vec<_> = parts.iter().filter_map(bound).collect();
    if bounds.len() < uses { u32::MAX } else { bounds.into_iter().max().unwrap_or(0) as u32 }
}
