//! What both targets do with a file: check it, show every diagnostic, and play it if it passes.

use sowlang::{Diagnostic, Rules, diagnostic::Code, engine::Event, engine::Dice, diagnostic::source::Source};

pub fn exercise(text: &str) {
    let rules = match Rules::from_source(&Source::new("fuzz.rules", None, text), &[], None) {
        Ok(rules) => rules,
        Err(error) => {
            assert!(error.diagnostics().iter().any(Diagnostic::is_error));
            return error.diagnostics().iter().for_each(show);
        }
    };
    rules.warnings().iter().for_each(show);
    play(&rules, Dice::new(1, text.len() as u64));
}

fn show(diagnostic: &Diagnostic) {
    assert!(diagnostic.render(false).contains(&diagnostic.code()));
    assert!(serde_json::to_string(diagnostic).is_ok());
    diagnostic.details().fixes.iter().for_each(|fix| _ = fix.span.text());
}

/// A few random moves, in which no seed may go astray and no rule may fire that is said to be dead.
fn play(rules: &Rules, dice: Dice) {
    let definition = rules.definition();
    let is_dead = |index: usize| {
        let message = format!("the rule `{}` ", definition.rules[index].name);
        let mut warnings = rules.warnings().iter().filter(|warning| warning.details().code != Code::NoRule);
        warnings.any(|warning| warning.message().starts_with(&message))
    };
    let mut game = rules.start();
    // A long relay with many seeds is slow by right.
    let moves = if definition.total_seeds() > 500 || definition.lap_limit > 10_000 { 0 } else { 40 };
    for ply in 0..moves {
        let offer = game.state().legal;
        if game.outcome().is_some() {
            break;
        }
        game.make_watched(offer.nth(dice.below(ply, offer.len())), &mut |event, _| {
            assert!(!matches!(event, Event::Fired(rule) if is_dead(rule)), "{event:?}");
        });
        let placed: u16 = game.houses().iter().chain(&game.stores()).sum();
        assert_eq!(placed + game.state().facts.hand, game.state().total);
    }
}
