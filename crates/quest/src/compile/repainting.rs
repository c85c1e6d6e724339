//! The actions `set-tile` and `teleport`, and what they mean for each scene.
//!
//! An actor or an ability may be used in any scene, so tiles and layers are looked up once every scene is compiled.

use super::compiler::Compiler;
use super::map_plan::PlannedMap;
use super::map_walls::MapWalls;
use super::solid_words::Overrules;
use super::spelling::folded;
use super::surface::real_time_word;
use super::wall_builder::WallBuilder;
use crate::diagnostic::Code;
use crate::extends::Declaration;
use crate::faults::Fault;
use crate::limits::MAX_SHAPE_COST;
use crate::line::{Argument, Line};
use crate::span::Span;
use crate::tables::{Action, Layout, MarkerId, NumberOrName, Place, Repainting, Scene, SceneId, SetTile, Tileset, Who};
use crate::words::kinds::NumberOrTruth;
use crate::words::{action, scene};
use std::collections::BTreeSet;
use wickmoor_syntax::{Value, clip};
use wickmoor_tilemap::EMPTY;

/// What the quest's lines ask to be done to its maps.
#[derive(Default)]
pub(super) struct MapActions {
    tiles: Vec<Request>,
    layers: Vec<Request>,
    /// The `saved=` of each `set-tile` that is written in a scene.
    saved: Vec<(SceneId, Span)>,
    teleport_markers: BTreeSet<MarkerId>,
}

/// A tile or a layer that a line calls for.
struct Request {
    wanted: NumberOrName,
    written: String,
    span: Span,
    /// The scene that the line is in, if it is in one.
    scene: Option<SceneId>,
}

impl Compiler<'_> {
    pub(super) fn teleport(&mut self, line: action::Teleport) -> Action {
        let to = self.place(line.to());
        let who = self.who(line.who());
        match to {
            Place::Marker(marker) => {
                self.trail.map_actions.teleport_markers.insert(marker);
            }
            Place::Home if who == Who::One(Place::Me) => {}
            _ => self.tables.teleports_anywhere = true,
        }
        Action::Teleport { who, to }
    }

    pub(super) fn set_tile(&mut self, line: action::SetTile) -> Option<Action> {
        let at = self.place(line.at());
        let layer_request = self.request(line.layer());
        let layer = layer_request.as_ref().map(|request| request.wanted.clone());
        let tile_request = self.request(line.tile())?;
        let tile = tile_request.wanted.clone();
        let actions = &mut self.trail.map_actions;
        actions.layers.extend(layer_request);
        actions.tiles.push(tile_request);
        if line.saved()
            && let Some(scene) = self.scope.scene
        {
            actions.saved.push((scene, line.saved_span()));
        }
        Some(Action::SetTile(SetTile { tile, at, layer, is_saved: line.saved() }))
    }

    fn request(&mut self, argument: Argument<NumberOrTruth>) -> Option<Request> {
        let written = match &argument.given?.value {
            Value::Number(number) if number.fract() == 0.0 => number.to_string(),
            Value::Text(text) => text.trim().to_owned(),
            _ => {
                self.faults.error(argument.span(), Code::WRONG_VALUE, "write a whole number here, or a name in quotes");
                return None;
            }
        };
        let wanted = written.parse().map_or_else(|_| NumberOrName::Name(folded(&written)), NumberOrName::Number);
        Some(Request { wanted, written, span: argument.span(), scene: self.scope.scene })
    }

    /// Tells each scene what those actions mean in it, and reports what none of them has.
    pub(super) fn apply_map_actions(&mut self, declarations: &[Declaration]) {
        let actions = std::mem::take(&mut self.trail.map_actions);
        for (index, scene) in self.tables.scenes.iter().enumerate() {
            for marker in actions.teleport_markers.iter().filter(|marker| scene.markers.contains_key(marker)) {
                self.tables.arrivals.entry(index.into()).or_default().insert(*marker);
            }
        }
        if actions.tiles.is_empty() || !self.faults.can_run() {
            return;
        }
        let tiles: BTreeSet<&NumberOrName> = actions.tiles.iter().map(|request| &request.wanted).collect();
        let layers: BTreeSet<&NumberOrName> = actions.layers.iter().map(|request| &request.wanted).collect();
        for (index, declaration) in declarations.iter().enumerate() {
            if !self.tables.scenes[index].is_template {
                self.tables.scenes[index].repainting = self.repainting(index, &declaration.line, &tiles, &layers);
            }
        }
        for request in &actions.tiles {
            self.check_request(request, "tile", |repainting| repainting.tiles.contains_key(&request.wanted));
            self.check_tile_in_turns(request);
        }
        for request in &actions.layers {
            self.check_request(request, "layer", |repainting| repainting.layers.contains_key(&request.wanted));
        }
        for &(scene, span) in &actions.saved {
            if matches!(self.tables[scene].layout, Layout::Maze { .. }) {
                let message = "a maze is made afresh for each visit, so its tiles cannot be saved; remove `saved=`";
                self.faults.error(span, Code::WRONG_VALUE, message);
            }
        }
    }

    fn repainting(
        &self,
        index: usize,
        line: &Line,
        tiles: &BTreeSet<&NumberOrName>,
        layers: &BTreeSet<&NumberOrName>,
    ) -> Repainting {
        let compiled = &self.tables.scenes[index];
        let maps = &self.plans.scenes[index].maps;
        let tileset = &self.tables[compiled.tileset];
        let mut repainting = Repainting::default();
        for &tile in tiles {
            if let Some(number) = find_tile(tileset, tile) {
                repainting.tiles.insert(tile.clone(), number);
            }
        }
        for &layer in layers {
            if let Some(position) = find_layer(compiled, maps, layer) {
                repainting.layers.insert(layer.clone(), position);
            }
        }

        let with_tilesets = maps.iter().map(|planned| &*planned.map.data).find(|map| map.tilesets.is_some());
        let scene_art = with_tilesets.filter(|_| line.find::<scene::Tiles>().is_none());
        let overrules = Overrules::of(line);
        let numbers = repainting.numbers();
        let mut builder = WallBuilder::new(compiled.layout.size(), MAX_SHAPE_COST);
        for planned in maps {
            let map = &*planned.map.data;
            let art = scene_art.map(|art| if map.tilesets.is_some() { map } else { art });
            let walls = MapWalls { planned, art, tileset, overrules: &overrules };
            repainting.tile_walls.extend(walls.walls_by_tile(&numbers, &mut builder));
        }
        let fixed = builder.finish();
        Repainting { fixed_cells: fixed.cells, fixed_shapes: fixed.shapes, ..repainting }
    }

    /// Reports a tile that needs real time, if every scene where its line could set it is in turns.
    fn check_tile_in_turns(&mut self, request: &Request) {
        let mut unfit_word = None;
        for (index, scene) in self.tables.scenes.iter().enumerate() {
            if request.scene.is_some_and(|own_scene| own_scene.index() != index) {
                continue;
            }
            let Some(&number) = scene.repainting.tiles.get(&request.wanted) else { continue };
            if !scene.turns {
                return;
            }
            let surface = self.tables[scene.tileset].tile(number).and_then(|tile| tile.surface);
            unfit_word = unfit_word.or(surface.as_ref().and_then(real_time_word));
        }
        if let Some(word) = unfit_word {
            let message =
                format!("this tile `{word}`, which needs real time; set another, or take `turns` out of the scene");
            self.faults.error(request.span, Code::MISPLACED_WORD, message);
        }
    }

    /// Reports a tile or a layer that is in none of the scenes where its line can run.
    fn check_request(&mut self, request: &Request, what: &str, has_it: impl Fn(&Repainting) -> bool) {
        // The levels of a world share their lines.
        let origin = request.scene.map(|scene| self.plans.scenes[scene.index()].origin);
        let scenes = self.tables.scenes.iter().zip(&self.plans.scenes);
        let mut candidates = scenes.filter(|(_, plan)| origin.is_none_or(|origin| plan.origin == origin));
        let is_in_template = request.scene.is_some_and(|scene| self.tables[scene].is_template);
        if is_in_template || candidates.any(|(scene, _)| has_it(&scene.repainting)) {
            return;
        }
        let lacks = if origin.is_some() { "this scene has no" } else { "no scene has a" };
        let message = format!("{lacks} {what} `{}`; give the number or the name of one", clip(&request.written));
        let fault = Fault::new(request.span, Code::UNKNOWN_NAME, message);
        if origin.is_some() { self.faults.add_error(fault) } else { self.faults.add_warning(fault) }
    }
}

fn find_tile(tileset: &Tileset, wanted: &NumberOrName) -> Option<i32> {
    match wanted {
        &NumberOrName::Number(number) => (number == EMPTY || tileset.tile(number).is_some()).then_some(number),
        NumberOrName::Name(name) => {
            tileset.tiles.iter().find(|(_, tile)| folded(&tile.name) == *name).map(|(&number, _)| number)
        }
    }
}

fn find_layer(scene: &Scene, maps: &[PlannedMap], wanted: &NumberOrName) -> Option<usize> {
    match wanted {
        &NumberOrName::Number(number) => {
            let count = match &scene.layout {
                Layout::Layers(layers) => layers.len(),
                Layout::Floors(floors) => floors.iter().map(Vec::len).max().unwrap_or(0),
                Layout::Maze { .. } => 1,
            };
            usize::try_from(number).ok()?.checked_sub(1).filter(|&position| position < count)
        }
        NumberOrName::Name(name) => {
            maps.iter().flat_map(|planned| &planned.map.data.layers).position(|layer| folded(&layer.name) == *name)
        }
    }
}
