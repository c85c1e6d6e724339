//! What each ability does to the world.

use super::setup::{FLARE, HOUND, SPARK, SUNFALL, WARD, WISP};
use crate::harness::*;

/// The slots of the abilities that turn a switch on, when they are cast at it from close by.
fn slots_that_work(kind: &str) -> Vec<u8> {
    let room = Play::training_room(&format!(r#"place "{kind}" 11 10 sets="welcomed""#));
    let works = |&slot: &u8| {
        let mut play = room.clone();
        play.hold(walk(1.0, 0.3), 4);
        play.cast(slot, play.the(kind).position() - Vec2::Y * 0.3);
        play.wait(4 * SECOND);
        play.variable("welcomed") == 1.0
    };
    [FLARE, WISP, SUNFALL, WARD, SPARK, HOUND].into_iter().filter(works).collect()
}

#[test]
fn each_switch_answers_to_one_ability() {
    for (kind, slot) in [("cold-wick", FLARE), ("far-brazier", WISP), ("row-lamp", SPARK), ("mound", HOUND)] {
        assert_eq!(slots_that_work(kind), [slot], "{kind}");
    }
}

#[test]
fn each_obstacle_yields_to_one_ability() {
    for (kind, wanted) in [("thicket", FLARE), ("slab", SUNFALL), ("hot-wax", WARD)] {
        for slot in [FLARE, WISP, SUNFALL, WARD, SPARK, HOUND] {
            let mut play = Play::training_room(&format!(r#"place "{kind}" 11 10"#));
            play.hold(walk(1.0, 0.5), 10);
            play.cast(slot, vec2(11.5, 10.5));
            play.wait(2 * SECOND);
            assert_eq!(play.stage().walls.is_open(ivec2(11, 10)), slot == wanted, "{kind} and slot {slot}");
        }
    }
}
