//! The game in a part of another program's window, such as the editor's.

use crate::input::InputCollector;
use crate::session::Session;
use crate::storage::{Home, Settings};
use crate::ui::{Canvas, UiState, draw_overlays, draw_world};
use eframe::egui::{Event, Pos2, Rect, Ui};
use glam::Vec2;
use std::sync::Arc;
use wickmoor_quest::tables::Tables;
use wickmoor_sim::Input;
use wickmoor_translation::Translator;
use wickmoor_view::Audio;

/// The picture, the sound and the controls of a [`Session`] that someone else owns and steps. It has no menus.
#[derive(Default)]
pub struct Pane {
    ui_state: UiState,
    input: InputCollector,
    audio: Audio,
    settings: Settings,
    /// That of the quest which was last shown. A maker sees it as it is written.
    translator: Option<Translator>,
}

impl Pane {
    /// A pane that is as loud and as bright, and has the same keys, as the player's settings say.
    pub fn new(mut audio: Audio, home: &Home) -> Pane {
        let settings = Settings::load_or_warn(home);
        audio.set_volumes(settings.volumes());
        let input = InputCollector::new(settings.prompts());
        Pane { ui_state: UiState::default(), input, audio, settings, translator: None }
    }

    /// Forgets whatever an edit of the quest has changed.
    pub fn reload(&mut self, old: &Tables, new: &Tables) {
        self.ui_state.reload(old, new);
        self.audio.reload(old, new);
    }

    /// Forgets all of the quest that it has shown. Call it before showing another.
    pub fn reset(&mut self) {
        self.ui_state = UiState::default();
        self.input.release_all();
        self.audio.reset();
    }

    /// Takes one of the window's events as the player's input.
    pub fn handle_event(&mut self, event: &Event) {
        self.input.prompts.layout.learn(event);
        self.input.handle_event(event, self.ui_state.pointer_target(event));
    }

    /// Lets go of every key and button, as when the pane loses the focus.
    pub fn release_controls(&mut self) {
        self.input.release_all();
    }

    /// The player's input for the session's next tick.
    pub fn next_input(&mut self, session: &Session) -> Input {
        self.input.next_input(session.world(), session.tables())
    }

    /// Plays the sounds of the session's last tick.
    pub fn play_sounds(&mut self, session: &Session) {
        self.audio.play_events(session.world(), session.tables(), session.events());
    }

    /// Plays the session's music, or stops it. Call it every frame.
    pub fn update_music(&mut self, session: &Session, is_playing: bool) {
        let music = if is_playing { session.music() } else { None };
        self.audio.update_music(session.tables(), music);
    }

    /// Makes its text larger by a factor, for a picture that is too small to read otherwise.
    pub fn enlarge_text(&mut self, factor: f32) {
        self.ui_state.text_scale = factor;
    }

    /// What plays its sounds, for playing one with no session.
    pub fn audio(&mut self) -> &mut Audio {
        &mut self.audio
    }

    /// Draws the world with its HUD and panels, `blend` of the way from the tick before to the latest.
    pub fn show(&mut self, ui: &Ui, rect: Rect, session: &mut Session, blend: f32) {
        self.translator.take_if(|translator| !Arc::ptr_eq(translator.quest(), session.quest()));
        let translator = self.translator.get_or_insert_with(|| Translator::as_written(session.quest().clone()));
        self.ui_state.exchange_with_input(&mut self.input);
        session.set_display_options(self.settings.display_options());
        if let Some(mut canvas) = Canvas::within(ui, rect, &mut self.ui_state, translator) {
            draw_world(&mut canvas, session, blend);
            draw_overlays(&mut canvas, session, blend);
        }
    }

    /// Draws the world alone, filling `rect` whatever its shape.
    pub fn show_scenery(&self, ui: &Ui, rect: Rect, session: &mut Session) {
        let size = Vec2::new(rect.width(), rect.height()).max(Vec2::ONE);
        let frame = session.frame(1.0, size * ui.pixels_per_point());
        ui.painter().add(frame.into_shape(rect));
    }

    /// Where in the window a point of the world was last drawn by [`Pane::show`].
    pub fn position_in_window(&self, session: &Session, position_in_tiles: Vec2) -> Pos2 {
        self.ui_state.position_in_window(session, position_in_tiles)
    }
}
