//! The game in a window of its own.

use crate::reloader::Reloader;
use eframe::egui::{Context, Ui, Visuals};
use eframe::{App, Frame};
use wickmoor_editor::{Editor, Project, Setup};
use wickmoor_game::Game;

/// The game as an application that follows edits to its files, and whose main menu leads to the editor.
pub struct Player {
    game: Game,
    setup: Setup,
    /// `None` for a quest that was not read from files that can be edited.
    reloader: Option<Reloader>,
    /// Once there is one, it has the window for good.
    editor: Option<Editor>,
}

impl Player {
    /// Wraps a game. `project` has the files that its quest was read from, if there are any.
    pub fn new(context: &Context, game: Game, setup: Setup, project: Option<Project>) -> Player {
        let reloader = project.map(|project| Reloader::new(context, &setup, project));
        Player { game: game.with_editor(), setup, reloader, editor: None }
    }

    /// The game that is being played.
    pub fn game(&self) -> &Game {
        &self.game
    }

    fn take_edits(&mut self) {
        let Some(reloader) = &mut self.reloader else { return };
        match reloader.poll() {
            Some(Ok(quest)) => self.game.reload(quest),
            Some(Err(error)) => self.game.show_reload_failure(error.to_string()),
            None => {}
        }
    }
}

impl App for Player {
    fn logic(&mut self, context: &Context, frame: &mut Frame) {
        if let Some(editor) = &mut self.editor {
            editor.logic(context, frame);
        }
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut Frame) {
        if let Some(editor) = &mut self.editor {
            editor.ui(ui, frame);
            return;
        }
        self.take_edits();
        self.game.ui(ui, frame);
        if let Some(audio) = self.game.leave_for_editor() {
            self.editor = Some(Editor::new(ui.ctx(), self.setup.clone(), audio));
        }
    }

    fn clear_color(&self, visuals: &Visuals) -> [f32; 4] {
        self.game.clear_color(visuals)
    }

    fn on_exit(&mut self) {
        self.game.on_exit();
    }
}
