//! The way that each arrow takes: from its row, along the gaps between the boxes, to the state that it leads to.
//!
//! Arrows to one state share a lane, and so run together.

use super::figures::{Arrow, Figures, NAME_HEIGHT, WHOLE_CHART};
use super::layout::{LINE_GAP, Place};
use eframe::egui::{Pos2, pos2};

const LANE_COUNT: usize = 4;
const LANE_WIDTH: f32 = 4.5;
/// How far the first lane is from a box.
const LANE_INSET: f32 = 6.0;

/// The corners of an arrow.
pub(super) fn route(figures: &Figures, places: &[Place], arrow: &Arrow) -> Vec<Pos2> {
    let from = &places[arrow.from];
    let to = &places[arrow.to];
    let lane = LANE_INSET + (arrow.to % LANE_COUNT) as f32 * LANE_WIDTH;
    let start = start_of(figures, from, arrow);
    let beside_start = pos2(from.rect.right() + lane, start.y);
    let name_y = to.rect.top() + NAME_HEIGHT / 2.0;
    let are_neighbours = figures.boxes[arrow.from].parent == figures.boxes[arrow.to].parent
        && !figures.boxes[arrow.from].has_line_to_itself()
        && !figures.boxes[arrow.to].has_line_to_itself();
    let lines_apart = (to.line.min - from.line.max).max(from.line.min - to.line.max);
    let under = |place: &Place| place.line.max + lane - 1.0;
    let door_x = to.rect.center().x;
    if arrow.from == arrow.to {
        return vec![start, beside_start, pos2(beside_start.x, name_y), pos2(to.rect.right(), name_y)];
    }
    if are_neighbours && to.line == from.line && arrow.to == arrow.from + 1 {
        let bend_x = from.rect.right() + LANE_INSET + LANE_WIDTH;
        return vec![start, pos2(bend_x, start.y), pos2(bend_x, name_y), pos2(to.rect.left(), name_y)];
    }
    if are_neighbours && lines_apart <= LINE_GAP + 0.5 {
        let is_below = to.line.min > from.line.max;
        let y = under(if is_below { from } else { to });
        let end = pos2(door_x, if is_below { to.rect.top() } else { to.rect.bottom() });
        return vec![start, beside_start, pos2(beside_start.x, y), pos2(door_x, y), end];
    }
    let margin_x = inner_right(figures, places, common_holder(figures, arrow)) + lane;
    let mut corners = vec![start];
    if !from.is_last_in_line {
        corners.extend([beside_start, pos2(beside_start.x, under(from))]);
    }
    corners.push(pos2(margin_x, corners[corners.len() - 1].y));
    if to.is_last_in_line {
        corners.extend([pos2(margin_x, name_y), pos2(to.rect.right(), name_y)]);
    } else {
        corners.extend([pos2(margin_x, under(to)), pos2(door_x, under(to)), pos2(door_x, to.rect.bottom())]);
    }
    corners
}

/// An arrow leaves from the side of its box, level with its row. In a wide box, it leaves from the row's last word.
fn start_of(figures: &Figures, from: &Place, arrow: &Arrow) -> Pos2 {
    match arrow.row.map(|row| from.rows[row]) {
        Some(row) if figures.boxes[arrow.from].has_line_to_itself() => row.right_center() + [6.0, 0.0].into(),
        Some(row) => pos2(from.rect.right(), row.center().y),
        None => pos2(from.rect.right(), from.rect.bottom() - NAME_HEIGHT / 3.0),
    }
}

/// The innermost box that is round both ends of an arrow.
fn common_holder(figures: &Figures, arrow: &Arrow) -> usize {
    let holders = |end: usize| std::iter::successors(figures.boxes[end].parent, |&holder| figures.boxes[holder].parent);
    holders(arrow.from).find(|&holder| holders(arrow.to).any(|other| other == holder)).unwrap_or(WHOLE_CHART)
}

/// Where the margin at the right of a box begins.
fn inner_right(figures: &Figures, places: &[Place], holder: usize) -> f32 {
    let widest =
        figures.boxes[holder].children.iter().map(|&child| places[child].rect.right()).fold(f32::MIN, f32::max);
    widest.max(places[holder].rect.right() - super::layout::COLUMN_GAP)
}
