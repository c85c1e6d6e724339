//! A picture of a box, from which boxes of any size are made. Its corners are kept, and the rest is drawn out.

use glam::UVec2;
use image::{Pixel, Rgba, RgbaImage};

/// A pixel whose channels are all this near to the middle one's is part of the inside.
const INSIDE_TOLERANCE: u8 = 24;
/// Dark text is the easier to read on anything that is brighter than this, out of 255.
const LEAST_LIGHT_LUMA: u8 = 140;

/// A box's picture, and how it is divided. All lengths are in its own pixels.
#[derive(Clone, Debug)]
pub struct NineSlice {
    picture: RgbaImage,
    corner_side: u32,
    rim_width: u32,
}

impl NineSlice {
    /// Divides a picture that has at least one pixel. Without a `border`, the rim ends where the inside's colour begins.
    pub fn new(picture: RgbaImage, border: Option<u32>) -> NineSlice {
        let shorter_side = picture.width().min(picture.height());
        let widest_rim = shorter_side.saturating_sub(1) / 2;
        if let Some(border) = border {
            let width = border.min(widest_rim);
            return NineSlice { picture, corner_side: width, rim_width: width };
        }
        // Rounded corners reach further in than the rim does, and most packs draw a box as three tiles by three.
        let corner_side = shorter_side / 3;
        let rim_width = find_rim_width(&picture, corner_side);
        NineSlice { picture, corner_side, rim_width }
    }

    /// The size of the picture as it was drawn.
    pub fn size(&self) -> UVec2 {
        UVec2::from(self.picture.dimensions())
    }

    /// How far from its edge the box's inside begins.
    pub fn rim_width(&self) -> u32 {
        self.rim_width
    }

    /// Whether the inside is light enough to need dark text.
    pub fn is_light(&self) -> bool {
        let middle = self.size() / 2;
        self.picture.get_pixel(middle.x, middle.y).to_luma()[0] > LEAST_LIGHT_LUMA
    }

    /// The box at another size. A gradient is stretched, and anything else is repeated, which keeps a pattern whole.
    pub fn resized(&self, size: UVec2) -> RgbaImage {
        let old_size = self.size();
        let middle = old_size / 2;
        let columns = self.source_lines(old_size.x, size.x, |x| *self.picture.get_pixel(x, middle.y));
        let rows = self.source_lines(old_size.y, size.y, |y| *self.picture.get_pixel(middle.x, y));
        RgbaImage::from_fn(size.x, size.y, |x, y| *self.picture.get_pixel(columns[x as usize], rows[y as usize]))
    }

    /// For each column or row of the new box, the picture's own that it shows.
    fn source_lines(&self, old_length: u32, new_length: u32, inside_at: impl Fn(u32) -> Rgba<u8>) -> Vec<u32> {
        let corner = self.corner_side.min(new_length / 2);
        let old_middle = old_length - 2 * corner;
        let new_middle = new_length - 2 * corner;
        let inside: Vec<Rgba<u8>> = (self.rim_width..old_length - self.rim_width).map(inside_at).collect();
        let is_stretched = is_gradient(&inside);
        let mut lines: Vec<u32> = (0..corner).collect();
        for index in 0..new_middle {
            let stretched = (u64::from(index) * u64::from(old_middle) / u64::from(new_middle)) as u32;
            let offset = if is_stretched { stretched } else { index % old_middle };
            lines.push(corner + offset);
        }
        lines.extend(old_length - corner..old_length);
        lines
    }
}

/// Whether a line of pixels changes more from end to end than at any one step.
fn is_gradient(pixels: &[Rgba<u8>]) -> bool {
    let [first, .., last] = pixels else { return false };
    pixels.windows(2).all(|pair| difference(pair[0], pair[1]) < difference(*first, *last))
}

/// The most by which two pixels differ in any channel.
fn difference(a: Rgba<u8>, b: Rgba<u8>) -> u8 {
    a.0.into_iter().zip(b.0).map(|(a, b)| a.abs_diff(b)).max().unwrap_or(0)
}

/// How far in from the left or the right the last pixel lies that is unlike the middle one, up to `limit`.
fn find_rim_width(picture: &RgbaImage, limit: u32) -> u32 {
    let middle = UVec2::from(picture.dimensions()) / 2;
    let inside = *picture.get_pixel(middle.x, middle.y);
    let is_inside = |x: u32| difference(*picture.get_pixel(x, middle.y), inside) <= INSIDE_TOLERANCE;
    let mut width = limit;
    while width > 0 && is_inside(width - 1) && is_inside(picture.width() - width) {
        width -= 1;
    }
    width
}
