//! Sound comes back when its device does.

use kira::AudioManager;
use kira::backend::mock::{MockBackend, MockBackendSettings};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use wickmoor_view::Output;

static IS_PLUGGED_IN: AtomicBool = AtomicBool::new(true);

fn open() -> Option<AudioManager<MockBackend>> {
    let backend_settings = MockBackendSettings { sample_rate: 1000 };
    let settings = kira::AudioManagerSettings { backend_settings, ..Default::default() };
    AudioManager::new(settings).ok().filter(|_| IS_PLUGGED_IN.load(Ordering::Relaxed))
}

/// Lets a second pass, in which a device that is plugged in takes sound. Says whether there is a new manager.
fn pass_a_second(output: &mut Output<MockBackend>, now: &mut Instant) -> bool {
    if let Some(manager) = output.manager().filter(|_| IS_PLUGGED_IN.load(Ordering::Relaxed)) {
        manager.backend_mut().on_start_processing();
        manager.backend_mut().process();
    }
    *now += Duration::from_secs(1);
    std::thread::sleep(Duration::from_millis(1));
    output.tend(*now)
}

#[test]
fn a_device_is_kept_while_it_plays_and_opened_again_once_it_is_back() {
    let mut output = Output::new(open(), open);
    let mut now = Instant::now();
    assert!(!(0..30).any(|_| pass_a_second(&mut output, &mut now)));
    assert!(output.manager().is_some());

    IS_PLUGGED_IN.store(false, Ordering::Relaxed);
    assert!(!(0..30).any(|_| pass_a_second(&mut output, &mut now)));
    assert!(output.manager().is_none());

    IS_PLUGGED_IN.store(true, Ordering::Relaxed);
    assert!((0..60_000).any(|_| pass_a_second(&mut output, &mut now)));
    assert!(output.manager().is_some());
}
