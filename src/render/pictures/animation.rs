//! A game as one page that plays itself. The page is given pictures and words, and knows no rules.

use std::collections::HashMap;

use serde::Serialize;

use super::{
    board::{Drawing, signs},
    captions::{heading, key, status_and_standing},
    heap::Heap,
    layout::{Layout, Shape},
};
use crate::{
    engine::{Location, Move, State, plan::Slot},
    game::{Game, Rules},
    render::{
        html::{escape, page},
        narration,
        timeline::{self, Cue, Step},
        view::{Look, Sign, View},
    },
};

/// Bytes of moves that are shown seed by seed. Later moves show only the position that they leave.
const DETAIL_BYTES: usize = 3_000_000;
/// Bytes of moves in all. After these the page jumps to the final position.
const MOST_BYTES: usize = 6_000_000;

/// The page for a game from `start`, whose `moves` must be legal.
pub fn animation(start: &Game, moves: &[Move]) -> String {
    let (rules, game) = (start.rules(), start.rules().definition());
    let (title, view) = (heading(rules), View::new(game, start.state()));
    let boards = [(Shape::Wide, "wide"), (Shape::Tall, "tall")].map(|(shape, class)| {
        Drawing::new(&view, shape).element(class, "The board", include_str!("hand.svg"))
    });
    let body = format!(
        r#"<header><h1>{}</h1><p id="status">{}</p></header>
<main>
<figure>{}<figcaption>{}</figcaption></figure>
{}</main>
<script type="application/json" id="timeline">{}</script>
<script type="module">
{}</script>"#,
        escape(&title),
        escape(&status_and_standing(rules, start.state())),
        boards.concat(),
        escape(&key(game, Sign::ALL.into_iter().filter(|sign| sign.can_appear(game)))),
        include_str!("animation.html"),
        // Inside a script, only `<` could start anything, and in JSON it stands only in strings.
        script(start, moves).replace('<', "\\u003c"),
        include_str!("animation.js"),
    );
    page(&title, include_str!("animation.css"), &body)
}

/// One frame as `animation.js` reads it. Frames are many, so what is empty is left out.
#[derive(Default, Serialize)]
struct PageFrame {
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    step: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    say: Vec<String>,
    /// The place that the hand is over, and the seeds in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    hand: Option<(Slot, u16)>,
    /// The places that seeds fly from and to.
    #[serde(skip_serializing_if = "Option::is_none")]
    fly: Option<(Slot, Slot)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    set: Vec<Place>,
}

/// A slot, its seeds, and the indices among the sprites of its heap and its look.
#[derive(Clone, Copy, PartialEq, Serialize)]
struct Place(usize, u16, usize, usize);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sprite {
    Heap(Heap),
    /// With the side that its label is on.
    Look(Look, i32),
}

/// The JSON that the page plays.
fn script(start: &Game, moves: &[Move]) -> String {
    let (mut game, rules) = (start.clone(), start.rules());
    let mut encoder = Encoder {
        rules,
        sprites: vec![String::new()],
        sprite_indices: HashMap::new(),
        shown: Vec::new(),
        frames: String::new(),
    };
    let opening = PageFrame { title: Some("The start".into()), ..PageFrame::default() };
    encoder.add(opening, start.state(), true);
    for (nth, &choice) in moves.iter().enumerate() {
        if encoder.frames.len() > MOST_BYTES {
            moves[nth..].iter().for_each(|&choice| game.make(choice));
            let say = vec![format!(
                "The game is too long to show whole. This is where its {} moves lead.",
                moves.len()
            )];
            let title = Some(format!("Moves {} to {}", nth + 1, moves.len()));
            encoder.add(PageFrame { title, say, ..PageFrame::default() }, game.state(), true);
            break;
        }
        let title = Some(narration::title(&game, choice));
        if encoder.frames.len() > DETAIL_BYTES {
            game.make(choice);
            encoder.add(PageFrame { title, ..PageFrame::default() }, game.state(), true);
        } else {
            encoder.add_move(title, timeline::record(&mut game, choice));
        }
    }
    let sprites = serde_json::json!(encoder.sprites);
    format!(r#"{{"sprites":{sprites},"frames":[{}]}}"#, encoder.frames.trim_end_matches(','))
}

/// Writes the frames, each with only what has changed.
struct Encoder<'a> {
    rules: &'a Rules,
    sprites: Vec<String>,
    sprite_indices: HashMap<Sprite, usize>,
    /// What the latest frame leaves in each place.
    shown: Vec<Place>,
    /// JSON objects, each followed by a comma.
    frames: String,
}

impl Encoder<'_> {
    fn add_move(&mut self, mut title: Option<String>, steps: Vec<Step>) {
        let mut frames_left: usize = steps.iter().map(|step| step.frames.len()).sum();
        let mut hand_at = None;
        for mut step in steps {
            for frame in &step.frames {
                frames_left -= 1;
                if let Cue::Lift(slot) | Cue::Drop(slot) | Cue::Skip(slot) = frame.cue {
                    hand_at = Some(slot);
                }
                let slot = |location| match location {
                    Location::Slot(slot) => Some(slot),
                    Location::Hand => hand_at,
                    Location::Away => None,
                };
                let fly =
                    if let Cue::Carry { from, to } = frame.cue { slot(from).zip(slot(to)) } else { None };
                let entry = PageFrame {
                    title: title.take(),
                    step: std::mem::take(&mut step.opens_lap),
                    say: std::mem::take(&mut step.lines),
                    hand: hand_at.filter(|_| frames_left > 0).map(|slot| (slot, frame.state.facts.hand)),
                    fly,
                    ..PageFrame::default()
                };
                self.add(entry, &frame.state, frames_left == 0);
            }
        }
    }

    /// Completes a frame with what differs from the one before.
    fn add(&mut self, mut entry: PageFrame, state: &State, ends_move: bool) {
        let places = self.places(state);
        entry.set.extend(places.iter().filter(|&place| self.shown.get(place.0) != Some(place)));
        self.shown = places;
        entry.status = ends_move.then(|| status_and_standing(self.rules, state));
        self.frames += &serde_json::json!(entry).to_string();
        self.frames.push(',');
    }

    fn places(&mut self, state: &State) -> Vec<Place> {
        let view = View::new(self.rules.definition(), state);
        let (layout, mut places) = (Layout { board: &view.game.board, shape: Shape::Wide }, Vec::new());
        let houses = view.houses.iter().map(|house| (house.seeds, Some(house)));
        for (seeds, house) in
            houses.chain(view.stores.iter().chain(&view.reserves).map(|&(_, seeds)| (seeds, None)))
        {
            let look = house.map_or(0, |house| self.sprite(Sprite::Look(house.look, layout.outwards(house))));
            let heap = self.sprite(Sprite::Heap(Heap::new(seeds, house.is_none())));
            places.push(Place(places.len(), seeds, heap, look));
        }
        places
    }

    fn sprite(&mut self, sprite: Sprite) -> usize {
        *self.sprite_indices.entry(sprite).or_insert_with(|| {
            self.sprites.push(match sprite {
                Sprite::Heap(heap) => heap.markup(),
                Sprite::Look(look, outwards) => signs(look, outwards),
            });
            self.sprites.len() - 1
        })
    }
}
