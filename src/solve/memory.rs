//! Memory for the table and for deep recursion. Without the `host` feature, both are fixed in size.

pub use system::*;

/// The stack is taken in segments of this size, as the search goes deeper.
pub const SEGMENT: usize = 1 << 20;
/// Address space that is kept free for small things.
pub const SLACK: usize = 16 << 20;

/// Roughly where the stack has come to.
#[inline(always)]
pub fn stack_address() -> usize {
    let local = 0_u8;
    (&raw const local).addr()
}

#[cfg(feature = "host")]
mod system {
    /// The end of a segment is left for the engine.
    const RED_ZONE: usize = 256 << 10;
    pub const MOST_SEGMENTS: usize = usize::MAX;

    /// The system gives memory only to the part that is written.
    pub type Bytes = memmap2::MmapMut;

    pub fn zeroed(bytes: usize) -> Option<Bytes> {
        let map = Bytes::map_anon(bytes).ok()?;
        // With small pages, finding a bucket's page takes longer than fetching the bucket. A small table does without.
        #[cfg(target_os = "linux")]
        if let Some(rest) = bytes.checked_sub(8 << 20) {
            _ = map.advise_range(memmap2::Advice::HugePage, 8 << 20, rest);
        }
        Some(map)
    }

    /// Whether the system would give this much more. An allocation that fails ends the program, so ask first.
    pub fn has_room(bytes: usize) -> bool {
        Bytes::map_anon(bytes).is_ok()
    }

    #[inline(always)]
    pub fn is_stack_low(_base: usize) -> bool {
        stacker::remaining_stack().is_some_and(|left| left < RED_ZONE)
    }

    pub fn on_new_segment<T>(search: impl FnOnce() -> T) -> T {
        stacker::grow(super::SEGMENT, search)
    }
}

#[cfg(not(feature = "host"))]
mod system {
    /// How much of the caller's stack a search may use. WebAssembly has one megabyte, which cannot grow.
    const MOST_STACK: usize = 384 << 10;
    pub const MOST_SEGMENTS: usize = 0;

    pub type Bytes = Vec<u8>;

    pub fn zeroed(bytes: usize) -> Option<Bytes> {
        has_room(bytes).then(|| vec![0; bytes])
    }

    pub fn has_room(bytes: usize) -> bool {
        Bytes::new().try_reserve_exact(bytes).is_ok()
    }

    #[inline(always)]
    pub fn is_stack_low(base: usize) -> bool {
        base.abs_diff(super::stack_address()) > MOST_STACK
    }

    pub fn on_new_segment<T>(search: impl FnOnce() -> T) -> T {
        search()
    }
}
