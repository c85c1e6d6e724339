//! Reading the tiles of one tileset: their pictures, animations, properties and collision shapes.

use super::element::Element;
use super::error::{Cause, Fault, NotShown, Warnings};
use super::pictures::{AddedPicture, is_chosen};
use super::resources::{Origin, Resources};
use super::sheet::Sheet;
use super::template::read_template;
use super::tileset::{MAX_TILESET_TILES, MapTiles};
use super::wang::read_terrains;
use crate::formats::span::excerpt;
use crate::model::{CollisionShape, TileDefinition, TileFrame, TileImage};
use glam::{UVec2, Vec2, vec2};
use std::ops::Range;

/// How long a frame lasts that Tiled would stop at: a day.
const ENDLESS_MILLISECONDS: u32 = 24 * 60 * 60 * 1000;

/// The reader of one `<tileset>` that is written out.
pub(super) struct TileReader<'a, 'resources, 'files> {
    all: &'a mut MapTiles,
    resources: &'a mut Resources<'resources, 'files>,
    origin: Origin<'a>,
    /// The map's numbers that its tiles can have.
    numbers: Range<i32>,
    /// Their places are in the tileset's file.
    warnings: &'a mut Warnings,
    style: TileStyle,
    sheet: Option<Sheet>,
}

impl<'a, 'resources, 'files> TileReader<'a, 'resources, 'files> {
    /// Adds a tileset's tiles and terrains to `all`. If it has a fault, the tiles before that are kept.
    pub(super) fn add_tileset(
        all: &'a mut MapTiles,
        resources: &'a mut Resources<'resources, 'files>,
        origin: Origin<'a>,
        element: &Element,
        numbers: Range<i32>,
        warnings: &'a mut Warnings,
    ) {
        let style = match TileStyle::read(element, all.cell_size_in_pixels) {
            Ok(style) => style,
            Err(fault) => return warnings.unread.push(fault),
        };
        let mut reader = TileReader { all, resources, origin, numbers, warnings, style, sheet: None };
        if let Err(fault) = reader.add_tiles(element) {
            reader.warnings.unread.push(fault);
        }
    }

    fn add_tiles(&mut self, element: &Element) -> Result<(), Fault> {
        if let Some(image) = element.child("image").filter(|image| is_chosen(image)) {
            self.add_sheet(element, image)?;
        }
        for tile in element.children_named("tile") {
            self.describe_tile(tile)?;
        }
        self.all.terrains.extend(read_terrains(element, self.numbers.start));
        if let Some(grid) = element.child("grid")
            && grid.get("orientation") == Some("isometric")
            && element.children_named("tile").any(|tile| tile.child("objectgroup").is_some())
        {
            self.warnings.add_not_shown(grid.span_of("orientation"), NotShown::IsometricShapes);
        }
        self.animate_tiles(element)
    }

    /// Adds a tile for each cell of a picture.
    fn add_sheet(&mut self, element: &Element, image: &Element) -> Result<(), Fault> {
        let sheet = Sheet::read(element, self.add_picture(image))?;
        let tile_count = sheet.tile_count().min(self.numbers.len() as u32);
        self.make_room(tile_count as usize, element)?;
        if sheet.has_shrunk() {
            self.warnings.add_not_shown(image.span_of("source"), NotShown::LostTiles(name_of_picture(image)));
        }
        self.sheet = Some(sheet);
        for id in 0..tile_count {
            self.all.tiles.insert(self.numbers.start + id as i32, self.blank_tile(id));
        }
        Ok(())
    }

    /// Checks that the map can have this many more tiles.
    fn make_room(&mut self, tile_count: usize, element: &Element) -> Result<(), Fault> {
        if self.all.tiles.len().saturating_add(tile_count) > MAX_TILESET_TILES {
            return Err(element.fault(Cause::TilesetsTooLarge(MAX_TILESET_TILES)));
        }
        // Tilesets that share numbers replace each other's tiles, so the count above does not bound the work.
        self.resources.budget.spend(tile_count * size_of::<TileDefinition>(), &element.start())
    }

    fn add_picture(&mut self, image: &Element) -> AddedPicture {
        self.resources.pictures.add(self.resources.files, self.origin.path, image, self.warnings)
    }

    /// The map's number for the tile that has this id, unless that belongs to another tileset.
    fn number_of(&self, id: u32) -> Option<i32> {
        self.numbers.start.checked_add_unsigned(id).filter(|number| self.numbers.contains(number))
    }

    /// A tile of which only the tileset as a whole says anything.
    fn blank_tile(&self, id: u32) -> TileDefinition {
        let style = &self.style;
        let mut tile =
            TileDefinition { name: format!("{} {id}", style.name), anchor: style.anchor, ..TileDefinition::default() };
        if let Some(sheet) = &self.sheet {
            tile.image = style.image(sheet.picture, sheet.corner_in_play(id), sheet.tile_size);
            tile.image_in_editor = style.image(sheet.picture, sheet.corner_in_tiled(id), sheet.tile_size);
        }
        tile
    }

    /// Adds what a `<tile>` says: its own picture, its class, its properties and its collision shapes.
    fn describe_tile(&mut self, tile: &Element) -> Result<(), Fault> {
        let id = tile.number("id", 0)?;
        let Some(number) = self.number_of(id) else { return Ok(()) };
        if !self.all.tiles.contains_key(&number) {
            self.make_room(1, tile)?;
        }
        let mut definition = self.blank_tile(id);
        definition.collision_shapes = self.read_collision_shapes(tile)?;
        if let Some(image) = tile.child("image").filter(|image| is_chosen(image)) {
            definition.image = self.own_image(tile, image, !definition.collision_shapes.is_empty())?;
            definition.image_in_editor = None;
            let picture_name = file_stem(image.get_or_empty("source"));
            if !picture_name.is_empty() {
                definition.name = picture_name.to_owned();
            }
        }
        definition.properties = self.resources.own_properties(tile, self.origin)?;
        self.all.written_properties.insert(number, definition.properties.clone());
        if let Some(class) = tile.class() {
            definition.name = class.value.clone();
            definition.class = class.value.clone();
            let defaults = self.resources.class_defaults(&class.value, &self.origin.in_map(&class.span))?;
            definition.properties.inherit(&defaults);
        }
        self.all.tiles.insert(number, definition);
        Ok(())
    }

    /// The shapes that a `<tile>` has been given in Tiled's collision editor.
    fn read_collision_shapes(&mut self, tile: &Element) -> Result<Vec<CollisionShape>, Fault> {
        let mut shapes = Vec::new();
        let Some(group) = tile.child("objectgroup") else { return Ok(shapes) };
        let offset = group.vector("offsetx", "offsety", Vec2::ZERO)?;
        let group_properties = self.resources.properties(group, self.origin)?;
        for object in group.children_named("object") {
            let template = self.all.shape_templates.of(self.origin.path, object, self.warnings, |warnings| {
                read_template(self.resources, None, self.origin, object, warnings)
            });
            let mut traits = template.overridden_by(self.resources, self.origin, object, Vec2::ONE)?;
            if traits.is_text {
                continue;
            }
            traits
                .properties
                .inherit(&self.resources.class_defaults(&traits.class, &self.origin.in_map(&object.start()))?);
            traits.properties.inherit(&group_properties);
            shapes.push(CollisionShape {
                name: traits.name,
                class: traits.class,
                properties: traits.properties,
                corner_in_pixels: object.vector("x", "y", Vec2::ZERO)? + offset,
                size_in_pixels: traits.size_in_pixels,
                shape: traits.shape,
                rotation_degrees: traits.rotation_degrees,
            });
        }
        Ok(shapes)
    }

    /// The look of a tile that has a picture of its own, of which it may show only a part.
    fn own_image(&mut self, tile: &Element, image: &Element, has_shapes: bool) -> Result<Option<TileImage>, Fault> {
        let picture = self.add_picture(image);
        if has_shapes && picture.actual_size.is_some() && picture.actual_size != picture.stated_size {
            self.warnings.add_not_shown(image.span_of("source"), NotShown::StaleSize(name_of_picture(image)));
        }
        let whole_size = picture.size().unwrap_or(self.style.largest_tile_size);
        let corner = tile.vector("x", "y", Vec2::ZERO)?.as_uvec2().min(whole_size);
        let size = tile.vector("width", "height", whole_size.as_vec2())?.as_uvec2().min(whole_size - corner);
        Ok(self.style.image(picture.index, corner, size))
    }

    fn animate_tiles(&mut self, element: &Element) -> Result<(), Fault> {
        // All are looked up before any is changed, since a frame may itself be an animated tile.
        let mut animations = Vec::new();
        for tile in element.children_named("tile") {
            if let Some(animation) = tile.child("animation")
                && let Some(number) = self.number_of(tile.number("id", 0)?)
            {
                animations.push((number, self.read_frames(number, animation)?));
            }
        }
        for (number, frames) in animations {
            if let Some(definition) = self.all.tiles.get_mut(&number)
                && let Some(first) = frames.first()
            {
                definition.image = Some(first.image);
                definition.image_in_editor = None;
                definition.frames = if frames.len() > 1 { frames } else { Vec::new() };
            }
        }
        Ok(())
    }

    /// The frames of the tile that has this number. Each is stretched to that tile's own size, as Tiled does.
    fn read_frames(&mut self, number: i32, animation: &Element) -> Result<Vec<TileFrame>, Fault> {
        let mut frames = Vec::new();
        let mut layout = self.image_of(number);
        for frame in animation.children_named("frame") {
            let id = frame.number("tileid", 0)?;
            let Some(shown) = self.number_of(id).and_then(|number| self.image_of(number)) else {
                // How many tiles a picture has cannot be told if it is left out, and its size is not stated.
                if self.sheet.is_none_or(|sheet| sheet.tile_count() > 0) {
                    self.warnings.add_not_shown(frame.span_of("tileid"), NotShown::Frame(id));
                }
                continue;
            };
            let layout = *layout.get_or_insert(shown);
            let image = TileImage { picture: shown.picture, corner: shown.corner, size: shown.size, ..layout };
            let duration = frame.number::<u32>("duration", 0)?.min(ENDLESS_MILLISECONDS);
            if duration == 0 {
                frames.push(TileFrame { image, duration_in_milliseconds: ENDLESS_MILLISECONDS });
                break;
            }
            frames.push(TileFrame { image, duration_in_milliseconds: duration });
        }
        Ok(frames)
    }

    fn image_of(&self, number: i32) -> Option<TileImage> {
        self.all.tiles.get(&number)?.image
    }
}

/// What a `<tileset>` says of all its tiles.
struct TileStyle {
    /// The tileset's name, cut short.
    name: String,
    /// The size of the box that every tile is drawn in, unless each has its own.
    drawn_size: Option<Vec2>,
    keeps_shape: bool,
    offset_in_pixels: Vec2,
    /// The point of a tile that an object's position names, as a share of the tile's size.
    anchor: Vec2,
    /// The best guess at the size of a tile whose picture is not at hand and has no stated size.
    largest_tile_size: UVec2,
}

impl TileStyle {
    fn read(element: &Element, cell_size_in_pixels: Vec2) -> Result<TileStyle, Fault> {
        if element.name != "tileset" {
            return Err(element.fault(Cause::NotATileset));
        }
        let offset_in_pixels = match element.child("tileoffset") {
            Some(offset) => offset.vector("x", "y", Vec2::ZERO)?,
            None => Vec2::ZERO,
        };
        let alignment = match element.get("objectalignment") {
            None | Some("unspecified" | "") => "bottomleft",
            Some(alignment) => alignment,
        };
        let largest_tile_size =
            [element.lenient_number::<u16>("tilewidth", 0), element.lenient_number("tileheight", 0)];
        Ok(TileStyle {
            name: excerpt(element.get_or_empty("name")),
            drawn_size: (element.get("tilerendersize") == Some("grid")).then_some(cell_size_in_pixels),
            keeps_shape: element.get("fillmode") == Some("preserve-aspect-fit"),
            offset_in_pixels,
            anchor: vec2(anchor_share(alignment, "left", "right"), anchor_share(alignment, "top", "bottom")),
            largest_tile_size: UVec2::from(largest_tile_size.map(u32::from)),
        })
    }

    /// How this part of a picture is drawn. A part of no size is not.
    fn image(&self, picture: usize, corner: UVec2, size: UVec2) -> Option<TileImage> {
        if size.min_element() == 0 {
            return None;
        }
        let plain = TileImage::plain(picture, corner, size);
        let drawn_size = self.drawn_size.unwrap_or(plain.drawn_size);
        Some(TileImage { drawn_size, offset: self.offset_in_pixels, keeps_shape: self.keeps_shape, ..plain })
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

fn name_of_picture(image: &Element) -> String {
    image.get_or_empty("source").to_owned()
}

/// A file's name without its folders, up to the first dot.
fn file_stem(path: &str) -> &str {
    let name = path.rsplit_once(['/', '\\']).map_or(path, |(_, name)| name);
    name.split_once('.').map_or(name, |(stem, _)| stem)
}
