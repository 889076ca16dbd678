//! The program that sees whether a waiting lane's round or game is over, and who has won it.
//!
//! Where it cannot follow the rules to the end it changes nothing, and the one-game engine takes
//! the game as it stands.

use super::{
    actions::Run,
    assemble::Draft,
    graph::{Binary, NO, Row, Value},
    numbers::Number,
    position::Position,
    rows::{handover, row, verdict},
};
use crate::{
    engine::plan::{Cond, Num, Op, Who},
    rules::{Effects, Fact, Moment, Operator},
};

/// The lanes in which a program has ended something.
#[derive(Clone, Copy)]
pub struct Ends {
    pub round: Value,
    pub game: Value,
    /// Those of `game` in which a rule names the result, and those where it is that the mover, or the opponent, loses.
    pub is_named: Value,
    pub losers: [Value; 2],
}

impl Ends {
    pub const NONE: Ends = Ends { round: NO, game: NO, is_named: NO, losers: [NO; 2] };
}

impl Position<'_> {
    /// `None` if no game ends in a way that lanes can follow. A round that is not the last is left `ROUND_OVER`.
    pub fn ending(mut self) -> Option<Draft> {
        // A trial ends nothing.
        let (before, why) = (self.now.clone(), self.graph.or(self.get(row::HANDOVER), self.trying()));
        let [at_last_seeds, in_move, between_moves, after_pass] = [
            handover::LAST_SEEDS,
            handover::ENDS_PLAY,
            handover::BETWEEN_MOVES,
            handover::BETWEEN_MOVES | handover::AFTER_PASS,
        ]
        .map(|reason| self.graph.equal(why, Value::Constant(reason)));
        self.set(row::HANDOVER, NO);
        let mut ends = self.noted_ends(in_move, |moment| {
            [Moment::LastSeed, Moment::Endless, Moment::MoveEnds].contains(&moment)
        });
        if self.last_seeds().is_some() {
            self.follow(Moment::Capture, at_last_seeds, &mut ends);
        }
        self.leave_move();
        let fired = self.follow(Moment::BetweenMoves, between_moves, &mut ends);
        let is_stuck = self.graph.equal(self.get(row::CHOICES), NO);
        if !self.side.has_rules(Moment::NobodyCanMove) {
            let lanes = self.graph.and_not(between_moves, fired);
            let lanes = self.graph.and(lanes, is_stuck);
            self.follow(Moment::NoMove, lanes, &mut ends);
        } else if self.simply_passes() {
            let lanes = self.graph.and(after_pass, is_stuck);
            self.turn_board_now(lanes);
            self.follow(Moment::NobodyCanMove, lanes, &mut ends);
        }
        let round = std::mem::replace(&mut ends.round, NO);
        self.follow(Moment::RoundEnds, round, &mut ends);
        let round = self.graph.and_not(round, ends.game);
        let standing = if round == NO { [NO; 2] } else { self.standing(true)? };
        let game_verdict = self.end_game(ends)?;

        let is_last = self.is_last_round()?;
        let (last_round, goes_on) = (self.graph.and(round, is_last), self.graph.and_not(round, is_last));
        let round_verdict = self.verdict(last_round, standing);
        let is_followed = self.graph.equal(self.get(row::HANDOVER), NO);
        let verdict = self.graph.or(game_verdict, round_verdict);
        let (verdict, goes_on) = (self.graph.and(verdict, is_followed), self.graph.and(goes_on, is_followed));
        self.close_round(goes_on, standing);
        self.keep_only(goes_on, before);
        self.set(row::VERDICT, verdict);
        self.set(row::ROUND_OVER, goes_on);
        self.update(row::HANDOVER, Binary::AndNot, goes_on);
        (verdict != NO || goes_on != NO).then(|| self.finish())
    }

    fn is_last_round(&mut self) -> Option<Value> {
        if self.plan.last_round == u32::MAX {
            return Some(NO);
        }
        let round = self.fact(Fact::RoundNumber)?;
        Some(self.at_least(round, Number::constant(self.plan.last_round)))
    }

    /// Runs a moment's rules, adding to `ends`. Gives the lanes in which any fired.
    fn follow(&mut self, moment: Moment, lanes: Value, ends: &mut Ends) -> Value {
        let Run { fired, ends: new, .. } = self.run(moment, lanes);
        self.add_ends(ends, new);
        fired
    }

    /// A result that is named later stands.
    pub fn add_ends(&mut self, ends: &mut Ends, new: Ends) {
        *ends = Ends {
            round: self.graph.or(ends.round, new.round),
            game: self.graph.or(ends.game, new.game),
            is_named: self.graph.or(ends.is_named, new.is_named),
            losers: [0, 1].map(|side| self.graph.select(new.is_named, new.losers[side], ends.losers[side])),
        };
    }

    /// Keeps what has ended in some lanes for a later program.
    pub fn note_ends(&mut self, lanes: Value, Ends { round, game, is_named, losers }: Ends) {
        for (row, value) in (row::FIRST_END..).zip([round, game, is_named, losers[0], losers[1]]) {
            self.set_where(lanes, row, value);
        }
    }

    /// What [`Position::note_ends`] has kept of the rules for some moments.
    pub fn noted_ends(&mut self, lanes: Value, is_noted: impl Fn(Moment) -> bool) -> Ends {
        let effects = self.game.effects_at(is_noted);
        let mut noted = |nth: Row, effect| {
            self.graph
                .and(self.get(row::FIRST_END + nth), if effects.intersects(effect) { lanes } else { NO })
        };
        Ends {
            round: noted(0, Effects::ENDS_ROUND),
            game: noted(1, Effects::ENDS_GAME),
            is_named: noted(2, Effects::NAMES_WINNER),
            losers: [3, 4].map(|nth| noted(nth, Effects::NAMES_WINNER)),
        }
    }

    /// Stops the lanes in which a rule of the move has ended the round or the game. Gives them, but for trials.
    pub fn stop_at_ends(&mut self, ends: Ends) -> Value {
        let lanes = self.graph.or(ends.round, ends.game);
        let lanes = self.cut_short(lanes);
        self.note_ends(lanes, ends);
        self.hand_over(lanes, handover::ENDS_PLAY);
        lanes
    }

    /// Runs the rules for the end of the game, and gives the bits of the verdict.
    pub fn end_game(&mut self, mut ends: Ends) -> Option<Value> {
        if ends.game == NO {
            return Some(NO);
        }
        self.follow(Moment::GameEnds, ends.game, &mut ends);
        let by_score = self.standing(false)?;
        let standing = [0, 1].map(|side| {
            let by_name = self.graph.not(ends.losers[side]);
            self.graph.select(ends.is_named, by_name, by_score[side])
        });
        Some(self.verdict(ends.game, standing))
    }

    /// Whether the mover, and whether the opponent, is not behind.
    pub fn standing(&mut self, with_stakes: bool) -> Option<[Value; 2]> {
        let mut total = |side: usize| {
            let stake = if with_stakes { &self.plan.stakes[1 - side] } else { &Num::Constant(0) };
            let (score, stake) = (self.number(&self.plan.scores[side])?, self.number(stake)?);
            self.arithmetic(Operator::Add, score, stake)
        };
        let (ours, theirs) = (total(0)?, total(1)?);
        Some([self.at_least(ours, theirs), self.at_least(theirs, ours)])
    }

    fn verdict(&mut self, lanes: Value, standing: [Value; 2]) -> Value {
        let [south, north] = self.by_seat(standing);
        let bits = self.graph.gather(&[south, north], &[verdict::SOUTH, verdict::NORTH].map(Value::Constant));
        self.graph.and(bits, lanes)
    }

    /// Values for the mover and the opponent as values for South and North, or the other way about.
    pub fn by_seat(&mut self, pair: [Value; 2]) -> [Value; 2] {
        [0, 1].map(|side| self.graph.select(self.is_north(), pair[1 - side], pair[side]))
    }

    /// How few seeds must be left, if the only rule for a capture then gives them all to someone and ends play.
    /// Such a rule cannot tell where the seeds were, so it does not matter if a lap has run on.
    pub fn last_seeds(&self) -> Option<u8> {
        match &self.side.programs[Moment::Capture as usize][..] {
            [
                Op::Rule { when: Cond::Between(Num::Fact(Fact::SeedsInPlay), ..=0, most), .. },
                Op::CaptureAll(by),
                Op::EndRound | Op::EndGame { .. },
            ] if *by != Who::Is(None) => u8::try_from(*most).ok(),
            _ => None,
        }
    }
}
