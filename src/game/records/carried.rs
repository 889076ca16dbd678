//! Rules inside a record: a file and those that it extends, as one tag's value.

use std::sync::Arc;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use crate::{
    diagnostic::source::{Source, printable},
    game::Rules,
    lang, limits,
};

/// What would end a tag in some reader, and our own separators.
const ESCAPED: &AsciiSet = &CONTROLS.add(b'%').add(b'"').add(b'\\').add(b'|');

/// `NAME|TEXT` for each file, the eldest first, with `|` between them.
pub fn pack(rules: &Rules) -> String {
    let chain = lang::chain_of(rules.source(), &**rules.files());
    let parts = chain.iter().flat_map(|file| [file_name(&file.name), &file.text]);
    parts.map(|part| utf8_percent_encode(part, ESCAPED).to_string()).collect::<Vec<_>>().join("|")
}

/// `None` if the value is not one that [`pack`] could have made.
pub fn unpack(value: &str) -> Option<Arc<Source>> {
    let parts: Vec<_> = value.split('|').take(2 * limits::EXTENDS + 1).collect();
    let (files, []) = parts.as_chunks() else { return None };
    files.iter().try_fold(None, |parent, [name, text]| {
        let name = printable(&percent_decode_str(name).decode_utf8().ok()?);
        let file = Source::decode(name, None, &percent_decode_str(text).collect::<Vec<_>>()).ok()?;
        Some(Some(Arc::new(Source { parent, ..Arc::into_inner(file)? })))
    })?
}

pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
