//! `sow describe`

use std::{io::Write, path::PathBuf};

use sowlang::{describe, pictures, source};

use super::{Done, Output, output::unwritable, variant::Variant};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    variant: Variant,

    /// How to lay the sheet out [default: by the ending of --output, or else text]
    #[arg(long, value_enum, group = "layout", conflicts_with = "json")]
    format: Option<Format>,

    /// The same as --format markdown
    #[arg(long, group = "layout", conflicts_with = "json")]
    markdown: bool,

    /// The same as --format html
    #[arg(long, group = "layout", conflicts_with = "json")]
    html: bool,

    /// Write the sheet to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Plain text
    Text,
    /// Markdown, with the board in a code block
    #[value(alias = "md")]
    Markdown,
    /// A handout to print, with a worked first move and a board to play on
    Html,
}

impl Args {
    fn format(&self) -> Format {
        let ending = self.output.as_ref().and_then(|path| path.extension()?.to_str()).map(str::to_lowercase);
        let by_ending = match ending.as_deref() {
            Some("md" | "markdown") => Format::Markdown,
            Some("html" | "htm") => Format::Html,
            _ => Format::Text,
        };
        self.format
            .or(self.markdown.then_some(Format::Markdown))
            .or(self.html.then_some(Format::Html))
            .unwrap_or(by_ending)
    }
}

pub fn run(args: Args, out: &mut Output) -> Done {
    let rules = args.variant.load(None)?;
    let page = match args.format() {
        _ if out.is_json => {
            let mut sheet = serde_json::json!(describe::sheet(&rules));
            sheet["variant"] = rules.name().into();
            sheet["board"] = describe::picture(&rules).into();
            format!("{sheet}\n")
        }
        Format::Text => describe::text(&rules),
        Format::Markdown => describe::markdown(&rules),
        Format::Html => pictures::handout(&rules),
    };
    match &args.output {
        Some(path) => {
            source::write_atomically(path, page.as_bytes()).map_err(|error| unwritable(path, &error))?
        }
        None => out.write_all(page.as_bytes())?,
    }
    Ok(())
}
