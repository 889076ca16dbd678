//! Which rules a record is played by: those that its tags name, unless the user asks for others.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    entry::{Entry, Tag},
    tags,
};
use crate::{
    check::{self, Disk, Files},
    diagnostic::{Code, Diagnostic, Error, or_list},
    game::Rules,
    source::{Source, catalogue, printable},
};

/// What the user says of the rules. It wins over a record's tags, with a warning where they differ.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub variant: Option<Arc<Source>>,
    pub settings: Vec<(String, String)>,
    pub rounds: Option<u32>,
    /// The position to start from.
    pub from: Option<String>,
}

/// The rules found so far, by the tags that led to them: the games of a file mostly share them.
pub type Known = HashMap<[Option<String>; 3], Rules>;

impl Request {
    /// From a command line's `VARIANT`, `--set` and `--rounds`.
    pub fn new(
        variant: Option<&Path>,
        settings: &[(String, String)],
        rounds: Option<u32>,
    ) -> Result<Self, Diagnostic> {
        let variant = variant.map(check::locate).transpose()?;
        Ok(Self { variant, settings: settings.to_vec(), rounds, from: None })
    }
}

pub fn setting(text: &str) -> Option<(String, String)> {
    text.split_once('=').map(|(name, value)| (name.to_lowercase(), value.to_lowercase()))
}

/// What the `Variant` tag calls these rules: what one would type to name them.
pub fn tag_for(rules: &Rules) -> String {
    match rules.source().path.as_deref().map(Path::to_string_lossy) {
        Some(path) if is_path(&path) => path.into_owned(),
        Some(path) => format!("./{path}"),
        None => rules.name().to_owned(),
    }
}

fn is_path(name: &str) -> bool {
    name.contains(['/', '\\', '.'])
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// A name without its case, spaces and hyphens.
fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether `name` is the name of these rules, their title, another of their names or a path to their file.
pub fn is_called(rules: &Rules, name: &str) -> bool {
    let others = rules.definition().about.other_names.iter().map(String::as_str);
    let mut names = [rules.name(), rules.title()].into_iter().chain(others);
    file_name(name.trim()) == file_name(&rules.source().name)
        || names.any(|known| plain(known) == plain(name))
}

/// The built-in variants that go by this name. A variant's own name wins over the other names of any.
pub fn built_in(name: &str) -> Vec<Arc<Source>> {
    let (names, wanted) = (catalogue::names(), plain(name));
    if let Some(name) = names.iter().find(|known| plain(known) == wanted) {
        return catalogue::source(name).into_iter().collect();
    }
    // Checking a file is slow beside looking through it.
    let sources = names.iter().filter_map(|name| catalogue::source(name));
    let likely = sources.filter(|source| !wanted.is_empty() && plain(&source.text).contains(&wanted));
    likely
        .filter(|source| Rules::from_source(source, &[], None).is_ok_and(|it| is_called(&it, name)))
        .collect()
}

impl Entry {
    pub(super) fn rules(
        &self,
        request: &Request,
        known: &mut Known,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Rules, Error> {
        self.check_version()?;
        let key =
            [tags::VARIANT, tags::OPTIONS, tags::ROUND_LIMIT].map(|name| Some(self.tag(name)?.value.clone()));
        if !known.contains_key(&key) {
            known.insert(key.clone(), self.find_rules(request, warnings)?);
        }
        Ok(known[&key].clone())
    }

    fn find_rules(&self, request: &Request, warnings: &mut Vec<Diagnostic>) -> Result<Rules, Error> {
        let source = request.variant.clone().map_or_else(|| self.variant(), Ok)?;
        let rounds = self.rounds(request, warnings)?;
        let rules = Rules::from_source(&source, &request.settings, rounds)?;
        let other = self.tag(tags::VARIANT).filter(|tag| !is_called(&rules, &tag.value));
        if let Some(tag) = other {
            warnings.push(self.overruled(
                tag,
                &format!("a game of `{}`", printable(&tag.value)),
                rules.name(),
            ));
        }
        let Some(tag) = self.tag(tags::OPTIONS) else { return Ok(rules) };
        let mut settings = Vec::new();
        for (name, value) in self.settings(tag)? {
            let (said, options) = (printable(&format!("{name}={value}")), &rules.definition().options);
            let is_asked_for = request.settings.iter().any(|(asked, _)| asked.trim().to_lowercase() == name);
            match options.iter().find(|option| option.name == name) {
                Some(option) if is_asked_for && option.value.to_string() != value => {
                    let (said, asked) = (format!("played with `{said}`"), format!("{name}={}", option.value));
                    warnings.push(self.overruled(tag, &said, &asked));
                }
                None if other.is_some() => {}
                _ => settings.push((name, value)),
            }
        }
        settings.extend_from_slice(&request.settings);
        Rules::from_source(&source, &settings, rounds).map_err(|error| self.blame(&error, tag))
    }

    pub(super) fn overruled(&self, tag: &Tag, said: &str, asked: &str) -> Diagnostic {
        let message = format!("the record is {said}, but `{}` was asked for", printable(asked));
        Diagnostic::warning(Code::BadRecord, message)
            .label(&self.place(&tag.range), "overruled")
            .help("leave it off the command line to go by the record")
    }

    fn refuse(&self, tag: &Tag, code: Code, message: String, help: &str) -> Diagnostic {
        Diagnostic::error(code, message).label(&self.place(&tag.range), "this tag").help(help)
    }

    fn check_version(&self) -> Result<(), Diagnostic> {
        match self.tag(tags::FORMAT) {
            Some(tag) if tag.value.trim() != tags::VERSION => {
                let (theirs, ours) = (printable(&tag.value), tags::VERSION);
                let message =
                    format!("the record is in format {theirs}, and this release reads format {ours}");
                Err(self.refuse(tag, Code::BadRecord, message, "a later release of sow may read it"))
            }
            _ => Ok(()),
        }
    }

    fn variant(&self) -> Result<Arc<Source>, Diagnostic> {
        const HELP: &str = "name the variant on the command line; `sow list` shows the built-in ones";
        let Some(tag) = self.tag(tags::VARIANT) else {
            let message = format!("{} does not say which variant is played", self.source.name);
            return Err(Diagnostic::error(Code::UnknownVariant, message)
                .in_file(&self.source.name)
                .help(HELP));
        };
        let (name, shown) = (tag.value.trim(), printable(tag.value.trim()));
        let refuse = |message| Err(self.refuse(tag, Code::UnknownVariant, message, HELP));
        if is_path(name) {
            let file = self.find_file(name);
            return file
                .map_or_else(|| refuse(format!("cannot find the rules file {shown}")), |it| Disk.read(&it));
        }
        match built_in(name).as_slice() {
            [] => refuse(format!("there is no variant called `{shown}`")),
            [source] => Ok(Arc::clone(source)),
            several => {
                let names: Vec<_> = several.iter().map(|it| it.name.trim_end_matches(".rules")).collect();
                refuse(format!("`{shown}` could be {}", or_list(&names)))
            }
        }
    }

    /// From the record's folder, from the working folder, or else beside the record, as when both were sent.
    fn find_file(&self, path: &str) -> Option<PathBuf> {
        let folder = self.source.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        [folder.join(path), path.into(), folder.join(file_name(path))].into_iter().find(|path| path.is_file())
    }

    fn settings(&self, tag: &Tag) -> Result<Vec<(String, String)>, Diagnostic> {
        let tight = tag.value.split('=').map(str::trim).collect::<Vec<_>>().join("=");
        let read = |item| {
            let (message, help) =
                ("cannot read the option", "write them as in [Options \"seeds=3 width=4\"]");
            setting(item).ok_or_else(|| {
                self.refuse(tag, Code::BadRecord, format!("{message} `{}`", printable(item)), help)
            })
        };
        tight.split([' ', '\t', ',', ';']).filter(|item| !item.is_empty()).map(read).collect()
    }

    fn rounds(&self, request: &Request, warnings: &mut Vec<Diagnostic>) -> Result<Option<u32>, Diagnostic> {
        let Some(tag) = self.tag(tags::ROUND_LIMIT) else { return Ok(request.rounds) };
        let rounds = tag.value.trim().parse().ok().filter(|&rounds: &u32| rounds > 0).ok_or_else(|| {
            let message = format!("`{}` is not a number of rounds", printable(&tag.value));
            self.refuse(tag, Code::BadRecord, message, "give a whole number from 1 up")
        })?;
        if let Some(asked) = request.rounds.filter(|&asked| asked != rounds) {
            warnings.push(self.overruled(
                tag,
                &format!("stopped after round {rounds}"),
                &format!("--rounds {asked}"),
            ));
        }
        Ok(request.rounds.or(Some(rounds)))
    }
}
