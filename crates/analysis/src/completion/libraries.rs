//! The names that libraries add.

use super::names::Completer;
use crate::outline::Item;
use wickmoor_quest::kind_declared_by;
use wickmoor_quest::vocabulary::NameKind;

impl Completer<'_> {
    /// These names, followed by those that the libraries declare, each as it would be written in `item`.
    pub(super) fn with_library_names(&self, names: Vec<&str>, item: &Item, kind: NameKind) -> Vec<String> {
        let outlined = self.outlines.libraries();
        let path = item.address.file.as_str();
        // Only the tables know of pictures.
        let libraries = self.tables.filter(|_| kind == NameKind::Sprite).map_or(outlined, |tables| &tables.libraries);
        let mut full_names: Vec<String> = names.into_iter().map(str::to_owned).collect();
        for line in self.outlines.all_files().flat_map(|file| &file.children) {
            let prefix = outlined.prefix_of(&line.address.file);
            if !prefix.is_empty() && line.word.and_then(kind_declared_by) == Some(kind) && !line.is_on("template") {
                full_names.push(format!("{prefix}{}", line.title()));
            }
        }
        full_names.iter().map(|name| libraries.short_name_in(kind, name, path).to_owned()).collect()
    }
}
