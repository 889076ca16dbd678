//! Words that read as one thing and would run as another.
//!
//! One that cannot mean what it says is an error with the right words. One that does something, though
//! perhaps not what was meant, is a warning that says what it does and how to say the other thing.

mod game;
mod steps;
mod words;

use super::Resolver;
use crate::{
    diagnostic::{Code, Diagnostic, source::Span},
    lang::{
        lint::Doubt,
        tree::{self, Phrase},
    },
    rules::*,
};

fn warning(span: &Span, message: impl Into<String>, label: &str, help: impl Into<String>) -> Diagnostic {
    Diagnostic::warning(Code::Misleading, message).label(span, label).help(help)
}

fn mentions(part: Part, wanted: &Houses) -> bool {
    part.any(&|part| matches!(part, Part::Houses(houses) if houses == wanted))
}

/// The houses of a capture that says `each` or `every`, or is otherwise of all that fit a description.
pub fn each_house(step: &tree::Step) -> Option<&Phrase<tree::Houses>> {
    let tree::Action::Deed(_, deed) = &*step.action else { return None };
    let tree::Deed::Capture { houses, forfeit: None, .. } = &**deed else { return None };
    matches!(**houses, tree::Houses::Described { .. }).then_some(houses)
}

impl Resolver<'_> {
    fn doubt(&mut self, warning: Diagnostic) {
        self.doubts.push(Doubt { warning, about: self.rule_name.clone() });
    }
}
