//! Drawing on the page: boxes, type, pictures and buttons.

use super::{BRASS, CREAM, FAINT, GOLD, INK, PAGE, WELL};
use eframe::egui::emath::TSTransform;
use eframe::egui::text::LayoutJob;
use eframe::egui::{
    self, Align2, Color32, FontFamily, FontId, Galley, Pos2, Rect, Role, Shape, Stroke, Vec2, pos2, vec2,
};
use std::collections::HashMap;
use std::sync::Arc;
use wickmoor_quest::tables::{Medal, SpriteId, Tables};
use wickmoor_view::{Frame, TILE};

/// A window smaller than this share of the page has nothing drawn in it.
const SMALLEST: f32 = 0.02;
const MAX_PICTURES: usize = 200;
/// Longer text is cut, since it could never fit.
const MAX_LETTERS: usize = 1500;

/// What the page keeps from frame to frame.
#[derive(Default)]
pub(crate) struct Kit {
    pictures: HashMap<(SpriteId, u32), Option<egui::TextureHandle>>,
    /// From the page to the window.
    to_window: TSTransform,
    /// Where each button was last drawn, on the page.
    choices: Vec<(usize, Rect)>,
}

/// The game's type, which goes by the names `plain` and `bold`.
pub fn fonts() -> egui::FontDefinitions {
    let mut fonts = egui::FontDefinitions::empty();
    for (name, data) in [("plain", dejavu::serif::regular()), ("bold", dejavu::serif::bold())] {
        fonts.font_data.insert(name.into(), Arc::new(egui::FontData::from_static(data)));
        fonts.families.insert(FontFamily::Name(name.into()), vec![name.into()]);
    }
    fonts
        .families
        .extend([FontFamily::Proportional, FontFamily::Monospace].map(|family| (family, vec!["plain".into()])));
    fonts
}

impl Kit {
    pub(crate) fn new(ctx: &egui::Context) -> Kit {
        ctx.set_fonts(fonts());
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        Kit::default()
    }

    /// Readies a window for drawing worlds and pages.
    pub(crate) fn install(context: &eframe::CreationContext) -> Result<Kit, String> {
        wickmoor_view::install(context.wgpu_render_state.as_ref().ok_or("there is no graphics adapter")?);
        Ok(Kit::new(&context.egui_ctx))
    }

    /// Call when the quest is exchanged for an edit of it.
    pub(crate) fn reload(&mut self, old: &Tables, new: &Tables) {
        if old.sprites != new.sprites {
            self.pictures.clear();
        }
    }

    /// Where in the window a point is that lies this many tiles from the middle.
    pub(crate) fn in_window(&self, tiles: glam::Vec2) -> Pos2 {
        self.to_window * (PAGE.center() + vec2(tiles.x, tiles.y) * TILE)
    }

    pub(crate) fn on_page(&self, pointer: Pos2) -> Pos2 {
        self.to_window.inverse() * pointer
    }

    fn under(&self, pointer: Pos2) -> Option<(usize, Rect)> {
        self.choices.iter().copied().find(|(_, rect)| rect.contains(self.on_page(pointer)))
    }

    pub(crate) fn choice_at(&self, pointer: Pos2) -> Option<usize> {
        self.under(pointer).map(|(n, _)| n)
    }

    /// -1 or 1 on the arrows at a button's right end, and otherwise 0.
    pub(crate) fn arrow_at(&self, pointer: Pos2) -> i8 {
        match self.under(pointer).map(|(_, rect)| rect.right() - self.on_page(pointer).x) {
            Some(..45.0) => 1,
            Some(..110.0) => -1,
            _ => 0,
        }
    }

    /// So that a double click does not land on a page that has not been drawn yet.
    pub(crate) fn forget_choices(&mut self) {
        self.choices.clear();
    }

    pub(crate) fn tiles_from_middle(&self, pointer: Pos2) -> glam::Vec2 {
        let offset = (PAGE.clamp(self.on_page(pointer)) - PAGE.center()) / TILE;
        glam::vec2(offset.x, offset.y)
    }
}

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
    ui: &'a egui::Ui,
    painter: egui::Painter,
    kit: &'a mut Kit,
    pub(super) q: &'a Tables,
    scale: f32,
    /// Things named for screen readers so far.
    named: usize,
}

impl<'a> Canvas<'a> {
    /// `None` in a window that is minimised or has no room.
    pub(crate) fn new(ui: &'a egui::Ui, kit: &'a mut Kit, q: &'a Tables) -> Option<Canvas<'a>> {
        Canvas::within(ui, ui.ctx().content_rect(), kit, q)
    }

    pub(crate) fn within(ui: &'a egui::Ui, window: Rect, kit: &'a mut Kit, q: &'a Tables) -> Option<Canvas<'a>> {
        let scale = Some((window.size() / PAGE.size()).min_elem()).filter(|&scale| scale >= SMALLEST)?;
        kit.to_window = TSTransform::new((window.center() - PAGE.center() * scale).round(), scale);
        kit.choices.clear();
        if kit.pictures.len() > MAX_PICTURES {
            kit.pictures.clear();
        }
        let painter = egui::Painter::new(ui.ctx().clone(), ui.layer_id(), kit.to_window * PAGE);
        Some(Canvas { ui, painter, kit, q, scale, named: 0 })
    }

    /// `frame` is given the page's width in pixels.
    pub(super) fn world(&self, frame: impl FnOnce(f32) -> Frame) {
        let page = self.kit.to_window * PAGE;
        self.painter.add(frame(page.width() * self.ui.pixels_per_point()).into_shape(page));
    }

    /// Buttons drawn so far are only to be looked at.
    pub(super) fn forget_choices(&mut self) {
        self.kit.forget_choices();
    }

    pub(super) fn faded(&mut self, opacity: f32, draw: impl FnOnce(&mut Self)) {
        let before = self.painter.opacity();
        if opacity > 0.0 {
            self.painter.multiply_opacity(opacity);
            draw(self);
            self.painter.set_opacity(before);
        }
    }

    /// Any shape but type, in page units.
    pub(super) fn shape(&self, shape: impl Into<Shape>) {
        let mut shape = shape.into();
        shape.transform(self.kit.to_window);
        self.painter.add(shape);
    }

    pub(super) fn fill(&self, rect: Rect, round: f32, colour: Color32) {
        self.shape(Shape::rect_filled(rect, round, colour));
    }

    pub(super) fn outline(&self, rect: Rect, round: f32, width: f32, colour: Color32) {
        self.shape(Shape::rect_stroke(rect, round, Stroke::new(width, colour), egui::StrokeKind::Inside));
    }

    /// A dark box with a brass rim.
    pub(super) fn plate(&self, rect: Rect) {
        self.fill(rect.translate(vec2(0.0, 3.0)), 12.0, Color32::from_black_alpha(70));
        self.fill(rect, 12.0, INK.gamma_multiply(0.97));
        self.outline(rect, 12.0, 2.5, BRASS);
    }

    fn galley(&self, text: &str, style: Type, align: egui::Align) -> Arc<Galley> {
        let font =
            FontId::new(style.size * self.scale, FontFamily::Name(if style.bold { "bold" } else { "plain" }.into()));
        let mut job =
            LayoutJob::simple(text.chars().take(MAX_LETTERS).collect(), font, style.colour, style.width * self.scale);
        job.halign = align;
        job.sections.iter_mut().for_each(|section| section.format.line_height = Some(style.size * self.scale * 1.32));
        self.painter.layout_job(job)
    }

    pub(super) fn measure(&self, text: &str, style: Type) -> Vec2 {
        self.galley(text, style, egui::Align::Min).size() / self.scale
    }

    fn letter(&self, text: &str, at: Pos2, anchor: Align2, style: Type) -> Rect {
        let galley = self.galley(text, style, anchor.x());
        let rect = anchor.anchor_size(at, galley.size() / self.scale);
        self.painter.galley(self.kit.to_window * pos2(at.x, rect.top() + style.size * 0.08), galley, style.colour);
        rect
    }

    fn name(&mut self, rect: Rect, role: Role, enabled: bool, label: &str) {
        self.named += 1;
        let response = self.ui.interact(self.kit.to_window * rect, egui::Id::unique(self.named), egui::Sense::hover());
        response.widget_info(|| egui::WidgetInfo::labeled(role, enabled, label));
    }

    pub(super) fn text(&mut self, text: &str, at: Pos2, anchor: Align2, style: Type) -> Rect {
        let rect = self.letter(text, at, anchor, style);
        self.name(rect, Role::Label, true, text);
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
        let pixels = (side * self.scale * self.ui.pixels_per_point() * 1.5 / 16.0).ceil() * 16.0;
        let load = || {
            Some(self.ui.ctx().load_texture("", wickmoor_view::picture(&self.q[sprite], pixels)?, Default::default()))
        };
        if let Some(texture) = self.kit.pictures.entry((sprite, pixels as u32)).or_insert_with(load) {
            let size = texture.resolution_vec2() / texture.resolution_vec2().max_elem() * side * swell;
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            self.painter.image(texture.id(), self.kit.to_window * Rect::from_center_size(middle, size), whole, tint);
        }
    }

    /// The quest's `medal-gold` and so on, or else a plain disc.
    pub(super) fn medal(&mut self, medal: Medal, middle: Pos2, side: f32, swell: f32, won: bool) {
        let tint = if won { Color32::WHITE } else { Color32::from_rgba_unmultiplied(120, 110, 150, 130) };
        let metal = [Color32::from_rgb(200, 125, 70), Color32::from_rgb(205, 212, 225), GOLD][medal as usize - 1];
        match self.q.sprite_named(&format!("medal-{}", medal.name())) {
            Some(sprite) => self.picture(sprite, middle, side, swell, tint),
            None => self.shape(Shape::circle_filled(middle, side * swell * 0.4, if won { metal } else { WELL })),
        }
    }

    /// A key's name on a key cap, which ends at `right`.
    pub(super) fn key_cap(&mut self, keys: &str, right: Pos2) {
        let style = Type::bold(16.0, INK);
        let width = (self.measure(keys, style).x + 18.0).max(28.0);
        let cap = Align2::RIGHT_CENTER.anchor_size(right, vec2(width, 27.0));
        self.fill(cap.expand(1.5).translate(vec2(0.0, 1.0)), 8.0, INK);
        self.fill(cap, 7.0, CREAM);
        self.text(keys, cap.center(), Align2::CENTER_CENTER, style);
    }

    /// Choice `n` of a menu or a panel. `chosen` is `None` if it is greyed out.
    pub(super) fn button(&mut self, n: usize, rect: Rect, (label, detail): (&str, &str), chosen: Option<bool>) {
        let (ground, ink, aside) = match chosen {
            Some(true) => (GOLD, INK, INK),
            Some(false) => (WELL, CREAM, FAINT),
            None => (WELL.gamma_multiply(0.5), FAINT.gamma_multiply(0.55), FAINT.gamma_multiply(0.55)),
        };
        self.fill(rect, 10.0, ground);
        let size = (rect.height() * 0.46).min(21.0);
        let style =
            Type::bold(size * ((rect.width() - 24.0) / self.measure(label, Type::bold(size, ink)).x).min(1.0), ink);
        if detail.is_empty() {
            self.letter(label, rect.center(), Align2::CENTER_CENTER, style);
        } else {
            self.letter(label, rect.left_center() + vec2(20.0, 0.0), Align2::LEFT_CENTER, style);
            self.text(detail, rect.right_center() - vec2(20.0, 0.0), Align2::RIGHT_CENTER, Type::plain(18.0, aside));
        }
        self.name(rect, Role::Button, chosen.is_some(), label);
        self.kit.choices.push((n, rect));
    }
}
