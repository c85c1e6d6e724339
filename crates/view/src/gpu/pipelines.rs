//! Makes a render pipeline for each material. They share one vertex shader, and differ in their fragment shaders.

use super::resources::TEXTURE_FORMAT;
use crate::frame::Material;
use crate::quad::Quad;
use eframe::wgpu::{self, BlendComponent, BlendFactor, BlendState};

/// WGSL has no imports, so the files are joined into one module.
const SHADER_SOURCE: &str = concat!(
    include_str!("shaders/quad.wgsl"),
    include_str!("shaders/light.wgsl"),
    include_str!("shaders/ground.wgsl"),
    include_str!("shaders/sprite.wgsl"),
    include_str!("shaders/shape.wgsl"),
);

/// The fields of [`Quad`], in order.
const QUAD_ATTRIBUTES: [wgpu::VertexAttribute; 6] = wgpu::vertex_attr_array![
    0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Float32x4, 4 => Float32x4, 5 => Float32x4
];

/// Lights add up towards white without passing it.
const SCREEN_BLEND: BlendComponent =
    BlendComponent { src_factor: BlendFactor::One, dst_factor: BlendFactor::OneMinusSrc, ..BlendComponent::REPLACE };

/// Every pipeline that a frame can need.
pub(super) struct Pipelines {
    light: wgpu::RenderPipeline,
    with_fine_light: WorldPipelines,
    with_quick_light: WorldPipelines,
}

/// The pipelines of the world pass, for one way of reading the light map.
struct WorldPipelines {
    plain_ground: wgpu::RenderPipeline,
    ground_edge: wgpu::RenderPipeline,
    sprite: wgpu::RenderPipeline,
    shape: wgpu::RenderPipeline,
}

impl Pipelines {
    pub(super) fn new(
        device: &wgpu::Device,
        bind_group_layout: &wgpu::BindGroupLayout,
        screen_format: wgpu::TextureFormat,
    ) -> Pipelines {
        let source = wgpu::ShaderSource::Wgsl(SHADER_SOURCE.into());
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("world"), source });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(bind_group_layout)],
            ..Default::default()
        });
        let fine = PipelineFactory { device, module: &module, layout: &layout, has_quick_light: false };
        let quick = PipelineFactory { has_quick_light: true, ..fine };
        let light_blend = BlendState { color: SCREEN_BLEND, alpha: SCREEN_BLEND };
        Pipelines {
            light: fine.create("fill_light", TEXTURE_FORMAT, Some(light_blend)),
            with_fine_light: fine.create_for_world(screen_format),
            with_quick_light: quick.create_for_world(screen_format),
        }
    }

    pub(super) fn get(&self, material: Material, has_quick_light: bool) -> &wgpu::RenderPipeline {
        let world = if has_quick_light { &self.with_quick_light } else { &self.with_fine_light };
        match material {
            Material::Light => &self.light,
            Material::PlainGround => &world.plain_ground,
            Material::GroundEdge => &world.ground_edge,
            Material::Sprite => &world.sprite,
            Material::Shape => &world.shape,
        }
    }
}

/// What a set of pipelines have in common.
struct PipelineFactory<'a> {
    device: &'a wgpu::Device,
    module: &'a wgpu::ShaderModule,
    layout: &'a wgpu::PipelineLayout,
    has_quick_light: bool,
}

impl PipelineFactory<'_> {
    fn create_for_world(&self, screen_format: wgpu::TextureFormat) -> WorldPipelines {
        let over = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        WorldPipelines {
            plain_ground: self.create("fill_plain_ground", screen_format, None),
            ground_edge: self.create("fill_ground_edge", screen_format, over),
            sprite: self.create("fill_sprite", screen_format, over),
            shape: self.create("fill_shape", screen_format, over),
        }
    }

    fn create(
        &self,
        fragment_entry: &str,
        format: wgpu::TextureFormat,
        blend: Option<BlendState>,
    ) -> wgpu::RenderPipeline {
        let constants = [("has_quick_light", f64::from(self.has_quick_light))];
        let options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment_entry),
            layout: Some(self.layout),
            vertex: wgpu::VertexState {
                module: self.module,
                entry_point: Some("place_corner"),
                compilation_options: options.clone(),
                buffers: &[Some(wgpu::VertexBufferLayout {
                    array_stride: size_of::<Quad>() as u64,
                    step_mode: wgpu::VertexStepMode::Instance,
                    attributes: &QUAD_ATTRIBUTES,
                })],
            },
            primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
            depth_stencil: None,
            multisample: wgpu::MultisampleState::default(),
            fragment: Some(wgpu::FragmentState {
                module: self.module,
                entry_point: Some(fragment_entry),
                compilation_options: options,
                targets: &[Some(wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
