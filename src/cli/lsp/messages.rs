//! Reads messages, telling one that can be passed over from input that cannot be followed any further.

use std::{
    io::{self, BufRead, ErrorKind, Write},
    string::FromUtf8Error,
};

use lsp_server::{ErrorCode, Message};
use serde_json::json;

const MESSAGE_BYTES: u64 = 16 * 1024 * 1024;

pub enum Incoming {
    Message(Message),
    /// Its body is not a message. The next one can still be read.
    Unreadable,
    End,
}

pub fn read(input: &mut impl BufRead) -> io::Result<Incoming> {
    if announced_length(input.fill_buf()?) > Some(MESSAGE_BYTES) {
        let why = format!("a message may have at most {} MiB", MESSAGE_BYTES >> 20);
        return Err(io::Error::new(ErrorKind::InvalidData, why));
    }
    match Message::read(input) {
        Ok(message) => Ok(message.map_or(Incoming::End, Incoming::Message)),
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(Incoming::End),
        Err(error) if is_about_the_body(&error) => Ok(Incoming::Unreadable),
        Err(error) => Err(error),
    }
}

/// `Message::read` makes room for whatever length a header gives, so it is looked at first.
fn announced_length(waiting: &[u8]) -> Option<u64> {
    let lines =
        waiting.split(|&byte| byte == b'\n').map_while(|line| str::from_utf8(line).ok()?.split_once(": "));
    let mut lengths = lines.filter(|(name, _)| name.eq_ignore_ascii_case("content-length"));
    lengths.next()?.1.trim().parse().ok()
}

fn is_about_the_body(error: &io::Error) -> bool {
    error.get_ref().is_some_and(|cause| {
        cause.is::<FromUtf8Error>() || cause.to_string().starts_with("malformed LSP payload")
    })
}

/// The answer to an unreadable message has a null id, which a `Response` cannot hold.
pub fn refuse(output: &mut impl Write) -> io::Result<()> {
    let error = json!({ "code": ErrorCode::ParseError as i32, "message": "sow cannot read this message" });
    let body = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}
