//! Words that read as one thing and would run as another.
//!
//! One that cannot mean what it says is an error with the right words. One that does something, though
//! perhaps not what was meant, is a warning that says what it does and how to say the other thing.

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

    pub(super) fn doubt_fact(&mut self, fact: Fact, span: &Span) {
        let (scope, words) = (self.scope, span.text());
        let is_always_0 =
            |why: &str, help: &str| warning(span, format!("`{words}` is always 0 here"), why, help);
        let warning = match fact {
            Fact::SeedsInHand | Fact::SeedsSown if scope.is_before_lifting => {
                let help = "for the seeds in the house that is played, write `the seeds lifted`";
                is_always_0("no house has been lifted yet", help).fix(span, "the seeds lifted")
            }
            Fact::SeedsInHand if scope.has_empty_hand => {
                let help = "write `the seeds sown` for this lap's handful, or `the seeds lifted` for the first lap's";
                is_always_0("the last seed has fallen", help)
                    .suggest(span, "the seeds sown")
                    .suggest(span, "the seeds lifted")
            }
            Fact::LapNumber if scope.is_before_lifting => {
                is_always_0("no lap has begun yet", "test it `when a lap begins`, or later")
            }
            Fact::SeedsCaptured if scope.is_before_lifting && scope.moment != Some(Moment::MoveBegins) => {
                is_always_0(
                    "the move has not been made yet",
                    "`when choosing a move`, put `after the move` before the test",
                )
            }
            Fact::RoundNumber if scope.moment == Some(Moment::NextRound) => {
                let help = "write `the rounds played` for the round just ended, or `(the rounds played + 1)` for the next";
                warning(
                    span,
                    "`the round number` is still that of the round just ended",
                    "not the next round's",
                    help,
                )
                .suggest(span, "the rounds played")
                .suggest(span, "(the rounds played + 1)")
            }
            Fact::SeedsInPlay
            | Fact::SeedsInHand
            | Fact::SeedsLifted
            | Fact::SeedsSown
            | Fact::SeedsCaptured => return,
            Fact::MoveNumber
            | Fact::LapNumber
            | Fact::RoundNumber
            | Fact::MovesSinceCapture
            | Fact::ChosenNumber => return,
        };
        self.doubt(warning);
    }

    /// For words about where seeds have fallen.
    pub(super) fn doubt_too_early(&mut self, span: &Span) {
        if self.scope.is_before_lifting {
            let help = "`when choosing a move`, put `after the move` before the test; or speak of `the house reached from the house`";
            self.doubt(warning(span, "no seed has fallen yet", "so this is never so", help));
        }
    }

    pub(super) fn doubt_direction(&mut self, span: &Span) {
        if self.scope.lacks_direction {
            let help = "to go by an earlier move's direction, keep it in a counter, as `first_move_sets_the_direction` does";
            self.doubt(warning(
                span,
                "the sowing has no direction until this line gives it one",
                "taken as counterclockwise",
                help,
            ));
        }
    }

    pub(super) fn doubt_rounds_won(&mut self, span: &Span) {
        if self.scope.moment == Some(Moment::RoundEnds) {
            let help = "to count this round too, put the rule `when setting up the next round`";
            self.doubt(warning(
                span,
                "the round that is ending has not been won yet",
                "so it is not among these",
                help,
            ));
        }
    }

    pub(super) fn doubt_relation(&mut self, relation: Relation, span: &Span) {
        let related = |cell: &Cell| match relation {
            Relation::Facing => cell.facing.is_some(),
            Relation::Behind => cell.behind.is_some(),
            Relation::InFront => cell.in_front.is_some(),
            Relation::Matching => cell.matching.is_some(),
            Relation::After | Relation::Before | Relation::InLine | Relation::Reached(_) => true,
        };
        if !self.board.cells.iter().any(related) {
            let help = "along the path, write `after` or `before`; across the board, `facing`";
            self.doubt(warning(span, "this board has no such house", "always missing", help));
        }
    }

    pub(super) fn doubt_plural(&mut self, span: &Span) {
        let help = "for at least one, write `a house holds ...` or `a house is ...`; for all, `every house holds ...` or \
                    `houses are ...`; for their sum, `the seeds in houses are ...`";
        self.doubt(warning(
            span,
            "this holds if any one of the houses fits",
            "not all of them, nor their sum",
            help,
        ));
    }

    pub(super) fn doubt_where(&mut self, test: &Condition, span: &Span) {
        let (test, text) = (Part::Condition(test), span.text());
        if !mentions(test, &Houses::It)
            && text.to_lowercase().starts_with("the house ")
            && mentions(test, &Houses::This)
        {
            let words = span.source.span(span.range.start..span.range.start + "the house".len());
            let (message, help) = (
                "`the house` is the one that the sowing has reached",
                "write `it` for the house that `where` tests",
            );
            self.doubt(warning(&words, message, "not each of these", help).fix(&words, "it"));
        }
    }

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

    pub(super) fn doubt_claims(&mut self, properties: &[Phrase<tree::Property>], span: &Span) {
        if let [whose, claimed, ..] = properties
            && matches!(**whose, tree::Property::Own | tree::Property::Opposing | tree::Property::Of(..))
            && matches!(**claimed, tree::Property::Plain(Property::Claimed))
        {
            let help = "write `houses claimed by PLAYER` for those that a player has claimed, or `claimed houses owned by PLAYER`";
            self.doubt(warning(
                span,
                "these are houses that a player owns, whoever has claimed them",
                "not the player's claims",
                help,
            ));
        }
    }

    pub(super) fn doubt_step(&mut self, step: &Phrase<tree::Step>, action: &Action, guard: &Condition) {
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
                && ["each", "every"].iter().any(|word| houses.span.text().to_lowercase().starts_with(word))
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
        let takes_all = match action {
            Action::Capture { by: Who::Each, houses, limit: None, .. } => {
                !Part::Houses(houses).reads().contains(Reads::EACH)
            }
            other => *other == Action::CaptureAll(Who::Each),
        };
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
            || matches!(**subject, tree::Player::Side(_) | tree::Player::Numbered(_) | tree::Player::Them);
        if let Some(houses) = each_house(step).filter(|_| is_another)
            && let tree::Houses::Described { properties, .. } = &**houses
            && let Some(own) = properties.first().filter(|first| matches!(***first, tree::Property::Own))
        {
            let help = "write `mover's` for that, or `their` for the houses of the one who captures";
            let warning = warning(&own.span, "`own` means the mover's, whoever captures", "whose?", help);
            self.doubt(warning.suggest(&own.span, "mover's").suggest(&own.span, "their"));
        }
    }

    pub(super) fn doubt_rule(&mut self, written: &tree::Rule, rule: &Rule) {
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

    /// A seed has just landed, so the house cannot be empty, unless an earlier rule for that seed has emptied it.
    fn doubt_landing(&mut self, game: &Definition, rule: &Rule) {
        let is_for_last = |rule: &Rule| !rule.when.conjuncts().contains(&&Condition::is_passing_seed());
        let mut earlier = game.rules_at(Moment::Seed).take_while(|other| other.name != rule.name);
        if earlier.any(|other| is_for_last(other) || !is_for_last(rule)) {
            return;
        }
        let is = |property| Condition::Houses(Quantifier::Some, Box::new(Houses::This), Box::new(property));
        let span = &rule.when_span;
        for (property, words, right) in [
            (Property::Empty, "the house is empty", "the house holds 1"),
            (Property::Occupied, "the house is occupied", "the house holds 2 or more"),
            (Property::Not(Box::new(Property::Empty)), "the house is not empty", "the house holds 2 or more"),
        ] {
            if rule.when.conjuncts().contains(&&is(property)) {
                let help = format!("for the house as it was before the seed fell, write `{right}`");
                let at = span
                    .text()
                    .to_ascii_lowercase()
                    .find(&format!("and {words}"))
                    .map(|at| span.range.start + at + 4);
                let place = at.map(|at| span.source.span(at..at + words.len()));
                let message = "the seed that has just landed is in the house";
                let warning = warning(place.as_ref().unwrap_or(span), message, "so it is never empty", help);
                self.rule_name = Some(rule.name.clone());
                self.doubt(place.iter().fold(warning, |warning, place| warning.fix(place, right)));
            }
        }
    }

    /// What can be told only once all the rules are known.
    pub(super) fn doubt_game(&mut self, game: &Definition) {
        for rule in game.rules_at(Moment::Seed).chain(game.rules_at(Moment::LastSeed)) {
            self.doubt_landing(game, rule);
        }
        for skip in game
            .skips
            .iter()
            .filter(|skip| skip.value == Place::Houses(Houses::This) && skip.when.is_always())
        {
            let help = "for the house that the move began from, write `skip the origin`";
            let warning = warning(
                &skip.span,
                "`the house` is each house that the sowing comes to",
                "so every one is skipped",
                help,
            );
            self.doubt(warning.fix(&skip.span, "skip the origin"));
        }
        let (has_rounds, captures, claims) =
            (game.has_rounds(), game.does(Effects::CAPTURES), game.has_claims());
        let may_end = |in_move| {
            game.effects_at(|it| it.is_in_round() && it.is_in_move() == in_move)
                .intersects(Effects::ENDS_PLAY)
        };
        let has_no_clear_mover = |moment: Moment| {
            moment == Moment::NextRound || !moment.is_in_round() && may_end(true) && may_end(false)
        };
        for (who, span, moment, rule) in std::mem::take(&mut self.pending) {
            let (words, span) = (span.text(), &span);
            self.rule_name = rule;
            let (message, label, help) = match who {
                Who::Winner | Who::Loser => {
                    let (now, then) = if who == Who::Winner {
                        ("leader", "last winner")
                    } else {
                        ("trailer", "last loser")
                    };
                    let or_else = if has_rounds {
                        format!(", or `{then}` for the round before")
                    } else {
                        String::new()
                    };
                    let help = format!("write `{now}` to go by the scores as they stand{or_else}");
                    if !has_rounds && !self.has_gaps()
                        || [Some(Moment::RoundEnds), Some(Moment::GameEnds)].contains(&moment)
                    {
                        let error =
                            Diagnostic::error(Code::WrongMoment, format!("there is no `{words}` yet"));
                        self.report(error.label(span, "nothing has been decided").help(help).fix(span, now));
                    } else if moment.is_some_and(Moment::is_in_round) {
                        let warning = warning(
                            span,
                            format!("`{words}` is that of the round before this one"),
                            "nobody in the first round",
                            help,
                        );
                        self.doubt(warning.suggest(span, now).suggest(span, then));
                    }
                    continue;
                }
                Who::LastMover
                    if moment.is_some_and(|moment| moment.is_in_move() && moment != Moment::Choosing) =>
                {
                    (
                        "during a move, `last mover` is the one who is making it",
                        "not the one before",
                        "write `mover` for that, or `opponent`",
                    )
                }
                Who::Mover | Who::Opponent
                    if game.board.seats.len() > 1 && moment.is_some_and(has_no_clear_mover) =>
                {
                    (
                        "nobody is moving once a round is over",
                        "this goes by whose turn it was",
                        "speak of `last mover`, `starter`, `leader` or `each player`, or of the opponent of one of these",
                    )
                }
                Who::Capturer if !captures => (
                    "no rule of this game captures",
                    "so this is whoever did not start",
                    "write `last mover`, or add a capture",
                ),
                Who::Claimant if !claims => (
                    "no rule of this game claims a house",
                    "so this is nobody",
                    "write `owner`, or add a rule that `claims`",
                ),
                Who::Mover
                | Who::Opponent
                | Who::LastMover
                | Who::Capturer
                | Who::Claimant
                | Who::Owner
                | Who::Starter => continue,
                Who::Leader
                | Who::Trailer
                | Who::Nobody
                | Who::Each
                | Who::That
                | Who::Chosen
                | Who::Chance => continue,
                Who::OpponentOf(_) | Who::Seat(_) => continue,
            };
            self.doubt(warning(span, message, label, help));
        }
    }
}
