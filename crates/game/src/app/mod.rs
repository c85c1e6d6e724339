//! The whole game: its screens, its menus, its saves, and when the world ticks.
//!
//! [`Game`] holds all the state, and this file has its public face. The rest of its methods are sorted by job:
//!
//! - `frame` is one frame from start to end, and is the place to begin reading.
//! - `events` sends each press to a menu or to the world.
//! - `touch` does the same for each finger.
//! - `menus` walks the menus, and carries out what is chosen.
//! - `play` begins and ends games, changes screens, and ticks the world.
//! - `saving` writes saves and recordings, and `transfer` exports and imports saves.
//!
//! `autosave`, `confirmation` and `notices` are small parts of the state that know nothing of the rest.

mod autosave;
mod confirmation;
mod events;
mod frame;
mod menus;
mod notices;
mod play;
mod saving;
mod touch;
mod transfer;

use crate::crash;
use crate::frame_clock::FrameClock;
use crate::input::{Device, Fingers, Gamepads, InputCollector, KeyboardLayout, LETTER_ROWS};
use crate::launch::{Launch, LaunchError, prepare_window};
use crate::menu::MenuStack;
use crate::performance::PerformanceMeter;
use crate::platform::{self, GamepadEvent};
use crate::screen::{Screen, ScreenEvent};
use crate::session::Session;
use crate::storage::{Saves, Settings};
use crate::ui::UiState;
use autosave::Autosave;
use confirmation::ConfirmationDelay;
use eframe::egui::{Context, Event, Pos2, Rect, TouchDeviceId, TouchPhase};
use notices::Notices;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use wickmoor_quest::Quest;
use wickmoor_sim::{Progress, Start};
use wickmoor_translation::{Phrase, Sentence, Translator};
use wickmoor_view::Audio;

/// The game, as an app for a window or a page.
pub struct Game {
    launch: Launch,
    screen: Screen,
    menu: MenuStack,
    confirmation_delay: ConfirmationDelay,
    editor_offer: EditorOffer,
    notices: Notices,

    /// The game that is being played or, on the main menu, the scene behind it.
    session: Session,
    /// How many games have been begun, so that each has a seed and a recording of its own.
    games_begun: u64,
    clock: FrameClock,
    performance: PerformanceMeter,
    has_crashed: bool,

    saves: Saves,
    /// There is one while a slot is being played.
    autosave: Option<Autosave>,
    /// The imported saves that no slot was free for, while the player is asked about them.
    waiting_imports: Vec<Progress>,
    settings: Settings,
    translator: Arc<Translator>,

    input: InputCollector,
    gamepads: Gamepads,
    fingers: Fingers,
    /// The touches that a page has passed on since the last frame.
    passed_on_events: Vec<Event>,
    /// Where in the window the pointer was last reported.
    pointer_position: Option<Pos2>,
    has_focus: bool,
    has_ever_had_focus: bool,

    window: Context,
    ui_state: UiState,
    audio: Audio,
}

/// Whether the main menu leads to the editor.
#[derive(Clone, Copy, Debug, PartialEq)]
enum EditorOffer {
    NotOffered,
    Offered,
    Chosen,
}

impl Game {
    /// A game on its main menu, or in the scene that the launch names.
    pub fn new(context: &eframe::CreationContext, launch: Launch, audio: Audio) -> Result<Game, LaunchError> {
        let loaded = Settings::load(&launch.home);
        let settings = loaded.as_ref().cloned().unwrap_or_else(|_| Settings::default());
        let translator = launch.languages.translator(&launch.quest, &settings);
        let mut notices = Notices::default();
        if let Err(error) = loaded {
            notices.post(error.words(&translator), 0.0);
        }
        let mut game = Game {
            screen: Screen::MainMenu,
            menu: MenuStack::default(),
            confirmation_delay: ConfirmationDelay::default(),
            editor_offer: EditorOffer::NotOffered,
            notices,
            session: launch.backdrop()?,
            games_begun: 0,
            clock: FrameClock::default(),
            performance: PerformanceMeter::default(),
            has_crashed: false,
            saves: Saves::unread(&launch.home, &launch.identity),
            autosave: None,
            waiting_imports: Vec::new(),
            translator,
            input: InputCollector::new(settings.prompts()),
            settings,
            gamepads: Gamepads::default(),
            fingers: Fingers::default(),
            passed_on_events: Vec::new(),
            pointer_position: None,
            has_focus: true,
            has_ever_had_focus: false,
            window: context.egui_ctx.clone(),
            ui_state: prepare_window(context)?,
            audio,
            launch,
        };
        match game.launch.scene.clone() {
            Some(scene) => game.begin_game(Start::scene(&scene, 0), None)?,
            None => game.open_main_menu(),
        }
        // Whoever has a save has seen the opening.
        if !game.saves.used_slots().is_empty() {
            game.skip_opening();
        }
        if platform::full_screen_state().unwrap_or(game.settings.full_screen) {
            platform::set_full_screen(&game.window, true);
        }
        Ok(game)
    }

    /// The same game, listening to the system's gamepads and knowing what is printed on its keys.
    pub fn with_devices(mut self) -> Game {
        self.gamepads.listen(self.window.clone());
        if let Some(labels) = platform::ask_key_labels(LETTER_ROWS) {
            self.label_keys(&labels);
        }
        self
    }

    /// The same game, with a main menu that offers the editor. See [`Game::leave_for_editor`].
    pub fn with_editor(mut self) -> Game {
        self.editor_offer = EditorOffer::Offered;
        self
    }

    /// The screen that is being shown.
    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// The game that is being played or, on the main menu, the scene behind it.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The quest and the menus, in the language that they are shown in.
    pub fn translator(&self) -> &Translator {
        &self.translator
    }

    /// The device that was last used.
    pub fn device(&self) -> Device {
        self.input.prompts.device
    }

    /// Each button that was last drawn, with its label and its place in the window.
    pub fn targets(&self) -> &[(String, Rect)] {
        &self.ui_state.labelled_targets
    }

    /// Where in the window a point of the world was last drawn.
    pub fn position_in_window(&self, position_in_tiles: glam::Vec2) -> Pos2 {
        self.ui_state.position_in_window(&self.session, position_in_tiles)
    }

    /// Lays the game out for a touch screen, before any finger has landed.
    pub fn expect_touch(&mut self) {
        self.input.prompts.device = Device::Touch;
    }

    /// Takes a finger from a page, which keeps touches from eframe since that loses all but the first finger's.
    pub fn pass_on_touch(&mut self, finger: u64, phase: TouchPhase, position: Pos2) {
        let touch = Event::Touch { device_id: TouchDeviceId(0), id: finger.into(), phase, pos: position, force: None };
        self.passed_on_events.push(touch);
        self.window.request_repaint();
    }

    /// Sets what is printed on the keys, by their positions on an American keyboard.
    pub fn label_keys(&mut self, labels: &BTreeMap<String, String>) {
        self.input.prompts.layout = KeyboardLayout::from_labels(labels);
    }

    /// Sets the audio output, for a browser that allows none until the player has pressed something.
    pub fn use_audio(&mut self, audio: Audio) {
        self.audio = audio;
    }

    /// Takes an event as if the gamepad of this number had sent it.
    pub fn handle_gamepad_event(&mut self, device: usize, event: GamepadEvent) {
        self.gamepads.handle_event(device, event);
    }

    /// Pauses the game, and so saves it, because the player has been called away.
    pub fn interrupt(&mut self) {
        self.input.release_all();
        self.fingers.release_all();
        self.change_screen(ScreenEvent::LoseFocus);
    }

    /// Tells the game whether its page has the focus, since eframe does not notice another window taking that.
    pub fn set_focus(&mut self, has_focus: bool) {
        self.has_focus = has_focus;
        if !has_focus {
            // The release of any held key goes to the other window, so its next press would pass for a repeat.
            self.window.input_mut(|input| input.keys_down.clear());
            self.interrupt();
        }
        self.window.request_repaint();
    }

    /// Hands over the audio output if the player has chosen the editor. The caller then shows the editor.
    pub fn leave_for_editor(&mut self) -> Option<Audio> {
        if self.editor_offer != EditorOffer::Chosen {
            return None;
        }
        self.editor_offer = EditorOffer::NotOffered;
        self.audio.reset();
        Some(std::mem::take(&mut self.audio))
    }

    /// Goes on playing under an edit of the quest.
    pub fn reload(&mut self, quest: Arc<Quest>) {
        self.notices.reload_failure = None;
        if let Some(recording) = self.session.take_recording() {
            self.write_recording(&recording);
            self.tell(Phrase::RecordingEnded);
        }
        let old_quest = &self.launch.quest;
        self.ui_state.reload(old_quest.tables(), quest.tables());
        self.audio.reload(old_quest.tables(), quest.tables());
        let world = self.session.world().reloaded(old_quest, &quest);
        self.session.replace(quest.clone(), world);
        self.launch.quest = quest;
        self.update_language();
    }

    /// Shows why an edit of the quest cannot be played, until the next [`Game::reload`]. Play goes on meanwhile.
    pub fn show_reload_failure(&mut self, text: String) {
        eprintln!("wickmoor: {text}");
        self.notices.reload_failure = Some(text);
    }

    /// Runs `work`, and turns a panic in it into a report and a replay.
    ///
    /// The first panic ends the run and goes back to the main menu. A second ends the program.
    pub fn guard(&mut self, work: impl FnOnce(&mut Game)) {
        let Err(panic) = catch_unwind(AssertUnwindSafe(|| work(self))) else { return };
        let message = crash::report(&self.launch.home, &*panic, || self.session.recording_for_crash_report());
        if self.has_crashed {
            eprintln!("wickmoor: {message}");
            std::process::exit(crash::EXIT_STATUS.into());
        }
        self.has_crashed = true;
        self.save_last_settled_progress();
        self.autosave = None;
        self.change_screen(ScreenEvent::QuitToMainMenu);
        self.tell(message);
    }

    /// Puts the quest into the language that the player now wants.
    fn update_language(&mut self) {
        self.translator = self.launch.languages.translator(&self.launch.quest, &self.settings);
    }

    /// Tells the player something in the player's language.
    fn tell(&mut self, sentence: impl Into<Sentence>) {
        self.tell_untranslated(self.translator.sentence(sentence));
    }

    /// Shows the player a notice for a while, and prints it.
    fn tell_untranslated(&mut self, notice: impl Display) {
        self.notices.post(notice.to_string(), self.clock.now_seconds());
    }
}
