//! A plan of the ground round the hero, which a run keeps for the report's maps.

use glam::{IVec2, Vec2, ivec2};
use std::collections::BTreeMap;
use wickmoor_quest::tables::{Layer, Layout, Rect, Role, Solid, SolidShapes, SpriteId, Tables};
use wickmoor_sim::{Stage, World, cell_of};
use wickmoor_tilemap::Grid;

/// A map is sketched whole along a side that has no more cells than this.
const LONGEST_WHOLE_SIDE: i32 = 96;
/// A longer side is cut into districts of this many cells, so that a sketch stays small and legible on any map.
const DISTRICT_SIDE: i32 = 40;
/// The cells that are also shown beyond each border of a district.
const DISTRICT_MARGIN: i32 = 6;
const MOST_PROPS: usize = 200;
const MOST_DOORS: usize = 50;

/// One district of a scene, as it was at some moment. Its positions are the scene's own.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sketch {
    /// The size of the whole map, in tiles.
    pub map_size: IVec2,
    /// The scene's cell that is the first of `cells`.
    pub first_cell: IVec2,
    pub cells: Grid<Terrain>,
    /// The solid shapes of the whole map.
    pub shapes: SolidShapes,
    pub doors: Vec<Rect>,
    pub props: Vec<Prop>,
    /// Whether the scene makes a new maze each time.
    pub is_maze: bool,
}

/// What a sketch shows in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Terrain {
    /// The commonest open ground.
    Floor,
    /// Open ground that looks different, such as a path.
    OtherFloor,
    /// Ground that hurts.
    Harmful,
    Pit,
    /// The way to the next floor.
    Stairs,
    /// It stops only feet.
    Low,
    Wall,
}

/// Something with a picture and no side, which the scene or its map placed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Prop {
    pub position: Vec2,
    pub sprite: SpriteId,
    /// The size of its picture, as a factor.
    pub scale: f32,
    /// Whether its picture lies under everything that stands.
    pub is_on_ground: bool,
    /// Whether it is a `doorway`, as the doors and the stairs of the library are.
    pub is_doorway: bool,
}

impl Sketch {
    /// Sketches the district that a position is in, or is nearest to.
    pub(super) fn around(position: Vec2, world: &World, tables: &Tables) -> Sketch {
        let stage = world.stage();
        let scene = &tables[stage.scene];
        let area = district(cell_of(position), stage.walls.size());
        let doors = scene.doors.iter().filter_map(|door| scene.markers.get(&door.value.area).copied());
        Sketch {
            map_size: stage.walls.size(),
            first_cell: cell_of(area.min),
            cells: terrain_of(area, stage, tables),
            shapes: stage.walls.shapes().clone(),
            doors: doors.filter(|&door| overlaps(door, area)).take(MOST_DOORS).collect(),
            props: props_in(area, world, tables),
            is_maze: matches!(scene.layout, Layout::Maze { .. }),
        }
    }

    /// The ground that its cells cover.
    pub(crate) fn area(&self) -> Rect {
        Rect { min: self.first_cell.as_vec2(), max: (self.first_cell + self.cells.size()).as_vec2() }
    }

    /// Whether any of a rectangle is in it.
    pub(crate) fn shows(&self, rect: Rect) -> bool {
        overlaps(rect, self.area())
    }
}

fn overlaps(a: Rect, b: Rect) -> bool {
    a.min.cmple(b.max).all() && b.min.cmple(a.max).all()
}

/// The part of a map that is sketched for a cell. It is the same for all the cells of a district.
fn district(cell: IVec2, map_size: IVec2) -> Rect {
    let columns = district_span(cell.x, map_size.x);
    let rows = district_span(cell.y, map_size.y);
    Rect { min: ivec2(columns.start, rows.start).as_vec2(), max: ivec2(columns.end, rows.end).as_vec2() }
}

fn district_span(coordinate: i32, side: i32) -> std::ops::Range<i32> {
    if side <= LONGEST_WHOLE_SIDE {
        return 0..side;
    }
    let length = DISTRICT_SIDE + 2 * DISTRICT_MARGIN;
    let border = coordinate.clamp(0, side - 1) / DISTRICT_SIDE * DISTRICT_SIDE;
    let start = (border - DISTRICT_MARGIN).clamp(0, side - length);
    start..start + length
}

fn terrain_of(area: Rect, stage: &Stage, tables: &Tables) -> Grid<Terrain> {
    let first_cell = cell_of(area.min);
    let mut cells = Grid::from_fn(cell_of(area.size()), |cell| terrain_at(first_cell + cell, stage, tables));
    let mut floors_by_look: BTreeMap<i32, Vec<IVec2>> = BTreeMap::new();
    for (cell, terrain) in cells.iter() {
        if terrain == Terrain::OtherFloor {
            floors_by_look.entry(look_at(first_cell + cell, stage, tables)).or_default().push(cell);
        }
    }
    for cell in floors_by_look.into_values().max_by_key(Vec::len).into_iter().flatten() {
        cells.set(cell, Terrain::Floor);
    }
    cells
}

/// What is in a cell. All open ground is `OtherFloor`, until the commonest is known.
fn terrain_at(cell: IVec2, stage: &Stage, tables: &Tables) -> Terrain {
    let surface = stage.surface_at(tables, cell);
    match stage.walls.grid().get(cell) {
        Some(Solid::Wall) | None => Terrain::Wall,
        Some(Solid::Low) => Terrain::Low,
        Some(Solid::No) if surface.pit.is_some() => Terrain::Pit,
        Some(Solid::No) if surface.hurts.is_some() => Terrain::Harmful,
        Some(Solid::No) if stage.tiles_at(tables, cell).any(|tile| tile.role == Some(Role::Exit)) => Terrain::Stairs,
        Some(Solid::No) => Terrain::OtherFloor,
    }
}

/// A number that cells share if they look alike: that of their ground, or on a map with pictures that of their tile.
fn look_at(cell: IVec2, stage: &Stage, tables: &Tables) -> i32 {
    if tables[tables[stage.scene].tileset].cell_size_in_pixels.is_some() {
        return stage.tile_number_at(tables, cell);
    }
    let ground = stage.tiles_at(tables, cell).filter_map(|tile| tile.ground).last();
    ground.map_or(-1, |index| index as i32)
}

fn props_in(area: Rect, world: &World, tables: &Tables) -> Vec<Prop> {
    let mut props = Vec::new();
    for figure in world.figures(tables) {
        let actor = figure.actor;
        let is_prop = actor.placement.is_some() && actor.side.is_none() && actor.id != world.hero().id;
        if is_prop && figure.opacity > 0.0 && area.contains(actor.position()) && props.len() < MOST_PROPS {
            props.push(Prop {
                position: actor.position(),
                sprite: figure.look.sprite,
                scale: figure.look.scale,
                is_on_ground: figure.look.layer == Layer::Ground,
                is_doorway: tables[actor.kind].is_doorway,
            });
        }
    }
    props
}
