//! The lists of a scene's floors and layers.

use super::MapEditor;
use super::plan::scene_lines;
use super::scenes::Dialog;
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

    pub(super) fn rename_layer(&self, desk: &mut Desk, name: &str) {
        let Some(origin) = self.plan.origins.get(self.layer) else { return };
        desk.change("renaming a layer", |project| {
            self.edit_tiled(project, origin.sheet, |map, text| Some(map.with_layer_named(text, origin.within, name)))
        });
    }

    fn swap_layers(&mut self, desk: &mut Desk, other: usize) {
        let [low, high] = [self.layer.min(other), self.layer.max(other)].map(|n| &self.plan.origins[n]);
        let swapped = desk.change("moving a layer", |project| {
            if low.sheet == high.sheet {
                return self.edit_tiled(project, low.sheet, |map, text| {
                    Some(map.with_layers_swapped(text, low.within, high.within))
                });
            }
            let (parent, n) = self.plan.sheets[low.sheet].line.parent().ok_or("That line is no longer there.")?;
            project.shift(&self.plan.sheets[high.sheet].line, &parent, n).map(drop)
        });
        self.layer = swapped.map_or(self.layer, |()| other);
        self.hidden.clear();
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
        let can_swap = |other: usize| {
            let alone = |sheet| self.plan.origins.iter().filter(|it| it.sheet == sheet).count() == 1;
            self.plan.origins.get(other).is_some_and(|it| match it.sheet == origin.sheet {
                true => own.map.tiled().is_some(),
                false => alone(it.sheet) && alone(origin.sheet),
            })
        };
        let neighbours = [self.layer.wrapping_sub(1), self.layer + 1];
        let [remove, add, rename, lower, raise] = heading(ui, "Layers", |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            [
                sign(ui, "−", "Delete this layer", can_remove),
                sign(ui, "+", "Add a layer", has_files || top.map.tiled().is_some()),
                own.map.tiled().is_some() && sign(ui, "✎", "Rename this layer", true),
                sign(ui, "↓", "Lower this layer", can_swap(neighbours[0])),
                sign(ui, "↑", "Raise this layer", can_swap(neighbours[1])),
            ]
        });
        if rename {
            self.dialog = Some(Dialog::RenameLayer(origin.name.clone()));
        } else if lower || raise {
            self.swap_layers(desk, neighbours[usize::from(raise)]);
        } else if add {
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
