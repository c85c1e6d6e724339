//! Pipelines, textures and buffers.

use crate::atlas;
use crate::frame::Quad;
use eframe::wgpu::{self, BlendComponent, BlendFactor, BlendState, BufferUsages, ShaderStages, TextureUsages};
use glam::{UVec2, uvec2};

const LIGHT_SIZE: UVec2 = uvec2(320, 180);
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// Lights add up towards white without passing it.
const SCREEN_BLEND: BlendComponent =
    BlendComponent { src_factor: BlendFactor::One, dst_factor: BlendFactor::OneMinusSrc, ..BlendComponent::REPLACE };

pub(super) struct Gpu {
    pub atlas: wgpu::Texture,
    pub tiles: wgpu::Texture,
    pub light: wgpu::TextureView,
    pub scene: wgpu::Buffer,
    pub quads: wgpu::Buffer,
    pub light_bindings: wgpu::BindGroup,
    pub world_bindings: wgpu::BindGroup,
    pub light_pipeline: wgpu::RenderPipeline,
    /// For plain ground, edges, sprites and shapes; with fine light, and with quick.
    pub pipelines: [[wgpu::RenderPipeline; 4]; 2],
    layout: wgpu::BindGroupLayout,
}

fn texture(device: &wgpu::Device, size: UVec2, usage: TextureUsages) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: usage | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    })
}

fn buffer(device: &wgpu::Device, size: u64, usage: BufferUsages) -> wgpu::Buffer {
    let usage = usage | BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}

fn layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let picture = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let uniform = wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let types = [uniform, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering), picture, picture];
    let entry = |(binding, ty)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: ShaderStages::VERTEX_FRAGMENT,
        ty,
        count: None,
    };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

fn bindings(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    scene: &wgpu::Buffer,
    textures: [&wgpu::Texture; 2],
) -> wgpu::BindGroup {
    let (mag_filter, min_filter) = (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear);
    let sampler = device.create_sampler(&wgpu::SamplerDescriptor { mag_filter, min_filter, ..Default::default() });
    let [under, atlas] = textures.map(|texture| texture.create_view(&Default::default()));
    let resources = [
        scene.as_entire_binding(),
        wgpu::BindingResource::Sampler(&sampler),
        wgpu::BindingResource::TextureView(&under),
        wgpu::BindingResource::TextureView(&atlas),
    ];
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

impl Gpu {
    pub(super) fn new(device: &wgpu::Device, screen_format: wgpu::TextureFormat) -> Gpu {
        let (layout, module) = (layout(device), device.create_shader_module(wgpu::include_wgsl!("shader.wgsl")));
        let pipeline_layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&layout)],
            ..Default::default()
        });
        let pipeline = |entry, format, blend, quick: bool| {
            let options =
                wgpu::PipelineCompilationOptions { constants: &[("quick", quick.into())], ..Default::default() };
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(entry),
                layout: Some(&pipeline_layout),
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: Some("corner"),
                    compilation_options: options.clone(),
                    buffers: &[Some(wgpu::VertexBufferLayout {
                        array_stride: size_of::<Quad>() as u64,
                        step_mode: wgpu::VertexStepMode::Instance,
                        attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4],
                    })],
                },
                primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
                depth_stencil: None,
                multisample: Default::default(),
                fragment: Some(wgpu::FragmentState {
                    module: &module,
                    entry_point: Some(entry),
                    compilation_options: options.clone(),
                    targets: &[Some(wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL })],
                }),
                multiview_mask: None,
                cache: None,
            })
        };
        let blend = |entry| (entry != "plain").then_some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let pipelines = [false, true].map(|quick| {
            ["plain", "ground", "sprite", "shape"].map(|entry| pipeline(entry, screen_format, blend(entry), quick))
        });
        let atlas = texture(device, UVec2::splat(atlas::SIDE), TextureUsages::COPY_DST);
        let tiles = texture(device, UVec2::ONE, TextureUsages::COPY_DST);
        let light = texture(device, LIGHT_SIZE, TextureUsages::RENDER_ATTACHMENT);
        let scene = buffer(device, 32, BufferUsages::UNIFORM);
        Gpu {
            light_bindings: bindings(device, &layout, &scene, [&tiles, &atlas]),
            world_bindings: bindings(device, &layout, &scene, [&light, &atlas]),
            light_pipeline: pipeline(
                "light",
                FORMAT,
                Some(BlendState { color: SCREEN_BLEND, alpha: SCREEN_BLEND }),
                false,
            ),
            light: light.create_view(&Default::default()),
            quads: buffer(device, 1 << 18, BufferUsages::VERTEX),
            atlas,
            tiles,
            scene,
            pipelines,
            layout,
        }
    }

    pub(super) fn fit_tiles(&mut self, device: &wgpu::Device, size: UVec2) {
        if uvec2(self.tiles.width(), self.tiles.height()) != size {
            self.tiles = texture(device, size, TextureUsages::COPY_DST);
            self.light_bindings = bindings(device, &self.layout, &self.scene, [&self.tiles, &self.atlas]);
        }
    }

    pub(super) fn fit_quads(&mut self, device: &wgpu::Device, bytes: u64) {
        if self.quads.size() < bytes {
            self.quads = buffer(device, bytes.next_power_of_two(), BufferUsages::VERTEX);
        }
    }

    pub(super) fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        pipeline: &wgpu::RenderPipeline,
        first: usize,
        count: usize,
    ) {
        if count > 0 {
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(0, self.quads.slice((first * size_of::<Quad>()) as u64..));
            pass.draw(0..4, 0..count as u32);
        }
    }
}
