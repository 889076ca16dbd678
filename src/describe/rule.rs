//! A whole named rule in English: when it applies, and what then happens.

use super::{
    houses::Form,
    voice::Voice,
    words::{ordinal, sentence, spaced},
};
use crate::rules::*;

/// The rule in a sentence or a few. `None` if the options have switched it off.
pub fn english(game: &Definition, rule: &Rule) -> Option<String> {
    let mut voice = Voice::new(game, rule.moment);
    match rule.moment {
        Moment::Choosing | Moment::MoveBegins => voice.this = "the house that you choose",
        Moment::MoveEnds => voice.this = "the house where your last seed fell",
        _ => {}
    }
    let sentences = deeds(&voice, rule);
    let (first, rest) = sentences.split_first().filter(|_| rule.when != Condition::Constant(false))?;
    let opening = opening(&voice, rule);
    let first = if opening.is_empty() { first.clone() } else { format!("{opening}, {first}") };
    Some(std::iter::once(&first).chain(rest).map(|words| sentence(words)).collect::<Vec<_>>().join(" "))
}

/// The words before the first action: the moment, and the condition.
fn opening(voice: &Voice, rule: &Rule) -> String {
    let mut conditions = rule.when.conjuncts();
    let is_about_mover = || {
        rule.parts().any(|part| {
            part.any(&|part| matches!(part, Part::Who(Who::Mover | Who::Opponent)))
                || matches!(part, Part::Action(Action::Pass))
        })
    };
    let moment = match rule.moment {
        Moment::Choosing => String::new(),
        Moment::MoveBegins => "before you pick up the seeds".into(),
        Moment::LapBegins => "each time you start to sow a handful".into(),
        Moment::Seed | Moment::LastSeed => landing(voice, &mut conditions),
        Moment::Capture => "straight after any capture".into(),
        Moment::Endless => {
            format!("if the sowing would go on for ever (or for more than {} handfuls)", voice.game.lap_limit)
        }
        Moment::MoveEnds => "at the end of your move".into(),
        Moment::BetweenMoves if is_about_mover() => "when it is your turn to move".into(),
        Moment::BetweenMoves => "between moves".into(),
        Moment::NobodyCanMove => "if neither player can move".into(),
        Moment::NoMove => "if it is your turn and you cannot move".into(),
        Moment::Repetition => {
            format!("if the same position comes up for the {} time", ordinal(rule.times.unwrap_or(2)))
        }
        Moment::RoundEnds => "when a round ends".into(),
        Moment::NextRound => "to set up the next round".into(),
        Moment::RoundBegins => "when a round begins".into(),
        Moment::GameEnds => "when the game ends".into(),
    };
    match voice.all_of(&conditions) {
        condition if condition.is_empty() => moment,
        condition if moment.is_empty() => format!("if {condition}"),
        condition if moment.starts_with("if ") => format!("{moment}, and {condition}"),
        condition => format!("{moment}, if {condition}"),
    }
}

/// "if your last seed makes 2 or 3 in one of your houses". Takes out the conditions that it has told.
fn landing(voice: &Voice, conditions: &mut Vec<&Condition>) -> String {
    let is_passing = take(conditions, |condition| match condition {
        Condition::Number(number, counts) if **number == Number::Fact(Fact::SeedsInHand) => {
            voice.at_least(counts).filter(|&least| least == 1)
        }
        _ => None,
    });
    let seed = match (voice.moment, is_passing) {
        (Moment::LastSeed, _) => "if your last seed",
        (_, Some(_)) => "if any seed but your last",
        _ => "if any seed",
    };
    if let Some(who) =
        take(conditions, |part| if let Condition::SeedInStore(who) = part { Some(who) } else { None })
    {
        return format!("{seed} lands in {}", voice.belonging(who, "store"));
    }
    let makes = take(conditions, |part| match of_this_house(part)? {
        Property::Holding(counts) if voice.is_fixed(counts) => Some(counts),
        _ => None,
    });
    let place = take(conditions, |part| match of_this_house(part)? {
        Property::Among(Houses::All(properties)) => Some(properties.as_slice()),
        _ => None,
    });
    let properties = place.unwrap_or_default();
    let house = |properties: &[Property], extra| voice.described(properties, Form::One, extra);
    match makes {
        Some(counts) if voice.exactly(counts) == Some(1) => {
            format!("{seed} lands in {}", house(&[&[Property::Empty], properties].concat(), None))
        }
        Some(counts) if voice.at_least(counts) == Some(2) => {
            format!(
                "{seed} lands in {}",
                house(properties, Some(["already has seeds in it", "already has seeds in it"]))
            )
        }
        Some(counts) => format!("{seed} makes {} in {}", voice.counts(counts, ""), house(properties, None)),
        None if place.is_some() || !has_stores_on_path(voice.game) => {
            format!("{seed} lands in {}", house(properties, None))
        }
        None => format!("{seed} lands in any house or store"),
    }
}

pub fn has_stores_on_path(game: &Definition) -> bool {
    game.paths.iter().flatten().any(|stop| matches!(stop, Stop::Store(_)))
}

fn of_this_house(condition: &Condition) -> Option<&Property> {
    match condition {
        Condition::Houses(Quantifier::Some, houses, property) if **houses == Houses::This => Some(property),
        _ => None,
    }
}

/// Takes out the first condition that `pick` makes something of.
fn take<'a, T>(conditions: &mut Vec<&'a Condition>, pick: impl Fn(&'a Condition) -> Option<T>) -> Option<T> {
    let (at, picked) = conditions.iter().enumerate().find_map(|(at, part)| Some((at, pick(part)?)))?;
    conditions.remove(at);
    Some(picked)
}

/// The actions, as sentences that still lack their capitals and full stops.
fn deeds(voice: &Voice, rule: &Rule) -> Vec<String> {
    let mut sentences: Vec<String> = Vec::new();
    let mut has_starter = false;
    for line in &rule.lines {
        let mut after_choice = None;
        for step in line.iter().filter(|step| step.guard != Condition::Constant(false)) {
            let mut words = deed(voice, step);
            let is_instead =
                matches!(step.action, Action::Start(_)) && std::mem::replace(&mut has_starter, true);
            if is_instead && matches!(step.action, Action::Start(Who::Winner | Who::Loser)) {
                words = format!("unless the last round was a draw, {words}");
            }
            match sentences.last_mut() {
                None => sentences.push(words),
                Some(_) if is_instead => sentences.push(format!("but {words} instead")),
                Some(_) if rule.moment == Moment::Choosing => sentences.push(format!("also, {words}")),
                Some(last) if after_choice.is_some() => {
                    *last += &format!("; {}, {words}", after_choice.unwrap_or_default())
                }
                Some(last)
                    if step.guard.is_always()
                        && words.len() < 40
                        && last.len() < 100
                        && !last.contains(", and") =>
                {
                    *last += &format!(", and {words}");
                }
                Some(_) if step.guard.is_always() => sentences.push(spaced(&["then", &words])),
                Some(_) => sentences.push(format!("then, {words}")),
            }
            if let Action::Choose { times, .. } = &step.action {
                after_choice = Some(if voice.fixed(times) == Some(1) {
                    "once that is chosen"
                } else {
                    "after each choice"
                });
            }
        }
    }
    sentences
}

fn deed(voice: &Voice, step: &Step) -> String {
    let mut voice = voice.clone();
    voice.forget_topic();
    if step.guard.is_always() {
        voice.each = "each player";
        return voice.action(&step.action);
    }
    let guard = voice.condition(&step.guard);
    format!("if {guard}, {}", voice.action(&step.action))
}
