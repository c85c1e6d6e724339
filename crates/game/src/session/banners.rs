//! The banners that the world has announced, shown one at a time.

use std::collections::VecDeque;
use wickmoor_quest::tables::{SpriteId, TICKS_PER_SECOND};
use wickmoor_sim::{Event, Message};

/// For how long a banner is shown when no other is waiting.
const LIFE_TICKS: u32 = 4 * TICKS_PER_SECOND;
const FADE_TICKS: f32 = 18.0;
/// Further banners are dropped while this many are waiting.
const MAX_QUEUED: usize = 4;

/// An announcement across the screen.
pub(crate) struct Banner {
    pub title: Message,
    pub text: Message,
    pub icon: Option<SpriteId>,
    age_ticks: u32,
}

impl Banner {
    /// From 0 to 1, as it fades in and out.
    pub(crate) fn opacity(&self) -> f32 {
        let ticks_from_either_end = self.age_ticks.min(LIFE_TICKS - self.age_ticks);
        (ticks_from_either_end as f32 / FADE_TICKS).min(1.0)
    }
}

/// The banner that is being shown, and those that wait behind it.
#[derive(Default)]
pub(super) struct BannerQueue {
    banners: VecDeque<Banner>,
}

impl BannerQueue {
    /// The banner that is being shown.
    pub(super) fn front(&self) -> Option<&Banner> {
        self.banners.front()
    }

    /// Drops every banner.
    pub(super) fn clear(&mut self) {
        self.banners.clear();
    }

    /// Ages the banner in view by a tick, and queues any that the tick's events announce.
    pub(super) fn step(&mut self, events: &[Event]) {
        // A banner hurries off if another is waiting.
        let ageing_ticks = if self.banners.len() > 1 { 2 } else { 1 };
        if let Some(banner) = self.banners.front_mut() {
            banner.age_ticks += ageing_ticks;
            if banner.age_ticks >= LIFE_TICKS {
                self.banners.pop_front();
            }
        }
        for event in events {
            match event {
                Event::Arrived => self.banners.clear(),
                Event::Banner { title, text, icon } if self.banners.len() < MAX_QUEUED => {
                    let banner = Banner { title: title.clone(), text: text.clone(), icon: *icon, age_ticks: 0 };
                    self.banners.push_back(banner);
                }
                _ => {}
            }
        }
    }
}
