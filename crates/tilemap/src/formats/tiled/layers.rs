//! Reading layers of tiles, and laying their chunks on one grid.

use super::document::{Chunk, LayerSource};
use super::element::Element;
use super::error::{Cause, Fault, NotShown, Warnings};
use super::stack::FlatLayer;
use super::tile_data::{decode_gids, tile_of};
use crate::grid::Grid;
use crate::model::{MAX_SIDE, MAX_TILES, TileLayer};
use crate::tile::EMPTY;
use glam::{IVec2, Vec2, ivec2};

/// The furthest that anything can be from Tiled's (0, 0), in tiles, so that sums of coordinates cannot overflow.
const MAX_DISTANCE: f32 = 1e8;

/// The `width` and `height`, in tiles, of a map, a layer or a chunk.
pub(super) fn read_size(element: &Element, default: IVec2) -> Result<IVec2, Fault> {
    let size = ivec2(element.number("width", default.x)?, element.number("height", default.y)?);
    if size.min_element() < 1 || size.max_element() > MAX_SIDE {
        return Err(element.fault_at("width", Cause::BadSize(element.name.clone())));
    }
    Ok(size)
}

/// The cells that a map covers.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    /// The cell of Tiled's that is the map's (0, 0).
    pub origin: IVec2,
    pub size: IVec2,
}

impl Extent {
    /// The least that holds these places, which are in tiles. There is none if there are none.
    pub(super) fn round(places: impl Iterator<Item = Vec2> + Clone) -> Option<Extent> {
        let cell_at = |place: Vec2| place.clamp(Vec2::splat(-MAX_DISTANCE), Vec2::splat(MAX_DISTANCE)).as_ivec2();
        let origin = cell_at(places.clone().reduce(Vec2::min)?.floor());
        let end = cell_at(places.reduce(Vec2::max)?.ceil());
        Some(Extent { origin, size: end - origin })
    }

    /// The least that holds every chunk of these layers, if they have any.
    pub(super) fn round_chunks(sources: &[LayerSource]) -> Option<Extent> {
        let chunks = sources.iter().flat_map(|source| &source.chunks);
        let origin = chunks.clone().map(|chunk| chunk.corner).reduce(IVec2::min)?;
        let end = chunks.map(|chunk| chunk.corner + chunk.size).reduce(IVec2::max)?;
        Some(Extent { origin, size: end - origin })
    }
}

/// Reads the chunks of those of `all_layers` that hold tiles.
pub(super) fn read_chunks(
    all_layers: &[FlatLayer],
    stated_size: IVec2,
    is_infinite: bool,
) -> Result<Vec<LayerSource>, Fault> {
    let mut reader = ChunkReader { stated_size, is_infinite, tiles_allowed: MAX_TILES };
    let mut sources = Vec::new();
    for flat in all_layers.iter().filter(|flat| flat.element.name == "layer") {
        sources.push(LayerSource { address: flat.address.clone(), chunks: reader.read_layer(flat.element)? });
    }
    Ok(sources)
}

/// Lays each layer's chunks on a grid that covers `extent`.
pub(super) fn lay_out(
    root: &Element,
    sources: &[LayerSource],
    extent: Extent,
    warnings: &mut Warnings,
) -> Result<Vec<TileLayer>, Fault> {
    let size = extent.size;
    if size.max_element() > MAX_SIDE || sources.len().saturating_mul(size.element_product() as usize) > MAX_TILES {
        return Err(root.fault(Cause::MapTooLarge));
    }
    let mut layers = Vec::new();
    for source in sources {
        let element = root.descendant(&source.address);
        let mut tiles = Grid::from_fn(size, |_| EMPTY);
        let mut has_tiles_outside = false;
        for (cell, &gid) in source.chunks.iter().flat_map(|chunk| chunk.cells().zip(&chunk.gids)) {
            has_tiles_outside |= tile_of(gid) != EMPTY && tiles.get(cell - extent.origin).is_none();
            tiles.set(cell - extent.origin, tile_of(gid));
        }
        if has_tiles_outside {
            warnings.add_not_shown(element.start(), NotShown::TilesOutside);
        }
        let name = element.get_or_empty("name").to_owned();
        layers.push(TileLayer { name, tiles, span: element.start(), ..TileLayer::default() });
    }
    Ok(layers)
}

/// The reader of the chunks of all of a map's layers.
struct ChunkReader {
    stated_size: IVec2,
    is_infinite: bool,
    /// How many more tiles the map may have. A chunk is counted before it is unpacked.
    tiles_allowed: usize,
}

impl ChunkReader {
    fn read_layer(&mut self, layer: &Element) -> Result<Vec<Chunk>, Fault> {
        let mut chunks = Vec::new();
        let Some(data) = layer.child("data") else {
            return if self.is_infinite { Ok(chunks) } else { Err(layer.fault(Cause::NoLayerData)) };
        };
        for chunk in data.children_named("chunk") {
            chunks.push(self.read_chunk(data, chunk, chunk)?);
        }
        let is_blank_and_infinite = self.is_infinite && data.text.trim().is_empty() && data.children.is_empty();
        if chunks.is_empty() && !is_blank_and_infinite {
            chunks.push(self.read_chunk(data, data, layer)?);
        }
        Ok(chunks)
    }

    /// `data` says how the tiles are encoded, `content` holds them, and `bounds` says where they go.
    fn read_chunk(&mut self, data: &Element, content: &Element, bounds: &Element) -> Result<Chunk, Fault> {
        let corner = bounds.vector("x", "y", Vec2::ZERO)?.clamp_length_max(MAX_DISTANCE).as_ivec2();
        let size = read_size(bounds, self.stated_size)?;
        let tile_count = size.element_product() as usize;
        if tile_count > self.tiles_allowed {
            return Err(content.fault(Cause::TooManyTiles));
        }
        self.tiles_allowed -= tile_count;
        Ok(Chunk { corner, size, gids: decode_gids(data, content, tile_count)? })
    }
}
