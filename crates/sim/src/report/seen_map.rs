//! The map of what has been seen of the scene in play.

use crate::cells::{cell_of, middle_of};
use crate::eval::{Evaluator, first_lasting};
use crate::save::seen::SeenCells;
use crate::stage::{Actor, Stage};
use crate::world::World;
use glam::{IVec2, Vec2, ivec2};
use wickmoor_quest::tables::{Lasting, Rect, Role, Solid, SpriteId, Tables};
use wickmoor_tilemap::{Grid, cells_between};

/// Of a map that is larger than this many cells, the part round the hero is shown.
const MAX_SHOWN_CELLS: IVec2 = ivec2(160, 96);
/// However many actors have a `pin`, the map has room for this many.
const MAX_PINS: usize = 200;

/// All that the map shows. Its positions are the scene's own.
#[derive(Clone, Debug, PartialEq)]
pub struct SeenMap {
    /// The scene's cell that is the first of `cells`.
    pub first_cell: IVec2,
    /// What is known of each cell. It is no larger than it need be to hold all that is shown.
    pub cells: Grid<MapCell>,
    /// The room that the hero is in.
    pub room: Option<Rect>,
    /// Where the hero is.
    pub hero: Vec2,
    /// The picture of the hero's own `pin`.
    pub hero_icon: Option<SpriteId>,
    /// The areas of the doors that have been seen.
    pub doors: Vec<Rect>,
    /// The marks of the actors that have a `pin`.
    pub pins: Vec<Pin>,
}

impl SeenMap {
    /// The ground that its cells cover.
    pub fn area(&self) -> Rect {
        Rect { min: self.first_cell.as_vec2(), max: (self.first_cell + self.cells.size()).as_vec2() }
    }
}

/// What the map shows in one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MapCell {
    /// It has not been seen.
    #[default]
    Unseen,
    /// It can be walked on.
    Floor,
    /// Its tile is harmful or stops only feet, or a building or a shut `doorway` blocks it.
    Obstacle,
    /// It stops everything.
    Wall,
    /// It can be fallen into.
    Pit,
    /// It leads to the next floor.
    Stairs,
}

/// An actor's mark on the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pin {
    /// Its picture.
    pub icon: SpriteId,
    /// Where the actor is.
    pub position: Vec2,
}

impl World {
    /// The map of the scene in play, unless the scene is not `mapped`.
    pub fn seen_map(&self, tables: &Tables) -> Option<SeenMap> {
        let stage = &self.stage;
        let scene = &tables[stage.scene];
        if !scene.is_mapped {
            return None;
        }
        let nothing = SeenCells::default();
        let seen = self.progress.seen_of(&scene.name, stage.floor).unwrap_or(&nothing);
        let hero = self.hero().position();
        let window = window_round(cell_of(hero), stage.walls.size());
        let mut pins = self.pins(tables, seen);
        pins.retain(|pin| window.contains(pin.position));
        pins.truncate(MAX_PINS);

        let mut bounds = seen_bounds(seen, window, hero);
        for pin in &pins {
            bounds = bounds.union(Rect::of_cell(cell_of(pin.position)));
        }
        let first_cell = cell_of(bounds.min);
        let cells = Grid::from_fn(cell_of(bounds.size()), |cell| map_cell(stage, tables, seen, first_cell + cell));
        let mut doors: Vec<Rect> =
            scene.doors.iter().filter_map(|door| scene.markers.get(&door.value.area).copied()).collect();
        doors.retain(|&door| is_door_seen(seen, door, bounds));
        let mut evaluator = Evaluator::for_observer(self, tables);
        let hero_icon = first_lasting!(evaluator, self.hero_index(), Lasting::Pin { icon, .. } => *icon);
        Some(SeenMap { first_cell, cells, room: scene.rooms.area(stage.room()), hero, hero_icon, doors, pins })
    }

    fn pins(&self, tables: &Tables, seen: &SeenCells) -> Vec<Pin> {
        let mut evaluator = Evaluator::for_observer(self, tables);
        let mut pins = Vec::new();
        for index in self.other_actors() {
            let actor = &self.stage.actors[index];
            let position = actor.block.map_or(actor.position(), |block| block.area().middle());
            let is_seen = seen.contains(cell_of(position));
            let pin = first_lasting!(evaluator, index, Lasting::Pin { icon, is_known } => {
                (*is_known || is_seen).then_some(*icon)
            });
            if let Some(icon) = pin.flatten()
                && actor.is_alive()
            {
                pins.push(Pin { icon, position });
            }
        }
        pins
    }
}

/// The part of a map that is shown when the hero is in a cell.
fn window_round(cell: IVec2, map_size: IVec2) -> Rect {
    let size = map_size.min(MAX_SHOWN_CELLS);
    let corner = (cell - size / 2).clamp(IVec2::ZERO, map_size - size);
    Rect { min: corner.as_vec2(), max: (corner + size).as_vec2() }
}

/// The smallest area that holds the hero's cell, and all the cells in a window that have been seen.
fn seen_bounds(seen: &SeenCells, window: Rect, hero: Vec2) -> Rect {
    let mut bounds = Rect::of_cell(cell_of(hero));
    for cell in cells_between(cell_of(window.min), cell_of(window.max) - 1) {
        if seen.contains(cell) {
            bounds = bounds.union(Rect::of_cell(cell));
        }
    }
    bounds
}

/// Whether the cell at a door's middle has been seen, or the nearest one if the door hangs over the edge.
fn is_door_seen(seen: &SeenCells, door: Rect, bounds: Rect) -> bool {
    let nearest = bounds.grown(-0.5).nearest(door.middle());
    door.grown(1.0).contains(nearest) && seen.contains(cell_of(nearest))
}

fn map_cell(stage: &Stage, tables: &Tables, seen: &SeenCells, cell: IVec2) -> MapCell {
    if !seen.contains(cell) {
        return MapCell::Unseen;
    }
    if stage.surface_at(tables, cell).pit.is_some() {
        return MapCell::Pit;
    }
    let Some(mut solid) = stage.walls.grid().get(cell) else { return MapCell::Unseen };
    if solid != Solid::No
        && let Some(blocker) = stage.blocker_at(cell)
    {
        if is_landmark(tables, &stage.actors[blocker]) {
            return MapCell::Obstacle;
        }
        solid = tile_solid(stage, tables, cell);
    }
    match solid {
        Solid::Low => MapCell::Obstacle,
        Solid::Wall => MapCell::Wall,
        Solid::No => open_cell(stage, tables, cell),
    }
}

/// Whether an actor that blocks is drawn: a `doorway` is, and so is a building, but not a chest, a pot or a crate.
fn is_landmark(tables: &Tables, actor: &Actor) -> bool {
    let is_building = actor.block.is_some_and(|block| block.solid == Solid::Wall && block.area().size() != Vec2::ONE);
    is_building || tables[actor.kind].is_doorway
}

/// What the map shows in a cell whose tiles are not solid as a whole.
fn open_cell(stage: &Stage, tables: &Tables, cell: IVec2) -> MapCell {
    if stage.walls.has_shape_near(cell) && stage.walls.shapes().for_feet().contains(middle_of(cell)) {
        MapCell::Wall
    } else if stage.has_role_at(tables, cell, Role::Exit) {
        MapCell::Stairs
    } else if stage.surface_at(tables, cell).is_hazard() {
        MapCell::Obstacle
    } else {
        MapCell::Floor
    }
}

/// How solid a cell's tiles are, whatever stands on them.
fn tile_solid(stage: &Stage, tables: &Tables, cell: IVec2) -> Solid {
    let scene = &tables[stage.scene];
    if stage.tile_changes.made.is_empty() {
        scene.solid(tables, stage.layers(tables), cell)
    } else {
        scene.repainted_solid(tables, stage.layers(tables), cell)
    }
}
