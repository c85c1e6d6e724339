//! Flattens a frame: puts its cels in order, and blends each onto the canvas.

use crate::blend::{BlendMode, CLEAR, Pixel, blend, multiply};
use crate::document::{Cel, CelContent, ColourMode, Document, Frame, TileFormat, Tileset};
use crate::error::{AsepriteError, MAX_BLENDED_PIXELS, MAX_PIXELS};
use glam::{IVec2, UVec2, Vec2Swizzles, uvec2};
use image::RgbaImage;
use std::collections::BTreeMap;
use std::ops::Range;

impl Document {
    /// Flattens some of the frames, which are counted from 0. The colours are not premultiplied.
    pub fn flatten(&self, frames: Range<usize>) -> Result<Vec<RgbaImage>, AsepriteError> {
        let mut pixels_left = MAX_BLENDED_PIXELS;
        let mut images = Vec::new();
        for frame in self.frames.iter().take(frames.end).skip(frames.start) {
            let mut composer = Composer { document: self, frame, pixels_left };
            let mut canvas = RgbaImage::from_pixel(self.size.x, self.size.y, composer.backdrop().into());
            composer.draw_members(&mut canvas, &self.plan(frame), None, 0)?;
            pixels_left = composer.pixels_left;
            images.push(canvas);
        }
        Ok(images)
    }

    /// Sorts a frame's cels, and the groups that are composed round them, from back to front.
    fn plan(&self, frame: &Frame) -> Plan {
        let mut plan = Plan::new();
        for &cel_layer in frame.cels.keys() {
            let mut layer = cel_layer;
            loop {
                let group = self.layers[layer].parent.filter(|_| self.composes_groups);
                let members = plan.entry(group).or_default();
                members.push(layer);
                match group {
                    Some(group) if members.len() == 1 => layer = group,
                    _ => break,
                }
            }
        }
        for members in plan.values_mut() {
            members.sort_by_key(|index| {
                let layer = &self.layers[*index];
                let place = if self.composes_groups { layer.place_in_group } else { *index };
                let z_index = frame.cels.get(index).map_or(0, |cel| isize::from(cel.z_index));
                (!layer.is_background, place as isize + z_index, z_index)
            });
        }
        plan
    }
}

/// The layers that are drawn onto the canvas, under `None`, and those that are drawn onto each composed group.
type Plan = BTreeMap<Option<usize>, Vec<usize>>;

/// The drawing of one frame.
struct Composer<'a> {
    document: &'a Document,
    frame: &'a Frame,
    /// How many more pixels may be blended.
    pixels_left: usize,
}

/// Where a rectangle of pixels goes on the canvas, and how it is blended.
struct Stamp {
    corner: IVec2,
    size: UVec2,
    blend_mode: BlendMode,
    opacity: u8,
}

impl Composer<'_> {
    /// What the canvas starts as. On a background layer, the transparent index is a colour like any other.
    fn backdrop(&self) -> Pixel {
        let document = self.document;
        let has_background = document.layers.first().is_some_and(|layer| layer.is_background && layer.is_drawn);
        if has_background && document.colour_mode == ColourMode::Indexed {
            return self.frame.palette[usize::from(document.transparent_index)];
        }
        CLEAR
    }

    /// Draws the members of a group, or of the whole file. `depth` counts the canvases of groups that are in use.
    fn draw_members(
        &mut self,
        canvas: &mut RgbaImage,
        plan: &Plan,
        group: Option<usize>,
        depth: usize,
    ) -> Result<(), AsepriteError> {
        let size = self.document.size;
        for &index in plan.get(&group).into_iter().flatten() {
            if let Some(cel) = self.frame.cels.get(&index) {
                self.draw_cel(canvas, index, cel)?;
                continue;
            }
            if (size.element_product() as usize).saturating_mul(depth) > MAX_PIXELS {
                return Err(AsepriteError::TooManyLayers);
            }
            let layer = &self.document.layers[index];
            let stamp = Stamp { corner: IVec2::ZERO, size, blend_mode: layer.blend_mode, opacity: layer.opacity };
            self.spend(&stamp)?;
            let mut flattened = RgbaImage::new(size.x, size.y);
            self.draw_members(&mut flattened, plan, Some(index), depth + 1)?;
            stamp.apply(canvas, |position| flattened.get_pixel(position.x, position.y).0);
        }
        Ok(())
    }

    fn draw_cel(&mut self, canvas: &mut RgbaImage, layer_index: usize, cel: &Cel) -> Result<(), AsepriteError> {
        let document = self.document;
        let layer = &document.layers[layer_index];
        let opacity = multiply(cel.opacity.into(), layer.opacity.into()) as u8;
        let stamp_of = |size| Stamp { corner: cel.corner, size, blend_mode: layer.blend_mode, opacity };
        match &*cel.content {
            CelContent::Pixels { size, bytes } => {
                let stamp = stamp_of(*size);
                self.spend(&stamp)?;
                stamp.apply(canvas, |position| self.colour(bytes, row_major(position, *size)));
            }
            CelContent::Tiles { size, bytes, format } => {
                let Some(tileset) = layer.tileset.and_then(|id| document.tilesets.get(&id)) else {
                    return Ok(());
                };
                let stamp = stamp_of(*size * tileset.tile_size);
                self.spend(&stamp)?;
                stamp.apply(canvas, |position| {
                    let tile = format.tile_at(bytes, row_major(position / tileset.tile_size, *size));
                    let index = format.pixel_index(tileset, tile, position % tileset.tile_size);
                    index.map_or(CLEAR, |index| self.colour(&tileset.bytes, index))
                });
            }
        }
        Ok(())
    }

    fn spend(&mut self, stamp: &Stamp) -> Result<(), AsepriteError> {
        let pixel_count = stamp.size.min(self.document.size).element_product() as usize;
        self.pixels_left = self.pixels_left.checked_sub(pixel_count).ok_or(AsepriteError::TooManyLayers)?;
        Ok(())
    }

    /// The colour of one of some pixels in the file's colour mode. Beyond their end, all is clear.
    fn colour(&self, bytes: &[u8], index: usize) -> Pixel {
        let colour = match self.document.colour_mode {
            ColourMode::Rgba => bytes.as_chunks().0.get(index).copied(),
            ColourMode::Grey => bytes.as_chunks().0.get(index).map(|&[grey, alpha]| [grey, grey, grey, alpha]),
            ColourMode::Indexed => {
                let entry = bytes.get(index).filter(|&&entry| entry != self.document.transparent_index);
                entry.map(|&entry| self.frame.palette[usize::from(entry)])
            }
        };
        colour.unwrap_or(CLEAR)
    }
}

impl Stamp {
    /// Blends the part that lies on the canvas. `pixel_at` takes a position within the stamp.
    fn apply(&self, canvas: &mut RgbaImage, pixel_at: impl Fn(UVec2) -> Pixel) {
        let canvas_size = UVec2::from(canvas.dimensions()).as_ivec2();
        let start = (-self.corner).max(IVec2::ZERO).as_uvec2();
        let end = (canvas_size - self.corner).max(IVec2::ZERO).as_uvec2().min(self.size);
        for y in start.y..end.y {
            for x in start.x..end.x {
                let source = pixel_at(uvec2(x, y));
                if source != CLEAR {
                    let position = uvec2(x, y).wrapping_add_signed(self.corner);
                    let target = &mut canvas.get_pixel_mut(position.x, position.y).0;
                    *target = blend(self.blend_mode, *target, source, self.opacity);
                }
            }
        }
    }
}

impl TileFormat {
    /// One cell of a tilemap, with its flips.
    fn tile_at(&self, bytes: &[u8], cell_index: usize) -> u32 {
        let mut tile = [0; 4];
        tile[..self.bytes_per_tile].copy_from_slice(&bytes[cell_index * self.bytes_per_tile..][..self.bytes_per_tile]);
        u32::from_le_bytes(tile)
    }

    /// Which of a tileset's pixels shows at a position within a cell, if any does.
    fn pixel_index(&self, tileset: &Tileset, tile: u32, mut position: UVec2) -> Option<usize> {
        let tile_index = (tile & self.index_mask).checked_shr(self.index_mask.trailing_zeros())? as usize;
        if tile_index == 0 && tileset.is_zero_empty {
            return None;
        }
        let size = tileset.tile_size;
        if tile & self.x_flip_mask != 0 {
            position.x = size.x - 1 - position.x;
        }
        if tile & self.y_flip_mask != 0 {
            position.y = size.y - 1 - position.y;
        }
        if tile & self.diagonal_flip_mask != 0 {
            position = position.yx();
        }
        // A tile that is not square does not fill its cell once it is turned.
        if position.cmpge(size).any() {
            return None;
        }
        tile_index.checked_mul(size.element_product() as usize)?.checked_add(row_major(position, size))
    }
}

fn row_major(position: UVec2, size: UVec2) -> usize {
    position.y as usize * size.x as usize + position.x as usize
}
