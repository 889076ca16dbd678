//! Reads `example` blocks. Their moves and positions stay text until `sow test` plays them.

use super::reader::{Context, Reader, name_of, unquoted};
use crate::{
    limits,
    rules::*,
    syntax::{Kind, Node, Statement},
};

impl Reader<'_> {
    pub fn example(&mut self, statement: &Statement, rules: &[String]) -> Example {
        self.context = Context::setting("in an example", false);
        let step =
            |line: &Node| ExampleStep { kind: self.example_step(line, rules), span: line.span.clone() };
        let (steps, title) = (statement.body.iter().map(step).collect(), &statement.head.children[1]);
        Example { title: unquoted(title).to_owned(), steps, span: title.span.clone() }
    }

    fn example_step(&mut self, line: &Node, rules: &[String]) -> ExampleKind {
        let (second, last) = (&line.children[1], &line.children[line.children.len() - 1]);
        let rest = last.text().to_owned();
        let mut seeds =
            |count: &Node| self.constant(count, 0..=limits::SEEDS as i32, "seeds").unwrap_or(0) as u16;
        match (line.form(), second.kind) {
            (Kind::From, _) => ExampleKind::From(rest),
            (Kind::Play, _) => ExampleKind::Play(rest),
            // Its length is judged when it is run, as `--set` may change the board but not the examples.
            (_, Kind::seed_list) => {
                ExampleKind::Houses(second.children.iter().flat_map(|row| &row.children).map(seeds).collect())
            }
            (_, Kind::Stores) => ExampleKind::Stores([seeds(&line.children[2]), seeds(last)]),
            (_, Kind::Legal) => ExampleKind::Legal(rest),
            (_, Kind::Position) => ExampleKind::Position(rest),
            (_, Kind::Round) => ExampleKind::Round(self.integer(last) as u32),
            (_, Kind::Rule) => {
                if !rules.contains(&name_of(last)) {
                    self.unknown(&last.span, "rule", rules);
                }
                ExampleKind::Fired(name_of(last))
            }
            _ if line.has(Kind::Wins) => ExampleKind::Winner(second.text().parse().ok()),
            _ => ExampleKind::ToMove(second.text().parse().ok()),
        }
    }
}
