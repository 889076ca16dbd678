//! Options, marks and counters that make no difference to the game.

use super::{Doubt, Origins};
use crate::{
    diagnostic::{Code, Diagnostic, source::Span},
    rules::*,
};

pub fn unused(game: &Definition, origins: &Origins) -> Vec<Doubt> {
    let parts = game.parts();
    let mut doubts = Vec::new();
    // What a parent declares and the child no longer needs is no fault of either.
    let mut report = |kind: &str, name: &str, span: &Span, usage: String| {
        if span.same_file(&game.span) {
            let warning = Diagnostic::warning(Code::Unused, format!("the {kind} `{name}` is never used"));
            let warning = warning.label(span, "this makes no difference to the game");
            let help = format!("use it, as in `{usage}`, or take this line out");
            doubts.push(Doubt { warning: warning.help(help), about: Some(name.to_owned()) });
        }
    };
    for GameOption { name, span, value, .. } in game.options.iter().filter(|option| !option.is_used) {
        let usage = match value {
            Value::Flag(_) => format!("... if ${name}"),
            Value::Number(_) => format!("... is ${name} or more"),
        };
        report("option", name, origins.set_line(name).unwrap_or(span), usage);
    }
    for Mark { name, span, .. } in &game.marks {
        if !parts.iter().any(|part| matches!(part, Part::Property(Property::Marked(read)) if read == name)) {
            report("mark", name, span, format!("the house is marked {name}"));
        }
    }
    for Counter { name, span, for_each_player, .. } in &game.counters {
        if !parts.iter().any(|part| matches!(part, Part::Number(Number::Counter(read)) if read.name == *name))
        {
            let whose = if *for_each_player { "mover's " } else { "" };
            report("counter", name, span, format!("{whose}counter {name} is 3 or more"));
        }
    }
    doubts
}
