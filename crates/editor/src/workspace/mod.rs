//! One open quest: the `bars` above and below, the list of `problems`, and the tab between them.
//!
//! A frame takes in news from the disk, `checking` and `proofs`, shows everything, asks any of the `prompts`, and then
//! hands what has changed to `checking` and to `recovery`. [`Workspace::show`] has that order.

mod bars;
mod checking;
mod navigation;
mod problems;
mod prompts;
mod proofs;
mod recovery;

use crate::behaviour::BehaviourEditor;

use crate::declare::NewName;
use crate::import::Importer;
use crate::map::MapEditor;
use crate::play::{BotWindow, LoadedWitness, Play, StartingPoint};
use crate::project::Project;
use crate::proof::Proving;
use crate::setup::Setup;
use crate::share::Sharing;
use crate::state::{Closing, Destination, EditorState, Prompt};
use crate::text::TextEditor;
use crate::watch::FileWatch;
use crate::widgets::{self, consume_key, consume_key_presses};
use crate::world::{self, WorldView};
use bars::{Command, Tab};
use checking::{Checked, Checker};
use eframe::egui::{Context, Key, Modifiers, Panel, Popup, Pos2, Ui, ViewportCommand};
use prompts::FollowUp;
use recovery::Recovery;
use wickmoor_analysis::Problem;
use wickmoor_base::jobs::Worker;
use wickmoor_game::{Pane, Session};

const PROBLEM_LIST_HEIGHT: f32 = 74.0;

/// An open quest, with everything that shows and changes it.
pub(crate) struct Workspace {
    editor: EditorState,
    checker: Checker,
    /// What the last check found. The editor's own list has the prover's findings too.
    checked_problems: Vec<Problem>,
    proving: Option<Proving>,
    witness_loader: Worker<LoadedWitness>,
    /// Whether a witness is to be shown as soon as it is loaded.
    is_witness_pending: bool,
    watch: FileWatch,
    recovery: Recovery,
    tab: Tab,
    map: MapEditor,
    world: WorldView,
    behaviour: BehaviourEditor,
    text: TextEditor,
    play: Option<Play>,
    /// Whether play is to begin as soon as the last edit has been checked.
    is_play_pending: bool,
    bot: BotWindow,
    importer: Importer,
    sharing: Sharing,
    /// Whether a field had the keyboard in the frame before.
    was_typing: bool,
    window_title: String,
}

impl Workspace {
    /// Checks the project before it returns. One that cannot run opens on its first error.
    pub(crate) fn new(context: &Context, setup: &Setup, project: Project) -> Workspace {
        let mut editor = EditorState::new(project, setup.game.clone());
        let checked = checking::check_now(&editor);
        editor.is_quest_current = checked.quest.is_some();
        editor.quest = checked.quest;
        editor.problems = checked.problems;
        if editor.quest.is_none() {
            editor.destination = editor.problems.first().map(Destination::text_of_problem);
        }
        let recovery = Recovery::new(context, setup, &editor.project);
        match recovery.left_over(&editor.project) {
            Ok(work) => editor.prompt = work.map(Prompt::Restore),
            Err(error) => editor.show_error(error),
        }
        let mut workspace = Workspace {
            checker: Checker::new(context, setup, &editor),
            checked_problems: editor.problems.clone(),
            proving: Proving::new(context, setup, &editor),
            witness_loader: setup.new_worker(context),
            is_witness_pending: false,
            watch: FileWatch::new(context, setup.files.clone(), editor.project.folders_to_watch()),
            recovery,
            tab: Tab::Map,
            map: MapEditor::default(),
            world: WorldView::default(),
            behaviour: BehaviourEditor::new(context, setup, &editor.project.outlines()),
            text: TextEditor::default(),
            play: None,
            is_play_pending: false,
            bot: BotWindow::new(context, setup),
            importer: Importer::new(setup),
            sharing: Sharing::new(context, setup, &editor.project.path()),
            was_typing: false,
            window_title: String::new(),
            editor,
        };
        workspace.update_proof(context, true);
        workspace
    }

    pub(crate) fn project(&self) -> &Project {
        &self.editor.project
    }

    pub(crate) fn session(&self) -> Option<&Session> {
        self.play.as_ref().map(Play::session)
    }

    pub(crate) fn previewed_session(&self) -> Option<&Session> {
        self.behaviour.previewed_session()
    }

    /// Returns once all background work is done.
    pub(crate) fn wait(&mut self) {
        self.checker.wait();
        self.recovery.wait();
        if let Some(proving) = &mut self.proving {
            proving.wait();
        }
        self.witness_loader.wait();
        self.bot.wait();
        self.sharing.wait();
        self.behaviour.wait();
    }

    /// Where a point of the map, or of the game during play, was last drawn.
    pub(crate) fn position_in_window(&self, position_in_tiles: glam::Vec2, pane: &Pane) -> Pos2 {
        match self.session() {
            Some(session) => pane.position_in_window(session, position_in_tiles),
            None => self.map.position_in_window(position_in_tiles),
        }
    }

    /// Shows one frame. Returns what is to be closed, once the workspace is finished with.
    pub(crate) fn show(&mut self, ui: &mut Ui, pane: &mut Pane) -> Option<Closing> {
        self.take_changes_on_disk();
        let checked = self.checker.poll();
        let is_newly_checked = checked.is_some();
        if let Some(checked) = checked {
            self.take_checked(checked, pane);
        }
        if self.is_play_pending && !self.checker.is_busy() {
            self.start_play(pane);
        }
        self.handle_shortcuts(ui, pane);
        self.update_proof(ui.ctx(), is_newly_checked);
        self.take_loaded_witness(pane);
        let command = self.show_bars(ui, pane);
        self.go_to_destination();
        self.show_tab(ui, pane);
        self.bot.show(ui);
        self.show_dialogs(ui);
        self.listen(ui.ctx(), pane);
        if let Some(request) = self.proving.as_mut().and_then(|proving| proving.show_window(ui)) {
            self.load_witness(request);
        }
        // This comes after the panels, so that it saves all that this frame has done.
        if self.editor.prompt.is_none() && consume_key(ui, Modifiers::COMMAND, Key::S) {
            self.save();
        }
        let mut follow_up = prompts::show(ui, &mut self.editor);
        // This comes after the prompts, so that the click which asks the question cannot also answer it.
        if let Some(Command::Close) = command {
            if self.editor.project.has_unsaved_work() {
                self.editor.prompt = Some(Prompt::SaveBeforeClosing(Closing::Quest));
            } else {
                follow_up = Some(FollowUp::Close(Closing::Quest));
            }
        }
        self.start_background_work(ui.ctx());
        self.follow_up(follow_up?, pane)
    }

    fn show_dialogs(&mut self, ui: &Ui) {
        self.sharing.show(ui, &self.editor, self.checker.is_up_to_date(&self.editor));
        self.importer.show(ui, &mut self.editor);
        NewName::show(ui, &mut self.editor);
    }

    /// Plays what a play button has asked for. The game has the loudspeakers while it runs.
    fn listen(&mut self, context: &Context, pane: &mut Pane) {
        let is_asked_for = self.editor.listening.is_asked_for();
        if self.play.is_some() {
            self.editor.listening = Default::default();
            if is_asked_for {
                self.editor.show_message("Stop the game to listen to that.");
            }
            return;
        }
        if is_asked_for && let Some(error) = pane.audio().startup_error() {
            self.editor.show_error(format!("No sound device was found when the editor opened: {error}"));
        }
        self.editor.listening.update(context, pane.audio());
    }

    fn follow_up(&mut self, follow_up: FollowUp, pane: &mut Pane) -> Option<Closing> {
        self.recovery.discard();
        let FollowUp::Close(closing) = follow_up else { return None };
        self.stop_play(pane);
        pane.reset();
        Some(closing)
    }

    /// Returns whether the window may close. If work is unsaved, the window is brought to the front to ask first.
    pub(crate) fn request_close(&mut self, context: &Context) -> bool {
        // Work that has not been restored yet is left for the next time.
        if matches!(self.editor.prompt, Some(Prompt::Restore(_))) {
            return true;
        }
        if !self.editor.project.has_unsaved_work() {
            self.recovery.discard();
            return true;
        }
        self.editor.prompt = Some(Prompt::SaveBeforeClosing(Closing::Window));
        context.send_viewport_cmd(ViewportCommand::CancelClose);
        context.send_viewport_cmd(ViewportCommand::Minimized(false));
        context.send_viewport_cmd(ViewportCommand::Focus);
        false
    }

    /// Names the window after the project, with a dot while that has unsaved work.
    pub(crate) fn update_window_title(&mut self, context: &Context, program_name: &str) {
        let mark = if self.editor.project.has_unsaved_work() { "• " } else { "" };
        let title = format!("{mark}{} - {program_name}", bars::project_name(&self.editor.project));
        if title != self.window_title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.window_title = title;
        }
    }

    fn take_changes_on_disk(&mut self) {
        if !self.watch.take_due() {
            return;
        }
        let revision_before = self.editor.project.revision();
        if let Err(error) = self.editor.project.rescan() {
            self.editor.show_error(error);
        } else if self.editor.project.revision() != revision_before {
            self.editor.show_message("Took in changes made on disk.");
        }
        self.watch.set_folders(self.editor.project.folders_to_watch());
    }

    /// Takes the checker's answer. If the quest cannot run, the last version that could stays in use.
    fn take_checked(&mut self, checked: Checked, pane: &mut Pane) {
        self.checked_problems = checked.problems;
        self.editor.problems = self.checked_problems.clone();
        self.editor.is_quest_current = checked.quest.is_some();
        let Some(quest) = checked.quest else { return };
        if let Some(old) = &self.editor.quest {
            self.editor.thumbnails.reload(old.tables(), quest.tables());
            self.map.reload(old.tables(), quest.tables());
        }
        if let Some(play) = &mut self.play {
            play.reload(quest.clone(), pane);
        }
        self.editor.quest = Some(quest);
    }

    fn start_background_work(&mut self, context: &Context) {
        let has_changed = self.checker.start_if_changed(&self.editor);
        if let Err(error) = self.recovery.update(&self.editor.project) {
            self.editor.show_error(format!("No copy of your unsaved work can be kept. {error}"));
        }
        if has_changed || self.editor.destination.is_some() || self.is_play_pending {
            context.request_repaint();
        }
    }

    fn handle_shortcuts(&mut self, ui: &Ui, pane: &mut Pane) {
        // Esc has already taken the focus from a field by the time that it is heard of here.
        let is_typing = ui.ctx().text_edit_focused();
        let is_escape_for_field = is_typing || self.was_typing;
        self.was_typing = is_typing;
        if widgets::is_dialog_open(ui) {
            return;
        }
        // Undo and redo are taken from any text field too, so that there is one history.
        for (modifiers, key, command) in [
            (Modifiers::COMMAND | Modifiers::SHIFT, Key::Z, Command::Redo),
            (Modifiers::COMMAND, Key::Y, Command::Redo),
            (Modifiers::COMMAND, Key::Z, Command::Undo),
        ] {
            for _ in 0..consume_key_presses(ui, modifiers, key) {
                self.run(ui, command, pane);
            }
        }
        if consume_key(ui, Modifiers::NONE, Key::F5) {
            self.run(ui, Command::Play, pane);
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        let is_escape_for_play = self.play.is_some() && !Popup::is_any_open(ui.ctx()) && !is_escape_for_field;
        if is_escape_for_play && consume_key(ui, Modifiers::NONE, Key::Escape) {
            self.run(ui, Command::Stop, pane);
        }
    }

    /// Shows the bars and the problems. Runs the command that is clicked, and returns it.
    fn show_bars(&mut self, ui: &mut Ui, pane: &mut Pane) -> Option<Command> {
        let is_playing = self.play.is_some();
        let top_bar =
            Panel::top("bar").show(ui, |ui| bars::show_top_bar(ui, &self.editor.project, self.tab, is_playing));
        if let Some(command) = top_bar.inner {
            self.run(ui, command, pane);
        }
        let hint = match self.tab {
            Tab::Map if !is_playing => self.map.hint(&self.editor),
            Tab::World if !is_playing => world::HINT.to_owned(),
            _ => String::new(),
        };
        Panel::bottom("status").show(ui, |ui| bars::show_status_bar(ui, &self.editor, self.proving.as_mut(), &hint));
        if !self.editor.problems.is_empty() || self.is_reconsidering_proof() {
            let is_up_to_date = self.checker.is_up_to_date(&self.editor);
            let panel = Panel::bottom("problems").resizable(false).exact_size(PROBLEM_LIST_HEIGHT);
            panel.show(ui, |ui| problems::show(ui, &mut self.editor, is_up_to_date));
        }
        top_bar.inner
    }

    fn show_tab(&mut self, ui: &mut Ui, pane: &mut Pane) {
        if let Some(play) = &mut self.play {
            play.update(ui, &mut self.editor, pane);
        }
        match self.tab {
            Tab::Map => self.map.show(ui, &mut self.editor, self.play.as_mut(), pane),
            Tab::World if self.play.is_none() => self.world.show(ui, &mut self.editor),
            Tab::World => self.map.show(ui, &mut self.editor, self.play.as_mut(), pane),
            Tab::Behaviour => self.behaviour.show(ui, &mut self.editor, self.play.as_mut(), pane),
            Tab::Text => self.text.show(ui, &mut self.editor, self.play.as_mut(), pane),
        }
    }

    fn run(&mut self, ui: &Ui, command: Command, pane: &mut Pane) {
        match command {
            // It waits for the end of the frame.
            Command::Close => {}
            Command::ShowTab(tab) => {
                if self.tab == Tab::Behaviour && tab == Tab::Text {
                    self.editor.destination = self.behaviour.selection_as_text(&self.editor.project.outlines());
                }
                self.editor.listening.stop();
                self.tab = tab;
            }
            Command::Undo => self.move_in_history(ui, Project::undo, "Undid"),
            Command::Redo => self.move_in_history(ui, Project::redo, "Redid"),
            Command::Save => self.save(),
            Command::Import => self.importer.choose_file(None),
            Command::Share => self.sharing.is_open = true,
            Command::Play => self.is_play_pending = true,
            Command::Stop => self.stop_play(pane),
            Command::RunBot => {
                let scene = self.scene_to_play();
                self.bot.start(&mut self.editor, scene);
            }
        }
    }

    fn move_in_history(&mut self, ui: &Ui, step: fn(&mut Project) -> Option<&str>, verb: &str) {
        // A form's field that is being typed in would write its text back.
        if self.tab != Tab::Text
            && let Some(focused) = ui.memory(|memory| memory.focused())
        {
            ui.memory_mut(|memory| memory.surrender_focus(focused));
        }
        if let Some(label) = step(&mut self.editor.project) {
            let message = format!("{verb} {label}.");
            self.editor.show_message(message);
        }
    }

    fn save(&mut self) {
        match self.editor.project.save() {
            Ok(()) => self.editor.show_message("Saved."),
            Err(error) => self.editor.show_error(format!("Not saved, and nothing is lost here. {error}")),
        }
    }

    /// The scene on the map or, in the Behaviour tab, one that shows what is open there.
    fn scene_to_play(&self) -> String {
        if self.tab == Tab::Behaviour
            && let Some(scene) = self.behaviour.scene_to_play(&self.editor)
        {
            return scene;
        }
        self.editor.scene.clone()
    }

    fn start_play(&mut self, pane: &mut Pane) {
        self.is_play_pending = false;
        self.is_witness_pending = false;
        self.editor.scene = self.scene_to_play();
        let from = if self.tab == Tab::Map { self.map.starting_point() } else { StartingPoint::default() };
        let started = Play::start(&self.editor, &from, pane);
        self.play = self.editor.report(started);
    }

    fn stop_play(&mut self, pane: &mut Pane) {
        self.is_witness_pending = false;
        if let Some(play) = self.play.take() {
            pane.update_music(play.session(), false);
        }
    }
}
