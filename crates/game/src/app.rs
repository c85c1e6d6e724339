//! The running game: where input goes, when the world ticks, and when it is saved.

use crate::controls::{Control, Controls, control_of};
use crate::gamepad::{Gamepads, PadEvent};
use crate::menu::{Facts, Listing, Menu, Order, Page};
use crate::screen::{Change, Screen};
use crate::session::Session;
use crate::storage::{Saves, Settings, write_atomically};
use crate::ui::{self, Canvas, Kit};
use eframe::egui::{self, Key, PointerButton};
use std::path::PathBuf;
use std::sync::Arc;
use wickmoor_quest::Quest;
use wickmoor_quest::tables::TICKS;
use wickmoor_sim::state::Cue;
use wickmoor_sim::{Button, Event, Input, Progress, Recording, Start};
use wickmoor_view::Audio;

/// After a longer stall the game drops time, and does not rush to catch up.
const MAX_TICKS_A_FRAME: f64 = 15.0;
const NOTICE_SECONDS: f64 = 12.0;

pub struct Launch {
    pub quest: Arc<Quest>,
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
    /// The slot being played, if any.
    slot: Option<usize>,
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
    had_focus: bool,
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
            slot: None,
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
            had_focus: false,
            now: 0.0,
            owed: 0.0,
            launch,
        };
        notices.into_iter().for_each(|notice| game.tell(notice));
        match game.launch.scene.clone() {
            Some(scene) => game.begin(Start::scene(&scene, 0), None)?,
            None => game.open_main_menu(),
        }
        if game.settings.full_screen {
            context.egui_ctx.send_viewport_cmd(egui::ViewportCommand::Fullscreen(true));
        }
        Ok(game)
    }

    pub fn with_gamepads(mut self) -> Game {
        self.gamepads.listen();
        self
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

    pub fn gamepad(&mut self, event: PadEvent) {
        self.gamepads.take(event);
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

    fn attempt(&mut self, result: Result<(), String>) {
        result.unwrap_or_else(|why| self.tell(why));
    }

    fn facts(&self) -> Facts<'_> {
        let q = self.launch.quest.tables();
        let in_trial = q[self.session.world.stage().scene].trial.is_some();
        Facts { q, saves: &self.saves, settings: &self.settings, in_trial, has_editor: self.editor.is_some() }
    }

    fn listing(&self) -> Listing {
        self.menu.top().map(|(page, _)| self.facts().listing(page)).unwrap_or_default()
    }

    fn open_page(&mut self, page: Page) {
        let mut menu = std::mem::take(&mut self.menu);
        menu.open(page, &self.facts());
        self.menu = menu;
    }

    fn open_main_menu(&mut self) {
        let mut notices = Vec::new();
        self.saves = Saves::open(&self.launch.home, &self.launch.quest.tables().saves, &mut notices);
        notices.into_iter().for_each(|notice| self.tell(notice));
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
            self.save();
            self.open_page(Page::Pause);
        } else if after == Screen::MainMenu {
            self.wind_up();
            let backdrop = backdrop(&self.launch).map(|backdrop| self.session = backdrop);
            self.attempt(backdrop);
            self.open_main_menu();
        }
    }

    fn begin(&mut self, mut start: Start, slot: Option<usize>) -> Result<(), String> {
        start.seed = self.launch.seed.wrapping_add(self.begun);
        self.session = Session::new(self.launch.quest.clone(), &start)?;
        self.session.recording = self.launch.record.as_ref().map(|_| Recording::new(&self.launch.quest, &start));
        (self.slot, self.begun) = (slot, self.begun + 1);
        self.change(Change::Begin);
        self.save();
        match slot.filter(|&slot| slot != self.settings.slot) {
            Some(slot) => {
                self.settings.slot = slot;
                self.settings.save(&self.launch.home)
            }
            None => Ok(()),
        }
    }

    fn save(&mut self) {
        let saved = self.slot.map_or(Ok(()), |slot| self.saves.save(slot, self.session.world.progress()));
        self.attempt(saved.map_err(|why| format!("The game could not be saved. {why}")));
    }

    fn wind_up(&mut self) {
        self.save();
        self.slot = None;
        self.write_recording();
    }

    /// A second game in one run is recorded beside the first.
    fn write_recording(&mut self) {
        if let Some((recording, path)) = self.session.recording.take().zip(self.launch.record.as_ref()) {
            let extension = path.extension().unwrap_or_default().to_string_lossy();
            let path =
                if self.begun > 1 { path.with_extension(format!("{}.{extension}", self.begun)) } else { path.clone() };
            let (ticks, hash) = (self.session.world.ticks(), self.session.world.hash());
            let written = write_atomically(&path, &recording.to_bytes());
            self.attempt(written.map(|()| eprintln!("Recorded {ticks} ticks to {}, hash {hash:016x}", path.display())));
        }
    }

    fn cue(&mut self, cue: Cue) {
        self.audio.cue(self.launch.quest.tables(), cue);
    }

    fn obey(&mut self, order: Order, by: i8, ctx: &egui::Context) {
        self.cue(if order == Order::Back { Cue::MenuBack } else { Cue::MenuPick });
        let from_slot = |slot| Start::game(self.saves.progress(slot).cloned().unwrap_or_default(), 0);
        let mut done = Ok(());
        match order {
            Order::Open(page) => self.open_page(page),
            Order::Back => match self.menu.top() {
                Some((Page::Main, _)) => {}
                Some((Page::Pause, _)) => self.change(Change::Resume),
                _ => self.menu.back(),
            },
            Order::Load(slot) => done = self.begin(from_slot(slot), Some(slot)),
            Order::New(slot) => done = self.begin(Start::game(Progress::default(), 0), Some(slot)),
            Order::Trial(slot, scene) => {
                let mut start = from_slot(slot);
                start.scene = Some(self.launch.quest.tables()[scene].name.clone());
                done = self.begin(start, Some(slot));
            }
            Order::Adjust(setting) => {
                setting.adjust(&mut self.settings, by);
                ctx.send_viewport_cmd(egui::ViewportCommand::Fullscreen(self.settings.full_screen));
                done = self.settings.save(&self.launch.home);
            }
            Order::LeaveTrial => {
                self.change(Change::Resume);
                self.controls.press(Button::Leave);
            }
            Order::Editor => self.editor = Some(true),
            Order::MainMenu => self.change(Change::Quit),
            Order::Quit => ctx.send_viewport_cmd(egui::ViewportCommand::Close),
        }
        self.attempt(done);
    }

    fn menu_key(&mut self, key: Key, repeat: bool, ctx: &egui::Context) {
        let items = self.listing().items;
        let order = self.menu.top().and_then(|(_, cursor)| items.get(cursor)?.order);
        match (control_of(key), order) {
            (Some(Control::Walk(way)), _) if way.y != 0.0 && self.menu.step(way.y > 0.0, &items) => {
                self.cue(Cue::MenuMove)
            }
            (Some(Control::Walk(way)), Some(order @ Order::Adjust(_))) if way.x != 0.0 => {
                self.obey(order, way.x as i8, ctx)
            }
            _ if repeat => {}
            (Some(Control::Button(Button::Talk | Button::Action)), Some(order)) => self.obey(order, 0, ctx),
            (Some(Control::Pause | Control::Button(Button::Back)), _) => self.obey(Order::Back, 0, ctx),
            _ => {}
        }
    }

    fn menu_event(&mut self, event: &egui::Event, ctx: &egui::Context) {
        match *event {
            egui::Event::Key { key, physical_key, pressed: true, repeat, .. } => {
                self.menu_key(physical_key.unwrap_or(key), repeat, ctx)
            }
            egui::Event::PointerMoved(at) => {
                let items = self.listing().items;
                if self.kit.choice_at(at).is_some_and(|n| self.menu.point_at(n, &items)) {
                    self.cue(Cue::MenuMove);
                }
            }
            egui::Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => {
                if let Some(order) = self.kit.choice_at(pos).and_then(|n| self.listing().items.get(n)?.order) {
                    self.obey(order, self.kit.arrow_at(pos), ctx);
                    self.kit.forget_choices();
                }
            }
            egui::Event::PointerButton { button: PointerButton::Secondary, pressed: true, .. } => {
                self.obey(Order::Back, 0, ctx)
            }
            _ => {}
        }
    }

    fn play_event(&mut self, event: &egui::Event) {
        match *event {
            egui::Event::Key { key, physical_key, pressed: true, repeat: false, .. }
                if control_of(physical_key.unwrap_or(key)) == Some(Control::Pause) =>
            {
                self.change(Change::Pause)
            }
            // A new window is first told that it has no focus, which is no reason to pause.
            egui::Event::WindowFocused(false) if self.had_focus => {
                self.controls.let_go();
                self.change(Change::LoseFocus);
            }
            _ => self.controls.event(event, &self.kit),
        }
    }

    fn tick(&mut self) {
        if self.screen == Screen::MainMenu {
            return self.session.step(Input::default());
        }
        self.session.step(self.controls.next_input(self.session.world.stage().camera));
        self.audio.hear(&self.session.world, self.launch.quest.tables(), &self.session.events);
        self.change(Change::Stand(self.session.world.outcome()));
        for event in std::mem::take(&mut self.session.events) {
            match event {
                Event::Save => self.save(),
                Event::Quit => self.change(Change::Quit),
                Event::Fault(why) => self.tell(format!("A fault in the quest: {why}.")),
                _ => {}
            }
        }
    }

    fn pass_time(&mut self, now: f64) {
        let elapsed = now - std::mem::replace(&mut self.now, now);
        if self.screen != Screen::Paused {
            // The hair added keeps a display at exactly 60 Hz from rounding to no ticks and then two.
            self.owed = (self.owed + elapsed * f64::from(TICKS) + 1e-4).min(MAX_TICKS_A_FRAME);
        }
        while self.owed >= 1.0 && self.screen != Screen::Paused {
            self.owed -= 1.0;
            self.tick();
        }
        self.notices.retain(|(_, since)| now < since + NOTICE_SECONDS);
    }

    fn draw(&mut self, ui: &egui::Ui) {
        let (listing, quest) = (self.listing(), self.launch.quest.clone());
        let Some(mut canvas) = Canvas::new(ui, &mut self.kit, quest.tables()) else { return };
        let blend = self.owed.min(1.0) as f32;
        self.session.view.shakes = self.settings.shake;
        ui::world(&mut canvas, &mut self.session, blend);
        match self.menu.top() {
            Some((page, cursor)) => ui::menu(&mut canvas, &listing, page, cursor, self.screen),
            None => ui::overlays(&mut canvas, &self.session, blend),
        }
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
        let (mut events, now) = ui.input(|input| (input.events.clone(), input.time));
        events.extend(self.gamepads.keys());
        for event in &events {
            self.had_focus |= matches!(event, egui::Event::WindowFocused(true) | egui::Event::Key { .. });
            // A mouse that only happens to lie where the window opened must not choose anything.
            if let egui::Event::PointerMoved(at) = *event
                && self.pointer.replace(at).is_none_or(|last| last == at)
            {
                continue;
            }
            // No time is owed for a pause, however long ago its last frame was drawn.
            if self.screen == Screen::Paused {
                self.now = now;
            }
            if self.screen.has_menu() { self.menu_event(event, ui.ctx()) } else { self.play_event(event) }
        }
        self.pass_time(now);
        let q = self.launch.quest.tables();
        self.audio.set_volumes(self.settings.volumes());
        self.audio.keep_playing(q, self.session.world.mood(q).music);
        self.draw(ui);
        if self.screen != Screen::Paused || !self.notices.is_empty() {
            ui.ctx().request_repaint();
        } else if self.gamepads.any_plugged_in() {
            // A gamepad cannot wake the window, so it is asked.
            ui.ctx().request_repaint_after(std::time::Duration::from_millis(50));
        }
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        ui::SURROUND.to_normalized_gamma_f32()
    }

    fn on_exit(&mut self) {
        self.wind_up();
    }
}
