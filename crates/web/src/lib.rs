//! The game in a browser, for `page/page.js` to start. Built by `scripts/web`; on other targets it is empty.
//!
//! It serves that page alone, and promises nothing to other programs.
#![cfg(target_arch = "wasm32")]
#![doc(hidden)]

use eframe::{WebOptions, WebRunner, egui_wgpu::WgpuSetup, wgpu::Backends};
use serde_json::json;
use std::sync::Arc;
use wasm_bindgen::prelude::*;
use wickmoor_game::{Game, Identity, Launch};
use wickmoor_quest::{Quest, Source};
use wickmoor_sim::{Recording, Replay};
use wickmoor_view::Audio;

#[wasm_bindgen]
pub struct Player(WebRunner);

fn compile(source: Source) -> Result<Quest, String> {
    Quest::new(source).map_err(|report| report.to_string())
}

#[wasm_bindgen]
impl Player {
    /// `identity` is the one that `export` wrote into the page.
    pub async fn start(
        canvas: web_sys::HtmlCanvasElement,
        pack: Vec<u8>,
        identity: String,
        seed: u32,
    ) -> Result<Player, JsValue> {
        let runner = WebRunner::new();
        let quest = Arc::new(Source::from_pack(&pack).and_then(compile)?);
        let identity =
            Identity::parse(&identity).ok_or("its page does not say whose saves it uses; export it again")?;
        let launch = Launch { quest, identity, home: "wickmoor".into(), seed: seed.into(), scene: None, record: None };
        let mut wgpu_options = wickmoor_game::graphics();
        if let WgpuSetup::CreateNew(setup) = &mut wgpu_options.wgpu_setup {
            setup.instance_descriptor.backends = Backends::GL;
        }
        let create = |context: &eframe::CreationContext| {
            let game = Game::new(context, launch, Audio::default())?.with_devices();
            Ok(Box::new(game) as Box<dyn eframe::App>)
        };
        runner.start(canvas, WebOptions { wgpu_options, ..WebOptions::default() }, Box::new(create)).await?;
        Ok(Player(runner))
    }

    /// Browsers allow this only in answer to a click or a key.
    /// Gives the reason if there can be no sound.
    pub fn open_sound(&self) -> Option<String> {
        let (audio, trouble) = Audio::open();
        self.0.app_mut::<Game>()?.use_audio(audio);
        trouble
    }

    /// For when another window takes the focus, or gives it back.
    pub fn set_focus(&self, has_focus: bool) {
        if let Some(mut game) = self.0.app_mut::<Game>() {
            game.set_focus(has_focus);
        }
    }

    /// `labels` is a JSON object of what is printed on each key, by its letter on an American keyboard.
    pub fn label_keys(&self, labels: &str) {
        if let Some((mut game, labels)) = self.0.app_mut::<Game>().zip(serde_json::from_str(labels).ok()) {
            game.label_keys(&labels);
        }
    }

    /// For a page that is being hidden or closed, and may draw no other frame. Pausing saves.
    pub fn leave(&self) {
        self.0.app_mut::<Game>().into_iter().for_each(|mut game| game.interrupt());
    }

    /// What stopped the game, if anything has.
    pub fn fault(&self) -> Option<String> {
        self.0.panic_summary().map(|summary| summary.message())
    }

    /// How play stands, as JSON.
    pub fn status(&self) -> Option<String> {
        let game = self.0.app_mut::<Game>()?;
        let world = game.session().world();
        let status = json!({
            "screen": format!("{:?}", game.screen()),
            "scene": world.scene_name(game.session().quest()),
            "hero": world.stage().hero().at,
            "last_cast": world.stage().hero().acted_at,
            "is_free": !world.has_panel() && world.cinema(game.session().quest().tables()).is_none(),
            "progress": world.progress(),
        });
        Some(status.to_string())
    }
}

/// Gives what `wickmoor replay --json` does.
#[wasm_bindgen]
pub fn replay(recording: &[u8]) -> Result<String, String> {
    let recording = Recording::from_bytes(recording)?;
    let quest = compile(recording.source().clone())?;
    let mut replay = Replay::new(&recording, &quest, false)?;
    while replay.step(&mut Vec::new())? {}
    let world = replay.world();
    let hash = format!("{:016x}", world.hash());
    Ok(json!({ "ticks": world.ticks(), "hash": hash, "outcome": world.outcome().name() }).to_string())
}
