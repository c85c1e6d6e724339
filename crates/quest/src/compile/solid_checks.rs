//! Warnings about what is solid: a map on which nothing is, and a `solid` line that names nothing.

use super::compiler::Compiler;
use super::map_plan::{PlannedMap, ScenePlan};
use super::solid_advice::nothing_solid_message;
use super::solid_words::{Overrules, layer_names, object_names, tile_names};
use super::spelling::folded;
use crate::diagnostic::Code;
use crate::extends::Declaration;
use crate::tables::Scene;
use crate::words::scene;
use glam::IVec2;
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_tilemap::MapData;

impl Compiler<'_> {
    /// Warns of each map with its own art on which nothing is solid. A world is taken as a whole.
    pub(super) fn check_something_is_solid(&mut self, scenes: &[Declaration]) {
        let plans = &self.plans.scenes;
        let with_walls = plans.iter().zip(&self.tables.scenes).filter(|(_, scene)| has_walls(scene));
        let settled: BTreeSet<usize> = with_walls.map(|(plan, _)| plan.origin).collect();
        for (index, plan) in plans.iter().enumerate().filter(|(index, plan)| plan.origin == *index) {
            let scene = &self.tables.scenes[index];
            let line = &scenes[index].line;
            // A scene that has either of these lines has said for itself what is solid.
            let has_spoken = line.find::<scene::Solid>().is_some() || line.find::<scene::Tiles>().is_some();
            if scene.is_template || has_spoken || settled.contains(&index) {
                continue;
            }
            // A tileset that is missing may well have collision shapes.
            let is_judged = |map: &MapData| map.has_own_art() && map.unread_files().next().is_none();
            if let Some(PlannedMap { map, path_span, .. }) = plan.maps.iter().find(|one| is_judged(&one.map.data)) {
                let span = if plan.is_lone() { map.span(&(0..0)) } else { *path_span };
                self.faults.warn(span, Code::NOTHING_SOLID, nothing_solid_message(&map.data));
            }
        }
    }

    /// Warns of each name on a `solid` line that no map of any scene with that line has.
    pub(super) fn check_solid_names(&mut self, scenes: &[Declaration]) {
        let mut matched = BTreeSet::new();
        let mut unmatched = BTreeMap::new();
        for (index, (plan, scene)) in self.plans.scenes.iter().zip(scenes).enumerate() {
            let overrules = Overrules::of(&scene.line);
            let is_all_read = plan.maps.len() == scene.line.each::<scene::Map>().count();
            if overrules.by_name.is_empty() || self.tables.scenes[index].is_template || !is_all_read {
                continue;
            }
            let known: BTreeSet<String> = names_in(plan).into_iter().map(folded).collect();
            for (key, overrule) in overrules.by_name {
                if known.contains(&key) {
                    matched.insert(overrule.span);
                } else {
                    unmatched.entry(overrule.span).or_insert((overrule.name, plan));
                }
            }
        }
        for (span, (name, plan)) in unmatched.into_iter().filter(|(span, _)| !matched.contains(span)) {
            let fault = self.faults.no_such(span, "layer, class, object or property", &name, names_in(plan));
            self.faults.add_warning(fault);
        }
    }
}

fn has_walls(scene: &Scene) -> bool {
    scene.solids.size() != IVec2::ZERO || !scene.shapes.is_empty()
}

/// Every name in a scene's maps that a `solid` line could use, with those of layers first.
fn names_in(plan: &ScenePlan) -> Vec<&str> {
    let mut names = Vec::new();
    for planned in &plan.maps {
        let map = &planned.map.data;
        names.extend(map.stack.iter().flat_map(|layer| layer_names(map, layer)));
        names.extend(map.objects.iter().flat_map(object_names));
        for tile in map.tilesets.iter().flat_map(|tilesets| tilesets.tiles.values()) {
            names.extend(tile_names(tile));
            names.extend(tile.collision_shapes.iter().flat_map(|shape| [shape.name.as_str(), shape.class.as_str()]));
        }
        let of_tiles = map.tilesets.iter().flat_map(|tilesets| tilesets.tiles.values()).map(|tile| &tile.properties);
        let of_objects = map.objects.iter().map(|object| &object.own_properties);
        let properties = map.stack.iter().map(|layer| &layer.properties).chain(of_tiles).chain(of_objects).flatten();
        names.extend(properties.map(|property| property.name.as_str()).collect::<BTreeSet<&str>>());
    }
    let mut seen = BTreeSet::new();
    names.retain(|&name| !name.is_empty() && seen.insert(name));
    names
}
