//! The lines that give a tile a surface, and the check that a scene in turns has only those that work there.

use super::compiler::Compiler;
use crate::diagnostic::Code;
use crate::extends::Declaration;
use crate::line::Line;
use crate::tables::{Belt, Direction, GroundDamage, Layout, Pit, Scene, Surface, Tables};
use crate::words::{scene, tile};
use glam::IVec2;
use std::collections::BTreeSet;

/// What a fall costs, unless the pit says otherwise or leads somewhere.
const USUAL_PIT_DAMAGE: f32 = 1.0;

impl Compiler<'_> {
    /// The surface that some of a tile's lines describe, if any of them does.
    pub(super) fn surface(&mut self, lines: &[Line]) -> Option<Surface> {
        let mut surface = Surface::default();
        for line in lines.iter().filter_map(tile::Any::of) {
            match line {
                tile::Any::Hurts(hurts) => {
                    surface.hurts = Some(GroundDamage { points: hurts.points(), interval_seconds: hurts.every() });
                }
                tile::Any::Slows(slows) => surface.speed_share = Some(slows.share()),
                tile::Any::Slides(slides) => surface.slide_seconds = Some(slides.time()),
                tile::Any::Carries(carries) => {
                    surface.belt = Some(Belt { step: step_of(carries.way()), speed: carries.speed() });
                }
                tile::Any::Pit(pit) => surface.pit = Some(self.pit(pit)),
                tile::Any::Ledge(ledge) => surface.ledge = Some(step_of(ledge.way())),
                tile::Any::Stand(_) => {}
            }
        }
        (surface != Surface::default()).then_some(surface)
    }

    fn pit(&mut self, line: tile::Pit) -> Pit {
        if line.to().is_given() {
            return Pit { damage: line.damage().unwrap_or(0.0), to: Some(self.destination(line.to(), line.at())) };
        }
        if line.at().is_given() {
            let message = "`at=` says where the hero lands in another scene; name that scene with `to=`";
            self.faults.error(line.at().span(), Code::MISSING_VALUE, message);
        }
        Pit { damage: line.damage().unwrap_or(USUAL_PIT_DAMAGE), to: None }
    }

    /// Reports each scene in turns whose ground has a rule that needs real time.
    pub(super) fn check_surfaces_in_turns(&mut self, declarations: &[Declaration]) {
        for (compiled, declaration) in self.tables.scenes.iter().zip(declarations) {
            let Some(turns) = declaration.line.find::<scene::Turns>() else { continue };
            if let Some(word) = surfaces_of(&self.tables, compiled).iter().find_map(real_time_word) {
                let message = format!(
                    "this scene has ground that `{word}`, which needs real time; take that ground or `turns` out of it"
                );
                self.faults.error(turns.span, Code::MISPLACED_WORD, message);
            }
        }
    }
}

fn step_of(direction: Direction) -> IVec2 {
    match direction {
        Direction::Up => IVec2::NEG_Y,
        Direction::Left => IVec2::NEG_X,
        Direction::Right => IVec2::X,
        // The vocabulary offers no diagonals.
        _ => IVec2::Y,
    }
}

/// The word of a surface that does not work in turns, if it has one.
pub(super) fn real_time_word(surface: &Surface) -> Option<&'static str> {
    if surface.speed_share.is_some() {
        Some("slows")
    } else if surface.slide_seconds.is_some() {
        Some("slides")
    } else if surface.belt.is_some() {
        Some("carries")
    } else {
        None
    }
}

/// The surfaces that a scene has as it begins.
pub(super) fn surfaces_of(tables: &Tables, scene: &Scene) -> Vec<Surface> {
    if !scene.has_surfaces {
        return Vec::new();
    }
    let numbers = tile_numbers(&scene.layout);
    let of_tiles = numbers.into_iter().filter_map(|number| tables[scene.tileset].tile(number)?.surface);
    of_tiles.chain(scene.surfaces.all().copied()).collect()
}

/// The tile numbers that a layout uses.
pub(super) fn tile_numbers(layout: &Layout) -> BTreeSet<i32> {
    if let Layout::Maze { wall, floor, .. } = layout {
        return [*wall, *floor].into();
    }
    let runs = layout.grids().flat_map(|grid| grid.rows()).flat_map(|row| row.chunk_by(i32::eq));
    runs.map(|run| run[0]).collect()
}
