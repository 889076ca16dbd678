//! The language server: the protocol around `editor`. It answers one message at a time, checking the file afresh for each.

mod answers;
mod messages;
mod text;
mod uri;
mod workspace;

use std::{
    io::{self, BufRead, Write},
    panic::{AssertUnwindSafe, catch_unwind},
};

use gen_lsp_types::{
    CodeActionParams, DidChangeTextDocumentParams, DidOpenTextDocumentParams, Position,
    PublishDiagnosticsParams, TextDocumentIdentifier, TextDocumentPositionParams, Uri,
};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use messages::Incoming;
use serde::Deserialize;
use serde_json::{Value, from_value, json};
use workspace::{OpenFile, Workspace};

/// Serves an editor until it says `exit` or hangs up. False if it said `exit` before `shutdown`.
///
/// An error of the kind `InvalidData` says that the input does not follow the protocol.
pub fn serve(input: &mut impl BufRead, output: &mut impl Write) -> io::Result<bool> {
    let mut server = Server::default();
    loop {
        match messages::read(input)? {
            Incoming::Message(Message::Request(request)) => {
                Message::from(server.respond(request)).write(output)?
            }
            Incoming::Message(Message::Notification(notice)) if notice.method == "exit" => {
                return Ok(server.is_shut_down);
            }
            Incoming::Message(Message::Notification(notice)) => {
                let published = catch_unwind(AssertUnwindSafe(|| server.take_note(notice)));
                for params in published.ok().and_then(Result::ok).unwrap_or_default() {
                    let notice = Notification::new("textDocument/publishDiagnostics".into(), params);
                    Message::from(notice).write(output)?;
                }
            }
            Incoming::Message(Message::Response(_)) => {}
            Incoming::Unreadable => messages::refuse(output)?,
            Incoming::End => return Ok(true),
        }
    }
}

#[derive(Default)]
struct Server {
    workspace: Workspace,
    is_initialized: bool,
    is_shut_down: bool,
}

/// The parameters of any message that is about one file.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct AboutFile {
    text_document: TextDocumentIdentifier,
}

impl Server {
    fn respond(&mut self, Request { id, method, params }: Request) -> Response {
        let refusal = |code: ErrorCode, why: String| Response::new_err(id.clone(), code as i32, why);
        if self.is_shut_down {
            return refusal(ErrorCode::InvalidRequest, "the server has been shut down".into());
        }
        if !self.is_initialized && method != "initialize" {
            return refusal(ErrorCode::ServerNotInitialized, "send `initialize` first".into());
        }
        match catch_unwind(AssertUnwindSafe(|| self.answer(&method, params))) {
            Ok(Ok(Some(answer))) => Response::new_ok(id, answer),
            Ok(Ok(None)) => refusal(ErrorCode::MethodNotFound, format!("sow does not answer `{method}`")),
            Ok(Err(error)) => refusal(ErrorCode::InvalidParams, error.to_string()),
            Err(_) => refusal(ErrorCode::InternalError, "sow failed on this request".into()),
        }
    }

    fn answer(&mut self, method: &str, params: Value) -> serde_json::Result<Option<Value>> {
        Ok(Some(match method {
            "initialize" => {
                self.is_initialized = true;
                introduction()
            }
            "shutdown" => {
                self.is_shut_down = true;
                Value::Null
            }
            "textDocument/completion" => json!(self.at(params, OpenFile::completions)?),
            "textDocument/hover" => json!(self.at(params, OpenFile::hover)?),
            "textDocument/definition" => json!(self.at(params, OpenFile::definition)?),
            "textDocument/codeAction" => {
                let CodeActionParams { text_document, range, .. } = from_value(params)?;
                json!(self.workspace.file(&text_document.uri).and_then(|file| file.code_actions(range)))
            }
            "textDocument/formatting" => {
                let AboutFile { text_document } = from_value(params)?;
                json!(self.workspace.file(&text_document.uri).and_then(|file| file.formatting()))
            }
            _ => return Ok(None),
        }))
    }

    /// Asks a question about one place in an open file.
    fn at<'a, T>(
        &'a self,
        params: Value,
        ask: fn(&OpenFile<'a>, Position) -> Option<T>,
    ) -> serde_json::Result<Option<T>> {
        let TextDocumentPositionParams { text_document, position } = from_value(params)?;
        Ok(self.workspace.file(&text_document.uri).and_then(|file| ask(&file, position)))
    }

    /// Follows a change to a file, and gives the diagnostics that may have changed with it.
    fn take_note(
        &mut self,
        Notification { method, params }: Notification,
    ) -> serde_json::Result<Vec<PublishDiagnosticsParams>> {
        let changed = match method.as_str() {
            _ if !self.is_initialized => return Ok(Vec::new()),
            "textDocument/didOpen" => {
                let file = from_value::<DidOpenTextDocumentParams>(params)?.text_document;
                self.workspace.open(&file.uri, file.version, file.text);
                Some(file.uri)
            }
            "textDocument/didChange" => {
                let DidChangeTextDocumentParams { text_document, content_changes } = from_value(params)?;
                let uri = text_document.text_document_identifier.uri;
                self.workspace.change(&uri, text_document.version, content_changes);
                Some(uri)
            }
            "textDocument/didClose" => {
                let uri = from_value::<AboutFile>(params)?.text_document.uri;
                self.workspace.close(&uri);
                Some(uri)
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => None,
            _ => return Ok(Vec::new()),
        };
        let children = self.workspace.children().filter(|&child| Some(child) != changed.as_ref());
        Ok(changed.iter().chain(children).map(|uri| self.publication(uri)).collect())
    }

    fn publication(&self, uri: &Uri) -> PublishDiagnosticsParams {
        let file = self.workspace.file(uri);
        PublishDiagnosticsParams {
            uri: uri.clone(),
            version: file.as_ref().map(|file| file.buffer.version),
            diagnostics: file.as_ref().map(OpenFile::diagnostics).unwrap_or_default(),
        }
    }
}

fn introduction() -> Value {
    const WHOLE_TEXT: u8 = 1;
    json!({
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": { "openClose": true, "change": WHOLE_TEXT, "save": true },
            "completionProvider": { "triggerCharacters": ["$"] },
            "hoverProvider": true,
            "definitionProvider": true,
            "codeActionProvider": { "codeActionKinds": ["quickfix"] },
            "documentFormattingProvider": true,
        },
        "serverInfo": { "name": "sow", "version": env!("CARGO_PKG_VERSION") },
    })
}
