//! How much is drawn.

use crate::support::{quest_text, small_quest};
use glam::vec2;
use wickmoor_sim::{Start, World};
use wickmoor_view::{FrameStats, View};

/// The stats of a frame that has this many more mills on the screen and off it. A mill has parts and a light.
fn stats_with_mills(on_screen: usize, off_screen: usize) -> FrameStats {
    let props = "prop \"mill\" 7 4\n".repeat(on_screen) + &"prop \"mill\" 90 90\n".repeat(off_screen);
    let quest = small_quest(&format!("{}\nscene \"mills\" extends=\"field\" {{\n{props}}}", quest_text("lighting")));
    let world = World::new(&quest, &Start::scene("mills", 0)).unwrap();
    let mut view = View::new(0);
    view.observe(&world, quest.tables(), &[]);
    view.frame(&world, quest.tables(), 1.0, vec2(320.0, 180.0));
    view.frame_stats()
}

#[test]
fn draw_calls_do_not_grow_with_sprites_or_lights() {
    let few = stats_with_mills(1, 0);
    let many = stats_with_mills(500, 0);
    assert!(many.quads > few.quads + 1000, "{few:?} {many:?}");
    assert_eq!(many.draw_calls, few.draw_calls);
}

#[test]
fn nothing_off_screen_is_drawn() {
    assert_eq!(stats_with_mills(1, 500), stats_with_mills(1, 0));
}
