//! Making and removing a scene's files. These are for use within a change.

use crate::project::{EditError, Project};
use wickmoor_tilemap::Grid;

/// A path in `folder` that no file has, named after a scene. Only the name's letters and digits reach the file system.
pub(super) fn free_path_for(project: &Project, folder: &str, scene: &str, extension: &str) -> String {
    let stem = scene.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "-");
    project.free_path(format!("{folder}/{stem}").trim_start_matches('/'), extension)
}

/// Writes tiles to a new file as aligned numbers, and returns its path.
pub(super) fn write_new_map(project: &mut Project, scene: &str, tiles: &Grid<i32>) -> Result<String, EditError> {
    let mut text = String::new();
    for row in tiles.rows() {
        let numbers: Vec<String> = row.iter().map(|tile| format!("{tile:2}")).collect();
        text += &numbers.join(" ");
        text.push('\n');
    }
    let path = free_path_for(project, "maps", scene, "txt");
    project.write(&path, &text)?;
    Ok(path)
}

/// Deletes a map that no scene names. One that has been saved stays, in case it is wanted again.
pub(super) fn delete_if_unused(project: &mut Project, path: &str) {
    if !project.is_on_disk(path) && !project.source().maps().contains(path) {
        project.delete(path);
    }
}
