//! Watching a recording, with pause, speed and a timeline.

use crate::session::Session;
use crate::storage::Settings;
use crate::ui::{self, Canvas, Kit};
use eframe::egui::{self, Key, PointerButton};
use std::path::Path;
use std::sync::Arc;
use wickmoor_quest::Quest;
use wickmoor_quest::tables::TICKS;
use wickmoor_sim::{Event, Input, Recording, World};
use wickmoor_view::Audio;

const SPEEDS: [f64; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// A copy of the world is kept this often, so that going back replays little.
const KEYFRAME_TICKS: usize = 10 * TICKS as usize;
/// After a jump, this many ticks are shown to the view, so that sparks and fades are as they were.
const RUN_UP: usize = 30;
const SKIP: usize = 5 * TICKS as usize;
const LONGEST_FRAME: f64 = 0.25;

pub struct Watcher {
    session: Session,
    inputs: Vec<Input>,
    keyframes: Vec<World>,
    paused: bool,
    speed: usize,
    dragging: bool,
    /// The time of the last frame, and the ticks owed since.
    now: f64,
    owed: f64,
    audio: Audio,
    kit: Kit,
}

impl Watcher {
    pub fn new(
        context: &eframe::CreationContext,
        quest: Arc<Quest>,
        recording: &Recording,
        mut audio: Audio,
        home: &Path,
    ) -> Result<Watcher, String> {
        let (mut session, kit) = (Session::new(quest, recording.start())?, Kit::install(context)?);
        let settings = Settings::or_defaults(home);
        audio.set_volumes(settings.volumes());
        session.view.comfort = settings.comfort();
        let (inputs, keyframes) = (recording.inputs().collect(), vec![session.world.clone()]);
        Ok(Watcher {
            session,
            inputs,
            keyframes,
            paused: false,
            speed: 2,
            dragging: false,
            now: 0.0,
            owed: 0.0,
            audio,
            kit,
        })
    }

    pub fn world(&self) -> &World {
        &self.session.world
    }

    fn tick(&self) -> usize {
        self.session.world.ticks() as usize
    }

    fn advance(&mut self, shown: bool) {
        let Some(&input) = self.inputs.get(self.tick()) else { return self.paused = true };
        if shown {
            self.session.step(input);
        } else {
            self.session.world.step(&self.session.quest, input, &mut Vec::new());
        }
        if self.tick() == self.keyframes.len() * KEYFRAME_TICKS {
            self.keyframes.push(self.session.world.clone());
        }
    }

    fn seek(&mut self, to: usize) {
        let (to, shown_from) = (to.min(self.inputs.len()), to.min(self.inputs.len()).saturating_sub(RUN_UP));
        self.session.world = self.keyframes[(shown_from / KEYFRAME_TICKS).min(self.keyframes.len() - 1)].clone();
        (self.tick()..shown_from).for_each(|_| self.advance(false));
        self.session.banners.clear();
        self.session.view.observe(&self.session.world, self.session.quest.tables(), &[Event::Arrived]);
        (shown_from..to).for_each(|_| self.advance(true));
    }

    fn key(&mut self, key: Key) {
        match key {
            Key::Space if self.tick() == self.inputs.len() => {
                self.seek(0);
                self.paused = false;
            }
            Key::Space => self.paused ^= true,
            Key::ArrowUp => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Key::ArrowDown => self.speed = self.speed.saturating_sub(1),
            Key::ArrowLeft => self.seek(self.tick().saturating_sub(if self.paused { 1 } else { SKIP })),
            Key::ArrowRight => self.seek(self.tick() + if self.paused { 1 } else { SKIP }),
            _ => {}
        }
    }

    fn event(&mut self, event: &egui::Event) {
        let pointer = match *event {
            egui::Event::Key { key, pressed: true, .. } => return self.key(key),
            egui::Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
                self.dragging = pressed && ui::TIMELINE.expand(12.0).contains(self.kit.on_screen(pos));
                let button = self.kit.choice_at(pos).filter(|_| pressed);
                button.into_iter().for_each(|n| self.key([Key::Space, Key::ArrowDown, Key::ArrowUp][n]));
                pos
            }
            egui::Event::PointerMoved(pos) => pos,
            _ => return,
        };
        if self.dragging {
            let share = (self.kit.on_screen(pointer).x - ui::TIMELINE.left()) / ui::TIMELINE.width();
            self.seek((share * self.inputs.len() as f32).round() as usize);
        }
    }
}

impl eframe::App for Watcher {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let (events, now) = ui.input(|input| (input.events.clone(), input.time));
        let elapsed = if self.paused { 0.0 } else { (now - self.now).min(LONGEST_FRAME) };
        events.iter().for_each(|event| self.event(event));
        let quest = self.session.quest.clone();
        (self.now, self.owed) = (now, self.owed + elapsed * f64::from(TICKS) * SPEEDS[self.speed] + 1e-4);
        while self.owed >= 1.0 {
            self.owed -= 1.0;
            if !self.paused && !self.dragging {
                self.advance(true);
                self.audio.hear(&self.session.world, quest.tables(), &std::mem::take(&mut self.session.events));
            }
        }
        self.audio.keep_playing(quest.tables(), self.session.world.mood(quest.tables()).music);
        let (blend, span) = (if self.paused { 1.0 } else { self.owed as f32 }, [self.tick(), self.inputs.len()]);
        if let Some(mut canvas) = Canvas::new(ui, &mut self.kit, quest.tables()) {
            ui::world(&mut canvas, &mut self.session, blend);
            ui::overlays(&mut canvas, &self.session, blend);
            ui::timeline(&mut canvas, span, self.paused, SPEEDS[self.speed]);
        }
        if !self.paused {
            ui.ctx().request_repaint();
        }
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        ui::SURROUND.to_normalized_gamma_f32()
    }
}
