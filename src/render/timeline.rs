//! A move cut into beats, each a sentence or two with the positions that go with them.
//!
//! The terminal and the animated page both play this back. A film is bounded however long the move is.

use crate::{
    engine::{Event, Location, Move, State, plan::Slot},
    game::Game,
    render::narration::Narrator,
};

/// Frames of one move that are shown seed by seed. After these, a beat shows only how it ends.
const MOST_FRAMES: usize = 1_500;

/// What has just happened in a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Lift(Slot),
    Drop(Slot),
    Skip(Slot),
    /// Seeds were captured or moved, other than by sowing.
    Carry {
        from: Location,
        to: Location,
    },
    Rest,
}

#[derive(Clone, Debug)]
pub struct Frame {
    pub cue: Cue,
    pub state: State,
}

#[derive(Clone, Debug, Default)]
pub struct Beat {
    pub lines: Vec<String>,
    /// Never empty.
    pub frames: Vec<Frame>,
    /// The rule that made a capture here, by its index among the rules.
    pub capture_rule: Option<usize>,
    /// Whether a reader who steps lap by lap stops just before it.
    pub opens_step: bool,
}

/// Plays a legal move. The last frame of the last beat is the position that it leaves.
pub fn record(game: &mut Game, choice: Move) -> Vec<Beat> {
    let mut camera = Camera {
        narrator: Narrator::new(game.rules()),
        stores: game.rules().definition().board.count() as Slot,
        beats: Vec::new(),
        open: Beat::default(),
        is_lap_over: false,
        lines_taken: 0,
        frames_taken: 0,
    };
    game.make_watched(choice, &mut |event, state| camera.see(event, state));
    camera.narrator.end_relay();
    camera.cut();
    let mut beats = camera.beats;
    let last = Frame { cue: Cue::Rest, state: game.state().clone() };
    match beats.last_mut() {
        Some(beat) => beat.frames.push(last),
        None => beats.push(Beat { frames: vec![last], ..Beat::default() }),
    }
    beats
}

struct Camera {
    narrator: Narrator,
    /// The slot of the first store.
    stores: Slot,
    beats: Vec<Beat>,
    open: Beat,
    is_lap_over: bool,
    lines_taken: usize,
    frames_taken: usize,
}

impl Camera {
    fn see(&mut self, event: Event, state: &State) {
        let Some(cue) = self.cue(event).filter(|_| self.narrator.has_room_for(event)) else {
            return self.narrator.see(event, state);
        };
        let goes_on = matches!(
            (self.open.frames.last().map(|frame| frame.cue), cue),
            (Some(Cue::Drop(_)), Cue::Drop(_)) | (Some(Cue::Carry { .. }), Cue::Carry { .. })
        );
        if !goes_on {
            self.cut();
        }
        self.narrator.see(event, state);
        self.note(event);
        if self.frames_taken + self.open.frames.len() >= MOST_FRAMES || self.narrator.is_skimming() {
            self.open.frames.pop();
        }
        self.open.frames.push(Frame { cue, state: state.clone() });
    }

    /// `None` for an event with nothing to show.
    fn cue(&self, event: Event) -> Option<Cue> {
        Some(match event {
            Event::Fired(_) | Event::Resumed(_) | Event::Barred { .. } | Event::MoveBegins { .. } => {
                return None;
            }
            Event::Lifted { house, .. } => Cue::Lift(house),
            Event::Dropped(slot) => Cue::Drop(slot),
            Event::Skipped(slot) => Cue::Skip(slot),
            Event::Captured { by, from, .. } => {
                Cue::Carry { from, to: Location::Slot(self.stores + by.index() as Slot) }
            }
            Event::Moved { from, to, .. } => Cue::Carry { from, to },
            _ => Cue::Rest,
        })
    }

    fn note(&mut self, event: Event) {
        match event {
            Event::Captured { .. } => {
                self.open.capture_rule = self.open.capture_rule.or(self.narrator.rule())
            }
            Event::LapEnds(_) => self.is_lap_over = true,
            Event::Lifted { .. } | Event::LapBegins { .. } => {
                self.open.opens_step = std::mem::take(&mut self.is_lap_over)
            }
            Event::RoundEnds { .. } => self.open.opens_step = true,
            _ => {}
        }
    }

    /// Ends the open beat, and keeps it if it has anything to say.
    fn cut(&mut self) {
        self.narrator.flush();
        let mut beat = std::mem::take(&mut self.open);
        let lines = &self.narrator.lines()[self.lines_taken..];
        self.lines_taken += lines.len();
        if !lines.is_empty() && !beat.frames.is_empty() {
            beat.lines = lines.to_vec();
            self.frames_taken += beat.frames.len();
            self.beats.push(beat);
        }
    }
}
