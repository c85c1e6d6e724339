//! A map's layers as the view draws them, with each picture's depth among the actors.

use super::map_plan::PlannedMap;
use super::map_roles::ObjectRole;
use super::map_tiles::OwnTilesets;
use super::map_walls::Blockers;
use super::solid_words::{layer_names, object_names};
use super::stacking::Stacking;
use super::standing::{Evidence, is_above, is_floor_name, stated_flat};
use crate::tables::{DrawnCells, DrawnLayer, DrawnPicture, FreeTile, LayerLook, MapDepth, Rect, TilesetId};
use glam::{Affine2, IVec2, Vec2, Vec4};
use std::collections::BTreeMap;
use wickmoor_tilemap::{EMPTY, Grid, Layer, LayerContent, LayerImage, MapData, PlacedTile, TileHolder};

/// A picture that stands free of the grid has its feet this far above its bottom edge.
const FEET_INSET: f32 = 0.25;

/// How one of a map's layers is drawn.
pub(super) fn layer_look(map: &MapData, layer: &Layer) -> LayerLook {
    LayerLook {
        tint: if layer.appearance.visible { layer.appearance.tint } else { Vec4::ZERO },
        offset: map.offset_in_tiles(layer),
        parallax: layer.appearance.parallax,
        above: is_above(map, layer),
    }
}

/// What is needed to draw one of a scene's maps.
pub(super) struct MapDrawing<'a> {
    pub planned: &'a PlannedMap,
    /// The map whose own tilesets give the tile numbers their meaning.
    pub art: &'a MapData,
    /// The tileset that was made from those.
    pub tileset: TilesetId,
    /// The tileset that holds the pictures of this map's image layers.
    pub picture_tileset: TilesetId,
    pub own_tilesets: &'a OwnTilesets,
    pub blockers: &'a Blockers,
    /// The position of the map's first layer of tiles among the scene's.
    pub first_layer: usize,
}

/// A tile object that is drawn.
struct ShownObject {
    placed: PlacedTile,
    is_solid: bool,
    /// The depth that it would have if nothing lay under it.
    depth: MapDepth,
}

impl MapDrawing<'_> {
    /// The map's layers, over whatever is in `stacking` already.
    pub(super) fn layers(&self, stacking: &mut Stacking) -> Vec<DrawnLayer> {
        let map = &self.planned.map.data;
        let mut objects: Vec<Vec<ShownObject>> = map.stack.iter().map(|layer| self.shown_objects(layer)).collect();
        lower_behind_solids(objects.iter_mut().flatten(), map.size);
        let mut drawn = Vec::new();
        for (layer, objects) in map.stack.iter().zip(objects) {
            let look = layer_look(map, layer);
            let mut free: Vec<(PlacedTile, MapDepth)> = objects.iter().map(|one| (one.placed, one.depth)).collect();
            match &layer.content {
                LayerContent::Tiles(index) => {
                    drawn.push(DrawnLayer::Cells(self.cells(layer, *index, &look, stacking)));
                    let loose_tiles = map.layers[*index].loose_tiles.iter();
                    free.extend(loose_tiles.map(|loose| (map.place_loose_tile(layer, loose), MapDepth::FLAT)));
                }
                LayerContent::Image(Some(image)) if look.tint.w > 0.0 => {
                    drawn.push(DrawnLayer::Picture(self.picture(image, look, stacking)));
                }
                LayerContent::Image(_) | LayerContent::Objects { .. } => {}
            }
            if !free.is_empty() && look.tint.w > 0.0 {
                let tiles =
                    free.into_iter().map(|(placed, depth)| free_tile(&placed, depth, &look, stacking)).collect();
                drawn.push(DrawnLayer::Tiles { look: LayerLook { offset: Vec2::ZERO, ..look }, tiles });
            }
        }
        drawn
    }

    fn shown_objects(&self, layer: &Layer) -> Vec<ShownObject> {
        let map = &self.planned.map.data;
        if !matches!(layer.content, LayerContent::Objects { .. }) {
            return Vec::new();
        }
        let is_floor_layer = layer_names(map, layer).any(is_floor_name);
        let mut shown = Vec::new();
        for placed in map.placed_tiles(layer).filter(|placed| placed.opacity > 0.0) {
            let TileHolder::Object(index) = placed.holder else { continue };
            if matches!(self.planned.roles[index], ObjectRole::Actor(_) | ObjectRole::Hero | ObjectRole::HeroPicture) {
                continue;
            }
            let object = &map.objects[index];
            // An object may be drawn in several pieces, which stand together.
            let area = Rect::round(&map.outline_of(index));
            let blocked = self.blockers.objects.get(&index);
            let evidence = Evidence {
                stated_flat: stated_flat(&object.properties),
                is_solid: blocked.is_some(),
                is_called_floor: is_floor_layer || object_names(object).any(is_floor_name),
                is_opaque: self.own_tilesets.is_opaque(self.tileset, placed.tile),
                size: area.size(),
            };
            // What is drawn below its solid part, such as a house's steps, is walked on.
            let feet_y = (area.max.y - FEET_INSET).min(blocked.map_or(f32::INFINITY, |blocked| blocked.max.y));
            let stands = evidence.stands() && layer.appearance.parallax == Vec2::ONE;
            let depth = if stands { MapDepth(feet_y) } else { MapDepth::FLAT };
            shown.push(ShownObject { placed, is_solid: evidence.is_solid, depth });
        }
        shown
    }

    fn cells(&self, layer: &Layer, index: usize, look: &LayerLook, stacking: &mut Stacking) -> DrawnCells {
        let mut cells = DrawnCells {
            layer: self.first_layer + index,
            depth: if look.above { MapDepth::ABOVE } else { MapDepth::FLAT },
            depths: Grid::default(),
        };
        if look.tint.w <= 0.0 {
            return cells;
        }
        if look.parallax != Vec2::ONE {
            return DrawnCells { depth: stacking.add_everywhere(look.above), ..cells };
        }
        if stacking.is_flat() && !look.above && !self.has_tall_tiles() {
            return cells;
        }
        let map = &self.planned.map.data;
        let tiles = &map.layers[index].tiles;
        let mut in_first_cell = BTreeMap::new();
        for (cell_in_order, _) in tiles.iter() {
            let cell = IVec2::select(map.is_drawn_backwards, map.size - 1 - cell_in_order, cell_in_order);
            let Some(tile) = tiles.get(cell).filter(|&tile| tile != EMPTY) else { continue };
            let (area, stands) = *in_first_cell.entry(tile).or_insert_with(|| self.cell_picture(layer, index, tile));
            let standing_depth = MapDepth(cell.y as f32 + look.offset.y + 0.5);
            let own_depth = if stands && !look.above { standing_depth } else { cells.depth };
            let depth =
                stacking.add(Rect { min: area.min + cell.as_vec2(), max: area.max + cell.as_vec2() }, own_depth);
            if depth != cells.depth {
                if cells.depths.size() == IVec2::ZERO {
                    cells.depths = Grid::from_fn(map.size, |_| cells.depth);
                }
                cells.depths.set(cell, depth);
            }
        }
        cells
    }

    /// Whether any tile could be taller than a cell, as it is or turned.
    fn has_tall_tiles(&self) -> bool {
        let cell_height = self.art.cell_size_in_pixels().y;
        let mut images =
            self.art.tilesets.iter().flat_map(|tilesets| tilesets.tiles.values()).flat_map(|tile| tile.image);
        images.any(|image| image.drawn_size.max_element() > cell_height)
    }

    /// The area that a tile covers in the first cell of a layer, and whether it stands. Only one that is taller than
    /// its cell can, unless it says so.
    fn cell_picture(&self, layer: &Layer, layer_index: usize, tile: i32) -> (Rect, bool) {
        const SLACK: f32 = 1.001;
        let placed = self.art.place_in_cell(layer, IVec2::ZERO, tile);
        let area = area_of(placed.transform);
        let definition = self.art.definition_of(tile);
        let evidence = Evidence {
            stated_flat: definition.and_then(|tile| stated_flat(&tile.properties)).or(stated_flat(&layer.properties)),
            is_solid: self.blockers.tiles.contains(&(layer_index, placed.tile)),
            is_called_floor: layer_names(&self.planned.map.data, layer).any(is_floor_name),
            is_opaque: self.own_tilesets.is_opaque(self.tileset, placed.tile),
            size: area.size(),
        };
        (area, area.size().y > SLACK && evidence.stands())
    }

    fn picture(&self, image: &LayerImage, look: LayerLook, stacking: &mut Stacking) -> DrawnPicture {
        let area = Rect { min: image.corner_in_tiles, max: image.corner_in_tiles + image.size_in_tiles };
        let depth = if image.repeats.any() || look.parallax != Vec2::ONE {
            stacking.add_everywhere(look.above)
        } else {
            // A picture that covers some of what stands is an overlay, such as clouds or shade, and covers actors too.
            let is_above = look.above || stacking.greatest_in(area) != MapDepth::FLAT;
            stacking.add(area, if is_above { MapDepth::ABOVE } else { MapDepth::FLAT })
        };
        DrawnPicture {
            look: LayerLook { offset: area.min, ..look },
            tileset: self.picture_tileset,
            image: image.image,
            size: image.size_in_tiles,
            repeats: image.repeats,
            depth,
        }
    }
}

fn free_tile(placed: &PlacedTile, own_depth: MapDepth, look: &LayerLook, stacking: &mut Stacking) -> FreeTile {
    let depth = if look.parallax == Vec2::ONE {
        stacking.add(area_of(placed.transform), if look.above { MapDepth::ABOVE } else { own_depth })
    } else {
        stacking.add_everywhere(look.above)
    };
    FreeTile { tile: placed.tile, transform: placed.transform, opacity: placed.opacity, depth }
}

/// Moves each standing object back behind the solid ones that are drawn over it.
///
/// Otherwise those would be brought forward to keep their order, and hide an actor who stands in front of them.
fn lower_behind_solids<'a>(objects: impl DoubleEndedIterator<Item = &'a mut ShownObject>, map_size: IVec2) {
    // Seen from behind, the later objects are underneath and every depth is negated.
    let mut from_behind = Stacking::new(map_size);
    for object in objects.rev().filter(|object| object.depth != MapDepth::FLAT) {
        let area = area_of(object.placed.transform);
        let negated = MapDepth(-object.depth.0);
        let kept = if object.is_solid { from_behind.add(area, negated) } else { from_behind.greatest_in(area) };
        object.depth = MapDepth(-kept.0.max(negated.0));
    }
}

/// The box round a picture.
fn area_of(transform: Affine2) -> Rect {
    let size = transform.matrix2.x_axis.abs() + transform.matrix2.y_axis.abs();
    Rect::around(transform.transform_point2(Vec2::splat(0.5)), size)
}
