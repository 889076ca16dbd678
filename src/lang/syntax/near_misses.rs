//! Phrases that people write and the language does not have, each with the words that it has instead.
//!
//! They are tried only on a statement that cannot be read, and count only if reading then gets past them.

use std::{ops::Range, sync::LazyLock};

use regex_lite::Regex;

use super::{Kind, line, repair::Budget, words};
use crate::diagnostic::{
    Code, Diagnostic,
    source::{Source, Span},
};

const PHRASES: &str = include_str!("phrases.txt");

/// What the capitals in a pattern stand for, each in terms of the later ones.
const SHORTHAND: &[(&str, &str)] = &[
    ("WHOSE", "their|WHO's"),
    (
        "WHO",
        r"(?:(?:last )?mover|opponent|owner|capturer|starter|winner|loser|leader|south|north|\w+ player)",
    ),
    ("COUNTS", "(?:(?:more|fewer) than FIGURE|FIGURE(?:, FIGURE)*(?: or (?:more|fewer|FIGURE))?)"),
    ("FIGURE", r"(?:\d+|\$\w+)"),
    ("HOUSE", "the (?:(?:next|previous|facing) house|house|origin)"),
    ("END", r" *[{},]| (?:and|or|if)\b|$"),
    ("'", "['’]"),
];

fn phrases() -> impl Iterator<Item = (&'static str, &'static str)> {
    PHRASES.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(" => "))
}

static PATTERNS: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    let pattern = |phrase: &str| {
        let phrase =
            SHORTHAND.iter().fold(phrase.to_owned(), |text, (short, long)| text.replace(short, long));
        Regex::new(&format!("(?i){phrase}")).ok()
    };
    phrases().filter_map(|(phrase, right)| Some((pattern(phrase)?, right))).collect()
});

const MOST_PHRASES: usize = 5;

/// The report for a statement that reads further once a few phrases are put right, and whether it then reads
/// to its end. `stuck` is where reading stopped.
pub fn report(kind: Kind, span: &Span, mut stuck: usize, budget: &mut Budget) -> Option<(Diagnostic, bool)> {
    let (mut text, mut proven) = (span.text().to_owned(), None);
    for _ in 0..MOST_PHRASES {
        match rephrased(kind, &text, stuck, budget) {
            Some((right, None)) => return Some((difference(span, &right), true)),
            Some((better, Some(read))) => {
                // Without the rest of the statement, only the next word can vouch for a phrase.
                if better[read.clone()].contains(|c: char| !c.is_whitespace()) {
                    proven = Some(difference(span, &better));
                }
                (text, stuck) = (better, read.end);
            }
            None => break,
        }
    }
    proven.map(|report| (report, false))
}

/// The text with one phrase put right, and the stretch from its end to where reading then stops.
fn rephrased(
    kind: Kind,
    text: &str,
    stuck: usize,
    budget: &mut Budget,
) -> Option<(String, Option<Range<usize>>)> {
    let is_in_word = |at: usize| {
        let (before, after) = text.split_at(at);
        before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)
    };
    let mut first = None;
    for (pattern, right) in PATTERNS.iter() {
        for found in pattern.captures_iter(text) {
            let place = found.get(0)?.range();
            // A phrase must touch the place where reading stopped, and reading must then get past it.
            if !(place.start..=place.end + 1).contains(&stuck)
                || is_in_word(place.start)
                || is_in_word(place.end)
            {
                continue;
            }
            let mut trial = text[..place.start].to_owned();
            found.expand(right, &mut trial);
            let end = trial.len();
            trial += &text[place.end..];
            budget.spend()?;
            match line::parse(kind, &Source::new("", None, &trial).span(0..trial.len()), None) {
                Ok(_) => return Some((trial, None)),
                Err(line::Failure::At(at, _)) if at > end => _ = first.get_or_insert((trial, Some(end..at))),
                Err(_) => {}
            }
        }
    }
    first
}

/// Points at the words that differ.
fn difference(span: &Span, right: &str) -> Diagnostic {
    let [old, new] = [span.text(), right].map(|text| text.split(' ').collect::<Vec<_>>());
    let shorter = old.len().min(new.len());
    // At least one word is kept on each side, so that there is something to point at and to show.
    let same_start = old.iter().zip(&new).take_while(|(old, new)| old == new).count().min(shorter - 1);
    let same_end = old
        .iter()
        .rev()
        .zip(new.iter().rev())
        .take_while(|(old, new)| old == new)
        .count()
        .min(shorter - 1 - same_start);
    // One small word, such as `own`, makes no sense without the next.
    let is_small = old.len() - same_end == same_start + 1 && words::is_keyword(old[same_start]);
    let same_end = same_end.saturating_sub(is_small.into());
    let [wrong, right] = [&old, &new].map(|words| words[same_start..words.len() - same_end].join(" "));
    let start = span.range.start + old[..same_start].iter().map(|word| word.len() + 1).sum::<usize>();
    let place = span.source.span(start..start + wrong.len());
    let error = Diagnostic::error(Code::Syntax, format!("`{wrong}` is not how the language says this"));
    error.label(&place, "these words").help(format!("write `{right}`")).fix(&place, right)
}

#[cfg(test)]
#[test]
fn every_pattern_compiles() {
    assert_eq!(PATTERNS.len(), phrases().count());
}
