//! What an object says of itself, and the templates that say it for many.

use super::element::Element;
use super::error::{Cause, Fault, Warnings};
use super::resources::{Origin, Resources};
use super::shape::read_shape;
use super::tile_data::{NO_GID, tile_of};
use super::tileset::{MapTiles, first_tile_of};
use crate::file_paths::resolve_path;
use crate::model::{Properties, Shape};
use crate::tile::{EMPTY, INDEX_BITS, unflipped};
use glam::Vec2;
use std::collections::BTreeMap;

/// All that an object can take from a template. Its position is always its own.
#[derive(Clone)]
pub(super) struct ObjectTraits {
    pub name: String,
    pub class: String,
    /// Zero stands for its tile's.
    pub size_in_pixels: Vec2,
    /// Any points are in tiles, or for a tile's collision shape in pixels.
    pub shape: Shape,
    pub rotation_degrees: f32,
    pub tile: Option<i32>,
    pub is_text: bool,
    pub visible: bool,
    pub opacity: f32,
    pub properties: Properties,
}

impl Default for ObjectTraits {
    fn default() -> ObjectTraits {
        ObjectTraits {
            name: String::new(),
            class: String::new(),
            size_in_pixels: Vec2::ZERO,
            shape: Shape::Rectangle,
            rotation_degrees: 0.0,
            tile: None,
            is_text: false,
            visible: true,
            opacity: 1.0,
            properties: Properties::default(),
        }
    }
}

impl ObjectTraits {
    /// What an `<object>` says, with these for whatever it does not.
    pub(super) fn overridden_by(
        &self,
        resources: &mut Resources,
        origin: Origin,
        element: &Element,
        pixels_per_unit: Vec2,
    ) -> Result<ObjectTraits, Fault> {
        resources.budget.spend(self.copied_bytes(), &element.start())?;
        let mut properties = resources.own_properties(element, origin)?;
        properties.inherit(&self.properties);
        let size = element.vector("width", "height", Vec2::ZERO)?.abs();
        let tile = tile_of(element.number("gid", NO_GID)?);
        Ok(ObjectTraits {
            name: element.get("name").filter(|name| !name.is_empty()).unwrap_or(&self.name).to_owned(),
            class: element.class().map_or(&self.class, |class| &class.value).clone(),
            size_in_pixels: Vec2::select(size.cmpgt(Vec2::ZERO), size, self.size_in_pixels),
            shape: read_shape(element, pixels_per_unit)?.unwrap_or_else(|| self.shape.clone()),
            rotation_degrees: element.number("rotation", self.rotation_degrees)?,
            tile: if tile == EMPTY { self.tile } else { Some(tile) },
            is_text: self.is_text || element.child("text").is_some(),
            visible: element.switch("visible", self.visible),
            opacity: element.number("opacity", self.opacity)?.clamp(0.0, 1.0),
            properties,
        })
    }

    /// How much each object that is made from these has to copy.
    fn copied_bytes(&self) -> usize {
        let point_bytes = match &self.shape {
            Shape::Polygon(points) | Shape::Polyline(points) => size_of_val(&points[..]),
            Shape::Rectangle | Shape::Ellipse | Shape::Capsule | Shape::Point => 0,
        };
        self.name.len() + self.class.len() + point_bytes
    }
}

/// The templates that have been named so far, by their paths.
#[derive(Default)]
pub(super) struct Templates {
    by_path: BTreeMap<String, ObjectTraits>,
    blank: ObjectTraits,
}

impl Templates {
    /// The template of an object in the file at `path`, which `read` is asked for only the first time.
    ///
    /// One that cannot be read is blank.
    pub(super) fn of(
        &mut self,
        path: &str,
        object: &Element,
        warnings: &mut Warnings,
        read: impl FnOnce(&mut Warnings) -> Result<ObjectTraits, Fault>,
    ) -> &ObjectTraits {
        let Some(name) = object.get("template").filter(|name| !name.is_empty()) else { return &self.blank };
        self.by_path.entry(resolve_path(path, name)).or_insert_with(|| {
            read(warnings).unwrap_or_else(|fault| {
                warnings.unread.push(fault);
                ObjectTraits::default()
            })
        })
    }
}

/// Reads the template that an object names. Without the map's `tiles`, it has no tile, and its points are in pixels.
pub(super) fn read_template(
    resources: &mut Resources,
    tiles: Option<&mut MapTiles>,
    naming: Origin,
    object: &Element,
    warnings: &mut Warnings,
) -> Result<ObjectTraits, Fault> {
    let file = resources.read_linked(naming.path, object, "template")?;
    let Some(model) = file.root.child("object") else {
        return Err(object.fault_at("template", Cause::NotATemplate { path: file.path }));
    };
    let span = object.span_of("template");
    let origin = Origin { path: &file.path, span_in_map: Some(&naming.in_map(&span)) };
    let in_file = |fault: Fault| object.fault_at("template", fault.within(&file.path, &file.text));
    let pixels_per_unit = tiles.as_ref().map_or(Vec2::ONE, |tiles| tiles.cell_size_in_pixels);
    let mut traits =
        ObjectTraits::default().overridden_by(resources, origin, model, pixels_per_unit).map_err(in_file)?;
    // The template numbers its tile in its own way.
    if let Some(tile) = traits.tile.take()
        && let Some(tiles) = tiles
        && let Some(tileset) = file.root.child("tileset")
    {
        let id = unflipped(tile) - first_tile_of(tileset).map_err(in_file)?;
        let mut in_template = Warnings::default();
        let number = tiles.first_tile_for_template(resources, origin, tileset, &mut in_template) + id;
        warnings.append(in_template.within(&file.path, &file.text, &span));
        let flips = tile - unflipped(tile);
        traits.tile = (id >= 0 && number < INDEX_BITS).then_some(number | flips);
    }
    Ok(traits)
}
