//! What the tests share: a few small quests, and a way to draw a frame with no window.

use eframe::egui::{Rect, pos2};
use eframe::egui_wgpu::{RendererOptions, WgpuSetup};
use eframe::wgpu::DeviceDescriptor;
use egui_kittest::Harness;
use egui_kittest::wgpu::{WgpuTestRenderer, create_render_state, default_wgpu_setup};
use image::RgbaImage;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wickmoor_quest::{Quest, Source};
use wickmoor_view::{Frame, install_renderer, required_limits};

/// The files that all the small quests share.
const SHARED_FILES: [&str; 9] = [
    "art/dart.svg",
    "art/glyphs.png",
    "art/mill.svg",
    "art/tuft.svg",
    "art/walker.svg",
    "art/wall.svg",
    "board.tmx",
    "field.txt",
    "yard.txt",
];

/// The path of a file in the folder of the small quests and their pictures.
pub(crate) fn reference_path(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/view/reference").join(file)
}

/// The text of one of the small quests.
pub(crate) fn quest_text(name: &str) -> String {
    std::fs::read_to_string(reference_path(&format!("{name}.kdl"))).unwrap()
}

/// Compiles a quest's text with the shared art and maps.
pub(crate) fn small_quest(text: &str) -> Quest {
    let mut source = Source::default();
    source.insert("quest.kdl", text.as_bytes());
    for file in SHARED_FILES {
        source.insert(file, &std::fs::read(reference_path(file)).unwrap());
    }
    Quest::new(source).unwrap_or_else(|report| panic!("{report}"))
}

/// Draws a frame on a new device, within the limits that the game asks for.
pub(crate) fn render(frame: Frame, size_in_pixels: [u32; 2]) -> RgbaImage {
    let mut setup = default_wgpu_setup();
    if let WgpuSetup::CreateNew(new) = &mut setup {
        new.device_descriptor = Arc::new(|adapter| DeviceDescriptor {
            required_limits: required_limits(adapter),
            ..DeviceDescriptor::default()
        });
    }
    let state = create_render_state(setup, RendererOptions::PREDICTABLE);
    install_renderer(&state);

    let [width, height] = size_in_pixels.map(|side| side as f32);
    let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(width, height));
    let shape = frame.into_shape(whole);
    let builder = Harness::builder().with_size(whole.size()).renderer(WgpuTestRenderer::from_render_state(state));
    let mut harness = builder.build_ui(|ui| {
        ui.ctx().debug_painter().add(shape.clone());
    });
    harness.render().unwrap()
}
