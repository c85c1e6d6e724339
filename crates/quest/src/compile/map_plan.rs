//! What each scene's maps hold for it. This is worked out before any scene is compiled, since a line anywhere may name
//! a marker that a map brings.

use super::compiler::Compiler;
use super::map_files::{MapFile, MapKey};
use super::map_markers::MapMarkers;
use super::map_roles::ObjectRole;
use crate::extends::Declaration;
use crate::line::{Line, TypedLine};
use crate::source::LONE_SCENE;
use crate::span::Span;
use crate::words::{scene, top};
use std::collections::BTreeMap;
use std::rc::Rc;
use wickmoor_tilemap::MapObject;

/// One of a scene's maps or floors.
#[derive(Clone)]
pub(super) struct PlannedMap {
    pub map: MapFile,
    /// Where the file's path is written.
    pub path_span: Span,
    /// What each of its objects is. A floor's objects are nothing.
    pub roles: Rc<[ObjectRole]>,
}

impl PlannedMap {
    /// Each object with its position in the map and its role.
    pub(super) fn objects(&self) -> impl Iterator<Item = (usize, &MapObject, ObjectRole)> {
        self.roles.iter().enumerate().map(|(index, &role)| (index, &self.map.data.objects[index], role))
    }

    /// The positions of its objects, by their ids.
    pub(super) fn indexes_by_id(&self) -> BTreeMap<String, usize> {
        let objects = self.map.data.objects.iter().enumerate();
        objects.filter_map(|(index, object)| Some((object.id.clone()?, index))).collect()
    }
}

/// What one scene's `map` and `floor` lines hold.
#[derive(Default)]
pub(super) struct ScenePlan {
    /// The position of the `scene` line that it comes from. The levels of a world share one.
    pub origin: usize,
    /// The name on that line.
    pub declared_as: String,
    /// The maps that could be read.
    pub maps: Vec<PlannedMap>,
    /// The floors that could be read.
    pub floors: Vec<PlannedMap>,
    pub markers: MapMarkers,
}

impl ScenePlan {
    pub(super) fn is_lone(&self) -> bool {
        self.declared_as == LONE_SCENE
    }
}

/// The plans of all the scenes.
#[derive(Default)]
pub(super) struct Plans {
    /// In the order of the scenes' ids.
    pub scenes: Vec<ScenePlan>,
    /// The scenes that each map is the first map of. Templates do not count.
    players: BTreeMap<MapKey, Vec<usize>>,
}

impl Plans {
    pub(super) fn scenes_playing(&self, key: &MapKey) -> &[usize] {
        self.players.get(key).map_or(&[], Vec::as_slice)
    }

    /// The scene that a way from the scene `from` to a map leads to: a level of the same world, or else the first.
    pub(super) fn scene_playing(&self, key: &MapKey, from: usize) -> Option<usize> {
        let players = self.scenes_playing(key);
        let sibling = players.iter().find(|&&other| self.scenes[other].origin == self.scenes[from].origin);
        sibling.or(players.first()).copied()
    }
}

impl Compiler<'_> {
    /// Reads every scene's maps, and adds to the scenes the lines that their objects stand for.
    pub(super) fn plan_scenes(&mut self, scenes: &mut Vec<Declaration>) {
        let declared_names: Vec<String> =
            scenes.iter().map(|scene| scene.line.name::<()>().text_or_empty().to_owned()).collect();
        let origins = self.add_levels(scenes);
        for (index, (scene, origin)) in scenes.iter().zip(origins).enumerate() {
            let mut plan = ScenePlan { origin, declared_as: declared_names[origin].clone(), ..ScenePlan::default() };
            let is_template = top::Scene::wrap(&scene.line).template();
            plan.maps = self.planned_maps(&scene.line, plan.is_lone());
            if !is_template {
                plan.floors = self.planned_floors(&scene.line);
            }
            plan.markers = MapMarkers::new(&scene.line, &plan.maps);
            if let Some(first) = plan.maps.first()
                && !is_template
            {
                self.plans.players.entry(first.map.key.clone()).or_default().push(index);
            }
            self.plans.scenes.push(plan);
        }
        self.add_placed_actors(scenes);
        self.add_map_doors(scenes);
        self.read_other_worlds();
    }

    fn planned_floors(&mut self, scene: &Line) -> Vec<PlannedMap> {
        let mut floors = Vec::new();
        for line in scene.each::<scene::Floor>() {
            if let Some(map) = self.read_map(line.file(), None)
                && self.spend_map(line.span, &map)
            {
                floors.push(PlannedMap { map, path_span: line.file().span(), roles: Rc::new([]) });
            }
        }
        floors
    }

    fn planned_maps(&mut self, scene: &Line, is_lone: bool) -> Vec<PlannedMap> {
        let mut maps = Vec::new();
        for line in scene.each::<scene::Map>() {
            if let Some(map) = self.read_map(line.file(), Some(line.level()))
                && self.spend_map(line.span, &map)
            {
                maps.push((map, line.file().span()));
            }
        }
        let objects: Vec<&MapObject> = maps.iter().flat_map(|(map, _)| &map.data.objects).collect();
        let mut roles = self.roles_of(&objects, scene, is_lone).into_iter();
        let mut planned = Vec::new();
        for (map, path_span) in maps {
            let roles = roles.by_ref().take(map.data.objects.len()).collect();
            planned.push(PlannedMap { map, path_span, roles });
        }
        planned
    }
}
