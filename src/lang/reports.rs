//! Diagnostics that several stages give.

use crate::diagnostic::{Code, Diagnostic, did_you_mean, nearest, source::Span};

pub fn unknown_name(span: &Span, kind: &str, known: &[String]) -> Diagnostic {
    let name = span.text().trim_start_matches('$');
    let error = Diagnostic::error(Code::UnknownName, format!("there is no {kind} called `{name}`"));
    let error =
        error.label(span, format!("unknown {kind}")).help(did_you_mean(name, &format!("{kind}s"), known));
    let bare = span.source.span(span.range.end - name.len()..span.range.end);
    nearest(name, known).into_iter().fold(error, |error, meant| error.fix(&bare, meant))
}

/// "Two lines say different things", pointing at both.
pub fn contradiction(message: &str, second: &Span, first: &Span) -> Diagnostic {
    let error = Diagnostic::error(Code::Contradiction, message);
    let error = error.label(second, "this says one thing").label(first, "and this another");
    if second.same_file(first) {
        return error.help("keep one of the two");
    }
    let start = second.source.span(second.range.start..second.range.start);
    error
        .help("begin the line with `replace` to put it in the place of the inherited one")
        .fix(&start, "replace ")
}
