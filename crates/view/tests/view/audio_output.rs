//! Sound comes back when its device does.

use kira::backend::mock::{MockBackend, MockBackendSettings};
use kira::{AudioManager, AudioManagerSettings};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use wickmoor_view::AudioOutput;

static IS_PLUGGED_IN: AtomicBool = AtomicBool::new(true);

fn open_manager() -> Option<AudioManager<MockBackend>> {
    if !IS_PLUGGED_IN.load(Ordering::Relaxed) {
        return None;
    }
    let backend_settings = MockBackendSettings { sample_rate: 1000 };
    Some(AudioManager::new(AudioManagerSettings { backend_settings, ..Default::default() }).unwrap())
}

/// Lets up to this many pretended seconds pass, and says whether a new manager came in that time.
fn gets_new_manager_within(seconds: u32, output: &mut AudioOutput<MockBackend>, now: &mut Instant) -> bool {
    for _ in 0..seconds {
        if let Some(manager) = output.manager()
            && IS_PLUGGED_IN.load(Ordering::Relaxed)
        {
            manager.backend_mut().on_start_processing();
            manager.backend_mut().process();
        }
        *now += Duration::from_secs(1);
        // The thread that looks for a device needs a chance to run.
        std::thread::sleep(Duration::from_millis(1));
        if output.maintain(*now) {
            return true;
        }
    }
    false
}

#[test]
fn a_device_is_kept_while_it_plays_and_opened_again_once_it_is_back() {
    let mut output = AudioOutput::new(open_manager(), open_manager);
    let mut now = Instant::now();
    assert!(!gets_new_manager_within(30, &mut output, &mut now));
    assert!(output.manager().is_some());

    IS_PLUGGED_IN.store(false, Ordering::Relaxed);
    assert!(!gets_new_manager_within(30, &mut output, &mut now));
    assert!(output.manager().is_none());

    IS_PLUGGED_IN.store(true, Ordering::Relaxed);
    assert!(gets_new_manager_within(60_000, &mut output, &mut now));
    assert!(output.manager().is_some());
}
