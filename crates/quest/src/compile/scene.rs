//! Scenes: their director, their hero, and their markers and doors.

use super::compiler::Compiler;
use super::placement::PlacementKeys;
use crate::diagnostic::Code;
use crate::line::Line;
use crate::tables::{ActorKind, Body, Door, Rect, Scene, SceneId, SceneVariable, Spread};
use crate::vocabulary::{NameKind, WordId};
use crate::words::{scene, top};
use glam::{Vec2, vec2};
use wickmoor_syntax::clip;

impl Compiler<'_> {
    pub(super) fn scene(&mut self, line: top::Scene) -> Scene {
        self.id_or_template(line.extends());
        let name = line.name().text_or_empty();
        let mut scene = Scene { name: name.to_owned(), is_template: line.template(), ..Scene::default() };
        // A template may well be incomplete, so it is compiled only as a part of those that extend it.
        if scene.is_template && self.mentions.is_none() {
            return scene;
        }
        self.scope.scene = self.names.find(NameKind::Scene, name).map(SceneId::from);
        self.lay_out(&mut scene, &line);
        let director = ActorKind { body: Body::Floats, radius: 0.0, ..self.actor(name, &line, &[]) };
        scene.director = self.add_kind(director);
        self.hero(&mut scene, &line);
        let mut keys = PlacementKeys::new(name, &line);
        for inner in line.lines.iter().filter_map(scene::Any::of) {
            self.furnish(&mut scene, inner, &mut keys);
        }
        self.scope.scene = None;
        scene
    }

    fn hero(&mut self, scene: &mut Scene, line: &Line) {
        let Some(hero) = line.find::<scene::Hero>() else {
            let message = "this scene has no hero; add `hero \"an-actor\" at=\"a-marker\"`";
            self.faults.error(line.span, Code::MISSING_LINE, message);
            return;
        };
        if !hero.at().is_given() && line.find::<scene::Floor>().is_none() {
            let message = "say where the hero starts, with `at=` and a marker's name";
            self.faults.error(hero.span, Code::MISSING_VALUE, message);
            return;
        }
        scene.hero = self.id(hero.actor());
        scene.hero_at = self.optional_id(hero.at());
    }

    /// Adds one of a scene's lines to it, once it has its layout.
    fn furnish(&mut self, scene: &mut Scene, line: scene::Any, keys: &mut PlacementKeys) {
        match line {
            scene::Any::Title(title) => scene.title = self.text(title.text()),
            scene::Any::Turns(_) => scene.turns = true,
            scene::Any::Marker(marker) => self.marker(scene, marker),
            scene::Any::Door(line) => {
                let door = Door { area: self.id(line.area()), to: self.destination(line.to(), line.at()) };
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
            // These have been read already.
            scene::Any::Tiles(_)
            | scene::Any::Map(_)
            | scene::Any::Floor(_)
            | scene::Any::Maze(_)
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
        for other in line.lines.iter().filter(|inner| inner.word.id != WordId::ActionSet) {
            self.faults.error(other.span, Code::MISPLACED_WORD, "`practice` can only `set` flags");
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
