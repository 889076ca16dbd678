//! A state as a row of numbers: all that the rules can read, apart from the positions that came before.
//!
//! Every game begins with its seeds and seats. For the rest, one list gives both the layout and the values.

use std::{
    fmt::Display,
    iter::{once, repeat_n},
    ops::Range,
    slice::IterMut,
};

use super::view::View;
use crate::{
    engine::{
        Facts, State,
        plan::{Op, counter_index, plane},
    },
    game::Rules,
    limits,
    rules::{Direction, Effects, Reads, Seat},
};

/// One named stretch of an observation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Feature {
    /// Such as `houses`, `stores` or `mark hot`.
    pub name: String,
    /// Where it lies.
    pub places: Range<usize>,
    /// The least and the most that each of its numbers can be.
    pub bounds: [f32; 2],
}

const FLAG: [f32; 2] = [0.0, 1.0];
const COUNT: [f32; 2] = [0.0, u32::MAX as f32];
const COUNTER: [f32; 2] = [i32::MIN as f32, i32::MAX as f32];

/// Takes the features of an observation, in order.
trait Sink {
    fn numbers(&mut self, name: impl Display, bounds: [f32; 2], values: impl Iterator<Item = f32>);

    fn flags(&mut self, name: impl Display, values: impl Iterator<Item = bool>) {
        self.numbers(name, FLAG, values.map(f32::from));
    }

    fn count(&mut self, name: &str, count: u32) {
        self.numbers(name, COUNT, once(count as f32));
    }

    fn seat(&mut self, name: &str, view: &View, seat: Option<Seat>) {
        self.flags(name, view.seats.iter().map(|&other| Some(other) == seat));
    }
}

impl Sink for IterMut<'_, f32> {
    fn numbers(&mut self, _: impl Display, _: [f32; 2], values: impl Iterator<Item = f32>) {
        values.for_each(|value| self.next().into_iter().for_each(|place| *place = value));
    }
}

impl Sink for Vec<Feature> {
    fn numbers(&mut self, name: impl Display, bounds: [f32; 2], values: impl Iterator<Item = f32>) {
        let start = self.last().map_or(0, |last| last.places.end);
        let places = start..start + values.count();
        self.extend((!places.is_empty()).then(|| Feature { name: name.to_string(), places, bounds }));
    }
}

/// Knows which features a game has.
#[derive(Clone, Debug)]
pub struct Observer {
    rules: Rules,
    reads: Reads,
    effects: Effects,
    /// The bounds of a number of seeds.
    seeds: [f32; 2],
    /// Each question that the rules can ask, by its name.
    questions: Vec<(usize, usize)>,
    asks_in_move: bool,
    /// Whether it has only seeds and seats.
    is_plain: bool,
    pub features: Vec<Feature>,
}

impl Observer {
    pub fn new(rules: &Rules, view: &View) -> Self {
        let game = rules.definition();
        let ops = rules.engine().plan.sides.iter().flat_map(|side| side.programs.iter().flatten());
        let mut questions: Vec<_> = ops
            .filter_map(|op| if let Op::Ask(question) = op { Some(question.name) } else { None })
            .collect();
        questions.sort_unstable();
        questions.dedup();
        let counts_rounds = rules.rounds().is_some_and(|rounds| rounds > 1);
        let observer = Self {
            rules: rules.clone(),
            reads: game.reads() | if counts_rounds { Reads::ROUND_NUMBER } else { Reads::empty() },
            effects: game.effects_at(|_| true),
            seeds: [0.0, game.total_seeds().max(1) as f32],
            questions,
            asks_in_move: game.effects_at(|moment| moment.is_in_move()).contains(Effects::ASKS),
            is_plain: false,
            features: Vec::new(),
        };
        let (mut features, seats) = (Vec::new(), view.seats.len());
        for (name, bounds, count) in [
            ("houses", observer.seeds, view.houses.len()),
            ("stores", observer.seeds, seats),
            ("reserves", observer.seeds, if game.board.has_reserves { seats } else { 0 }),
            ("seat", FLAG, seats),
            ("to move", FLAG, seats),
        ] {
            features.numbers(name, bounds, repeat_n(0.0, count));
        }
        let plain = features.len();
        observer.write_rest(rules.start().state(), view, &mut features);
        Self { is_plain: features.len() == plain, features, ..observer }
    }

    /// `row` must hold zeros.
    #[inline(always)]
    pub fn write(&self, state: &State, view: &View, row: &mut [f32]) {
        let ((seeds, row), seats) = (row.split_at_mut(view.slots.len()), &view.seats[..]);
        seeds.iter_mut().zip(&view.slots).for_each(|(place, &slot)| *place = state.count(slot).into());
        row[seats[0].index()] = 1.0;
        if let Some(turns) = seats.iter().position(|&seat| state.to_move() == Some(seat)) {
            row[seats.len() + turns] = 1.0;
        }
        if !self.is_plain {
            self.write_rest(state, view, &mut row[2 * seats.len()..].iter_mut());
        }
    }

    #[inline(never)]
    fn write_rest(&self, state: &State, view: &View, out: &mut impl Sink) {
        self.write_marks(state, view, out);
        self.write_past(state, view, out);
        if !self.questions.is_empty() {
            self.write_question(state, view, out);
        }
        if self.asks_in_move {
            self.write_move(&state.facts, view, out);
        }
    }

    /// What the rules have put on houses, and in counters.
    fn write_marks(&self, state: &State, view: &View, out: &mut impl Sink) {
        let (game, houses) = (self.rules.definition(), || view.houses.iter().copied());
        let by_seat = |holder: fn(&State, u8) -> Option<Seat>| {
            view.seats.iter().flat_map(move |&seat| houses().map(move |it| holder(state, it) == Some(seat)))
        };
        let painted = |plane: usize| houses().map(move |house| state.planes[plane].has(house));
        if self.effects.contains(Effects::TRADES) {
            out.flags("owners", by_seat(State::owner));
        }
        if self.effects.contains(Effects::CLAIMS) {
            out.flags("claims", by_seat(State::claimant));
        }
        if self.effects.contains(Effects::CLOSES) {
            out.flags("closed", painted(plane::CLOSED));
        }
        if self.asks_in_move && self.reads.contains(Reads::SOWN) {
            out.flags("sown", painted(plane::SOWN));
        }
        for (nth, mark) in game.marks.iter().enumerate() {
            out.flags(format_args!("mark {}", mark.name), painted(plane::FIRST_MARK + nth));
        }
        for counter in &game.counters {
            let first = counter_index(game, &counter.name);
            let whose = if counter.for_each_player { &view.seats[..] } else { &game.board.seats[..1] };
            let values = whose.iter().map(|seat| state.counters[first + seat.index()] as f32);
            out.numbers(format_args!("counter {}", counter.name), COUNTER, values);
        }
    }

    /// What the rules remember of earlier moves and rounds.
    fn write_past(&self, state: &State, view: &View, out: &mut impl Sink) {
        // Every field is named, so that a new one does not compile until an agent can see it.
        let &State {
            capturer,
            last_mover,
            starter,
            winner,
            rounds_won,
            round,
            moves,
            quiet_moves,
            out: dropped_out,
            // These are written elsewhere.
            seeds: _,
            planes: _,
            counters: _,
            status: _,
            facts: _,
            mover: _,
            next_starter: _,
            // These follow from the rest.
            legal: _,
            total: _,
        } = state;
        if self.effects.contains(Effects::ELIMINATES) && view.seats.len() > 2 {
            out.flags("out", view.seats.iter().map(|&seat| dropped_out >> seat.index() & 1 == 1));
        }
        for (read, name, seat) in [
            (Reads::CAPTURER, "capturer", Some(capturer)),
            (Reads::LAST_MOVER, "last mover", Some(last_mover)),
            (Reads::STARTER, "starter", Some(starter)),
            (Reads::WINNER, "winner", winner),
        ] {
            if self.reads.contains(read) {
                out.seat(name, view, seat);
            }
        }
        if self.reads.contains(Reads::ROUNDS_WON) {
            let won = view.seats.iter().map(|seat| rounds_won[seat.index()] as f32);
            out.numbers("rounds won", COUNT, won);
        }
        for (read, name, count) in [
            (Reads::ROUND_NUMBER, "round", round),
            (Reads::MOVE_NUMBER, "moves", moves),
            (Reads::QUIET_MOVES, "moves since a capture", quiet_moves),
        ] {
            if self.reads.contains(read) {
                out.count(name, count);
            }
        }
    }

    /// The choice that is waiting, and the answers to earlier ones.
    fn write_question(&self, state: &State, view: &View, out: &mut impl Sink) {
        let (asked, facts) = (self.rules.engine().question(state).map(|it| it.name), &state.facts);
        out.flags("question", self.questions.iter().map(|&name| Some(name) == asked));
        out.seat("mover", view, Some(state.mover));
        if self.effects.contains(Effects::NAMES_STARTER) {
            out.seat("next starter", view, state.next_starter);
        }
        if self.effects.contains(Effects::CHOOSES) {
            let words = 0..self.rules.definition().board.words.len() as u8;
            out.flags("chosen house", view.houses.iter().map(|&house| house == facts.chosen));
            out.flags("chosen word", words.map(|word| Some(word) == facts.word));
            out.seat("chosen player", view, facts.player);
            out.count("chosen number", facts.number.into());
            out.count("choices left", facts.picks_left);
            out.count("repetitions", facts.repetitions.into());
        }
    }

    /// How far a move has come, while a choice holds it up.
    fn write_move(&self, facts: &Facts, view: &View, out: &mut impl Sink) {
        let &Facts {
            at,
            origin,
            base,
            next_base,
            starting_in,
            direction,
            again,
            memories,
            hand,
            lifted,
            sown,
            captured,
            in_play_before,
            lap,
            // These go with the question.
            chosen: _,
            number: _,
            word: _,
            player: _,
            picks_left: _,
            repetitions: _,
        } = facts;
        let board = &self.rules.definition().board;
        for (name, slot) in [("the house", at), ("origin", origin), ("base", base), ("next base", next_base)]
        {
            let slots = view.houses.iter().copied().chain(view.seats.iter().map(|&seat| board.store(seat)));
            out.flags(name, slots.map(|other| other == slot));
        }
        for (name, flag) in [
            ("starting in", starting_in),
            ("clockwise", direction == Direction::Clockwise),
            ("moves again", again),
        ] {
            out.flags(name, once(flag));
        }
        for (name, seeds) in [
            ("hand", hand),
            ("seeds lifted", lifted),
            ("seeds sown", sown),
            ("in play before", in_play_before),
        ] {
            out.numbers(name, self.seeds, once(seeds.into()));
        }
        out.count("seeds captured", captured);
        out.count("lap", lap);
        if self.reads.contains(Reads::LOOK_BACK) {
            out.flags("before the move", (0..limits::MEMORIES).map(|nth| memories >> nth & 1 == 1));
        }
    }
}
