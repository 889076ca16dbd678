//! A page as one HTML file, with its charts as inline SVG. It has no script and loads nothing.

use super::{
    estimate::Estimate,
    page::{Histogram, Page, Section, interval, percent},
};
use crate::render::html::{self, escape};

/// In pixels: a row of a chart, a letter of a label, a histogram's longest bar and the axis of scores.
const ROW: usize = 20;
const LETTER: usize = 7;
const BAR: f64 = 260.0;
const AXIS: f64 = 480.0;

impl Page {
    pub fn html(&self) -> String {
        let (title, subtitle) = (escape(&self.title), escape(&self.subtitle));
        let findings: String =
            self.findings.iter().map(|finding| format!("<li>{}</li>\n", escape(finding))).collect();
        let sections: String = self.sections.iter().map(section).collect();
        let body =
            format!("<h1>{title}</h1>\n<p class=\"note\">{subtitle}</p>\n<ul>\n{findings}</ul>\n{sections}");
        html::page(&self.title, include_str!("page.css"), body.trim_end())
    }
}

fn section(section: &Section) -> String {
    let head: String =
        section.head.iter().map(|cell| format!("<th scope=\"col\">{}</th>", escape(cell))).collect();
    let rows: String = section.rows.iter().map(|cells| row(cells, section.head.len())).collect();
    let charts: String = section.histograms.iter().map(histogram).chain(scores(&section.scores)).collect();
    format!(
        "<section>\n<h2>{}</h2>\n<div class=\"table\"><table>\n<thead><tr>{head}</tr></thead>\n\
         <tbody>\n{rows}</tbody>\n</table></div>\n<p class=\"note\">{}</p>\n\
         <div class=\"charts\">\n{charts}</div>\n</section>\n",
        section.title,
        escape(&section.note)
    )
}

fn row(cells: &[String], columns: usize) -> String {
    let cell = |(column, cell): (usize, &String)| match column {
        0 => format!("<th scope=\"row\">{}</th>", escape(cell)),
        _ if cells.len() < columns => format!("<td colspan=\"{}\">{}</td>", columns - column, escape(cell)),
        _ => format!("<td>{}</td>", escape(cell)),
    };
    format!("<tr>{}</tr>\n", cells.iter().enumerate().map(cell).collect::<String>())
}

/// Labelled rows of marks. The marks are drawn from x = 0, about y = 0.
fn chart(title: &str, width: f64, backdrop: &str, rows: Vec<(String, String)>) -> String {
    let left = LETTER * rows.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0) + 16;
    let (title, width, height) = (escape(title), left + width as usize + 56, ROW * rows.len());
    let row = |(nth, (label, marks)): (usize, &(String, String))| {
        let (y, label) = (nth * ROW + ROW / 2, escape(label));
        format!(
            "<g transform=\"translate(0 {y})\"><text x=\"-10\" y=\"4\" text-anchor=\"end\">{label}</text>{marks}</g>\n"
        )
    };
    format!(
        "<figure><figcaption>{title}</figcaption>\n<svg role=\"img\" aria-label=\"{title}\" width=\"{width}\" \
         height=\"{height}\" viewBox=\"-{left} 0 {width} {height}\">\n{backdrop}{}</svg></figure>\n",
        rows.iter().enumerate().map(row).collect::<String>()
    )
}

fn histogram(histogram: &Histogram) -> String {
    let bar = |(label, share, height): (String, f64, f64)| {
        let (length, share) = (height * BAR, escape(&percent(share)));
        let end = length + 6.0;
        (
            label,
            format!(
                "<rect y=\"-8\" width=\"{length:.1}\" height=\"16\"/><text x=\"{end:.1}\" y=\"4\">{share}</text>"
            ),
        )
    };
    chart(&histogram.title, BAR, "", histogram.bars().map(bar).collect())
}

fn scores(scores: &[(String, Estimate)]) -> Option<String> {
    let marks = |(label, score): &(String, Estimate)| {
        let [low, value, high] = [score.low, score.value, score.high].map(|share| share * AXIS);
        let marks = format!(
            "<line class=\"range\" x1=\"{low:.1}\" x2=\"{high:.1}\"/>\
             <circle cx=\"{value:.1}\" r=\"4\"><title>{}</title></circle>",
            escape(&interval(*score))
        );
        (label.clone(), marks)
    };
    let (mut grid, mut axis) = (String::new(), String::new());
    for percent in [0, 25, 50, 75, 100] {
        let (x, class) = (f64::from(percent) * AXIS / 100.0, if percent == 50 { "even" } else { "grid" });
        grid += &format!("<line class=\"{class}\" x1=\"{x}\" x2=\"{x}\" y2=\"{}\"/>\n", ROW * scores.len());
        axis += &format!("<text x=\"{x}\" y=\"4\" text-anchor=\"middle\">{percent}%</text>");
    }
    let rows = scores.iter().map(marks).chain([(String::new(), axis)]).collect();
    (!scores.is_empty()).then(|| chart("Scores, with their 95% confidence intervals", AXIS, &grid, rows))
}
