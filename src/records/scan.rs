//! Cuts the text of a record into tokens. Which words are moves depends on the board, and is left for later.

use std::{ops::Range, sync::Arc};

use super::{NESTING, Note, tags};
use crate::{
    diagnostic::{Code, Diagnostic},
    game::notation::digits,
    source::{Source, Span},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Tag(String, String),
    /// `7.`
    Number(u32),
    /// One move or several run together, or else a stray word.
    Word,
    /// `+2`, where something has come between it and its move.
    Suffix,
    Note(Note),
    Result,
}

pub struct Scanner<'a> {
    source: &'a Arc<Source>,
    at: usize,
    /// A `{` inside the latest comment, which suggests that an earlier one was left open.
    pub inner_brace: Option<usize>,
}

/// A place to point at. Of a line too long to show, only the part nearby is kept.
pub fn place(source: &Arc<Source>, range: Range<usize>) -> Span {
    const LONGEST_LINE: usize = 10_000;
    const NEARBY: usize = 60;
    let text = &source.text;
    let start = text[..range.start].rfind('\n').map_or(0, |at| at + 1);
    let end = text[range.start..].find('\n').map_or(text.len(), |at| range.start + at);
    if end - start <= LONGEST_LINE {
        return source.span(range);
    }
    let from = text.floor_char_boundary(range.start.saturating_sub(NEARBY).max(start));
    let to = text.floor_char_boundary((range.start + NEARBY).min(end));
    let lines = "\n".repeat(text[..start].matches('\n').count());
    let shifted = |at: usize| at.min(to) - from + lines.len();
    let excerpt = Source::new(&source.name, None, format!("{lines}{}", &text[from..to]));
    excerpt.span(shifted(range.start)..shifted(range.end))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ','
}

fn ends_word(c: char) -> bool {
    is_separator(c) || "{}()[];!?$*".contains(c)
}

/// At least the first character.
fn first_word(text: &str) -> &str {
    &text[..text.find(ends_word).unwrap_or(text.len()).max(text.ceil_char_boundary(1))]
}

impl<'a> Scanner<'a> {
    pub fn new(source: &'a Arc<Source>) -> Self {
        Self { source, at: 0, inner_brace: None }
    }

    pub fn token(&mut self) -> Result<Option<(Token, Range<usize>)>, Diagnostic> {
        loop {
            self.take_while(|c| is_separator(c) || matches!(c, '.' | '…'));
            let start = self.at;
            let Some(first) = self.rest().chars().next() else { return Ok(None) };
            let token = match first {
                _ if let Some(comment) = self.comment()? => Some(Token::Note(Note::Comment(comment))),
                '[' => Some(self.tag()?),
                '(' => Some(Token::Note(Note::Variation(self.variation()?))),
                '}' | ')' | ']' => return Err(self.unopened()),
                '!' | '?' => Some(Token::Note(Note::Mark(self.take_while(|c| "!?".contains(c)).into()))),
                '$' if let length @ 1.. = digits(&self.rest()[1..]) => {
                    Some(Token::Note(Note::Mark(self.take(1 + length).into())))
                }
                _ => self.word(),
            };
            if let Some(token) = token {
                return Ok(Some((token, start..self.at)));
            }
        }
    }

    fn rest(&self) -> &'a str {
        &self.source.text[self.at..]
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken = &self.rest()[..length];
        self.at += length;
        taken
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest().find(|c| !wanted(c)).unwrap_or(self.rest().len()))
    }

    fn refuse(&self, at: usize, message: &str, label: &str, help: &str) -> Diagnostic {
        Diagnostic::error(Code::BadRecord, message).label(&place(self.source, at..at + 1), label).help(help)
    }

    fn unopened(&self) -> Diagnostic {
        let message = format!("this `{}` closes nothing", &self.rest()[..1]);
        self.refuse(self.at, &message, "here", "remove it, or put back the bracket that it was to close")
    }

    /// `None` for a number such as `7...`, which only says again where we are.
    fn word(&mut self) -> Option<Token> {
        const LONGEST_RESULT: usize = 32;
        let rest = self.rest();
        // Looking no further than a result could reach keeps a long run such as `1.2.3.` quick to read.
        let word = first_word(&rest[..rest.floor_char_boundary(LONGEST_RESULT)]);
        let number = digits(rest);
        if word == "*" || tags::counts(word).is_some() {
            self.take(word.len());
            Some(Token::Result)
        } else if number > 0 && rest[number..].starts_with(['.', ')', '…']) {
            let number = self.take(number).parse().unwrap_or(u32::MAX);
            let stops = self.take_while(|c| matches!(c, '.' | ')' | '…'));
            (stops.len() == 1).then_some(Token::Number(number))
        } else if let Some(count @ 1..) = rest.strip_prefix('+').map(digits) {
            self.take(1 + count);
            Some(Token::Suffix)
        } else {
            self.take(first_word(rest).len());
            Some(Token::Word)
        }
    }

    /// The comment that begins here, if one does, with its white space evened out.
    fn comment(&mut self) -> Result<Option<String>, Diagnostic> {
        let (start, rest) = (self.at, self.rest());
        let begins_line = start == 0 || self.source.text[..start].ends_with('\n');
        let text = if rest.starts_with('{') {
            let help = "end it with `}`";
            let unclosed = || self.refuse(start, "this comment is never closed", "it begins here", help);
            let end = rest.find('}').ok_or_else(unclosed)?;
            self.inner_brace = rest[1..end].find('{').map(|at| start + 1 + at).or(self.inner_brace);
            &self.take(end + 1)[1..end]
        } else if rest.starts_with(';') || begins_line && rest.starts_with(['%', '#']) {
            &self.take_while(|c| c != '\n')[1..]
        } else {
            return Ok(None);
        };
        Ok(Some(text.split_whitespace().collect::<Vec<_>>().join(" ")))
    }

    /// The variation that begins here, on one line and with its comments in braces.
    fn variation(&mut self) -> Result<String, Diagnostic> {
        let (start, mut depth, mut text) = (self.at, 0, String::new());
        loop {
            if let Some(comment) = self.comment()? {
                text += &format!(" {} ", super::writer::braced(&comment));
                continue;
            }
            match self.rest().chars().next() {
                None | Some('[') => {
                    let help = "end it with `)`";
                    return Err(self.refuse(start, "this variation is never closed", "it begins here", help));
                }
                Some('}' | ']') => return Err(self.unopened()),
                Some('(') if depth == NESTING => {
                    let message = format!("variations are nested deeper than the limit of {NESTING}");
                    let span = place(self.source, self.at..self.at + 1);
                    let error = Diagnostic::error(Code::Limit, message).label(&span, "one too many");
                    return Err(error.help("close each variation with `)`"));
                }
                Some(c) => {
                    depth = depth + usize::from(c == '(') - usize::from(c == ')');
                    text += self.take(c.len_utf8());
                }
            }
            if depth == 0 {
                return Ok(text.split_whitespace().collect::<Vec<_>>().join(" "));
            }
        }
    }

    fn tag(&mut self) -> Result<Token, Diagnostic> {
        let start = self.at;
        self.take(1);
        self.take_while(char::is_whitespace);
        let name = self.take_while(tags::is_name_letter);
        self.take_while(|c| c.is_whitespace() || matches!(c, ':' | '='));
        match tag_value(self.rest()).filter(|_| !name.is_empty()) {
            Some((value, length)) => {
                self.take(length);
                Ok(Token::Tag(name.to_owned(), value))
            }
            None => {
                let help = "a tag is a name and a value in quotes, on one line: [Event \"School cup\"]";
                Err(self.refuse(start, "cannot read this tag", "it begins here", help))
            }
        }
    }
}

/// A tag's value, and the length up to and with the `]`. Word processors curl quotes, and people leave
/// those inside a value unescaped, so it ends only at a quote that the bracket follows.
fn tag_value(text: &str) -> Option<(String, usize)> {
    let is_quote = |c| matches!(c, '"' | '“' | '”' | '„');
    let mut letters = text.char_indices().take_while(|&(_, c)| c != '\n').peekable();
    let (_, first) = letters.next()?;
    if !is_quote(first) && first != '\'' {
        let end = text.find(|c| is_quote(c) || "[]\n".contains(c))?;
        let value = text[..end].trim();
        return (!value.is_empty() && text[end..].starts_with(']')).then(|| (value.to_owned(), end + 1));
    }
    let closes = |c| if first == '\'' { c == first } else { is_quote(c) };
    let mut value = String::new();
    while let Some((at, c)) = letters.next() {
        if closes(c)
            && let Some(after) = text[at + c.len_utf8()..].trim_start().strip_prefix(']')
        {
            return Some((value, text.len() - after.len()));
        }
        let escaped = letters.next_if(|&(_, next)| c == '\\' && (next == '\\' || is_quote(next)));
        value.push(escaped.map_or(c, |(_, next)| next));
    }
    None
}
