//! The requests that the server answers.

use super::Server;
use crate::error::RequestError;
use crate::open_quest::OpenQuest;
use crate::{diagnostics, names, outline, typing};
use gen_lsp_types::{
    CodeActionParams, DocumentSymbolParams, Position, ReferenceParams, RenameParams, TextDocumentPositionParams,
};
use serde::Serialize;
use serde_json::{Value, from_value, json, to_value};

/// The protocol's number for sending all of a file at each change.
const WHOLE_TEXTS: u8 = 1;

/// What the server tells the client that it can do.
pub(super) fn capabilities() -> Value {
    json!({
        "textDocumentSync": { "openClose": true, "change": WHOLE_TEXTS },
        "completionProvider": { "triggerCharacters": ["\"", "=", "(", ".", "#"] },
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "renameProvider": { "prepareProvider": true },
        "documentSymbolProvider": true,
        "codeActionProvider": { "codeActionKinds": ["quickfix"] },
    })
}

impl Server {
    /// The answer to a request. It is null for a file that is in no open quest.
    pub(super) fn work_out(&mut self, method: &str, parameters: Value) -> Result<Value, RequestError> {
        if self.is_shut_down {
            return Err(RequestError::ShutDown);
        }
        match method {
            "shutdown" => {
                self.is_shut_down = true;
                Ok(Value::Null)
            }
            "textDocument/completion" => {
                self.at(from_value(parameters)?, |quest, file, at| Ok(typing::complete(quest, file, at)))
            }
            "textDocument/hover" => {
                self.at(from_value(parameters)?, |quest, file, at| Ok(typing::hover(quest, file, at)))
            }
            "textDocument/definition" => {
                self.at(from_value(parameters)?, |quest, file, at| Ok(names::definitions(quest, file, at)))
            }
            "textDocument/prepareRename" => {
                self.at(from_value(parameters)?, |quest, file, at| Ok(names::name_to_rename(quest, file, at)))
            }
            "textDocument/references" => {
                let ReferenceParams { text_document_position_params: place, context, .. } = from_value(parameters)?;
                self.at(place, |quest, file, at| Ok(names::references(quest, file, at, context.include_declaration)))
            }
            "textDocument/rename" => {
                let RenameParams { text_document_position_params: place, new_name, .. } = from_value(parameters)?;
                self.at(place, |quest, file, at| Ok(names::rename(quest, file, at, &new_name)?))
            }
            "textDocument/codeAction" => {
                let CodeActionParams { text_document, range, .. } = from_value(parameters)?;
                let found = self.find(&text_document.uri);
                Ok(to_value(found.map(|(quest, file)| diagnostics::quick_fixes(quest, &file, range)))?)
            }
            "textDocument/documentSymbol" => {
                let DocumentSymbolParams { text_document, .. } = from_value(parameters)?;
                let found = self.find(&text_document.uri);
                Ok(to_value(found.map(|(quest, file)| outline::symbols_of_file(quest, &file)))?)
            }
            _ => Err(RequestError::UnknownMethod(method.to_owned())),
        }
    }

    /// Answers a request about a position in a file.
    fn at<Answer: Serialize>(
        &mut self,
        place: TextDocumentPositionParams,
        answer: impl FnOnce(&mut OpenQuest, &str, Position) -> Result<Answer, RequestError>,
    ) -> Result<Value, RequestError> {
        let Some((quest, file)) = self.find(&place.text_document.uri) else { return Ok(Value::Null) };
        Ok(to_value(answer(quest, &file, place.position)?)?)
    }
}
