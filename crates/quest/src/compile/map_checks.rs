//! Warnings of properties on a map that look as if they should do something, and do not.

use super::compiler::Compiler;
use super::map_files::{MapFile, MapKey};
use super::map_surfaces::is_pit_tile;
use super::solid_words::{Overrules, unclear_solid_property};
use super::spelling::folded;
use crate::diagnostic::Code;
use crate::extends::Declaration;
use crate::faults::Faults;
use crate::words::scene;
use std::collections::BTreeSet;
use wickmoor_syntax::clip;
use wickmoor_tilemap::EMPTY;

impl Compiler<'_> {
    /// Checks each map that a scene plays, once. A lone map was made for some other game, and is left alone.
    pub(super) fn check_map_properties(&mut self, scenes: &[Declaration]) {
        let mut checked: BTreeSet<&MapKey> = BTreeSet::new();
        for (plan, scene) in self.plans.scenes.iter().zip(scenes).filter(|(plan, _)| !plan.is_lone()) {
            for planned in plan.maps.iter().filter(|planned| checked.insert(&planned.map.key)) {
                check_solid_values(&planned.map, &Overrules::of(&scene.line), &mut self.faults);
                check_painted_doors(&planned.map, &mut self.faults);
            }
        }
    }
}

/// Warns once of each value that a property such as `solid` cannot have, unless the scene gives it a meaning.
fn check_solid_values(map: &MapFile, overrules: &Overrules, faults: &mut Faults) {
    let data = &map.data;
    let of_tiles = data.tilesets.iter().flat_map(|tilesets| tilesets.tiles.values()).map(|tile| &tile.properties);
    let of_objects = data.objects.iter().map(|object| &object.own_properties);
    let all = data.stack.iter().map(|layer| &layer.properties).chain(of_tiles).chain(of_objects);
    let mut values_seen = BTreeSet::new();
    for property in all.filter_map(unclear_solid_property) {
        if values_seen.insert(&property.value) && !overrules.by_name.contains_key(&folded(&property.name)) {
            let message = format!(
                "the property `{}` is ignored: `{}` is none of `true`, `false`, `wall` and `low`",
                clip(&property.name),
                clip(&property.value)
            );
            faults.warn(map.span(&property.span), Code::WRONG_VALUE, message);
        }
    }
}

/// Warns of a tile that says where it leads and is painted on a layer, where it is no door.
fn check_painted_doors(map: &MapFile, faults: &mut Faults) {
    let data = &map.data;
    let destination_of = |tile: i32| {
        let to = data.definition_of(tile).filter(|tile| !is_pit_tile(tile))?.properties.get(scene::Door::TO)?;
        (!to.value.trim().is_empty()).then_some(to)
    };
    let mut numbers = data.tilesets.iter().flat_map(|tilesets| tilesets.tiles.keys());
    if !numbers.any(|&tile| destination_of(tile).is_some()) {
        return;
    }
    let painted = data.layers.iter().flat_map(|layer| layer.tiles.cells()).filter(|&&tile| tile != EMPTY);
    if let Some(to) = painted.copied().find_map(destination_of) {
        let message = "a tile with the property `to` is no door where it is painted on a layer; \
                       place it as an object, or draw an object with that property over it";
        faults.warn(map.span(&to.span), Code::UNUSED_OBJECT, message);
    }
}
