//! Short names for the mechanics of a game, worked out from its rules.

use super::*;

type Test = fn(&Definition) -> bool;

const MECHANICS: &[(&str, Test)] = &[
    ("single-lap", |game| !game.does(Effects::FILLS_HAND)),
    ("relay", |game| game.does(Effects::FILLS_HAND)),
    ("private-circuits", |game| game.paths[0].len() <= game.board.half() + 2 && game.board.half() > 2),
    ("uneven-start", |game| game.start.iter().any(|&seeds| seeds != game.start[0])),
    ("starter-by-lot", |game| game.first.is_none()),
    ("clockwise", |game| game.directions.iter().all(|sow| sow.value == Sowing::Fixed(Direction::Clockwise))),
    ("chosen-direction", |game| game.directions.iter().any(|sow| sow.value == Sowing::EitherWay)),
    ("split-direction", |game| game.directions.len() > 1),
    ("reversing", |game| game.actions().any(|action| *action == Action::Turn(None))),
    ("store-sown", |game| game.sows_stores()),
    ("skipping", |game| !game.skips.is_empty()),
    ("leave-one", |game| !game.leaves.is_empty()),
    ("capture-before-sowing", |game| captures(game, Moment::MoveBegins, |_| true)),
    ("capture-in-passing", |game| captures(game, Moment::Seed, |_| true)),
    ("last-seed-capture", |game| captures(game, Moment::LastSeed, |_| true)),
    ("capture-across", |game| {
        let across = |part: Part| {
            matches!(part, Part::Houses(Houses::Related(Relation::Facing | Relation::InLine, _)))
        };
        [Moment::MoveBegins, Moment::LastSeed].into_iter().any(|moment| captures(game, moment, across))
    }),
    ("chain", |game| mentions(game, |part| matches!(part, Part::Houses(Houses::Chain { .. })))),
    ("sown-back-in", |game| {
        game.actions().any(|action| matches!(action, Action::Transfer { to: Place::Hand, .. }))
    }),
    ("forfeited-capture", |game| {
        game.actions().any(|action| matches!(action, Action::Capture { forfeit: Some(_), .. }))
    }),
    ("extra-turn", |game| game.does(Effects::MOVES_AGAIN)),
    ("feeding", |game| {
        mentions(game, |part| matches!(part, Part::Condition(Condition::After(Horizon::Move, _))))
    }),
    ("last-resort-moves", |game| game.actions().any(|action| matches!(action, Action::Prefer(_)))),
    ("opening-rule", |game| game.reads().contains(Reads::MOVE_NUMBER)),
    ("passing", |game| game.does(Effects::PASSES)),
    ("choice-in-move", |game| game.does(Effects::CHOOSES)),
    ("claimed-houses", Definition::has_claims),
    ("closed-houses", Definition::has_closings),
    ("repetition", |game| game.rules_at(Moment::Repetition).next().is_some()),
    ("rounds", Definition::has_rounds),
    ("territory", Definition::has_owners),
    ("buying", |game| game.actions().any(|action| matches!(action, Action::Buy { .. }))),
    ("reserve", |game| game.board.has_reserves),
    ("chance", Definition::has_chance),
    ("named-moves", |game| game.rules_at(Moment::NamedMove).next().is_some()),
    ("swap", |game| game.does(Effects::SWAPS)),
    ("ring", |game| game.board.shape == Shape::Ring),
    ("solitaire", |game| game.board.seats.len() == 1),
    ("many-players", |game| game.board.seats.len() > 2),
    ("outright-win", |game| !game.scores_decide()),
];

/// Every name that [`of`] can give.
pub fn names() -> Vec<&'static str> {
    MECHANICS.iter().map(|(name, _)| *name).collect()
}

pub fn of(game: &Definition) -> Vec<&'static str> {
    MECHANICS.iter().filter(|(_, test)| test(game)).map(|(name, _)| *name).collect()
}

fn mentions(game: &Definition, test: impl Fn(Part) -> bool) -> bool {
    game.parts().into_iter().any(test)
}

fn captures(game: &Definition, moment: Moment, test: impl Fn(Part) -> bool) -> bool {
    let mut steps = game.rules_at(moment).flat_map(Rule::steps);
    steps
        .any(|step| matches!(&step.action, Action::Capture { houses, .. } if Part::Houses(houses).any(&test)))
}
