//! Seeds lying in a house or a store, drawn about the origin.

use std::f64::consts::{FRAC_PI_2, TAU};

/// Seeds drawn in a house and in a store. The count beside them is always exact.
const MOST_IN_HOUSE: u16 = 60;
const MOST_IN_STORE: u16 = 120;
/// The turn between one seed of a sunflower and the next, which leaves the fewest gaps.
const GOLDEN_ANGLE: f64 = 2.399_963;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Heap {
    seeds: u16,
    is_store: bool,
}

impl Heap {
    pub fn new(seeds: u16, is_store: bool) -> Self {
        Self { seeds: seeds.min(if is_store { MOST_IN_STORE } else { MOST_IN_HOUSE }), is_store }
    }

    /// Each seed is a short stroke with round ends, drawn twice to give it a rim.
    pub fn markup(self) -> String {
        if self.seeds == 0 {
            return String::new();
        }
        let size = self.seed_size();
        let seed = |nth: u16| {
            let (x, y) = if self.is_store { self.in_store(nth, size) } else { self.in_house(nth, size) };
            let (sin, cos) = (f64::from(nth) * 1.1 + 0.6).sin_cos();
            let (across, down) = (cos * size * 0.26, sin * size * 0.26);
            let whole = |length: f64| length.round() as i32;
            format!(
                "M{} {}l{} {}",
                whole(x - across / 2.0),
                whole(y - down / 2.0),
                whole(across),
                whole(down)
            )
        };
        let path: String = (0..self.seeds).map(seed).collect();
        let stroke = |colour: &str, width: f64| {
            format!(
                r#"<path d="{path}" stroke="{colour}" stroke-width="{width:.1}" stroke-linecap="round"/>"#
            )
        };
        stroke("#2a1708", size + 2.0) + &stroke("#f7ecd0", size - 1.0)
    }

    /// Seeds shrink as they crowd, so that they can still be told apart.
    fn seed_size(self) -> f64 {
        let room = if self.is_store { 96.0 } else { 58.0 };
        (room / f64::from(self.seeds).sqrt()).min(if self.is_store { 16.0 } else { 18.0 })
    }

    /// Up to six lie in a ring, and then round one in the middle, where a child can count them.
    fn in_house(self, nth: u16, size: f64) -> (f64, f64) {
        let (seeds, nth) = (f64::from(self.seeds), f64::from(nth));
        let (radius, angle) = match self.seeds {
            1 => (0.0, 0.0),
            2..=6 => (7.0 + 3.0 * seeds, TAU * (nth + 0.5) / seeds + FRAC_PI_2),
            7..=9 if nth == 0.0 => (0.0, 0.0),
            7..=9 => (11.0 + 2.2 * seeds, TAU * nth / (seeds - 1.0)),
            _ => ((42.0 - size * 0.55) * ((nth + 0.5) / seeds).sqrt(), nth * GOLDEN_ANGLE),
        };
        (radius * angle.cos(), radius * angle.sin())
    }

    /// In even rows about the middle.
    fn in_store(self, nth: u16, size: f64) -> (f64, f64) {
        let pitch = size * 1.25;
        let across = ((81.0 / pitch) as u16).min(self.seeds);
        let centred = |place: u16, count: u16| (f64::from(place) - f64::from(count - 1) / 2.0) * pitch;
        (centred(nth % across, across), centred(nth / across, self.seeds.div_ceil(across)))
    }
}
