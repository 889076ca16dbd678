//! Named rules, and the actions that make sense at each moment.

use super::{Resolver, Scope};
use crate::{
    diagnostic::{Code, Diagnostic, source::Span},
    lang::{tree, tree::Phrase},
    rules::*,
};

impl Resolver<'_> {
    pub(super) fn rule(&mut self, line: &Span, rule: &tree::Rule) -> Rule {
        let tree::Rule { name, before, trigger, when, lines } = rule;
        let (moment, uses) =
            (trigger.as_ref().map_or(Moment::BetweenMoves, |words| words.moment), self.uses.len());
        self.scope = Scope::at(moment);
        let mut conditions = trigger.as_ref().map_or(Vec::new(), |trigger| self.implied_by(trigger));
        conditions.push(self.guard(when));
        let times = trigger.as_ref().and_then(|trigger| trigger.times.as_ref());
        let times = times
            .map(|times| self.constant(times, 2..=100, "times that a position comes up").unwrap_or(2) as u32);
        let lines: Vec<Vec<_>> =
            lines.iter().map(|line| line.iter().map(|step| self.step(step, moment)).collect()).collect();
        for step in lines.iter().filter_map(|line| line.last()).filter(|step| step.chooses_several()) {
            let error = Diagnostic::error(
                Code::Ambiguous,
                "several houses are chosen, and only the last would be used",
            );
            let help = "the rest of the line is done for each: add `, then mover captures the chosen house`";
            self.report(error.label(&step.span, "nothing follows on this line").help(help));
        }
        if lines.is_empty() && !self.has_gaps() {
            let error =
                Diagnostic::error(Code::Missing, format!("the rule `{}` does nothing", name.span.text()));
            self.report(error.label(line, "no actions").help("put an action between its braces"));
        }
        let spans = trigger.iter().map(|trigger| &trigger.span).chain(when.iter().map(|when| &when.span));
        Rule {
            name: name.to_string(),
            moment,
            times,
            when: Condition::all(conditions),
            lines,
            options: self.uses[uses..].to_vec(),
            is_placed: before.is_some(),
            span: name.span.clone(),
            when_span: spans
                .cloned()
                .reduce(|first, last| first.until(&last))
                .unwrap_or_else(|| line.clone()),
        }
    }

    /// What "a passing seed makes 4 in an own house" says beyond "a seed lands".
    fn implied_by(&mut self, trigger: &tree::Trigger) -> Vec<Condition> {
        let of_house =
            |property| Condition::Houses(Quantifier::Some, Box::new(Houses::This), Box::new(property));
        let passing = trigger.is_passing.then(Condition::is_passing_seed);
        let makes = trigger.makes.as_ref().map(|counts| of_house(Property::Holding(self.counts(counts))));
        let lands = trigger.lands_in.as_ref().map(|place| match self.place(place) {
            Place::Store(whose) => Condition::SeedInStore(whose),
            Place::Houses(houses) => of_house(Property::Among(houses)),
            Place::Hand | Place::Away => Condition::Constant(false),
        });
        [passing, makes, lands].into_iter().flatten().collect()
    }

    fn step(&mut self, step: &Phrase<tree::Step>, moment: Moment) -> Step {
        let (guard, action) = (self.guard(&step.guard), self.action(&step.action));
        if let Some(help) = misfit(&action, moment) {
            self.need(false, &step.action.span, help);
        }
        self.scope.has_chosen |= action.effects().contains(Effects::CHOOSES);
        Step { action, guard, span: step.span.clone() }
    }

    fn action(&mut self, action: &tree::Action) -> Action {
        use tree::Action as Said;
        match action {
            Said::Plain(action) => action.clone(),
            Said::Require(test) => Action::Require(self.condition(test)),
            Said::Prefer(test) => Action::Prefer(self.condition(test)),
            Said::Relay(house) => Action::Relay(self.one_house(house)),
            Said::SowOn { house, starting_in } => {
                Action::SowOn { house: self.one_house(house), starting_in: *starting_in }
            }
            Said::Transfer { from, to, limit } => {
                Action::Transfer { from: self.place(from), to: self.place(to), limit: self.limit(limit) }
            }
            Said::Lift { houses, to, limit } => Action::Transfer {
                from: Place::Houses(self.targets(houses)),
                to: to.clone(),
                limit: self.limit(limit),
            },
            Said::Alter(action, houses) => action(self.targets(houses)),
            Said::Mark { name, houses, on } => {
                Action::Mark { name: self.mark(name), houses: self.targets(houses), on: *on }
            }
            Said::SetCounter(counter, value) => Action::SetCounter(self.counter(counter), self.number(value)),
            Said::AddToCounter(counter, more) => {
                Action::AddToCounter(self.counter(counter), self.number(more))
            }
            Said::Share { group, rest } => Action::Share {
                group: self.number_or_one(group),
                rest: rest.as_ref().map_or(Who::Nobody, |rest| self.player(rest)),
            },
            Said::Deed(player, deed) => self.deed(player, deed),
        }
    }

    fn deed(&mut self, player: &Phrase<tree::Player>, deed: &Phrase<tree::Deed>) -> Action {
        use tree::Deed as Said;
        // `owner` and `claimant` are then those of each house in turn.
        let house_by_house = |this: &mut Self| {
            this.within(Scope { has_house: true, ..this.scope }, |this| this.player(player))
        };
        match &**deed {
            Said::Capture { houses, limit, forfeit } => Action::Capture {
                by: house_by_house(self),
                houses: self.targets(houses),
                limit: self.limit(limit),
                forfeit: forfeit.as_ref().map(|forfeit| self.condition(forfeit)),
            },
            Said::CaptureAll => Action::CaptureAll(self.player(player)),
            Said::Claim(houses) => Action::Claim { by: house_by_house(self), houses: self.targets(houses) },
            Said::Own(houses) => Action::Own { by: house_by_house(self), houses: self.targets(houses) },
            Said::Choose { houses, times, with_direction, may_decline } => Action::Choose {
                by: self.player(player),
                houses: match houses {
                    Some(houses) => self.houses(houses),
                    None => self.this(&deed.span),
                },
                times: self.number_or_one(times),
                with_direction: *with_direction,
                may_decline: *may_decline,
            },
            Said::Buy { houses, until } => Action::Buy {
                by: self.player(player),
                houses: self.houses(houses),
                until: self.number(until),
            },
            Said::Refill { houses, from_right, seeds } => Action::Refill {
                by: self.player(player),
                houses: self.houses(houses),
                from_right: *from_right,
                seeds: self.number(seeds),
            },
            Said::Win => Action::Win(self.player(player)),
            Said::Lose => Action::Win(self.player(player).opponent()),
            Said::Start => Action::Start(self.player(player)),
        }
    }

    fn limit(&mut self, limit: &Option<Phrase<tree::Number>>) -> Option<Number> {
        limit.as_ref().map(|limit| self.number(limit))
    }
}

/// Where an action does belong, if not at this moment. These limits are also why a move always ends.
fn misfit(action: &Action, moment: Moment) -> Option<&'static str> {
    use Moment::*;
    let only = |moments: &[Moment], help| (!moments.contains(&moment)).then_some(help);
    let never = |moments: &[Moment], help| moments.contains(&moment).then_some(help);
    match action {
        Action::Require(_) | Action::Prefer(_) => {
            only(&[Choosing], "it belongs in a rule `when choosing a move`")
        }
        _ if moment == Choosing => {
            Some("only `require` and `prefer` can; to act first, use `when a move begins`")
        }
        Action::Relay(_) | Action::SowOn { .. } => {
            only(&[MoveBegins, LastSeed], "a lap starts `when a move begins` or `when the last seed lands`")
        }
        Action::Transfer { to: Place::Hand, .. } => only(
            &[MoveBegins, LapBegins, LastSeed],
            "seeds are picked up when a move begins, when a lap begins or when the last seed lands",
        ),
        Action::Transfer { from: Place::Hand, .. } | Action::MoveAgain => {
            (!moment.is_in_move()).then_some("it belongs in a rule for a moment of the move")
        }
        Action::Turn(_) | Action::EndMove => (!moment.is_in_move() || moment == MoveEnds)
            .then_some("it belongs in a rule for a moment of the sowing"),
        Action::Choose { .. } | Action::Buy { .. } => never(
            &[Capture, GameEnds],
            "put the choice in the rule that makes the capture, or that ends the game",
        ),
        Action::Pass => only(&[NoMove, BetweenMoves], "it belongs in a rule `when there is no move`"),
        Action::Start(_) | Action::ResetBoard => {
            only(&[NextRound], "it belongs in a rule `when setting up the next round`")
        }
        Action::EndRound => never(&[RoundEnds, NextRound, GameEnds], "the round is over already"),
        Action::EndGame => never(&[GameEnds], "the game is over already"),
        Action::Capture { .. } | Action::CaptureAll(_) | Action::Transfer { .. } | Action::Share { .. } => {
            None
        }
        Action::Claim { .. }
        | Action::Unclaim(_)
        | Action::Own { .. }
        | Action::Close(_)
        | Action::Open(_) => None,
        Action::Mark { .. } | Action::SetCounter(..) | Action::AddToCounter(..) => None,
        Action::Refill { .. } | Action::Win(_) => None,
    }
}
