//! Tells a move in words, lap by lap, so that it can be followed on a real board.

use crate::{
    diagnostic::{counted, listed},
    engine::{
        Change, Event, Location, Move, State,
        plan::{Slot, plane},
    },
    game::{Game, Outcome, Rules, notation, position::counter_name},
    rules::Direction,
};

/// Laps told in full. After these, only what rules do is told, so that a long relay stays readable.
const MOST_LAPS: u32 = 40;
/// Lines told of one move. After these, only the ends of the relay, the round and the game are.
const MOST_LINES: usize = 600;
/// Houses named in one sentence of sowing.
const MOST_NAMED: usize = 24;

/// Plays a legal move, and returns what happened, a sentence or two to a line.
pub fn tell(game: &mut Game, choice: Move) -> Vec<String> {
    let mut narrator = Narrator::new(game.rules());
    game.make_watched(choice, &mut |event, state| narrator.see(event, state));
    narrator.finish()
}

/// Turns events into lines. Give it every event of one move.
pub struct Narrator {
    rules: Rules,
    lines: Vec<String>,
    rule: Option<usize>,
    /// The number of the latest lap, and how many have begun here: a choice can split a relay.
    lap: u32,
    laps_seen: u32,
    is_cut_short: bool,
    /// Where seeds have fallen since the last line.
    fallen: Vec<Slot>,
    /// Seeds on their way from several places to one, told as one sentence: the verb's words, the places and the sum.
    gathering: Option<([String; 2], Vec<String>, u32)>,
}

pub fn seeds(count: impl Into<u32>) -> String {
    counted(count.into(), "seed")
}

fn is_landmark(event: Event) -> bool {
    matches!(
        event,
        Event::Endless { .. } | Event::RoundEnds { .. } | Event::RoundBegins { .. } | Event::GameEnds(_)
    )
}

impl Narrator {
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            lines: Vec::new(),
            rule: None,
            lap: 0,
            laps_seen: 0,
            is_cut_short: false,
            fallen: Vec::new(),
            gathering: None,
        }
    }

    /// The lines that are complete so far.
    pub fn lines(&self) -> &[String] {
        &self.lines
    }

    /// The rule whose doing is being told, by its index among the rules.
    pub fn rule(&self) -> Option<usize> {
        self.rule
    }

    /// Whether the relay has passed the laps that are told in full.
    pub fn is_skimming(&self) -> bool {
        self.laps_seen > MOST_LAPS
    }

    /// False for an event that will go untold, as the move has had all its lines.
    pub fn has_room_for(&self, event: Event) -> bool {
        !self.is_cut_short || is_landmark(event)
    }

    pub fn finish(mut self) -> Vec<String> {
        self.end_relay();
        self.lines
    }

    /// Completes what has been gathered, and counts the laps if some went untold.
    pub fn end_relay(&mut self) {
        self.flush();
        if self.is_skimming() || self.is_cut_short && self.laps_seen > 1 {
            self.lines.push(format!("The relay has run for {} laps.", self.lap));
        }
        self.laps_seen = 0;
    }

    /// Completes the line that is being gathered, if there is one.
    pub fn flush(&mut self) {
        if let Some(([verb, ending], places, count)) = self.gathering.take() {
            let line = format!("{verb} {} from {}{ending}", seeds(count), listed(&places, "and"));
            self.lines.push(self.by_rule(line));
        }
        let fallen = std::mem::take(&mut self.fallen);
        self.lines.push(match fallen[..] {
            [] => return,
            [only] => format!("Drop one in {}.", self.name(only)),
            [first, .., last] if fallen.len() > MOST_NAMED => {
                let (first, last) = (self.name(first), self.name(last));
                format!("Drop {} seeds one by one, from {first} on and round to {last}.", fallen.len())
            }
            _ => format!("Drop one each in {}.", self.names(fallen)),
        });
    }

    fn name(&self, slot: Slot) -> String {
        notation::slot_name(&self.rules.definition().board, slot)
    }

    fn names(&self, slots: impl IntoIterator<Item = Slot>) -> String {
        listed(&slots.into_iter().map(|house| self.name(house)).collect::<Vec<_>>(), "and")
    }

    fn place(&self, location: Location) -> String {
        match location {
            Location::Slot(slot) => self.name(slot),
            Location::Hand => "the hand".to_owned(),
            Location::Away => "the game".to_owned(),
        }
    }

    fn by_rule(&self, sentence: String) -> String {
        match self.rule {
            Some(rule) => format!("{sentence} (rule {}).", self.rules.definition().rules[rule].name),
            None => format!("{sentence}."),
        }
    }

    fn gather(&mut self, words: [String; 2], from: Location, count: u16) {
        if self.gathering.as_ref().is_none_or(|(earlier, ..)| *earlier != words) {
            self.flush();
        }
        let place = self.place(from);
        let (_, places, sum) = self.gathering.get_or_insert((words, Vec::new(), 0));
        if !places.contains(&place) {
            places.push(place);
        }
        *sum += u32::from(count);
    }

    pub fn see(&mut self, event: Event, state: &State) {
        if let Event::LapBegins { lap, .. } = event {
            (self.lap, self.laps_seen) = (lap, self.laps_seen + 1);
        }
        if is_landmark(event) {
            self.end_relay();
        } else if self.is_cut_short {
            return;
        } else if self.lines.len() >= MOST_LINES {
            self.flush();
            self.is_cut_short = true;
            return self.lines.push("The rest of the move is too long to tell step by step.".into());
        }
        match event {
            Event::Fired(rule) | Event::Resumed(rule) => {
                if self.gathering.is_some() {
                    self.flush();
                }
                self.rule = Some(rule);
            }
            Event::Dropped(slot) => {
                if self.gathering.is_some() {
                    self.flush();
                }
                self.rule = None;
                if !self.is_skimming() {
                    self.fallen.push(slot);
                }
            }
            Event::Captured { by, from, seeds } => {
                self.gather([format!("{by} captures"), String::new()], from, seeds)
            }
            Event::Moved { from, to: Location::Away, seeds } => {
                self.gather(["Take".into(), " out of the game".into()], from, seeds)
            }
            Event::Moved { from, to, seeds } => {
                self.gather(["Move".into(), format!(" to {}", self.place(to))], from, seeds)
            }
            Event::Barred { .. } | Event::MoveBegins { .. } => {}
            _ => {
                self.flush();
                let line = self
                    .of_sowing(event, state)
                    .or_else(|| self.of_rule(event).map(|words| self.by_rule(words)));
                self.lines.extend(line.filter(|line| !line.is_empty()));
            }
        }
    }

    /// The lines that need no rule's name. An empty one is left untold.
    fn of_sowing(&mut self, event: Event, state: &State) -> Option<String> {
        match event {
            Event::LapBegins { .. } => self.rule = None,
            // The chosen house is lifted by no rule, whichever have fired before it.
            Event::Lifted { house, .. } if state.facts.lap == 0 && house == state.facts.origin => {
                self.rule = None
            }
            _ => {}
        }
        Some(match event {
            Event::LapBegins { .. } if self.laps_seen == MOST_LAPS + 1 => {
                "The relay goes on; its further laps are not told one by one.".into()
            }
            Event::Lifted { .. }
            | Event::LapBegins { .. }
            | Event::LapEnds(_)
            | Event::Skipped(_)
            | Event::Turned(_)
                if self.is_skimming() =>
            {
                String::new()
            }
            Event::Lifted { house, seeds: count } => {
                let left =
                    Some(state.count(house)).filter(|&left| left > 0).map(|left| format!(", leaving {left}"));
                self.by_rule(format!(
                    "Pick up {} from {}{}",
                    seeds(count),
                    self.name(house),
                    left.unwrap_or_default()
                ))
            }
            Event::LapBegins { lap, seeds: count, direction } => {
                format!("Lap {lap}: sow {} {direction}.", seeds(count))
            }
            Event::Skipped(slot) => format!("Jump over {}.", self.name(slot)),
            Event::LapEnds(slot) => {
                format!("The last seed is in {}, which now holds {}.", self.name(slot), state.count(slot))
            }
            Event::Endless { is_cycle: false } if !self.rules.definition().has_relay_limit => {
                "The relay is still going at the limit of laps, so sow cannot say how it ends.".into()
            }
            Event::Endless { is_cycle } => {
                self.rule = None;
                let why = if is_cycle {
                    "has come back to where it was before"
                } else {
                    "is still going at the limit of laps"
                };
                format!("The relay {why}, so it counts as endless.")
            }
            Event::RoundEnds { scores, winner } => {
                let [south, north] = [scores[0], scores[1]];
                let stores = state.both_stores(&self.rules.engine().plan);
                let scores = match stores.map(i32::from) == [south, north] {
                    true => format!("South has {south}, North {north}"),
                    false => format!(
                        "South scores {south} and North {north}, with {} and {} in their stores",
                        stores[0], stores[1]
                    ),
                };
                let by_stakes = match winner {
                    _ if winner == crate::rules::leader(&[south, north]) => String::new(),
                    Some(winner) => format!(" {winner} is further above their stake, and wins it."),
                    None => " Neither is further above their stake, so it is drawn.".to_owned(),
                };
                format!("Round {} is over: {scores}.{by_stakes}", state.round)
            }
            Event::RoundBegins { round, starter } => format!("Round {round} begins, and {starter} starts."),
            Event::GameEnds(outcome) => Outcome::new(&self.rules, &outcome).to_string(),
            Event::Answered(_, Move::Buy(_)) => String::new(),
            _ => return None,
        })
    }

    fn of_rule(&self, event: Event) -> Option<String> {
        let game = self.rules.definition();
        Some(match event {
            Event::Forfeited(houses) => format!("The capture of {} is called off", self.names(houses.iter())),
            Event::Changed(Change::Claimed(player), houses) => {
                format!("{player} claims {}", self.names(houses.iter()))
            }
            Event::Changed(Change::Owned(player), houses) => {
                format!("{player} now owns {}", self.names(houses.iter()))
            }
            Event::Changed(Change::Painted { plane, on }, houses) => {
                let (verb, names) =
                    (|words: [&'static str; 2]| words[usize::from(on)], self.names(houses.iter()));
                match plane.checked_sub(plane::FIRST_MARK) {
                    Some(mark) => {
                        format!("{} {names} as {}", verb(["Unmark", "Mark"]), game.marks[mark].name)
                    }
                    None if plane == plane::CLOSED => format!("{} {names}", verb(["Open", "Close"])),
                    None => format!("The claim on {names} is given up"),
                }
            }
            Event::Counted { counter, value } => {
                format!("The counter {} is now {value}", counter_name(game, counter))
            }
            Event::Turned(Direction::Clockwise) => "Turn to sow clockwise".to_owned(),
            Event::Turned(Direction::Counterclockwise) => "Turn to sow counterclockwise".to_owned(),
            Event::MovesAgain(player) => format!("{player} moves again"),
            Event::Passed(player) => format!("{player} passes"),
            Event::Answered(player, Move::Decline) => format!("{player} declines"),
            Event::Answered(player, choice) => {
                format!("{player} chooses {}", notation::name(&game.board, choice))
            }
            Event::EndsRound => "That ends the round".to_owned(),
            Event::BoardReset => "Set the seeds out as at the start".to_owned(),
            _ => return None,
        })
    }
}
