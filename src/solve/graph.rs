//! A game of win or lose on a graph with cycles, solved while it is still being discovered.
//!
//! Wins are passed back from child to parent. What that leaves undecided is closed by a fixed point:
//! a player wins wherever they can keep play for ever among positions whose stall suits them.

use std::{cmp::Reverse, collections::BinaryHeap, ops::Range};

use crate::{engine::Move, rules::Seat};

pub type Id = u32;
const NO_LINK: u32 = u32::MAX;

pub struct Node {
    pub chooser: Seat,
    pub winner: Option<Seat>,
    /// The most moves that the winner needs to leave the graph.
    pub need: u8,
    /// Whether South, and North, would lose by letting play come back here.
    pub repels: [bool; 2],
    /// Moves on the agenda, or leading to nodes not yet decided.
    waiting: u16,
    /// Moves held back, among the graph's `choices`.
    untried: Range<u32>,
    /// The latest link from a parent.
    parents: u32,
    cost: u32,
}

pub struct Graph {
    pub nodes: Vec<Node>,
    /// Nodes decided since this was last emptied.
    pub decided: Vec<Id>,
    /// The player who is content to stall tries one move at a time, as any that holds will do.
    sparing: Option<Seat>,
    /// Each move, with the number at its node that look better.
    choices: Vec<(Move, u8)>,
    /// A parent, and the link before it.
    links: Vec<(Id, u32)>,
    /// By cost: a choice, and its node.
    agenda: BinaryHeap<(Reverse<u32>, u32, Id)>,
}

impl Graph {
    pub fn new(staller: Seat) -> Self {
        let (nodes, decided, choices, links, agenda) = Default::default();
        Self { nodes, decided, sparing: Some(staller), choices, links, agenda }
    }

    pub fn bytes(&self) -> usize {
        // Closing takes a few bytes more for each node.
        self.nodes.capacity() * (size_of::<Node>() + 12)
            + self.choices.capacity() * size_of::<(Move, u8)>()
            + self.links.capacity() * size_of::<(Id, u32)>()
            + self.agenda.capacity() * size_of::<[u32; 3]>()
    }

    /// Adds a node with its open moves, best first. With none it stays undecided until told.
    pub fn add(&mut self, chooser: Seat, cost: u32, need: u8, choices: &[(Move, u8)]) -> Id {
        let (id, first) = (self.nodes.len() as Id, self.choices.len() as u32);
        self.choices.extend(choices);
        let untried = first..self.choices.len() as u32;
        let (repels, parents) = ([choices.is_empty(); 2], NO_LINK);
        self.nodes.push(Node { chooser, winner: None, need, repels, waiting: 0, untried, parents, cost });
        self.offer(id);
        id
    }

    fn offer(&mut self, id: Id) {
        let node = &mut self.nodes[id as usize];
        let is_sparing = self.sparing == Some(node.chooser);
        for choice in node.untried.by_ref().take(if is_sparing { 1 } else { usize::MAX }) {
            let extra = if is_sparing { 0 } else { u32::from(self.choices[choice as usize].1) };
            self.agenda.push((Reverse(node.cost + 1 + extra), choice, id));
            node.waiting += 1;
        }
    }

    /// Puts every move that was held back on the agenda. Says whether any could have been.
    pub fn widen(&mut self) -> bool {
        let was_sparing = self.sparing.take().is_some();
        for id in self.undecided() {
            self.offer(id);
        }
        was_sparing
    }

    pub fn undecided(&self) -> Vec<Id> {
        (0..self.nodes.len() as Id).filter(|&id| self.nodes[id as usize].winner.is_none()).collect()
    }

    /// The next move to follow, with its cost. The caller must `link` it or `report` on it.
    pub fn next_move(&mut self) -> Option<(Id, Move, u32)> {
        let mut tasks = std::iter::from_fn(|| self.agenda.pop());
        let (Reverse(cost), choice, id) = tasks.find(|task| self.nodes[task.2 as usize].winner.is_none())?;
        Some((id, self.choices[choice as usize].0, cost))
    }

    /// A move of `parent` leads to `child`.
    pub fn link(&mut self, parent: Id, child: Id) {
        let child = &mut self.nodes[child as usize];
        if let Node { winner: Some(winner), need, .. } = *child {
            return self.report(parent, winner, need);
        }
        self.links.push((parent, child.parents));
        child.parents = self.links.len() as u32 - 1;
    }

    /// A move of `parent` leads to a win for `winner`.
    pub fn report(&mut self, parent: Id, winner: Seat, need: u8) {
        let first = self.decided.len();
        self.hear(parent, winner, need);
        self.pass_back(first);
    }

    /// Decides a node that nothing is linked to yet.
    pub fn decide(&mut self, id: Id, winner: Seat, need: u8) {
        let node = &mut self.nodes[id as usize];
        (node.winner, node.need) = (Some(winner), need);
        self.decided.push(id);
    }

    fn hear(&mut self, id: Id, winner: Seat, need: u8) {
        let (node, need) = (&mut self.nodes[id as usize], need.saturating_add(1));
        if node.winner.is_some() {
            return;
        }
        if winner == node.chooser {
            return self.decide(id, winner, need);
        }
        node.need = node.need.max(need);
        node.waiting -= 1;
        match (node.waiting, node.untried.is_empty(), node.need) {
            (0, true, need) => self.decide(id, winner, need),
            (0, false, _) => self.offer(id),
            _ => {}
        }
    }

    /// Tells the parents of the decided nodes from `next` on, and of those that this decides.
    fn pass_back(&mut self, mut next: usize) {
        while let Some(&id) = self.decided.get(next) {
            let Node { winner: Some(winner), need, parents: mut link, .. } = self.nodes[id as usize] else {
                break;
            };
            while let Some(&(parent, earlier)) = self.links.get(link as usize) {
                self.hear(parent, winner, need);
                link = earlier;
            }
            next += 1;
        }
    }

    /// With the agenda empty, gives `player` the nodes where they can stay among those that suit them.
    /// Says whether there were any.
    pub fn close(&mut self, player: Seat) -> bool {
        let undecided = self.undecided();
        let repels = |id: &Id| self.nodes[*id as usize].repels[player.index()];
        let mut lost: Vec<Id> = undecided.iter().copied().filter(repels).collect();
        // How many more of a node's children must be lost for it to be lost too.
        let lives = |node: &Node| match node {
            _ if node.winner.is_some() || node.repels[player.index()] => 0,
            _ if node.chooser == player => node.waiting,
            _ => 1,
        };
        let mut lives: Vec<u16> = self.nodes.iter().map(lives).collect();
        while let Some(id) = lost.pop() {
            let mut link = self.nodes[id as usize].parents;
            while let Some(&(parent, earlier)) = self.links.get(link as usize) {
                let left = &mut lives[parent as usize];
                lost.extend((*left == 1).then_some(parent));
                (*left, link) = (left.saturating_sub(1), earlier);
            }
        }
        let first = self.decided.len();
        undecided.into_iter().filter(|&id| lives[id as usize] > 0).for_each(|id| self.decide(id, player, 0));
        self.pass_back(first);
        self.decided.len() > first
    }
}
