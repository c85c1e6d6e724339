//! Reading layers: taking them out of their groups, and laying their chunks on one grid.

use super::document::{Chunk, LayerSource};
use super::element::{Address, Element};
use super::error::{Cause, Fault};
use super::tile_data::{decode_gids, tile_of};
use crate::grid::Grid;
use crate::model::{LayerAppearance, MAX_SIDE, MAX_TILES, TileLayer};
use crate::tile::EMPTY;
use glam::{IVec2, Vec2, Vec4, ivec2};

/// The furthest that a chunk can be from Tiled's (0, 0), so that sums of coordinates cannot overflow.
const MAX_CHUNK_DISTANCE: f32 = 1e8;
const DIGITS_IN_ARGB: usize = 8;

/// A layer of any kind, taken out of its groups.
pub(super) struct FlatLayer<'a> {
    pub element: &'a Element,
    pub appearance: LayerAppearance,
    pub address: Address,
}

/// Every layer of a map, lowest first.
pub(super) fn flatten_layers(root: &Element) -> Result<Vec<FlatLayer<'_>>, Fault> {
    let mut layers = Vec::new();
    flatten_group(&FlatLayer { element: root, appearance: LayerAppearance::PLAIN, address: Vec::new() }, &mut layers)?;
    Ok(layers)
}

fn flatten_group<'a>(group: &FlatLayer<'a>, layers: &mut Vec<FlatLayer<'a>>) -> Result<(), Fault> {
    for (index, element) in group.element.children.iter().enumerate() {
        if !matches!(element.name.as_str(), "group" | "layer" | "objectgroup" | "imagelayer") {
            continue;
        }
        let appearance = appearance_within(group.appearance, element)?;
        let layer = FlatLayer { element, appearance, address: group.address_of_child(index) };
        if element.name == "group" {
            flatten_group(&layer, layers)?;
        } else {
            layers.push(layer);
        }
    }
    Ok(())
}

impl FlatLayer<'_> {
    pub(super) fn address_of_child(&self, index: usize) -> Address {
        [&self.address[..], &[index]].concat()
    }
}

/// A layer's own appearance, combined with that of the group that it is in.
fn appearance_within(group: LayerAppearance, layer: &Element) -> Result<LayerAppearance, Fault> {
    let mut tint = parse_tint(layer.get_or_empty("tintcolor"));
    tint.w *= layer.number("opacity", 1.0_f32)?.clamp(0.0, 1.0);
    Ok(LayerAppearance {
        visible: group.visible && layer.get("visible") != Some("0"),
        tint: group.tint * tint,
        offset_in_pixels: group.offset_in_pixels + layer.vector("offsetx", "offsety", Vec2::ZERO)?,
    })
}

/// Reads `#RRGGBB` or `#AARRGGBB`. Anything else tints nothing.
fn parse_tint(colour: &str) -> Vec4 {
    let digits = colour.trim_start_matches('#');
    let Ok(argb) = u32::from_str_radix(digits, 16) else { return Vec4::ONE };
    let [alpha, red, green, blue] = argb.to_be_bytes().map(|channel| f32::from(channel) / f32::from(u8::MAX));
    Vec4::new(red, green, blue, if digits.len() == DIGITS_IN_ARGB { alpha } else { 1.0 })
}

/// The `width` and `height`, in tiles, of a map, a layer or a chunk.
pub(super) fn read_size(element: &Element, default: IVec2) -> Result<IVec2, Fault> {
    let size = ivec2(element.number("width", default.x)?, element.number("height", default.y)?);
    if size.min_element() < 1 || size.max_element() > MAX_SIDE {
        return Err(element.fault_at("width", Cause::BadSize(element.name.clone())));
    }
    Ok(size)
}

/// A map's layers of tiles, all of one size.
pub(super) struct TileLayers {
    pub size: IVec2,
    /// The cell of Tiled's that is the layers' (0, 0).
    pub origin: IVec2,
    pub layers: Vec<TileLayer>,
    pub sources: Vec<LayerSource>,
}

/// Reads those of `all_layers` that hold tiles.
pub(super) fn read_tile_layers(
    root: &Element,
    all_layers: &[FlatLayer],
    stated_size: IVec2,
    is_infinite: bool,
) -> Result<TileLayers, Fault> {
    let flat_layers: Vec<&FlatLayer> = all_layers.iter().filter(|layer| layer.element.name == "layer").collect();
    let mut reader = ChunkReader { stated_size, is_infinite, tiles_allowed: MAX_TILES };
    let mut sources = Vec::new();
    for layer in &flat_layers {
        sources.push(LayerSource { address: layer.address.clone(), chunks: reader.read_layer(layer.element)? });
    }
    let mut origin = IVec2::ZERO;
    let mut size = stated_size;
    let chunks = sources.iter().flat_map(|source| &source.chunks);
    if is_infinite
        && let Some(start) = chunks.clone().map(|chunk| chunk.corner).reduce(IVec2::min)
        && let Some(end) = chunks.map(|chunk| chunk.corner + chunk.size).reduce(IVec2::max)
    {
        origin = start;
        size = end - start;
    }
    if size.max_element() > MAX_SIDE || sources.len().saturating_mul(size.element_product() as usize) > MAX_TILES {
        return Err(root.fault(Cause::MapTooLarge));
    }
    let mut layers = Vec::new();
    for (layer, source) in flat_layers.iter().zip(&sources) {
        layers.push(TileLayer {
            name: layer.element.get_or_empty("name").to_owned(),
            tiles: lay_out(&source.chunks, origin, size),
            properties: layer.element.properties(),
            appearance: layer.appearance,
            span: layer.element.start(),
        });
    }
    Ok(TileLayers { size, origin, layers, sources })
}

fn lay_out(chunks: &[Chunk], origin: IVec2, size: IVec2) -> Grid<i32> {
    let mut tiles = Grid::from_fn(size, |_| EMPTY);
    for chunk in chunks {
        for (cell, &gid) in chunk.cells().zip(&chunk.gids) {
            tiles.set(cell - origin, tile_of(gid));
        }
    }
    tiles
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
        let corner = bounds.vector("x", "y", Vec2::ZERO)?.clamp_length_max(MAX_CHUNK_DISTANCE).as_ivec2();
        let size = read_size(bounds, self.stated_size)?;
        let tile_count = size.element_product() as usize;
        if tile_count > self.tiles_allowed {
            return Err(content.fault(Cause::TooManyTiles));
        }
        self.tiles_allowed -= tile_count;
        Ok(Chunk { corner, size, gids: decode_gids(data, content, tile_count)? })
    }
}
