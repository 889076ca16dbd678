//! The words that make a game what it is. Records and results store a hash of them, so the way that
//! they are written out here may change only with the version of the fingerprint.

use super::{
    merge::Merged,
    read::word,
    tree::{Rule, Statement},
};
use crate::{
    lang::syntax::{Kind, Node},
    rules::GameOption,
};

/// Layout, letter case, comments, titles, examples and the file that a line stands in make no difference.
pub fn wording(merged: &Merged, options: &[GameOption]) -> String {
    let no_rules = [Kind::about, Kind::extends, Kind::option, Kind::set, Kind::allow, Kind::example];
    let in_force = merged.lines.iter().filter(|line| !no_rules.contains(&line.syntax.head.kind));
    let mut lines: Vec<_> = in_force
        .map(|line| {
            let mut head = words(&line.syntax.head, options);
            // `use` may have given it another name.
            if let Statement::Rule(Rule { name, .. }) | Statement::Define((name, _)) = &line.statement {
                head[1] = name.to_string();
            }
            let parts = std::iter::once(head).chain(line.syntax.body.iter().map(|part| words(part, options)));
            parts.map(|words| words.join(" ")).collect::<Vec<_>>().join("; ")
        })
        .collect();
    // Only the order among lines of one kind matters.
    lines.sort_by_cached_key(|line| line.split(' ').next().map(str::to_owned));
    lines.join("\n")
}

fn words(node: &Node, options: &[GameOption]) -> Vec<String> {
    let word = match node.kind {
        Kind::option_use => {
            let option = options.iter().find(|option| option.name == *word(node));
            option.map_or_else(|| node.text().to_lowercase(), |option| option.value.to_string())
        }
        Kind::house_name => node.text().to_owned(),
        Kind::apostrophe_s => "'s".to_owned(),
        Kind::minus => "-".to_owned(),
        Kind::multiply => "*".to_owned(),
        _ if node.children.is_empty() => node.text().to_lowercase(),
        kind => {
            // A rule's place shows in the order of the lines, and its actions come as its body.
            let apart = [Kind::placing, Kind::open, Kind::steps, Kind::close];
            let parts = node.children.iter().filter(|part| !apart.contains(&part.kind));
            let words = parts.flat_map(|part| words(part, options));
            return match kind {
                Kind::house_range => vec![words.collect::<Vec<_>>().join("..")],
                _ => node.has(Kind::close_bracket).then(|| "(".to_owned()).into_iter().chain(words).collect(),
            };
        }
    };
    vec![word]
}
