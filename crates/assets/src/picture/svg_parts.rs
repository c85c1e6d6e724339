//! Paints some of an SVG's top-level groups without the others.

use resvg::tiny_skia::{Mask, MaskType, Paint, Pixmap, PixmapPaint, Transform};
use resvg::usvg::{self, Group, Node, Tree};
use wickmoor_quest::tables::SpritePart;

/// The groups that an SVG's parts lie in: its root, and each group that is alone in that, such as a layer or a frame.
pub(super) struct Nest<'a> {
    tree: &'a Tree,
    /// The group whose children are the parts.
    innermost: &'a Group,
    /// Those that clip, mask or fade what is in them.
    veils: Vec<&'a Group>,
}

impl<'a> Nest<'a> {
    /// A group with a filter is not entered, since a filter works on all that is in it at once.
    pub(super) fn of(tree: &'a Tree, parts: &[SpritePart]) -> Nest<'a> {
        let mut nest = Nest { tree, innermost: tree.root(), veils: Vec::new() };
        while let [lone @ Node::Group(inner)] = nest.innermost.children()
            && !parts.is_empty()
            && part_index(parts, lone).is_none()
            && inner.filters().is_empty()
        {
            nest.innermost = inner;
            if inner.should_isolate() {
                nest.veils.push(inner);
            }
        }
        nest
    }

    /// The top-level nodes, with each part by itself and the others in runs.
    pub(super) fn pieces(&self, parts: &'a [SpritePart]) -> impl Iterator<Item = &'a [Node]> {
        let is_plain = |node: &Node| part_index(parts, node).is_none();
        self.innermost.children().chunk_by(move |node, next| is_plain(node) && is_plain(next))
    }

    /// Paints one of the pieces.
    pub(super) fn paint(&self, nodes: &[Node], to_pixels: Transform, pixmap: &mut Pixmap) {
        let transform = to_pixels.pre_concat(self.innermost.abs_transform());
        if nodes.len() == self.innermost.children().len() {
            resvg::render(self.tree, to_pixels, &mut pixmap.as_mut());
        } else if self.veils.is_empty() {
            paint_nodes(nodes, transform, pixmap);
        } else if let Some(mut layer) = Pixmap::new(pixmap.width(), pixmap.height()) {
            paint_nodes(nodes, transform, &mut layer);
            let mut paint = PixmapPaint::default();
            for veil in &self.veils {
                cut_to_shape(veil, to_pixels.pre_concat(veil.abs_transform()), &mut layer);
                paint.opacity *= veil.opacity().get();
            }
            pixmap.draw_pixmap(0, 0, layer.as_ref(), &paint, Transform::identity(), None);
        }
    }
}

/// The position of the part that a node is, if it is one.
pub(super) fn part_index(parts: &[SpritePart], node: &Node) -> Option<usize> {
    parts.iter().position(|part| part.id == node.id())
}

/// Applies a group's clipping path and its mask to a layer. `transform` leads from the group to the layer's pixels.
fn cut_to_shape(group: &Group, transform: Transform, layer: &mut Pixmap) {
    let mut apply = |shape: &Group, transform: Transform, kind: MaskType| {
        if let Some(mut stencil) = Pixmap::new(layer.width(), layer.height()) {
            paint_nodes(shape.children(), transform, &mut stencil);
            layer.apply_mask(&Mask::from_pixmap(stencil.as_ref(), kind));
        }
    };
    if let Some(clip) = group.clip_path() {
        apply(clip.root(), transform.pre_concat(clip.transform()), MaskType::Alpha);
    }
    if let Some(mask) = group.mask() {
        let kind = if mask.kind() == usvg::MaskType::Alpha { MaskType::Alpha } else { MaskType::Luminance };
        apply(mask.root(), transform, kind);
    }
}

/// Paints some children of a group. `transform` leads from the group to the pixels.
fn paint_nodes(nodes: &[Node], transform: Transform, pixmap: &mut Pixmap) {
    for node in nodes {
        // `render_node` shifts the node by its bounds.
        if let Some(bounds) = node.abs_layer_bounding_box() {
            resvg::render_node(node, transform.pre_translate(bounds.x(), bounds.y()), &mut pixmap.as_mut());
        } else if let Node::Path(path) = node {
            paint_straight_line(path, transform, pixmap);
        }
    }
}

/// Paints a level or upright line, which `render_node` skips because its bounds have no area.
fn paint_straight_line(path: &usvg::Path, transform: Transform, pixmap: &mut Pixmap) {
    let Some(stroke) = path.stroke().filter(|_| path.is_visible()) else { return };
    let usvg::Paint::Color(colour) = stroke.paint() else { return };
    let mut paint = Paint::default();
    paint.set_color_rgba8(colour.red, colour.green, colour.blue, stroke.opacity().to_u8());
    pixmap.stroke_path(path.data(), &paint, &stroke.to_tiny_skia(), transform, None);
}
