//! One world being played, with its view and its recording.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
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
    /// How it began, and each input since with how many ticks it lasted; until the world is exchanged.
    run: Option<(Start, Vec<(Input, u32)>)>,
}

impl Session {
    pub fn new(quest: Arc<Quest>, start: &Start) -> Result<Session, String> {
        Ok(Session {
            run: Some((start.clone(), Vec::new())),
            ..Session::of(World::new(&quest, start)?, quest, start.seed)
        })
    }

    pub fn of(world: World, quest: Arc<Quest>, seed: u64) -> Session {
        let mut view = View::new(seed);
        view.observe(&world, quest.tables(), &[]);
        Session { quest, world, view, events: Events::new(), banners: VecDeque::new(), recording: None, run: None }
    }

    /// Goes to another moment, or to an edit of the quest. `world` must be of `quest`.
    pub fn replace(&mut self, quest: Arc<Quest>, world: World) {
        if !Arc::ptr_eq(&self.quest, &quest) {
            self.view.reload(self.quest.tables(), quest.tables());
        }
        self.run = None;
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
        !self.view.ignores_cinema && !self.world.has_panel() && self.world.cinema(self.quest.tables()).is_some()
    }

    pub fn zoom(&mut self, zoom: f32) {
        self.view.zoom = zoom;
    }

    /// The run so far, played again from its inputs. A tick that panics is its last.
    pub(crate) fn replay(&self) -> Option<Recording> {
        let (start, inputs) = self.run.as_ref()?;
        let (mut world, mut recording) = (World::new(&self.quest, start).ok()?, Recording::new(&self.quest, start));
        for input in inputs.iter().flat_map(|&(input, ticks)| (0..ticks).map(move |_| input)) {
            let stepped = catch_unwind(AssertUnwindSafe(|| world.step(&self.quest, input, &mut Events::new())));
            recording.push(input, &world);
            if stepped.is_err() {
                break;
            }
        }
        Some(recording)
    }

    pub fn step(&mut self, input: Input) {
        if let Some((_, inputs)) = &mut self.run {
            let ticks = inputs.pop_if(|last| last.0 == input).map_or(0, |last| last.1);
            inputs.push((input, ticks.saturating_add(1)));
        }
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
