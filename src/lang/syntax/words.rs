//! The vocabulary, read off the grammar.

use std::{ops::Range, sync::LazyLock};

use super::Kind;

static KEYWORDS: LazyLock<Vec<(Kind, String)>> = LazyLock::new(|| {
    let named = Kind::all_rules().iter().map(|&kind| (kind, format!("{kind:?}")));
    let is_keyword =
        |name: &str| name.starts_with(char::is_uppercase) && name.chars().skip(1).all(char::is_lowercase);
    named.filter(|(_, name)| is_keyword(name)).map(|(kind, name)| (kind, name.to_lowercase())).collect()
});

/// Every keyword, in lower case.
pub fn keywords() -> impl Iterator<Item = &'static str> {
    KEYWORDS.iter().map(|(_, word)| word.as_str())
}

/// How a kind of node is spelt, if it is a keyword.
pub fn spelling(kind: Kind) -> Option<&'static str> {
    KEYWORDS.iter().find(|(keyword, _)| *keyword == kind).map(|(_, word)| word.as_str())
}

pub fn is_keyword(word: &str) -> bool {
    keywords().any(|keyword| keyword.eq_ignore_ascii_case(word))
}

/// Where the words of a statement are, leaving out quoted text, comments, numbers and `$options`.
pub fn words(text: &str) -> Vec<Range<usize>> {
    tokens(text).into_iter().filter(|token| text[token.clone()].starts_with(char::is_alphabetic)).collect()
}

/// The same, with the brackets and opening braces among them.
pub fn tokens(text: &str) -> Vec<Range<usize>> {
    let mut words = Vec::new();
    let (mut start, mut in_text, mut in_comment) = (None, false, false);
    for (at, c) in text.char_indices().chain([(text.len(), ' ')]) {
        if !in_text && !in_comment && (c.is_alphanumeric() || c == '_' || c == '$') {
            start.get_or_insert(at);
            continue;
        }
        words.extend(
            start
                .take()
                .filter(|&start| text[start..].starts_with(char::is_alphabetic))
                .map(|start| start..at),
        );
        match c {
            '"' | '“' | '”' | '„' if !in_comment => in_text = !in_text,
            '(' | ')' | '{' if !in_text && !in_comment => words.push(at..at + 1),
            '#' if !in_text => in_comment = true,
            '\n' => (in_text, in_comment) = (false, false),
            _ => {}
        }
    }
    words
}
