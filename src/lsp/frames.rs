//! Reads messages. The protocol crate's own reader gives up at a bad one, and believes any length.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message};
use serde::Deserialize;
use serde_json::{Value, json};

const MESSAGE_BYTES: u64 = 16 * 1024 * 1024;
const HEADER_BYTES: u64 = 4096;

/// The answer to something that is not a message, and so may have no id.
pub struct Refusal(Value);

impl Refusal {
    fn new(id: &Value, code: ErrorCode, why: impl ToString) -> Self {
        Self(
            json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code as i32, "message": why.to_string() } }),
        )
    }

    pub fn write(&self, output: &mut impl Write) -> io::Result<()> {
        let body = self.0.to_string();
        write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
        output.flush()
    }
}

/// The next message; `None` at the end of the input.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<Result<Message, Refusal>>> {
    let Some(length) = length(input)? else { return Ok(None) };
    if length > MESSAGE_BYTES {
        // Its body is passed over in the search for the next header.
        let why = format!("a message may have at most {} MiB", MESSAGE_BYTES >> 20);
        return Ok(Some(Err(Refusal::new(&Value::Null, ErrorCode::InvalidRequest, why))));
    }
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    Ok((body.len() as u64 == length).then(|| parse(&body)))
}

fn parse(body: &[u8]) -> Result<Message, Refusal> {
    let value: Value = serde_json::from_str(&String::from_utf8_lossy(body))
        .map_err(|error| Refusal::new(&Value::Null, ErrorCode::ParseError, error))?;
    let refusal =
        || Refusal::new(&value["id"], ErrorCode::InvalidRequest, "this is not a request that sow can read");
    match Message::deserialize(&value) {
        Ok(Message::Notification(_)) if !value["id"].is_null() => Err(refusal()),
        Ok(message) if value.is_object() => Ok(message),
        _ => Err(refusal()),
    }
}

/// Reads to the end of the next header that gives a length, passing over anything else.
fn length(input: &mut impl BufRead) -> io::Result<Option<u64>> {
    const NAME: &[u8] = b"content-length:";
    let (mut length, mut line) = (None, Vec::new());
    loop {
        // The end of an overlong line is kept, as a header may begin there.
        line.drain(..line.len().saturating_sub(if line.ends_with(b"\n") { 0 } else { 64 }));
        if input.take(HEADER_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        if length.is_some() && line.trim_ascii().is_empty() {
            return Ok(length);
        }
        if let Some(at) = line.windows(NAME.len()).rposition(|name| name.eq_ignore_ascii_case(NAME)) {
            length = String::from_utf8_lossy(&line[at + NAME.len()..]).trim().parse().ok();
        }
    }
}
