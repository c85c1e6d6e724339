//! Adding, selecting, moving and deleting the things on the map.

use super::open_scene::OpenScene;
use super::pointer::{PointerAction, PointerEvent};
use super::scene_maps::playable_scenes;
use super::things::{MapThing, ThingId, actor_kind, doors_on, set_position, set_size};
use super::tools::{Placeable, Tool, Toolbox};
use crate::project::{EditError, LAST};
use crate::state::EditorState;
use crate::widgets;
use eframe::egui::{Key, Modifiers, PointerButton, Ui};
use glam::Vec2;
use wickmoor_analysis::{Address, Item, free_name};
use wickmoor_syntax::quote;
use wickmoor_tilemap::MapEdit;

/// How near a click must be to take hold of a point or a corner.
const GRAB_DISTANCE_IN_POINTS: f32 = 10.0;
const SNAP_IN_TILES: f32 = 0.5;
const FINE_SNAP_IN_TILES: f32 = 0.1;
const MIN_AREA_SIDE_IN_TILES: f32 = 0.5;
/// How far above its feet the middle of a sprite at its own size is taken to be.
const BODY_HEIGHT_IN_TILES: f32 = 0.6;
const BODY_RADIUS_IN_TILES: f32 = 0.7;

/// What a drag does.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum DragKind {
    /// It marks out where something new goes.
    Add,
    /// It moves the selected thing.
    Move,
    /// It moves the bottom right corner of the selected area.
    Resize,
}

/// A drag that is under way. Its ends are in tiles.
#[derive(Clone, Copy)]
pub(super) struct Drag {
    pub kind: DragKind,
    pub from: Vec2,
    pub to: Vec2,
}

impl Drag {
    fn apply_to(self, thing: &mut MapThing) {
        match self.kind {
            DragKind::Add => {}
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
    /// This frame's things. One that is being dragged is moved here, so that it is drawn under the pointer.
    pub things: &'a mut Vec<MapThing>,
    pub points_per_tile: f32,
}

/// The state of the tools that work on things.
#[derive(Default)]
pub(super) struct ThingEditor {
    pub selected: Option<ThingId>,
    pub drag: Option<Drag>,
}

/// Rounds to half a tile, or more finely while Ctrl is held.
fn snap(ui: &Ui, tiles: Vec2) -> Vec2 {
    let step = if ui.input(|input| input.modifiers.command) { FINE_SNAP_IN_TILES } else { SNAP_IN_TILES };
    (tiles / step).round() * step
}

/// Where a new thing goes. An actor that is snapped to cells goes in the one under the pointer.
fn start_of_new(ui: &Ui, target: &PlacingTarget, pointer: Vec2) -> Vec2 {
    if target.toolbox.tool == Tool::Place
        && let Some(Placeable::Actor(name)) = &target.toolbox.placeable
        && let Some(tables) = target.editor.tables()
        && actor_kind(tables, name).is_some_and(|kind| kind.snap_size.is_some())
    {
        return pointer.floor() + 0.5;
    }
    snap(ui, pointer)
}

impl ThingEditor {
    pub(super) fn is_selected(&self, thing: &MapThing) -> bool {
        self.selected.as_ref() == Some(&thing.id)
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
            if let Some(thing) = target.things.iter_mut().find(|thing| self.is_selected(thing)) {
                drag.apply_to(thing);
            }
        } else if target.toolbox.tool == Tool::Place
            && let Some(placeable) = &target.toolbox.placeable
            && let Some(pointer) = pointer
            && let Some(tables) = target.editor.tables()
        {
            let preview = MapThing::preview(tables, placeable, start_of_new(ui, target, pointer));
            target.things.push(preview);
        }
        if widgets::shortcut_pressed(ui, Modifiers::NONE, Key::Delete) {
            self.delete_selected(target.editor, target.scene);
        }
    }

    fn handle_pointer(&mut self, ui: &Ui, event: &PointerEvent, target: &mut PlacingTarget) {
        let position = event.position_in_tiles.clamp(Vec2::ZERO, target.scene.maps.size().as_vec2());
        match event.action {
            PointerAction::Pressed(PointerButton::Primary) if target.toolbox.tool == Tool::Move => {
                self.grab(position, target);
            }
            PointerAction::Pressed(PointerButton::Primary) => {
                let start = start_of_new(ui, target, position);
                self.drag = Some(Drag { kind: DragKind::Add, from: start, to: start });
            }
            PointerAction::Moved => {
                if let Some(drag) = &mut self.drag {
                    drag.to = drag.from + snap(ui, position - drag.from);
                }
            }
            PointerAction::Released(PointerButton::Primary) => match self.drag.take() {
                Some(drag) if drag.kind == DragKind::Add => self.add(drag, target),
                Some(drag) if drag.from != drag.to => self.drop_selected(drag, target),
                _ => {}
            },
            PointerAction::Pressed(_) | PointerAction::Released(_) => {}
        }
    }

    /// Takes hold of the selected area's corner, or else selects and takes hold of whatever is there.
    fn grab(&mut self, position: Vec2, target: &PlacingTarget) {
        let reach_in_tiles = GRAB_DISTANCE_IN_POINTS / target.points_per_tile;
        if let Some(area) = target.things.iter().find(|thing| self.is_selected(thing) && thing.can_resize())
            && (area.position + area.size).distance(position) < reach_in_tiles
        {
            self.drag = Some(Drag { kind: DragKind::Resize, from: position, to: position });
            return;
        }
        let thing = thing_at(target.things, position, reach_in_tiles);
        self.selected = thing.map(|thing| thing.id.clone());
        self.drag = None;
        if thing.is_some_and(|thing| !thing.is_locked) {
            self.drag = Some(Drag { kind: DragKind::Move, from: position, to: position });
        }
    }

    /// Writes down where the selected thing has been dragged to.
    fn drop_selected(&self, drag: Drag, target: &mut PlacingTarget) {
        let Some(thing) = target.things.iter_mut().find(|thing| self.is_selected(thing)) else { return };
        drag.apply_to(thing);
        let is_resize = drag.kind == DragKind::Resize;
        target.editor.change(&format!("moving {}", thing.name), |project| match thing.id {
            ThingId::Line(ref line) if is_resize => set_size(project, line, thing.size),
            ThingId::Line(ref line) => set_position(project, line, thing.position),
            ThingId::Object { file, index } => {
                let file = target.scene.maps.files.get(file).ok_or(EditError::MapGone)?;
                if is_resize {
                    file.edit(project, &MapEdit::ResizeObject { object: index, size_in_tiles: thing.size })
                } else {
                    file.edit(project, &MapEdit::MoveObject { object: index, by_tiles: drag.to - drag.from })
                }
            }
            ThingId::Preview => Ok(()),
        });
    }

    /// Adds what the tool in hand adds, and selects it.
    fn add(&mut self, drag: Drag, target: &mut PlacingTarget) {
        let outlines = target.editor.project.outlines();
        let Some(scene) = outlines.named("scene", &target.scene.name) else { return };
        let added = if target.toolbox.tool != Tool::Place {
            add_marker(target, scene, drag)
        } else if let Some(placeable) = &target.toolbox.placeable {
            let word = placeable.word();
            let mut line = format!("{word} {} {} {}", quote(placeable.name()), tenths(drag.to.x), tenths(drag.to.y));
            // The quest goes on running while the maker chooses better values.
            if let Placeable::Actor(name) = placeable
                && let Some(actor) = outlines.named("actor", name)
            {
                line += &target.editor.completer().likely_settings(scene, actor);
            }
            let index = insertion_index(scene, word);
            target
                .editor
                .change(&format!("adding a {word}"), |project| project.insert_lines(&scene.address, index, &line))
        } else {
            target.editor.show_message("Choose an actor or a prop on the right first.");
            return;
        };
        self.selected = added.map(ThingId::Line);
    }

    /// Deletes the selected thing, with any door that it is the area of.
    pub(super) fn delete_selected(&mut self, editor: &mut EditorState, scene: &OpenScene) {
        let Some(selected) = self.selected.take() else { return };
        let outlines = editor.project.outlines();
        editor.change("deleting", |project| match selected {
            ThingId::Line(address) => {
                let line = outlines.at(&address).ok_or(EditError::LineGone)?;
                let doors = doors_on(&outlines, &scene.name, line);
                let mut doomed: Vec<Address> = doors.iter().map(|door| door.address.clone()).collect();
                doomed.push(address);
                project.remove_lines(doomed)
            }
            ThingId::Object { file, index } => {
                let file = scene.maps.files.get(file).ok_or(EditError::MapGone)?;
                file.edit(project, &MapEdit::RemoveObject { object: index })
            }
            ThingId::Preview => Ok(()),
        });
    }
}

/// The nearest point within reach or, failing that, the smallest area round the position.
fn thing_at(things: &[MapThing], position: Vec2, reach_in_tiles: f32) -> Option<&MapThing> {
    let mut nearest_point = None;
    let mut nearest_distance = f32::INFINITY;
    let mut smallest_area: Option<&MapThing> = None;
    for thing in things {
        if thing.is_area() {
            let is_inside = thing.covers(position, reach_in_tiles);
            if is_inside && smallest_area.is_none_or(|area| thing.size.element_product() < area.size.element_product())
            {
                smallest_area = Some(thing);
            }
        } else if let Some(distance) = distance_if_hit(thing, position, reach_in_tiles)
            && distance < nearest_distance
        {
            nearest_point = Some(thing);
            nearest_distance = distance;
        }
    }
    nearest_point.or(smallest_area)
}

/// How far a click is from a point, if it is near enough. Something that is drawn can be taken by its body too.
fn distance_if_hit(point: &MapThing, position: Vec2, mut reach_in_tiles: f32) -> Option<f32> {
    let mut distance = position.distance(point.feet());
    if let Some(look) = &point.look {
        distance = distance.min(position.distance(point.feet() - Vec2::Y * BODY_HEIGHT_IN_TILES * look.scale));
        reach_in_tiles = reach_in_tiles.max(BODY_RADIUS_IN_TILES * look.scale.max(1.0));
    }
    if distance < reach_in_tiles { Some(distance) } else { None }
}

/// Adds a point or a region and, with the Door tool, a door on it that leads to some other scene.
fn add_marker(target: &mut PlacingTarget, scene: &Item, drag: Drag) -> Option<Address> {
    let is_door = target.toolbox.tool == Tool::Door;
    let mut size = (drag.to - drag.from).abs();
    if is_door && size.min_element() == 0.0 {
        size = Vec2::ONE;
    }
    let is_region = size.min_element() > 0.0;
    let stem = match (is_door, is_region) {
        (true, _) => "doorway",
        (false, true) => "region",
        (false, false) => "spot",
    };
    let name = quote(&free_name(stem, |name| target.things.iter().any(|thing| thing.name == name)));
    let corner = drag.from.min(drag.to);
    let mut line = format!("marker {name} {} {}", tenths(corner.x), tenths(corner.y));
    if is_region {
        line += &format!(" width={} height={}", tenths(size.x), tenths(size.y));
    }
    let index = insertion_index(scene, "marker");
    let outlines = target.editor.project.outlines();
    let other_scene = playable_scenes(&outlines).find(|&other| other != scene.title()).unwrap_or(scene.title());
    target.editor.change("adding a marker", |project| {
        let marker = project.insert_lines(&scene.address, index, &line)?;
        if is_door {
            let door = format!("door {name} to={}", quote(other_scene));
            project.insert_lines(&scene.address, index.saturating_add(1), &door)?;
        }
        Ok(marker)
    })
}

/// Where a new line goes in a scene: after the last of its own word, or else after whatever else stands on the map.
fn insertion_index(scene: &Item, word: &str) -> usize {
    for neighbours in [&[word][..], &["place", "prop", "marker", "hero"]] {
        if let Some(index) = scene.children.iter().rposition(|line| neighbours.contains(&line.name.as_str())) {
            return index + 1;
        }
    }
    LAST
}

/// A number rounded to one decimal place, as it is written in a line.
fn tenths(number: f32) -> f64 {
    (f64::from(number) * 10.0).round() / 10.0
}
