//! The rules of each moment as one flat program. Its jumps only go forwards, except to repeat a choice.

#![deny(clippy::wildcard_enum_match_arm)]

use super::{Cond, Num, Set, Spot, Who, counter_index, lower::Lowering, plane};
use crate::rules::{
    self, Action, CounterUse, Direction, Effects, Moment, Operator, Part, Place, Reads, Rule, Step,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    /// Goes on at `otherwise` unless the rule fires.
    Rule {
        rule: usize,
        when: Cond,
        otherwise: usize,
    },
    /// The `if` of an action.
    If {
        when: Cond,
        otherwise: usize,
    },
    /// Ends the program, after the one last-seed rule that fits or the named move that was made.
    Stop,
    /// `by` is worked out for each house, as `it`.
    Capture {
        by: Who,
        houses: Set,
        limit: Option<Num>,
        forfeit: Option<Cond>,
    },
    CaptureAll(Who),
    /// Runs the rules for a capture, if the action before it made one.
    AfterCapture,
    Transfer {
        from: Pile,
        to: Pile,
        limit: Option<Num>,
    },
    Share {
        group: Num,
        rest: Who,
    },
    Relay(Spot),
    SowOn {
        house: Spot,
        starting_in: bool,
    },
    Turn(Option<Direction>),
    MoveAgain,
    Claim {
        by: Who,
        houses: Set,
    },
    Own {
        by: Who,
        houses: Set,
    },
    /// Puts houses in a plane or takes them out: marks, closings, and the giving up of claims.
    Paint {
        plane: usize,
        houses: Set,
        on: bool,
    },
    /// The counter is the one at `index`, or as far after it as the seat of `of` is after the first.
    SetCounter {
        index: usize,
        of: Who,
        value: Num,
    },
    /// Keeps the answers of earlier rules from one whose own choices may be passed over.
    ForgetAnswers,
    Ask(Question),
    /// Goes back to the question at this place while it has picks left.
    AskAgain(usize),
    Refill {
        by: Who,
        houses: Set,
        from_right: bool,
        seeds: Num,
    },
    ResetBoard,
    TurnBoard,
    Start(Who),
    Pass,
    EndMove,
    EndRound,
    EndGame {
        rule: usize,
    },
    Win {
        rule: usize,
        who: Who,
    },
    Lose {
        rule: usize,
        who: Who,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Pile {
    Houses(Set),
    Store(Who),
    Reserve(Who),
    Hand,
    Away,
}

/// A choice that a player must make before the program goes on.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub by: Who,
    pub answers: Answers,
    /// How many to choose; or, when buying, how many to end up owning.
    pub count: Num,
    pub is_buying: bool,
    pub with_direction: bool,
    pub may_decline: bool,
    /// Where to go on if the player declines or has nothing to choose from.
    pub otherwise: usize,
    /// The rule, and which of its questions this is: how a written position names it.
    pub name: (usize, usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answers {
    Houses(Set),
    Numbers(Num, Num),
    /// The board's words, as bits.
    Words(u32),
    Players,
}

impl Op {
    pub fn rule_condition(&self) -> Option<&Cond> {
        if let Op::Rule { when, .. } = self { Some(when) } else { None }
    }

    fn jump_to(&mut self, place: usize) {
        if let Op::Rule { otherwise, .. } | Op::If { otherwise, .. } | Op::Ask(Question { otherwise, .. }) =
            self
        {
            *otherwise = place;
        }
    }
}

pub fn programs(lowering: &mut Lowering) -> [Vec<Op>; Moment::COUNT] {
    let mut programs = [const { Vec::new() }; Moment::COUNT];
    for (index, rule) in
        lowering.game.rules.iter().enumerate().filter(|(_, rule)| rule.moment != Moment::Choosing)
    {
        lowering.moment = rule.moment;
        let seats: Vec<_> = if rule.reads().contains(Reads::THAT) {
            lowering.in_turn().into_iter().map(Some).collect()
        } else {
            vec![None]
        };
        let mut writer =
            Writer { lowering, ops: &mut programs[rule.moment as usize], rule: index, questions: 0 };
        for seat in seats {
            writer.lowering.that = seat;
            writer.rule(rule);
        }
    }
    programs
}

struct Writer<'a, 'game> {
    lowering: &'a mut Lowering<'game>,
    ops: &'a mut Vec<Op>,
    rule: usize,
    questions: usize,
}

impl Writer<'_, '_> {
    fn rule(&mut self, rule: &Rule) {
        let often_enough = rule.times.map(|times| Cond::Between(Num::Repetitions, times as i32, i32::MAX));
        let when = Cond::all(often_enough.into_iter().chain([self.lowering.condition(&rule.when)]));
        let head = self.push(Op::Rule { rule: self.rule, when, otherwise: 0 });
        let mut choices = rule.steps().filter(|step| step.does(Effects::CHOOSES)).enumerate();
        if choices.any(|(nth, step)| nth > 0 || !step.guard.is_always()) {
            self.push(Op::ForgetAnswers);
        }
        rule.lines.iter().for_each(|line| self.line(line));
        if [Moment::LastSeed, Moment::NamedMove].contains(&rule.moment) {
            self.push(Op::Stop);
        }
        self.land(head);
    }

    fn line(&mut self, steps: &[Step]) {
        let Some((step, rest)) = steps.split_first() else { return };
        if self.lowering.each.is_none() && Part::Action(&step.action).is_for_each() {
            // The rest of a line belongs to a choice, so each player's choice takes it along.
            let (repeated, once) = steps.split_at(if step.does(Effects::CHOOSES) { steps.len() } else { 1 });
            for player in self.lowering.in_turn() {
                self.lowering.each = Some(player);
                self.line(repeated);
            }
            self.lowering.each = None;
            return self.line(once);
        }
        let mut when = self.lowering.condition(&step.guard);
        // That nobody loses, as after a drawn round, does not make the game a draw.
        if let Action::Win(loser @ crate::rules::Who::OpponentOf(_)) = &step.action {
            when = Cond::all([when, Cond::SamePlayer(self.lowering.who(loser), Who::Is(None)).negated()]);
        }
        let guard = (when != Cond::ALWAYS).then(|| self.push(Op::If { when, otherwise: 0 }));
        let op = self.action(&step.action);
        let at = self.push(op);
        if step.does(Effects::CHOOSES) {
            self.line(rest);
            let is_repeated =
                matches!(&self.ops[at], Op::Ask(question) if question.count != Num::Constant(1));
            self.ops.extend(is_repeated.then_some(Op::AskAgain(at)));
            return guard.into_iter().chain([at]).for_each(|jump| self.land(jump));
        }
        if step.does(Effects::CAPTURES) && self.captures_have_rules() {
            self.ops.push(Op::AfterCapture);
        }
        guard.into_iter().chain([at]).for_each(|jump| self.land(jump));
        self.line(rest);
    }

    fn captures_have_rules(&self) -> bool {
        let moment = self.lowering.moment;
        moment.is_in_move()
            && moment != Moment::Capture
            && self.lowering.game.rules_at(Moment::Capture).next().is_some()
    }

    fn push(&mut self, op: Op) -> usize {
        self.ops.push(op);
        self.ops.len() - 1
    }

    /// Points the jump at `from` to whatever is written next.
    fn land(&mut self, from: usize) {
        let here = self.ops.len();
        self.ops[from].jump_to(here);
    }

    fn action(&mut self, action: &Action) -> Op {
        let (rule, lower) = (self.rule, &mut *self.lowering);
        let paint =
            |lower: &mut Lowering, plane, houses, on| Op::Paint { plane, houses: lower.houses(houses), on };
        match action {
            Action::Capture { by, houses, limit, forfeit } => Op::Capture {
                by: lower.about_it(|lower| lower.who(by)),
                houses: lower.houses(houses),
                limit: limit.as_ref().map(|limit| lower.number(limit)),
                forfeit: forfeit.as_ref().map(|forfeit| lower.condition(forfeit)),
            },
            Action::CaptureAll(by) => Op::CaptureAll(lower.who(by)),
            Action::Transfer { from, to, limit } => Op::Transfer {
                from: pile(lower, from),
                to: pile(lower, to),
                limit: limit.as_ref().map(|limit| lower.number(limit)),
            },
            Action::Share { group, rest } => Op::Share { group: lower.number(group), rest: lower.who(rest) },
            Action::Relay(house) => Op::Relay(lower.spot(house)),
            Action::SowOn { house, starting_in } => {
                Op::SowOn { house: lower.spot(house), starting_in: *starting_in }
            }
            Action::Turn(direction) => Op::Turn(*direction),
            Action::MoveAgain => Op::MoveAgain,
            Action::Claim { by, houses } => {
                Op::Claim { by: lower.about_it(|lower| lower.who(by)), houses: lower.houses(houses) }
            }
            Action::Own { by, houses } => {
                Op::Own { by: lower.about_it(|lower| lower.who(by)), houses: lower.houses(houses) }
            }
            Action::Unclaim(houses) => paint(lower, plane::CLAIMED, houses, false),
            Action::Close(houses) => paint(lower, plane::CLOSED, houses, true),
            Action::Open(houses) => paint(lower, plane::CLOSED, houses, false),
            Action::Mark { name, houses, on } => paint(lower, lower.mark_plane(name), houses, *on),
            Action::SetCounter(counter, value) => {
                let value = lower.number(value);
                set_counter(lower, counter, value)
            }
            Action::AddToCounter(counter, more) => {
                let old = lower.number(&crate::rules::Number::Counter(counter.clone()));
                let value = Num::arithmetic(Operator::Add, old, lower.number(more));
                set_counter(lower, counter, value)
            }
            Action::Choose { by, houses, times: count, .. } | Action::Buy { by, houses, until: count } => {
                self.questions += 1;
                Op::Ask(Question {
                    by: lower.who(by),
                    answers: Answers::Houses(lower.houses(houses)),
                    count: lower.number(count),
                    is_buying: matches!(action, Action::Buy { .. }),
                    with_direction: matches!(action, Action::Choose { with_direction: true, .. }),
                    may_decline: matches!(action, Action::Choose { may_decline: true, .. }),
                    otherwise: 0,
                    name: (rule, self.questions),
                })
            }
            Action::Ask { by, answers, may_decline } => {
                self.questions += 1;
                let bit = |word: &String| lower.game.board.word(word).map_or(0, |index| 1 << index);
                let answers = match answers {
                    rules::Answers::Words(words) => {
                        Answers::Words(words.iter().map(bit).fold(0, |bits, bit| bits | bit))
                    }
                    rules::Answers::Numbers(low, high) => {
                        Answers::Numbers(lower.number(low), lower.number(high))
                    }
                    rules::Answers::Players => Answers::Players,
                };
                Op::Ask(Question {
                    by: lower.who(by),
                    answers,
                    count: Num::Constant(1),
                    is_buying: false,
                    with_direction: false,
                    may_decline: *may_decline,
                    otherwise: 0,
                    name: (rule, self.questions),
                })
            }
            Action::TurnBoard => Op::TurnBoard,
            Action::Lose(who) => Op::Lose { rule, who: lower.who(who) },
            Action::Refill { by, houses, from_right, seeds } => Op::Refill {
                by: lower.who(by),
                houses: lower.houses(houses),
                from_right: *from_right,
                seeds: lower.number(seeds),
            },
            Action::ResetBoard => Op::ResetBoard,
            Action::Start(who) => Op::Start(lower.who(who)),
            Action::Pass => Op::Pass,
            Action::EndMove => Op::EndMove,
            Action::EndRound => Op::EndRound,
            Action::EndGame => Op::EndGame { rule },
            Action::Win(who) => Op::Win { rule, who: lower.who(who) },
            // The checker keeps these to the moment of choosing, which has filters and no program.
            Action::Require(_) | Action::Prefer(_) => Op::Stop,
        }
    }
}

fn set_counter(lower: &Lowering, counter: &CounterUse, value: Num) -> Op {
    let of = counter.of.as_ref().map_or(Who::Is(lower.seats().next()), |who| lower.who(who));
    Op::SetCounter { index: counter_index(lower.game, &counter.name), of, value }
}

fn pile(lower: &mut Lowering, place: &Place) -> Pile {
    match place {
        Place::Houses(houses) => Pile::Houses(lower.houses(houses)),
        Place::Store(who) => Pile::Store(lower.who(who)),
        Place::Reserve(who) => Pile::Reserve(lower.who(who)),
        Place::Hand => Pile::Hand,
        Place::Away => Pile::Away,
    }
}
