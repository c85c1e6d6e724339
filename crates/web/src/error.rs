//! What can go wrong before there is a game to show it in.

use wasm_bindgen::JsValue;
use wickmoor_quest::{PackError, Report};
use wickmoor_sim::{RecordingError, ReplayError, StartError};

/// Why the page's request could not be met. JavaScript catches it as its message.
#[derive(Debug, thiserror::Error)]
pub(crate) enum PageError {
    #[error(transparent)]
    Pack(#[from] PackError),
    #[error("{0}")]
    Quest(Report),
    #[error("its page does not say whose saves it uses; export it again")]
    NoIdentity,
    #[error(transparent)]
    Recording(#[from] RecordingError),
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(transparent)]
    Replay(#[from] ReplayError),
}

impl From<PageError> for JsValue {
    fn from(error: PageError) -> JsValue {
        JsValue::from_str(&error.to_string())
    }
}
