//! Watching a recording.

use crate::harness::prelude::*;
use eframe::egui::{Modifiers, PointerButton};
use egui_kittest::Harness;
use wickmoor_game::ReplayViewer;
use wickmoor_sim::{Events, Input, Recording, Start, World};

const RECORDED_TICKS: usize = 2000;

/// A viewer, with the hash that its world should have at each tick.
struct Watching {
    viewer: Harness<'static, ReplayViewer>,
    hashes: Vec<u64>,
}

impl Watching {
    fn new() -> Watching {
        let scene = r#"place "dummy" 5 5 { body "walks"; move "wander" keep=3; }"#;
        let quest = SmallQuest { scene, ..SmallQuest::default() }.compile();
        let start = Start::scene(FIELD, 0);
        let mut world = World::new(&quest, &start).unwrap();
        let mut recording = Recording::new(&quest, &start);
        let mut hashes = vec![world.hash()];
        let input = Input::default().walking(glam::Vec2::NEG_Y);
        for _ in 0..RECORDED_TICKS {
            world.step(&quest, input, &mut Events::new());
            recording.push(input, &world);
            hashes.push(world.hash());
        }
        Watching { viewer: replay_viewer(&quest, &recording, &memory_home()), hashes }
    }

    fn ticks(&self) -> u64 {
        self.viewer.state().world().ticks()
    }

    fn press(&mut self, button: &str) {
        self.viewer.get_by_label(button).click();
        self.viewer.run_steps(2);
    }

    fn ticks_in_one_second(&mut self) -> u64 {
        let before = self.ticks();
        self.viewer.run_steps(10);
        self.ticks() - before
    }

    /// Clicks the timeline's track this far across the screen.
    fn click_track(&mut self, x: f32) {
        for pressed in [true, false] {
            let button = PointerButton::Primary;
            self.viewer.event(Event::PointerButton {
                pos: pos2(x, 612.0),
                button,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
        self.viewer.run_steps(1);
    }

    #[track_caller]
    fn assert_is_at(&self, tick: usize) {
        assert_eq!(self.viewer.state().world().hash(), self.hashes[tick]);
    }
}

#[test]
fn a_recording_can_be_sped_up_slowed_down_and_paused() {
    let mut watching = Watching::new();
    for (button, ticks) in [("Faster", 120), ("Slower", 60), ("Pause", 0)] {
        watching.press(button);
        assert_eq!(watching.ticks_in_one_second(), ticks, "{button}");
    }
}

#[test]
fn a_paused_recording_can_be_sought_through_and_stepped() {
    let mut watching = Watching::new();
    watching.press("Pause");
    for (x, tick) in [(1000.0, RECORDED_TICKS), (705.0, RECORDED_TICKS / 2), (410.0, 0)] {
        watching.click_track(x);
        watching.assert_is_at(tick);
    }
    watching.viewer.key_press(Key::ArrowRight);
    watching.viewer.run_steps(1);
    watching.assert_is_at(1);
}

#[test]
fn a_recording_pauses_at_its_end_and_plays_again_from_its_start() {
    let mut watching = Watching::new();
    watching.click_track(999.0);
    watching.viewer.run_steps(3);
    watching.assert_is_at(RECORDED_TICKS);
    watching.press("Play");
    assert!((1..60).contains(&watching.ticks()), "{}", watching.ticks());
}
