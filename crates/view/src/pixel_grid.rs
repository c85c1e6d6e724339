//! The pixels that a picture is drawn on, as they lie over the world.

use glam::{UVec2, Vec2};
use wickmoor_quest::tables::{Rect, Style};

/// A place that is this near to half way between two pixels goes to the later, whatever its rounding errors.
const TIE_MARGIN_PIXELS: f32 = 1.0 / 32.0;
/// A display that lacks this share of the pixels that pixel art needs is still taken to have enough.
const SHORTFALL_ALLOWED: f32 = 0.01;

/// A grid of pixels that has a corner at the world's origin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PixelGrid {
    pub pixels_per_tile: f32,
}

impl PixelGrid {
    /// The corner of a pixel that is nearest to a point.
    #[inline]
    pub(crate) fn snap(self, point: Vec2) -> Vec2 {
        (point * self.pixels_per_tile + (0.5 + TIE_MARGIN_PIXELS)).floor() / self.pixels_per_tile
    }

    /// The area of the same size whose top left corner is on the grid.
    pub(crate) fn snap_area(self, area: Rect) -> Rect {
        let min = self.snap(area.min);
        Rect { min, max: min + area.size() }
    }
}

/// Pixel art is drawn with one pixel for each of its own, and then enlarged as this says.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Enlargement {
    /// The whole scale that it is shown at, as a share of the scale that was asked for.
    pub rounding: f32,
    /// How many are shown. The last row or column is cut if this is not whole.
    pub shown_size: Vec2,
}

impl Enlargement {
    /// The size of the picture that is enlarged.
    pub(crate) fn picture_size(self) -> UVec2 {
        self.shown_size.ceil().as_uvec2().max(UVec2::ONE)
    }
}

/// How the world is laid on a display.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Projection {
    /// The pixels that are drawn. For pixel art, they are its own.
    pub grid: PixelGrid,
    /// It is `None` unless this is pixel art, on a display that has room for its pixels.
    pub enlargement: Option<Enlargement>,
    /// The size of what is drawn.
    pub size_in_tiles: Vec2,
}

impl Projection {
    /// Fills a display with the style's view, `magnification` times as large. Pixel art takes the nearest whole scale.
    pub(crate) fn new(style: &Style, size_in_pixels: Vec2, magnification: f32) -> Projection {
        let size_in_pixels = size_in_pixels.round().max(Vec2::ONE);
        let pixels_per_tile = (size_in_pixels / style.view_size).max_element() * magnification;
        if let Some(own_pixels_per_tile) = style.pixels_per_tile {
            let grid = PixelGrid { pixels_per_tile: own_pixels_per_tile as f32 };
            let scale = pixels_per_tile / grid.pixels_per_tile;
            if scale >= 1.0 - SHORTFALL_ALLOWED {
                let whole_scale = scale.round();
                let enlargement =
                    Enlargement { rounding: whole_scale / scale, shown_size: size_in_pixels / whole_scale };
                let size_in_tiles = enlargement.picture_size().as_vec2() / grid.pixels_per_tile;
                return Projection { grid, enlargement: Some(enlargement), size_in_tiles };
            }
        }
        let size_in_tiles = size_in_pixels / pixels_per_tile;
        Projection { grid: PixelGrid { pixels_per_tile }, enlargement: None, size_in_tiles }
    }

    /// What is seen from a camera, moved onto the grid.
    pub(crate) fn snapped_area(&self, camera: Vec2) -> Rect {
        self.grid.snap_area(Rect::around(camera, self.size_in_tiles))
    }
}
