//! The banners that the world has announced, shown one at a time.

use crate::input::Action;
use std::collections::VecDeque;
use wickmoor_quest::tables::{SpriteId, TICKS_PER_SECOND, Tables};
use wickmoor_sim::{Event, Gift, Message, World};
use wickmoor_translation::{Phrase, Translator};

/// For how long a banner is shown when no other is waiting.
const LIFE_TICKS: u32 = 4 * TICKS_PER_SECOND;
const FADE_TICKS: f32 = 18.0;
/// Further banners are dropped while this many are waiting.
const MAX_QUEUED: usize = 4;
/// Further gifts go untold while this many banners are waiting.
const MAX_QUEUED_WITH_GIFTS: usize = 8;

/// An announcement across the screen.
pub(crate) struct Banner {
    title: Message,
    text: Message,
    pub icon: Option<SpriteId>,
    /// The `give` that it tells of, if it tells of one.
    gift: Option<Gift>,
    age_ticks: u32,
}

impl Banner {
    fn of_gift(gift: &Gift, tables: &Tables) -> Banner {
        let item = &tables[gift.item];
        let title = Message::plain(item.title);
        Banner { title, text: gift.about.clone(), icon: item.icon, gift: Some(gift.clone()), age_ticks: 0 }
    }

    /// The title in words, with the count of a gift of several.
    pub(crate) fn large_line(&self, translator: &Translator) -> String {
        let title = translator.message(&self.title);
        match &self.gift {
            Some(gift) if gift.count > 1 => format!("{title} × {}", gift.count),
            _ => title,
        }
    }

    /// The text in words or, for a gift that did not all fit, a line that says so.
    pub(crate) fn small_line(&self, translator: &Translator) -> String {
        let is_counted = |gift: &Gift| translator.tables()[gift.item].is_counted();
        match &self.gift {
            Some(gift) if gift.count == 0 && !is_counted(gift) => translator.sentence(Phrase::AlreadyOwned),
            Some(gift) if gift.count == 0 => translator.sentence(Phrase::NoRoom),
            Some(gift) if gift.left_over > 0 && is_counted(gift) => {
                translator.sentence(Phrase::NoRoomForRest.counting(gift.left_over.into()))
            }
            _ => translator.message(&self.text),
        }
    }

    /// A line that names the button which a gift has gone on. It is empty for any other banner.
    pub(crate) fn button_line(&self, world: &World, translator: &Translator) -> String {
        let gift = self.gift.as_ref().filter(|gift| gift.has_new_button);
        let Some(slot) = gift.and_then(|gift| world.slot_of(translator.tables(), gift.item)) else {
            return String::new();
        };
        translator.sentence(Phrase::PressToUse.with("button", format!("[{}]", Action::Cast(slot).name())))
    }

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
    ///
    /// A gift's banner is never missed: it waits while a panel hides it, and goes along to the next scene.
    pub(super) fn step(&mut self, events: &[Event], tables: &Tables, is_hidden: bool) {
        // A banner hurries off if another is waiting.
        let ageing_ticks = if self.banners.len() > 1 { 2 } else { 1 };
        if let Some(banner) = self.banners.front_mut().filter(|banner| !is_hidden || banner.gift.is_none()) {
            banner.age_ticks += ageing_ticks;
            if banner.age_ticks >= LIFE_TICKS {
                self.banners.pop_front();
            }
        }
        for event in events {
            match event {
                Event::Arrived => self.banners.retain(|banner| banner.gift.is_some()),
                Event::Gift(gift) => self.add_gift(gift, tables),
                Event::Banner { title, text, icon } if self.banners.len() < MAX_QUEUED => {
                    let banner =
                        Banner { title: title.clone(), text: text.clone(), icon: *icon, gift: None, age_ticks: 0 };
                    self.banners.push_back(banner);
                }
                _ => {}
            }
        }
    }

    /// Queues a gift's banner. A refusal that is already there is not told again, since a touch gives in every tick.
    fn add_gift(&mut self, gift: &Gift, tables: &Tables) {
        let mut gifts = self.banners.iter().filter_map(|banner| banner.gift.as_ref());
        let is_told = gift.count == 0 && gifts.any(|other| other.item == gift.item && other.left_over > 0);
        if !is_told && self.banners.len() < MAX_QUEUED_WITH_GIFTS {
            self.banners.push_back(Banner::of_gift(gift, tables));
        }
    }
}
