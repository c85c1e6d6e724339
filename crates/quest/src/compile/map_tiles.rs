//! What a map editor's file gives a scene beside its tile numbers: a tileset, the look of its layers, and solid cells.

use super::compiler::Compiler;
use super::layout::MapFile;
use crate::diagnostic::Code;
use crate::faults::Fault;
use crate::tables::{KindId, LayerLook, Rect, Scene, Scenery, Solid, Tile, Tileset, TilesetId};
use crate::vocabulary::NameKind;
use glam::{IVec2, Vec2, Vec4, ivec2};
use wickmoor_tilemap::{EMPTY, Grid, MapData, MapObject, Properties, TileDefinition};

fn property<'a>(properties: &'a Properties, name: &str) -> Option<&'a str> {
    properties.get(name).map(|property| property.value.trim())
}

fn parse_solid(word: &str) -> Option<Solid> {
    match word {
        "true" | "wall" => Some(Solid::Wall),
        "low" => Some(Solid::Low),
        "false" | "no" => Some(Solid::No),
        _ => None,
    }
}

fn solid_property(properties: &Properties) -> Option<Solid> {
    parse_solid(property(properties, "solid")?)
}

/// How solid an object is, if its `solid` property or its class says.
pub(super) fn object_solidity(object: &MapObject) -> Option<Solid> {
    solid_property(&object.properties).or(parse_solid(&object.class))
}

impl Compiler<'_> {
    /// Adds the tileset that a map brings with it, if it brings one.
    pub(super) fn add_own_tileset(&mut self, map: &MapFile) -> Option<TilesetId> {
        let tilesets = map.data.tilesets.as_ref()?;
        for unread in map.data.unread_files() {
            let fault = Fault::new(map.span(&unread.span), Code::UNREADABLE_FILE, unread.message());
            self.faults.add_error(fault.unfinished(None));
        }
        // A recording leaves its pictures empty.
        for picture in tilesets.pictures.iter().filter(|picture| !picture.bytes.is_empty()) {
            if let Err(why) = picture.pixels() {
                self.faults.add_error(Fault::new(map.span(&(0..0)), Code::UNREADABLE_FILE, why).unfinished(None));
            }
        }
        let tileset = Tileset {
            grounds: Vec::new(),
            tiles: tilesets.tiles.iter().map(|(&number, tile)| (number, self.own_tile(tile, map))).collect(),
            pictures: tilesets.pictures.clone(),
            cell_size_in_pixels: Some(tilesets.cell_size_in_pixels),
        };
        let id = self.tables.tilesets.len().into();
        self.tables.tilesets.push(tileset);
        Some(id)
    }

    fn own_tile(&mut self, tile: &TileDefinition, map: &MapFile) -> Tile {
        let by_shape = if tile.collision_shapes.is_empty() { Solid::No } else { Solid::Wall };
        let solid = solid_property(&tile.properties).unwrap_or(by_shape);
        let mut own = Tile { name: tile.name.clone(), image: tile.image, solid, ..Tile::default() };
        if let Some(name) = property(&tile.properties, "spawn") {
            own.spawn = self.look_up(NameKind::Actor, name, map.span(&(0..0))).map(KindId::from);
        } else if let Some(kind) = self.names.find(NameKind::Actor, &tile.class) {
            // A tile whose class is an actor stands for that actor, which is drawn in its stead.
            own.spawn = Some(kind.into());
            own.image = None;
        }
        own
    }

    /// Adds how a map's layers look, its free-standing tiles, and what its layers and objects make solid.
    pub(super) fn add_map_details(&self, scene: &mut Scene, map: &MapData) {
        let cell_size = map.tilesets.as_ref().map_or(Vec2::ONE, |tilesets| tilesets.cell_size_in_pixels);
        for layer in &map.layers {
            if let Some(solid) = solid_property(&layer.properties) {
                let filled = layer.tiles.iter().filter(|&(_, tile)| tile != EMPTY).map(|(cell, _)| cell);
                make_solid(scene, map, filled, solid);
            }
            scene.layers.push(LayerLook {
                tint: if layer.appearance.visible { layer.appearance.tint } else { Vec4::ZERO },
                offset: layer.appearance.offset_in_pixels / cell_size,
                above: property(&layer.properties, "above") == Some("true"),
            });
        }
        for object in map.objects.iter().filter(|object| self.actor_of(object).is_none()) {
            let area = Rect { min: object.corner_in_tiles, max: object.corner_in_tiles + object.size_in_tiles };
            if let Some(solid) = object_solidity(object) {
                make_solid(scene, map, covered_cells(area, map.size), solid);
            }
            if let Some(tile) = object.tile
                && object.visible
            {
                scene.scenery.push(Scenery { tile, area });
            }
        }
    }
}

/// Makes these cells at least as solid as `solid`.
fn make_solid(scene: &mut Scene, map: &MapData, cells: impl Iterator<Item = IVec2>, solid: Solid) {
    if scene.solids.size() == IVec2::ZERO {
        scene.solids = Grid::from_fn(map.size, |_| Solid::No);
    }
    for cell in cells {
        let before = scene.solids.get(cell).unwrap_or(Solid::No);
        scene.solids.set(cell, before.max(solid));
    }
}

/// The cells whose middles an area covers. An area that is thinner than a cell still covers one.
fn covered_cells(area: Rect, map_size: IVec2) -> impl Iterator<Item = IVec2> {
    let first = area.min.round().min(area.middle()).as_ivec2().clamp(IVec2::ZERO, map_size);
    let end = area.max.round().max(area.middle() + 1.0).as_ivec2().clamp(IVec2::ZERO, map_size);
    (first.y..end.y).flat_map(move |y| (first.x..end.x).map(move |x| ivec2(x, y)))
}
