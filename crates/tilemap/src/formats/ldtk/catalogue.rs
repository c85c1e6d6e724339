//! The tiles and pictures that one level uses, each numbered when it is first met.
//!
//! A tileset's own tiles have the same numbers in every level. IntGrids' values, and parts of pictures that are not
//! one tile, come after those.

use super::definitions::Tileset;
use super::error::Cause;
use super::instances::Part;
use super::project::Project;
use super::text::{LevelText, colour};
use crate::file_paths::resolve_path;
use crate::formats::importer::NamedFiles;
use crate::model::{MapWarning, Picture, TileDefinition, TileImage, Tilesets, encode_png};
use glam::{UVec2, Vec2, Vec4};
use image::{Rgba, RgbaImage};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The most warnings that one level gives.
const MAX_WARNINGS: usize = 50;
/// The colour of a value that the project does not define.
const UNKNOWN_COLOUR: Vec4 = Vec4::new(0.5, 0.5, 0.5, 1.0);

/// The tiles and pictures of a level that is being read, and its warnings.
pub(super) struct Catalogue<'a, 'files> {
    pub project: &'a Project,
    pub text: LevelText<'a>,
    pub tilesets: Tilesets,
    /// For each tile, its IntGrid value, or else one more than its id.
    pub written_numbers: BTreeMap<i32, i32>,
    pub warnings: Vec<MapWarning>,
    files: &'a mut NamedFiles<'files>,
    /// By the uid of the tileset and the part of its picture.
    numbers_of_parts: FxHashMap<(i64, Part), i32>,
    pictures_by_path: BTreeMap<String, usize>,
    pictures_by_colour: BTreeMap<[u8; 4], usize>,
    next_free_number: i32,
}

impl<'a, 'files> Catalogue<'a, 'files> {
    pub(super) fn new(project: &'a Project, text: LevelText<'a>, files: &'a mut NamedFiles<'files>) -> Self {
        Catalogue {
            project,
            text,
            tilesets: Tilesets {
                cell_size_in_pixels: Vec2::splat(project.cell_size_in_pixels),
                tiles: BTreeMap::new(),
                pictures: Vec::new(),
                terrains: Vec::new(),
                are_placeholders: false,
            },
            written_numbers: BTreeMap::new(),
            warnings: Vec::new(),
            files,
            numbers_of_parts: FxHashMap::default(),
            pictures_by_path: BTreeMap::new(),
            pictures_by_colour: BTreeMap::new(),
            next_free_number: project.definitions.tile_count,
        }
    }

    /// Notes that something is not shown as in LDtk. `user` is the slice of the level's text that is at fault.
    pub(super) fn warn(&mut self, user: &str, cause: Cause) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(MapWarning::NotShown(self.text.error(user, cause)));
        }
    }

    /// The number of the tile that shows this part of a tileset. `user` is blamed if the picture cannot be read.
    pub(super) fn tile(&mut self, uid: i64, tileset: &Tileset, part: Part, user: &str) -> i32 {
        if let Some(&number) = self.numbers_of_parts.get(&(uid, part)) {
            return number;
        }
        let image = self.image(tileset, part, user);
        let mut definition = TileDefinition { name: tileset.name.clone(), image, ..TileDefinition::default() };
        let id = tileset.id_of(part.corner, part.size);
        let number = match id {
            Some(id) => tileset.first_number + id,
            None => self.reserve_numbers(1),
        };
        if let Some(id) = id {
            definition.name = format!("{} {id}", tileset.name);
            self.written_numbers.insert(number, id + 1);
        }
        if let Some(notes) = id.and_then(|id| tileset.notes.get(&id)) {
            definition.tags = notes.tags.clone();
            definition.properties = notes.properties.clone();
        }
        self.tilesets.tiles.insert(number, definition);
        self.numbers_of_parts.insert((uid, part), number);
        number
    }

    /// The first of a run of numbers that no tile has.
    pub(super) fn reserve_numbers(&mut self, count: i32) -> i32 {
        let first = self.next_free_number;
        self.next_free_number += count;
        first
    }

    /// Makes `number` the tile of one value of the IntGrid that has this uid, unless it is already.
    pub(super) fn define_value(&mut self, number: i32, layer_uid: i64, value: i32, user: &str) {
        if self.tilesets.tiles.contains_key(&number) {
            return;
        }
        let definitions = &self.project.definitions;
        let defined = definitions.values.get(&(layer_uid, value));
        let class = defined.map_or(String::new(), |defined| defined.name.clone());
        let own_tile = defined.and_then(|defined| defined.tile);
        let own_image =
            own_tile.and_then(|tile| self.image(definitions.tilesets.get(&tile.tileset_uid)?, tile.part(), user));
        let image = own_image.unwrap_or_else(|| {
            self.plain_colour(defined.and_then(|defined| colour(&defined.colour)).unwrap_or(UNKNOWN_COLOUR))
        });
        let definition = TileDefinition {
            name: if class.is_empty() { format!("value {value}") } else { class.clone() },
            class,
            tags: defined.and_then(|defined| defined.group.clone()).into_iter().collect(),
            image: Some(TileImage { drawn_size: self.tilesets.cell_size_in_pixels, ..image }),
            ..TileDefinition::default()
        };
        self.tilesets.tiles.insert(number, definition);
        self.written_numbers.insert(number, value);
    }

    /// The index of the picture that the project calls `name`. One that cannot be read is there too, with no bytes.
    pub(super) fn picture(&mut self, name: &str, user: &str) -> usize {
        let path = resolve_path(&self.project.path, name);
        if let Some(&index) = self.pictures_by_path.get(&path) {
            return index;
        }
        let bytes = self.project.picture_bytes(&path, self.files).unwrap_or_else(|cause| {
            if self.warnings.len() < 2 * MAX_WARNINGS {
                self.warnings.push(MapWarning::UnreadFile(self.text.error(user, cause.into())));
            }
            Arc::default()
        });
        let index = self.add_picture(path.clone(), bytes);
        self.pictures_by_path.insert(path, index);
        index
    }

    fn image(&mut self, tileset: &Tileset, part: Part, user: &str) -> Option<TileImage> {
        let picture = self.picture(tileset.path.as_ref()?, user);
        Some(TileImage::plain(picture, part.corner, part.size))
    }

    /// A picture of one pixel.
    fn plain_colour(&mut self, colour: Vec4) -> TileImage {
        let channels = (colour * f32::from(u8::MAX)).round().to_array().map(|channel| channel as u8);
        let picture = match self.pictures_by_colour.get(&channels) {
            Some(&index) => index,
            None => {
                let pixel = RgbaImage::from_pixel(1, 1, Rgba(channels));
                let png = encode_png(&pixel).expect("a small picture can always be encoded in memory");
                self.add_picture(self.project.path.clone(), png.into())
            }
        };
        self.pictures_by_colour.insert(channels, picture);
        TileImage::plain(picture, UVec2::ZERO, UVec2::ONE)
    }

    fn add_picture(&mut self, path: String, bytes: Arc<[u8]>) -> usize {
        self.tilesets.pictures.push(Picture { path, bytes, transparent_colour: None });
        self.tilesets.pictures.len() - 1
    }
}
