//! Reading objects, with what their templates, tiles, classes and layers give them.

use super::document::ObjectSource;
use super::element::Element;
use super::error::{Fault, NotShown, Warnings};
use super::resources::{Origin, Resources};
use super::stack::FlatLayer;
use super::template::{ObjectTraits, Templates, read_template};
use super::tileset::MapTiles;
use crate::geometry::clockwise_turn;
use crate::model::{MapObject, Properties};
use crate::tile::unflipped;
use glam::{Affine2, Mat2, Vec2};
use std::ops::Range;

/// The anchor of a tile of which nothing is known.
const BOTTOM_LEFT: Vec2 = Vec2::Y;

/// The reader of all of one map's objects. Their places count from Tiled's (0, 0).
pub(super) struct ObjectReader<'a> {
    map_path: &'a str,
    templates: Templates,
    pub objects: Vec<MapObject>,
    pub sources: Vec<ObjectSource>,
}

impl<'a> ObjectReader<'a> {
    pub(super) fn new(map_path: &'a str) -> ObjectReader<'a> {
        ObjectReader { map_path, templates: Templates::default(), objects: Vec::new(), sources: Vec::new() }
    }

    /// Adds the objects of the layer that has this index in the map's stack, and gives their indexes.
    pub(super) fn add_layer(
        &mut self,
        resources: &mut Resources,
        tiles: &mut MapTiles,
        layer_index: usize,
        flat: &FlatLayer,
    ) -> Result<Range<usize>, Fault> {
        let first = self.objects.len();
        let mut warnings = Warnings::default();
        let origin = Origin { path: self.map_path, span_in_map: None };
        for (index, element) in flat.element.children.iter().enumerate() {
            if element.name != "object" {
                continue;
            }
            let template = self.templates.of(self.map_path, element, &mut warnings, |warnings| {
                read_template(resources, Some(tiles), origin, element, warnings)
            });
            let traits = template.overridden_by(resources, origin, element, tiles.cell_size_in_pixels)?;
            let position_in_pixels = element.vector("x", "y", Vec2::ZERO)?;
            let pivot_in_pixels = position_in_pixels + flat.layer.appearance.offset_in_pixels;
            let mut object = make_object(element, traits, tiles, pivot_in_pixels);
            inherit_from_tile_and_class(&mut object, resources, tiles)?;
            object.layer = layer_index;
            object.visible &= flat.layer.appearance.visible;
            object.properties = object.own_properties.clone();
            object.properties.inherit(&flat.layer.properties);
            self.objects.push(object);
            self.sources.push(ObjectSource { address: flat.address_of_child(index), position_in_pixels });
        }
        let mut texts = self.objects[first..].iter().filter(|object| object.is_text && object.visible);
        if let Some(text) = texts.next() {
            warnings.add_not_shown(text.span.clone(), NotShown::Text { others: texts.count() });
        }
        resources.warnings.append(warnings);
        Ok(first..self.objects.len())
    }
}

/// An object that has only what it and its template say, and its tile's size and anchor.
fn make_object(element: &Element, traits: ObjectTraits, tiles: &MapTiles, pivot_in_pixels: Vec2) -> MapObject {
    let cell_size = tiles.cell_size_in_pixels;
    let mut size = traits.size_in_pixels;
    let mut anchor = Vec2::ZERO;
    if let Some(tile) = traits.tile {
        let definition = tiles.tiles.get(&unflipped(tile));
        let tile_size = definition.and_then(|definition| definition.image).map_or(cell_size, |image| image.own_size);
        size = Vec2::select(size.cmpgt(Vec2::ZERO), size, tile_size);
        anchor = definition.map_or(BOTTOM_LEFT, |definition| definition.anchor);
    }
    let pivot_in_tiles = pivot_in_pixels / cell_size;
    MapObject {
        // Tiled's ids count from 1.
        id: element.get("id").filter(|id| !matches!(*id, "" | "0")).map(str::to_owned),
        name: traits.name,
        class: traits.class,
        corner_in_tiles: (pivot_in_pixels - anchor * size) / cell_size,
        size_in_tiles: size / cell_size,
        pivot_in_tiles,
        shape: traits.shape,
        rotation_degrees: traits.rotation_degrees,
        turn: turn_about(pivot_in_tiles, turn_in_tiles(traits.rotation_degrees, cell_size)),
        tile: traits.tile,
        is_text: traits.is_text,
        visible: traits.visible,
        opacity: traits.opacity,
        own_properties: traits.properties,
        properties: Properties::default(),
        name_span: element.span_of("name"),
        class_span: element.class().map_or(element.start(), |class| class.span.clone()),
        span: element.start(),
        ..MapObject::default()
    }
}

/// Gives an object its tile's properties, that tile's class if it has none, and then its class's properties.
fn inherit_from_tile_and_class(
    object: &mut MapObject,
    resources: &mut Resources,
    tiles: &MapTiles,
) -> Result<(), Fault> {
    if let Some(number) = object.tile.map(unflipped) {
        if let Some(written) = tiles.written_properties.get(&number) {
            object.own_properties.inherit(written);
        }
        if let Some(definition) = tiles.tiles.get(&number)
            && object.class.is_empty()
        {
            resources.budget.spend(definition.class.len(), &object.span)?;
            object.class = definition.class.clone();
        }
    }
    object.own_properties.inherit(&resources.class_defaults(&object.class, &object.class_span)?);
    Ok(())
}

/// A turn that is made in pixels, as it acts on places in tiles.
fn turn_in_tiles(degrees: f32, cell_size_in_pixels: Vec2) -> Mat2 {
    let turn = clockwise_turn(degrees).matrix2;
    let width_per_height = cell_size_in_pixels.x / cell_size_in_pixels.y;
    Mat2::from_cols(
        turn.x_axis.with_y(turn.x_axis.y * width_per_height),
        turn.y_axis.with_x(turn.y_axis.x / width_per_height),
    )
}

fn turn_about(pivot: Vec2, turn: Mat2) -> Affine2 {
    Affine2::from_mat2_translation(turn, pivot - turn * pivot)
}

/// Moves an object that has been read.
pub(super) fn shift_object(object: &mut MapObject, by_tiles: Vec2) {
    object.corner_in_tiles += by_tiles;
    object.pivot_in_tiles += by_tiles;
    object.turn = turn_about(object.pivot_in_tiles, object.turn.matrix2);
}
