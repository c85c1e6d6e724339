//! What a map's layers, tiles and objects make solid.
//!
//! The first of these that speaks of a thing decides: the scene's `solid` lines; the properties and classes of the
//! thing and its layer; its tile's collision shapes; the name of its layer. A tile that has collision shapes blocks
//! with those, whatever made it solid.

use super::map_plan::PlannedMap;
use super::map_roles::{MARKER_CLASS, ObjectRole};
use super::solid_words::{
    Overrules, class_solidity, is_open_ground, is_solid_name, layer_names, object_names, object_solidity,
    property_names, property_solidity, tile_names, tile_solidity,
};
use super::wall_builder::{Piece, WallBuilder};
use crate::tables::{Rect, Solid, SolidShape, TileWalls, Tileset};
use glam::{IVec2, Vec2};
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_tilemap::{EMPTY, Layer, LayerContent, MapData, PlacedTile, TileDefinition, TileLayer};

/// The things of one map that block the way.
#[derive(Default)]
pub(super) struct Blockers {
    /// The box round what each object blocks, by the object's position in the map.
    pub objects: BTreeMap<usize, Rect>,
    /// Tiles, without flips, each with the position of a layer of tiles in which it blocks.
    pub tiles: BTreeSet<(usize, i32)>,
}

/// What is said of how solid something is.
#[derive(Clone, Copy)]
struct Verdict {
    /// By the scene's `solid` lines.
    ruled: Option<Solid>,
    /// By properties and classes.
    stated: Option<Solid>,
    /// Whether its layer has the name of a solid one.
    is_named: bool,
}

/// What is needed to find the walls of one of a scene's maps.
pub(super) struct MapWalls<'a> {
    pub planned: &'a PlannedMap,
    /// The map whose own tilesets give the tile numbers their meaning. There is none if the scene has a `tiles` line.
    pub art: Option<&'a MapData>,
    pub tileset: &'a Tileset,
    pub overrules: &'a Overrules,
}

impl MapWalls<'_> {
    pub(super) fn add_to(&self, builder: &mut WallBuilder) -> Blockers {
        let map = &self.planned.map.data;
        let mut blockers = Blockers::default();
        for layer in &map.stack {
            let verdict = self.verdict_on(layer);
            match &layer.content {
                LayerContent::Tiles(index) => {
                    let solid_tiles = self.add_tiles(layer, &map.layers[*index], verdict, builder);
                    blockers.tiles.extend(solid_tiles.into_iter().map(|tile| (*index, tile)));
                }
                LayerContent::Objects { objects, .. } => {
                    for index in objects.clone() {
                        if !builder.is_full() {
                            blockers.objects.extend(self.add_object(index, verdict, builder).map(|area| (index, area)));
                        }
                    }
                }
                LayerContent::Image(_) => {}
            }
        }
        blockers
    }

    /// Adds all but the tiles on the grid. For each layer of those, it gives what its tiles and some others block.
    pub(super) fn walls_by_tile(
        &self,
        others: &BTreeSet<i32>,
        builder: &mut WallBuilder,
    ) -> Vec<BTreeMap<i32, TileWalls>> {
        let map = &self.planned.map.data;
        let mut by_layer = vec![BTreeMap::new(); map.layers.len()];
        for layer in &map.stack {
            let verdict = self.verdict_on(layer);
            match &layer.content {
                LayerContent::Tiles(index) => {
                    let tiles = &map.layers[*index];
                    let mut numbers = others.clone();
                    numbers.extend(tiles.tiles.cells().chunk_by(i32::eq).map(|run| run[0]));
                    numbers.remove(&EMPTY);
                    let walls = numbers.into_iter().map(|number| (number, self.tile_walls(layer, number, verdict)));
                    by_layer[*index] = walls.filter(|(_, walls)| *walls != TileWalls::default()).collect();
                    self.add_loose_tiles(layer, tiles, verdict, builder);
                }
                LayerContent::Objects { objects, .. } => {
                    for index in objects.clone() {
                        self.add_object(index, verdict, builder);
                    }
                }
                LayerContent::Image(_) => {}
            }
        }
        by_layer
    }

    fn tile_walls(&self, layer: &Layer, number: i32, verdict: Verdict) -> TileWalls {
        let art = self.art.unwrap_or(&self.planned.map.data);
        let offset = art.offset_in_tiles(layer);
        let first_cell = Piece::Upright(Rect { min: offset, max: offset + Vec2::ONE });
        let mut walls = TileWalls::default();
        for (piece, solid) in self.tile_pieces(&art.place_in_cell(layer, IVec2::ZERO, number), first_cell, verdict) {
            if piece.fills_first_cell() {
                walls.cell = walls.cell.max(solid);
            } else {
                walls.shapes.push(SolidShape { outline: piece.into_outline(), solid });
            }
        }
        walls
    }

    fn verdict_on(&self, layer: &Layer) -> Verdict {
        let map = &self.planned.map.data;
        let heeds_name = || if let LayerContent::Tiles(index) = layer.content { self.heeds_name(index) } else { true };
        Verdict {
            ruled: self.overrules.solidity(layer_names(map, layer).chain(property_names(&layer.properties))),
            stated: property_solidity(&layer.properties),
            is_named: layer_names(map, layer).any(is_solid_name) && heeds_name(),
        }
    }

    /// Whether a layer of tiles that is called `Walls` or the like is all walls. It is not if it holds the floor too,
    /// or only dresses the layer that says where the walls are.
    fn heeds_name(&self, index: usize) -> bool {
        let map = &self.planned.map.data;
        let layer = &map.layers[index];
        if layer.is_decoration {
            let says_itself = |other: &TileLayer| !other.is_decoration && is_solid_name(&other.name);
            let has_solid_values = map.tilesets.iter().flat_map(|tilesets| tilesets.tiles.values()).any(is_solid_tile);
            return !has_solid_values && !map.layers.iter().any(says_itself);
        }
        let numbers: BTreeSet<i32> = layer.tiles.cells().chunk_by(i32::eq).map(|run| run[0]).collect();
        let says_itself = |&number: &i32| match self.art {
            Some(art) => art.definition_of(number).is_some_and(|tile| {
                index == 0 && (!tile.collision_shapes.is_empty() || property_solidity(&tile.properties).is_some())
            }),
            None => self.tileset.tile(number).is_some_and(|tile| tile.solid != Solid::No),
        };
        let is_open = |&number: &i32| number == EMPTY || map.definition_of(number).is_some_and(is_open_ground);
        numbers.iter().any(is_open) && !numbers.iter().any(says_itself)
    }

    /// Adds a layer of tiles, and gives the tiles that block in it.
    fn add_tiles(
        &self,
        layer: &Layer,
        tiles: &TileLayer,
        verdict: Verdict,
        builder: &mut WallBuilder,
    ) -> BTreeSet<i32> {
        let mut solid_tiles = BTreeSet::new();
        if self.art.is_none() && verdict.ruled.or(verdict.stated).is_none() && !verdict.is_named {
            return solid_tiles;
        }
        let art = self.art.unwrap_or(&self.planned.map.data);
        let offset = art.offset_in_tiles(layer);
        let first_cell = Piece::Upright(Rect { min: offset, max: offset + Vec2::ONE });
        let mut pieces_in_first_cell = BTreeMap::new();
        for (cell, number) in tiles.tiles.iter().filter(|&(_, number)| number != EMPTY) {
            let pieces = pieces_in_first_cell.entry(number).or_insert_with(|| {
                let placed = art.place_in_cell(layer, IVec2::ZERO, number);
                let pieces = self.tile_pieces(&placed, first_cell.clone(), verdict);
                solid_tiles.extend((!pieces.is_empty()).then_some(placed.tile));
                pieces
            });
            if builder.is_full() {
                break;
            }
            for (piece, solid) in &*pieces {
                builder.add(piece.moved(cell.as_vec2()), *solid);
            }
        }
        self.add_loose_tiles(layer, tiles, verdict, builder);
        solid_tiles
    }

    fn add_loose_tiles(&self, layer: &Layer, tiles: &TileLayer, verdict: Verdict, builder: &mut WallBuilder) {
        let art = self.art.unwrap_or(&self.planned.map.data);
        let offset = art.offset_in_tiles(layer);
        for loose in &tiles.loose_tiles {
            if builder.is_full() {
                break;
            }
            let corner = loose.corner_in_tiles + offset;
            let whole = Piece::Upright(Rect { min: corner, max: corner + loose.size_in_tiles });
            for (piece, solid) in self.tile_pieces(&art.place_loose_tile(layer, loose), whole, verdict) {
                builder.add(piece, solid);
            }
        }
    }

    /// What a tile in a layer blocks. `whole` is its place, for when it has no shapes.
    fn tile_pieces(&self, placed: &PlacedTile, whole: Piece, of_layer: Verdict) -> Vec<(Piece, Solid)> {
        let definition = self.art.and_then(|art| art.definition_of(placed.tile));
        let own = definition.and_then(tile_solidity);
        let tile = self.tileset.tile(placed.tile);
        if tile.is_some_and(|tile| tile.spawn.is_some() || tile.role.is_some()) {
            let stated = definition.and_then(|tile| property_solidity(&tile.properties));
            return stated.filter(|&solid| solid != Solid::No).map(|solid| (whole, solid)).into_iter().collect();
        }
        let names = definition.into_iter().flat_map(|tile| tile_names(tile).chain(property_names(&tile.properties)));
        let verdict = Verdict {
            ruled: self.overrules.solidity(names).or(of_layer.ruled),
            // A layer that says it is not solid switches its tiles off, and one that says it is switches them on.
            stated: if of_layer.stated == Some(Solid::No) { of_layer.stated } else { of_layer.stated.max(own) },
            is_named: of_layer.is_named && !definition.is_some_and(is_open_ground),
        };
        self.pieces(Some(placed), Some(whole), verdict)
    }

    /// Adds an object, and gives the box round what it blocks.
    fn add_object(&self, index: usize, of_layer: Verdict, builder: &mut WallBuilder) -> Option<Rect> {
        let map = &self.planned.map.data;
        let object = &map.objects[index];
        let is_marker = object.class.eq_ignore_ascii_case(MARKER_CLASS);
        if self.planned.roles[index] != ObjectRole::Other || object.is_text {
            return None;
        }
        let tags = object.tile.and_then(|tile| map.definition_of(tile)).into_iter().flat_map(tile_names);
        let own_rule =
            self.overrules.solidity(object_names(object).chain(tags).chain(property_names(&object.own_properties)));
        let verdict = if is_marker {
            Verdict { ruled: own_rule, stated: property_solidity(&object.own_properties), is_named: false }
        } else {
            let stated = object_solidity(object).or(of_layer.stated);
            Verdict { ruled: own_rule.or(of_layer.ruled), stated, is_named: of_layer.is_named }
        };
        let placed = map.place_object(index);
        let mut bounds: Option<Rect> = None;
        for (piece, solid) in self.pieces(placed.as_ref(), Piece::new(map.outline_of(index)), verdict) {
            bounds = Some(bounds.map_or(piece.bounds(), |bounds| bounds.union(piece.bounds())));
            builder.add(piece, solid);
        }
        bounds
    }

    /// The solid parts of something: its tile's collision shapes, or else the whole of it.
    fn pieces(&self, placed: Option<&PlacedTile>, whole: Option<Piece>, verdict: Verdict) -> Vec<(Piece, Solid)> {
        let said = verdict.ruled.or(verdict.stated);
        let mut pieces = Vec::new();
        if let Some(art) = self.art
            && let Some(placed) = placed
        {
            for (shape, outline) in art.collision_outlines(placed) {
                let own = property_solidity(&shape.properties).or_else(|| class_solidity(&shape.class));
                let ruled = self.overrules.solidity([shape.name.as_str(), shape.class.as_str()].into_iter());
                let is_switched_off = said == Some(Solid::No);
                let solid = ruled.or(verdict.ruled).or(own.filter(|_| !is_switched_off)).or(said);
                pieces.extend(Piece::new(outline).map(|piece| (piece, solid.unwrap_or(Solid::Wall))));
            }
        }
        if pieces.is_empty() {
            pieces.extend(whole.zip(said.or(verdict.is_named.then_some(Solid::Wall))));
        }
        pieces.retain(|&(_, solid)| solid != Solid::No);
        pieces
    }
}

fn is_solid_tile(tile: &TileDefinition) -> bool {
    tile_solidity(tile).is_some_and(|solid| solid != Solid::No)
}
