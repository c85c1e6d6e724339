//! How much is drawn.

use std::path::Path;
use wickmoor_quest::{Quest, Source};
use wickmoor_sim::{Start, World};
use wickmoor_view::View;

/// Quads and draw calls, with this many lamps on the screen and this many off it.
fn drawn(near: usize, far: usize) -> [usize; 2] {
    let mut source = Source::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../quests/starter")).unwrap();
    let lamps = "prop \"lamp\" 12 9\n".repeat(near) + &"prop \"lamp\" 90 90\n".repeat(far);
    source.insert("lamps.kdl", format!("scene \"lamps\" extends=\"glade\" {{\n{lamps}}}").as_bytes());
    let quest = Quest::new(source.borrowing_from(crate::shipped().source())).unwrap();
    let (world, mut view) = (World::new(&quest, &Start::scene("lamps", 0)).unwrap(), View::new(0));
    view.observe(&world, quest.tables(), &[]);
    view.frame(&world, quest.tables(), 1.0, 320.0);
    view.drawn()
}

#[test]
fn draw_calls_do_not_grow_with_sprites_or_lights_and_nothing_off_screen_is_drawn() {
    let (few, many) = (drawn(1, 0), drawn(500, 0));
    assert!(many[0] > few[0] + 1000 && many[1] == few[1], "{few:?} {many:?}");
    assert_eq!(drawn(1, 500), few);
}
