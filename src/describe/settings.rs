//! The settings of a game in English: its board, its start, its sowing and its score.

use super::{
    houses::Form,
    rule::has_stores_on_path,
    voice::Voice,
    words::{counted, listed, quoted, sentence},
};
use crate::rules::*;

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
            Topic::FirstMove => vec![match game.first {
                Some(player) => format!("{player} moves first"),
                None => "toss a coin or roll a die to see who moves first".into(),
            }],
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
    let board = voice.game.board;
    let side = |player| {
        let houses: Vec<_> = board.houses().filter(|&house| board.side(house) == player).collect();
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
            side(Player::South),
            side(Player::North)
        ),
    ];
    if board.rows >= 4 {
        sentences.push(
            "your inner row is the one nearest your opponent, and your outer row is the one nearest you"
                .into(),
        );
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
    if has_stores_on_path(voice.game) || voice.game.actions().any(fills_a_store) {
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

fn play(voice: &Voice) -> Vec<String> {
    let houses = &voice.game.play_from.value;
    let demands_seeds = |property: &Property| match property {
        Property::Holding(counts) => voice.at_least(counts).is_some_and(|least| least > 0),
        other => *other == Property::Occupied,
    };
    let mut sentences = vec![format!("on your turn, choose {}", voice.houses(houses, Form::One))];
    if !matches!(houses, Houses::All(properties) if properties.iter().any(demands_seeds)) {
        sentences.push("it must not be empty".into());
    }
    sentences
}

/// The settings that the options have left on, up to the first that always holds.
fn cases<T>(settings: &[Setting<T>]) -> Vec<&Setting<T>> {
    let last =
        settings.iter().position(|setting| setting.when.is_always()).map_or(settings.len(), |at| at + 1);
    settings[..last].iter().filter(|setting| setting.when != Condition::Constant(false)).collect()
}

/// "if ..., this", "otherwise, if ..., that", "otherwise the other".
fn first_that_fits<T>(voice: &Voice, cases: &[&Setting<T>], tell: impl Fn(&T) -> String) -> Vec<String> {
    let voice = voice.calling_it("the house");
    let case = |(at, case): (usize, &&Setting<T>)| {
        let otherwise = if at == 0 { "" } else { "otherwise, " };
        match case.when.is_always() {
            true => format!("{otherwise}{}", tell(&case.value)),
            false => format!("{otherwise}if {}, {}", voice.condition(&case.when), tell(&case.value)),
        }
    };
    cases.iter().enumerate().map(case).collect()
}

fn leave(voice: &Voice) -> Vec<String> {
    let cases = cases(&voice.game.leaves);
    let mut sentences = first_that_fits(voice, &cases, |left| {
        format!("leave {} in the house and pick up the rest", voice.amount(left, "seed"))
    });
    match cases.last() {
        None => sentences.push("pick up all the seeds in that house".into()),
        Some(last) if !last.when.is_always() => sentences.push("otherwise, pick up all its seeds".into()),
        Some(_) => {}
    }
    sentences
}

fn sow(voice: &Voice) -> Vec<String> {
    let way = |sowing: &Sowing| match sowing {
        Sowing::Fixed(direction) => format!("go {direction}"),
        Sowing::EitherWay => "go clockwise or counterclockwise, as you choose".into(),
    };
    let mut sentences =
        vec!["sow the seeds: drop one into each house in turn, starting with the next house".into()];
    sentences.extend(first_that_fits(voice, &cases(&voice.game.directions), way));
    sentences
}

fn path(voice: &Voice) -> Vec<String> {
    let game = voice.game;
    let is_clockwise =
        cases(&game.directions).iter().all(|case| case.value == Sowing::Fixed(Direction::Clockwise));
    let direction = Direction::BOTH[usize::from(is_clockwise)];
    let route = |player: Player| {
        let mut stops = game.paths[player.index()].clone();
        if is_clockwise {
            stops.reverse();
        }
        let mut parts = Vec::new();
        for run in stops.chunk_by(|one, other| matches!((one, other), (Stop::House(_), Stop::House(_)))) {
            let houses: Vec<_> = run
                .iter()
                .filter_map(|stop| if let Stop::House(house) = stop { Some(*house) } else { None })
                .collect();
            parts.extend(voice.stretches(&houses, 3));
            if let [Stop::Store(owner)] = run {
                parts.push(format!("{owner}'s store"));
            }
        }
        format!("{}, and round again", parts.join(", then "))
    };
    let [south, north] = &game.paths;
    let is_shared = south.len() == north.len()
        && (0..south.len())
            .any(|turn| south.iter().cycle().skip(turn).zip(north).all(|(one, other)| one == other));
    let mut sentences = match is_shared {
        true => vec![format!("going {direction}, the way is {}", route(Player::South))],
        false => vec![
            format!("going {direction}, South's way is {}", route(Player::South)),
            format!("North's is {}", route(Player::North)),
        ],
    };
    if has_stores_on_path(game) {
        sentences.push("a store on your way gets a seed, just as a house does".into());
    }
    sentences
}

fn skip(voice: &Voice) -> Vec<String> {
    let skips = voice.game.skips.iter().filter(|skip| skip.when != Condition::Constant(false));
    let tell = |skip: &Setting<Place>| {
        let words = format!("never drop a seed into {}: skip over it", voice.place(&skip.value, Form::Any));
        if skip.when.is_always() { words } else { format!("if {}, {words}", voice.condition(&skip.when)) }
    };
    skips.map(tell).collect()
}

fn marks(voice: &Voice) -> Vec<String> {
    let game = voice.game;
    let until = |lifetime| match lifetime {
        Lifetime::Move => "until the end of the move",
        Lifetime::UntilNextMove => "until the next move has been chosen",
        Lifetime::Turn => "until the end of the turn",
        Lifetime::Round if game.has_rounds() => "until the end of the round",
        Lifetime::Round | Lifetime::Game => "for the rest of the game",
    };
    let mut sentences = Vec::new();
    for mark in &game.marks {
        sentences.push(format!(
            "a house that is marked {} keeps its mark {}",
            quoted(&mark.name),
            until(mark.lasts)
        ));
    }
    for counter in &game.counters {
        let keep = if counter.for_each_player { "each player keeps" } else { "keep" };
        sentences.push(format!(
            "{keep} a {} tally, which starts at 0 and runs {}",
            quoted(&counter.name),
            until(counter.lasts)
        ));
    }
    if game.has_claims() {
        sentences.push(format!("a house that is claimed stays claimed {}", until(game.claims_last)));
    }
    if game.has_closings() {
        sentences.push(format!("a house that is closed stays closed {}", until(game.closings_last)));
    }
    sentences
}

fn score(voice: &Voice) -> Vec<String> {
    let game = voice.game;
    if !game.actions().any(|action| matches!(action, Action::EndGame | Action::EndRound)) {
        return vec!["nothing is counted: the game is won or lost only as the rules above say".into()];
    }
    let (mut sentences, best) = match voice.score_is_store() {
        true => (Vec::new(), "more seeds in their store"),
        false => (vec![format!("your score is {}", voice.number(&game.score))], "the higher score"),
    };
    let names_a_winner = game.actions().any(|action| matches!(action, Action::Win(_)));
    let unless = if names_a_winner { "unless a rule above says who has won, " } else { "" };
    let has_stakes = game.has_rounds() && game.stake.constant().is_none();
    if has_stakes {
        sentences.push(format!("your stake in a round is {}", voice.number(&game.stake)));
        sentences.push("the player whose score is further above their stake wins the round".into());
    }
    let when = if game.has_rounds() && !has_stakes { "a round or the game" } else { "the game" };
    sentences.push(format!("{unless}the player with {best} at the end of {when} wins it"));
    sentences.push("if the players are level, it is a draw".into());
    sentences
}
