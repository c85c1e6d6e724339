//! Marking the tiles of a picture as walls.

use crate::project::{EditError, LAST, Project};
use crate::theme;
use eframe::egui::{Painter, Rect};
use wickmoor_analysis::Item;
use wickmoor_quest::tables::Solid;
use wickmoor_syntax::Value;

/// What a maker is told of marking.
pub(crate) const HELP: &str =
    "Click a tile once for a wall, twice for something low that shots pass over, and again for open ground.";

/// What a click makes of a tile.
pub(crate) fn after_click(solid: Solid) -> Solid {
    match solid {
        Solid::No => Solid::Wall,
        Solid::Wall => Solid::Low,
        Solid::Low => Solid::No,
    }
}

fn word_for(solid: Solid) -> &'static str {
    match solid {
        Solid::No => "no",
        Solid::Low => "low",
        Solid::Wall => "wall",
    }
}

/// The line that says how solid one tile is.
pub(crate) fn tile_line(number: i32, solid: Solid) -> String {
    format!("tile {number} \"tile {number}\" solid=\"{}\"", word_for(solid))
}

/// Makes one of a tileset's tiles this solid. It is for use within a change.
pub(super) fn mark(project: &mut Project, tileset: &Item, number: i32, solid: Solid) -> Result<(), EditError> {
    let Some(line) = tileset.children_named("tile").find(|line| line.number("number") == Some(number as f32)) else {
        return project.insert_lines(&tileset.address, LAST, &tile_line(number, solid)).map(drop);
    };
    let says_no_more =
        line.children.is_empty() && line.values.len() == 3 && line.text("name") == Some(&format!("tile {number}"));
    match solid {
        Solid::No if says_no_more => project.remove_line(&line.address),
        Solid::No => project.set_values(&line.address, "solid", &[]),
        _ => project.set_values(&line.address, "solid", &[Value::Text(word_for(solid).to_owned())]),
    }
}

/// Draws a wall with a slanting line and a low thing with a level one, so that they are not told apart by colour alone.
pub(crate) fn draw_mark(painter: &Painter, rect: Rect, solid: Solid) {
    let (colour, line) = match solid {
        Solid::No => return,
        Solid::Wall => (theme::DANGER, [rect.left_bottom(), rect.right_top()]),
        Solid::Low => (theme::GOLD, [rect.left_center(), rect.right_center()]),
    };
    painter.rect_filled(rect, 2.0, colour.gamma_multiply(0.35));
    painter.line_segment(line, (1.5, colour));
}
