//! A map's doors become the `door` lines that a maker would have written.

use super::compiler::Compiler;
use super::levels::level_spelt_like;
use super::map_files::MapKey;
use super::map_nodes::{as_field, given_property, node, text};
use super::map_plan::PlannedMap;
use super::map_roles::{DOOR_CLASS, MARKER_CLASS, ObjectRole, destination_of};
use super::settings::ObjectIndexes;
use super::spelling::{file_stem, folded, hyphenated};
use crate::diagnostic::Code;
use crate::extends::Declaration;
use crate::line::{Line, TypedLine};
use crate::matcher::Matcher;
use crate::vocabulary::{Group, NameKind, WordId};
use crate::words::{scene, top};
use std::collections::BTreeMap;
use wickmoor_syntax::{Entry, clip};
use wickmoor_tilemap::{MapObject, Property, Reference};

/// The ways in which a map can say where a door leads.
#[derive(Default)]
struct Directory {
    /// Each scene's name, by its position.
    names: Vec<String>,
    /// The scenes by their folded names, and then by those of their maps' files.
    by_spelling: BTreeMap<String, usize>,
    objects: ObjectIndexes,
}

/// One door of one scene.
#[derive(Clone, Copy)]
struct MapDoor<'a> {
    scene: usize,
    planned: &'a PlannedMap,
    object: &'a MapObject,
    /// The property that says where it leads.
    to: &'a Property,
}

impl Compiler<'_> {
    /// Adds to each scene a line for each door on its maps.
    pub(super) fn add_map_doors(&mut self, scenes: &mut [Declaration]) {
        let mut directory = self.directory(scenes);
        for (scene, declaration) in scenes.iter_mut().enumerate() {
            for planned in &self.plans.scenes[scene].maps.clone() {
                for (index, object, _) in planned.objects().filter(|&(_, _, role)| role == ObjectRole::Door) {
                    let to = destination_of(object).expect("an object is a door because it has a destination");
                    let door = MapDoor { scene, planned, object, to };
                    declaration.line.lines.extend(self.door_lines(door, index, &mut directory));
                }
            }
        }
    }

    fn directory(&self, scenes: &[Declaration]) -> Directory {
        let names = scenes.iter().map(|scene| scene.line.name::<()>().text_or_empty().to_owned()).collect();
        let mut directory = Directory { names, ..Directory::default() };
        let playable = || (0..scenes.len()).filter(|&index| !top::Scene::wrap(&scenes[index].line).template());
        for index in playable() {
            directory.by_spelling.entry(folded(&directory.names[index])).or_insert(index);
        }
        for index in playable() {
            if let Some(map) = scenes[index].line.find::<scene::Map>() {
                let name = map.level().text().unwrap_or(file_stem(map.file().text_or_empty()));
                directory.by_spelling.entry(folded(name)).or_insert(index);
            }
        }
        directory
    }

    fn door_lines(&mut self, door: MapDoor, index: usize, directory: &mut Directory) -> Vec<Line> {
        let destination = match &door.to.reference {
            Some(reference) => self.pointed_destination(door, reference, directory),
            None => self.named_destination(door, directory),
        };
        let Some(destination) = destination else { return Vec::new() };
        let area = self.plans.scenes[door.scene].markers.add_door(door.planned, index);
        let mut entries = vec![text(&area, &door.object.name_span)];
        entries.extend(destination);
        entries.extend(self.condition_field(door.object, &door.planned.map));
        let nodes = [node(WordId::SceneDoor, entries, door.object)];
        Matcher { file: door.planned.map.file, faults: &mut self.faults }.lines(&nodes, &[Group::Scene])
    }

    /// The fields `to` and `at`, for a door that names a scene, a level or a map's file.
    fn named_destination(&mut self, door: MapDoor, directory: &Directory) -> Option<Vec<Entry>> {
        let written = door.to.value.as_str();
        let exact = self.names.find(NameKind::Scene, written);
        let spelt_like = |name: &str| directory.by_spelling.get(&folded(name)).copied();
        let scene = exact.or_else(|| spelt_like(written)).or_else(|| spelt_like(file_stem(written)));
        if scene.is_none() && self.is_for_another_game(door) {
            self.warn_of_no_door(door, format!("no scene is called `{}` or plays that map", clip(written)));
            return None;
        }
        let name = scene.filter(|_| exact.is_none()).map_or(written, |scene| &directory.names[scene]);
        let mut fields = vec![as_field(scene::Door::TO, text(name, &door.to.span))];
        if let Some(at) = given_property(door.object, scene::Door::AT) {
            let has = |marker: &str| scene.is_some_and(|scene| self.plans.scenes[scene].markers.has(marker));
            let respelt = hyphenated(&at.value);
            let marker = if !has(&at.value) && has(&respelt) { &respelt } else { &at.value };
            fields.push(as_field(scene::Door::AT, text(marker, &at.span)));
        }
        Some(fields)
    }

    /// Whether a `to` that names no scene is less likely a slip than a thing that the quest has no use for.
    fn is_for_another_game(&self, door: MapDoor) -> bool {
        let has_own_class = !["", DOOR_CLASS, MARKER_CLASS].contains(&folded(&door.object.class).as_str());
        let is_file_or_number = door.to.value.contains('.') || door.to.value.parse::<f64>().is_ok();
        has_own_class || is_file_or_number || self.plans.scenes[door.scene].is_lone()
    }

    /// The fields `to` and `at`, for a door that points to an object.
    fn pointed_destination(
        &mut self,
        door: MapDoor,
        reference: &Reference,
        directory: &mut Directory,
    ) -> Option<Vec<Entry>> {
        let Some((scene, target)) = self.pointed_map(door.scene, door.planned, reference) else {
            let level = clip(reference.level.as_deref().unwrap_or(""));
            self.warn_of_no_door(door, format!("no scene plays the level `{level}`"));
            return None;
        };
        let map = &target.map;
        let objects = directory.objects.entry(map.key.clone()).or_insert_with(|| target.indexes_by_id());
        let Some(&index) = objects.get(&reference.object_id) else {
            self.warn_of_no_door(door, "the object that it points to is not there".to_owned());
            return None;
        };
        let marker = self.plans.scenes[scene].markers.add_arrival(&map.data, index);
        Some(vec![
            as_field(scene::Door::TO, text(&directory.names[scene], &door.to.span)),
            as_field(scene::Door::AT, text(&marker, &door.to.span)),
        ])
    }

    /// The scene that a reference on a map of the scene `from` points into, and its map there.
    pub(super) fn pointed_map(
        &self,
        from: usize,
        planned: &PlannedMap,
        reference: &Reference,
    ) -> Option<(usize, PlannedMap)> {
        let Some(level) = &reference.level else { return Some((from, planned.clone())) };
        let world = self.maps.world(planned.map.world?)?;
        let index = world.find(level).ok().or_else(|| level_spelt_like(world, level))?;
        let scene = self.plans.scene_playing(&MapKey::of_level(world, index), from)?;
        Some((scene, self.plans.scenes[scene].maps.first()?.clone()))
    }

    fn warn_of_no_door(&mut self, door: MapDoor, why: String) {
        if !self.plans.scenes[door.scene].is_lone() {
            let span = door.planned.map.span(&door.to.span);
            self.faults.warn(span, Code::UNUSED_OBJECT, format!("this object is no door, since {why}"));
        }
    }
}
