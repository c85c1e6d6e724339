//! Tilesets, in the map or beside it, and the pictures that they are cut from.

use super::data::from_base64;
use super::element::{self, Element, Fault};
use super::{Files, Property, Terrain, properties};
use crate::{GridError, beside, decode_text};
use glam::{UVec2, Vec2, uvec2};
use image::{ImageReader, RgbaImage};
use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::Arc;

pub(super) const MAX_PICTURE: u32 = 16_384;
const MAX_PICTURE_BYTES: u64 = 256 << 20;
const MAX_TILES: usize = 1 << 18;

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub path: String,
    /// Empty if the file is missing, or left out as in a recording.
    pub bytes: Arc<[u8]>,
    /// This colour stands for none.
    clear: Option<[u8; 3]>,
}

impl Picture {
    fn reader(&self) -> Result<ImageReader<Cursor<&[u8]>>, String> {
        let mut reader =
            ImageReader::new(Cursor::new(&self.bytes[..])).with_guessed_format().map_err(|e| e.to_string())?;
        let mut limits = image::Limits::default();
        (limits.max_image_width, limits.max_image_height) = (Some(MAX_PICTURE), Some(MAX_PICTURE));
        limits.max_alloc = Some(MAX_PICTURE_BYTES);
        reader.limits(limits);
        Ok(reader)
    }

    fn unreadable(&self, why: impl ToString) -> String {
        let (path, why) = (&self.path, why.to_string());
        format!("`{path}` is not a whole PNG, JPEG, GIF or BMP picture of at most {MAX_PICTURE} pixels each way: {why}")
    }

    fn size(&self) -> Result<UVec2, String> {
        self.reader()?.into_dimensions().map(UVec2::from).map_err(|e| self.unreadable(e))
    }

    pub fn pixels(&self) -> Result<RgbaImage, String> {
        let mut pixels = self.reader()?.decode().map_err(|e| self.unreadable(e))?.into_rgba8();
        pixels
            .pixels_mut()
            .filter(|it| self.clear.is_some_and(|clear| it.0[..3] == clear))
            .for_each(|it| it.0 = [0; 4]);
        Ok(pixels)
    }
}

/// Part of a picture, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cut {
    pub picture: usize,
    pub corner: UVec2,
    pub size: UVec2,
    /// How large it is drawn, and how far from its cell's bottom left corner.
    pub drawn: Vec2,
    pub offset: Vec2,
}

#[derive(Clone, Debug, Default)]
pub struct Tile {
    pub name: String,
    pub class: String,
    pub cut: Option<Cut>,
    /// Tiled goes by the picture's width as it now is.
    pub(super) cut_by_tiled: Option<Cut>,
    pub properties: Vec<Property>,
    /// It has shapes from Tiled's collision editor.
    pub collides: bool,
    /// The point of it that an object's position names, as a share of its size.
    pub(super) anchor: Vec2,
}

impl Files<'_> {
    /// Another of Tiled's files, which `naming` names in its attribute.
    pub(super) fn fetch(
        &mut self,
        from: &str,
        naming: &Element,
        attribute: &str,
    ) -> Result<(String, String, Element), Fault> {
        let path = beside(from, naming.text_of(attribute));
        let text = (self.read)(&path).map(|bytes| decode_text(&bytes));
        let text = text.or_else(|why| naming.fault(attribute, format!("`{path}` cannot be read: {why}")))?;
        match element::parse(&text, &mut Vec::new()) {
            Ok(root) => Ok((path, text, root)),
            Err(fault) => naming.fault(attribute, within(&path, &text, fault)),
        }
    }

    fn picture(&mut self, from: &str, image: &Element) -> Result<(usize, UVec2), Fault> {
        let digits = u32::from_str_radix(image.text_of("trans").trim_start_matches('#'), 16).ok();
        let clear = digits.map(u32::to_be_bytes).map(|[_, r, g, b]| [r, g, b]);
        let (path, inside) = (beside(from, image.text_of("source")), image.child("data"));
        let known = self.pictures.iter().position(|it| inside.is_none() && it.path == path && it.clear == clear);
        if known.is_none() {
            let bytes = match inside {
                Some(data) => from_base64(data)?,
                None => (self.read)(&path)
                    .or_else(|why| image.fault("source", format!("`{path}` cannot be read: {why}")))?,
            };
            self.pictures.push(Picture {
                path: if inside.is_some() { from.to_owned() } else { path },
                bytes: bytes.into(),
                clear,
            });
        }
        let n = known.unwrap_or(self.pictures.len() - 1);
        if self.pictures[n].bytes.is_empty() {
            return Ok((n, UVec2::ZERO));
        }
        Ok((n, self.pictures[n].size().or_else(|why| image.fault("source", why))?))
    }

    /// Adds a `tileset` element's tiles, each under its global id less 1.
    pub(super) fn tileset(
        &mut self,
        map: &str,
        named: &Element,
        cell: Vec2,
        tiles: &mut BTreeMap<i32, Tile>,
    ) -> Result<(), Fault> {
        let first = named.number::<u32>("firstgid", 1)?.clamp(1, 1 << 28) as i32 - 1;
        if named.get("source").is_none() {
            self.firsts.insert(named.text_of("name").to_owned(), first);
            return self.tiles(map, named, first, cell, tiles);
        }
        let (path, text, root) = self.fetch(map, named, "source")?;
        self.firsts.insert(path.clone(), first);
        self.tiles(&path, &root, first, cell, tiles).or_else(|fault| named.fault("source", within(&path, &text, fault)))
    }

    fn tiles(
        &mut self,
        path: &str,
        set: &Element,
        first: i32,
        cell: Vec2,
        tiles: &mut BTreeMap<i32, Tile>,
    ) -> Result<(), Fault> {
        if set.name != "tileset" {
            return set.fault("", "this is not a tileset".into());
        }
        let offset = set.child("tileoffset").map_or(Ok(Vec2::ZERO), |it| it.pair(["x", "y"], Vec2::ZERO))?;
        let cut = |picture, corner, size: UVec2| {
            let fit = if set.get("fillmode") == Some("preserve-aspect-fit") {
                size.as_vec2() * (cell / size.as_vec2()).min_element()
            } else {
                cell
            };
            let (drawn, inset) = if set.get("tilerendersize") == Some("grid") {
                (fit, (cell - fit) / 2.0)
            } else {
                (size.as_vec2(), Vec2::ZERO)
            };
            let offset = offset + Vec2::new(inset.x, -inset.y);
            (size.min_element() > 0).then_some(Cut { picture, corner, size, drawn, offset })
        };
        let aligned = set.get("objectalignment").filter(|&it| it != "unspecified").unwrap_or("bottomleft");
        let share = |low, high| {
            if aligned.contains(low) {
                0.0
            } else if aligned.contains(high) {
                1.0
            } else {
                0.5
            }
        };
        let anchor = Vec2::new(share("left", "right"), share("top", "bottom"));
        let blank = |id: u32| Tile { name: format!("{} {id}", set.text_of("name")), anchor, ..Tile::default() };
        let number = |id: u32| first.saturating_add_unsigned(id);
        if let Some(image) = set.child("image") {
            let (picture, whole) = self.picture(path, image)?;
            let small = |name| set.number::<u16>(name, 0).map(u32::from);
            let (size, margin, spacing) =
                (uvec2(small("tilewidth")?, small("tileheight")?), small("margin")?, small("spacing")?);
            if size.min_element() == 0 {
                return set.fault("tilewidth", "a tileset's tiles need a width and a height".into());
            }
            let count = (whole + spacing).saturating_sub(UVec2::splat(margin)) / (size + spacing);
            // A picture that has been widened since must not renumber the tiles.
            let columns = Some(small("columns")?).filter(|columns| (1..count.x).contains(columns)).unwrap_or(count.x);
            let stated = set.number("tilecount", u32::MAX).unwrap_or(u32::MAX).min(columns.saturating_mul(count.y));
            if tiles.len() + count.element_product() as usize > MAX_TILES {
                return set.fault("tilewidth", format!("a map's tilesets can hold at most {MAX_TILES} tiles"));
            }
            for id in 0..count.element_product() {
                let among =
                    |columns: u32| cut(picture, margin + uvec2(id % columns, id / columns) * (size + spacing), size);
                let cut = among(if id < stated { columns } else { count.x });
                tiles.insert(number(id), Tile { cut, cut_by_tiled: among(count.x), ..blank(id) });
            }
        }
        for about in set.each("tile") {
            let id = about.number("id", 0)?;
            let tile = tiles.entry(number(id)).or_insert_with(|| blank(id));
            if let Some(image) = about.child("image") {
                let (picture, whole) = self.picture(path, image)?;
                let corner = about.pair(["x", "y"], Vec2::ZERO)?.as_uvec2().min(whole);
                tile.cut = cut(
                    picture,
                    corner,
                    about.pair(["width", "height"], whole.as_vec2())?.as_uvec2().min(whole - corner),
                );
                let file = image.text_of("source").rsplit(['/', '\\']).next().and_then(|name| name.split('.').next());
                tile.name = file.filter(|name| !name.is_empty()).map_or(tile.name.clone(), str::to_owned);
            }
            tile.properties = properties(about);
            tile.collides = about.child("objectgroup").is_some_and(|group| group.child("object").is_some());
            if let Some((class, _)) = about.class() {
                (tile.name, tile.class) = (class.to_owned(), class.to_owned());
            }
        }
        let wangsets = set.each("wangsets").flat_map(|all| all.each("wangset"));
        self.terrains.extend(wangsets.map(|wangset| Terrain::of(wangset, set, first)));
        // An animated tile stands still, on its first frame.
        let cut_of = |about: &Element| {
            tiles.get(&number(about.child("animation")?.child("frame")?.number("tileid", 0).ok()?))?.cut
        };
        let stills: Vec<_> =
            set.each("tile").filter_map(|about| Some((about.number("id", 0).ok()?, cut_of(about)?))).collect();
        stills.into_iter().for_each(|(id, cut)| tiles.entry(number(id)).or_default().cut = Some(cut));
        Ok(())
    }
}

/// A fault in a file that the map names.
pub(super) fn within(path: &str, text: &str, (span, why): Fault) -> String {
    format!("in `{path}`, {}", GridError::new(text, span, why))
}
