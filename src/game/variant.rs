//! A checked variant, ready to play.

use std::{path::Path, sync::Arc};

use sha2::{Digest, Sha256};

use super::{Game, notation};
use crate::{
    diagnostic::{
        Code, Diagnostic, Error, did_you_mean, source,
        source::{Source, printable},
    },
    engine::Engine,
    lang,
    lang::{Disk, catalogue},
    rules::{Definition, Seat},
};

/// The checked and compiled rules of one game. Cloning is cheap, and threads can share it.
///
/// ```
/// let rules = sowlang::Rules::builtin("adi")?.with_option("width", 4)?;
/// assert_eq!(rules.start().houses(), [4; 8]);
/// # Ok::<(), sowlang::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rules(Arc<Loaded>);

#[derive(Debug)]
struct Loaded {
    source: Arc<Source>,
    settings: Vec<(String, String)>,
    rounds: Option<u32>,
    definition: Definition,
    engine: Engine,
    warnings: Vec<Diagnostic>,
    fingerprint: String,
}

impl Rules {
    /// The names of the variants that ship with sow.
    pub fn builtin_names() -> Vec<String> {
        catalogue::names()
    }

    /// One of the variants that ship with sow.
    pub fn builtin(name: &str) -> Result<Self, Error> {
        let source = catalogue::source(name).ok_or_else(|| {
            let message = format!("there is no built-in variant called `{}`", printable(name));
            Diagnostic::error(Code::UnknownVariant, message).help(did_you_mean(
                name,
                "variants",
                &catalogue::names(),
            ))
        })?;
        Self::from_source(&source, &[], None)
    }

    /// A built-in name or the path of a `.rules` file, as on the command line.
    pub fn load(variant: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_source(&lang::locate(variant.as_ref())?, &[], None)
    }

    /// Rules from text, which may extend a built-in variant. Diagnostics call it `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self, Error> {
        let text = source::decode(text.as_bytes()).map_err(|cause| {
            Diagnostic::error(Code::Unreadable, format!("cannot read {name}: {cause}")).in_file(name)
        })?;
        Self::from_source(&Source::new(name, None, text), &[], None)
    }

    /// The same rules with one option changed, as `--set` does.
    pub fn with_option(&self, name: &str, value: impl ToString) -> Result<Self, Error> {
        let settings = [self.0.settings.as_slice(), &[(name.to_owned(), value.to_string())]].concat();
        Self::from_source(&self.0.source, &settings, self.0.rounds)
    }

    /// The same rules, stopped after so many rounds, as `--rounds` does. At least one is played.
    pub fn with_rounds(&self, rounds: u32) -> Self {
        let Loaded { source, settings, definition, warnings, .. } = &*self.0;
        Self::compile(source, settings, Some(rounds.max(1)), definition.clone(), warnings.clone())
    }

    /// The built-in name, or the file's name without `.rules`.
    pub fn name(&self) -> &str {
        &self.0.definition.name
    }

    /// What the file's `game` line calls it.
    pub fn title(&self) -> &str {
        &self.0.definition.about.title
    }

    /// The text of its own file.
    pub fn text(&self) -> &str {
        &self.0.source.text
    }

    /// The moves in a list such as `1. F f 2. B` or `FfB`.
    pub fn split_moves<'a>(&self, list: &'a str) -> Vec<&'a str> {
        notation::split(&self.0.definition.board, list).into_iter().map(|place| &list[place]).collect()
    }

    /// The players, in the order of play.
    pub fn seats(&self) -> &'static [Seat] {
        self.0.definition.board.seats
    }

    /// What `sow check` would warn of.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    /// A game at its opening position. Where a lot would decide, South moves first.
    pub fn start(&self) -> Game {
        self.start_with(self.0.definition.first.unwrap_or(self.seats()[0]))
    }

    /// A game at its opening position, with `first` to move.
    pub fn start_with(&self, first: impl Into<Seat>) -> Game {
        Game::new(self, first.into())
    }

    /// A game from a position such as `4-4-4-4-4-4-4-4-4-4-4-4-0-0-S`.
    pub fn start_from(&self, position: &str) -> Result<Game, Error> {
        Game::set_up(self, position)
    }
}

#[doc(hidden)]
impl Rules {
    pub fn from_source(
        source: &Arc<Source>,
        settings: &[(String, String)],
        rounds: Option<u32>,
    ) -> Result<Self, Error> {
        let checked = lang::check(source, settings, &Disk);
        match checked.definition {
            Some(definition) => Ok(Self::compile(source, settings, rounds, definition, checked.diagnostics)),
            None => Err(checked.diagnostics.into()),
        }
    }

    fn compile(
        source: &Arc<Source>,
        settings: &[(String, String)],
        rounds: Option<u32>,
        definition: Definition,
        warnings: Vec<Diagnostic>,
    ) -> Self {
        let rounds = rounds.filter(|_| definition.has_rounds());
        let (source, settings, engine) =
            (Arc::clone(source), settings.to_vec(), Engine::new(&definition, rounds));
        let last_round = rounds.map(|rounds| format!("\nrounds {rounds}")).unwrap_or_default();
        let hash = Sha256::digest(format!("{}{last_round}", definition.wording));
        let fingerprint = hash[..16].iter().fold("1:".to_owned(), |text, byte| format!("{text}{byte:02x}"));
        Self(Arc::new(Loaded { source, settings, rounds, definition, engine, warnings, fingerprint }))
    }

    pub fn definition(&self) -> &Definition {
        &self.0.definition
    }

    pub fn engine(&self) -> &Engine {
        &self.0.engine
    }

    pub fn source(&self) -> &Arc<Source> {
        &self.0.source
    }

    /// The round after which play stops, in a game of rounds that was given such a limit.
    pub fn rounds(&self) -> Option<u32> {
        self.0.rounds
    }

    /// Names what the rules say, in this release and later ones. The version of the method comes before the colon.
    pub fn fingerprint(&self) -> String {
        self.0.fingerprint.clone()
    }
}
