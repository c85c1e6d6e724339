//! A map's visible tile layers as one picture, drawn as Tiled draws them.

use super::tileset::MAX_PICTURE;
use super::{CHUNK, Cut, FLIP_DIAGONAL, FLIP_X, FLIP_Y, Look, Tiled, flatten, unflipped};
use glam::{IVec2, Vec2, Vec2Swizzles, Vec4, ivec2, vec2};
use image::{ImageFormat, RgbaImage};

const MAX_PIXELS: f32 = (1u32 << 27) as f32;

impl Cut {
    /// Its top left corner, from its cell's bottom left, and its size.
    pub fn placed(&self, tile: i32) -> (Vec2, Vec2) {
        let size = if tile & FLIP_DIAGONAL != 0 { self.drawn.yx() } else { self.drawn };
        (self.offset - Vec2::Y * size.y, size)
    }

    /// The point of the unflipped tile that shows at `at`; both are shares of its size.
    pub(crate) fn unflip(tile: i32, at: Vec2) -> Vec2 {
        let flip = |bit: i32, share: f32| if tile & bit != 0 { 1.0 - share } else { share };
        let at = vec2(flip(FLIP_X, at.x), flip(FLIP_Y, at.y));
        if tile & FLIP_DIAGONAL != 0 { at.yx() } else { at }
    }
}

impl Tiled {
    /// Tiled draws an infinite map as far as its tiles go, in chunks of its own size whatever the file's are.
    fn drawn_cells(&self) -> (IVec2, IVec2) {
        let used =
            || self.layers.iter().flat_map(|layer| layer.tiles.iter()).filter(|&(_, tile)| self.infinite && tile >= 0);
        let chunks = || used().map(|(at, _)| (at + self.origin).div_euclid(CHUNK) * CHUNK - self.origin);
        (
            chunks().reduce(IVec2::min).unwrap_or_default(),
            chunks().reduce(IVec2::max).map_or(self.size, |last| last + CHUNK),
        )
    }

    /// A PNG.
    pub fn render(&self) -> Result<Vec<u8>, String> {
        let pictures = self.pictures.iter().map(|picture| picture.pixels()).collect::<Result<Vec<_>, _>>()?;
        // The picture grows to hold layers that are offset, of any kind.
        let (plain, mut all) = (Look { visible: true, tint: Vec4::ONE, offset: Vec2::ZERO }, Vec::new());
        flatten(&self.root, plain, &[], &mut all).map_err(|(_, why)| why)?;
        let offsets = || all.iter().map(|(_, look, _)| look.offset);
        let (low, high) = (offsets().fold(Vec2::ZERO, Vec2::min).floor(), offsets().fold(Vec2::ZERO, Vec2::max).ceil());
        let (first, end) = self.drawn_cells();
        let (size, low) = ((end - first).as_vec2() * self.cell + high - low, low + first.as_vec2() * self.cell);
        if size.max_element() > MAX_PICTURE as f32 * 2.0 || size.element_product() > MAX_PIXELS {
            return Err(format!(
                "the picture would be {} by {} pixels, and can have at most {MAX_PIXELS}",
                size.x, size.y
            ));
        }
        let mut canvas = RgbaImage::new(size.x as u32, size.y as u32);
        let order = self.root.text_of("renderorder");
        let turned = glam::bvec2(order.starts_with("left"), order.ends_with("up"));
        for layer in self.layers.iter().filter(|layer| layer.look.visible) {
            for at in layer.tiles.iter().map(|(at, _)| IVec2::select(turned, self.size - 1 - at, at)) {
                let Some(tile) = layer.tiles.get(at).filter(|&tile| tile >= 0) else { continue };
                let Some(cut) = self.tiles.get(&unflipped(tile)).and_then(|tile| tile.cut_by_tiled.or(tile.cut)) else {
                    continue;
                };
                let foot = (at + IVec2::Y).as_vec2() * self.cell + layer.look.offset - low;
                stamp(&mut canvas, &pictures[cut.picture], &cut, tile, foot, layer.look.tint);
            }
        }
        let mut png = std::io::Cursor::new(Vec::new());
        canvas.write_to(&mut png, ImageFormat::Png).map_err(|e| e.to_string())?;
        Ok(png.into_inner())
    }
}

fn stamp(canvas: &mut RgbaImage, picture: &RgbaImage, cut: &Cut, tile: i32, foot: Vec2, tint: Vec4) {
    let (corner, size) = cut.placed(tile);
    let (corner, limit) = ((foot + corner).round(), ivec2(canvas.width() as i32, canvas.height() as i32));
    let (from, to) = (corner.as_ivec2().max(IVec2::ZERO), (corner + size).round().as_ivec2().min(limit));
    let channels = |pixel: [u8; 4]| Vec4::from_array(pixel.map(f32::from)) / 255.0;
    for at in (from.y..to.y).flat_map(|y| (from.x..to.x).map(move |x| ivec2(x, y))) {
        let source =
            cut.corner + (Cut::unflip(tile, (at.as_vec2() + 0.5 - corner) / size) * cut.size.as_vec2()).as_uvec2();
        let Some(over) = picture.get_pixel_checked(source.x, source.y).filter(|it| it.0[3] > 0) else { continue };
        let pixel = canvas.get_pixel_mut(at.x as u32, at.y as u32);
        let (over, under) = (channels(over.0) * tint, channels(pixel.0));
        let opacity = over.w + under.w * (1.0 - over.w);
        let colour = (over.truncate() * over.w + under.truncate() * under.w * (1.0 - over.w)) / opacity.max(1e-6);
        pixel.0 = (colour.extend(opacity) * 255.0).round().to_array().map(|channel| channel as u8);
    }
}
