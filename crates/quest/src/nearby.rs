//! The files that a map needs although it does not name them: its Tiled project, and the maps that fit a world's
//! patterns. They can be found only by listing folders.

use crate::folder::{Listing, read_file};
use crate::paths::has_extension;
use std::path::Path;
use wickmoor_base::files::{Files, Kind};
use wickmoor_base::text::decode_text;
use wickmoor_tilemap::{MapData, MapWorld, PROJECT_EXTENSION, folders_at_and_above};

pub(crate) const WORLD_EXTENSION: &str = "world";

/// The paths of the files beside a map, and of the nearest Tiled projects above it. All are relative to `base`.
///
/// It is for a map that belongs to no quest, and so may use files anywhere.
pub fn paths_near(files: &dyn Files, base: &Path, map: &str) -> Vec<String> {
    let mut paths = Vec::new();
    for (height, folder) in folders_at_and_above(map).enumerate() {
        let full_path = base.join(&folder);
        let is_working_folder = full_path.as_os_str().is_empty();
        // A folder that cannot be listed has nothing to offer.
        let Ok(entries) = files.list(if is_working_folder { Path::new(".") } else { &full_path }) else { continue };
        let mut has_project = false;
        for entry in entries.iter().filter(|entry| entry.kind != Kind::Folder && !entry.name.starts_with('.')) {
            let is_project = has_extension(&entry.name, &[PROJECT_EXTENSION]);
            if is_project || height == 0 {
                paths.push(format!("{folder}{}", entry.name));
            }
            has_project |= is_project;
        }
        if has_project {
            break;
        }
    }
    paths
}

/// Reads what the lone map called `map` in `folder` needs without naming it. What cannot be read is left out.
pub fn list_near(files: &dyn Files, folder: &Path, map: &str) -> Listing {
    let mut listing = Listing::default();
    let Ok(bytes) = read_file(files, &folder.join(map)) else { return listing };
    if !MapData::may_name_files(&decode_text(&bytes)) {
        return listing;
    }
    let near = paths_near(files, folder, map);
    let mut needed = maps_of_patterns(map, &bytes, &near);
    needed.extend(near.into_iter().filter(|path| has_extension(path, &[PROJECT_EXTENSION])));
    for path in needed {
        if let Ok(bytes) = read_file(files, &folder.join(&path))
            && listing.add(&path, bytes).is_err()
        {
            break;
        }
    }
    listing
}

/// The paths of the maps of a Tiled world that has patterns. Any other file has none.
pub(crate) fn maps_of_patterns(path: &str, bytes: &[u8], other_files: &[String]) -> Vec<String> {
    let text = decode_text(bytes);
    if !MapWorld::may_have_patterns(&text) {
        return Vec::new();
    }
    let other_files: Vec<&str> = other_files.iter().map(String::as_str).collect();
    match MapWorld::read(path, &text, &other_files) {
        Ok(world) => world.maps.into_iter().map(|map| map.file).collect(),
        // The checker reports what is wrong with a world that is used.
        Err(_) => Vec::new(),
    }
}
