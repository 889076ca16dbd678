//! What a game needs of its surroundings, be they a terminal or a pair of pipes.

use std::{
    io::{self, IsTerminal},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use crate::{engine::State, host::signals, render::timeline::Frame};

/// Milliseconds for one seed.
pub const MOST_PACE: u64 = 5_000;
/// Bytes of a typed line; the rest is dropped.
pub const LINE_BYTES: usize = 4_096;
/// The longest that an interrupt goes unnoticed.
pub const POLL_INTERVAL: Duration = Duration::from_millis(40);

/// Why play stops.
pub enum Stop {
    /// By `quit`, Ctrl-C, the end of the input or the end of the game.
    Leave,
    Output(io::Error),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Stop::Output(error)
    }
}

pub type Played<T = ()> = Result<T, Stop>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Ordinary,
    Heading,
    Narration,
    Capture,
    /// A rule that is quoted.
    Aside,
    Mistake,
}

impl Tone {
    pub fn indent(self) -> &'static str {
        if matches!(self, Tone::Narration | Tone::Capture | Tone::Aside) { "   " } else { "" }
    }
}

pub trait Console {
    fn say(&mut self, tone: Tone, text: &str) -> Played;

    /// Shows the position that play has come to.
    fn show(&mut self, state: &State) -> Played;

    /// Brings a board that stays in view back to this position.
    fn rest(&mut self, _state: &State) -> Played {
        Ok(())
    }

    /// Makes room for a long text, until the next position is shown.
    fn put_board_away(&mut self) {}

    /// Shows part of a move, taking its time over it.
    fn animate(&mut self, _frames: &[Frame]) -> Played {
        check_interrupt()
    }

    /// Sets the milliseconds for a seed, if given, and returns them. `None` where nothing is animated.
    fn pace(&mut self, _pace: Option<u64>) -> Option<u64> {
        None
    }

    /// Called again and again while the computer thinks, to see whether the person wants to leave.
    fn wait_for_computer(&mut self) -> Played {
        check_interrupt()
    }

    fn ask(&mut self, question: &str) -> Played<String>;
}

fn check_interrupt() -> Played {
    if signals::is_stopping() { Err(Stop::Leave) } else { Ok(()) }
}

/// Input that is read on a thread of its own, as a blocked read would not notice an interrupt.
pub struct Inbox<T> {
    receiver: Receiver<T>,
    was_terminal: bool,
}

impl<T: Send + 'static> Inbox<T> {
    /// `read` gives `None` at the end of the input.
    pub fn new(mut read: impl FnMut() -> Option<T> + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::sync_channel(0);
        thread::spawn(move || while read().is_some_and(|input| sender.send(input).is_ok()) {});
        Self { receiver, was_terminal: io::stdin().is_terminal() }
    }

    /// Waits for this long, or one interval if that is less.
    pub fn poll(&self, time: Duration) -> Played<Option<T>> {
        check_interrupt()?;
        match self.receiver.recv_timeout(time.min(POLL_INTERVAL)) {
            Ok(input) => Ok(Some(input)),
            // A terminal can close with no signal, and crossterm then goes on reading it for ever.
            Err(_) if self.was_terminal && !io::stdin().is_terminal() => Err(Stop::Leave),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(Stop::Leave),
        }
    }

    pub fn wait(&self) -> Played<T> {
        loop {
            if let Some(input) = self.poll(POLL_INTERVAL)? {
                return Ok(input);
            }
        }
    }
}
