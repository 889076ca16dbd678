//! Pictures of games: a position as SVG, a game as an animated page, and a handout to print.
//!
//! Each is one self-contained text. All that a rules file or a user wrote passes through [`text`].

mod animation;
mod board;
mod handout;
mod heap;
mod layout;

pub use animation::animation;
pub use board::{Look, in_words, status, svg};
pub use handout::handout;

use crate::{
    diagnostic::source::{even_out, is_control},
    game::Rules,
};

/// Makes words safe in HTML and XML, between tags or in an attribute.
fn text(words: &str) -> String {
    let is_allowed = |c: &char| !is_control(*c) && !matches!(c, '\u{fffe}' | '\u{ffff}');
    html_escape::encode_quoted_attribute(&words.chars().filter(is_allowed).collect::<String>()).into_owned()
}

/// The title, with any options that were changed.
pub fn heading(rules: &Rules) -> String {
    match rules.definition().changed_options().join(", ") {
        options if options.is_empty() => rules.title().to_owned(),
        options => format!("{} ({options})", rules.title()),
    }
}

/// A whole page, which may load nothing from anywhere else.
fn page(title: &str, style: &str, body: &str) -> String {
    // The included files have whatever line ends the checkout gave them.
    even_out(&format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{}</title>
<style>
{style}</style>
</head>
<body>
{body}
</body>
</html>
"#,
        text(title)
    ))
}
