//! The stable codes. Scripts match on them, so a code is never renamed or given another meaning.

use std::{fmt, sync::LazyLock};

use crate::diagnostic::source::even_out;

macro_rules! codes {
    ($($code:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Code { $($code,)* }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$code,)*];

            /// The code without its `sow::` prefix.
            pub fn name(self) -> &'static str {
                match self { $(Code::$code => $name,)* }
            }
        }
    };
}

codes! {
    Unreadable = "unreadable",
    Unwritable = "unwritable",
    EmptyFile = "empty_file",
    Limit = "limit",
    Syntax = "syntax",
    UnknownWord = "unknown_word",
    Braces = "braces",
    UnknownVariant = "unknown_variant",
    ExtendsCycle = "extends_cycle",
    UnknownName = "unknown_name",
    DuplicateName = "duplicate_name",
    OptionValue = "option_value",
    BadNumber = "bad_number",
    BadBoard = "bad_board",
    UnknownHouse = "unknown_house",
    BadPath = "bad_path",
    StartLength = "start_length",
    Missing = "missing",
    Contradiction = "contradiction",
    WrongMoment = "wrong_moment",
    Ambiguous = "ambiguous",
    NoRounds = "no_rounds",
    NoEnding = "no_ending",

    NeverHolds = "never_holds",
    HiddenRule = "hidden_rule",
    Unused = "unused",
    UnreachableTotal = "unreachable_total",
    NoRule = "no_rule",
    NeverFired = "never_fired",
    EndlessRelay = "endless_relay",
    UnfinishedGame = "unfinished_game",
    EndlessGame = "endless_game",
    LostSeeds = "lost_seeds",
    OneSided = "one_sided",

    IllegalMove = "illegal_move",
    BadPosition = "bad_position",
    BadRequest = "bad_request",
    ExampleFailed = "example_failed",
    BadRecord = "bad_record",
    TraceMismatch = "trace_mismatch",
    BadShard = "bad_shard",
    FileExists = "file_exists",
}

/// The manual's page, which has a section for each code.
static PAGE: LazyLock<String> = LazyLock::new(|| even_out(include_str!("../../docs/diagnostics.md")));

impl Code {
    /// Whether it is a warning's, which `allow` can silence.
    pub fn is_warning(self) -> bool {
        (Code::NeverHolds as usize..=Code::OneSided as usize).contains(&(self as usize))
    }

    /// Its section of the manual, as Markdown without the heading.
    pub fn explanation(self) -> &'static str {
        let (_, rest) = PAGE.split_once(&format!("\n### {}\n", self.name())).unwrap_or_default();
        let end = ["\n## ", "\n### "].into_iter().filter_map(|heading| rest.find(heading)).min();
        rest[..end.unwrap_or(rest.len())].trim()
    }

    /// Reads a code with or without its prefix.
    pub fn parse(text: &str) -> Option<Code> {
        let name = text.to_lowercase().replace('-', "_");
        Code::ALL.iter().copied().find(|code| code.name() == name.trim_start_matches("sow::"))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "sow::{}", self.name())
    }
}
