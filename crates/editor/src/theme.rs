//! The editor's colours, fonts and spacing. They extend the game's own palette.

use eframe::egui::style::{ScrollStyle, WidgetVisuals};
use eframe::egui::{self, Color32, Context, FontData, FontFamily, FontId, Stroke, Style, TextStyle, Visuals, vec2};
use std::sync::Arc;
pub(crate) use wickmoor_game::palette::{BRASS, CREAM, DANGER, FAINT, GOLD, INK, WELL, to_color32};

/// The background of a map or a diagram.
pub(crate) const DEEP: Color32 = Color32::from_rgb(22, 16, 35);
/// The background of a card in a form or a palette.
pub(crate) const CARD: Color32 = Color32::from_rgb(45, 35, 67);
/// The colour of plain borders.
pub(crate) const LINE: Color32 = Color32::from_rgb(84, 70, 116);
/// The colour of what is active in the running game.
pub(crate) const LIVE: Color32 = Color32::from_rgb(143, 240, 216);
/// The colour of selections, markers and notices.
pub(crate) const SKY: Color32 = Color32::from_rgb(150, 195, 255);
const SELECTED_TEXT: Color32 = Color32::from_rgb(112, 80, 52);

/// The colour of an error, or else of a warning.
pub(crate) fn problem_colour(is_error: bool) -> Color32 {
    if is_error { DANGER } else { GOLD }
}

/// Gives the window the editor's look.
pub(crate) fn install(context: &Context) {
    context.set_fonts(fonts());
    context.set_theme(egui::Theme::Dark);
    // The map has its own use for the zoom keys.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.global_style_mut(set_style);
}

/// The game's fonts for titles, with DejaVu for everything else and for the signs that those lack.
fn fonts() -> egui::FontDefinitions {
    let mut fonts = wickmoor_game::fonts();
    for (family, name, data) in [
        (FontFamily::Proportional, "sans", dejavu::sans::regular()),
        (FontFamily::Monospace, "mono", dejavu::sans_mono::regular()),
    ] {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(data)));
        fonts.families.insert(family, vec![name.into()]);
    }
    for fallbacks in fonts.families.values_mut() {
        fallbacks.push("sans".into());
    }
    fonts
}

fn set_style(style: &mut Style) {
    style.text_styles.insert(TextStyle::Body, FontId::proportional(13.0));
    style.text_styles.insert(TextStyle::Button, FontId::proportional(13.0));
    style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
    style.text_styles.insert(TextStyle::Heading, FontId::proportional(17.0));
    style.text_styles.insert(TextStyle::Monospace, FontId::monospace(13.0));
    style.spacing.item_spacing = vec2(6.0, 5.0);
    style.spacing.button_padding = vec2(7.0, 3.0);
    style.spacing.scroll = ScrollStyle::thin();
    style.interaction.selectable_labels = false;
    set_colours(&mut style.visuals);
}

fn set_colours(visuals: &mut Visuals) {
    visuals.panel_fill = INK;
    visuals.window_fill = INK;
    visuals.extreme_bg_color = DEEP;
    visuals.faint_bg_color = CARD;
    visuals.window_stroke = Stroke::new(1.5, BRASS);
    visuals.weak_text_color = Some(FAINT);
    visuals.error_fg_color = DANGER;
    visuals.warn_fg_color = GOLD;
    visuals.hyperlink_color = SKY;
    visuals.selection.bg_fill = SELECTED_TEXT;
    visuals.selection.stroke = Stroke::new(1.0, GOLD);
    set_widget_colours(&mut visuals.widgets.noninteractive, INK, WELL);
    set_widget_colours(&mut visuals.widgets.inactive, WELL, Color32::TRANSPARENT);
    set_widget_colours(&mut visuals.widgets.hovered, LINE, BRASS);
    set_widget_colours(&mut visuals.widgets.active, LINE, GOLD);
    set_widget_colours(&mut visuals.widgets.open, LINE, BRASS);
}

fn set_widget_colours(widget: &mut WidgetVisuals, fill: Color32, border: Color32) {
    widget.bg_fill = fill;
    widget.weak_bg_fill = fill;
    widget.bg_stroke = Stroke::new(1.0, border);
    widget.fg_stroke.color = CREAM;
    widget.corner_radius = 5.into();
}
