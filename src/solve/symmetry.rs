//! Whether rules treat South and North alike.
//!
//! Naming a side or a house does not, and nor does anything whose result hangs on the order in which
//! the engine goes through the players or the houses.

use crate::rules::{Action, Definition, Houses, Moment, Number, Part, Place, Who};

pub fn holds(game: &Definition, parts: &[Part]) -> bool {
    let reads_capturer = parts.iter().any(|part| matches!(part, Part::Who(Who::Capturer)));
    let notices_order = reads_capturer || game.rules_at(Moment::Capture).next().is_some();
    game.has_mirrored_paths()
        && !parts.iter().any(|&part| is_one_sided(part, reads_capturer))
        && game.rules.iter().flat_map(|rule| rule.steps()).all(|step| {
            let is_for_each = Part::Action(&step.action).any(&|part| matches!(part, Part::Who(Who::Each)));
            !is_for_each || (step.is_sweep() && !notices_order)
        })
}

fn is_one_sided(part: Part, reads_capturer: bool) -> bool {
    match part {
        Part::Who(who) => matches!(who, Who::Seat(_) | Who::Starter | Who::Winner | Who::Loser),
        Part::Houses(houses) => matches!(houses, Houses::Named(_) | Houses::End { .. }),
        Part::Number(number) => matches!(number, Number::RoundsWon(_)),
        Part::Action(Action::Capture { by, houses, .. }) => {
            reads_capturer && !houses.is_single() && !is_one_player(by)
        }
        Part::Action(Action::Transfer { to: Place::Houses(houses), .. }) => !houses.is_single(),
        Part::Action(Action::Share { rest, .. }) => !is_one_player(rest),
        _ => false,
    }
}

/// Somebody, and the same for every house.
fn is_one_player(who: &Who) -> bool {
    matches!(who, Who::Mover | Who::Opponent | Who::Capturer | Who::LastMover)
}
