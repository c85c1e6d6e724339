//! Uploads a frame to the graphics adapter, and draws its two passes.

use super::pipelines::Pipelines;
use super::resources::{Bindings, create_buffer, create_texture, write_pixels};
use crate::atlas::ATLAS_SIDE;
use crate::frame::{FogMap, Frame, Material};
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

/// All that is kept on the graphics adapter between frames.
pub(super) struct Renderer {
    pipelines: Pipelines,
    bindings: Bindings,
    fog_map: wgpu::Texture,
    light_map: wgpu::TextureView,
    /// Every quad of the frame, batch after batch.
    quad_buffer: wgpu::Buffer,
    /// What the light pass reads, which includes the fog map.
    light_pass_group: wgpu::BindGroup,
    /// What the world pass reads, which includes the light map.
    world_pass_group: wgpu::BindGroup,
}

impl Renderer {
    pub(super) fn new(device: &wgpu::Device, screen_format: wgpu::TextureFormat) -> Renderer {
        let scene_buffer = create_buffer(device, size_of::<SceneUniform>() as u64, BufferUsages::UNIFORM);
        let atlas = create_texture(device, UVec2::splat(ATLAS_SIDE), TextureUsages::COPY_DST);
        let bindings = Bindings::new(device, scene_buffer, atlas);
        let fog_map = create_texture(device, UVec2::ONE, TextureUsages::COPY_DST);
        let light_map = create_texture(device, LIGHT_MAP_SIZE, TextureUsages::RENDER_ATTACHMENT);
        Renderer {
            pipelines: Pipelines::new(device, &bindings.layout, screen_format),
            quad_buffer: create_buffer(device, INITIAL_QUAD_BUFFER_BYTES, BufferUsages::VERTEX),
            light_pass_group: bindings.group(device, &fog_map),
            world_pass_group: bindings.group(device, &light_map),
            light_map: light_map.create_view(&wgpu::TextureViewDescriptor::default()),
            fog_map,
            bindings,
        }
    }

    /// Sends all that a frame needs to the adapter.
    pub(super) fn upload(&mut self, frame: &Frame, device: &wgpu::Device, queue: &wgpu::Queue) {
        for upload in frame.atlas_uploads.take_all() {
            write_pixels(queue, &self.bindings.atlas, upload.corner, upload.bitmap.size, &upload.bitmap.pixels);
        }
        if let Some(fog_map) = &frame.fog_map {
            self.upload_fog_map(fog_map, device, queue);
        }
        queue.write_buffer(&self.bindings.scene_buffer, 0, bytemuck::bytes_of(&SceneUniform::of(frame)));

        let quads = frame.batches().map(|batch| batch.quads).concat();
        let bytes: &[u8] = bytemuck::cast_slice(&quads);
        if self.quad_buffer.size() < bytes.len() as u64 {
            self.quad_buffer = create_buffer(device, bytes.len().next_power_of_two() as u64, BufferUsages::VERTEX);
        }
        queue.write_buffer(&self.quad_buffer, 0, bytes);
    }

    fn upload_fog_map(&mut self, fog_map: &FogMap, device: &wgpu::Device, queue: &wgpu::Queue) {
        if uvec2(self.fog_map.width(), self.fog_map.height()) != fog_map.size {
            self.fog_map = create_texture(device, fog_map.size, TextureUsages::COPY_DST);
            self.light_pass_group = self.bindings.group(device, &self.fog_map);
        }
        write_pixels(queue, &self.fog_map, UVec2::ZERO, fog_map.size, fog_map.texels.as_flattened());
    }

    /// Draws the light map. Its colour is the light that falls on each place, and its alpha is what fog lets through.
    pub(super) fn draw_light_map(&self, frame: &Frame, encoder: &mut wgpu::CommandEncoder) {
        let ambient = wgpu::Color {
            r: f64::from(frame.ambient.x),
            g: f64::from(frame.ambient.y),
            b: f64::from(frame.ambient.z),
            a: if frame.fog_map.is_some() { 0.0 } else { 1.0 },
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.light_map,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(ambient), store: wgpu::StoreOp::Store },
                depth_slice: None,
            })],
            ..Default::default()
        });
        pass.set_bind_group(0, &self.light_pass_group, &[]);
        self.draw_batches(frame, &mut pass, |material| material == Material::Light);
    }

    /// Draws the world, lit by the light map.
    pub(super) fn draw_world(&self, frame: &Frame, pass: &mut wgpu::RenderPass) {
        pass.set_bind_group(0, &self.world_pass_group, &[]);
        self.draw_batches(frame, pass, |material| material != Material::Light);
    }

    fn draw_batches(&self, frame: &Frame, pass: &mut wgpu::RenderPass, is_in_pass: fn(Material) -> bool) {
        let mut first_quad = 0;
        for batch in frame.batches() {
            if is_in_pass(batch.material) && !batch.quads.is_empty() {
                pass.set_pipeline(self.pipelines.get(batch.material, frame.has_quick_light));
                // WebGL2 cannot start from a later instance, so it is the buffer that is offset.
                let first_byte = (first_quad * size_of::<Quad>()) as u64;
                pass.set_vertex_buffer(0, self.quad_buffer.slice(first_byte..));
                pass.draw(0..CORNERS_PER_QUAD, 0..batch.quads.len() as u32);
            }
            first_quad += batch.quads.len();
        }
    }
}
