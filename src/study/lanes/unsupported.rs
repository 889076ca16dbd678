//! What keeps a game out of lanes altogether. They take only what is listed here, so anything new is declined.

use super::counts::MOST_MOVES;
use crate::{
    engine::plan::Plan,
    rules::{Definition, Effects, Moment, Moment::*, Part, Reads, Rule},
};

macro_rules! flags {
    ($kind:ident: $($name:ident)*) => { $kind::empty()$(.union($kind::$name))* };
}

// What lanes follow, or can leave to the one-game engine move by move.
const READS: Reads = flags! { Reads:
    SEEDS STORES SCORES OWNERS CLAIMS CLOSINGS MARKS COUNTERS MOVER CAPTURER LAST_MOVER STARTER WINNER
    ROUNDS_WON ROUND_NUMBER MOVE_NUMBER QUIET_MOVES PICK PROGRESS LAP_NUMBER CAPTURED SOWN LOOK_AHEAD
    LOOK_BACK LEGAL_MOVES EACH NAMES HOUSE_ORDER THAT CHANCE
};
const EFFECTS: Effects = flags! { Effects:
    BARS_MOVES CAPTURES FILLS_STORES EMPTIES_STORES FILLS_HOUSES EMPTIES_HOUSES FILLS_HAND EMPTIES_HAND
    DISCARDS RESETS STEERS MOVES_AGAIN TRADES CLAIMS UNCLAIMS CLOSES OPENS MARKS UNMARKS COUNTS ASKS CHOOSES
    NAMES_STARTER PASSES ENDS_MOVE ENDS_ROUND COMPARES_SCORES NAMES_WINNER SWAPS
};
#[rustfmt::skip]
const MOMENTS: &[Moment] = &[
    Choosing, NamedMove, MoveBegins, LapBegins, Seed, LastSeed, Capture, Endless, MoveEnds, BetweenMoves,
    NobodyCanMove, NoMove, Repetition, RoundEnds, NextRound, RoundBegins, GameEnds,
];
const ONE_SIDED: &str = "names South, North or a house, and a lane shows the board from the mover's side";

pub fn unsupported(game: &Definition, plan: &Plan) -> Option<String> {
    let (board, tracks) = (&game.board, plan.tracks);
    let names =
        |parts: Vec<Part>| parts.iter().filter(|part| part.own_reads().contains(Reads::NAMES)).count();
    let in_rules = game.rules.iter().flat_map(Rule::parts).flat_map(Part::all).collect();
    let is_new = !READS.contains(game.reads()) || !EFFECTS.contains(game.effects_at(|_| true));
    let is_new = is_new || game.rules.iter().any(|rule| !MOMENTS.contains(&rule.moment));
    let draws_in_round =
        game.rules.iter().any(|it| it.moment.is_in_round() && it.reads().contains(Reads::CHANCE));
    let needs_no_reserves = tracks.repetitions > 0 || game.has_owners() || game.has_claims();
    let of_the_game = [
        (board.seats.len() != 2, "it is not for two players"),
        (
            board.has_reserves && needs_no_reserves,
            "it has reserves, beside trades, claims or a rule for repetition",
        ),
        (!board.has_like_halves(), "its board does not have two like sides"),
        (is_new, "its rules do something that lanes cannot"),
        (game.total_seeds() > 250, "it has more than 250 seeds, and a lane is one byte"),
        (tracks.repetitions > 0 && draws_in_round, "it has both chance in play and a rule for repetition"),
        (!game.has_mirrored_paths(), "the players' paths are not mirror images"),
        (names(game.parts()) > names(in_rules), &format!("a setting {ONE_SIDED}")),
        (tracks.moves.max(tracks.quiet_moves) > MOST_MOVES, &format!("it counts moves beyond {MOST_MOVES}")),
    ];
    let of_a_rule = |rule: &Rule| {
        // At these moments lanes can run a program for each player.
        let is_run = [MoveBegins, LapBegins, LastSeed, Endless, MoveEnds].contains(&rule.moment);
        let is_in_play = rule.moment.is_in_move() && !is_run || rule.moment == BetweenMoves;
        // The one-game engine can list the moves, so long as lanes know when it must.
        let mut gates = rule.steps().map(|step| &step.guard).chain([&rule.when]);
        let is_gated = rule.moment == Choosing && gates.all(|gate| names(Part::Condition(gate).all()) == 0);
        (is_in_play && !is_gated && rule.reads().contains(Reads::NAMES))
            .then(|| format!("the rule `{}` {ONE_SIDED}", rule.name))
    };
    let of_the_game = of_the_game.into_iter().find_map(|(is_so, why)| is_so.then(|| why.to_owned()));
    of_the_game.or_else(|| game.rules.iter().find_map(of_a_rule))
}
