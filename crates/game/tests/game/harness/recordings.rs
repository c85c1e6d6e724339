//! Playing recordings back.

use egui_kittest::Harness;
use std::sync::Arc;
use wickmoor_game::{Home, LanguageWishes, ReplayViewer, WINDOW_SIZE};
use wickmoor_quest::Quest;
use wickmoor_sim::{Events, Recording, Replay};
use wickmoor_view::Audio;

/// The hash of the world at the end of a recording's file. `is_heavy` also saves and restores the world every tick.
pub(crate) fn final_hash(file: &[u8], quest: &Quest, is_heavy: bool) -> u64 {
    let recording = Recording::from_bytes(file).unwrap();
    let mut replay = Replay::new(&recording, quest, is_heavy).unwrap();
    while replay.step(&mut Events::new()).unwrap() {}
    replay.world().hash()
}

/// A window that plays a recording. Each of its frames is six ticks long.
pub(crate) fn replay_viewer(quest: &Arc<Quest>, recording: &Recording, home: &Home) -> Harness<'static, ReplayViewer> {
    let builder = Harness::builder().with_size(WINDOW_SIZE).with_step_dt(0.1).wgpu();
    builder.build_eframe(|context| {
        ReplayViewer::new(context, quest.clone(), recording, Audio::default(), home, &LanguageWishes::default())
            .unwrap()
    })
}
