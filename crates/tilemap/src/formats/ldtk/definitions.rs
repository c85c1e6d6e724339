//! What a project defines for all its levels: layers, entities and tilesets.

use super::error::{Cause, MAX_TILESET_TILES};
use super::instances::TileRectangle;
use super::text::Number;
use crate::model::{Properties, Property};
use glam::{UVec2, Vec2, uvec2, vec2};
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;

/// LDtk never scales a layer down further than this.
const MIN_PARALLAX_SCALE: f32 = 0.01;

#[derive(Default, Deserialize)]
#[serde(default, expecting = "the project's definitions")]
pub(super) struct DefinitionsJson {
    layers: Vec<LayerDefinition>,
    entities: Vec<EntityDefinition>,
    tilesets: Vec<TilesetJson>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a layer's definition")]
pub(super) struct LayerDefinition {
    uid: i64,
    pub tileset_def_uid: Option<i64>,
    tile_pivot_x: Number,
    tile_pivot_y: Number,
    parallax_factor_x: Number,
    parallax_factor_y: Number,
    parallax_scaling: Option<bool>,
    int_grid_values: Vec<ValueJson>,
    int_grid_values_groups: Vec<GroupJson>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an IntGrid's value")]
struct ValueJson {
    /// Before LDtk 0.8, a value was its place in the list.
    value: Option<i32>,
    identifier: Option<String>,
    color: String,
    tile: Option<TileRectangle>,
    group_uid: i64,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, expecting = "a group of an IntGrid's values")]
struct GroupJson {
    uid: i64,
    identifier: Option<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an entity's definition")]
pub(super) struct EntityDefinition {
    uid: i64,
    pub width: Number,
    pub height: Number,
    pub pivot_x: Number,
    pub pivot_y: Number,
    pub render_mode: String,
    pub tile_render_mode: String,
    pub tile_opacity: Option<Number>,
    /// Top, right, bottom and left, in pixels.
    pub nine_slice_borders: Vec<Number>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a tileset")]
struct TilesetJson {
    uid: i64,
    identifier: String,
    rel_path: Option<String>,
    px_wid: Number,
    px_hei: Number,
    tile_grid_size: Number,
    spacing: Number,
    padding: Number,
    enum_tags: Vec<EnumTagJson>,
    custom_data: Vec<CustomDataJson>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a tag and its tiles")]
struct EnumTagJson {
    enum_value_id: String,
    tile_ids: Vec<i32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a tile's custom data")]
struct CustomDataJson {
    tile_id: i32,
    data: String,
}

/// One value of an IntGrid.
#[derive(Debug)]
pub(super) struct IntGridValue {
    /// Its name, which may be empty.
    pub name: String,
    pub group: Option<String>,
    /// As it is written: `#rrggbb`.
    pub colour: String,
    pub tile: Option<TileRectangle>,
}

/// A picture that is cut into square tiles. Lengths are in pixels.
#[derive(Debug)]
pub(super) struct Tileset {
    pub name: String,
    /// Its picture's path from the project's file. LDtk's own icons have none.
    pub path: Option<String>,
    pub tile_size: u32,
    /// The number, on every map of the project, of the tile whose id is 0.
    pub first_number: i32,
    pub notes: BTreeMap<i32, TileNotes>,
    spacing: u32,
    padding: u32,
    size_in_tiles: UVec2,
}

/// What a maker has said of one tile.
#[derive(Debug, Default)]
pub(super) struct TileNotes {
    pub tags: Vec<String>,
    pub properties: Properties,
}

/// A project's definitions, each by its uid.
#[derive(Debug, Default)]
pub(super) struct Definitions {
    pub layers: BTreeMap<i64, LayerDefinition>,
    /// By the layer's uid, and then by the value.
    pub values: BTreeMap<(i64, i32), IntGridValue>,
    pub entities: BTreeMap<i64, EntityDefinition>,
    pub tilesets: BTreeMap<i64, Tileset>,
    /// How many tile numbers the tilesets take up.
    pub tile_count: i32,
}

impl Definitions {
    pub(super) fn new(written: DefinitionsJson) -> Result<Definitions, Cause> {
        let mut definitions = Definitions::default();
        for tileset in written.tilesets {
            definitions.add_tileset(tileset)?;
        }
        for layer in written.layers {
            definitions.add_layer(layer);
        }
        definitions.entities = written.entities.into_iter().map(|entity| (entity.uid, entity)).collect();
        Ok(definitions)
    }

    fn add_layer(&mut self, mut layer: LayerDefinition) {
        let groups = std::mem::take(&mut layer.int_grid_values_groups);
        let group_names: BTreeMap<i64, String> =
            groups.into_iter().filter_map(|group| Some((group.uid, group.identifier?))).collect();
        for (place, written) in (1..).zip(std::mem::take(&mut layer.int_grid_values)) {
            let value = IntGridValue {
                name: written.identifier.unwrap_or_default(),
                group: group_names.get(&written.group_uid).cloned(),
                colour: written.color,
                tile: written.tile,
            };
            self.values.insert((layer.uid, written.value.unwrap_or(place)), value);
        }
        self.layers.insert(layer.uid, layer);
    }

    fn add_tileset(&mut self, written: TilesetJson) -> Result<(), Cause> {
        let tile_size = written.tile_grid_size.0 as u32;
        if tile_size == 0 {
            return Err(Cause::NoTileSize(written.identifier));
        }
        let spacing = written.spacing.0 as u32;
        let padding = written.padding.0 as u32;
        // LDtk counts a tile that runs off the picture.
        let count = |pixels: Number| (pixels.0 as u32).saturating_sub(2 * padding).div_ceil(tile_size + spacing);
        let size_in_tiles = uvec2(count(written.px_wid), count(written.px_hei));
        let first_number = self.tile_count;
        let tile_count = first_number as u64 + u64::from(size_in_tiles.x) * u64::from(size_in_tiles.y);
        if tile_count > MAX_TILESET_TILES as u64 {
            return Err(Cause::TilesetsTooLarge);
        }
        self.tile_count = tile_count as i32;
        let tileset = Tileset {
            notes: notes_of(&written),
            name: written.identifier,
            path: written.rel_path.filter(|path| !path.is_empty()),
            tile_size,
            first_number,
            spacing,
            padding,
            size_in_tiles,
        };
        self.tilesets.insert(written.uid, tileset);
        Ok(())
    }
}

impl LayerDefinition {
    /// Where a tile of another size than the layer's grid lies in its cell, as a share of the difference.
    pub(super) fn tile_pivot(&self) -> Vec2 {
        vec2(self.tile_pivot_x.0, self.tile_pivot_y.0)
    }

    /// How much the layer lags behind the view: 0 not at all, and 1 wholly.
    pub(super) fn parallax_factor(&self) -> Vec2 {
        vec2(self.parallax_factor_x.0, self.parallax_factor_y.0).clamp(Vec2::NEG_ONE, Vec2::ONE)
    }

    /// Whether the layer is smaller the further off it seems.
    pub(super) fn scales_with_parallax(&self) -> bool {
        self.parallax_scaling.unwrap_or(true)
    }

    pub(super) fn scale(&self) -> f32 {
        if self.scales_with_parallax() { (1.0 - self.parallax_factor().x).max(MIN_PARALLAX_SCALE) } else { 1.0 }
    }
}

impl Tileset {
    /// The id of the tile that is exactly this part of the picture, if one is.
    pub(super) fn id_of(&self, corner: UVec2, size: UVec2) -> Option<i32> {
        let from_first = corner.checked_sub(UVec2::splat(self.padding))?;
        let pitch = self.tile_size + self.spacing;
        let cell = from_first / pitch;
        let is_a_tile = size == UVec2::splat(self.tile_size) && cell * pitch == from_first;
        (is_a_tile && cell.cmplt(self.size_in_tiles).all()).then(|| (cell.y * self.size_in_tiles.x + cell.x) as i32)
    }
}

fn notes_of(tileset: &TilesetJson) -> BTreeMap<i32, TileNotes> {
    let mut notes: BTreeMap<i32, TileNotes> = BTreeMap::new();
    for tag in &tileset.enum_tags {
        for &id in &tag.tile_ids {
            notes.entry(id).or_default().tags.push(tag.enum_value_id.clone());
        }
    }
    for custom in &tileset.custom_data {
        notes.entry(custom.tile_id).or_default().properties = properties_in(&custom.data).into();
    }
    notes
}

/// The properties in a tile's custom data: a JSON object, or lines of `name=value`, `name: value` or just `name`.
fn properties_in(data: &str) -> Vec<Property> {
    let property = |name: &str, value: &str| Property {
        name: name.trim().to_owned(),
        value: value.trim().to_owned(),
        ..Property::default()
    };
    let mut properties = Vec::new();
    if let Ok(Value::Object(members)) = serde_json::from_str(data) {
        for (name, value) in &members {
            properties.push(property(name, &value.as_str().map_or_else(|| value.to_string(), str::to_owned)));
        }
        return properties;
    }
    for line in data.lines().filter(|line| !line.trim().is_empty()) {
        let (name, value) = line.split_once(['=', ':']).unwrap_or((line, "true"));
        properties.push(property(name, value));
    }
    properties
}
