//! Checked rules in plain English: the rule sheet, and how two variants differ.

mod actions;
mod conditions;
mod differences;
mod houses;
mod numbers;
mod page;
mod rule;
mod scores;
mod settings;
mod sowing;
mod voice;
mod words;

pub use differences::{Difference, differences};
pub use page::{filled, markdown, text};
pub use rule::english;
pub use scores::scores;
use serde::Serialize;
use settings::Topic;
use words::listed;

use crate::{
    Rules,
    render::drawing,
    rules::{Action, Definition, Moment},
};

/// The rules of a game as a player would want them. Its items are numbered from 1, right through.
#[derive(Clone, Debug, Serialize)]
pub struct Sheet {
    pub title: String,
    pub about: Vec<String>,
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Section {
    pub heading: String,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Item {
    /// The name of the rule that it tells, unless it tells a setting.
    pub name: Option<String>,
    pub text: String,
}

pub fn sheet(rules: &Rules) -> Sheet {
    use Moment::*;
    let game = rules.definition();
    let topics = |topics: &[Topic]| topics.iter().map(|topic| plain(topic.english(game))).collect::<Vec<_>>();
    let at =
        |moments: &[Moment]| moments.iter().flat_map(|&moment| rules_at(game, moment)).collect::<Vec<_>>();
    let your_move = [
        topics(&[Topic::Play]),
        at(&[Choosing, MoveBegins]),
        topics(&[Topic::Leave, Topic::Sow, Topic::Path, Topic::Skip]),
        at(&[LapBegins, Seed]),
    ];
    let after = [
        at(&[Capture, MoveEnds]),
        vec![plain(hand_over(game))],
        at(&[BetweenMoves]),
        stuck(game),
        at(&[Repetition]),
    ];
    let (opening, rounds) = match game.has_rounds() {
        true => (Vec::new(), at(&[RoundEnds, NextRound, RoundBegins])),
        false => (at(&[RoundBegins]), at(&[RoundEnds, NextRound])),
    };
    let sections = [
        (
            "Setting up",
            [topics(&[Topic::Board, Topic::Start]), opening, topics(&[Topic::FirstMove])].concat(),
        ),
        ("Your move", your_move.concat()),
        ("Your last seed", [last_seed(game), at(&[Endless]), topics(&[Topic::RelayLimit])].concat()),
        ("After the move", after.concat()),
        ("Keeping track", topics(&[Topic::Marks])),
        ("Rounds", rounds),
        ("Who wins", [at(&[GameEnds]), topics(&[Topic::Score])].concat()),
    ];
    let sections = sections.into_iter().filter_map(|(heading, mut items)| {
        items.retain(|item| !item.text.is_empty());
        (!items.is_empty()).then(|| Section { heading: heading.into(), items })
    });
    Sheet { title: game.about.title.clone(), about: about(game), sections: sections.collect() }
}

/// The opening position, as plain text.
pub fn picture(rules: &Rules) -> String {
    drawing::board(rules.definition(), rules.start().state())
}

fn plain(text: String) -> Item {
    Item { name: None, text }
}

fn rules_at(game: &Definition, moment: Moment) -> Vec<Item> {
    let item = |rule| Some(Item { text: english(game, rule)?, name: Some(rule.name.clone()) });
    game.rules_at(moment).filter_map(item).collect()
}

fn about(game: &Definition) -> Vec<String> {
    let about = &game.about;
    let lines = [
        ("Also called", listed(&about.other_names, "or")),
        ("Origin:", about.origin.clone().unwrap_or_default()),
        ("Source:", about.sources.join("; ")),
        ("Played with", game.changed_options().join(", ")),
    ];
    let lines = lines.into_iter().filter(|(_, text)| !text.is_empty());
    lines.map(|(label, text)| format!("{label} {}.", text.trim_end_matches('.'))).collect()
}

fn last_seed(game: &Definition) -> Vec<Item> {
    let mut cases = rules_at(game, Moment::LastSeed);
    let lead = match cases.len() {
        0 | 1 => return cases,
        count => format!(
            "Look at where your last seed falls, and follow only the first of the next {count} rules that fits. \
             If none fits, your move is over."
        ),
    };
    cases.insert(0, plain(lead));
    cases
}

fn hand_over(game: &Definition) -> String {
    let again = game.actions().any(|action| *action == Action::MoveAgain);
    let unless = if again { ", unless you have earned another move" } else { "" };
    format!("When your move is over, it is your opponent's turn{unless}.")
}

/// A rule for nobody having a move takes the place of those for one player having none.
fn stuck(game: &Definition) -> Vec<Item> {
    let (mut both, mut one) = (rules_at(game, Moment::NobodyCanMove), rules_at(game, Moment::NoMove));
    if !both.is_empty() {
        one.iter_mut().for_each(|item| item.text = item.text.replacen("If", "Otherwise, if", 1));
    }
    both.append(&mut one);
    both
}
