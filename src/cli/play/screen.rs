//! A terminal. Words scroll by as usual, and under them the board and the prompt are redrawn in place.
//!
//! Raw mode is all that is changed, and dropping the screen ends it.

use std::{
    collections::VecDeque,
    io::{self, Write},
    time::{Duration, Instant},
};

use crate::{
    Rules,
    diagnostic::source::is_control,
    engine::State,
    render::timeline::{Cue, Frame},
};
use crossterm::{
    cursor::MoveUp,
    event::{self, Event, KeyCode, KeyEvent, KeyModifiers},
    queue,
    style::{Print, Stylize},
    terminal::{self, Clear, ClearType, DisableLineWrap, EnableLineWrap},
};

use super::{
    board,
    console::{Console, Inbox, LINE_BYTES, MOST_PACE, Played, Stop, Tone},
};

/// Lines of the terminal that the board leaves for words, if it can.
const STORY_LINES: usize = 10;
const THINKING: &str = "The computer is thinking.";
const WATCHING: &str = "Space skips; the up and down arrows change the pace.";

pub struct Screen<'a> {
    rules: Rules,
    writer: &'a mut dyn Write,
    keys: Inbox<Event>,
    /// Typed while a move was being shown, and meant for the next prompt.
    typed_ahead: VecDeque<KeyEvent>,
    pace: u64,
    is_skipping: bool,
    frame: Option<Frame>,
    /// The latest move, which stays over the board when its story has scrolled away.
    heading: String,
    /// Under the board. The cursor stays at the end of the last line.
    footer: Vec<String>,
    /// Lines above the cursor that the next drawing replaces.
    drawn: u16,
}

impl<'a> Screen<'a> {
    pub fn new(rules: &Rules, pace: u64, writer: &'a mut dyn Write) -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        Ok(Self {
            rules: rules.clone(),
            writer,
            keys: Inbox::new(|| event::read().ok()),
            typed_ahead: VecDeque::new(),
            pace,
            is_skipping: false,
            frame: None,
            heading: String::new(),
            footer: vec![String::new()],
            drawn: 0,
        })
    }

    /// Adds lines to the story, and draws the board and the footer under them.
    fn draw(&mut self, story: &[String]) -> io::Result<()> {
        let (columns, rows) = size();
        let room = (columns, rows.saturating_sub(STORY_LINES));
        let board = self.frame.iter().flat_map(|frame| board::lines(&self.rules, frame, room));
        let heading = self.frame.is_some().then(|| format!("── {}", self.heading).dim().to_string());
        let live: Vec<_> = heading.into_iter().chain(board).chain(self.footer.iter().cloned()).collect();
        // What has scrolled off the top could not be drawn over.
        let live = &live[live.len().saturating_sub(rows)..];
        let mut bytes = Vec::from(b"\r");
        if self.drawn > 0 {
            queue!(bytes, MoveUp(self.drawn))?;
        }
        queue!(bytes, DisableLineWrap)?;
        for (nth, line) in story.iter().chain(live).enumerate() {
            queue!(
                bytes,
                Print(if nth > 0 { "\r\n" } else { "" }),
                Clear(ClearType::UntilNewLine),
                Print(line)
            )?;
        }
        queue!(bytes, Clear(ClearType::FromCursorDown), EnableLineWrap)?;
        self.drawn = live.len().saturating_sub(1) as u16;
        self.writer.write_all(&bytes)?;
        self.writer.flush()
    }

    /// Waits, unless a key says not to.
    fn pause(&mut self, time: Duration) -> Played {
        let end = Instant::now() + time;
        loop {
            let left =
                if self.is_skipping { Duration::ZERO } else { end.saturating_duration_since(Instant::now()) };
            match self.keys.poll(left)?.and_then(|event| event.as_key_press_event()) {
                Some(key) => self.press_while_watching(key)?,
                None if left.is_zero() => return Ok(()),
                None => {}
            }
        }
    }

    fn press_while_watching(&mut self, key: KeyEvent) -> Played {
        match key.code {
            _ if control(key) == Some('c') => return Err(Stop::Leave),
            KeyCode::Up => self.pace = (self.pace * 2 / 3).max(self.pace.min(10)),
            KeyCode::Down => self.pace = (self.pace * 3 / 2).clamp(10, MOST_PACE),
            KeyCode::Char(' ') | KeyCode::Enter | KeyCode::Esc if self.typed_ahead.is_empty() => {
                self.is_skipping = true
            }
            _ => {
                self.typed_ahead.extend((self.typed_ahead.len() < LINE_BYTES).then_some(key));
                self.is_skipping = true;
            }
        }
        Ok(())
    }

    fn next_key(&mut self) -> Played<Option<KeyEvent>> {
        match self.typed_ahead.pop_front() {
            Some(key) => Ok(Some(key)),
            None => Ok(self.keys.wait()?.as_key_press_event()),
        }
    }

    fn read_line(&mut self, question: &str) -> Played<String> {
        let mut line = String::new();
        loop {
            let hidden = line.chars().count().saturating_sub(size().0.saturating_sub(4));
            self.footer = wrap(question, "").map(|line| line.bold().to_string()).collect();
            self.footer.push(format!("> {}", line.chars().skip(hidden).collect::<String>()));
            self.draw(&[])?;
            let Some(key) = self.next_key()? else { continue };
            match (key.code, control(key)) {
                (KeyCode::Enter, _) | (_, Some('j')) => return Ok(line),
                (_, Some('c')) => return Err(Stop::Leave),
                (_, Some('d')) if line.is_empty() => return Err(Stop::Leave),
                (KeyCode::Backspace, _) | (_, Some('h')) => _ = line.pop(),
                (KeyCode::Esc, _) | (_, Some('u' | 'w')) => line.clear(),
                (KeyCode::Char(c), None) if !is_control(c) && line.len() < LINE_BYTES => line.push(c),
                _ => {}
            }
        }
    }
}

impl Console for Screen<'_> {
    fn say(&mut self, tone: Tone, text: &str) -> Played {
        let styled = |line: String| match tone {
            Tone::Ordinary | Tone::Narration => line.stylize(),
            Tone::Heading => line.bold(),
            Tone::Capture => line.dark_green().bold(),
            Tone::Aside => line.italic(),
            Tone::Mistake => line.red(),
        };
        if tone == Tone::Heading {
            text.clone_into(&mut self.heading);
        }
        let gap = (tone == Tone::Heading).then(String::new);
        let lines = wrap(text, tone.indent()).map(|line| styled(line).to_string());
        Ok(self.draw(&gap.into_iter().chain(lines).collect::<Vec<_>>())?)
    }

    fn show(&mut self, state: &State) -> Played {
        self.frame = Some(Frame { cue: Cue::Rest, state: state.clone() });
        self.footer = vec![String::new()];
        self.is_skipping = !self.typed_ahead.is_empty();
        Ok(self.draw(&[])?)
    }

    fn rest(&mut self, state: &State) -> Played {
        self.show(state)
    }

    fn put_board_away(&mut self) {
        self.frame = None;
    }

    fn animate(&mut self, frames: &[Frame]) -> Played {
        for frame in frames {
            if self.pace > 0 && !self.is_skipping {
                (self.frame, self.footer) = (Some(frame.clone()), vec![WATCHING.dim().to_string()]);
                self.draw(&[])?;
            }
            let length = if matches!(frame.cue, Cue::Lift(_) | Cue::Carry { .. }) { 2 } else { 1 };
            self.pause(Duration::from_millis(self.pace * length))?;
        }
        Ok(())
    }

    fn pace(&mut self, pace: Option<u64>) -> Option<u64> {
        self.pace = pace.unwrap_or(self.pace);
        Some(self.pace)
    }

    fn wait_for_computer(&mut self) -> Played {
        let footer = vec![THINKING.dim().to_string()];
        if std::mem::replace(&mut self.footer, footer) != self.footer {
            self.draw(&[])?;
        }
        self.pause(Duration::ZERO)
    }

    fn ask(&mut self, question: &str) -> Played<String> {
        let line = self.read_line(question);
        (self.footer, self.is_skipping) = (vec![String::new()], !self.typed_ahead.is_empty());
        line
    }
}

impl Drop for Screen<'_> {
    fn drop(&mut self) {
        self.footer = vec![String::new()];
        // The terminal may be gone, and then there is nothing to restore.
        _ = self.draw(&[]);
        _ = terminal::disable_raw_mode();
    }
}

/// Columns and rows. A terminal that does not say is taken to be of the usual size.
fn size() -> (usize, usize) {
    let size = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
    size.map_or((80, 24), |(columns, rows)| (columns.into(), rows.into()))
}

fn wrap(text: &str, indent: &str) -> impl Iterator<Item = String> + use<> {
    let options =
        textwrap::Options::new(size().0.saturating_sub(1)).initial_indent(indent).subsequent_indent(indent);
    let lines: Vec<_> = textwrap::wrap(text, options).into_iter().map(String::from).collect();
    lines.into_iter()
}

/// The letter that was pressed with Ctrl. Ctrl with Alt is how some keyboards type ordinary signs.
fn control(key: KeyEvent) -> Option<char> {
    key.code.as_char().filter(|_| key.modifiers == KeyModifiers::CONTROL)
}
