//! Watching a recording, with pause, speed and a timeline.

use crate::frame_clock::FrameClock;
use crate::language::LanguageWishes;
use crate::launch::{LaunchError, prepare_window};
use crate::session::Session;
use crate::storage::{Home, Settings};
use crate::ui::palette::SURROUND;
use crate::ui::{Canvas, Timeline, TimelineButton, UiState, draw_overlays, draw_world, timeline_track};
use eframe::egui::{self, Event, Key, PointerButton, Pos2};
use std::sync::Arc;
use wickmoor_quest::Quest;
use wickmoor_quest::tables::TICKS_PER_SECOND;
use wickmoor_sim::{Events, Input, Recording, World};
use wickmoor_translation::Translator;
use wickmoor_view::Audio;

/// The speeds on offer, as factors of the real one.
const SPEEDS: [f64; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const REAL_SPEED_INDEX: usize = 2;
/// A copy of the world is kept this often, so that going back replays little.
const KEYFRAME_INTERVAL_TICKS: usize = 10 * TICKS_PER_SECOND as usize;
/// After a jump, this many ticks are shown to the view, so that sparks and fades are as they were.
const RUN_UP_TICKS: usize = 30;
/// How far the left and right arrows jump during play. In a pause they go a tick at a time.
const JUMP_TICKS: usize = 5 * TICKS_PER_SECOND as usize;
/// A frame that takes longer than this many ticks plays only this many, at the real speed.
const MAX_TICKS_PER_FRAME: f64 = 15.0;
/// A press this near the timeline's track takes hold of its knob.
const TRACK_REACH: f32 = 12.0;

/// A window that plays a recording.
pub struct ReplayViewer {
    session: Session,
    /// One for each tick.
    inputs: Vec<Input>,
    /// The world at every multiple of [`KEYFRAME_INTERVAL_TICKS`] that has been reached.
    keyframes: Vec<World>,
    is_paused: bool,
    is_dragging_knob: bool,
    speed_index: usize,
    clock: FrameClock,
    audio: Audio,
    ui_state: UiState,
    translator: Arc<Translator>,
}

impl ReplayViewer {
    /// A viewer that plays the recording's inputs under `quest`, as loud and as bright as the player's settings say.
    pub fn new(
        context: &eframe::CreationContext,
        quest: Arc<Quest>,
        recording: &Recording,
        mut audio: Audio,
        home: &Home,
        languages: &LanguageWishes,
    ) -> Result<ReplayViewer, LaunchError> {
        let mut session = Session::new(quest, recording.start())?;
        let ui_state = prepare_window(context)?;
        let settings = Settings::load_or_warn(home);
        audio.set_volumes(settings.volumes());
        session.set_display_options(settings.display_options());
        Ok(ReplayViewer {
            inputs: recording.inputs().collect(),
            translator: languages.translator(session.quest(), &settings),
            keyframes: vec![session.world().clone()],
            session,
            is_paused: false,
            is_dragging_knob: false,
            speed_index: REAL_SPEED_INDEX,
            clock: FrameClock::default(),
            audio,
            ui_state,
        })
    }

    /// The world at the moment that is shown.
    pub fn world(&self) -> &World {
        self.session.world()
    }

    fn tick(&self) -> usize {
        tick_of(self.session.world())
    }

    fn is_at_end(&self) -> bool {
        self.tick() >= self.inputs.len()
    }

    /// Plays the next tick, which there must be.
    fn step(&mut self) {
        self.session.step(self.inputs[self.tick()]);
        keep_if_keyframe(&mut self.keyframes, self.session.world());
    }

    /// Goes to a tick, or to the end if the recording is shorter.
    fn seek(&mut self, tick: usize) {
        let target_tick = tick.min(self.inputs.len());
        let run_up_tick = target_tick.saturating_sub(RUN_UP_TICKS);
        let quest = self.session.quest().clone();
        let keyframe_index = (run_up_tick / KEYFRAME_INTERVAL_TICKS).min(self.keyframes.len() - 1);
        let mut world = self.keyframes[keyframe_index].clone();
        for &input in &self.inputs[tick_of(&world)..run_up_tick] {
            world.step(&quest, input, &mut Events::new());
            keep_if_keyframe(&mut self.keyframes, &world);
        }
        self.session.replace(quest, world);
        for _ in run_up_tick..target_tick {
            self.step();
        }
    }

    fn handle_event(&mut self, event: &Event) {
        match *event {
            Event::Key { key, pressed: true, .. } => self.handle_key(key),
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => self.handle_click(pos),
            Event::PointerButton { button: PointerButton::Primary, pressed: false, .. } => {
                self.is_dragging_knob = false;
            }
            Event::PointerMoved(position) if self.is_dragging_knob => self.drag_knob_to(position),
            _ => {}
        }
    }

    fn handle_key(&mut self, key: Key) {
        let jump_ticks = if self.is_paused { 1 } else { JUMP_TICKS };
        match key {
            Key::Space => self.press(TimelineButton::PlayOrPause),
            Key::ArrowUp => self.press(TimelineButton::Faster),
            Key::ArrowDown => self.press(TimelineButton::Slower),
            Key::ArrowLeft => self.seek(self.tick().saturating_sub(jump_ticks)),
            Key::ArrowRight => self.seek(self.tick() + jump_ticks),
            _ => {}
        }
    }

    fn handle_click(&mut self, position: Pos2) {
        if let Some(button) = self.ui_state.button_at(position).and_then(TimelineButton::from_index) {
            self.press(button);
        }
        let track = timeline_track(&self.ui_state);
        self.is_dragging_knob = track.expand(TRACK_REACH).contains(self.ui_state.position_on_screen(position));
        if self.is_dragging_knob {
            self.drag_knob_to(position);
        }
    }

    fn press(&mut self, button: TimelineButton) {
        match button {
            TimelineButton::PlayOrPause if self.is_at_end() => {
                self.seek(0);
                self.is_paused = false;
            }
            TimelineButton::PlayOrPause => self.is_paused = !self.is_paused,
            TimelineButton::Slower => self.speed_index = self.speed_index.saturating_sub(1),
            TimelineButton::Faster => self.speed_index = (self.speed_index + 1).min(SPEEDS.len() - 1),
        }
    }

    fn drag_knob_to(&mut self, position: Pos2) {
        let track = timeline_track(&self.ui_state);
        let share = (self.ui_state.position_on_screen(position).x - track.left()) / track.width();
        self.seek((share * self.inputs.len() as f32).round() as usize);
    }

    /// Plays the ticks that have fallen due, and pauses at the end.
    fn play_until(&mut self, now_seconds: f64) {
        let speed = SPEEDS[self.speed_index];
        self.clock.advance_to(now_seconds, speed, MAX_TICKS_PER_FRAME * speed + 1.0);
        while self.clock.take_tick() {
            if self.is_paused || self.is_dragging_knob {
                continue;
            }
            if self.is_at_end() {
                self.is_paused = true;
            } else {
                self.step();
                self.audio.play_events(self.session.world(), self.session.tables(), self.session.events());
            }
        }
    }

    fn draw(&mut self, ui: &egui::Ui) {
        let blend = if self.is_paused { 1.0 } else { self.clock.blend() };
        let timeline = Timeline {
            tick: self.tick(),
            total_ticks: self.inputs.len(),
            is_paused: self.is_paused,
            speed: SPEEDS[self.speed_index],
        };
        if let Some(mut canvas) = Canvas::for_whole_window(ui, &mut self.ui_state, &self.translator) {
            draw_world(&mut canvas, &mut self.session, blend);
            draw_overlays(&mut canvas, &self.session, blend);
            timeline.draw(&mut canvas);
        }
    }
}

fn tick_of(world: &World) -> usize {
    world.ticks() as usize
}

/// Keeps a copy of the world if it is at the tick of the next keyframe.
fn keep_if_keyframe(keyframes: &mut Vec<World>, world: &World) {
    if tick_of(world) == keyframes.len() * KEYFRAME_INTERVAL_TICKS {
        keyframes.push(world.clone());
    }
}

impl eframe::App for ReplayViewer {
    fn ui(&mut self, ui: &mut egui::Ui, _frame: &mut eframe::Frame) {
        let now_seconds = ui.input(|input| input.time);
        if self.is_paused {
            self.clock.skip_to(now_seconds);
        }
        for event in &ui.input(|input| input.events.clone()) {
            self.handle_event(event);
        }
        self.play_until(now_seconds);
        self.audio.update_music(self.session.tables(), self.session.music());
        self.draw(ui);
        if !self.is_paused {
            ui.ctx().request_repaint();
        }
    }

    fn clear_color(&self, _visuals: &egui::Visuals) -> [f32; 4] {
        SURROUND.to_normalized_gamma_f32()
    }
}
