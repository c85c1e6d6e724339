//! Drawing on the page: boxes, text and pictures. What is drawn is also described to screen readers.

use super::fonts::built_in_family;
use super::geometry::SCREEN;
use super::palette::{BRASS, INK};
use super::scroll::CursorButton;
use super::state::UiState;
use super::text_style::TextStyle;
use eframe::egui::emath::TSTransform;
use eframe::egui::text::LayoutJob;
use eframe::egui::{
    self, Align, Align2, Color32, FontFamily, FontId, Galley, Painter, Pos2, Rect, Role, Shape, Stroke, StrokeKind, Ui,
    Vec2, pos2, vec2,
};
use std::f32::consts::FRAC_PI_4;
use std::sync::Arc;
use wickmoor_quest::tables::{SpriteId, Tables};

/// The radius of a plate's corners.
pub(super) const PLATE_RADIUS: f32 = 12.0;
/// The width of a plate's rim.
pub(super) const PLATE_RIM_WIDTH: f32 = 2.5;

/// A window smaller than this share of the screen has nothing drawn in it.
const MIN_SCREEN_SCALE: f32 = 0.02;
/// Longer text is cut, since nobody would scroll through it.
const MAX_LETTERS: usize = 1500;
/// The height of a line, as a share of the text's size.
const LINE_HEIGHT: f32 = 1.32;
/// Text is lowered by this share of its size, which centres it in its line.
const TEXT_DROP: f32 = 0.08;
/// Text wraps at least this much short of the page's width.
const TEXT_PAGE_MARGIN: f32 = 60.0;
const MIN_WRAP_WIDTH: f32 = 20.0;
/// A picture has this many more pixels than it is shown with, so that it stays sharp when it is enlarged.
const PICTURE_OVERSAMPLING: f32 = 1.5;
/// Pictures are made in steps of this many pixels, so that resizing the window seldom makes new ones.
const PICTURE_SIZE_STEP: f32 = 16.0;

/// Whether things are being drawn, or only laid out to learn their size.
#[derive(Clone, Copy)]
pub(super) enum Pass {
    Drawing,
    Measuring {
        /// The button that has the cursor, once it has been met.
        cursor: Option<CursorButton>,
    },
}

/// A square on the page in which a picture is centred.
#[derive(Clone, Copy)]
pub(super) struct PictureBox {
    pub centre: Pos2,
    /// The picture's longer side at rest.
    pub side: f32,
    /// A passing change of size, for which no new texture is made.
    pub scale: f32,
}

impl PictureBox {
    /// A box at rest.
    pub(super) fn new(centre: Pos2, side: f32) -> PictureBox {
        PictureBox { centre, side, scale: 1.0 }
    }

    /// The same box, for a moment this many times larger.
    pub(super) fn scaled(self, scale: f32) -> PictureBox {
        PictureBox { scale, ..self }
    }
}

/// One frame's means of drawing on the page.
pub(crate) struct Canvas<'a> {
    pub(super) ui: &'a Ui,
    pub(super) painter: Painter,
    pub(super) state: &'a mut UiState,
    pub(super) tables: &'a Tables,
    /// All that there is to draw on. It shrinks as the text size grows.
    pub(super) page: Rect,
    pub(super) page_to_window: TSTransform,
    pub(super) pass: Pass,
    /// Whether the game has the window to itself, and so may take the keyboard's focus.
    pub(super) owns_window: bool,
    quest_font: Option<FontFamily>,
    /// How many things have been described to screen readers, from which each gets its id.
    described_count: usize,
}

impl<'a> Canvas<'a> {
    /// A canvas that fills the window. There is none in a window that is minimised or has no room.
    pub(crate) fn for_whole_window(ui: &'a Ui, state: &'a mut UiState, tables: &'a Tables) -> Option<Canvas<'a>> {
        let canvas = Canvas::within(ui, ui.ctx().content_rect(), state, tables)?;
        Some(Canvas { owns_window: true, ..canvas })
    }

    /// A canvas in a part of the window, if that has room for one.
    pub(crate) fn within(ui: &'a Ui, area: Rect, state: &'a mut UiState, tables: &'a Tables) -> Option<Canvas<'a>> {
        let scale = (area.size() / SCREEN.size()).min_elem();
        if scale.is_nan() || scale < MIN_SCREEN_SCALE {
            return None;
        }
        let screen_to_window = TSTransform::new((area.center() - SCREEN.center() * scale).round(), scale);
        state.begin_frame(screen_to_window);
        Some(Canvas {
            ui,
            painter: Painter::new(ui.ctx().clone(), ui.layer_id(), screen_to_window * SCREEN),
            tables,
            page: SCREEN / state.text_scale,
            page_to_window: screen_to_window * TSTransform::from_scaling(state.text_scale),
            pass: Pass::Drawing,
            owns_window: false,
            quest_font: state.quest_font.family(ui.ctx(), tables),
            described_count: 0,
            state,
        })
    }

    /// Runs `draw` with everything this opaque. With no opacity it is not run at all.
    pub(super) fn with_opacity(&mut self, opacity: f32, draw: impl FnOnce(&mut Self)) {
        if opacity > 0.0 {
            let before = self.painter.opacity();
            self.painter.multiply_opacity(opacity.min(1.0));
            draw(self);
            self.painter.set_opacity(before);
        }
    }

    /// Draws any shape but text, given in page units.
    pub(super) fn shape(&self, shape: impl Into<Shape>) {
        let mut shape = shape.into();
        shape.transform(self.page_to_window);
        self.paint_in_window(shape);
    }

    /// Fills a rectangle with round corners.
    pub(super) fn fill(&self, rect: Rect, corner_radius: f32, colour: Color32) {
        if colour != Color32::TRANSPARENT {
            self.shape(Shape::rect_filled(rect, corner_radius, colour));
        }
    }

    /// Draws a line just inside a rectangle with round corners.
    pub(super) fn outline(&self, rect: Rect, corner_radius: f32, line_width: f32, colour: Color32) {
        self.shape(Shape::rect_stroke(rect, corner_radius, Stroke::new(line_width, colour), StrokeKind::Inside));
    }

    /// Draws a plate: the dark box with a brass rim that most things stand on.
    pub(super) fn plate(&mut self, rect: Rect) {
        let shadow = rect.translate(vec2(0.0, 3.0));
        self.outline(shadow, PLATE_RADIUS, 4.0, Color32::from_black_alpha(70));
        self.fill(rect, PLATE_RADIUS, INK.gamma_multiply(0.97));
        self.outline(rect, PLATE_RADIUS, PLATE_RIM_WIDTH, BRASS);
        self.describe(rect, Role::Group, "");
    }

    /// The room that a text takes. An empty one takes none.
    pub(super) fn measure(&self, text: &str, style: TextStyle) -> Vec2 {
        if text.is_empty() {
            return Vec2::ZERO;
        }
        self.lay_out(text, style, Align::Min).size() / self.page_to_window.scaling
    }

    /// Draws a text, with any `[talk]` and the like spelled out. Returns where it lies.
    pub(super) fn text(&mut self, text: &str, position: Pos2, anchor: Align2, style: TextStyle) -> Rect {
        let rect = self.undescribed_text(text, position, anchor, style);
        self.describe(rect, Role::Label, text);
        rect
    }

    /// Draws a text that screen readers are not told of. Returns where it lies.
    pub(super) fn undescribed_text(&self, text: &str, position: Pos2, anchor: Align2, style: TextStyle) -> Rect {
        let rect = anchor.anchor_size(position, self.measure(text, style));
        let origin = self.page_to_window * pos2(position.x, rect.top() + style.size * TEXT_DROP);
        self.paint_in_window(Shape::galley(origin, self.lay_out(text, style, anchor.x()), style.colour));
        rect
    }

    /// Draws a text with a dark edge, so that it can be read over the world.
    pub(super) fn outlined_text(&mut self, text: &str, centre: Pos2, style: TextStyle) {
        let edge_style = TextStyle { colour: INK, ..style };
        let edge_width = 1.0 + style.size / 24.0;
        for eighth_of_turn in 0..8 {
            let offset = Vec2::angled(eighth_of_turn as f32 * FRAC_PI_4) * edge_width;
            self.undescribed_text(text, centre + offset, Align2::CENTER_CENTER, edge_style);
        }
        self.text(text, centre, Align2::CENTER_CENTER, style);
    }

    /// Draws a sprite as a still picture.
    pub(super) fn picture(&mut self, sprite: SpriteId, place: PictureBox, tint: Color32) {
        let shown_pixels = place.side * self.page_to_window.scaling * self.ui.pixels_per_point();
        let side_in_pixels = (shown_pixels * PICTURE_OVERSAMPLING / PICTURE_SIZE_STEP).ceil() * PICTURE_SIZE_STEP;
        let Some(texture) = self.state.picture(self.ui.ctx(), self.tables, sprite, side_in_pixels) else { return };
        let texture_id = texture.id();
        let resolution = texture.resolution_vec2();
        let size = resolution / resolution.max_elem() * place.side * place.scale;
        let rect = self.page_to_window * Rect::from_center_size(place.centre, size);
        let whole_texture = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        self.paint_in_window(Shape::image(texture_id, rect, whole_texture, tint));
    }

    /// Tells screen readers what lies in a rectangle, if any of that can be seen.
    pub(super) fn describe(&mut self, rect: Rect, role: Role, label: &str) {
        let Some(rect_in_window) = self.visible_part_in_window(rect) else { return };
        self.described_count += 1;
        let response = self.ui.interact(rect_in_window, egui::Id::unique(self.described_count), egui::Sense::hover());
        response.widget_info(|| egui::WidgetInfo::labeled(role, true, self.state.prompts.expand(label)));
    }

    /// Where a rectangle lies in the window, less what is scrolled out of sight. Nothing is seen while measuring.
    pub(super) fn visible_part_in_window(&self, rect: Rect) -> Option<Rect> {
        if !matches!(self.pass, Pass::Drawing) {
            return None;
        }
        let mut visible = self.page_to_window * rect;
        let clip = self.painter.clip_rect();
        let is_in_scrolling_area = clip != self.page_to_window * self.page;
        if is_in_scrolling_area {
            visible = Rect::from_x_y_ranges(visible.x_range(), visible.intersect(clip).y_range());
        }
        visible.is_positive().then_some(visible)
    }

    fn paint_in_window(&self, shape: Shape) {
        if matches!(self.pass, Pass::Drawing) {
            self.painter.add(shape);
        }
    }

    /// Sets a text in the window's units, so that its letters are sharp at any scale.
    fn lay_out(&self, text: &str, style: TextStyle, align: Align) -> Arc<Galley> {
        let scale = self.page_to_window.scaling;
        let family = self.quest_font.clone().unwrap_or_else(|| built_in_family(style.is_bold));
        let font = FontId::new(style.size * scale, family);
        let letters = self.state.prompts.expand(text).chars().take(MAX_LETTERS).collect();
        let wrap_width = style.wrap_width.min(self.page.width() - TEXT_PAGE_MARGIN).max(MIN_WRAP_WIDTH);
        let mut job = LayoutJob::simple(letters, font, style.colour, wrap_width * scale);
        job.halign = align;
        for section in &mut job.sections {
            section.format.line_height = Some(style.size * scale * LINE_HEIGHT);
        }
        self.painter.layout_job(job)
    }
}
