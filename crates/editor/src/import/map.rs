//! Importing a map, with the tilesets, pictures and levels that it uses, as a new scene.

use super::error::ImportError;
use super::{ImportDialog, Incoming, check_name};
use crate::map::{NewScene, remove_misfits};
use crate::state::{Destination, EditorState};
use crate::theme;
use crate::widgets::{self, NameField};
use eframe::egui::{ScrollArea, Ui};
use glam::IVec2;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;
use wickmoor_analysis::free_name;
use wickmoor_base::files::Files;
use wickmoor_base::text::decode_text;
use wickmoor_quest::{FileKind, ReadError, list_near, read_file};
use wickmoor_tilemap::{MapData, MapWorld, resolve_path, visit_named_files};

/// Besides pictures and maps, only files of these kinds are copied. A stranger's map could name any file on the computer.
const PART_EXTENSIONS: [&str; 7] = ["tsx", "tsj", "tx", "tj", "json", "xml", "ldtkl"];
const LIST_HEIGHT: f32 = 160.0;

pub(super) struct MapImport {
    name: NameField,
    /// The path of the map itself among `files`.
    main_path: String,
    /// Its files, by their paths from the deepest folder that holds them all.
    files: BTreeMap<String, Arc<[u8]>>,
    /// The files that it names and that cannot be brought, as it names them.
    missing: BTreeSet<String>,
    /// In tiles. A world has none, and needs none.
    size: IVec2,
    is_grid: bool,
}

/// Whether a file that a map names is of a kind that maps use, is in plain sight, and is named from the map's folder.
fn may_be_copied(path: &str) -> bool {
    let extension = path.rsplit('.').next().unwrap_or("").to_lowercase();
    let is_of_use = matches!(FileKind::of(path), Some(FileKind::Bitmap | FileKind::Drawing))
        || PART_EXTENSIONS.contains(&extension.as_str())
        || ["tmx", "tmj"].contains(&extension.as_str());
    let is_plain = |name: &str| name == ".." || (!name.is_empty() && !name.starts_with('.') && !name.contains(':'));
    is_of_use && path.split('/').all(is_plain)
}

/// The way down to `folder` from the deepest one that holds all these paths, which are from `folder`.
fn way_down<'a>(folder: &Path, paths: impl Iterator<Item = &'a String>) -> String {
    let height = paths.map(|path| path.matches("../").count()).max().unwrap_or(0);
    let mut names: Vec<String> =
        folder.iter().rev().take(height).map(|name| name.to_string_lossy().into_owned() + "/").collect();
    names.reverse();
    names.concat()
}

fn is_taken(editor: &EditorState, name: &str) -> bool {
    editor.project.current_outlines().named("scene", name).is_some()
        || editor.project.is_path_taken(&format!("maps/{name}"))
}

impl MapImport {
    pub(super) fn new(
        editor: &EditorState,
        storage: &dyn Files,
        path: &Path,
        file: &Incoming,
    ) -> Result<MapImport, ImportError> {
        let true_path = storage.resolve(path).unwrap_or_else(|_| path.to_owned());
        let folder = true_path.parent().unwrap_or(&true_path);
        let text = decode_text(&file.bytes);
        let mut found: BTreeMap<String, Arc<[u8]>> = BTreeMap::from([(file.name.clone(), file.bytes.clone())]);
        found
            .extend(list_near(storage, folder, &file.name).files.into_iter().map(|(path, bytes)| (path, bytes.into())));
        let near: Vec<String> = found.keys().cloned().collect();
        let near: Vec<&str> = near.iter().map(String::as_str).collect();
        let mut missing = BTreeSet::new();
        let mut read = |named: &str| {
            let is_allowed = near.contains(&named) || may_be_copied(named);
            let result = if is_allowed { read_file(storage, &folder.join(named)) } else { Err(ReadError::Missing) };
            match &result {
                Ok(bytes) => {
                    found.insert(named.to_owned(), bytes.as_slice().into());
                }
                Err(_) => {
                    missing.insert(named.to_owned());
                }
            }
            result
        };
        let unreadable = |cause| ImportError::Map { file: file.name.clone(), cause };
        let (size, is_grid) = if MapWorld::recognises(&text) {
            MapWorld::read(&file.name, &text, &near).map_err(unreadable)?;
            visit_named_files(&file.name, &text, &near, None, read);
            (IVec2::ZERO, false)
        } else {
            let map = MapData::read_among(&file.name, &text, &near, &mut read).map_err(unreadable)?;
            (map.size, map.tilesets.is_none())
        };
        let prefix = way_down(folder, found.keys());
        Ok(MapImport {
            name: NameField::new(free_name(&file.plain_stem(), |name| is_taken(editor, name))),
            main_path: resolve_path(&prefix, &file.name),
            files: found.into_iter().map(|(path, bytes)| (resolve_path(&prefix, &path), bytes)).collect(),
            missing,
            size,
            is_grid,
        })
    }
}

impl ImportDialog for MapImport {
    fn show(&mut self, ui: &mut Ui, _: &mut EditorState) {
        ui.label("It becomes a scene of this name:");
        self.name.show(ui, "Name of the scene");
        widgets::note(ui, "Any object that cannot work here, such as a door to nowhere, is left out of the copy.");
        ui.label(format!("These files are copied into maps/{}/:", self.name.text()));
        ScrollArea::vertical().max_height(LIST_HEIGHT).show(ui, |ui| {
            for path in self.files.keys() {
                widgets::note(ui, path);
            }
            for path in &self.missing {
                ui.colored_label(theme::GOLD, format!("▲ The map names {path}, which cannot be found or brought."));
            }
        });
    }

    fn carry_out(&mut self, editor: &mut EditorState) -> Result<String, ImportError> {
        let name = self.name.text();
        check_name(name, is_taken(editor, name))?;
        let scene = NewScene::of_map(editor, name, &format!("maps/{name}/{}", self.main_path), self.size, self.is_grid);
        let left_out = editor.project.change("importing a map", |project| {
            for (path, bytes) in &self.files {
                project.add_file(&format!("maps/{name}/{path}"), bytes)?;
            }
            scene.write(project)?;
            remove_misfits(project, name)
        })?;
        editor.destination = Some(Destination::Scene(name.to_owned()));
        if !left_out.is_empty() {
            return Ok(format!("Imported {name}, without the objects that cannot work here: {}.", left_out.join(", ")));
        }
        if self.size == IVec2::ZERO {
            return Ok(format!("Imported {name}. To lead to one of its levels, use the Door tool in another scene."));
        }
        Ok(format!("Imported {name}. In the World tab, drag to it from another scene to make a door."))
    }
}
