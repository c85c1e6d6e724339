//! The running game: its screens, and when the world ticks.

mod events;
mod menus;
mod saving;

use crate::crash;
use crate::input::{Bindings, Controls, Gamepads, Layout, PadEvent};
use crate::menu::{Menu, Page};
use crate::meter::Meter;
use crate::platform::{self, write_atomically};
use crate::screen::{Change, Screen};
use crate::session::Session;
use crate::storage::{Identity, Saves, Settings};
use crate::ui::{self, Canvas, Kit};
use eframe::egui;
use saving::Autosave;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use wickmoor_quest::Quest;
use wickmoor_quest::tables::TICKS;
use wickmoor_sim::{Event, Input, Recording, Start};
use wickmoor_view::Audio;

/// After a longer stall the game drops time, and does not rush to catch up.
const MAX_TICKS_A_FRAME: f64 = 15.0;
const NOTICE_SECONDS: f64 = 12.0;

pub struct Launch {
    pub quest: Arc<Quest>,
    /// Whose saves it uses.
    pub identity: Identity,
    /// Where saves and settings are kept.
    pub home: PathBuf,
    pub seed: u64,
    /// Goes straight into this scene, and touches no save.
    pub scene: Option<String>,
    pub record: Option<PathBuf>,
}

pub struct Game {
    launch: Launch,
    screen: Screen,
    menu: Menu,
    /// On the main menu, the backdrop.
    session: Session,
    /// While a slot is played.
    autosave: Option<Autosave>,
    /// Games begun, so that each has a seed and a recording of its own.
    begun: u64,
    saves: Saves,
    settings: Settings,
    controls: Controls,
    gamepads: Gamepads,
    audio: Audio,
    kit: Kit,
    /// Each with the time that it appeared.
    notices: Vec<(String, f64)>,
    /// Where the pointer was last reported, in the window.
    pointer: Option<egui::Pos2>,
    /// Whether the editor has been chosen, if it is on offer.
    editor: Option<bool>,
    /// What is wrong with the quest's files, while anything is.
    broken: Option<String>,
    meter: Meter,
    has_crashed: bool,
    window: egui::Context,
    /// Whether the window has the focus, and whether it ever has.
    has_focus: bool,
    had_focus: bool,
    /// Seconds for which a question that has just opened takes no yes.
    hold_off: f32,
    now: f64,
    /// Ticks owed to the world.
    owed: f64,
}

impl Game {
    pub fn new(context: &eframe::CreationContext, launch: Launch, audio: Audio) -> Result<Game, String> {
        let mut notices = Vec::new();
        let settings = Settings::load(&launch.home).map_err(|why| notices.push(why)).unwrap_or_default();
        let mut game = Game {
            screen: Screen::MainMenu,
            menu: Menu::default(),
            session: backdrop(&launch)?,
            autosave: None,
            begun: 0,
            saves: Saves::default(),
            settings,
            controls: Controls::default(),
            gamepads: Gamepads::default(),
            audio,
            kit: Kit::install(context)?,
            notices: Vec::new(),
            pointer: None,
            editor: None,
            broken: None,
            meter: Meter::default(),
            has_crashed: false,
            window: context.egui_ctx.clone(),
            has_focus: true,
            had_focus: false,
            hold_off: 0.0,
            now: 0.0,
            owed: 0.0,
            launch,
        };
        game.controls.prompts.bindings = Bindings::of(&game.settings.controls);
        game.controls.prompts.layout = Layout::of(&game.settings.keyboard);
        game.tell_all(notices);
        match game.launch.scene.clone() {
            Some(scene) => game.begin(Start::scene(&scene, 0), None)?,
            None => game.open_main_menu(),
        }
        // Whoever has a save has seen the opening.
        if game.saves.used().next().is_some() {
            game.skip_opening();
        }
        if platform::is_full_screen().unwrap_or(game.settings.full_screen) {
            platform::set_full_screen(&context.egui_ctx, true);
        }
        Ok(game)
    }

    /// Listens to the system's gamepads, and asks it what is printed on the keys.
    pub fn with_devices(mut self) -> Game {
        self.gamepads.listen(self.window.clone());
        if let Some(labels) = platform::key_labels() {
            self.label_keys(&labels);
        }
        self
    }

    /// Takes the keys' labels, by their positions on an American keyboard.
    pub fn label_keys(&mut self, labels: &BTreeMap<String, String>) {
        self.controls.prompts.layout = Layout::of(labels);
    }

    pub fn use_audio(&mut self, audio: Audio) {
        self.audio = audio;
    }

    /// The main menu then offers the editor; see `leave_for_editor`.
    pub fn with_editor(mut self) -> Game {
        self.editor = Some(false);
        self
    }

    /// If the player has chosen the editor, hands over the sound.
    pub fn leave_for_editor(&mut self) -> Option<Audio> {
        self.editor.take_if(|chosen| *chosen)?;
        self.audio.forget();
        Some(std::mem::take(&mut self.audio))
    }

    /// Play goes on under the edited quest or, if that has errors, under the last good one.
    pub fn reload(&mut self, edited: Result<Arc<Quest>, String>) {
        self.broken = edited.as_ref().err().cloned();
        let Ok(quest) = edited else { return eprintln!("wickmoor: {}", self.broken.as_deref().unwrap_or_default()) };
        if self.session.recording.is_some() {
            self.write_recording();
            self.tell("The quest has changed, so the recording ends here.".into());
        }
        let (old, new) = (self.launch.quest.tables(), quest.tables());
        self.kit.reload(old, new);
        self.audio.reload(old, new);
        self.session.replace(quest.clone(), self.session.world.carried(&self.launch.quest, &quest));
        self.launch.quest = quest;
    }

    /// As if the gamepad of this number had done it.
    pub fn gamepad(&mut self, device: usize, event: PadEvent) {
        self.gamepads.take(device, event);
    }

    pub fn screen(&self) -> Screen {
        self.screen
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    fn tell(&mut self, notice: String) {
        if !self.notices.iter().any(|(other, _)| *other == notice) {
            eprintln!("wickmoor: {}", notice.replace(char::is_control, " "));
            self.notices.push((notice, self.now));
        }
    }

    fn tell_all(&mut self, notices: Vec<String>) {
        for notice in notices {
            self.tell(notice);
        }
    }

    fn attempt(&mut self, result: Result<(), String>) {
        result.unwrap_or_else(|why| self.tell(why));
    }

    fn open_main_menu(&mut self) {
        let mut notices = Vec::new();
        self.saves = Saves::open(&self.launch.home, &self.launch.identity, &mut notices);
        self.tell_all(notices);
        self.open_page(Page::Main);
    }

    fn change(&mut self, change: Change) {
        let (before, after) = (self.screen, self.screen.after(change));
        self.screen = after;
        if before == after || !(before.has_menu() || after.has_menu()) {
            return;
        }
        self.menu = Menu::default();
        self.controls.let_go();
        if after == Screen::Paused {
            self.save_now();
            self.open_page(Page::Pause);
        } else if after == Screen::MainMenu {
            self.wind_up();
            let backdrop = backdrop(&self.launch).map(|backdrop| self.session = backdrop);
            self.attempt(backdrop);
            self.skip_opening();
            self.open_main_menu();
        }
    }

    fn begin(&mut self, mut start: Start, slot: Option<usize>) -> Result<(), String> {
        let q = self.launch.quest.tables();
        start.progress.follow_renames(q);
        if let Some(lost) = start.progress.scene.as_ref().filter(|name| q.scene_named(name).is_none()) {
            self.tell(format!("The quest has changed, and no longer has `{lost}`. Play goes on from its first scene, with all that was won."));
        }
        start.seed = self.launch.seed.wrapping_add(self.begun);
        self.session = Session::new(self.launch.quest.clone(), &start)?;
        self.session.recording = self.launch.record.as_ref().map(|_| Recording::new(&self.launch.quest, &start));
        self.autosave = slot.map(|slot| Autosave::new(slot, start.progress));
        self.begun += 1;
        self.change(Change::Begin);
        self.save_now();
        if let Some(slot) = slot {
            self.saves.note_played(slot);
        }
        Ok(())
    }

    fn wind_up(&mut self) {
        self.save_now();
        self.autosave = None;
        self.saves.release();
        self.write_recording();
    }

    /// A second game in one run is recorded beside the first, under a name that nothing else has.
    fn write_recording(&mut self) {
        if let Some((recording, path)) = self.session.recording.take().zip(self.launch.record.as_ref()) {
            let extension = path.extension().unwrap_or_default().to_string_lossy();
            let mut others = (self.begun..).map(|n| path.with_extension(format!("{n}.{extension}")));
            let path = if self.begun > 1 { others.find(|it| !it.exists()).unwrap_or_default() } else { path.clone() };
            let (ticks, hash) = (self.session.world.ticks(), self.session.world.hash());
            let written = write_atomically(&path, &recording.to_bytes());
            self.attempt(written.map(|()| eprintln!("Recorded {ticks} ticks to {}, hash {hash:016x}", path.display())));
        }
    }

    fn tick(&mut self, is_heard: bool) {
        let (is_backdrop, is_opening) = (self.screen == Screen::MainMenu, self.session.is_watching());
        let input = if is_backdrop { Input::default() } else { self.controls.next_input(&self.session) };
        self.meter.tick(|| self.session.step(input.assisted(self.settings.assists())));
        if is_heard && (!is_backdrop || is_opening) {
            self.audio.hear(&self.session.world, self.launch.quest.tables(), &self.session.events);
        }
        if is_backdrop {
            // Nobody can answer a panel here, so an opening that waits for one is over.
            self.session.view.ignores_cinema |= self.session.world.has_panel();
            return;
        }
        if let Some(autosave) = &mut self.autosave {
            autosave.observe(&self.session.world, self.session.events.contains(&Event::Save));
        }
        self.change(Change::Stand(self.session.world.outcome()));
        for event in std::mem::take(&mut self.session.events) {
            match event {
                Event::Quit => self.change(Change::Quit),
                Event::Fault(why) => self.tell(format!("A fault in the quest: {why}.")),
                _ => {}
            }
        }
    }

    fn pass_time(&mut self, now: f64) {
        let elapsed = (now - std::mem::replace(&mut self.now, now)) * f64::from(self.settings.speed) / 100.0;
        if self.screen != Screen::Paused {
            // The hair added keeps a display at exactly 60 Hz from rounding to no ticks and then two.
            self.owed = (self.owed + elapsed * f64::from(TICKS) + 1e-4).min(MAX_TICKS_A_FRAME);
        }
        while self.owed >= 1.0 && self.screen != Screen::Paused {
            self.owed -= 1.0;
            self.tick(true);
        }
        self.notices.retain(|(_, since)| now < since + NOTICE_SECONDS);
    }

    fn frame(&mut self, ui: &egui::Ui) {
        let (events, now) = ui.input(|input| (input.events.clone(), input.time));
        self.meter.frame(now, &events);
        self.settings.full_screen = platform::is_full_screen().unwrap_or(self.settings.full_screen);
        // A slow frame must not use that time up.
        self.hold_off -= ui.input(|input| input.unstable_dt).min(0.1).min(self.hold_off);
        self.take_events(events, now, ui.ctx());
        self.pass_time(now);
        self.save_if_due();
        let q = self.launch.quest.tables();
        self.audio.set_volumes(self.settings.volumes());
        self.audio.keep_playing(q, self.session.world.mood(q).music);
        self.draw(ui);
    }

    /// A panic in `work` leaves a report and a replay. The first ends the run, and a second the program.
    pub fn guard(&mut self, work: impl FnOnce(&mut Game)) {
        let Err(panic) = catch_unwind(AssertUnwindSafe(|| work(self))) else { return };
        let news = crash::report(&self.launch.home, &*panic, || self.session.replay());
        if std::mem::replace(&mut self.has_crashed, true) {
            eprintln!("wickmoor: {news}");
            std::process::exit(crash::STATUS.into());
        }
        self.save_last_whole_outcome();
        self.autosave = None;
        self.change(Change::Quit);
        self.tell(news);
    }

    fn draw(&mut self, ui: &egui::Ui) {
        let (listing, quest) = (self.listing(), self.launch.quest.clone());
        self.kit.text_size = f32::from(self.settings.text_size) / 100.0;
        self.controls.inform(&mut self.kit);
        let Some(mut canvas) = Canvas::new(ui, &mut self.kit, quest.tables()) else { return };
        let blend = self.owed.min(1.0) as f32;
        self.session.view.comfort = self.settings.comfort();
        ui::world(&mut canvas, &mut self.session, blend);
        match self.menu.top() {
            Some((page, cursor)) => ui::menu(&mut canvas, &listing, (page, cursor), self.screen, &self.session),
            None => ui::overlays(&mut canvas, &self.session, blend),
        }
        ui::meter(&mut canvas, &self.meter, &self.session);
        ui::notices(
            &mut canvas,
            self.broken.iter().chain(self.notices.iter().map(|(notice, _)| notice)).map(String::as_str),
        );
    }
}

fn backdrop(launch: &Launch) -> Result<Session, String> {
    let mut start = Start::scene(&launch.quest.tables()[launch.quest.tables().backdrop].name, launch.seed);
    start.skip_intro = true;
    Session::new(launch.quest.clone(), &start)
}

impl eframe::App for Game {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.guard(|game| game.frame(ui));
        if self.screen != Screen::Paused || self.hold_off > 0.0 {
            ui.ctx().request_repaint();
        } else if !self.notices.is_empty() {
            ui.ctx().request_repaint_after_secs(1.0);
        }
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        ui::SURROUND.to_normalized_gamma_f32()
    }

    #[cfg(target_arch = "wasm32")]
    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }

    fn on_exit(&mut self) {
        self.wind_up();
    }
}
