//! What the rules allow the solver to assume. Each finding is cautious: in doubt, it assumes nothing.

use super::{Measure, symmetry};
use crate::{
    engine::{State, Status, plan::plane},
    game::Rules,
    rules::{
        Action, Condition, Counts, Definition, Fact, Houses, Moment, Number, Operator, Part, Property, Rule,
        Who,
    },
};

/// A shorter limit on quiet moves is cheaper to count out than to reason about.
const SHORTEST_CLOCK: i32 = 8;

/// What happens to play that goes round in circles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Circling {
    /// Nothing stops it.
    Endless,
    /// The round or the game ends after this many moves without a capture.
    Clock(u32),
    /// The round or the game ends when a position comes up this many times.
    Repetition(u32),
    /// Repetition matters in some other way, so only the real history can tell.
    Irregular,
}

#[derive(Clone, Debug)]
pub struct Analysis {
    pub measure: Measure,
    pub circling: Circling,
    /// Within a round, seeds that have left the board stay off it.
    pub captures_last: bool,
    /// The final margin is that of the stores, give or take the seeds in play.
    pub is_bounded_by_seeds: bool,
    /// The stores change nothing but the margin.
    pub ignores_stores: bool,
    /// A position is worth as much to North as its mirror image is to South.
    pub is_symmetric: bool,
    /// Rounds may follow one another for ever.
    pub has_endless_rounds: bool,
    /// More than seeds and turns can change: marks, owners, counters, rounds or questions.
    pub has_setting: bool,
    pub reads: Reads,
}

/// The parts of a state that some rule can still tell apart.
#[derive(Clone, Copy, Debug)]
pub struct Reads {
    pub capturer: bool,
    pub last_mover: bool,
    pub starter: bool,
    pub winner: bool,
    pub rounds_won: bool,
    pub round: bool,
    pub moves: bool,
    pub quiet_moves: bool,
}

impl Analysis {
    /// Holds for `root` and for all that can follow it.
    pub fn new(rules: &Rules, root: &State) -> Self {
        let plan = &rules.engine().plan;
        let is_last_round = !rules.definition().has_rounds() || root.round >= plan.last_round;
        let is_level = !rules.definition().has_rounds() || rules.engine().has_level_stakes(root);
        let game = &remaining(rules.definition(), root, is_last_round && is_level);
        let parts = game.parts();
        let has_endless_rounds = !is_last_round && rules.rounds().is_none();
        let is_margin = is_last_round && is_level && game.scores_decide();
        let mut reads = reads(&parts);
        reads.round |= !is_last_round && !has_endless_rounds;
        let resets = |rule: &Rule| rule.moment != Moment::NextRound && does(rule, &Action::ResetBoard);
        let captures_last = !plan.tracks.seeds_return && !game.rules.iter().any(resets);
        let compares_scores =
            game.actions().any(|action| matches!(action, Action::EndGame | Action::EndRound));
        let has_setting = !is_last_round || reads.moves || has_setting(game, root);
        Self {
            measure: if is_margin { Measure::Margin } else { Measure::Result },
            circling: circling(game, &parts, reads, captures_last),
            captures_last,
            is_bounded_by_seeds: is_margin && captures_last && scores_seeds(&game.score),
            ignores_stores: is_last_round
                && captures_last
                && (is_margin || !compares_scores)
                && !reads_stores(game, &parts),
            is_symmetric: !has_setting
                && root.planes[plane::NORTH_OWNS] == plan.planes[plane::NORTH_OWNS]
                && symmetry::holds(game, &parts),
            has_endless_rounds,
            has_setting,
            reads,
        }
    }
}

/// Whether a question is being asked between two rounds, where no position can come up twice.
pub fn is_between_rounds(state: &State) -> bool {
    matches!(state.status, Status::Asking(asking) if !asking.moment.is_in_round())
}

/// The game without the rules that can no longer make a difference.
fn remaining(game: &Definition, root: &State, is_last_round: bool) -> Definition {
    let mut game = game.clone();
    if !is_last_round || is_between_rounds(root) {
        return game;
    }
    game.rules.retain(|rule| !matches!(rule.moment, Moment::NextRound | Moment::RoundBegins));
    // The last round ends the game in any case, so a closing rule that only does that is idle.
    while game.rules_at(Moment::GameEnds).next().is_none()
        && let Some(last) = game.rules.iter().rposition(|rule| rule.moment == Moment::RoundEnds)
        && game.rules[last].steps().all(|step| step.action == Action::EndGame)
    {
        game.rules.remove(last);
    }
    game
}

fn does(rule: &Rule, action: &Action) -> bool {
    rule.steps().any(|step| step.action == *action)
}

fn reads(parts: &[Part]) -> Reads {
    let who = |who: Who| parts.iter().any(|part| matches!(part, Part::Who(other) if **other == who));
    Reads {
        capturer: who(Who::Capturer),
        last_mover: who(Who::LastMover),
        starter: who(Who::Starter),
        winner: who(Who::Winner) || who(Who::Loser),
        rounds_won: parts.iter().any(|part| matches!(part, Part::Number(Number::RoundsWon(_)))),
        round: uses(parts, Fact::RoundNumber) > 0,
        moves: uses(parts, Fact::MoveNumber) > 0,
        quiet_moves: uses(parts, Fact::MovesSinceCapture) > 0,
    }
}

fn uses(parts: &[Part], fact: Fact) -> usize {
    parts.iter().filter(|part| matches!(part, Part::Number(Number::Fact(other)) if *other == fact)).count()
}

fn reads_stores(game: &Definition, parts: &[Part]) -> bool {
    let reads = |part: &&Part| {
        matches!(
            part,
            Part::Number(Number::Store(_) | Number::Score(_)) | Part::Who(Who::Leader | Who::Trailer)
        )
    };
    // The score itself is one reading.
    game.score != Number::Store(Who::Mover) || parts.iter().filter(reads).count() > 1
}

/// Whether a score is the player's store, with or without the seeds in houses that are theirs.
fn scores_seeds(score: &Number) -> bool {
    let is_store = |number: &Number| *number == Number::Store(Who::Mover);
    let is_own = |number: &Number| match number {
        Number::SeedsIn(houses) => {
            matches!(&**houses, Houses::All(properties) if properties.iter().any(|property| {
                matches!(property, Property::ClaimedBy(Who::Mover) | Property::OwnedBy(Who::Mover))
            }))
        }
        _ => false,
    };
    match score {
        Number::Arithmetic(Operator::Add, store, houses) => is_store(store) && is_own(houses),
        other => is_store(other),
    }
}

fn has_setting(game: &Definition, root: &State) -> bool {
    use Action::*;
    let changes = |action: &Action| {
        matches!(
            action,
            Claim { .. } | Unclaim(_) | Own { .. } | Close(_) | Open(_) | Choose { .. } | Buy { .. }
        )
    };
    !game.marks.is_empty()
        || !game.counters.is_empty()
        || game.actions().any(changes)
        || root.status != Status::Playing
        || root.planes[plane::CLAIMED..].iter().any(|houses| !houses.is_empty())
}

fn circling(game: &Definition, parts: &[Part], reads: Reads, captures_last: bool) -> Circling {
    // A repetition takes no notice of these, so a position could repeat where the solver sees a new one.
    let is_finer = reads.moves || reads.quiet_moves || reads.last_mover || (reads.capturer && !captures_last);
    match game.rules_at(Moment::Repetition).collect::<Vec<_>>()[..] {
        [] if captures_last => clock(game, parts).map_or(Circling::Endless, Circling::Clock),
        [] => Circling::Endless,
        [rule @ Rule { times: Some(times @ 2..), .. }]
            if rule.when.is_always() && ends(rule) && !is_finer =>
        {
            Circling::Repetition(*times)
        }
        _ => Circling::Irregular,
    }
}

/// The limit on quiet moves, if all that their count does is end play at that limit.
fn clock(game: &Definition, parts: &[Part]) -> Option<u32> {
    let limit = |rule: &Rule| match rule.when.conjuncts()[..] {
        [Condition::Number(number, counts)] if **number == Number::Fact(Fact::MovesSinceCapture) => {
            match &**counts {
                Counts::OrMore(least) => least.constant(),
                Counts::MoreThan(most) => most.constant()?.checked_add(1),
                _ => None,
            }
        }
        _ => None,
    };
    let limit = game.rules_at(Moment::BetweenMoves).filter(|rule| ends(rule)).find_map(limit)?;
    let is_simple = uses(parts, Fact::MovesSinceCapture) == 1 && limit >= SHORTEST_CLOCK;
    u32::try_from(limit).ok().filter(|_| is_simple)
}

/// Whether a rule that fires is sure to end the round or the game, with no choice on the way.
fn ends(rule: &Rule) -> bool {
    use Action::*;
    rule.steps().all(|step| !matches!(step.action, Pass | EndMove | Choose { .. } | Buy { .. }))
        && rule
            .steps()
            .any(|step| step.guard.is_always() && matches!(step.action, EndRound | EndGame | Win(_)))
}
