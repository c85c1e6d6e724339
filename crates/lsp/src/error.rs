//! What can go wrong with the server, and with one request.

use lsp_server::{ErrorCode, ProtocolError};
use wickmoor_analysis::RenameError;
use wickmoor_base::jobs::Crash;

/// Why the server stopped before it was asked to.
#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    /// The client did not begin as the protocol says.
    #[error("this is a language server, for a text editor to run; see docs/text-editors.md ({0})")]
    Protocol(#[from] ProtocolError),
    /// What came on standard input is no message of the protocol, or the answer could not be written.
    #[error("cannot talk with the text editor: {0}")]
    Transport(#[from] std::io::Error),
    /// The client went away, or said `exit`, without `shutdown`.
    #[error("the text editor left without shutting the server down")]
    NoShutdown,
}

/// Why one request has no answer.
#[derive(Debug, thiserror::Error)]
pub(crate) enum RequestError {
    #[error("there is no method `{0}`")]
    UnknownMethod(String),
    #[error(transparent)]
    Parameters(#[from] serde_json::Error),
    #[error("the server has been shut down")]
    ShutDown,
    #[error("Nothing was renamed: {0}.")]
    Rename(#[from] RenameError),
    #[error(transparent)]
    Crash(#[from] Crash),
}

impl RequestError {
    pub(crate) fn code(&self) -> ErrorCode {
        match self {
            RequestError::UnknownMethod(_) => ErrorCode::MethodNotFound,
            RequestError::Parameters(_) => ErrorCode::InvalidParams,
            RequestError::ShutDown => ErrorCode::InvalidRequest,
            RequestError::Rename(_) => ErrorCode::RequestFailed,
            RequestError::Crash(_) => ErrorCode::InternalError,
        }
    }
}
