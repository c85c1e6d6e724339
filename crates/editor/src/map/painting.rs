//! Painting tiles. A stroke lasts from the press of a button to its release, and is one step of the history.

use super::brush::{Brush, Mirror, mirrored, single_tile, turned_clockwise};
use super::cells::CellRect;
use super::open_scene::OpenScene;
use super::pointer::{PointerAction, PointerEvent};
use super::tools::{Tool, Toolbox};
use crate::state::EditorState;
use crate::widgets::{ClipboardRequest, clipboard_request, shortcut_pressed};
use eframe::egui::{Key, Modifiers, PointerButton, Ui};
use glam::IVec2;
use wickmoor_tilemap::{EMPTY, Grid, Terrain, grid_to_text, read_number_grid};

/// A stamp of more tiles than this is shown only as an outline until it is put down.
const MAX_PREVIEW_TILES: i32 = 64 * 64;
/// How far off the map a stroke follows the pointer.
const STROKE_MARGIN_IN_TILES: i32 = 64;

/// A drag that is under way.
pub(super) struct Stroke {
    pub tool: Tool,
    button: PointerButton,
    pub from: IVec2,
    pub to: IVec2,
    /// The layer as it was when the stroke began.
    original: Grid<i32>,
}

/// What painting works on.
pub(super) struct PaintTarget<'a> {
    pub editor: &'a mut EditorState,
    pub scene: &'a mut OpenScene,
    pub toolbox: &'a mut Toolbox,
}

/// The state of the tools that work on tiles.
#[derive(Default)]
pub(super) struct TileEditor {
    pub stroke: Option<Stroke>,
    /// The area that painting keeps within.
    pub selection: Option<CellRect>,
    /// Where the last stroke ended, for a line from there.
    last_cell: Option<IVec2>,
    clipboard: Option<Grid<i32>>,
}

/// Tiles that were covered to show what a click would paint.
pub(super) struct CoveredTiles {
    area: CellRect,
    tiles: Grid<i32>,
}

impl CoveredTiles {
    /// Puts them back.
    pub(super) fn restore(self, layer: &mut Grid<i32>) {
        for (offset, tile) in self.tiles.iter() {
            layer.set(self.area.min + offset, tile);
        }
    }
}

/// The cells that a click on `cell` would put the brush's stamp on.
pub(super) fn footprint(toolbox: &Toolbox, cell: IVec2) -> CellRect {
    let size = match toolbox.stamp() {
        Some(stamp) if toolbox.tool.uses_brush() && !toolbox.tool.repeats_stamp() => stamp.size(),
        _ => IVec2::ONE,
    };
    let min = cell - size / 2;
    CellRect { min, max: min + size - 1 }
}

impl TileEditor {
    /// Forgets what belongs to the scene that is being left.
    pub(super) fn leave_scene(&mut self) {
        self.selection = None;
        self.last_cell = None;
    }

    /// Acts on this frame's pointer events and keys.
    pub(super) fn handle_input(&mut self, ui: &Ui, events: &[PointerEvent], target: &mut PaintTarget) {
        if !target.scene.is_paintable() {
            return;
        }
        let is_shift_held = ui.input(|input| input.modifiers.shift);
        for event in events {
            self.handle_pointer(event, is_shift_held, target);
        }
        self.handle_selection_keys(ui, target.scene);
        self.handle_clipboard(ui, target);
        turn_stamp_by_keys(ui, target);
        if self.stroke.is_none() {
            change_layer_by_keys(ui, target.scene);
        }
    }

    fn handle_pointer(&mut self, event: &PointerEvent, is_shift_held: bool, target: &mut PaintTarget) {
        let margin = IVec2::splat(STROKE_MARGIN_IN_TILES);
        let cell = event.position_in_tiles.floor().as_ivec2().clamp(-margin, target.scene.maps.size() + margin);
        match (event.action, &self.stroke) {
            (PointerAction::Pressed(button @ (PointerButton::Primary | PointerButton::Secondary)), None) => {
                let tool = if button == PointerButton::Primary { target.toolbox.tool } else { Tool::Picker };
                let from = self.last_cell.filter(|_| is_shift_held && tool.is_freehand()).unwrap_or(cell);
                target.scene.hidden_layers.remove(&target.scene.layer);
                self.stroke = Some(Stroke { tool, button, from, to: from, original: target.scene.tiles().clone() });
                self.extend_stroke(cell, is_shift_held, target);
            }
            (PointerAction::Moved, Some(stroke)) if stroke.to != cell && stroke.tool != Tool::Fill => {
                self.extend_stroke(cell, is_shift_held, target);
            }
            (PointerAction::Released(button), Some(stroke)) if stroke.button == button => self.finish_stroke(target),
            _ => {}
        }
    }

    fn extend_stroke(&mut self, to: IVec2, is_shift_held: bool, target: &mut PaintTarget) {
        let Some(stroke) = &mut self.stroke else { return };
        let start = if stroke.tool.is_freehand() { stroke.to } else { stroke.from };
        stroke.to = to;
        if !stroke.tool.paints() {
            return;
        }
        let layer = target.scene.tiles();
        if !stroke.tool.is_freehand() {
            layer.clone_from(&stroke.original);
        }
        let eraser = Brush::Stamp(single_tile(EMPTY));
        let brush = if stroke.tool == Tool::Eraser { Some(&eraser) } else { target.toolbox.brush.as_ref() };
        if let Some(brush) = brush {
            let mut surface = Surface { layer, selection: self.selection, tool: stroke.tool, origin: stroke.from };
            for cell in stroke.tool.cells(&stroke.original, start, to, is_shift_held) {
                surface.paint(brush, cell);
            }
        }
        target.scene.has_new_look = true;
    }

    fn finish_stroke(&mut self, target: &mut PaintTarget) {
        let Some(stroke) = self.stroke.take() else { return };
        let area = CellRect::between(stroke.from, stroke.to).clipped_to(stroke.original.size());
        match stroke.tool {
            Tool::Select if area.is_empty() || stroke.from == stroke.to => self.selection = None,
            Tool::Select => self.selection = Some(area),
            Tool::Picker if area.is_empty() => {}
            Tool::Picker => target.toolbox.take_brush(Brush::Stamp(area.copy_from(&stroke.original))),
            tool => {
                self.last_cell = Some(stroke.to);
                if stroke.original != *target.scene.tiles() {
                    target.scene.maps.commit(target.editor, if tool == Tool::Eraser { "erasing" } else { "painting" });
                    // Another stroke may follow within this frame.
                    target.scene.refresh(target.editor);
                }
            }
        }
    }

    /// Paints under the pointer, so that the frame shows what a click would do. The caller must undo it after drawing.
    pub(super) fn paint_preview(&self, scene: &mut OpenScene, toolbox: &Toolbox, cell: IVec2) -> Option<CoveredTiles> {
        let brush = toolbox.brush.as_ref()?;
        let area = match brush {
            Brush::Stamp(_) => footprint(toolbox, cell),
            Brush::Terrain { .. } => CellRect::between(cell - Terrain::REACH, cell + Terrain::REACH),
        };
        let is_small = area.size().element_product() <= MAX_PREVIEW_TILES;
        let area = area.clipped_to(scene.maps.size());
        if !is_small || area.is_empty() || self.stroke.is_some() || !toolbox.tool.uses_brush() || !scene.is_paintable()
        {
            return None;
        }
        let layer = scene.tiles();
        let covered = CoveredTiles { area, tiles: area.copy_from(layer) };
        Surface { layer, selection: self.selection, tool: toolbox.tool, origin: cell }.paint(brush, cell);
        Some(covered)
    }

    fn handle_selection_keys(&mut self, ui: &Ui, scene: &mut OpenScene) {
        let is_escape = shortcut_pressed(ui, Modifiers::NONE, Key::Escape);
        if is_escape && self.stroke.is_some() {
            self.stroke = None;
            scene.maps.discard_painting();
        } else if is_escape || shortcut_pressed(ui, Modifiers::COMMAND | Modifiers::SHIFT, Key::A) {
            self.selection = None;
        } else if shortcut_pressed(ui, Modifiers::COMMAND, Key::A) {
            self.selection = Some(CellRect::between(IVec2::ZERO, scene.maps.size() - 1));
        }
    }

    /// Copies, cuts, empties and pastes.
    fn handle_clipboard(&mut self, ui: &Ui, target: &mut PaintTarget) {
        let request = clipboard_request(ui);
        let is_cut = request == Some(ClipboardRequest::Cut);
        let is_copy = request == Some(ClipboardRequest::Copy);
        if let Some(area) = self.selection {
            if is_cut || is_copy {
                let copied = area.copy_from(target.scene.tiles());
                // It goes as text too, for another window or a text editor.
                ui.ctx().copy_text(grid_to_text(&copied, " "));
                self.clipboard = Some(copied);
                target.editor.show_message("Copied. Ctrl+V makes it the brush.");
            }
            if self.stroke.is_none() && (is_cut || shortcut_pressed(ui, Modifiers::NONE, Key::Delete)) {
                for cell in area.cells() {
                    target.scene.tiles().set(cell, EMPTY);
                }
                target.scene.maps.commit(target.editor, "emptying the selection");
            }
        }
        if let Some(ClipboardRequest::Paste(pasted_text)) = request {
            let from_elsewhere = pasted_text.and_then(|text| self.read_foreign_tiles(&text));
            if let Some(stamp) = from_elsewhere.or_else(|| self.clipboard.clone()) {
                self.selection = None;
                target.toolbox.tool = Tool::Brush;
                target.toolbox.brush = Some(Brush::Stamp(stamp));
            }
        }
    }

    /// Reads pasted text as tiles, unless it is what was copied here.
    fn read_foreign_tiles(&self, text: &str) -> Option<Grid<i32>> {
        if let Some(copied) = &self.clipboard
            && grid_to_text(copied, " ").split_whitespace().eq(text.split_whitespace())
        {
            return None;
        }
        // Text that is no grid was not meant for the map.
        read_number_grid(text).ok()
    }
}

fn turn_stamp_by_keys(ui: &Ui, target: &mut PaintTarget) {
    let Some(Brush::Stamp(stamp)) = &mut target.toolbox.brush else { return };
    let can_flip_tiles =
        target.scene.maps.file_of(target.scene.layer).is_some_and(|file| file.data.capabilities.flip_tiles);
    for (modifiers, quarter_turns) in [(Modifiers::NONE, 1), (Modifiers::SHIFT, 3)] {
        if shortcut_pressed(ui, modifiers, Key::Z) {
            for _ in 0..quarter_turns {
                *stamp = turned_clockwise(stamp, can_flip_tiles);
            }
        }
    }
    for (key, mirror) in [(Key::X, Mirror::LeftToRight), (Key::Y, Mirror::TopToBottom)] {
        if shortcut_pressed(ui, Modifiers::NONE, key) {
            *stamp = mirrored(stamp, mirror, can_flip_tiles);
        }
    }
}

fn change_layer_by_keys(ui: &Ui, scene: &mut OpenScene) {
    if shortcut_pressed(ui, Modifiers::COMMAND, Key::PageUp) && scene.layer + 1 < scene.maps.layers.len() {
        scene.layer += 1;
    }
    if shortcut_pressed(ui, Modifiers::COMMAND, Key::PageDown) {
        scene.layer = scene.layer.saturating_sub(1);
    }
}

/// A layer, and how a brush goes on it.
struct Surface<'a> {
    layer: &'a mut Grid<i32>,
    selection: Option<CellRect>,
    tool: Tool,
    /// The cell from which a stamp is repeated.
    origin: IVec2,
}

impl Surface<'_> {
    fn paint(&mut self, brush: &Brush, cell: IVec2) {
        match brush {
            Brush::Terrain { set, colour } => {
                if self.is_selected(cell) {
                    set.paint(self.layer, cell, *colour);
                }
            }
            Brush::Stamp(stamp) if self.tool.repeats_stamp() => {
                let tile = stamp.get((cell - self.origin).rem_euclid(stamp.size())).unwrap_or(EMPTY);
                self.put_tile(stamp, cell, tile);
            }
            Brush::Stamp(stamp) => {
                for (offset, tile) in stamp.iter() {
                    self.put_tile(stamp, cell + offset - stamp.size() / 2, tile);
                }
            }
        }
    }

    fn put_tile(&mut self, stamp: &Grid<i32>, cell: IVec2, tile: i32) {
        let is_gap_in_stamp = tile == EMPTY && stamp.size() != IVec2::ONE;
        if !is_gap_in_stamp && self.is_selected(cell) && self.layer.get(cell).is_some() {
            self.layer.set(cell, tile);
        }
    }

    fn is_selected(&self, cell: IVec2) -> bool {
        self.selection.is_none_or(|area| area.contains(cell))
    }
}
