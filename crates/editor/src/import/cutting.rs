//! Cutting a picture into equal cells by eye: the fields for the cut, and the picture with the cut drawn on it.

use crate::thumbnails::fit_inside;
use crate::{theme, widgets};
use eframe::egui::{self, Color32, DragValue, Painter, Pos2, Rect, Response, Sense, StrokeKind, TextureHandle, Ui};
use glam::{UVec2, Vec2, uvec2};

const MAX_CELL_SIDE: u32 = 1024;
const MAX_CELLS_EACH_WAY: u32 = 256;
const CHEQUER: Color32 = Color32::from_gray(96);

/// How a picture is cut. Lengths are its own pixels.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cut {
    pub picture_size: UVec2,
    pub cell_size: UVec2,
    pub margin: u32,
    pub gap: u32,
}

impl Cut {
    pub(super) fn new(picture_size: UVec2, cell_size: UVec2) -> Cut {
        Cut { picture_size, cell_size: cell_size.clamp(UVec2::ONE, UVec2::splat(MAX_CELL_SIDE)), margin: 0, gap: 0 }
    }

    /// The columns and rows of whole cells.
    pub(super) fn count(self) -> UVec2 {
        let room = (self.picture_size + self.gap).saturating_sub(UVec2::splat(self.margin));
        (room / (self.cell_size + self.gap)).min(UVec2::splat(MAX_CELLS_EACH_WAY))
    }

    /// The cut's size, margin and gap, as the fields of a line.
    pub(super) fn as_fields(self) -> String {
        let mut fields = format!("width={} height={}", self.cell_size.x, self.cell_size.y);
        for (name, pixels) in [("margin", self.margin), ("gap", self.gap)].into_iter().filter(|&(_, pixels)| pixels > 0)
        {
            fields += &format!(" {name}={pixels}");
        }
        fields
    }

    /// Shows the fields. A count and a size each set the other.
    pub(super) fn show_fields(&mut self, ui: &mut Ui) {
        let mut count = self.count();
        egui::Grid::new("cut").show(ui, |ui| {
            for (axis, count_name, size_name) in [(0, "Columns", "Width"), (1, "Rows", "Height")] {
                if number_field(ui, count_name, &mut count[axis], 1..=MAX_CELLS_EACH_WAY) {
                    let room = (self.picture_size[axis] + self.gap).saturating_sub(2 * self.margin);
                    self.cell_size[axis] = (room / count[axis]).saturating_sub(self.gap).clamp(1, MAX_CELL_SIDE);
                }
                number_field(ui, size_name, &mut self.cell_size[axis], 1..=MAX_CELL_SIDE);
                ui.end_row();
            }
            number_field(ui, "Margin", &mut self.margin, 0..=MAX_CELL_SIDE);
            number_field(ui, "Gap", &mut self.gap, 0..=MAX_CELL_SIDE);
            ui.end_row();
        });
    }
}

/// Returns whether the number was changed.
fn number_field(ui: &mut Ui, name: &str, number: &mut u32, range: std::ops::RangeInclusive<u32>) -> bool {
    ui.weak(name);
    let field = ui.add(DragValue::new(number).range(range).speed(0.1).clamp_existing_to_range(false));
    if field.lost_focus() {
        // Enter ends the typing, and is not meant for the dialog.
        widgets::consume_key(ui, Default::default(), egui::Key::Enter);
    }
    field.accessible_name(format!("{name} of the cut")).changed()
}

/// A picture as it is shown in this frame, with its cut.
pub(super) struct CutPicture {
    cut: Cut,
    rect: Rect,
    pub painter: Painter,
    pub response: Response,
}

impl CutPicture {
    /// Shows a picture as large as fits in `room`, and outlines each cell.
    pub(super) fn show(ui: &mut Ui, texture: &TextureHandle, cut: Cut, room: egui::Vec2) -> CutPicture {
        let (bounds, _) = ui.allocate_exact_size(room, Sense::hover());
        let rect = fit_inside(egui::vec2(cut.picture_size.x as f32, cut.picture_size.y as f32), bounds);
        let response = ui.interact(rect, egui::Id::unique("cut picture"), Sense::click_and_drag());
        widgets::name_area(&response, "The picture");
        let painter = ui.painter_at(bounds);
        painter.rect_filled(rect, 0.0, CHEQUER);
        painter.image(texture.id(), rect, widgets::WHOLE_TEXTURE, Color32::WHITE);
        let shown = CutPicture { cut, rect, painter, response };
        let count = cut.count();
        let outline = |rect| shown.painter.rect_stroke(rect, 0.0, (1.0, theme::SKY), StrokeKind::Middle);
        for column in 0..count.x.min(count.y * MAX_CELLS_EACH_WAY) {
            outline(shown.cell_rect(uvec2(column, 0)).union(shown.cell_rect(uvec2(column, count.y - 1))));
        }
        for row in 0..count.y.min(count.x * MAX_CELLS_EACH_WAY) {
            outline(shown.cell_rect(uvec2(0, row)).union(shown.cell_rect(uvec2(count.x - 1, row))));
        }
        shown
    }

    fn points_per_pixel(&self) -> f32 {
        self.rect.width() / self.cut.picture_size.x as f32
    }

    pub(super) fn cell_rect(&self, cell: UVec2) -> Rect {
        let to_points = |pixels: UVec2| egui::vec2(pixels.x as f32, pixels.y as f32) * self.points_per_pixel();
        let corner = cell * (self.cut.cell_size + self.cut.gap) + self.cut.margin;
        Rect::from_min_size(self.rect.min + to_points(corner), to_points(self.cut.cell_size))
    }

    /// The cell that is nearest to a point.
    pub(super) fn cell_at(&self, point: Pos2) -> UVec2 {
        let pixel = Vec2::new(point.x - self.rect.left(), point.y - self.rect.top()) / self.points_per_pixel();
        let cell = (pixel - self.cut.margin as f32) / (self.cut.cell_size + self.cut.gap).as_vec2();
        cell.as_uvec2().min(self.cut.count().saturating_sub(UVec2::ONE))
    }
}
