//! Opening the game's window and the editor's.

use crate::local_site::LocalSite;
use crate::player::Player;
use eframe::CreationContext;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wickmoor_base::jobs::Runner;
use wickmoor_editor::{EDITOR_TITLE, Editor, OpenError, Project, Setup, Template};
use wickmoor_game::{Game, Launch, LaunchError, WindowError, WindowSpec, default_home, open_window};
use wickmoor_quest::Source;
use wickmoor_view::Audio;

const EDITOR_WINDOW_SIZE: [f32; 2] = [1440.0, 860.0];

/// Why the editor could not be opened.
#[derive(Debug, thiserror::Error)]
pub enum EditorWindowError {
    /// The quest or the map could not be opened, and this was found before there was a window.
    #[error(transparent)]
    Open(#[from] OpenError),
    /// The window could not be opened, or the editor could not start in it.
    #[error(transparent)]
    Window(#[from] WindowError),
}

/// Why the editor could not start in a window that had opened.
#[derive(Debug, thiserror::Error)]
enum StartError {
    #[error("there is no graphics adapter")]
    NoAdapter,
    #[error(transparent)]
    Open(#[from] OpenError),
}

/// The editor's surroundings on this computer: its disk, its threads, the user's data folder and the current folder.
///
/// `game` is the built-in game, and `templates` are what a new quest can begin as.
pub fn setup(game: Arc<Source>, templates: Vec<Template>) -> Setup {
    let home = default_home();
    // If the current folder has been deleted, the welcome page begins in none, and the maker types another.
    let working_folder = std::env::current_dir().unwrap_or_else(|_| PathBuf::new());
    Setup {
        files: home.files,
        runner: Runner::Thread,
        prover: Some(Arc::new(wickmoor_editor::prove)),
        home: home.folder,
        working_folder,
        game,
        templates,
        web_player_folders: web_player_folders(),
        // Without it, Share does not offer to make a program.
        own_program: std::env::current_exe().ok(),
        site_viewer: Some(Arc::new(LocalSite::default())),
    }
}

/// Where the web player is looked for: beside the program, as in a release archive, and where `scripts/web` leaves it.
pub fn web_player_folders() -> Vec<PathBuf> {
    let mut folders = Vec::new();
    if let Ok(program) = std::env::current_exe().and_then(|path| path.canonicalize()) {
        folders.push(program.with_file_name("web-player"));
    }
    folders.push(wickmoor_game::data_folder().join("web-player"));
    folders
}

/// Plays a quest in a window, and returns when that is closed.
///
/// `project` has the files that the quest was read from, unless it is a pack. Edits to them reach the running game.
pub fn play(launch: Launch, setup: Setup, project: Option<Project>) -> Result<(), WindowError> {
    let quest = launch.quest.clone();
    open_window(&WindowSpec::of_quest(quest.tables()), |context, audio| -> Result<Player, LaunchError> {
        let game = Game::new(context, launch, audio)?.with_devices();
        Ok(Player::new(&context.egui_ctx, game, setup, project))
    })
}

/// Plays a quest in a window that is not Wickmoor's and has no way to the editor, and returns when that is closed.
pub fn play_alone(launch: Launch) -> Result<(), WindowError> {
    let quest = launch.quest.clone();
    let identity = launch.identity.clone();
    let spec = WindowSpec { app_id: identity.as_str(), ..WindowSpec::of_quest(quest.tables()) };
    open_window(&spec, |context, audio| Game::new(context, launch, audio).map(Game::with_devices))
}

/// Opens the editor in a window, and returns when that is closed.
///
/// `path` is a quest's folder, a pack, a lone map or a grid to be begun. With none, the welcome page is shown.
pub fn edit(setup: Setup, path: Option<&Path>) -> Result<(), EditorWindowError> {
    // A mistyped path is reported before a window opens.
    if let Some(path) = path
        && !setup.files.exists(path)
    {
        Project::open(setup.files.clone(), path, &setup.game)?;
    }
    let spec = WindowSpec { size: EDITOR_WINDOW_SIZE, ..WindowSpec::titled(EDITOR_TITLE) };
    open_window(&spec, |context, audio| start_editor(context, audio, setup, path))?;
    Ok(())
}

fn start_editor(
    context: &CreationContext,
    audio: Audio,
    setup: Setup,
    path: Option<&Path>,
) -> Result<Editor, StartError> {
    wickmoor_view::install_renderer(context.wgpu_render_state.as_ref().ok_or(StartError::NoAdapter)?);
    let mut editor = Editor::new(&context.egui_ctx, setup, audio);
    if let Some(path) = path {
        editor.open(&context.egui_ctx, path)?;
    }
    Ok(editor)
}
