//! How a piece of text is set.

use eframe::egui::Color32;

/// Text that is given no width wraps at this one.
const DEFAULT_WRAP_WIDTH: f32 = 1200.0;

/// The size, colour, weight and width of a piece of text, in page units.
#[derive(Clone, Copy)]
pub(super) struct TextStyle {
    pub size: f32,
    pub colour: Color32,
    pub is_bold: bool,
    pub wrap_width: f32,
    /// How far in its first line begins.
    pub indent: f32,
}

impl TextStyle {
    /// A style of the usual weight.
    pub(super) const fn plain(size: f32, colour: Color32) -> TextStyle {
        TextStyle { size, colour, is_bold: false, wrap_width: DEFAULT_WRAP_WIDTH, indent: 0.0 }
    }

    /// A bold style.
    pub(super) const fn bold(size: f32, colour: Color32) -> TextStyle {
        TextStyle { is_bold: true, ..TextStyle::plain(size, colour) }
    }

    /// The same style, wrapping at this width.
    pub(super) const fn wrapped(self, wrap_width: f32) -> TextStyle {
        TextStyle { wrap_width, ..self }
    }
}
