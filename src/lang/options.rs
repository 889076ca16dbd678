//! Options: declared with `option`, changed by a child's `set`, and last of all by `--set`.

use super::{
    MOST_DIAGNOSTICS,
    merge::{Merged, lines},
    reports::unknown_name,
    tree::{Line, Word},
};
use crate::{
    diagnostic::{Code, Diagnostic, did_you_mean, source::printable},
    limits,
    rules::{GameOption, Value},
};

pub fn resolve(
    merged: &Merged,
    settings: &[(String, String)],
    file: &str,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<GameOption> {
    let mut options = Vec::new();
    for (line, pair) in lines!(merged, Option) {
        diagnostics.extend(declare(&mut options, line, pair).err());
    }
    let mut earlier: Vec<(&Line, &Word)> = Vec::new();
    for (line, pair) in lines!(merged, Set) {
        if diagnostics.len() > MOST_DIAGNOSTICS {
            break;
        }
        diagnostics.extend(set(&mut options, line, pair, &earlier).err());
        earlier.push((line, &pair[0]));
    }
    for (name, value) in settings {
        diagnostics
            .extend(set_from_outside(&mut options, name, value).err().map(|error| error.in_file(file)));
    }
    options
}

/// Reads a value, which must be of the same kind as `like`. The error says what was wanted.
fn parse(text: &str, like: Option<Value>) -> Result<Value, String> {
    let text = text.trim().to_lowercase();
    let number = text.parse().ok().filter(|number| (0..=limits::NUMBER).contains(number));
    match (like, text.parse().ok(), number) {
        (None | Some(Value::Flag(_)), Some(flag), _) => Ok(Value::Flag(flag)),
        (None | Some(Value::Number(_)), _, Some(number)) => Ok(Value::Number(number)),
        (Some(Value::Flag(_)), ..) => Err("`true` or `false`".to_owned()),
        _ => Err(format!("a whole number from 0 to {}", limits::NUMBER)),
    }
}

fn bad_value(name: &str, text: &str, wanted: &str) -> Diagnostic {
    let message = format!("the option `{name}` cannot be `{}`", printable(text));
    let range = text
        .split_once(['-', '–'])
        .filter(|(low, high)| [low, high].iter().all(|end| end.trim().parse::<u32>().is_ok()));
    let sweep = range.map(|(low, high)| {
        format!("; `compare` and `solve` also take a range, as `{}..{}`", low.trim(), high.trim())
    });
    Diagnostic::error(Code::OptionValue, message)
        .help(format!("it takes {wanted}{}", sweep.unwrap_or_default()))
}

fn declare(options: &mut Vec<GameOption>, line: &Line, [name, value]: &[Word; 2]) -> Result<(), Diagnostic> {
    if let Some(first) = options.iter().find(|option| option.name == **name) {
        let error =
            Diagnostic::error(Code::DuplicateName, format!("the option `{}` is declared twice", first.name));
        let error = error.label(&name.span, "the second time").label(&first.span, "the first");
        let help = format!("to change its value, write `set {} = {}`", first.name, value.as_str());
        return Err(error.help(help).fix(&line.syntax.head.children[0].span, "set"));
    }
    let parsed = parse(value.as_str(), None);
    let default = parsed.clone().unwrap_or(Value::Number(2));
    options.push(GameOption {
        name: name.to_string(),
        value: default,
        default,
        is_used: false,
        span: name.span.clone(),
    });
    parsed.map(drop).map_err(|wanted| {
        bad_value(name.span.text(), value.as_str(), &wanted).label(&value.span, "too large")
    })
}

fn set(
    options: &mut [GameOption],
    line: &Line,
    [name, value]: &[Word; 2],
    earlier: &[(&Line, &Word)],
) -> Result<(), Diagnostic> {
    let known: Vec<_> = options.iter().map(|option| option.name.clone()).collect();
    let option = options.iter_mut().find(|option| option.name == **name);
    let option = option.ok_or_else(|| unknown_name(&name.span, "option", &known))?;
    let is_twin =
        |(other, name): &&(&Line, &Word)| other.span.same_file(&line.span) && ***name == option.name;
    if let Some((first, _)) = earlier.iter().find(is_twin) {
        let error =
            Diagnostic::error(Code::Contradiction, format!("the option `{}` is set twice", option.name));
        return Err(error
            .label(&line.span, "here")
            .label(&first.span, "and here")
            .help("keep one of the two"));
    }
    option.default = parse(value.as_str(), Some(option.value)).map_err(|wanted| {
        let error = bad_value(&option.name, value.as_str(), &wanted).label(&value.span, "this value");
        error.label(&option.span, "the option is declared here")
    })?;
    option.value = option.default;
    Ok(())
}

fn set_from_outside(options: &mut [GameOption], name: &str, value: &str) -> Result<(), Diagnostic> {
    let known: Vec<_> = options.iter().map(|option| option.name.clone()).collect();
    let Some(option) = options.iter_mut().find(|option| option.name == name.trim().to_lowercase()) else {
        let error =
            Diagnostic::error(Code::UnknownName, format!("there is no option called `{}`", printable(name)));
        return Err(error.help(did_you_mean(name, "options", &known)));
    };
    option.value = parse(value, Some(option.value)).map_err(|wanted| {
        bad_value(&option.name, value, &wanted).label(&option.span, "the option is declared here")
    })?;
    Ok(())
}
