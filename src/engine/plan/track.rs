//! Geometry as tables: the way round the board, and which house lies where from which.

use super::{HouseSet, NOWHERE, SLOTS, Slot};
use crate::rules::{Board, Cell, House, Relation, Stop};

/// Slots added in one go when a lap is sown as a sum.
pub const CHUNK: usize = 16;

/// One player's path in one direction.
#[derive(Debug)]
pub struct Track {
    pub length: usize,
    /// The path twice over, so that a lap can be read off without wrapping.
    pub slots: [Slot; 2 * SLOTS],
    /// Each slot's place on the path, or `NOWHERE`.
    pub places: [u8; SLOTS],
    pub houses: HouseSet,
    /// By slot, the next house on the path, open or not.
    pub next_houses: [Slot; SLOTS],
    /// Running totals of the seeds dropped along `slots`: the difference of two is what a lap adds.
    pub totals: Vec<[u16; CHUNK]>,
    /// Entries of `totals` for each place.
    pub chunks: usize,
    /// The same for the slots touched, as running exclusive ors.
    pub touched: Box<[HouseSet; 2 * SLOTS]>,
}

impl Track {
    pub fn both_ways(path: &[Stop], board: &Board) -> [Track; 2] {
        let slot = |&stop: &Stop| board.slot(stop);
        [path.iter().map(slot).collect(), path.iter().rev().map(slot).collect()]
            .map(|path| Track::new(path, board))
    }

    fn new(path: Vec<Slot>, board: &Board) -> Self {
        let chunks = path.iter().max().map_or(0, |&last| usize::from(last) / CHUNK + 1);
        let mut track = Track {
            length: path.len(),
            slots: [NOWHERE; 2 * SLOTS],
            places: [NOWHERE; SLOTS],
            houses: path.iter().copied().filter(|&slot| usize::from(slot) < board.count()).collect(),
            next_houses: [NOWHERE; SLOTS],
            totals: Vec::new(),
            chunks,
            touched: Box::new([HouseSet::NONE; 2 * SLOTS]),
        };
        let (mut total, mut touched) = (vec![[0; CHUNK]; chunks], HouseSet::NONE);
        for (place, &slot) in path.iter().chain(&path).enumerate() {
            track.slots[place] = slot;
            track.places[usize::from(slot)] = (place % path.len()) as u8;
            total.as_flattened_mut()[usize::from(slot)] += 1;
            touched = touched ^ HouseSet::one(slot);
            track.totals.extend(&total);
            track.touched[place] = touched;
        }
        for &slot in &path {
            let next = track.after(slot).iter().copied().find(|&next| track.houses.has(next));
            track.next_houses[usize::from(slot)] = next.unwrap_or(NOWHERE);
        }
        track
    }

    /// The slots after this one, once round the path and back to it. None if it is off the path.
    #[inline]
    pub fn after(&self, slot: Slot) -> &[Slot] {
        match self.places[usize::from(slot & 127)] {
            NOWHERE => &[],
            place => &self.slots[usize::from(place) + 1..][..self.length],
        }
    }
}

/// The relations that do not depend on the sowing.
#[derive(Debug)]
pub struct Geometry {
    facing: [Slot; SLOTS],
    behind: [Slot; SLOTS],
    in_front: [Slot; SLOTS],
    matching: [Slot; SLOTS],
    pub positions: [u8; SLOTS],
    pub columns: Vec<HouseSet>,
}

impl Geometry {
    pub fn new(board: &Board) -> Self {
        let table = |related: fn(&Cell) -> Option<House>| {
            let mut table = [NOWHERE; SLOTS];
            board.houses().for_each(|house| {
                table[house.index()] = related(board.cell(house)).map_or(NOWHERE, |other| other.0)
            });
            table
        };
        let (mut positions, mut columns) = ([0; SLOTS], vec![HouseSet::NONE; SLOTS]);
        for house in board.houses() {
            positions[house.index()] = board.cell(house).position as u8;
            columns[house.index()] = board
                .houses()
                .filter(|&other| board.cell(other).column == board.cell(house).column)
                .collect();
        }
        Self {
            facing: table(|cell| cell.facing),
            behind: table(|cell| cell.behind),
            in_front: table(|cell| cell.in_front),
            matching: table(|cell| cell.matching),
            positions,
            columns,
        }
    }

    /// `None` for the relations that follow the path, or that give several houses.
    #[inline]
    pub fn table(&self, relation: Relation) -> Option<&[Slot; SLOTS]> {
        match relation {
            Relation::Facing => Some(&self.facing),
            Relation::Behind => Some(&self.behind),
            Relation::InFront => Some(&self.in_front),
            Relation::Matching => Some(&self.matching),
            Relation::After | Relation::Before | Relation::InLine | Relation::Reached(_) => None,
        }
    }
}
