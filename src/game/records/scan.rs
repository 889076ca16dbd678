//! Cuts the text of a record into tokens. Which words are moves depends on the board, and is left for later.

use std::{ops::Range, sync::Arc};

use super::{record::Note, tags};
use crate::{
    diagnostic::{Code, Diagnostic, source::Source},
    game::notation::digits,
};

/// Variations inside one another.
pub(super) const NESTING: usize = 100;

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
    /// Where the latest word ended.
    word_end: Option<usize>,
    /// A `{` inside the latest comment, which suggests that an earlier one was left open.
    pub inner_brace: Option<usize>,
}

/// With its white space evened out.
pub fn on_one_line(text: &str) -> String {
    text.split_whitespace().flat_map(|word| [" ", word]).skip(1).collect()
}

/// A comment in braces. The format has no escape for a brace inside one.
pub fn braced(comment: &str) -> String {
    on_one_line(&format!("{{ {} }}", comment.replace('{', "(").replace('}', ")")))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ','
}

fn ends_word(c: char) -> bool {
    is_separator(c) || "{}()[];!?$*#".contains(c)
}

/// At least the first character.
fn first_word(text: &str) -> &str {
    &text[..text.find(ends_word).unwrap_or(text.len()).max(text.ceil_char_boundary(1))]
}

/// The length of the result that the text begins with.
fn result_length(text: &str) -> Option<usize> {
    const LONGEST: usize = 32;
    if text.starts_with(char::is_alphabetic) {
        return None;
    }
    // Looking no further than a result could reach keeps a long run such as `1.2.3.` quick to read.
    let text = &text[..text.floor_char_boundary(LONGEST)];
    let is_result = |end: &usize| &text[..*end] == "*" || tags::counts(&text[..*end]).is_some();
    // `0,5 - 0,5` is five words.
    let ends = text.match_indices(ends_word).map(|(at, _)| at).chain([text.len()]).take(5);
    let is_tight = |end: &usize| !text[..*end].contains(['\n', ':']) && !text[..*end].ends_with(ends_word);
    [first_word(text).len()].into_iter().chain(ends.filter(is_tight)).find(is_result)
}

/// The length of a word, with the count in brackets that may follow two digits, as in `87(10)`.
fn word_length(text: &str) -> usize {
    let length = first_word(text).len();
    match text[length..].strip_prefix('(').map(|inside| inside.split_at(digits(inside))) {
        Some((count, after)) if digits(text) == 2 && !count.is_empty() && after.starts_with(')') => {
            text.len() - after[1..].trim_start_matches(char::is_alphabetic).len()
        }
        _ => length,
    }
}

impl<'a> Scanner<'a> {
    pub fn new(source: &'a Arc<Source>, at: usize) -> Self {
        Self { source, at, word_end: None, inner_brace: None }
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
                '!' | '?' | '*' | '#' if self.touches_move() => Some(self.mark("!?*#")),
                '!' | '?' => Some(self.mark("!?")),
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

    /// Only there are `*` and `#` marks, as Bao's for a quiet move and a winning one. Elsewhere `*` is a result.
    fn touches_move(&self) -> bool {
        let Some(end) = self.word_end else { return false };
        let (before, between) = self.source.text[..self.at].split_at(end);
        let is_in_line = || self.rest()[1..].trim_start_matches(' ').starts_with(|c| c != '\n');
        between.is_empty() || between == " " && before.ends_with(['<', '>']) && is_in_line()
    }

    fn mark(&mut self, signs: &str) -> Token {
        Token::Note(Note::Mark(self.take_while(|c| signs.contains(c)).into()))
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
        Diagnostic::error(Code::BadRecord, message).label(&self.source.span(at..at + 1), label).help(help)
    }

    fn unopened(&self) -> Diagnostic {
        let message = format!("this `{}` closes nothing", &self.rest()[..1]);
        self.refuse(self.at, &message, "here", "remove it, or put back the bracket that it was to close")
    }

    /// `None` for a number such as `7...`, which only says again where we are.
    fn word(&mut self) -> Option<Token> {
        let (rest, number) = (self.rest(), digits(self.rest()));
        if let Some(length) = result_length(rest) {
            self.take(length);
            Some(Token::Result)
        } else if number > 0 && rest[number..].starts_with(['.', ')', '…', ':']) {
            let number = self.take(number).parse().unwrap_or(u32::MAX);
            let stops = self.take_while(|c| matches!(c, '.' | ')' | '…' | ':'));
            (stops.len() == 1).then_some(Token::Number(number))
        } else if let Some(count @ 1..) = rest.strip_prefix('+').map(digits) {
            self.take(1 + count);
            Some(Token::Suffix)
        } else {
            self.take(word_length(rest));
            self.word_end = Some(self.at);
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
        Ok(Some(on_one_line(text)))
    }

    /// The variation that begins here, on one line and with its comments in braces.
    /// Aualé ends a variation at the first `)`, so the brackets inside it are made square.
    fn variation(&mut self) -> Result<String, Diagnostic> {
        let (start, mut closers, mut text) = (self.at, Vec::new(), String::new());
        loop {
            if let Some(comment) = self.comment()? {
                text += &format!(" {} ", braced(&comment).replace('(', "[").replace(')', "]"));
                continue;
            }
            // Any other `[` begins the tags of the next game.
            let is_inner =
                self.rest().strip_prefix('[').is_some_and(|it| it.starts_with(char::is_whitespace));
            let Some(c) = self.rest().chars().next().filter(|&c| c != '[' || is_inner) else {
                let help = "end it with `)`";
                return Err(self.refuse(start, "this variation is never closed", "it begins here", help));
            };
            match c {
                '(' | '[' if closers.len() == NESTING => {
                    let message = format!("variations are nested deeper than the limit of {NESTING}");
                    let span = self.source.span(self.at..self.at + 1);
                    let error = Diagnostic::error(Code::Limit, message).label(&span, "one too many");
                    return Err(error.help("close each variation with `)`"));
                }
                '(' | '[' => {
                    text += if closers.is_empty() { "(" } else { " [ " };
                    closers.push(if is_inner { ']' } else { ')' });
                }
                ')' | ']' | '}' if closers.pop() != Some(c) => return Err(self.unopened()),
                ')' | ']' => text += if closers.is_empty() { ")" } else { " ]" },
                _ => text.push(c),
            }
            self.take(c.len_utf8());
            if closers.is_empty() {
                return Ok(on_one_line(&text));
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
