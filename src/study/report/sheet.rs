//! Figures as CSV.

use csv::{QuoteStyle, WriterBuilder};
use serde_json::{Value, json};

use super::{compare::Comparison, estimate::Estimate, study::Report};

/// The keys that name an item in a list of figures.
const NAMES: [&str; 7] = ["name", "move", "ending", "player", "against", "from", "to"];

/// What begins a formula. Spreadsheets for East Asia take the full-width signs too.
const SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// A spreadsheet would run a cell that begins like a formula, so it gets a leading apostrophe. So does a
/// stretch between two semicolons, which is a whole cell to one that splits there and ignores the quotes.
fn text(words: &str) -> String {
    let words = words.replace(char::is_control, " ");
    let guard = |(nth, part): (usize, &str)| {
        let is_cell = nth == 0 || part.ends_with(';');
        if is_cell && part.trim_start().starts_with(SIGNS) { format!("'{part}") } else { part.to_owned() }
    };
    words.split_inclusive(';').enumerate().map(guard).collect()
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(words) => text(words),
        other => other.to_string(),
    }
}

fn write(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut bytes = Vec::new();
    for row in rows {
        // Many spreadsheets split at a semicolon too, unless it is in quotes.
        let has_semicolon = row.iter().any(|cell| cell.contains(';'));
        let style = if has_semicolon { QuoteStyle::NonNumeric } else { QuoteStyle::Necessary };
        let mut writer = WriterBuilder::new().quote_style(style).from_writer(&mut bytes);
        writer.write_record(row).expect("memory can be written");
    }
    // Without a byte order mark, Excel reads UTF-8 as the local code page.
    let mark = if bytes.is_ascii() { "" } else { "\u{feff}" };
    format!("{mark}{}", String::from_utf8_lossy(&bytes))
}

/// One row for each figure of the JSON form.
pub fn of_report(report: &Report) -> String {
    let mut rows = vec![["measure", "item", "value", "low", "high"].map(str::to_owned).to_vec()];
    flatten("", "", &json!(report), &mut rows);
    write(rows)
}

fn flatten(measure: &str, item: &str, value: &Value, rows: &mut Vec<Vec<String>>) {
    let mut row = |figures: [&Value; 3]| {
        rows.push([&[measure.to_owned(), text(item)], &figures.map(cell)[..]].concat())
    };
    match value {
        Value::Object(fields) if fields.contains_key("low") => {
            row(["value", "low", "high"].map(|key| &value[key]))
        }
        Value::Object(fields) => {
            for (key, value) in
                fields.iter().filter(|(key, _)| item.is_empty() || !NAMES.contains(&key.as_str()))
            {
                flatten(format!("{measure}.{key}").trim_start_matches('.'), item, value, rows);
            }
        }
        Value::Array(items) => items.iter().for_each(|value| flatten(measure, &name(value), value, rows)),
        _ => row([value, &Value::Null, &Value::Null]),
    }
}

/// "capture", "greedy against random" or "10 to 19".
fn name(item: &Value) -> String {
    let part = |key: &&str| {
        let word = item.get(key).map(|word| word.as_str().map_or_else(|| word.to_string(), str::to_owned))?;
        Some(if ["against", "to"].contains(key) { format!(" {key} {word}") } else { word })
    };
    NAMES.iter().filter_map(part).collect()
}

/// One row for each game, with a column for each option that was set.
pub fn of_comparison(comparison: &Comparison) -> String {
    let mut options: Vec<&str> = Vec::new();
    for (name, _) in comparison.rows.iter().flat_map(|row| &row.settings) {
        if !options.contains(&name.as_str()) {
            options.push(name);
        }
    }
    let cells = comparison.rows.iter().map(|row| {
        let mut cells = vec![
            ("variant".to_owned(), text(&row.subject.variant)),
            ("title".to_owned(), text(&row.subject.title)),
        ];
        for option in &options {
            let value = row.settings.iter().find(|(name, _)| name == option);
            cells.push((format!("set_{option}"), value.map_or(String::new(), |(_, value)| text(value))));
        }
        let mut add = |name: String, figure: Option<f64>| {
            cells.push((name, figure.map_or(String::new(), |figure| figure.to_string())))
        };
        add("tilt".to_owned(), row.tilt.map(|tilt| tilt.value));
        for (kind, play) in [("random", row.random.as_ref()), ("skilled", row.skilled.as_ref())] {
            let score: Option<Estimate> = play.and_then(|play| play.first_player.score);
            let figures = [
                ("games", play.map(|play| play.games as f64)),
                ("first_score", score.map(|score| score.value)),
                ("first_score_low", score.map(|score| score.low)),
                ("first_score_high", score.map(|score| score.high)),
                ("draws", play.map(|play| play.draws.value)),
                ("unfinished", play.map(|play| play.unfinished.value)),
                ("moves", play.map(|play| play.moves.mean.value)),
                ("minutes", play.map(|play| play.minutes.mean.value)),
                ("in_time", play.and_then(|play| Some(play.in_time?.value))),
            ];
            figures.into_iter().for_each(|(name, figure)| add(format!("{kind}_{name}"), figure));
        }
        cells.push(("fits".to_owned(), row.fits.map_or(String::new(), |fits| fits.to_string())));
        cells.push(("error".to_owned(), text(row.error.as_deref().unwrap_or_default())));
        let margins = [&row.random, &row.skilled].map(|play| play.as_ref()?.margin);
        let more = [
            ("player", json!(row.skilled.as_ref().map(|play| &play.player))),
            ("seed", json!(comparison.seed)),
            ("tilt_low", json!(row.tilt.map(|tilt| tilt.low))),
            ("tilt_high", json!(row.tilt.map(|tilt| tilt.high))),
            ("random_margin", json!(margins[0].map(|margin| margin.value))),
            ("skilled_margin", json!(margins[1].map(|margin| margin.value))),
            ("perfect_value", json!(row.perfect.map(|perfect| perfect.value))),
            ("perfect_measure", json!(row.perfect.map(|perfect| perfect.measure))),
        ];
        cells.extend(more.map(|(name, value)| (name.to_owned(), cell(&value))));
        cells.into_iter().unzip()
    });
    let (heads, rows): (Vec<Vec<_>>, Vec<Vec<_>>) = cells.unzip();
    write(heads.into_iter().take(1).chain(rows))
}
