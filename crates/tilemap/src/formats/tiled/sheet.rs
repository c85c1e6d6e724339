//! How a tileset's one picture is cut into tiles.

use super::element::Element;
use super::error::{Cause, Fault};
use super::pictures::AddedPicture;
use crate::model::MAX_PICTURE_SIDE;
use glam::{UVec2, uvec2};

/// The cutting of a picture, which may have changed size since its tileset was saved. Lengths are in pixels.
#[derive(Clone, Copy)]
pub(super) struct Sheet {
    /// The picture's index.
    pub picture: usize,
    pub tile_size: UVec2,
    margin: u32,
    spacing: u32,
    /// The columns and rows that the picture has room for.
    size_in_tiles: UVec2,
    /// The columns that the picture had when the tileset was saved. There is at least one.
    saved_columns: u32,
    /// The tiles that it had then.
    saved_tile_count: u32,
}

impl Sheet {
    pub(super) fn read(tileset: &Element, picture: AddedPicture) -> Result<Sheet, Fault> {
        let tile_size = uvec2(small_number(tileset, "tilewidth")?, small_number(tileset, "tileheight")?);
        let margin = small_number(tileset, "margin")?;
        let spacing = small_number(tileset, "spacing")?;
        if tile_size.min_element() == 0 || tile_size.max_element() > MAX_PICTURE_SIDE {
            return Err(tileset.fault_at("tilewidth", Cause::NoTileSize));
        }
        let tiles_in = |size: UVec2| (size + spacing).saturating_sub(UVec2::splat(margin)) / (tile_size + spacing);
        let stated_columns = small_number(tileset, "columns")?;
        let stated_count = tileset.lenient_number("tilecount", 0_u32);
        let size_by_counts = uvec2(stated_columns, stated_count.div_ceil(stated_columns.max(1)));
        let size_in_tiles = picture.size().map_or(size_by_counts, tiles_in);
        // Like Tiled, this trusts the picture's stated size before `columns`, which other programs often get wrong.
        let mut saved_size = picture.stated_size.map_or(size_by_counts, tiles_in);
        if saved_size.x == 0 {
            saved_size = size_in_tiles;
        } else if saved_size.y == 0 {
            saved_size.y = size_in_tiles.y;
        }
        Ok(Sheet {
            picture: picture.index,
            tile_size,
            margin,
            spacing,
            size_in_tiles,
            saved_columns: saved_size.x.max(1),
            saved_tile_count: saved_size.x.saturating_mul(saved_size.y),
        })
    }

    /// The number of tiles that the picture has or, if it was larger, had.
    pub(super) fn tile_count(&self) -> u32 {
        self.size_in_tiles.x.saturating_mul(self.size_in_tiles.y).max(self.saved_tile_count)
    }

    /// Whether the picture has lost some of the tiles that it had.
    pub(super) fn has_shrunk(&self) -> bool {
        let saved_size = uvec2(self.saved_columns, self.saved_tile_count / self.saved_columns);
        self.saved_tile_count > 0 && self.size_in_tiles.cmplt(saved_size).any()
    }

    /// The corner of a tile in the game, where a picture's change of width must not renumber the tiles that it had.
    ///
    /// One that has changed both ways is taken for another picture, and is cut as Tiled cuts it.
    pub(super) fn corner_in_play(&self, id: u32) -> UVec2 {
        let has_same_height = self.saved_tile_count / self.saved_columns == self.size_in_tiles.y;
        if has_same_height && id < self.saved_tile_count {
            self.corner(id, self.saved_columns)
        } else {
            self.corner_in_tiled(id)
        }
    }

    /// The corner of a tile in Tiled, which goes by the picture's present width.
    pub(super) fn corner_in_tiled(&self, id: u32) -> UVec2 {
        self.corner(id, self.size_in_tiles.x.max(1))
    }

    /// A tile that is beyond any picture is put just past the largest, so that sums with its corner cannot overflow.
    fn corner(&self, id: u32, columns: u32) -> UVec2 {
        let from_first = uvec2(id % columns, id / columns).saturating_mul(self.tile_size + self.spacing);
        from_first.min(UVec2::splat(MAX_PICTURE_SIDE)) + self.margin
    }
}

/// An attribute that is 0 if it is absent, and small enough that sums of a few cannot overflow.
fn small_number(element: &Element, name: &'static str) -> Result<u32, Fault> {
    element.number::<u16>(name, 0).map(u32::from)
}
