//! Writes rules files from a seed: an ordinary game that plays for a while, with statements drawn from the grammar.
//!
//! Each seed is sent after one construct, and one fact in one place, so a short run of seeds meets them all.
//! In a template, `[a|b]` is a choice and `<name>` is a piece that depends on the game.

pub mod facts;
pub mod grammar;
mod ordinary;

use std::{ops::Range, panic, sync::LazyLock};

use grammar::{CONSTRUCTS, Construct, Wanted};
use rand_xoshiro::{
    SplitMix64,
    rand_core::{Rng, SeedableRng},
};

use crate::{
    Error, Folder, Rules,
    rules::{Board, House},
};

/// Each moment, and each other place where something is consulted in play.
static PLACES: LazyLock<Vec<Construct>> = LazyLock::new(|| {
    let moments = CONSTRUCTS.iter().filter(|it| it.rule == "occasion").copied();
    let settings =
        ["play", "sow", "skip", "leave", "score", "stake"].map(|name| Construct::with("setting", name));
    let others = [Construct::with("named_rule", "condition"), Construct::with("statement", "named_move")];
    moments.chain(settings).chain(others).collect()
});

/// The lines that a statement needs, if it has these words and no line begins that way.
const NEEDS: &[(&str, &str)] = &[
    ("$flag", "option flag = [true|false]"),
    (" red", "mark red lasts [a move|until the next move|a turn|a round|the game]"),
    (" blue", "mark blue lasts [a move|a round|the game]"),
    (" pot", "counter pot lasts [a move|until the next move|a turn|a round|the game]"),
    (" tally", "counter tally for each player lasts [a turn|a round|the game]"),
    ("$few", "define few = [2|$seeds - 1|the number of own empty houses]"),
    ("$ripe", "define ripe = [2 or 3|even|more than 3]"),
    ("$prey", "define prey = [opposing houses holding 2|own occupied houses|house <house>]"),
    ("$rich", "define rich = [mover's store is 3 or more|an own house is empty]"),
    (
        "$harvest",
        "define harvest { [mover scores 1 point|<question>, then mover captures houses holding 1] }",
    ),
    ("during early", "phase early lasts [1 move|4 moves|while mover's store is 0]"),
    (
        "define drawn =",
        "rule tests when a seed lands and [$drawn is odd|the house holds $drawn|the house is $drawn|$drawn] \
         { mover captures the house }",
    ),
    ("define drawn {", "rule does when [the last seed lands|the move ends|a move begins] { do $drawn }"),
    ("phase drawn", "rule waits when a seed makes 2 during drawn { mover captures the house }"),
    ("'s reserve", "start with 3 seeds in each reserve"),
    ("round ends", ROUNDS),
    ("next round", ROUNDS),
    ("winner", ROUNDS),
    ("loser", ROUNDS),
    ("drop board", "board 2 rows of 5"),
    ("drop start", "start with 3 seeds in each house"),
    ("drop play\n", "play from any house"),
    ("drop sow", "sow clockwise"),
];
const ROUNDS: &str = "rule rounds when the move number is more than 12 { end the round }";

/// The words that speak of an answer, and what must have been chosen first.
const QUESTIONS: &[(&str, &str)] = &[
    ("chosen house", "occupied houses"),
    ("chosen number", "a number from [0|1] to [2|3|the number of own empty houses]"),
    ("chosen player", "a player"),
    ("answer is", "between keep and risk"),
];

/// Statements that the checker is asked about, before what is wanted is taken not to be allowed.
const TRIES: usize = 100;

pub struct Generated {
    pub seed: u64,
    pub text: String,
    pub rules: Rules,
    pub constructs: Vec<Construct>,
}

/// Enough for every construct, and every fact in every place.
pub fn usual_seeds() -> Range<u64> {
    0..CONSTRUCTS.len().max(facts::COUNT) as u64
}

/// `SOW_SEEDS=5000..9000` tries other files than the usual ones.
pub fn seeds() -> Range<u64> {
    let Ok(range) = std::env::var("SOW_SEEDS") else { return usual_seeds() };
    let (from, to) = range.split_once("..").expect("SOW_SEEDS is FROM..TO");
    from.parse().unwrap()..to.parse().unwrap()
}

/// Tests each file, and prints those that fail, the shortest first.
pub fn test_each<'a>(files: impl IntoIterator<Item = &'a Generated>, mut test: impl FnMut(&Rules, u64)) {
    let fault = |file: &Generated| {
        let panic = panic::catch_unwind(panic::AssertUnwindSafe(|| test(&file.rules, file.seed))).err()?;
        let message = panic.downcast_ref::<String>().map_or("", String::as_str);
        Some(format!("# seed {}: {}\n{}", file.seed, message.replace('\n', "\n# "), file.text))
    };
    let mut faults: Vec<_> = files.into_iter().filter_map(fault).collect();
    faults.sort_by_key(String::len);
    assert!(faults.is_empty(), "{} files fail:\n{}", faults.len(), faults.join("\n"));
}

/// A file that the checker accepts.
pub fn file(seed: u64) -> Generated {
    let mut writer = Writer::new(Random::new(seed), false);
    let fact = facts::statement(seed as usize);
    let mut rules = writer.start(CONSTRUCTS[seed as usize % CONSTRUCTS.len()], fact.as_deref());
    for _ in 0..writer.random.pick(&[0, 0, 0, 1, 1, 2, 4]) {
        let wanted = [writer.random.pick(&PLACES), writer.random.pick(&CONSTRUCTS)];
        rules = writer.add(&wanted.map(Construct::wanted)).or(rules);
    }
    let rules = rules.or_else(|| writer.start(PLACES[0], fact.as_deref()));
    let rules = rules.expect("some statement fits some game");
    Generated { seed, text: writer.text(), rules, constructs: writer.constructs }
}

/// Checks a file beside `seated`, a parent with the lines that no shipped game has to drop.
pub fn parse(text: &str) -> Result<Rules, Error> {
    let folder = Folder::default()
        .with("seated.rules", "extends basic\nplayers 2\nnobody owns house A\nrelay limit 40 laps\n");
    Rules::from_folder(&folder.with("generated.rules", text), "generated.rules")
}

/// A game before anything is drawn from the grammar. The checker has not seen it.
pub fn base(seed: u64) -> String {
    Writer::new(Random::new(seed), false).text()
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
        if writer.random.chance(if must_extend { 75 } else { 25 }) {
            writer.shipped_game()
        } else if must_extend || writer.random.chance(8) {
            writer.library_game()
        } else {
            writer.ordinary_game()
        }
        writer
    }

    fn text(&self) -> String {
        self.lines.join("\n") + "\n"
    }

    /// Tries game after game, until one checks with this construct and this statement of a fact.
    fn start(&mut self, construct: Construct, fact: Option<&str>) -> Option<Rules> {
        (0..TRIES).find_map(|_| {
            *self = Self::new(self.random.clone(), ["extends", "drop"].contains(&construct.rule));
            let mut fact = fact.map(str::to_owned);
            if let Some(line) = fact.as_mut().filter(|line| ["play", "score", "stake"].contains(&kind(line)))
            {
                self.lines.retain(|other| kind(other) != kind(line));
                line.insert_str(0, if kind(&self.lines[0]) == "extends" { "replace " } else { "" });
            }
            fact.into_iter().for_each(|line| self.insert(line, false));
            self.add(&[construct.wanted()])
        })
    }

    /// Adds a statement with all that is wanted, if one is found and it checks.
    fn add(&mut self, wanted: &[&Wanted]) -> Option<Rules> {
        let statement = (0..50).find_map(|_| self.statement(wanted))?;
        let (mut trial, pushes_out) = (self.clone(), self.random.chance(60));
        trial.insert(statement.text(), pushes_out);
        trial.constructs.extend(statement.constructs);
        let rules = parse(&trial.text()).ok()?;
        *self = trial;
        Some(rules)
    }

    /// Puts a statement anywhere, with the lines that it needs. A setting may push out those of its kind.
    fn insert(&mut self, statement: String, pushes_out: bool) {
        const NAMED: &[&str] =
            &["rule", "replace", "option", "mark", "counter", "define", "phase", "move", "use"];
        if pushes_out && !NAMED.contains(&kind(&statement)) {
            self.lines.retain(|line| kind(line) != kind(&statement) || self.drawn.contains(line));
        }
        for (_, line) in NEEDS.iter().filter(|(words, _)| format!("{statement}\n").contains(words)) {
            let opening = line.split('[').next().unwrap_or_default();
            if !self.lines.iter().any(|other| other.starts_with(opening)) {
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
            "row" => {
                let count = if self.board.is_two_sided() { self.board.half() } else { self.board.count() };
                self.expand(&vec!["[1|2|3|4|7]"; count].join(" "))
            }
            "seat" => self.random.pick(self.board.seats).to_string().to_lowercase(),
            "opponent" if self.board.seats.len() == 2 => "opponent".to_owned(),
            "opponent" => self.expand("the player [after|before] mover"),
            "chooses" => self.expand("[mover chooses|mover chooses|<opponent> may choose|chance chooses]"),
            "question" => {
                let (_, answers) = self.random.pick(QUESTIONS);
                self.expand(&format!("<chooses> {answers}"))
            }
            "library" => {
                let lines = include_str!("../../library/standard.rules").lines();
                let named =
                    lines.filter_map(|line| line.strip_prefix("rule ").or(line.strip_prefix("move ")));
                self.random
                    .pick(&named.filter_map(|rest| rest.split(' ').next()).collect::<Vec<_>>())
                    .to_owned()
            }
            "stops" => self.stops(),
            _ => panic!("no piece is called {name}"),
        }
    }

    /// Some houses and stores in any order, as the stops of a path.
    fn stops(&mut self) -> String {
        let mut stops: Vec<_> = self.board.houses().map(|house| self.board.name(house)).collect();
        stops.extend(self.board.seats.iter().map(|seat| format!("{seat}'s store").to_lowercase()));
        let count = stops.len() - self.random.below(stops.len() / 2);
        let mut next = || stops.swap_remove(self.random.below(stops.len()));
        (0..count).map(|_| next()).collect::<Vec<_>>().join(", ")
    }
}

/// A statement's first word.
fn kind(line: &str) -> &str {
    line.split(' ').next().unwrap_or_default()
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
