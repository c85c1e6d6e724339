//! Whether a scene's harmful ground could ever stop the hero.
//!
//! Counting the damage makes a situation of each step in each pool, and makes every stat matter. So that is done only
//! where some pool is too wide to cross.

use super::nature::has_surface;
use super::role::Role;
use glam::IVec2;
use rustc_hash::FxHashSet;
use wickmoor_quest::tables::{Expr, Layout, Scene, Stat, Surface, Tables};
use wickmoor_tilemap::{DIRECTIONS, Grid};

/// What a scene's ground does to the hero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum GroundHarm {
    #[default]
    None,
    /// It is lived through, as the blows of the scene's foes are.
    Mild,
    /// It may kill a hero who goes straight across.
    Severe,
}

pub(super) fn ground_harm(tables: &Tables, scene: &Scene, roles: &[Role]) -> GroundHarm {
    if !has_surface(tables, scene, |surface| surface.hurts.is_some()) {
        return GroundHarm::None;
    }
    // With no foe, the ground may be a player's only way to get hurt on purpose.
    let has_foes = roles.iter().any(|role| role.is_foe);
    if has_foes && can_cross_every_pool(tables, scene) == Some(true) { GroundHarm::Mild } else { GroundHarm::Severe }
}

/// Whether a new hero in full health could walk each pool from end to end, if that can be told beforehand.
fn can_cross_every_pool(tables: &Tables, scene: &Scene) -> Option<bool> {
    let Layout::Layers(layers) = &scene.layout else { return None };
    let surface_of = |&tile: &i32| tables[scene.tileset].tile(tile).and_then(|tile| tile.surface);
    let may_spread = scene.repainting.tiles.values().filter_map(surface_of).any(|surface| surface.hurts.is_some());
    if scene.turns || may_spread {
        return None;
    }
    let stats = &tables[scene.hero].stats;
    let health = first_value(tables, &stats[Stat::MaxHealth])? as f32;
    let speed = first_value(tables, &stats[Stat::Speed])? as f32;
    let surfaces = Grid::from_fn(scene.layout.size(), |cell| scene.surface(tables, layers, cell));
    let mut seen = FxHashSet::default();
    for (cell, surface) in surfaces.iter() {
        if surface.hurts.is_some() && seen.insert(cell) && worst_damage(&surfaces, cell, speed, &mut seen) >= health {
            return Some(false);
        }
    }
    Some(true)
}

/// The most that a walk across the pool of a cell could cost. It adds the pool's cells to `seen`.
fn worst_damage(surfaces: &Grid<Surface>, start: IVec2, speed: f32, seen: &mut FxHashSet<IVec2>) -> f32 {
    let mut cells = vec![(start, 0)];
    let mut worst_blow: f32 = 0.0;
    let mut worst_per_tile: f32 = 0.0;
    let mut next = 0;
    while let Some(&(cell, steps)) = cells.get(next) {
        next += 1;
        let surface = surfaces.get(cell).unwrap_or_default();
        let Some(hurts) = surface.hurts else { continue };
        if surface.belt.is_some() || surface.is_slippery() {
            return f32::INFINITY;
        }
        let seconds_per_tile = 1.0 / (speed * surface.speed_share.unwrap_or(1.0));
        worst_blow = worst_blow.max(hurts.points);
        worst_per_tile = worst_per_tile.max(hurts.points / hurts.interval_seconds * seconds_per_tile);
        for neighbour in DIRECTIONS.map(|step| cell + step) {
            if surfaces.get(neighbour).is_some_and(|other| other.hurts.is_some()) && seen.insert(neighbour) {
                cells.push((neighbour, steps + 1));
            }
        }
    }
    // No two cells are further apart than twice the furthest is from the start.
    let radius = cells.last().map_or(0, |&(_, steps)| steps);
    let longest_walk = (2 * radius + 1).min(cells.len());
    worst_blow + worst_per_tile * longest_walk as f32
}

/// An expression's value in a new game, if it goes by nothing but the save.
fn first_value(tables: &Tables, expr: &Expr) -> Option<f64> {
    match expr {
        Expr::Number(number) => Some(*number),
        Expr::Medal(_) => Some(0.0),
        Expr::Global(id) if tables[*id].saved => Some(tables[*id].start),
        Expr::Owned(id) => Some(tables[*id].start.into()),
        Expr::Unary { operator, operand } => operator.apply(first_value(tables, operand)?),
        Expr::Binary { operator, left, right } => {
            operator.apply(first_value(tables, left)?, first_value(tables, right)?)
        }
        _ => None,
    }
}
