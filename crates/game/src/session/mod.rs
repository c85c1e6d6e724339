//! One world being played, with all that follows it from tick to tick: its view, its banners and its recording.

mod banners;
mod input_log;

pub(crate) use banners::Banner;

use banners::BannerQueue;
use glam::Vec2;
use input_log::InputLog;
use std::sync::Arc;
use wickmoor_quest::Quest;
use wickmoor_quest::tables::{MusicId, Tables};
use wickmoor_sim::{Event, Events, Input, Recording, Start, StartError, World};
use wickmoor_view::{DisplayOptions, Frame, View};

/// A world with the quest that it is of, and the view that draws it.
pub struct Session {
    quest: Arc<Quest>,
    world: World,
    view: View,
    /// Those of the last tick.
    events: Events,
    banners: BannerQueue,
    /// Only if one was asked for, since it hashes the world as it goes.
    recording: Option<Recording>,
    /// For a crash report. There is none once the world has been replaced, since no inputs would lead to it.
    input_log: Option<InputLog>,
}

impl Session {
    /// A session of a new world.
    pub fn new(quest: Arc<Quest>, start: &Start) -> Result<Session, StartError> {
        let world = World::new(&quest, start)?;
        let mut session = Session::from_world(quest, world, start.seed);
        session.input_log = Some(InputLog::new(start.clone()));
        Ok(session)
    }

    /// A session of a world that is already under way. `seed` is for the view's own random numbers.
    pub fn from_world(quest: Arc<Quest>, world: World, seed: u64) -> Session {
        let mut view = View::new(seed);
        view.observe(&world, quest.tables(), &[]);
        Session {
            quest,
            world,
            view,
            events: Events::new(),
            banners: BannerQueue::default(),
            recording: None,
            input_log: None,
        }
    }

    /// The quest that is being played.
    pub fn quest(&self) -> &Arc<Quest> {
        &self.quest
    }

    /// The world as the last tick left it.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The events of the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Plays one tick.
    pub fn step(&mut self, input: Input) {
        // Logged first, so that a tick that panics is in the log.
        if let Some(log) = &mut self.input_log {
            log.push(input);
        }
        self.events.clear();
        self.world.step(&self.quest, input, &mut self.events);
        self.view.observe(&self.world, self.quest.tables(), &self.events);
        if let Some(recording) = &mut self.recording {
            recording.push(input, &self.world);
        }
        self.banners.step(&self.events, self.quest.tables(), self.world.has_panel());
    }

    /// Goes to another moment, or to an edit of the quest. `world` must be a world of `quest`.
    pub fn replace(&mut self, quest: Arc<Quest>, world: World) {
        if !Arc::ptr_eq(&self.quest, &quest) {
            self.view.reload(self.quest.tables(), quest.tables());
        }
        self.quest = quest;
        self.world = world;
        self.input_log = None;
        self.banners.clear();
        self.events.clear();
        self.view.observe(&self.world, self.quest.tables(), &[Event::Arrived]);
    }

    /// Sets how closely the world is seen. Above 1, less of it is shown, and larger.
    pub fn set_zoom(&mut self, zoom: f32) {
        self.view.zoom = zoom;
    }

    /// The tables of the quest that is being played.
    pub(crate) fn tables(&self) -> &Tables {
        self.quest.tables()
    }

    /// The view, which has observed every tick.
    pub(crate) fn view(&self) -> &View {
        &self.view
    }

    /// Sets how the player wants the world to be drawn.
    pub(crate) fn set_display_options(&mut self, options: DisplayOptions) {
        self.view.options = options;
    }

    /// The music that should be playing.
    pub(crate) fn music(&self) -> Option<MusicId> {
        self.world.mood(self.tables()).music
    }

    /// The banner that is being shown.
    pub(crate) fn banner(&self) -> Option<&Banner> {
        self.banners.front()
    }

    /// The picture of the screen, `blend` of the way from the tick before to the latest.
    pub(crate) fn frame(&mut self, blend: f32, size_in_pixels: Vec2) -> Frame {
        self.view.frame(&self.world, self.quest.tables(), blend, size_in_pixels)
    }

    /// Whether a cinema is being shown, with no panel over it.
    pub(crate) fn is_showing_cinema(&self) -> bool {
        !self.view.ignores_cinema && !self.world.has_panel() && self.world.cinema_zoom(self.tables()).is_some()
    }

    /// From here on, shows any cinema as it would plain play.
    pub(crate) fn ignore_cinema(&mut self) {
        self.view.ignores_cinema = true;
    }

    /// Records every tick from here on. `start` must be what the world began from, and it must not have ticked.
    pub(crate) fn start_recording(&mut self, start: &Start) {
        self.recording = Some(Recording::new(&self.quest, start));
    }

    /// Stops recording, and returns the recording if there was one.
    pub(crate) fn take_recording(&mut self) -> Option<Recording> {
        self.recording.take()
    }

    /// A recording of the run so far, made by playing its inputs again. A tick that panics is its last.
    pub(crate) fn recording_for_crash_report(&self) -> Option<Recording> {
        self.input_log.as_ref()?.to_recording(&self.quest)
    }
}
