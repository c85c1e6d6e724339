//! Where each tile of a map lies. Drawing and blocking both start from here, so they cannot disagree.

use super::layer::{DrawOrder, Layer, LayerContent, LooseTile};
use super::map::MapData;
use super::object::{MapObject, Shape};
use super::tileset::{CollisionShape, TileDefinition, TileImage};
use crate::geometry::{Outline, clockwise_turn};
use crate::grid::cells_within;
use crate::tile::{EMPTY, FLIP_DIAGONAL, FLIP_X, FLIP_Y, unflipped};
use glam::{Affine2, IVec2, Mat2, Vec2, Vec2Swizzles};

/// A tile where it lies on a map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedTile {
    /// Its number, without flips.
    pub tile: i32,
    /// From its picture to the map, in tiles. The picture runs from (0, 0) at its top left to (1, 1).
    ///
    /// This holds its flips, its size, its turn, and the offsets of its tileset and its layer.
    pub transform: Affine2,
    /// How opaque it is, before its layer's tint. It is 0 for an object that is hidden.
    pub opacity: f32,
    /// What puts it there.
    pub holder: TileHolder,
}

impl PlacedTile {
    /// The outline of its whole picture.
    pub fn outline(&self) -> Outline {
        Outline::placed(&Shape::Rectangle, Vec2::ONE, self.transform)
    }
}

/// What puts a tile on a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileHolder {
    /// This cell of a layer's grid.
    Cell(IVec2),
    /// One of a layer's loose tiles.
    Loose,
    /// The object at this index in [`MapData::objects`].
    Object(usize),
}

impl MapData {
    /// Every tile of one of the map's layers, in the order in which they are drawn, whether or not they are hidden.
    pub fn placed_tiles<'a>(&'a self, layer: &'a Layer) -> Box<dyn Iterator<Item = PlacedTile> + 'a> {
        match &layer.content {
            LayerContent::Tiles(index) => {
                let tiles = &self.layers[*index];
                let in_cells = cells_within(self.size).filter_map(move |cell_in_order| {
                    let cell = IVec2::select(self.is_drawn_backwards, self.size - 1 - cell_in_order, cell_in_order);
                    let tile = tiles.tiles.get(cell).filter(|&tile| tile > EMPTY)?;
                    Some(self.place_in_cell(layer, cell, tile))
                });
                Box::new(in_cells.chain(tiles.loose_tiles.iter().map(move |loose| self.place_loose_tile(layer, loose))))
            }
            LayerContent::Objects { objects, order } => {
                let mut indexes: Vec<usize> = objects.clone().collect();
                if *order == DrawOrder::TopDown {
                    let height_of = |index: usize| self.objects[index].pivot_in_tiles.y;
                    indexes.sort_by(|&a, &b| height_of(a).total_cmp(&height_of(b)));
                }
                Box::new(indexes.into_iter().flat_map(|index| self.tiles_of_object(index)))
            }
            LayerContent::Image(_) => Box::new(std::iter::empty()),
        }
    }

    /// A tile, with its flips, as it lies in a cell of a layer. One that has no picture fills the cell.
    pub fn place_in_cell(&self, layer: &Layer, cell: IVec2, tile: i32) -> PlacedTile {
        let in_cell = match self.image_of(tile) {
            Some(image) => image.transform_in_cell(tile, self.cell_size_in_pixels()),
            None => flips_of(tile),
        };
        let transform = Affine2::from_translation(cell.as_vec2() + self.offset_in_tiles(layer)) * in_cell;
        PlacedTile { tile: unflipped(tile), transform, opacity: 1.0, holder: TileHolder::Cell(cell) }
    }

    /// One of a layer's loose tiles as it lies.
    pub fn place_loose_tile(&self, layer: &Layer, loose: &LooseTile) -> PlacedTile {
        let corner = loose.corner_in_tiles + self.offset_in_tiles(layer);
        let transform = onto_rectangle(corner, loose.size_in_tiles) * flips_of(loose.tile);
        PlacedTile { tile: unflipped(loose.tile), transform, opacity: loose.opacity, holder: TileHolder::Loose }
    }

    /// What is drawn for the object at this index: its pieces or, if it has none, its tile.
    pub fn tiles_of_object(&self, index: usize) -> impl Iterator<Item = PlacedTile> {
        let object = &self.objects[index];
        let pieces = object.pieces.iter().map(move |piece| PlacedTile {
            tile: unflipped(piece.tile),
            transform: object.turn * onto_rectangle(piece.corner_in_tiles, piece.size_in_tiles) * flips_of(piece.tile),
            opacity: if object.visible { object.opacity * piece.opacity } else { 0.0 },
            holder: TileHolder::Object(index),
        });
        pieces.chain(self.place_object(index).filter(|_| object.pieces.is_empty()))
    }

    /// The tile of the object at this index as it lies, if it has one.
    pub fn place_object(&self, index: usize) -> Option<PlacedTile> {
        let object = &self.objects[index];
        let tile = object.tile?;
        Some(PlacedTile {
            tile: unflipped(tile),
            transform: object.turn * self.unturned_transform(object, tile),
            opacity: if object.visible { object.opacity } else { 0.0 },
            holder: TileHolder::Object(index),
        })
    }

    fn unturned_transform(&self, object: &MapObject, tile: i32) -> Affine2 {
        let Some(image) = self.image_of(tile) else {
            return onto_rectangle(object.corner_in_tiles, object.size_in_tiles) * flips_of(tile);
        };
        let cell_size = self.cell_size_in_pixels();
        let placement = image.placement_in_box(tile, object.size_in_tiles * cell_size);
        let bottom_left = object.corner_in_tiles + object.size_in_tiles.with_x(0.0);
        onto_rectangle(bottom_left + placement.corner / cell_size, placement.size / cell_size) * flips_of(tile)
    }

    /// Each of a tile's collision shapes, with its outline on the map.
    pub fn collision_outlines(
        &self,
        placed: &PlacedTile,
    ) -> impl Iterator<Item = (&CollisionShape, Outline)> + use<'_> {
        let own_size = self.image_of(placed.tile).map_or(self.cell_size_in_pixels(), |image| image.own_size);
        let Affine2 { matrix2, translation } = placed.transform;
        let from_pixels = Affine2::from_cols(matrix2.x_axis / own_size.x, matrix2.y_axis / own_size.y, translation);
        let shapes = self.definition_of(placed.tile).into_iter().flat_map(|definition| &definition.collision_shapes);
        shapes.map(move |shape| {
            let in_tile = Affine2::from_translation(shape.corner_in_pixels) * clockwise_turn(shape.rotation_degrees);
            (shape, Outline::placed(&shape.shape, shape.size_in_pixels, from_pixels * in_tile))
        })
    }

    /// The outline of the object at this index. For one that has a tile, that is the outline of the tile's picture.
    pub fn outline_of(&self, index: usize) -> Outline {
        let object = &self.objects[index];
        if let Some(placed) = self.place_object(index) {
            return placed.outline();
        }
        let placement = object.turn * Affine2::from_translation(object.corner_in_tiles);
        if object.shape == Shape::Capsule {
            // It is made in pixels, so that its ends are round even where cells are not square.
            let cell_size = self.cell_size_in_pixels();
            let from_pixels = placement * Affine2::from_scale(cell_size.recip());
            return Outline::placed(&object.shape, object.size_in_tiles * cell_size, from_pixels);
        }
        Outline::placed(&object.shape, object.size_in_tiles, placement)
    }

    /// What the map says of a tile, whose number may have flips.
    pub fn definition_of(&self, tile: i32) -> Option<&TileDefinition> {
        if tile <= EMPTY {
            return None;
        }
        self.tilesets.as_ref()?.tiles.get(&unflipped(tile))
    }

    fn image_of(&self, tile: i32) -> Option<TileImage> {
        self.definition_of(tile)?.image
    }

    /// The size of one cell. It is 1 by 1 in a map that has no tilesets.
    pub fn cell_size_in_pixels(&self) -> Vec2 {
        self.tilesets.as_ref().map_or(Vec2::ONE, |tilesets| tilesets.cell_size_in_pixels)
    }

    /// How far a layer lies from the grid.
    pub fn offset_in_tiles(&self, layer: &Layer) -> Vec2 {
        layer.appearance.offset_in_pixels / self.cell_size_in_pixels()
    }
}

/// The rectangle in which a tile is drawn, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TilePlacement {
    /// Its top left corner, from the bottom left corner of the tile's cell or box.
    pub corner: Vec2,
    /// Its width and height.
    pub size: Vec2,
}

impl TileImage {
    /// The rectangle in which this is drawn in a cell, given the flips in the tile's number.
    pub fn placement(&self, tile: i32) -> TilePlacement {
        self.placement_in_box(tile, self.drawn_size)
    }

    /// From the picture, which runs from (0, 0) to (1, 1), to tiles from the top left corner of its cell.
    pub fn transform_in_cell(&self, tile: i32, cell_size_in_pixels: Vec2) -> Affine2 {
        let placement = self.placement(tile);
        let corner = Vec2::Y + placement.corner / cell_size_in_pixels;
        onto_rectangle(corner, placement.size / cell_size_in_pixels) * flips_of(tile)
    }

    fn placement_in_box(&self, tile: i32, mut box_size: Vec2) -> TilePlacement {
        let mut scale = box_size / self.own_size;
        let mut size = box_size;
        if self.keeps_shape {
            scale = Vec2::splat(scale.min_element());
            size = self.own_size * scale;
        }
        if tile & FLIP_DIAGONAL != 0 {
            size = size.yx();
            box_size = box_size.yx();
        }
        let inset = (box_size - size) / 2.0;
        TilePlacement { corner: self.offset * scale + inset - box_size.with_x(0.0), size }
    }
}

/// From the square that runs from (0, 0) to (1, 1), to this rectangle.
pub(crate) fn onto_rectangle(corner: Vec2, size: Vec2) -> Affine2 {
    Affine2::from_mat2_translation(Mat2::from_diagonal(size), corner)
}

/// What the flips in a tile's number do to the square that runs from (0, 0) to (1, 1).
fn flips_of(tile: i32) -> Affine2 {
    let mut flips = Affine2::IDENTITY;
    if tile & FLIP_DIAGONAL != 0 {
        flips = Affine2::from_cols(Vec2::Y, Vec2::X, Vec2::ZERO);
    }
    if tile & FLIP_X != 0 {
        flips = Affine2::from_cols(Vec2::NEG_X, Vec2::Y, Vec2::X) * flips;
    }
    if tile & FLIP_Y != 0 {
        flips = Affine2::from_cols(Vec2::X, Vec2::NEG_Y, Vec2::Y) * flips;
    }
    flips
}
