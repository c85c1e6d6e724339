//! Writing down that things have been moved, resized or deleted.

use super::open_scene::OpenScene;
use super::placing::{Drag, DragKind};
use super::things::{MapThing, ThingId, doors_on, set_position, set_size};
use crate::project::{EditError, Project};
use crate::state::EditorState;
use wickmoor_tilemap::MapEdit;

/// Writes where some things have been dragged to, as one step.
pub(super) fn drop_things(editor: &mut EditorState, scene: &OpenScene, things: &mut [&mut MapThing], drag: Drag) {
    let label = if let [one] = things { format!("moving {}", one.name) } else { "moving things".to_owned() };
    editor.change(&label, |project| {
        for thing in things {
            drag.apply_to(thing);
            write_place(project, scene, thing, drag)?;
        }
        Ok(())
    });
}

fn write_place(project: &mut Project, scene: &OpenScene, thing: &MapThing, drag: Drag) -> Result<(), EditError> {
    let is_resize = drag.kind == DragKind::Resize;
    match thing.id {
        ThingId::Line(ref line) if is_resize => set_size(project, line, thing.size),
        ThingId::Line(ref line) => set_position(project, line, thing.position),
        ThingId::Object { file, index } => {
            let file = scene.maps.files.get(file).ok_or(EditError::MapGone)?;
            if is_resize {
                file.edit(project, &MapEdit::ResizeObject { object: index, size_in_tiles: thing.size })
            } else {
                file.edit(project, &MapEdit::MoveObject { object: index, by_tiles: drag.to - drag.from })
            }
        }
        ThingId::Preview => Ok(()),
    }
}

/// Deletes some things, with any doors that they are the areas of, as one step.
pub(super) fn delete(editor: &mut EditorState, scene: &OpenScene, ids: &[ThingId]) {
    let outlines = editor.project.outlines();
    editor.change("deleting", |project| {
        let mut lines = Vec::new();
        let mut objects = Vec::new();
        for id in ids {
            match id {
                ThingId::Line(address) => {
                    let line = outlines.at(address).ok_or(EditError::LineGone)?;
                    lines.extend(doors_on(&outlines, &scene.name, line).iter().map(|door| door.address.clone()));
                    lines.push(address.clone());
                }
                &ThingId::Object { file, index } => objects.push((file, index)),
                ThingId::Preview => {}
            }
        }
        // The last goes first, so that each still has its index when its turn comes.
        objects.sort();
        for (file, index) in objects.into_iter().rev() {
            let file = scene.maps.files.get(file).ok_or(EditError::MapGone)?;
            file.edit(project, &MapEdit::RemoveObject { object: index })?;
        }
        project.remove_lines(lines)
    });
}
