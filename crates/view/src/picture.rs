//! Sprites to pixels.

use crate::flipbook::Flipbook;
use eframe::egui::{ColorImage, IconData};
use glam::{Vec2, vec2};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Group, ImageHrefResolver, Node, Options, Resolvers, Tree};
use wickmoor_quest::tables::{Asset, Sprite};

/// The longest side that anything is rasterised to.
const MAX_SIDE: f32 = 2000.0;

/// Some neighbouring parts of a sprite, drawn together.
pub(crate) struct Raster {
    /// The declared part that it is, if any.
    pub part: Option<usize>,
    /// From the feet, in SVG pixels.
    pub corner: Vec2,
    pub size: Vec2,
    pub pixels: Pixmap,
}

pub(crate) fn parse(sprite: &Sprite) -> Result<Tree, String> {
    // A stranger's picture must not load other files.
    let image_href =
        ImageHrefResolver { resolve_data: Box::new(|_, _, _, _| None), resolve_string: Box::new(|_, _, _| None) };
    let svg = str::from_utf8(&sprite.file.bytes).unwrap_or_default();
    Tree::from_str(svg, &Options::default(), &Resolvers { image_href })
        .map_err(|why| format!("this SVG cannot be drawn: {why}"))
}

/// The whole sprite, at rest, no more than `side` pixels either way.
pub fn picture(sprite: &Sprite, side: f32) -> Option<ColorImage> {
    let image =
        |it: Pixmap| ColorImage::from_rgba_premultiplied([it.width() as usize, it.height() as usize], it.data());
    if let Some(sheet) = &sprite.sheet {
        let book = Flipbook::of(&sprite.file, sheet).ok()?;
        let scale = side.min(MAX_SIDE) / book.bounds().1.max_element();
        return book.pixels(book.frame_at(["idle", ""], 0.0, 0.0), scale).map(image);
    }
    let tree = parse(sprite).ok()?;
    let size = vec2(tree.size().width(), tree.size().height());
    let scale = side.min(MAX_SIDE) / size.max_element();
    let mut pixels = Pixmap::new((size.x * scale).ceil() as u32, (size.y * scale).ceil() as u32)?;
    let at_rest = |node: &&Node| {
        let part = sprite.parts.iter().find(|part| part.id == node.id());
        part.is_none_or(|part| crate::draw::is_shown(part, ["idle", ""]))
    };
    let parts = parts_of(&tree);
    for node in parts.children().iter().filter(at_rest) {
        paint(node, parts, Transform::from_scale(scale, scale), &mut pixels);
    }
    Some(image(pixels))
}

/// The program's own icon, for its windows.
pub fn icon() -> IconData {
    let file = Asset { path: "icon.svg".into(), bytes: include_bytes!("icon.svg")[..].into() };
    let image = picture(&Sprite { file, ..Sprite::default() }, 128.0).expect("the icon is a sound SVG");
    let rgba = image.pixels().iter().flat_map(|pixel| pixel.to_srgba_unmultiplied()).collect();
    IconData { rgba, width: image.width() as u32, height: image.height() as u32 }
}

/// The parser wraps everything in one more group when the view box is offset.
fn parts_of(tree: &Tree) -> &Group {
    match tree.root().children() {
        [Node::Group(group)] if group.id().is_empty() && !group.transform().is_identity() => group,
        _ => tree.root(),
    }
}

fn paint(node: &Node, parent: &Group, onto: Transform, pixels: &mut Pixmap) {
    if let Some(bounds) = node.abs_layer_bounding_box() {
        // `render_node` leaves out the ancestors' transforms, and shifts by the bounds.
        let transform = onto.pre_concat(parent.abs_transform()).pre_translate(bounds.x(), bounds.y());
        resvg::render_node(node, transform, &mut pixels.as_mut());
    }
}

/// Each declared part by itself, and the runs between them merged, each cropped to what it draws.
pub(crate) fn rasterise(sprite: &Sprite, scale: f32) -> Vec<Raster> {
    let Ok(tree) = parse(sprite) else { return Vec::new() };
    let (parts, canvas) = (parts_of(&tree), vec2(tree.size().width(), tree.size().height()));
    let feet = vec2(parts.abs_transform().tx, parts.abs_transform().ty);
    let declared = |node: &Node| sprite.parts.iter().position(|part| part.id == node.id());
    let runs = parts.children().chunk_by(|a, b| declared(a).is_none() && declared(b).is_none());
    let raster = |nodes: &[Node]| {
        let boxes = || nodes.iter().filter_map(Node::abs_stroke_bounding_box);
        let low = boxes().map(|b| vec2(b.left(), b.top())).reduce(Vec2::min)?.max(Vec2::ZERO);
        let high = boxes().map(|b| vec2(b.right(), b.bottom())).reduce(Vec2::max)?.min(canvas);
        let scale = scale.min(MAX_SIDE / (high - low).max_element());
        // A clear border keeps neighbours in the atlas from bleeding in.
        let (corner, size) = ((low * scale).floor() - 2.0, ((high - low) * scale).ceil() + 5.0);
        let mut pixels = Pixmap::new(size.x as u32, size.y as u32)?;
        let onto = Transform::from_translate(-corner.x, -corner.y).pre_scale(scale, scale);
        nodes.iter().for_each(|node| paint(node, parts, onto, &mut pixels));
        Some(Raster { part: declared(&nodes[0]), corner: corner / scale - feet, size: size / scale, pixels })
    };
    runs.filter_map(raster).collect()
}

pub(crate) fn rasterise_frame(book: &Flipbook, frame: usize, scale: f32) -> Option<Raster> {
    let (corner, size) = book.bounds();
    let pixels = book.pixels(frame, scale.min(MAX_SIDE / size.max_element()))?;
    Some(Raster { part: None, corner, size, pixels })
}
