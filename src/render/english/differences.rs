//! How the rules of two variants differ, setting by setting and rule by rule.

use serde::Serialize;

use super::{rule::english, settings::Topic};
use crate::rules::{Definition, Rule};

/// One thing that two variants say differently. A side that says nothing of it is `None`.
#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    /// `setting`, `rule`, `renamed` or `order`.
    pub kind: &'static str,
    pub name: String,
    pub a: Option<String>,
    pub b: Option<String>,
}

pub fn differences(a: &Definition, b: &Definition) -> Vec<Difference> {
    let settings = Topic::ALL.into_iter().filter(|topic| !topic.is_same(a, b)).map(|topic| {
        let [a, b] = [a, b].map(|game| Some(topic.english(game)).filter(|text| !text.is_empty()));
        Difference { kind: "setting", name: topic.words().into(), a, b }
    });
    let pairs = paired(a, b);
    let rules = pairs.iter().filter_map(|&pair| rule_difference([a, b], pair));
    settings.chain(rules).chain(orders(b, &pairs)).collect()
}

type Pair<'a> = [Option<&'a Rule>; 2];

fn do_the_same(one: &Rule, other: &Rule) -> bool {
    (one.moment, one.times, &one.when, &one.lines) == (other.moment, other.times, &other.when, &other.lines)
}

/// Each rule with its counterpart: the one of the same name, or failing that one that does the same.
fn paired<'a>(a: &'a Definition, b: &'a Definition) -> Vec<Pair<'a>> {
    let mut pairs: Vec<Pair> = a.rules.iter().map(|rule| [Some(rule), None]).collect();
    let mut left: Vec<&Rule> = b.rules.iter().collect();
    let same_name: fn(&Rule, &Rule) -> bool = |one, other| one.name == other.name;
    for fits in [same_name, do_the_same] {
        for pair in &mut pairs {
            if let [Some(one), None] = *pair {
                pair[1] = left.iter().position(|other| fits(one, other)).map(|at| left.remove(at));
            }
        }
    }
    pairs.extend(left.into_iter().map(|rule| [None, Some(rule)]));
    pairs
}

fn rule_difference(games: [&Definition; 2], pair: Pair) -> Option<Difference> {
    let name = pair[0].or(pair[1])?.name.clone();
    let [a, b] = [0, 1].map(|side| english(games[side], pair[side]?));
    match pair {
        // The same rule can come to different numbers, such as half the seeds.
        [Some(one), Some(other)] if a == b && do_the_same(one, other) => {
            (one.name != other.name).then(|| Difference {
                kind: "renamed",
                name,
                a: Some(one.name.clone()),
                b: Some(other.name.clone()),
            })
        }
        _ => (a.is_some() || b.is_some()).then_some(Difference { kind: "rule", name, a, b }),
    }
}

/// The moments at which the rules that both have are tried in a different order.
fn orders(b: &Definition, pairs: &[Pair]) -> Vec<Difference> {
    let shared = pairs.iter().filter_map(|[one, other]| Some([(*one)?, (*other)?]));
    let mut shared: Vec<_> = shared.filter(|[one, other]| one.moment == other.moment).collect();
    shared.sort_by_key(|[one, _]| one.moment.words());
    let at_moment = |in_a: &[[&Rule; 2]]| {
        let mut in_b = in_a.to_vec();
        in_b.sort_by_key(|[_, other]| b.rules.iter().position(|rule| rule.name == other.name));
        let names = |pairs: &[[&Rule; 2]], side: usize| {
            Some(pairs.iter().map(|pair| pair[side].name.as_str()).collect::<Vec<_>>().join(", then "))
        };
        let name = in_a[0][0].moment.words().into();
        (in_a != in_b).then(|| Difference { kind: "order", name, a: names(in_a, 0), b: names(&in_b, 1) })
    };
    shared.chunk_by(|one, other| one[0].moment == other[0].moment).filter_map(at_moment).collect()
}
