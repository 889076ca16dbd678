//! What each file checks to, how its seeded games come out, and how a game is told.

use serde_json::Value;
use sowlang::{Player, Rules, Simulation};

use crate::{common::sow, shipped};

#[test]
fn checked_rules() {
    for rules in shipped() {
        insta::assert_snapshot!(rules.name(), outline(&rules));
    }
}

/// A line for each setting and each action, leaving out what has no bearing on play.
fn outline(rules: &Rules) -> String {
    let Value::Object(mut game) = serde_json::json!(rules.definition()) else { unreachable!() };
    let unwanted = ["name", "about", "options", "allowances", "examples", "rules"];
    game.retain(|key, value| !unwanted.contains(&key.as_str()) && *value != Value::Array(Vec::new()));
    let mut lines: Vec<_> = game.iter().map(|(key, value)| format!("{key}: {}", terse(value))).collect();
    for rule in &rules.definition().rules {
        let Value::Object(mut head) = serde_json::json!(rule) else { unreachable!() };
        head.retain(|key, _| key != "lines" && key != "name");
        lines.push(format!("rule {}: {}", rule.name, terse(&head.into())));
        lines.extend(rule.lines.iter().map(|line| format!("    {}", terse(&serde_json::json!(line)))));
    }
    lines.join("\n")
}

/// JSON without its quotes, and with `key(value)` for each entry of an object.
fn terse(value: &Value) -> String {
    let parts: Vec<_> = match value {
        Value::String(text) => return text.clone(),
        Value::Array(items) if items.len() == 1 => return terse(&items[0]),
        Value::Array(items) if items.iter().any(|item| item.is_object() || item.is_array()) => {
            return items.iter().map(terse).collect::<Vec<_>>().join(", ");
        }
        Value::Array(items) => items.iter().map(terse).collect(),
        Value::Object(entries) => {
            entries.iter().map(|(key, value)| format!("{key}({})", terse(value))).collect()
        }
        other => return other.to_string(),
    };
    parts.join(" ")
}

#[test]
fn seeded_simulations() {
    let mut table = "100 games, seed 1  South North Draws   Moves\n".to_owned();
    for rules in shipped() {
        let summary = Simulation::new(&rules).games(100).seed(1).run();
        let [south, north] = Player::BOTH.map(|player| summary.wins(player));
        assert_eq!(summary.unfinished(), 0, "{}", rules.name());
        table +=
            &format!("{:18}{south:6}{north:6}{:6}{:8}\n", rules.name(), summary.draws(), summary.moves());
    }
    insta::assert_snapshot!(table);
}

#[test]
fn a_narrated_match() {
    let moves = "B b A b +A";
    let told =
        sow(&["replay", "adi", "--set", "width=3", "--set", "seeds=3", "--explain", "--moves", moves]).ok();
    insta::assert_snapshot!(told);
}
