//! Draws a frame inside an egui paint callback: a small picture of the light first, then the world lit by it.
//! Stays within what WebGL2 can do.

mod setup;

use crate::Frame;
use crate::frame::Quad;
use eframe::egui::{PaintCallback, PaintCallbackInfo, Rect};
use eframe::egui_wgpu::{Callback, CallbackResources, CallbackTrait, RenderState, ScreenDescriptor};
use eframe::wgpu;
use glam::UVec2;
use setup::Gpu;
use std::sync::PoisonError;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static IS_SLOW: AtomicBool = AtomicBool::new(false);

/// WebGL2's limits, with textures as large as the adapter allows.
pub fn limits(adapter: &wgpu::Adapter) -> wgpu::Limits {
    wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits())
}

/// Whether the processor does the drawing, once `install` has been called.
pub fn is_slow() -> bool {
    IS_SLOW.load(Relaxed)
}

/// Call once, before any frame is painted.
pub fn install(state: &RenderState) {
    IS_SLOW.store(state.adapter.get_info().device_type == wgpu::DeviceType::Cpu, Relaxed);
    state.renderer.write().callback_resources.insert(Gpu::new(&state.device, state.target_format));
}

impl Frame {
    /// A shape for egui to paint. One frame can be on screen at a time.
    pub fn into_shape(self, rect: Rect) -> PaintCallback {
        Callback::new_paint_callback(rect, self)
    }

    pub(crate) fn lists(&self) -> [&[Quad]; 7] {
        [&self.lights, &self.plain, &self.ground, &self.decals, &self.marks, &self.figures, &self.glows]
    }
}

fn write_pixels(queue: &wgpu::Queue, texture: &wgpu::Texture, corner: UVec2, size: UVec2, pixels: &[u8]) {
    queue.write_texture(
        wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 },
            ..texture.as_image_copy()
        },
        pixels,
        wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(size.x * 4), rows_per_image: None },
        wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
    );
}

impl CallbackTrait for Frame {
    fn prepare(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        _: &ScreenDescriptor,
        encoder: &mut wgpu::CommandEncoder,
        resources: &mut CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        let Some(gpu) = resources.get_mut::<Gpu>() else { return Vec::new() };
        for upload in self.uploads.lock().unwrap_or_else(PoisonError::into_inner).drain(..) {
            write_pixels(queue, &gpu.atlas, upload.corner, upload.size, &upload.pixels);
        }
        if let Some((size, tiles)) = &self.fog {
            gpu.fit_tiles(device, size.as_uvec2());
            write_pixels(queue, &gpu.tiles, UVec2::ZERO, size.as_uvec2(), tiles.as_flattened());
        }
        // Fog is the ambient colour at its deepest.
        let fog = self.ambient * self.ambient * 0.2;
        let (middle, half) = (self.screen.middle(), self.screen.size() / 2.0);
        let scene = [middle.x, middle.y, half.x, half.y, fog.x, fog.y, fog.z, self.vignette];
        queue.write_buffer(&gpu.scene, 0, bytemuck::cast_slice(&scene));
        let quads = self.lists().concat();
        gpu.fit_quads(device, size_of_val(&quads[..]) as u64);
        queue.write_buffer(&gpu.quads, 0, bytemuck::cast_slice(&quads));

        let [r, g, b] = self.ambient.to_array().map(f64::from);
        let load = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: f64::from(self.fog.is_none()) });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &gpu.light,
                resolve_target: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
                depth_slice: None,
            })],
            ..Default::default()
        });
        pass.set_bind_group(0, &gpu.light_bindings, &[]);
        gpu.draw(&mut pass, &gpu.light_pipeline, 0, self.lights.len());
        Vec::new()
    }

    fn paint(&self, _: PaintCallbackInfo, pass: &mut wgpu::RenderPass<'static>, resources: &CallbackResources) {
        let Some(gpu) = resources.get::<Gpu>() else { return };
        pass.set_bind_group(0, &gpu.world_bindings, &[]);
        let mut first = self.lights.len();
        let [plain, ground, sprite, shape] = &gpu.pipelines[usize::from(self.has_quick_light)];
        for (list, pipeline) in self.lists()[1..].iter().zip([plain, ground, sprite, shape, sprite, shape]) {
            gpu.draw(pass, pipeline, first, list.len());
            first += list.len();
        }
    }
}
