//! The game in a part of someone else's window.

use crate::input::{Bindings, Controls, Layout};
use crate::session::Session;
use crate::storage::Settings;
use crate::ui::{self, Canvas, Kit};
use eframe::egui::{Event, Pos2, Rect, Ui};
use glam::Vec2;
use std::path::Path;
use wickmoor_quest::tables::Tables;
use wickmoor_sim::Input;
use wickmoor_view::Audio;

#[derive(Default)]
pub struct Pane {
    kit: Kit,
    controls: Controls,
    audio: Audio,
    settings: Settings,
}

impl Pane {
    /// As loud and as bright, and with the same keys, as the player's settings in `home` say.
    pub fn new(mut audio: Audio, home: &Path) -> Pane {
        let (settings, mut controls) = (Settings::or_defaults(home), Controls::default());
        audio.set_volumes(settings.volumes());
        controls.prompts.bindings = Bindings::of(&settings.controls);
        controls.prompts.layout = Layout::of(&settings.keyboard);
        Pane { audio, controls, settings, kit: Kit::default() }
    }

    pub fn reload(&mut self, old: &Tables, new: &Tables) {
        self.kit.reload(old, new);
        self.audio.reload(old, new);
    }

    /// Call before showing another quest.
    pub fn reset(&mut self) {
        self.kit = Kit::default();
        self.controls.let_go();
        self.audio.forget();
    }

    pub fn take(&mut self, event: &Event) {
        self.controls.prompts.layout.learn(event);
        self.controls.event(event, &self.kit);
    }

    pub fn let_go(&mut self) {
        self.controls.let_go();
    }

    pub fn next_input(&mut self, session: &Session) -> Input {
        self.controls.next_input(session)
    }

    /// Call after each tick that is to be heard.
    pub fn hear(&mut self, session: &Session) {
        self.audio.hear(&session.world, session.quest.tables(), &session.events);
    }

    pub fn keep_tune(&mut self, session: &Session, playing: bool) {
        let q = session.quest.tables();
        self.audio.keep_playing(q, session.world.mood(q).music.filter(|_| playing));
    }

    pub fn show(&mut self, ui: &Ui, rect: Rect, session: &mut Session, blend: f32) {
        let quest = session.quest.clone();
        self.controls.inform(&mut self.kit);
        session.view.comfort = self.settings.comfort();
        if let Some(mut canvas) = Canvas::within(ui, rect, &mut self.kit, quest.tables()) {
            ui::world(&mut canvas, session, blend);
            ui::overlays(&mut canvas, session, blend);
        }
    }

    /// The world alone, filling `rect`.
    pub fn scenery(&self, ui: &Ui, rect: Rect, session: &mut Session) {
        let size = Vec2::new(rect.width(), rect.height()).max(Vec2::ONE);
        let frame = session.view.scenery(&session.world, session.quest.tables(), size * ui.pixels_per_point());
        ui.painter().add(frame.into_shape(rect));
    }

    /// Where a point of the world was last drawn.
    pub fn in_window(&self, session: &Session, at: Vec2) -> Pos2 {
        self.kit.in_window((at - session.world.stage().camera) * session.view.magnified())
    }
}
