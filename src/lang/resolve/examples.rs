//! `example` blocks. Their moves and positions stay text until `sow test` plays them.

use super::{Resolver, Scope};
use crate::{lang::tree, rules::*};

impl Resolver<'_> {
    pub(super) fn example(&mut self, example: &tree::Example, rules: &[String]) -> Example {
        self.scope = Scope { place: "in an example", ..Scope::at(Moment::BetweenMoves) };
        let steps = example
            .steps
            .iter()
            .map(|step| ExampleStep { kind: self.example_step(step, rules), span: step.span.clone() });
        Example { title: example.title.to_string(), steps: steps.collect(), span: example.title.span.clone() }
    }

    fn example_step(&mut self, step: &tree::ExampleStep, rules: &[String]) -> ExampleKind {
        use tree::ExampleStep as Said;
        match step {
            Said::Plain(kind) => kind.clone(),
            // Its length is judged when it is run, as `--set` may change the board but not the examples.
            Said::Houses(list) => ExampleKind::Houses(self.seed_counts(list)),
            Said::Stores(counts) => {
                ExampleKind::Stores(counts.iter().map(|count| self.seeds(count)).collect())
            }
            Said::Round(round) => ExampleKind::Round(self.number(round).constant().unwrap_or(1) as u32),
            Said::Fired(name, has_fired) => {
                self.need_known(name, "rule", rules.into());
                if *has_fired {
                    ExampleKind::Fired(name.to_string())
                } else {
                    ExampleKind::NotFired(name.to_string())
                }
            }
            Said::Winner(player) => ExampleKind::Winner(player.as_ref().map(|player| self.seat(player))),
            Said::ToMove(player) => ExampleKind::ToMove(player.as_ref().map(|player| self.seat(player))),
            Said::ChanceToMove => ExampleKind::ToMove(Some(Seat::Chance)),
            Said::Holds(test) => {
                self.named.clear();
                let condition = self.condition(test);
                // A state keeps these only as far as the rules need them.
                let untracked = Reads::MOVE_NUMBER | Reads::QUIET_MOVES | Reads::CAPTURER | Reads::LAST_MOVER;
                let is_known = !Part::Condition(&condition).reads().intersects(untracked);
                self.need(
                    is_known,
                    &test.span,
                    "`expect position` shows what the game remembers of its past",
                );
                ExampleKind::Holds(condition)
            }
        }
    }
}
