//! The shell of every page, and the escaping of all that a user wrote.

use crate::diagnostic::source::{even_out, is_control};

/// Makes words safe in HTML and XML, between tags or in an attribute.
pub fn escape(words: &str) -> String {
    let is_allowed = |c: &char| !is_control(*c) && !matches!(c, '\u{fffe}' | '\u{ffff}');
    html_escape::encode_quoted_attribute(&words.chars().filter(is_allowed).collect::<String>()).into_owned()
}

/// A whole page, which may load nothing from anywhere else.
pub fn page(title: &str, style: &str, body: &str) -> String {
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
        escape(title)
    ))
}
