//! Making a map of one level.

use super::LdtkDocument;
use super::catalogue::Catalogue;
use super::definitions::LayerDefinition;
use super::entities::EntityReader;
use super::error::{Cause, MAX_ENTITIES, MAX_LAYERS};
use super::fields::FieldReader;
use super::instances::{LayerJson, LevelJson, Part};
use super::project::Project;
use super::text::{LevelText, colour, vector};
use super::tile_layers::{read_tiles, read_values};
use crate::formats::importer::NamedFiles;
use crate::model::{
    DrawOrder, Layer, LayerAppearance, LayerContent, LayerImage, MAX_SIDE, MAX_TILES, MapData, MapError, MapObject,
    Properties, Property, TileImage, TileLayer,
};
use glam::{BVec2, IVec2, Vec2, Vec4, vec2};
use std::sync::Arc;

const ENTITIES: &str = "Entities";
const INT_GRID: &str = "IntGrid";
const TILES: &str = "Tiles";
const AUTO_LAYER: &str = "AutoLayer";
/// The property of a layer that is drawn over the actors.
const ABOVE: &str = "above";

/// How a layer's pixels lie on the map.
#[derive(Clone, Copy)]
pub(super) struct LayerFrame {
    /// The size of the map, in tiles.
    pub map_size: IVec2,
    /// How many of the layer's pixels make one of the map's tiles.
    pub pixels_per_tile: f32,
    /// How many of the layer's pixels make one of its own cells.
    pub grid_size: f32,
    pub offset_in_tiles: Vec2,
}

/// A level's layers, as far as they have been read.
struct LevelReader<'a, 'files> {
    name: &'a str,
    size: IVec2,
    middle_in_pixels: Vec2,
    /// Whether any layer shows tiles. If none does, the IntGrids are shown in their colours.
    has_art: bool,
    catalogue: Catalogue<'a, 'files>,
    stack: Vec<Layer>,
    tile_layers: Vec<TileLayer>,
    objects: Vec<MapObject>,
    /// How many more pieces the pictures of entities may be cut into.
    piece_budget: usize,
}

/// Reads the level that the world calls `name`. A picture that cannot be read is only a warning.
pub(super) fn read_level(
    project: &Project,
    name: &str,
    text: LevelText,
    files: &mut NamedFiles,
) -> Result<MapData, MapError> {
    let level: LevelJson = text.parse()?;
    let fault = |cause| text.error(level.identifier.written, cause);
    let layers = level.layer_instances.as_deref().ok_or_else(|| fault(Cause::NoLayers(name.to_owned())))?;
    let size_in_pixels = vector([level.px_wid, level.px_hei]);
    let size = (size_in_pixels / project.cell_size_in_pixels).ceil().as_ivec2();
    check_limits(name, size, layers).map_err(fault)?;

    let mut reader = LevelReader::new(name, size, size_in_pixels, layers, Catalogue::new(project, text, files));
    reader.add_background(&level);
    let top_entities = layers.iter().position(|layer| layer.kind == ENTITIES);
    for (index, layer) in layers.iter().enumerate().rev() {
        reader.add_layer(layer, top_entities.is_some_and(|entities| index < entities))?;
    }

    let LevelReader { catalogue, stack, tile_layers, objects, .. } = reader;
    let Catalogue { tilesets, written_numbers, warnings, .. } = catalogue;
    let fields = FieldReader { project, text, level_name: name, cell_size_in_tiles: 1.0, offset_in_tiles: Vec2::ZERO };
    Ok(MapData {
        stack,
        layers: tile_layers,
        objects,
        tilesets: Some(tilesets),
        properties: fields.read(&level.field_instances),
        background: level.background_colour.as_deref().and_then(colour),
        parallax_origin_in_tiles: size_in_pixels / 2.0 / project.cell_size_in_pixels,
        files_used: files.paths(),
        warnings,
        ..MapData::blank(size, Arc::new(LdtkDocument { written_numbers }))
    })
}

fn check_limits(name: &str, size: IVec2, layers: &[LayerJson]) -> Result<(), Cause> {
    if layers.len() > MAX_LAYERS {
        return Err(Cause::TooManyLayers);
    }
    if layers.iter().map(|layer| layer.entity_instances.len()).sum::<usize>() > MAX_ENTITIES {
        return Err(Cause::TooManyEntities);
    }
    let grid_count = |layer: &LayerJson| match layer.kind.as_str() {
        ENTITIES => 0,
        INT_GRID if !layer.auto_layer_tiles.is_empty() => 2,
        _ => 1,
    };
    let is_each_side_allowed = size.min_element() >= 1 && size.max_element() <= MAX_SIDE;
    if !is_each_side_allowed
        || layers.iter().map(grid_count).sum::<usize>() > MAX_TILES / size.element_product() as usize
    {
        return Err(Cause::BadLevelSize(name.to_owned()));
    }
    Ok(())
}

impl<'a, 'files> LevelReader<'a, 'files> {
    fn new(
        name: &'a str,
        size: IVec2,
        size_in_pixels: Vec2,
        layers: &[LayerJson],
        catalogue: Catalogue<'a, 'files>,
    ) -> Self {
        let has_tiles = |layer: &LayerJson| !layer.grid_tiles.is_empty() || !layer.auto_layer_tiles.is_empty();
        LevelReader {
            name,
            size,
            middle_in_pixels: size_in_pixels / 2.0,
            has_art: layers.iter().any(|layer| layer.visible != Some(false) && has_tiles(layer)),
            // One for each byte keeps the work in step with the file's size.
            piece_budget: catalogue.text.text.len(),
            catalogue,
            stack: Vec::new(),
            tile_layers: Vec::new(),
            objects: Vec::new(),
        }
    }

    fn add_background(&mut self, level: &LevelJson) {
        let Some(path) = &level.background_path else { return };
        let picture = self.catalogue.picture(&path.name, path.written);
        let cell_size = self.catalogue.project.cell_size_in_pixels;
        let image = level.background_place.as_ref().map(|place| {
            let part = Part::from_numbers(place.crop_rect);
            let [_, _, width, height] = place.crop_rect;
            LayerImage {
                image: TileImage::plain(picture, part.corner, part.size),
                corner_in_tiles: vector(place.top_left_px) / cell_size,
                size_in_tiles: (vector([width, height]) * vector(place.scale)).max(Vec2::ONE) / cell_size,
                repeats: BVec2::splat(level.background_mode.as_deref() == Some("Repeat")),
            }
        });
        self.has_art |= image.is_some();
        let span = self.catalogue.text.span_of(path.written);
        self.stack.push(Layer { span, ..Layer::plain("Background", LayerContent::Image(image)) });
    }

    fn add_layer(&mut self, written: &LayerJson, is_above_entities: bool) -> Result<(), MapError> {
        let name = &written.identifier.name;
        let text = self.catalogue.text;
        let fault = |cause| text.error(written.identifier.written, cause);
        if written.grid_size.0 < 1.0 {
            return Err(fault(Cause::NoTileSize(name.clone())));
        }
        let undefined = LayerDefinition::default();
        let project = self.catalogue.project;
        let definition = project.definitions.layers.get(&written.layer_def_uid).unwrap_or(&undefined);
        let mut layer = Layer::plain(name, LayerContent::Image(None));
        layer.span = text.span_of(written.identifier.written);
        layer.appearance = self.appearance_of(written, definition);
        if is_above_entities {
            let above =
                Property { name: ABOVE.into(), value: "true".into(), span: layer.span.clone(), ..Property::default() };
            layer.properties = Properties::from(vec![above]);
        }
        let frame = LayerFrame {
            map_size: self.size,
            pixels_per_tile: project.cell_size_in_pixels / definition.scale(),
            grid_size: written.grid_size.0,
            offset_in_tiles: layer.appearance.offset_in_pixels / project.cell_size_in_pixels,
        };
        match written.kind.as_str() {
            ENTITIES => self.add_entities(layer, written, frame),
            INT_GRID => self.add_int_grid(layer, written, definition, frame).map_err(fault)?,
            TILES | AUTO_LAYER => {
                let mut tiles = read_tiles(written, definition, frame, &mut self.catalogue).map_err(fault)?;
                tiles.is_decoration = written.kind == AUTO_LAYER;
                self.add_tiles(layer, tiles);
            }
            kind => {
                let cause = Cause::UnknownLayer { layer: name.clone(), kind: kind.to_owned() };
                self.catalogue.warn(written.identifier.written, cause);
            }
        }
        Ok(())
    }

    fn appearance_of(&self, written: &LayerJson, definition: &LayerDefinition) -> LayerAppearance {
        let mut offset_in_pixels = vec2(written.offset_x.0, written.offset_y.0) * definition.scale();
        // LDtk moves a layer that it scales from the level's corner, and any other from the level's middle.
        if definition.scales_with_parallax() {
            offset_in_pixels += self.middle_in_pixels * definition.parallax_factor();
        }
        LayerAppearance {
            visible: written.visible != Some(false),
            tint: Vec4::ONE.with_w(written.opacity.0.clamp(0.0, 1.0)),
            offset_in_pixels,
            parallax: 1.0 - definition.parallax_factor(),
        }
    }

    /// Adds a layer of the values and then, if rules have painted any tiles from those, a layer of the tiles.
    fn add_int_grid(
        &mut self,
        layer: Layer,
        written: &LayerJson,
        definition: &LayerDefinition,
        frame: LayerFrame,
    ) -> Result<(), Cause> {
        let mut layer_of_values = layer.clone();
        layer_of_values.appearance.visible &= !self.has_art;
        let values = read_values(written, frame, &mut self.catalogue)?;
        self.add_tiles(layer_of_values, values);
        if !written.auto_layer_tiles.is_empty() {
            let tiles = read_tiles(written, definition, frame, &mut self.catalogue)?;
            let name = format!("{} tiles", layer.name);
            self.add_tiles(Layer { name, ..layer }, TileLayer { is_decoration: true, ..tiles });
        }
        Ok(())
    }

    fn add_tiles(&mut self, layer: Layer, tiles: TileLayer) {
        let content = LayerContent::Tiles(self.tile_layers.len());
        self.tile_layers.push(TileLayer { name: layer.name.clone(), span: layer.span.clone(), ..tiles });
        self.stack.push(Layer { content, ..layer });
    }

    fn add_entities(&mut self, layer: Layer, written: &LayerJson, frame: LayerFrame) {
        let first = self.objects.len();
        let mut reader = EntityReader {
            catalogue: &mut self.catalogue,
            level_name: self.name,
            frame,
            piece_budget: &mut self.piece_budget,
        };
        for entity in &written.entity_instances {
            let object = reader.read(entity);
            self.objects.push(MapObject { layer: self.stack.len(), visible: layer.appearance.visible, ..object });
        }
        let content = LayerContent::Objects { objects: first..self.objects.len(), order: DrawOrder::Listed };
        self.stack.push(Layer { content, ..layer });
    }
}
