//! What the tests share: where their files are, and a way to draw a frame with no window.

use eframe::egui::{Rect, pos2};
use eframe::egui_wgpu::{RendererOptions, WgpuSetup};
use eframe::wgpu::DeviceDescriptor;
use egui_kittest::Harness;
use egui_kittest::wgpu::{WgpuTestRenderer, create_render_state, default_wgpu_setup};
use image::RgbaImage;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wickmoor_view::Frame;

pub(crate) fn folder_of_tests() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/view")
}

/// Draws a frame on a new device, within the limits that the game asks for.
pub(crate) fn render(frame: Frame, size_in_pixels: [u32; 2]) -> RgbaImage {
    let mut setup = default_wgpu_setup();
    if let WgpuSetup::CreateNew(new) = &mut setup {
        new.device_descriptor = Arc::new(|adapter| DeviceDescriptor {
            required_limits: wickmoor_view::limits(adapter),
            ..DeviceDescriptor::default()
        });
    }
    let state = create_render_state(setup, RendererOptions::PREDICTABLE);
    wickmoor_view::install(&state);

    let [width, height] = size_in_pixels.map(|side| side as f32);
    let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(width, height));
    let shape = frame.into_shape(whole);
    let builder = Harness::builder().with_size(whole.size()).renderer(WgpuTestRenderer::from_render_state(state));
    let mut harness = builder.build_ui(|ui| {
        ui.ctx().debug_painter().add(shape.clone());
    });
    harness.render().unwrap()
}
