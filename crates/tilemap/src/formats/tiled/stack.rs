//! Taking layers out of their groups, with all that comes down to them, and reading image layers.

use super::colour::{as_shares, parse_colour};
use super::element::{Address, Element};
use super::error::{Fault, NotShown, Warnings};
use super::pictures::is_chosen;
use super::resources::{Origin, Resources};
use crate::formats::span::excerpt;
use crate::model::{Layer, LayerAppearance, LayerContent, LayerGroup, LayerImage, TileImage};
use glam::{UVec2, Vec2, Vec4, bvec2};

/// A layer of any kind, or a group, whose content has not been read yet.
pub(super) struct FlatLayer<'a> {
    pub element: &'a Element,
    pub address: Address,
    pub layer: Layer,
}

impl FlatLayer<'_> {
    pub(super) fn address_of_child(&self, index: usize) -> Address {
        [&self.address[..], &[index]].concat()
    }
}

/// All of a map's layers, lowest first, and the groups that they were in.
#[derive(Default)]
pub(super) struct Stack<'a> {
    pub layers: Vec<FlatLayer<'a>>,
    pub groups: Vec<LayerGroup>,
}

impl<'a> Stack<'a> {
    pub(super) fn read(resources: &mut Resources, origin: Origin, root: &'a Element) -> Result<Stack<'a>, Fault> {
        let mut stack = Stack::default();
        let whole =
            FlatLayer { element: root, address: Vec::new(), layer: Layer::plain("", LayerContent::Image(None)) };
        stack.add_children(resources, origin, &whole, None)?;
        Ok(stack)
    }

    /// Adds the layers in `parent`, which is the map itself or the group that has the index `group`.
    fn add_children(
        &mut self,
        resources: &mut Resources,
        origin: Origin,
        parent: &FlatLayer<'a>,
        group: Option<usize>,
    ) -> Result<(), Fault> {
        for (index, element) in parent.element.children.iter().enumerate() {
            if !matches!(element.name.as_str(), "group" | "layer" | "objectgroup" | "imagelayer") {
                continue;
            }
            let mut layer = Layer {
                class: element.class_or_empty().to_owned(),
                group,
                properties: resources.properties(element, origin)?,
                appearance: appearance_within(parent.layer.appearance, element, &mut resources.warnings)?,
                span: element.start(),
                ..Layer::plain(element.get_or_empty("name"), LayerContent::Image(None))
            };
            layer.properties.inherit(&parent.layer.properties);
            let flat = FlatLayer { element, address: parent.address_of_child(index), layer };
            if element.name == "group" {
                let Layer { name, class, .. } = &flat.layer;
                self.groups.push(LayerGroup { name: name.clone(), class: class.clone(), parent: group });
                self.add_children(resources, origin, &flat, Some(self.groups.len() - 1))?;
            } else {
                self.layers.push(flat);
            }
        }
        Ok(())
    }
}

/// A layer's own appearance, combined with that of the group that it is in.
fn appearance_within(
    group: LayerAppearance,
    layer: &Element,
    warnings: &mut Warnings,
) -> Result<LayerAppearance, Fault> {
    const MAX_PARALLAX: Vec2 = Vec2::splat(1e6);
    let mut tint = read_colour(layer, "tintcolor", warnings).unwrap_or(Vec4::ONE);
    tint.w *= layer.number("opacity", 1.0_f32)?.clamp(0.0, 1.0);
    let visible = group.visible && layer.switch("visible", true);
    if let Some(mode) = layer.get("mode").filter(|mode| visible && !matches!(*mode, "" | "normal")) {
        warnings.add_not_shown(layer.span_of("mode"), NotShown::BlendMode(excerpt(mode)));
    }
    let mut offset = layer.vector("offsetx", "offsety", Vec2::ZERO)?;
    // Before Tiled 0.15, an image layer had a position and no offset.
    if layer.name == "imagelayer" && offset == Vec2::ZERO {
        offset = layer.vector("x", "y", Vec2::ZERO)?;
    }
    let parallax = group.parallax * layer.vector("parallaxx", "parallaxy", Vec2::ONE)?;
    Ok(LayerAppearance {
        visible,
        tint: group.tint * tint,
        offset_in_pixels: group.offset_in_pixels + offset,
        parallax: parallax.clamp(-MAX_PARALLAX, MAX_PARALLAX),
    })
}

/// An attribute as a colour. Tiled passes over one that it cannot read, and so does this, with a warning.
pub(super) fn read_colour(element: &Element, name: &str, warnings: &mut Warnings) -> Option<Vec4> {
    let written = element.get(name).filter(|written| !written.is_empty())?;
    let colour = parse_colour(written);
    if colour.is_none() {
        warnings.add_not_shown(element.span_of(name), NotShown::Colour(excerpt(written)));
    }
    colour.map(as_shares)
}

/// The picture of an `<imagelayer>` of the map at `map_path`. Its place counts from Tiled's (0, 0).
pub(super) fn read_layer_image(
    resources: &mut Resources,
    map_path: &str,
    flat: &FlatLayer,
    cell_size_in_pixels: Vec2,
) -> Option<LayerImage> {
    let image = flat.element.child("image").filter(|image| is_chosen(image))?;
    let picture = resources.pictures.add(resources.files, map_path, image, &mut resources.warnings);
    let size = picture.size().filter(|size| size.min_element() > 0)?;
    Some(LayerImage {
        image: TileImage::plain(picture.index, UVec2::ZERO, size),
        corner_in_tiles: flat.layer.appearance.offset_in_pixels / cell_size_in_pixels,
        size_in_tiles: size.as_vec2() / cell_size_in_pixels,
        repeats: bvec2(flat.element.switch("repeatx", false), flat.element.switch("repeaty", false)),
    })
}
