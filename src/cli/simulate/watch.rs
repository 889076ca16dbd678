//! The progress bar and Ctrl-C.

use std::{
    fs, process,
    sync::{
        Arc,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};
use sowlang::simulate::Progress;

/// The exit status that shells give a command stopped by Ctrl-C.
const INTERRUPTED: i32 = 130;
const TICK: Duration = Duration::from_millis(200);
/// `timeout` and its like signal both the process and its group; that is one request, not two.
const ECHO: Duration = Duration::from_millis(100);

/// Does work that Ctrl-C can stop, with a progress bar if standard error is a terminal.
pub fn watching<T>(games: u64, wants_bar: bool, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = Arc::new(Progress::default());
    stop_on_signal(Arc::clone(&progress));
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

fn stop_on_signal(progress: Arc<Progress>) {
    if is_under_nohup() {
        return;
    }
    let mut first = None;
    // Without a handler Ctrl-C simply ends the program.
    _ = ctrlc::set_handler(move || {
        if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
            process::exit(INTERRUPTED);
        }
        progress.stop();
    });
}

/// The handler takes hang-ups too, so it would stop a run that `nohup` was meant to keep going.
fn is_under_nohup() -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()).is_some_and(|mask| mask & 1 == 1)
}
