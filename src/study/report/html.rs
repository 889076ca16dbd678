//! A page as one HTML file, with the marks of its charts as inline SVG. It has no script and loads nothing.

use super::{
    estimate::Estimate,
    page::{Histogram, Page, Scores, Section, interval, percent},
};
use crate::render::html::{self, escape};

/// Columns that fit a phone side by side.
const NARROW: usize = 5;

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
    let rows: String = section.rows.iter().map(|cells| row(cells, &section.head)).collect();
    let class = if section.head.len() > NARROW { " class=\"wide\"" } else { "" };
    let charts: String = section.histograms.iter().map(histogram).chain(scores(&section.scores)).collect();
    format!(
        "<section>\n<h2>{}</h2>\n<table{class}>\n<thead><tr>{head}</tr></thead>\n\
         <tbody>\n{rows}</tbody>\n</table>\n<p class=\"note\">{}</p>\n\
         <div class=\"charts\">{charts}</div>\n</section>\n",
        section.title,
        escape(&section.note)
    )
}

fn row(cells: &[String], head: &[String]) -> String {
    let cell = |(column, cell): (usize, &String)| match (column, escape(cell)) {
        (0, cell) => format!("<th scope=\"row\">{cell}</th>"),
        (_, cell) if cells.len() < head.len() => {
            format!("<td colspan=\"{}\">{cell}</td>", head.len() - column)
        }
        (_, cell) => {
            // A line may break before an interval, and nowhere else in a figure.
            let (value, range) = cell.split_at(cell.find('(').unwrap_or(cell.len()));
            let (head, value) = (escape(&head[column]), value.trim_end());
            format!("<td data-head=\"{head}\"><span>{value}</span> <small>{range}</small></td>")
        }
    };
    format!("<tr>{}</tr>\n", cells.iter().enumerate().map(cell).collect::<String>())
}

fn chart(class: &str, caption: &str, lines: &str) -> String {
    format!(
        "<figure><figcaption>{caption}</figcaption>\n<div class=\"chart {class}\">\n{lines}</div></figure>\n"
    )
}

/// A line of a chart. The marks are placed in percentages of its width.
fn line(label: &str, marks: &str, value: &str) -> String {
    format!("<span>{}</span><div><svg>{marks}</svg></div><span>{}</span>\n", escape(label), escape(value))
}

fn histogram(histogram: &Histogram) -> String {
    let bar = |(label, share, height): (String, f64, f64)| {
        let bar = format!("<rect y=\"2\" width=\"{:.1}%\" height=\"16\" stroke=\"none\"/>", height * 100.0);
        line(&label, &bar, &percent(share))
    };
    chart("bars", &escape(&histogram.title), &histogram.bars().map(bar).collect::<String>())
}

fn scores(all: &[Scores]) -> Option<String> {
    const TICKS: [f64; 5] = [0.0, 25.0, 50.0, 75.0, 100.0];
    let upright =
        |class, x: f64| format!("<line class=\"{class}\" x1=\"{x:.1}%\" x2=\"{x:.1}%\" y2=\"100%\"/>");
    let has_both = all.iter().any(|scores| scores.random.is_some());
    let marks = |scores: &Scores| {
        let mut marks = TICKS.map(|x| upright("grid", x)).concat();
        marks.extend(scores.even.map(|even| upright("even", even * 100.0)));
        marks.extend(scores.random.map(|score| dot("random", score, 33)));
        marks.extend(scores.skilled.map(|score| dot("skilled", score, if has_both { 67 } else { 50 })));
        line(&scores.label, &marks, "")
    };
    let axis = [0, 50, 100].map(|x| format!("<text x=\"{x}%\" y=\"16\">{x}%</text>")).concat();
    let key = ["random", "skilled"].map(|play| {
        let dot = format!("<circle class=\"{play}\" cx=\"6\" cy=\"7\" r=\"4\"/>");
        format!(" <span><svg width=\"12\" height=\"12\">{dot}</svg> {play} play</span>")
    });
    let caption = format!(
        "Scores, with their 95% confidence intervals.{}{}",
        if all.iter().any(|scores| scores.even.is_some()) {
            " The dashed line is an even score."
        } else {
            ""
        },
        if has_both { key.concat() } else { String::new() }
    );
    let lines: String = all.iter().map(marks).chain([line("", &axis, "")]).collect();
    (!all.is_empty()).then(|| chart("scores", &caption, &lines))
}

/// A score and its interval, `y` percent of the way down their line.
fn dot(play: &str, score: Estimate, y: u32) -> String {
    let [low, value, high] = [score.low, score.value, score.high].map(|share| share * 100.0);
    format!(
        "<g class=\"{play}\"><title>{}</title>\
         <line class=\"range\" x1=\"{low:.1}%\" x2=\"{high:.1}%\" y1=\"{y}%\" y2=\"{y}%\"/>\
         <circle cx=\"{value:.1}%\" cy=\"{y}%\" r=\"4\"/></g>",
        escape(&interval(score))
    )
}
