//! docs/diagnostics.md has every code. The test of the docs runs its wrong examples.

use super::codes;
use crate::{Rules, diagnostic::Code, study::playtest};

#[test]
fn every_code_has_a_wrong_and_a_right_example() {
    for code in Code::ALL {
        let text = code.explanation();
        let as_rules =
            text.contains(&format!("```rules wrong={}", code.name())) && text.contains("```rules\n");
        let commands: Vec<_> = text.lines().filter(|line| line.starts_with("$ sow")).collect();
        let as_commands = text.contains(&format!("# fails\n{code}\n"))
            && commands.last().is_some_and(|line| !line.ends_with("# fails"));
        assert!(as_rules || as_commands, "{code}");
    }
}

#[test]
fn the_right_examples_have_no_warnings() {
    for code in Code::ALL {
        for block in code.explanation().split("```rules\n").skip(1) {
            let rules = Rules::parse("right.rules", block.split("```").next().unwrap()).unwrap();
            let mut warnings = rules.warnings().to_vec();
            if code.is_warning() {
                warnings.extend(playtest::check(&rules, 1, 30).warnings);
            }
            assert_eq!(codes(&warnings), [""; 0], "{code}");
        }
    }
}
