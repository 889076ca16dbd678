//! Explores the positions that can be reached without a capture, as a graph, where play can go in circles.
//!
//! The proofs found here are safe: the winner needs no memory to follow one, and lets play come back only
//! to positions whose repetition would win too. So they hold whatever the history.

use super::{
    analysis::Circling,
    budget::is_stack_low,
    dive::Child,
    graph::{Graph, Id},
    key::{Key, QuickMap},
    search::{Found, Search, barely, winner},
    table::{Kind, MANY, Proof, Spot},
};
use crate::{
    engine::{Move, State, Status},
    rules::Seat,
};

const ENTRY: Id = 0;

struct Region<'a, const WORDS: usize> {
    entry: &'a State,
    offset: i32,
    target: i64,
    /// The player whom a stall at the entry suits.
    staller: Seat,
    graph: Graph,
    keys: Vec<Key<WORDS>>,
    ids: QuickMap<Key<WORDS>, Id>,
    /// The weakest bound by which South, and North, has won anything that the graph rests on.
    weakest: [i64; 2],
    /// The count on the clock matters in a way that the graph cannot show.
    needs_count: bool,
    /// The nodes before this one know whom their stall suits.
    labelled: Id,
    bytes: usize,
}

impl<const WORDS: usize> Region<'_, WORDS> {
    /// Notes a bound that the graph rests on, and says who wins by it.
    fn rest_on(&mut self, bound: i64) -> Seat {
        let winner = winner(bound, self.target);
        let weakest = &mut self.weakest[winner.index()];
        *weakest = if winner == Seat::South { bound.min(*weakest) } else { bound.max(*weakest) };
        winner
    }

    fn proof(&self, id: Id) -> Option<Proof> {
        let node = &self.graph.nodes[id as usize];
        // The staller is never short of time.
        let need = if node.winner == Some(self.staller) { 0 } else { node.need };
        let bound = self.weakest[node.winner?.index()];
        let is_unset = bound.abs() == i64::MAX;
        Some(Proof { bound: if is_unset { barely(node.winner?, self.target) } else { bound }, need })
    }
}

impl<const WORDS: usize> Search<'_, WORDS> {
    /// `None` if neither player has a safe proof.
    pub fn explore(&mut self, entry: &State, spot: &Spot<WORDS>, target: i64) -> Found<Option<Proof>> {
        if is_stack_low() {
            return self.on_new_segment(|search| search.explore(entry, spot, target));
        }
        if self.is_gap(spot, target) {
            return Ok(None);
        }
        let staller = winner(self.stall(entry, target)?.unwrap_or(self.lead(entry).into()), target);
        let mut region = Region {
            entry,
            offset: spot.offset,
            target,
            staller,
            graph: Graph::new(staller),
            keys: Vec::new(),
            ids: QuickMap::default(),
            weakest: [i64::MAX, -i64::MAX],
            needs_count: false,
            labelled: 0,
            bytes: 0,
        };
        let before = self.progress.positions;
        let proof = self.settle(&mut region, spot.key);
        self.held.regions -= region.bytes;
        if let Ok(Some(proof)) = proof {
            let (winner, work) = (winner(proof.bound, target), self.progress.positions - before);
            self.table.record(spot, Kind::Safe, winner, proof, work);
            self.guess.learn(entry, target, winner, work);
        }
        proof
    }

    fn settle(&mut self, region: &mut Region<WORDS>, key: Key<WORDS>) -> Found<Option<Proof>> {
        let mut state = region.entry.clone();
        self.restore(&key, &mut state);
        self.add_node(region, &state, key, 0)?;
        while !region.needs_count {
            self.record_decided(region);
            if let Some(proof) = region.proof(ENTRY) {
                return Ok(Some(proof));
            }
            if let Some((parent, choice, cost)) = region.graph.next_move() {
                self.follow_move(region, parent, choice, cost)?;
                continue;
            }
            self.check_limits()?;
            self.label(region)?;
            let (graph, staller) = (&mut region.graph, region.staller);
            if !(graph.close(staller) || graph.widen() || graph.close(staller.opponent())) {
                self.record_gaps(region);
                break;
            }
        }
        Ok(None)
    }

    /// Turns a state of the same era into the position of a key.
    fn restore(&mut self, key: &Key<WORDS>, state: &mut State) {
        self.packer.unpack(key, state);
        self.engines.free.set_up(state, true, &mut self.no_history);
    }

    fn follow_move(&mut self, region: &mut Region<WORDS>, parent: Id, choice: Move, cost: u32) -> Found<()> {
        let mut state = region.entry.clone();
        self.restore(&region.keys[parent as usize], &mut state);
        self.advance(&mut state, choice);
        if self.is_exit(region.entry, &state) {
            let winner = region.rest_on(self.enter(&state, region.target)?);
            region.graph.report(parent, winner, 0);
            return Ok(());
        }
        let key = self.packer.pack(&state);
        if self.has_clock() {
            state.quiet_moves = 0;
        }
        let child = match region.ids.get(&key) {
            Some(&child) => child,
            None => self.add_node(region, &state, key, cost)?,
        };
        region.graph.link(parent, child);
        Ok(())
    }

    fn add_node(
        &mut self,
        region: &mut Region<WORDS>,
        state: &State,
        key: Key<WORDS>,
        cost: u32,
    ) -> Found<Id> {
        region.ids.insert(key, region.keys.len() as Id);
        region.keys.push(key);
        // A map is copied when it grows, so it counts more than once.
        let each = size_of::<(Key<WORDS>, Id)>();
        let bytes = region.graph.bytes() + (region.keys.capacity() + 4 * region.ids.capacity()) * each;
        (self.held.regions, region.bytes) = (self.held.regions - region.bytes + bytes, bytes);
        if self.is_gap(&self.spot_in(region, key), region.target) {
            return Ok(region.graph.add(state.legal.by, cost, 0, &[]));
        }
        self.with_children(state, region.target, |search, children| {
            children.iter_mut().try_for_each(|child| search.mind_the_clock(region, state, child))?;
            search.weigh(state, children, region.target);
            Ok(search.add_with_children(region, state, children, cost))
        })
    }

    fn add_with_children(
        &self,
        region: &mut Region<WORDS>,
        state: &State,
        children: &[Child<WORDS>],
        cost: u32,
    ) -> Id {
        let (chooser, target) = (state.legal.by, region.target);
        let need = |child: &Child<WORDS>, proof: Proof| {
            if self.is_exit(state, &child.state) { 1 } else { proof.need.saturating_add(1) }
        };
        let known =
            || children.iter().filter_map(|child| child.proof.map(|proof| (need(child, proof), proof.bound)));
        if let Some((need, bound)) = known().filter(|known| winner(known.1, target) == chooser).min() {
            let id = region.graph.add(chooser, cost, 0, &[]);
            let winner = region.rest_on(bound);
            region.graph.decide(id, winner, need);
            return id;
        }
        known().for_each(|(_, bound)| _ = region.rest_on(bound));
        let mut open: Vec<_> = children.iter().filter(|child| child.proof.is_none()).collect();
        open.sort_by_key(|child| -child.promise);
        let choices: Vec<_> =
            open.iter().zip(0..=u8::MAX).map(|(child, rank)| (child.choice, rank)).collect();
        let need = known().map(|known| known.0).max().unwrap_or(0);
        let id = region.graph.add(chooser, cost, need, &choices);
        if choices.is_empty() {
            region.graph.decide(id, chooser.opponent(), need);
        }
        id
    }

    fn has_clock(&self) -> bool {
        matches!(self.analysis.circling, Circling::Clock(_))
    }

    /// Makes sure that if this move ran out the clock, that would suit the staller or change nothing.
    fn mind_the_clock(
        &mut self,
        region: &mut Region<WORDS>,
        state: &State,
        child: &mut Child<WORDS>,
    ) -> Found<()> {
        let Circling::Clock(limit) = self.analysis.circling else { return Ok(()) };
        let mut late = State { quiet_moves: limit - 1, ..state.clone() };
        self.advance(&mut late, child.choice);
        let carries_count =
            |next: &State| self.is_exit(state, next) && self.era(next).is_some() && next.quiet_moves > 0;
        if carries_count(&late) || carries_count(&child.state) {
            region.needs_count = true;
        } else if !self.is_exit(state, &late) {
            region.needs_count |= late.status == Status::Playing || late.status != child.state.status;
        } else if late != child.state {
            region.needs_count |= region.rest_on(self.enter(&late, region.target)?) != region.staller;
        }
        // Slow proofs are found afresh, or one would be built on another until none fitted the clock.
        let slowest = |proof: &Proof| match winner(proof.bound, region.target) == region.staller {
            true => 0,
            false => limit.min(MANY.into()) / 4 * 3,
        };
        if !self.is_exit(state, &child.state) {
            child.proof = child.proof.filter(|proof| u32::from(proof.need) <= slowest(proof));
        }
        Ok(())
    }

    /// Finds whom a stall suits at each node that is still undecided.
    fn label(&mut self, region: &mut Region<WORDS>) -> Found<()> {
        let (mut state, first) = (region.entry.clone(), region.labelled);
        for id in region.graph.undecided().into_iter().filter(|&id| id >= first) {
            // The clock's stalls were checked move by move.
            let mut suits = Some(region.staller);
            if !self.has_clock() {
                self.count()?;
                self.restore(&region.keys[id as usize], &mut state);
                suits = self.stall(&state, region.target)?.map(|bound| region.rest_on(bound));
            }
            if let Some(player) = suits {
                region.graph.nodes[id as usize].repels[player.opponent().index()] = true;
            }
        }
        region.labelled = region.keys.len() as Id;
        Ok(())
    }

    fn spot_in(&self, region: &Region<WORDS>, key: Key<WORDS>) -> Spot<WORDS> {
        Spot { key, offset: region.offset, flags: self.flags(region.entry, key.is_mirrored) }
    }

    fn record_decided(&mut self, region: &mut Region<WORDS>) {
        while let Some(id) = region.graph.decided.pop() {
            let Some(proof) = region.proof(id) else { continue };
            let spot = self.spot_in(region, region.keys[id as usize]);
            self.table.record(&spot, Kind::Safe, winner(proof.bound, region.target), proof, 2);
        }
    }

    fn record_gaps(&mut self, region: &Region<WORDS>) {
        for id in region.graph.undecided() {
            let spot = self.spot_in(region, region.keys[id as usize]);
            for player in Seat::BOTH {
                let proof = Proof { bound: barely(player, region.target), need: 0 };
                self.table.record(&spot, Kind::Gap, player, proof, region.keys.len() as u64);
            }
        }
    }

    fn is_gap(&self, spot: &Spot<WORDS>, target: i64) -> bool {
        let [south, north] = self.table.proofs(spot, Kind::Gap);
        south.zip(north).is_some_and(|(south, north)| south.bound >= target && north.bound < target)
    }
}
