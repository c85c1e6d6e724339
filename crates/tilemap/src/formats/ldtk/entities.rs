//! Entities, as a map's objects.

use super::catalogue::Catalogue;
use super::definitions::EntityDefinition;
use super::error::Cause;
use super::fields::FieldReader;
use super::instances::EntityJson;
use super::level::LayerFrame;
use super::pieces::{EntityBox, pieces_of};
use super::text::vector;
use crate::model::{LooseTile, MapObject, Shape};
use glam::Vec2;

/// The field that gives an entity a name of its own.
const NAME_FIELD: &str = "name";

/// What is needed to read the entities of one layer.
pub(super) struct EntityReader<'reader, 'a, 'files> {
    pub catalogue: &'reader mut Catalogue<'a, 'files>,
    pub level_name: &'a str,
    pub frame: LayerFrame,
    /// How many more pieces the pictures of the level's entities may be cut into.
    pub piece_budget: &'reader mut usize,
}

impl EntityReader<'_, '_, '_> {
    /// An entity as an object, whose class is the entity's kind.
    pub(super) fn read(&mut self, entity: &EntityJson) -> MapObject {
        let undefined = EntityDefinition::default();
        let project = self.catalogue.project;
        let definition = project.definitions.entities.get(&entity.def_uid).unwrap_or(&undefined);
        let size = vector([entity.width.unwrap_or(definition.width), entity.height.unwrap_or(definition.height)]);
        let pivot = vector(entity.pivot.unwrap_or([definition.pivot_x, definition.pivot_y]));
        let entity_box = EntityBox { size: size.max(Vec2::ZERO), pivot: pivot.clamp(Vec2::ZERO, Vec2::ONE) };
        let corner = vector(entity.position) - entity_box.pivot * entity_box.size;

        let frame = self.frame;
        let fields = FieldReader {
            project,
            text: self.catalogue.text,
            level_name: self.level_name,
            cell_size_in_tiles: frame.grid_size / frame.pixels_per_tile,
            offset_in_tiles: frame.offset_in_tiles,
        };
        let properties = fields.read(&entity.field_instances);
        let name = properties.get(NAME_FIELD).filter(|name| name.reference.is_none());
        let span = fields.text.span_of(entity.identifier.written);
        let mut object = MapObject {
            id: entity.iid.clone(),
            name: name.map_or(String::new(), |name| name.value.clone()),
            class: entity.identifier.name.clone(),
            tags: entity.tags.clone(),
            corner_in_tiles: corner / frame.pixels_per_tile + frame.offset_in_tiles,
            size_in_tiles: entity_box.size / frame.pixels_per_tile,
            pivot_in_tiles: vector(entity.position) / frame.pixels_per_tile + frame.offset_in_tiles,
            shape: if definition.render_mode == "Ellipse" { Shape::Ellipse } else { Shape::Rectangle },
            opacity: definition.tile_opacity.map_or(1.0, |opacity| opacity.0.clamp(0.0, 1.0)),
            name_span: name.map_or(span.clone(), |name| name.span.clone()),
            class_span: span.clone(),
            span,
            own_properties: properties.clone(),
            properties: properties.clone(),
            ..MapObject::default()
        };
        self.add_picture(&mut object, entity, definition, entity_box);
        object
    }

    /// Gives an object its entity's tile. LDtk's own icons are only labels, and have no file to be drawn from.
    fn add_picture(
        &mut self,
        object: &mut MapObject,
        entity: &EntityJson,
        definition: &EntityDefinition,
        entity_box: EntityBox,
    ) {
        let Some(tile) = entity.tile else { return };
        let user = entity.identifier.written;
        let uid = tile.tileset_uid;
        let Some(tileset) = self.catalogue.project.definitions.tilesets.get(&uid) else {
            return self.catalogue.warn(user, Cause::NoSuchTileset(object.class.clone()));
        };
        if tileset.path.is_none() || entity_box.size.min_element() == 0.0 {
            return;
        }
        object.tile = Some(self.catalogue.tile(uid, tileset, tile.part(), user));
        let Some(pieces) = pieces_of(tile.part(), entity_box, definition, *self.piece_budget) else {
            return self.catalogue.warn(user, Cause::TooManyPieces(object.class.clone()));
        };
        *self.piece_budget = self.piece_budget.saturating_sub(pieces.len());
        for piece in pieces {
            object.pieces.push(LooseTile {
                tile: self.catalogue.tile(uid, tileset, piece.part, user),
                corner_in_tiles: object.corner_in_tiles + piece.corner / self.frame.pixels_per_tile,
                size_in_tiles: piece.size / self.frame.pixels_per_tile,
                opacity: object.opacity,
            });
        }
    }
}
