//! The map itself. It hands the pointer to the tool in hand, and draws with the game's own renderer.

use super::camera::Camera;
use super::cells::CellRect;
use super::joining::{Wire, wires};
use super::open_scene::OpenScene;
use super::overlays::{Emphasis, Overlay, ViewOptions};
use super::overview::Overview;
use super::painting::{PaintTarget, TileEditor, footprint};
use super::placing::{DragKind, PlacingTarget, ThingEditor};
use super::pointer::pointer_events;
use super::things::{MapThing, gather_things};
use super::tools::{Tool, Toolbox};
use crate::state::{Destination, EditorState};
use crate::widgets;
use eframe::egui::{self, Painter, Rect, Sense, Ui};
use glam::{IVec2, Vec2, Vec4};
use wickmoor_quest::tables::{LayerLook, Scene, Tables};
use wickmoor_view::{MapPreview, PlacedLook, View};

/// With more tiles than this in sight, the overview is drawn instead.
const MAX_RENDERED_TILES: f32 = 7000.0;
const FLASH_SECONDS: f64 = 1.5;
/// The layer that is painted on shows at least this much, even if its file hides it.
const MIN_ACTIVE_LAYER_OPACITY: f32 = 0.5;

/// A ring that draws the eye to a problem's cell.
struct Flash {
    cell: IVec2,
    /// When it was first drawn.
    start_time: Option<f64>,
}

/// The map's canvas, and the tools' work in progress on it.
#[derive(Default)]
pub(super) struct Canvas {
    pub camera: Camera,
    pub options: ViewOptions,
    pub tile_editor: TileEditor,
    pub thing_editor: ThingEditor,
    /// Where the pointer is, if it is over the canvas.
    pub pointer_in_tiles: Option<Vec2>,
    flash: Option<Flash>,
    /// It is made when it is first needed.
    view: Option<View>,
    overview: Overview,
}

impl Canvas {
    /// Tells the renderer of a new version of the quest.
    pub(super) fn reload(&mut self, old: &Tables, new: &Tables) {
        if let Some(view) = &mut self.view {
            view.reload(old, new);
        }
    }

    /// Goes to a cell, and rings it.
    pub(super) fn point_out(&mut self, cell: IVec2) {
        self.flash = Some(Flash { cell, start_time: None });
        self.camera.look_at(cell.as_vec2() + 0.5);
    }

    pub(super) fn pointer_cell(&self) -> Option<IVec2> {
        Some(self.pointer_in_tiles?.floor().as_ivec2())
    }

    /// Fills the room that there is.
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut EditorState, scene: &mut OpenScene, toolbox: &mut Toolbox) {
        let quest = editor.quest.clone();
        let Some(tables) = quest.as_ref().map(|quest| quest.tables()) else {
            return explain_missing_map(ui, editor, scene);
        };
        let Some(compiled) = scene.compiled(tables).filter(|_| scene.maps.error.is_none()) else {
            return explain_missing_map(ui, editor, scene);
        };
        let size = ui.available_size().max(egui::Vec2::splat(8.0));
        let (response, painter) = ui.allocate_painter(size, Sense::click_and_drag());
        widgets::name_area(&response, "The map");
        self.camera.update(ui, &response, scene.maps.size().as_vec2());
        let pointer = response.hover_pos().or(response.interact_pointer_pos());
        self.pointer_in_tiles = pointer.map(|point| self.camera.window_to_map(point));

        let mut things = gather_things(editor, scene);
        let events = pointer_events(ui, response.rect, &self.camera);
        if toolbox.tool.is_for_tiles() {
            self.tile_editor.handle_input(ui, &events, &mut PaintTarget { editor, scene, toolbox });
        } else {
            let points_per_tile = self.camera.points_per_tile;
            let mut target = PlacingTarget { editor, scene, toolbox, things: &mut things, points_per_tile };
            self.thing_editor.handle_input(ui, &events, self.pointer_in_tiles, &mut target);
        }

        let mut covered = None;
        if self.camera.visible_area().size().element_product() > MAX_RENDERED_TILES {
            self.overview.draw(&painter, &self.camera, tables, &tables[compiled.tileset], scene);
        } else {
            covered = self.pointer_cell().and_then(|cell| self.tile_editor.paint_preview(scene, toolbox, cell));
            self.render(&painter, response.rect, tables, compiled, scene, &things);
        }
        let overlay =
            Overlay { painter: &painter, camera: &self.camera, options: &self.options, tables, compiled, scene };
        self.draw_overlays(&overlay, toolbox, &things);
        self.draw_wires(&overlay, toolbox, &wires(editor, scene, &things));
        animate_flash(&mut self.flash, &overlay);
        if let Some(covered) = covered {
            covered.restore(scene.tiles());
        }
    }

    fn render(
        &mut self,
        painter: &Painter,
        rect: Rect,
        tables: &Tables,
        compiled: &Scene,
        scene: &OpenScene,
        things: &[MapThing],
    ) {
        let layer_looks: Vec<LayerLook> =
            (0..scene.maps.layers.len()).map(|layer| layer_look(compiled, scene, layer)).collect();
        let mut placed = Vec::new();
        for thing in things {
            if let Some(look) = &thing.look {
                placed.push(PlacedLook { look: look.clone(), position: thing.feet() });
            }
        }
        let preview = MapPreview {
            scene: compiled,
            layers: &scene.maps.layers,
            layer_looks: &layer_looks,
            placed: &placed,
            visible_area: self.camera.visible_area(),
            is_lit: self.options.light,
        };
        let view = self.view.get_or_insert_with(|| View::new(0));
        let frame = view.map_preview(tables, &preview, rect.width() * painter.pixels_per_point());
        painter.add(frame.into_shape(rect));
    }

    fn draw_wires(&self, overlay: &Overlay, toolbox: &Toolbox, wires: &[Wire]) {
        for wire in wires.iter().filter(|_| !toolbox.tool.is_for_tiles()) {
            overlay.draw_wire(wire.from, wire.to, if toolbox.tool == Tool::Join { &wire.label } else { "" });
        }
        if let Some(drag) = self.thing_editor.drag.filter(|drag| drag.kind == DragKind::Join) {
            overlay.draw_wire(drag.from, drag.to, "");
        }
    }

    fn draw_overlays(&self, overlay: &Overlay, toolbox: &Toolbox, things: &[MapThing]) {
        overlay.draw_over_tiles();
        let is_painting = toolbox.tool.is_for_tiles();
        for thing in things.iter().filter(|thing| !self.thing_editor.is_selected(thing)) {
            overlay.draw_thing(thing, Emphasis { is_selected: false, is_subdued: is_painting });
        }
        // Most solid shapes are objects too, whose own outlines would hide them.
        if self.options.collision {
            overlay.draw_solid_shapes();
        }
        let is_selected_prop = |thing: &MapThing| thing.actor.is_none() && self.thing_editor.is_selected(thing);
        for thing in things.iter().filter(|thing| self.options.collision || is_selected_prop(thing)) {
            overlay.draw_solid_part(thing);
        }
        for thing in things.iter().filter(|thing| self.thing_editor.is_selected(thing)) {
            overlay.draw_thing(thing, Emphasis { is_selected: true, is_subdued: is_painting });
        }
        if let Some(selection) = self.tile_editor.selection {
            overlay.draw_selection(selection);
        }
        if let Some(stroke) = &self.tile_editor.stroke
            && stroke.tool.shows_frame()
        {
            overlay.draw_dragged_cells(CellRect::between(stroke.from, stroke.to));
        } else if let Some(drag) = self.thing_editor.drag
            && (drag.kind == DragKind::Select || (drag.kind == DragKind::Add && toolbox.tool != Tool::Place))
        {
            overlay.draw_dragged_area(drag.from, drag.to);
        } else if is_painting && let Some(cell) = self.pointer_cell() {
            overlay.draw_cursor(footprint(toolbox, cell));
        }
    }
}

/// Draws the flash, and ends it when its time is up.
fn animate_flash(flash: &mut Option<Flash>, overlay: &Overlay) {
    let Some(Flash { cell, start_time }) = flash else { return };
    let now = overlay.painter.ctx().input(|input| input.time);
    let progress = ((now - *start_time.get_or_insert(now)) / FLASH_SECONDS) as f32;
    overlay.draw_flash(*cell, progress);
    overlay.painter.ctx().request_repaint();
    if progress >= 1.0 {
        *flash = None;
    }
}

/// How a layer is drawn while editing.
fn layer_look(compiled: &Scene, scene: &OpenScene, layer: usize) -> LayerLook {
    let look = compiled.layers.get(layer).copied().unwrap_or(LayerLook::PLAIN);
    let opacity = if scene.hidden_layers.contains(&layer) {
        0.0
    } else if layer == scene.layer {
        look.tint.w.max(MIN_ACTIVE_LAYER_OPACITY)
    } else {
        look.tint.w
    };
    let tint = if look.tint.w > 0.0 { look.tint } else { Vec4::ONE };
    LayerLook { tint: tint.with_w(opacity), ..look }
}

/// Says why there is no map, with a way to the fault.
fn explain_missing_map(ui: &mut Ui, editor: &mut EditorState, scene: &OpenScene) {
    let first_error = editor.problems.iter().find(|problem| problem.is_error() && problem.diagnostic.cell.is_none());
    let explanation = match &scene.maps.error {
        Some(error) => error.to_string(),
        None if first_error.is_some() => "The map can be drawn once the errors are mended.".to_owned(),
        None => "…".to_owned(),
    };
    ui.add_space(60.0);
    ui.vertical_centered(|ui| {
        ui.label(explanation);
        if let Some(error) = first_error
            && ui.button("Show the fault").clicked()
        {
            editor.destination = Some(Destination::text_of_problem(error));
        }
    });
}
