//! One world being played, with its view and its recording.

use std::collections::VecDeque;
use std::sync::Arc;
use wickmoor_quest::Quest;
use wickmoor_quest::tables::{SpriteId, TICKS};
use wickmoor_sim::{Event, Events, Input, Recording, Start, World};
use wickmoor_view::View;

pub(crate) const BANNER_TICKS: u32 = 4 * TICKS;
const MAX_BANNERS: usize = 4;

pub(crate) struct Banner {
    pub title: String,
    pub text: String,
    pub icon: Option<SpriteId>,
    /// Ticks.
    pub age: u32,
}

pub struct Session {
    pub(crate) quest: Arc<Quest>,
    pub(crate) world: World,
    pub(crate) view: View,
    /// Those of the last tick.
    pub(crate) events: Events,
    pub(crate) banners: VecDeque<Banner>,
    pub(crate) recording: Option<Recording>,
}

impl Session {
    pub fn new(quest: Arc<Quest>, start: &Start) -> Result<Session, String> {
        Ok(Session::of(World::new(&quest, start)?, quest, start.seed))
    }

    pub fn of(world: World, quest: Arc<Quest>, seed: u64) -> Session {
        let mut view = View::new(seed);
        view.observe(&world, quest.tables(), &[]);
        Session { quest, world, view, events: Events::new(), banners: VecDeque::new(), recording: None }
    }

    /// Goes to another moment, or to an edit of the quest. `world` must be of `quest`.
    pub fn replace(&mut self, quest: Arc<Quest>, world: World) {
        if !Arc::ptr_eq(&self.quest, &quest) {
            self.view.reload(self.quest.tables(), quest.tables());
        }
        self.banners.clear();
        self.events.clear();
        self.view.observe(&world, quest.tables(), &[Event::Arrived]);
        (self.quest, self.world) = (quest, world);
    }

    pub fn quest(&self) -> &Arc<Quest> {
        &self.quest
    }

    /// Whether a cinema is on, with no panel over it.
    pub(crate) fn is_watching(&self) -> bool {
        !self.world.has_panel() && self.world.cinema(self.quest.tables()).is_some()
    }

    pub fn zoom(&mut self, zoom: f32) {
        self.view.zoom = zoom;
    }

    pub fn step(&mut self, input: Input) {
        self.events.clear();
        self.world.step(&self.quest, input, &mut self.events);
        self.view.observe(&self.world, self.quest.tables(), &self.events);
        self.recording.iter_mut().for_each(|recording| recording.push(input, &self.world));
        // A banner hurries off if another is waiting.
        let pace = self.banners.len().min(2) as u32;
        self.banners.front_mut().into_iter().for_each(|banner| banner.age += pace);
        self.banners.pop_front_if(|banner| banner.age >= BANNER_TICKS);
        for event in &self.events {
            match event {
                Event::Arrived => self.banners.clear(),
                Event::Banner { title, text, icon } if self.banners.len() < MAX_BANNERS => {
                    self.banners.push_back(Banner { title: title.clone(), text: text.clone(), icon: *icon, age: 0 });
                }
                _ => {}
            }
        }
    }

    /// Those of the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn world(&self) -> &World {
        &self.world
    }
}
