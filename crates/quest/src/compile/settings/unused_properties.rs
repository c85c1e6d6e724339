//! Warnings of the properties that do nothing on an object which places an actor with settings.

use super::from_maps::{PlacingMap, setting_for};
use crate::compile::compiler::Compiler;
use crate::compile::map_properties::word_for;
use crate::compile::spelling::{folded, hyphenated};
use crate::diagnostic::Code;
use crate::faults::listed;
use crate::line::{Line, NearMiss};
use crate::vocabulary::NameKind;
use crate::words::{scene, stat};
use wickmoor_syntax::clip;
use wickmoor_tilemap::{MapObject, Property};

/// The properties that mean something on any object that places an actor.
const PLACING_PROPERTIES: [&str; 3] = [scene::Place::IF, scene::Place::FACING, scene::Place::NAME];

impl Compiler<'_> {
    /// Warns of each property that is nearly a setting, and gives those. Any other that is unused is warned of once on
    /// a map. What a layer gives may be meant for its other objects, and what a tile gives, for where it is painted.
    pub(in crate::compile) fn check_unused_properties(
        &mut self,
        object: &MapObject,
        actor: &Line,
        placing: &PlacingMap,
    ) -> Vec<NearMiss> {
        let settings: Vec<&str> = actor.each::<stat::Setting>().map(|line| line.name().text_or_empty()).collect();
        let mut near_misses = Vec::new();
        // A lone map was made for some other game.
        if settings.is_empty() || self.plans.scenes[placing.scene].is_lone() {
            return near_misses;
        }
        let map = &placing.planned.map;
        let tile = object.tile.and_then(|tile| map.data.definition_of(tile));
        for property in object.own_properties.iter().filter(|property| is_unused(property, actor)) {
            let span = map.span(&property.span);
            let is_from_tile = tile.is_some_and(|tile| tile.properties.get(&property.name).is_some());
            let remedy = if let Some(setting) = self.faults.nearest(&hyphenated(&property.name), settings.clone()) {
                near_misses.push(NearMiss { property: property.name.clone(), setting: setting.to_owned(), span });
                format!("did you mean `{}`?", clip(setting))
            } else if !is_from_tile && self.trail.ignored_properties.insert((map.file, property.name.clone())) {
                format!("choose from {}", listed(&settings))
            } else {
                continue;
            };
            let message = format!(
                "the property `{}` is ignored: `{}` has no such setting; {remedy}",
                clip(&property.name),
                clip(self.names.libraries.short_name(NameKind::Actor, actor.name::<()>().text_or_empty()))
            );
            self.faults.warn(span, Code::UNUSED_OBJECT, message);
        }
        near_misses
    }
}

/// Whether a property has a value, and is named for nothing that it could give that to.
fn is_unused(property: &Property, actor: &Line) -> bool {
    let name = folded(&property.name);
    !property.value.trim().is_empty()
        && !PLACING_PROPERTIES.contains(&name.as_str())
        && setting_for(property, actor).is_none()
        && word_for(property).is_none()
        && !actor.each::<stat::Var>().any(|var| folded(var.name().text_or_empty()) == name)
}
