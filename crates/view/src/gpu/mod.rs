//! Draws a frame with wgpu, inside an egui paint callback. It keeps within what WebGL2 can do.
//!
//! The first pass draws the frame's lights into a small texture, the light map. The second draws the world into egui's
//! own pass, and each quad reads the light map. Pixel art is drawn at its own size instead, and a third pass enlarges
//! it. `renderer` runs them, with what `pipelines` and `resources` make. The shaders are in the `shaders` folder.

#[cfg(not(target_arch = "wasm32"))]
mod interface;
mod pipelines;
mod renderer;
mod resources;

#[cfg(not(target_arch = "wasm32"))]
pub use interface::quicken_interface;

use crate::frame::Frame;
use eframe::egui::{PaintCallback, PaintCallbackInfo, Rect};
use eframe::egui_wgpu::{Callback, CallbackResources, CallbackTrait, RenderState, ScreenDescriptor};
use eframe::wgpu;
use renderer::Renderer;
use std::sync::atomic::{AtomicBool, Ordering};

static IS_SOFTWARE_RENDERER: AtomicBool = AtomicBool::new(false);

/// The limits to ask a device for: WebGL2's, but with textures as large as the adapter allows.
pub fn required_limits(adapter: &wgpu::Adapter) -> wgpu::Limits {
    wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits())
}

/// Sets up the drawing of frames. Call it once, before any frame is painted: until then they paint nothing.
pub fn install_renderer(state: &RenderState) {
    let is_software = state.adapter.get_info().device_type == wgpu::DeviceType::Cpu;
    IS_SOFTWARE_RENDERER.store(is_software, Ordering::Relaxed);
    let renderer = Renderer::new(&state.device, state.target_format);
    state.renderer.write().callback_resources.insert(renderer);
}

/// Whether the processor does the drawing, for lack of a graphics card. It is false before [`install_renderer`].
pub fn is_software_renderer() -> bool {
    IS_SOFTWARE_RENDERER.load(Ordering::Relaxed)
}

impl Frame {
    /// A shape that paints this frame over a rectangle of an egui screen. Only one frame can be on screen at a time.
    pub fn into_shape(self, rect: Rect) -> PaintCallback {
        Callback::new_paint_callback(rect, self)
    }
}

impl CallbackTrait for Frame {
    fn prepare(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        _screen: &ScreenDescriptor,
        encoder: &mut wgpu::CommandEncoder,
        resources: &mut CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        if let Some(renderer) = resources.get_mut::<Renderer>() {
            renderer.upload(self, device, queue);
            renderer.draw_off_screen(self, encoder);
        }
        Vec::new()
    }

    fn paint(&self, _info: PaintCallbackInfo, pass: &mut wgpu::RenderPass<'static>, resources: &CallbackResources) {
        if let Some(renderer) = resources.get::<Renderer>() {
            renderer.draw_on_screen(self, pass);
        }
    }
}
