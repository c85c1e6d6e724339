//! The Map tab.
//!
//! `open_scene` is what is being edited, with its layers in `scene_maps` and what stands on it in `things`. The
//! `canvas` draws it, and hands the pointer to `painting` or to `placing`, by which of the `tools` is in hand. Round
//! the canvas are the `lists`, the `toolbar`, and the `palette`, the `placeables` or the `inspector`.
//! This file lays those out.

mod brush;
mod camera;
mod canvas;
mod cards;
mod catalogue;
mod cells;
mod copying;
mod dialogs;
mod doorways;
mod icons;
mod inspector;
mod joining;
mod layer_edits;
mod lists;
mod map_files;
mod misfits;
mod new_scene;
mod new_things;
mod open_scene;
mod outlines;
mod overlays;
mod overview;
mod painting;
mod palette;
mod picking;
mod placeables;
mod placing;
mod pointer;
mod questions;
mod scene_edits;
mod scene_maps;
mod thing_edits;
mod things;
mod tile_colours;
mod tile_heights;
mod tile_sheets;
mod toolbar;
mod tools;
pub(crate) mod wall_marks;

pub(crate) use doorways::{DoorEnd, join_scenes};
pub(crate) use misfits::remove_misfits;
pub(crate) use new_scene::NewScene;
pub(crate) use tile_colours::picture_of_layers;

use crate::form::Form;
use crate::play::{Play, StartingPoint};
use crate::project::Project;
use crate::state::EditorState;
use crate::theme;
use crate::widgets::Answer;
use camera::Camera;
use canvas::Canvas;
use dialogs::MapDialog;
use eframe::egui::{CentralPanel, Frame, Panel, Pos2, Ui};
use glam::Vec2;
use inspector::Inspector;
use open_scene::OpenScene;
use palette::Palette;
use placeables::PlaceablePalette;
use questions::Questions;
use scene_maps::{playable_scenes, scene_lines};
use std::collections::HashMap;
use tools::{TOOL_BUTTONS, Tool, Toolbox};
use wickmoor_analysis::{Item, Problem};
use wickmoor_game::Pane;
use wickmoor_quest::tables::Tables;
use wickmoor_tilemap::EMPTY;

/// The Map tab.
#[derive(Default)]
pub(crate) struct MapEditor {
    /// It follows [`EditorState::scene`].
    scene: OpenScene,
    toolbox: Toolbox,
    canvas: Canvas,
    /// Where each of the other scenes was last looked at.
    parked_cameras: HashMap<String, Camera>,
    palette: Palette,
    placeables: PlaceablePalette,
    inspector_form: Form,
    dialog: Option<MapDialog>,
    questions: Option<Questions>,
}

/// One floor of a scene. A scene without floors has only floor 0.
struct SceneFloor {
    scene: String,
    floor: usize,
}

impl MapEditor {
    /// Where play begins: on the floor that is shown, and at the pointer if that is over the map.
    pub(crate) fn starting_point(&self) -> StartingPoint {
        let size = self.scene.maps.size().as_vec2();
        let is_on_map = |position: &Vec2| position.min_element() >= 0.0 && position.cmplt(size).all();
        StartingPoint { floor: self.scene.floor, position: self.canvas.pointer_in_tiles.filter(is_on_map) }
    }

    /// Where a point of the map was last drawn.
    pub(crate) fn position_in_window(&self, position_in_tiles: Vec2) -> Pos2 {
        self.canvas.camera.map_to_window(position_in_tiles)
    }

    /// Takes in a new version of the quest.
    pub(crate) fn reload(&mut self, old: &Tables, new: &Tables) {
        self.canvas.reload(old, new);
        if old.tilesets != new.tilesets {
            self.scene.has_new_look = true;
        }
    }

    /// What the status bar says while it has no news: the cell under the pointer, and how to use the tool.
    pub(crate) fn hint(&self, editor: &EditorState) -> String {
        let help = TOOL_BUTTONS.iter().find(|button| button.tool == self.toolbox.tool).map_or("", |button| button.help);
        match self.describe_pointer_cell(editor) {
            Some(cell) => format!("{cell}.  {help}"),
            None => help.to_owned(),
        }
    }

    fn describe_pointer_cell(&self, editor: &EditorState) -> Option<String> {
        let cell = self.canvas.pointer_cell()?;
        let tables = editor.tables()?;
        let number = self.scene.maps.layers.get(self.scene.layer)?.get(cell)?;
        let name = match tables[self.scene.compiled(tables)?.tileset].tile(number) {
            Some(tile) => tile.name.clone(),
            None if number == EMPTY => "empty".to_owned(),
            None => format!("tile {number}"),
        };
        Some(format!("{}, {} (row {}, column {}): {name}", cell.x, cell.y, cell.y + 1, cell.x + 1))
    }

    /// Takes the tool that places things.
    pub(crate) fn take_place_tool(&mut self) {
        self.toolbox.tool = Tool::Place;
    }

    /// Goes to the cell that a problem is about.
    pub(crate) fn reveal(&mut self, editor: &mut EditorState, problem: &Problem) {
        let Some(cell) = problem.diagnostic.cell else { return };
        let place = match &problem.scene {
            Some(scene) => Some(SceneFloor { scene: scene.clone(), floor: 0 }),
            None => floor_using(&editor.project, &problem.diagnostic.location.file, &editor.scene),
        };
        let Some(place) = place else { return };
        editor.scene = place.scene;
        self.follow_editor(editor);
        self.scene.floor = place.floor;
        self.canvas.point_out(cell);
    }

    /// Shows the tab. While the game is being played, that takes the map's place.
    pub(crate) fn show(&mut self, ui: &mut Ui, editor: &mut EditorState, play: Option<&mut Play>, pane: &mut Pane) {
        self.follow_editor(editor);
        let background = Frame::NONE.fill(theme::DEEP);
        if let Some(play) = play {
            if play.has_story() {
                Panel::left("story").default_size(280.0).show(ui, |ui| play.show_story(ui));
            }
            Panel::right("insight").default_size(270.0).show(ui, |ui| play.show_watched_actor(ui));
            CentralPanel::default().frame(background.inner_margin(8)).show(ui, |ui| play.show(ui, editor, pane));
            return;
        }
        let lists = Panel::left("scenes").default_size(190.0).show(ui, |ui| lists::show(ui, editor, &mut self.scene));
        if let Some(dialog) = lists.inner {
            self.dialog = Some(dialog);
        }
        Panel::right("palette").min_size(290.0).show(ui, |ui| self.show_right_panel(ui, editor));
        Panel::top("tools").show(ui, |ui| self.show_toolbar(ui, editor));
        self.show_dialog(ui, editor);
        // The panels may have changed the files.
        self.follow_editor(editor);
        CentralPanel::default().frame(background).show(ui, |ui| {
            self.canvas.show(ui, editor, &mut self.scene, &mut self.toolbox);
        });
    }

    /// Opens the editor's scene, or the first if that one is gone, and brings its layers up to date.
    fn follow_editor(&mut self, editor: &mut EditorState) {
        let declared_as = settle_on_a_scene(editor);
        if self.scene.played_as != editor.scene || self.scene.name != declared_as {
            self.parked_cameras.insert(self.scene.played_as.clone(), self.canvas.camera);
            // A scene that has not been looked at yet gets a camera that fits it.
            self.canvas.camera = self.parked_cameras.remove(&editor.scene).unwrap_or_default();
            self.canvas.tile_editor.leave_scene();
            self.canvas.thing_editor.selected.clear();
            self.toolbox.brush = None;
            self.scene.switch_to(&declared_as, &editor.scene);
        }
        if self.scene.refresh(editor) {
            self.canvas.tile_editor.stroke = None;
        }
        if self.scene.maps.is_read_only() && self.toolbox.tool.is_for_tiles() {
            self.toolbox.tool = Tool::Move;
        }
    }

    fn show_right_panel(&mut self, ui: &mut Ui, editor: &mut EditorState) {
        let Canvas { thing_editor, camera, .. } = &mut self.canvas;
        let mut inspector = Inspector { scene: &self.scene, thing_editor, camera, form: &mut self.inspector_form };
        if self.toolbox.tool == Tool::Place {
            // The dialog has the same fields.
            if self.questions.is_none() {
                inspector.show_settings(ui, editor);
            }
            self.placeables.show(ui, editor, &mut self.toolbox);
        } else if self.toolbox.tool.is_for_tiles() {
            self.palette.show_tiles(ui, editor, &self.scene, &mut self.toolbox);
        } else {
            inspector.show(ui, editor);
        }
    }

    fn show_toolbar(&mut self, ui: &mut Ui, editor: &EditorState) {
        let is_lone_map = editor.project.lone_scene().is_some();
        if let Some(tool) = toolbar::show_tools(ui, self.toolbox.tool, &self.scene.maps, is_lone_map)
            && self.canvas.tile_editor.stroke.is_none()
        {
            self.toolbox.tool = tool;
        }
        if let Some(dialog) = toolbar::show_view_options(ui, &mut self.canvas, &self.scene.maps) {
            self.dialog = Some(dialog);
        }
    }

    fn show_dialog(&mut self, ui: &Ui, editor: &mut EditorState) {
        if let Some(line) = self.canvas.thing_editor.newly_placed.take() {
            self.questions = Some(Questions::about(line));
        }
        self.questions.take_if(|questions| !questions.show(ui, editor));
        let Some(mut dialog) = self.dialog.take() else { return };
        match dialog.show(ui, editor, &self.scene) {
            Some(Answer::Confirm) => self.carry_out(editor, dialog),
            Some(Answer::Cancel) => {}
            None => self.dialog = Some(dialog),
        }
    }

    fn carry_out(&mut self, editor: &mut EditorState, dialog: MapDialog) {
        match dialog {
            MapDialog::RenameScene(name) if name.text() == self.scene.name => {}
            MapDialog::RenameScene(name) => scene_edits::rename_scene(editor, &mut self.scene, name.text()),
            MapDialog::RenameLayer(name) => layer_edits::rename_layer(editor, &self.scene, name.text()),
            MapDialog::Resize(resize) => {
                let shift = resize.shift(self.scene.maps.size());
                scene_edits::resize_map(editor, &mut self.scene.maps, resize.size, shift);
                self.canvas.tile_editor.selection = None;
                self.canvas.camera.fit();
            }
        }
    }
}

/// Gives the name of the `scene` line that the editor's scene comes from. One that is gone gives way to the first.
fn settle_on_a_scene(editor: &mut EditorState) -> String {
    let outlines = editor.project.outlines();
    let lone_scene = editor.project.lone_scene();
    let is_declared = |name: &str| match lone_scene {
        Some(lone) => lone == name,
        None => playable_scenes(&outlines).any(|declared| declared == name),
    };
    if is_declared(&editor.scene) {
        return editor.scene.clone();
    }
    // The levels of a world are scenes that share one line.
    let level = editor.tables().and_then(|tables| Some(&tables[tables.scene_named(&editor.scene)?]));
    if let Some(level) = level.filter(|level| is_declared(&level.declared_as)) {
        return level.declared_as.clone();
    }
    if let Some(first) = lone_scene.or_else(|| playable_scenes(&outlines).next()) {
        editor.scene = first.to_owned();
    }
    editor.scene.clone()
}

/// The first floor whose map is the file at `path`. The scene called `preferred` is tried before the others.
fn floor_using(project: &Project, path: &str, preferred: &str) -> Option<SceneFloor> {
    let outlines = project.outlines();
    let mut scenes = vec![preferred];
    scenes.extend(playable_scenes(&outlines));
    for scene in scenes {
        let names_path = |line: &&Item| project.source().map_path(line.title()) == path;
        if let Some(floor) = scene_lines(&outlines, scene, "floor").iter().position(names_path) {
            return Some(SceneFloor { scene: scene.to_owned(), floor });
        }
        if scene_lines(&outlines, scene, "map").iter().any(names_path) {
            return Some(SceneFloor { scene: scene.to_owned(), floor: 0 });
        }
    }
    None
}
