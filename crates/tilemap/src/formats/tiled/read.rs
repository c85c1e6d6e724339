//! Making a map of the tree of a TMX or TMJ file.

use super::document::{LayerSource, TiledDocument};
use super::element::Element;
use super::error::{Cause, Fault};
use super::layers::{Extent, lay_out, read_chunks, read_size};
use super::object::{ObjectReader, shift_object};
use super::painted_area::painted_area;
use super::parse::parse;
use super::project::read_project;
use super::resources::{Origin, Resources};
use super::stack::{FlatLayer, Stack, read_colour, read_layer_image};
use super::tileset::MapTiles;
use super::tmx::is_placeholder_tileset;
use crate::formats::importer::NamedFiles;
use crate::model::{Capabilities, DrawOrder, Layer, LayerContent, MapData, MapObject, Shape, Tilesets};
use glam::{BVec2, IVec2, Vec2, bvec2};
use std::sync::Arc;

const CAPABILITIES: Capabilities =
    Capabilities { edit_tiles: true, edit_layers: true, edit_objects: true, flip_tiles: true };

/// Reads the map at `path`. A tileset, template, picture or project that cannot be read is only a warning.
pub(super) fn read_map(path: &str, text: &str, files: &mut NamedFiles) -> Result<MapData, Fault> {
    let tree = parse(text)?;
    let root = tree.root;
    let header = MapHeader::read(&root)?;
    let cell_size_in_pixels = header.cell_size_in_pixels;
    let mut resources = Resources::new(files);
    read_project(&mut resources, path);
    let in_map = Origin { path, span_in_map: None };
    let mut tiles = MapTiles::read(&mut resources, path, &root, cell_size_in_pixels)?;
    let Stack { layers: mut flat_layers, groups } = Stack::read(&mut resources, in_map, &root)?;
    let sources = read_chunks(&flat_layers, header.stated_size, header.is_infinite)?;
    let mut objects = fill_layers(&mut resources, &mut tiles, path, &mut flat_layers)?;
    let mut stack: Vec<Layer> = flat_layers.into_iter().map(|flat| flat.layer).collect();
    let extent = header.extent(&sources, &stack, &objects.objects);
    shift_contents(&mut stack, &mut objects.objects, -extent.origin.as_vec2());
    let are_placeholders = root.children_named("tileset").all(is_placeholder_tileset);
    let layers = lay_out(&root, &sources, extent, &mut resources.warnings)?;

    Ok(MapData {
        size: extent.size,
        origin: extent.origin,
        painted_area: if header.is_infinite { painted_area(&layers, &stack, &objects.objects) } else { None },
        stack,
        groups,
        layers,
        objects: objects.objects,
        properties: resources.properties(&root, in_map)?,
        background: read_colour(&root, "backgroundcolor", &mut resources.warnings),
        parallax_origin_in_tiles: header.parallax_origin_in_pixels / cell_size_in_pixels - extent.origin.as_vec2(),
        is_drawn_backwards: header.is_drawn_backwards,
        tilesets: Some(Tilesets {
            cell_size_in_pixels,
            tiles: tiles.tiles,
            are_placeholders: are_placeholders && resources.pictures.list.iter().all(|picture| picture.path == path),
            pictures: resources.pictures.list,
            terrains: tiles.terrains,
        }),
        files_used: resources.files.paths(),
        warnings: resources.warnings.located_in(text),
        capabilities: CAPABILITIES,
        document: Arc::new(TiledDocument {
            root,
            left_out_of_tree: tree.left_out,
            cell_size_in_pixels,
            is_infinite: header.is_infinite,
            origin: extent.origin,
            layers: sources,
            objects: objects.sources,
        }),
    })
}

/// Gives each layer its content, and returns the objects of them all.
fn fill_layers<'a>(
    resources: &mut Resources,
    tiles: &mut MapTiles,
    map_path: &'a str,
    layers: &mut [FlatLayer],
) -> Result<ObjectReader<'a>, Fault> {
    let mut reader = ObjectReader::new(map_path);
    let mut tile_layer_count = 0;
    for (index, flat) in layers.iter_mut().enumerate() {
        flat.layer.content = match flat.element.name.as_str() {
            "layer" => {
                tile_layer_count += 1;
                LayerContent::Tiles(tile_layer_count - 1)
            }
            "imagelayer" => LayerContent::Image(read_layer_image(resources, map_path, flat, tiles.cell_size_in_pixels)),
            _ => {
                let is_listed = flat.element.get("draworder") == Some("index");
                let order = if is_listed { DrawOrder::Listed } else { DrawOrder::TopDown };
                LayerContent::Objects { objects: reader.add_layer(resources, tiles, index, flat)?, order }
            }
        };
    }
    Ok(reader)
}

/// Moves all that is not on the grid.
fn shift_contents(stack: &mut [Layer], objects: &mut [MapObject], by_tiles: Vec2) {
    for object in objects {
        shift_object(object, by_tiles);
    }
    for layer in stack {
        if let LayerContent::Image(Some(image)) = &mut layer.content {
            image.corner_in_tiles += by_tiles;
        }
    }
}

/// The corners of a map's objects and pictures, in tiles.
fn corners_of_contents(stack: &[Layer], objects: &[MapObject]) -> Vec<Vec2> {
    let mut corners = Vec::new();
    for object in objects {
        let size = object.size_in_tiles;
        let from_corner = match &object.shape {
            Shape::Polygon(points) | Shape::Polyline(points) => &points[..],
            _ => &[Vec2::ZERO, size.with_x(0.0), size.with_y(0.0), size],
        };
        corners.extend(from_corner.iter().map(|&point| object.turn.transform_point2(object.corner_in_tiles + point)));
    }
    for layer in stack {
        if let LayerContent::Image(Some(image)) = &layer.content {
            corners.extend([image.corner_in_tiles, image.corner_in_tiles + image.size_in_tiles]);
        }
    }
    corners
}

/// What the attributes of `<map>` say.
struct MapHeader {
    cell_size_in_pixels: Vec2,
    is_infinite: bool,
    stated_size: IVec2,
    parallax_origin_in_pixels: Vec2,
    is_drawn_backwards: BVec2,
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
        let is_infinite = root.switch("infinite", false);
        let stated_size = match read_size(root, IVec2::ZERO) {
            Ok(size) => size,
            // An infinite map is as large as its chunks, whatever it states.
            Err(_) if is_infinite => IVec2::ONE,
            Err(fault) => return Err(fault),
        };
        let render_order = root.get_or_empty("renderorder");
        Ok(MapHeader {
            cell_size_in_pixels,
            is_infinite,
            stated_size,
            parallax_origin_in_pixels: root.vector("parallaxoriginx", "parallaxoriginy", Vec2::ZERO)?,
            is_drawn_backwards: bvec2(render_order.starts_with("left"), render_order.ends_with("up")),
        })
    }

    /// An infinite map is as large as its chunks. If it has none, it grows from its stated size to hold all else.
    fn extent(&self, sources: &[LayerSource], stack: &[Layer], objects: &[MapObject]) -> Extent {
        let stated = Extent { origin: IVec2::ZERO, size: self.stated_size };
        if !self.is_infinite {
            return stated;
        }
        if let Some(extent) = Extent::round_chunks(sources) {
            return extent;
        }
        let corners = corners_of_contents(stack, objects);
        Extent::round(corners.iter().copied().chain([Vec2::ZERO, stated.size.as_vec2()])).unwrap_or(stated)
    }
}
