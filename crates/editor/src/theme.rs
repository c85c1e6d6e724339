//! The editor's look, and the small widgets that its panels share.

use eframe::egui::{
    self, Color32, FontFamily, FontId, Key, Modifiers, Response, RichText, Stroke, TextStyle, Ui, vec2,
};
use std::sync::Arc;
pub(crate) use wickmoor_game::palette::*;

/// Behind a map or a diagram.
pub(crate) const DEEP: Color32 = Color32::from_rgb(22, 16, 35);
pub(crate) const CARD: Color32 = Color32::from_rgb(45, 35, 67);
pub(crate) const LINE: Color32 = Color32::from_rgb(84, 70, 116);
/// What is alive in the running game.
pub(crate) const LIVE: Color32 = Color32::from_rgb(143, 240, 216);
pub(crate) const SKY: Color32 = Color32::from_rgb(150, 195, 255);

pub(crate) fn install(ctx: &egui::Context) {
    let mut fonts = wickmoor_game::fonts();
    let own = [
        (FontFamily::Proportional, "sans", dejavu::sans::regular()),
        (FontFamily::Monospace, "mono", dejavu::sans_mono::regular()),
    ];
    for (family, name, data) in own {
        fonts.font_data.insert(name.into(), Arc::new(egui::FontData::from_static(data)));
        fonts.families.insert(family, vec![name.into()]);
    }
    fonts.families.values_mut().for_each(|names| names.push("sans".into()));
    ctx.set_fonts(fonts);
    ctx.set_theme(egui::Theme::Dark);
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.global_style_mut(|style| {
        let sizes =
            [(TextStyle::Body, 13.0), (TextStyle::Button, 13.0), (TextStyle::Small, 11.0), (TextStyle::Heading, 17.0)];
        style.text_styles.extend(sizes.map(|(name, size)| (name, FontId::proportional(size))));
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(13.0));
        (style.spacing.item_spacing, style.spacing.button_padding) = (vec2(6.0, 5.0), vec2(7.0, 3.0));
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        style.interaction.selectable_labels = false;
        let look = &mut style.visuals;
        (look.panel_fill, look.window_fill, look.extreme_bg_color, look.faint_bg_color) = (INK, INK, DEEP, CARD);
        (look.window_stroke, look.weak_text_color) = (Stroke::new(1.5, BRASS), Some(FAINT));
        (look.error_fg_color, look.warn_fg_color, look.hyperlink_color) = (DANGER, GOLD, SKY);
        (look.selection.bg_fill, look.selection.stroke) = (Color32::from_rgb(112, 80, 52), Stroke::new(1.0, GOLD));
        let widgets = &mut look.widgets;
        for (widget, fill, edge) in [
            (&mut widgets.noninteractive, INK, WELL),
            (&mut widgets.inactive, WELL, Color32::TRANSPARENT),
            (&mut widgets.hovered, LINE, BRASS),
            (&mut widgets.active, LINE, GOLD),
            (&mut widgets.open, LINE, BRASS),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, Stroke::new(1.0, edge));
            (widget.fg_stroke.color, widget.corner_radius) = (CREAM, 5.into());
        }
    });
}

/// In the game's own type.
pub(crate) fn title(text: &str, size: f32) -> RichText {
    RichText::new(text).font(FontId::new(size, FontFamily::Name("bold".into()))).color(GOLD)
}

/// A panel's heading, with any buttons at its right.
pub(crate) fn heading<R>(ui: &mut Ui, text: &str, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(3.0);
    let row = |ui: &mut Ui| {
        ui.add(egui::Label::new(title(text, 14.0)).truncate());
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), buttons).inner
    };
    ui.horizontal(row).inner
}

/// A button that shows a sign, and goes by `name` in its tip and for screen readers.
pub(crate) fn sign(ui: &mut Ui, sign: &str, name: &str, enabled: bool) -> bool {
    let button = egui::Button::new(sign).small().frame_when_inactive(false);
    ui.add_enabled(enabled, button).on_hover_text(name).accessible_name(name).clicked()
}

/// One row of a list.
pub(crate) fn row(ui: &mut Ui, selected: bool, text: impl Into<RichText>) -> Response {
    let text: RichText = text.into();
    let (name, button) = (text.text().to_owned(), egui::Button::selectable(selected, text).right_text("").truncate());
    ui.add(button.min_size(vec2(ui.available_width(), 0.0)).sense(egui::Sense::click_and_drag())).accessible_name(name)
}

pub(crate) fn note(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).small().weak()).wrap());
}

/// Whether a shortcut was pressed. While the maker is typing, keys are the text's.
pub(crate) fn pressed(ui: &Ui, modifiers: Modifiers, key: Key) -> bool {
    let is_it = |event: &egui::Event| matches!(event, egui::Event::Key { key: it, pressed: true, modifiers: held, .. } if *it == key && held.matches_exact(modifiers));
    !ui.ctx().text_edit_focused()
        && ui.memory(|memory| memory.top_modal_layer().is_none())
        && ui.input(|input| input.events.iter().any(is_it))
}

/// Names a part of a picture for screen readers.
pub(crate) fn named(response: Response, name: &str) -> Response {
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name));
    response
}
