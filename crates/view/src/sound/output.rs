//! The way to the loudspeakers, which is opened again whenever it is lost. Left alone, kira falls silent for good
//! once its only device is unplugged.

use kira::AudioManager;
use kira::backend::Backend;
use kira::clock::{ClockHandle, ClockSpeed};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

/// A device that has played nothing for this long is taken to be gone, and a lost one is looked for this often.
const PATIENCE: Duration = Duration::from_secs(2);
/// Where there has never been a device, looking is seldom worth the system's complaints.
const SELDOM: Duration = Duration::from_secs(20);

/// An audio manager, while there is a device for it.
pub struct Output<B: Backend> {
    open: fn() -> Option<AudioManager<B>>,
    /// With a clock that only runs while the device takes sound.
    device: Option<(AudioManager<B>, ClockHandle)>,
    /// The clock's last reading, and when that changed or a device was last looked for.
    reading: u64,
    since: Option<Instant>,
    wait: Duration,
    opening: Option<Receiver<AudioManager<B>>>,
}

impl<B: Backend> Output<B> {
    /// Starts with `first`, if there is one. `open` is called on another thread whenever a new one is needed.
    pub fn new(first: Option<AudioManager<B>>, open: fn() -> Option<AudioManager<B>>) -> Self {
        let mut output = Output { open, device: None, reading: 0, since: None, wait: SELDOM, opening: None };
        if let Some(manager) = first {
            output.adopt(manager);
        }
        output
    }

    fn adopt(&mut self, mut manager: AudioManager<B>) {
        let Ok(mut clock) = manager.add_clock(ClockSpeed::TicksPerSecond(100.0)) else { return };
        clock.start();
        self.device = Some((manager, clock));
        self.wait = PATIENCE;
    }

    /// `None` while there is no device.
    pub fn manager(&mut self) -> Option<&mut AudioManager<B>> {
        self.device.as_mut().map(|(manager, _)| manager)
    }
}

impl<B: Backend + Send + 'static> Output<B> {
    /// Call often. True when there is a new manager, on which nothing is playing yet.
    pub fn tend(&mut self, now: Instant) -> bool {
        if let Some(opening) = &self.opening {
            let opened = opening.try_recv();
            if matches!(opened, Err(TryRecvError::Empty)) {
                return false;
            }
            self.opening = None;
            self.since = Some(now);
            return opened.map(|manager| self.adopt(manager)).is_ok();
        }
        let reading = self.device.as_ref().map_or(self.reading, |(_, clock)| clock.time().ticks);
        if std::mem::replace(&mut self.reading, reading) != reading {
            self.since = Some(now);
        }
        if now - *self.since.get_or_insert(now) > self.wait {
            self.device = None;
            let (opened, opening) = channel();
            let open = self.open;
            std::thread::spawn(move || {
                if let Some(manager) = open() {
                    let _ = opened.send(manager);
                }
            });
            self.opening = Some(opening);
        }
        false
    }
}
