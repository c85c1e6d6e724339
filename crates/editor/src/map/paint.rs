//! Strokes: from the press of a button to its release, one step of the history.

use super::MapEditor;
use super::tools::{Cells, Tool, flipped, one_tile, turned};
use crate::desk::Desk;
use crate::theme::pressed;
use eframe::egui::{Event, Key, Modifiers, PointerButton, Response, Ui};
use glam::IVec2;
use wickmoor_tilemap::tiled::Terrain;
use wickmoor_tilemap::{EMPTY, Grid, NumberGrid};

/// A larger stamp is shown only as an outline until it is put down.
const LARGEST_GHOST: i32 = 64 * 64;

#[derive(Clone)]
pub(super) enum Brush {
    /// One tile or several. Among several, empty cells leave the map as it is.
    Stamp(Grid<i32>),
    /// A colour of one of Tiled's terrain sets.
    Terrain(Terrain, u8),
}

pub(super) struct Stroke {
    pub tool: Tool,
    button: PointerButton,
    pub from: IVec2,
    pub to: IVec2,
    before: Grid<i32>,
}

/// Each move, press and release of this frame in order, so that a slow frame loses no part of a stroke.
pub(super) enum Touch {
    Down(PointerButton),
    Moved,
    Up(PointerButton),
}

pub(super) fn touches(ui: &Ui, response: &Response) -> Vec<(Touch, eframe::egui::Pos2)> {
    let is_over = |at| {
        response.rect.shrink(4.0).contains(at) && ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id())
    };
    let is_free = ui.memory(|memory| memory.top_modal_layer().is_none()) && !eframe::egui::Popup::is_any_open(ui.ctx());
    let touch = |event: Event| match event {
        Event::PointerButton { pos, button, pressed: true, .. } => {
            (is_free && is_over(pos)).then_some((Touch::Down(button), pos))
        }
        Event::PointerButton { pos, button, .. } => Some((Touch::Up(button), pos)),
        Event::PointerMoved(pos) => Some((Touch::Moved, pos)),
        _ => None,
    };
    ui.input(|input| input.events.clone()).into_iter().filter_map(touch).collect()
}

impl MapEditor {
    pub(super) fn paint(&mut self, ui: &Ui, response: &Response, desk: &mut Desk, panning: bool) {
        if self.plan.sheets.is_empty() || self.plan.layers.is_empty() {
            return;
        }
        let shifted = ui.input(|input| input.modifiers.shift);
        for (touch, at) in touches(ui, response) {
            let cell = self.camera.on_map(at).floor().as_ivec2().clamp(IVec2::splat(-64), self.plan.size() + 64);
            match touch {
                Touch::Down(button @ (PointerButton::Primary | PointerButton::Secondary))
                    if !panning && self.stroke.is_none() =>
                {
                    let tool = if button == PointerButton::Primary { self.tool } else { Tool::Picker };
                    let from = self.last_cell.filter(|_| shifted && tool.is_freehand()).unwrap_or(cell);
                    self.hidden.remove(&self.layer);
                    self.stroke =
                        Some(Stroke { tool, button, from, to: from, before: self.plan.layers[self.layer].clone() });
                    self.extend(cell, shifted);
                }
                Touch::Moved if self.stroke.as_ref().is_some_and(|it| it.to != cell && it.tool != Tool::Fill) => {
                    self.extend(cell, shifted)
                }
                Touch::Up(button) => {
                    if let Some(stroke) = self.stroke.take_if(|stroke| stroke.button == button) {
                        self.finish(stroke, desk);
                    }
                }
                _ => {}
            }
        }
        self.keys(ui, desk);
    }

    fn extend(&mut self, to: IVec2, shifted: bool) {
        let Some(stroke) = &mut self.stroke else { return };
        let (tool, from, last) = (stroke.tool, stroke.from, std::mem::replace(&mut stroke.to, to));
        if !tool.paints() {
            return;
        }
        let freehand = tool.is_freehand();
        if !freehand {
            self.plan.layers[self.layer].clone_from(&stroke.before);
        }
        let cells = tool.cells(&stroke.before, if freehand { last } else { from }, to, shifted);
        self.put(tool, &cells, from, &mut |_, _| ());
        self.overview.1 = true;
    }

    /// `replaced` is told of each cell and what it held.
    fn put(&mut self, tool: Tool, cells: &[IVec2], origin: IVec2, replaced: &mut dyn FnMut(IVec2, i32)) {
        let (layer, allowed) =
            (&mut self.plan.layers[self.layer], |at| self.selection.is_none_or(|area| area.contains(at)));
        let eraser = Brush::Stamp(one_tile(EMPTY));
        let stamp = match if tool == Tool::Eraser { Some(&eraser) } else { self.brush.as_ref() } {
            Some(Brush::Stamp(stamp)) => stamp,
            Some(Brush::Terrain(terrain, colour)) => {
                for &cell in cells.iter().filter(|&&at| allowed(at)) {
                    Cells::between(cell - Terrain::REACH, cell + Terrain::REACH)
                        .iter()
                        .for_each(|at| layer.get(at).into_iter().for_each(|old| replaced(at, old)));
                    terrain.paint(layer, cell, *colour);
                }
                return;
            }
            None => return,
        };
        let mut set = |at: IVec2, tile: i32| {
            if let Some(old) = layer.get(at).filter(|_| allowed(at) && (tile != EMPTY || stamp.size() == IVec2::ONE)) {
                replaced(at, old);
                layer.set(at, tile);
            }
        };
        for &cell in cells {
            if tool.covers() {
                set(cell, stamp.get((cell - origin).rem_euclid(stamp.size())).unwrap_or(EMPTY));
            } else {
                stamp.iter().for_each(|(at, tile)| set(cell + at - stamp.size() / 2, tile));
            }
        }
    }

    /// The cells that a click would paint.
    pub(super) fn footprint(&self) -> Option<Cells> {
        let cell = self.pointer?.floor().as_ivec2();
        let size = match (&self.brush, self.tool) {
            (Some(Brush::Stamp(stamp)), tool) if tool.paints() && !tool.covers() && tool != Tool::Eraser => {
                stamp.size()
            }
            _ => IVec2::ONE,
        };
        Some(Cells { low: cell - size / 2, high: cell - size / 2 + size - 1 })
    }

    /// Paints under the pointer, to be drawn, and gives what must be put back.
    pub(super) fn ghost(&mut self) -> Vec<(IVec2, i32)> {
        let (mut replaced, small) =
            (Vec::new(), self.footprint().is_some_and(|it| it.size().element_product() <= LARGEST_GHOST));
        let shown = small
            && self.stroke.is_none()
            && self.tool.paints()
            && self.tool != Tool::Eraser
            && !self.plan.sheets.is_empty();
        if let Some(cell) = self.pointer.filter(|_| shown && !self.plan.layers.is_empty()) {
            let cell = cell.floor().as_ivec2();
            self.put(self.tool, &[cell], cell, &mut |at, old| replaced.push((at, old)));
        }
        replaced
    }

    fn finish(&mut self, Stroke { tool, from, to, before, .. }: Stroke, desk: &mut Desk) {
        let area = Some(Cells::between(from, to).within(before.size())).filter(|area| area.size().min_element() > 0);
        match tool {
            Tool::Select => self.selection = area.filter(|_| from != to),
            Tool::Picker => area.into_iter().for_each(|area| self.take_stamp(area.copy(&before))),
            _ if before == self.plan.layers[self.layer] => self.last_cell = Some(to),
            _ => {
                self.last_cell = Some(to);
                self.plan
                    .commit(desk, if tool == Tool::Eraser { "erasing" } else { "painting" }, IVec2::ZERO, |_| Ok(()));
                // Another stroke may follow within this frame.
                self.follow(desk);
            }
        }
    }

    pub(super) fn take_stamp(&mut self, stamp: Grid<i32>) {
        self.brush = Some(Brush::Stamp(stamp));
        if !self.tool.paints() || self.tool == Tool::Eraser {
            self.tool = Tool::Brush;
        }
    }

    fn keys(&mut self, ui: &Ui, desk: &mut Desk) {
        let (plain, command) = (|key| pressed(ui, Modifiers::NONE, key), |key| pressed(ui, Modifiers::COMMAND, key));
        let events = if ui.ctx().text_edit_focused() { Vec::new() } else { ui.input(|input| input.events.clone()) };
        if plain(Key::Escape) && self.stroke.take().is_some() {
            self.plan.forget();
        } else if plain(Key::Escape) || pressed(ui, Modifiers::COMMAND | Modifiers::SHIFT, Key::A) {
            self.selection = None;
        } else if command(Key::A) {
            self.selection = Some(Cells::between(IVec2::ZERO, self.plan.size() - 1));
        }
        let cut = command(Key::X) || events.contains(&Event::Cut);
        if let Some(area) = self.selection.filter(|_| cut || command(Key::C) || events.contains(&Event::Copy)) {
            // As text too, for another window or a text editor.
            let copied = self.copied.insert(area.copy(&self.plan.layers[self.layer]));
            ui.ctx().copy_text(
                copied.rows().map(|row| row.iter().map(i32::to_string).collect::<Vec<_>>().join(" ") + "\n").collect(),
            );
            desk.say("Copied. Ctrl+V makes it the brush.");
        }
        if let Some(area) = self.selection.filter(|_| self.stroke.is_none() && (cut || plain(Key::Delete))) {
            area.iter().for_each(|at| self.plan.layers[self.layer].set(at, EMPTY));
            self.plan.commit(desk, "emptying the selection", IVec2::ZERO, |_| Ok(()));
        }
        let pasted = events.iter().find_map(|event| if let Event::Paste(text) = event { Some(text) } else { None });
        if pasted.is_some() || command(Key::V) {
            let own = |text: &&String| {
                self.copied
                    .as_ref()
                    .is_some_and(|it| it.rows().flatten().map(i32::to_string).eq(text.split_whitespace()))
            };
            let foreign = pasted
                .filter(|text| !own(text))
                .and_then(|text| NumberGrid::parse(text).ok())
                .map(|grid| grid.tiles().clone());
            if let Some(stamp) = foreign.or(self.copied.clone()) {
                (self.selection, self.tool) = (None, Tool::Brush);
                self.take_stamp(stamp);
            }
        }
        let tiles_too =
            self.plan.origins.get(self.layer).is_some_and(|it| self.plan.sheets[it.sheet].map.tiled().is_some());
        if let Some(Brush::Stamp(stamp)) = &mut self.brush {
            let turns = usize::from(plain(Key::Z)) + 3 * usize::from(pressed(ui, Modifiers::SHIFT, Key::Z));
            (0..turns).for_each(|_| *stamp = turned(stamp, tiles_too));
            [Key::X, Key::Y]
                .into_iter()
                .enumerate()
                .filter(|&(_, key)| plain(key))
                .for_each(|(axis, _)| *stamp = flipped(stamp, axis, tiles_too));
        }
        self.layer = (self.layer + usize::from(command(Key::PageUp) && self.stroke.is_none()))
            .saturating_sub(usize::from(command(Key::PageDown) && self.stroke.is_none()))
            .min(self.plan.layers.len().saturating_sub(1));
    }
}
