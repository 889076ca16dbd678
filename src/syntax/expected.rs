//! Says, in the game's words, what was wanted where a statement could not be read.

use super::{
    Kind,
    line::{self, Failure},
    words,
};
use crate::{
    diagnostic::{Code, Diagnostic, or_list},
    limits,
    source::Span,
};

pub fn report(kind: Kind, line: &Span, failure: &Failure) -> Diagnostic {
    let too_much = |message: String, help| {
        // Quoting a line of many thousand characters would bury the message.
        let (number, _) = line.line_and_column();
        let error = Diagnostic::error(Code::Limit, format!("line {number} {message}")).help(help);
        if line.range.len() > 4 * limits::STATEMENT_BYTES {
            return error.in_file(&line.source.name);
        }
        error.label(&line::opening(line), "this statement")
    };
    let (at, wanted) = match failure {
        Failure::At(at, wanted) => (*at, wanted),
        Failure::TooLong => {
            let message = format!("is longer than the limit of {} bytes", limits::STATEMENT_BYTES);
            return too_much(message, "write one statement a line");
        }
        Failure::TooDeep => {
            return too_much(
                "is nested too deeply".into(),
                "use fewer brackets, or split it into several rules",
            );
        }
    };
    let rest = &line.text()[at..];
    let found: String = rest.chars().take_while(|c| !c.is_whitespace()).take(40).collect();
    let span = line.source.span(line.range.start + at..line.range.start + at + found.len());
    let mut phrases: Vec<String> = Vec::new();
    for phrase in wanted.iter().filter_map(|&kind| phrase(kind)) {
        if !phrases.contains(&phrase) {
            phrases.push(phrase);
        }
    }
    let message = match (at, found.as_str()) {
        (0, _) => format!("`{found}` does not begin {}", what_lines_are(kind)),
        (_, "") => "this line stops too soon".to_owned(),
        _ => format!("`{found}` does not fit here"),
    };
    let label = match phrases.len() {
        1..=12 if at > 0 => format!("expected {}", or_list(&phrases)),
        _ => "cannot be read from here".to_owned(),
    };
    let help = hint(kind, line, rest).unwrap_or_else(|| pattern(kind, line.text(), at, wanted).to_owned());
    Diagnostic::error(Code::Syntax, message).label(&span, label).help(help)
}

fn what_lines_are(kind: Kind) -> &'static str {
    match kind {
        Kind::rule_line => "an action",
        Kind::example_line => "a step of an example",
        _ => "a statement",
    }
}

fn phrase(kind: Kind) -> Option<String> {
    use Kind::*;
    let phrase = match kind {
        number | term | quantity | integer | seed_list | seed_row => "a number",
        option_use => "an option such as `$seeds`",
        value => "a number, `true` or `false`",
        counts => "a count such as `2 or 3`",
        houses | houses_list => "some houses",
        place => "some houses, a store or `the hand`",
        house_name | house_range | path_stop => "a house's name",
        adjective => "a word such as `own` or `empty`",
        qualifier | relation => "a phrase such as `holding 2`",
        condition | conjunction | clause => "a condition",
        moment => "a moment such as `the last seed lands`",
        steps | step | action => "an action",
        deed => "what the player does, such as `captures`",
        player | person => "a player",
        whose | store => "a player's store",
        counter_use => "a counter",
        name | code_name | variant_name => "a name",
        text => "text in double quotes",
        rest_of_line => "moves or a position",
        direction => "`clockwise` or `counterclockwise`",
        lifetime => "`a move`, `a turn`, `a round` or `the game`",
        apostrophe_s => "`'s`",
        equals => "`=`",
        open => "`{`",
        close => "`}`",
        close_bracket => "`)`",
        EOI => "the end of the line",
        _ => return words::spelling(kind).map(|word| format!("`{word}`")),
    };
    Some(phrase.to_owned())
}

/// Help for slips that have one known cure.
fn hint(kind: Kind, line: &Span, rest: &str) -> Option<String> {
    const CURES: &[(&str, &str)] = &[
        ("at least", "write `2 or more`"),
        ("at most", "write `2 or fewer`"),
        ("exactly", "leave `exactly` out: a plain number means just that many"),
        ("counter-clockwise", "write `counterclockwise` as one word"),
        ("anti-clockwise", "write `counterclockwise`"),
        ("//", "a comment begins with `#`"),
        (";", "put each action on its own line, or join two with `, then`"),
        (">", "write `more than 2`, or `2 or more`"),
        ("<", "write `fewer than 2`, or `2 or fewer`"),
        ("==", "write `is`"),
        ("hold ", "write `every house holds 2`, or `the seeds in ... are 2` for their sum"),
        ("there ", "write `a house is ...` or `no house is ...`"),
    ];
    let rest = rest.to_lowercase();
    if let Some((_, cure)) = CURES.iter().find(|(slip, _)| rest.starts_with(slip)) {
        return Some((*cure).to_owned());
    }
    if rest.matches(['"', '“', '”']).count() == 1 {
        return Some("close the text with `\"` on the same line".to_owned());
    }
    let is_action = kind == Kind::top_line && line::parse(Kind::rule_line, line, None).is_ok();
    is_action.then(|| "an action belongs inside a rule: `rule NAME when ... { action }`".to_owned())
}

/// An example of the thing that was being written.
fn pattern(kind: Kind, line: &str, at: usize, wanted: &[Kind]) -> &'static str {
    let line = line.to_lowercase();
    let first = line.split_whitespace().find(|word| *word != "replace").unwrap_or_default();
    let in_block = kind == Kind::rule_line || line.get(..at).is_some_and(|read| read.contains('{'));
    match first {
        _ if kind == Kind::example_line => {
            "an example's lines are like `from 4-4-4-4-0-0-S`, `play A b` and `expect 0 5 / 5 6`"
        }
        _ if wanted.contains(&Kind::moment) => {
            "the moments include `choosing a move`, `a move begins`, `a passing seed lands`, `the last seed \
             lands`, `the move ends`, `there is no move` and `the round ends`"
        }
        _ if wanted.contains(&Kind::clause) => {
            "a condition is like `the house holds 2 or 3`, `opposing houses are empty` or `mover's store is 25 or more`"
        }
        _ if in_block => {
            "an action is like `mover captures the house`, `relay from the house`, `move again` or `end the game`"
        }
        "game" | "origin" | "region" | "source" | "also" => "write it like `game \"My game\"`",
        "extends" => "write `extends NAME` for a built-in variant, or `extends \"other.rules\"`",
        "option" => "write it like `option seeds = 4`",
        "set" => "write it like `set seeds = 3`",
        "drop" => "write `drop rule NAME`, or name a setting, as in `drop skip`",
        "allow" => "write it like `allow never_fired in NAME because \"the reason\"`",
        "mark" | "counter" => "write it like `mark played lasts a round` or `counter raids lasts the game`",
        "board" => "write it like `board 2 rows of 6`",
        "start" => "write it like `start with 4 seeds in each house` or `start with 4 4 0 / 4 0 4`",
        "first" => "write `first move by south`, `by north` or `by lot`",
        "path" => {
            "write it like `path shared through own store`, `path private` or `path for south A..F a..f`"
        }
        "play" => "write it like `play from own houses`",
        "sow" => "write `sow counterclockwise`, `sow clockwise` or `sow either way`",
        "skip" => "write it like `skip the origin` or `skip closed houses`",
        "leave" => "write it like `leave 1 seed`",
        "score" => "write it like `score mover's store + the seeds in houses claimed by mover`",
        "relay" => "write it like `relay limit 10000 laps`",
        "rule" => "write it like `rule four when the last seed makes 4 { mover captures the house }`",
        "example" => "write it like `example \"what it shows\" {`",
        _ => {
            "a statement begins with game, extends, option, set, board, start, path, play, sow, skip, leave, \
             score, mark, counter, rule, replace, drop or example"
        }
    }
}
