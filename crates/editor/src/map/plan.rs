//! The maps of one scene, or of one of its floors, as layers to paint on.

use crate::desk::Desk;
use crate::project::{Outlines, Project};
use crate::prompts::Prompt;
use glam::IVec2;
use std::sync::Arc;
use wickmoor_quest::outline::{Address, Item};
use wickmoor_quest::tables::{Layout, Scene};
use wickmoor_tilemap::{Grid, MapFile, maze};

pub(super) struct Sheet {
    pub path: String,
    /// The `map` or `floor` line that names it.
    pub line: Address,
    pub map: MapFile,
    bytes: Arc<[u8]>,
}

/// A layer's name, its sheet, and its place in that.
pub(super) struct Origin {
    pub name: String,
    pub sheet: usize,
    pub within: usize,
}

#[derive(Default)]
pub(super) struct Plan {
    pub sheets: Vec<Sheet>,
    /// A stroke paints on these, and reaches the text when it ends.
    pub layers: Vec<Grid<i32>>,
    pub origins: Vec<Origin>,
    /// The paths of the scene's floors, if it has floors.
    pub floors: Vec<String>,
    pub fault: Option<String>,
    /// The scene, the floor and the project's revision that this is of.
    of: Option<(String, usize, u64)>,
}

/// The scene's own lines with this word, and those that it inherits.
pub(super) fn scene_lines<'a>(outlines: &'a Outlines, scene: &str, word: &str) -> Vec<&'a Item> {
    let mut lines = outlines.named("scene", scene).map(|scene| outlines.lines(scene)).unwrap_or_default();
    lines.retain(|line| line.name == word);
    lines
}

fn stem(path: &str) -> &str {
    path.rsplit('/').next().and_then(|name| name.rsplit_once('.')).map_or(path, |(stem, _)| stem)
}

impl Plan {
    pub(super) fn size(&self) -> IVec2 {
        self.layers.first().map_or(IVec2::ZERO, Grid::size)
    }

    /// What is painted and not written is thrown away.
    pub(super) fn forget(&mut self) {
        self.of = None;
    }

    /// Says whether anything had to be read again. Files that are as they were are not.
    pub(super) fn refresh(&mut self, project: &Project, name: &str, floor: usize, scene: Option<&Scene>) -> bool {
        let of = Some((name.to_owned(), floor, project.revision()));
        let is_maze = scene.is_some_and(|scene| matches!(scene.layout, Layout::Maze { .. }));
        if self.of == of && !(is_maze && scene.map(|scene| scene.layout.size()) != Some(self.size())) {
            return false;
        }
        let (mut old, outlines, source) = (std::mem::take(self).sheets, project.outlines(), project.source());
        let floors = scene_lines(&outlines, name, "floor");
        (self.of, self.floors) = (of, floors.iter().map(|line| source.map_path(line.title())).collect());
        for line in floors.get(floor).map_or_else(|| scene_lines(&outlines, name, "map"), |&floor| vec![floor]) {
            let path = source.map_path(line.title());
            let Some(bytes) = project.bytes(&path).cloned() else {
                self.fault = Some(format!("There is no map called {path}."));
                continue;
            };
            let same = old.iter().position(|sheet| sheet.path == path && Arc::ptr_eq(&sheet.bytes, &bytes));
            let parse = || MapFile::parse(&path, project.text(&path), &mut |path| source.read(path));
            let map = same.map_or_else(parse, |n| Ok(old.remove(n).map));
            let Ok(map) = map.map_err(|why| self.fault = Some(format!("{path}: {why}"))) else { continue };
            let layers = map.layers();
            let alone = layers.len() == 1 && map.tiled().is_none();
            for (within, layer) in layers.into_iter().enumerate() {
                let name = if alone { stem(&path).to_owned() } else { layer.name };
                self.origins.push(Origin { name, sheet: self.sheets.len(), within });
                self.layers.push(layer.tiles);
            }
            self.sheets.push(Sheet { path, line: line.address.clone(), map, bytes });
        }
        if let Some(&Layout::Maze { cells, passage, wall, floor }) = scene.map(|scene| &scene.layout) {
            let mut draws = 0usize;
            let pick = |below| {
                draws = draws.wrapping_mul(31).wrapping_add(17) % 9973;
                draws % below
            };
            self.layers = vec![maze(cells, passage, pick).map(|open| if open { floor } else { wall })];
        }
        true
    }

    /// Writes the layers to their files, with anything else that `also` does, as one step.
    pub(super) fn commit(
        &mut self,
        desk: &mut Desk,
        label: &str,
        shift: IVec2,
        also: impl FnOnce(&mut Project) -> Result<(), String>,
    ) {
        self.forget();
        let mut texts = Vec::new();
        for (n, sheet) in self.sheets.iter().enumerate() {
            let own = self.layers.iter().zip(&self.origins).filter(|(_, origin)| origin.sheet == n);
            let (layers, text): (Vec<_>, _) =
                (own.map(|(layer, _)| layer.clone()).collect(), desk.project.text(&sheet.path));
            match sheet.map.with_tiles(text, &layers, shift) {
                Ok(text) => texts.push((&sheet.path, text)),
                Err(why) => {
                    let restyled = sheet.map.restyled(text, &layers).filter(|_| layers[0].size() == sheet.map.size());
                    desk.status = (format!("{} cannot be changed like this: {why}.", sheet.path), true);
                    desk.prompt = restyled.map(|text| Prompt::Restyle { path: sheet.path.clone(), why, text });
                    return;
                }
            }
        }
        desk.change(label, |project| {
            texts.iter().try_for_each(|(path, text)| project.write(path, text)).and_then(|()| also(project))
        });
    }
}
