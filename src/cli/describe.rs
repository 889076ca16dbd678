//! `sow describe`

use std::path::{Path, PathBuf};

use crate::{
    host::{Kind, OutputFile},
    render::{english, pictures},
};

use super::{Done, Output, variant::Variant};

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

const KINDS: [Kind; 4] = [Kind::Text, Kind::Markdown, Kind::Html, Kind::Json];

impl Args {
    fn kind(&self, is_json: bool) -> Option<Kind> {
        let format =
            self.format.or(self.markdown.then_some(Format::Markdown)).or(self.html.then_some(Format::Html));
        match format {
            _ if is_json => Some(Kind::Json),
            Some(Format::Text) => Some(Kind::Text),
            Some(Format::Markdown) => Some(Kind::Markdown),
            Some(Format::Html) => Some(Kind::Html),
            None => Kind::named_by(self.output.as_deref()?, &KINDS),
        }
    }
}

pub fn run(args: Args, out: &mut Output) -> Done {
    let rules = args.variant.load(None)?;
    let kind = args.kind(out.is_json).unwrap_or(Kind::Text);
    let file = OutputFile::new(args.output.as_deref().unwrap_or(Path::new("-")), kind, &KINDS)?;
    let page = match kind {
        Kind::Json => {
            let mut sheet = serde_json::json!(english::sheet(&rules));
            sheet["variant"] = rules.name().into();
            sheet["board"] = english::picture(&rules).into();
            format!("{sheet}\n")
        }
        Kind::Markdown => english::markdown(&rules),
        Kind::Html => pictures::handout(&rules),
        _ => english::text(&rules),
    };
    out.save(&file, |to| to.write_all(page.as_bytes()))
}
