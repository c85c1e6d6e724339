//! The properties of a map's object that fill its actor's settings, as the fields that a maker would have written.
//!
//! A property that points to an object, or is a point, has no name to give. One is made up for what it points to.

use crate::compile::compiler::Compiler;
use crate::compile::map_files::MapKey;
use crate::compile::map_nodes::{as_field, property_value, text};
use crate::compile::map_plan::PlannedMap;
use crate::compile::map_properties::expression;
use crate::compile::map_roles::ObjectRole;
use crate::compile::spelling::{file_stem, folded, hyphenated};
use crate::compile::surface::tile_numbers;
use crate::diagnostic::Code;
use crate::line::Line;
use crate::paths::is_kdl;
use crate::setting::{Setting, SettingValue};
use crate::span::Span;
use crate::tables::{KindId, Scene};
use crate::vocabulary::{NameKind, SettingKind};
use crate::words::{scene, stat};
use glam::{Vec2, vec2};
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_syntax::{Entry, Value, clip};
use wickmoor_tilemap::{Property, Reference};

/// For each map that has been pointed into, its objects' positions by their ids.
pub(in crate::compile) type ObjectIndexes = BTreeMap<MapKey, BTreeMap<String, usize>>;

/// One map of one scene, whose objects are being placed.
pub(in crate::compile) struct PlacingMap<'a> {
    pub scene: usize,
    pub planned: &'a PlannedMap,
    /// Its position among the scene's maps.
    pub ordinal: usize,
    pub scene_names: &'a [String],
    pub indexes: &'a mut ObjectIndexes,
}

impl PlacingMap<'_> {
    /// The name of the thing that one of its objects places. It begins with `#`, so that no maker's name is the same.
    pub(in crate::compile) fn thing_name(&self, object_id: &str) -> String {
        format!("#{}-{}", self.ordinal, folded(object_id))
    }
}

/// The ids of the objects that the actors on a map point to.
pub(in crate::compile) fn pointed_ids(planned: &PlannedMap) -> BTreeSet<&str> {
    let actors = planned.objects().filter(|(_, _, role)| matches!(role, ObjectRole::Actor(_)));
    let values = actors.flat_map(|(_, object, _)| &object.properties).flat_map(Property::values);
    values.filter_map(|value| Some(value.reference.as_ref()?.object_id.as_str())).collect()
}

/// The setting of an actor that a property is named for, in any spelling.
pub(in crate::compile) fn setting_for<'a>(property: &Property, actor: &'a Line) -> Option<stat::Setting<'a>> {
    let wanted = folded(&property.name);
    let exact = actor.each::<stat::Setting>().find(|line| line.name().text() == Some(&property.name));
    exact.or_else(|| actor.each::<stat::Setting>().find(|line| folded(line.name().text_or_empty()) == wanted))
}

impl Compiler<'_> {
    /// The field by which a property fills a setting, unless it is blank.
    pub(in crate::compile) fn setting_field(
        &mut self,
        setting: stat::Setting,
        property: &Property,
        map: &mut PlacingMap,
    ) -> Option<Entry> {
        if property.value.trim().is_empty() {
            return None;
        }
        let span = map.planned.map.span(&property.span);
        self.faults.note_property(span, &property.name);
        let kind = setting.kind();
        let is_list = setting.many() || kind == SettingKind::Route;
        let mut values = Vec::new();
        for item in property.values() {
            values.push(self.value_of_item(kind, item, map));
        }
        let value = if values.contains(&Value::Broken) || !self.faults.spend_work(span, values.len()) {
            Value::Broken
        } else if is_list {
            joined(kind, &values, property)
        } else if values.len() > 1 {
            let message = format!("`{}` takes one value, and not a list", clip(setting.name().text_or_empty()));
            self.faults.error(span, Code::WRONG_VALUE, message);
            Value::Broken
        } else {
            values.pop()?
        };
        Some(as_field(setting.name().text_or_empty(), Entry { value, ..text("", &property.span) }))
    }

    /// What a property, or one item of a list, gives a setting of this kind.
    fn value_of_item(&mut self, kind: SettingKind, item: &Property, map: &mut PlacingMap) -> Value {
        if let Some(reference) = &item.reference {
            return match self.name_of_pointed(kind, reference, map) {
                Ok(name) => Value::Text(name),
                Err(why) => {
                    self.faults.error(map.planned.map.span(&item.span), Code::WRONG_VALUE, why);
                    Value::Broken
                }
            };
        }
        match kind {
            SettingKind::Switch => item.switch().map_or_else(|| Value::Text(item.value.clone()), Value::Switch),
            SettingKind::Number => property_value(item).value,
            SettingKind::Condition => expression(item).value,
            SettingKind::Marker | SettingKind::Route => Value::Text(match point_in(&item.value) {
                Some(point) => self.plans.scenes[map.scene].markers.add_point(point),
                None => item.value.clone(),
            }),
            _ => Value::Text(item.value.clone()),
        }
    }

    /// The name of the object that a reference points to, as a thing or a marker, or the name of its scene.
    fn name_of_pointed(
        &mut self,
        kind: SettingKind,
        reference: &Reference,
        map: &mut PlacingMap,
    ) -> Result<String, BadReference> {
        let (scene, target) = self.pointed_map(map.scene, map.planned, reference).ok_or(BadReference::NoScene)?;
        let indexes = map.indexes.entry(target.map.key.clone()).or_insert_with(|| target.indexes_by_id());
        let index = *indexes.get(&reference.object_id).ok_or(BadReference::Gone)?;
        let is_actor = matches!(target.roles[index], ObjectRole::Actor(_));
        let markers = &mut self.plans.scenes[scene].markers;
        match kind {
            SettingKind::Scene => Ok(map.scene_names[scene].clone()),
            SettingKind::Thing | SettingKind::Route if scene != map.scene => Err(BadReference::OtherLevel),
            SettingKind::Thing if is_actor => Ok(map.thing_name(&reference.object_id)),
            SettingKind::Thing => Err(BadReference::NoActor),
            SettingKind::Marker | SettingKind::Route if is_actor => Ok(markers.add_arrival(&target.map.data, index)),
            SettingKind::Marker | SettingKind::Route => Ok(markers.add_area(&target.map.data, index)),
            _ => Err(BadReference::WrongKind(kind.name())),
        }
    }

    /// Reports each actor that a map's own tiles stand for where they are painted, if it has a setting to be filled.
    pub(in crate::compile) fn check_painted_actors(&mut self, scene: &Scene, line: &Line) {
        let Some(map) = line.find::<scene::Map>().filter(|_| line.find::<scene::Tiles>().is_none()) else { return };
        let Some(tileset) = self.tables.tilesets.get(scene.tileset.index()) else { return };
        let is_unfilled = |kind: KindId| self.unfilled_actors.contains_key(&kind);
        if !tileset.tiles.values().any(|tile| tile.spawn.is_some_and(is_unfilled)) {
            return;
        }
        for number in tile_numbers(&scene.layout) {
            let Some(kind) = tileset.tile(number).and_then(|tile| tile.spawn) else { continue };
            let Some(setting) = self.unfilled_actors.get(&kind) else { continue };
            let message = format!(
                "a tile that is painted on this map is a `{}`, which needs its setting `{}`; \
                 place the tile as an object, and give that the property",
                clip(self.actors[kind.index()].line.name::<()>().text_or_empty()),
                clip(setting.name().text_or_empty())
            );
            self.faults.error(map.file().span(), Code::MISSING_VALUE, message);
        }
    }

    /// Spells a name that a map gives as the quest does, if the quest has it in some other spelling.
    pub(super) fn respell(&self, setting: &Setting, value: &mut SettingValue) {
        let span = value.given.span;
        let Some(written) = value.given.value.text() else { return };
        if self.source.path_of(span).is_none_or(is_kdl) {
            return;
        }
        let respelt = match setting.kind.names() {
            Some(kind) => self.declared_spelling(kind, written, span),
            None => setting.options.iter().find(|option| folded(option) == folded(written)).cloned(),
        };
        if let Some(name) = respelt {
            value.given.value = Value::Text(name);
        }
    }

    /// The declared name that a map means. It may give the path of a picture or a map.
    fn declared_spelling(&self, kind: NameKind, written: &str, span: Span) -> Option<String> {
        let stem = file_stem(written);
        let spellings = [written.to_owned(), hyphenated(written), stem.to_owned(), hyphenated(stem)];
        spellings.into_iter().find(|name| match kind {
            NameKind::Sprite => self.find_sprite(name, span).is_some(),
            NameKind::Thing => self.is_thing(name, span),
            _ => self.names.find_at(kind, name, span).is_some(),
        })
    }
}

/// Why a property that points to an object cannot fill a setting.
#[derive(Debug, thiserror::Error)]
enum BadReference {
    #[error("no scene plays the level that this points into; add one, or point to something else")]
    NoScene,
    #[error("the object that this points to is not there; point to another")]
    Gone,
    #[error("this points into another level; point to something on the same one, or let a flag join the two")]
    OtherLevel,
    #[error("the object that this points to places no actor; give it an actor's name as its class")]
    NoActor,
    #[error("this points to an object, but the setting is of the kind `{0}`; give the property another type")]
    WrongKind(&'static str),
}

/// The point that a text such as `3.5,2.5` is.
fn point_in(text: &str) -> Option<Vec2> {
    let (x, y) = text.split_once(',')?;
    Some(vec2(x.trim().parse().ok()?, y.trim().parse().ok()?)).filter(|point| point.is_finite())
}

/// A property's values as one list. In a plain text, commas may part the names.
fn joined(kind: SettingKind, values: &[Value], property: &Property) -> Value {
    let separator = if kind == SettingKind::Route { ' ' } else { kind.separator() };
    let mut list = Vec::new();
    for value in values {
        let written = value.text().map_or_else(|| value.to_string(), str::to_owned);
        let has_whole_names = !property.items.is_empty() || written.contains(',');
        if separator != ' ' || !has_whole_names {
            list.push(written);
            continue;
        }
        for name in written.split(',').map(str::trim) {
            list.push(if name.contains(' ') { hyphenated(name) } else { name.to_owned() });
        }
    }
    Value::Text(list.join(&separator.to_string()))
}
