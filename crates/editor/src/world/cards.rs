//! Drawing a scene's card, and the arrows between cards.

use crate::map::picture_of_layers;
use crate::thumbnails::fit_inside;
use crate::{theme, widgets};
use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, Color32, Context, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, TextureHandle, TextureOptions,
    vec2,
};
use glam::Vec2;
use wickmoor_quest::tables::{Layout, Scene, Tables};

const NAME_HEIGHT: f32 = 19.0;
const MAX_PICTURE_SIDE: usize = 128;

/// What is wrong with a scene.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trouble {
    /// No chain of doors leads to it.
    CutOff,
    /// The prover has found no way to it.
    Unreached,
    DeadEnd,
}

impl Trouble {
    pub(super) fn words(self) -> &'static str {
        match self {
            Trouble::CutOff => "No door leads here",
            Trouble::Unreached => "No player can reach it",
            Trouble::DeadEnd => "A player can get stuck",
        }
    }
}

/// One scene, as it is shown.
pub(super) struct Card<'a> {
    pub scene: &'a Scene,
    pub rect: Rect,
    pub is_start: bool,
    pub is_marked: bool,
    pub trouble: Option<Trouble>,
}

/// A small picture of a scene's map. A maze has none.
pub(super) fn load_picture(context: &Context, tables: &Tables, scene: &Scene) -> Option<TextureHandle> {
    let layers = match &scene.layout {
        Layout::Layers(layers) => layers,
        Layout::Floors(floors) => floors.first()?,
        Layout::Maze { .. } => return None,
    };
    let size = layers.first()?.size();
    let step = (size.max_element() as usize).div_ceil(MAX_PICTURE_SIDE).max(1);
    let image = picture_of_layers(tables, &tables[scene.tileset], layers.iter(), size, step);
    Some(context.load_texture("scene", image, TextureOptions::NEAREST))
}

impl Card<'_> {
    /// Where its map is drawn.
    pub(super) fn map_rect(&self) -> Rect {
        let size = self.scene.layout.size().max(glam::IVec2::ONE).as_vec2();
        fit_inside(vec2(size.x, size.y), self.rect.with_min_y(self.rect.top() + NAME_HEIGHT).shrink(4.0))
    }

    pub(super) fn draw(&self, painter: &Painter, picture: Option<&TextureHandle>) {
        let border = match self.trouble {
            _ if self.is_marked => theme::GOLD,
            Some(_) => theme::DANGER,
            None => theme::LINE,
        };
        painter.rect(self.rect, 7.0, theme::CARD, (2.0, border), StrokeKind::Inside);
        let is_dim = matches!(self.trouble, Some(Trouble::CutOff | Trouble::Unreached));
        if let Some(picture) = picture {
            let tint = if is_dim { Color32::from_gray(110) } else { Color32::WHITE };
            painter.image(picture.id(), self.map_rect(), widgets::WHOLE_TEXTURE, tint);
        }
        for door in self.scene.doors.iter().filter_map(|door| self.scene.region(door.value.area)) {
            painter.circle(self.point_of(door.middle()), 3.5, theme::LIVE, (1.0, theme::INK));
        }
        let name = format!("{}{}", if self.is_start { "★ " } else { "" }, self.scene.name);
        self.write(painter, &name, self.rect.top() + 3.0, 12.5, theme::CREAM);
        if let Some(trouble) = self.trouble {
            self.write(painter, trouble.words(), self.rect.center().y, 11.0, theme::GOLD);
        }
    }

    fn point_of(&self, position_in_tiles: Vec2) -> Pos2 {
        let share = (position_in_tiles / self.scene.layout.size().as_vec2()).clamp(Vec2::ZERO, Vec2::ONE);
        self.map_rect().lerp_inside(vec2(share.x, share.y))
    }

    fn write(&self, painter: &Painter, text: &str, top: f32, font_size: f32, colour: Color32) {
        let mut job =
            LayoutJob::simple(text.to_owned(), FontId::proportional(font_size), colour, self.rect.width() - 10.0);
        job.halign = Align::Center;
        job.wrap.max_rows = if top < self.rect.top() + NAME_HEIGHT { 1 } else { 2 };
        let galley = painter.layout_job(job);
        let position = Pos2::new(self.rect.center().x, top);
        painter.rect_filled(galley.rect.translate(position.to_vec2()).expand(1.0), 3.0, theme::CARD);
        painter.galley(position, galley, colour);
    }
}

/// Draws an arrow from one card to another. Between two of one column, it goes round their right sides.
pub(super) fn draw_way(painter: &Painter, from: Rect, to: Rect, colour: Color32) {
    let across = to.center().x - from.center().x;
    let (start, end, reach) = if across.abs() < 1.0 {
        let reach = from.width() * 0.25;
        (from.right_center() + vec2(0.0, 8.0), to.right_center() + vec2(0.0, 8.0), [reach, reach])
    } else {
        let [start, end] = if across > 0.0 {
            [from.right_center(), to.left_center()]
        } else {
            [from.left_center(), to.right_center()]
        };
        let reach = from.width() * 0.18 * across.signum();
        (start, end, [reach, -reach])
    };
    let points = [start, start + vec2(reach[0], 0.0), end + vec2(reach[1], 0.0), end];
    let stroke = Stroke::new(1.8, colour);
    painter.add(eframe::egui::epaint::CubicBezierShape::from_points_stroke(
        points,
        false,
        Color32::TRANSPARENT,
        stroke,
    ));
    let back = vec2(8.0 * reach[1].signum(), 0.0);
    painter.add(Shape::convex_polygon(
        vec![end, end + back + vec2(0.0, 4.5), end + back - vec2(0.0, 4.5)],
        colour,
        Stroke::NONE,
    ));
}
