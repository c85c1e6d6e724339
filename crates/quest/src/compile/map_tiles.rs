//! The tilesets that maps bring with them. Maps that bring the same tiles share one, as the levels of a world do.

use super::compiler::Compiler;
use super::map_files::MapFile;
use super::solid_words::tile_solidity;
use crate::diagnostic::Code;
use crate::span::Span;
use crate::tables::{KindId, Solid, Tile, TileFrame, Tileset, TilesetId};
use crate::vocabulary::NameKind;
use glam::{UVec2, uvec2};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use wickmoor_tilemap::{Grid, Picture, TileDefinition};
use xxhash_rust::xxh3::xxh3_64;

const MILLISECONDS_PER_SECOND: f32 = 1000.0;
/// A tile is looked at in this many places each way to see whether it is opaque.
const OPACITY_SAMPLES: u32 = 9;
/// The most pixels whose opacity is kept, so that the levels of a world need not decode their pictures again.
const MAX_KEPT_PIXELS: usize = 256 << 20;

/// What is known of the tilesets that maps have brought.
#[derive(Default)]
pub(super) struct OwnTilesets {
    /// The tilesets, by the hashes of their pictures.
    by_pictures: BTreeMap<Vec<u64>, Vec<TilesetId>>,
    /// The tiles of each tileset that have no see-through part.
    opaque_tiles: BTreeMap<TilesetId, BTreeSet<i32>>,
    /// Whether each pixel is opaque, by the hash of the picture.
    masks: BTreeMap<u64, Rc<Grid<bool>>>,
    kept_pixels: usize,
}

impl OwnTilesets {
    pub(super) fn is_opaque(&self, tileset: TilesetId, tile: i32) -> bool {
        self.opaque_tiles.get(&tileset).is_some_and(|tiles| tiles.contains(&tile))
    }
}

impl Compiler<'_> {
    /// The tileset that a map brings with it, if it brings one.
    pub(super) fn own_tileset(&mut self, map: &MapFile) -> Option<TilesetId> {
        let tilesets = map.data.tilesets.as_ref()?;
        for unread in map.data.unread_files() {
            self.report_unread_file(map.span(&unread.span), unread.message());
        }
        let tileset = Tileset {
            grounds: Vec::new(),
            tiles: tilesets.tiles.iter().map(|(&number, tile)| (number, self.own_tile(tile, map))).collect(),
            pictures: tilesets.pictures.clone(),
            cell_size_in_pixels: Some(tilesets.cell_size_in_pixels),
            is_maps_own: true,
        };
        let hashes: Vec<u64> = tileset.pictures.iter().map(|picture| xxh3_64(&picture.bytes)).collect();
        let alike = self.own_tilesets.by_pictures.entry(hashes.clone()).or_default();
        if let Some(&same) = alike.iter().find(|&&id| self.tables[id] == tileset) {
            return Some(same);
        }
        let id = self.tables.tilesets.len().into();
        alike.push(id);
        let opaque_tiles = self.examine_pictures(&tileset, &hashes, map);
        self.own_tilesets.opaque_tiles.insert(id, opaque_tiles);
        self.tables.tilesets.push(tileset);
        Some(id)
    }

    fn own_tile(&mut self, tile: &TileDefinition, map: &MapFile) -> Tile {
        let by_shape = if tile.collision_shapes.is_empty() { Solid::No } else { Solid::Wall };
        let mut own =
            Tile { name: tile.name.clone(), solid: tile_solidity(tile).unwrap_or(by_shape), ..Tile::default() };
        if let Some(spawn) = tile.properties.get("spawn").filter(|spawn| !spawn.value.trim().is_empty()) {
            own.spawn = self.actor_for_tile(spawn.value.trim());
            if own.spawn.is_none() && spawn.switch().is_none() && !self.is_lone_scene() {
                let actors = self.names.all(NameKind::Actor);
                let fault = self.faults.no_such(map.span(&spawn.span), "actor", spawn.value.trim(), actors);
                self.faults.add_warning(fault.prefixed("this tile spawns nothing").with_code(Code::UNUSED_OBJECT));
            }
        } else if let Some(kind) = self.actor_for_tile(&tile.class) {
            // A tile whose class is an actor stands for that actor, which is drawn in its stead.
            return Tile { spawn: Some(kind), ..own };
        }
        own.surface = self.tile_surface(tile, map);
        own.image = tile.image;
        for frame in &tile.frames {
            let seconds = frame.duration_in_milliseconds as f32 / MILLISECONDS_PER_SECOND;
            own.frames.push(TileFrame { image: frame.image, seconds });
        }
        own
    }

    fn actor_for_tile(&mut self, name: &str) -> Option<KindId> {
        let spelt_like = || self.names.actor_spelt_like(name).filter(|_| !self.is_lone_scene());
        let index = self.names.find(NameKind::Actor, name).or_else(spelt_like)?;
        self.note_usage(NameKind::Actor, self.actors[index].line.name::<()>().text_or_empty(), Span::NOWHERE);
        Some(index.into())
    }

    pub(super) fn is_lone_scene(&self) -> bool {
        self.scope.scene.is_some_and(|scene| self.plans.scenes[scene.index()].is_lone())
    }

    /// Reports the pictures that cannot be decoded, and gives the tiles that are opaque.
    fn examine_pictures(&mut self, tileset: &Tileset, hashes: &[u64], map: &MapFile) -> BTreeSet<i32> {
        let mut images = vec![Vec::new(); hashes.len()];
        for (&number, tile) in &tileset.tiles {
            if let Some(image) = tile.image {
                images[image.picture].push((number, image));
            }
        }
        let mut opaque_tiles = BTreeSet::new();
        for ((picture, &hash), images) in tileset.pictures.iter().zip(hashes).zip(images) {
            let Some(mask) = self.opacity_mask(picture, hash, map) else { continue };
            for (number, image) in images {
                if sample_points(image.corner, image.size).all(|point| mask.get(point.as_ivec2()) == Some(true)) {
                    opaque_tiles.insert(number);
                }
            }
        }
        opaque_tiles
    }

    /// Whether each pixel of a picture is opaque. There is none for a picture that is broken, or that a recording
    /// has left empty.
    fn opacity_mask(&mut self, picture: &Picture, hash: u64, map: &MapFile) -> Option<Rc<Grid<bool>>> {
        if picture.bytes.is_empty() {
            return None;
        }
        if let Some(mask) = self.own_tilesets.masks.get(&hash) {
            return Some(Rc::clone(mask));
        }
        let pixels = picture.pixels().inspect_err(|why| self.report_unread_file(map.span(&(0..0)), why)).ok()?;
        let size = UVec2::from(pixels.dimensions()).as_ivec2();
        let mask = Rc::new(Grid::from_fn(size, |at| pixels.get_pixel(at.x as u32, at.y as u32)[3] == u8::MAX));
        self.own_tilesets.kept_pixels += mask.cells().len();
        if self.own_tilesets.kept_pixels <= MAX_KEPT_PIXELS {
            self.own_tilesets.masks.insert(hash, Rc::clone(&mask));
        }
        Some(mask)
    }
}

/// Pixels that are spread evenly over a rectangle, from corner to corner.
fn sample_points(corner: UVec2, size: UVec2) -> impl Iterator<Item = UVec2> {
    let last = size.saturating_sub(UVec2::ONE);
    let steps = (0..OPACITY_SAMPLES).flat_map(|y| (0..OPACITY_SAMPLES).map(move |x| uvec2(x, y)));
    steps.map(move |step| corner.saturating_add(last.saturating_mul(step) / (OPACITY_SAMPLES - 1)))
}
