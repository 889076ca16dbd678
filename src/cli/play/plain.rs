//! Whole lines in and out, with no escapes and no delays: for pipes and screen readers.

use std::io::{self, BufRead, Read, Write};

use sowlang::{Rules, engine::State, game::drawing, pictures};

use super::console::{Console, Inbox, LINE_BYTES, Played, Tone};

pub struct Plain<'a> {
    rules: Rules,
    /// Whether the board is told in sentences instead of drawn.
    is_spoken: bool,
    writer: &'a mut dyn Write,
    /// Opened at the first question, so that a game between computers leaves the input alone.
    lines: Option<Inbox<String>>,
}

impl<'a> Plain<'a> {
    pub fn new(rules: &Rules, is_spoken: bool, writer: &'a mut dyn Write) -> Self {
        Self { rules: rules.clone(), is_spoken, writer, lines: None }
    }
}

impl Console for Plain<'_> {
    fn say(&mut self, tone: Tone, text: &str) -> Played {
        let gap = if tone == Tone::Heading { "\n" } else { "" };
        Ok(writeln!(self.writer, "{gap}{}{text}", tone.indent())?)
    }

    fn show(&mut self, state: &State) -> Played {
        let game = self.rules.definition();
        let board = if self.is_spoken {
            pictures::in_words(game, state).join("\n")
        } else {
            drawing::board(game, state)
        };
        writeln!(self.writer, "{board}")?;
        Ok(self.writer.flush()?)
    }

    fn ask(&mut self, question: &str) -> Played<String> {
        writeln!(self.writer, "{question}")?;
        self.writer.flush()?;
        self.lines.get_or_insert_with(|| Inbox::new(read_line)).wait()
    }
}

fn read_line() -> Option<String> {
    let (mut stdin, mut bytes) = (io::stdin().lock(), Vec::new());
    stdin.by_ref().take(LINE_BYTES as u64).read_until(b'\n', &mut bytes).ok()?;
    if bytes.len() == LINE_BYTES && !bytes.ends_with(b"\n") {
        stdin.skip_until(b'\n').ok()?;
    }
    (!bytes.is_empty()).then(|| String::from_utf8_lossy(&bytes).into_owned())
}
