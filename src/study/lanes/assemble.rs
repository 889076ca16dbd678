//! Turns a graph into instructions. A value used once is worked out where it is needed; the rest get a row.

use std::collections::HashMap;

use super::{
    graph::{Binary, Graph, NO, Node, Row, Value, YES},
    machine::{Instruction, Operand, Operation},
};

/// A graph, and the values that its rows hold afterwards.
#[derive(Default)]
pub struct Draft {
    pub graph: Graph,
    pub outputs: Vec<(Row, Value)>,
}

impl Draft {
    /// How often each node is used in working out the outputs.
    fn uses(&self, is_wanted: impl Fn(Row) -> bool) -> Vec<u32> {
        let mut uses = vec![0; self.graph.nodes.len()];
        for &(_, value) in self.outputs.iter().filter(|(row, _)| is_wanted(*row)) {
            if let Value::Node(node) = value {
                uses[node as usize] += 1;
            }
        }
        for (index, node) in self.graph.nodes.iter().enumerate().rev() {
            if uses[index] > 0 {
                node.operands().for_each(|operand| uses[operand as usize] += 1);
            }
        }
        uses
    }
}

/// Drops the outputs that neither the driver nor any of the programs reads.
pub fn prune(drafts: &mut [Draft], mut is_read: Vec<bool>) {
    loop {
        let before = is_read.clone();
        for draft in drafts.iter() {
            for (node, uses) in draft.graph.nodes.iter().zip(draft.uses(|row| before[usize::from(row)])) {
                if let (Node::Input(row), 1..) = (node, uses) {
                    is_read[usize::from(*row)] = true;
                }
            }
        }
        if is_read == before {
            return drafts
                .iter_mut()
                .for_each(|draft| draft.outputs.retain(|(row, _)| is_read[usize::from(*row)]));
        }
    }
}

/// The instructions, and how many rows they need. Rows from `kept` on are scratch.
pub fn assemble(draft: &Draft, kept: Row) -> (Vec<Instruction>, usize) {
    let nodes = &draft.graph.nodes;
    let input = |node: &Node| if let Node::Input(row) = node { Some(*row) } else { None };
    let homes = nodes.iter().map(input).collect();
    let uses = draft.uses(|_| true);
    let mut writer =
        Writer { graph: &draft.graph, uses, homes, code: Vec::new(), running: None, next_row: kept };
    for node in 0..nodes.len() {
        if writer.uses[node] > 1 {
            writer.row(Value::Node(node as u32));
        }
    }
    let is_changed = |&(row, value): &(Row, Value)| !matches!(value, Value::Node(node) if nodes[node as usize] == Node::Input(row));
    let mut changed: Vec<_> = draft.outputs.iter().copied().filter(is_changed).collect();
    // Each result first gets a scratch row of its own, so that no output spoils an input still to be read.
    let mut results: Vec<(Row, Row)> = Vec::new();
    while !changed.is_empty() {
        let is_read = |row| changed.iter().any(|&(other, value)| other != row && writer.reads(value, row));
        let (row, value) = changed.remove(changed.iter().position(|&(row, _)| !is_read(row)).unwrap_or(0));
        let home = Some(writer.row(value))
            .filter(|home| *home >= kept && results.iter().all(|(_, taken)| taken != home));
        results.push((row, home.unwrap_or_else(|| writer.store(value))));
    }
    allocate(writer.code, &results, kept)
}

struct Writer<'a> {
    graph: &'a Graph,
    uses: Vec<u32>,
    /// The row that holds a node, once one does.
    homes: Vec<Option<Row>>,
    code: Vec<Instruction>,
    running: Option<Value>,
    next_row: Row,
}

impl Writer<'_> {
    /// The node, if it has yet to be worked out.
    fn pending(&self, value: Value) -> Option<Node> {
        let Value::Node(node) = value else { return None };
        self.homes[node as usize].is_none().then(|| self.graph.nodes[node as usize])
    }

    /// Whether what is left of working a value out reads a row.
    fn reads(&self, value: Value, row: Row) -> bool {
        match (value, self.pending(value)) {
            (_, Some(node)) => node.operands().any(|operand| self.reads(Value::Node(operand), row)),
            (Value::Node(node), _) => self.homes[node as usize] == Some(row),
            _ => false,
        }
    }

    fn store(&mut self, value: Value) -> Row {
        self.load(value);
        match self.code.last_mut() {
            Some(Instruction { store: store @ None, .. }) => *store = Some(self.next_row),
            _ => self.code.push(Instruction {
                store: Some(self.next_row),
                ..Instruction::new(Operation::Or, Operand::Constant(0))
            }),
        }
        self.next_row += 1;
        self.next_row - 1
    }

    fn row(&mut self, value: Value) -> Row {
        let Value::Node(node) = value else { return self.store(value) };
        let row = self.homes[node as usize].unwrap_or_else(|| self.store(value));
        *self.homes[node as usize].insert(row)
    }

    /// Makes a value the running one.
    fn load(&mut self, value: Value) {
        if self.running == Some(value) {
            return;
        }
        let mut instruction = match (value, self.pending(value)) {
            (_, None | Some(Node::Input(_))) => Instruction::new(Operation::Replace, self.operand(value)),
            (_, Some(Node::Select(mask, yes, no))) => self.masked(Operation::TakeWhere, mask, yes, no),
            (_, Some(Node::Binary(op, left, right))) => self.binary(op, left, right),
        };
        if let Some(&Instruction {
            operation: Operation::Replace,
            operand: Operand::Row(row),
            store: None,
            ..
        }) = self.code.last()
        {
            self.code.pop();
            instruction.load = Some(row);
        }
        self.code.push(instruction);
        self.running = Some(value);
    }

    fn operand(&mut self, value: Value) -> Operand {
        if let Value::Constant(constant) = value {
            Operand::Constant(constant)
        } else {
            Operand::Row(self.row(value))
        }
    }

    fn masked(&mut self, operation: Operation, mask: Value, operand: Value, running: Value) -> Instruction {
        let instruction = Instruction {
            mask: Some(self.row(mask)),
            ..Instruction::new(operation, Operand::Row(self.row(operand)))
        };
        self.load(running);
        instruction
    }

    /// Loads one side, and gives the instruction that brings in the other.
    fn binary(&mut self, op: Binary, left: Value, right: Value) -> Instruction {
        if let (Binary::Xor, YES, Some(Node::Binary(Binary::Equal, number, NO))) =
            (op, right, self.pending(left))
        {
            return self.binary(Binary::AtLeast, number, Value::Constant(1));
        }
        for (term, sum) in [(right, left), (left, right)] {
            if let (
                Binary::Add,
                Value::Node(_),
                Some(Node::Binary(Binary::And, mask, value @ Value::Node(_))),
            ) = (op, sum, self.pending(term))
            {
                return self.masked(Operation::AddWhere, mask, value, sum);
            }
        }
        let urgency = |value| match value {
            Value::Constant(_) => 0,
            _ if self.pending(value).is_some() => 3,
            _ => 1 + u8::from(self.running == Some(value)),
        };
        let is_swapped = urgency(right) > urgency(left);
        let (first, second) = if is_swapped { (right, left) } else { (left, right) };
        let operation = match (op, is_swapped) {
            (Binary::Add, _) => Operation::Add,
            (Binary::AddCapped, _) => Operation::AddCapped,
            (Binary::Subtract, false) => Operation::Subtract,
            (Binary::Subtract, true) => Operation::SubtractFrom,
            (Binary::And, _) => Operation::And,
            (Binary::AndNot, false) => Operation::AndNot,
            (Binary::AndNot, true) => Operation::NotAnd,
            (Binary::Or, _) => Operation::Or,
            (Binary::Xor, _) => Operation::Xor,
            (Binary::Min, _) => Operation::Min,
            (Binary::Equal, _) => Operation::Equal,
            (Binary::AtLeast, false) => Operation::AtLeast,
            (Binary::AtLeast, true) => Operation::AtMost,
        };
        let instruction = Instruction::new(operation, self.operand(second));
        self.load(first);
        instruction
    }
}

/// Puts each result straight in its row where nothing reads the old value later, and packs the scratch rows.
fn allocate(mut code: Vec<Instruction>, results: &[(Row, Row)], kept: Row) -> (Vec<Instruction>, usize) {
    let spans = |code: &mut [Instruction]| {
        let mut spans: HashMap<Row, (usize, usize)> = HashMap::new();
        for (at, instruction) in code.iter_mut().enumerate() {
            instruction.rows().for_each(|row| spans.entry(*row).or_insert((at, at)).1 = at);
        }
        spans
    };
    let (first_spans, mut places) = (spans(&mut code), HashMap::new());
    for &(row, scratch) in results {
        if first_spans.get(&row).is_none_or(|old| old.1 <= first_spans[&scratch].0) {
            places.insert(scratch, row);
        } else {
            code.push(Instruction {
                store: Some(row),
                ..Instruction::new(Operation::Replace, Operand::Row(scratch))
            });
        }
    }
    let (spans, mut free, mut rows) = (spans(&mut code), Vec::new(), kept);
    for (at, instruction) in code.iter_mut().enumerate() {
        for row in instruction.rows().filter(|row| **row >= kept) {
            let is_last_use = spans[row].1 == at;
            *row = *places.entry(*row).or_insert_with(|| {
                free.pop().unwrap_or_else(|| {
                    rows += 1;
                    rows - 1
                })
            });
            if is_last_use && *row >= kept && !free.contains(row) {
                free.push(*row);
            }
        }
    }
    (code, usize::from(rows))
}
