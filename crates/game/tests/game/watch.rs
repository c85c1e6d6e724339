use crate::window::*;
use eframe::egui::{Event, Modifiers, PointerButton, pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use std::path::Path;
use wickmoor_game::Watcher;
use wickmoor_sim::{Input, Recording, Start, World};

pub(crate) fn watching(recording: &Recording, home: &Path) -> Harness<'static, Watcher> {
    let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(0.1).wgpu();
    builder.build_eframe(|context| Watcher::new(context, QUEST.clone(), recording, Default::default(), home).unwrap())
}

#[test]
fn a_recording_can_be_paused_sped_up_and_sought_through() {
    let start = Start::scene("moor", 0);
    let (mut world, mut recording) = (World::new(&QUEST, &start).unwrap(), Recording::new(&QUEST, &start));
    let mut hashes = vec![world.hash()];
    for input in [Input::default().walking(glam::Vec2::NEG_Y); 2000] {
        world.step(&QUEST, input, &mut Vec::new());
        recording.push(input, &world);
        hashes.push(world.hash());
    }
    let mut window = watching(&recording, tempdir().unwrap().path());
    let pace = |window: &mut Harness<Watcher>, button| {
        window.get_by_label(button).click();
        window.run_steps(2);
        let before = window.state().world().ticks();
        window.run_steps(10);
        window.state().world().ticks() - before
    };
    assert_eq!(["Faster", "Slower", "Pause"].map(|button| pace(&mut window, button)), [120, 60, 0]);
    for (x, tick) in [(1000.0, 2000), (705.0, 1000), (410.0, 0)] {
        for pressed in [true, false] {
            window.event(Event::PointerButton {
                pos: pos2(x, 612.0),
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
        window.run_steps(1);
        assert_eq!(window.state().world().hash(), hashes[tick]);
    }
    window.key_press(Key::ArrowRight);
    window.run_steps(1);
    assert_eq!(window.state().world().hash(), hashes[1]);
}
