//! Uploads a frame to the graphics adapter, and draws its passes.

use super::pipelines::Pipelines;
use super::resources::{Bindings, TEXTURE_FORMAT, create_buffer, create_texture, write_pixels};
use crate::atlas::ATLAS_SIDE;
use crate::frame::{Fog, Frame, Pass};
use crate::quad::Quad;
use bytemuck::{Pod, Zeroable};
use eframe::wgpu::{self, BufferUsages, TextureUsages};
use glam::{UVec2, uvec2};

/// Light changes slowly from place to place, so its map can be much smaller than the screen.
const LIGHT_MAP_SIZE: UVec2 = uvec2(320, 180);
const INITIAL_QUAD_BUFFER_BYTES: u64 = 1 << 18;
const CORNERS_PER_QUAD: u32 = 4;
/// Fog has the ambient colour squared, which deepens it, at this brightness.
const FOG_BRIGHTNESS: f32 = 0.2;

/// What the shaders know of a frame as a whole. Its layout is that of `Scene` in `quad.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct SceneUniform {
    camera: [f32; 2],
    half_screen: [f32; 2],
    fog_colour: [f32; 3],
    vignette: f32,
}

impl SceneUniform {
    fn of(frame: &Frame) -> SceneUniform {
        SceneUniform {
            camera: frame.visible_area.middle().into(),
            half_screen: (frame.visible_area.size() / 2.0).into(),
            fog_colour: (frame.ambient * frame.ambient * FOG_BRIGHTNESS).into(),
            vignette: frame.vignette,
        }
    }
}

/// A texture that a pass reads, with that pass's bind group.
struct PassInput {
    texture: wgpu::Texture,
    group: wgpu::BindGroup,
}

impl PassInput {
    fn new(device: &wgpu::Device, bindings: &Bindings, format: wgpu::TextureFormat, size: UVec2) -> PassInput {
        let texture = create_texture(device, size, format, TextureUsages::COPY_DST | TextureUsages::RENDER_ATTACHMENT);
        PassInput { group: bindings.group(device, &texture), texture }
    }

    /// Makes it afresh, unless it has this size.
    fn resize(&mut self, device: &wgpu::Device, bindings: &Bindings, size: UVec2) {
        if uvec2(self.texture.width(), self.texture.height()) != size {
            *self = PassInput::new(device, bindings, self.texture.format(), size);
        }
    }

    /// Begins a pass that draws into it.
    fn begin_drawing<'a>(&self, encoder: &'a mut wgpu::CommandEncoder, clear: wgpu::Color) -> wgpu::RenderPass<'a> {
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.texture.create_view(&wgpu::TextureViewDescriptor::default()),
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(clear), store: wgpu::StoreOp::Store },
                depth_slice: None,
            })],
            ..Default::default()
        })
    }
}

/// All that is kept on the graphics adapter between frames.
pub(super) struct Renderer {
    pipelines: Pipelines,
    bindings: Bindings,
    /// Every quad of the frame, batch after batch.
    quad_buffer: wgpu::Buffer,
    fog_map: PassInput,
    /// Its colour is the light that falls on each place, and its alpha is what fog lets through.
    light_map: PassInput,
    /// The world at its own size, if it is pixel art.
    pixel_art: PassInput,
}

impl Renderer {
    pub(super) fn new(device: &wgpu::Device, screen_format: wgpu::TextureFormat) -> Renderer {
        let scene_buffer = create_buffer(device, size_of::<SceneUniform>() as u64, BufferUsages::UNIFORM);
        let atlas = create_texture(device, UVec2::splat(ATLAS_SIDE), TEXTURE_FORMAT, TextureUsages::COPY_DST);
        let bindings = Bindings::new(device, scene_buffer, atlas);
        Renderer {
            pipelines: Pipelines::new(device, &bindings.layout, screen_format),
            quad_buffer: create_buffer(device, INITIAL_QUAD_BUFFER_BYTES, BufferUsages::VERTEX),
            fog_map: PassInput::new(device, &bindings, TEXTURE_FORMAT, UVec2::ONE),
            light_map: PassInput::new(device, &bindings, TEXTURE_FORMAT, LIGHT_MAP_SIZE),
            pixel_art: PassInput::new(device, &bindings, screen_format, UVec2::ONE),
            bindings,
        }
    }

    /// Sends all that a frame needs to the adapter.
    pub(super) fn upload(&mut self, frame: &Frame, device: &wgpu::Device, queue: &wgpu::Queue) {
        for upload in frame.atlas_uploads.take_all() {
            write_pixels(queue, &self.bindings.atlas, upload.corner, upload.bitmap.size, &upload.bitmap.pixels);
        }
        if let Some(Fog { map, rays }) = &frame.fog {
            self.fog_map.resize(device, &self.bindings, map.size);
            write_pixels(queue, &self.fog_map.texture, UVec2::ZERO, map.size, &map.pixels);
            write_pixels(queue, &self.bindings.rays, UVec2::ZERO, rays.size, &rays.pixels);
        }
        if let Some(enlargement) = frame.enlargement {
            self.pixel_art.resize(device, &self.bindings, enlargement.picture_size());
        }
        queue.write_buffer(&self.bindings.scene_buffer, 0, bytemuck::bytes_of(&SceneUniform::of(frame)));

        let quads = frame.batches().iter().map(|batch| batch.quads).collect::<Vec<_>>().concat();
        let bytes: &[u8] = bytemuck::cast_slice(&quads);
        if self.quad_buffer.size() < bytes.len() as u64 {
            self.quad_buffer = create_buffer(device, bytes.len().next_power_of_two() as u64, BufferUsages::VERTEX);
        }
        queue.write_buffer(&self.quad_buffer, 0, bytes);
    }

    /// Draws the light map and, for pixel art, the world.
    pub(super) fn draw_off_screen(&self, frame: &Frame, encoder: &mut wgpu::CommandEncoder) {
        let ambient = wgpu::Color {
            r: f64::from(frame.ambient.x),
            g: f64::from(frame.ambient.y),
            b: f64::from(frame.ambient.z),
            a: if frame.fog.is_some() { 0.0 } else { 1.0 },
        };
        self.draw(frame, Pass::Light, &mut self.light_map.begin_drawing(encoder, ambient));
        if frame.enlargement.is_some() {
            self.draw(frame, Pass::World, &mut self.pixel_art.begin_drawing(encoder, wgpu::Color::BLACK));
        }
    }

    /// Draws the world or, for pixel art, enlarges it.
    pub(super) fn draw_on_screen(&self, frame: &Frame, target: &mut wgpu::RenderPass) {
        self.draw(frame, if frame.enlargement.is_some() { Pass::Enlarging } else { Pass::World }, target);
    }

    fn draw(&self, frame: &Frame, pass: Pass, target: &mut wgpu::RenderPass) {
        let input = match pass {
            Pass::Light => &self.fog_map,
            Pass::World => &self.light_map,
            Pass::Enlarging => &self.pixel_art,
        };
        target.set_bind_group(0, &input.group, &[]);
        let mut first_quad = 0;
        for batch in frame.batches() {
            if batch.material.pass() == pass {
                target.set_pipeline(self.pipelines.get(batch.material, frame.has_quick_light));
                // WebGL2 cannot start from a later instance, so it is the buffer that is offset.
                let first_byte = (first_quad * size_of::<Quad>()) as u64;
                target.set_vertex_buffer(0, self.quad_buffer.slice(first_byte..));
                target.draw(0..CORNERS_PER_QUAD, 0..batch.quads.len() as u32);
            }
            first_quad += batch.quads.len();
        }
    }
}
