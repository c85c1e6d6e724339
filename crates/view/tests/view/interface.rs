//! The leaner way of drawing egui's meshes gives the picture that egui's own does.

use crate::support::{render_state, window};
use eframe::egui::{Color32, ColorImage, Rect, Shape, TextureOptions, Ui, pos2};
use image::RgbaImage;
use wickmoor_view::{is_software_renderer, quicken_interface};

/// Adapters may round a channel either way.
const CHANNEL_TOLERANCE: u8 = 2;

fn draw_shapes(is_quickened: bool) -> RgbaImage {
    let state = render_state();
    let kept_state = state.clone();
    let mut texture = None;
    let mut window = window(state, [200, 120], |ui: &mut Ui| {
        let texture = texture.get_or_insert_with(|| {
            if is_quickened {
                quicken_interface(ui.ctx(), &kept_state);
            }
            let stripes = ColorImage::new([2, 1], vec![Color32::RED, Color32::from_rgba_unmultiplied(0, 0, 255, 99)]);
            ui.ctx().load_texture("stripes", stripes, TextureOptions::NEAREST_REPEAT)
        });
        ui.painter().circle(pos2(30.0, 30.0), 25.0, Color32::GOLD, (3.0, Color32::BROWN));
        let area = Rect::from_min_max(pos2(20.0, 20.0), pos2(180.0, 100.0));
        let thrice = Rect::from_min_max(pos2(0.0, 0.0), pos2(3.0, 1.0));
        ui.painter().with_clip_rect(area.shrink(15.0)).image(texture.id(), area, thrice, Color32::WHITE);
        ui.painter().rect_filled(area.shrink(30.0), 8.0, Color32::from_black_alpha(128));
    });
    window.step();
    let are_all_callbacks = window.output().shapes.iter().all(|clipped| matches!(clipped.shape, Shape::Callback(_)));
    assert_eq!(are_all_callbacks, is_quickened && is_software_renderer());
    window.render().unwrap()
}

#[test]
fn shapes_pictures_and_clipping_look_the_same() {
    let expected = draw_shapes(false);
    let actual = draw_shapes(true);
    let differences = actual.iter().zip(expected.iter()).map(|(a, b)| a.abs_diff(*b));
    assert!(differences.max().unwrap() <= CHANNEL_TOLERANCE);
}
