//! Draws SVG sprites. The SVG's origin is the sprite's feet, and its top-level groups are the sprite's parts.

use super::bitmap::{Bitmap, Raster};
use super::error::PictureError;
use super::limits::MAX_BITMAP_SIDE;
use crate::pose::Poses;
use glam::{Vec2, uvec2, vec2};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Group, ImageHrefResolver, Node, Options, Resolvers, Tree};
use wickmoor_quest::tables::{Asset, Sprite, SpritePart};

/// The clear pixels left on each side of a raster, so that its neighbours in an atlas do not bleed into it.
const BORDER_PIXELS: f32 = 2.0;

/// Parses an SVG file, leaving out any other picture that it refers to.
pub(super) fn parse(file: &Asset) -> Result<Tree, PictureError> {
    // A stranger's picture must not load other files.
    let image_href =
        ImageHrefResolver { resolve_data: Box::new(|_, _, _, _| None), resolve_string: Box::new(|_, _, _| None) };
    // A file that is not text is read as an empty one, which the parser then refuses.
    let text = str::from_utf8(&file.bytes).unwrap_or("");
    Tree::from_str(text, &Options::default(), &Resolvers { image_href }).map_err(PictureError::InvalidSvg)
}

/// Draws the parts that show in the idle pose, on the SVG's whole canvas. It is `None` if that has no pixels.
pub(super) fn thumbnail(tree: &Tree, parts: &[SpritePart], side_pixels: f32) -> Option<Bitmap> {
    let canvas_size = canvas_size(tree);
    let scale = side_pixels / canvas_size.max_element();
    let size_in_pixels = (canvas_size * scale).ceil();
    let mut pixmap = Pixmap::new(size_in_pixels.x as u32, size_in_pixels.y as u32)?;
    let group = top_group(tree);
    for node in group.children() {
        let is_shown = part_index(parts, node).is_none_or(|index| Poses::IDLE.show(&parts[index]));
        if is_shown {
            paint_node(node, group, Transform::from_scale(scale, scale), &mut pixmap);
        }
    }
    Some(into_bitmap(pixmap))
}

/// Draws an SVG sprite as rasters, from back to front, at `scale` pixels to a sprite pixel.
///
/// Each declared part gets a raster of its own, so that it can move. The groups between them are merged.
pub fn rasterise_svg(sprite: &Sprite, scale: f32) -> Result<Vec<Raster>, PictureError> {
    let tree = parse(&sprite.file)?;
    let is_undeclared = |node: &Node| part_index(&sprite.parts, node).is_none();
    let mut rasters = Vec::new();
    for nodes in top_group(&tree).children().chunk_by(|node, next| is_undeclared(node) && is_undeclared(next)) {
        let part = part_index(&sprite.parts, &nodes[0]);
        if let Some(raster) = rasterise_nodes(&tree, nodes, part, scale) {
            rasters.push(raster);
        }
    }
    Ok(rasters)
}

/// Draws neighbouring nodes together, cropped to what they cover. It is `None` if they cover nothing.
fn rasterise_nodes(tree: &Tree, nodes: &[Node], part: Option<usize>, scale: f32) -> Option<Raster> {
    let boxes: Vec<_> = nodes.iter().filter_map(Node::abs_stroke_bounding_box).collect();
    let top_left = boxes.iter().map(|bounds| vec2(bounds.left(), bounds.top())).reduce(Vec2::min)?;
    let bottom_right = boxes.iter().map(|bounds| vec2(bounds.right(), bounds.bottom())).reduce(Vec2::max)?;
    let top_left = top_left.max(Vec2::ZERO);
    let covered_size = bottom_right.min(canvas_size(tree)) - top_left;

    let scale = scale.min(MAX_BITMAP_SIDE / covered_size.max_element());
    let corner_in_pixels = (top_left * scale).floor() - BORDER_PIXELS;
    // One more pixel makes up for rounding the corner down.
    let size_in_pixels = (covered_size * scale).ceil() + (2.0 * BORDER_PIXELS + 1.0);
    let mut pixmap = Pixmap::new(size_in_pixels.x as u32, size_in_pixels.y as u32)?;
    let to_pixels = Transform::from_translate(-corner_in_pixels.x, -corner_in_pixels.y).pre_scale(scale, scale);
    let group = top_group(tree);
    for node in nodes {
        paint_node(node, group, to_pixels, &mut pixmap);
    }

    let feet = vec2(group.abs_transform().tx, group.abs_transform().ty);
    let corner = corner_in_pixels / scale - feet;
    Some(Raster { part, corner, size: size_in_pixels / scale, bitmap: into_bitmap(pixmap) })
}

fn paint_node(node: &Node, parent: &Group, to_pixels: Transform, pixmap: &mut Pixmap) {
    let Some(bounds) = node.abs_layer_bounding_box() else {
        return;
    };
    // `render_node` leaves out the ancestors' transforms, and shifts the node by its bounds.
    let transform = to_pixels.pre_concat(parent.abs_transform()).pre_translate(bounds.x(), bounds.y());
    resvg::render_node(node, transform, &mut pixmap.as_mut());
}

/// The group whose children are the SVG's top-level elements.
fn top_group(tree: &Tree) -> &Group {
    match tree.root().children() {
        // The parser wraps everything in one more group when the view box is offset.
        [Node::Group(group)] if group.id().is_empty() && !group.transform().is_identity() => group,
        _ => tree.root(),
    }
}

fn part_index(parts: &[SpritePart], node: &Node) -> Option<usize> {
    parts.iter().position(|part| part.id == node.id())
}

fn canvas_size(tree: &Tree) -> Vec2 {
    vec2(tree.size().width(), tree.size().height())
}

fn into_bitmap(pixmap: Pixmap) -> Bitmap {
    Bitmap { size: uvec2(pixmap.width(), pixmap.height()), pixels: pixmap.take() }
}
