//! Reads named rules: their moments and their actions.

use super::{Read, Reading, expressions::direction, word};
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
        says_either: head.find(K::condition).is_some_and(|when| when.speaks_of(K::Either)),
        lines: block(syntax)?,
    })
}

pub fn named_move(syntax: &syntax::Statement) -> Reading<Rule> {
    let head = &syntax.head;
    let trigger = Some(head.children[0].phrase(Trigger::at(Moment::NamedMove)));
    let (name, when, lines) = (head.name()?, head.inside(K::guard)?, block(syntax)?);
    Ok(Rule { name, before: None, trigger, when, says_either: false, lines })
}

pub fn block(syntax: &syntax::Statement) -> Reading<Block> {
    syntax.body.iter().map(Node::each).collect()
}

impl Trigger {
    fn at(moment: Moment) -> Self {
        let (is_passing, is_first_round, during, makes, lands_in, times) = Default::default();
        Self { moment, is_passing, is_first_round, during, makes, lands_in, times }
    }
}

impl Read for Trigger {
    const KINDS: &[K] = &[K::moment];

    fn read(node: &Node) -> Reading<Phrase<Self>> {
        let kinds = node.kinds();
        let moment = match kinds.strip_suffix(&[K::during]).unwrap_or(&kinds) {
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
            [_, K::Round | K::Game, K::Begins] => Moment::RoundBegins,
            [_, K::Game, K::Ends] => Moment::GameEnds,
            _ => return node.unread(),
        };
        Ok(node.phrase(Trigger {
            moment,
            is_passing: node.has(K::Passing),
            is_first_round: moment == Moment::RoundBegins && node.has(K::Game),
            during: node.maybe()?,
            makes: node.maybe()?,
            lands_in: node.inside(K::landing)?,
            times: node.maybe()?,
        }))
    }
}

impl Read for Step {
    const KINDS: &[K] = &[K::step];

    fn read(node: &Node) -> Reading<Phrase<Self>> {
        Ok(node.phrase(Step {
            action: node.first()?,
            guard: node.inside(K::guard)?,
            says_each: says_each(&node.children[0]),
        }))
    }
}

fn says_each(node: &Node) -> bool {
    node.kind == K::person && node.has(K::Each)
        || node.kind != K::condition && node.children.iter().any(says_each)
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
            [K::Turn, K::The, K::Board, K::Round] => Action::Plain(Plain::TurnBoard),
            [K::Do, _] => Action::Do(word(&node.children[1])),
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
            [.., K::answers] => {
                Deed::Ask { answers: answers(node.child(K::answers)?)?, may_decline: node.has(K::May) }
            }
            [K::Scores, ..] => Deed::Score(node.first()?),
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

fn answers(node: &Node) -> Reading<Answers> {
    Ok(match node.kinds()[..] {
        [K::A, K::Number, ..] => Answers::Numbers(node.first()?, node.second()?),
        [K::A, K::Player] => Answers::Players,
        [K::Between, ..] => Answers::Words(node.all(K::name).map(word).collect()),
        _ => return node.unread(),
    })
}

impl Read for Place {
    const KINDS: &[K] = &[K::place, K::store, K::reserve, K::houses, K::houses_list];

    fn read(node: &Node) -> Reading<Phrase<Self>> {
        Ok(node.phrase(match node.kind {
            K::place if node.has(K::Hand) => Place::Hand,
            K::place => return node.first(),
            K::reserve => Place::Reserve(node.first()?),
            K::store => Place::Store(node.first()?),
            _ => Place::Houses(Houses::read(node)?),
        }))
    }
}
