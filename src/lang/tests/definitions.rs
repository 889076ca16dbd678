//! What each shipped file checks to.

use serde_json::Value;

use crate::{Rules, fixtures::shipped};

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
