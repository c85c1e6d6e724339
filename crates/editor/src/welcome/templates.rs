//! The templates, as pictures to choose from.

use crate::setup::Template;
use crate::{theme, widgets};
use eframe::egui::{Color32, Context, Sense, StrokeKind, TextureHandle, TextureOptions, Ui, vec2};
use wickmoor_quest::tables::{Asset, Sprite, SpriteSheet};

const PICTURE_ASPECT: f32 = 16.0 / 9.0;
const MAX_PICTURE_PIXELS: f32 = 480.0;

/// The row of templates, and which is chosen.
#[derive(Default)]
pub(super) struct TemplatePicker {
    pub chosen: usize,
    /// They are decoded when they are first shown.
    pictures: Vec<Option<TextureHandle>>,
}

impl TemplatePicker {
    pub(super) fn show(&mut self, ui: &mut Ui, templates: &[Template]) {
        if self.pictures.is_empty() {
            self.pictures = templates.iter().map(|template| load_picture(ui.ctx(), template)).collect();
        }
        ui.columns(templates.len().max(1), |columns| {
            for (index, (ui, template)) in columns.iter_mut().zip(templates).enumerate() {
                ui.vertical(|ui| self.show_template(ui, index, template));
            }
        });
        ui.add_space(8.0);
    }

    fn show_template(&mut self, ui: &mut Ui, index: usize, template: &Template) {
        let width = ui.available_width();
        let (rect, picture) = ui.allocate_exact_size(vec2(width, width / PICTURE_ASPECT), Sense::click());
        if let Some(texture) = &self.pictures[index] {
            let is_bright = self.chosen == index || picture.hovered();
            let tint = if is_bright { Color32::WHITE } else { Color32::from_gray(170) };
            ui.painter().image(texture.id(), rect, widgets::WHOLE_TEXTURE, tint);
            widgets::name_area(&picture, &format!("Picture of {}", template.title));
        }
        let border = if self.chosen == index { (3.0, theme::GOLD) } else { (1.0, theme::LINE) };
        ui.painter().rect_stroke(rect, 2.0, border, StrokeKind::Inside);
        if picture.clicked() {
            self.chosen = index;
        }
        ui.radio_value(&mut self.chosen, index, template.title);
        widgets::note(ui, template.description);
    }
}

/// A template whose picture cannot be decoded can still be chosen by its name.
fn load_picture(context: &Context, template: &Template) -> Option<TextureHandle> {
    let file = Asset { path: "template.png".into(), bytes: template.picture.into() };
    let sprite = Sprite { file, sheet: Some(SpriteSheet::default()), ..Sprite::default() };
    let image = wickmoor_view::sprite_image(&sprite, MAX_PICTURE_PIXELS).ok()?;
    Some(context.load_texture("template", image, TextureOptions::LINEAR))
}
