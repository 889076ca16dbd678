//! Seeds lying in a house or a store, drawn about the origin.

use std::f64::consts::{FRAC_PI_2, TAU};

/// Seeds drawn in a house and in a store. The count beside them is always exact.
const MOST_IN_HOUSE: u16 = 60;
const MOST_IN_STORE: u16 = 100;
/// The room for seeds in a store.
const STORE_FLOOR: (f64, f64) = (76.0, 186.0);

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
            let (x, y) = if self.is_store { self.in_store(nth) } else { self.in_house(nth, size) };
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
        if self.is_store { self.store_row().1 * 0.8 } else { (52.0 / f64::from(self.seeds).sqrt()).min(18.0) }
    }

    /// In rings, where a child can count them.
    fn in_house(self, nth: u16, size: f64) -> (f64, f64) {
        let (seeds, nth) = (f64::from(self.seeds), f64::from(nth));
        let (radius, turn) = match self.seeds {
            1 => (0.0, 0.0),
            2..=6 => (7.0 + 3.0 * seeds, (nth + 0.5) / seeds),
            7..=9 if nth == 0.0 => (0.0, 0.0),
            7..=9 => (11.0 + 2.2 * seeds, nth / (seeds - 1.0)),
            _ => {
                let rings = (seeds / 3.1).sqrt().round();
                let within = |ring: f64| (seeds * (ring / rings).powi(2)).round();
                let ring = (1..).map(f64::from).find(|&ring| nth < within(ring)).unwrap_or(rings);
                let radius = (41.0 - size * 0.6) * (ring - 0.5) / (rings - 0.5);
                (radius, nth / (within(ring) - within(ring - 1.0)))
            }
        };
        let (sin, cos) = (TAU * turn + FRAC_PI_2).sin_cos();
        (radius * cos, radius * sin)
    }

    /// The fewest seeds to a row that let them all fit a store, and the distance between seeds.
    fn store_row(self) -> (u16, f64) {
        let pitch = |across: u16| STORE_FLOOR.0 / f64::from(across);
        let fits = |&across: &u16| f64::from(self.seeds.div_ceil(across)) * pitch(across) <= STORE_FLOOR.1;
        let across = (4..MOST_IN_STORE).find(fits).unwrap_or(MOST_IN_STORE);
        (across.min(self.seeds), pitch(across))
    }

    /// In even rows about the middle.
    fn in_store(self, nth: u16) -> (f64, f64) {
        let (across, pitch) = self.store_row();
        let centred = |place: u16, count: u16| (f64::from(place) - f64::from(count - 1) / 2.0) * pitch;
        (centred(nth % across, across), centred(nth / across, self.seeds.div_ceil(across)))
    }
}
