//! Drawing on the page: shapes and text. What is drawn is also described to screen readers.

use super::fonts::built_in_family;
use super::page_layout::PageLayout;
use super::palette::{CREAM, FAINT, GOLD, INK};
use super::plate::PlateSkin;
use super::screen_layout::ScreenLayout;
use super::scroll::CursorButton;
use super::state::UiState;
use super::text_style::TextStyle;
use crate::input::{Action, ControlNames, Device, MIN_TARGET_SIDE};
use eframe::egui::emath::TSTransform;
use eframe::egui::text::LayoutJob;
use eframe::egui::{
    self, Align, Align2, Color32, FontFamily, FontId, Galley, Painter, Pos2, Rect, Role, Shape, Stroke, StrokeKind, Ui,
    Vec2, pos2,
};
use std::borrow::Cow;
use std::f32::consts::FRAC_PI_4;
use std::sync::Arc;
use wickmoor_quest::tables::Tables;
use wickmoor_translation::{Phrase, Translator, has_unspaced_script, wrap};

/// Longer text is cut, since nobody would scroll through it.
const MAX_LETTERS: usize = 1500;
/// The height of a line, as a share of the text's size.
const LINE_HEIGHT: f32 = 1.32;
/// Text is lowered by this share of its size, which centres it in its line.
const TEXT_DROP: f32 = 0.08;
/// Text wraps at least this much short of the page's width.
const TEXT_PAGE_MARGIN: f32 = 60.0;
const MIN_WRAP_WIDTH: f32 = 20.0;
/// Lines that are broken here stop this share of a letter short, so that egui finds nothing more to break.
const WRAP_SLACK: f32 = 0.25;
/// A pixel font is set at the next whole multiple up, unless the one below is short by no more than this.
const PIXEL_FONT_TOLERANCE: f32 = 0.2;

/// Whether things are being drawn, or only laid out to learn their size.
#[derive(Clone, Copy)]
pub(super) enum Pass {
    Drawing,
    Measuring {
        /// The button that has the cursor, once it has been met.
        cursor: Option<CursorButton>,
    },
}

/// One frame's means of drawing on the page.
pub(crate) struct Canvas<'a> {
    pub(super) ui: &'a Ui,
    pub(super) painter: Painter,
    pub(super) state: &'a mut UiState,
    pub(super) tables: &'a Tables,
    pub(super) translator: &'a Translator,
    /// All that there is to draw on. It shrinks as the text size grows.
    pub(super) page: Rect,
    pub(super) page_to_window: TSTransform,
    page_in_window: Rect,
    pub(super) pass: Pass,
    /// Whether the game has the window to itself, and so may take the keyboard's focus.
    pub(super) owns_window: bool,
    /// The picture that plates are made of, if they are not the game's own.
    pub(super) skin: Option<PlateSkin>,
    quest_font: Option<FontFamily>,
    /// How many things have been described to screen readers, from which each gets its id.
    described_count: usize,
}

impl<'a> Canvas<'a> {
    /// A canvas that fills the window. There is none in a window that is minimised or has no room.
    pub(crate) fn for_whole_window(
        ui: &'a Ui,
        state: &'a mut UiState,
        translator: &'a Translator,
    ) -> Option<Canvas<'a>> {
        let canvas = Canvas::within(ui, ui.ctx().content_rect(), state, translator)?;
        Some(Canvas { owns_window: true, ..canvas })
    }

    /// A canvas in a part of the window, if that has room for one.
    pub(crate) fn within(
        ui: &'a Ui,
        area: Rect,
        state: &'a mut UiState,
        translator: &'a Translator,
    ) -> Option<Canvas<'a>> {
        let tables = translator.tables();
        let layout = ScreenLayout::fit(&tables.style, area, ui.pixels_per_point())?;
        state.begin_frame(layout);
        let page = if state.prompts.device == Device::Touch {
            PageLayout::for_touch(&layout, area, state.text_scale)
        } else {
            PageLayout::on_screen(&layout, state.text_scale)
        };
        let mut canvas = Canvas {
            ui,
            painter: Painter::new(ui.ctx().clone(), ui.layer_id(), page.area_in_window),
            translator,
            tables,
            page: page.page,
            page_in_window: page.area_in_window,
            page_to_window: page.to_window,
            pass: Pass::Drawing,
            owns_window: false,
            skin: None,
            quest_font: state.quest_font.family(ui.ctx(), translator.fonts()),
            described_count: 0,
            state,
        };
        canvas.skin = tables.style.plate.and_then(|picture| canvas.skin_of(picture));
        Some(canvas)
    }

    /// Whether the game is being played by touch.
    pub(crate) fn is_touch(&self) -> bool {
        self.state.prompts.device == Device::Touch
    }

    /// How many times larger things are on the page than they would be on the screen.
    pub(super) fn enlargement(&self) -> f32 {
        self.page_to_window.scaling / self.state.layout.to_window.scaling
    }

    /// A length in the window's points, in units of the page.
    pub(super) fn units(&self, points: f32) -> f32 {
        points / self.page_to_window.scaling
    }

    /// The side of a button that is usually this long, or is longer so that a finger can hit it.
    pub(super) fn target_side(&self, usual: f32) -> f32 {
        if self.is_touch() { usual.max(self.units(MIN_TARGET_SIDE).ceil()) } else { usual }
    }

    /// One of the engine's phrases, in the player's language.
    pub(super) fn phrase(&self, phrase: Phrase) -> &'a str {
        self.translator.phrase(phrase)
    }

    /// The name of one control that does an action.
    pub(super) fn key_cap(&self, action: Action) -> &'a str {
        self.state.prompts.key_cap(action, self.translator)
    }

    /// The name of the control that talks, and goes on through a dialogue. A finger does both by tapping.
    pub(super) fn talk_key_cap(&self) -> &'a str {
        if self.is_touch() { self.phrase(Phrase::Tap) } else { self.key_cap(Action::Talk) }
    }

    /// A text with any `[talk]` and the like spelled out.
    pub(super) fn expand<'t>(&self, text: &'t str) -> Cow<'t, str> {
        ControlNames { prompts: &self.state.prompts, translator: self.translator }.expand(text)
    }

    /// The pixels of the window along one unit of the page.
    pub(super) fn window_pixels_per_unit(&self) -> f32 {
        self.page_to_window.scaling * self.ui.pixels_per_point()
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
            self.shape(Shape::rect_filled(rect, self.rounding(corner_radius), colour));
        }
    }

    /// Draws a line just inside a rectangle with round corners.
    pub(super) fn outline(&self, rect: Rect, corner_radius: f32, line_width: f32, colour: Color32) {
        self.shape(Shape::rect_stroke(
            rect,
            self.rounding(corner_radius),
            Stroke::new(line_width, colour),
            StrokeKind::Inside,
        ));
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
        self.paint_text(text, position, anchor, TextStyle { colour: self.colour_on_plate(style.colour), ..style })
    }

    /// Draws a text with a dark edge, so that it can be read over the world.
    pub(super) fn outlined_text(&mut self, text: &str, centre: Pos2, style: TextStyle) {
        let rect = self.undescribed_outlined_text(text, centre, style);
        self.describe(rect, Role::Label, text);
    }

    /// The same, for a text that screen readers are not told of. Returns where it lies.
    pub(super) fn undescribed_outlined_text(&self, text: &str, centre: Pos2, style: TextStyle) -> Rect {
        let edge_style = TextStyle { colour: INK, ..style };
        let edge_width = 1.0 + style.size / 24.0;
        for eighth_of_turn in 0..8 {
            let offset = Vec2::angled(eighth_of_turn as f32 * FRAC_PI_4) * edge_width;
            self.paint_text(text, centre + offset, Align2::CENTER_CENTER, edge_style);
        }
        self.paint_text(text, centre, Align2::CENTER_CENTER, style)
    }

    /// Tells screen readers what lies in a rectangle, if any of that can be seen.
    pub(super) fn describe(&mut self, rect: Rect, role: Role, label: &str) {
        let Some(rect_in_window) = self.visible_part_in_window(rect) else { return };
        self.described_count += 1;
        let response = self.ui.interact(rect_in_window, egui::Id::unique(self.described_count), egui::Sense::hover());
        response.widget_info(|| egui::WidgetInfo::labeled(role, true, self.expand(label)));
    }

    /// Where a rectangle lies in the window, less what is scrolled out of sight. Nothing is seen while measuring.
    pub(super) fn visible_part_in_window(&self, rect: Rect) -> Option<Rect> {
        if !matches!(self.pass, Pass::Drawing) {
            return None;
        }
        let mut visible = self.page_to_window * rect;
        let clip = self.painter.clip_rect();
        let is_in_scrolling_area = clip != self.page_in_window;
        if is_in_scrolling_area {
            visible = Rect::from_x_y_ranges(visible.x_range(), visible.intersect(clip).y_range());
        }
        visible.is_positive().then_some(visible)
    }

    /// The colour of a text that has this one on the game's own plates. On a picture, all ordinary text is alike.
    pub(super) fn colour_on_plate(&self, usual: Color32) -> Color32 {
        match self.skin {
            Some(skin) if [CREAM, FAINT, GOLD].contains(&usual) => skin.text_colour,
            _ => usual,
        }
    }

    /// The radius that a corner gets. Pixel art has square ones.
    fn rounding(&self, corner_radius: f32) -> f32 {
        if self.tables.style.pixels_per_tile.is_some() { 0.0 } else { corner_radius }
    }

    fn paint_text(&self, text: &str, position: Pos2, anchor: Align2, style: TextStyle) -> Rect {
        let rect = anchor.anchor_size(position, self.measure(text, style));
        let origin = self.page_to_window * pos2(position.x, rect.top() + self.font_size(style) * TEXT_DROP);
        self.paint_in_window(Shape::galley(origin, self.lay_out(text, style, anchor.x()), style.colour));
        rect
    }

    /// The size at which a style's letters are set, with what the quest says of its font.
    fn font_size(&self, style: TextStyle) -> f32 {
        let size = style.size * self.tables.style.font_scale;
        let Some(font_pixels) = self.tables.style.font_pixels else { return size };
        let step = font_pixels as f32 / self.window_pixels_per_unit();
        step * (size / step - PIXEL_FONT_TOLERANCE).ceil().max(1.0)
    }

    /// Draws a shape that is given in the window's units.
    pub(super) fn paint_in_window(&self, shape: Shape) {
        if matches!(self.pass, Pass::Drawing) {
            self.painter.add(shape);
        }
    }

    /// Sets a text in the window's units, so that its letters are sharp at any scale.
    fn lay_out(&self, text: &str, style: TextStyle, align: Align) -> Arc<Galley> {
        let scale = self.page_to_window.scaling;
        let family = self.quest_font.clone().unwrap_or_else(|| built_in_family(style.is_bold));
        let size = self.font_size(style);
        let font = FontId::new(size * scale, family);
        let mut letters: String = self.expand(text).chars().take(MAX_LETTERS).collect();
        let wrap_width = style.wrap_width.min(self.page.width() - TEXT_PAGE_MARGIN).max(MIN_WRAP_WIDTH);
        if has_unspaced_script(&letters) {
            // egui would begin a line with a small kana, and end one with an opening bracket.
            let room = (wrap_width - size * WRAP_SLACK) * scale;
            let width_of = |letter| self.painter.fonts_mut(|fonts| fonts.glyph_width(&font, letter));
            letters = wrap(&letters, room, style.indent * scale, width_of).join("\n");
        }
        let mut job = LayoutJob::simple(letters, font, style.colour, wrap_width * scale);
        job.halign = align;
        for section in &mut job.sections {
            section.format.line_height = Some(size * scale * LINE_HEIGHT);
            section.leading_space = style.indent * scale;
        }
        self.painter.layout_job(job)
    }
}
