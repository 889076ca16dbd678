//! Named rules, and the actions that make sense at each moment.

use super::{Resolver, Scope};
use crate::{
    diagnostic::{Code, Diagnostic, source::Span},
    lang::{tree, tree::Phrase},
    rules::*,
};

impl Resolver<'_> {
    pub(super) fn rule(&mut self, line: &Span, rule: &tree::Rule) -> Rule {
        let mistakes = self.diagnostics.len();
        (self.needs_that, self.rule_name) = (false, Some(rule.name.to_string()));
        let mut resolved = self.rule_binding(line, rule, false);
        if self.needs_that {
            self.diagnostics.truncate(mistakes);
            resolved = self.rule_binding(line, rule, true);
        }
        self.doubt_rule(rule, &resolved);
        resolved
    }

    /// If it `binds_either`, its `either player` and the words that refer back to it are all one player.
    fn rule_binding(&mut self, line: &Span, rule: &tree::Rule, binds_either: bool) -> Rule {
        let tree::Rule { name, before, trigger, when, says_either, lines: block } = rule;
        let (moment, uses) =
            (trigger.as_ref().map_or(Moment::BetweenMoves, |words| words.moment), self.uses.len());
        let has_either = *says_either && moment != Moment::Choosing;
        let scope = Scope { has_either, may_refer_back: true, ..Scope::at(moment) };
        self.scope = Scope { binds_either, ..scope };
        if moment == Moment::NamedMove {
            self.word(name.to_string(), &name.span);
            let place = "in the condition of a named move";
            self.scope = Scope { place, may_ask_for_moves: false, ..Scope::at(Moment::BetweenMoves) };
        }
        self.named.clear();
        let mut conditions = trigger.as_ref().map_or(Vec::new(), |trigger| self.implied_by(trigger));
        let names_the_house = trigger.as_ref().is_some_and(|it| it.makes.is_some() || it.lands_in.is_some());
        let is_about_it = scope.has_house && (names_the_house || when.is_none());
        self.named_houses = Vec::from_iter(is_about_it.then_some(Houses::This));
        conditions.push(self.guard(when));
        let times = trigger.as_ref().and_then(|trigger| trigger.times.as_ref());
        let times = times
            .map(|times| self.constant(times, 2..=100, "times that a position comes up").unwrap_or(2) as u32);
        self.scope = scope;
        let lines = self.block(block);
        for step in lines.iter().filter_map(|line| line.last()).filter(|step| step.chooses_several()) {
            let error = Diagnostic::error(
                Code::Ambiguous,
                "several houses are chosen, and only the last would be used",
            );
            let help = "the rest of the line is done for each: add `, then mover captures the chosen house`";
            self.report(error.label(&step.span, "nothing follows on this line").help(help));
        }
        if block.is_empty() && !self.has_gaps() {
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
        let is_first = || {
            Condition::Number(
                Box::new(Number::Fact(Fact::RoundNumber)),
                Box::new(Counts::OrFewer(Number::Constant(1))),
            )
        };
        let (first_round, during) =
            (trigger.is_first_round.then(is_first), Some(self.guard(&trigger.during)));
        let makes = trigger.makes.as_ref().map(|counts| of_house(Property::Holding(self.counts(counts))));
        let lands = trigger.lands_in.as_ref().map(|place| match self.place(place) {
            Place::Store(whose) => Condition::SeedInStore(whose),
            Place::Houses(houses) => of_house(Property::Among(before_the_seed(houses))),
            Place::Reserve(_) | Place::Hand | Place::Away => Condition::Constant(false),
        });
        [passing, first_round, makes, lands, during].into_iter().flatten().collect()
    }

    /// Adds a step to the last line. `do` adds all that its name stands for.
    fn add_step(&mut self, step: &Phrase<tree::Step>, lines: &mut Vec<Vec<Step>>) {
        if let tree::Action::Do(name) = &*step.action {
            return self.add_block(name, step, lines);
        }
        self.named.clear();
        let scope =
            Scope { is_action: true, is_for_each: self.scope.is_for_each || step.says_each, ..self.scope };
        let (action, guard) = self.within(scope, |this| {
            let action = this.action(&step.action);
            this.scope.means_each_house = super::misleading::each_house(step).is_some();
            (action, this.guard(&step.guard))
        });
        if let Some(help) = self.scope.moment.and_then(|moment| misfit(&action, moment)) {
            self.need(false, &step.action.span, help);
        }
        if action == Action::TurnBoard
            && self.board.cells.iter().any(|cell| cell.matching.is_none()) | (self.board.seats.len() != 2)
        {
            let error = Diagnostic::error(Code::BadBoard, "this board cannot be turned round")
                .label(&step.span, "it is turned here");
            self.report(error.help("that needs two players, and two sides of one shape"));
        }
        self.doubt_step(step, &action, &guard);
        let scope = &mut self.scope;
        if action.effects().contains(Effects::FILLS_HAND) {
            (scope.has_empty_hand, scope.is_before_lifting) = (false, false);
        }
        if let Action::Ask { answers, .. } = &action {
            *match answers {
                Answers::Numbers(..) => &mut scope.has_number,
                Answers::Words(_) => &mut scope.has_answer,
                Answers::Players => &mut scope.has_player,
            } = true;
        }
        scope.has_chosen |= matches!(action, Action::Choose { .. });
        let last = lines.len() - 1;
        lines[last].push(Step { action, guard, span: step.span.clone() });
        // The rest of the line is part of a choice, so it is done for each player too.
        let is_choice = |step: &Step| step.does(Effects::CHOOSES) && Part::Action(&step.action).is_for_each();
        self.scope.is_for_each |= lines[last].iter().any(is_choice);
    }

    fn add_block(&mut self, name: &tree::Word, step: &Phrase<tree::Step>, lines: &mut Vec<Vec<Step>>) {
        let resolve = |this: &mut Self, meaning: &tree::Meaning| {
            let tree::Meaning::Actions(block) = meaning else { return None };
            Some(this.block(block))
        };
        let outer = self.guard(&step.guard);
        let (mut block, last) =
            (self.expand(name, "some actions", resolve).unwrap_or_default(), lines.len() - 1);
        let chooses = |line: &Vec<Step>| line.iter().any(|step| step.does(Effects::CHOOSES));
        let is_part_of_choice = chooses(&lines[last]);
        let mut refuse = |message, help| {
            self.report(Diagnostic::error(Code::Ambiguous, message).label(&step.span, "here").help(help));
        };
        if step.guard.is_some() && block.iter().flatten().count() > 1 {
            refuse(
                "an `if` covers one action, and this is several",
                "put the condition in a rule of its own",
            );
        } else if is_part_of_choice && block.iter().rev().skip(1).any(chooses) {
            refuse(
                "it is not clear where the inner choice ends",
                "make that choice the last line of its `define`",
            );
        }
        for step in block.iter_mut().flatten() {
            step.guard = Condition::all([outer.clone(), step.guard.clone()]);
        }
        match is_part_of_choice {
            true => lines[last].extend(block.into_iter().flatten()),
            false => lines.extend(block.into_iter().chain([Vec::new()])),
        }
    }

    fn block(&mut self, block: &tree::Block) -> Vec<Vec<Step>> {
        let (mut lines, is_for_each) = (Vec::new(), self.scope.is_for_each);
        for line in block {
            lines.push(Vec::new());
            line.windows(2).for_each(|pair| self.doubt_if_then(&pair[0], &pair[1]));
            line.iter().for_each(|step| self.add_step(step, &mut lines));
            self.scope.is_for_each = is_for_each;
        }
        lines.retain(|line| !line.is_empty());
        lines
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
            // `add_step` has put its actions in its place.
            Said::Do(_) => Action::Pass,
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
                by: self.chooser(player, *may_decline),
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
            Said::Lose => match (self.player(player), self.board.seats.len()) {
                (Who::Mover | Who::Seat(_), 1) => Action::Win(Who::Nobody),
                (loser, 2) => Action::Win(loser.opponent()),
                (loser, _) => Action::Lose(loser),
            },
            Said::Score(points) => Action::AddToCounter(self.points(player), self.number(points)),
            Said::Ask { answers, may_decline } => Action::Ask {
                by: self.chooser(player, *may_decline),
                answers: match answers {
                    tree::Answers::Numbers(low, high) => {
                        Answers::Numbers(self.number(low), self.number(high))
                    }
                    tree::Answers::Words(words) => Answers::Words(
                        words.iter().map(|word| self.word(word.to_string(), &word.span)).collect(),
                    ),
                    tree::Answers::Players => {
                        self.board.seats.iter().for_each(|seat| _ = self.word(seat.word(), &deed.span));
                        Answers::Players
                    }
                },
                may_decline: *may_decline,
            },
            Said::Start => Action::Start(self.player(player)),
        }
    }

    fn chooser(&mut self, player: &Phrase<tree::Player>, may_decline: bool) -> Who {
        if matches!(**player, tree::Player::Plain(Who::Chance)) && !may_decline {
            Who::Chance
        } else {
            self.player(player)
        }
    }

    fn limit(&mut self, limit: &Option<Phrase<tree::Number>>) -> Option<Number> {
        limit.as_ref().map(|limit| self.number(limit))
    }
}

/// A seed lands in a house that was empty or occupied before it fell, and is tested just after.
fn before_the_seed(houses: Houses) -> Houses {
    fn earlier(property: Property) -> Property {
        let one = Number::Constant(1);
        if let Property::Not(inner) = property {
            Property::Not(Box::new(earlier(*inner)))
        } else if let Property::Among(houses) = property {
            Property::Among(before_the_seed(houses))
        } else if property == Property::Empty {
            Property::Holding(Counts::OneOf(vec![one]))
        } else if property == Property::Occupied {
            Property::Holding(Counts::MoreThan(one))
        } else {
            property
        }
    }
    if let Houses::All(properties) = houses {
        Houses::All(properties.into_iter().map(earlier).collect())
    } else if let Houses::Union(parts) = houses {
        Houses::Union(parts.into_iter().map(before_the_seed).collect())
    } else {
        houses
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
        Action::Relay(_) => only(
            &[NamedMove, MoveBegins, LastSeed],
            "a lap starts `when a move begins` or `when the last seed lands`",
        ),
        Action::SowOn { .. } => only(
            &[NamedMove, MoveBegins, LapBegins, Seed, LastSeed],
            "it belongs in a rule for a move or a lap that begins, or a seed that lands",
        ),
        Action::Transfer { to: Place::Hand, .. } => only(
            &[NamedMove, MoveBegins, LapBegins, LastSeed],
            "seeds are picked up when a move begins, when a lap begins or when the last seed lands",
        ),
        Action::Transfer { from: Place::Hand, .. } | Action::MoveAgain => {
            (!moment.is_in_move()).then_some("it belongs in a rule for a moment of the move")
        }
        Action::Turn(_) | Action::EndMove => (!moment.is_in_move() || moment == MoveEnds)
            .then_some("it belongs in a rule for a moment of the sowing"),
        Action::Choose { .. } | Action::Ask { .. } | Action::Buy { .. } => never(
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
        Action::Refill { .. } | Action::Win(_) | Action::Lose(_) => None,
        Action::TurnBoard => never(
            &[MoveBegins, LapBegins, Seed, LastSeed, Capture],
            "it belongs in a named move, or after the sowing",
        ),
    }
}
