//! Reads top-level lines and the steps of examples.

use super::{Read, Reading, actions, expressions::direction, word};
use crate::{
    lang::{
        syntax,
        syntax::{Kind as K, Node},
        tree::*,
    },
    rules::{self, ExampleKind, Lifetime, Sowing},
};

pub fn line(syntax: &syntax::Statement) -> Reading<Line<'_>> {
    let node = &syntax.head;
    let pair = || Ok([node.name()?, word(node.child(K::value)?)]);
    let statement = match (node.kind, &node.kinds()[..]) {
        (K::about, [topic, ..]) => {
            Statement::About((about(node, *topic)?, node.all(K::text).map(word).collect()))
        }
        (K::extends, _) => Statement::Extends(word(&node.children[1])),
        (K::option, _) => Statement::Option(pair()?),
        (K::set, _) => Statement::Set(pair()?),
        (K::drop, [_, K::Rule, _]) => Statement::DropRule(node.name()?),
        (K::drop, [_, first, ..]) => Statement::Drop(word(&node.children[1]), setting(node, *first)?),
        (K::allow, _) => Statement::Allow(Allow {
            code: word(node.child(K::code_name)?),
            subject: node.name().ok(),
            reason: word(node.child(K::text)?),
        }),
        (K::example, _) => Statement::Example(Example {
            title: word(node.child(K::text)?),
            steps: syntax.body.iter().map(ExampleStep::read).collect::<Reading<_>>()?,
        }),
        (K::mark | K::counter, _) => Statement::Declare(Declaration {
            name: node.name()?,
            lasts: lifetime(node.child(K::lifetime)?)?,
            is_mark: node.kind == K::mark,
            for_each_player: node.has(K::Each),
        }),
        (K::named_rule, _) => Statement::Rule(actions::rule(syntax)?),
        (K::named_move, _) => Statement::Rule(actions::named_move(syntax)?),
        (K::using, _) => Statement::Use(node.each()?),
        (K::define | K::phase, kinds) => Statement::Define((node.name()?, meaning(syntax, kinds)?)),
        (K::players, _) => Statement::Players(node.first()?),
        (K::board, [_, K::Rows, ..]) => Statement::Board(Shape::UnevenRows([node.first()?, node.second()?])),
        (K::board, [_, K::Ring, ..]) => Statement::Board(Shape::OnePath(rules::Shape::Ring, node.first()?)),
        (K::board, [_, K::Line, ..]) => Statement::Board(Shape::OnePath(rules::Shape::Line, node.first()?)),
        (K::board, [_, K::number, ..]) => Statement::Board(Shape::Rows {
            rows: node.first()?,
            width: node.second()?,
            has_end_houses: node.has(K::End),
        }),
        (K::owns, _) => Statement::Owns((node.maybe()?, node.first()?)),
        (K::faces, _) => Statement::Faces([1, 4].map(|nth| word(&node.children[nth]))),
        (K::start, [.., K::seed_list]) => Statement::Start(Start::List(seed_list(node)?)),
        (K::start, [.., pile @ (K::Store | K::Reserve)]) => Statement::Start(Start::Pile {
            seeds: node.first()?,
            of: node.maybe()?,
            is_reserve: *pile == K::Reserve,
        }),
        (K::start, [.., K::houses_list]) => Statement::Start(Start::Houses(node.first()?, node.first()?)),
        (K::first_move, _) => Statement::FirstMove(node.maybe()?),
        (K::path, _) => Statement::Path((node.maybe()?, route(node)?)),
        (K::play, _) => Statement::Play(node.first()?),
        (K::sow, [_, K::Either, ..]) => Statement::Sow(Sowing::EitherWay),
        (K::sow, [_, K::direction, ..]) => Statement::Sow(Sowing::Fixed(direction(node)?)),
        (K::skip, _) => Statement::Skip(node.first()?),
        (K::leave, _) => Statement::Leave(node.first()?),
        (K::score, _) => Statement::Score(node.first()?),
        (K::stake, _) => Statement::Stake(node.first()?),
        (K::relay_limit, _) => Statement::RelayLimit(node.first()?),
        _ => return node.unread(),
    };
    Ok(Line {
        statement,
        guard: node.inside(K::guard)?,
        syntax,
        replaces: syntax.replace.is_some(),
        span: node.span.clone(),
    })
}

fn about(node: &Node, topic: K) -> Reading<About> {
    Ok(match topic {
        K::Game => About::Title,
        K::Origin => About::Origin,
        K::Region => About::Region,
        K::Source => About::Source,
        K::Also => About::OtherNames,
        _ => return node.unread(),
    })
}

/// The kind of line that begins with a word.
fn setting(node: &Node, first: K) -> Reading<K> {
    Ok(match first {
        K::Players => K::players,
        K::Owns => K::owns,
        K::Board => K::board,
        K::Start => K::start,
        K::First => K::first_move,
        K::Path => K::path,
        K::Play => K::play,
        K::Sow => K::sow,
        K::Skip => K::skip,
        K::Leave => K::leave,
        K::Score => K::score,
        K::Stake => K::stake,
        K::Relay => K::relay_limit,
        _ => return node.unread(),
    })
}

fn lifetime(node: &Node) -> Reading<Lifetime> {
    Ok(match node.kinds()[..] {
        [K::A, K::Move] => Lifetime::Move,
        [K::A, K::Turn] => Lifetime::Turn,
        [K::A, K::Round] => Lifetime::Round,
        [K::The, K::Game] => Lifetime::Game,
        [K::Until, K::The, K::Next, K::Move] => Lifetime::UntilNextMove,
        _ => return node.unread(),
    })
}

fn meaning(syntax: &syntax::Statement, kinds: &[K]) -> Reading<Meaning> {
    let node = &syntax.head;
    Ok(match kinds {
        [K::Phase, .., K::Moves | K::Move] => Meaning::Opening(node.first()?),
        [_, _, K::open, ..] => Meaning::Actions(actions::block(syntax)?),
        [.., K::number] => Meaning::Number(node.first()?),
        [.., K::counts] => Meaning::Counts(node.first()?),
        [.., K::houses_list] => Meaning::Houses(node.first()?),
        [.., K::condition] => Meaning::Condition(node.first()?),
        _ => return node.unread(),
    })
}

impl Read for Import {
    const KINDS: &[K] = &[K::import];

    fn read(node: &Node) -> Reading<Phrase<Self>> {
        let (alias, before) =
            (node.all(K::name).nth(1).map(word), node.find(K::placing).map(Node::name).transpose()?);
        Ok(node.phrase(Import { name: node.name()?, alias, before }))
    }
}

fn seed_list(line: &Node) -> Reading<SeedList> {
    let list = line.child(K::seed_list)?;
    let groups = list.children.iter().map(|group| Ok(group.phrase(group.each()?)));
    Ok(list.phrase(groups.collect::<Reading<_>>()?))
}

fn route(line: &Node) -> Reading<Route> {
    if line.has(K::path_stop) {
        return Ok(Route::Listed(line.each()?));
    }
    let says = |word| line.find(K::path_stores).is_some_and(|stores| stores.has(word));
    let stores = [K::Own, K::Opposing].map(|word| says(word) || says(K::Both));
    Ok(Route::Circuit { is_shared: line.has(K::Shared), stores, on_the_left: says(K::Left) })
}

impl Read for Stop {
    const KINDS: &[K] = &[K::path_stop];

    fn read(node: &Node) -> Reading<Phrase<Self>> {
        Ok(node.phrase(match node.maybe()? {
            Some(seat) => Stop::Store(seat),
            None => Stop::Houses(node.child(K::house_range)?.children.iter().map(word).collect()),
        }))
    }
}

impl Read for ExampleStep {
    const KINDS: &[K] = &[K::example_step];

    fn read(node: &Node) -> Reading<Phrase<Self>> {
        let rest = || Ok(node.child(K::rest_of_line)?.text().to_owned());
        Ok(node.phrase(match node.kinds()[..] {
            [K::From, _] => ExampleStep::Plain(ExampleKind::From(rest()?)),
            [K::Play, _] => ExampleStep::Plain(ExampleKind::Play(rest()?)),
            [K::Expect, K::seed_list] => ExampleStep::Houses(seed_list(node)?),
            [K::Expect, K::Stores, ..] => ExampleStep::Stores(node.each()?),
            [K::Expect, K::Legal, _] => ExampleStep::Plain(ExampleKind::Legal(rest()?)),
            [K::Expect, K::Position, _] => ExampleStep::Plain(ExampleKind::Position(rest()?)),
            [K::Expect, K::Round, _] => ExampleStep::Round(node.first()?),
            [K::Expect, .., K::Rule, _] => ExampleStep::Fired(node.name()?, !node.has(K::No)),
            [K::Expect, K::seat | K::Nobody, K::Wins] => ExampleStep::Winner(node.maybe()?),
            [K::Expect, K::seat | K::Nobody, K::To, K::Move] => ExampleStep::ToMove(node.maybe()?),
            [K::Expect, K::Chance, K::To, K::Move] => ExampleStep::ChanceToMove,
            [K::Expect, K::condition] => ExampleStep::Holds(node.first()?),
            _ => return node.unread(),
        }))
    }
}
