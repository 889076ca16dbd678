//! The same search as `dive`, several times as fast, on positions that fit a [`Pocket`].
//!
//! Everything here is from the mover's side: the test is whether they can add `need` to their lead.

use std::hint::select_unpredictable;

use super::{
    budget::is_stack_low,
    dive::LONGEST_RUN,
    guess::{LARGE_PILE, Sight, Step},
    key::Key,
    pocket::{Pocket, Pockets, Sequel, Turn},
    search::{Found, Search, Stop},
    table::{Kind, Proof, Spot, sign},
};
use crate::{engine::State, rules::Seat};

#[derive(Clone, Copy)]
struct Test<const WORDS: usize> {
    pocket: Pocket,
    mover: Seat,
    need: i32,
    /// Of its key.
    words: [u64; WORDS],
}

/// A move whose worth is not obvious.
#[derive(Clone, Copy)]
struct Child<const WORDS: usize> {
    test: Test<WORDS>,
    gain: i32,
    is_again: bool,
    house: u8,
}

impl<const WORDS: usize> Child<WORDS> {
    const BLANK: Self = {
        let pocket = Pocket { ours: 0, theirs: 0, in_play: 0 };
        let test = Test { pocket, mover: Seat::South, need: 0, words: [0; WORDS] };
        Self { test, gain: 0, is_again: false, house: 0 }
    };

    /// A bound for the child's mover, as one for its parent's.
    #[inline(always)]
    fn worth(&self, bound: i32) -> i32 {
        self.gain + if self.is_again { bound } else { -bound }
    }
}

impl<const WORDS: usize> Test<WORDS> {
    #[inline(always)]
    fn sight<const HALF: usize>(&self) -> Sight<impl Fn(usize, usize) -> usize + use<WORDS, HALF>> {
        let halves = self.pocket.capped();
        let piles = move |side: usize, house: usize| (halves[side] >> (8 * house)) as usize & LARGE_PILE;
        Sight { half: HALF, piles, in_play: self.pocket.in_play, need: self.need }
    }
}

impl<'a, const WORDS: usize> Search<'a, WORDS> {
    /// `None` if the position must be searched in full.
    #[inline]
    pub fn sprint(&mut self, state: &State, spot: &Spot<WORDS>, target: i64, run: u32) -> Option<Found<i64>> {
        // No pocket has a longer key, and this spares compiling the search for one.
        if const { WORDS > 3 } {
            return None;
        }
        let pockets = self.pockets.filter(|_| !self.has_past(state))?;
        let (pocket, mover, lead) = (pockets.pack(self.plan, state)?, state.mover, i64::from(spot.offset));
        let need = (sign(mover) * (target - lead) + mover.index() as i64).clamp(-999, 999) as i32;
        let test = Test { pocket, mover, need, words: spot.key.words };
        let bound = match pockets.half {
            4 => self.gain::<4>(pockets, &test, run),
            5 => self.gain::<5>(pockets, &test, run),
            6 => self.gain::<6>(pockets, &test, run),
            7 => self.gain::<7>(pockets, &test, run),
            8 => self.gain::<8>(pockets, &test, run),
            3 => self.gain::<3>(pockets, &test, run),
            _ => return None,
        };
        Some(bound.map(|bound| lead + sign(mover) * i64::from(bound)))
    }

    /// Gives a bound on what the mover gains: at least this if it meets the need, and else at most this.
    fn gain<const HALF: usize>(&mut self, pockets: &Pockets, test: &Test<WORDS>, run: u32) -> Found<i32> {
        if run > LONGEST_RUN {
            return Err(Stop::Circles);
        }
        if is_stack_low() {
            return self.on_new_segment(|search| search.gain::<HALF>(pockets, test, run));
        }
        let before = self.progress.positions;
        self.count()?;
        let bound = self.best_gain::<HALF>(pockets, test, run)?;
        let (has_won, work) = (bound >= test.need, self.progress.positions - before);
        let winner = select_unpredictable(has_won, test.mover, test.mover.opponent());
        let proof = Proof { bound: sign(test.mover) * i64::from(bound), need: 0 };
        self.table.record(&self.spot_of(test), Kind::Safe, winner, proof, work);
        self.guess.learn_from(&test.sight::<HALF>(), has_won, work);
        Ok(bound)
    }

    #[inline(always)]
    fn best_gain<const HALF: usize>(
        &mut self,
        pockets: &Pockets,
        test: &Test<WORDS>,
        run: u32,
    ) -> Found<i32> {
        let Test { pocket, mover, need, .. } = *test;
        let mut children = [Child::BLANK; HALF];
        let (mut best, mut open, mut moves) = (-i32::MAX, 0, pockets.moves(pocket));
        // The foremost houses are the likeliest to win at once.
        while let Some(bit) = moves.checked_ilog2() {
            moves ^= 1 << bit;
            let house = bit as usize / 8;
            let turn = match pockets.sow(pocket, house) {
                Some(turn) => Ok(turn),
                None => self.play_in_full(pockets, test, house)?,
            };
            let bound = match turn {
                Err(bound) => bound,
                Ok(Turn { pocket, gain, .. }) if gain - pocket.in_play >= need => gain - pocket.in_play,
                Ok(Turn { pocket, gain, .. }) if gain + pocket.in_play < need => gain + pocket.in_play,
                Ok(Turn { pocket, gain, is_again }) => {
                    let mover = select_unpredictable(is_again, mover, mover.opponent());
                    let need = select_unpredictable(is_again, need - gain, 1 - (need - gain));
                    let test = Test { pocket, mover, need, words: [0; WORDS] };
                    children[open] = Child { test, gain, is_again, house: house as u8 };
                    open += 1;
                    continue;
                }
            };
            if bound >= need {
                return Ok(bound);
            }
            best = best.max(bound);
        }

        let children = &mut children[..open];
        for Child { test, .. } in children.iter_mut() {
            let [ours, theirs] = test.pocket.halves().map(u64::to_le_bytes);
            test.words = self.packer.pack_houses([&ours[..HALF], &theirs[..HALF]]);
        }
        self.table.prefetch(children.iter().map(|child| &child.test.words));
        // Each child's promise and then its index, or zero once its worth is known. This fills the wait for the table.
        let mut ranks = [0; HALF];
        for (nth, (rank, child)) in ranks.iter_mut().zip(children.iter()).enumerate() {
            let (is_again, taken) = (child.is_again, pocket.in_play - child.test.pocket.in_play);
            let step =
                Step { is_again, taken, forwardness: self.guess.forwardness(child.house, pockets.direction) };
            let promise = self.guess.promise_of(&child.test.sight::<HALF>(), step);
            *rank = promise.wrapping_add(1 << 27).cast_unsigned() << 4 | 8 | nth as u32;
        }
        for (rank, child) in ranks.iter_mut().zip(children.iter()) {
            let (is_known, bound) = self.floor(&child.test);
            best = select_unpredictable(is_known, best.max(child.worth(bound)), best);
            *rank = select_unpredictable(is_known, 0, *rank);
        }

        let mut is_first = true;
        while best < need
            && let Some(rank @ 1..) = ranks.iter().copied().max()
        {
            let nth = rank as usize % 8;
            ranks[nth] = 0;
            let child = &children[nth];
            // The search of an earlier child may have come across this one.
            let bound = match (!is_first).then(|| self.floor(&child.test)) {
                Some((true, bound)) => bound,
                _ if child.test.pocket.in_play == pocket.in_play => {
                    self.gain::<HALF>(pockets, &child.test, run + 1)?
                }
                _ => self.begin_era::<HALF>(pockets, &child.test)?,
            };
            (best, is_first) = (best.max(child.worth(bound)), false);
        }
        Ok(best)
    }

    /// Has the engine play a move. If that ends the game, gives the bound in place of a turn.
    #[inline(always)]
    fn play_in_full(
        &mut self,
        pockets: &Pockets,
        test: &Test<WORDS>,
        house: usize,
    ) -> Found<Result<Turn, i32>> {
        let room = (&mut self.scratch, &mut self.no_history);
        Ok(match pockets.play(&self.engines.free, test.pocket, house, room) {
            Sequel::Turn(turn) => Ok(turn),
            Sequel::Over { least, .. } if least >= test.need => Err(least),
            Sequel::Over { most, .. } if most < test.need => Err(most),
            Sequel::Over { least, most } => Err(if self.doubter()? == test.mover { least } else { most }),
        })
    }

    #[inline(always)]
    fn spot_of(&self, test: &Test<WORDS>) -> Spot<WORDS> {
        let is_mirrored = test.mover == Seat::North;
        Spot { key: Key { words: test.words, is_mirrored }, offset: 0, flags: self.doubt_flag(is_mirrored) }
    }

    /// Whether the table answers a test, and if so the bound.
    #[inline(always)]
    fn floor(&self, test: &Test<WORDS>) -> (bool, i32) {
        let [ours, theirs] = self.table.floors(&self.spot_of(test)).map(i32::from);
        let has_won = ours >= test.need;
        (has_won | (-theirs < test.need), select_unpredictable(has_won, ours, -theirs))
    }

    /// Tests the position after a capture. Where play goes round in circles, the full search has other ways.
    #[inline(always)]
    fn begin_era<const HALF: usize>(&mut self, pockets: &Pockets, test: &Test<WORDS>) -> Found<i32> {
        let in_play = test.pocket.in_play as usize;
        if !self.circles[in_play] {
            match self.gain::<HALF>(pockets, test, 0) {
                Err(Stop::Circles) => self.circles[in_play] = true,
                answer => return answer,
            }
        }
        self.work_out_in_full(pockets, test)
    }

    #[inline(never)]
    fn work_out_in_full(&mut self, pockets: &Pockets, test: &Test<WORDS>) -> Found<i32> {
        let mut state = self.scratch.clone();
        pockets.unpack(self.plan, test.pocket, test.mover, &mut state);
        self.engines.free.set_up(&mut state, true, &mut self.no_history);
        let (sign, north) = (sign(test.mover), test.mover.index() as i64);
        let bound =
            self.work_out(&state, &self.spot_of(test), sign * (i64::from(test.need) - north), None)?;
        Ok((sign * bound) as i32)
    }
}
