//! The settings of a game in English: its board, its start, its marks and its score.

use super::{
    rule::has_stores_on_path,
    sowing::{leave, path, play, skip, sow},
    voice::Voice,
    words::{counted, listed, quoted, sentence},
};
use crate::{render::drawing::Grid, rules::*};

const ONLY_BY_RULES: &str = "the game is won or lost only as the rules above say";

/// Something that a rules file settles other than by a named rule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    Board,
    Start,
    FirstMove,
    Play,
    Leave,
    Sow,
    Path,
    Skip,
    RelayLimit,
    Marks,
    Score,
}

impl Topic {
    pub const ALL: [Topic; 11] = {
        use Topic::*;
        [Board, Start, FirstMove, Play, Leave, Sow, Path, Skip, RelayLimit, Marks, Score]
    };

    /// How its line begins in a rules file.
    pub fn words(self) -> &'static str {
        [
            "board",
            "start",
            "first move",
            "play",
            "leave",
            "sow",
            "path",
            "skip",
            "relay limit",
            "mark",
            "score",
        ][self as usize]
    }

    pub fn is_same(self, one: &Definition, other: &Definition) -> bool {
        match self {
            Topic::Board => one.board == other.board,
            Topic::Start => (&one.start, one.start_store) == (&other.start, other.start_store),
            Topic::Score => (&one.score, &one.stake) == (&other.score, &other.stake),
            // The words say all that these do, and with house names and numbers worked out.
            _ => self.english(one) == self.english(other),
        }
    }

    /// Empty where there is nothing to say.
    pub fn english(self, game: &Definition) -> String {
        let voice = Voice::new(game, Moment::MoveBegins);
        let sentences = match self {
            Topic::Board => board(&voice),
            Topic::Start => start(&voice),
            Topic::FirstMove => first_move(game),
            Topic::Play => play(&voice),
            Topic::Leave => leave(&voice),
            Topic::Sow => sow(&voice),
            Topic::Path => path(&voice),
            Topic::Skip => skip(&voice),
            Topic::RelayLimit if !game.has_relay_limit => Vec::new(),
            Topic::RelayLimit => {
                vec![format!(
                    "sowing that needs more than {} counts as going on for ever",
                    counted(game.lap_limit, "handful")
                )]
            }
            Topic::Marks => marks(&voice),
            Topic::Score => score(&voice),
        };
        sentences.iter().map(|words| sentence(words)).collect::<Vec<_>>().join(" ")
    }
}

fn board(voice: &Voice) -> Vec<String> {
    let board = &voice.game.board;
    let side = |player| {
        let houses: Vec<_> = board.houses().filter(|&house| board.cell(house).side == Some(player)).collect();
        listed(&voice.stretches(&houses, 3), "and")
    };
    let mut sentences = vec![
        format!(
            "two players, South and North, face each other across {} of {}",
            counted(board.rows, "row"),
            counted(board.width, "house")
        ),
        format!(
            "South {} {}, and North {}",
            if voice.game.has_owners() { "starts out owning" } else { "owns" },
            side(Seat::South),
            side(Seat::North)
        ),
    ];
    if board.rows >= 4 {
        let row = if board.rows.is_multiple_of(2) { "one" } else { "whole row of yours" };
        sentences.push(format!(
            "your inner row is the {row} nearest your opponent, and your outer row is the one nearest you"
        ));
    }
    let counts_from_an_end = |part: &Part| {
        matches!(
            part,
            Part::Action(Action::Refill { .. })
                | Part::Houses(Houses::Run { .. })
                | Part::Number(Number::PositionOf(_))
                | Part::Property(Property::InPosition(_))
        )
    };
    if Grid::new(voice.game).is_in_house_order && voice.game.parts().iter().any(counts_from_an_end) {
        sentences.push("for both players, left and right are as in the picture".into());
    }
    let fills_a_store = |action: &Action| {
        matches!(
            action,
            Action::Capture { .. }
                | Action::CaptureAll(_)
                | Action::Share { .. }
                | Action::Transfer { to: Place::Store(_), .. }
        )
    };
    if has_stores_on_path(voice.game) || voice.game.start_store > 0 || voice.game.actions().any(fills_a_store)
    {
        sentences.push("each player also has a store for the seeds that they win".into());
    }
    sentences
}

fn start(voice: &Voice) -> Vec<String> {
    let game = voice.game;
    let mut amounts: Vec<u16> = game.start.iter().copied().filter(|&seeds| seeds > 0).collect();
    amounts.sort_unstable_by(|one, other| other.cmp(one));
    amounts.dedup();
    let mut parts = Vec::new();
    for seeds in amounts {
        let houses: Vec<_> = game.board.houses().filter(|house| game.start[house.index()] == seeds).collect();
        let place = match houses.len() {
            1 => voice.names(&houses, "and"),
            all if all == game.board.count() => "every house".into(),
            _ => format!("each of {}", voice.names(&houses, "and")),
        };
        parts.push(format!("{} in {place}", counted(seeds, "seed")));
    }
    if game.start_store > 0 {
        parts.push(format!("{} in each store", counted(game.start_store, "seed")));
    }
    vec![
        format!("put {}", parts.join(", and ")),
        format!("that makes {} in all", counted(game.total_seeds(), "seed")),
    ]
}

fn first_move(game: &Definition) -> Vec<String> {
    let round = if game.has_rounds() { " in the first round" } else { "" };
    vec![match game.first {
        Some(player) => format!("{player} moves first{round}"),
        None => format!("toss a coin or roll a die to see who moves first{round}"),
    }]
}

fn marks(voice: &Voice) -> Vec<String> {
    let game = voice.game;
    let until = |lifetime| match lifetime {
        Lifetime::Move => "until the end of the move",
        Lifetime::UntilNextMove if game.has_rounds() => {
            "until the next move has been chosen or the round ends"
        }
        Lifetime::UntilNextMove => "until the next move has been chosen",
        Lifetime::Turn => "until the end of the turn",
        Lifetime::Round if game.has_rounds() => "until the end of the round",
        Lifetime::Round | Lifetime::Game => "for the rest of the game",
    };
    let unless =
        |undoes: &dyn Fn(&Action) -> bool, words| if game.actions().any(undoes) { words } else { "" };
    let mut sentences = Vec::new();
    for mark in &game.marks {
        let unmarks =
            |action: &Action| matches!(action, Action::Mark { name, on: false, .. } if *name == mark.name);
        sentences.push(format!(
            "{}a house that is marked {} keeps its mark {}",
            unless(&unmarks, "unless a rule takes the mark off, "),
            quoted(&mark.name),
            until(mark.lasts)
        ));
    }
    for counter in &game.counters {
        let keep = if counter.for_each_player { "each player keeps" } else { "keep" };
        let is_preset = game.rules_at(Moment::RoundBegins).flat_map(Rule::steps).any(|step| {
            matches!(&step.action, Action::SetCounter(it, _) | Action::AddToCounter(it, _) if it.name == counter.name)
        });
        let start = if is_preset { "is 0 until a rule changes it," } else { "starts at 0" };
        sentences.push(format!(
            "{keep} a {} tally, which {start} and runs {}",
            quoted(&counter.name),
            until(counter.lasts)
        ));
    }
    if game.has_claims() {
        let unless = unless(&|action| matches!(action, Action::Unclaim(_)), "unless a rule ends the claim, ");
        sentences.push(format!("{unless}a house that is claimed stays claimed {}", until(game.claims_last)));
    }
    if game.has_closings() {
        let unless = unless(&|action| matches!(action, Action::Open(_)), "unless a rule opens it, ");
        sentences.push(format!("{unless}a house that is closed stays closed {}", until(game.closings_last)));
        let follows_the_path = |part: &Part| {
            matches!(
                part,
                Part::Houses(Houses::Chain { .. } | Houses::Related(Relation::After | Relation::Before, _))
            )
        };
        if game.parts().iter().any(follows_the_path) {
            sentences.push(
                "a rule that looks at the houses before or after another passes over closed ones".into(),
            );
        }
    }
    sentences
}

fn score(voice: &Voice) -> Vec<String> {
    let game = voice.game;
    let own_score = format!("your score is {}", voice.number(&game.score));
    let ends_by_score = game.actions().any(|action| *action == Action::EndGame);
    if !ends_by_score && !game.has_rounds() {
        return only_by_rules(game, own_score);
    }
    let (mut sentences, best) = match voice.score_is_store() {
        true => (Vec::new(), "more seeds in their store"),
        false => (vec![own_score], "the higher score"),
    };
    let has_stakes = game.has_rounds() && game.stake.constant().is_none();
    if has_stakes {
        let score = if voice.score_is_store() { "store" } else { "score" };
        sentences.push(format!("your stake in a round is {}", voice.number(&game.stake)));
        sentences.push(format!("the player whose {score} is further above their stake wins the round"));
        sentences.push("if neither is, the round is drawn".into());
    }
    let wins = |when| format!("the player with {best} at the end of {when} wins it");
    let draw = "if the players are level, it is a draw";
    let names_a_winner = game.actions().any(|action| matches!(action, Action::Win(_)));
    let when = if game.has_rounds() && !has_stakes { "a round or the game" } else { "the game" };
    sentences.extend(match (ends_by_score, names_a_winner) {
        (true, true) => vec![format!("unless a rule above gives the result, {}; {draw}", wins(when))],
        (true, false) => vec![wins(when), draw.into()],
        (false, _) if has_stakes => vec![ONLY_BY_RULES.into()],
        (false, _) => vec![wins("a round"), draw.into(), ONLY_BY_RULES.into()],
    });
    sentences
}

/// For a game that no count of the scores ever ends.
fn only_by_rules(game: &Definition, own_score: String) -> Vec<String> {
    let uses_scores =
        |part: &Part| matches!(part, Part::Who(Who::Leader | Who::Trailer) | Part::Number(Number::Score(_)));
    match game.parts().iter().any(uses_scores) {
        true => vec![own_score, "the player with the higher score is ahead".into(), ONLY_BY_RULES.into()],
        false => vec![ONLY_BY_RULES.into()],
    }
}
