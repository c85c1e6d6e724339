//! Drawing a shape of any form, whether it is hollow, dented or crosses itself.

use super::camera::Camera;
use eframe::egui::{Color32, Mesh, Painter, Pos2, Shape, Stroke, pos2};
use wickmoor_tilemap::geometry::Outline;

/// A shape with more corners than this is not filled, since that takes time for each pair of them.
const MAX_FILLED_CORNERS: usize = 256;

/// Draws an outline where it lies on the map, and fills it if it is an area.
pub(super) fn draw_outline(painter: &Painter, camera: &Camera, outline: &Outline, fill: Color32, stroke: Stroke) {
    let points: Vec<Pos2> = outline.points().iter().map(|&point| camera.map_to_window(point)).collect();
    if !outline.is_closed() {
        painter.add(Shape::line(points, Stroke { width: stroke.width * 2.0, ..stroke }));
        return;
    }
    if fill != Color32::TRANSPARENT && points.len() <= MAX_FILLED_CORNERS {
        painter.add(Shape::mesh(filling(&points, fill)));
    }
    painter.add(Shape::closed_line(points, stroke));
}

/// Where a side of a polygon meets the top and the bottom of a level band.
#[derive(Clone, Copy)]
struct Crossing {
    top_x: f32,
    bottom_x: f32,
}

/// The inside of a polygon, cut into level bands at its corners. egui itself fills only convex ones.
fn filling(points: &[Pos2], colour: Color32) -> Mesh {
    let mut heights: Vec<f32> = points.iter().map(|point| point.y).collect();
    heights.sort_by(f32::total_cmp);
    heights.dedup();
    let mut mesh = Mesh::default();
    for &[top, bottom] in heights.array_windows() {
        for &[left, right] in crossings(points, top, bottom).as_chunks().0 {
            let first = mesh.vertices.len() as u32;
            for corner in [
                pos2(left.top_x, top),
                pos2(right.top_x, top),
                pos2(right.bottom_x, bottom),
                pos2(left.bottom_x, bottom),
            ] {
                mesh.colored_vertex(corner, colour);
            }
            mesh.add_triangle(first, first + 1, first + 2);
            mesh.add_triangle(first, first + 2, first + 3);
        }
    }
    mesh
}

/// The sides that cross a band, from left to right. The inside lies between the first two, the next two, and so on.
fn crossings(points: &[Pos2], top: f32, bottom: f32) -> Vec<Crossing> {
    let mut crossings = Vec::new();
    for (from, to) in points.iter().zip(points.iter().cycle().skip(1)) {
        if from.y.min(to.y) <= top && from.y.max(to.y) >= bottom {
            let x_at = |y: f32| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
            crossings.push(Crossing { top_x: x_at(top), bottom_x: x_at(bottom) });
        }
    }
    crossings.sort_by(|a, b| (a.top_x + a.bottom_x).total_cmp(&(b.top_x + b.bottom_x)));
    crossings
}
