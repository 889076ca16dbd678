//! `sow new`

use std::{
    io::Write,
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use super::{Done, Output, diff::shell_word};
use crate::{
    Diagnostic, Error, Rules,
    diagnostic::{
        Code,
        source::{Source, even_out, is_control, printable},
    },
    host::{self, unwritable},
    render::{drawing, english},
};

#[derive(clap::Args)]
pub struct Args {
    /// The new game's name; it is written to NAME.rules
    name: PathBuf,

    /// Start from a built-in variant or a .rules file, and say only what differs
    #[arg(long, value_name = "VARIANT")]
    extends: Option<PathBuf>,
}

const WHOLE_GAME: &str = include_str!("new/game.rules");

pub fn run(args: Args, out: &mut Output) -> Done {
    let (path, title) = path_and_title(&args.name)?;
    let (name, word) = (printable(&path.to_string_lossy()), shell_word(&path));
    let load = |text: &str| {
        Rules::from_source(&Source::new(&name, Some(path.clone()), text), &[], None, Arc::new(host::Disk))
    };
    let mut text = match &args.extends {
        None => even_out(WHOLE_GAME).replace("TITLE", "\0").replace("FILE", &word).replace('\0', &title),
        Some(parent) => {
            let head = format!("game \"{title}\"\nextends {}\n", link(parent, &path)?);
            extension(&head, &load(&head)?, &word)
        }
    };
    text += &example(&load(&text)?);
    host::create([path.clone()], &text)?;
    if out.is_json {
        return out.json(&serde_json::json!({ "file": name }));
    }
    Ok(writeln!(
        out,
        "Wrote {name}. Edit it, then try:\n  sow check {word}\n  sow describe {word}\n  sow play {word}"
    )?)
}

/// `small-adi` is the file `small-adi.rules` and the game "Small adi".
fn path_and_title(name: &Path) -> Result<(PathBuf, String), Diagnostic> {
    let text = name.to_string_lossy();
    let base = text.strip_suffix(".rules").unwrap_or(&text);
    let stem = base.rsplit(std::path::is_separator).next().unwrap_or_default();
    if !stem.contains(char::is_alphanumeric) || base.contains(|c| is_control(c) || c == '\n') {
        let error = Diagnostic::error(Code::BadRequest, format!("`{}` cannot name a game", printable(&text)));
        return Err(error.help("give a name with letters in it, such as `sow new small-adi`"));
    }
    let words = printable(stem).replace(['-', '_'], " ").replace(QUOTES, "'");
    let mut letters = words.trim().chars();
    let title = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    Ok((format!("{base}.rules").into(), title))
}

const QUOTES: [char; 4] = ['"', '“', '”', '„'];

/// What follows `extends`: a built-in name, or the way from the new file to its parent.
fn link(parent: &Path, child: &Path) -> Result<String, Error> {
    let rules = Rules::load(parent)?;
    let Some(file) = &rules.source().path else { return Ok(rules.name().to_owned()) };
    let folder = |path: &Path| {
        let folder = Path::new(".").join(path.parent().unwrap_or(Path::new("")));
        folder.canonicalize().map_err(|error| unwritable(child, &error))
    };
    let (from, to) = (folder(child)?, folder(file)?.join(file.file_name().unwrap_or_default()));
    let shared = from.components().zip(to.components()).take_while(|(one, other)| one == other).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    let way: PathBuf = up.chain(to.components().skip(shared)).collect();
    let way = way.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    if !way.ends_with(".rules") || way.contains(QUOTES) || way != printable(&way) {
        let error = Diagnostic::error(Code::BadRequest, format!("`extends` cannot name {}", printable(&way)));
        return Err(error.help("give that file a plain name that ends in .rules").into());
    }
    Ok(format!("\"{way}\""))
}

/// A file that changes nothing yet, with comments on what there is to change.
fn extension(head: &str, rules: &Rules, word: &str) -> String {
    let game = rules.definition();
    let mut text = format!(
        "# This file says only how the game differs from the one that it extends. Change something, then try:\n\
         #   sow check {word}      finds mistakes\n\
         #   sow describe {word}   says in plain English what you wrote\n\
         #   sow test {word}       runs the examples at the end\n\n{head}"
    );
    if !game.options.is_empty() {
        text += "\n# Its options. Take the # away to change one.\n";
        text.extend(game.options.iter().map(|option| format!("# set {} = {}\n", option.name, option.value)));
    }
    text += "\n# Its rules:\n";
    for rule in &game.rules {
        let english = english::english(game, rule).unwrap_or_else(|| "Switched off by an option.".into());
        let options = textwrap::Options::new(100).initial_indent("#   ").subsequent_indent("#     ");
        text += &(textwrap::fill(&format!("{}: {english}", rule.name), options) + "\n");
    }
    text + "\n# To take one away, write `drop rule NAME`. To change one, write `replace rule NAME when ...`.\n\
        # To add one, write a line like this:\n\
        # rule my_rule when the last seed lands in an own house { move again }\n"
}

/// An example that passes, because it is taken from the rules themselves.
fn example(rules: &Rules) -> String {
    let mut game = rules.start();
    let play = game.state().legal.moves().next().map(|choice| {
        let name = game.name(choice);
        game.make(choice);
        format!("  play {name}\n")
    });
    let stores: Vec<_> = game.all_stores().iter().map(u16::to_string).collect();
    format!(
        "\n# An example shows what the rules should do. When you change them, change it to match.\n\
         example \"the first move\" {{\n{}  expect {}   # South's houses / North's\n  expect stores {}\n}}\n",
        play.unwrap_or_default(),
        drawing::counts(&game.rules().definition().board, game.houses()),
        stores.join(" "),
    )
}
