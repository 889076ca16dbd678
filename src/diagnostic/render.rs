//! Diagnostics as miette reports, as plain text and as JSON.

use std::fmt::{self, Display};

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents, SourceCode,
    SourceSpan, SpanContents,
};
use serde::{Serialize, Serializer, ser::SerializeMap};

use super::{Diagnostic, Error, Label, Severity, report::Elsewhere, source::Source};

impl Diagnostic {
    /// The report as the terminal shows it.
    pub fn render(&self, colour: bool) -> String {
        let theme = if colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        let handler = GraphicalReportHandler::new_themed(theme).with_width(100).with_break_words(false);
        let mut report = String::new();
        match handler.with_links(false).render_report(&mut report, self) {
            // The command is kept on one line, so that it can be pasted.
            Ok(()) => report + &self.way_to_see().map_or(String::new(), |line| format!("  {line}\n")),
            Err(_) => format!("{}: {self}\n", self.0.code),
        }
    }

    /// The help, with the witness where there is one.
    pub fn advice(&self) -> Option<String> {
        let lines: Vec<_> = self.0.help.iter().cloned().chain(self.way_to_see()).collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    fn way_to_see(&self) -> Option<String> {
        let command = self.0.replay.as_deref().unwrap_or("sow replay FILE");
        Some(format!("see it: {command} --moves \"{}\"", self.0.witness.as_ref()?))
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Diagnostic {}

impl miette::Diagnostic for Diagnostic {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.0.code))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.0.severity {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
        })
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.0.help.as_ref()?))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&*self.0.labels.first()?.span.source)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let first = self.0.labels.first()?;
        let here = self.0.labels.iter().filter(|label| label.span.same_file(&first.span));
        Some(Box::new(here.enumerate().map(|(index, label)| labeled(label, index == 0))))
    }

    fn related(&self) -> Option<Box<dyn Iterator<Item = &dyn miette::Diagnostic> + '_>> {
        Some(Box::new(self.0.elsewhere.iter().map(|other| other as &dyn miette::Diagnostic)))
    }
}

fn labeled(label: &Label, primary: bool) -> LabeledSpan {
    let (text, range) = (Some(label.text.clone()), label.span.range.clone());
    if primary {
        LabeledSpan::new_primary_with_span(text, range)
    } else {
        LabeledSpan::new_with_span(text, range)
    }
}

impl Display for Elsewhere {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "see also {}", self.0[0].span.source.name)
    }
}

impl std::error::Error for Elsewhere {}

impl miette::Diagnostic for Elsewhere {
    fn severity(&self) -> Option<miette::Severity> {
        Some(miette::Severity::Advice)
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&*self.0[0].span.source)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.0.iter().enumerate().map(|(index, label)| labeled(label, index == 0))))
    }
}

impl SourceCode for Source {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        before: usize,
        after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let found = self.text.read_span(span, before, after)?;
        let (mut shown, mut line, mut lines) = (*found.span(), found.line(), found.line_count());
        if before > 0 && found.data().split(|&byte| byte == b'\n').any(|line| line.len() > LONGEST_LINE) {
            let own = self.text.read_span(span, 0, 0)?;
            (shown, line, lines) = (nearby(&self.text, span)?, own.line(), own.line_count());
        }
        // miette counts columns in bytes; an editor counts characters.
        let (before, rest) = self.text.as_bytes().split_at(shown.offset());
        let lead = before.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        let column = String::from_utf8_lossy(lead).chars().count();
        Ok(Box::new(MietteSpanContents::new_named(
            self.name.clone(),
            &rest[..shown.len()],
            shown,
            line,
            column,
            lines,
        )))
    }
}

/// Of a line with more bytes than this, only the part nearby is shown.
const LONGEST_LINE: usize = 300;

/// A span with a little of its own line to each side. It fails for two labels too far apart to show together.
fn nearby(text: &str, span: &SourceSpan) -> Result<SourceSpan, MietteError> {
    const MARGIN: usize = 40;
    const LONGEST_SPAN: usize = 16_000;
    if span.len() > LONGEST_SPAN {
        return Err(MietteError::OutOfBounds);
    }
    let (start, end) = (span.offset(), span.offset() + span.len());
    let (from, to) =
        (text.floor_char_boundary(start.saturating_sub(MARGIN)), text.floor_char_boundary(end + MARGIN));
    let from = text.get(from..start).and_then(|lead| lead.rfind('\n')).map_or(from, |at| from + at + 1);
    let to = text.get(end..to).and_then(|rest| rest.find('\n')).map_or(to, |at| end + at);
    Ok((from..to).into())
}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let place = self.0.labels.first().map(|label| &label.span);
        let (line, column) = self.line_and_column().unwrap_or((1, 1));
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("file", &place.map(|span| &span.source.name).or(self.0.file.as_ref()))?;
        map.serialize_entry("severity", &self.0.severity)?;
        map.serialize_entry("code", &self.code())?;
        map.serialize_entry("message", &self.0.message)?;
        map.serialize_entry("line", &line)?;
        map.serialize_entry("column", &column)?;
        map.serialize_entry("help", &self.advice())?;
        if let Some(witness) = &self.0.witness {
            map.serialize_entry("witness", witness)?;
        }
        map.end()
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let messages: Vec<_> = self.diagnostics().iter().map(Diagnostic::message).collect();
        f.write_str(&messages.join("; "))
    }
}

impl std::error::Error for Error {}

impl miette::Diagnostic for Error {
    fn related(&self) -> Option<Box<dyn Iterator<Item = &dyn miette::Diagnostic> + '_>> {
        Some(Box::new(self.diagnostics().iter().map(|diagnostic| diagnostic as &dyn miette::Diagnostic)))
    }
}
