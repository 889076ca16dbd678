//! Keeps the search within its time and its memory, and its frames off the caller's stack.

use super::{
    bound::{Found, Stop},
    context::{Context, Held},
    key::map_bytes,
    memory::{self, MOST_SEGMENTS, SEGMENT, SLACK, has_room},
};

/// Positions between two looks at the clock and the memory.
pub const CHECK_EVERY: u64 = 256;

impl<const WORDS: usize> Context<'_, WORDS> {
    /// Counts a position, and now and then sees whether the search may go on.
    #[inline]
    pub fn count(&mut self) -> Found<()> {
        self.progress.positions += 1;
        if self.progress.positions.is_multiple_of(CHECK_EVERY) { self.check() } else { Ok(()) }
    }

    #[cold]
    fn check(&mut self) -> Found<()> {
        let most = self.memory.saturating_sub(self.outside_table() + self.memory / 8);
        self.table.grow(most, || (self.watch)(&self.progress));
        self.check_limits()?;
        if self.progress.positions >= self.allowance { Err(Stop::Spent) } else { Ok(()) }
    }

    /// For work that counts no positions.
    pub fn check_limits(&mut self) -> Found<()> {
        let others = self.outside_table();
        self.progress.bytes = others + self.table.bytes();
        if self.progress.bytes > self.memory {
            return Err(Stop::Memory);
        }
        if others > self.held.probed + SEGMENT {
            // Every list may be about to double.
            if !has_room(others + SLACK) {
                return Err(Stop::Memory);
            }
            self.held.probed = others;
        }
        self.check_interrupt()?;
        if (self.watch)(&self.progress) { Ok(()) } else { Err(Stop::Told) }
    }

    /// Nothing that is found after a move has been abandoned can be trusted.
    pub fn check_interrupt(&self) -> Found<()> {
        if self.engines.real.interrupt.has_fired() { Err(Stop::Told) } else { Ok(()) }
    }

    fn outside_table(&self) -> usize {
        let Held { graphs, children, line, segments, .. } = self.held;
        graphs
            + children
            + line
            + segments * SEGMENT
            + self.packer.bytes()
            + self.rounds.bytes()
            + map_bytes(&self.repetitions.times)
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
