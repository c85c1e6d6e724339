//! The tools' buttons, each an icon over a name.

use super::tools::ToolButton;
use crate::{theme, widgets};
use eframe::egui::{
    Align2, Context, FontId, Id, Rect, Response, Sense, StrokeKind, TextureHandle, TextureOptions, Ui, Vec2, vec2,
};
use wickmoor_quest::tables::{Asset, Sprite};

const ICON_SIDE: f32 = 20.0;
const BUTTON_SIZE: Vec2 = vec2(42.0, 38.0);
/// Icons are drawn finer than they are shown, so that they are sharp on any screen.
const TEXTURE_SIDE: f32 = 60.0;

/// Shows one tool's button.
pub(super) fn tool_button(ui: &mut Ui, button: &ToolButton, is_chosen: bool) -> Response {
    let label = ui.painter().layout_no_wrap(button.label.to_owned(), FontId::proportional(10.5), theme::CREAM);
    let (rect, response) = ui.allocate_exact_size(BUTTON_SIZE.max(label.size() + vec2(8.0, 0.0)), Sense::click());
    let visuals = ui.style().interact_selectable(&response, is_chosen);
    if is_chosen || response.hovered() || response.has_focus() {
        ui.painter().rect(rect, 5.0, visuals.weak_bg_fill, visuals.bg_stroke, StrokeKind::Inside);
    }
    let icon_rect = Align2::CENTER_TOP.anchor_size(rect.center_top() + vec2(0.0, 3.0), Vec2::splat(ICON_SIDE));
    let colour = if is_chosen { theme::GOLD } else { theme::CREAM };
    ui.painter().image(icon(ui.ctx(), button).id(), icon_rect, widgets::WHOLE_TEXTURE, colour);
    let label_rect: Rect = Align2::CENTER_BOTTOM.anchor_size(rect.center_bottom() - vec2(0.0, 1.0), label.size());
    ui.painter().galley(label_rect.min, label, colour);
    widgets::name_area(&response, button.label);
    response
}

fn icon(context: &Context, button: &ToolButton) -> TextureHandle {
    let id = Id::unique(("icon", button.label));
    if let Some(texture) = context.data(|data| data.get_temp(id)) {
        return texture;
    }
    // The faint square keeps every icon at one size, since a sprite is cut to what is drawn in it.
    let svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="M0 0H24V24H0Z" opacity="0.001"/>
        <path d="{}" fill="none" stroke="#fff" stroke-width="1.9" stroke-linecap="round" stroke-linejoin="round"/></svg>"##,
        button.icon
    );
    let sprite = Sprite { file: Asset { path: "icon.svg".into(), bytes: svg.as_bytes().into() }, ..Sprite::default() };
    let image = wickmoor_view::sprite_image(&sprite, TEXTURE_SIDE).expect("the tools' icons are valid SVG");
    let options = TextureOptions::LINEAR.with_mipmap_mode(Some(eframe::egui::TextureFilter::Linear));
    let texture = context.load_texture("icon", image, options);
    context.data_mut(|data| data.insert_temp(id, texture.clone()));
    texture
}
