//! Ctrl-C, `kill` and hang-ups. They end the program at once, unless a command has asked to wind up first.

use std::{
    fs,
    path::PathBuf,
    sync::{
        Mutex, MutexGuard, Once, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use signal_hook::{consts::SIGINT, low_level};

/// The signal that asked the command to wind up, or 0.
static CAUGHT: AtomicUsize = AtomicUsize::new(0);
static ON_STOP: Mutex<Option<Box<dyn FnOnce() + Send>>> = Mutex::new(None);
static LITTER: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// From now on the first signal only makes [`is_stopping`] true. A second ends the program.
pub fn catch() {
    catch_with(|| {});
}

/// The same, and the first signal also calls `on_stop`, on another thread.
pub fn catch_with(on_stop: impl FnOnce() + Send + 'static) {
    *lock(&ON_STOP) = Some(Box::new(on_stop));
    listen();
}

pub fn is_stopping() -> bool {
    CAUGHT.load(Relaxed) != 0
}

/// Whether the signal was Ctrl-C, which is how a person asks for the answer so far.
pub fn is_ctrl_c() -> bool {
    CAUGHT.load(Relaxed) == SIGINT as usize
}

/// Ends the program by the signal that was caught, if any, so that whoever started it can tell.
pub fn pass_on() {
    if is_stopping() {
        let _no_more_files = clear_litter();
        _ = low_level::emulate_default_handler(CAUGHT.load(Relaxed) as i32);
    }
}

/// The files to delete if a signal ends the program. No signal does so while this is held.
pub(super) fn litter() -> MutexGuard<'static, Vec<PathBuf>> {
    listen();
    lock(&LITTER)
}

fn clear_litter() -> MutexGuard<'static, Vec<PathBuf>> {
    let litter = lock(&LITTER);
    litter.iter().for_each(|path| _ = fs::remove_file(path));
    litter
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn listen() {
    static ONCE: Once = Once::new();
    // If this fails, signals keep their usual meaning, which is no reason to refuse the work.
    ONCE.call_once(|| _ = system::listen(receive));
}

/// `is_insistent` tells a second request from an echo of the first.
fn receive(signal: i32, is_insistent: bool) {
    if is_stopping() {
        if is_insistent {
            let _no_more_files = clear_litter();
            low_level::exit(128 + signal);
        }
        return;
    }
    CAUGHT.store(signal as usize, Relaxed);
    let on_stop = lock(&ON_STOP).take();
    on_stop.map_or_else(pass_on, |on_stop| on_stop());
}

#[cfg(unix)]
mod system {
    use std::{
        fs,
        io::{self, IsTerminal},
        sync::{Arc, atomic::AtomicBool},
        thread,
        time::{Duration, Instant},
    };

    use signal_hook::{
        consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ},
        flag,
        iterator::Signals,
    };

    /// `timeout` and its like signal both the process and its group; that is one request, not two.
    const ECHO: Duration = Duration::from_millis(100);

    pub fn listen(receive: fn(i32, bool)) -> io::Result<()> {
        let mut signals = Signals::new([0; 0])?;
        let (handle, mut first) = (signals.handle(), None);
        // The thread comes first, as a signal that is caught with nobody to hear it would be lost.
        thread::Builder::new().stack_size(128 << 10).spawn(move || {
            for signal in &mut signals {
                receive(signal, first.get_or_insert_with(Instant::now).elapsed() > ECHO && signal != SIGHUP);
            }
        })?;
        // Once this is caught, a file that passes `ulimit -f` fails like one on a full disk.
        flag::register(SIGXFSZ, Arc::new(AtomicBool::new(false)))?;
        let ignored = ignored();
        let mut heeded =
            [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|signal| ignored >> (signal - 1) & 1 == 0);
        heeded.try_for_each(|signal| handle.add_signal(signal))
    }

    /// The signals that the program was started deaf to, as bits. Only Linux tells without `unsafe`;
    /// elsewhere `nohup` shows in that it leaves no output on a terminal.
    fn ignored() -> u128 {
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status
            .lines()
            .find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
        mask.unwrap_or_else(|| u128::from(!io::stderr().is_terminal()) << (SIGHUP - 1))
    }
}

#[cfg(not(unix))]
mod system {
    use std::{
        io,
        sync::atomic::{AtomicBool, Ordering::Relaxed},
        thread,
        time::Duration,
    };

    use signal_hook::{consts::SIGINT, flag};

    /// Here a signal can only raise a flag.
    pub fn listen(receive: fn(i32, bool)) -> io::Result<()> {
        static IS_RAISED: AtomicBool = AtomicBool::new(false);
        thread::Builder::new().spawn(move || {
            loop {
                thread::sleep(Duration::from_millis(40));
                if IS_RAISED.swap(false, Relaxed) {
                    receive(SIGINT, true);
                }
            }
        })?;
        flag::register(SIGINT, &IS_RAISED).map(drop)
    }
}
