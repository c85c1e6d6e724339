//! Reading objects, with what their templates, tiles and layers give them.

use super::document::ObjectSource;
use super::element::Element;
use super::error::{Cause, Fault};
use super::layers::FlatLayer;
use super::parse::LinkedFile;
use super::shape::read_shape;
use super::tile_data::{NO_GID, tile_of};
use crate::file_paths::resolve_path;
use crate::formats::importer::NamedFiles;
use crate::model::{MapObject, Properties, Shape, TileDefinition, Tilesets};
use crate::tile::{EMPTY, unflipped};
use glam::{IVec2, Vec2};
use std::collections::BTreeMap;

/// The anchor of a tile of which nothing is known.
const BOTTOM_LEFT: Vec2 = Vec2::Y;

/// The reader of all of one map's objects.
pub(super) struct ObjectReader<'a, 'files> {
    pub files: &'a mut NamedFiles<'files>,
    pub map_path: &'a str,
    pub tilesets: &'a Tilesets,
    /// The number of each tileset's first tile, by the tileset's path.
    pub first_tiles: &'a BTreeMap<String, i32>,
    /// The cell of Tiled's that is the map's (0, 0).
    pub origin: IVec2,
}

/// All of a map's objects.
#[derive(Default)]
pub(super) struct Objects {
    pub objects: Vec<MapObject>,
    pub sources: Vec<ObjectSource>,
    /// A fault for each object whose template could not be read. Such an object is read without it.
    pub unread_templates: Vec<Fault>,
}

/// The defaults that an object takes from its template. The default template gives nothing.
#[derive(Default)]
struct Template {
    object: Element,
    /// Its tile, by the map's numbers.
    tile: Option<i32>,
}

impl ObjectReader<'_, '_> {
    pub(super) fn read_all(mut self, layers: &[FlatLayer]) -> Result<Objects, Fault> {
        let mut all = Objects::default();
        for layer in layers.iter().filter(|layer| layer.element.name == "objectgroup") {
            let layer_properties = layer.element.properties();
            for (index, element) in layer.element.children.iter().enumerate() {
                if element.name != "object" {
                    continue;
                }
                let template = match self.read_template(element) {
                    Ok(template) => template,
                    Err(fault) => {
                        all.unread_templates.push(fault);
                        Template::default()
                    }
                };
                all.objects.push(self.read_object(element, &template, layer, &layer_properties)?);
                let position_in_pixels = element.vector("x", "y", Vec2::ZERO)?;
                all.sources.push(ObjectSource { address: layer.address_of_child(index), position_in_pixels });
            }
        }
        Ok(all)
    }

    fn read_template(&mut self, object: &Element) -> Result<Template, Fault> {
        if object.get("template").is_none() {
            return Ok(Template::default());
        }
        let file = LinkedFile::read(self.files, self.map_path, object, "template")?;
        match file.root.child("object") {
            Some(model) => Ok(Template { object: model.clone(), tile: self.tile_of_template(&file, model) }),
            None => Err(object.fault_at("template", Cause::NotATemplate { path: file.path })),
        }
    }

    /// A template's tile by the map's numbers. It has none if its numbers are bad, or the map lacks its tileset.
    fn tile_of_template(&self, file: &LinkedFile, model: &Element) -> Option<i32> {
        let tileset = file.root.child("tileset")?;
        let gid = model.lenient_number("gid", NO_GID);
        if gid == NO_GID {
            return None;
        }
        let Ok(first_gid) = tileset.number::<u16>("firstgid", 1) else { return None };
        let first_tile_in_template = i32::from(first_gid) - 1;
        let first_tile_in_map = self.first_tiles.get(&resolve_path(&file.path, tileset.get_or_empty("source")))?;
        tile_of(gid).checked_add(first_tile_in_map - first_tile_in_template)
    }

    fn read_object(
        &self,
        element: &Element,
        template: &Template,
        layer: &FlatLayer,
        layer_properties: &Properties,
    ) -> Result<MapObject, Fault> {
        let model = &template.object;
        let tile = match tile_of(element.number("gid", NO_GID)?) {
            EMPTY => template.tile,
            own_tile => Some(own_tile),
        };
        let definition = tile.and_then(|tile| self.tilesets.tiles.get(&unflipped(tile)));
        let size = size_in_pixels(element, model, definition)?;
        let anchor = match definition {
            Some(definition) => definition.anchor,
            None if tile.is_some() => BOTTOM_LEFT,
            None => Vec2::ZERO,
        };
        let corner = element.vector("x", "y", Vec2::ZERO)? + layer.appearance.offset_in_pixels - anchor * size;
        let cell_size = self.tilesets.cell_size_in_pixels;

        let mut properties = element.properties();
        properties.inherit(&model.properties(), &element.start());
        if let Some(definition) = definition {
            properties.inherit(&definition.properties, &element.start());
        }
        properties.inherit(layer_properties, &element.start());

        Ok(MapObject {
            // Tiled's ids count from 1.
            id: element.get("id").filter(|id| !matches!(*id, "" | "0")).map(str::to_owned),
            name: element.get("name").unwrap_or(model.get_or_empty("name")).to_owned(),
            class: class_of(element, model, definition),
            corner_in_tiles: corner / cell_size - self.origin.as_vec2(),
            size_in_tiles: size / cell_size,
            shape: read_shape(element, cell_size).or_else(|| read_shape(model, cell_size)).unwrap_or(Shape::Rectangle),
            rotation_degrees: element.lenient_number("rotation", model.lenient_number("rotation", 0.0)),
            tile,
            visible: layer.appearance.visible && element.get("visible").or(model.get("visible")) != Some("0"),
            properties,
            name_span: element.span_of("name"),
            class_span: element.class().map_or(element.start(), |class| class.span.clone()),
            span: element.start(),
        })
    }
}

/// An object's own size, or else its template's, or else its tile's.
fn size_in_pixels(element: &Element, model: &Element, definition: Option<&TileDefinition>) -> Result<Vec2, Fault> {
    let tile_size = definition.and_then(|definition| definition.image).map_or(Vec2::ZERO, |image| image.drawn_size);
    // A bad size in a template is passed over, since the fault's place would be in another file.
    let default_size = model.vector("width", "height", tile_size).unwrap_or(tile_size);
    Ok(element.vector("width", "height", default_size)?.abs())
}

/// An object's own class, or else its template's, or else its tile's.
fn class_of(element: &Element, model: &Element, definition: Option<&TileDefinition>) -> String {
    match element.class().or(model.class()) {
        Some(class) => class.value.clone(),
        None => definition.map_or(String::new(), |definition| definition.class.clone()),
    }
}
