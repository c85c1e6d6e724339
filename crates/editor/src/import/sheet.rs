//! How a sheet is laid out: which way its directions run, and which frames each pose shows.

use super::cutting::{Cut, CutPicture};
use crate::{theme, widgets};
use eframe::egui::{Align2, Button, ComboBox, FontId, StrokeKind, Ui, vec2};
use glam::{UVec2, Vec2Swizzles, uvec2};
use wickmoor_quest::tables::{Lanes, Pose};
use wickmoor_syntax::quote;

const DIRECTIONS: [&str; 8] = ["down", "left", "right", "up", "down-left", "down-right", "up-left", "up-right"];
/// Sheets with a column for each direction mostly have them in this order.
const COLUMN_DIRECTIONS: [&str; 4] = ["down", "up", "left", "right"];

/// The frames of one pose: from one cell to another.
#[derive(Clone, Copy)]
struct Run {
    pose: Pose,
    first: UVec2,
    last: UVec2,
}

/// The layout that has been chosen.
pub(super) struct SheetLayout {
    /// What has one direction each, if anything does.
    lanes: Option<Lanes>,
    directions: Vec<&'static str>,
    runs: Vec<Run>,
    /// The pose that a drag over the picture gives its frames to.
    pose_in_hand: Pose,
}

impl SheetLayout {
    /// The likeliest layout for so many columns and rows.
    pub(super) fn guess(count: UVec2) -> SheetLayout {
        let mut layout =
            SheetLayout { lanes: None, directions: Vec::new(), runs: Vec::new(), pose_in_hand: Pose::Move };
        if count.y >= 4 && count.y.is_multiple_of(4) {
            layout.set_lanes(Some(Lanes::Rows), count);
        } else if count.x == 4 && count.y > 1 {
            layout.set_lanes(Some(Lanes::Columns), count);
        }
        layout
    }

    fn set_lanes(&mut self, lanes: Option<Lanes>, count: UVec2) {
        self.lanes = lanes;
        self.runs.clear();
        self.directions = if lanes == Some(Lanes::Columns) { COLUMN_DIRECTIONS.into() } else { DIRECTIONS[..4].into() };
        self.directions.truncate(self.along(count).y.max(1) as usize);
    }

    /// Turns a column and a row into a place along a lane and the number of the lane, or back.
    fn along(&self, cell: UVec2) -> UVec2 {
        if self.lanes == Some(Lanes::Columns) { cell.yx() } else { cell }
    }

    /// The lane of the first direction among those that a lane goes with.
    fn first_lane(&self, lane: u32) -> u32 {
        lane - lane % self.directions.len().max(1) as u32
    }

    /// The sprite's declaration.
    pub(super) fn declaration(&self, name: &str, cut: Cut) -> String {
        let lane_word = if self.lanes == Some(Lanes::Columns) { "column" } else { "row" };
        let mut text = format!("sprite {} {{\n    sheet {}", quote(name), cut.as_fields());
        if self.lanes.is_some() {
            text += &format!(" {lane_word}s={}", quote(&self.directions.join(" ")));
        }
        for run in &self.runs {
            let [first, last] = [run.first, run.last].map(|cell| self.number_of(cell, cut.count()) + 1);
            text += &format!("\n    frames {} {first}", quote(run.pose.name()));
            if last > first {
                text += &format!(" to={last}");
            }
            let first_lane = self.first_lane(self.along(run.first).y);
            if self.lanes.is_some() && first_lane > 0 {
                text += &format!(" {lane_word}={}", first_lane + 1);
            }
        }
        text + "\n}"
    }

    /// A cell's number as a `frames` line counts it, from 0.
    fn number_of(&self, cell: UVec2, count: UVec2) -> u32 {
        if self.lanes.is_some() { self.along(cell).x } else { cell.y * count.x + cell.x }
    }

    /// Shows the choice of directions, and of the pose in hand.
    pub(super) fn show_fields(&mut self, ui: &mut Ui, count: UVec2) {
        ui.horizontal(|ui| {
            ui.weak("Directions");
            for (lanes, label) in
                [(None, "None"), (Some(Lanes::Rows), "A row each"), (Some(Lanes::Columns), "A column each")]
            {
                if ui.radio(self.lanes == lanes, label).clicked() {
                    self.set_lanes(lanes, count);
                }
            }
        });
        if self.lanes.is_some() {
            ui.horizontal_wrapped(|ui| self.show_directions(ui, count));
        }
        ui.horizontal_wrapped(|ui| {
            ui.weak("Pose");
            for pose in Pose::ALL {
                ui.selectable_value(&mut self.pose_in_hand, pose, pose.name())
                    .accessible_name(format!("Pose {}", pose.name()));
            }
            let has_run = self.runs.iter().any(|run| run.pose == self.pose_in_hand);
            let button = ui.add_enabled(has_run, Button::new("Unmark"));
            if button.on_hover_text("Take this pose's frames away").clicked() {
                self.runs.retain(|run| run.pose != self.pose_in_hand);
            }
        });
        widgets::note(
            ui,
            "Choose a pose, and drag over its frames in the picture. With none marked, all the frames are a walk.",
        );
    }

    fn show_directions(&mut self, ui: &mut Ui, count: UVec2) {
        for index in 0..self.directions.len() {
            let list = ComboBox::from_id_salt(("direction", index)).width(60.0).selected_text(self.directions[index]);
            let list = list.show_ui(ui, |ui| {
                for direction in DIRECTIONS {
                    if ui.selectable_label(self.directions[index] == direction, direction).clicked() {
                        // Two lanes cannot show one direction, so they change places.
                        match self.directions.iter().position(|&other| other == direction) {
                            Some(other) => self.directions.swap(index, other),
                            None => self.directions[index] = direction,
                        }
                    }
                }
            });
            list.response.accessible_name(format!("Direction {}", index + 1));
        }
        let unused = DIRECTIONS.into_iter().find(|direction| !self.directions.contains(direction));
        let has_room = (self.directions.len() as u32) < self.along(count).y;
        if widgets::icon_button(ui, "+", "One more direction", has_room) {
            self.directions.extend(unused);
        }
        if widgets::icon_button(ui, "−", "One direction fewer", self.directions.len() > 1) {
            self.directions.pop();
        }
    }

    /// Takes a drag over the picture as the frames of the pose in hand, and marks each pose's frames there.
    pub(super) fn mark(&mut self, ui: &Ui, picture: &CutPicture, count: UVec2) {
        let pointer = picture.response.interact_pointer_pos();
        let origin = ui.input(|input| input.pointer.press_origin()).or(pointer.filter(|_| picture.response.clicked()));
        if let Some((origin, pointer)) = origin.zip(pointer) {
            let mut ends = [origin, pointer].map(|point| picture.cell_at(point));
            if self.lanes.is_some() {
                ends[1] = self.along(uvec2(self.along(ends[1]).x, self.along(ends[0]).y));
            }
            ends.sort_by_key(|&cell| self.number_of(cell, count));
            self.runs.retain(|run| run.pose != self.pose_in_hand);
            self.runs.push(Run { pose: self.pose_in_hand, first: ends[0], last: ends[1] });
        }
        for cell in (0..count.y).flat_map(|y| (0..count.x).map(move |x| uvec2(x, y))) {
            if let Some(run) = self.runs.iter().rfind(|run| self.shows(run, cell, count)) {
                let colour = if run.pose == self.pose_in_hand { theme::GOLD } else { theme::LIVE };
                let rect = picture.cell_rect(cell);
                picture.painter.rect_stroke(rect.shrink(1.0), 0.0, (2.0, colour), StrokeKind::Inside);
                picture.painter.text(
                    rect.min + vec2(4.0, 3.0),
                    Align2::LEFT_TOP,
                    run.pose.name(),
                    FontId::proportional(10.0),
                    colour,
                );
            }
        }
    }

    fn shows(&self, run: &Run, cell: UVec2, count: UVec2) -> bool {
        let is_in_lanes =
            self.lanes.is_none() || self.first_lane(self.along(cell).y) == self.first_lane(self.along(run.first).y);
        is_in_lanes
            && (self.number_of(run.first, count)..=self.number_of(run.last, count))
                .contains(&self.number_of(cell, count))
    }
}
