//! A map's visible layers of tiles as one picture, drawn as the map's own editor draws them.

use crate::grid::cells_within;
use crate::model::{
    Canvas, ConvertError, MAX_PICTURE_SIDE, MapData, Picture, PictureError, TileImage, Tilesets, encode_png,
};
use crate::placeholders;
use crate::tile::{FLIP_DIAGONAL, FLIP_X, FLIP_Y, unflipped};
use glam::{IVec2, UVec2, Vec2, Vec2Swizzles, Vec4};
use image::{ImageError, Rgba, RgbaImage};

const MAX_RENDERED_SIDE: f32 = (2 * MAX_PICTURE_SIDE) as f32;
const MAX_RENDERED_PIXELS: f32 = (1_u32 << 27) as f32;
const FULL_CHANNEL: f32 = 255.0;
/// What is divided by in place of an opacity of 0.
const LEAST_OPACITY: f32 = 1e-6;

/// A reason why a map cannot be drawn.
#[derive(Debug, thiserror::Error)]
pub enum RenderError {
    /// A tileset's picture cannot be decoded.
    #[error(transparent)]
    Picture(#[from] PictureError),
    /// The map has no pictures, and no numbered square can stand for one of its tiles.
    #[error(transparent)]
    Placeholder(#[from] ConvertError),
    /// The result would have this size in pixels, which is too large.
    #[error("the picture would be {} by {} pixels, and can have at most {MAX_RENDERED_PIXELS}", .0.x, .0.y)]
    TooLarge(Vec2),
    /// The result cannot be encoded.
    #[error(transparent)]
    Encoding(#[from] ImageError),
}

impl MapData {
    /// A PNG of the visible layers of tiles. A map that has no tilesets is drawn with numbered squares.
    pub fn render_png(&self) -> Result<Vec<u8>, RenderError> {
        let pixels = match &self.tilesets {
            Some(tilesets) => render(self, tilesets)?,
            None => render(self, &placeholders::tilesets(&self.layers)?)?,
        };
        Ok(encode_png(&pixels)?)
    }
}

fn render(map: &MapData, tilesets: &Tilesets) -> Result<RgbaImage, RenderError> {
    let pictures: Vec<RgbaImage> = tilesets.pictures.iter().map(Picture::pixels).collect::<Result<_, _>>()?;
    let canvas = map.document.canvas(map);
    let cell_size = tilesets.cell_size_in_pixels;
    let mut target = blank_picture(&canvas, cell_size)?;
    let target_corner = canvas.first_cell.as_vec2() * cell_size - canvas.margin_before_in_pixels;
    for layer in map.layers.iter().filter(|layer| layer.appearance.visible) {
        for cell_in_order in cells_within(map.size) {
            let cell = IVec2::select(canvas.is_reversed, map.size - 1 - cell_in_order, cell_in_order);
            let Some(tile) = layer.tiles.get(cell) else { continue };
            let Some(image) = image_of(tilesets, tile) else { continue };
            let cell_bottom_left =
                (cell + IVec2::Y).as_vec2() * cell_size + layer.appearance.offset_in_pixels - target_corner;
            let stamp = Stamp { picture: &pictures[image.picture], image, tile, tint: layer.appearance.tint };
            stamp.draw(&mut target, cell_bottom_left);
        }
    }
    Ok(target)
}

fn blank_picture(canvas: &Canvas, cell_size: Vec2) -> Result<RgbaImage, RenderError> {
    let size =
        canvas.size_in_tiles.as_vec2() * cell_size + canvas.margin_after_in_pixels + canvas.margin_before_in_pixels;
    if size.max_element() > MAX_RENDERED_SIDE || size.element_product() > MAX_RENDERED_PIXELS {
        return Err(RenderError::TooLarge(size));
    }
    Ok(RgbaImage::new(size.x as u32, size.y as u32))
}

fn image_of(tilesets: &Tilesets, tile: i32) -> Option<TileImage> {
    if tile < 0 {
        return None;
    }
    let definition = tilesets.tiles.get(&unflipped(tile))?;
    definition.image_in_editor.or(definition.image)
}

/// One tile, ready to be drawn.
struct Stamp<'a> {
    picture: &'a RgbaImage,
    image: TileImage,
    /// The tile's number, for its flips.
    tile: i32,
    tint: Vec4,
}

impl Stamp<'_> {
    fn draw(&self, target: &mut RgbaImage, cell_bottom_left: Vec2) {
        let placement = self.image.placement(self.tile);
        let corner = (cell_bottom_left + placement.corner).round();
        let start = corner.as_ivec2().max(IVec2::ZERO);
        let end = (corner + placement.size).round().as_ivec2().min(UVec2::from(target.dimensions()).as_ivec2());
        for y in start.y..end.y {
            for x in start.x..end.x {
                let pixel_middle = IVec2::new(x, y).as_vec2() + 0.5;
                if let Some(colour) = self.colour_at((pixel_middle - corner) / placement.size) {
                    let pixel = target.get_pixel_mut(x as u32, y as u32);
                    *pixel = blend(colour, channels_of(*pixel));
                }
            }
        }
    }

    /// The colour that shows at a place, which is given as a share of the drawn size. There is none where it is clear.
    fn colour_at(&self, mut share: Vec2) -> Option<Vec4> {
        if self.tile & FLIP_X != 0 {
            share.x = 1.0 - share.x;
        }
        if self.tile & FLIP_Y != 0 {
            share.y = 1.0 - share.y;
        }
        if self.tile & FLIP_DIAGONAL != 0 {
            share = share.yx();
        }
        let source = self.image.corner + (share * self.image.size.as_vec2()).as_uvec2();
        let colour = channels_of(*self.picture.get_pixel_checked(source.x, source.y)?);
        (colour.w > 0.0).then_some(colour * self.tint)
    }
}

/// A pixel's red, green, blue and opacity, each from 0 to 1.
fn channels_of(pixel: Rgba<u8>) -> Vec4 {
    Vec4::from_array(pixel.0.map(f32::from)) / FULL_CHANNEL
}

/// One colour laid over another.
fn blend(over: Vec4, under: Vec4) -> Rgba<u8> {
    let opacity = over.w + under.w * (1.0 - over.w);
    let premultiplied = over.truncate() * over.w + under.truncate() * under.w * (1.0 - over.w);
    let colour = premultiplied / opacity.max(LEAST_OPACITY);
    Rgba((colour.extend(opacity) * FULL_CHANNEL).round().to_array().map(|channel| channel as u8))
}
