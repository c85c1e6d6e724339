//! The list of what is in a folder, to choose something from.

use crate::{theme, widgets};
use eframe::egui::{Key, RichText, ScrollArea, TextEdit, Ui};
use std::path::{Path, PathBuf};
use wickmoor_base::files::{Entry, Files, Kind};
use wickmoor_quest::FileKind;

const MAX_LISTED_ENTRIES: usize = 2000;

/// What is being looked for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// A quest, a pack or a map.
    Opening,
    /// A file that can be brought into a quest.
    Importing,
}

#[derive(Clone, Copy, PartialEq)]
enum EntryKind {
    Quest,
    /// A folder that is no quest.
    Folder,
    /// A file that suits the purpose.
    File,
}

/// A row of the list.
struct ListedEntry {
    name: String,
    kind: EntryKind,
}

/// The list, with the field for its folder.
pub(crate) struct FolderBrowser {
    purpose: Purpose,
    /// The folder as it is typed.
    folder: String,
    /// The folder that `entries` came from.
    listed_folder: Option<String>,
    entries: Vec<ListedEntry>,
}

impl FolderBrowser {
    pub(crate) fn new(folder: &Path, purpose: Purpose) -> FolderBrowser {
        FolderBrowser {
            purpose,
            folder: folder.to_string_lossy().into_owned(),
            listed_folder: None,
            entries: Vec::new(),
        }
    }

    pub(crate) fn folder(&self) -> &Path {
        Path::new(&self.folder)
    }

    /// Has the folder listed again when it is next shown.
    pub(crate) fn refresh(&mut self) {
        self.listed_folder = None;
    }

    /// Shows the list, and returns what is chosen.
    pub(crate) fn show(&mut self, ui: &mut Ui, files: &dyn Files) -> Option<PathBuf> {
        let folder = self.folder().to_owned();
        let mut chosen = None;
        let field =
            ui.add(TextEdit::singleline(&mut self.folder).desired_width(f32::INFINITY)).accessible_name("Folder");
        // A file's own path may be typed or pasted there too.
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if is_entered && files.kind(&folder) == Some(Kind::File) {
            self.folder = folder.parent().unwrap_or(&folder).to_string_lossy().into_owned();
            chosen = Some(folder.clone());
        }
        if self.listed_folder.as_ref() != Some(&self.folder) {
            self.entries = list_entries(files, self.folder(), self.purpose);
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
fn list_entries(files: &dyn Files, folder: &Path, purpose: Purpose) -> Vec<ListedEntry> {
    let mut listed = Vec::new();
    for entry in first_entries(files, folder) {
        if !entry.name.starts_with('.')
            && let Some(kind) = classify(files, folder, &entry, purpose)
        {
            listed.push(ListedEntry { name: entry.name, kind });
        }
    }
    listed.sort_by_key(|entry| (entry.kind == EntryKind::File, entry.name.to_lowercase()));
    listed
}

fn classify(files: &dyn Files, folder: &Path, entry: &Entry, purpose: Purpose) -> Option<EntryKind> {
    if purpose == Purpose::Importing {
        let as_file = FileKind::of(&entry.name).map(|_| EntryKind::File);
        return if entry.kind == Kind::Folder { Some(EntryKind::Folder) } else { as_file };
    }
    if entry.kind == Kind::Folder {
        let inside = first_entries(files, &folder.join(&entry.name));
        let is_quest = inside.iter().any(|inner| has_extension(&inner.name, "kdl"));
        return Some(if is_quest { EntryKind::Quest } else { EntryKind::Folder });
    }
    let is_map = FileKind::of(&entry.name) == Some(FileKind::Map);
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
