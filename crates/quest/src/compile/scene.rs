//! Scenes: their director, their hero, and their markers and doors.

use super::compiler::Compiler;
use super::placement::PlacementKeys;
use crate::diagnostic::Code;
use crate::line::Line;
use crate::tables::{ActorKind, Body, Door, MarkerId, Rect, Scene, SceneId, SceneVariable, Spread};
use crate::vocabulary::{NameKind, WordId};
use crate::words::{scene, top};
use glam::{Vec2, vec2};
use wickmoor_syntax::clip;

impl Compiler<'_> {
    pub(super) fn scene(&mut self, line: top::Scene) -> Scene {
        self.id_or_template(line.extends());
        let name = line.name().text_or_empty();
        // Scenes are compiled in the order of their ids.
        let plan = &self.plans.scenes[self.tables.scenes.len()];
        let maps = plan.maps.clone();
        let floors = plan.floors.clone();
        let mut scene = Scene {
            name: name.to_owned(),
            declared_as: plan.declared_as.clone(),
            level: maps.first().and_then(|planned| planned.map.level.clone()),
            is_template: line.template(),
            ..Scene::default()
        };
        // A template may well be incomplete, so it is compiled only as a part of those that extend it.
        if scene.is_template && self.mentions.is_none() {
            return scene;
        }
        let id = SceneId::from(self.tables.scenes.len());
        self.scope.scene = Some(id);
        self.lay_out(&mut scene, &line, &maps, &floors);
        self.check_painted_actors(&scene, &line);
        self.add_map_markers(&mut scene, id);
        let director = ActorKind { body: Body::Floats, radius: 0.0, ..self.actor(name, &line, &[]) };
        scene.director = self.add_kind(director);
        self.hero(&mut scene, id, &line);
        self.check_handling(&scene, &line);
        let mut keys = PlacementKeys::new(name, &line);
        for inner in line.lines.iter().filter_map(scene::Any::of) {
            self.furnish(&mut scene, inner, &mut keys);
        }
        self.add_rooms(&mut scene, id, &line);
        // The levels of a world share their lines, but a door is only on the level that has its area.
        scene.doors.retain(|door| scene.markers.contains_key(&door.value.area));
        self.scope.scene = None;
        scene
    }

    fn add_map_markers(&mut self, scene: &mut Scene, id: SceneId) {
        let mut declarations = Vec::new();
        for (name, marker) in &self.plans.scenes[id.index()].markers.by_name {
            let marker_id = self.names.intern(NameKind::Marker, name).into();
            scene.markers.insert(marker_id, marker.bounds);
            scene.outlines.extend(marker.outline.clone().map(|outline| (marker_id, outline)));
            if self.mentions.is_some() {
                declarations.extend(marker.name_span.map(|span| (name.clone(), span)));
            }
        }
        for (name, span) in declarations {
            self.mention_declaration_at(NameKind::Marker, &name, span);
        }
    }

    fn hero(&mut self, scene: &mut Scene, id: SceneId, line: &Line) {
        let Some(hero) = line.find::<scene::Hero>() else {
            let message = "this scene has no hero; add `hero \"an-actor\" at=\"a-marker\"`";
            self.faults.error(line.span, Code::MISSING_LINE, message);
            return;
        };
        scene.hero = self.id(hero.actor());
        let named = self.optional_id(hero.at());
        let plan = &self.plans.scenes[id.index()];
        let own_start = plan.markers.start.as_ref().and_then(|name| self.names.find(NameKind::Marker, name));
        // In a world, the marker that is named may be on another level.
        let is_here = self.names.scenes[id.index()].has_marker(hero.at().text_or_empty());
        scene.hero_at = named.filter(|_| is_here).or(own_start.map(MarkerId::from));
        let is_unread = plan.maps.len() < line.each::<scene::Map>().count();
        let is_level = plan.maps.first().is_some_and(|planned| self.maps.is_in_a_world(&planned.map.key));
        let needs_no_start = line.find::<scene::Floor>().is_some() || plan.is_lone() || is_level || is_unread;
        if !hero.at().is_given() && scene.hero_at.is_none() && !needs_no_start {
            let has_objects = plan.maps.iter().any(|planned| planned.map.data.tilesets.is_some());
            let other_way = if has_objects { ", or put a point called `start` on the map" } else { "" };
            let message = format!("say where the hero starts, with `at=` and a marker's name{other_way}");
            self.faults.error(hero.span, Code::MISSING_VALUE, message);
        }
        // So far the scene has only its maps' markers. Those that are written are checked on their own lines.
        if let Some(start) = scene.hero_at.and_then(|marker| scene.markers.get(&marker)) {
            self.check_on_map(scene, &hero, start.middle());
        }
    }

    /// Adds one of a scene's lines to it, once it has its layout.
    fn furnish(&mut self, scene: &mut Scene, line: scene::Any, keys: &mut PlacementKeys) {
        match line {
            scene::Any::Title(title) => scene.title = self.text(title.text()),
            scene::Any::Turns(_) => scene.turns = true,
            scene::Any::Marker(marker) => self.marker(scene, marker),
            scene::Any::Door(line) => {
                let area = self.id(line.area());
                let door = Door { area, to: self.destination(line.to(), line.at()), span: line.span };
                scene.doors.push(self.guarded(line.r#if(), door));
            }
            scene::Any::Place(place) => self.place_actor(scene, place, keys),
            scene::Any::Prop(prop) => self.place_prop(scene, prop, keys),
            scene::Any::Spread(spread) => {
                scene.spread.push(Spread {
                    kind: self.id(spread.actor()),
                    count: spread.count(),
                    clear: spread.clear(),
                });
            }
            scene::Any::Var(var) => {
                let global = self.names.intern(NameKind::Variable, var.name().text_or_empty()).into();
                scene.vars.push(SceneVariable { global, start: self.amount(var.start().read_as()) });
            }
            scene::Any::Practice(practice) => self.practice(scene, practice),
            scene::Any::Trial(trial) => scene.trial = Some(self.trial(trial)),
            // These are read once every marker is known.
            scene::Any::Rooms(_) | scene::Any::Room(_) | scene::Any::Mapped(_) => {}
            // These have been read already.
            scene::Any::Tiles(_)
            | scene::Any::Map(_)
            | scene::Any::Floor(_)
            | scene::Any::Maze(_)
            | scene::Any::Solid(_)
            | scene::Any::Hero(_) => {}
        }
    }

    fn marker(&mut self, scene: &mut Scene, line: scene::Marker) {
        self.mention_declaration(&line);
        let corner = vec2(line.x(), line.y());
        let size = vec2(line.width(), line.height());
        self.check_on_map(scene, &line, corner);
        if size.min_element() < 0.0 {
            self.faults.error(line.span, Code::WRONG_VALUE, "a marker's width and height cannot be below 0");
        }
        let id = self.names.intern(NameKind::Marker, line.name().text_or_empty());
        scene.markers.insert(id.into(), Rect { min: corner, max: corner + size });
    }

    fn practice(&mut self, scene: &mut Scene, line: scene::Practice) {
        scene.practice = self.actions(&line);
        let allowed = [WordId::ActionSet, WordId::ActionGive, WordId::ActionWear];
        for other in line.lines.iter().filter(|inner| !allowed.contains(&inner.word.id)) {
            let message = "`practice` can only `set` flags, and `give` or `wear` items";
            self.faults.error(other.span, Code::MISPLACED_WORD, message);
        }
    }

    /// Warns if a marker or a placed thing is beyond the map's edges.
    pub(super) fn check_on_map(&mut self, scene: &Scene, line: &Line, position: Vec2) {
        let size = scene.layout.size().as_vec2();
        if size != Vec2::ZERO && position.clamp(Vec2::ZERO, size) != position {
            let name = clip(line.name::<()>().text_or_empty());
            let message = format!("`{name}` is off the map, which runs from 0, 0 to {}, {}", size.x, size.y);
            self.faults.warn(line.span, Code::OFF_THE_MAP, message);
        }
    }
}
