//! Guessing what a map on which nothing is solid has for walls.

use super::map_markers::marker_name;
use super::solid_words::{property_names, tile_names};
use super::spelling::folded;
use glam::IVec2;
use std::collections::BTreeSet;
use wickmoor_syntax::{clip, quote};
use wickmoor_tilemap::{EMPTY, Grid, Layer, LayerContent, MapData};

/// Parts of the names that say that something is in the way.
const BLOCKING_NAMES: [&str; 8] = ["coll", "wall", "block", "obst", "solid", "bound", "barrier", "impass"];
/// Parts of the names that layers of solid scenery tend to have.
const SCENERY_NAMES: [&str; 7] = ["fence", "build", "house", "tree", "rock", "cliff", "water"];
/// Parts of names that only look like one of `BLOCKING_NAMES`.
const FALSE_FRIENDS: [&str; 2] = ["collect", "wallet"];
const MAX_LISTED_LAYERS: usize = 4;

/// Something that may be a map's walls.
struct Guess<'a> {
    /// What a `solid` line would call it.
    name: &'a str,
    /// The end of the sentence "the walls are".
    wording: String,
}

pub(super) fn nothing_solid_message(map: &MapData) -> String {
    let mut guesses = likely_things(map);
    guesses.extend(likely_layers(map));
    let remedy = match guesses.first() {
        Some(first) => {
            let wordings: Vec<&str> = guesses.iter().map(|guess| guess.wording.as_str()).collect();
            let name = quote(&clip(first.name));
            format!("if the walls are {}, add a line such as `solid {name}`", wordings.join(", or "))
        }
        None => "draw walls on a layer called `Collisions`".to_owned(),
    };
    format!(
        "nothing on this map is solid, so the hero walks through all of it; {remedy}, \
         or say that it is open with `solid as=\"no\"`"
    )
}

/// The objects, tiles and properties whose names suggest walls.
fn likely_things(map: &MapData) -> Vec<Guess<'_>> {
    let tiles = || map.tilesets.iter().flat_map(|tilesets| tilesets.tiles.values());
    let object_names = map.objects.iter().flat_map(|object| [marker_name(object), &object.class]);
    let object_properties = map.objects.iter().flat_map(|object| property_names(&object.own_properties));
    let guesses = [
        likeliest("the objects called", object_names),
        likeliest("the tiles with the property", tiles().flat_map(|tile| property_names(&tile.properties))),
        likeliest("the tiles of the class", tiles().flat_map(tile_names)),
        likeliest("the objects with the property", object_properties),
        likeliest("the layers with the property", map.stack.iter().flat_map(|layer| property_names(&layer.properties))),
    ];
    guesses.into_iter().flatten().collect()
}

fn likeliest<'a>(what: &str, names: impl Iterator<Item = &'a str>) -> Option<Guess<'a>> {
    let distinct: BTreeSet<&str> = names.collect();
    let (_, name) = distinct.into_iter().filter_map(|name| Some((rank_among(name, &BLOCKING_NAMES)?, name))).min()?;
    Some(Guess { name, wording: format!("{what} `{}`", clip(name)) })
}

/// The position of the first of these parts that a name has.
fn rank_among(name: &str, parts: &[&str]) -> Option<usize> {
    let name = folded(name);
    let is_false_friend = FALSE_FRIENDS.iter().any(|part| name.contains(part));
    parts.iter().position(|part| name.contains(part)).filter(|_| !is_false_friend)
}

fn likely_layers(map: &MapData) -> Option<Guess<'_>> {
    let mut layers: Vec<(usize, &Layer)> = Vec::new();
    for layer in map.stack.iter().filter(|layer| !layer.name.is_empty()) {
        layers.extend(likelihood(map, layer).map(|rank| (rank, layer)));
    }
    layers.sort_by_key(|&(rank, _)| rank);
    let names: Vec<String> = layers.iter().take(MAX_LISTED_LAYERS).map(|(_, layer)| clip(&layer.name)).collect();
    Some(Guess { name: &layers.first()?.1.name, wording: format!("on `{}`", names.join("` or `")) })
}

/// How likely a layer is to hold the walls, if it could at all. Less is likelier.
fn likelihood(map: &MapData, layer: &Layer) -> Option<usize> {
    let likely_names = [&BLOCKING_NAMES[..], &SCENERY_NAMES].concat();
    let by_name = rank_among(&layer.name, &likely_names);
    let could_be_walls = match &layer.content {
        LayerContent::Tiles(index) => {
            let area = map.area_in_play();
            let cell_count = (area.max - area.min).element_product() as usize;
            let tiles = &map.layers[*index].tiles;
            let tile_count = tiles.cells().iter().filter(|&&tile| tile != EMPTY).count();
            let is_floor = *index == 0 && by_name.is_none() && inner_tile_count(tiles) * 2 > tile_count;
            tile_count > 0 && tile_count < cell_count && !is_floor
        }
        LayerContent::Objects { objects, .. } => objects.clone().any(|index| map.outline_of(index).points().len() > 1),
        LayerContent::Image(_) => false,
    };
    could_be_walls.then_some(by_name.unwrap_or(likely_names.len() + usize::from(layer.appearance.visible)))
}

/// How many tiles have others on all four sides. Most of a floor's do, and few of a wall's.
fn inner_tile_count(tiles: &Grid<i32>) -> usize {
    let steps = [IVec2::ZERO, IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];
    tiles.iter().filter(|&(cell, _)| steps.iter().all(|&step| tiles.get(cell + step) != Some(EMPTY))).count()
}
