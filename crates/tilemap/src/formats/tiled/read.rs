//! Making a map of the tree of a TMX or TMJ file.

use super::document::TiledDocument;
use super::element::Element;
use super::error::{Cause, Fault};
use super::layers::{flatten_layers, read_size, read_tile_layers};
use super::object::ObjectReader;
use super::parse::parse;
use super::tileset::TilesetReader;
use super::tmx::is_placeholder_tileset;
use crate::formats::importer::NamedFiles;
use crate::model::{Capabilities, MapData, MapWarning};
use glam::{IVec2, Vec2};
use std::sync::Arc;

/// Reads the map at `path`. A tileset, template or picture that cannot be read is only a warning.
pub(super) fn read_map(path: &str, text: &str, files: &mut NamedFiles) -> Result<MapData, Fault> {
    let tree = parse(text)?;
    let root = tree.root;
    let header = MapHeader::read(&root)?;
    let mut unread = Vec::new();

    let mut tileset_reader = TilesetReader::new(files, header.cell_size_in_pixels);
    for tileset in root.children_named("tileset") {
        if let Err(fault) = tileset_reader.add_tileset(path, tileset) {
            unread.push(fault);
        }
    }
    let TilesetReader { mut tilesets, first_tiles, .. } = tileset_reader;
    tilesets.are_placeholders = root.children_named("tileset").all(is_placeholder_tileset);

    let all_layers = flatten_layers(&root)?;
    let tile_layers = read_tile_layers(&root, &all_layers, header.stated_size, header.is_infinite)?;
    let origin = tile_layers.origin;
    let object_reader = ObjectReader { files, map_path: path, tilesets: &tilesets, first_tiles: &first_tiles, origin };
    let objects = object_reader.read_all(&all_layers)?;
    unread.extend(objects.unread_templates);

    let document = TiledDocument {
        layer_offsets_in_pixels: all_layers.iter().map(|layer| layer.appearance.offset_in_pixels).collect(),
        root,
        left_out_of_tree: tree.left_out,
        cell_size_in_pixels: header.cell_size_in_pixels,
        is_infinite: header.is_infinite,
        origin,
        layers: tile_layers.sources,
        objects: objects.sources,
    };
    Ok(MapData {
        size: tile_layers.size,
        layers: tile_layers.layers,
        objects: objects.objects,
        tilesets: Some(tilesets),
        files_used: files.paths(),
        warnings: unread.into_iter().map(|fault| MapWarning::UnreadFile(fault.located_in(text))).collect(),
        capabilities: Capabilities { edit_layers: true, edit_objects: true, flip_tiles: true },
        document: Arc::new(document),
    })
}

/// What the attributes of `<map>` say.
struct MapHeader {
    cell_size_in_pixels: Vec2,
    is_infinite: bool,
    stated_size: IVec2,
}

impl MapHeader {
    fn read(root: &Element) -> Result<MapHeader, Fault> {
        if root.name != "map" {
            return Err(root.fault(Cause::NotAMap(root.name.clone())));
        }
        if let Some(orientation) = root.get("orientation")
            && orientation != "orthogonal"
        {
            return Err(root.fault_at("orientation", Cause::NotOrthogonal(orientation.to_owned())));
        }
        let cell_size_in_pixels = root.vector("tilewidth", "tileheight", Vec2::ZERO)?;
        if cell_size_in_pixels.min_element() < 1.0 {
            return Err(root.fault_at("tilewidth", Cause::NoCellSize));
        }
        let is_infinite = root.get("infinite") == Some("1");
        let stated_size = match read_size(root, IVec2::ZERO) {
            Ok(size) => size,
            // An infinite map is as large as its chunks, whatever it states.
            Err(_) if is_infinite => IVec2::ONE,
            Err(fault) => return Err(fault),
        };
        Ok(MapHeader { cell_size_in_pixels, is_infinite, stated_size })
    }
}
