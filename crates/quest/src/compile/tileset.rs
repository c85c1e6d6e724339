//! The tilesets that a quest declares.

use super::compiler::Compiler;
use crate::diagnostic::Code;
use crate::line::Argument;
use crate::tables::{Ground, Scatter, Stand, Surface, Tile, Tileset};
use crate::vocabulary::NameKind;
use crate::words::kinds::Plain;
use crate::words::{ground, tile, tileset, top};
use glam::{UVec2, uvec2};
use wickmoor_tilemap::{Picture, TileImage};

impl Compiler<'_> {
    pub(super) fn tileset(&mut self, line: top::Tileset) -> Tileset {
        self.scope.owner = line.span;
        let ground_names: Vec<&str> =
            line.each::<tileset::Ground>().map(|ground| ground.name().text_or_empty()).collect();
        let mut compiled = Tileset::default();
        for inner in line.lines.iter().filter_map(tileset::Any::of) {
            match inner {
                tileset::Any::Ground(ground) => compiled.grounds.push(self.ground(ground)),
                tileset::Any::Tile(tile) => {
                    compiled.tiles.insert(tile.number() as i32, self.tile(tile, &ground_names));
                }
                tileset::Any::Picture(_) => {}
            }
        }
        if let Some(picture) = line.find::<tileset::Picture>() {
            self.cut_picture(picture, &mut compiled);
        }
        compiled
    }

    /// Gives the tileset a tile for each cell of a picture. The line says how many, since a recording has no art.
    fn cut_picture(&mut self, line: tileset::Picture, tileset: &mut Tileset) {
        let Some(sprite) = self.optional_id(line.name()) else { return };
        let Some(file) = self.tables.sprites.get(sprite.index()).map(|sprite| &sprite.file) else { return };
        let picture = Picture::new(&file.path, file.bytes.clone());
        let size = uvec2(line.width(), line.height());
        let count = uvec2(line.columns(), line.rows());
        let step = size + line.gap();
        if !picture.bytes.is_empty() {
            self.check_picture_holds(line, &picture, step * count - line.gap() + line.margin());
        }
        if !self.faults.spend_work(line.span, count.element_product() as usize) {
            return;
        }
        for number in 0..count.element_product() {
            let corner = uvec2(number % count.x, number / count.x) * step + line.margin();
            let unnamed = || Tile { name: format!("tile {number}"), ..Tile::default() };
            let tile = tileset.tiles.entry(number as i32).or_insert_with(unnamed);
            tile.image = Some(TileImage::plain(0, corner, size));
        }
        tileset.pictures = vec![picture];
        tileset.cell_size_in_pixels = Some(size.as_vec2());
    }

    fn check_picture_holds(&mut self, line: tileset::Picture, picture: &Picture, needed: UVec2) {
        let message = match picture.size_in_pixels() {
            Ok(size) if size.cmpge(needed).all() => return,
            Ok(size) => format!(
                "these tiles take up {} by {} pixels, but the picture has only {} by {}",
                needed.x, needed.y, size.x, size.y
            ),
            Err(why) => why.to_string(),
        };
        self.faults.error(line.name().span(), Code::WRONG_VALUE, message);
    }

    fn ground(&mut self, line: tileset::Ground) -> Ground {
        self.mention_declaration(&line);
        let mut scatter = Vec::new();
        for inner in line.each::<ground::Scatter>() {
            scatter.push(Scatter { sprites: self.ids(inner.sprites()), density: inner.density() });
        }
        Ground { colour: line.colour(), edge: line.edge().unwrap_or(line.colour()), scatter }
    }

    fn tile(&mut self, line: tileset::Tile, ground_names: &[&str]) -> Tile {
        Tile {
            name: line.name().text_or_empty().to_owned(),
            image: None,
            frames: Vec::new(),
            ground: self.ground_index(line.ground(), ground_names),
            solid: line.solid(),
            // A tile with a ground of its own covers the rules of those under it, as a bridge does.
            surface: self.surface(&line.lines).or(line.ground().is_given().then(Surface::default)),
            spawn: self.optional_id(line.spawn()),
            role: line.role(),
            stands: line.each().map(|stand| self.stand(stand)).collect(),
        }
    }

    fn ground_index(&mut self, argument: Argument<Plain>, ground_names: &[&str]) -> Option<usize> {
        let name = argument.text()?;
        self.mention(NameKind::Ground, argument);
        let found = ground_names.iter().position(|&other| other == name);
        if found.is_none() {
            let fault =
                self.faults.no_such(argument.span(), NameKind::Ground.name(), name, ground_names.iter().copied());
            self.faults.add_error(fault);
        }
        found
    }

    fn stand(&mut self, line: tile::Stand) -> Stand {
        Stand { sprites: self.ids(line.sprites()), jitter: line.jitter(), density: line.density(), flat: line.flat() }
    }
}
