//! Runs the program of a moment, stopping where a player must choose and going on once they have.

use super::{
    Asking, Change, Engine, Event, Flow, LegalMoves, MissingRule, Move, State, Status, event::Observer,
};
use crate::{
    engine::plan::{Answers, HouseSet, NOWHERE, Num, Op, Question, Who, plane},
    limits,
    rules::{Moment, Seat},
};

impl Engine {
    /// Most moments have no rule, or none that fires, so that much is found out without a call.
    #[inline(always)]
    pub(super) fn run<O: Observer>(
        &self,
        moment: Moment,
        from: usize,
        state: &mut State,
        observer: &mut O,
    ) -> Flow {
        let program = &self.plan.side(state.mover).programs[moment as usize];
        if from >= program.len() {
            return if from == 0 { Flow::Idle } else { Flow::Go };
        }
        self.run_program(program, moment, from, state, observer)
    }

    fn run_program<O: Observer>(
        &self,
        program: &[Op],
        moment: Moment,
        mut at: usize,
        state: &mut State,
        observer: &mut O,
    ) -> Flow {
        let mut flow = if at == 0 { Flow::Idle } else { Flow::Go };
        let mut has_captured = false;
        while let Some(op) = program.get(at) {
            at += 1;
            let scope = self.scope(state);
            match op {
                Op::Rule { when, otherwise, .. } | Op::If { when, otherwise } if !scope.holds(when) => {
                    at = *otherwise
                }
                Op::Rule { rule, .. } => {
                    flow = Flow::Go;
                    observer.see(Event::Fired(*rule), state);
                }
                Op::If { .. } => {}
                Op::Stop => break,
                Op::Capture { by, houses, limit, forfeit } => {
                    let (houses, most) =
                        (scope.set(houses) & state.planes[plane::OCCUPIED], self.most(limit, state));
                    let is_forfeit =
                        forfeit.as_ref().is_some_and(|when| self.is_forfeit(by, houses, most, when, state));
                    if is_forfeit {
                        observer.see(Event::Forfeited(houses), state);
                    }
                    has_captured = !is_forfeit && self.capture(by, houses, most, state, observer);
                }
                Op::CaptureAll(by) => {
                    has_captured = scope.who(by).is_some_and(|by| self.capture_all(by, state, observer))
                }
                Op::AfterCapture if has_captured => match self.run(Moment::Capture, 0, state, observer) {
                    Flow::Idle => {}
                    Flow::Go => observer.see(Event::Resumed(rule_at(program, at)), state),
                    ending => return ending,
                },
                Op::AfterCapture => {}
                Op::Relay(house) => {
                    if let Some(house) = scope.house(house).filter(|&house| state.count(house) > 0) {
                        self.lift(house, state, observer);
                    }
                }
                Op::MoveAgain => {
                    state.facts.again = true;
                    observer.see(Event::MovesAgain(state.mover), state);
                }
                Op::ForgetAnswers => {
                    let facts = &mut state.facts;
                    (facts.chosen, facts.number, facts.word, facts.player) = (NOWHERE, 0, None, None);
                }
                Op::Ask(question) => {
                    if !question.is_buying && question.count != Num::Constant(1) {
                        state.facts.picks_left = scope.number(&question.count).max(0) as u32;
                    }
                    if self.ask(question, Asking { moment, at: at as u16 - 1 }, state) {
                        return Flow::Asked;
                    }
                    forget_answer(question, state);
                    at = question.otherwise;
                }
                Op::AskAgain(place) => {
                    let asking = Asking { moment, at: *place as u16 };
                    if matches!(&program[*place], Op::Ask(question) if self.ask(question, asking, state)) {
                        return Flow::Asked;
                    }
                }
                Op::SetCounter { index, of, value } => {
                    let Some(player) = scope.who(of) else { continue };
                    let Ok(value) = i32::try_from(scope.exact(value)) else {
                        return Flow::Unruled(MissingRule::LargeNumber);
                    };
                    let counter = index + player.index();
                    state.counters[counter] = value;
                    observer.see(Event::Counted { counter, value }, state);
                }
                Op::Pass => return Flow::Pass,
                Op::EndMove => return Flow::EndMove,
                Op::EndRound => {
                    observer.see(Event::EndsRound, state);
                    return Flow::EndRound;
                }
                Op::EndGame { rule } => return Flow::EndGame(*rule as u8),
                Op::Win { rule, who } => return Flow::Win(*rule as u8, scope.who(who)),
                Op::Transfer { from, to, limit } => {
                    self.transfer(from, to, self.most(limit, state), state, observer)
                }
                Op::Share { group, rest } => {
                    self.share(scope.amount(group), scope.who(rest), state, observer)
                }
                Op::SowOn { house, starting_in } => {
                    let house = scope.spot(house);
                    (state.facts.next_base, state.facts.starting_in) =
                        (house, *starting_in && house != NOWHERE);
                }
                Op::Turn(direction) => {
                    let direction = direction.unwrap_or(state.facts.direction.reversed());
                    if std::mem::replace(&mut state.facts.direction, direction) != direction {
                        observer.see(Event::Turned(direction), state);
                    }
                }
                Op::Claim { by, houses } => {
                    self.hand_out(by, scope.set(houses), Change::Claimed, state, observer)
                }
                Op::Own { by, houses } => {
                    self.hand_out(by, scope.set(houses), Change::Owned, state, observer)
                }
                Op::Paint { plane, houses, on } => {
                    change(Change::Painted { plane: *plane, on: *on }, scope.set(houses), state, observer);
                }
                Op::Refill { by, houses, from_right, seeds } => {
                    if let Some(by) = scope.who(by) {
                        self.refill(by, scope.set(houses), *from_right, scope.amount(seeds), state, observer);
                    }
                }
                Op::ResetBoard => {
                    state.reset_board(&self.plan);
                    observer.see(Event::BoardReset, state);
                }
                Op::TurnBoard => self.turn_board(state, observer),
                Op::Lose { rule, who } => {
                    let Some(loser) = scope.who(who).filter(|&loser| !state.is_out(loser)) else { continue };
                    if self.plan.board.seats.len() == 1 {
                        return Flow::Win(*rule as u8, None);
                    }
                    state.out |= 1 << loser.index();
                    observer.see(Event::DropsOut(loser), state);
                    let mut left = self.plan.board.seats.iter().copied().filter(|&seat| !state.is_out(seat));
                    if let (last, None) = (left.next(), left.next()) {
                        return Flow::Win(*rule as u8, last);
                    }
                }
                Op::Start(who) => state.next_starter = scope.who(who).or(state.next_starter),
            }
        }
        flow
    }

    #[inline]
    fn most(&self, limit: &Option<Num>, state: &State) -> u16 {
        limit.as_ref().map_or(u16::MAX, |limit| self.scope(state).amount(limit))
    }

    #[inline(never)]
    fn hand_out<O: Observer>(
        &self,
        by: &Who,
        houses: HouseSet,
        how: fn(Seat) -> Change,
        state: &mut State,
        observer: &mut O,
    ) {
        for (&player, houses) in self.plan.board.seats.iter().zip(self.shares(by, houses, state)) {
            change(how(player), houses, state, observer);
        }
    }

    /// Offers a question's houses, and says whether there is anything to choose.
    pub(super) fn ask(&self, question: &Question, asking: Asking, state: &mut State) -> bool {
        let scope = self.scope(state);
        let Some(by) = scope.who(&question.by) else { return false };
        let (mut houses, mut words, mut numbers) = (HouseSet::NONE, 0, [0; 2]);
        match &question.answers {
            Answers::Houses(set) => houses = scope.set(set),
            Answers::Words(bits) => words = *bits,
            Answers::Numbers(low, high) => {
                let (low, high) = (scope.amount(low), scope.number(high).min(limits::SEEDS as i32));
                numbers = [low, (high + 1 - i32::from(low)).max(0) as u16];
            }
            Answers::Players => words = self.players_left(state).fold(0, |bits, (word, _)| bits | 1 << word),
        }
        let is_wanted = if question.is_buying {
            let owned = state.owned_by(&self.plan, by);
            houses -= owned;
            owned.len() < scope.amount(&question.count).into()
        } else {
            question.count == Num::Constant(1) || state.facts.picks_left > 0
        };
        let signed = if question.with_direction { houses } else { HouseSet::NONE };
        let Question { is_buying, may_decline, .. } = *question;
        let legal = LegalMoves {
            forward: houses,
            backward: signed,
            signed,
            words,
            numbers,
            by,
            is_buying,
            may_decline,
        };
        if !is_wanted || legal.is_empty() || by != Seat::Chance && state.is_out(by) {
            return false;
        }
        state.legal = legal;
        state.status = Status::Asking(asking);
        true
    }

    /// The seats that are not out, each after the word that chooses it.
    fn players_left(&self, state: &State) -> impl Iterator<Item = (u8, Seat)> {
        let seats = self.plan.board.seats.iter().filter(|&&seat| !state.is_out(seat));
        seats.filter_map(|&seat| Some((self.plan.seat_words[seat.index()]?, seat)))
    }

    /// Takes the answer to the question that is waiting, and runs the rest of its program.
    pub(super) fn answer<O: Observer>(
        &self,
        asking: Asking,
        choice: Move,
        state: &mut State,
        observer: &mut O,
    ) -> Flow {
        let Some(question) = self.question(state) else { return Flow::Go };
        let by = std::mem::replace(&mut state.legal, LegalMoves::NONE).by;
        state.status = Status::Playing;
        observer.see(Event::Resumed(question.name.0), state);
        observer.see(Event::Answered(by, choice), state);
        let next = match choice {
            Move::Decline => {
                forget_answer(question, state);
                question.otherwise
            }
            Move::Number(number) => {
                state.facts.number = number;
                usize::from(asking.at) + 1
            }
            Move::Word(word) => {
                if question.answers == Answers::Players {
                    let chosen = self.players_left(state).find(|(known, _)| *known == word);
                    state.facts.player = chosen.map(|(_, seat)| seat);
                } else {
                    state.facts.word = Some(word);
                }
                usize::from(asking.at) + 1
            }
            Move::Buy(house) => {
                change(Change::Owned(by), HouseSet::one(house), state, observer);
                if self.ask(question, asking, state) {
                    return Flow::Asked;
                }
                question.otherwise
            }
            Move::House(house) | Move::Directed(house, _) => {
                state.facts.chosen = house;
                if let Move::Directed(_, direction) = choice {
                    state.facts.direction = direction;
                }
                if question.count != Num::Constant(1) {
                    state.facts.picks_left = state.facts.picks_left.saturating_sub(1);
                }
                usize::from(asking.at) + 1
            }
        };
        self.run(asking.moment, next, state, observer)
    }
}

/// After a choice that was declined, or had nothing to offer.
fn forget_answer(question: &Question, state: &mut State) {
    let facts = &mut state.facts;
    match question.answers {
        Answers::Houses(_) => facts.chosen = NOWHERE,
        Answers::Numbers(..) => facts.number = 0,
        Answers::Words(_) => facts.word = None,
        Answers::Players => facts.player = None,
    }
}

/// The rule that the action just before `at` belongs to.
fn rule_at(program: &[Op], at: usize) -> usize {
    program[..at]
        .iter()
        .rev()
        .find_map(|op| if let Op::Rule { rule, .. } = op { Some(*rule) } else { None })
        .unwrap_or(0)
}

/// Changes houses, and tells the observer of those that were not so already.
fn change<O: Observer>(how: Change, houses: HouseSet, state: &mut State, observer: &mut O) {
    let before = O::IS_WATCHING.then_some(state.planes);
    match how {
        Change::Owned(player) => state.set_owner(houses, Some(player)),
        Change::Claimed(player) => state.set_claimant(houses, Some(player)),
        Change::Painted { plane: plane::CLAIMED, .. } => state.set_claimant(houses, None),
        Change::Painted { plane, on } => state.paint(plane, houses, on),
    }
    let differences = before.iter().flatten().zip(state.planes);
    let changed = differences.fold(HouseSet::NONE, |changed, (&before, after)| changed | (before ^ after));
    if !changed.is_empty() {
        observer.see(Event::Changed(how, changed), state);
    }
}
