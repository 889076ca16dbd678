//! The null-window search on packed positions, which is several times as fast.
//!
//! The test is whether the mover can add `need` to their lead.

use std::hint::select_unpredictable;

use super::{
    bound::{Found, Stop, barely, sign},
    context::{Context, Query},
    key::Key,
    look_ahead::{Backup, Prospect},
    null_window::{self, Position},
    ordering::{Features, Forecast, LARGE_PILE, ONE, Step},
    packed::{Packed, PackedMoves, Sequel, Turn},
    table::{Address, Kind, Proof},
};
use crate::{engine::mix, rules::Seat};

/// The logarithm of the work below which a test does without the table, as waiting for memory would cost more than it saves.
const CHEAP: i32 = 3 * ONE;

#[derive(Clone, Copy)]
struct Test<const WORDS: usize> {
    packed: Packed,
    mover: Seat,
    need: i32,
    /// Of its key, or [`Test::NO_KEY`].
    words: [u64; WORDS],
    /// As its parent made it.
    forecast: Forecast,
}

/// A test, on a board with `HALF` houses a side.
#[derive(Clone, Copy)]
struct PackedTest<'t, const WORDS: usize, const HALF: usize>(&'t PackedMoves, &'t Test<WORDS>);

/// A move with no static bound.
#[derive(Clone, Copy)]
struct Child<const WORDS: usize> {
    test: Test<WORDS>,
    gain: i32,
    is_again: bool,
    house: u8,
}

/// `None` if the position cannot be packed.
#[inline]
pub fn search<const WORDS: usize>(
    cx: &mut Context<WORDS>,
    query: Query<WORDS>,
    run: u32,
) -> Option<Found<i64>> {
    // No packed position has a longer key, and this spares compiling the search for one.
    if const { WORDS > 3 } {
        return None;
    }
    let Query { state, address, target, .. } = query;
    let moves = cx.shared.packed_moves.as_ref().filter(|_| !cx.can_repeat_line(state))?;
    let (packed, mover, lead) = (moves.pack(cx.plan, state)?, state.mover, i64::from(address.offset));
    let need = (sign(mover) * barely(mover, target - lead)).clamp(-999, 999) as i32;
    let forecast = cx.ordering.forecast(&cx.ordering.features(state, target));
    let test = &Test { packed, mover, need, words: address.key.words, forecast };
    let bound = match moves.half {
        3 => null_window::search(cx, PackedTest::<WORDS, 3>(moves, test), run),
        4 => null_window::search(cx, PackedTest::<WORDS, 4>(moves, test), run),
        5 => null_window::search(cx, PackedTest::<WORDS, 5>(moves, test), run),
        6 => null_window::search(cx, PackedTest::<WORDS, 6>(moves, test), run),
        7 => null_window::search(cx, PackedTest::<WORDS, 7>(moves, test), run),
        8 => null_window::search(cx, PackedTest::<WORDS, 8>(moves, test), run),
        _ => return None,
    };
    Some(bound.map(|bound| lead + sign(mover) * i64::from(bound)))
}

impl<const WORDS: usize, const HALF: usize> Position<WORDS> for PackedTest<'_, WORDS, HALF> {
    type Score = i32;
    type Child = Child<WORDS>;
    /// With the rank of each: its priority and then its index, or zero once it is bounded or taken.
    type Children = ([Child<WORDS>; HALF], [u32; HALF]);

    #[inline(always)]
    fn need(self) -> i32 {
        self.1.need
    }

    #[inline(always)]
    fn expand<'a>(
        self,
        cx: &mut Context<'a, WORDS>,
        then: impl FnOnce(&mut Context<'a, WORDS>, &mut Self::Children, i32) -> Found<i32>,
    ) -> Found<i32> {
        let Self(moves, &Test { packed, mover, need, forecast, .. }) = self;
        cx.count(packed.in_play as u16)?;
        let mut all = ([Child::BLANK; HALF], [0; HALF]);
        let (children, ranks) = &mut all;
        let (mut best, mut open, mut playable) = (-i32::MAX, 0, moves.moves(packed));
        let (mut endgames, mut entries) = ([None; HALF], 0);
        // The foremost houses are the likeliest to win at once.
        while let Some(bit) = playable.checked_ilog2() {
            playable ^= 1 << bit;
            let house = bit as usize / 8;
            let turn = moves.sow(packed, house).filter(|turn| !moves.is_guarded(turn.packed));
            let sequel = match turn {
                Some(turn) => Sequel::Turn(turn),
                None => moves.play(&cx.engines.free, packed, house, &mut cx.scratch, &mut cx.no_history),
            };
            let bound = match sequel {
                Sequel::Over { least, .. } if least >= need => least,
                Sequel::Over { most, .. } if most < need => most,
                Sequel::Over { least, most } => {
                    if cx.doubter()? == mover {
                        least
                    } else {
                        most
                    }
                }
                Sequel::Turn(Turn { packed, gain, .. }) if gain - packed.in_play >= need => {
                    gain - packed.in_play
                }
                Sequel::Turn(Turn { packed, gain, .. }) if gain + packed.in_play < need => {
                    gain + packed.in_play
                }
                Sequel::Turn(Turn { packed, gain, is_again })
                    if packed.in_play < cx.packed_levels && (turn.is_some() || !moves.is_guarded(packed)) =>
                {
                    endgames[entries] =
                        cx.endgames.and_then(|table| Some((table.entry(HALF, packed)?, gain, is_again)));
                    entries += 1;
                    continue;
                }
                Sequel::Turn(turn @ Turn { gain, is_again, .. }) => {
                    children[open] = Child { test: self.1.after(turn), gain, is_again, house: house as u8 };
                    open += 1;
                    continue;
                }
            };
            if bound >= need {
                return Ok(bound);
            }
            best = best.max(bound);
        }

        let (children, is_cheap) = (&mut children[..open], forecast.work() < CHEAP);
        for Child { test, .. } in children.iter_mut().filter(|_| !is_cheap) {
            let [ours, theirs] = test.packed.halves().map(u64::to_le_bytes);
            test.words = cx.packer.pack_houses([&ours[..HALF], &theirs[..HALF]]);
            cx.table.prefetch(&test.words);
        }
        // Ranking comes before the look-ups, to overlap with the prefetch.
        for (nth, (rank, child)) in ranks.iter_mut().zip(children.iter_mut()).enumerate() {
            child.test.forecast = cx.ordering.forecast(&child.test.features::<HALF>());
            *rank = self.rank(cx, nth, child, child.test.forecast);
        }
        for &(entry, gain, is_again) in endgames[..entries].iter().flatten() {
            best = best.max(gain + select_unpredictable(is_again, entry.value(), -entry.value()));
        }
        for (rank, child) in ranks.iter_mut().zip(children.iter()).filter(|_| !is_cheap) {
            let (is_known, bound) = child.look_up(cx);
            best = select_unpredictable(is_known, best.max(bound), best);
            *rank = select_unpredictable(is_known, 0, *rank);
        }
        let depth = cx.depth_for(&self, forecast);
        if depth > 0 && best < need && ranks.iter().filter(|&&rank| rank > 0).count() > 1 {
            for (nth, (rank, child)) in
                ranks.iter_mut().zip(children).enumerate().filter(|(_, (rank, _))| **rank > 0)
            {
                let forecast = cx.foresee(&PackedTest::<WORDS, HALF>(moves, &child.test), depth);
                *rank = self.rank(cx, nth, child, forecast);
            }
        }
        then(cx, &mut all, best)
    }

    #[inline(always)]
    fn take_next((_, ranks): &mut Self::Children) -> Option<usize> {
        let nth = ranks.iter().copied().max().filter(|&rank| rank > 0)? as usize % 8;
        ranks[nth] = 0;
        Some(nth)
    }

    #[inline(always)]
    fn child((children, _): &Self::Children, nth: usize) -> &Child<WORDS> {
        &children[nth]
    }

    #[inline(always)]
    fn hash(self, child: &Child<WORDS>) -> u64 {
        child.test.packed.halves().into_iter().fold(child.test.need as u64, mix)
    }

    #[inline(always)]
    fn look_up(self, cx: &Context<WORDS>, child: &Child<WORDS>) -> Option<i32> {
        let (is_known, bound) = child.test.has_key().then(|| child.look_up(cx))?;
        is_known.then_some(bound)
    }

    #[inline(always)]
    fn search_child(self, cx: &mut Context<WORDS>, child: &Child<WORDS>, run: u32) -> Found<i32> {
        let (next, in_play) = (PackedTest::<WORDS, HALF>(self.0, &child.test), child.test.packed.in_play);
        if in_play == self.1.packed.in_play {
            return Ok(child.worth(null_window::search(cx, next, run)?));
        }
        if !cx.has_cycles[in_play as usize] {
            match null_window::search(cx, next, 0) {
                Err(Stop::Cycle) => cx.has_cycles[in_play as usize] = true,
                answer => return Ok(child.worth(answer?)),
            }
        }
        Ok(child.worth(child.test.search_unpacked(cx, self.0)?))
    }

    #[inline(always)]
    fn record(self, cx: &mut Context<WORDS>, bound: i32, work: u64) {
        let (test, has_won) = (self.1, bound >= self.need());
        let winner = select_unpredictable(has_won, test.mover, test.mover.opponent());
        let proof = Proof { bound: sign(test.mover) * i64::from(bound), distance: 0 };
        if test.has_key() {
            cx.table.record(&test.address(cx), Kind::Safe, winner, proof, work);
        }
        cx.ordering.learn_from(&test.features::<HALF>(), has_won, work);
    }
}

impl<const WORDS: usize, const HALF: usize> PackedTest<'_, WORDS, HALF> {
    #[inline(always)]
    fn rank(self, cx: &Context<WORDS>, nth: usize, child: &Child<WORDS>, forecast: Forecast) -> u32 {
        let taken = self.1.packed.in_play - child.test.packed.in_play;
        let forwardness = cx.ordering.forwardness(child.house, self.0.direction);
        let priority = cx.ordering.priority(Step { is_again: child.is_again, taken, forwardness }, forecast);
        priority.wrapping_add(1 << 27).cast_unsigned() << 4 | 8 | nth as u32
    }
}

impl<const WORDS: usize, const HALF: usize> Prospect<WORDS> for PackedTest<'_, WORDS, HALF> {
    const MOST_LOOKS: u64 = 1 << 19;

    fn width(&self) -> u64 {
        HALF as u64
    }

    #[inline(always)]
    fn forecast(&self, cx: &Context<WORDS>) -> Forecast {
        cx.ordering.forecast(&self.1.features::<HALF>())
    }

    #[inline(always)]
    fn back_up(&self, cx: &mut Context<WORDS>, backup: &mut Backup) -> bool {
        let Self(moves, test) = *self;
        let mut playable = moves.moves(test.packed);
        while let Some(bit) = playable.checked_ilog2() {
            playable ^= 1 << bit;
            let house = bit as usize / 8;
            let turn = moves.sow(test.packed, house).filter(|turn| !moves.is_guarded(turn.packed));
            let sequel = match turn {
                Some(turn) => Sequel::Turn(turn),
                None => moves.play(&cx.engines.free, test.packed, house, &mut cx.scratch, &mut cx.no_history),
            };
            match sequel {
                Sequel::Over { least, .. } if least >= test.need => return true,
                Sequel::Turn(turn) if turn.gain - turn.packed.in_play >= test.need => return true,
                Sequel::Turn(turn) if turn.gain + turn.packed.in_play >= test.need => {
                    backup.add(cx, &PackedTest::<WORDS, HALF>(moves, &test.after(turn)), turn.is_again)
                }
                Sequel::Over { .. } | Sequel::Turn(_) => {}
            }
        }
        false
    }
}

impl<const WORDS: usize> Child<WORDS> {
    const BLANK: Self = {
        let packed = Packed { ours: 0, theirs: 0, in_play: 0 };
        let test =
            Test { packed, mover: Seat::South, need: 0, words: Test::NO_KEY, forecast: Forecast::NONE };
        Self { test, gain: 0, is_again: false, house: 0 }
    };

    /// A bound for the child's mover, as one for its parent's.
    #[inline(always)]
    fn worth(&self, bound: i32) -> i32 {
        self.gain + if self.is_again { bound } else { -bound }
    }

    /// Whether the table answers its test, and if so the bound for its parent's mover.
    #[inline(always)]
    fn look_up(&self, cx: &Context<WORDS>) -> (bool, i32) {
        let [ours, theirs] = cx.table.floors(&self.test.address(cx)).map(i32::from);
        let has_won = ours >= self.test.need;
        (has_won | (-theirs < self.test.need), self.worth(select_unpredictable(has_won, ours, -theirs)))
    }
}

impl<const WORDS: usize> Test<WORDS> {
    /// Every key has a bit set, for a house or for a seed.
    const NO_KEY: [u64; WORDS] = [0; WORDS];

    #[inline(always)]
    fn has_key(&self) -> bool {
        self.words != Self::NO_KEY
    }

    /// It has no key and no forecast yet.
    #[inline(always)]
    fn after(&self, Turn { packed, gain, is_again }: Turn) -> Self {
        let mover = select_unpredictable(is_again, self.mover, self.mover.opponent());
        let need = select_unpredictable(is_again, self.need - gain, 1 - (self.need - gain));
        Self { packed, mover, need, words: Self::NO_KEY, forecast: Forecast::NONE }
    }

    #[inline(always)]
    fn features<const HALF: usize>(&self) -> Features<impl Fn(usize, usize) -> usize + use<WORDS, HALF>> {
        let halves = self.packed.capped();
        let piles = move |side: usize, house: usize| (halves[side] >> (8 * house)) as usize & LARGE_PILE;
        Features { half: HALF, piles, in_play: self.packed.in_play, need: self.need }
    }

    #[inline(always)]
    fn address(&self, cx: &Context<WORDS>) -> Address<WORDS> {
        let is_mirrored = self.mover == Seat::North;
        Address { key: Key { words: self.words, is_mirrored }, offset: 0, flags: cx.doubt_flag(is_mirrored) }
    }

    /// Where play has cycles, another search must take over.
    #[inline(never)]
    fn search_unpacked(&self, cx: &mut Context<WORDS>, moves: &PackedMoves) -> Found<i32> {
        let mut state = cx.scratch.clone();
        moves.unpack(cx.plan, self.packed, self.mover, &mut state);
        cx.engines.free.set_up(&mut state, true, &mut cx.no_history);
        let key = cx.packer.pack(&state);
        let (sign, address) = (sign(self.mover), &Address { key, ..self.address(cx) });
        let target = sign * i64::from(self.need) + self.mover.index() as i64;
        Ok((sign * cx.dispatch(Query { state: &state, address, target, history: None })?) as i32)
    }
}
