//! The language server: the protocol around `editor`. It answers one message at a time, checking the file afresh for each.

mod answers;
pub mod command;
mod messages;
mod text;
mod uri;
mod workspace;

use std::{
    io::{self, BufRead, Write},
    panic::{AssertUnwindSafe, catch_unwind},
};

use gen_lsp_types::{
    CodeActionParams, DidOpenTextDocumentParams, Position, PublishDiagnosticsParams, TextDocumentIdentifier,
    TextDocumentPositionParams, Uri, VersionedTextDocumentIdentifier,
};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use messages::Incoming;
use serde::Deserialize;
use serde_json::{Value, from_value, json};
use text::Text;
use workspace::{Change, OpenFile, Workspace};

/// Serves an editor until it says `exit` or hangs up. False if it said `exit` before `shutdown`.
///
/// An error of the kind `InvalidData` says that the input does not follow the protocol.
pub fn serve(input: &mut impl BufRead, output: &mut impl Write) -> io::Result<bool> {
    let mut server = Server::default();
    loop {
        let outgoing = match messages::read(input)? {
            Incoming::Message(Message::Request(request)) => vec![server.respond(request).into()],
            Incoming::Message(Message::Notification(notice)) if notice.method == "exit" => {
                return Ok(server.is_shut_down);
            }
            Incoming::Message(Message::Notification(notice)) => server.follow(notice),
            Incoming::Message(Message::Response(_)) => Vec::new(),
            Incoming::Unreadable => {
                messages::refuse(output)?;
                server.lose_track(None)
            }
            Incoming::End => return Ok(true),
        };
        outgoing.iter().try_for_each(|message| message.write(output))?;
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

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Changed {
    text_document: VersionedTextDocumentIdentifier,
    content_changes: Vec<Change>,
}

fn file_named(params: &Value) -> Option<Uri> {
    AboutFile::deserialize(params).ok().map(|params| params.text_document.uri)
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
            _ if self.would_edit_stale_text(method, &params) => Value::Null,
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

    /// Whether the request would have its answer edit a text that may be out of date.
    fn would_edit_stale_text(&self, method: &str, params: &Value) -> bool {
        let edits = ["textDocument/completion", "textDocument/codeAction", "textDocument/formatting"];
        edits.contains(&method)
            && file_named(params)
                .is_some_and(|uri| self.workspace.file(&uri).is_some_and(|file| file.buffer.is_stale))
    }

    fn follow(&mut self, Notification { method, params }: Notification) -> Vec<Message> {
        let file = file_named(&params);
        match catch_unwind(AssertUnwindSafe(|| self.take_note(&method, params))) {
            Ok(Some(published)) => {
                let notice =
                    |params| Notification::new("textDocument/publishDiagnostics".into(), params).into();
                published.into_iter().map(notice).collect()
            }
            _ => self.lose_track(file.as_ref()),
        }
    }

    /// A change has been lost: to this file, or with `None` to any. The user is told once.
    fn lose_track(&mut self, file: Option<&Uri>) -> Vec<Message> {
        const WARNING: u8 = 2;
        let message = "sow could not read a change, perhaps for half a character in the text. \
                       It will not format, fix or complete a file until it can read that file's next change.";
        let notice =
            Notification::new("window/showMessage".into(), json!({ "type": WARNING, "message": message }));
        if self.workspace.distrust(file) { vec![notice.into()] } else { Vec::new() }
    }

    /// Follows a change to a file, and gives the diagnostics that may have changed with it. `None` if it cannot.
    fn take_note(&mut self, method: &str, params: Value) -> Option<Vec<PublishDiagnosticsParams>> {
        let changed = match method {
            _ if !self.is_initialized => return Some(Vec::new()),
            "textDocument/didOpen" => {
                let file = from_value::<DidOpenTextDocumentParams>(params).ok()?.text_document;
                self.workspace.open(&file.uri, file.version, Text::new(file.text));
                Some(file.uri)
            }
            "textDocument/didChange" => {
                let Changed { text_document, content_changes } = from_value(params).ok()?;
                let uri = text_document.text_document_identifier.uri;
                self.workspace.change(&uri, text_document.version, content_changes).then_some(())?;
                Some(uri)
            }
            "textDocument/didClose" => {
                let uri = file_named(&params)?;
                self.workspace.close(&uri);
                Some(uri)
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => None,
            _ => return Some(Vec::new()),
        };
        let children = self.workspace.children().filter(|&child| Some(child) != changed.as_ref());
        Some(changed.iter().chain(children).map(|uri| self.publication(uri)).collect())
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
