//! Reading all of a map's tilesets, in the map or beside it, into one run of tile numbers.

use super::element::Element;
use super::error::{Fault, Warnings};
use super::resources::{Origin, Resources};
use super::template::Templates;
use super::tiles::TileReader;
use crate::file_paths::resolve_path;
use crate::model::{Properties, Terrain, TileDefinition};
use crate::tile::INDEX_BITS;
use glam::Vec2;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// The most tiles that all of a map's tilesets can have.
pub(super) const MAX_TILESET_TILES: usize = 1 << 18;
/// Tiles from this number on are of tilesets that only the map's templates name, so the map has no ids for them.
pub(super) const FIRST_BORROWED_TILE: i32 = INDEX_BITS / 2 + 1;

/// The tiles of all of one map's tilesets.
#[derive(Default)]
pub(super) struct MapTiles {
    pub cell_size_in_pixels: Vec2,
    pub tiles: BTreeMap<i32, TileDefinition>,
    pub terrains: Vec<Terrain>,
    /// The properties that are written on each tile, without those of its class.
    pub written_properties: BTreeMap<i32, Properties>,
    /// The templates of collision shapes.
    pub shape_templates: Templates,
    /// The number of the first tile of each tileset that is in a file of its own, by that file's path.
    first_tiles: BTreeMap<String, i32>,
    borrowed_tileset_count: i32,
}

impl MapTiles {
    /// Reads the tilesets of the map at `map_path`. One that cannot be read is only a warning.
    pub(super) fn read(
        resources: &mut Resources,
        map_path: &str,
        root: &Element,
        cell_size_in_pixels: Vec2,
    ) -> Result<MapTiles, Fault> {
        let mut all = MapTiles { cell_size_in_pixels, ..MapTiles::default() };
        let starts: BTreeSet<i32> = root.children_named("tileset").map(first_tile_of).collect::<Result<_, _>>()?;
        for element in root.children_named("tileset") {
            // A picture that has grown must not give tiles the numbers of the next tileset.
            let start = first_tile_of(element)?;
            let numbers = start..starts.range(start + 1..).next().copied().unwrap_or(INDEX_BITS);
            let mut warnings = Warnings::default();
            let origin = Origin { path: map_path, span_in_map: None };
            if element.get("source").is_some() {
                all.add_linked(resources, origin, element, numbers, &mut warnings);
            } else {
                TileReader::add_tileset(&mut all, resources, origin, element, numbers, &mut warnings);
            }
            resources.warnings.append(warnings);
            resources.budget.check(&element.start())?;
        }
        Ok(all)
    }

    /// The number of the first tile of a tileset that a template names. It is read now if the map does not have it.
    pub(super) fn first_tile_for_template(
        &mut self,
        resources: &mut Resources,
        template: Origin,
        element: &Element,
        warnings: &mut Warnings,
    ) -> i32 {
        const NUMBERS_EACH: i32 = MAX_TILESET_TILES as i32;
        if let Some(&known) = self.first_tiles.get(&resolve_path(template.path, element.get_or_empty("source"))) {
            return known;
        }
        let start = self.borrowed_tileset_count.saturating_mul(NUMBERS_EACH).saturating_add(FIRST_BORROWED_TILE);
        let numbers = start.min(INDEX_BITS)..start.saturating_add(NUMBERS_EACH).min(INDEX_BITS);
        self.borrowed_tileset_count += 1;
        self.add_linked(resources, template, element, numbers.clone(), warnings);
        numbers.start
    }

    /// Adds the tileset whose file a `<tileset>` names. `warnings` have their places in the file of that element.
    fn add_linked(
        &mut self,
        resources: &mut Resources,
        naming: Origin,
        element: &Element,
        numbers: Range<i32>,
        warnings: &mut Warnings,
    ) {
        self.first_tiles.entry(resolve_path(naming.path, element.get_or_empty("source"))).or_insert(numbers.start);
        let file = match resources.read_linked(naming.path, element, "source") {
            Ok(file) => file,
            Err(fault) => return warnings.unread.push(fault),
        };
        let span = element.span_of("source");
        let origin = Origin { path: &file.path, span_in_map: Some(&naming.in_map(&span)) };
        let mut in_file = Warnings::default();
        TileReader::add_tileset(self, resources, origin, &file.root, numbers, &mut in_file);
        warnings.append(in_file.within(&file.path, &file.text, &span));
    }
}

/// The number of the first tile of the `<tileset>` of a map or a template.
pub(super) fn first_tile_of(element: &Element) -> Result<i32, Fault> {
    let first_gid = element.number::<u32>("firstgid", 1)?;
    Ok(first_gid.saturating_sub(1).min(INDEX_BITS as u32) as i32)
}
