//! Hands the games of a run out to threads, and keeps count.

use std::{
    str::FromStr,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

use serde::{Deserialize, Serialize};

/// Part `index` of `of`, counted from 1: every `of`-th game of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u32,
    pub of: u32,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 1, of: 1 };

    /// How many of a run's games are this shard's.
    pub fn share(self, games: u64) -> u64 {
        games.saturating_sub(u64::from(self.index).saturating_sub(1)).div_ceil(u64::from(self.of.max(1)))
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(index, of)| index.parse().ok().zip(of.parse().ok()));
        let shard = numbers
            .map(|(index, of)| Shard { index, of })
            .filter(|shard| (1..=shard.of).contains(&shard.index));
        shard.ok_or("a shard is I/N, with I from 1 to N")
    }
}

/// Shared between a run and whoever is watching it.
#[derive(Debug, Default)]
pub struct Progress {
    played: AtomicU64,
    pub(super) is_stopped: Arc<AtomicBool>,
}

impl Progress {
    pub fn played(&self) -> u64 {
        self.played.load(Relaxed)
    }

    pub fn add(&self, games: u64) {
        self.played.fetch_add(games, Relaxed);
    }

    /// Asks the run to finish with what it has.
    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }
}

pub struct WorkQueue<'a> {
    taken: AtomicU64,
    share: u64,
    shard: Shard,
    pub progress: &'a Progress,
}

impl<'a> WorkQueue<'a> {
    pub fn new(games: u64, shard: Shard, progress: &'a Progress) -> Self {
        Self { taken: AtomicU64::new(0), share: shard.share(games), shard, progress }
    }

    /// The indices of up to `most` more games; `None` when there are no more, or the run is stopped.
    pub fn take(&self, most: u64) -> Option<impl Iterator<Item = u64> + use<>> {
        // Smaller portions towards the end let the threads finish together.
        let most = most.min(self.share.saturating_sub(self.taken.load(Relaxed)) / 16).max(1);
        let first = Some(self.taken.fetch_add(most, Relaxed))
            .filter(|&first| first < self.share && !self.progress.is_stopped())?;
        let Shard { index, of } = self.shard;
        Some(
            (first..(first + most).min(self.share))
                .map(move |nth| nth * u64::from(of) + u64::from(index - 1)),
        )
    }
}
