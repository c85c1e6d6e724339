//! Draws egui's own meshes with a leaner shader than egui's, where the processor does the drawing.
//!
//! egui's shader holds a second way of filtering, for tests. A software renderer runs both ways for every pixel, which
//! makes a panel several times as dear as the world under it.

use eframe::egui::epaint::{ClippedShape, ImageDelta, Primitive, Vertex};
use eframe::egui::{
    Context, FullOutput, Mesh, PaintCallbackInfo, Plugin, Rect, Shape, TextureFilter, TextureId, TextureOptions,
    TextureWrapMode,
};
use eframe::egui_wgpu::{Callback, CallbackResources, CallbackTrait, RenderState};
use eframe::wgpu::util::{BufferInitDescriptor, DeviceExt};
use eframe::wgpu::{self, BindingResource, BufferUsages};
use rustc_hash::FxHashMap;

/// The fields of egui's [`Vertex`], in order.
const VERTEX_ATTRIBUTES: [wgpu::VertexAttribute; 3] =
    wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4];

/// Makes all that egui draws in a window quicker to draw, if there is no graphics card. It looks the same.
pub fn quicken_interface(context: &Context, state: &RenderState) {
    if state.adapter.get_info().device_type == wgpu::DeviceType::Cpu && !state.target_format.is_srgb() {
        let pipeline = create_pipeline(state);
        context.add_plugin(LeanInterface { pipeline, state: state.clone(), new_textures: FxHashMap::default() });
    }
}

/// Turns a frame's shapes into callbacks that draw their meshes.
struct LeanInterface {
    pipeline: wgpu::RenderPipeline,
    state: RenderState,
    /// The textures that egui has yet to make, with the frame that asked for each. It draws their meshes itself.
    new_textures: FxHashMap<TextureId, u64>,
}

impl Plugin for LeanInterface {
    fn debug_name(&self) -> &'static str {
        "lean interface"
    }

    fn output_hook(&mut self, context: &Context, output: &mut FullOutput) {
        let frame_number = context.cumulative_frame_nr();
        self.new_textures.retain(|_, asked_in_frame| *asked_in_frame == frame_number);
        for (&texture, changes) in &output.textures_delta.set {
            if changes.iter().any(ImageDelta::is_whole) {
                self.new_textures.insert(texture, frame_number);
            }
        }

        let window = context.viewport_rect();
        for clipped in context.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point) {
            let shape = match clipped.primitive {
                Primitive::Mesh(mesh) => self.shape_for(mesh, window),
                Primitive::Callback(callback) => Shape::Callback(callback),
                Primitive::Clear(area) => Shape::Clear(area),
            };
            output.shapes.push(ClippedShape::new(clipped.clip_rect, shape));
        }
    }
}

impl LeanInterface {
    fn shape_for(&self, mut mesh: Mesh, window: Rect) -> Shape {
        let Some(texture) = self.bind_texture(mesh.texture_id) else {
            return Shape::mesh(mesh);
        };
        for vertex in &mut mesh.vertices {
            vertex.pos = ((vertex.pos - window.min) / window.size()).to_pos2();
        }
        let device = &self.state.device;
        let fill = |contents, usage| device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage });
        let lean = LeanMesh {
            pipeline: self.pipeline.clone(),
            texture,
            vertices: fill(bytemuck::cast_slice(&mesh.vertices), BufferUsages::VERTEX),
            indices: fill(bytemuck::cast_slice(&mesh.indices), BufferUsages::INDEX),
            index_count: mesh.indices.len() as u32,
        };
        Shape::Callback(Callback::new_paint_callback(window, lean))
    }

    /// Binds one of egui's textures, if egui has made it.
    fn bind_texture(&self, id: TextureId) -> Option<wgpu::BindGroup> {
        if self.new_textures.contains_key(&id) {
            return None;
        }
        let renderer = self.state.renderer.read();
        let kept = renderer.texture(&id)?;
        let view = kept.texture.as_ref()?.create_view(&wgpu::TextureViewDescriptor::default());
        let sampler = self.state.device.create_sampler(&sampler_for(kept.options?));
        Some(self.state.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: BindingResource::TextureView(&view) },
                wgpu::BindGroupEntry { binding: 1, resource: BindingResource::Sampler(&sampler) },
            ],
        }))
    }
}

/// A mesh that is ready to be drawn.
struct LeanMesh {
    pipeline: wgpu::RenderPipeline,
    texture: wgpu::BindGroup,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    index_count: u32,
}

impl CallbackTrait for LeanMesh {
    fn paint(&self, _info: PaintCallbackInfo, pass: &mut wgpu::RenderPass<'static>, _resources: &CallbackResources) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.texture, &[]);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..self.index_count, 0, 0..1);
    }
}

fn sampler_for(options: TextureOptions) -> wgpu::SamplerDescriptor<'static> {
    let filter_mode = |filter| match filter {
        TextureFilter::Nearest => wgpu::FilterMode::Nearest,
        TextureFilter::Linear => wgpu::FilterMode::Linear,
    };
    let address_mode = match options.wrap_mode {
        TextureWrapMode::ClampToEdge => wgpu::AddressMode::ClampToEdge,
        TextureWrapMode::Repeat => wgpu::AddressMode::Repeat,
        TextureWrapMode::MirroredRepeat => wgpu::AddressMode::MirrorRepeat,
    };
    wgpu::SamplerDescriptor {
        mag_filter: filter_mode(options.magnification),
        min_filter: filter_mode(options.minification),
        address_mode_u: address_mode,
        address_mode_v: address_mode,
        ..Default::default()
    }
}

fn create_pipeline(state: &RenderState) -> wgpu::RenderPipeline {
    let module = state.device.create_shader_module(wgpu::include_wgsl!("shaders/interface.wgsl"));
    let target = wgpu::ColorTargetState {
        format: state.target_format,
        blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        write_mask: wgpu::ColorWrites::ALL,
    };
    state.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("interface"),
        layout: None,
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: None,
            compilation_options: wgpu::PipelineCompilationOptions::default(),
            buffers: &[Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Vertex>() as u64,
                step_mode: wgpu::VertexStepMode::Vertex,
                attributes: &VERTEX_ATTRIBUTES,
            })],
        },
        primitive: wgpu::PrimitiveState::default(),
        depth_stencil: None,
        multisample: wgpu::MultisampleState::default(),
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: None,
            compilation_options: wgpu::PipelineCompilationOptions::default(),
            targets: &[Some(target)],
        }),
        multiview_mask: None,
        cache: None,
    })
}
