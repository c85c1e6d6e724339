//! The running game, as the page holds it.

use crate::error::PageError;
use crate::status::status;
use eframe::egui::{TouchPhase, pos2};
use eframe::egui_wgpu::WgpuSetup;
use eframe::wgpu::Backends;
use eframe::{AppCreator, WebOptions, WebRunner};
use std::sync::Arc;
use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::HtmlCanvasElement;
use wickmoor_base::files::Browser;
use wickmoor_game::{Game, Home, Identity, LanguageWishes, Launch, Screen, graphics_configuration};
use wickmoor_quest::{Quest, Source};
use wickmoor_view::Audio;

/// What every key of the game's in the browser's storage begins with.
const HOME_FOLDER: &str = "wickmoor";

/// A game on a canvas. Once that has stopped on a fault, every method but `fault` does nothing.
#[wasm_bindgen]
pub struct Player {
    runner: WebRunner,
}

#[wasm_bindgen]
impl Player {
    /// Starts the quest in `pack`. `identity` is the one that `wickmoor export` wrote into the page.
    pub async fn start(
        canvas: HtmlCanvasElement,
        pack: Vec<u8>,
        identity: String,
        seed: u32,
    ) -> Result<Player, JsValue> {
        // The runner comes first, since it is what catches panics.
        let runner = WebRunner::new();
        let launch = launch(&pack, &identity, seed)?;
        let creator: AppCreator = Box::new(|context| {
            let game = Game::new(context, launch, Audio::default())?;
            Ok(Box::new(game.with_devices()))
        });
        runner.start(canvas, web_options(), creator).await?;
        Ok(Player { runner })
    }

    /// Turns the sound on, and returns the reason if there can be none.
    ///
    /// Browsers allow this only in answer to a click or a key.
    pub fn open_sound(&self) -> Option<String> {
        let audio = Audio::open();
        let reason = audio.startup_error().map(ToString::to_string);
        self.runner.app_mut::<Game>()?.use_audio(audio);
        reason
    }

    /// Tells the game that another window has taken the focus, or has given it back.
    pub fn set_focus(&self, has_focus: bool) {
        if let Some(mut game) = self.runner.app_mut::<Game>() {
            game.set_focus(has_focus);
        }
    }

    /// Tells the game what is printed on the keys. `labels` is a JSON object, by each key's American letter.
    pub fn label_keys(&self, labels: &str) {
        // Labels that cannot be read are no loss, since the game then learns them from the player's presses.
        let Ok(labels) = serde_json::from_str(labels) else { return };
        if let Some(mut game) = self.runner.app_mut::<Game>() {
            game.label_keys(&labels);
        }
    }

    /// Lays the game out for a touch screen, before any finger has landed.
    pub fn expect_touch(&self) {
        if let Some(mut game) = self.runner.app_mut::<Game>() {
            game.expect_touch();
        }
    }

    /// Takes a finger's `start`, `move`, `end` or `cancel`, in CSS pixels from the canvas's corner.
    pub fn touch(&self, finger: i32, phase: &str, x: f32, y: f32) {
        let phase = match phase {
            "start" => TouchPhase::Start,
            "move" => TouchPhase::Move,
            "end" => TouchPhase::End,
            _ => TouchPhase::Cancel,
        };
        if let Some(mut game) = self.runner.app_mut::<Game>() {
            game.pass_on_touch(finger.cast_unsigned().into(), phase, pos2(x, y));
        }
    }

    /// Whether the main menu or the pause menu is open.
    pub fn is_in_menu(&self) -> bool {
        self.runner.app_mut::<Game>().is_some_and(|game| matches!(game.screen(), Screen::MainMenu | Screen::Paused))
    }

    /// Whether the quest's view is wider than it is tall.
    pub fn is_wide(&self) -> bool {
        let view_size = self.runner.app_mut::<Game>().map(|game| game.translator().tables().style.view_size);
        view_size.is_some_and(|size| size.x > size.y)
    }

    /// The tag of the language that the game is shown in.
    pub fn language(&self) -> Option<String> {
        Some(self.runner.app_mut::<Game>()?.translator().language().tag().to_owned())
    }

    /// The text of a file that holds the game's saves, unless there are none.
    pub fn export_saves(&self) -> Option<String> {
        self.runner.app_mut::<Game>()?.export_saves()
    }

    /// Imports the saves in a file. The game itself tells the player what came of that.
    pub fn import_saves(&self, file: &[u8]) {
        if let Some(mut game) = self.runner.app_mut::<Game>() {
            game.import_saves(file);
        }
    }

    /// Pauses and saves, for a page that is being hidden or closed and may draw no other frame.
    pub fn leave(&self) {
        if let Some(mut game) = self.runner.app_mut::<Game>() {
            game.interrupt();
        }
    }

    /// The message of the panic that stopped the game, if one has.
    pub fn fault(&self) -> Option<String> {
        self.runner.panic_summary().map(|summary| summary.message())
    }

    /// How play stands, as JSON, for tests and for the browser's console.
    pub fn status(&self) -> Option<String> {
        Some(status(&*self.runner.app_mut::<Game>()?).to_string())
    }
}

fn launch(pack: &[u8], identity: &str, seed: u32) -> Result<Launch, PageError> {
    let quest = Quest::new(Source::from_pack(pack)?).map_err(PageError::Quest)?;
    Ok(Launch {
        quest: Arc::new(quest),
        identity: Identity::parse(identity).ok_or(PageError::NoIdentity)?,
        home: Home::new(Browser::or_memory(), HOME_FOLDER),
        languages: LanguageWishes::of_system(),
        seed: seed.into(),
        scene: None,
        record: None,
    })
}

/// Options that ask for WebGL2 even where there is WebGPU, so that every browser draws alike.
fn web_options() -> WebOptions {
    let mut wgpu_options = graphics_configuration();
    if let WgpuSetup::CreateNew(setup) = &mut wgpu_options.wgpu_setup {
        setup.instance_descriptor.backends = Backends::GL;
    }
    WebOptions { wgpu_options, ..WebOptions::default() }
}
