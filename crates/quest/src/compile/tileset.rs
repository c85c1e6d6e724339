//! The tilesets that a quest declares.

use super::compiler::Compiler;
use crate::line::Argument;
use crate::tables::{Ground, Scatter, Stand, Surface, Tile, Tileset};
use crate::vocabulary::NameKind;
use crate::words::kinds::Plain;
use crate::words::{ground, tile, tileset, top};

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
            }
        }
        compiled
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
