//! A game as one page that plays itself. The page is given pictures and words, and knows no rules.

use std::collections::HashMap;

use serde::Serialize;

use super::{
    board::{Drawing, Look, explain_signs, status},
    heading,
    heap::Heap,
    layout::Shape,
    page, text,
};
use crate::{
    engine::{Location, Move, State, plan::Slot},
    game::{Game, Rules},
    render::timeline::{self, Beat, Cue},
    rules::House,
};

/// Bytes of moves that are shown seed by seed. Later moves show only the position that they leave.
const DETAIL_BYTES: usize = 3_000_000;
/// Bytes of moves in all. After these the page jumps to the final position.
const MOST_BYTES: usize = 6_000_000;

/// The page for a game from `start`, whose `moves` must be legal.
pub fn animation(start: &Game, moves: &[Move]) -> String {
    let rules = start.rules();
    let title = heading(rules);
    let boards = [(Shape::Wide, "wide"), (Shape::Tall, "tall")].map(|(shape, class)| {
        let drawing = Drawing::new(rules, shape);
        drawing.element(class, "The board", &(drawing.position(start.state()) + include_str!("hand.svg")))
    });
    let game = rules.definition();
    let signs = [game.has_owners(), game.has_claims(), game.has_closings(), !game.marks.is_empty()];
    let body = format!(
        r#"<header><h1>{}</h1><p id="status">{}</p></header>
<main>
<figure>{}<figcaption>{}</figcaption></figure>
{}</main>
<script type="application/json" id="film">{}</script>
<script type="module">
{}</script>"#,
        text(&title),
        text(&status(rules, start.state())),
        boards.concat(),
        text(&explain_signs(game, signs).join(" ")),
        include_str!("animation.html"),
        // Inside a script, only `<` could start anything, and in JSON it stands only in strings.
        script(start, moves).replace('<', "\\u003c"),
        include_str!("animation.js"),
    );
    page(&title, include_str!("animation.css"), &body)
}

/// One frame as `animation.js` reads it. Frames are many, so what is empty is left out.
#[derive(Default, Serialize)]
struct Shot {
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
    let mut reel = Reel::new(rules);
    let opening = Shot { title: Some("The start".into()), ..Shot::default() };
    reel.add(opening, start.state(), true);
    for (nth, &choice) in moves.iter().enumerate() {
        if reel.shots.len() > MOST_BYTES {
            moves[nth..].iter().for_each(|&choice| game.make(choice));
            let say = vec![format!(
                "The game is too long to show whole. This is where its {} moves lead.",
                moves.len()
            )];
            let title = Some(format!("Moves {} to {}", nth + 1, moves.len()));
            reel.add(Shot { title, say, ..Shot::default() }, game.state(), true);
            break;
        }
        let title = Some(format!("{}. {} plays {}", nth + 1, game.state().legal.by, game.name(choice)));
        if reel.shots.len() > DETAIL_BYTES {
            game.make(choice);
            reel.add(Shot { title, ..Shot::default() }, game.state(), true);
        } else {
            reel.add_move(title, timeline::record(&mut game, choice));
        }
    }
    let sprites = serde_json::json!(reel.sprites);
    format!(r#"{{"sprites":{sprites},"shots":[{}]}}"#, reel.shots.trim_end_matches(','))
}

struct Reel<'a> {
    rules: &'a Rules,
    sprites: Vec<String>,
    sprite_indices: HashMap<Sprite, usize>,
    /// What the latest shot leaves in each place.
    shown: Vec<Option<Place>>,
    /// JSON objects, each followed by a comma.
    shots: String,
}

impl<'a> Reel<'a> {
    fn new(rules: &'a Rules) -> Self {
        let shown = vec![None; rules.definition().board.count() + 2];
        Self {
            rules,
            sprites: vec![String::new()],
            sprite_indices: HashMap::new(),
            shown,
            shots: String::new(),
        }
    }

    fn add_move(&mut self, mut title: Option<String>, beats: Vec<Beat>) {
        let mut frames_left: usize = beats.iter().map(|beat| beat.frames.len()).sum();
        let mut hand_at = None;
        for mut beat in beats {
            for frame in &beat.frames {
                frames_left -= 1;
                if let Cue::Lift(slot) | Cue::Drop(slot) | Cue::Skip(slot) = frame.cue {
                    hand_at = Some(slot);
                }
                let slot = |location| match location {
                    Location::Slot(slot) => Some(slot),
                    Location::Hand => hand_at,
                    Location::Away => None,
                };
                let shot = Shot {
                    title: title.take(),
                    step: std::mem::take(&mut beat.opens_step),
                    say: std::mem::take(&mut beat.lines),
                    hand: hand_at.filter(|_| frames_left > 0).map(|slot| (slot, frame.state.facts.hand)),
                    fly: if let Cue::Carry { from, to } = frame.cue {
                        slot(from).zip(slot(to))
                    } else {
                        None
                    },
                    ..Shot::default()
                };
                self.add(shot, &frame.state, frames_left == 0);
            }
        }
    }

    /// Completes a shot with what differs from the one before.
    fn add(&mut self, mut shot: Shot, state: &State, ends_move: bool) {
        for slot in 0..self.shown.len() {
            let place = self.place(state, slot);
            if self.shown[slot].replace(place) != Some(place) {
                shot.set.push(place);
            }
        }
        shot.status = ends_move.then(|| status(self.rules, state));
        self.shots += &serde_json::json!(shot).to_string();
        self.shots.push(',');
    }

    fn place(&mut self, state: &State, slot: usize) -> Place {
        let layout = Drawing::new(self.rules, Shape::Wide).layout;
        let (seeds, house) = (state.seeds[slot], House(slot as u8));
        let is_store = slot >= layout.grid.board.count();
        let look = if is_store {
            0
        } else {
            self.sprite(Sprite::Look(Look::of(state, house), layout.outwards(house)))
        };
        Place(slot, seeds, self.sprite(Sprite::Heap(Heap::new(seeds, is_store))), look)
    }

    fn sprite(&mut self, sprite: Sprite) -> usize {
        *self.sprite_indices.entry(sprite).or_insert_with(|| {
            self.sprites.push(match sprite {
                Sprite::Heap(heap) => heap.markup(),
                Sprite::Look(look, outwards) => look.markup(outwards),
            });
            self.sprites.len() - 1
        })
    }
}
