//! The language server. It answers one message at a time, checking the file afresh for each.

mod completion;
mod diagnostics;
mod frames;
mod hover;
mod symbols;
mod text;
mod uri;
mod workspace;

use std::{
    io::{self, BufRead, Write},
    panic::{AssertUnwindSafe, catch_unwind},
};

use gen_lsp_types::{
    CodeActionParams, DidChangeTextDocumentParams, DidOpenTextDocumentParams, PublishDiagnosticsParams,
    TextDocumentIdentifier, TextDocumentPositionParams, TextEdit, Uri,
};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde::Deserialize;
use serde_json::{Value, from_value, json};
use workspace::{Analysis, Workspace};

/// Serves an editor until it says `exit` or hangs up. False if it said `exit` before `shutdown`.
pub fn serve(input: &mut impl BufRead, output: &mut impl Write) -> io::Result<bool> {
    let mut server = Server::default();
    while let Some(frame) = frames::read(input)? {
        match frame {
            Ok(Message::Request(request)) => Message::from(server.respond(request)).write(output)?,
            Ok(Message::Notification(notice)) if notice.method == "exit" => return Ok(server.is_shut_down),
            Ok(Message::Notification(notice)) => {
                let published = catch_unwind(AssertUnwindSafe(|| server.take_note(notice)));
                for params in published.ok().and_then(Result::ok).unwrap_or_default() {
                    let notice = Notification::new("textDocument/publishDiagnostics".into(), params);
                    Message::from(notice).write(output)?;
                }
            }
            Ok(Message::Response(_)) => {}
            Err(refusal) => refusal.write(output)?,
        }
    }
    Ok(true)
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
            "textDocument/completion" => json!(self.at(params, completion::complete)?),
            "textDocument/hover" => json!(self.at(params, hover::hover)?),
            "textDocument/definition" => json!(self.at(params, symbols::definition)?),
            "textDocument/codeAction" => {
                let CodeActionParams { text_document, range, .. } = from_value(params)?;
                json!(
                    self.workspace
                        .analyse(&text_document.uri)
                        .map(|file| diagnostics::quick_fixes(&file, range))
                )
            }
            "textDocument/formatting" => {
                json!(self.formatting(&from_value::<AboutFile>(params)?.text_document.uri))
            }
            _ => return Ok(None),
        }))
    }

    /// Asks a question about one place in an open file.
    fn at<T>(&self, params: Value, ask: impl Fn(&Analysis, usize) -> T) -> serde_json::Result<Option<T>> {
        let TextDocumentPositionParams { text_document, position } = from_value(params)?;
        Ok(self
            .workspace
            .analyse(&text_document.uri)
            .map(|file| ask(&file, file.buffer.text.offset(position))))
    }

    fn formatting(&self, uri: &Uri) -> Option<Vec<TextEdit>> {
        let buffer = self.workspace.buffer(uri)?;
        let source = buffer.source.as_ref().ok()?;
        let formatted = crate::format::format(source).ok()?;
        Some((formatted != source.text).then(|| buffer.text.replacement(&formatted)).into_iter().collect())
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
        let file = self.workspace.analyse(uri);
        PublishDiagnosticsParams {
            uri: uri.clone(),
            version: file.as_ref().map(|file| file.buffer.version),
            diagnostics: file.as_ref().map(diagnostics::all).unwrap_or_default(),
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
