//! Makes a render pipeline for each material. They all draw quads, and differ in their shaders.

use super::resources::TEXTURE_FORMAT;
use crate::frame::{Material, Pass};
use crate::quad::Quad;
use eframe::wgpu::{self, BlendComponent, BlendFactor, BlendState};
use rustc_hash::FxHashMap;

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
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    screen_format: wgpu::TextureFormat,
    /// By material, and by whether it has quick light.
    made: FxHashMap<(Material, bool), wgpu::RenderPipeline>,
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
        let mut pipelines = Pipelines { module, layout, screen_format, made: FxHashMap::default() };
        for material in Material::ALL {
            for has_quick_light in [false, true] {
                if !has_quick_light || material.pass() == Pass::World {
                    let pipeline = pipelines.create(device, material, has_quick_light);
                    pipelines.made.insert((material, has_quick_light), pipeline);
                }
            }
        }
        pipelines
    }

    pub(super) fn get(&self, material: Material, has_quick_light: bool) -> &wgpu::RenderPipeline {
        &self.made[&(material, has_quick_light && material.pass() == Pass::World)]
    }

    fn create(&self, device: &wgpu::Device, material: Material, has_quick_light: bool) -> wgpu::RenderPipeline {
        let (fragment_entry, blend) = shader_and_blend(material);
        let format = if material.pass() == Pass::Light { TEXTURE_FORMAT } else { self.screen_format };
        let is_sprite = matches!(material, Material::SmoothSprite | Material::CrispSprite | Material::MixedSprite);
        let constants = [("has_quick_light", f64::from(has_quick_light))];
        let options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment_entry),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: Some(if is_sprite { "place_sprite_corner" } else { "place_corner" }),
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
                module: &self.module,
                entry_point: Some(fragment_entry),
                compilation_options: options,
                targets: &[Some(wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

/// The name of a material's fragment shader, and how what it gives is laid over the target.
fn shader_and_blend(material: Material) -> (&'static str, Option<BlendState>) {
    let screen = Some(BlendState { color: SCREEN_BLEND, alpha: SCREEN_BLEND });
    let over = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    match material {
        Material::Lamp => ("fill_lamp", screen),
        Material::Sight => ("fill_sight", screen),
        Material::Explored => ("fill_explored", screen),
        Material::PlainGround => ("fill_plain_ground", None),
        Material::GroundEdge => ("fill_ground_edge", over),
        Material::SmoothSprite => ("fill_smooth_sprite", over),
        Material::CrispSprite => ("fill_crisp_sprite", over),
        Material::MixedSprite => ("fill_mixed_sprite", over),
        Material::Spot => ("fill_spot", over),
        Material::Outlined => ("fill_outlined", over),
        Material::Enlarged => ("fill_enlarged", None),
    }
}
