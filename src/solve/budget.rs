//! Keeps the search within its time and its memory, and its frames off the caller's stack.

use std::sync::atomic::Ordering::Relaxed;

use super::{
    bound::{Found, Stop},
    context::{Context, Held},
    crew::Worker,
    memory::{self, MOST_SEGMENTS, SEGMENT, SLACK, has_room},
    solution::Progress,
};

/// Positions between two words to the other threads.
const ANNOUNCE_EVERY: u64 = 32;
/// Positions between two looks at the clock and the memory.
pub const CHECK_EVERY: u64 = 256;
/// Positions between two looks at whether the tables should grow.
const GROW_EVERY: u64 = 4 * CHECK_EVERY;
/// The threads that help have between them this fraction of the memory.
const HELPERS_SHARE: usize = 16;

impl<const WORDS: usize> Context<'_, WORDS> {
    /// Counts a position, and now and then sees whether the search may go on.
    #[inline]
    pub fn count(&mut self, in_play: u16) -> Found<()> {
        self.progress.positions += 1;
        if self.progress.positions.is_multiple_of(ANNOUNCE_EVERY) { self.check(in_play) } else { Ok(()) }
    }

    #[cold]
    fn check(&mut self, in_play: u16) -> Found<()> {
        self.worker.as_mut().map_or(Ok(()), Worker::check)?;
        if !self.progress.positions.is_multiple_of(CHECK_EVERY) {
            return Ok(());
        }
        if self.progress.positions.is_multiple_of(GROW_EVERY) {
            self.shared.supply.note(in_play.into(), GROW_EVERY);
            self.grow_tables();
            self.find_endgames();
            self.check_memory()?;
        }
        self.check_time()?;
        if self.progress.positions >= self.allowance { Err(Stop::Spent) } else { Ok(()) }
    }

    fn grow_tables(&mut self) {
        let (memory, progress) = (self.shared.limits.memory, self.all_progress());
        let for_tables = memory.saturating_sub(self.outside_table() + memory / 8);
        let Some(watch) = &mut self.watch else {
            self.shared.helped.fetch_add(GROW_EVERY, Relaxed);
            return;
        };
        self.table.grow(for_tables, || watch(&progress));
        self.shared.supply.grow(progress.positions, for_tables.saturating_sub(self.table.bytes()));
    }

    /// Of all the threads.
    pub fn all_progress(&self) -> Progress {
        Progress { positions: self.progress.positions + self.shared.helped.load(Relaxed), ..self.progress }
    }

    /// For work that counts no positions.
    pub fn check_limits(&mut self) -> Found<()> {
        self.check_memory()?;
        self.check_time()
    }

    fn check_memory(&mut self) -> Found<()> {
        let (limits, others) = (self.shared.limits, self.outside_table());
        self.progress.bytes = others + self.table.bytes();
        let helpers_share = limits.memory / HELPERS_SHARE / limits.threads.saturating_sub(1).max(1);
        if self.progress.bytes > limits.memory || self.watch.is_none() && self.held_bytes() > helpers_share {
            return Err(Stop::Memory);
        }
        if others > self.held.probed + SEGMENT {
            // Every list may be about to double.
            if !has_room(others + SLACK) {
                return Err(Stop::Memory);
            }
            self.held.probed = others;
        }
        Ok(())
    }

    fn check_time(&mut self) -> Found<()> {
        self.check_interrupt()?;
        let progress = self.all_progress();
        if self.watch.as_mut().is_none_or(|watch| watch(&progress)) { Ok(()) } else { Err(Stop::Told) }
    }

    /// Nothing that is found after a move has been abandoned can be trusted.
    pub fn check_interrupt(&self) -> Found<()> {
        if self.engines.real.interrupt.has_fired() { Err(Stop::Told) } else { Ok(()) }
    }

    fn held_bytes(&self) -> usize {
        let Held { graphs, children, line, segments, .. } = self.held;
        graphs + children + line + segments * SEGMENT + self.rounds.bytes()
    }

    fn outside_table(&self) -> usize {
        let helpers = if self.worker.is_some() { self.shared.limits.memory / HELPERS_SHARE } else { 0 };
        self.held_bytes() + helpers + self.packer.bytes() + self.shared.supply.bytes()
    }

    #[inline(always)]
    pub fn is_stack_low(&self) -> bool {
        memory::is_stack_low(self.stack_base)
    }

    #[cold]
    #[inline(never)]
    pub fn on_new_segment<T>(&mut self, search: impl FnOnce(&mut Self) -> Found<T>) -> Found<T> {
        if self.held.segments == MOST_SEGMENTS {
            return Err(Stop::Memory);
        }
        self.held.segments += 1;
        let found = self.check_limits().and_then(|()| memory::on_new_segment(|| search(self)));
        self.held.segments -= 1;
        found
    }
}
