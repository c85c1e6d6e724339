//! The game inside the editor: paused, stepped, rewound, and given new rules as it runs.

mod bot;
mod controls;
mod insight;
mod timeline;

pub(crate) use bot::Bot;
pub use timeline::Timeline;

use crate::desk::Desk;
use eframe::egui::{self, Key, Modifiers, Rect, Ui};
use glam::Vec2;
use insight::Log;
use std::sync::Arc;
use wickmoor_game::{Pane, Session};
use wickmoor_quest::Quest;
use wickmoor_quest::tables::TICKS;
use wickmoor_sim::state::ActorId;
use wickmoor_sim::{Event, Input, Start, World};

/// After a longer stall, time is dropped.
const MAX_TICKS_A_FRAME: f64 = 15.0;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Live,
    Paused,
    /// The remembered inputs meet the rules as they now are.
    Watching,
}

pub(crate) struct Play {
    session: Session,
    timeline: Timeline,
    mode: Mode,
    log: Log,
    /// The actor that is being looked into, and whether it has only just been clicked.
    pub actor: Option<ActorId>,
    pub picked: bool,
    /// Where the game was last drawn.
    rect: Rect,
    /// The time of the last frame, and the ticks owed since.
    now: Option<f64>,
    owed: f64,
}

impl Play {
    /// On a floor, and at a place if one is given. No save is touched.
    pub(crate) fn start(
        desk: &mut Desk,
        scene: Option<String>,
        (floor, at): (usize, Option<Vec2>),
        pane: &mut Pane,
    ) -> Result<Play, String> {
        let quest = desk.quest.clone().ok_or("The quest cannot be played until its errors are mended.")?;
        desk.scene = scene.unwrap_or_else(|| desk.scene.clone());
        let mut start = Start::scene(&desk.scene, 0);
        start.skip_intro = true;
        let mut world = World::new(&quest, &start)?;
        world.put_hero(&quest, floor, at);
        world.trace();
        pane.reset();
        let timeline = Timeline::new(&world, &quest);
        let (session, log) = (Session::of(world, quest, 0), Log::default());
        Ok(Play {
            session,
            timeline,
            mode: Mode::Live,
            log,
            actor: None,
            picked: false,
            rect: Rect::NOTHING,
            now: None,
            owed: 0.0,
        })
    }

    pub(crate) fn session(&self) -> &Session {
        &self.session
    }

    fn tick(&self) -> u64 {
        self.session.world().ticks()
    }

    pub(crate) fn reload(&mut self, quest: Arc<Quest>, pane: &mut Pane) {
        let old = self.session.quest().clone();
        pane.reload(old.tables(), quest.tables());
        // Afresh from the timeline, so that what was passed through while typing leaves no mark.
        let world = self.timeline.at(self.tick(), &quest).unwrap_or_else(|| self.session.world().carried(&old, &quest));
        self.show_world(quest, world);
    }

    fn show_world(&mut self, quest: Arc<Quest>, mut world: World) {
        world.trace();
        self.session.replace(quest, world);
    }

    fn seek(&mut self, tick: u64) {
        let quest = self.session.quest().clone();
        self.mode = Mode::Paused;
        self.timeline.at(tick, &quest).into_iter().for_each(|world| self.show_world(quest.clone(), world));
    }

    /// With no `input`, the remembered one is used.
    fn step(&mut self, input: Option<Input>, desk: &mut Desk) {
        let remembered = self.timeline.input(self.tick());
        let input = input.or(remembered.is_none().then(Input::default));
        self.timeline.record(self.session.world(), self.session.quest(), input);
        self.session.step(input.or(remembered).unwrap_or_default());
        self.log.note(&self.session);
        let q = self.session.quest().tables();
        for event in self.session.events() {
            match *event {
                Event::Entered(kind, state) => {
                    let (kind, name) = (&q[kind], q[kind].chart.name(state));
                    let is_kind = |wanted: &String| kind.lineage.iter().any(|&it| q[it].name == *wanted);
                    if desk.breaks.iter().any(|(wanted, state)| state == name && is_kind(wanted)) {
                        desk.say(format!("Paused: `{}` has entered `{name}`.", kind.name));
                        self.mode = Mode::Paused;
                    }
                }
                Event::Fault(ref why) => desk.status = (format!("A fault in the quest: {why}."), true),
                Event::Quit => self.mode = Mode::Paused,
                _ => {}
            }
        }
    }

    fn toggle(&mut self) {
        self.mode = if self.mode == Mode::Paused { Mode::Live } else { Mode::Paused };
    }

    fn step_once(&mut self, desk: &mut Desk) {
        self.mode = Mode::Paused;
        self.step(None, desk);
    }

    /// Call every frame, before anything is drawn.
    pub(crate) fn run(&mut self, ui: &Ui, desk: &mut Desk, pane: &mut Pane) {
        let take = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        for _ in 0..take(Key::F6) {
            self.toggle();
            // Or the keys that are meant for the hero would be typed into a field.
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        (0..take(Key::F7)).for_each(|_| self.step_once(desk));
        let is_asked = ui.memory(|memory| memory.top_modal_layer().is_some());
        if is_asked
            || ui.input(|input| input.events.contains(&egui::Event::WindowFocused(false)))
            || self.mode != Mode::Live
            || ui.ctx().text_edit_focused()
        {
            pane.let_go();
        } else {
            let is_over =
                |at| self.rect.contains(at) && ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id());
            for event in ui.input(|input| input.events.clone()) {
                match event {
                    egui::Event::PointerMoved(at) | egui::Event::PointerButton { pos: at, pressed: true, .. }
                        if !is_over(at) => {}
                    egui::Event::Key { modifiers, pressed: true, .. } if modifiers.command => {}
                    _ => pane.take(&event),
                }
            }
        }
        let (now, running) = (ui.input(|input| input.time), self.mode != Mode::Paused && !is_asked);
        let elapsed = std::mem::replace(&mut self.now, running.then_some(now)).map_or(0.0, |before| now - before);
        // The hair added keeps a display at exactly 60 Hz from rounding to no ticks and then two.
        self.owed = if running { (self.owed + elapsed * f64::from(TICKS) + 1e-4).min(MAX_TICKS_A_FRAME) } else { 0.0 };
        while self.owed >= 1.0 && self.mode != Mode::Paused {
            self.owed -= 1.0;
            if self.mode == Mode::Watching && self.timeline.input(self.tick()).is_none() {
                self.mode = Mode::Paused;
                desk.say("That was the last of the same inputs.");
            } else {
                let input = (self.mode == Mode::Live).then(|| pane.next_input(&self.session));
                self.step(input, desk);
                pane.hear(&self.session);
            }
        }
        pane.keep_tune(&self.session, running);
        if running {
            ui.ctx().request_repaint();
        }
    }
}
