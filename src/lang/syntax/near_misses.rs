//! Phrases that people write and the language does not have, each with the words that it has instead.
//!
//! They are tried only on a statement that cannot be read, and count only if it then can.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::{Kind, line, repair::Budget};
use crate::diagnostic::{
    Code, Diagnostic,
    source::{Source, Span},
};

/// `WHO` stands for a player, `WHOSE` for a player's, and `FIGURE` for a number or an option.
const PHRASES: &[(&str, &str)] = &[
    // Players
    (r"they (win|lose|start|capture|claim|own|choose|score)", "that player ${1}s"),
    (r"(?:the house['’]s|its|the) owner(?: of the house)?", "owner"),
    (r"(?:the )?other player", "opponent"),
    (r"(?:the )?current player", "mover"),
    (
        r"(?:both players|every player|all players) (win|lose|capture|refill|claim|own|choose|score|buy)s?",
        "each player ${1}s",
    ),
    (r"(?:a|any|one) player['’]s", "either player's"),
    (r"when (?:neither|no) player (?:has a move|can move)", "when nobody can move"),
    (r"when (?:the )?(?:mover|player) (?:cannot|can['’]t) move", "when there is no move"),
    (r"(WHO) (?:cannot|can['’]t) move", "$1 has no move"),
    (r"(WHO) can move", "$1 has a move"),
    // Stores
    (r"(?:their|his|her) own (store|reserve)", "their $1"),
    (r"(?:own|the|your) (store|reserve)", "mover's $1"),
    (r"opposing (store|reserve)", "opponent's $1"),
    (r"(store|score|reserve) (?:holds|has|contains|reaches)", "$1 is"),
    (
        r"(WHO) has ((?:more than |fewer than )?FIGURE(?: or more| or fewer)?) seeds in (?:their )?store",
        "$1's store is $2",
    ),
    // Houses
    (r"(WHOSE|own|opposing) (?:row|side) is", "$1 houses are"),
    (r"(WHOSE|own|opposing) (?:row|side)", "$1 houses"),
    (r"an? house that (?:was|is) (?:not empty|(?:already )?occupied)", "an occupied house"),
    (r"an? house that (?:was|is) empty", "an empty house"),
    (r"a non-?empty", "an occupied"),
    (r"non-?empty", "occupied"),
    (r"the house was empty", "the house holds 1"),
    (r"the house was (?:not empty|(?:already )?occupied)", "the house holds 2 or more"),
    (r"(houses?) (?:with|containing|(?:that|which) (?:holds?|contains?|has|have))", "$1 holding"),
    (r"((?:\w+ )?houses) (?:that|which) are (empty|occupied)", "$2 $1"),
    (r"(?:the )?rightmost(?: of)?", "the last of"),
    (r"(?:the )?leftmost(?: of)?", "the first of"),
    (r"(?:the )?(?:starting|original|played) house|the house played", "the origin"),
    (r"the (?:landing|last) house", "the house"),
    (r"the following house", "the next house"),
    (r"(in|from|captures|skip) (?-i:([A-Za-z]\d?) and ([A-Za-z]\d?))", "$1 houses $2, $3"),
    (r"(in|from|captures|skip|is) (?-i:([A-Zb-z]\d?(?:\.\.[A-Za-z]\d?)?))", "$1 houses $2"),
    (r"lands in (an? (?:own|opposing) house) or (the house is)", "lands and the house is $1 or $2"),
    (r"(lands in|is) ([^{}\n]+? or [^{}\n]+?)( \{| and\b|$)", "$1 ($2)$3"),
    // Tests
    (r"all ((?:\w+ )*?)houses hold", "every ${1}house holds"),
    (r"all (?:the |of )?((?:\S+ )*?houses)", "$1"),
    (r"houses (?:hold|have|contain) (?:no seeds|nothing|0(?: seeds)?)( \{| and\b|$)", "houses are empty$1"),
    (r"(?:holds|has|contains) (?:no seeds|nothing)", "is empty"),
    (
        r"((?:(?:own|opposing|occupied|inner|outer) )+)houses hold (\d+(?:(?:, | or )\d+)*)( \{| and\b|$)",
        "every ${1}house holds $2$3",
    ),
    (r"house is (even|odd)", "house holds an $1 number"),
    (r"house is (FIGURE)", "house holds $1"),
    (r"at least (FIGURE)", "$1 or more"),
    (r"(?:at most|no more than) (FIGURE)", "$1 or fewer"),
    (r"exactly (FIGURE)", "$1"),
    (r"it is not the first move", "the move number is more than 1"),
    (r"it is the first move", "the move number is 1"),
    (r"the seeds (?:left )?on the board", "the seeds in play"),
    (r"the number of seeds in", "the seeds in"),
    // Settings and actions
    (r"(?:counter|anti)[- ]clockwise", "counterclockwise"),
    (r"(leave FIGURE seeds?) (?:in the house|behind)", "$1"),
    (r"(?:relay|sow again|sow on|continue sowing)( *\}| *,| if\b|$)", "relay from the house$1"),
    (r"(WHO) (?:takes|stores|collects|gets|keeps|eats)", "$1 captures"),
    (
        r"captures (?:all (?:the )?(?:remaining )?seeds|the (?:whole )?board|the remaining seeds|the rest|everything)",
        "captures the seeds in play",
    ),
    (r" and (?:moves?|plays?) again", ", then move again"),
    (r"(?:(?:the )?mover )?(?:moves|plays?|goes) again", "move again"),
    (r" and (?:ends? the (move|round|game))", ", then end the $1"),
    (r"the (move|round|game) (?:ends|is over)( *\}|$)", "end the $1$2"),
    (r"(?:the )?mover passes", "pass"),
    (r"subtract (FIGURE) from", "add -$1 to"),
    (r"(require|prefer) ([^{}\n]+) after the move", "$1 after the move ($2)"),
    (r"forbid ([^{}\n]*[^{}\s])", "require not ($1)"),
];

static PATTERNS: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    let pattern = |phrase: &str| {
        let phrase = phrase.replace("WHOSE", "their|WHO['’]s").replace("FIGURE", r"(?:\d+|\$\w+)");
        let phrase = phrase.replace(
            "WHO",
            r"(?:(?:last )?mover|opponent|owner|capturer|winner|loser|leader|south|north|\w+ player)",
        );
        // A phrase that ends in words must end where a word does.
        let (start, end) = (
            if phrase.starts_with(' ') { "" } else { r"\b" },
            if phrase.ends_with("$)") || phrase.ends_with("])") { "" } else { r"\b" },
        );
        Regex::new(&format!("(?i){start}(?:{phrase}){end}")).ok()
    };
    PHRASES.iter().filter_map(|(phrase, right)| Some((pattern(phrase)?, *right))).collect()
});

const MOST_PHRASES: usize = 4;

/// The report for a statement that can be read once a few phrases are put right. `stuck` is where reading stopped.
pub fn report(kind: Kind, span: &Span, stuck: usize, budget: &mut Budget) -> Option<Diagnostic> {
    let written = span.text();
    let (mut text, mut stuck) = (written.to_owned(), stuck);
    for _ in 0..MOST_PHRASES {
        // A phrase must touch the place where reading stopped, and reading must then get past it.
        let found = PATTERNS
            .iter()
            .flat_map(|(pattern, right)| pattern.captures_iter(&text).map(move |found| (found, right)));
        let mut trials = found.filter_map(|(found, right)| {
            let place = found
                .get(0)
                .map(|whole| whole.range())
                .filter(|place| place.start <= stuck && stuck <= place.end + 1)?;
            let mut trial = text[..place.start].to_owned();
            found.expand(right, &mut trial);
            let end = trial.len();
            trial += &text[place.end..];
            budget.spend()?;
            match line::parse(kind, &Source::new("", None, &trial).span(0..trial.len()), None) {
                Ok(_) => Some((trial, None)),
                Err(line::Failure::At(at, _)) if at > end => Some((trial, Some(at))),
                Err(_) => None,
            }
        });
        let first = trials.next()?;
        match if first.1.is_none() {
            first
        } else {
            trials.find(|(_, stuck)| stuck.is_none()).unwrap_or(first)
        } {
            (right, None) => return Some(difference(span, &right)),
            (better, Some(at)) => {
                drop(trials);
                (text, stuck) = (better, at);
            }
        }
    }
    None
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
    let [wrong, right] = [&old, &new].map(|words| words[same_start..words.len() - same_end].join(" "));
    let start = span.range.start + old[..same_start].iter().map(|word| word.len() + 1).sum::<usize>();
    let place = span.source.span(start..start + wrong.len());
    let error = Diagnostic::error(Code::Syntax, format!("`{wrong}` is not how the language says this"));
    error.label(&place, "these words").help(format!("write `{right}`")).fix(&place, right)
}

#[cfg(test)]
#[test]
fn every_pattern_compiles() {
    assert_eq!(PATTERNS.len(), PHRASES.len());
}
