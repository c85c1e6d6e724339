//! The game in a browser, for `page/page.js` to start. Built by `scripts/web`; on other targets it is empty.
//!
//! It serves that page alone, and promises nothing to other programs.
#![cfg(target_arch = "wasm32")]
#![doc(hidden)]

use eframe::{WebOptions, WebRunner, egui_wgpu::WgpuSetup, wgpu::Backends};
use serde_json::json;
use std::sync::Arc;
use wasm_bindgen::prelude::*;
use wickmoor_game::{Game, Launch};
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
    pub async fn start(canvas: web_sys::HtmlCanvasElement, pack: Vec<u8>, seed: u32) -> Result<Player, JsValue> {
        let runner = WebRunner::new();
        let quest = Arc::new(Source::from_pack(&pack).and_then(compile)?);
        let launch = Launch { quest, home: "wickmoor".into(), seed: seed.into(), scene: None, record: None };
        let mut wgpu_options = wickmoor_game::graphics();
        if let WgpuSetup::CreateNew(setup) = &mut wgpu_options.wgpu_setup {
            setup.instance_descriptor.backends = Backends::GL;
        }
        let create = |context: &eframe::CreationContext| {
            let game = Game::new(context, launch, Audio::default())?.with_gamepads(&context.egui_ctx);
            Ok(Box::new(game) as Box<dyn eframe::App>)
        };
        runner.start(canvas, WebOptions { wgpu_options, ..WebOptions::default() }, Box::new(create)).await?;
        Ok(Player(runner))
    }

    /// Browsers allow this only in answer to a click or a key.
    pub fn open_sound(&self) -> Result<(), String> {
        self.0.app_mut::<Game>().map_or(Ok(()), |mut game| Audio::open().map(|audio| game.use_audio(audio)))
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
