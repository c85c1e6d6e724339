//! Reading tilesets, in the map or beside it, and the pictures that they are cut from.

use super::element::Element;
use super::error::{Cause, Fault};
use super::parse::LinkedFile;
use super::shape::read_collision_shapes;
use super::tile_data::decode_base64;
use super::wang::read_terrains;
use crate::file_paths::resolve_path;
use crate::formats::importer::NamedFiles;
use crate::model::{Picture, TileDefinition, TileImage, Tilesets};
use crate::tile::INDEX_BITS;
use glam::{UVec2, Vec2, uvec2, vec2};
use std::collections::BTreeMap;

/// The most tiles that can be cut from the sheets of all of a map's tilesets.
const MAX_TILESET_TILES: usize = 1 << 18;

/// The reader of all of one map's tilesets.
pub(super) struct TilesetReader<'a, 'files> {
    pub files: &'a mut NamedFiles<'files>,
    pub tilesets: Tilesets,
    /// The number of each tileset's first tile, by the tileset's path or, if it is in the map, by its name.
    pub first_tiles: BTreeMap<String, i32>,
}

/// A picture that has been added to the tilesets.
#[derive(Clone, Copy)]
struct AddedPicture {
    index: usize,
    /// This is zero if the picture's file is left out.
    size_in_pixels: UVec2,
}

impl<'a, 'files> TilesetReader<'a, 'files> {
    pub(super) fn new(files: &'a mut NamedFiles<'files>, cell_size_in_pixels: Vec2) -> Self {
        let tilesets = Tilesets {
            cell_size_in_pixels,
            tiles: BTreeMap::new(),
            pictures: Vec::new(),
            terrains: Vec::new(),
            are_placeholders: false,
        };
        TilesetReader { files, tilesets, first_tiles: BTreeMap::new() }
    }

    /// Adds a `<tileset>` of the map at `map_path`. If it has a fault, the tiles before that are kept.
    pub(super) fn add_tileset(&mut self, map_path: &str, element: &Element) -> Result<(), Fault> {
        let first_gid = element.number::<u32>("firstgid", 1)?;
        let first_tile = first_gid.saturating_sub(1).min(INDEX_BITS as u32) as i32;
        if element.get("source").is_none() {
            self.first_tiles.insert(element.get_or_empty("name").to_owned(), first_tile);
            return self.add_tiles(map_path, element, first_tile);
        }
        let file = LinkedFile::read(self.files, map_path, element, "source")?;
        self.first_tiles.insert(file.path.clone(), first_tile);
        self.add_tiles(&file.path, &file.root, first_tile)
            .map_err(|fault| element.fault_at("source", fault.within(&file.path, &file.text)))
    }

    /// Adds the tiles and terrains of a `<tileset>` that is written out in the file at `path`.
    fn add_tiles(&mut self, path: &str, element: &Element, first_tile: i32) -> Result<(), Fault> {
        let tileset = Tileset::read(path, element, first_tile, self.tilesets.cell_size_in_pixels)?;
        if let Some(image) = element.child("image") {
            self.add_sheet(&tileset, image)?;
        }
        for tile in element.children_named("tile") {
            self.describe_tile(&tileset, tile)?;
        }
        self.tilesets.terrains.extend(read_terrains(element, first_tile));
        self.show_first_frames(&tileset);
        Ok(())
    }

    /// Adds a tile for each cell of a picture.
    fn add_sheet(&mut self, tileset: &Tileset, image: &Element) -> Result<(), Fault> {
        let picture = self.add_picture(tileset.path, image)?;
        let layout = SheetLayout::read(tileset.element, picture.size_in_pixels)?;
        let tile_count = layout.size_in_tiles.element_product();
        if self.tilesets.tiles.len() + tile_count as usize > MAX_TILESET_TILES {
            return Err(tileset.element.fault_at("tilewidth", Cause::TilesetsTooLarge(MAX_TILESET_TILES)));
        }
        for id in 0..tile_count {
            let definition = TileDefinition {
                image: tileset.image(picture.index, layout.corner_in_play(id), layout.tile_size),
                image_in_editor: tileset.image(picture.index, layout.corner_in_tiled(id), layout.tile_size),
                ..tileset.blank_tile(id)
            };
            self.tilesets.tiles.insert(tileset.number_of(id), definition);
        }
        Ok(())
    }

    /// Adds what a `<tile>` says: its own picture, its properties, its collision shapes and its class.
    fn describe_tile(&mut self, tileset: &Tileset, tile: &Element) -> Result<(), Fault> {
        let id = tile.number("id", 0)?;
        // The tile is known from here on, even if its picture cannot be read.
        self.definition_mut(tileset, id);
        if let Some(image) = tile.child("image") {
            let picture = self.add_picture(tileset.path, image)?;
            let whole_size = picture.size_in_pixels;
            let corner = tile.vector("x", "y", Vec2::ZERO)?.as_uvec2().min(whole_size);
            let size = tile.vector("width", "height", whole_size.as_vec2())?.as_uvec2().min(whole_size - corner);
            let definition = self.definition_mut(tileset, id);
            definition.image = tileset.image(picture.index, corner, size);
            let picture_name = file_stem(image.get_or_empty("source"));
            if !picture_name.is_empty() {
                definition.name = picture_name.to_owned();
            }
        }
        let definition = self.definition_mut(tileset, id);
        definition.properties = tile.properties();
        definition.collision_shapes = read_collision_shapes(tile);
        if let Some(class) = tile.class() {
            definition.name = class.value.clone();
            definition.class = class.value.clone();
        }
        Ok(())
    }

    /// The definition of a tile, which is added if there is none yet.
    fn definition_mut(&mut self, tileset: &Tileset, id: u32) -> &mut TileDefinition {
        self.tilesets.tiles.entry(tileset.number_of(id)).or_insert_with(|| tileset.blank_tile(id))
    }

    /// Makes each animated tile stand still, on its first frame.
    fn show_first_frames(&mut self, tileset: &Tileset) {
        // All are looked up before any is changed, since a frame may itself be an animated tile.
        let mut stills = BTreeMap::new();
        for tile in tileset.element.children_named("tile") {
            if let Some(frame) = tile.child("animation").and_then(|animation| animation.child("frame"))
                && let Ok(id) = tile.number("id", 0)
                && let Ok(frame_id) = frame.number("tileid", 0)
                && let Some(frame_tile) = self.tilesets.tiles.get(&tileset.number_of(frame_id))
                && let Some(image) = frame_tile.image
            {
                stills.insert(id, image);
            }
        }
        for (id, image) in stills {
            self.definition_mut(tileset, id).image = Some(image);
        }
    }

    /// Adds the picture of an `<image>` in the file at `naming_path`, unless it has been added already.
    fn add_picture(&mut self, naming_path: &str, image: &Element) -> Result<AddedPicture, Fault> {
        let transparent_colour = parse_colour(image.get_or_empty("trans"));
        let pictures = &mut self.tilesets.pictures;
        let mut index = pictures.len();
        if let Some(embedded) = image.child("data") {
            let bytes = decode_base64(embedded)?.into();
            pictures.push(Picture { path: naming_path.to_owned(), bytes, transparent_colour });
        } else {
            let path = resolve_path(naming_path, image.get_or_empty("source"));
            let known =
                pictures.iter().position(|other| other.path == path && other.transparent_colour == transparent_colour);
            if let Some(known) = known {
                index = known;
            } else {
                let bytes =
                    self.files.read(&path).map_err(|error| image.fault_at("source", Cause::UnreadableFile(error)))?;
                pictures.push(Picture { path, bytes: bytes.into(), transparent_colour });
            }
        }
        if pictures[index].bytes.is_empty() {
            return Ok(AddedPicture { index, size_in_pixels: UVec2::ZERO });
        }
        match pictures[index].size_in_pixels() {
            Ok(size_in_pixels) => Ok(AddedPicture { index, size_in_pixels }),
            Err(error) => Err(image.fault_at("source", Cause::Picture(error))),
        }
    }
}

/// Reads `RRGGBB`, with or without a `#`. Anything else is no colour.
fn parse_colour(colour: &str) -> Option<[u8; 3]> {
    let Ok(rgb) = u32::from_str_radix(colour.trim_start_matches('#'), 16) else { return None };
    let [_, red, green, blue] = rgb.to_be_bytes();
    Some([red, green, blue])
}

/// A file's name without its folders, up to the first dot.
fn file_stem(path: &str) -> &str {
    let name = path.rsplit_once(['/', '\\']).map_or(path, |(_, name)| name);
    name.split_once('.').map_or(name, |(stem, _)| stem)
}

/// One `<tileset>`, and what it says of all its tiles.
struct Tileset<'a> {
    /// The path of the file that it is written in.
    path: &'a str,
    element: &'a Element,
    first_tile: i32,
    cell_size_in_pixels: Vec2,
    offset_in_pixels: Vec2,
    /// The point of a tile that an object's position names, as a share of the tile's size.
    anchor: Vec2,
    scaling: Scaling,
}

/// The size at which a tileset's tiles are drawn.
#[derive(Clone, Copy)]
enum Scaling {
    OwnSize,
    StretchedToCell,
    /// As large as fits in a cell without changing shape, and in its middle.
    FittedInCell,
}

impl<'a> Tileset<'a> {
    fn read(path: &'a str, element: &'a Element, first_tile: i32, cell_size_in_pixels: Vec2) -> Result<Self, Fault> {
        if element.name != "tileset" {
            return Err(element.fault(Cause::NotATileset));
        }
        let offset_in_pixels = match element.child("tileoffset") {
            Some(offset) => offset.vector("x", "y", Vec2::ZERO)?,
            None => Vec2::ZERO,
        };
        let alignment = match element.get("objectalignment") {
            None | Some("unspecified") => "bottomleft",
            Some(alignment) => alignment,
        };
        let anchor = vec2(anchor_share(alignment, "left", "right"), anchor_share(alignment, "top", "bottom"));
        let scaling = if element.get("tilerendersize") != Some("grid") {
            Scaling::OwnSize
        } else if element.get("fillmode") == Some("preserve-aspect-fit") {
            Scaling::FittedInCell
        } else {
            Scaling::StretchedToCell
        };
        Ok(Tileset { path, element, first_tile, cell_size_in_pixels, offset_in_pixels, anchor, scaling })
    }

    /// The map's number for the tile that has this id in the tileset.
    fn number_of(&self, id: u32) -> i32 {
        self.first_tile.saturating_add_unsigned(id)
    }

    fn blank_tile(&self, id: u32) -> TileDefinition {
        let name = format!("{} {id}", self.element.get_or_empty("name"));
        TileDefinition { name, anchor: self.anchor, ..TileDefinition::default() }
    }

    /// How this part of a picture is drawn. A part of no size is not.
    fn image(&self, picture: usize, corner: UVec2, size: UVec2) -> Option<TileImage> {
        if size.min_element() == 0 {
            return None;
        }
        let cell_size = self.cell_size_in_pixels;
        let mut image = TileImage { picture, corner, size, drawn_size: size.as_vec2(), offset: self.offset_in_pixels };
        match self.scaling {
            Scaling::OwnSize => {}
            Scaling::StretchedToCell => image.drawn_size = cell_size,
            Scaling::FittedInCell => {
                image.drawn_size *= (cell_size / size.as_vec2()).min_element();
                let inset = (cell_size - image.drawn_size) / 2.0;
                image.offset += vec2(inset.x, -inset.y);
            }
        }
        Some(image)
    }
}

/// Where an alignment such as `topright` lies on the axis that runs from `start` to `end`: 0, 1 or half way.
fn anchor_share(alignment: &str, start: &str, end: &str) -> f32 {
    if alignment.contains(start) {
        0.0
    } else if alignment.contains(end) {
        1.0
    } else {
        0.5
    }
}

/// How a picture is cut into tiles. Lengths are in pixels.
struct SheetLayout {
    tile_size: UVec2,
    margin: u32,
    spacing: u32,
    /// The columns and rows that the picture has room for.
    size_in_tiles: UVec2,
    /// The columns that the picture had when the tileset was saved.
    saved_columns: u32,
    /// The tiles that it had then.
    saved_tile_count: u32,
}

impl SheetLayout {
    fn read(tileset: &Element, picture_size: UVec2) -> Result<SheetLayout, Fault> {
        let tile_size = uvec2(small_number(tileset, "tilewidth")?, small_number(tileset, "tileheight")?);
        let margin = small_number(tileset, "margin")?;
        let spacing = small_number(tileset, "spacing")?;
        if tile_size.min_element() == 0 {
            return Err(tileset.fault_at("tilewidth", Cause::NoTileSize));
        }
        let size_in_tiles = (picture_size + spacing).saturating_sub(UVec2::splat(margin)) / (tile_size + spacing);
        let stated_columns = small_number(tileset, "columns")?;
        let saved_columns = if stated_columns == 0 { size_in_tiles.x } else { stated_columns.min(size_in_tiles.x) };
        let saved_tile_count =
            tileset.lenient_number("tilecount", u32::MAX).min(saved_columns.saturating_mul(size_in_tiles.y));
        Ok(SheetLayout { tile_size, margin, spacing, size_in_tiles, saved_columns, saved_tile_count })
    }

    /// The corner of a tile in the game, where widening a picture must not renumber the tiles that it had.
    fn corner_in_play(&self, id: u32) -> UVec2 {
        if id < self.saved_tile_count { self.corner(id, self.saved_columns) } else { self.corner_in_tiled(id) }
    }

    /// The corner of a tile in Tiled, which goes by the picture's present width.
    fn corner_in_tiled(&self, id: u32) -> UVec2 {
        self.corner(id, self.size_in_tiles.x)
    }

    fn corner(&self, id: u32, columns: u32) -> UVec2 {
        self.margin + uvec2(id % columns, id / columns) * (self.tile_size + self.spacing)
    }
}

/// An attribute that is 0 if it is absent, and small enough that sums of a few cannot overflow.
fn small_number(element: &Element, name: &'static str) -> Result<u32, Fault> {
    element.number::<u16>(name, 0).map(u32::from)
}
