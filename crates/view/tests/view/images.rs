//! Sprites as egui images.

use crate::support::{quest_text, small_quest};
use wickmoor_view::{sprite_image, window_icon};

#[test]
fn the_window_icon_is_drawn() {
    assert!(window_icon(None).rgba.iter().any(|&byte| byte > 0));
}

#[test]
fn a_sprite_image_fits_its_square_and_keeps_its_shape() {
    let quest = small_quest(&quest_text("combat"));
    let tables = quest.tables();
    // The dart's SVG is 44 by 20.
    let image = sprite_image(&tables[tables.sprite_named("dart").unwrap()], 88.0).unwrap();
    assert_eq!([image.width(), image.height()], [88, 40]);
}
