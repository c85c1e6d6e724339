//! Why a command could not be carried out.

use crate::output::OutputError;
use std::error::Error;
use std::path::{Path, PathBuf};
use wickmoor_base::files::FileError;
use wickmoor_editor::CreateError;
use wickmoor_game::{ScreenshotError, WindowError};
use wickmoor_quest::Report;
use wickmoor_sim::StartError;

/// Any failure of a command. Its words name the file and the cause.
#[derive(Debug, thiserror::Error)]
pub(crate) enum CommandError {
    /// The quest has errors.
    #[error(transparent)]
    Quest(#[from] Report),
    /// Something is wrong with what a file holds.
    #[error("{file}: {cause}")]
    Content { file: PathBuf, cause: Box<dyn Error + Send + Sync> },
    /// The arguments name something that the quest lacks.
    #[error(transparent)]
    Lookup(#[from] LookupError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Output(#[from] OutputError),
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(transparent)]
    Create(#[from] CreateError),
    #[error(transparent)]
    Open(#[from] wickmoor_editor::OpenError),
    #[error(transparent)]
    Window(#[from] WindowError),
    #[error(transparent)]
    EditorWindow(#[from] wickmoor_desktop::EditorWindowError),
    #[error(transparent)]
    Screenshot(#[from] ScreenshotError),
    #[error(transparent)]
    Share(#[from] wickmoor_share::ShareError),
    #[error(transparent)]
    LanguageServer(#[from] wickmoor_lsp::ServeError),
    #[error(transparent)]
    Language(#[from] wickmoor_translation::LanguageError),
    #[error("this program cannot find its own file ({0}); name it with --player")]
    OwnProgram(std::io::Error),
    /// A value given to `--set` breaks the quest.
    #[error("with {name} set to {value}:\n{report}")]
    Sweep { name: String, value: String, report: Report },
}

/// A name that the quest does not have.
#[derive(Debug, thiserror::Error)]
pub(crate) enum LookupError {
    #[error("the quest has no sound or tune `{0}`")]
    Sound(String),
    #[error("the quest has no `number \"{0}\"` for --set to change")]
    Number(String),
}

/// Names the file that an error is about.
pub(crate) trait InFile<T> {
    fn in_file(self, file: &Path) -> Result<T, CommandError>;
}

impl<T, Cause: Error + Send + Sync + 'static> InFile<T> for Result<T, Cause> {
    fn in_file(self, file: &Path) -> Result<T, CommandError> {
        self.map_err(|cause| CommandError::Content { file: file.to_owned(), cause: Box::new(cause) })
    }
}
