//! A way out of a move that takes very long, for searches that must stop on time.

use std::{
    fmt,
    panic::RefUnwindSafe,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

/// A move asks after this many laps, and before each lap of this many seeds.
const LAPS: u32 = 32;
const SEEDS: u16 = 256;

/// Asked now and then during a long move whether to abandon it. The default never does.
///
/// An abandoned move leaves a state that means nothing, so check [`Interrupt::has_fired`] before trusting one.
#[derive(Clone, Default)]
pub struct Interrupt(Option<Arc<Trigger>>);

struct Trigger {
    is_due: Box<dyn Fn() -> bool + Send + Sync + RefUnwindSafe>,
    has_fired: AtomicBool,
}

impl Interrupt {
    pub fn when(is_due: impl Fn() -> bool + Send + Sync + RefUnwindSafe + 'static) -> Self {
        Self(Some(Arc::new(Trigger { is_due: Box::new(is_due), has_fired: AtomicBool::new(false) })))
    }

    #[inline]
    pub fn has_fired(&self) -> bool {
        self.0.as_ref().is_some_and(|trigger| trigger.has_fired.load(Relaxed))
    }

    #[inline(always)]
    pub(super) fn fires_before(&self, lap: u32, seeds: u16) -> bool {
        (lap.is_multiple_of(LAPS) || seeds >= SEEDS) && self.poll()
    }

    /// Asks now, and says whether it has fired.
    #[cold]
    pub fn poll(&self) -> bool {
        if let Some(trigger) = self.0.as_ref().filter(|trigger| (trigger.is_due)()) {
            trigger.has_fired.store(true, Relaxed);
        }
        self.has_fired()
    }
}

impl fmt::Debug for Interrupt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Interrupt").field("has_fired", &self.has_fired()).finish()
    }
}
