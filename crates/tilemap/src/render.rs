//! A map's visible layers as one picture, drawn as the map's own editor exports them.
//!
//! Parallax moves nothing, an animated tile shows its first frame, and objects that have no tile are not drawn.

use crate::geometry::Bounds;
use crate::model::{
    ConvertError, Layer, LayerContent, LayerImage, MAX_PICTURE_SIDE, MapData, PictureError, TileImage, Tilesets,
    encode_png, onto_rectangle,
};
use crate::placeholders;
use glam::{Affine2, BVec2, IVec2, Mat2, UVec2, Vec2, Vec4};
use image::{ImageError, Rgba, RgbaImage};

const MAX_RENDERED_SIDE: f32 = (2 * MAX_PICTURE_SIDE) as f32;
const MAX_RENDERED_PIXELS: f32 = (1_u32 << 27) as f32;
/// The most pixels that can be painted, counting each as often as something lies over it.
const MAX_PAINTED_PIXELS: u64 = 1 << 31;
const FULL_CHANNEL: f32 = 255.0;
/// What is divided by in place of an opacity of 0.
const LEAST_OPACITY: f32 = 1e-6;
/// How far a sample is moved back, in pixels, so that one that falls on an edge goes the way that it does in Tiled.
const TIE_BREAK: f32 = 1.0 / 256.0;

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
    /// So much lies on top of so much that drawing it would take too long.
    #[error(
        "the map's tiles and pictures cover more than {MAX_PAINTED_PIXELS} pixels in all, which is too many to draw"
    )]
    TooMuchToPaint,
    /// The result cannot be encoded.
    #[error(transparent)]
    Encoding(#[from] ImageError),
}

impl MapData {
    /// A PNG of the visible layers. A map that has no tilesets is drawn with numbered squares.
    pub fn render_png(&self) -> Result<Vec<u8>, RenderError> {
        let pixels = match &self.tilesets {
            Some(tilesets) => render(self, tilesets)?,
            None => {
                let squares = placeholders::tilesets(&self.layers)?;
                render(&MapData { tilesets: Some(squares.clone()), ..self.clone() }, &squares)?
            }
        };
        Ok(encode_png(&pixels)?)
    }
}

fn render(map: &MapData, tilesets: &Tilesets) -> Result<RgbaImage, RenderError> {
    let canvas = map.document.canvas(map);
    let size = canvas.size_in_pixels;
    if size.max_element() > MAX_RENDERED_SIDE || size.element_product() > MAX_RENDERED_PIXELS {
        return Err(RenderError::TooLarge(size));
    }
    let size = size.as_uvec2();
    let to_target = onto_rectangle(-canvas.corner_in_pixels, tilesets.cell_size_in_pixels);
    let stamps = || {
        let visible_layers = map.stack.iter().filter(|layer| layer.appearance.visible);
        visible_layers.flat_map(|layer| stamps_of(map, layer, to_target))
    };
    let painted_pixels: u64 = stamps().map(|stamp| stamp.area_within(size).pixel_count()).sum();
    if painted_pixels > MAX_PAINTED_PIXELS {
        return Err(RenderError::TooMuchToPaint);
    }

    let mut target = RgbaImage::from_pixel(size.x, size.y, pixel_of(canvas.background));
    let mut decoded: Vec<Option<RgbaImage>> = vec![None; tilesets.pictures.len()];
    for stamp in stamps() {
        let picture = match &mut decoded[stamp.image.picture] {
            Some(picture) => picture,
            vacancy => vacancy.insert(tilesets.pictures[stamp.image.picture].pixels()?),
        };
        stamp.draw(picture, &mut target);
    }
    Ok(target)
}

/// All that a layer draws, in order. `to_target` takes places in tiles to the pixels of the result.
fn stamps_of<'a>(map: &'a MapData, layer: &'a Layer, to_target: Affine2) -> impl Iterator<Item = Stamp> + 'a {
    let tint = layer.appearance.tint;
    let whole_picture = match layer.content {
        LayerContent::Image(Some(LayerImage { image, corner_in_tiles, size_in_tiles, repeats })) => {
            Some(Stamp { image, transform: to_target * onto_rectangle(corner_in_tiles, size_in_tiles), tint, repeats })
        }
        _ => None,
    };
    let tiles = map.placed_tiles(layer).filter(|placed| placed.opacity > 0.0).filter_map(move |placed| {
        let definition = map.definition_of(placed.tile)?;
        Some(Stamp {
            image: definition.image_in_editor.or(definition.image)?,
            transform: to_target * placed.transform,
            tint: tint.with_w(tint.w * placed.opacity),
            repeats: BVec2::FALSE,
        })
    });
    whole_picture.into_iter().chain(tiles)
}

/// One tile or picture, ready to be drawn.
struct Stamp {
    image: TileImage,
    /// From the image, which runs from (0, 0) to (1, 1), to the pixels of the result.
    transform: Affine2,
    tint: Vec4,
    repeats: BVec2,
}

/// The pixels from `start` up to `end`.
struct PixelArea {
    start: UVec2,
    end: UVec2,
}

impl PixelArea {
    fn pixel_count(&self) -> u64 {
        u64::from(self.end.saturating_sub(self.start).element_product())
    }
}

impl Stamp {
    /// The pixels that it may cover in a result of this size.
    fn area_within(&self, target_size: UVec2) -> PixelArea {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| self.transform.transform_point2(corner));
        let bounds = Bounds::of(&corners);
        PixelArea {
            start: UVec2::select(self.repeats, UVec2::ZERO, bounds.min.floor().as_uvec2()),
            end: UVec2::select(self.repeats, target_size, bounds.max.ceil().as_uvec2().min(target_size)),
        }
    }

    fn draw(&self, picture: &RgbaImage, target: &mut RgbaImage) {
        let to_image = Mat2::from_diagonal(self.image.size.as_vec2()) * self.transform.matrix2.inverse();
        if !to_image.is_finite() {
            return;
        }
        let area = self.area_within(UVec2::from(target.dimensions()));
        for y in area.start.y..area.end.y {
            for x in area.start.x..area.end.x {
                let middle = UVec2::new(x, y).as_vec2() + 0.5 - self.transform.translation;
                if self.covers(to_image * (middle - TIE_BREAK))
                    && let Some(colour) = self.colour_at(picture, to_image * middle - TIE_BREAK)
                {
                    let pixel = target.get_pixel_mut(x, y);
                    *pixel = blend(colour, channels_of(*pixel));
                }
            }
        }
    }

    /// Whether a place, in the image's pixels, is on the image or one of its repeats.
    fn covers(&self, place: Vec2) -> bool {
        let is_inside = place.cmpge(Vec2::ZERO) & place.cmplt(self.image.size.as_vec2());
        (is_inside | self.repeats).all()
    }

    /// The colour at a place in the image's pixels. There is none where it is clear, or past its picture's edge.
    fn colour_at(&self, picture: &RgbaImage, place: Vec2) -> Option<Vec4> {
        let size = self.image.size.as_ivec2();
        let pixel = place.floor().as_ivec2();
        let in_image = IVec2::select(self.repeats, pixel.rem_euclid(size), pixel.clamp(IVec2::ZERO, size - 1));
        let source = self.image.corner + in_image.as_uvec2();
        let colour = channels_of(*picture.get_pixel_checked(source.x, source.y)?);
        (colour.w > 0.0).then_some(colour * self.tint)
    }
}

/// A pixel's red, green, blue and opacity, each from 0 to 1.
fn channels_of(pixel: Rgba<u8>) -> Vec4 {
    Vec4::from_array(pixel.0.map(f32::from)) / FULL_CHANNEL
}

fn pixel_of(channels: Vec4) -> Rgba<u8> {
    Rgba((channels * FULL_CHANNEL).round().to_array().map(|channel| channel as u8))
}

/// One colour laid over another.
fn blend(over: Vec4, under: Vec4) -> Rgba<u8> {
    let opacity = over.w + under.w * (1.0 - over.w);
    let premultiplied = over.truncate() * over.w + under.truncate() * under.w * (1.0 - over.w);
    let colour = premultiplied / opacity.max(LEAST_OPACITY);
    pixel_of(colour.extend(opacity))
}
