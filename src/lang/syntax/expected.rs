//! Says, in the game's words, what was wanted where a statement could not be read.

use super::{
    Kind,
    line::{self, Failure},
    words,
};
use crate::{
    diagnostic::{Code, Diagnostic, or_list, source::Span},
    limits,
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
    let is_strange = found.chars().all(char::is_alphabetic) && !words::is_keyword(&found);
    let message = match (at, found.as_str()) {
        (0, _) => format!("`{found}` does not begin {}", what_lines_are(kind)),
        (_, "") => "this line stops too soon".to_owned(),
        (_, "{" | "}") => format!("something is missing before this `{found}`"),
        _ => format!("`{found}` does not fit here"),
    };
    let phrases = phrases(wanted);
    let label = match phrases.len() {
        1..=12 if at > 0 => format!("expected {}", or_list(&phrases)),
        _ if is_strange => "not a word of the language".to_owned(),
        _ => "cannot be read from here".to_owned(),
    };
    let help = hint(kind, line, rest).or_else(|| hint_by_place(line.text(), at, &found, wanted));
    let help = help.unwrap_or_else(|| pattern(kind, line.text(), at, wanted).to_owned());
    Diagnostic::error(Code::Syntax, message).label(&span, label).help(help)
}

/// What was wanted, leaving out what is possible everywhere and hardly ever meant.
fn phrases(wanted: &[Kind]) -> Vec<String> {
    let is_noise = |kind| kind == Kind::Mod || kind == Kind::EOI && wanted.contains(&Kind::action);
    let spelt_out = wanted.iter().flat_map(|&kind| match kind {
        Kind::direction => vec![Kind::Clockwise, Kind::Counterclockwise],
        Kind::guard => vec![Kind::If],
        other => vec![other],
    });
    let mut phrases = Vec::new();
    for phrase in spelt_out.filter(|&kind| !is_noise(kind)).filter_map(phrase) {
        if !phrases.contains(&phrase) {
            phrases.push(phrase);
        }
    }
    phrases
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
        player | person | seat => "a player",
        whose | store => "a player's store",
        reserve => "a player's reserve",
        answers => "`a number from`, `a player` or `between`",
        during => "`during`",
        counter_use => "a counter",
        name | import | code_name | variant_name => "a name",
        text => "text in double quotes",
        rest_of_line => "moves or a position",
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
        ("//", "a comment begins with `#`"),
        (";", "put each action on its own line, or join two with `, then`"),
        (">", "write `more than 2`, or `2 or more`"),
        ("<", "write `fewer than 2`, or `2 or fewer`"),
        ("==", "write `is`"),
        ("otherwise", "give each action its own `if`, the second with `not (...)`"),
        ("else", "give each action its own `if`, the second with `not (...)`"),
        ("hold ", "write `every house holds 2`, or `the seeds in ... are 2` for their sum"),
        ("for each", "a mark is the same for every player; give each player a mark of their own name"),
        ("there ", "write `a house is ...` or `no house is ...`"),
    ];
    let rest = rest.to_lowercase();
    if let Some((_, cure)) = CURES.iter().find(|(slip, _)| rest.starts_with(slip)) {
        return Some((*cure).to_owned());
    }
    let whole = line.text().to_lowercase();
    let in_line = [
        (
            whole.contains("captures any ") && rest.starts_with(|c: char| c.is_ascii_digit()),
            "write `mover chooses 2 of ..., then mover captures the chosen house`",
        ),
        (
            rest.starts_with("or more") || rest.starts_with("or fewer"),
            "a list of counts cannot end in `or more`; join two tests with `or`",
        ),
    ];
    if let Some((_, cure)) = in_line.into_iter().find(|(is_so, _)| *is_so) {
        return Some(cure.to_owned());
    }
    if rest.matches(['"', '“', '”']).count() == 1 {
        return Some("close the text with `\"` on the same line".to_owned());
    }
    let is_action = kind == Kind::top_line && line::parse(Kind::rule_line, line, None).is_ok();
    is_action.then(|| "an action belongs inside a rule: `rule NAME when ... { action }`".to_owned())
}

/// Help for slips that show in what was wanted.
fn hint_by_place(line: &str, at: usize, found: &str, wanted: &[Kind]) -> Option<String> {
    use Kind::*;
    const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve";
    let wants = |kinds: &[Kind]| kinds.iter().any(|kind| wanted.contains(kind));
    let wants_number = wants(&[number, term, quantity, integer, counts, seed_list, value]);
    let word = found.to_lowercase();
    let is_name = !word.is_empty() && word.chars().all(|c| c.is_alphabetic() || c == '_');
    let is_second_word = line[..at].split_whitespace().filter(|word| *word != "replace").count() == 2;
    Some(match NUMBERS.split(' ').position(|spelt| spelt == word) {
        Some(figure) if wants_number => format!("write numbers in figures: `{figure}`"),
        _ if wants_number && is_name && !wants(&[value, houses, houses_list]) => {
            format!("if this is an option, write `${found}`")
        }
        _ if is_second_word && line[..at].to_lowercase().trim_end().ends_with(" when") && wants(&[When]) => {
            "give the rule a name: `rule NAME when ...`".to_owned()
        }
        _ if is_second_word && wants(&[When, equals]) && !is_name => {
            "a name is one word of letters, figures and `_`, such as `last_four`".to_owned()
        }
        _ if wants(&[close]) && found.is_empty() => {
            "close the rule with `}`; for several lines of actions, begin the first on a new line".to_owned()
        }
        _ if wants(&[open]) && !line.contains('{') => "put the rule's actions between `{` and `}`".to_owned(),
        _ => return None,
    })
}

/// An example of the thing that was being written.
fn pattern(kind: Kind, line: &str, at: usize, wanted: &[Kind]) -> &'static str {
    let line = line.to_lowercase();
    let first = line.split_whitespace().find(|word| *word != "replace").unwrap_or_default();
    let in_block = kind == Kind::rule_line || line.get(..at).is_some_and(|read| read.contains('{'));
    let read = line.get(..at).unwrap_or_default().trim_end();
    let just_after_when =
        ["when the", "when a", "when the last", "when there"].iter().any(|words| read.ends_with(words));
    match first {
        _ if kind == Kind::example_line => {
            "an example's lines are like `from 4-4-4-4-0-0-S`, `play A b` and `expect 0 5 / 5 6`"
        }
        _ if wanted.contains(&Kind::moment) || just_after_when => {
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
        "use" => "write it like `use relay_from_occupied_houses as relay`, or `use majority from mine`",
        "define" => "write it like `define prey = opposing houses holding 2 or 3`",
        "phase" => "write `phase opening lasts 2 moves`, or `phase NAME lasts while CONDITION`",
        "move" => "write it like `move swap if the move number is 2 { turn the board round }`",
        "players" => "write it like `players 3`",
        "board" => "write it like `board 2 rows of 6`, `board ring of 7` or `board rows of 6 and 4`",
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
        "stake" => "write it like `stake 4 * the number of own houses`",
        "relay" => "write it like `relay limit 10000 laps`",
        "rule" => "write it like `rule four when the last seed makes 4 { mover captures the house }`",
        "example" => "write it like `example \"what it shows\" {`",
        _ => {
            "a statement begins with game, extends, use, option, set, players, board, start, path, play, sow, skip, leave, \
             score, stake, mark, counter, define, phase, rule, move, replace, drop, allow or example"
        }
    }
}
