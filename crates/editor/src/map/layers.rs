//! The lists of a scene's floors and layers.

use super::MapEditor;
use super::plan::scene_lines;
use crate::desk::Desk;
use crate::project::{Project, free_name};
use crate::theme::*;
use eframe::egui::Ui;
use wickmoor_quest::outline::{Address, quoted};
use wickmoor_tilemap::{EMPTY, Grid};

pub(super) fn as_text(grid: &Grid<i32>) -> String {
    grid.rows().map(|row| row.iter().map(|tile| format!("{tile:2}")).collect::<Vec<_>>().join(" ") + "\n").collect()
}

/// Only a scene's letters and digits reach the file system.
pub(super) fn file_stem(scene: &str) -> String {
    scene.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "-")
}

/// A file that is on disk stays there, in case it is wanted again.
pub(super) fn drop_unused(project: &mut Project, path: &str) {
    if !project.is_on_disk(path) && !project.source().maps().contains(path) {
        project.delete(path);
    }
}

impl MapEditor {
    /// A new file with this text, named by a new line after `last`.
    fn add_file(
        &self,
        project: &mut Project,
        word: &str,
        last: &Address,
        ending: &str,
        text: &str,
    ) -> Result<(), String> {
        let (parent, n) = last.parent().ok_or("That line is no longer there.")?;
        let path = project.free_path(&format!("maps/{}", file_stem(&self.scene)), ending);
        project.write(&path, text)?;
        project.insert(&parent, n + 1, &format!("{word} {}", quoted(&path))).map(drop)
    }

    fn floors(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let (count, outlines) = (self.plan.floors.len(), desk.project.outlines());
        let lines = scene_lines(&outlines, &self.scene, "floor");
        let (remove, add) = heading(ui, "Floors", |ui| {
            (sign(ui, "−", "Delete this floor", count > 1), sign(ui, "+", "Add a floor", true))
        });
        if let Some((last, layer)) = lines.last().zip(self.plan.layers.first()).filter(|_| add) {
            let added = desk.change("adding a floor", |project| {
                self.add_file(project, "floor", &last.address, "txt", &as_text(layer))
            });
            self.floor = added.map_or(self.floor, |()| count);
        } else if let Some(line) = lines.get(self.floor).filter(|_| remove) {
            desk.change("deleting a floor", |project| {
                project.remove(&line.address).map(|()| drop_unused(project, &self.plan.floors[self.floor]))
            });
        }
        for (n, path) in self.plan.floors.iter().enumerate() {
            if row(ui, n == self.floor, format!("Floor {}", n + 1)).on_hover_text(path).clicked() {
                self.floor = n;
            }
        }
    }

    pub(super) fn layers(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let is_lone = desk.project.lone_scene().is_some();
        if !self.plan.floors.is_empty() && !is_lone {
            self.floors(ui, desk);
        }
        let (Some(top), Some(origin)) = (self.plan.sheets.last(), self.plan.origins.get(self.layer)) else { return };
        let (own, has_files) = (&self.plan.sheets[origin.sheet], !is_lone && self.plan.floors.is_empty());
        let in_sheet = self.plan.origins.iter().filter(|it| it.sheet == origin.sheet).count();
        let can_remove = if in_sheet > 1 { own.map.tiled().is_some() } else { self.plan.sheets.len() > 1 };
        let (remove, add) = heading(ui, "Layers", |ui| {
            (
                sign(ui, "−", "Delete this layer", can_remove),
                sign(ui, "+", "Add a layer", has_files || top.map.tiled().is_some()),
            )
        });
        if add {
            let name = free_name("Layer", |name| self.plan.origins.iter().any(|it| it.name == name));
            let added = desk.change("adding a layer", |project| match top.map.tiled() {
                Some(_) => {
                    self.edit_tiled(project, self.plan.sheets.len() - 1, |map, text| map.with_layer(text, &name))
                }
                None => self.add_file(
                    project,
                    "map",
                    &top.line,
                    "txt",
                    &as_text(&Grid::from_fn(self.plan.size(), |_| EMPTY)),
                ),
            });
            self.layer = added.map_or(self.layer, |()| self.plan.layers.len());
        } else if remove {
            desk.change("deleting a layer", |project| match in_sheet {
                1 => project.remove(&own.line).map(|()| drop_unused(project, &own.path)),
                _ => self.edit_tiled(project, origin.sheet, |map, text| Some(map.without_layer(text, origin.within))),
            });
            self.hidden.clear();
        }
        for (n, origin) in self.plan.origins.iter().enumerate().rev() {
            ui.horizontal(|ui| {
                let mut shown = !self.hidden.contains(&n);
                if ui
                    .checkbox(&mut shown, "")
                    .on_hover_text("Shown while editing")
                    .accessible_name(format!("Show {}", origin.name))
                    .changed()
                {
                    self.hidden.retain(|&other| other != n);
                    self.hidden.extend((!shown).then_some(n));
                    self.overview.1 = true;
                }
                if row(ui, n == self.layer, &origin.name).accessible_name(format!("Layer {}", origin.name)).clicked() {
                    self.layer = n;
                }
            });
        }
    }
}
