//! Making a door between two scenes, both ways, with a place to arrive beside each.
//!
//! A door is put where it can be walked to and seen: in a gap that is cut through the wall round the map or, where that
//! cannot be done, on the open ground nearest to there.

use super::new_things::insertion_index;
use super::scene_maps::SceneMaps;
use super::tile_heights::TallWalls;
use crate::project::{EditError, Project};
use crate::state::EditorState;
use glam::{IVec2, Vec2, vec2};
use wickmoor_analysis::free_name;
use wickmoor_quest::tables::{Footprint, Layout, Scene, SceneId, Solid, Tables, Walkable};
use wickmoor_syntax::quote;
use wickmoor_tilemap::{DIRECTIONS, EMPTY, Grid, cell_at};

/// The thickest wall that a gap is cut through, in tiles.
const MAX_WALL_THICKNESS: i32 = 4;
/// A door that has no gap in the wall counts as this many tiles further from where it is wanted.
const COST_OF_NO_GAP: f32 = 30.0;
/// Nothing that is there already may be nearer to a door, or to its place to arrive, than this many tiles.
const CLEARANCE: f32 = 1.4;

/// One end of a door that is asked for.
#[derive(Clone, Copy)]
pub(crate) struct DoorEnd {
    pub scene: SceneId,
    /// The point of its map that the door should be near, as a share of the map's size each way.
    pub near: Vec2,
}

/// Where one end of a door goes.
struct Site {
    door: IVec2,
    arrival: IVec2,
    /// The cells of the wall that are opened, which take the tiles of `arrival`.
    gap: Vec<IVec2>,
}

/// The names of one end's markers.
struct Names {
    door: String,
    arrival: String,
}

/// Adds the doors, as one step.
pub(crate) fn join_scenes(editor: &mut EditorState, ends: [DoorEnd; 2]) {
    let Some(quest) = editor.quest.clone() else { return };
    let tables = quest.tables();
    let scenes = ends.map(|end| &tables[end.scene]);
    let names = [0, 1].map(|end| names_in(tables, scenes[end], &scenes[1 - end].name));
    let tall_walls = scenes.map(|scene| TallWalls::of(editor, &tables[scene.tileset]));
    let added = editor.change("adding a door", |project| {
        for (end, other) in [(0, 1), (1, 0)] {
            let site = cut_site(project, tables, ends[end], &tall_walls[end])?;
            let lines = [
                format!("marker {} {} {} width=1 height=1", quote(&names[end].door), site.door.x, site.door.y),
                format!("marker {} {}.5 {}.5", quote(&names[end].arrival), site.arrival.x, site.arrival.y),
                format!(
                    "door {} to={} at={}",
                    quote(&names[end].door),
                    quote(&scenes[other].name),
                    quote(&names[other].arrival)
                ),
            ];
            let outlines = project.outlines();
            let scene = outlines.named("scene", &scenes[end].name).ok_or(EditError::LineGone)?;
            project.insert_lines(&scene.address, insertion_index(scene, "marker"), &lines.join("\n"))?;
        }
        Ok(())
    });
    if added.is_some() {
        editor
            .show_message(format!("There is now a door between {} and {}, both ways.", scenes[0].name, scenes[1].name));
    }
}

fn names_in(tables: &Tables, scene: &Scene, other: &str) -> Names {
    let is_taken = |name: &str| tables.marker_named(name).is_some_and(|marker| scene.markers.contains_key(&marker));
    let other = other.replace(|letter: char| !letter.is_alphanumeric(), "-");
    Names { door: free_name(&format!("to-{other}"), is_taken), arrival: free_name(&format!("from-{other}"), is_taken) }
}

/// Finds the site for one end, and opens its gap.
fn cut_site(project: &mut Project, tables: &Tables, end: DoorEnd, tall_walls: &TallWalls) -> Result<Site, EditError> {
    let scene = &tables[end.scene];
    let is_level = tables.scenes.iter().filter(|other| other.declared_as == scene.declared_as).count() > 1;
    if is_level || !matches!(scene.layout, Layout::Layers(_)) {
        return Err(EditError::NoPlaceForDoor(scene.name.clone()));
    }
    let mut maps = SceneMaps::default();
    maps.refresh(project, &scene.declared_as, 0, Some(scene));
    let ground = Surroundings::of(tables, end.scene, maps.read_only_file().is_none());
    let site = ground.best_site(end.near * scene.layout.size().as_vec2());
    let site = site.ok_or_else(|| EditError::NoRoomForDoor(scene.name.clone()))?;
    if !site.gap.is_empty() {
        for layer in &mut maps.layers {
            for &cell in &site.gap {
                layer.set(cell, layer.get(site.arrival).unwrap_or(EMPTY));
                tall_walls.lower_in_front_of(layer, cell);
            }
        }
        maps.write(project)?;
    }
    Ok(site)
}

/// What decides where a door can go in one scene.
struct Surroundings<'a> {
    tables: &'a Tables,
    scene: &'a Scene,
    /// It is unknown on a very large map.
    walkable: Option<Walkable>,
    /// Where things, markers and doors are.
    taken: Vec<Vec2>,
    can_cut: bool,
}

impl<'a> Surroundings<'a> {
    fn of(tables: &'a Tables, id: SceneId, can_cut: bool) -> Surroundings<'a> {
        let scene = &tables[id];
        let start = scene.hero_at.and_then(|marker| scene.region(marker));
        let start = start.map_or((scene.layout.size() / 2).as_vec2() + 0.5, |region| region.middle());
        let walkable = Walkable::of_scene(tables, scene, Footprint::of(&tables[scene.hero], scene.turns), &[start]);
        let mut taken: Vec<Vec2> = scene.markers.values().map(|area| area.middle()).collect();
        taken.extend(scene.placed.iter().map(|placed| placed.value.position));
        Surroundings { tables, scene, walkable, taken, can_cut }
    }

    fn layers(&self) -> &[Grid<i32>] {
        if let Layout::Layers(layers) = &self.scene.layout { layers } else { &[] }
    }

    fn is_on_map(&self, cell: IVec2) -> bool {
        cell.min_element() >= 0 && cell.cmplt(self.scene.layout.size()).all()
    }

    fn is_wall(&self, cell: IVec2) -> bool {
        self.scene.solid(self.tables, self.layers(), cell) != Solid::No
    }

    /// Whether the hero can walk to a cell and stand there, with nothing coming of it.
    fn is_plain_ground(&self, cell: IVec2) -> bool {
        let middle = cell.as_vec2() + 0.5;
        self.is_on_map(cell)
            && !self.scene.ground(self.tables).is_solid_at(middle)
            && self.scene.surface(self.tables, self.layers(), cell) == Default::default()
            && self.walkable.as_ref().is_none_or(|walkable| walkable.may_hold(middle))
    }

    /// Whether a cell has no thing near it, is in no door, and is under no building.
    fn is_clear(&self, cell: IVec2) -> bool {
        let middle = cell.as_vec2() + 0.5;
        let is_blocked = self.scene.placed.iter().any(|placed| {
            let block = super::things::block_of(&self.tables[placed.value.kind]);
            block.is_some_and(|size| wickmoor_sim::area_blocked(placed.value.position, size).distance(middle) < 1.0)
        });
        let is_in_door = self.scene.doors.iter().any(|door| self.scene.is_inside(door.value.area, middle));
        !is_blocked && !is_in_door && self.taken.iter().all(|place| place.distance(middle) > CLEARANCE)
    }

    /// The site that leads out of the map from some ground, in one direction.
    fn site_from(&self, inside: IVec2, step: IVec2) -> Option<Site> {
        let beyond = (1..=MAX_WALL_THICKNESS + 1).map(|distance| inside + step * distance);
        let gap: Vec<IVec2> = beyond.take_while(|&cell| self.is_on_map(cell)).collect();
        let is_outer_wall = gap.len() as i32 <= MAX_WALL_THICKNESS && gap.iter().all(|&cell| self.is_wall(cell));
        // A gap with open ground at its side could let the hero into a part of the map that was shut.
        let has_walls_beside = |cell: &IVec2| self.is_wall(cell + step.perp()) && self.is_wall(cell - step.perp());
        if let Some(&door) = gap.last().filter(|_| self.can_cut && is_outer_wall && gap.iter().all(has_walls_beside)) {
            // The cell in front of the gap is left free, for a gate.
            let arrival = Some(inside - step).filter(|&cell| self.is_plain_ground(cell))?;
            return Some(Site { door, arrival, gap });
        }
        let is_at_end = !self.is_plain_ground(inside + step);
        let has_room = self.is_plain_ground(inside - step) && self.is_plain_ground(inside - step * 2);
        (is_at_end && has_room).then(|| Site { door: inside, arrival: inside - step * 2, gap: Vec::new() })
    }

    fn best_site(&self, wanted: Vec2) -> Option<Site> {
        let size = self.scene.layout.size();
        let mut sites = Vec::new();
        for (cell, _) in self.layers().first()?.iter().filter(|&(cell, _)| self.is_plain_ground(cell)) {
            sites.extend(DIRECTIONS[..4].iter().filter_map(|&step| self.site_from(cell, step)));
        }
        let cost = |site: &Site| {
            let is_on_border = site.door.min_element() == 0 || site.door.cmpeq(size - 1).any();
            let distance = site.door.as_vec2().distance(cell_at(wanted.min(size.as_vec2() - vec2(0.5, 0.5))).as_vec2());
            distance + if is_on_border { 0.0 } else { COST_OF_NO_GAP }
        };
        sites.sort_by(|first, second| cost(first).total_cmp(&cost(second)));
        sites.into_iter().find(|site| self.is_clear(site.door) && self.is_clear(site.arrival))
    }
}
