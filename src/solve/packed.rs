//! A position in two words, for rules under which the houses, seen from the mover's side, are all that matters.
//!
//! Plain moves come from the tables of the engine's fast path. The engine plays all the others.

use std::hint::select_unpredictable;

use super::{
    analysis::{Analysis, Cycles},
    bound::margin,
};
use crate::{
    engine::{
        Ending, Engine, History, LegalMoves, Move, State,
        plan::{FastSowing, LONGEST, Laps, NO_TRIGGER, Plan, Slot, Taking, plane},
    },
    rules::{Direction, Seat},
};

/// Houses in a half of the board, at a byte each.
const MOST_HOUSES: usize = 8;
/// This leaves the top bit of each byte free.
const MOST_SEEDS: u16 = 127;

#[derive(Clone, Copy)]
pub struct Packed {
    /// The mover's half and the opponent's.
    pub ours: u64,
    pub theirs: u64,
    pub in_play: i32,
}

impl Packed {
    #[inline(always)]
    pub fn halves(self) -> [u64; 2] {
        [self.ours, self.theirs]
    }

    /// The halves, with the low four bits of each byte all set where it holds more than those can.
    #[inline(always)]
    pub fn capped(self) -> [u64; 2] {
        self.halves().map(|half| {
            let is_large = (half + 0x7070_7070_7070_7070) & TOP_BITS;
            half | (is_large - (is_large >> 7))
        })
    }
}

/// What a move leads to, for the player who made it.
pub enum Sequel {
    Turn(Turn),
    /// The bounds on what it gained, which differ if the game is left unfinished.
    Over {
        least: i32,
        most: i32,
    },
}

#[derive(Clone, Copy)]
pub struct Turn {
    pub packed: Packed,
    /// What the move added to its player's lead.
    pub gain: i32,
    pub is_again: bool,
}

/// A lap from one house with one number of seeds.
#[derive(Clone, Copy, Default)]
struct Lap {
    added: [u64; 2],
    /// The counts at which the tables cover its last seed, and those at which that moves again, and takes.
    plain: u64,
    again: u64,
    takes: u64,
    /// A [`Taking`], as the top bits of bytes and as whole bytes.
    if_occupied: [u64; 2],
    taken: [u64; 2],
    /// Where the last seed falls, as a half and a shift.
    last: (u8, u8),
    /// That house, if it can end a [`Chain`].
    chain: Option<Slot>,
    gain: i8,
    stored: i8,
}

pub struct PackedMoves {
    pub half: usize,
    laps: Box<[[Lap; LONGEST]; MOST_HOUSES]>,
    /// The top bits of the bytes of the houses that may be played when they have seeds.
    playable: u64,
    /// Sets of houses whose being empty may fire a rule or bar a move, which the engine must then run.
    emptied: [[u64; 2]; 2],
    /// By the house of the last seed.
    chains: Vec<Chain>,
    pub direction: Direction,
}

/// A capture of a chain, or one that can be forfeited.
struct Chain {
    /// What the last seed must make.
    counts: u64,
    taking: Taking,
    /// The houses from the last seed's back.
    back: Vec<Slot>,
}

impl PackedMoves {
    /// `None` unless the rules allow it. `plan` takes no notice of repetition.
    pub fn new(plan: &Plan, analysis: &Analysis) -> Option<Self> {
        let (side, half) = (plan.side(Seat::South), plan.board.half());
        let (sowing, legal) = (side.fast_sowing.as_ref()?, side.fast_moves.as_ref()?);
        let theirs = plan.planes[plane::NORTH_OWNS].0[0];
        let ours = plan.houses.0[0] & !theirs;
        let playable = legal.within & !(ours & legal.if_south) & !(theirs & legal.if_north);
        let only_houses_matter = analysis.is_symmetric
            && analysis.ignores_stores
            && analysis.is_bounded_by_seeds
            && matches!(analysis.cycles, Cycles::Endless | Cycles::Repetition(_))
            && !plan.tracks.capturer;
        let is_plain = sowing.ends_plainly
            && !sowing.watches_slots
            && sowing.trigger == NO_TRIGGER
            && sowing.few_seeds < 0;
        if !only_houses_matter || !is_plain || half > MOST_HOUSES || playable & theirs != 0 {
            return None;
        }
        let lap = |house, seeds| Lap::new(sowing, legal.direction, half, house, seeds).unwrap_or_default();
        let chain = |last: Slot| {
            let (endings, track) =
                (sowing.endings[usize::from(last)], &side.tracks[legal.direction.reversed() as usize]);
            let back = std::iter::once(last).chain(track.after(last).iter().copied()).collect();
            Chain { counts: endings.takes, taking: endings.taking, back }
        };
        Some(Self {
            half,
            chains: (0..2 * half as Slot).map(chain).collect(),
            laps: Box::new(std::array::from_fn(|house| std::array::from_fn(|seeds| lap(house, seeds)))),
            playable: bytes(half, playable)[0] & TOP_BITS,
            emptied: legal.guards.emptied.map(|houses| bytes(half, houses)),
            direction: legal.direction,
        })
    }

    pub fn pack(&self, plan: &Plan, state: &State) -> Option<Packed> {
        (state.in_play(plan) <= MOST_SEEDS).then(|| pack(self.half, plan, state))
    }

    /// Of a state with few enough seeds.
    pub fn halves(&self, state: &State) -> [u64; 2] {
        halves(self.half, state)
    }

    /// Writes the position, with empty stores and no legal moves, over any state of the game.
    pub fn unpack(&self, plan: &Plan, packed: Packed, mover: Seat, state: &mut State) {
        for (player, half) in [mover, mover.opponent()].into_iter().zip(packed.halves()) {
            let houses = &mut state.seeds[player.index() * self.half..][..self.half];
            houses.iter_mut().zip(half.to_le_bytes()).for_each(|(house, seeds)| *house = seeds.into());
        }
        state.seeds[2 * self.half..][..2].fill(0);
        (state.mover, state.legal) = (mover, LegalMoves::NONE);
        state.resume_play();
        state.recount(plan);
    }

    /// The top bit of the byte of each house that may be played.
    #[inline(always)]
    pub fn moves(&self, packed: Packed) -> u64 {
        occupied(packed.ours) & self.playable
    }

    /// Whether only the engine can say what happens before the next move, and which moves there are.
    #[inline(always)]
    pub fn is_guarded(&self, packed: Packed) -> bool {
        let is_emptied = |guard: [u64; 2]| packed.ours & guard[0] | packed.theirs & guard[1] == 0;
        is_emptied(self.emptied[0]) | is_emptied(self.emptied[1]) | (self.moves(packed) == 0)
    }

    /// The position before any rule between moves. `None` if the tables do not cover the move.
    #[inline(always)]
    pub fn sow(&self, packed: Packed, house: usize) -> Option<Turn> {
        let seeds = (packed.ours >> (8 * house)) as u8;
        let lap = self.laps[house % MOST_HOUSES].get(usize::from(seeds))?;
        let [ours, theirs] = [0, 1].map(|half| packed.halves()[half].wrapping_add(lap.added[half]));
        let count = ((if lap.last.0 == 0 { ours } else { theirs } >> lap.last.1) as u8).min(63);
        let is_again = lap.again >> count & 1 == 1;
        let lacking = lap.if_occupied[0] & !occupied(ours) | lap.if_occupied[1] & !occupied(theirs);
        let takes = (lap.takes >> count & u64::from(lacking == 0)).wrapping_neg();
        let mut taken = [ours & lap.taken[0] & takes, theirs & lap.taken[1] & takes];
        if lap.plain >> count & 1 == 0 {
            taken = self.chain([ours, theirs], lap.chain.filter(|_| lacking == 0)?)?;
        }
        let (ours, theirs) = (ours - taken[0], theirs - taken[1]);
        let taken = ((taken[0] + taken[1]).wrapping_mul(0x0101_0101_0101_0101) >> 56) as i32;
        let (ours, theirs) =
            (select_unpredictable(is_again, ours, theirs), select_unpredictable(is_again, theirs, ours));
        let packed = Packed { ours, theirs, in_play: packed.in_play - i32::from(lap.stored) - taken };
        Some(Turn { packed, gain: i32::from(lap.gain) + taken, is_again })
    }

    /// The seeds that a last seed in this house captures; `None` if it does something else, or forfeits them.
    #[inline(never)]
    fn chain(&self, board: [u64; 2], last: Slot) -> Option<[u64; 2]> {
        let Chain { counts, taking, back } = &self.chains[usize::from(last)];
        let place = |house: Slot| {
            let is_theirs = usize::from(usize::from(house) >= self.half);
            (is_theirs, 8 * (usize::from(house) - is_theirs * self.half))
        };
        let holds =
            |house, counts: u64| counts >> ((board[place(house).0] >> place(house).1) as u8).min(63) & 1 == 1;
        let mut houses = if taking.chain == 0 { bytes(self.half, taking.houses) } else { [0; 2] };
        let links =
            back.iter().take_while(|&&house| taking.houses >> house & 1 == 1 && holds(house, taking.chain));
        links.map(|&house| place(house)).for_each(|(half, shift)| houses[half] |= 0xff << shift);
        let spared = || bytes(self.half, taking.spared);
        let is_forfeit =
            taking.spared != 0 && (0..2).all(|half| board[half] & spared()[half] & !houses[half] == 0);
        (holds(last, *counts) && !is_forfeit).then(|| [0, 1].map(|half| board[half] & houses[half]))
    }

    /// Has the engine play a move, as South's. `state` is only room to work in.
    #[inline(never)]
    pub fn play(
        &self,
        engine: &Engine,
        packed: Packed,
        house: usize,
        state: &mut State,
        history: &mut History,
    ) -> Sequel {
        self.unpack(&engine.plan, packed, Seat::South, state);
        engine.play(state, Move::House(house as Slot), history);
        let gain = margin(&state.both_stores(&engine.plan).map(i32::from)) as i32;
        match state.outcome() {
            None => Sequel::Turn(Turn {
                packed: pack(self.half, &engine.plan, state),
                gain,
                is_again: state.mover == Seat::South,
            }),
            Some(outcome) if matches!(outcome.ending, Ending::Unfinished(_)) => {
                let in_play = i32::from(state.in_play(&engine.plan));
                Sequel::Over { least: gain - in_play, most: gain + in_play }
            }
            Some(outcome) => {
                let gain = margin(&outcome.scores) as i32;
                Sequel::Over { least: gain, most: gain }
            }
        }
    }
}

impl Lap {
    fn new(
        sowing: &FastSowing,
        direction: Direction,
        half: usize,
        house: usize,
        seeds: usize,
    ) -> Option<Self> {
        let (laps, index) = (&sowing.laps[direction as usize], Laps::index(house, seeds as u16));
        let stride = laps.strides.get(index).filter(|stride| house < half && stride.touched != 0)?;
        let row = &laps.additions[index * sowing.width..][..sowing.width];
        let added = |slot: usize| row.get(slot).map_or(0, |&seeds| seeds as i16);
        let sum = |first| {
            (0..half).fold(0, |sum: u64, house| {
                sum.wrapping_add_signed(i64::from(added(first + house)) << (8 * house))
            })
        };
        let (last, endings) = (usize::from(stride.last), sowing.endings[usize::from(stride.last)]);
        let Taking { if_occupied, houses, chain, spared } = endings.taking;
        let mut takes = if chain | spared == 0 { endings.takes } else { 0 };
        let (mut plain, mut again) = (endings.nothing_or_again | takes, endings.again);
        if last >= 2 * half {
            // A packed position has no stores, and no rule counts their seeds.
            [plain, again, takes] = [plain, again, takes].map(|counts| (counts >> 1 & 1).wrapping_neg());
        }
        let [ours, theirs] = [0, 1].map(|store| added(2 * half + store) as i8);
        let chain = (chain | spared != 0 && last < 2 * half).then_some(stride.last);
        let last = ((last / half % 2) as u8, (8 * (last % half)) as u8);
        let (if_occupied, taken) =
            (bytes(half, if_occupied).map(|bytes| bytes & TOP_BITS), bytes(half, houses));
        Some(Self {
            added: [sum(0), sum(half)],
            plain,
            again,
            takes,
            if_occupied,
            taken,
            last,
            chain,
            gain: ours - theirs,
            stored: ours + theirs,
        })
    }
}

const TOP_BITS: u64 = 0x8080_8080_8080_8080;

/// The top bit of each byte that has seeds.
#[inline(always)]
fn occupied(half: u64) -> u64 {
    (half + !TOP_BITS) & TOP_BITS
}

#[inline(always)]
fn word(bytes: usize, byte: impl Fn(usize) -> u8) -> u64 {
    (0..bytes).fold(0, |word, nth| word | u64::from(byte(nth)) << (8 * nth))
}

/// South's and North's halves of a set of houses, with a full byte for each.
fn bytes(half: usize, houses: u64) -> [u64; 2] {
    [0, half].map(|first| word(half, |house| (houses >> (first + house) & 1) as u8 * u8::MAX))
}

#[inline(always)]
fn halves(half: usize, state: &State) -> [u64; 2] {
    [state.mover, state.mover.opponent()]
        .map(|player| word(half, |house| state.seeds[player.index() * half + house] as u8))
}

#[inline(always)]
fn pack(half: usize, plan: &Plan, state: &State) -> Packed {
    let [ours, theirs] = halves(half, state);
    Packed { ours, theirs, in_play: state.in_play(plan).into() }
}
