//! Reads named rules: their moments and their actions.

use super::{Read, Reading, expressions::direction};
use crate::{
    lang::{
        syntax,
        syntax::{Kind as K, Node},
        tree::*,
    },
    rules,
    rules::Moment,
};

pub fn rule(syntax: &syntax::Statement) -> Reading<Rule> {
    let head = &syntax.head;
    Ok(Rule {
        name: head.name()?,
        before: head.find(K::placing).map(Node::name).transpose()?,
        trigger: head.maybe()?,
        when: head.maybe()?,
        lines: syntax.body.iter().map(Node::each).collect::<Reading<_>>()?,
    })
}

impl Read for Trigger {
    const KINDS: &[K] = &[K::moment];

    fn read(node: &Node) -> Reading<Phrase<Self>> {
        let moment = match node.kinds()[..] {
            [K::Choosing, K::A, K::Move] => Moment::Choosing,
            [_, K::Move, K::Begins] => Moment::MoveBegins,
            [_, K::Lap, K::Begins] => Moment::LapBegins,
            [K::A, K::Seed, ..] | [K::A, K::Passing, K::Seed, ..] => Moment::Seed,
            [K::The, K::Last, K::Seed, ..] => Moment::LastSeed,
            [K::A, K::Capture, K::Is, K::Made] => Moment::Capture,
            [K::A, K::Relay, K::Is, K::Endless] => Moment::Endless,
            [_, K::Move, K::Ends] => Moment::MoveEnds,
            [K::Nobody, K::Can, K::Move] => Moment::NobodyCanMove,
            [K::There, K::Is, K::No, K::Move] => Moment::NoMove,
            [K::A, K::Position, K::Comes, ..] => Moment::Repetition,
            [_, K::Round, K::Ends] => Moment::RoundEnds,
            [K::Setting, K::Up, ..] => Moment::NextRound,
            [_, K::Round, K::Begins] => Moment::RoundBegins,
            [_, K::Game, K::Ends] => Moment::GameEnds,
            _ => return node.unread(),
        };
        let (makes, lands_in, times) = (node.maybe()?, node.inside(K::landing)?, node.maybe()?);
        Ok(node.phrase(Trigger { moment, is_passing: node.has(K::Passing), makes, lands_in, times }))
    }
}

impl Read for Step {
    const KINDS: &[K] = &[K::step];

    fn read(node: &Node) -> Reading<Phrase<Self>> {
        Ok(node.phrase(Step { action: node.first()?, guard: node.inside(K::guard)? }))
    }
}

impl Read for Action {
    const KINDS: &[K] = &[K::action];

    fn read(node: &Node) -> Reading<Phrase<Self>> {
        use rules::Action as Plain;
        let limit = node.inside(K::portion)?;
        Ok(node.phrase(match node.kinds()[..] {
            [K::Require, _] => Action::Require(node.first()?),
            [K::Prefer, _] => Action::Prefer(node.first()?),
            [K::Relay, K::From, _] => Action::Relay(node.first()?),
            [K::Take, .., K::Hand] => Action::Lift { houses: node.first()?, to: rules::Place::Hand, limit },
            [K::Discard, ..] => Action::Lift { houses: node.first()?, to: rules::Place::Away, limit },
            [K::Sow, K::On, ..] => Action::SowOn { house: node.first()?, starting_in: node.has(K::Starting) },
            [K::Turn, K::Round] => Action::Plain(Plain::Turn(None)),
            [K::Turn, K::direction] => Action::Plain(Plain::Turn(Some(direction(node)?))),
            [K::Move, K::Again] => Action::Plain(Plain::MoveAgain),
            [K::Move, .., K::To, _] => Action::Transfer { from: node.first()?, to: node.second()?, limit },
            [K::Close, _] => Action::Alter(Plain::Close, node.first()?),
            [K::Open, _] => Action::Alter(Plain::Open, node.first()?),
            [K::Unclaim, _] => Action::Alter(Plain::Unclaim, node.first()?),
            [verb @ (K::Mark | K::Unmark), ..] => {
                Action::Mark { name: node.name()?, houses: node.first()?, on: verb == K::Mark }
            }
            [K::Set, K::counter_use, ..] => Action::SetCounter(node.first()?, node.first()?),
            [K::Add, .., K::counter_use] => Action::AddToCounter(node.first()?, node.first()?),
            [K::End, K::The, K::Move] => Action::Plain(Plain::EndMove),
            [K::End, K::The, K::Round] => Action::Plain(Plain::EndRound),
            [K::End, K::The, K::Game] => Action::Plain(Plain::EndGame),
            [K::Pass] => Action::Plain(Plain::Pass),
            [K::Share, ..] => Action::Share { group: node.maybe()?, rest: node.maybe()? },
            [K::Reset, K::The, K::Board] => Action::Plain(Plain::ResetBoard),
            [K::player, K::deed] => Action::Deed(node.first()?, node.first()?),
            _ => return node.unread(),
        }))
    }
}

impl Read for Deed {
    const KINDS: &[K] = &[K::deed];

    fn read(node: &Node) -> Reading<Phrase<Self>> {
        Ok(node.phrase(match node.kinds()[..] {
            [K::Captures, K::The, K::Seeds, K::In, K::Play] => Deed::CaptureAll,
            [K::Captures, ..] => Deed::Capture {
                houses: node.first()?,
                limit: node.inside(K::portion)?,
                forfeit: node.inside(K::forfeit)?,
            },
            [K::Claims, _] => Deed::Claim(node.first()?),
            [K::Owns, _] => Deed::Own(node.first()?),
            [K::Chooses, ..] | [K::May, K::Choose, ..] => Deed::Choose {
                houses: node.maybe()?,
                times: node.maybe()?,
                with_direction: node.has(K::Direction),
                may_decline: node.has(K::May),
            },
            [K::Buys, ..] => Deed::Buy { houses: node.first()?, until: node.first()? },
            [K::Refills, ..] => {
                Deed::Refill { houses: node.first()?, from_right: node.has(K::Right), seeds: node.first()? }
            }
            [K::Wins] => Deed::Win,
            [K::Loses] => Deed::Lose,
            [K::Starts] => Deed::Start,
            _ => return node.unread(),
        }))
    }
}

impl Read for Place {
    const KINDS: &[K] = &[K::place, K::store, K::houses, K::houses_list];

    fn read(node: &Node) -> Reading<Phrase<Self>> {
        Ok(node.phrase(match node.kind {
            K::place if node.has(K::Hand) => Place::Hand,
            K::place => return node.first(),
            K::store => Place::Store(node.first()?),
            _ => Place::Houses(Houses::read(node)?),
        }))
    }
}
