//! The editor's window: the welcome page, or an open quest.

use crate::project::{OpenError, Project};
use crate::setup::Setup;
use crate::state::Closing;
use crate::theme;
use crate::welcome::Welcome;
use crate::workspace::Workspace;
use eframe::egui::{Context, Pos2, Ui, ViewportCommand, Visuals};
use std::path::Path;
use wickmoor_game::{Home, Pane, Session};
use wickmoor_quest::Source;
use wickmoor_view::Audio;

/// The window's title while no quest is open.
pub const EDITOR_TITLE: &str = "Wickmoor editor";

/// The editor, as an application for a window.
pub struct Editor {
    setup: Setup,
    /// It draws and sounds every game in the window, one at a time.
    pane: Pane,
    welcome: Welcome,
    workspace: Option<Workspace>,
}

impl Editor {
    /// Makes an editor that shows the welcome page. The world's renderer must have been installed in the window.
    pub fn new(context: &Context, setup: Setup, audio: Audio) -> Editor {
        theme::install(context);
        context.send_viewport_cmd(ViewportCommand::Title(EDITOR_TITLE.into()));
        let pane = Pane::new(audio, &Home::new(setup.files.clone(), setup.home.clone()));
        Editor { pane, welcome: Welcome::new(&setup), setup, workspace: None }
    }

    /// Opens a quest's folder or a lone map. A pack is not edited where it lies: the welcome page offers to unpack it.
    pub fn open(&mut self, context: &Context, path: &Path) -> Result<(), OpenError> {
        // Whatever cannot be read as a file is left for the project to open, or to explain.
        if let Ok(bytes) = wickmoor_quest::read_file(&*self.setup.files, path)
            && Source::is_pack(&bytes)
        {
            let source = Source::from_pack(&bytes).map_err(|cause| OpenError::Pack { path: path.to_owned(), cause })?;
            self.welcome.offer_to_unpack(path, source);
            return Ok(());
        }
        let project = Project::open(self.setup.files.clone(), path, &self.setup.game)?;
        self.welcome.remember(&self.setup, project.path());
        self.workspace = Some(Workspace::new(context, &self.setup, project));
        Ok(())
    }

    /// The project that is open, if one is.
    pub fn project(&self) -> Option<&Project> {
        self.workspace.as_ref().map(Workspace::project)
    }

    /// The game, while it is being played.
    pub fn session(&self) -> Option<&Session> {
        self.workspace.as_ref()?.session()
    }

    /// The game in which an ability or a dialogue was last previewed.
    pub fn previewed_session(&self) -> Option<&Session> {
        self.workspace.as_ref()?.previewed_session()
    }

    /// Returns once all background work is done. The next frame shows what came of it.
    pub fn wait(&mut self) {
        if let Some(workspace) = &mut self.workspace {
            workspace.wait();
        }
    }

    /// Where a point of the map, or of the game during play, was last drawn.
    pub fn position_in_window(&self, position_in_tiles: glam::Vec2) -> Option<Pos2> {
        Some(self.workspace.as_ref()?.position_in_window(position_in_tiles, &self.pane))
    }

    fn close_quest(&mut self, context: &Context, closing: Closing) {
        self.workspace = None;
        context.send_viewport_cmd(match closing {
            Closing::Window => ViewportCommand::Close,
            Closing::Quest => ViewportCommand::Title(EDITOR_TITLE.into()),
        });
        context.request_repaint();
    }
}

impl eframe::App for Editor {
    /// A window that is covered or minimised gets only this call, so a request to close is answered here.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        if let Some(workspace) = &mut self.workspace
            && context.input(|input| input.viewport().close_requested())
            && workspace.request_close(context)
        {
            self.workspace = None;
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        if let Some(workspace) = &mut self.workspace {
            if let Some(closing) = workspace.show(ui, &mut self.pane) {
                self.close_quest(ui.ctx(), closing);
            } else {
                workspace.update_window_title(ui.ctx(), EDITOR_TITLE);
            }
        } else if let Some(path) = self.welcome.show(ui, &self.setup, &mut self.pane) {
            if let Err(error) = self.open(ui.ctx(), &path) {
                self.welcome.show_error(&error);
            }
            ui.ctx().request_repaint();
        }
    }

    fn clear_color(&self, _: &Visuals) -> [f32; 4] {
        theme::DEEP.to_normalized_gamma_f32()
    }
}
