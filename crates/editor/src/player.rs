//! The game in a window of its own, which follows edits to its files and leads to the editor.

use crate::project::{Project, Watch};
use crate::worker::Worker;
use crate::{Editor, Setup};
use eframe::egui::{self, Context};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use wickmoor_game::Game;
use wickmoor_quest::Quest;

/// Errors past this many would cover the game.
const SHOWN_ERRORS: usize = 2;

/// The folders to watch, and the quest if it has changed.
type Reloaded = (BTreeSet<(PathBuf, bool)>, Option<Result<Arc<Quest>, String>>);

pub struct Player {
    game: Game,
    setup: Setup,
    files: Option<(Watch, Worker<(), Reloaded>)>,
    editor: Option<Editor>,
}

fn reload(project: &mut Project, setup: &Setup, seen: &mut u64) -> Option<Result<Arc<Quest>, String>> {
    if let Err(why) = project.rescan() {
        *seen = 0;
        return Some(Err(why));
    }
    (std::mem::replace(seen, project.revision()) != project.revision()).then(|| {
        Quest::new(project.source().clone().borrowing_from(&setup.game)).map(Arc::new).map_err(|report| {
            let lines =
                report.errors.iter().take(SHOWN_ERRORS).map(|it| format!("{}:{}: {}\n", it.file, it.line, it.message));
            lines.collect::<String>() + "The last good version is still running."
        })
    })
}

impl Player {
    /// `project` holds the files that the game's quest was read from, if it has any.
    pub fn new(ctx: &Context, game: Game, setup: Setup, project: Option<Project>) -> Player {
        let files = project.map(|mut project| {
            let (mut watch, mut seen, setup) = (Watch::new(ctx), project.revision(), setup.clone());
            watch.cover(project.folders());
            let work = move |()| {
                let quest = reload(&mut project, &setup, &mut seen);
                (project.folders(), quest)
            };
            (watch, Worker::new(ctx, work))
        });
        Player { game: game.with_editor(), setup, files, editor: None }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }
}

impl eframe::App for Player {
    fn logic(&mut self, ctx: &Context, frame: &mut eframe::Frame) {
        if let Some(editor) = &mut self.editor {
            editor.logic(ctx, frame);
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        if let Some(editor) = &mut self.editor {
            return editor.ui(ui, frame);
        }
        if let Some((watch, worker)) = &mut self.files {
            // One at a time, so that no answer is passed over.
            match worker.poll() {
                Some(Ok((folders, quest))) => {
                    watch.cover(folders);
                    if let Some(quest) = quest {
                        self.game.reload(quest);
                    }
                }
                Some(Err(crash)) => self.game.reload(Err(format!("{crash} The last good version is still running."))),
                None => {}
            }
            if !worker.is_busy() && watch.is_due(ui.ctx()) {
                worker.send(());
            }
        }
        self.game.ui(ui, frame);
        self.editor = self.game.leave_for_editor().map(|audio| Editor::new(ui.ctx(), self.setup.clone(), audio));
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        self.game.clear_color(visuals)
    }

    fn on_exit(&mut self) {
        self.game.on_exit();
    }
}
