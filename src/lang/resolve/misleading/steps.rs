//! Actions and rules that mislead as a whole.

use super::{Resolver, each_house, mentions, warning};
use crate::{
    diagnostic::{
        Code, Diagnostic,
        source::{Span, is_line_end},
    },
    lang::tree::{self, Phrase},
    rules::*,
};

impl Resolver<'_> {
    /// A test of the seeds that is the same for every move allows them all, or none.
    fn doubt_demand(&mut self, step: &Phrase<tree::Step>, test: &Condition) {
        let tells_moves_apart = Reads::PICK | Reads::THE_MOVE | Reads::PROGRESS | Reads::LOOK_AHEAD;
        let reads = Part::Condition(test).reads();
        if reads.contains(Reads::SEEDS) && !reads.intersects(tells_moves_apart) {
            let (verb, rest) = step.action.span.text().split_once(char::is_whitespace).unwrap_or_default();
            let help = "to test what each move would leave, put `after the move` before it";
            let warning =
                warning(&step.span, "this tests the board before the move", "the same for every move", help);
            self.doubt(warning.suggest(&step.action.span, format!("{verb} after the move ({rest})")));
        }
    }

    /// A line `if TEST then ACTION` goes on with the line above, so its test guards the action there.
    pub fn doubt_if_then(&mut self, step: &Phrase<tree::Step>, next: &Phrase<tree::Step>) {
        let Some(test) = &step.guard else { return };
        let text = &step.span.source.text;
        let line_to = |end: usize| text[..end].rsplit(is_line_end).next().unwrap_or_default();
        let indent = |end| line_to(end).len() - line_to(end).trim_start().len();
        let (start, joint) = (test.span.range.start, &text[test.span.range.end..next.span.range.start]);
        let is_set_apart = joint.contains(',') && indent(start) > indent(step.span.range.start);
        if line_to(start).trim().eq_ignore_ascii_case("if") && !joint.contains(is_line_end) && !is_set_apart {
            let help = format!(
                "to test the action after it, write `{} if {}`; for the one above, indent the `if` and put a comma before `then`",
                next.action.span.text(),
                test.span.text()
            );
            let warning = warning(&test.span, "this `if` belongs to the line above", "this test", help);
            self.doubt(warning.label(&step.action.span, "guards this").label(&next.span, "and not this"));
        }
    }

    pub fn doubt_step(&mut self, step: &Phrase<tree::Step>, action: &Action, guard: &Condition) {
        if let (Some(houses), Some(test)) = (each_house(step), &step.guard) {
            let (joint, whole) = (
                houses.span.source.span(houses.span.range.end..test.span.range.start),
                Part::Condition(guard),
            );
            // An `it` of a `where` inside the test is that one's own.
            if mentions(whole, &Houses::It)
                && !whole.any(&|part| matches!(part, Part::Property(Property::Where(_))))
            {
                let error =
                    Diagnostic::error(Code::WrongMoment, "an `if` is tested once, and not for each house");
                let error = error
                    .label(&test.span, "so `it` means nothing here")
                    .help("write `where` in place of `if`");
                self.report(error.fix(&joint, " where "));
            } else if mentions(whole, &Houses::This)
                && matches!(**houses, tree::Houses::Described { says_each: true, .. })
            {
                let help = "to test each one, write `where it ...`; to take them all or none, write `houses` without `each`";
                self.doubt(warning(
                    &test.span,
                    "`the house` is the one that the sowing has reached",
                    "not each of those captured",
                    help,
                ));
            }
        }
        if let Action::Require(test) | Action::Prefer(test) = action
            && !Part::Condition(guard).reads().contains(Reads::PICK)
        {
            self.doubt_demand(step, test);
        }
        let tree::Action::Deed(subject, _) = &*step.action else { return };
        if *action == Action::Win(Who::Each) && guard.is_always() {
            let error = Diagnostic::error(Code::Ambiguous, "only one player can win")
                .label(&step.span, "the first would");
            self.report(
                error.help("add an `if` about `their` store or houses, or write `nobody wins` for a draw"),
            );
        }
        let is_the_same = |houses| !Part::Houses(houses).reads().contains(Reads::EACH);
        let takes_all = *action == Action::CaptureAll(Who::Each)
            || matches!(action, Action::Capture { by: Who::Each, houses, limit: None, .. } if is_the_same(houses));
        if takes_all && guard.is_always() {
            let help = "write `their houses` for what is on each one's side, or `share the seeds in play`";
            self.doubt(warning(
                &step.span,
                "the first player would take them all",
                "none are left for the next",
                help,
            ));
        }
        let is_another = matches!(&**subject, tree::Player::Plain(who) if *who != Who::Mover && *who != Who::Chance)
            || matches!(
                **subject,
                tree::Player::Side(_) | tree::Player::Numbered(_) | tree::Player::Them | tree::Player::That
            );
        if let Some(houses) = each_house(step).filter(|_| is_another)
            && let tree::Houses::Described { properties, .. } = &**houses
            && let Some(own) = properties.first().filter(|first| matches!(***first, tree::Property::Own))
        {
            let help = "write `mover's` for that, or `their` for the houses of the one who captures";
            let warning = warning(&own.span, "`own` means the mover's, whoever captures", "whose?", help);
            self.doubt(warning.suggest(&own.span, "mover's").suggest(&own.span, "their"));
        }
    }

    pub fn doubt_rule(&mut self, written: &tree::Rule, rule: &Rule) {
        if let Some(place) = written.trigger.as_ref().and_then(|trigger| trigger.lands_in.as_ref())
            && let tree::Place::Houses(houses) = &**place
            && let tree::Houses::Described { properties, .. } = &**houses
            && let Some(holding) =
                properties.iter().find(|property| matches!(***property, tree::Property::Holding(_)))
        {
            let help =
                "write `makes N`, which counts the seed: for a house that held 3 before it fell, `makes 4`";
            self.doubt(warning(
                &holding.span,
                "this counts the seed that has just landed",
                "after it fell, not before",
                help,
            ));
        }
        let names_opponent = |(who, span, ..): &&(Who, Span, _, _)| {
            let decides =
                |step: &Step| step.does(Effects::NAMES_WINNER) && step.span.range.start == span.range.start;
            *who == Who::Opponent && rule.steps().any(|step| decides(step) && step.span.same_file(span))
        };
        let is_about_either = written.says_either && !rule.moment.is_in_move();
        if let Some((_, span, ..)) = self.pending.iter().find(names_opponent).filter(|_| is_about_either) {
            let help = "write `that player's opponent`; or `mover's opponent`, if that is meant";
            let warning = warning(span, "`opponent` goes by the mover", "not by `either player`", help);
            self.doubt(warning.suggest(span, "that player's opponent"));
        }
        // Between moves it is the other player who has just gained.
        let has_gained = |part: Part| {
            let Part::Condition(Condition::Number(number, counts)) = part else { return false };
            matches!(**number, Number::Store(Who::Mover) | Number::Score(Who::Mover))
                && matches!(**counts, Counts::OrMore(_) | Counts::MoreThan(_))
        };
        let rewards = |step: &&Step| {
            use {Action::*, Who::Mover};
            matches!(step.action, Win(Mover) | CaptureAll(Mover) | Capture { by: Mover, .. })
        };
        let test = Part::Condition(&rule.when).any(&has_gained).then_some(&rule.when_span);
        let place = test.or(rule.steps().find(rewards).map(|step| &step.span));
        let mover = self
            .pending
            .iter()
            .find(|(who, span, ..)| *who == Who::Mover && place.is_some_and(|it| it.contains(span)));
        let is_unclear = rule.moment == Moment::BetweenMoves && self.board.seats.len() > 1;
        if let Some((_, span, ..)) = mover.filter(|_| is_unclear) {
            let help = "write `last mover` for the one who has just moved, `either player` for both, or `next mover` if that is meant";
            let warning = warning(
                span,
                "between moves, `mover` is the player about to move",
                "not the one who has just moved",
                help,
            );
            self.doubt(
                ["last mover", "either player", "next mover"]
                    .into_iter()
                    .fold(warning, |warning, words| warning.suggest(span, words)),
            );
        }
        self.doubt_order(rule);
    }

    /// Actions that come to nothing because of what is done before them, or not done.
    fn doubt_order(&mut self, rule: &Rule) {
        let steps: Vec<_> = rule.steps().collect();
        for (nth, step) in steps.iter().enumerate() {
            let (earlier, parts) =
                (&steps[..nth], [Part::Action(&step.action), Part::Condition(&step.guard)]);
            let refills =
                |from: usize, effects| earlier[from..].iter().skip(1).any(|step| step.does(effects));
            let empties = |step: &&Step| {
                step.guard.is_always()
                    && matches!(
                        step.action,
                        Action::Capture { houses: Houses::This, limit: None, forfeit: None, .. }
                    )
            };
            let reads_seeds = |part: Part| {
                matches!(part, Part::Houses(Houses::Chain { from, through, .. }) if **from == Houses::This && Part::Houses(through).reads().contains(Reads::SEEDS))
                    || matches!(part, Part::Condition(Condition::Houses(_, houses, test)) if **houses == Houses::This && Part::Property(test).reads().contains(Reads::SEEDS))
                    || matches!(part, Part::Number(Number::SeedsIn(houses)) if **houses == Houses::This)
                    || matches!(part, Part::Action(Action::Relay(Houses::This)))
            };
            let reset = earlier.iter().rposition(|step| step.does(Effects::RESETS));
            let is_after_choice = earlier.iter().any(|step| step.does(Effects::CHOOSES));
            let (message, first, help) = if let Some(at) = earlier
                .iter()
                .rposition(empties)
                .filter(|&at| !is_after_choice && !refills(at, Effects::FILLS_HOUSES))
                && parts.iter().any(|part| part.any(&reads_seeds))
            {
                (
                    "the house is empty by now",
                    earlier[at],
                    "put this first; a chain begins with the house, and needs no capture of its own",
                )
            } else if let Some(at) = reset.filter(|&at| !refills(at, Effects::FILLS_STORES))
                && parts.iter().any(|part| part.reads().intersects(Reads::STORES | Reads::SCORES))
            {
                (
                    "the stores are as at the start by now",
                    earlier[at],
                    "put `reset the board` after the actions that go by the last round's stores",
                )
            } else {
                continue;
            };
            self.doubt(
                warning(&step.span, message, "this comes too late", help).label(&first.span, "after this"),
            );
        }
        let sows_on = steps.iter().find(|step| matches!(step.action, Action::SowOn { .. }));
        if let Some(step) =
            sows_on.filter(|_| rule.moment == Moment::LastSeed && !rule.does(Effects::FILLS_HAND))
        {
            let warning = warning(
                &step.span,
                "`sow on` lifts no seeds, so the move ends",
                "the hand is empty",
                "to sow a house on, write `relay from` it",
            );
            let is_relay = step.guard.is_always()
                && step.action == Action::SowOn { house: Houses::This, starting_in: false };
            self.doubt(if is_relay { warning.fix(&step.span, "relay from the house") } else { warning });
        }
    }
}
