//! Finding the folder of the quest that a file belongs to.

use std::path::{Path, PathBuf};
use wickmoor_analysis::Outlines;
use wickmoor_base::files::{Files, Kind};
use wickmoor_quest::{Source, read_file};

/// The nearest folder above a file that has the `quest` line in one of its own files. Failing that, it is the
/// innermost of the editor's folders that holds the file, or else the file's own.
pub(crate) fn find_root(files: &dyn Files, file: &Path, workspace_folders: &[PathBuf]) -> Option<PathBuf> {
    let mut folders_above = file.ancestors().skip(1);
    let with_quest_line = folders_above.clone().find(|folder| has_quest_line(files, folder));
    let in_workspace = || folders_above.find(|&folder| workspace_folders.iter().any(|own| own == folder));
    with_quest_line.or_else(in_workspace).or(file.parent()).map(Path::to_owned)
}

/// Whatever cannot be read has no such line. If it is in the quest, the check says why.
fn has_quest_line(files: &dyn Files, folder: &Path) -> bool {
    let Ok(entries) = files.list(folder) else { return false };
    let mut source = Source::default();
    for entry in entries {
        let is_quest_text = entry.name.to_lowercase().ends_with(".kdl") && !entry.name.starts_with('.');
        if is_quest_text
            && entry.kind == Kind::File
            && let Ok(bytes) = read_file(files, &folder.join(&entry.name))
        {
            source.insert(&entry.name, &bytes);
        }
    }
    Outlines::of(&source).declarations("quest").next().is_some()
}
