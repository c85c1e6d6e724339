//! Keeps a sound device open. Left alone, kira falls silent for good once its only device is unplugged.
//!
//! A kira clock runs only while its device is taking sound, so one that stands still shows that the device has gone.

use kira::AudioManager;
use kira::backend::Backend;
use kira::clock::{ClockHandle, ClockSpeed};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

/// A device that has taken no sound for this long is taken to be gone, and a lost one is looked for this often.
const TIMEOUT_AFTER_A_DEVICE: Duration = Duration::from_secs(2);
/// Where there has never been a device, one is looked for only this often, since the system complains each time.
const TIMEOUT_BEFORE_ANY_DEVICE: Duration = Duration::from_secs(20);
const CLOCK_TICKS_PER_SECOND: f64 = 100.0;

/// A kira audio manager that is opened again whenever its device is lost.
pub struct AudioOutput<B: Backend> {
    open_manager: fn() -> Option<AudioManager<B>>,
    device: Option<Device<B>>,
    last_clock_reading: u64,
    /// When the clock last moved, or a device was last looked for.
    last_activity: Option<Instant>,
    timeout: Duration,
    /// The thread that is looking for a device sends the manager here. If it finds none, it hangs up.
    search: Option<Receiver<AudioManager<B>>>,
}

struct Device<B: Backend> {
    manager: AudioManager<B>,
    clock: ClockHandle,
}

impl<B: Backend> AudioOutput<B> {
    /// Starts with `first_manager`, if there is one. `open_manager` is called on another thread to get a new one.
    pub fn new(first_manager: Option<AudioManager<B>>, open_manager: fn() -> Option<AudioManager<B>>) -> Self {
        let mut output = AudioOutput {
            open_manager,
            device: None,
            last_clock_reading: 0,
            last_activity: None,
            timeout: TIMEOUT_BEFORE_ANY_DEVICE,
            search: None,
        };
        if let Some(manager) = first_manager {
            output.adopt(manager);
        }
        output
    }

    /// The manager to play sounds on, while there is a device.
    pub fn manager(&mut self) -> Option<&mut AudioManager<B>> {
        self.device.as_mut().map(|device| &mut device.manager)
    }

    fn adopt(&mut self, mut manager: AudioManager<B>) {
        // A manager with no room for a clock cannot be watched. It is dropped, and another is looked for in time.
        let Ok(mut clock) = manager.add_clock(ClockSpeed::TicksPerSecond(CLOCK_TICKS_PER_SECOND)) else {
            return;
        };
        clock.start();
        self.device = Some(Device { manager, clock });
        self.timeout = TIMEOUT_AFTER_A_DEVICE;
    }
}

impl<B: Backend + Send + 'static> AudioOutput<B> {
    /// Notices a lost device, and looks for another. Call it often.
    ///
    /// It is true when there is a new manager, on which nothing is playing yet.
    pub fn maintain(&mut self, now: Instant) -> bool {
        let Some(search) = &self.search else {
            if self.idle_time(now) > self.timeout {
                self.start_search();
            }
            return false;
        };
        let found = match search.try_recv() {
            Ok(manager) => {
                self.adopt(manager);
                true
            }
            Err(TryRecvError::Disconnected) => false,
            Err(TryRecvError::Empty) => return false,
        };
        self.search = None;
        self.last_activity = Some(now);
        found
    }

    /// Reads the clock, and gives the time since it last moved or a device was last looked for.
    fn idle_time(&mut self, now: Instant) -> Duration {
        if let Some(device) = &self.device {
            let reading = device.clock.time().ticks;
            if reading != self.last_clock_reading {
                self.last_clock_reading = reading;
                self.last_activity = Some(now);
            }
        }
        let last_activity = *self.last_activity.get_or_insert(now);
        now - last_activity
    }

    /// Opening a device can block, so it is done on another thread.
    fn start_search(&mut self) {
        self.device = None;
        let (sender, receiver) = channel();
        let open_manager = self.open_manager;
        std::thread::spawn(move || {
            if let Some(manager) = open_manager() {
                // This fails only if the output has been dropped, and then the device is not wanted.
                let _ = sender.send(manager);
            }
        });
        self.search = Some(receiver);
    }
}
