//! What the pointer and the keys do to the things on the map: selecting, dragging, and beginning to add or to join.

use super::open_scene::OpenScene;
use super::picking::{is_in_box, thing_at};
use super::pointer::{PointerAction, PointerEvent};
use super::things::{MapThing, ThingId};
use super::tools::{Tool, Toolbox};
use super::{copying, joining, new_things, thing_edits};
use crate::state::EditorState;
use crate::widgets::{self, ClipboardRequest};
use eframe::egui::{Key, Modifiers, PointerButton, Ui};
use glam::Vec2;
use wickmoor_analysis::Address;

/// How near a click must be to take hold of a point or a corner.
const GRAB_DISTANCE_IN_POINTS: f32 = 10.0;
const SNAP_IN_TILES: f32 = 0.5;
const FINE_SNAP_IN_TILES: f32 = 0.1;
const MIN_AREA_SIDE_IN_TILES: f32 = 0.5;

/// What a drag does.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum DragKind {
    /// It marks out where something new goes.
    Add,
    /// It moves the selected things.
    Move,
    /// It moves the bottom right corner of the selected area.
    Resize,
    /// It draws a box round things to select.
    Select,
    /// It joins the selected thing to another.
    Join,
}

/// A drag that is under way. Its ends are in tiles.
#[derive(Clone, Copy)]
pub(super) struct Drag {
    pub kind: DragKind,
    pub from: Vec2,
    pub to: Vec2,
}

impl Drag {
    fn new(kind: DragKind, position: Vec2) -> Drag {
        Drag { kind, from: position, to: position }
    }

    pub(super) fn apply_to(self, thing: &mut MapThing) {
        match self.kind {
            DragKind::Add | DragKind::Select | DragKind::Join => {}
            DragKind::Move => thing.shift(self.to - self.from),
            DragKind::Resize => {
                thing.outline = None;
                thing.size = (thing.size + self.to - self.from).max(Vec2::splat(MIN_AREA_SIDE_IN_TILES));
            }
        }
    }
}

/// What the tools for things work on.
pub(super) struct PlacingTarget<'a> {
    pub editor: &'a mut EditorState,
    pub scene: &'a OpenScene,
    pub toolbox: &'a Toolbox,
    /// This frame's things. Those that are being dragged are moved here, so that they are drawn under the pointer.
    pub things: &'a mut Vec<MapThing>,
    pub points_per_tile: f32,
}

impl PlacingTarget<'_> {
    fn reach_in_tiles(&self) -> f32 {
        GRAB_DISTANCE_IN_POINTS / self.points_per_tile
    }

    /// The thing that a click would take.
    fn any_thing_at(&self, position: Vec2) -> Option<&MapThing> {
        let index = thing_at(self.editor, self.things, position, self.reach_in_tiles(), |_| true)?;
        Some(&self.things[index])
    }
}

/// The thing that a click would take, but markers and doors, which have no picture, are passed over.
fn pictured_thing_at<'a>(
    editor: &EditorState,
    things: &'a [MapThing],
    position: Vec2,
    reach_in_tiles: f32,
) -> Option<&'a MapThing> {
    let index = thing_at(editor, things, position, reach_in_tiles, |thing| thing.look.is_some())?;
    Some(&things[index])
}

/// The state of the tools that work on things.
#[derive(Default)]
pub(super) struct ThingEditor {
    pub selected: Vec<ThingId>,
    pub drag: Option<Drag>,
    /// A `place` line that has just been added, and has settings to ask for.
    pub newly_placed: Option<Address>,
    /// The lines that were last copied, for systems that have no clipboard.
    copied: String,
}

/// Rounds to half a tile, or more finely while Ctrl is held.
fn snap(ui: &Ui, tiles: Vec2) -> Vec2 {
    let step = if ui.input(|input| input.modifiers.command) { FINE_SNAP_IN_TILES } else { SNAP_IN_TILES };
    (tiles / step).round() * step
}

/// Where a new thing goes. One that fills cells is lined up with those under the pointer.
fn start_of_new(ui: &Ui, target: &mut PlacingTarget, pointer: Vec2) -> Vec2 {
    let placeable = target.toolbox.placeable.as_ref().filter(|_| target.toolbox.tool == Tool::Place);
    let on_cells = placeable.and_then(|placeable| new_things::place_on_cells(target.editor, placeable, pointer));
    on_cells.unwrap_or_else(|| snap(ui, pointer))
}

impl ThingEditor {
    pub(super) fn is_selected(&self, thing: &MapThing) -> bool {
        self.selected.contains(&thing.id)
    }

    /// The selected thing, if there is just one.
    pub(super) fn only_selected(&self) -> Option<&ThingId> {
        if let [one] = &self.selected[..] { Some(one) } else { None }
    }

    /// Acts on this frame's pointer events and keys. `pointer` is where the pointer is on the map.
    pub(super) fn handle_input(
        &mut self,
        ui: &Ui,
        events: &[PointerEvent],
        pointer: Option<Vec2>,
        target: &mut PlacingTarget,
    ) {
        for event in events {
            self.handle_pointer(ui, event, target);
        }
        if let Some(drag) = self.drag {
            for thing in target.things.iter_mut().filter(|thing| self.is_selected(thing) && !thing.is_locked) {
                drag.apply_to(thing);
            }
        } else {
            self.handle_keys(ui, pointer, target);
        }
        if target.toolbox.tool == Tool::Place
            && let Some(placeable) = &target.toolbox.placeable
            && let Some(pointer) = pointer
        {
            let position = start_of_new(ui, target, pointer);
            target.things.extend(target.editor.tables().map(|tables| MapThing::preview(tables, placeable, position)));
        }
    }

    fn handle_keys(&mut self, ui: &Ui, pointer: Option<Vec2>, target: &mut PlacingTarget) {
        if widgets::shortcut_pressed(ui, Modifiers::COMMAND, Key::A) {
            self.selected = target.things.iter().map(|thing| thing.id.clone()).collect();
        } else if widgets::shortcut_pressed(ui, Modifiers::NONE, Key::Escape) {
            self.selected.clear();
        } else if widgets::shortcut_pressed(ui, Modifiers::NONE, Key::Delete) {
            self.delete_selected(target.editor, target.scene);
        } else if widgets::shortcut_pressed(ui, Modifiers::COMMAND, Key::D) {
            self.duplicate_selected(target.editor, target.scene, target.things);
        }
        match widgets::clipboard_request(ui) {
            Some(request @ (ClipboardRequest::Copy | ClipboardRequest::Cut)) if !self.selected.is_empty() => {
                self.copied = copying::as_lines(target.editor, target.scene, &self.selection_among(target.things));
                // It goes as text, so that it can be pasted in another window or a text editor too.
                ui.ctx().copy_text(self.copied.clone());
                if request == ClipboardRequest::Cut {
                    self.delete_selected(target.editor, target.scene);
                }
                target.editor.show_message("Copied. Ctrl+V puts it at the pointer, in any scene.");
            }
            Some(ClipboardRequest::Paste(text)) => {
                let lines = text.as_deref().unwrap_or(&self.copied);
                self.selected = copying::paste(target.editor, target.scene, lines, pointer);
            }
            _ => {}
        }
    }

    fn selection_among<'a>(&self, things: &'a [MapThing]) -> Vec<&'a MapThing> {
        things.iter().filter(|thing| self.is_selected(thing)).collect()
    }

    fn handle_pointer(&mut self, ui: &Ui, event: &PointerEvent, target: &mut PlacingTarget) {
        let position = event.position_in_tiles.clamp(Vec2::ZERO, target.scene.maps.size().as_vec2());
        match event.action {
            PointerAction::Pressed(PointerButton::Primary) => match target.toolbox.tool {
                Tool::Move => self.grab(position, event.modifiers.shift, target),
                Tool::Join => {
                    let thing = pictured_thing_at(target.editor, target.things, position, target.reach_in_tiles());
                    self.select_only(thing);
                    self.drag = thing.map(|_| Drag::new(DragKind::Join, position));
                }
                _ => self.drag = Some(Drag::new(DragKind::Add, start_of_new(ui, target, position))),
            },
            PointerAction::Moved => match &mut self.drag {
                Some(drag) if matches!(drag.kind, DragKind::Select | DragKind::Join) => drag.to = position,
                Some(drag) if target.toolbox.tool == Tool::Place => drag.to = start_of_new(ui, target, position),
                Some(drag) => drag.to = drag.from + snap(ui, position - drag.from),
                None => {}
            },
            PointerAction::Released(PointerButton::Primary) => {
                if let Some(drag) = self.drag.take() {
                    self.finish(drag, target);
                }
            }
            PointerAction::Pressed(_) | PointerAction::Released(_) => {}
        }
    }

    /// Takes hold of the selected area's corner, or of whatever is there, or else begins a box. Shift adds and takes away.
    fn grab(&mut self, position: Vec2, is_shift_held: bool, target: &PlacingTarget) {
        if let [area] = self.selection_among(target.things)[..]
            && area.can_resize()
            && (area.position + area.size).distance(position) < target.reach_in_tiles()
        {
            self.drag = Some(Drag::new(DragKind::Resize, position));
            return;
        }
        if is_shift_held {
            self.drag = Some(Drag::new(DragKind::Select, position));
            return;
        }
        let thing = target.any_thing_at(position);
        if !thing.is_some_and(|thing| self.is_selected(thing)) {
            self.select_only(thing);
        }
        let kind = if thing.is_some() { DragKind::Move } else { DragKind::Select };
        self.drag = Some(Drag::new(kind, position));
    }

    fn finish(&mut self, drag: Drag, target: &mut PlacingTarget) {
        let is_click = drag.from.distance(drag.to) < target.reach_in_tiles() / 2.0;
        match drag.kind {
            DragKind::Add => {
                let added = new_things::add(target, drag);
                self.newly_placed = added.clone().filter(|line| new_things::has_questions(target.editor, line));
                self.selected = Vec::from_iter(added.map(ThingId::Line));
            }
            DragKind::Select if is_click => self.toggle_at(drag.from, target),
            DragKind::Select => {
                let in_box = target.things.iter().filter(|thing| is_in_box(target.editor, thing, drag.from, drag.to));
                let added: Vec<ThingId> =
                    in_box.filter(|thing| !self.is_selected(thing)).map(|thing| thing.id.clone()).collect();
                self.selected.extend(added);
            }
            DragKind::Join => {
                if let Some(to) = pictured_thing_at(target.editor, target.things, drag.to, target.reach_in_tiles())
                    && let [from] = self.selection_among(target.things)[..]
                    && from.id != to.id
                {
                    joining::join(target.editor, target.scene, from, to);
                }
            }
            DragKind::Move if drag.from == drag.to => self.select_only(target.any_thing_at(drag.from)),
            DragKind::Move | DragKind::Resize => {
                let mut dragged: Vec<&mut MapThing> =
                    target.things.iter_mut().filter(|thing| self.is_selected(thing) && !thing.is_locked).collect();
                thing_edits::drop_things(target.editor, target.scene, &mut dragged, drag);
            }
        }
    }

    fn select_only(&mut self, thing: Option<&MapThing>) {
        self.selected.clear();
        if let Some(thing) = thing {
            self.selected.push(thing.id.clone());
        }
    }

    fn toggle_at(&mut self, position: Vec2, target: &PlacingTarget) {
        let Some(thing) = target.any_thing_at(position) else { return };
        if self.is_selected(thing) {
            self.selected.retain(|id| *id != thing.id);
        } else {
            self.selected.push(thing.id.clone());
        }
    }

    /// Puts copies of the selected things beside them, and selects the copies.
    pub(super) fn duplicate_selected(&mut self, editor: &mut EditorState, scene: &OpenScene, things: &[MapThing]) {
        if !self.selected.is_empty() {
            let lines = copying::as_lines(editor, scene, &self.selection_among(things));
            self.selected = copying::paste(editor, scene, &lines, None);
        }
    }

    pub(super) fn delete_selected(&mut self, editor: &mut EditorState, scene: &OpenScene) {
        if !self.selected.is_empty() {
            thing_edits::delete(editor, scene, &std::mem::take(&mut self.selected));
        }
    }
}
