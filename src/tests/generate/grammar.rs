//! Writes statements from `grammar/rules.pest` itself, so that a new construct is drawn on with no further work.

use std::{
    collections::HashMap,
    ptr,
    sync::{LazyLock, OnceLock},
};

use pest_meta::{
    ast::{Expr, Rule, RuleType},
    parser,
};

use super::{QUESTIONS, Writer};
use crate::lang::syntax::words::is_keyword;

const LONGEST: usize = 36;
/// How much less likely each further rule makes a way to a wanted part.
const DETOUR: f64 = 0.6;

/// Phrases that stand for a rule half of the time, so that statements stay short and have some effect.
/// `HERE` is `the house`, where there is one.
const PLAIN: &[(&str, &str)] = &[
    ("number", "<integer>"),
    ("quantity", "<integer>"),
    ("player", "[mover|mover|<opponent>|capturer]"),
    ("houses", "[HERE|HERE|houses after HERE|own houses|opposing houses|own houses holding 1]"),
    ("seat", "<seat>"),
    ("seed_row", "<row>"),
    ("counts", "[0|1|2|3|odd|2 or more|$ripe]"),
    ("action", "[mover|mover|<opponent>] captures [HERE|1 seed from own houses|opposing houses holding 2]"),
];

/// A template for each of the grammar's tokens.
const TOKENS: &[(&str, &str)] = &[
    ("integer", "<integer>"),
    ("house_name", "<house>"),
    ("house_range", "<house>[||..<house>]"),
    ("text", "\"[Wild|kalah]\""),
    ("variant_name", "[kalah|abapa|adi]"),
    ("code_name", "[never_fired|never_holds]"),
    ("rest_of_line", "[<house>|1-2-3-4-0-0-S]"),
    ("apostrophe_s", "'s"),
    ("SOI", ""),
    ("EOI", ""),
];

/// The rules that write phrases: not tokens, nor those that are only looked ahead for.
static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let pairs = parser::parse(parser::Rule::grammar_rules, include_str!("../../../grammar/rules.pest"));
    let mut rules = parser::consume_rules(pairs.unwrap()).unwrap();
    rules.retain(|rule| matches!(rule.ty, RuleType::Normal | RuleType::Silent));
    let written: Vec<_> = rules.iter().flat_map(|rule| all_parts(&rule.expr)).cloned().collect();
    rules.retain(|rule| rule.name.ends_with("_line") || written.contains(&Expr::Ident(rule.name.clone())));
    rules
});

fn rule(name: &str) -> Option<&'static Expr> {
    RULES.iter().find(|rule| rule.name == name).map(|rule| &rule.expr)
}

/// What an expression writes, one after another or one instead of another.
fn parts(expr: &Expr) -> Vec<&Expr> {
    match expr {
        Expr::Choice(one, other) => [&**one, other]
            .into_iter()
            .flat_map(|arm| if matches!(arm, Expr::Choice(..)) { parts(arm) } else { vec![arm] })
            .collect(),
        Expr::Seq(first, second) => vec![first, second],
        Expr::Opt(inner) | Expr::Rep(inner) | Expr::RepOnce(inner) => vec![inner],
        _ => Vec::new(),
    }
}

fn all_parts(expr: &Expr) -> Vec<&Expr> {
    std::iter::once(expr).chain(parts(expr).into_iter().flat_map(all_parts)).collect()
}

fn has_word(expr: &Expr, word: &str) -> bool {
    expr.iter_top_down().any(|part| matches!(part, Expr::Ident(name) if name == word))
}

/// One alternative of the grammar, or something that may be left out.
#[derive(Clone, Copy)]
pub struct Construct {
    pub rule: &'static str,
    pub expr: &'static Expr,
}

impl PartialEq for Construct {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.expr, other.expr)
    }
}

pub static CONSTRUCTS: LazyLock<Vec<Construct>> = LazyLock::new(|| {
    let of = |rule: &'static Rule| {
        let forks = all_parts(&rule.expr)
            .into_iter()
            .filter(|expr| !matches!(expr, Expr::Seq(..) | Expr::RepOnce(_)));
        forks.flat_map(parts).map(|expr| Construct { rule: &rule.name, expr })
    };
    RULES.iter().flat_map(of).collect()
});

impl Construct {
    pub fn wanted(self) -> &'static Wanted {
        static WANTED: LazyLock<Vec<OnceLock<Wanted>>> =
            LazyLock::new(|| CONSTRUCTS.iter().map(|_| OnceLock::new()).collect());
        WANTED[CONSTRUCTS.iter().position(|it| *it == self).unwrap()].get_or_init(|| Wanted::new(self))
    }

    /// The innermost one in a rule that has this word.
    pub fn with(rule: &str, word: &str) -> Self {
        let fitting = CONSTRUCTS.iter().filter(|it| it.rule == rule && has_word(it.expr, word));
        *fitting.min_by_key(|it| it.expr.iter_top_down().count()).unwrap()
    }
}

/// A construct that a statement is to have, and how near each rule is to it.
pub struct Wanted {
    expr: &'static Expr,
    nearness: HashMap<&'static str, f64>,
}

impl Wanted {
    fn new(construct: Construct) -> Self {
        let mut wanted = Self { expr: construct.expr, nearness: HashMap::new() };
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for rule in RULES.iter().rev() {
                let nearness = wanted.nearness(&rule.expr);
                has_changed |= wanted.nearness.insert(&rule.name, nearness) != Some(nearness);
            }
        }
        wanted
    }

    /// Zero if there is no way to it.
    fn nearness(&self, expr: &Expr) -> f64 {
        match expr {
            _ if ptr::eq(expr, self.expr) => 1.0,
            Expr::Ident(name) => self.nearness.get(name.as_str()).map_or(0.0, |nearness| DETOUR * nearness),
            Expr::Choice(one, other) | Expr::Seq(one, other) => self.nearness(one).max(self.nearness(other)),
            Expr::Opt(inner) | Expr::Rep(inner) | Expr::RepOnce(inner) => self.nearness(inner),
            _ => 0.0,
        }
    }
}

#[derive(Default)]
pub struct Statement {
    words: Vec<String>,
    /// The rule of the grammar that is being written.
    within: &'static str,
    pub constructs: Vec<Construct>,
}

impl Statement {
    pub fn text(&self) -> String {
        self.words.join(" ").replace(" 's", "'s")
    }

    fn has(&self, word: &str) -> bool {
        self.words.iter().any(|other| other.split(' ').any(|other| other.starts_with(word)))
    }

    fn here(&self) -> &'static str {
        const IN_MOVE: &[&str] = &[
            "skip",
            "leave",
            "sow ",
            "choosing",
            "lands",
            "makes",
            "made",
            "endless",
            "move begins",
            "lap begins",
            "move ends",
        ];
        let text = self.text();
        if IN_MOVE.iter().any(|words| text.contains(words)) { "the house" } else { "own houses" }
    }

    /// Whether a keyword can come next. It spares the checker the commonest nonsense.
    fn may_say(&self, keyword: &str) -> bool {
        let last = self.words.last().map_or("", String::as_str);
        match keyword {
            "May" => last != "chance",
            "After" if self.within == "clause" => self.has("choosing"),
            "Chance" => ["{", "\n", "then", "expect"].contains(&last),
            "It" => self.has("where"),
            "Chosen" | "Answer" => self.has("{") && !self.has("choosing"),
            "Require" | "Prefer" => self.has("choosing"),
            _ => true,
        }
    }
}

impl Writer {
    /// A statement, with its block, that has all that is wanted. `None` if this try led nowhere.
    pub(super) fn statement(&mut self, wanted: &[&Wanted]) -> Option<Statement> {
        let (mut out, head) = (Statement::default(), rule("top_line")?);
        let (in_head, mut in_block): (Vec<_>, Vec<_>) =
            wanted.iter().copied().partition(|it| it.nearness(head) > 0.0);
        self.write(head, in_head, &mut out)?;
        while out.has("{") && !out.has("}") {
            let line = rule(if out.has("example") { "example_line" } else { "rule_line" })?;
            out.words.push("\n".to_owned());
            self.write(line, std::mem::take(&mut in_block), &mut out)?;
            if !out.has("}") && self.random.chance(70) {
                out.words.push("\n}".to_owned());
                break;
            }
        }
        in_block.is_empty().then_some(out)
    }

    fn write(&mut self, expr: &'static Expr, mut wanted: Vec<&Wanted>, out: &mut Statement) -> Option<()> {
        wanted.retain(|it| !ptr::eq(it.expr, expr));
        match expr {
            _ if out.words.len() > LONGEST || wanted.iter().any(|it| it.nearness(expr) == 0.0) => {
                return None;
            }
            Expr::Choice(..) => {
                let arms = parts(expr);
                let weights = arms.iter().map(|arm| wanted.iter().map(|it| it.nearness(arm)).product());
                let arm = arms[self.random.weighted(weights.collect())?];
                self.take(arm, wanted, out)?;
            }
            Expr::Seq(first, second) => {
                let goes_first = |it: &&Wanted| {
                    self.random.weighted(vec![it.nearness(first), it.nearness(second)]) == Some(0)
                };
                let (sooner, later) = wanted.into_iter().partition(goes_first);
                self.write(first, sooner, out)?;
                self.write(second, later, out)?;
            }
            Expr::Opt(_) | Expr::Rep(_) if wanted.is_empty() && self.random.chance(85) => {}
            Expr::Opt(inner) => self.take(inner, wanted, out)?,
            Expr::Rep(inner) | Expr::RepOnce(inner) => {
                self.take(inner, wanted, out)?;
                while self.random.chance(20) {
                    self.take(inner, Vec::new(), out)?;
                }
            }
            Expr::Ident(name) if !out.may_say(name) => return None,
            Expr::Ident(name) if name == "action" && out.has("choosing") => {
                let bars = parts(rule(name)?).into_iter().find(|arm| has_word(arm, "Require"))?;
                self.take(bars, wanted, out)?;
            }
            Expr::Ident(name) if name == "deed" && out.words.last().is_some_and(|word| word == "chance") => {
                let chooses = parts(rule(name)?).into_iter().find(|arm| has_word(arm, "Chooses"))?;
                self.take(chooses, wanted, out)?;
            }
            Expr::Ident(name) if name == "number" && out.words.last().is_some_and(|word| word == "up") => {
                out.words.push(wanted.is_empty().then(|| self.expand("[2|2|3]"))?);
            }
            Expr::Ident(name) if name == "steps" => {
                let start = out.words.len();
                self.write(rule(name)?, wanted, out)?;
                let steps = out.words[start..].join(" ");
                for (_, answers) in QUESTIONS.iter().filter(|(words, _)| steps.contains(words)) {
                    let end = "[, then|, then|, then| if mover's store is even, then]";
                    out.words.insert(start, self.expand(&format!("<chooses> {answers}{end}")));
                }
            }
            Expr::Ident(name) => {
                let is_plain = wanted.is_empty() && self.random.chance(50);
                let mut templates = TOKENS.iter().chain(PLAIN.iter().filter(|_| is_plain));
                match (templates.find(|(of, _)| of == name), rule(name)) {
                    (Some((_, template)), _) => {
                        let words = self.expand(template).replace("HERE", out.here());
                        out.words.extend((!words.is_empty()).then_some(words));
                    }
                    (None, Some(inner)) => {
                        let outer = std::mem::replace(&mut out.within, name);
                        self.write(inner, wanted, out)?;
                        out.within = outer;
                    }
                    _ if name == "name" => out.words.push(self.name(out)),
                    _ if name == "option_use" => out.words.push(self.expand(match out.within {
                        "clause" => "[$flag|$rich]",
                        "houses" => "$prey",
                        "action" => "$harvest",
                        _ => "[$seeds|$width|$few]",
                    })),
                    _ if is_keyword(name) => out.words.push(name.to_lowercase()),
                    _ => panic!("the generator has no template for the token `{name}`"),
                }
            }
            Expr::Str(sign) => out.words.push(sign.clone()),
            Expr::PosPred(_) | Expr::NegPred(_) => {}
            _ => panic!("the generator cannot write `{expr}`"),
        }
        Some(())
    }

    fn take(&mut self, expr: &'static Expr, wanted: Vec<&Wanted>, out: &mut Statement) -> Option<()> {
        out.constructs.push(Construct { rule: "", expr });
        self.write(expr, wanted, out)
    }

    /// A name of the kind that these words call for.
    fn name(&mut self, before: &Statement) -> String {
        let template = match before.text().split(' ').rev().collect::<Vec<_>>()[..] {
            ["move"] => return format!("go_{}", self.lines.len()),
            ["as", ..] if before.within == "import" => return format!("used{}", before.words.len()),
            _ if before.within == "import" => "[<library>|<library>|capture]",
            _ if before.within == "answers" => return format!("say_{}", before.words.len()),
            _ if before.within == "clause" => "[keep|risk]",
            ["during", ..] => "early",
            ["define" | "phase", ..] => "drawn",
            ["rule"] => return format!("r{}", self.lines.len()),
            ["rule" | "before" | "in", ..] => return self.random.pick(&self.rules),
            ["mark"] => "[spare|claimed|closed]",
            ["counter" | "option"] => "spare",
            ["set"] => "seeds",
            ["counter", whose, ..] if whose == "their" || whose.ends_with("'s") => "tally",
            ["counter", ..] => "pot",
            _ => "[red|red|blue]",
        };
        self.expand(template)
    }
}
