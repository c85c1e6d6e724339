//! The objects of an imported map that mean something else in this quest than they did where the map was made.
//!
//! A sign that lacks the library's `says`, or a door to a scene that is not here, would stop the whole quest.

use super::scene_maps::SceneMaps;
use crate::project::{EditError, Project};
use std::collections::BTreeSet;
use wickmoor_quest::Quest;
use wickmoor_tilemap::{MapData, MapEdit};

/// Removes the objects that have errors from a scene's maps, and returns their names. It is for use within a change.
pub(crate) fn remove_misfits(project: &mut Project, scene: &str) -> Result<Vec<String>, EditError> {
    let errors = Quest::draft(project.source().clone()).report.errors;
    let mut maps = SceneMaps::default();
    maps.refresh(project, scene, 0, None);
    let mut names = Vec::new();
    for map in maps.files.iter().filter(|map| map.data.capabilities.edit_objects) {
        let places = errors.iter().map(|error| &error.location).filter(|place| place.file == map.path);
        let misfits: BTreeSet<usize> = places.filter_map(|place| object_at(&map.data, place.bytes.start)).collect();
        // The last goes first, so that each still has its index when its turn comes.
        for index in misfits.into_iter().rev() {
            map.edit(project, &MapEdit::RemoveObject { object: index })?;
            let object = &map.data.objects[index];
            names.push(if object.name.is_empty() { object.class.clone() } else { object.name.clone() });
        }
    }
    names.reverse();
    Ok(names)
}

/// The index of the object in whose text a byte is: the last that begins before it, unless a layer begins between.
fn object_at(map: &MapData, byte: usize) -> Option<usize> {
    let begun = map.objects.iter().enumerate().filter(|(_, object)| object.span.start <= byte);
    let (index, object) = begun.max_by_key(|(_, object)| object.span.start)?;
    let has_layer_between = map.stack.iter().any(|layer| (object.span.start + 1..=byte).contains(&layer.span.start));
    (!has_layer_between).then_some(index)
}
