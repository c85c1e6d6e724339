//! A level and what is in it, as its JSON has them. Only what is used is named here.

use super::text::{Identifier, Number, vector};
use glam::{UVec2, Vec2};
use serde::Deserialize;
use serde_json::value::RawValue;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level")]
pub(super) struct LevelJson<'a> {
    #[serde(borrow)]
    pub identifier: Identifier<'a>,
    pub px_wid: Number,
    pub px_hei: Number,
    #[serde(rename = "__bgColor")]
    pub background_colour: Option<String>,
    #[serde(rename = "bgRelPath", borrow)]
    pub background_path: Option<Identifier<'a>>,
    #[serde(rename = "bgPos")]
    pub background_mode: Option<String>,
    #[serde(rename = "__bgPos")]
    pub background_place: Option<BackgroundPlace>,
    #[serde(borrow, default)]
    pub field_instances: Vec<FieldJson<'a>>,
    /// The top one comes first. There are none if the level has a file of its own.
    #[serde(borrow)]
    pub layer_instances: Option<Vec<LayerJson<'a>>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "the place of a background picture")]
pub(super) struct BackgroundPlace {
    pub top_left_px: [Number; 2],
    pub scale: [Number; 2],
    /// The left, the top, the width and the height of the part that is shown.
    pub crop_rect: [Number; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a layer")]
pub(super) struct LayerJson<'a> {
    #[serde(rename = "__identifier", borrow)]
    pub identifier: Identifier<'a>,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub column_count: u32,
    #[serde(rename = "__cHei")]
    pub row_count: u32,
    #[serde(rename = "__gridSize")]
    pub grid_size: Number,
    #[serde(rename = "__opacity", default = "Number::one")]
    pub opacity: Number,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: Number,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: Number,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset_uid: Option<i64>,
    #[serde(default)]
    pub layer_def_uid: i64,
    pub visible: Option<bool>,
    pub int_grid_csv: Option<Vec<i32>>,
    /// The values as they were written before LDtk 0.8.
    pub int_grid: Option<Vec<OldValueJson>>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<TileJson>,
    #[serde(default)]
    pub grid_tiles: Vec<TileJson>,
    #[serde(borrow, default)]
    pub entity_instances: Vec<EntityJson<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a cell and its value")]
pub(super) struct OldValueJson {
    pub coord_id: u32,
    /// One less than the value.
    #[serde(rename = "v")]
    pub index: i32,
}

#[derive(Deserialize)]
#[serde(expecting = "a tile")]
pub(super) struct TileJson {
    #[serde(rename = "px")]
    pub corner_in_layer: [Number; 2],
    #[serde(rename = "src")]
    pub corner_in_picture: [Number; 2],
    /// Bit 0 mirrors it from left to right, and bit 1 from top to bottom.
    #[serde(rename = "f", default)]
    pub flips: u8,
    #[serde(rename = "a", default = "Number::one")]
    pub opacity: Number,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an entity")]
pub(super) struct EntityJson<'a> {
    #[serde(rename = "__identifier", borrow)]
    pub identifier: Identifier<'a>,
    pub iid: Option<String>,
    #[serde(default)]
    pub def_uid: i64,
    /// Where its pivot is in its layer.
    #[serde(rename = "px")]
    pub position: [Number; 2],
    pub width: Option<Number>,
    pub height: Option<Number>,
    #[serde(rename = "__pivot")]
    pub pivot: Option<[Number; 2]>,
    #[serde(rename = "__tags", default)]
    pub tags: Vec<String>,
    #[serde(rename = "__tile")]
    pub tile: Option<TileRectangle>,
    #[serde(borrow, default)]
    pub field_instances: Vec<FieldJson<'a>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a field")]
pub(super) struct FieldJson<'a> {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__value", borrow)]
    pub value: Option<&'a RawValue>,
}

/// A part of a tileset's picture.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a part of a tileset")]
pub(super) struct TileRectangle {
    pub tileset_uid: i64,
    x: Number,
    y: Number,
    #[serde(rename = "w")]
    width: Number,
    #[serde(rename = "h")]
    height: Number,
    /// The same four, as they were written before LDtk 1.0.
    src_rect: Option<[Number; 4]>,
}

/// A rectangle of whole pixels in a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Part {
    pub corner: UVec2,
    /// It is never zero.
    pub size: UVec2,
}

impl Part {
    pub(super) fn new(corner: Vec2, size: Vec2) -> Part {
        Part { corner: corner.round().as_uvec2(), size: size.round().as_uvec2().max(UVec2::ONE) }
    }

    /// The part with this left, top, width and height.
    pub(super) fn from_numbers([x, y, width, height]: [Number; 4]) -> Part {
        Part::new(vector([x, y]), vector([width, height]))
    }
}

impl TileRectangle {
    pub(super) fn part(&self) -> Part {
        Part::from_numbers(self.src_rect.unwrap_or([self.x, self.y, self.width, self.height]))
    }
}
