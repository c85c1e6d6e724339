//! Draws SVG sprites, whose top-level groups are the sprite's parts. Lengths are the pixels of the SVG's canvas.

use super::bitmap::{Bitmap, Raster};
use super::error::PictureError;
use super::limits::MAX_BITMAP_SIDE;
use super::size::{Measure, Medium};
use super::svg_file::{SizeUnit, SvgFile};
use super::svg_parts::{Nest, part_index};
use crate::pose::Poses;
use glam::{Vec2, uvec2, vec2};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Node, Tree};
use wickmoor_quest::tables::{Rect, Sprite, SpritePart};

/// The clear pixels left on each side of a raster, so that its neighbours in an atlas do not bleed into it.
const BORDER_PIXELS: f32 = 2.0;
/// A view box that starts no more than this share of its size before the origin has only been given a margin.
const MAX_MARGIN_SHARE: f32 = 0.05;
/// An origin is the feet only if it is no further than this from the view box, beyond the box's own size.
const MAX_FEET_DISTANCE: f32 = 96.0;
/// A font's glyph is drawn on a grid of at least this many units.
const MIN_GLYPH_UNITS: f32 = 512.0;
/// A drawing that fills less than this share of its canvas's side is somewhere on a page, and the page means nothing.
const MIN_CANVAS_SHARE: f32 = 0.5;

/// A parsed SVG.
pub(super) struct Drawing {
    tree: Tree,
    /// Where the point (0, 0) is, if it is meant to be the feet.
    origin: Option<Vec2>,
    medium: Medium,
}

impl Drawing {
    pub(super) fn parse(sprite: &Sprite) -> Result<Drawing, PictureError> {
        let SvgFile { tree, view_box, unit } = SvgFile::parse(sprite)?;
        let has_feet = |&view_box: &Rect| is_drawn_round_origin(view_box) && !is_glyph(view_box, canvas_size(&tree));
        let Some(view_box) = view_box.filter(has_feet) else {
            let medium = if unit == SizeUnit::Pixels { Medium::SizedDrawing } else { Medium::UnsizedDrawing };
            return Ok(Drawing { tree, origin: None, medium });
        };
        let view_size = view_box.max - view_box.min;
        let canvas_size = canvas_size(&tree);
        let zoom = (canvas_size / view_size).min_element();
        let origin = (canvas_size - view_size * zoom) / 2.0 - view_box.min * zoom;
        let scale = if unit == SizeUnit::Physical { zoom.recip() } else { 1.0 };
        Ok(Drawing { tree, origin: Some(origin), medium: Medium::NativeDrawing { scale } })
    }

    pub(super) fn measure(&self) -> Measure {
        Measure { frame_size: canvas_size(&self.tree), drawn: self.drawn_area(), medium: self.medium }
    }

    /// The origin, or else the bottom of what is drawn: under the canvas's middle, unless the drawing is off to a side.
    pub(super) fn feet(&self) -> Vec2 {
        self.origin.unwrap_or_else(|| {
            let drawn = self.drawn_area();
            let drawn_middle = drawn.min.x.midpoint(drawn.max.x);
            let canvas_middle = canvas_size(&self.tree).x / 2.0;
            let is_centred = (canvas_middle - drawn_middle).abs() < (drawn.max.x - drawn.min.x) / 4.0;
            vec2(if is_centred { canvas_middle } else { drawn_middle }, drawn.max.y)
        })
    }

    /// The origin, or else the middle of what is drawn.
    pub(super) fn middle(&self) -> Vec2 {
        self.origin.unwrap_or_else(|| {
            let drawn = self.drawn_area();
            drawn.min.midpoint(drawn.max)
        })
    }

    /// The part of the canvas that has something on it, leaving aside the glow or shadow of a filter.
    fn drawn_area(&self) -> Rect {
        let canvas = Rect { min: Vec2::ZERO, max: canvas_size(&self.tree) };
        self.area_of(self.tree.root().children(), false).unwrap_or(canvas)
    }

    /// The part of the canvas that some nodes cover, if they cover any.
    fn area_of(&self, nodes: &[Node], counts_filters: bool) -> Option<Rect> {
        let mut min = Vec2::INFINITY;
        let mut max = Vec2::NEG_INFINITY;
        for node in nodes {
            let filtered = node.abs_layer_bounding_box().filter(|_| counts_filters).map(|bounds| bounds.to_rect());
            for bounds in node.abs_stroke_bounding_box().into_iter().chain(filtered) {
                min = min.min(vec2(bounds.left(), bounds.top()));
                max = max.max(vec2(bounds.right(), bounds.bottom()));
            }
        }
        let area = Rect { min: min.max(Vec2::ZERO), max: max.min(canvas_size(&self.tree)) };
        area.min.cmplt(area.max).all().then_some(area)
    }

    /// Draws the parts that show in the idle pose, on the whole canvas. It is `None` if that has no pixels.
    pub(super) fn thumbnail(&self, sprite: &Sprite, side_pixels: f32) -> Option<Bitmap> {
        let mut area = Rect { min: Vec2::ZERO, max: canvas_size(&self.tree) };
        if self.origin.is_none()
            && let Some(drawn) = self.area_of(self.tree.root().children(), true)
            && (drawn.max - drawn.min).max_element() < area.max.max_element() * MIN_CANVAS_SHARE
        {
            area = drawn;
        }
        let scale = side_pixels / (area.max - area.min).max_element();
        let size_in_pixels = ((area.max - area.min) * scale).ceil();
        let mut pixmap = Pixmap::new(size_in_pixels.x as u32, size_in_pixels.y as u32)?;
        let to_pixels = Transform::from_scale(scale, scale).pre_translate(-area.min.x, -area.min.y);
        let (poses, _) = Poses::IDLE.with_view_of(sprite);
        let nest = Nest::of(&self.tree, &sprite.parts);
        for nodes in nest.pieces(&sprite.parts) {
            if part_index(&sprite.parts, &nodes[0]).is_none_or(|index| poses.show(&sprite.parts[index])) {
                nest.paint(nodes, to_pixels, &mut pixmap);
            }
        }
        Some(into_bitmap(pixmap))
    }

    /// Draws rasters from back to front, at `scale`, placed from `feet`. The groups between two parts are merged.
    pub(super) fn rasterise(&self, parts: &[SpritePart], feet: Vec2, scale: f32) -> Vec<Raster> {
        let nest = Nest::of(&self.tree, parts);
        let mut rasters = Vec::new();
        for nodes in nest.pieces(parts) {
            if let Some(raster) = self.rasterise_nodes(nodes, &nest, scale) {
                rasters.push(Raster { part: part_index(parts, &nodes[0]), corner: raster.corner - feet, ..raster });
            }
        }
        rasters
    }

    /// Draws neighbouring nodes together, cropped to what they cover. It is `None` if they cover nothing.
    fn rasterise_nodes(&self, nodes: &[Node], nest: &Nest, scale: f32) -> Option<Raster> {
        let area = self.area_of(nodes, !self.tree.filters().is_empty())?;
        let covered_size = area.max - area.min;
        let scale = scale.min(MAX_BITMAP_SIDE / covered_size.max_element());
        let corner_in_pixels = (area.min * scale).floor() - BORDER_PIXELS;
        // One more pixel makes up for rounding the corner down.
        let size_in_pixels = (covered_size * scale).ceil() + (2.0 * BORDER_PIXELS + 1.0);
        let mut pixmap = Pixmap::new(size_in_pixels.x as u32, size_in_pixels.y as u32)?;
        let to_pixels = Transform::from_translate(-corner_in_pixels.x, -corner_in_pixels.y).pre_scale(scale, scale);
        nest.paint(nodes, to_pixels, &mut pixmap);
        let bitmap = into_bitmap(pixmap);
        Some(Raster { part: None, corner: corner_in_pixels / scale, size: size_in_pixels / scale, bitmap })
    }
}

/// Whether a view box puts the origin in or near the drawing, as only someone who means it for the feet would.
fn is_drawn_round_origin(view_box: Rect) -> bool {
    let size = view_box.max - view_box.min;
    let distance = view_box.min.max(-view_box.max).max_element();
    (-view_box.min).cmpgt(size * MAX_MARGIN_SHARE).any() && distance <= size.max_element() + MAX_FEET_DISTANCE
}

/// Whether a view box is that of an icon from a font: a fine grid that starts at its bottom left corner.
fn is_glyph(view_box: Rect, canvas_size: Vec2) -> bool {
    let side = view_box.size().min_element();
    view_box.min.x == 0.0
        && view_box.max.y == 0.0
        && (side >= MIN_GLYPH_UNITS || side > 2.0 * canvas_size.max_element())
}

fn canvas_size(tree: &Tree) -> Vec2 {
    vec2(tree.size().width(), tree.size().height())
}

fn into_bitmap(pixmap: Pixmap) -> Bitmap {
    Bitmap { size: uvec2(pixmap.width(), pixmap.height()), pixels: pixmap.take() }
}
