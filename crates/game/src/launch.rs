//! What a game is started from, and what can stop it from starting.

use crate::language::LanguageWishes;
use crate::session::Session;
use crate::storage::{Home, Identity};
use crate::ui::UiState;
use eframe::CreationContext;
use std::path::PathBuf;
use std::sync::Arc;
use wickmoor_quest::Quest;
use wickmoor_sim::{Start, StartError, World};

/// All that a game needs to start.
pub struct Launch {
    /// The quest to play.
    pub quest: Arc<Quest>,
    /// Whose saves it uses.
    pub identity: Identity,
    /// Where saves, settings and crash reports are kept.
    pub home: Home,
    /// What is known of the player's language, apart from the settings.
    pub languages: LanguageWishes,
    /// The seed of the first game that is begun. Each later game has the next number.
    pub seed: u64,
    /// A scene to go straight into, without the main menu and without touching any save.
    pub scene: Option<String>,
    /// Where to write a recording of play, among the home's files.
    pub record: Option<PathBuf>,
}

impl Launch {
    /// A new session of the scene that plays behind the main menu. The first scene keeps its story for the player.
    pub(crate) fn backdrop(&self) -> Result<Session, StartError> {
        let tables = self.quest.tables();
        let mut start = Start::scene(&tables[tables.backdrop].name, self.seed);
        start.skip_intro = true;
        if tables.backdrop == tables.start {
            return Ok(Session::from_world(self.quest.clone(), World::hushed(&self.quest, &start)?, self.seed));
        }
        Session::new(self.quest.clone(), &start)
    }
}

/// Why a game or a recording could not be shown.
#[derive(Debug, thiserror::Error)]
pub enum LaunchError {
    /// The window was opened without wgpu.
    #[error("there is no graphics adapter")]
    NoGraphicsAdapter,
    /// The world could not be made.
    #[error(transparent)]
    Start(#[from] StartError),
}

/// Readies a new window for drawing worlds and text.
pub(crate) fn prepare_window(context: &CreationContext) -> Result<UiState, LaunchError> {
    let render_state = context.wgpu_render_state.as_ref().ok_or(LaunchError::NoGraphicsAdapter)?;
    wickmoor_view::install_renderer(render_state);
    Ok(UiState::for_whole_window(&context.egui_ctx))
}
