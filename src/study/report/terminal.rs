//! A page as plain text.

use textwrap::{Options, core::display_width};

use super::page::{Histogram, Page, Section, percent};
use crate::diagnostic::source::printable;

const WIDTH: usize = 80;
const BAR: f64 = 16.0;

impl Page {
    pub fn text(&self) -> String {
        let mut lines = vec![printable(&self.title), printable(&self.subtitle), String::new()];
        lines.extend(self.findings.iter().map(|finding| wrapped(finding, "- ")));
        for section in &self.sections {
            lines.extend([String::new(), section.title.to_uppercase()]);
            lines.extend(table(section));
            lines.push(wrapped(&section.note, "  "));
            if !section.histograms.is_empty() {
                lines.push(String::new());
                lines.extend(side_by_side(section.histograms.iter().map(histogram).collect()));
            }
        }
        lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
    }
}

fn wrapped(text: &str, first: &str) -> String {
    let words: Vec<_> = text.split(' ').map(printable).collect();
    let options = Options::new(WIDTH).initial_indent(first).subsequent_indent("  ");
    let options = options.word_separator(textwrap::WordSeparator::AsciiSpace);
    textwrap::fill(&words.join(" "), options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}

fn gap(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(display_width(text)))
}

/// The first column is set to the left, and figures to the right.
fn table(section: &Section) -> Vec<String> {
    let rows = std::iter::once(&section.head).chain(&section.rows);
    let rows: Vec<Vec<_>> = rows.map(|row| row.iter().map(|cell| printable(cell)).collect()).collect();
    let is_remark = |row: &[String], column| column > 0 && row.len() < section.head.len();
    let width = |column| {
        let cells = rows.iter().filter(|row| !is_remark(row, column)).filter_map(|row| row.get(column));
        cells.map(|cell: &String| display_width(cell)).max().unwrap_or(0)
    };
    let widths: Vec<_> = (0..section.head.len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| match column {
            _ if column == 0 || is_remark(row, column) => format!("  {cell}{}", gap(cell, width)),
            _ => format!("  {}{cell}", gap(cell, width)),
        });
        cells.collect()
    };
    rows.iter().map(line).collect()
}

fn histogram(histogram: &Histogram) -> Vec<String> {
    let width = histogram.bars().map(|(label, ..)| label.len()).max().unwrap_or(0);
    let bars = histogram.bars().map(|(label, share, height)| {
        let halves = (height * BAR * 2.0).ceil() as usize;
        format!("{label:>width$} {:>6} {}{}", percent(share), "█".repeat(halves / 2), "▌".repeat(halves % 2))
    });
    std::iter::once(histogram.title.clone()).chain(bars).collect()
}

fn side_by_side(columns: Vec<Vec<String>>) -> Vec<String> {
    let line = |nth| {
        let cells = columns.iter().map(|column| column.get(nth).map_or("", String::as_str));
        cells.map(|cell| format!("  {cell}{}", gap(cell, WIDTH / 2 - 2))).collect()
    };
    (0..columns.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect()
}
