//! Keeps the search within its time and its memory, and its frames off the caller's stack.

use memmap2::MmapMut;

use super::search::{Found, Search, Stop};

/// Positions between two looks at the clock and the memory.
pub const CHECK_EVERY: u64 = 256;
/// The stack is taken in segments of this size, as the search goes deeper.
pub const SEGMENT: usize = 1 << 20;
/// The end of a segment is left for the engine.
const RED_ZONE: usize = 256 << 10;
/// WebAssembly keeps return addresses on a stack of its own, which cannot grow.
const MOST_STACK: usize = if cfg!(target_family = "wasm") { 0 } else { usize::MAX };
/// Address space that is kept free for small things.
pub const SLACK: usize = 16 << 20;

/// Bytes outside the table, of the parts that do not count their own.
#[derive(Default)]
pub struct Held {
    /// The regions that are being explored.
    pub regions: usize,
    pub children: usize,
    pub line: usize,
    /// Beyond the first segment.
    stack: usize,
    /// The total when the system last had room for as much again.
    probed: usize,
}

/// Whether the system would give this much more. An allocation that fails ends the program, so ask first.
pub fn has_room(bytes: usize) -> bool {
    MmapMut::map_anon(bytes).is_ok()
}

#[inline(always)]
pub fn is_stack_low() -> bool {
    stacker::remaining_stack().is_some_and(|left| left < RED_ZONE)
}

impl<const WORDS: usize> Search<'_, WORDS> {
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
        let Held { regions, children, line, stack, .. } = self.held;
        regions + children + line + stack + self.packer.bytes() + self.rounds.bytes() + self.past.bytes()
    }

    #[cold]
    #[inline(never)]
    pub fn on_new_segment<T>(&mut self, search: impl FnOnce(&mut Self) -> Found<T>) -> Found<T> {
        if self.held.stack == MOST_STACK {
            return Err(Stop::Memory);
        }
        self.held.stack += SEGMENT;
        let found = self.check_limits().and_then(|()| stacker::grow(SEGMENT, || search(self)));
        self.held.stack -= SEGMENT;
        found
    }
}
