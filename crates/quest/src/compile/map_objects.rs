//! A map's actors become the `place` lines that a maker would have written.

use super::compiler::Compiler;
use super::map_blocks::{ObjectBlock, object_feet};
use super::map_markers::marker_name;
use super::map_nodes::{node, number, text};
use super::map_roles::{DOOR_CLASS, MARKER_CLASS, ObjectRole, ROOM_CLASS, kind_name};
use super::settings::{ObjectIndexes, PlacingMap, pointed_ids, setting_for};
use super::solid_words::class_solidity;
use super::spelling::{folded, hyphenated};
use crate::diagnostic::Code;
use crate::extends::Declaration;
use crate::line::{Line, ObjectIdentity};
use crate::matcher::Matcher;
use crate::vocabulary::{Group, NameKind, WordId};
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_tilemap::MapObject;

impl Compiler<'_> {
    /// Adds to each scene a line for each actor on its maps.
    pub(super) fn add_placed_actors(&mut self, scenes: &mut [Declaration]) {
        let names: Vec<String> =
            scenes.iter().map(|scene| scene.line.name::<()>().text_or_empty().to_owned()).collect();
        let mut indexes = ObjectIndexes::new();
        for (scene, declaration) in scenes.iter_mut().enumerate() {
            for (ordinal, planned) in self.plans.scenes[scene].maps.clone().iter().enumerate() {
                let mut placing = PlacingMap { scene, planned, ordinal, scene_names: &names, indexes: &mut indexes };
                let pointed = pointed_ids(planned);
                for (index, _, role) in planned.objects() {
                    if let ObjectRole::Actor(actor) = role {
                        let lines = self.place_lines(index, &self.actors[actor].line, &mut placing, &pointed);
                        declaration.line.lines.extend(lines);
                    }
                }
            }
        }
    }

    /// The `place` line for an object. Its properties give the actor's settings, variables, stats and lasting words.
    /// `pointed` has the ids of the objects that properties point to.
    fn place_lines(
        &mut self,
        index: usize,
        actor: &Line,
        placing: &mut PlacingMap,
        pointed: &BTreeSet<&str>,
    ) -> Vec<Line> {
        let map = &placing.planned.map;
        let object = &map.data.objects[index];
        let (written, span) = kind_name(object);
        let block = ObjectBlock::of(&map.data, index, actor);
        let feet = block.map_or_else(|| object_feet(&map.data, index, actor), |block| block.feet);
        let actor_name = actor.name::<()>().text_or_empty();
        let mut entries = vec![text(actor_name, span), number(feet.x, object), number(feet.y, object)];
        entries.extend(self.condition_field(object, map));
        entries.extend(self.facing_field(object, actor, map));
        let mut place = node(WordId::ScenePlace, entries, object);
        let mut names_seen = BTreeSet::new();
        for property in &object.properties {
            if !self.faults.spend_work(map.span(&object.span), 1) {
                return Vec::new();
            }
            if !names_seen.insert(folded(&property.name)) {
                continue;
            }
            match setting_for(property, actor) {
                Some(setting) => place.entries.extend(self.setting_field(setting, property, placing)),
                None => place.children.extend(self.property_line(property, actor, object, map)),
            }
        }
        let has_own_name = !object.name.is_empty() && object.name != written;
        let identity = ObjectIdentity {
            name: has_own_name.then(|| object.name.clone()),
            id: object.id.clone(),
            pointed_name: object.id.as_deref().filter(|id| pointed.contains(id)).map(|id| placing.thing_name(id)),
            block_size: block.map(|block| block.size),
            near_misses: self.check_unused_properties(object, actor, placing),
        };
        let mut lines = Matcher { file: map.file, faults: &mut self.faults }.lines(&[place], &[Group::Scene]);
        for line in &mut lines {
            line.object = Some(Box::new(identity.clone()));
        }
        lines
    }

    /// Warns, once for each class on a map or a world, of objects that do nothing in the quest: they are not placed,
    /// drawn or solid, and no line names any of them.
    pub(super) fn check_object_classes(&mut self) {
        let mut unused = BTreeMap::new();
        let mut used = BTreeSet::new();
        // A lone map was made for some other game, whose classes are no mistakes.
        for plan in self.plans.scenes.iter().filter(|plan| !plan.is_lone()) {
            for planned in &plan.maps {
                let map = &planned.map;
                for (index, object, role) in planned.objects() {
                    let class = (map.world.unwrap_or(map.file), object.class.as_str());
                    let is_solid = self.trail.solid_objects.get(&map.key).is_some_and(|solid| solid.contains(&index));
                    if role != ObjectRole::Other || is_solid || self.is_named(object) {
                        used.insert(class);
                    } else if !has_known_class(object) {
                        unused.entry(class).or_insert(map.span(&object.class_span));
                    }
                }
            }
        }
        for ((_, class), span) in unused.into_iter().filter(|(class, _)| !used.contains(class)) {
            let fault = self.faults.no_such(span, "actor", class, self.names.all(NameKind::Actor));
            let fault = self.suggesting_use(fault, NameKind::Actor, &hyphenated(class));
            let fault = fault.prefixed("nothing is placed for objects of this class").with_code(Code::UNUSED_OBJECT);
            self.faults.add_warning(fault);
        }
    }

    /// Whether a line of the quest names the object as a marker.
    fn is_named(&self, object: &MapObject) -> bool {
        let name = marker_name(object);
        self.trail.markers_named.contains(name) || self.trail.markers_named.contains(&hyphenated(name))
    }
}

/// Whether an object that is no actor has a class that means something here, or needs none.
fn has_known_class(object: &MapObject) -> bool {
    ["", MARKER_CLASS, DOOR_CLASS, ROOM_CLASS].contains(&folded(&object.class).as_str())
        || object.tile.is_some()
        || class_solidity(&object.class).is_some()
}
