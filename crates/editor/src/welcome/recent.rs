//! The quests and maps that were opened lately. The list is only a convenience, so no trouble with it is reported.

use crate::project::file_name;
use crate::setup::Setup;
use crate::widgets;
use eframe::egui::Ui;
use std::path::PathBuf;

const FILE_NAME: &str = "recent.json";
const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_PATHS: usize = 8;

/// The paths, the latest first.
pub(super) struct RecentPaths(Vec<PathBuf>);

impl RecentPaths {
    /// Reads the list, less whatever is gone.
    pub(super) fn load(setup: &Setup) -> RecentPaths {
        if let Ok(bytes) = setup.files.read(&setup.home.join(FILE_NAME), MAX_FILE_BYTES)
            && let Ok(mut paths) = serde_json::from_slice::<Vec<PathBuf>>(&bytes)
        {
            paths.retain(|path| setup.files.exists(path));
            return RecentPaths(paths);
        }
        RecentPaths(Vec::new())
    }

    /// Puts a path first, and writes the list.
    pub(super) fn add(&mut self, setup: &Setup, path: PathBuf) {
        self.0.retain(|other| *other != path);
        self.0.insert(0, path);
        self.0.truncate(MAX_PATHS);
        if let Ok(json) = serde_json::to_vec(&self.0) {
            // A full disk is left for saving to report.
            let _ = setup.files.write(&setup.home.join(FILE_NAME), &json);
        }
    }

    /// Shows the list, and returns the path that is clicked.
    pub(super) fn show(&self, ui: &mut Ui) -> Option<PathBuf> {
        widgets::heading(ui, "Recent");
        if self.0.is_empty() {
            widgets::note(ui, "Nothing yet.");
        }
        let mut clicked = None;
        for path in &self.0 {
            if widgets::list_row(ui, false, file_name(path)).on_hover_text(path.to_string_lossy()).clicked() {
                clicked = Some(path.clone());
            }
        }
        clicked
    }
}
