//! Keeps threads that search one test out of each other's way, much as ABDADA does.
//!
//! All of them search from the top, and share what they prove through the table. Each says now and then
//! which positions it is inside, and the others leave those for last. Only the order of work hangs on
//! this, so a hash will do for a position and its test.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use super::bound::{Found, Stop};

const SLOTS: usize = 1 << 11;

pub struct Crew {
    /// The hash of a test that is being searched, or its complement once it is answered.
    tests: Vec<AtomicU64>,
    is_dismissed: AtomicBool,
}

impl Crew {
    pub fn new() -> Self {
        Self { tests: (0..SLOTS).map(|_| AtomicU64::new(0)).collect(), is_dismissed: false.into() }
    }

    pub fn dismiss(&self) {
        self.is_dismissed.store(true, Relaxed);
    }

    #[inline(always)]
    fn slot(&self, test: u64) -> &AtomicU64 {
        &self.tests[test as usize % SLOTS]
    }
}

/// One thread of a crew.
pub struct Worker {
    crew: Arc<Crew>,
    /// The tests that it is inside, and how many of them the others know of. Small ones are over before it says.
    path: Vec<u64>,
    announced: usize,
    /// The place on the path of a test that another thread has answered.
    overtaken: usize,
}

impl Worker {
    pub fn new(crew: Arc<Crew>) -> Self {
        Self { crew, path: Vec::new(), announced: 0, overtaken: 0 }
    }

    #[inline(always)]
    pub fn is_taken(&self, test: u64) -> bool {
        self.crew.slot(test).load(Relaxed) == test
    }

    /// Whether another thread is in the test that this one has just entered.
    #[inline(always)]
    pub fn has_company(&self) -> bool {
        self.path.last().is_none_or(|&test| self.is_taken(test))
    }

    #[inline(always)]
    pub fn enter(&mut self, test: u64) {
        self.path.push(test);
    }

    /// Says whether the search was stopped because another thread answered this very test.
    #[inline(always)]
    pub fn leave(&mut self, stop: Option<Stop>) -> bool {
        let (test, depth) = (self.path.pop().unwrap_or_default(), self.path.len());
        if depth < self.announced {
            self.announced = depth;
            _ = self.crew.slot(test).compare_exchange(
                test,
                if stop.is_none() { !test } else { 0 },
                Relaxed,
                Relaxed,
            );
        }
        stop == Some(Stop::Overtaken) && depth == self.overtaken
    }

    pub fn check(&mut self) -> Found<()> {
        if self.crew.is_dismissed.load(Relaxed) {
            return Err(Stop::Told);
        }
        let (old, new) = self.path.split_at(self.announced);
        if let Some(depth) = old.iter().position(|&test| self.crew.slot(test).load(Relaxed) == !test) {
            self.overtaken = depth;
            return Err(Stop::Overtaken);
        }
        new.iter().for_each(|&test| self.crew.slot(test).store(test, Relaxed));
        self.announced = self.path.len();
        Ok(())
    }
}
