//! Runs a file's `example` blocks.

use std::collections::HashSet;

use crate::{
    diagnostic::{Code, Diagnostic},
    engine::{Event, State},
    game::{Game, Rules, notation},
    render::{drawing, evidence, narration::Narrator},
    rules::{Example, ExampleKind, ExampleStep, Seat},
};

/// Plays an example, and reports the first line at which it goes wrong. After the first line of
/// the help come boards, which should be shown without wrapping.
pub fn run(rules: &Rules, example: &Example) -> Result<(), Diagnostic> {
    let mut run = Run { game: rules.start(), is_set_up: false, fired: HashSet::new(), story: Vec::new() };
    example.steps.iter().try_for_each(|step| run.step(step, &example.title))
}

struct Run {
    game: Game,
    is_set_up: bool,
    /// The rules that fired during the latest `play` line.
    fired: HashSet<usize>,
    /// The narration of the latest move.
    story: Vec<String>,
}

impl Run {
    fn step(&mut self, step: &ExampleStep, title: &str) -> Result<(), Diagnostic> {
        let rules = self.game.rules().clone();
        let here = |error: Diagnostic| error.label(&step.span, format!("in the example \"{title}\""));
        match &step.kind {
            ExampleKind::From(position) => {
                self.game =
                    rules.start_from(position).map_err(|error| here(error.diagnostics()[0].clone()))?;
                self.is_set_up = true;
                Ok(())
            }
            ExampleKind::Play(moves) => self.play(&rules, moves).map_err(|error| {
                let help = [error.advice().unwrap_or_default(), self.evidence(&rules, &step.kind)];
                here(error.help(help.join("\n")))
            }),
            expected => match self.compare(&rules, expected) {
                (wanted, found) if wanted == found => Ok(()),
                (wanted, found) => {
                    let error = Diagnostic::error(
                        Code::ExampleFailed,
                        format!("the example \"{title}\" expects {wanted}"),
                    );
                    Err(error
                        .label(&step.span, format!("found {found}"))
                        .help(format!("mend the rule or the example\n{}", self.evidence(&rules, expected))))
                }
            },
        }
    }

    fn play(&mut self, rules: &Rules, moves: &str) -> Result<(), Diagnostic> {
        self.fired.clear();
        for text in notation::split(&rules.definition().board, moves).into_iter().map(|range| &moves[range]) {
            if !std::mem::replace(&mut self.is_set_up, true) {
                self.game = Game::for_moves(rules, None, Some(text)).unwrap_or_else(|_| rules.start());
            }
            let (choice, mut narrator) = (self.game.read_move(text)?, Narrator::new(rules));
            self.game.make_watched(choice, &mut |event, state| {
                if let Event::Fired(rule) | Event::Barred { rule, .. } = event {
                    self.fired.insert(rule);
                }
                narrator.see(event, state);
            });
            self.story = evidence::story(text, narrator.finish());
        }
        Ok(())
    }

    /// What was expected and what is so, in the same words.
    fn compare(&self, rules: &Rules, expected: &ExampleKind) -> (String, String) {
        let game = &self.game;
        let both = |words: &dyn Fn(&str) -> String, wanted: &str, found: &str| (words(wanted), words(found));
        let player = |player: Option<Seat>| player.map_or("nobody".to_owned(), |player| player.to_string());
        let verdict = |wanted: String, is_so: bool, otherwise: &str| {
            (wanted.clone(), if is_so { wanted } else { otherwise.to_owned() })
        };
        match expected {
            ExampleKind::Houses(houses) => [houses, game.houses()]
                .map(|houses| drawing::counts(&game.rules().definition().board, houses))
                .into(),
            ExampleKind::Stores(stores) => [stores, game.all_stores()]
                .map(|stores| {
                    stores.iter().fold("stores".to_owned(), |text, seeds| format!("{text} {seeds}"))
                })
                .into(),
            ExampleKind::Legal(moves) => {
                let mut wanted: Vec<_> = notation::split(&rules.definition().board, moves)
                    .into_iter()
                    .map(|at| &moves[at])
                    .collect();
                let found = game.legal_moves();
                wanted.sort_by_key(|name| found.iter().position(|legal| legal == name));
                both(&|moves| format!("the legal moves {moves}"), &wanted.join(" "), &found.join(" "))
            }
            ExampleKind::Position(position) => (position.trim().to_owned(), game.position()),
            ExampleKind::Round(round) => [*round, game.round()].map(|round| format!("round {round}")).into(),
            ExampleKind::Fired(name) | ExampleKind::NotFired(name) => {
                let has_fired = self.fired.iter().any(|&rule| rules.definition().rules[rule].name == *name);
                match expected {
                    ExampleKind::Fired(_) => {
                        verdict(format!("the rule `{name}` to fire"), has_fired, "that it did not")
                    }
                    _ => verdict(format!("the rule `{name}` not to fire"), !has_fired, "that it did"),
                }
            }
            ExampleKind::Holds(condition) => {
                let (engine, state) = (rules.engine(), game.state());
                let condition = engine.plan.condition(rules.definition(), state.mover, condition);
                verdict("this to hold".to_owned(), engine.holds(&condition, state), "that it does not")
            }
            ExampleKind::ToMove(wanted) => {
                both(&|who| format!("{who} to move"), &player(*wanted), &player(game.seat_to_move()))
            }
            ExampleKind::Winner(wanted) => match game.outcome().filter(|outcome| !outcome.unfinished) {
                Some(outcome) => {
                    both(&|who| format!("a win for {who}"), &player(*wanted), &player(outcome.winning_seat))
                }
                None => {
                    (format!("a win for {}", player(*wanted)), "that the game has no result yet".to_owned())
                }
            },
            ExampleKind::From(_) | ExampleKind::Play(_) => Default::default(),
        }
    }

    /// The expected board beside the actual one, and the story of the last move.
    fn evidence(&self, rules: &Rules, expected: &ExampleKind) -> String {
        let (definition, actual) = (rules.definition(), self.game.state());
        let count = definition.board.count();
        let with = |from: usize, counts: &[u16]| {
            let mut state = actual.clone();
            state.seeds[from..from + counts.len()].copy_from_slice(counts);
            state
        };
        let wanted: Option<State> = match expected {
            ExampleKind::Houses(houses) if houses.len() == count => Some(with(0, houses)),
            ExampleKind::Stores(stores) => Some(with(count, stores)),
            ExampleKind::Position(position) => {
                rules.start_from(position).ok().map(|game| game.state().clone())
            }
            _ => None,
        };
        evidence::boards(definition, wanted.as_ref(), actual, &self.story)
    }
}
