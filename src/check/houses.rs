//! Reads houses and what can be said of them.

use super::reader::{Context, Reader};
use crate::{
    diagnostic::{Code, Diagnostic},
    rules::*,
    syntax::{Kind, Node},
};

impl Reader<'_> {
    /// Reads a `houses` or a `houses_list`.
    pub fn houses(&mut self, node: &Node) -> Houses {
        if node.kind == Kind::houses_list {
            let mut parts: Vec<_> = node.all(Kind::houses).map(|part| self.houses(part)).collect();
            return if parts.len() == 1 { parts.remove(0) } else { Houses::Union(parts) };
        }
        if let Some(bracketed) = node.find(Kind::houses_list) {
            return self.houses(bracketed);
        }
        if node.has(Kind::house_range) {
            return Houses::Named(
                node.all(Kind::house_range).flat_map(|range| self.house_range(range)).collect(),
            );
        }
        let mut inner: Vec<_> = node.all(Kind::houses).map(|part| self.houses(part)).collect();
        let count = Box::new(node.find(Kind::number).map_or(Number::Constant(1), |count| self.number(count)));
        if let Some(last) = inner.pop().map(Box::new) {
            if !node.has(Kind::Chain) {
                return Houses::End { last: node.has(Kind::Last), count, of: last };
            }
            let from = match node.all(Kind::houses).next().zip(inner.pop()) {
                Some((node, from)) => self.single(node, from),
                None => self.this(node),
            };
            return Houses::Chain { backwards: node.has(Kind::Back), from: Box::new(from), through: last };
        }
        if let Some(whose) = node.find(Kind::whose) {
            return Houses::Run { count, side: self.player(whose), from_right: node.has(Kind::Right) };
        }
        self.described(node)
    }

    fn described(&mut self, node: &Node) -> Houses {
        let words: Vec<Kind> = node.children.iter().map(|word| word.kind).collect();
        let beside = |reader: &mut Self, relation| Houses::Related(relation, Box::new(reader.this(node)));
        match words[..] {
            [Kind::The, Kind::House] => self.this(node),
            [Kind::The, Kind::Next, _] => beside(self, Relation::After),
            [Kind::The, Kind::Previous, _] => beside(self, Relation::Before),
            [Kind::The, Kind::Facing, _] => beside(self, Relation::Facing),
            [Kind::The, word @ (Kind::Origin | Kind::Base)] => {
                self.need_move(node);
                if word == Kind::Origin { Houses::Origin } else { Houses::Base }
            }
            [Kind::The, Kind::Chosen, _] => {
                self.need(
                    self.context.has_chosen,
                    &node.span,
                    "it needs a `chooses` earlier in the same rule",
                );
                Houses::Chosen
            }
            [Kind::It] => {
                self.need(
                    self.context.has_it,
                    &node.span,
                    "`it` is the house that a `where` tests; write `the house`",
                );
                Houses::It
            }
            _ => {
                let parts = node
                    .children
                    .iter()
                    .filter(|part| matches!(part.kind, Kind::adjective | Kind::qualifier));
                let properties: Vec<_> = parts.map(|part| self.property(part)).collect();
                match <[Property; 1]>::try_from(properties) {
                    Ok([Property::Among(related @ Houses::Related(..))]) => related,
                    Ok(one) => Houses::All(one.into()),
                    Err(properties) => Houses::All(properties),
                }
            }
        }
    }

    pub fn this(&mut self, node: &Node) -> Houses {
        let help = "no house is being played or sown here; say which, as in `own houses`";
        self.need(self.context.has_house, &node.span, help);
        Houses::This
    }

    pub fn one_house(&mut self, node: &Node) -> Houses {
        let houses = self.houses(node);
        self.single(node, houses)
    }

    fn single(&mut self, node: &Node, houses: Houses) -> Houses {
        if !houses.is_single() && houses != Houses::Named(Vec::new()) {
            let error = Diagnostic::error(Code::Ambiguous, "this may be several houses, and one is needed");
            self.report(
                error.label(&node.span, "which one?").help("write `the first of ...` or `the last of ...`"),
            );
        }
        houses
    }

    /// Reads an `adjective`, a `qualifier`, or houses that something is said to be among.
    pub fn property(&mut self, node: &Node) -> Property {
        if node.kind == Kind::houses {
            return Property::Among(self.houses(node));
        }
        let (first, last) = (&node.children[0], &node.children[node.children.len() - 1]);
        let not = |property| Property::Not(Box::new(property));
        match first.kind {
            Kind::Own => Property::OwnedBy(Who::Mover),
            Kind::Opposing => Property::OwnedBy(Who::Opponent),
            Kind::Empty => Property::Empty,
            Kind::Occupied => Property::Occupied,
            Kind::Open => not(Property::Closed),
            Kind::Closed => Property::Closed,
            Kind::Claimed if node.has(Kind::By) => Property::ClaimedBy(self.player(last)),
            Kind::Claimed => Property::Claimed,
            Kind::Unclaimed => not(Property::Claimed),
            Kind::Sown => {
                self.need_move(node);
                Property::Sown
            }
            Kind::Inner => Property::InRow(Row::Inner),
            Kind::Outer => Property::InRow(Row::Outer),
            Kind::Middle => Property::InRow(Row::Middle),
            Kind::whose | Kind::Owned => Property::OwnedBy(self.player(last)),
            Kind::Not => not(self.property(last)),
            Kind::Holding => Property::Holding(self.counts(last)),
            Kind::Marked => Property::Marked(self.mark_name(node)),
            Kind::In => Property::InPosition(self.counts(last)),
            Kind::On => Property::OnSide(self.player(&node.children[1])),
            Kind::Except => not(Property::Among(self.houses(last))),
            Kind::Where => {
                let context = Context { place: "inside another `where`", ..self.context };
                self.within(context, |reader| {
                    reader.need(!context.has_it, &first.span, "use `holding`, `facing` and the like")
                });
                let context =
                    Context { has_it: true, may_look_ahead: false, may_ask_for_moves: false, ..self.context };
                Property::Where(self.within(context, |reader| reader.condition(last)))
            }
            _ => Property::Among(Houses::Related(relation(first), Box::new(self.houses(last)))),
        }
    }

    /// `C`, or `A..F`, or backwards as `F..A`.
    pub fn house_range(&mut self, node: &Node) -> Vec<House> {
        let ends: Vec<_> = node.children.iter().map(|name| self.house(name)).collect();
        match ends[..] {
            [Some(house)] => vec![house],
            [Some(from), Some(to)] if from <= to => (from.0..=to.0).map(House).collect(),
            [Some(from), Some(to)] => (to.0..=from.0).rev().map(House).collect(),
            _ => Vec::new(),
        }
    }

    fn house(&mut self, name: &Node) -> Option<House> {
        let (board, line) = self.board.clone()?;
        let house = board.named(name.text());
        if house.is_none() {
            let [a, b, c, d] =
                [0, board.half() - 1, board.half(), board.count() - 1].map(|at| board.name(House(at as u8)));
            let error =
                Diagnostic::error(Code::UnknownHouse, format!("the board has no house `{}`", name.text()));
            let error = error.label(&name.span, "no such house").label(&line, "the board is set here");
            self.report(error.help(format!("South's houses are {a} to {b}, and North's {c} to {d}")));
        }
        house
    }
}

fn relation(node: &Node) -> Relation {
    match node.form() {
        Kind::After => Relation::After,
        Kind::Before => Relation::Before,
        Kind::Facing => Relation::Facing,
        Kind::Behind => Relation::Behind,
        Kind::Matching => Relation::Matching,
        _ if node.has(Kind::Front) => Relation::InFront,
        _ => Relation::InLine,
    }
}
