//! The list of scenes, and the dialogs that add, rename and resize one.

use super::MapEditor;
use super::layers::{as_text, drop_unused, file_stem};
use super::plan::scene_lines;
use super::things::{set_pair, things};
use crate::desk::{Desk, Go};
use crate::project::{Outlines, Project, free_name};
use crate::prompts::dialog;
use crate::theme::*;
use eframe::egui::{Button, DragValue, TextEdit, Ui, vec2};
use glam::{IVec2, ivec2};
use wickmoor_quest::outline::{Item, quoted};
use wickmoor_quest::tables::Solid;
use wickmoor_tilemap::{EMPTY, Grid, MAX_SIDE};

/// A screenful.
const NEW_SIZE: IVec2 = ivec2(27, 15);
const ANCHORS: [&str; 9] = ["↖", "↑", "↗", "←", "•", "→", "↙", "↓", "↘"];

pub(super) enum Dialog {
    Add(String),
    Rename(String),
    RenameLayer(String),
    /// `anchor` is where the old map goes, from 0 to 2 each way.
    Resize {
        size: IVec2,
        anchor: IVec2,
    },
}

pub(super) fn playable(outlines: &Outlines) -> impl Iterator<Item = &str> {
    outlines.all("scene").filter(|scene| !scene.is_on("template")).map(Item::title)
}

fn name_field(ui: &mut Ui, name: &mut String, of: &str) {
    let field =
        ui.add(TextEdit::singleline(name).desired_width(f32::INFINITY)).accessible_name(format!("Name of the {of}"));
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
}

impl MapEditor {
    pub(super) fn scenes(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let outlines = desk.project.outlines();
        if desk.project.lone_scene().is_some() {
            heading(ui, "A lone map", |_| ());
            return note(ui, "It is drawn and played with the built-in game's rules.");
        }
        let several = playable(&outlines).count() > 1;
        let buttons = |ui: &mut Ui| {
            [("−", "Delete this scene", several), ("✎", "Rename this scene", true), ("+", "Add a scene", true)]
                .map(|(mark, name, on)| sign(ui, mark, name, on))
        };
        let [delete, rename, add] = heading(ui, "Scenes", buttons);
        let scene = outlines.named("scene", &self.scene);
        if add {
            self.dialog = Some(Dialog::Add(free_name("cave", |name| outlines.named("scene", name).is_some())));
        } else if rename {
            self.dialog = Some(Dialog::Rename(self.scene.clone()));
        } else if let Some(scene) = scene.filter(|_| delete) {
            let deleted = desk.change(&format!("deleting the scene {}", self.scene), |project| {
                project.remove(&scene.address)?;
                self.plan
                    .sheets
                    .iter()
                    .map(|sheet| &sheet.path)
                    .chain(&self.plan.floors)
                    .for_each(|path| drop_unused(project, path));
                if project.text(&scene.address.file).trim().is_empty() {
                    project.delete(&scene.address.file);
                }
                Ok(())
            });
            deleted.into_iter().for_each(|()| desk.say("The scene is deleted. Undo brings it back."));
        }
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for name in playable(&outlines)
                .filter(|&name| row(ui, name == self.scene, name).accessible_name(format!("Scene {name}")).clicked())
            {
                desk.go = Some(Go::Scene(name.to_owned()));
            }
        });
        if let Some(scene) = scene.filter(|_| {
            ui.button("This scene's rules…").on_hover_text("Light, music, objectives, rewards and states").clicked()
        }) {
            desk.go = Some(Go::Line(scene.address.clone()));
        }
        ui.add_space(6.0);
    }

    pub(super) fn dialog(&mut self, ui: &Ui, desk: &mut Desk) {
        let answer = match &mut self.dialog {
            Some(Dialog::Add(name)) => {
                dialog(ui, "A new scene", &["Add", "Cancel"], Some(1), |ui| name_field(ui, name, "scene"))
            }
            Some(Dialog::Rename(name)) => {
                dialog(ui, "Rename the scene", &["Rename", "Cancel"], Some(1), |ui| name_field(ui, name, "scene"))
            }
            Some(Dialog::Resize { size, anchor }) => {
                let (shift, things) = ((*size - self.plan.size()) * *anchor / 2, things(desk, &self.plan, &self.scene));
                let is_off = |at: glam::Vec2| at.min_element() < 0.0 || at.cmpgt(size.as_vec2()).any();
                let lost = things.iter().filter(|thing| is_off(thing.at + shift.as_vec2())).count();
                dialog(ui, "Resize the map", &["Resize", "Cancel"], Some(1), |ui| {
                    resize_fields(ui, size, anchor);
                    note(ui, "New cells of the lowest layer take the tile in its top left corner.");
                    if lost > 0 {
                        ui.colored_label(GOLD, format!("{lost} of the things on the map would be left off it."));
                    }
                })
            }
            Some(Dialog::RenameLayer(name)) => {
                dialog(ui, "Rename the layer", &["Rename", "Cancel"], Some(1), |ui| name_field(ui, name, "layer"))
            }
            None => None,
        };
        let (outlines, game) = (desk.project.outlines(), desk.game.clone());
        match self.dialog.take_if(|_| answer.is_some()).filter(|_| answer == Some(0)) {
            Some(Dialog::Add(name)) => {
                let tiles = self.plain_tiles(desk);
                let added = desk.change("adding a scene", |project| self.add_scene(project, name.trim(), tiles));
                added.into_iter().for_each(|()| desk.scene = name.trim().to_owned());
            }
            Some(Dialog::Rename(name)) if name != self.scene => {
                let Some(scene) = outlines.named("scene", &self.scene) else { return };
                if desk
                    .change("renaming a scene", |project| project.rename(&scene.address, "name", name.trim(), &game))
                    .is_some()
                {
                    (self.scene, desk.scene) = (name.trim().to_owned(), name.trim().to_owned());
                }
            }
            Some(Dialog::RenameLayer(name)) => self.rename_layer(desk, name.trim()),
            Some(Dialog::Resize { size, anchor }) => self.resize(desk, size, (size - self.plan.size()) * anchor / 2),
            _ => {}
        }
    }

    /// The name of the tileset for a new scene, with a wall and a floor from it.
    fn plain_tiles(&self, desk: &Desk) -> Option<(String, [i32; 2])> {
        let (outlines, q) = (desk.project.outlines(), desk.quest.as_ref()?.tables());
        let own = scene_lines(&outlines, &self.scene, "tiles").first().map(|line| line.title());
        let (n, tileset) =
            outlines.all("tileset").enumerate().find(|(_, it)| own.is_none_or(|own| own == it.title()))?;
        let first = |solid| {
            q.tilesets
                .get(n)?
                .tiles
                .iter()
                .find(|(_, it)| it.solid == solid && it.spawn.is_none())
                .map(|(&number, _)| number)
        };
        let floor = first(Solid::No).unwrap_or(EMPTY);
        Some((tileset.title().to_owned(), [first(Solid::Wall).unwrap_or(floor), floor]))
    }

    fn add_scene(&self, project: &mut Project, name: &str, tiles: Option<(String, [i32; 2])>) -> Result<(), String> {
        let outlines = project.outlines();
        if name.is_empty() || outlines.named("scene", name).is_some() {
            return Err("A new scene needs a name that no other has.".into());
        }
        let (tileset, [wall, floor]) = tiles.ok_or("A new scene needs a tileset. Add one in the Behaviour tab.")?;
        let hero = scene_lines(&outlines, &self.scene, "hero").first().map_or("hero", |line| line.title());
        let turns = if scene_lines(&outlines, &self.scene, "turns").is_empty() { "" } else { "    turns\n" };
        let [map, file] = [("maps", "txt"), ("scenes", "kdl")]
            .map(|(folder, end)| project.free_path(&format!("{folder}/{}", file_stem(name)), end));
        let inside = |at: IVec2| at.min_element() > 0 && at.cmplt(NEW_SIZE - 1).all();
        project.write(&map, &as_text(&Grid::from_fn(NEW_SIZE, |at| if inside(at) { floor } else { wall })))?;
        let [name, tileset, map, hero] = [name, &tileset, &map, hero].map(quoted);
        let lines = format!(
            "    title {name}\n    tiles {tileset}\n    map {map}\n{turns}    marker \"start\" 13.5 7.5\n    hero {hero} at=\"start\""
        );
        project.write(&file, &format!("scene {name} {{\n{lines}\n}}\n"))
    }

    /// New cells of the lowest layer take the tile of its corner. What stands on the map, in any scene, moves with it.
    fn resize(&mut self, desk: &mut Desk, size: IVec2, shift: IVec2) {
        for (n, layer) in self.plan.layers.iter_mut().enumerate() {
            let filler = layer.get(IVec2::ZERO).filter(|_| n == 0).unwrap_or(EMPTY);
            *layer = Grid::from_fn(size, |at| layer.get(at - shift).unwrap_or(filler));
        }
        let (outlines, moves) = (
            desk.project.outlines(),
            shift != IVec2::ZERO && self.plan.floors.is_empty() && desk.project.lone_scene().is_none(),
        );
        let is_resized =
            |line: &&Item| self.plan.sheets.iter().any(|it| it.path == desk.project.source().map_path(line.title()));
        let scenes = outlines.all("scene").map(|scene| outlines.lines(scene));
        let sharing = scenes.filter(|lines| moves && lines.iter().filter(|line| line.name == "map").any(is_resized));
        let mut lines: Vec<&Item> =
            sharing.flatten().filter(|it| matches!(&it.name[..], "marker" | "place" | "prop")).collect();
        lines.sort_by_key(|line| (&line.address.file, &line.address.path));
        lines.dedup_by_key(|line| line.address.clone());
        let places = lines.into_iter().filter_map(|line| {
            Some((&line.address, glam::vec2(line.number("x")?, line.number("y")?) + shift.as_vec2()))
        });
        self.plan.commit(desk, "resizing", shift, |project| {
            { places }.try_for_each(|(line, at)| set_pair(project, line, ["x", "y"], at))
        });
        self.selection = None;
        self.camera.fit();
    }
}

fn resize_fields(ui: &mut Ui, size: &mut IVec2, anchor: &mut IVec2) {
    ui.horizontal(|ui| {
        for (side, name) in [(&mut size.x, "Width"), (&mut size.y, "Height")] {
            ui.label(name);
            ui.add(DragValue::new(side).range(1..=MAX_SIDE)).accessible_name(format!("{name} in tiles"));
        }
    });
    ui.label("Keep the map at the");
    for y in 0..3 {
        ui.horizontal(|ui| {
            for at in (0..3).map(|x| ivec2(x, y)) {
                if ui
                    .add(
                        Button::new(ANCHORS[(y * 3 + at.x) as usize])
                            .selected(*anchor == at)
                            .min_size(vec2(30.0, 26.0)),
                    )
                    .clicked()
                {
                    *anchor = at;
                }
            }
        });
    }
}
