//! Makes textures and buffers, and binds them for the shaders.

use crate::frame::Fog;
use eframe::wgpu::{self, BindingResource, BufferUsages, FilterMode, ShaderStages, TextureUsages};
use glam::UVec2;

/// The format of the atlas, the light map and the fog map.
pub(super) const TEXTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const BYTES_PER_TEXEL: u32 = 4;

// The bindings, as `quad.wgsl` numbers them.
const SCENE_BINDING: u32 = 0;
const SAMPLER_BINDING: u32 = 1;
const PASS_INPUT_BINDING: u32 = 2;
const ATLAS_BINDING: u32 = 3;
const RAYS_BINDING: u32 = 4;

/// A texture that shaders can read, and that can also be used as `usage` says.
pub(super) fn create_texture(
    device: &wgpu::Device,
    size: UVec2,
    format: wgpu::TextureFormat,
    usage: TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: extent(size),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    })
}

/// A buffer that can be written to, and that can also be used as `usage` says.
pub(super) fn create_buffer(device: &wgpu::Device, size_in_bytes: u64, usage: BufferUsages) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: size_in_bytes,
        usage: usage | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

/// Overwrites a rectangle of a texture.
pub(super) fn write_pixels(queue: &wgpu::Queue, texture: &wgpu::Texture, corner: UVec2, size: UVec2, pixels: &[u8]) {
    let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
    let destination = wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() };
    let bytes_per_row = Some(size.x * BYTES_PER_TEXEL);
    let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None };
    queue.write_texture(destination, pixels, layout, extent(size));
}

fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

/// What every pass binds. Each adds one texture of its own, its input.
pub(super) struct Bindings {
    pub layout: wgpu::BindGroupLayout,
    pub scene_buffer: wgpu::Buffer,
    pub atlas: wgpu::Texture,
    pub rays: wgpu::Texture,
    sampler: wgpu::Sampler,
}

impl Bindings {
    pub(super) fn new(device: &wgpu::Device, scene_buffer: wgpu::Buffer, atlas: wgpu::Texture) -> Bindings {
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: FilterMode::Linear,
            min_filter: FilterMode::Linear,
            ..Default::default()
        });
        let rays = create_texture(device, Fog::MAX_RAYS_SIZE, TEXTURE_FORMAT, TextureUsages::COPY_DST);
        Bindings { layout: create_layout(device), scene_buffer, atlas, rays, sampler }
    }

    /// The bind group of the pass that reads `pass_input`.
    pub(super) fn group(&self, device: &wgpu::Device, pass_input: &wgpu::Texture) -> wgpu::BindGroup {
        let input_view = pass_input.create_view(&wgpu::TextureViewDescriptor::default());
        let atlas_view = self.atlas.create_view(&wgpu::TextureViewDescriptor::default());
        let rays_view = self.rays.create_view(&wgpu::TextureViewDescriptor::default());
        let entries = [
            wgpu::BindGroupEntry { binding: SCENE_BINDING, resource: self.scene_buffer.as_entire_binding() },
            wgpu::BindGroupEntry { binding: SAMPLER_BINDING, resource: BindingResource::Sampler(&self.sampler) },
            wgpu::BindGroupEntry { binding: PASS_INPUT_BINDING, resource: BindingResource::TextureView(&input_view) },
            wgpu::BindGroupEntry { binding: ATLAS_BINDING, resource: BindingResource::TextureView(&atlas_view) },
            wgpu::BindGroupEntry { binding: RAYS_BINDING, resource: BindingResource::TextureView(&rays_view) },
        ];
        device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &self.layout, entries: &entries })
    }
}

fn create_layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let uniform = wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let texture = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let entries = [
        layout_entry(SCENE_BINDING, uniform),
        layout_entry(SAMPLER_BINDING, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering)),
        layout_entry(PASS_INPUT_BINDING, texture),
        layout_entry(ATLAS_BINDING, texture),
        layout_entry(RAYS_BINDING, texture),
    ];
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

fn layout_entry(binding: u32, binding_type: wgpu::BindingType) -> wgpu::BindGroupLayoutEntry {
    wgpu::BindGroupLayoutEntry { binding, visibility: ShaderStages::VERTEX_FRAGMENT, ty: binding_type, count: None }
}
