//! Whether a picture on a map stands among the actors, or lies flat under them.
//!
//! A map seldom says. When in doubt a picture lies flat, since a hero who is drawn over a tree can still be played,
//! and one who is hidden under a floor cannot.

use super::solid_words::layer_names;
use super::spelling::{has_word, words};
use glam::Vec2;
use wickmoor_tilemap::{Layer, MapData, Properties, Property};

const FLAT_PROPERTY: &str = "flat";
const ABOVE_PROPERTY: &str = "above";
/// The first words of the names of layers that are over the actors, as in `Above Player`.
const ABOVE_WORDS: [&str; 2] = ["above", "overhead"];
const FLOOR_WORDS: [&str; 12] =
    ["floor", "ground", "background", "bg", "terrain", "rug", "carpet", "decal", "shadow", "road", "path", "below"];
/// An opaque picture that is this many times as tall as it is wide is a pillar, and no floor.
const PILLAR_PROPORTION: f32 = 1.5;
/// A picture that is at least this many tiles each way, and no taller than it is wide, is a floor.
const LEAST_FLOOR_SIDE: f32 = 6.0;
/// A picture that is this many tiles wide is a floor, however tall it is.
const CERTAIN_FLOOR_WIDTH: f32 = 12.0;

/// What is known of a picture.
pub(super) struct Evidence {
    /// What the property `flat` says, on the picture or its layer.
    pub stated_flat: Option<bool>,
    pub is_solid: bool,
    /// Whether it or its layer has the name of a floor.
    pub is_called_floor: bool,
    pub is_opaque: bool,
    /// Its width and height on the map.
    pub size: Vec2,
}

impl Evidence {
    pub(super) fn stands(&self) -> bool {
        if let Some(is_flat) = self.stated_flat {
            return !is_flat;
        }
        let Vec2 { x: width, y: height } = self.size;
        let is_slab = self.is_opaque && (height <= width * PILLAR_PROPORTION || width >= LEAST_FLOOR_SIDE);
        let is_vast = height >= LEAST_FLOOR_SIDE && (width >= height || width >= CERTAIN_FLOOR_WIDTH);
        self.is_solid || !(self.is_called_floor || is_slab || is_vast)
    }
}

pub(super) fn stated_flat(properties: &Properties) -> Option<bool> {
    properties.get(FLAT_PROPERTY).and_then(Property::switch)
}

pub(super) fn is_floor_name(name: &str) -> bool {
    has_word(name, &FLOOR_WORDS)
}

/// Whether a layer is drawn over the actors.
pub(super) fn is_above(map: &MapData, layer: &Layer) -> bool {
    let is_named = |name: &str| {
        let words = words(name);
        // `Above Ground` is under the actors.
        words.first().is_some_and(|word| ABOVE_WORDS.contains(&word.as_str())) && !is_floor_name(name)
    };
    let stated = layer.properties.get(ABOVE_PROPERTY).and_then(Property::switch);
    stated.unwrap_or_else(|| layer_names(map, layer).any(is_named))
}
