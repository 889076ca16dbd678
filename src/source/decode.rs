//! Bytes to text, however the editor that saved them spells it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::is_control;

/// Decodes UTF-8, UTF-16 or Latin-1 and evens out the line ends. The error says why it is not text.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let body = &bytes[mark..];
    let text = if encoding == UTF_8 {
        utf8_or_latin1(body)
    } else {
        let text = encoding.decode_without_bom_handling_and_without_replacement(body);
        text.ok_or("it begins as UTF-16 but is damaged or binary")?.into_owned()
    };
    let text = text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace(['\r', '\u{c}'], "\n");
    let text = text.replace(['\u{feff}', '\u{200b}'], "");
    match text.char_indices().find(|&(_, c)| is_control(c)) {
        None => Ok(text),
        Some((at, c)) => Err(format!(
            "it is binary, not text: line {} holds the control character U+{:04X}",
            text[..at].matches('\n').count() + 1,
            u32::from(c)
        )),
    }
}

/// UTF-16 without a byte order mark shows as a zero beside each of its first letters.
fn guess(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=127, 0, 1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, 0, 1..=127, ..] => UTF_16BE,
        _ => UTF_8,
    }
}

/// A file edited on two machines can mix the two, so the choice is made stretch by stretch.
fn utf8_or_latin1(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
    }
    text
}
