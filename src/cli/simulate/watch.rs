//! The progress bar and Ctrl-C.

use std::{
    sync::{
        Arc,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use crate::{host::signals, study::simulate::Progress};
use indicatif::{ProgressBar, ProgressStyle};

const TICK: Duration = Duration::from_millis(200);

/// Does work that Ctrl-C can stop, with a progress bar if standard error is a terminal.
pub fn watching<T>(games: u64, wants_bar: bool, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = Arc::new(Progress::default());
    let to_stop = Arc::clone(&progress);
    signals::catch_with(move || to_stop.stop());
    let bar = ProgressBar::new(games);
    if bar.is_hidden() || !wants_bar {
        return work(&progress);
    }
    if let Ok(style) = ProgressStyle::with_template("{bar:30} {human_pos}/{human_len} games, {wide_msg}") {
        bar.set_style(style);
    }
    thread::scope(|scope| {
        let (_until_done, done) = mpsc::channel::<()>();
        let progress = &*progress;
        // Without a thread to spare there is no bar.
        _ = thread::Builder::new().spawn_scoped(scope, move || {
            while done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                bar.set_position(progress.played());
                bar.set_message(match progress.is_stopped() {
                    true => "stopping; Ctrl-C again quits at once".to_owned(),
                    false => format!("{:#} left", indicatif::HumanDuration(bar.eta())),
                });
            }
            bar.finish_and_clear();
        });
        work(progress)
    })
}
