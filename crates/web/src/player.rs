//! The running game, as the page holds it.

use crate::error::PageError;
use eframe::egui_wgpu::WgpuSetup;
use eframe::wgpu::Backends;
use eframe::{AppCreator, WebOptions, WebRunner};
use serde_json::json;
use std::sync::Arc;
use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::HtmlCanvasElement;
use wickmoor_base::files::Browser;
use wickmoor_game::{Game, Home, Identity, Launch, graphics_configuration};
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
        let game = self.runner.app_mut::<Game>()?;
        let quest = game.session().quest();
        let world = game.session().world();
        let status = json!({
            "screen": format!("{:?}", game.screen()),
            "scene": world.scene_name(quest),
            "hero": world.hero().position(),
            "last_cast": world.hero().last_cast_frame,
            "is_free": !world.has_panel() && world.cinema_zoom(quest.tables()).is_none(),
            "progress": world.progress(),
        });
        Some(status.to_string())
    }
}

fn launch(pack: &[u8], identity: &str, seed: u32) -> Result<Launch, PageError> {
    let quest = Quest::new(Source::from_pack(pack)?).map_err(PageError::Quest)?;
    Ok(Launch {
        quest: Arc::new(quest),
        identity: Identity::parse(identity).ok_or(PageError::NoIdentity)?,
        home: Home::new(Browser::or_memory(), HOME_FOLDER),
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
