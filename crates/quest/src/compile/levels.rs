//! Worlds: a scene for each level of one, and the edges at which scenes meet.
//!
//! A `map` line that names a whole world is rewritten before anything else reads it. Its scene becomes the level where
//! the hero starts, and each other level gets a copy of that scene's lines.

use super::compiler::Compiler;
use super::map_files::{MapFile, MapKey};
use super::map_roles::StartRule;
use super::spelling::{folded, hyphenated};
use crate::diagnostic::Code;
use crate::extends::Declaration;
use crate::limits::MAX_SCENES;
use crate::line::{Line, PartValue, TypedLine};
use crate::tables::{Edge, Rect};
use crate::vocabulary::NameKind;
use crate::words::{scene, top};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use wickmoor_syntax::Value;
use wickmoor_tilemap::{Border, MapWorld};

/// The position of the level whose name is this one in another spelling.
pub(super) fn level_spelt_like(world: &MapWorld, name: &str) -> Option<usize> {
    let wanted = folded(name);
    world.maps.iter().position(|map| folded(&map.name) == wanted)
}

/// A `map` line that stands for every level of a world.
struct WholeWorld {
    /// The scene's position among the declared ones.
    scene: usize,
    /// The line's position in the scene.
    line: usize,
    /// The position of the world's file.
    file: usize,
}

impl Compiler<'_> {
    /// Makes a scene for each level of each world that is named whole. Gives, for every scene, the position of the
    /// declaration that it comes from.
    pub(super) fn add_levels(&mut self, scenes: &mut Vec<Declaration>) -> Vec<usize> {
        let mut origins: Vec<usize> = (0..scenes.len()).collect();
        let mut whole_worlds = Vec::new();
        let mut taken = BTreeSet::new();
        for (index, scene) in scenes.iter_mut().enumerate() {
            self.drop_overridden_worlds(&mut scene.line);
            if top::Scene::wrap(&scene.line).template() {
                continue;
            }
            match self.whole_world(index, &scene.line) {
                Some(whole) => whole_worlds.push(whole),
                None => taken.extend(self.first_map(&scene.line).map(|map| map.key)),
            }
        }
        for whole in &whole_worlds {
            let added = self.expand(whole, &taken, scenes);
            origins.extend(std::iter::repeat_n(whole.scene, added));
        }
        origins
    }

    /// A scene that extends a whole world and names one level of it is just that level.
    fn drop_overridden_worlds(&self, scene: &mut Line) {
        let path_of = |map: scene::Map| self.source.map_path(map.file().text_or_empty());
        let with_level: BTreeSet<String> =
            scene.each::<scene::Map>().filter(|map| map.level().is_given()).map(path_of).collect();
        let is_overridden = |map: scene::Map| !map.level().is_given() && with_level.contains(&path_of(map));
        scene.lines.retain(|line| !scene::Map::of(line).is_some_and(is_overridden));
    }

    fn whole_world(&mut self, scene_index: usize, scene: &Line) -> Option<WholeWorld> {
        let line = scene.lines.iter().position(|line| scene::Map::of(line).is_some())?;
        let map = scene::Map::wrap(&scene.lines[line]);
        let file = self.map_file_index(map.file())?;
        (!map.level().is_given() && self.is_world(file)).then_some(WholeWorld { scene: scene_index, line, file })
    }

    fn first_map(&mut self, scene: &Line) -> Option<MapFile> {
        let map = scene.find::<scene::Map>()?;
        self.read_map(map.file(), Some(map.level()))
    }

    /// Makes the scenes for the levels that have none of their own, and gives how many were added to the list.
    fn expand(&mut self, whole: &WholeWorld, taken: &BTreeSet<MapKey>, scenes: &mut Vec<Declaration>) -> usize {
        let Some(world) = self.read_world(whole.file) else { return 0 };
        let pattern = scenes[whole.scene].line.clone();
        let mut levels: Vec<usize> = (0..world.maps.len()).collect();
        levels.retain(|&level| !taken.contains(&MapKey::of_level(&world, level)));
        if scenes.len() + levels.len() > MAX_SCENES + 1 {
            let message = format!("there can be at most {MAX_SCENES} scenes, and each level of a world is one");
            self.faults.refuse(pattern.lines[whole.line].span, message);
        }
        if levels.is_empty() || !self.faults.spend_work(pattern.span, pattern.size() * levels.len()) {
            return 0;
        }
        let first = self.starting_level(&pattern, whole.file, &levels);
        let count_before = scenes.len();
        for level in levels {
            let level_name = &world.maps[level].name;
            let name = self.free_scene_name(level_name, pattern.name::<()>().text_or_empty());
            let mut line = pattern.clone();
            set_text(&mut line, top::Scene::NAME, &name);
            set_text(&mut line.lines[whole.line], scene::Map::LEVEL, level_name);
            let index = if level == first {
                self.names.add_alias(NameKind::Scene, &name, whole.scene);
                scenes[whole.scene].line = line;
                whole.scene
            } else {
                scenes.push(Declaration { line, lineage: scenes[whole.scene].lineage.clone() });
                self.names.intern(NameKind::Scene, &name)
            };
            self.names.add_alias(NameKind::Scene, level_name, index);
        }
        scenes.len() - count_before
    }

    /// The level that has the best place for the hero to start, or else the first.
    fn starting_level(&mut self, scene: &Line, world_file: usize, levels: &[usize]) -> usize {
        let rule = StartRule::of(scene);
        let mut ranked = Vec::new();
        for &level in levels {
            if let Some(map) = self.read_level(world_file, level)
                && let Some(rank) = map.data.objects.iter().filter_map(|object| rule.rank(object)).min()
            {
                ranked.push((rank, level));
            }
        }
        ranked.into_iter().min().map_or(levels[0], |(_, level)| level)
    }

    /// The level's name as a quest would write it. If a scene has that already, the world's name goes before it.
    fn free_scene_name(&self, level_name: &str, world_name: &str) -> String {
        let is_free = |name: &str| !name.is_empty() && self.names.find(NameKind::Scene, name).is_none();
        let plain = hyphenated(level_name);
        if is_free(&plain) {
            return plain;
        }
        let mut name = format!("{world_name}-{plain}");
        let mut ordinal = 1;
        while !is_free(&name) {
            ordinal += 1;
            name = format!("{world_name}-{plain}-{ordinal}");
        }
        name
    }

    /// Gives each scene its edges, wherever its map touches one that another scene plays.
    pub(super) fn join_levels(&mut self) {
        let worlds: Vec<Rc<MapWorld>> = self.maps.worlds().cloned().collect();
        for world in worlds {
            let mut world = MapWorld::clone(&world);
            let mut maps = BTreeMap::new();
            for index in 0..world.maps.len() {
                if let Some(map) = self.maps.map(&MapKey::of_level(&world, index)) {
                    world.fit_to(index, &map.data);
                    maps.insert(index, map.clone());
                }
            }
            for (&index, map) in &maps {
                if let Some(other) = world.overlapping(index) {
                    self.trail.overlaps.insert(map.key.clone(), other.name.clone());
                }
            }
            for border in world.borders() {
                if let Some(near) = maps.get(&border.map)
                    && let Some(far) = maps.get(&border.neighbour)
                {
                    self.add_edges(&border, near, far);
                }
            }
        }
    }

    fn add_edges(&mut self, border: &Border, near: &MapFile, far: &MapFile) {
        let cell_size = near.data.cell_size_in_pixels();
        if cell_size != far.data.cell_size_in_pixels() {
            let message = "this map's tiles are not the same size as its neighbour's, so the two are not joined; \
                           put a door between them";
            self.faults.warn(near.span(&(0..0)), Code::NOT_SHOWN, message);
            return;
        }
        let near_corner = near.data.area_in_play().min;
        let stretch = Rect {
            min: near_corner + border.start_in_pixels.as_vec2() / cell_size,
            max: near_corner + border.end_in_pixels.as_vec2() / cell_size,
        };
        let offset = border.offset_in_pixels.as_vec2() / cell_size + far.data.area_in_play().min - near_corner;
        for &from in self.plans.scenes_playing(&near.key) {
            if let Some(to) = self.plans.scene_playing(&far.key, from) {
                let edge = Edge { stretch, outward: border.outward, to: to.into(), offset };
                self.tables.scenes[from].edges.push(edge);
            }
        }
    }
}

/// Makes a text the value of one of a line's parts. Its place is that of the old value, or else the line's.
fn set_text(line: &mut Line, part_name: &str, text: &str) {
    let part = line.word.part(part_name).expect("the word has this part");
    let value = Value::Text(text.to_owned());
    match line.values.iter_mut().find(|given| given.is_for(part)) {
        Some(given) => given.value = value,
        None => line.values.push(PartValue::new(part, value, line.span)),
    }
}
