//! Tiled's orthogonal maps, as TMX or TMJ. Promised to nobody outside Wickmoor.

mod convert;
mod data;
mod edit;
mod element;
mod json;
mod object;
mod render;
mod terrain;
mod tileset;

pub use convert::grids_as_tmx;
pub use data::{FLIP_DIAGONAL, FLIP_X, FLIP_Y, unflipped};
pub use object::Object;
pub use terrain::Terrain;
pub use tileset::{Cut, Picture, Tile};

use crate::map_file::MAX_TILES;
use crate::{EMPTY, Grid, GridError, MAX_SIDE, Reader};
use element::{Element, Fault, Span};
use glam::{IVec2, Vec2, Vec4, ivec2};
use std::collections::BTreeMap;

/// The size of the chunks that Tiled makes.
const CHUNK: IVec2 = IVec2::splat(16);

#[derive(Clone, Debug)]
pub struct Tiled {
    pub size: IVec2,
    /// A cell, in pixels.
    pub cell: Vec2,
    pub infinite: bool,
    /// Groups are flattened.
    pub layers: Vec<TileLayer>,
    pub objects: Vec<Object>,
    /// By global id less 1.
    pub tiles: BTreeMap<i32, Tile>,
    pub pictures: Vec<Picture>,
    pub terrains: Vec<Terrain>,
    /// Tilesets, templates and pictures that could not be read. The map's own numbers do not depend on them.
    pub missing: Vec<GridError>,
    /// Tiled's cell that is our (0, 0); an infinite map is cropped to its chunks.
    origin: IVec2,
    root: Element,
    /// What the JSON holds that TMX has no place for.
    lost: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct TileLayer {
    pub name: String,
    pub tiles: Grid<i32>,
    pub properties: Vec<Property>,
    pub look: Look,
    pub span: Span,
    /// The way to its element, child by child.
    address: Vec<usize>,
    blocks: Vec<Block>,
}

/// How a layer is drawn, with all that its groups add.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub visible: bool,
    /// Red, green, blue and opacity.
    pub tint: Vec4,
    /// Pixels.
    pub offset: Vec2,
}

/// A finite layer's data, or one chunk of an infinite one.
#[derive(Clone, Debug)]
struct Block {
    corner: IVec2,
    size: IVec2,
    gids: Vec<u32>,
}

#[derive(Clone, Debug)]
pub struct Property {
    pub name: String,
    pub value: String,
    /// Of the value, in the file that holds it.
    pub span: Span,
}

/// The files that a map names.
struct Files<'a> {
    read: Reader<'a>,
    pictures: Vec<Picture>,
    terrains: Vec<Terrain>,
    /// Each tileset's first number, by its path.
    firsts: BTreeMap<String, i32>,
    missing: Vec<Fault>,
}

fn properties(holder: &Element) -> Vec<Property> {
    let property = |it: &Element| Property {
        name: it.text_of("name").to_owned(),
        value: it.get("value").unwrap_or(&it.text).to_owned(),
        span: it.span_of("value").unwrap_or(it.span.clone()),
    };
    holder.each("properties").flat_map(|all| all.each("property")).map(property).collect()
}

impl Look {
    fn within(self, layer: &Element) -> Result<Look, Fault> {
        let digits = layer.text_of("tintcolor").trim_start_matches('#');
        let argb =
            u32::from_str_radix(digits, 16).map_or(u32::MAX, |n| if digits.len() == 8 { n } else { n | 0xff << 24 });
        let [a, r, g, b] = argb.to_be_bytes().map(|channel| f32::from(channel) / 255.0);
        Ok(Look {
            visible: self.visible && layer.get("visible") != Some("0"),
            tint: self.tint * Vec4::new(r, g, b, a * layer.number("opacity", 1f32)?.clamp(0.0, 1.0)),
            offset: self.offset + layer.pair(["offsetx", "offsety"], Vec2::ZERO)?,
        })
    }
}

/// Every layer of any kind, out of its groups, with its look and its address.
fn flatten<'a>(
    group: &'a Element,
    look: Look,
    address: &[usize],
    all: &mut Vec<(&'a Element, Look, Vec<usize>)>,
) -> Result<(), Fault> {
    for (n, child) in group.children.iter().enumerate() {
        let address = [address, &[n]].concat();
        match &child.name[..] {
            "group" => flatten(child, look.within(child)?, &address, all)?,
            "layer" | "objectgroup" | "imagelayer" => all.push((child, look.within(child)?, address)),
            _ => {}
        }
    }
    Ok(())
}

fn size_of(element: &Element, default: IVec2) -> Result<IVec2, Fault> {
    let size = ivec2(element.number("width", default.x)?, element.number("height", default.y)?);
    if size.min_element() < 1 || size.max_element() > MAX_SIDE {
        return element.fault("width", format!("a {} is from 1 to {MAX_SIDE} tiles each way", element.name));
    }
    Ok(size)
}

impl Tiled {
    pub fn recognises(text: &str) -> bool {
        let start = text.trim_start();
        let key = start.strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('"'));
        start.starts_with("<?xml")
            || start.starts_with("<map")
            || start.starts_with("<!")
            || start.starts_with("<tileset")
            || key.is_some_and(|_| {
                ["\"layers\"", "\"tilewidth\"", "\"compressionlevel\""].iter().any(|key| text.contains(key))
            })
    }

    /// `path` is the map's own, which the files that it names are relative to.
    pub fn parse(path: &str, text: &str, read: Reader) -> Result<Tiled, GridError> {
        let locate = |(span, why): Fault| {
            GridError::new(text, text.floor_char_boundary(span.start)..span.end, why.replace(char::is_control, " "))
        };
        let mut files =
            Files { read, pictures: Vec::new(), terrains: Vec::new(), firsts: BTreeMap::new(), missing: Vec::new() };
        let map = Tiled::read(path, text, &mut files).map_err(locate)?;
        Ok(Tiled {
            pictures: files.pictures,
            terrains: files.terrains,
            missing: files.missing.into_iter().map(locate).collect(),
            ..map
        })
    }

    fn read(path: &str, text: &str, files: &mut Files) -> Result<Tiled, Fault> {
        let mut lost = Vec::new();
        let root = element::parse(text, &mut lost)?;
        if root.name != "map" {
            return root.fault("", format!("this is a {}, and not one of Tiled's maps", root.name));
        } else if let Some(other) = root.get("orientation").filter(|&it| it != "orthogonal") {
            return root.fault("orientation", format!("this map is {other}, and only orthogonal maps can be read"));
        }
        let (cell, infinite) = (root.pair(["tilewidth", "tileheight"], Vec2::ZERO)?, root.get("infinite") == Some("1"));
        if cell.min_element() < 1.0 {
            return root.fault("tilewidth", "a map's tiles need a width and a height".into());
        }
        let stated = size_of(&root, IVec2::ZERO).or_else(|fault| if infinite { Ok(IVec2::ONE) } else { Err(fault) })?;
        let mut tiles = BTreeMap::new();
        for named in root.each("tileset") {
            let fault = files.tileset(path, named, cell, &mut tiles).err();
            files.missing.extend(fault);
        }
        let mut all = Vec::new();
        flatten(&root, Look { visible: true, tint: Vec4::ONE, offset: Vec2::ZERO }, &[], &mut all)?;
        let (mut layers, mut budget) = (Vec::new(), MAX_TILES);
        for (layer, look, address) in all.iter().filter(|(layer, ..)| layer.name == "layer") {
            let (name, properties) = (layer.text_of("name").to_owned(), properties(layer));
            let (span, blocks) = (layer.span.start..layer.span.start, blocks(layer, stated, infinite, &mut budget)?);
            layers.push(TileLayer {
                name,
                tiles: Grid::default(),
                properties,
                look: *look,
                span,
                address: address.clone(),
                blocks,
            });
        }
        let blocks = || layers.iter().flat_map(|layer: &TileLayer| &layer.blocks).filter(|_| infinite);
        let origin = blocks().map(|block| block.corner).reduce(IVec2::min).unwrap_or_default();
        let size =
            blocks().map(|block| block.corner + block.size).reduce(IVec2::max).map_or(stated, |end| end - origin);
        if size.max_element() > MAX_SIDE || layers.len() * size.element_product() as usize > MAX_TILES {
            return root.fault("", format!("a map can be at most {MAX_SIDE} tiles each way, with {MAX_TILES} in all"));
        }
        for layer in &mut layers {
            layer.tiles = Grid::from_fn(size, |_| EMPTY);
            for block in &layer.blocks {
                block.cells().zip(&block.gids).for_each(|(at, &gid)| layer.tiles.set(at - origin, data::tile_of(gid)));
            }
        }
        let (objects, pictures, terrains, missing) = Default::default();
        let mut map = Tiled {
            size,
            cell,
            infinite,
            layers,
            objects,
            tiles,
            pictures,
            terrains,
            missing,
            origin,
            root: Element::default(),
            lost,
        };
        for (group, look, address) in all.iter().filter(|(layer, ..)| layer.name == "objectgroup") {
            for (n, object) in group.children.iter().enumerate().filter(|(_, child)| child.name == "object") {
                let object = files.object(path, &map, [object, group], *look, [address, &[n][..]].concat())?;
                map.objects.push(object);
            }
        }
        Ok(Tiled { root, ..map })
    }

    fn element(&self, address: &[usize]) -> &Element {
        address.iter().fold(&self.root, |element, &n| &element.children[n])
    }
}

impl Block {
    fn cells(&self) -> impl Iterator<Item = IVec2> {
        (0..self.size.element_product()).map(|n| self.corner + ivec2(n % self.size.x, n / self.size.x))
    }
}

fn blocks(layer: &Element, map: IVec2, infinite: bool, budget: &mut usize) -> Result<Vec<Block>, Fault> {
    let Some(data) = layer.child("data") else {
        return if infinite { Ok(Vec::new()) } else { layer.fault("", "this layer has no data".into()) };
    };
    let chunked = data.child("chunk").is_some() || infinite && data.text.trim().is_empty() && data.children.is_empty();
    let block = |(holder, sized): (&Element, &Element)| {
        let (corner, size) =
            (sized.pair(["x", "y"], Vec2::ZERO)?.clamp_length_max(1e8).as_ivec2(), size_of(sized, map)?);
        let count = size.element_product() as usize;
        let Some(left) = budget.checked_sub(count) else {
            return holder.fault("", format!("a map can have at most {MAX_TILES} tiles in all"));
        };
        *budget = left;
        Ok(Block { corner, size, gids: data::decode(data, holder, count)? })
    };
    data.each("chunk").map(|chunk| (chunk, chunk)).chain((!chunked).then_some((data, layer))).map(block).collect()
}
