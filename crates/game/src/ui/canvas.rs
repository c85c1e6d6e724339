//! Drawing on the page: boxes, type and pictures.

use super::kit::Kit;
use super::{BRASS, INK, SCREEN};
use eframe::egui::emath::TSTransform;
use eframe::egui::text::LayoutJob;
use eframe::egui::{
    self, Align2, Color32, FontFamily, FontId, Galley, Pos2, Rect, Role, Shape, Stroke, Vec2, pos2, vec2,
};
use std::sync::Arc;
use wickmoor_quest::tables::{SpriteId, Tables};
use wickmoor_view::Frame;

/// A window smaller than this share of the screen has nothing drawn in it.
const SMALLEST: f32 = 0.02;
const MAX_PICTURES: usize = 200;
/// Longer text is cut, since nobody would scroll through it.
const MAX_LETTERS: usize = 1500;

#[derive(Clone, Copy)]
pub(super) struct Type {
    pub size: f32,
    pub colour: Color32,
    pub bold: bool,
    /// It wraps at this width, and is centred if it is anchored in the middle.
    pub width: f32,
}

impl Type {
    pub(super) fn plain(size: f32, colour: Color32) -> Type {
        Type { size, colour, bold: false, width: 1200.0 }
    }

    pub(super) fn bold(size: f32, colour: Color32) -> Type {
        Type { bold: true, ..Type::plain(size, colour) }
    }

    pub(super) fn within(self, width: f32) -> Type {
        Type { width, ..self }
    }
}

pub(crate) struct Canvas<'a> {
    pub(super) ui: &'a egui::Ui,
    pub(super) painter: egui::Painter,
    pub(super) kit: &'a mut Kit,
    pub(super) q: &'a Tables,
    /// All that there is to draw on. It shrinks as the text size grows.
    pub(super) page: Rect,
    pub(super) to_window: TSTransform,
    font: Option<FontFamily>,
    /// While things are only being measured: the button that has the cursor, if one has been met.
    pub(super) trial_run: Option<Option<(usize, Rect)>>,
    /// It has the window to itself, and so may take the keyboard's focus.
    pub(super) is_alone: bool,
    /// Things named for screen readers so far.
    named: usize,
}

impl<'a> Canvas<'a> {
    /// `None` in a window that is minimised or has no room.
    pub(crate) fn new(ui: &'a egui::Ui, kit: &'a mut Kit, q: &'a Tables) -> Option<Canvas<'a>> {
        Some(Canvas { is_alone: true, ..Canvas::within(ui, ui.ctx().content_rect(), kit, q)? })
    }

    pub(crate) fn within(ui: &'a egui::Ui, window: Rect, kit: &'a mut Kit, q: &'a Tables) -> Option<Canvas<'a>> {
        let scale = Some((window.size() / SCREEN.size()).min_elem()).filter(|&scale| scale >= SMALLEST)?;
        kit.to_window = TSTransform::new((window.center() - SCREEN.center() * scale).round(), scale);
        kit.choices.clear();
        kit.scroll.is_by_keys = false;
        if kit.pictures.len() > MAX_PICTURES {
            kit.pictures.clear();
        }
        let painter = egui::Painter::new(ui.ctx().clone(), ui.layer_id(), kit.to_window * SCREEN);
        let (page, to_window) = (SCREEN / kit.text_size, kit.to_window * TSTransform::from_scaling(kit.text_size));
        let font = kit.own_font(ui.ctx(), q);
        Some(Canvas { ui, painter, kit, q, page, to_window, font, trial_run: None, is_alone: false, named: 0 })
    }

    /// `frame` is given the page's width in pixels.
    pub(super) fn world(&self, frame: impl FnOnce(f32) -> Frame) {
        let page = self.to_window * self.page;
        self.painter.add(frame(page.width() * self.ui.pixels_per_point()).into_shape(page));
    }

    pub(super) fn faded(&mut self, opacity: f32, draw: impl FnOnce(&mut Self)) {
        let before = self.painter.opacity();
        if opacity > 0.0 {
            self.painter.multiply_opacity(opacity.min(1.0));
            draw(self);
            self.painter.set_opacity(before);
        }
    }

    fn paint(&self, shape: Shape) {
        self.painter.extend(self.trial_run.is_none().then_some(shape));
    }

    /// Any shape but type, in page units.
    pub(super) fn shape(&self, shape: impl Into<Shape>) {
        let mut shape = shape.into();
        shape.transform(self.to_window);
        self.paint(shape);
    }

    pub(super) fn fill(&self, rect: Rect, round: f32, colour: Color32) {
        if colour != Color32::TRANSPARENT {
            self.shape(Shape::rect_filled(rect, round, colour));
        }
    }

    pub(super) fn outline(&self, rect: Rect, round: f32, width: f32, colour: Color32) {
        self.shape(Shape::rect_stroke(rect, round, Stroke::new(width, colour), egui::StrokeKind::Inside));
    }

    /// A dark box with a brass rim.
    pub(super) fn plate(&mut self, rect: Rect) {
        self.outline(rect.translate(vec2(0.0, 3.0)), 12.0, 4.0, Color32::from_black_alpha(70));
        self.fill(rect, 12.0, INK.gamma_multiply(0.97));
        self.outline(rect, 12.0, 2.5, BRASS);
        self.name(rect, Role::Group, "");
    }

    fn galley(&self, text: &str, style: Type, align: egui::Align) -> Arc<Galley> {
        let (scale, usual) =
            (self.to_window.scaling, || FontFamily::Name(if style.bold { "bold" } else { "plain" }.into()));
        let font = FontId::new(style.size * scale, self.font.clone().unwrap_or_else(usual));
        let (text, width) = (self.kit.prompts.spelled(text), style.width.min(self.page.width() - 60.0).max(20.0));
        let mut job = LayoutJob::simple(text.chars().take(MAX_LETTERS).collect(), font, style.colour, width * scale);
        job.halign = align;
        job.sections.iter_mut().for_each(|section| section.format.line_height = Some(style.size * scale * 1.32));
        self.painter.layout_job(job)
    }

    pub(super) fn measure(&self, text: &str, style: Type) -> Vec2 {
        if text.is_empty() {
            Vec2::ZERO
        } else {
            self.galley(text, style, egui::Align::Min).size() / self.to_window.scaling
        }
    }

    /// As `text`, unnamed.
    pub(super) fn letter(&self, text: &str, at: Pos2, anchor: Align2, style: Type) -> Rect {
        let rect = anchor.anchor_size(at, self.measure(text, style));
        let top = self.to_window * pos2(at.x, rect.top() + style.size * 0.08);
        self.paint(Shape::galley(top, self.galley(text, style, anchor.x()), style.colour));
        rect
    }

    /// Where this lies in the window, less what is scrolled out of sight.
    pub(super) fn in_sight(&self, rect: Rect) -> Option<Rect> {
        let (rect, clip) = (self.to_window * rect, self.painter.clip_rect());
        let seen = if clip == self.to_window * self.page {
            rect
        } else {
            Rect::from_x_y_ranges(rect.x_range(), rect.intersect(clip).y_range())
        };
        (self.trial_run.is_none() && seen.is_positive()).then_some(seen)
    }

    pub(super) fn name(&mut self, rect: Rect, role: Role, label: &str) {
        if let Some(rect) = self.in_sight(rect) {
            self.named += 1;
            let response = self.ui.interact(rect, egui::Id::unique(self.named), egui::Sense::hover());
            response.widget_info(|| egui::WidgetInfo::labeled(role, true, self.kit.prompts.spelled(label)));
        }
    }

    pub(super) fn text(&mut self, text: &str, at: Pos2, anchor: Align2, style: Type) -> Rect {
        let rect = self.letter(text, at, anchor, style);
        self.name(rect, Role::Label, text);
        rect
    }

    /// With an ink edge, to read over the world.
    pub(super) fn inked(&mut self, text: &str, at: Pos2, style: Type) {
        for n in 0..8 {
            let offset = Vec2::angled(n as f32 * std::f32::consts::FRAC_PI_4) * (1.0 + style.size / 24.0);
            self.letter(text, at + offset, Align2::CENTER_CENTER, Type { colour: INK, ..style });
        }
        self.text(text, at, Align2::CENTER_CENTER, style);
    }

    /// `side` is its longer side at rest, and `swell` a passing change of size.
    pub(super) fn picture(&mut self, sprite: SpriteId, middle: Pos2, side: f32, swell: f32, tint: Color32) {
        let pixels = (side * self.to_window.scaling * self.ui.pixels_per_point() * 1.5 / 16.0).ceil() * 16.0;
        let load = || {
            Some(self.ui.ctx().load_texture("", wickmoor_view::picture(&self.q[sprite], pixels)?, Default::default()))
        };
        if let Some(texture) = self.kit.pictures.entry((sprite, pixels as u32)).or_insert_with(load) {
            let (id, size) =
                (texture.id(), texture.resolution_vec2() / texture.resolution_vec2().max_elem() * side * swell);
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            self.paint(Shape::image(id, self.to_window * Rect::from_center_size(middle, size), whole, tint));
        }
    }
}
