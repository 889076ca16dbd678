//! The generated files leave nothing out.

use std::collections::BTreeSet;

use super::{
    GENERATED,
    generate::{FACTS, grammar::CONSTRUCTS},
    play,
};
use crate::{
    Rules,
    rules::{Condition, Definition, Houses, Number, Part, Property, Who},
};

/// Each place where a test may stand, as `?`.
const PLACES: &[&str] = &[
    "replace play from houses where ?",
    "score the number of houses where ?",
    "stake the number of houses where ?",
    "sow clockwise if ?",
    "skip own houses if ?",
    "leave 1 seed if ?",
    "rule it when choosing a move { prefer ? }",
    "rule it when ? { close own houses }",
];

const MOMENTS: &[&str] = &[
    "a move begins",
    "a lap begins",
    "a seed lands",
    "the last seed lands",
    "a capture is made",
    "a relay is endless",
    "the move ends",
    "nobody can move",
    "there is no move",
    "a position comes up 2 times",
    "the round ends",
    "setting up the next round",
    "a round begins",
    "the game ends",
];

#[test]
fn every_construct_of_the_grammar_is_in_some_file() {
    let is_missing = |it: &&_| !GENERATED.iter().any(|file| file.constructs.contains(it));
    let missing: Vec<_> =
        CONSTRUCTS.iter().filter(is_missing).map(|it| format!("{}: {}", it.rule, it.expr)).collect();
    assert!(missing.is_empty(), "never generated:\n{}", missing.join("\n"));
}

#[test]
fn every_fact_is_in_some_file_wherever_it_is_allowed() {
    let at_moments =
        MOMENTS.iter().map(|moment| format!("rule it when {moment} {{ close own houses if ? }}"));
    let mut allowed = BTreeSet::new();
    for place in at_moments.chain(PLACES.iter().map(|&place| place.to_owned())) {
        let file = |&(.., test): &(_, _, _)| {
            let line = place.replace('?', test);
            Rules::parse(
                "it.rules",
                &format!("extends kalah\nrule over when there is no move {{ end the round }}\n{line}"),
            )
        };
        let files: Vec<_> = FACTS.iter().flat_map(file).collect();
        assert!(!files.is_empty(), "nothing is allowed in `{place}`");
        allowed.extend(files.iter().flat_map(|rules| facts(rules.definition())));
    }
    let generated = GENERATED.iter().flat_map(|file| facts(file.rules.definition())).collect();
    let missing: Vec<_> = allowed.difference(&generated).collect();
    assert!(missing.is_empty(), "never generated: {missing:#?}");
}

#[test]
fn most_games_go_on_for_a_while() {
    let long = GENERATED.iter().filter(|file| play::length(&file.rules, file.seed, 15) == 15).count();
    assert!(long > GENERATED.len() / 2, "only {long} games last 15 moves");
}

/// Each fact that a game speaks of, with its setting or moment.
fn facts(game: &Definition) -> Vec<String> {
    let mut tops = vec![("play".to_owned(), Part::Houses(&game.play_from.value))];
    let mut note = |place: &str, parts: &[_]| tops.extend(parts.iter().map(|&part| (place.to_owned(), part)));
    note("score", &[Part::Number(&game.score)]);
    note("stake", &[Part::Number(&game.stake)]);
    game.directions.iter().for_each(|it| note("sow", &[Part::Condition(&it.when)]));
    game.skips.iter().for_each(|it| note("skip", &[Part::Place(&it.value), Part::Condition(&it.when)]));
    game.leaves.iter().for_each(|it| note("leave", &[Part::Number(&it.value), Part::Condition(&it.when)]));
    game.rules.iter().for_each(|it| note(it.moment.words(), &it.parts().collect::<Vec<_>>()));
    let name = |part: Part| match part {
        Part::Number(Number::Fact(_))
        | Part::Houses(Houses::This | Houses::Origin | Houses::Base)
        | Part::Property(Property::Sown)
        | Part::Who(Who::Capturer | Who::LastMover) => Some(format!("{part:?}")),
        Part::Condition(Condition::Sowing(_)) => Some("sowing is".to_owned()),
        Part::Condition(Condition::SeedInStore(_)) => Some("the seed is in".to_owned()),
        Part::Condition(Condition::HasMove(_)) => Some("has a move".to_owned()),
        Part::Condition(Condition::Before(_)) => Some("before the move".to_owned()),
        Part::Condition(Condition::After(..)) => Some("after the move".to_owned()),
        _ => None,
    };
    let named = |(place, top): (String, Part)| {
        top.all().into_iter().filter_map(name).map(|fact| format!("{place}: {fact}")).collect::<Vec<_>>()
    };
    tops.into_iter().flat_map(named).collect()
}
