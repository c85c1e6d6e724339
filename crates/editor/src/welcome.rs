//! The page that the editor opens on: make a quest, copy the game, or open what there is.

use crate::theme::*;
use crate::{CreateError, Setup, create, unpack};
use eframe::egui::{self, Align2, Rect, RichText, ScrollArea, TextEdit, Ui, vec2};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wickmoor_game::{Pane, Session, write_atomically};
use wickmoor_quest::{Quest, Source};
use wickmoor_sim::Start;

const RECENT: &str = "recent.json";
const MAX_RECENT: usize = 8;
const MAX_LISTED: usize = 500;
const OPENS: [&str; 5] = ["txt", "csv", "tmx", "tmj", "wick"];

pub(crate) struct Welcome {
    recent: Vec<PathBuf>,
    folder: String,
    name: String,
    /// The folder last listed, and what is in it: each with whether it is a folder, and a quest.
    listed: (Option<String>, Vec<(String, bool, bool)>),
    /// A pack to unpack, with its name.
    pack: Option<(String, Source)>,
    backdrop: Option<Session>,
    pub error: Option<String>,
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).take(MAX_LISTED)
}

fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|end| endings.iter().any(|it| end.eq_ignore_ascii_case(it)))
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Welcome {
    pub(crate) fn new(setup: &Setup) -> Welcome {
        let recent = std::fs::read(setup.home.join(RECENT)).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let mut recent: Vec<PathBuf> = recent.unwrap_or_default();
        recent.retain(|path| path.exists());
        let folder = std::env::current_dir().unwrap_or_default().to_string_lossy().into_owned();
        Welcome {
            recent,
            folder,
            name: "my-quest".into(),
            listed: Default::default(),
            pack: None,
            backdrop: None,
            error: None,
        }
    }

    pub(crate) fn offer(&mut self, path: &Path, source: Source) {
        self.name = name_of(&path.with_extension(""));
        self.pack = Some((name_of(path), source));
    }

    pub(crate) fn remember(&mut self, setup: &Setup, path: PathBuf) {
        self.recent.retain(|other| *other != path);
        self.recent.insert(0, path);
        self.recent.truncate(MAX_RECENT);
        self.listed = Default::default();
        // Only a convenience, so a full disk is left for saving to report.
        let _ = write_atomically(&setup.home.join(RECENT), &serde_json::to_vec(&self.recent).unwrap_or_default());
    }

    /// Gives what the maker has chosen to open.
    pub(crate) fn show(&mut self, ui: &mut Ui, setup: &Setup, pane: &mut Pane) -> Option<PathBuf> {
        let window = ui.ctx().content_rect();
        self.backdrop = self.backdrop.take().or_else(|| {
            let quest = Arc::new(Quest::new((*setup.game).clone()).ok()?);
            let start = Start::scene(&quest.tables()[quest.tables().backdrop].name, 0);
            Session::new(quest, &start).ok()
        });
        self.backdrop.iter_mut().for_each(|session| pane.scenery(ui, window, session));
        ui.painter().rect_filled(window, 0.0, DEEP.gamma_multiply(0.35));
        let card = Align2::CENTER_CENTER
            .align_size_within_rect(vec2(820.0, 470.0).min(window.size() - vec2(50.0, 50.0)), window);
        ui.painter().rect(card.expand(22.0), 14.0, INK, (2.5, BRASS), egui::StrokeKind::Inside);
        let page = |ui: &mut Ui| {
            ui.label(title("Make a quest", 30.0));
            self.error.iter().for_each(|why| drop(ui.colored_label(DANGER, why.trim_end())));
            ui.add_space(6.0);
            ui.columns_const(|[left, right]| {
                let made = self.make(left, setup).or_else(|| self.recent(left));
                made.or(self.browse(right))
            })
        };
        ui.scope_builder(
            egui::UiBuilder::new().max_rect(Rect::from_min_size(card.min, card.size().max(vec2(100.0, 100.0)))),
            page,
        )
        .inner
    }

    fn make(&mut self, ui: &mut Ui, setup: &Setup) -> Option<PathBuf> {
        heading(ui, "Begin", |_| ());
        ui.add(TextEdit::singleline(&mut self.name).desired_width(ui.available_width() - 20.0))
            .accessible_name("Name of the new quest");
        note(ui, "A folder of this name is made in the one on the right.");
        let folder = Path::new(&self.folder).join(self.name.trim());
        let mut offer = |label: &str, about: &str| {
            let size = vec2(ui.available_width() - 20.0, 32.0);
            let button = egui::Button::new(RichText::new(label).size(15.0)).min_size(size);
            let is_chosen = ui.add_enabled(!self.name.trim().is_empty(), button).clicked();
            note(ui, about);
            is_chosen
        };
        let mut made: Option<Result<(), CreateError>> = None;
        if offer("New quest", "A glade, a toad and an ogre with two phases.") {
            made = Some(create(&folder, &setup.starter));
        }
        if offer("Copy the game and change it", "The whole of Wickmoor, as text.") {
            made = Some(create(&folder, &setup.game));
        }
        if let Some((name, source)) = &self.pack
            && offer(&format!("Unpack {name}"), "A pack is edited as a folder.")
        {
            made = Some(unpack(&folder, source));
        }
        self.error = made?.err().map(|error| error.to_string());
        self.error.is_none().then_some(folder)
    }

    fn recent(&self, ui: &mut Ui) -> Option<PathBuf> {
        heading(ui, "Recent", |_| ());
        if self.recent.is_empty() {
            note(ui, "Nothing yet.");
        }
        let shown = |path: &&PathBuf| row(ui, false, name_of(path)).on_hover_text(path.to_string_lossy()).clicked();
        self.recent.iter().filter(shown).last().cloned()
    }

    fn browse(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let folder = PathBuf::from(&self.folder);
        let mut chosen = heading(ui, "Open a quest or a map", |ui| ui.button("Open").clicked().then(|| folder.clone()));
        ui.add(TextEdit::singleline(&mut self.folder).desired_width(f32::INFINITY)).accessible_name("Folder");
        if self.listed.0.as_ref() != Some(&self.folder) {
            let about =
                |path: PathBuf| (name_of(&path), path.is_dir(), entries(&path).any(|it| ends_in(&it, &["kdl"])));
            let shown = entries(Path::new(&self.folder)).filter(|path| path.is_dir() || ends_in(path, &OPENS));
            self.listed =
                (Some(self.folder.clone()), shown.map(about).filter(|(name, ..)| !name.starts_with('.')).collect());
            self.listed.1.sort_by_key(|(name, is_folder, _)| (!is_folder, name.to_lowercase()));
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if let Some(parent) = folder.parent().filter(|_| row(ui, false, "↑ Up").clicked()) {
                self.folder = parent.to_string_lossy().into_owned();
            }
            for (name, is_folder, is_quest) in &self.listed.1 {
                let text = match (is_folder, is_quest) {
                    (_, true) => RichText::new(format!("◆ {name}")).color(GOLD),
                    (true, _) => RichText::new(format!("▸ {name}")),
                    _ => RichText::new(format!("▦ {name}")),
                };
                match row(ui, false, text).clicked() {
                    true if *is_folder && !is_quest => self.folder = folder.join(name).to_string_lossy().into_owned(),
                    true => chosen = Some(folder.join(name)),
                    false => {}
                }
            }
        });
        chosen
    }
}
