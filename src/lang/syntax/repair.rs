//! Finds the word meant, by trying near words in a statement until it parses.

use std::ops::Range;

use super::{
    Kind, Node,
    line::{self, Failure},
    words,
};
use crate::diagnostic::{Code, Diagnostic, or_list, source::Span};

type Edit = (Range<usize>, &'static str);

/// Trial parses left for this file, so that a file full of mistakes is still refused at once.
pub struct Budget(usize);

impl Budget {
    pub fn spend(&mut self) -> Option<()> {
        self.0 = self.0.checked_sub(1)?;
        Some(())
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self(1_000)
    }
}

/// What people write for a keyword that the language has only one word for.
const SYNONYMS: &[(&str, &str)] = &[
    ("anticlockwise", "counterclockwise"),
    ("less", "fewer"),
    ("greater", "more"),
    ("takes", "captures"),
    ("contains", "holds"),
    ("has", "holds"),
    ("pit", "house"),
    ("pits", "houses"),
    ("hole", "house"),
    ("holes", "houses"),
    ("stone", "seed"),
    ("stones", "seeds"),
    ("beads", "seeds"),
    ("opposite", "facing"),
    ("falls", "lands"),
    ("forward", "on"),
    ("backward", "back"),
    ("while", "through"),
    ("if", "when"),
    ("if", "and"),
    ("when", "if"),
    ("turn", "move"),
    ("columns", "rows"),
    ("cup", "house"),
    ("cups", "houses"),
    ("bean", "seed"),
    ("beans", "seeds"),
    ("enemy", "opposing"),
    ("opponent", "opposing"),
    ("player", "mover"),
    ("match", "game"),
    ("inherits", "extends"),
    ("name", "game"),
    ("yes", "true"),
    ("no", "false"),
];

/// Those of them that could well mean something else.
const GUESSES: [&str; 3] = ["columns", "player", "turn"];

/// Small words and signs that are easily forgotten, to be put in where they are wanted.
const LEFT_OUT: &[(Kind, &str)] = &[
    (Kind::open, " {"),
    (Kind::close_bracket, ") "),
    (Kind::equals, "= "),
    (Kind::When, "when "),
    (Kind::From, "from "),
    (Kind::With, "with "),
    (Kind::Of, "of "),
    (Kind::Is, "is "),
    (Kind::Then, "then "),
];

const MOST_EDITS: usize = 3;

/// The statement as it was meant. It `reports` each word that had to change, even if that was not enough.
pub fn attempt(
    kind: Kind,
    span: &Span,
    failure: &Failure,
    budget: &mut Budget,
    reports: &mut Vec<Diagnostic>,
) -> Option<Node> {
    let Failure::At(stuck, wanted) = failure else { return None };
    let (mut stuck, mut wanted) = (*stuck, wanted.clone());
    let mut edits: Vec<Edit> = Vec::new();
    for _ in 0..MOST_EDITS {
        let done = edits.last().map_or(0, |(range, _)| range.end);
        let mut whole: Vec<(Edit, Node)> = Vec::new();
        let mut furthest: Option<(usize, Vec<Kind>, Edit)> = None;
        for (edit, distance) in candidates(span.text(), stuck, done, &wanted) {
            if whole.first().is_some_and(|((range, word), _)| {
                *range != edit.0 || distance > cost(&span.text()[range.clone()], word)
            }) {
                continue;
            }
            budget.spend()?;
            let trial = [edits.as_slice(), std::slice::from_ref(&edit)].concat();
            match line::parse(kind, span, Some(&trial)) {
                Ok(node) if makes_up_a_name(&node) => {}
                Ok(node) => whole.push((edit, node)),
                // A part-way repair must get past the next word, or it proves nothing.
                Err(Failure::At(at, wanted))
                    if at > stuck.max(edit.0.end + 1) && is_unknown(span.text(), &edit) =>
                {
                    if furthest.as_ref().is_none_or(|(best, ..)| at > *best) {
                        furthest = Some((at, wanted, edit));
                    }
                }
                Err(_) => {}
            }
        }
        let meant: Vec<_> = whole.iter().map(|((_, word), _)| *word).collect();
        if let Some(((range, _), node)) = whole.into_iter().next() {
            reports.push(report(span, &range, &meant));
            return Some(node);
        }
        let edit;
        (stuck, wanted, edit) = furthest?;
        reports.push(report(span, &edit.0, &[edit.1]));
        edits.push(edit);
    }
    None
}

pub fn is_known_slip(report: &Diagnostic) -> bool {
    report.fixes().iter().any(|fix| SYNONYMS.contains(&(&fix.span.text().to_lowercase(), &fix.replacement)))
}

/// Whether a name is missing, and some other word has been read in its place. Only the author can give it.
fn makes_up_a_name(line: &Node) -> bool {
    let mut names =
        line.descendants().into_iter().filter(|node| matches!(node.kind, Kind::name | Kind::house_name));
    names.any(|name| name.text().is_empty() || name.text().eq_ignore_ascii_case("when"))
}

fn is_unknown(text: &str, (range, _): &Edit) -> bool {
    !range.is_empty() && !words::is_keyword(&text[range.clone()])
}

/// How unlikely it is that `written` was meant as `keyword`. A dropped letter is the likeliest slip.
fn cost(written: &str, keyword: &str) -> usize {
    let written = written.to_lowercase();
    if SYNONYMS.contains(&(&written, keyword)) {
        return 3;
    }
    let edits = strsim::osa_distance(&written, keyword.trim());
    2 * edits + usize::from(keyword.len() <= written.len())
}

/// Edits worth trying, likeliest first: near keywords for the words around the place where
/// reading stopped, and a small word that may have been left out.
fn candidates(text: &str, stuck: usize, done: usize, wanted: &[Kind]) -> Vec<(Edit, usize)> {
    let mut near: Vec<_> = words::words(text).into_iter().filter(|word| word.start >= done).collect();
    near.retain(|word| word.start <= stuck + 1);
    let near = &near[near.len().saturating_sub(5)..];
    let mut found = Vec::new();
    for range in near.iter().rev() {
        let written = &text[range.clone()];
        for keyword in words::keywords().filter(|keyword| !keyword.eq_ignore_ascii_case(written)) {
            let cost = cost(written, keyword);
            if cost / 2 <= (keyword.len() / 3).max(1) {
                found.push(((range.clone(), keyword), cost));
            }
        }
    }
    let mut gaps: Vec<_> =
        near.iter().rev().take(3).map(|word| word.start).filter(|&at| at != stuck).collect();
    gaps.push(stuck);
    for at in gaps.into_iter().filter(|&at| at >= done) {
        found.extend(["a ", "the "].map(|word| ((at..at, word), cost("", word))));
    }
    let left_out = LEFT_OUT.iter().filter(|(kind, _)| wanted.contains(kind) && stuck >= done);
    found.extend(left_out.map(|&(_, word)| ((stuck..stuck, word), 9)));
    let bare_apostrophes = text.match_indices(['\'', '’']).filter(|(at, _)| *at >= done);
    found.extend(bare_apostrophes.map(|(at, sign)| ((at..at + sign.len(), "'s"), 2)));
    // A word that is no keyword at all is the likelier culprit.
    found.sort_by_key(|(edit, cost)| (!is_unknown(text, edit) || edit.0.len() == 1, *cost));
    found
}

fn report(line: &Span, range: &Range<usize>, meant: &[&str]) -> Diagnostic {
    let span = line.source.span(line.range.start + range.start..line.range.start + range.end);
    let quoted: Vec<_> = meant.iter().take(4).map(|word| format!("`{}`", word.trim())).collect();
    let (written, choices) = (span.text(), or_list(&quoted));
    let error = if written.is_empty() {
        let error =
            Diagnostic::error(Code::Syntax, format!("{choices} is missing")).label(&span, "it goes here");
        // "The first house" is seldom "the first of" all the houses.
        let remedy = if meant == ["of "] { Diagnostic::suggest } else { Diagnostic::fix };
        return meant.iter().fold(error.help(format!("add {choices}")), |error, word| {
            remedy(error, &span, word.to_string())
        });
    } else if words::is_keyword(written) {
        Diagnostic::error(Code::UnknownWord, format!("`{written}` does not fit here"))
            .label(&span, "not this word")
    } else {
        Diagnostic::error(Code::UnknownWord, format!("unknown word `{written}`"))
            .label(&span, "not a word of the language")
    };
    // One keyword for another is a guess at what was meant, unless it is a known slip.
    let written = written.to_lowercase();
    let is_guess = GUESSES.contains(&written.as_str())
        || words::is_keyword(&written) && !SYNONYMS.contains(&(&written, meant[0]));
    let remedy = if is_guess { Diagnostic::suggest } else { Diagnostic::fix };
    meant.iter().fold(error.help(format!("did you mean {choices}?")), |error, word| {
        remedy(error, &span, word.to_string())
    })
}
