//! Rules and actions that can never happen.

#![deny(clippy::wildcard_enum_match_arm)]

use super::{
    Doubt, Reasoner,
    formula::Formula,
    situation::{Cause, Situation},
    sure_steps,
};
use crate::{
    diagnostic::{Code, Diagnostic, source::Span},
    rules::*,
};

impl Reasoner<'_> {
    pub fn dead_rules(&self) -> Vec<Doubt> {
        let mut doubts: Vec<_> = self.dead_settings().map(|warning| Doubt::new(warning, None)).collect();
        for (index, rule) in self.game.rules.iter().enumerate() {
            let whole = self.moment_never_comes(rule).or_else(|| self.never_holds(rule));
            let warnings = match whole.or_else(|| self.hidden(index, rule)) {
                Some(warning) => vec![warning],
                None => self.dead_steps(rule),
            };
            doubts.extend(warnings.into_iter().map(|warning| Doubt::new(warning, Some(rule))));
        }
        doubts
    }

    /// If the formula holds for neither mover, what was noticed on the way.
    fn impossible(&self, formula: impl Fn(&mut Situation) -> Formula) -> Option<Vec<Cause>> {
        let mut causes = Vec::new();
        for mut situation in self.situations() {
            let formula = formula(&mut situation);
            situation.admits(formula).filter(|can_hold| !can_hold)?;
            causes.append(&mut situation.causes);
        }
        Some(causes)
    }

    /// What is certain when a rule's condition is tested.
    fn given(&self, rule: &Rule, situation: &mut Situation) -> Formula {
        let mut facts = Vec::new();
        let is_first = self.game.rules_at(rule.moment).next().is_some_and(|first| std::ptr::eq(first, rule));
        if rule.moment == Moment::Choosing {
            let is_playable = Property::Among(self.game.play_from.value.clone());
            facts.extend([is_playable, Property::Occupied].map(|test| situation.some(&Houses::This, &test)));
        }
        if matches!(rule.moment, Moment::Seed | Moment::LastSeed) && !self.may_lose_hand() {
            facts.push(self.just_landed(situation));
            let is_untouched = if rule.moment == Moment::Seed { is_first } else { !self.acts_on_last_seed() };
            facts.extend(is_untouched.then(|| !situation.some(&Houses::This, &Property::Empty)));
        }
        Formula::all(facts)
    }

    /// The house is on the path, and is not one that is always skipped.
    fn just_landed(&self, situation: &mut Situation) -> Formula {
        let spot = situation.spot(&Houses::This);
        let mut facts = vec![situation.is_at(spot, &self.game.paths[situation.mover.index()])];
        for skip in self.game.skips.iter().filter(|skip| skip.when.is_always()) {
            facts.extend(match &skip.value {
                Place::Store(who @ (Who::Mover | Who::Opponent | Who::Seat(_))) => {
                    Some(!situation.condition(&Condition::SeedInStore(who.clone())))
                }
                Place::Houses(houses @ (Houses::Origin | Houses::Base | Houses::Named(_))) => {
                    Some(!situation.some(&Houses::This, &Property::Among(houses.clone())))
                }
                Place::Store(_) | Place::Reserve(_) | Place::Houses(_) | Place::Hand | Place::Away => None,
            });
        }
        Formula::all(facts)
    }

    /// Whether a lap can end with no seed falling, because a rule has emptied the hand.
    fn may_lose_hand(&self) -> bool {
        let in_lap = |rule: &&Rule| matches!(rule.moment, Moment::LapBegins | Moment::Seed | Moment::Capture);
        self.game
            .rules
            .iter()
            .filter(in_lap)
            .any(|rule| rule.does(Effects::EMPTIES_HAND) && !always_stops(rule))
    }

    /// Whether a rule for any seed may fire for the last one, ahead of that seed's own rules.
    fn acts_on_last_seed(&self) -> bool {
        self.game
            .rules_at(Moment::Seed)
            .any(|rule| !rule.when.conjuncts().contains(&&Condition::is_passing_seed()))
    }

    fn moment_never_comes(&self, rule: &Rule) -> Option<Diagnostic> {
        if rule.moment != Moment::Capture || self.limits.captures {
            return None;
        }
        let warning =
            Diagnostic::warning(Code::NeverFired, format!("the rule `{}` can never fire", rule.name));
        Some(
            warning
                .label(&rule.when_span, "this moment never comes")
                .help("no rule of this game captures: add one that does"),
        )
    }

    fn never_holds(&self, rule: &Rule) -> Option<Diagnostic> {
        let fits = |situation: &mut Situation| {
            Formula::all([situation.condition(&rule.when), self.given(rule, situation)])
        };
        let causes = self.impossible(fits)?;
        let message = format!("the rule `{}` can never fire", rule.name);
        let mut warning = self.explain(message, &rule.when_span, &causes, rule.does(Effects::ENDS_PLAY));
        if self.impossible(|situation| situation.condition(&rule.when)).is_none() {
            warning = warning.help(if rule.moment == Moment::Choosing {
                "a move is chosen among the occupied houses that the `play from` line allows"
            } else if mentions(&rule.when, |test| matches!(test, Condition::SeedInStore(_))) {
                "seeds fall only in a store that is on the path, as with `path shared through own store`"
            } else {
                "a seed falls only where the path goes and nothing is skipped, and makes 1 or more there"
            });
        }
        Some(warning)
    }

    /// The warning for a test that cannot pass. One that guards an ending may be a total out of reach.
    fn explain(&self, message: String, span: &Span, causes: &[Cause], is_goal: bool) -> Diagnostic {
        let total = self.limits.total;
        let only_seeds = format!("the game has only {total} seeds");
        let help = match causes.first() {
            None => {
                "its parts rule each other out; check each `and`, and the words for the houses".to_owned()
            }
            Some(Cause::Crowded) => {
                format!("a house holds from 0 to {total} seeds, as that is all there are")
            }
            Some(Cause::NeverMarked(name)) => format!("no rule says `mark ... as {name}`"),
            Some(Cause::NeverClaimed) => {
                "no rule claims a house, as `mover claims the house` would".to_owned()
            }
            Some(Cause::NeverClosed) => "no rule closes a house, as `close empty houses` would".to_owned(),
            Some(Cause::NoSuchHouse) => "the board has no house in that row or position".to_owned(),
            Some(Cause::OutOfBounds(number)) => self.bounds_in_words(number),
        };
        let pile = match causes.first() {
            Some(Cause::OutOfBounds(Number::Store(_) | Number::Score(_))) => Some(self.limits.fills_stores),
            Some(Cause::OutOfBounds(Number::RoundsWon(_))) => Some(false),
            _ => None,
        };
        let warning = match pile {
            Some(_) if is_goal => {
                Diagnostic::warning(Code::UnreachableTotal, "no player can reach this total")
                    .label(span, "so this never ends anything")
            }
            _ => Diagnostic::warning(Code::NeverHolds, message).label(span, "this can never be"),
        };
        let start = self.origins.start.iter().filter(|_| pile == Some(true));
        start.fold(warning, |warning, line| warning.label(line, &only_seeds)).help(help)
    }

    fn bounds_in_words(&self, number: &Number) -> String {
        match (number, self.limits.bounds(number)) {
            (Number::Store(_) | Number::Score(_), _) if !self.limits.fills_stores => {
                "no seed ever reaches a store: add a rule that captures, or put the stores on the path"
                    .to_owned()
            }
            (Number::Store(_) | Number::Score(_), (_, high)) => {
                format!("it is {high} at the very most; `more than half the seeds` suits any board")
            }
            (Number::Counter(counter), (0, 0)) => {
                format!("no rule sets or adds to the counter `{}`", counter.name)
            }
            (Number::RoundsWon(_) | Number::Fact(Fact::RoundNumber), _) if !self.limits.has_rounds => {
                "the game has only one round, as no rule says `end the round`".to_owned()
            }
            (Number::Fact(Fact::LapNumber), (_, 1)) => {
                "a move has only one lap, as no rule relays".to_owned()
            }
            (_, (low, high)) if low == high => format!("the number tested is always {low}"),
            (_, (low, i32::MAX)) => format!("the number tested is always {low} or more"),
            (_, (low, high)) => format!("the number tested is always from {low} to {high}"),
        }
    }

    /// The earlier rules that keep this one from being looked at whenever they fire.
    fn rivals(&self, index: usize, rule: &Rule) -> Vec<&Rule> {
        let mut rivals: Vec<&Rule> = Vec::new();
        for earlier in self.game.rules[..index].iter().filter(|earlier| earlier.moment == rule.moment) {
            if rule.moment == Moment::NamedMove || earlier.reads().contains(Reads::THAT) {
                rivals.clear();
            } else if rule.moment == Moment::LastSeed || always_stops(earlier) {
                rivals.extend(Some(earlier).filter(|earlier| earlier.times <= rule.times));
            } else {
                // It may change the position, and then what failed to fit before says nothing.
                rivals.retain(|rival| rival.when.is_always());
            }
        }
        rivals
    }

    fn hidden(&self, index: usize, rule: &Rule) -> Option<Diagnostic> {
        let is_hidden_by = |rivals: &[&Rule]| {
            let gets_through = |situation: &mut Situation| {
                let mut parts = vec![self.given(rule, situation), situation.condition(&rule.when)];
                parts.extend(rivals.iter().map(|rival| !situation.condition(&rival.when)));
                Formula::all(parts)
            };
            !rivals.is_empty() && self.work.left() > 0 && self.impossible(gets_through).is_some()
        };
        let mut rivals = Some(self.rivals(index, rule)).filter(|rivals| is_hidden_by(rivals))?;
        for at in (0..rivals.len()).rev() {
            let rival = rivals.remove(at);
            if !is_hidden_by(&rivals) {
                rivals.insert(at, rival);
            }
        }
        let (name, first) = (&rule.name, &rivals[0].name);
        let others = if rivals.len() > 1 { " and others" } else { "" };
        let message = format!("the rule `{name}` is hidden by `{first}`{others}, so it can never fire");
        let warning =
            Diagnostic::warning(Code::HiddenRule, message).label(&rule.when_span, "whenever this fits");
        let warning = rivals.iter().fold(warning, |warning, rival| {
            warning.label(&rival.when_span, format!("`{}` gets there first", rival.name))
        });
        let why = match rule.moment == Moment::LastSeed {
            true => "of the rules for the last seed, only the first that fits fires",
            false => "no more rules are looked at after a pass or an ending",
        };
        let warning =
            warning.help(format!("{why}; write `rule {name} before {first} when ...`, or join the two"));
        Some(if rule.is_placed {
            warning
        } else {
            warning.suggest(&rule.span, format!("{name} before {first}"))
        })
    }

    fn dead_steps(&self, rule: &Rule) -> Vec<Diagnostic> {
        let stop = sure_steps(rule).find(|step| step.does(Effects::STOPS));
        let mut warnings = Vec::new();
        let mut steps = rule.steps().enumerate();
        for (index, step) in steps.by_ref() {
            warnings.extend(self.dead_step(rule, step, index == 0));
            if stop.is_some_and(|stop| std::ptr::eq(stop, step)) {
                break;
            }
        }
        if let (Some(stop), Some((_, late))) = (stop, steps.next()) {
            let message = format!("this action of the rule `{}` never happens", rule.name);
            let warning =
                Diagnostic::warning(Code::NeverFired, message).label(&late.span, "this comes too late");
            let help = "a pass or an ending takes effect at once, so put it last";
            warnings.push(warning.label(&stop.span, "the rule stops here").help(help));
        }
        warnings
    }

    /// Only for a rule's first step is the position still the one that its condition was tested in.
    fn dead_step(&self, rule: &Rule, step: &Step, is_first: bool) -> Option<Diagnostic> {
        let is_for_each = rule.steps().any(|step| Part::Action(&step.action).reads().contains(Reads::EACH));
        let is_taken = |situation: &mut Situation| {
            let when = if is_first { situation.condition(&rule.when) } else { Formula::known(true) };
            let ways = std::iter::once(None).chain(self.game.board.seats.iter().copied().map(Some));
            let ways = ways.filter(|each| is_for_each || each.is_none()).map(|each| {
                situation.each = each;
                situation.condition(&step.guard)
            });
            Formula::all([when, Formula::any(ways)])
        };
        if let Some(causes) =
            Some(step).filter(|step| !step.guard.is_always()).and_then(|_| self.impossible(is_taken))
        {
            let message = format!("this action of the rule `{}` never happens", rule.name);
            return Some(self.explain(message, &step.span, &causes, step.does(Effects::ENDS_PLAY)));
        }
        let gains = Effects::CAPTURES
            | Effects::CLAIMS
            | Effects::TRADES
            | Effects::ASKS
            | Effects::MARKS
            | Effects::CLOSES;
        let (message, causes) = Part::Action(&step.action).children().into_iter().find_map(|part| {
            if let (Part::Condition(test), true) = (part, step.does(Effects::BARS_MOVES)) {
                return Some((
                    "no move can pass this test",
                    self.impossible(|situation| situation.condition(test))?,
                ));
            }
            let (Part::Houses(houses), true) = (part, step.does(gains | Effects::FILLS_HOUSES)) else {
                return None;
            };
            Some(("there are never any such houses", self.no_such_houses(houses)?))
        })?;
        Some(self.explain(message.to_owned(), &step.span, &causes, false))
    }

    fn no_such_houses(&self, houses: &Houses) -> Option<Vec<Cause>> {
        let any = Box::new(Property::Among(Houses::All(Vec::new())));
        let exists = Condition::Houses(Quantifier::Some, Box::new(houses.clone()), any);
        self.impossible(|situation| situation.condition(&exists))
    }

    fn dead_settings(&self) -> impl Iterator<Item = Diagnostic> {
        let game = self.game;
        let guards = game.directions.iter().map(|line| (&line.when, &line.span));
        let guards = guards.chain(game.leaves.iter().map(|line| (&line.when, &line.span)));
        let guards = guards.chain(game.skips.iter().map(|line| (&line.when, &line.span)));
        let guards = guards.filter(|(when, _)| !when.is_always()).filter_map(|(when, span)| {
            let causes = self.impossible(|situation| situation.condition(when))?;
            Some(self.explain("this line never applies".to_owned(), span, &causes, false))
        });
        let skipped = game.skips.iter().filter_map(|skip| {
            if let Place::Houses(houses) = &skip.value { Some((houses, &skip.span)) } else { None }
        });
        let houses =
            skipped.chain([(&game.play_from.value, &game.play_from.span)]).filter_map(|(houses, span)| {
                let causes = self.no_such_houses(houses)?;
                Some(self.explain("there are never any such houses".to_owned(), span, &causes, false))
            });
        guards.chain(houses)
    }
}

fn always_stops(rule: &Rule) -> bool {
    sure_steps(rule).any(|step| step.does(Effects::STOPS))
}

fn mentions(condition: &Condition, test: impl Fn(&Condition) -> bool) -> bool {
    Part::Condition(condition).any(&|part| matches!(part, Part::Condition(inner) if test(inner)))
}
