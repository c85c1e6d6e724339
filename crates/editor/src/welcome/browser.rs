//! The list of a folder's quests, maps and other folders.

use crate::{theme, widgets};
use eframe::egui::{RichText, ScrollArea, TextEdit, Ui};
use std::path::{Path, PathBuf};
use wickmoor_base::files::{Entry, Files, Kind};

const MAX_LISTED_ENTRIES: usize = 500;

#[derive(Clone, Copy, PartialEq)]
enum EntryKind {
    Quest,
    /// A folder that is no quest.
    Folder,
    /// A map or a pack.
    File,
}

/// A row of the list.
struct ListedEntry {
    name: String,
    kind: EntryKind,
}

/// The list, with the field for its folder.
pub(super) struct FolderBrowser {
    /// The folder as it is typed.
    folder: String,
    /// The folder that `entries` came from.
    listed_folder: Option<String>,
    entries: Vec<ListedEntry>,
}

impl FolderBrowser {
    pub(super) fn new(folder: &Path) -> FolderBrowser {
        FolderBrowser { folder: folder.to_string_lossy().into_owned(), listed_folder: None, entries: Vec::new() }
    }

    pub(super) fn folder(&self) -> &Path {
        Path::new(&self.folder)
    }

    /// Has the folder listed again when it is next shown.
    pub(super) fn refresh(&mut self) {
        self.listed_folder = None;
    }

    /// Shows the list, and returns what is chosen to be opened.
    pub(super) fn show(&mut self, ui: &mut Ui, files: &dyn Files) -> Option<PathBuf> {
        let folder = self.folder().to_owned();
        let mut chosen = None;
        if widgets::heading_with_buttons(ui, "Open a quest or a map", |ui| ui.button("Open").clicked()) {
            chosen = Some(folder.clone());
        }
        ui.add(TextEdit::singleline(&mut self.folder).desired_width(f32::INFINITY)).accessible_name("Folder");
        if self.listed_folder.as_ref() != Some(&self.folder) {
            self.entries = list_entries(files, self.folder());
            self.listed_folder = Some(self.folder.clone());
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if let Some(parent) = folder.parent()
                && widgets::list_row(ui, false, "↑ Up").clicked()
            {
                self.folder = parent.to_string_lossy().into_owned();
            }
            for entry in &self.entries {
                if !widgets::list_row(ui, false, entry.label()).clicked() {
                    continue;
                }
                match entry.kind {
                    EntryKind::Folder => self.folder = folder.join(&entry.name).to_string_lossy().into_owned(),
                    EntryKind::Quest | EntryKind::File => chosen = Some(folder.join(&entry.name)),
                }
            }
        });
        chosen
    }
}

impl ListedEntry {
    fn label(&self) -> RichText {
        match self.kind {
            EntryKind::Quest => RichText::new(format!("◆ {}", self.name)).color(theme::GOLD),
            EntryKind::Folder => RichText::new(format!("▸ {}", self.name)),
            EntryKind::File => RichText::new(format!("▦ {}", self.name)),
        }
    }
}

/// The folders, and then the files that can be opened, each in order of name.
fn list_entries(files: &dyn Files, folder: &Path) -> Vec<ListedEntry> {
    let mut listed = Vec::new();
    for entry in first_entries(files, folder) {
        if !entry.name.starts_with('.')
            && let Some(kind) = classify(files, folder, &entry)
        {
            listed.push(ListedEntry { name: entry.name, kind });
        }
    }
    listed.sort_by_key(|entry| (entry.kind == EntryKind::File, entry.name.to_lowercase()));
    listed
}

fn classify(files: &dyn Files, folder: &Path, entry: &Entry) -> Option<EntryKind> {
    if entry.kind == Kind::Folder {
        let inside = first_entries(files, &folder.join(&entry.name));
        let is_quest = inside.iter().any(|inner| has_extension(&inner.name, "kdl"));
        return Some(if is_quest { EntryKind::Quest } else { EntryKind::Folder });
    }
    let is_map = wickmoor_tilemap::map_extensions().any(|extension| has_extension(&entry.name, extension));
    if is_map || has_extension(&entry.name, "wick") { Some(EntryKind::File) } else { None }
}

/// A folder that cannot be listed shows as empty, since its name may be only half typed.
fn first_entries(files: &dyn Files, folder: &Path) -> Vec<Entry> {
    let Ok(mut entries) = files.list(folder) else { return Vec::new() };
    entries.truncate(MAX_LISTED_ENTRIES);
    entries
}

fn has_extension(name: &str, wanted: &str) -> bool {
    Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
