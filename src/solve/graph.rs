//! A game of win or lose on a graph with cycles, solved while it is still being discovered.
//!
//! Wins are passed back from child to parent. What that leaves undecided is closed by a fixed point:
//! a player wins wherever they can keep play for ever among positions whose repetition they win.

use std::{cmp::Reverse, collections::BinaryHeap, ops::Range};

use crate::{engine::Move, rules::Seat};

pub type Id = u32;
const NO_LINK: u32 = u32::MAX;

pub struct Node {
    pub chooser: Seat,
    pub winner: Option<Seat>,
    /// The most moves that the winner needs to leave the graph.
    pub distance: u8,
    /// Whether South, and North, would lose by letting play come back here.
    pub loses_repeat: [bool; 2],
    /// Moves on the queue, or leading to nodes not yet decided.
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
    /// The player whom a repetition suits tries one move at a time, as any that holds will do.
    lazy: Option<Seat>,
    /// Each move, with the number at its node that look better.
    choices: Vec<(Move, u8)>,
    /// A parent, and the link before it.
    links: Vec<(Id, u32)>,
    /// By cost: a choice, and its node.
    queue: BinaryHeap<(Reverse<u32>, u32, Id)>,
}

impl Graph {
    pub fn new(defender: Seat) -> Self {
        let (nodes, decided, choices, links, queue) = Default::default();
        Self { nodes, decided, lazy: Some(defender), choices, links, queue }
    }

    pub fn bytes(&self) -> usize {
        // Closing takes a few bytes more for each node.
        self.nodes.capacity() * (size_of::<Node>() + 12)
            + self.choices.capacity() * size_of::<(Move, u8)>()
            + self.links.capacity() * size_of::<(Id, u32)>()
            + self.queue.capacity() * size_of::<[u32; 3]>()
    }

    /// Adds a node with its open moves, best first. With none it stays undecided until told.
    pub fn add(&mut self, chooser: Seat, cost: u32, distance: u8, choices: &[(Move, u8)]) -> Id {
        let (id, first) = (self.nodes.len() as Id, self.choices.len() as u32);
        self.choices.extend(choices);
        let untried = first..self.choices.len() as u32;
        let (loses_repeat, parents) = ([choices.is_empty(); 2], NO_LINK);
        self.nodes.push(Node {
            chooser,
            winner: None,
            distance,
            loses_repeat,
            waiting: 0,
            untried,
            parents,
            cost,
        });
        self.enqueue(id);
        id
    }

    fn enqueue(&mut self, id: Id) {
        let node = &mut self.nodes[id as usize];
        let is_lazy = self.lazy == Some(node.chooser);
        for choice in node.untried.by_ref().take(if is_lazy { 1 } else { usize::MAX }) {
            let extra = if is_lazy { 0 } else { u32::from(self.choices[choice as usize].1) };
            self.queue.push((Reverse(node.cost + 1 + extra), choice, id));
            node.waiting += 1;
        }
    }

    /// Puts every move that was held back on the queue. Says whether any could have been.
    pub fn widen(&mut self) -> bool {
        let was_lazy = self.lazy.take().is_some();
        for id in self.undecided() {
            self.enqueue(id);
        }
        was_lazy
    }

    pub fn undecided(&self) -> Vec<Id> {
        (0..self.nodes.len() as Id).filter(|&id| self.nodes[id as usize].winner.is_none()).collect()
    }

    /// The next move to follow, with its cost. The caller must `link` it or `report` on it.
    pub fn next_move(&mut self) -> Option<(Id, Move, u32)> {
        let mut tasks = std::iter::from_fn(|| self.queue.pop());
        let (Reverse(cost), choice, id) = tasks.find(|task| self.nodes[task.2 as usize].winner.is_none())?;
        Some((id, self.choices[choice as usize].0, cost))
    }

    /// A move of `parent` leads to `child`.
    pub fn link(&mut self, parent: Id, child: Id) {
        let child = &mut self.nodes[child as usize];
        if let Node { winner: Some(winner), distance, .. } = *child {
            return self.report(parent, winner, distance);
        }
        self.links.push((parent, child.parents));
        child.parents = self.links.len() as u32 - 1;
    }

    /// A move of `parent` leads to a win for `winner`.
    pub fn report(&mut self, parent: Id, winner: Seat, distance: u8) {
        let first = self.decided.len();
        self.update(parent, winner, distance);
        self.propagate(first);
    }

    /// Decides a node that nothing is linked to yet.
    pub fn decide(&mut self, id: Id, winner: Seat, distance: u8) {
        let node = &mut self.nodes[id as usize];
        (node.winner, node.distance) = (Some(winner), distance);
        self.decided.push(id);
    }

    fn update(&mut self, id: Id, winner: Seat, distance: u8) {
        let (node, distance) = (&mut self.nodes[id as usize], distance.saturating_add(1));
        if node.winner.is_some() {
            return;
        }
        if winner == node.chooser {
            return self.decide(id, winner, distance);
        }
        node.distance = node.distance.max(distance);
        node.waiting -= 1;
        match (node.waiting, node.untried.is_empty(), node.distance) {
            (0, true, distance) => self.decide(id, winner, distance),
            (0, false, _) => self.enqueue(id),
            _ => {}
        }
    }

    /// Tells the parents of the decided nodes from `next` on, and of those that this decides.
    fn propagate(&mut self, mut next: usize) {
        while let Some(&id) = self.decided.get(next) {
            let Node { winner: Some(winner), distance, parents: mut link, .. } = self.nodes[id as usize]
            else {
                break;
            };
            while let Some(&(parent, earlier)) = self.links.get(link as usize) {
                self.update(parent, winner, distance);
                link = earlier;
            }
            next += 1;
        }
    }

    /// With the queue empty, gives `player` the nodes where they can stay among those that suit them.
    /// Says whether there were any.
    pub fn close(&mut self, player: Seat) -> bool {
        let undecided = self.undecided();
        let loses_repeat = |id: &Id| self.nodes[*id as usize].loses_repeat[player.index()];
        let mut lost: Vec<Id> = undecided.iter().copied().filter(loses_repeat).collect();
        // How many more of a node's children must be lost for it to be lost too.
        let lives = |node: &Node| match node {
            _ if node.winner.is_some() || node.loses_repeat[player.index()] => 0,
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
        self.propagate(first);
        self.decided.len() > first
    }
}
