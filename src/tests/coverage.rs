//! The generated files leave nothing out.

use super::{
    GENERATED,
    generate::{self, facts, grammar::CONSTRUCTS},
    play,
};

#[test]
fn every_construct_of_the_grammar_is_in_some_file() {
    let is_missing = |it: &&_| !GENERATED.iter().any(|file| file.constructs.contains(it));
    let missing: Vec<_> =
        CONSTRUCTS.iter().filter(is_missing).map(|it| format!("{}: {}", it.rule, it.expr)).collect();
    assert!(missing.is_empty(), "never generated:\n{}", missing.join("\n"));
}

#[test]
fn every_fact_is_in_some_file_wherever_it_is_allowed() {
    let is_missing = |line: &String| !GENERATED.iter().any(|file| file.text.contains(line));
    let allowed: Vec<_> = (0..facts::COUNT).filter_map(facts::statement).collect();
    assert!(allowed.len() > facts::COUNT / 2, "only {} are allowed", allowed.len());
    let missing: Vec<_> = allowed.into_iter().filter(is_missing).collect();
    assert!(missing.is_empty(), "never generated: {missing:#?}");
}

#[test]
fn most_games_are_accepted_before_anything_is_drawn() {
    let refusals: Vec<_> = (0..100).filter_map(|seed| generate::parse(&generate::base(seed)).err()).collect();
    let said: Vec<_> = refusals.iter().map(|error| error.diagnostics()[0].render(false)).collect();
    assert!(said.len() <= 10, "{} of 100 are refused:\n{}", said.len(), said.join("\n"));
}

#[test]
fn most_games_go_on_for_a_while() {
    let long = GENERATED.iter().filter(|file| play::length(&file.rules, file.seed, 15) == 15).count();
    assert!(long > GENERATED.len() / 2, "only {long} games last 15 moves");
}
