//! A shipped variant with phrases swapped for others of their kind, so that most inputs get past the parser.
#![no_main]

mod exercise;

use std::sync::LazyLock;

use sowlang::{diagnostic::source::Span, lang::catalogue, lang::syntax, lang::syntax::Kind};

/// For each variant, every part of every statement but the examples.
static PHRASES: LazyLock<Vec<Vec<(Kind, Span)>>> = LazyLock::new(|| {
    let phrases = |name: &String| {
        let statements = syntax::parse(&catalogue::source(name).unwrap(), &mut Vec::new()).statements;
        let statements =
            statements.iter().filter(|line| !matches!(line.head.kind, Kind::example | Kind::about));
        let nodes = statements
            .flat_map(|line| line.body.iter().chain([&line.head]))
            .flat_map(|node| node.descendants());
        let nodes = nodes.filter(|node| !node.children.is_empty() || node.kind == Kind::integer);
        nodes.map(|node| (node.kind, node.span.clone())).collect()
    };
    catalogue::names().iter().map(phrases).collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&variant, swaps)) = bytes.split_first() else { return };
    let own = &PHRASES[usize::from(variant) % PHRASES.len()];
    let pick = |low: u8, high: u8, count: usize| usize::from(u16::from_le_bytes([low, high])) % count;
    let mut edits: Vec<(&Span, &Span)> = Vec::new();
    for &[a, b, c, d] in swaps.as_chunks().0.iter().take(12) {
        let (kind, old) = &own[pick(a, b, own.len())];
        let others: Vec<_> = PHRASES.iter().flatten().filter(|(other, _)| other == kind).collect();
        if edits
            .iter()
            .all(|(done, _)| done.range.end <= old.range.start || old.range.end <= done.range.start)
        {
            edits.push((old, &others[pick(c, d, others.len())].1));
        }
    }
    edits.sort_by_key(|(old, _)| std::cmp::Reverse(old.range.start));
    let mut text = own[0].1.source.text.clone();
    edits.iter().for_each(|(old, new)| text.replace_range(old.range.clone(), new.text()));
    exercise::exercise(&text);
});
