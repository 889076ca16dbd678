//! What changes as a game is played, and each place where a file may speak of it.

use crate::Rules;

const FACTS: &[&str] = &[
    "the seeds lifted are 1",
    "the seeds sown are 1",
    "the seeds captured are 1",
    "the seeds in hand are 1",
    "the seeds in play are 1",
    "the lap number is 1",
    "the move number is 1",
    "the round number is 1",
    "the moves since a capture are 1",
    "the house is empty",
    "the origin is empty",
    "the base is empty",
    "a house is sown",
    "capturer is mover",
    "last mover is mover",
    "sowing is clockwise",
    "the seed is in mover's store",
    "mover has a move",
    "before the move a house is empty",
    "after the move a house is empty",
    "the rounds played are 1",
    "the house reached from house A is empty",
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

/// The other places where a test may stand, as `?`.
const PLACES: &[&str] = &[
    "play from own houses where ? or it is occupied",
    "score mover's store + the number of houses where ?",
    "stake the number of houses where ?",
    "sow clockwise if ?",
    "skip own houses if ?",
    "leave 1 seed if ?",
    "rule fact when choosing a move { prefer ? }",
    "rule fact when ? { mover captures 1 seed from own houses }",
    "move fact { mover captures 1 seed from own houses if ? }",
];

pub const COUNT: usize = FACTS.len() * (MOMENTS.len() + PLACES.len());

/// A statement with one fact in one place, if the checker allows it there.
pub fn statement(nth: usize) -> Option<String> {
    let (fact, place) = (FACTS[nth % FACTS.len()], nth % COUNT / FACTS.len());
    let line = match MOMENTS.get(place) {
        Some(moment) => {
            format!("rule fact when {moment} {{ mover captures 1 seed from own houses if {fact} }}")
        }
        None => PLACES[place - MOMENTS.len()].replace('?', fact),
    };
    let replace = if line.starts_with("play") { "replace " } else { "" };
    let game = "extends basic\nrule over when there is no move { end the round }\nrule won when the round ends { leader wins }";
    Rules::parse("fact.rules", &format!("{game}\n{replace}{line}")).is_ok().then_some(line)
}
