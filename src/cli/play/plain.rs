//! Whole lines in and out, with no escapes and no delays: for pipes and screen readers.

use std::io::{self, BufReader, Read, Write};

use crate::{
    Rules,
    diagnostic::source::is_line_end,
    engine::State,
    render::{drawing, pictures, view::View},
};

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
            pictures::in_words(&View::new(game, state)).join("\n")
        } else {
            drawing::board(game, state)
        };
        writeln!(self.writer, "{board}")?;
        Ok(self.writer.flush()?)
    }

    fn ask(&mut self, question: &str) -> Played<String> {
        writeln!(self.writer, "{question}")?;
        self.writer.flush()?;
        self.lines.get_or_insert_with(|| Inbox::new(line_reader())).wait()
    }
}

/// Takes a byte at a time, so that no line waits for input that comes after it.
fn line_reader() -> impl FnMut() -> Option<String> {
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    let mut characters = BufReader::new(io::stdin()).bytes().map_while(Result::ok).flat_map(move |byte| {
        let mut text = String::with_capacity(16);
        _ = decoder.decode_to_string(&[byte], &mut text, false);
        text.chars().collect::<Vec<_>>()
    });
    let mut previous = '\n';
    move || {
        let mut line = String::new();
        for c in &mut characters {
            match (std::mem::replace(&mut previous, c), c) {
                ('\r', '\n') => {}
                _ if is_line_end(c) => return Some(line),
                _ if line.len() < LINE_BYTES => line.push(c),
                _ => {}
            }
        }
        (!line.is_empty()).then_some(line)
    }
}
