//! The scene that the Map tab shows, and which of its floors and layers is being worked on.

use super::scene_maps::SceneMaps;
use crate::state::EditorState;
use std::collections::HashSet;
use wickmoor_quest::tables::{Scene, Tables};
use wickmoor_tilemap::Grid;

/// The scene on the map.
#[derive(Default)]
pub(super) struct OpenScene {
    /// The name on its `scene` line.
    pub name: String,
    /// The name that it is compiled and played under. That differs if the line stands for every level of a world.
    pub played_as: String,
    pub floor: usize,
    /// The layer that is painted on.
    pub layer: usize,
    pub hidden_layers: HashSet<usize>,
    pub maps: SceneMaps,
    /// Whether the tiles look different from when the overview last drew them.
    pub has_new_look: bool,
}

impl OpenScene {
    /// Goes to the first floor and the lowest layer of another scene.
    pub(super) fn switch_to(&mut self, name: &str, played_as: &str) {
        self.name = name.to_owned();
        self.played_as = played_as.to_owned();
        self.floor = 0;
        self.layer = 0;
        self.hidden_layers.clear();
    }

    /// The scene as it was last compiled.
    pub(super) fn compiled<'a>(&self, tables: &'a Tables) -> Option<&'a Scene> {
        Some(&tables[tables.scene_named(&self.played_as)?])
    }

    /// Brings the layers up to date with the project, and returns whether they had to be loaded again.
    pub(super) fn refresh(&mut self, editor: &EditorState) -> bool {
        let compiled = editor.tables().and_then(|tables| self.compiled(tables));
        let is_reloaded = self.maps.refresh(&editor.project, &self.name, self.floor, compiled);
        if is_reloaded {
            self.has_new_look = true;
        }
        self.floor = self.floor.min(self.maps.floor_paths.len().saturating_sub(1));
        self.layer = self.layer.min(self.maps.layers.len().saturating_sub(1));
        is_reloaded
    }

    /// Whether there is a layer with a file to write it to.
    pub(super) fn is_paintable(&self) -> bool {
        self.maps.file_of(self.layer).is_some_and(|file| file.data.capabilities.edit_tiles)
    }

    /// The tiles of the layer that is painted on. The scene must be paintable.
    pub(super) fn tiles(&mut self) -> &mut Grid<i32> {
        &mut self.maps.layers[self.layer]
    }

    /// The layers that are not hidden, lowest first.
    pub(super) fn visible_layers(&self) -> impl DoubleEndedIterator<Item = &Grid<i32>> {
        let layers = self.maps.layers.iter().enumerate();
        layers.filter(|(index, _)| !self.hidden_layers.contains(index)).map(|(_, layer)| layer)
    }
}
