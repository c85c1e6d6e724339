//! The map editor.

mod canvas;
mod layers;
mod overlays;
mod paint;
mod palette;
mod plan;
mod scenes;
mod sheets;
mod things;
mod tools;

use crate::checker::Problem;
use crate::desk::Desk;
use crate::form::Form;
use crate::play::Play;
use crate::theme::*;
use canvas::Camera;
use eframe::egui::{self, Key, Modifiers, Panel, ScrollArea, Ui};
use glam::{IVec2, Vec2};
use overlays::Overlays;
use paint::{Brush, Stroke};
use plan::Plan;
use std::collections::{HashMap, HashSet};
use things::{Grip, Origin};
use tools::{Cells, TOOLS, Tool};
use wickmoor_game::Pane;
use wickmoor_tilemap::{EMPTY, Grid};
use wickmoor_view::View;

#[derive(Default)]
pub(crate) struct MapEditor {
    /// The scene that is shown, which follows the desk's.
    scene: String,
    floor: usize,
    layer: usize,
    hidden: HashSet<usize>,
    plan: Plan,
    tool: Tool,
    brush: Option<Brush>,
    stroke: Option<Stroke>,
    /// Where the last stroke ended, for a line from there.
    last_cell: Option<IVec2>,
    selection: Option<Cells>,
    copied: Option<Grid<i32>>,
    /// `place` or `prop`, and the name, that the Place tool puts down.
    placing: Option<(&'static str, String)>,
    chosen: Option<Origin>,
    grip: Option<Grip>,
    camera: Camera,
    /// Where each scene was last looked at.
    cameras: HashMap<String, Camera>,
    /// In tiles.
    pointer: Option<Vec2>,
    /// A problem's cell, and when it was gone to.
    flash: Option<(IVec2, Option<f64>)>,
    overlays: Overlays,
    dialog: Option<scenes::Dialog>,
    search: String,
    form: Form,
    view: Option<View>,
    /// One pixel to a tile, for seeing a large map whole; and whether it is out of date.
    overview: (Option<egui::TextureHandle>, bool),
    /// Entrances and exits, which the overview would make too small to find.
    landmarks: Vec<IVec2>,
}

impl MapEditor {
    /// The floor, and the pointer if it is over the map.
    pub(crate) fn start(&self) -> (usize, Option<Vec2>) {
        (self.floor, self.pointer.filter(|at| at.min_element() >= 0.0 && at.cmplt(self.plan.size().as_vec2()).all()))
    }

    pub(crate) fn in_window(&self, at: Vec2) -> egui::Pos2 {
        self.camera.in_window(at)
    }

    pub(crate) fn reload(&mut self, old: &wickmoor_quest::tables::Tables, new: &wickmoor_quest::tables::Tables) {
        self.view.iter_mut().for_each(|view| view.reload(old, new));
        self.overview.1 |= old.tilesets != new.tilesets;
    }

    pub(crate) fn hint(&self, desk: &Desk) -> String {
        let help = TOOLS.iter().find(|it| it.tool == self.tool).map_or("", |it| it.help);
        let under = || {
            let (cell, q) = (self.pointer?.floor().as_ivec2(), desk.quest.as_ref()?.tables());
            let number = self.plan.layers.get(self.layer)?.get(cell)?;
            let tile = q[q[q.scene_named(&self.scene)?].tileset].tile(number);
            let what = tile
                .map_or(if number == EMPTY { "empty".to_owned() } else { format!("tile {number}") }, |tile| {
                    tile.name.clone()
                });
            Some(format!("{}, {} (row {}, column {}): {what}.  ", cell.x, cell.y, cell.y + 1, cell.x + 1))
        };
        under().unwrap_or_default() + help
    }

    pub(crate) fn reveal(&mut self, desk: &mut Desk, problem: &Problem) {
        let outlines = desk.project.outlines();
        let names = [desk.scene.clone()].into_iter().chain(scenes::playable(&outlines).map(str::to_owned));
        let floor_in = |name: String| {
            let is_it =
                |line: &&wickmoor_quest::outline::Item| desk.project.source().map_path(line.title()) == problem.file;
            let floor = plan::scene_lines(&outlines, &name, "floor").iter().position(is_it);
            Some((floor.or(plan::scene_lines(&outlines, &name, "map").iter().any(is_it).then_some(0))?, name))
        };
        let found = problem.scene.clone().map(|name| (0, name)).or_else(|| names.into_iter().find_map(floor_in));
        let Some(((floor, name), cell)) = found.zip(problem.cell) else { return };
        desk.scene = name;
        self.follow(desk);
        (self.floor, self.flash) = (floor, Some((cell, None)));
        self.camera.look_at(cell.as_vec2() + 0.5);
    }

    fn follow(&mut self, desk: &mut Desk) {
        let outlines = desk.project.outlines();
        if desk.project.lone_scene().is_none() && !scenes::playable(&outlines).any(|name| name == desk.scene) {
            desk.scene = scenes::playable(&outlines).next().unwrap_or(&desk.scene).to_owned();
        }
        if self.scene != desk.scene {
            let before = std::mem::replace(&mut self.scene, desk.scene.clone());
            let camera = std::mem::replace(&mut self.camera, self.cameras.remove(&self.scene).unwrap_or_default());
            self.cameras.insert(before, camera);
            (self.floor, self.layer, self.hidden, self.selection, self.chosen, self.brush, self.last_cell) =
                Default::default();
        }
        let q = desk.quest.as_ref().map(|quest| quest.tables());
        let scene = q.and_then(|q| Some(&q[q.scene_named(&self.scene)?]));
        if self.plan.refresh(&desk.project, &self.scene, self.floor, scene) {
            (self.stroke, self.overview.1) = (None, true);
        }
        self.floor = self.floor.min(self.plan.floors.len().saturating_sub(1));
        self.layer = self.layer.min(self.plan.layers.len().saturating_sub(1));
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, desk: &mut Desk, play: Option<&mut Play>, pane: &mut Pane) {
        self.follow(desk);
        let deep = egui::Frame::NONE.fill(DEEP);
        if let Some(play) = play {
            Panel::right("insight").default_size(270.0).show(ui, |ui| play.insight(ui));
            egui::CentralPanel::default().frame(deep.inner_margin(8)).show(ui, |ui| play.show(ui, desk, pane));
            // F5 again starts from the same place.
            return;
        }
        Panel::left("scenes").default_size(190.0).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                self.scenes(ui, desk);
                self.layers(ui, desk);
            });
        });
        Panel::right("palette").default_size(290.0).min_size(220.0).show(ui, |ui| match self.tool {
            Tool::Place => self.cast(ui, desk),
            tool if tool.is_for_tiles() => self.palette(ui, desk),
            _ => self.inspector(ui, desk),
        });
        Panel::top("tools").show(ui, |ui| self.toolbar(ui, desk));
        self.dialog(ui, desk);
        self.follow(desk);
        egui::CentralPanel::default().frame(deep).show(ui, |ui| self.canvas(ui, desk));
    }

    fn toolbar(&mut self, ui: &mut Ui, desk: &Desk) {
        let is_lone = desk.project.lone_scene().is_some();
        let has_objects = self.plan.sheets.iter().any(|sheet| sheet.map.tiled().is_some());
        ui.add_space(2.0);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for about in
                TOOLS.iter().filter(|it| it.tool.is_for_tiles() || !is_lone || it.tool == Tool::Things && has_objects)
            {
                if about.tool == Tool::Things {
                    ui.add_space(12.0);
                }
                let button = ui.selectable_label(self.tool == about.tool, about.name);
                let chosen = button.on_hover_text(format!("{} ({})", about.help, about.key.name())).clicked();
                if (chosen || pressed(ui, Modifiers::NONE, about.key)) && self.stroke.is_none() {
                    self.tool = about.tool;
                }
            }
        });
        ui.horizontal_wrapped(|ui| {
            let Overlays { grid, numbers, collision, light } = &mut self.overlays;
            for (shown, name, key) in [
                (grid, "Grid", Key::G),
                (numbers, "Numbers", Key::N),
                (collision, "Collision", Key::K),
                (light, "Light", Key::L),
            ] {
                *shown ^= pressed(ui, Modifiers::COMMAND, key);
                ui.checkbox(shown, name).on_hover_text(format!("Ctrl+{}", key.name()));
            }
            ui.add_space(12.0);
            let size = self.plan.size();
            if ui.add_enabled(!self.plan.sheets.is_empty(), egui::Button::new("Resize…")).clicked() {
                self.dialog = Some(scenes::Dialog::Resize { size, anchor: IVec2::ZERO });
            }
            if ui.button("Fit").on_hover_text("Ctrl+/").clicked() || pressed(ui, Modifiers::COMMAND, Key::Slash) {
                self.camera.fit();
            }
            ui.weak(format!("{} × {} at {:.0}%", size.x, size.y, self.camera.percent()));
        });
    }
}
