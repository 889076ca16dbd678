//! Lists the mistakes and warnings in a rules file, one to a line.
//!
//! Run it with `cargo run --example check -- FILE`.

use std::process::ExitCode;

use sowlang::Rules;

fn main() -> ExitCode {
    let Some(file) = std::env::args().nth(1) else {
        eprintln!("usage: check FILE");
        return ExitCode::from(2);
    };
    let loaded = Rules::load(&file);
    let diagnostics = match &loaded {
        Ok(rules) => rules.warnings(),
        Err(error) => error.diagnostics(),
    };
    for diagnostic in diagnostics {
        let place =
            diagnostic.line_and_column().map(|(line, column)| format!("line {line}, column {column}: "));
        println!("{}{} [{}]", place.unwrap_or_default(), diagnostic.message(), diagnostic.code());
    }
    if loaded.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
