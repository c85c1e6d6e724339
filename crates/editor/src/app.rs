//! The editor's window: the welcome page, or a quest.

use crate::project::Project;
use crate::welcome::Welcome;
use crate::workspace::Workspace;
use eframe::egui::{self, Context};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wickmoor_game::{Pane, Session};
use wickmoor_quest::Source;
use wickmoor_view::Audio;

#[derive(Clone)]
pub struct Setup {
    /// Where settings, recent quests and unsaved work are kept.
    pub home: PathBuf,
    /// The built-in game, and what a new quest begins as.
    pub game: Arc<Source>,
    pub starter: Arc<Source>,
}

pub struct Editor {
    setup: Setup,
    pane: Pane,
    welcome: Welcome,
    workspace: Option<Workspace>,
}

impl Editor {
    /// The world's renderer must have been installed.
    pub fn new(ctx: &Context, setup: Setup, audio: Audio) -> Editor {
        crate::theme::install(ctx);
        ctx.send_viewport_cmd(egui::ViewportCommand::Title("Wickmoor editor".into()));
        Editor { pane: Pane::new(audio, &setup.home), welcome: Welcome::new(&setup), setup, workspace: None }
    }

    /// A pack is not edited where it lies: the welcome page offers to unpack it.
    pub fn open(&mut self, ctx: &Context, path: &Path) -> Result<(), String> {
        if let Some(pack) = wickmoor_quest::read_file(path).ok().filter(|bytes| bytes.starts_with(b"WICKPACK")) {
            let source = Source::from_pack(&pack).map_err(|why| format!("{}: {why}", path.display()))?;
            self.welcome.offer(path, source);
            return Ok(());
        }
        let project = Project::open(path, &self.setup.game)?;
        self.welcome.remember(&self.setup, project.path());
        self.workspace = Some(Workspace::new(ctx, &self.setup, project));
        Ok(())
    }

    pub fn project(&self) -> Option<&Project> {
        self.workspace.as_ref().map(Workspace::project)
    }

    /// The game, while it is being played.
    pub fn session(&self) -> Option<&Session> {
        self.workspace.as_ref()?.session()
    }

    /// Returns once nothing is being worked out on another thread.
    pub fn wait(&mut self) {
        self.workspace.iter_mut().for_each(Workspace::wait);
    }

    /// Where a point of the map was last drawn.
    pub fn in_window(&self, at: glam::Vec2) -> Option<egui::Pos2> {
        Some(self.workspace.as_ref()?.in_window(at, &self.pane))
    }
}

impl eframe::App for Editor {
    /// A window that is covered or minimised gets only this.
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        if let Some(workspace) = &mut self.workspace
            && ctx.input(|input| input.viewport().close_requested())
            && workspace.request_close(ctx)
        {
            self.workspace = None;
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        if let Some(workspace) = &mut self.workspace {
            if !workspace.show(ui, &mut self.pane) {
                self.workspace = None;
                ui.ctx().request_repaint();
            }
        } else if let Some(path) = self.welcome.show(ui, &self.setup, &mut self.pane) {
            self.welcome.error = self.open(ui.ctx(), &path).err();
            ui.ctx().request_repaint();
        }
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        crate::theme::DEEP.to_normalized_gamma_f32()
    }
}
