//! Pages to print: the rule sheet, a worked first move, and a board to play on.

use super::{
    board::Drawing,
    captions::{heading, in_words, status},
    layout::{CELL, HOUSE_RADIUS, Layout, Shape},
};
use crate::{
    engine::State,
    game::{Game, Rules, records},
    render::{
        english,
        html::{escape, page},
        timeline::{self, Step},
        view::{View, opening},
    },
};

/// Laps of the worked move that have a picture of their own.
const MOST_LAPS: usize = 7;
/// First moves that are tried, as a choice of a number may have thousands.
const MOST_TRIED: usize = 300;
/// Millimetres that a board can take up on A4 and on Letter paper, turned sideways.
const PAPER: (f64, f64) = (255.0, 172.0);
/// Millimetres across the smallest house that fingers can pick beans from.
const LEAST_HOUSE: f64 = 24.0;

pub fn handout(rules: &Rules) -> String {
    let title = heading(rules);
    let body = [rule_sheet(rules), first_move(rules), board_to_play_on(rules, &title)].concat();
    page(&title, include_str!("handout.css"), &body)
}

fn rule_sheet(rules: &Rules) -> String {
    let sheet = english::sheet(rules);
    let about: String = sheet.about.iter().map(|line| escape(line) + " ").collect();
    let mut sections = String::new();
    for (number, section) in sheet.numbered() {
        let item = |item: &english::Item| {
            let name = item.name.as_ref().map(|name| format!(" <small>({})</small>", escape(name)));
            format!("<li>{}{}</li>\n", escape(&item.text), name.unwrap_or_default())
        };
        let items: String = section.items.iter().map(item).collect();
        sections +=
            &format!("<h2>{}</h2>\n<ol start=\"{number}\">\n{items}</ol>\n", escape(&section.heading));
    }
    format!(
        "<section class=\"rules\">\n<h1>{}</h1>\n<p class=\"about\">{about}</p>\n{}\n{sections}</section>\n",
        escape(&sheet.title),
        picture(rules, &opening(rules))
    )
}

fn picture(rules: &Rules, state: &State) -> String {
    let view = View::new(rules.definition(), state);
    Drawing::new(&view, Shape::Wide).element("position", &in_words(&view).join(" "), "")
}

/// The move with the most laps that can still be shown whole, or else the shortest.
fn first_move(rules: &Rules) -> String {
    let mut start = rules.start().with_seed(Some(1));
    while let Some(lot) = start.lot().filter(|_| start.played() < records::MOVES) {
        start.make(lot);
    }
    let timelines = start.state().legal.moves().take(MOST_TRIED).map(|choice| {
        let mut game = start.clone();
        (choice, timeline::record(&mut game, choice), game)
    });
    let misfit = |laps: usize| MOST_LAPS.checked_sub(laps).unwrap_or(laps);
    let Some((choice, steps, end)) = timelines.min_by_key(|(_, steps, _)| misfit(laps(steps).count())) else {
        return String::new();
    };
    let laps: Vec<_> = laps(&steps).collect();
    let lots =
        (start.played() > 0).then(|| illustrated(rules, "Suppose that the lots leave this.", start.state()));
    let mut pictures: String =
        lots.into_iter().chain(laps.iter().take(MOST_LAPS).map(|lap| illustrated_lap(rules, lap))).collect();
    if laps.len() > MOST_LAPS {
        pictures +=
            &illustrated(rules, "Go on in the same way, until the board looks like this.", end.state());
    }
    format!(
        "<section class=\"example\">\n<h2>A first move: {} plays {}</h2>\n<p>{}</p>\n{pictures}<p>{}</p>\n</section>\n",
        start.state().legal.by,
        escape(&start.name(choice)),
        "Set the seeds out and follow along. Each picture shows the board after the words beside it.",
        escape(&afterwards(&end)),
    )
}

fn afterwards(end: &Game) -> String {
    let status = status(end.rules(), end.state());
    let is_move_over = end.rules().engine().question(end.state()).is_none();
    if end.seat_to_move().is_some() && is_move_over {
        format!("That is the whole move. {status}")
    } else {
        status
    }
}

fn laps(steps: &[Step]) -> impl Iterator<Item = &[Step]> {
    steps.chunk_by(|_, next| !next.opens_lap)
}

fn illustrated_lap(rules: &Rules, lap: &[Step]) -> String {
    let lines: Vec<_> = lap.iter().flat_map(|step| &step.lines).map(String::as_str).collect();
    let last = lap.iter().flat_map(|step| &step.frames).next_back();
    last.map(|frame| illustrated(rules, &lines.join(" "), &frame.state)).unwrap_or_default()
}

fn illustrated(rules: &Rules, words: &str, state: &State) -> String {
    format!("<div class=\"step\"><p>{}</p>{}</div>\n", escape(words), picture(rules, state))
}

/// A board cut between its houses into pieces that each fit a sheet of paper.
struct Cutting {
    shape: Shape,
    /// The edges of the pieces, from the left and from the top.
    cuts: [Vec<i32>; 2],
    /// Millimetres to a unit of the drawing.
    scale: f64,
}

impl Cutting {
    fn new(layout: Layout) -> Self {
        let ((width, height), board) = (layout.size(), layout.board);
        let (across, across_scale) = cut(width, board.width as i32, CELL.0, PAPER.0);
        let (down, down_scale) = cut(height, board.rows as i32, CELL.1, PAPER.1);
        Self { shape: layout.shape, cuts: [across, down], scale: across_scale.min(down_scale) }
    }

    fn sheets(&self) -> usize {
        self.cuts.iter().map(|cuts| cuts.len() - 1).product()
    }
}

/// The fewest cuts of a length, with `cells` in its middle, that leave the houses large enough; and the scale.
fn cut(length: i32, cells: i32, cell: i32, paper: f64) -> (Vec<i32>, f64) {
    let into = |pieces: i32| {
        let inner =
            (1..pieces).map(|nth| (length - cells * cell) / 2 + (nth * cells + pieces / 2) / pieces * cell);
        let cuts: Vec<_> = [0].into_iter().chain(inner).chain([length]).collect();
        let longest = cuts.windows(2).map(|piece| piece[1] - piece[0]).max().unwrap_or(length);
        (cuts, paper / f64::from(longest))
    };
    let is_large_enough = |(_, scale): &(Vec<i32>, f64)| scale * f64::from(2 * HOUSE_RADIUS) >= LEAST_HOUSE;
    (1..cells).map(into).find(is_large_enough).unwrap_or_else(|| into(cells))
}

fn board_to_play_on(rules: &Rules, title: &str) -> String {
    let view = View::new(rules.definition(), &opening(rules));
    let [wide, tall] =
        [Shape::Wide, Shape::Tall].map(|shape| Cutting::new(Layout { board: &view.game.board, shape }));
    let cutting =
        if tall.sheets() == 1 && (wide.sheets() > 1 || tall.scale > wide.scale) { tall } else { wide };
    let mut drawing = Drawing::new(&view, cutting.shape);
    drawing.has_seeds = false;
    let board = drawing.markup();
    let ([across, down], sheets) = (&cutting.cuts, cutting.sheets());
    let pieces = down.windows(2).flat_map(|down| across.windows(2).map(move |across| (across, down)));
    let sheet = |(number, (across, down)): (usize, (&[i32], &[i32]))| {
        let (width, height) = (across[1] - across[0], down[1] - down[0]);
        let part = if sheets > 1 {
            format!(" Part {number} of {sheets}: cut them out and lay them side by side.")
        } else {
            String::new()
        };
        format!(
            r#"<section class="board">
<p><b>{}.</b> The numbers say how many seeds to start with.{part}</p>
<svg width="{:.1}mm" height="{:.1}mm" viewBox="{} {} {width} {height}" role="img" aria-label="An empty board">{board}</svg>
</section>
"#,
            escape(title),
            f64::from(width) * cutting.scale,
            f64::from(height) * cutting.scale,
            across[0],
            down[0],
        )
    };
    (1..).zip(pieces).map(sheet).collect()
}
