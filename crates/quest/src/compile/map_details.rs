//! What a map editor's file gives a scene beside its tile numbers: its walls, and the order of its pictures.

use super::compiler::Compiler;
use super::map_drawing::{MapDrawing, layer_look};
use super::map_plan::PlannedMap;
use super::map_walls::{Blockers, MapWalls};
use super::solid_words::Overrules;
use super::stacking::Stacking;
use super::wall_builder::WallBuilder;
use crate::diagnostic::Code;
use crate::limits::MAX_SHAPE_COST;
use crate::line::Line;
use crate::tables::{Scene, SolidShapes};
use crate::words::scene;
use wickmoor_tilemap::{LayerContent, MapData};

impl Compiler<'_> {
    /// Adds to a scene that has its tileset and its layout what its maps make solid and what they show.
    pub(super) fn add_map_details(&mut self, scene: &mut Scene, line: &Line, maps: &[PlannedMap]) {
        let with_tilesets = maps.iter().map(|planned| &*planned.map.data).find(|map| map.tilesets.is_some());
        let art = with_tilesets.filter(|_| line.find::<scene::Tiles>().is_none());
        for map in maps.iter().map(|planned| &planned.map.data) {
            let tile_layers = map.stack.iter().filter(|layer| matches!(layer.content, LayerContent::Tiles(_)));
            scene.layers.extend(tile_layers.map(|layer| layer_look(map, layer)));
        }
        let blockers = self.add_walls(scene, line, maps, art);
        match art {
            Some(art) => self.add_drawing(scene, maps, art, &blockers),
            None => self.warn_of_hidden_pictures(maps),
        }
    }

    fn add_walls(
        &mut self,
        scene: &mut Scene,
        line: &Line,
        maps: &[PlannedMap],
        art: Option<&MapData>,
    ) -> Vec<Blockers> {
        let size = scene.layout.size();
        let overrules = Overrules::of(line);
        let mut builder = WallBuilder::new(size, MAX_SHAPE_COST.saturating_sub(self.shape_cost));
        let mut all_blockers = Vec::new();
        for planned in maps {
            let map = &*planned.map.data;
            let art = art.map(|art| if map.tilesets.is_some() { map } else { art });
            let walls = MapWalls { planned, art, tileset: &self.tables[scene.tileset], overrules: &overrules };
            let blockers = walls.add_to(&mut builder);
            let solid_objects = self.trail.solid_objects.entry(planned.map.key.clone()).or_default();
            solid_objects.extend(blockers.objects.keys());
            all_blockers.push(blockers);
        }
        let built = builder.finish();
        self.shape_cost += built.cost;
        if self.shape_cost > MAX_SHAPE_COST {
            let message = "with this map, the quest has too many solid shapes that do not fill whole cells; \
                           the limit is about half a million, or fewer if they are round or large";
            self.faults.refuse(maps.first().map_or(line.span, |planned| planned.path_span), message.to_owned());
        }
        scene.solids = built.cells;
        scene.shapes = SolidShapes::new(size, built.shapes);
        all_blockers
    }

    fn add_drawing(&mut self, scene: &mut Scene, maps: &[PlannedMap], art: &MapData, all_blockers: &[Blockers]) {
        scene.drawing.background = art.background;
        scene.drawing.parallax_origin = art.parallax_origin_in_tiles;
        scene.drawing.is_reversed = art.is_drawn_backwards;
        let mut stacking = Stacking::new(scene.layout.size());
        let mut first_layer = 0;
        for (planned, blockers) in maps.iter().zip(all_blockers) {
            let is_art = std::ptr::eq(&*planned.map.data, art);
            let picture_tileset = if is_art { None } else { self.own_tileset(&planned.map) };
            let drawing = MapDrawing {
                planned,
                art,
                tileset: scene.tileset,
                picture_tileset: picture_tileset.unwrap_or(scene.tileset),
                own_tilesets: &self.own_tilesets,
                blockers,
                first_layer,
            };
            scene.drawing.layers.extend(drawing.layers(&mut stacking));
            first_layer += planned.map.data.layers.len();
        }
    }

    fn warn_of_hidden_pictures(&mut self, maps: &[PlannedMap]) {
        for map in maps.iter().map(|planned| &planned.map) {
            for layer in map.data.stack.iter().filter(|layer| layer.appearance.visible) {
                if matches!(layer.content, LayerContent::Image(Some(_))) {
                    let message = "this picture is not shown, since a scene with a `tiles` line uses none of its map's";
                    self.faults.warn(map.span(&layer.span), Code::NOT_SHOWN, message);
                }
            }
        }
    }
}
