//! Writes rules files from a seed: an ordinary game that plays for a while, with statements drawn from the grammar.
//!
//! Each seed is sent after one construct, or one fact in one place, so a short run of seeds meets them all.
//! In a template, `[a|b]` is a choice and `<name>` is a piece that depends on the game.

pub mod grammar;
mod ordinary;

use std::{ops::Range, panic, sync::LazyLock};

use grammar::{CONSTRUCTS, Construct, Wanted};
use rand_xoshiro::{
    SplitMix64,
    rand_core::{Rng, SeedableRng},
};

use crate::{
    Rules,
    rules::{Board, House},
};

/// What changes as a move is played: a rule of the grammar, a word in it, and a test that speaks of it.
pub const FACTS: &[(&str, &str, &str)] = &[
    ("quantity", "Lifted", "the seeds lifted are 1"),
    ("quantity", "Sown", "the seeds sown are 1"),
    ("quantity", "Captured", "the seeds captured are 1"),
    ("quantity", "Hand", "the seeds in hand are 1"),
    ("quantity", "Play", "the seeds in play are 1"),
    ("quantity", "Lap", "the lap number is 1"),
    ("quantity", "Move", "the move number is 1"),
    ("quantity", "Round", "the round number is 1"),
    ("quantity", "Since", "the moves since a capture are 1"),
    ("houses", "relation", "the house is empty"),
    ("houses", "Origin", "the origin is empty"),
    ("houses", "Base", "the base is empty"),
    ("adjective", "Sown", "a house is sown"),
    ("person", "Capturer", "capturer is mover"),
    ("person", "Last", "last mover is mover"),
    ("clause", "Sowing", "sowing is clockwise"),
    ("clause", "Seed", "the seed is in mover's store"),
    ("clause", "Has", "opponent has a move"),
    ("clause", "Before", "before the move a house is empty"),
    ("clause", "After", "after the move a house is empty"),
];

/// Each moment, and each setting that is consulted in play.
static PLACES: LazyLock<Vec<Construct>> = LazyLock::new(|| {
    let moments = CONSTRUCTS.iter().filter(|it| it.rule == "moment").copied();
    let settings =
        ["play", "sow", "skip", "leave", "score", "stake"].map(|name| Construct::with("setting", name));
    moments.chain(settings).chain([Construct::with("named_rule", "condition")]).collect()
});

/// The lines that a statement needs, if it has these words and the file lacks the line's first two.
const NEEDS: &[(&str, &str)] = &[
    ("$flag", "option flag = [true|false]"),
    (" red", "mark red lasts [a move|until the next move|a turn|a round|the game]"),
    (" blue", "mark blue lasts [a move|a round|the game]"),
    (" pot", "counter pot lasts [a move|until the next move|a turn|a round|the game]"),
    (" tally", "counter tally for each player lasts [a turn|a round|the game]"),
    ("round ends", "rule rounds when the move number is more than 12 { end the round }"),
    ("next round", "rule rounds when the move number is more than 12 { end the round }"),
    ("drop board", "board 2 rows of 5"),
    ("drop start", "start with 3 seeds in each house"),
    ("drop play", "play from any house"),
    ("drop sow", "sow clockwise"),
];

/// Statements that the checker is asked about, before what is wanted is taken not to be allowed.
const TRIES: usize = 60;
/// For a fact in a place, fewer will do if it has the same complaint of them all.
const SAME_COMPLAINTS: usize = 8;

pub struct Generated {
    pub seed: u64,
    pub text: String,
    pub rules: Rules,
    pub constructs: Vec<Construct>,
}

/// Enough for every construct, and every fact in every place.
pub fn usual_seeds() -> Range<u64> {
    0..2 * CONSTRUCTS.len().max(FACTS.len() * PLACES.len()) as u64
}

/// `SOW_SEEDS=5000..9000` tries other files than the usual ones.
pub fn seeds() -> Range<u64> {
    let Ok(range) = std::env::var("SOW_SEEDS") else { return usual_seeds() };
    let (from, to) = range.split_once("..").expect("SOW_SEEDS is FROM..TO");
    from.parse().unwrap()..to.parse().unwrap()
}

/// Tests each file, and prints those that fail, the shortest first.
pub fn test_each<'a>(files: impl IntoIterator<Item = &'a Generated>, mut test: impl FnMut(&Rules, u64)) {
    let fails = |file: &&Generated| {
        panic::catch_unwind(panic::AssertUnwindSafe(|| test(&file.rules, file.seed))).is_err()
    };
    let mut failed: Vec<_> = files.into_iter().filter(fails).collect();
    failed.sort_by_key(|file| file.text.len());
    let texts: Vec<_> = failed.iter().map(|file| format!("# seed {}\n{}", file.seed, file.text)).collect();
    assert!(failed.is_empty(), "{} files fail:\n{}", failed.len(), texts.join("\n"));
}

/// A file that the checker accepts.
pub fn file(seed: u64) -> Generated {
    let (mut random, nth) = (Random::new(seed), seed as usize / 2);
    let first = if seed.is_multiple_of(2) {
        let (rule, word, _) = FACTS[nth % FACTS.len()];
        vec![PLACES[nth / FACTS.len() % PLACES.len()], Construct::with(rule, word)]
    } else {
        vec![CONSTRUCTS[nth % CONSTRUCTS.len()]]
    };
    let more = random.pick(&[0, 0, 1, 1, 1, 2, 3, 8]);
    let mut writer = Writer::new(random, false);
    let mut rules = writer.add(&first, TRIES, true);
    for _ in 0..more {
        let wanted = [writer.random.pick(&PLACES), writer.random.pick(&CONSTRUCTS)];
        rules = writer.add(&wanted, 3, false).or(rules);
    }
    let rules = rules.or_else(|| writer.add(&[], TRIES, true)).expect("some statement fits some game");
    Generated { seed, text: writer.text(), rules, constructs: writer.constructs }
}

#[derive(Clone)]
pub struct Random(SplitMix64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.0.next_u64() % count as u64) as usize
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// An index, as likely as its weight. `None` if all are zero.
    fn weighted(&mut self, weights: Vec<f64>) -> Option<usize> {
        let mut left = weights.iter().sum::<f64>() * self.below(1 << 30) as f64 / f64::from(1 << 30);
        weights.iter().position(|weight| {
            left -= weight;
            left < 0.0
        })
    }

    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }
}

#[derive(Clone)]
struct Writer {
    random: Random,
    board: Board,
    /// Each is a whole statement.
    lines: Vec<String>,
    /// The names of the game's rules.
    rules: Vec<String>,
    /// The lines that were drawn from the grammar, and all that they use.
    drawn: Vec<String>,
    constructs: Vec<Construct>,
}

impl Writer {
    fn new(random: Random, must_extend: bool) -> Self {
        let board = Board::of_rows(2, 6);
        let mut writer = Self {
            random,
            board,
            lines: Vec::new(),
            rules: Vec::new(),
            drawn: Vec::new(),
            constructs: Vec::new(),
        };
        if must_extend || writer.random.chance(25) {
            writer.shipped_game()
        } else {
            writer.ordinary_game()
        }
        writer
    }

    fn text(&self) -> String {
        self.lines.join("\n") + "\n"
    }

    /// Adds a statement with these constructs, if one is found that checks; with `any_game`, in another game if need be.
    fn add(&mut self, constructs: &[Construct], tries: usize, any_game: bool) -> Option<Rules> {
        let wanted: Vec<_> = constructs.iter().copied().map(Wanted::new).collect();
        let must_extend = constructs.iter().any(|it| ["extends", "drop"].contains(&it.rule));
        let is_fact = any_game && constructs.len() == 2;
        let mut complaints = Vec::new();
        for nth in 1..=tries {
            let mut trial = if any_game { Self::new(self.random.clone(), must_extend) } else { self.clone() };
            let statement = (0..50 * tries)
                .find_map(|_| trial.statement(&wanted).filter(|it| !(is_fact && it.joins_tests())))?;
            trial.insert(statement.text());
            trial.constructs.extend(statement.constructs);
            self.random = trial.random.clone();
            match Rules::parse("generated.rules", &trial.text()) {
                Ok(rules) => {
                    *self = trial;
                    return Some(rules);
                }
                Err(error) => {
                    let said: Vec<_> =
                        error.diagnostics().iter().map(|it| it.details().message.clone()).collect();
                    complaints = said.into_iter().filter(|it| nth == 1 || complaints.contains(it)).collect();
                }
            }
            if is_fact && nth == SAME_COMPLAINTS && !complaints.is_empty() {
                break;
            }
        }
        None
    }

    /// Puts a statement anywhere, with the lines that it needs. A setting may push out those of its kind.
    fn insert(&mut self, statement: String) {
        let opening = |line: &str, words| line.split(' ').take(words).collect::<Vec<_>>().join(" ") + " ";
        let kind = opening(&statement, 1);
        if !["rule ", "replace ", "option ", "mark ", "counter "].contains(&kind.as_str())
            && self.random.chance(60)
        {
            self.lines.retain(|line| !line.starts_with(&kind) || self.drawn.contains(line));
        }
        for (_, line) in NEEDS.iter().filter(|(words, _)| statement.contains(words)) {
            if !self.lines.iter().any(|other| other.starts_with(&opening(line, 2))) {
                self.line(line);
            }
        }
        self.drawn.push(statement.clone());
        self.lines.insert(self.random.below(self.lines.len() + 1), statement);
    }

    fn line(&mut self, template: &str) {
        let line = self.expand(template);
        self.lines.push(line);
    }

    /// Writes the line so many times in a hundred, and says whether it did.
    fn maybe(&mut self, percent: usize, template: &str) -> bool {
        let is_written = self.random.chance(percent);
        if is_written {
            self.line(template);
        }
        is_written
    }

    /// Writes a rule, and gives it a name.
    fn rule(&mut self, percent: usize, template: &str) -> bool {
        let name = format!("r{}", self.lines.len());
        let is_written = self.maybe(percent, &format!("rule {name} when {template}"));
        self.rules.extend(is_written.then_some(name));
        is_written
    }

    fn expand(&mut self, template: &str) -> String {
        let Some(at) = template.find(['[', '<']) else { return template.to_owned() };
        let (before, rest) = template.split_at(at);
        let (middle, after) = match rest.strip_prefix('<').and_then(|rest| rest.split_once('>')) {
            Some((name, after)) => (self.piece(name), after),
            None => {
                let (choices, after) = choices(rest);
                let choice = self.random.pick(&choices);
                (self.expand(choice), after)
            }
        };
        format!("{before}{middle}{}", self.expand(after))
    }

    fn piece(&mut self, name: &str) -> String {
        match name {
            "house" => self.board.name(House(self.random.below(self.board.count()) as u8)),
            "integer" => self.expand("[0|0|1|1|1|2|2|2|3|3|4|5|[9|63|64|255|256|1000000]]"),
            "row" => self.expand(&vec!["[1|2|3|4|7]"; self.board.half()].join(" ")),
            "stops" => self.stops(),
            _ => panic!("no piece is called {name}"),
        }
    }

    /// Some houses and stores in any order, as the stops of a path.
    fn stops(&mut self) -> String {
        let mut stops: Vec<_> = self.board.houses().map(|house| self.board.name(house)).collect();
        stops.extend(["south's store".to_owned(), "north's store".to_owned()]);
        let count = stops.len() - self.random.below(stops.len() / 2);
        let mut next = || stops.swap_remove(self.random.below(stops.len()));
        (0..count).map(|_| next()).collect::<Vec<_>>().join(", ")
    }
}

/// The alternatives of the `[a|b]` that `text` begins with, and what follows it.
fn choices(text: &str) -> (Vec<&str>, &str) {
    let (mut choices, mut start, mut depth) = (Vec::new(), 1, 0);
    for (at, c) in text.char_indices() {
        depth += i32::from(c == '[') - i32::from(c == ']');
        if (c, depth) == ('|', 1) || depth == 0 {
            choices.push(&text[start..at]);
            start = at + 1;
        }
        if depth == 0 {
            break;
        }
    }
    (choices, &text[start..])
}
