//! Reads named rules: their moments, and the actions that make sense at each.

use super::{
    conditions::{all, direction},
    reader::{Context, Reader, name_of},
};
use crate::{
    diagnostic::{Code, Diagnostic},
    rules::*,
    syntax::{Kind, Node, Statement},
};

impl Reader<'_> {
    pub fn rule(&mut self, statement: &Statement) -> Rule {
        let head = &statement.head;
        let (name, words) = (&head.children[1], head.find(Kind::moment));
        let moment = words.map_or(Moment::BetweenMoves, moment_of);
        self.context = Context::at(moment);
        let mut when = words.map_or(Vec::new(), |words| self.implied_by(words));
        when.extend(head.find(Kind::condition).map(|condition| self.condition(condition)));
        let times = words.and_then(|words| words.find(Kind::number));
        let times = times
            .map(|times| self.constant(times, 2..=100, "times that a position comes up").unwrap_or(2) as u32);
        let lines =
            statement.body.iter().map(|line| line.all(Kind::step).map(|step| self.step(step)).collect());
        let lines: Vec<_> = lines.collect();
        for step in lines.iter().filter_map(|line: &Vec<Step>| line.last()) {
            if matches!(&step.action, Action::Choose { times, .. } if times.constant() != Some(1)) {
                let error = Diagnostic::error(
                    Code::Ambiguous,
                    "several houses are chosen, and only the last would be used",
                );
                let help =
                    "the rest of the line is done for each: add `, then mover captures the chosen house`";
                self.report(error.label(&step.span, "nothing follows on this line").help(help));
            }
        }
        if lines.is_empty() && !self.has_gaps() {
            let error = Diagnostic::error(Code::Missing, format!("the rule `{}` does nothing", name.text()));
            self.report(error.label(&head.span, "no actions").help("put an action between its braces"));
        }
        let when_parts: Vec<_> = words.into_iter().chain(head.find(Kind::condition)).collect();
        let when_span = name
            .span
            .source
            .span(when_parts[0].span.range.start..when_parts[when_parts.len() - 1].span.range.end);
        Rule {
            name: name_of(name),
            moment,
            times,
            when: all(when),
            lines,
            options: std::iter::once(head)
                .chain(&statement.body)
                .flat_map(Node::descendants)
                .filter(|node| node.kind == Kind::option_use)
                .map(name_of)
                .collect(),
            span: name.span.clone(),
            when_span,
        }
    }

    /// What "a passing seed makes 4 in an own house" says beyond "a seed lands".
    fn implied_by(&mut self, words: &Node) -> Vec<Condition> {
        let of_house =
            |property| Condition::Houses(Quantifier::Some, Box::new(Houses::This), Box::new(property));
        let mut implied = Vec::new();
        if words.has(Kind::Passing) {
            let more = Counts::MoreThan(Number::Constant(0));
            implied.push(Condition::Number(Box::new(Number::Fact(Fact::SeedsInHand)), Box::new(more)));
        }
        implied
            .extend(words.find(Kind::counts).map(|counts| of_house(Property::Holding(self.counts(counts)))));
        implied.extend(words.find(Kind::landing).map(|landing| match &landing.children[1] {
            store if store.kind == Kind::store => Condition::SeedInStore(self.player(store)),
            houses => of_house(self.property(houses)),
        }));
        implied
    }

    fn step(&mut self, node: &Node) -> Step {
        let guard = self.guard(node);
        let words = &node.children[0];
        let action = self.action(words);
        if let (Some(help), Some(moment)) =
            (self.context.moment.and_then(|at| misfit(&action, at)), self.context.moment)
        {
            self.context.place = moment.words();
            self.need(false, &words.span, help);
        }
        if !matches!(action, Action::Choose { .. } | Action::Buy { .. }) {
            self.refuse_one_of_many(words);
        }
        self.context.has_chosen |= matches!(action, Action::Choose { .. });
        Step { action, guard, span: node.span.clone() }
    }

    fn action(&mut self, node: &Node) -> Action {
        let last = &node.children[node.children.len() - 1];
        let limit = self.limit(node);
        match node.form() {
            Kind::Require => Action::Require(self.condition(last)),
            Kind::Prefer => Action::Prefer(self.condition(last)),
            Kind::Relay => Action::Relay(self.one_house(last)),
            Kind::Take => {
                Action::Transfer { from: Place::Houses(self.targets(node)), to: Place::Hand, limit }
            }
            Kind::Discard => {
                Action::Transfer { from: Place::Houses(self.targets(node)), to: Place::Away, limit }
            }
            Kind::Sow => Action::SowOn { house: self.one_house(last), starting_in: node.has(Kind::Starting) },
            Kind::Turn => Action::Turn(node.find(Kind::direction).map(direction)),
            Kind::Move => match node.find(Kind::place) {
                Some(from) => Action::Transfer { from: self.place(from), to: self.place(last), limit },
                None => Action::MoveAgain,
            },
            Kind::Close => Action::Close(self.targets(node)),
            Kind::Open => Action::Open(self.targets(node)),
            Kind::Unclaim => Action::Unclaim(self.targets(node)),
            form @ (Kind::Mark | Kind::Unmark) => Action::Mark {
                houses: self.targets(node),
                name: self.mark_name(node),
                on: form == Kind::Mark,
            },
            Kind::Set => Action::SetCounter(self.counter(&node.children[1]), self.number(last)),
            Kind::Add => Action::AddToCounter(self.counter(last), self.number(&node.children[1])),
            Kind::End if node.has(Kind::Move) => Action::EndMove,
            Kind::End if node.has(Kind::Round) => Action::EndRound,
            Kind::End => Action::EndGame,
            Kind::Pass => Action::Pass,
            Kind::Share => Action::Share {
                group: self.number_or_one(node),
                rest: node.find(Kind::player).map_or(Who::Nobody, |rest| self.player(rest)),
            },
            Kind::Reset => Action::ResetBoard,
            _ => self.deed(&node.children[0], last),
        }
    }

    fn deed(&mut self, player: &Node, deed: &Node) -> Action {
        let is_house_by_house =
            matches!(deed.form(), Kind::Captures | Kind::Claims | Kind::Owns) && !deed.has(Kind::Play);
        let context = Context { has_house: self.context.has_house || is_house_by_house, ..self.context };
        let by = self.within(context, |reader| reader.player(player));
        match deed.form() {
            Kind::Captures if deed.has(Kind::Play) => Action::CaptureAll(by),
            Kind::Captures => {
                let forfeit = deed.find(Kind::forfeit).map(|forfeit| self.condition(&forfeit.children[2]));
                Action::Capture { by, houses: self.targets(deed), limit: self.limit(deed), forfeit }
            }
            Kind::Claims => Action::Claim { by, houses: self.targets(deed) },
            Kind::Owns => Action::Own { by, houses: self.targets(deed) },
            Kind::Buys => Action::Buy { by, houses: self.targets(deed), until: self.number_or_one(deed) },
            Kind::Refills => {
                let (houses, seeds) = (self.targets(deed), self.number_or_one(deed));
                Action::Refill { by, houses, from_right: deed.has(Kind::Right), seeds }
            }
            Kind::Wins => Action::Win(by),
            Kind::Loses => Action::Win(match by {
                Who::Mover => Who::Opponent,
                Who::Opponent => Who::Mover,
                other => Who::OpponentOf(Box::new(other)),
            }),
            Kind::Starts => Action::Start(by),
            _ => Action::Choose {
                by,
                houses: if deed.has(Kind::houses) { self.targets(deed) } else { self.this(deed) },
                times: self.number_or_one(deed),
                with_direction: deed.has(Kind::Direction),
                may_decline: deed.has(Kind::May),
            },
        }
    }

    /// "Captures an opposing house" would take them all, and surely means one that the player picks.
    fn refuse_one_of_many(&mut self, action: &Node) {
        let lists = action.find(Kind::deed).unwrap_or(action).all(Kind::houses_list);
        for houses in lists.flat_map(|list| list.all(Kind::houses)) {
            // Plain "any house" is how the whole board is spoken of.
            let is_described = houses.children.len() > 2;
            if matches!(houses.form(), Kind::A | Kind::An | Kind::Any)
                && houses.has(Kind::House)
                && is_described
            {
                let error =
                    Diagnostic::error(Code::Ambiguous, "this could mean one such house, or all of them");
                let help = "for all of them, write `houses` with no `a` or `any`; for one, write \
                            `mover chooses ..., then` and act on `the chosen house`";
                self.report(error.label(&houses.span, "which one?").help(help));
            }
        }
    }

    /// The houses that an action or a setting is about.
    pub fn targets(&mut self, node: &Node) -> Houses {
        let houses = node.find(Kind::houses_list).or(node.find(Kind::houses));
        houses.map_or(Houses::Named(Vec::new()), |houses| self.houses(houses))
    }

    fn limit(&mut self, node: &Node) -> Option<Number> {
        node.find(Kind::portion).map(|portion| self.number_or_one(portion))
    }

    fn number_or_one(&mut self, node: &Node) -> Number {
        node.find(Kind::number).map_or(Number::Constant(1), |number| self.number(number))
    }

    pub fn place(&mut self, node: &Node) -> Place {
        match node.find(Kind::store) {
            Some(store) => Place::Store(self.player(store)),
            None if node.has(Kind::Hand) => Place::Hand,
            None => Place::Houses(self.targets(node)),
        }
    }
}

fn moment_of(words: &Node) -> Moment {
    let has = |word| words.has(word);
    match words.form() {
        Kind::Choosing => Moment::Choosing,
        Kind::There => Moment::NoMove,
        Kind::Nobody => Moment::NobodyCanMove,
        Kind::Setting => Moment::NextRound,
        _ if has(Kind::Last) => Moment::LastSeed,
        _ if has(Kind::Seed) => Moment::Seed,
        _ if has(Kind::Capture) => Moment::Capture,
        _ if has(Kind::Endless) => Moment::Endless,
        _ if has(Kind::Position) => Moment::Repetition,
        _ if has(Kind::Lap) => Moment::LapBegins,
        _ if has(Kind::Game) => Moment::GameEnds,
        _ => match (has(Kind::Move), has(Kind::Begins)) {
            (true, true) => Moment::MoveBegins,
            (true, false) => Moment::MoveEnds,
            (false, true) => Moment::RoundBegins,
            (false, false) => Moment::RoundEnds,
        },
    }
}

/// Where an action does belong, if not at this moment. These limits are also why a move always ends.
fn misfit(action: &Action, moment: Moment) -> Option<&'static str> {
    use Moment::*;
    let (fits, help) = match action {
        Action::Require(_) | Action::Prefer(_) => {
            (moment == Choosing, "it belongs in a rule `when choosing a move`")
        }
        _ if moment == Choosing => {
            (false, "only `require` and `prefer` can; to act first, use `when a move begins`")
        }
        Action::Relay(_) | Action::SowOn { .. } => (
            matches!(moment, MoveBegins | LastSeed),
            "a lap starts `when a move begins` or `when the last seed lands`",
        ),
        Action::Transfer { to: Place::Hand, .. } => (
            matches!(moment, MoveBegins | LapBegins | LastSeed),
            "seeds are picked up when a move begins, when a lap begins or when the last seed lands",
        ),
        Action::Transfer { from: Place::Hand, .. } | Action::MoveAgain => {
            (moment.is_in_move(), "it belongs in a rule for a moment of the move")
        }
        Action::Turn(_) | Action::EndMove => {
            (moment < MoveEnds, "it belongs in a rule for a moment of the sowing")
        }
        Action::Choose { .. } | Action::Buy { .. } => (
            !matches!(moment, Capture | GameEnds),
            "put the choice in the rule that makes the capture, or that ends the game",
        ),
        Action::Pass => {
            (matches!(moment, NoMove | BetweenMoves), "it belongs in a rule `when there is no move`")
        }
        Action::Start(_) | Action::ResetBoard => {
            (moment == NextRound, "it belongs in a rule `when setting up the next round`")
        }
        Action::EndRound => {
            (!matches!(moment, RoundEnds | NextRound | GameEnds), "the round is over already")
        }
        Action::EndGame => (moment != GameEnds, "the game is over already"),
        _ => return None,
    };
    (!fits).then_some(help)
}
