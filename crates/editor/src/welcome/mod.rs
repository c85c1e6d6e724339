//! The page that the editor opens on: begin from one of the `templates`, copy the game, or open something, such as a
//! `recent` quest.

mod recent;
mod templates;

use crate::browser::{FolderBrowser, Purpose};
use crate::create::{create, unpack};
use crate::project::file_name;
use crate::setup::Setup;
use crate::theme;
use crate::widgets::{self, NameField};
use eframe::egui::{Align2, Button, Frame, Margin, Panel, Rect, RichText, StrokeKind, Ui, UiBuilder, Vec2, vec2};
use recent::RecentPaths;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use templates::TemplatePicker;
use wickmoor_analysis::free_name;
use wickmoor_game::{Pane, Session};
use wickmoor_quest::{Quest, Source};
use wickmoor_sim::Start;

const CARD_SIZE: Vec2 = vec2(1000.0, 450.0);
const MIN_CARD_SIZE: Vec2 = vec2(100.0, 100.0);
const WINDOW_MARGIN: Vec2 = vec2(50.0, 50.0);
/// The share of the card that the list of folders takes up.
const BROWSER_SHARE: f32 = 0.3;

/// A pack that was opened, and can be unpacked.
struct OfferedPack {
    file_name: String,
    source: Source,
}

/// The welcome page.
pub(crate) struct Welcome {
    recent: RecentPaths,
    browser: FolderBrowser,
    /// The name that is typed for a new quest.
    new_name: NameField,
    templates: TemplatePicker,
    pack: Option<OfferedPack>,
    /// The game's title scene, which is begun when the page is first shown.
    backdrop: Option<Session>,
    error_message: Option<String>,
}

impl Welcome {
    pub(crate) fn new(setup: &Setup) -> Welcome {
        Welcome {
            recent: RecentPaths::load(setup),
            browser: FolderBrowser::new(&setup.working_folder, Purpose::Opening),
            new_name: NameField::new(free_name("my-quest", |name| {
                setup.files.exists(&setup.working_folder.join(name))
            })),
            templates: TemplatePicker::default(),
            pack: None,
            backdrop: None,
            error_message: None,
        }
    }

    /// Adds a button that unpacks the pack at `path`.
    pub(crate) fn offer_to_unpack(&mut self, path: &Path, source: Source) {
        self.new_name = NameField::new(file_name(&path.with_extension("")));
        self.pack = Some(OfferedPack { file_name: file_name(path), source });
    }

    /// Notes that something has been opened.
    pub(crate) fn remember(&mut self, setup: &Setup, path: PathBuf) {
        self.recent.add(setup, path);
        self.browser.refresh();
    }

    /// Shows an error until something else is chosen.
    pub(crate) fn show_error(&mut self, error: &dyn Error) {
        self.error_message = Some(error.to_string());
    }

    /// Shows the page, and returns what the maker has chosen to open.
    pub(crate) fn show(&mut self, ui: &mut Ui, setup: &Setup, pane: &mut Pane) -> Option<PathBuf> {
        let window = ui.ctx().content_rect();
        if self.backdrop.is_none() {
            self.backdrop = start_backdrop(&setup.game);
        }
        if let Some(session) = &mut self.backdrop {
            pane.show_scenery(ui, window, session);
        }
        ui.painter().rect_filled(window, 0.0, theme::DEEP.gamma_multiply(0.35));
        let card = Align2::CENTER_CENTER.align_size_within_rect(CARD_SIZE.min(window.size() - WINDOW_MARGIN), window);
        ui.painter().rect(card.expand(22.0), 14.0, theme::INK, (2.5, theme::BRASS), StrokeKind::Inside);
        let contents = UiBuilder::new().max_rect(Rect::from_min_size(card.min, card.size().max(MIN_CARD_SIZE)));
        let dropped = ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        let chosen = ui.scope_builder(contents, |ui| self.show_card(ui, setup)).inner.or(dropped);
        if chosen.is_some() {
            self.error_message = None;
        }
        chosen
    }

    fn show_card(&mut self, ui: &mut Ui, setup: &Setup) -> Option<PathBuf> {
        ui.label(widgets::title("Make a quest", 30.0));
        if let Some(message) = &self.error_message {
            ui.colored_label(theme::DANGER, message.trim_end());
        }
        ui.add_space(6.0);
        let panel = Panel::right("folders").resizable(false).exact_size(ui.available_width() * BROWSER_SHARE);
        let frame = Frame::NONE.inner_margin(Margin { left: 14, ..Margin::ZERO });
        let opened = panel.frame(frame).show(ui, |ui| self.show_ways_to_open(ui, setup)).inner;
        let frame = Frame::NONE.inner_margin(Margin { right: 14, ..Margin::ZERO });
        frame.show(ui, |ui| self.show_beginnings(ui, setup)).inner.or(opened)
    }

    fn show_ways_to_open(&mut self, ui: &mut Ui, setup: &Setup) -> Option<PathBuf> {
        let recent = self.recent.show(ui);
        let is_opened = widgets::heading_with_buttons(ui, "Open a quest or a map", |ui| ui.button("Open").clicked());
        let typed = is_opened.then(|| self.browser.folder().to_owned());
        self.browser.show(ui, &*setup.files).or(typed).or(recent)
    }

    /// Shows the ways to begin a quest, and returns its folder once one has been written.
    fn show_beginnings(&mut self, ui: &mut Ui, setup: &Setup) -> Option<PathBuf> {
        self.templates.show(ui, &setup.templates);
        self.new_name.show(ui, "Name of the new quest");
        widgets::note(ui, "A folder of this name is made in the one on the right.");
        let folder = self.browser.folder().join(self.new_name.text());
        let mut written = None;
        if let Some(template) = setup.templates.get(self.templates.chosen)
            && self.beginning_button(ui, "New quest", &format!("It begins as a copy of {}.", template.title))
        {
            written = Some(create(&*setup.files, &folder, &template.source));
        }
        if self.beginning_button(ui, "Copy the game and change it", "The whole of Wickmoor, as text.") {
            written = Some(create(&*setup.files, &folder, &setup.game));
        }
        if let Some(pack) = &self.pack
            && self.beginning_button(ui, &format!("Unpack {}", pack.file_name), "A pack is edited as a folder.")
        {
            written = Some(unpack(&*setup.files, &folder, &pack.source));
        }
        if let Err(error) = written? {
            self.show_error(&error);
            return None;
        }
        Some(folder)
    }

    /// Returns whether it was clicked. It is disabled until there is a name.
    fn beginning_button(&self, ui: &mut Ui, label: &str, description: &str) -> bool {
        let button = Button::new(RichText::new(label).size(15.0)).min_size(vec2(ui.available_width(), 32.0));
        let is_clicked = ui.add_enabled(!self.new_name.text().is_empty(), button).clicked();
        widgets::note(ui, description);
        is_clicked
    }
}

/// The backdrop is only decoration, so if the game cannot run the page simply goes without.
fn start_backdrop(game: &Source) -> Option<Session> {
    let quest = Arc::new(Quest::new(game.clone()).ok()?);
    let start = Start::scene(&quest.tables()[quest.tables().backdrop].name, 0);
    Session::new(quest, &start).ok()
}
