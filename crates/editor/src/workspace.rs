//! One open quest: the bar above, the problems below, and the tab between.

use crate::Setup;
use crate::behaviour::BehaviourEditor;
use crate::checker::{Checked, Problem, check};
use crate::desk::{Desk, Go};
use crate::map::MapEditor;
use crate::play::{Bot, Play};
use crate::project::{Outlines, Project, Recovery, Watch};
use crate::prompts::{self, Outcome, Prompt};
use crate::text_pane::TextPane;
use crate::theme::*;
use crate::worker::Worker;
use eframe::egui::{self, Button, Context, Key, Modifiers, Panel, RichText, ScrollArea, Ui, ViewportCommand};
use wickmoor_game::{Pane, Session};
use wickmoor_quest::Source;
use wickmoor_tilemap::STRAY_BYTE;

const MAX_PROBLEMS: usize = 200;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Map,
    Behaviour,
    Text,
}

pub(crate) struct Workspace {
    desk: Desk,
    checker: Worker<(Source, Outlines), Checked>,
    /// The revision last sent to be checked.
    checked: u64,
    watch: Watch,
    recovery: Recovery,
    tab: Tab,
    map: MapEditor,
    behaviour: BehaviourEditor,
    text: TextPane,
    play: Option<Play>,
    /// F5 was pressed while the last edit was still being checked.
    wants_play: bool,
    bot: Bot,
    window_title: String,
}

impl Workspace {
    pub(crate) fn new(ctx: &Context, setup: &Setup, project: Project) -> Workspace {
        let (game, outlines) = (setup.game.clone(), project.outlines());
        let recovery = Recovery::new(ctx, &setup.home, &project);
        let start = outlines.all("quest").find_map(|quest| quest.text("start"));
        let first = check(project.source().clone().borrowing_from(&game), &outlines);
        let mut desk = Desk {
            scene: project.lone_scene().or(start).unwrap_or_default().to_owned(),
            game: game.clone(),
            is_current: first.quest.is_some(),
            go: first
                .problems
                .first()
                .filter(|_| first.quest.is_none())
                .map(|it| Go::Text(it.file.clone(), it.bytes.clone())),
            quest: first.quest,
            problems: first.problems,
            pictures: Default::default(),
            status: Default::default(),
            prompt: None,
            breaks: Vec::new(),
            project,
        };
        let left_over = recovery.left_over(&desk.project);
        desk.prompt = desk.attempt(left_over).flatten().map(Prompt::Recover);
        let mut watch = Watch::new(ctx);
        watch.cover(desk.project.folders());
        Workspace {
            checker: Worker::new(ctx, move |(source, outlines): (Source, Outlines)| {
                check(source.borrowing_from(&game), &outlines)
            }),
            checked: desk.project.revision(),
            tab: Tab::Map,
            map: MapEditor::default(),
            behaviour: BehaviourEditor::new(ctx, &desk),
            text: TextPane::default(),
            play: None,
            wants_play: false,
            bot: Bot::new(ctx),
            window_title: String::new(),
            watch,
            recovery,
            desk,
        }
    }

    pub(crate) fn project(&self) -> &Project {
        &self.desk.project
    }

    pub(crate) fn session(&self) -> Option<&Session> {
        self.play.as_ref().map(Play::session)
    }

    pub(crate) fn wait(&mut self) {
        self.checker.wait();
        self.recovery.wait();
        self.bot.wait();
        self.behaviour.wait();
    }

    pub(crate) fn in_window(&self, at: glam::Vec2, pane: &Pane) -> egui::Pos2 {
        self.session().map_or_else(|| self.map.in_window(at), |session| pane.in_window(session, at))
    }

    /// False once the quest is closed.
    pub(crate) fn show(&mut self, ui: &mut Ui, pane: &mut Pane) -> bool {
        self.take_news(ui.ctx(), pane);
        self.shortcuts(ui, pane);
        let is_leaving = Panel::top("bar").show(ui, |ui| self.bar(ui, pane)).inner;
        Panel::bottom("status").show(ui, |ui| self.status(ui));
        if !self.desk.problems.is_empty() {
            Panel::bottom("problems").resizable(false).exact_size(74.0).show(ui, |ui| self.problems(ui));
        }
        self.follow();
        let Workspace { desk, play, .. } = self;
        play.iter_mut().for_each(|play| play.run(ui, desk, pane));
        match self.tab {
            Tab::Map => self.map.show(ui, desk, play.as_mut(), pane),
            Tab::Behaviour => self.behaviour.show(ui, desk, play.as_mut(), pane),
            Tab::Text => self.text.show(ui, desk, play.as_mut(), pane),
        }
        self.bot.show(ui);
        // Last, so that it saves all that this frame has done.
        if self.desk.prompt.is_none() && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::S)) {
            self.save();
        }
        let mut outcome = prompts::show(ui, &mut self.desk);
        if is_leaving && self.has_unsaved_work() {
            self.desk.prompt = Some(Prompt::Unsaved(false));
        } else if is_leaving {
            outcome = Some(Outcome::Leave { window: false });
        }
        self.send_news(ui.ctx());
        outcome.iter().for_each(|_| self.recovery.discard());
        let Some(Outcome::Leave { window }) = outcome else { return true };
        self.stop(pane);
        ui.ctx().send_viewport_cmd(if window {
            ViewportCommand::Close
        } else {
            ViewportCommand::Title("Wickmoor editor".into())
        });
        false
    }

    /// Says whether the window may close. If work is unsaved, it is brought to the front to ask first.
    pub(crate) fn request_close(&mut self, ctx: &Context) -> bool {
        // Work that has not been restored yet is left for the next time.
        if matches!(self.desk.prompt, Some(Prompt::Recover(_))) {
            return true;
        }
        if !self.has_unsaved_work() {
            self.recovery.discard();
            return true;
        }
        self.desk.prompt = Some(Prompt::Unsaved(true));
        for command in [ViewportCommand::CancelClose, ViewportCommand::Minimized(false), ViewportCommand::Focus] {
            ctx.send_viewport_cmd(command);
        }
        false
    }

    fn has_unsaved_work(&self) -> bool {
        self.desk.project.unsaved().next().is_some()
    }

    fn take_news(&mut self, ctx: &Context, pane: &mut Pane) {
        let desk = &mut self.desk;
        if self.watch.is_due(ctx) {
            let before = desk.project.revision();
            match desk.project.rescan() {
                Ok(()) if desk.project.revision() != before => desk.say("Took in changes made on disk."),
                Ok(()) => {}
                Err(why) => desk.status = (why, true),
            }
            self.watch.cover(desk.project.folders());
        }
        if let Some(answer) = self.checker.poll() {
            let Checked { quest, problems } = answer.unwrap_or_else(Checked::crashed);
            (desk.problems, desk.is_current) = (problems, quest.is_some());
            if let Some(quest) = quest {
                if let Some(old) = &desk.quest {
                    desk.pictures.reload(old.tables(), quest.tables());
                    self.map.reload(old.tables(), quest.tables());
                }
                self.play.iter_mut().for_each(|play| play.reload(quest.clone(), pane));
                desk.quest = Some(quest);
            }
        }
        if self.wants_play && !self.checker.is_busy() {
            self.wants_play = false;
            let from = if self.tab == Tab::Map { self.map.start() } else { (0, None) };
            let play =
                Play::start(desk, self.behaviour.scene_for(desk).filter(|_| self.tab == Tab::Behaviour), from, pane);
            self.play = desk.attempt(play);
        }
    }

    fn send_news(&mut self, ctx: &Context) {
        let desk = &mut self.desk;
        if std::mem::replace(&mut self.checked, desk.project.revision()) != desk.project.revision() {
            self.checker.send((desk.project.source().clone(), desk.project.outlines()));
            ctx.request_repaint();
        }
        if let Err(why) = self.recovery.keep(&desk.project) {
            desk.status = (format!("No copy of your unsaved work can be kept. {why}"), true);
        }
        let mark = if desk.project.unsaved().next().is_some() { "• " } else { "" };
        let title = format!("{mark}{} - Wickmoor editor", self.name());
        if title != self.window_title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.window_title = title;
        }
        if self.desk.go.is_some() || self.wants_play {
            ctx.request_repaint();
        }
    }

    fn name(&self) -> String {
        self.desk.project.path().file_name().unwrap_or_default().to_string_lossy().replace(char::is_control, " ")
    }

    fn follow(&mut self) {
        let has_lines = self.desk.project.lone_scene().is_none();
        match self.desk.go.take() {
            Some(Go::Problem(problem @ Problem { cell: Some(_), .. })) if self.play.is_none() => {
                self.tab = Tab::Map;
                self.map.reveal(&mut self.desk, &problem);
            }
            Some(Go::Problem(Problem { address: Some(line), part: Some(_), .. }) | Go::Line(line))
                if has_lines && self.tab != Tab::Text =>
            {
                self.tab = Tab::Behaviour;
                self.behaviour.reveal(&self.desk, &line);
            }
            Some(Go::Problem(Problem { file, bytes, .. }) | Go::Text(file, bytes)) => {
                self.tab = Tab::Text;
                self.text.reveal(file, bytes);
            }
            Some(Go::Scene(name)) => (self.tab, self.desk.scene) = (Tab::Map, name),
            Some(Go::Line(_)) | None => {}
        }
    }

    fn undo(&mut self, ui: &Ui, redo: bool) {
        // A field that is being typed in would write its text back.
        ui.memory_mut(|memory| {
            memory.focused().filter(|_| self.tab != Tab::Text).into_iter().for_each(|id| memory.surrender_focus(id))
        });
        let done = if redo { self.desk.project.redo() } else { self.desk.project.undo() };
        let news = done.map(|what| format!("{} {what}.", if redo { "Redid" } else { "Undid" }));
        news.into_iter().for_each(|news| self.desk.say(news));
    }

    fn save(&mut self) {
        let saved = self.desk.project.save().map_err(|why| format!("Not saved, and nothing is lost here. {why}"));
        self.desk.attempt(saved).into_iter().for_each(|()| self.desk.say("Saved."));
    }

    fn stop(&mut self, pane: &mut Pane) {
        self.play.take().into_iter().for_each(|play| pane.keep_tune(play.session(), false));
    }

    fn shortcuts(&mut self, ui: &Ui, pane: &mut Pane) {
        if ui.memory(|memory| memory.top_modal_layer().is_some()) {
            return;
        }
        // Taken from any text field too, so that there is one history.
        let take = |modifiers, key| ui.input_mut(|input| input.count_and_consume_key(modifiers, key));
        let redos = take(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) + take(Modifiers::COMMAND, Key::Y);
        (0..redos).for_each(|_| self.undo(ui, true));
        (0..take(Modifiers::COMMAND, Key::Z)).for_each(|_| self.undo(ui, false));
        if take(Modifiers::NONE, Key::F5) > 0 {
            self.wants_play = true;
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        if self.play.is_some()
            && !egui::Popup::is_any_open(ui.ctx())
            && !self.was_typing(ui)
            && take(Modifiers::NONE, Key::Escape) > 0
        {
            self.stop(pane);
        }
    }

    /// Esc has already taken the focus from a field by the time that we hear of it.
    fn was_typing(&self, ui: &Ui) -> bool {
        let typing = ui.ctx().text_edit_focused();
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(egui::Id::unique("typing")), typing))
            || typing
    }

    /// Says whether to close the quest.
    fn bar(&mut self, ui: &mut Ui, pane: &mut Pane) -> bool {
        let row = |ui: &mut Ui| {
            ui.set_height(30.0);
            let close = sign(ui, "◀", "Close this quest", true);
            ui.label(title(&self.name().chars().take(24).collect::<String>(), 16.0));
            ui.add_space(10.0);
            for (tab, name) in [(Tab::Map, "Map"), (Tab::Behaviour, "Behaviour"), (Tab::Text, "Text")] {
                if tab != Tab::Behaviour || self.desk.project.lone_scene().is_none() {
                    let before = self.tab;
                    ui.selectable_value(&mut self.tab, tab, RichText::new(name).size(15.0));
                    if (before, self.tab) == (Tab::Behaviour, Tab::Text) {
                        self.desk.go = self.behaviour.as_text(&self.desk);
                    }
                }
            }
            ui.separator();
            let project = &self.desk.project;
            let steps = [("Undo", project.next_undo(), "Ctrl+Z"), ("Redo", project.next_redo(), "Ctrl+Y")].map(
                |(name, what, keys)| {
                    ui.add_enabled(what.is_some(), Button::new(name))
                        .on_hover_text(format!("{name} {} ({keys})", what.unwrap_or_default()))
                        .clicked()
                },
            );
            if ui.add_enabled(project.unsaved().next().is_some(), Button::new("Save")).on_hover_text("Ctrl+S").clicked()
            {
                self.save();
            }
            steps
                .into_iter()
                .zip([false, true])
                .filter(|(clicked, _)| *clicked)
                .for_each(|(_, redo)| self.undo(ui, redo));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if self.play.is_some() && ui.button("■ Stop").on_hover_text("Esc").clicked() {
                    self.stop(pane);
                }
                let label = RichText::new(if self.play.is_some() { "▶ Restart" } else { "▶ Play" }).color(INK);
                self.wants_play |=
                    ui.add(Button::new(label).fill(GOLD)).on_hover_text("F5; on the map, from the pointer").clicked();
                if ui.button("Run the bot").on_hover_text("A bot plays this scene, and says how it went").clicked() {
                    let scene = self.behaviour.scene_for(&self.desk).filter(|_| self.tab == Tab::Behaviour);
                    self.bot.start(&mut self.desk, scene);
                }
            });
            close
        };
        ui.horizontal_centered(row).inner
    }

    fn status(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let count = |errors| self.desk.problems.iter().filter(|it| it.is_error == errors).count();
            match (count(true), count(false)) {
                (0, 0) => ui.colored_label(LIVE, "✔ No problems"),
                (errors, warnings) => ui.colored_label(
                    if errors > 0 { DANGER } else { GOLD },
                    format!("Errors: {errors}, warnings: {warnings}"),
                ),
            };
            if !self.desk.is_current && self.desk.quest.is_some() {
                ui.colored_label(DANGER, "The last good version is shown and played.");
            }
            ui.separator();
            let (news, failed) = &self.desk.status;
            let news = if news.is_empty() && self.tab == Tab::Map && self.play.is_none() {
                &self.map.hint(&self.desk)
            } else {
                news
            };
            ui.add(
                egui::Label::new(RichText::new(news.trim_end()).color(if *failed { DANGER } else { FAINT })).truncate(),
            );
        });
    }

    fn problems(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 1.0;
        let mut to_convert = None;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for problem in self.desk.problems.iter().take(MAX_PROBLEMS) {
                let (mark, colour) = if problem.is_error { ("✖", DANGER) } else { ("▲", GOLD) };
                let place = problem.scene.clone().unwrap_or_else(|| format!("{}:{}", problem.file, problem.line));
                if row(ui, false, RichText::new(format!("{mark} {place}: {}", problem.message)).color(colour)).clicked()
                {
                    self.desk.go = Some(Go::Problem(problem.clone()));
                }
                if problem.message == STRAY_BYTE
                    && ui.button(format!("Convert {} from Windows-1252", problem.file)).clicked()
                {
                    to_convert = Some(problem.file.clone());
                }
            }
        });
        if let Some(path) = to_convert {
            let converted = self.desk.project.convert_to_utf8(&path).map_err(|error| error.to_string());
            self.desk.attempt(converted);
        }
    }
}
