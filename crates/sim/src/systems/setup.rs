//! Setting up a scene or a floor: its map, its variables, the hero and everyone else.

use super::context::ActionContext;
use super::{
    blocking, camera, charts, doors, edges, fog, items, mapping, memory, repainting, rooms, spawning, spreading,
};
use crate::cells::{cell_of, middle_of};
use crate::eval;
use crate::eval::Scope;
use crate::random::Random;
use crate::stage::{ActorId, ActorRecipe, Entry, RoomVisit, Spot, Stage};
use crate::world::World;
use glam::{IVec2, Vec2};
use std::borrow::Cow;
use wickmoor_quest::tables::{Expr, Guarded, Layout, MarkerId, Placement, PlacementId, Role, Tables};
use wickmoor_tilemap::{Grid, generate_maze};

/// Starts a scene afresh on a new stage. Only what is in the player's luggage comes along.
pub(super) fn set_stage(context: &mut ActionContext, entry: Entry) {
    let tables = context.tables;
    let scene = &tables[entry.scene];
    let world = &mut *context.world;
    world.stage = Stage { scene: entry.scene, arrival_spot: entry.spot, is_still: true, ..Stage::default() };
    world.player.actor = ActorId::NOBODY;
    world.stage.own_layers = generate_layers(&scene.layout, &mut world.random);
    repainting::restore_saved(world, tables);
    world.stage.rebuild_walls(tables);
    mapping::forget_old_maze(world, tables);
    reset_scene_variables(world, tables);

    let position = arrival_position(&world.stage, tables);
    spawning::spawn(world, tables, context.events, ActorRecipe::new(scene.director, position));
    spawning::spawn_hero(world, tables, ActorRecipe::new(scene.hero, position));
    unpack_vitals(world);
    items::hand_over_early_gifts(context);
    populate(context);
}

/// Goes down to the next floor. The hero, the director and the scene's variables go on, and the rest is left behind.
pub(crate) fn descend(context: &mut ActionContext) {
    let tables = context.tables;
    let world = &mut *context.world;
    for index in world.other_actors() {
        spawning::remove(world, index);
    }
    spawning::clear_away(world, tables);

    let hero = world.hero_index();
    world.stage.floor += 1;
    repainting::restore_saved(world, tables);
    let stage = &mut world.stage;
    stage.underfoot = Default::default();
    stage.ticks_since_arrival = 0;
    stage.visit = RoomVisit::default();
    stage.explored = Grid::default();
    stage.shots.clear();
    stage.zones.clear();
    stage.remnants.clear();
    stage.rebuild_walls(tables);
    stage.actors.teleport(hero, entrance(stage, tables));
    populate(context);
}

/// Puts the hero at the nearest room to stand at a position, as if it had arrived there.
pub(crate) fn relocate_hero(world: &mut World, tables: &Tables, position: Vec2) {
    let hero = world.hero_index();
    let stage = &mut world.stage;
    // It is first taken off the map, or it would find itself in its own way.
    stage.actors.teleport(hero, Vec2::NEG_ONE);
    let position = spawning::standing_room(stage, tables, stage.actors[hero].kind, position);
    stage.actors.teleport(hero, position);
    stage.explored = Grid::default();
    take_in_surroundings(world, tables);
}

/// The layers of a maze. Any other layout is in the quest's tables, and has none to generate.
fn generate_layers(layout: &Layout, random: &mut Random) -> Vec<Grid<i32>> {
    let Layout::Maze { cells, passage, wall, floor } = *layout else { return Vec::new() };
    let is_passage = generate_maze(cells, passage, |limit| random.below(limit));
    vec![Grid::from_fn(is_passage.size(), |cell| if is_passage.get(cell) == Some(true) { floor } else { wall })]
}

fn reset_scene_variables(world: &mut World, tables: &Tables) {
    for (value, global) in world.globals.iter_mut().zip(&tables.globals) {
        if !global.saved {
            *value = 0.0;
        }
    }
    for variable in &tables[world.stage.scene].vars {
        world.globals[variable.global.index()] = eval::exact(world, tables, &variable.start, &Scope::default());
    }
}

/// The spot that was asked for, or else the scene's own place for the hero, or else the floor's entrance.
fn arrival_position(stage: &Stage, tables: &Tables) -> Vec2 {
    let scene = &tables[stage.scene];
    let middle_of_marker = |marker: MarkerId| Some(scene.region(marker)?.middle());
    let wanted = match stage.arrival_spot {
        Spot::Start => None,
        Spot::Marker(marker) => middle_of_marker(marker),
        Spot::AtEdge(position) => edges::is_at_edge(scene, position).then_some(position),
        // An edit, or a tile that was not saved, may have left it in a wall or a pit, whose way out could be anywhere.
        Spot::Checkpoint(position) => {
            let is_pit = stage.surface_at(tables, cell_of(position)).pit.is_some();
            (!is_pit && !stage.walls.is_solid_at(position)).then_some(position)
        }
    };
    wanted.or_else(|| middle_of_marker(scene.hero_at?)).unwrap_or_else(|| entrance(stage, tables))
}

/// The floor's entrance. Without one, it is the first cell of a floor, or the middle of a map.
fn entrance(stage: &Stage, tables: &Tables) -> Vec2 {
    let mut cells = stage.walls.grid().iter().map(|(cell, _)| cell);
    let is_map = matches!(tables[stage.scene].layout, Layout::Layers(_));
    let fallback = if is_map { stage.walls.size() / 2 } else { IVec2::ZERO };
    middle_of(cells.find(|&cell| stage.has_role_at(tables, cell, Role::Entrance)).unwrap_or(fallback))
}

/// Gives the hero the health and light that it left the last scene with, if it is of the same kind.
fn unpack_vitals(world: &mut World) {
    let index = world.hero_index();
    let hero = &mut world.stage.actors[index];
    if let Some(luggage) = &world.player.luggage
        && luggage.hero_kind == hero.kind
        && let Some(vitals) = luggage.vitals
    {
        hero.resume_gauges(vitals.health, vitals.light);
    }
}

/// An actor that a scene or its map places, with the condition for it to appear.
pub(crate) struct PlacedActor<'a> {
    pub recipe: ActorRecipe,
    pub only_if: &'a Option<Expr>,
    /// The key and the fingerprint that its memory is kept with.
    pub key: Cow<'a, str>,
    pub fingerprint: u64,
}

/// All that is placed on the floor in play: the actors that start on tiles, and then the scene's own.
pub(crate) fn placed_actors<'a>(stage: &Stage, tables: &'a Tables) -> Vec<PlacedActor<'a>> {
    let scene = &tables[stage.scene];
    let layers = stage.layers(tables);
    let mut placed = Vec::new();
    for (cell, _) in stage.walls.grid().iter() {
        for (layer, tiles) in layers.iter().enumerate() {
            let Some(kind) = tiles.get(cell).and_then(|tile| tables[scene.tileset].tile(tile)?.spawn) else { continue };
            let key = Placement::tile_key(&scene.name, &tables[kind].name, stage.floor, layer, cell);
            let recipe = ActorRecipe::new(kind, middle_of(cell)).placed_as(PlacementId::from_key(&key));
            placed.push(PlacedActor {
                recipe,
                only_if: &None,
                key: key.into(),
                fingerprint: Placement::plain_fingerprint(),
            });
        }
    }
    for Guarded { only_if, value: placement } in &scene.placed {
        let recipe = ActorRecipe::new(placement.kind, placement.position).placed_as(placement.id);
        let recipe = ActorRecipe { facing: placement.facing, ..recipe };
        placed.push(PlacedActor { recipe, only_if, key: (&placement.key).into(), fingerprint: placement.fingerprint });
    }
    placed
}

/// Makes the floor's actors appear, and starts their charts.
fn populate(context: &mut ActionContext) {
    let tables = context.tables;
    let scope = Scope::of_director(&context.world.stage);
    memory::match_roster(context.world, tables);
    // Every condition is tested before anything appears, so that none depends on the order of the lines.
    let mut recipes = Vec::new();
    for placed in placed_actors(&context.world.stage, tables) {
        if !memory::is_gone(context.world, &placed) && context.allows(placed.only_if, &scope) {
            recipes.push(placed.recipe);
        }
    }
    for recipe in recipes {
        spawning::spawn(context.world, tables, context.events, recipe);
    }
    spreading::spread_all(context.world, tables, context.events);
    rooms::settle(context.world, tables);
    charts::deliver_mail(context);
    blocking::update_blocks(context.world, tables);
    take_in_surroundings(context.world, tables);
}

/// Brings the doors, the fog and the camera up to date with a hero who has just been put down.
fn take_in_surroundings(world: &mut World, tables: &Tables) {
    doors::note_doors_underfoot(world, tables);
    fog::explore(world, tables);
    camera::snap(world, tables);
}
