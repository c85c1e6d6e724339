//! `place` and `prop`: the things that stand in a scene, and the keys that they are known by.

use super::compiler::Compiler;
use super::map_blocks::size_blocks;
use super::memory::fingerprint;
use super::things::written_name;
use crate::diagnostic::Code;
use crate::extends::inherit;
use crate::faults::Fault;
use crate::line::{Argument, Line, TypedLine};
use crate::span::Span;
use crate::tables::{ActorKind, Body, Guarded, KindId, Lasting, Look, Placement, PlacementId, Scene};
use crate::vocabulary::NameKind;
use crate::words::kinds::{Condition, Plain};
use crate::words::scene;
use glam::{Vec2, vec2};
use std::collections::BTreeMap;
use wickmoor_chart::StateId;
use wickmoor_syntax::clip;

/// What is needed to give each thing in one scene a key of its own.
pub(super) struct PlacementKeys<'a> {
    scene: &'a str,
    /// How many things have each name. A map's editor lets objects share one, which then tells none of them apart.
    name_counts: BTreeMap<&'a str, usize>,
    /// Where each `name=` so far is written.
    written_names: BTreeMap<String, Span>,
    /// How many things so far have asked for each key.
    key_counts: BTreeMap<String, usize>,
}

/// What `place` and `prop` have in common.
struct PlacementLine<'a> {
    line: &'a Line,
    position: Vec2,
    name: Argument<'a, Plain>,
    condition: Argument<'a, Condition>,
}

impl<'a> PlacementKeys<'a> {
    pub(super) fn new(scene: &'a str, scene_line: &'a Line) -> PlacementKeys<'a> {
        let mut name_counts = BTreeMap::new();
        for line in &scene_line.lines {
            if let Some(name) = written_name(line).or(object_name(line)) {
                *name_counts.entry(name).or_insert(0) += 1;
            }
        }
        PlacementKeys { scene, name_counts, written_names: BTreeMap::new(), key_counts: BTreeMap::new() }
    }

    /// The key itself the first time that it is asked for, and a twin's key after that.
    fn unique(&mut self, key: String) -> String {
        let count = self.key_counts.entry(key.clone()).or_insert(0);
        *count += 1;
        if *count == 1 { key } else { Placement::twin_key(&key, *count) }
    }
}

fn object_name(line: &Line) -> Option<&str> {
    line.object.as_ref()?.name.as_deref()
}

impl Compiler<'_> {
    pub(super) fn place_actor(&mut self, scene: &mut Scene, line: scene::Place, keys: &mut PlacementKeys) {
        let kind = self.placed_kind(line);
        let mut position = vec2(line.x(), line.y());
        // A map's object gives the feet, but a thing that is snapped is placed by the first of its cells.
        if line.object.is_some()
            && let Some(kind) = self.tables.kinds.get(kind.index())
        {
            position -= kind.feet_from_first_cell();
        }
        let placed = PlacementLine { line: &line, position, name: line.name(), condition: line.r#if() };
        self.add_placement(scene, kind, placed, keys);
    }

    pub(super) fn place_prop(&mut self, scene: &mut Scene, line: scene::Prop, keys: &mut PlacementKeys) {
        let kind = self.prop_kind(line);
        let position = vec2(line.x(), line.y());
        let placed = PlacementLine { line: &line, position, name: line.name(), condition: line.r#if() };
        self.add_placement(scene, kind, placed, keys);
    }

    /// The kind that is named or, if the line has lines, settings or a size of its own, a new one that extends it.
    fn placed_kind(&mut self, line: scene::Place) -> KindId {
        let Some(named) = self.id_to_fill(line.actor()) else { return KindId(0) };
        let block_size = line.object.as_ref().and_then(|object| object.block_size);
        let is_as_declared = line.lines.is_empty() && line.fills.is_empty() && block_size.is_none();
        if (is_as_declared && !self.unfilled_actors.contains_key(&named)) || self.faults.is_refused() {
            return named;
        }
        if let Some(shared) = self.shared_kind(&line, named) {
            return shared;
        }
        let parent = &self.actors[named.index()];
        let mut extended = Line::clone(&line);
        inherit(&mut extended, &parent.line, &mut self.faults);
        if let Some(size) = block_size {
            size_blocks(&mut extended, size);
        }
        self.placed_with_settings(&line, &extended, named)
    }

    fn prop_kind(&mut self, line: scene::Prop) -> KindId {
        let radius = line.size();
        let body = if radius > 0.0 { Body::Fixed } else { Body::Floats };
        let mut kind = ActorKind { radius, body, ..self.actor(line.sprite().text_or_empty(), &line, &[]) };
        let sprite = self.id(line.sprite());
        let look = Look::still(sprite);
        kind.states[StateId::ROOT.index()].lasting.push(Guarded { only_if: None, value: Lasting::Look(look) });
        self.add_kind(kind)
    }

    fn add_placement(&mut self, scene: &mut Scene, kind: KindId, placed: PlacementLine, keys: &mut PlacementKeys) {
        let PlacementLine { line, position, name, condition } = placed;
        self.check_on_map(scene, line, position);
        self.check_name_is_free(name, keys);
        let name = name.text().or(object_name(line).filter(|name| keys.name_counts.get(name) == Some(&1)));
        let object_id = line.object.as_ref().and_then(|object| object.id.as_deref());
        let key = if let Some(name) = name {
            Placement::name_key(keys.scene, name)
        } else if let Some(object_id) = object_id
            && let Some(map_path) = self.source.path_of(line.span)
        {
            Placement::object_key(keys.scene, map_path, object_id)
        } else {
            Placement::position_key(keys.scene, line.name::<()>().text_or_empty(), position)
        };
        let key = keys.unique(key);
        let placement = Placement {
            id: PlacementId::from_key(&key),
            key,
            name: name.map(str::to_owned),
            kind,
            position,
            facing: scene::Place::of(line).and_then(scene::Place::facing),
            fingerprint: fingerprint(line),
        };
        scene.placed.push(self.guarded(condition, placement));
        self.add_thing(scene, line);
    }

    fn check_name_is_free(&mut self, argument: Argument<Plain>, keys: &mut PlacementKeys) {
        let Some(name) = argument.text() else { return };
        self.mention_declaration_at(NameKind::Thing, name, argument.span());
        if let Some(&first) = keys.written_names.get(name) {
            let message = format!("something called `{}` is already placed in this scene; rename one", clip(name));
            let fault = Fault::new(argument.span(), Code::DUPLICATE, message);
            self.faults.add_error(fault.related(first, "the other is here"));
        } else {
            keys.written_names.insert(name.to_owned(), argument.span());
        }
    }
}
