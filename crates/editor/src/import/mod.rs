//! Bringing files into the quest, whether they are dropped on the window or chosen from a list.
//!
//! Each file gets a dialog of its kind: `picture`, which may become a `sheet` or a `tileset`, `sound`, `font` or `map`.
//! What it would add is first put to the compiler in a `trial`, and then added as one step of the history.

mod cutting;
mod error;
mod font;
mod map;
mod picture;
mod sheet;
mod sound;
mod tileset;
mod trial;
mod wearing;

use crate::browser::{FolderBrowser, Purpose};
use crate::declare::{Blank, plain_name};
use crate::project::file_name;
use crate::setup::Setup;
use crate::state::EditorState;
use crate::theme;
use crate::widgets::{self, Dialog};
use eframe::egui::{Align2, FontId, Id, Key, LayerId, Modifiers, Order, Ui, vec2};
use error::ImportError;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wickmoor_base::files::Files;
use wickmoor_quest::{FileKind, read_file};

const LIST_HEIGHT: f32 = 340.0;

/// A file from outside the quest.
#[derive(Clone)]
struct Incoming {
    /// Its name, without its folder.
    name: String,
    bytes: Arc<[u8]>,
}

impl Incoming {
    fn extension(&self) -> String {
        self.name.rsplit('.').next().unwrap_or("").to_lowercase()
    }

    /// Its name as a quest would write it: in lower case, with hyphens between its words.
    fn plain_stem(&self) -> String {
        let name = plain_name(self.name.rsplit_once('.').map_or(self.name.as_str(), |(stem, _)| stem));
        if name.is_empty() { "imported".to_owned() } else { name }
    }
}

/// The dialog for one file.
trait ImportDialog {
    /// How wide it is.
    fn width(&self) -> f32 {
        440.0
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut EditorState);

    /// Adds the file and its lines to the quest, and returns what to tell the maker.
    fn carry_out(&mut self, editor: &mut EditorState) -> Result<String, ImportError>;
}

/// A file that is being imported.
struct OpenImport {
    heading: String,
    /// Its dialog, or why it cannot be imported at all.
    dialog: Result<Box<dyn ImportDialog>, ImportError>,
    refusal: Option<ImportError>,
}

/// The files that are waiting to be imported, and the dialogs for them.
pub(crate) struct Importer {
    files: Arc<dyn Files>,
    browser: FolderBrowser,
    is_choosing: bool,
    /// The field that the next picture is for.
    blank: Option<Blank>,
    waiting: VecDeque<PathBuf>,
    open: Option<OpenImport>,
}

impl Importer {
    pub(crate) fn new(setup: &Setup) -> Importer {
        let browser = FolderBrowser::new(&setup.working_folder, Purpose::Importing);
        Importer {
            files: setup.files.clone(),
            browser,
            is_choosing: false,
            blank: None,
            waiting: VecDeque::new(),
            open: None,
        }
    }

    /// Opens the list of files. A picture that is chosen there fills `blank`.
    pub(crate) fn choose_file(&mut self, blank: Option<Blank>) {
        self.browser.refresh();
        self.is_choosing = true;
        self.blank = blank;
    }

    /// Takes any files that are dropped, and shows whichever dialog is due.
    pub(crate) fn show(&mut self, ui: &Ui, editor: &mut EditorState) {
        draw_drop_hint(ui);
        let dropped: Vec<PathBuf> =
            ui.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        if !dropped.is_empty() {
            self.is_choosing = false;
        }
        self.waiting.extend(dropped);
        if self.is_choosing {
            self.show_list(ui);
        }
        if self.open.is_none()
            && editor.prompt.is_none()
            && let Some(path) = self.waiting.pop_front()
        {
            let heading = format!("Import {}", widgets::shortened(&file_name(&path), 48));
            self.open = Some(OpenImport { heading, dialog: self.dialog_for(editor, &path), refusal: None });
            ui.ctx().request_repaint();
        } else if let Some(open) = &mut self.open
            && let Some(outcome) = open.show(ui, editor, self.waiting.len())
        {
            if outcome == Outcome::SkipAll {
                self.waiting.clear();
            }
            self.open = None;
            editor.listening.stop();
            ui.ctx().request_repaint();
        }
    }

    fn show_list(&mut self, ui: &Ui) {
        let dialog = Dialog { heading: "Import a file", buttons: &[("Cancel", ())], on_escape: Some(()) };
        let mut chosen = None;
        let answer = dialog.show(ui, |ui| {
            widgets::note(ui, "A picture, a sheet, a tileset, a sound, a tune, a font, or a Tiled or LDtk map.");
            widgets::note(ui, "You can also drop files on the window.");
            let room = vec2(ui.available_width(), LIST_HEIGHT);
            chosen = ui.allocate_ui(room, |ui| self.browser.show(ui, &*self.files)).inner;
            // Enter ends the typing of a folder, and is no Cancel.
            widgets::consume_key(ui, Modifiers::NONE, Key::Enter);
        });
        if answer.is_some() {
            self.blank = None;
        }
        self.is_choosing = answer.is_none() && chosen.is_none();
        self.waiting.extend(chosen);
    }

    fn dialog_for(&mut self, editor: &EditorState, path: &Path) -> Result<Box<dyn ImportDialog>, ImportError> {
        let blank = self.blank.take();
        let name = file_name(path);
        if editor.project.lone_scene().is_some() {
            return Err(crate::project::EditError::OutsideLoneMap.into());
        }
        let kind = FileKind::of(&name)
            .filter(|_| !self.files.is_folder(path))
            .ok_or_else(|| ImportError::UnknownKind(name.clone()))?;
        let bytes =
            read_file(&*self.files, path).map_err(|cause| ImportError::Unreadable { path: path.to_owned(), cause })?;
        let file = Incoming { name, bytes: bytes.into() };
        Ok(match kind {
            FileKind::Bitmap | FileKind::Drawing => Box::new(picture::PictureImport::new(editor, file, blank)?),
            FileKind::Sound => Box::new(sound::SoundImport::new(editor, file)?),
            FileKind::Font => Box::new(font::FontImport::new(file)?),
            FileKind::Map => Box::new(map::MapImport::new(editor, &*self.files, path, &file)?),
        })
    }
}

/// How a file's dialog was closed.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Import,
    Skip,
    SkipAll,
}

impl OpenImport {
    /// Shows the dialog, and returns how it was closed, once it is.
    fn show(&mut self, ui: &Ui, editor: &mut EditorState, waiting_count: usize) -> Option<Outcome> {
        let skip_all = format!("Cancel the other {waiting_count} too");
        let mut buttons = Vec::new();
        if self.dialog.is_ok() {
            buttons.push(("Import", Outcome::Import));
        }
        buttons.push(("Cancel", Outcome::Skip));
        if waiting_count > 0 {
            buttons.push((&skip_all, Outcome::SkipAll));
        }
        let frame = Dialog { heading: &self.heading, buttons: &buttons, on_escape: Some(Outcome::Skip) };
        let dialog = match &mut self.dialog {
            Ok(dialog) => dialog,
            Err(error) => return frame.ask(ui, &error.to_string()),
        };
        let outcome = frame.show_at_width(ui, dialog.width(), |ui| {
            dialog.show(ui, editor);
            if let Some(refusal) = &self.refusal {
                ui.colored_label(theme::DANGER, refusal.to_string());
            }
        })?;
        if outcome == Outcome::Import {
            match dialog.carry_out(editor) {
                Ok(news) => editor.show_message(news),
                Err(refusal) => {
                    self.refusal = Some(refusal);
                    return None;
                }
            }
        }
        Some(outcome)
    }
}

/// Says what letting go would do, while files are dragged over the window.
fn draw_drop_hint(ui: &Ui) {
    if ui.input(|input| input.raw.hovered_files.is_empty()) {
        return;
    }
    let window = ui.ctx().content_rect();
    let painter = ui.ctx().layer_painter(LayerId::new(Order::Foreground, Id::unique("drop hint")));
    painter.rect_filled(window, 0.0, theme::DEEP.gamma_multiply(0.75));
    painter.text(window.center(), Align2::CENTER_CENTER, "Drop to import", FontId::proportional(28.0), theme::GOLD);
}

/// Fails unless a name can be that of a file and of a declaration, and is not `is_taken`.
fn check_name(name: &str, is_taken: bool) -> Result<(), ImportError> {
    if name.is_empty() || !name.chars().all(|letter| letter.is_alphanumeric() || letter == '-' || letter == '_') {
        return Err(ImportError::UnfitName);
    }
    if is_taken { Err(ImportError::NameTaken(name.to_owned())) } else { Ok(()) }
}
