//! One frame as the player sees it, drawn without a window.

use super::window::NO_ADAPTER;
use crate::platform::graphics_configuration;
use crate::session::Session;
use crate::ui::palette::SURROUND;
use crate::ui::{Canvas, UiState, draw_overlays, draw_world};
use eframe::egui::{self, ClippedPrimitive, Pos2, RawInput, Rect, vec2};
use eframe::egui_wgpu::{RenderState, RendererOptions, ScreenDescriptor, WgpuError};
use eframe::wgpu;
use wickmoor_translation::Translator;

/// In pixels. A row of this many is a whole number of the 256-byte blocks that wgpu copies in.
const WIDTH: u32 = 1280;
const HEIGHT: u32 = 720;
const EXTENT: wgpu::Extent3d = wgpu::Extent3d { width: WIDTH, height: HEIGHT, depth_or_array_layers: 1 };
const BYTES_PER_PIXEL: u32 = 4;
/// A quest's font is ready only in the frame after the one that asks for it.
const FRAMES_RUN: usize = 2;

/// Why a screenshot could not be taken.
#[derive(Debug, thiserror::Error)]
pub enum ScreenshotError {
    /// Nothing can be drawn on this computer.
    #[error("{NO_ADAPTER}\n({0})")]
    NoAdapter(#[from] WgpuError),
    /// The graphics adapter did not finish drawing.
    #[error("the picture could not be drawn: {0}")]
    Drawing(#[from] wgpu::PollError),
    /// The graphics adapter did not give the pixels back.
    #[error("the picture could not be drawn: {0}")]
    ReadingBack(#[from] wgpu::MapRangeError),
    /// The pixels could not be made into a PNG.
    #[error("the picture could not be drawn: {0}")]
    Encoding(#[from] png::EncodingError),
}

/// A PNG of the session's world, with its HUD and any open panel. `translator` must be of the session's quest.
pub fn screenshot(session: &mut Session, translator: &Translator) -> Result<Vec<u8>, ScreenshotError> {
    let configuration = graphics_configuration();
    let instance = pollster::block_on(configuration.wgpu_setup.new_instance());
    let gpu = pollster::block_on(RenderState::create(&configuration, &instance, None, RendererOptions::PREDICTABLE))?;
    wickmoor_view::install_renderer(&gpu);
    let primitives = lay_out(&gpu, session, translator);
    let texture = render(&gpu, &primitives);
    let rgb_pixels = read_back(&gpu, &texture)?;
    Ok(encode_png(&rgb_pixels)?)
}

/// Runs the interface, gives the GPU its textures, and returns its triangles.
fn lay_out(gpu: &RenderState, session: &mut Session, translator: &Translator) -> Vec<ClippedPrimitive> {
    let context = egui::Context::default();
    let mut ui_state = UiState::for_whole_window(&context);
    let screen_rect = Rect::from_min_size(Pos2::ZERO, vec2(WIDTH as f32, HEIGHT as f32));
    let mut shapes = Vec::new();
    for _ in 0..FRAMES_RUN {
        let mut output = context.run_ui(RawInput { screen_rect: Some(screen_rect), ..RawInput::default() }, |ui| {
            if let Some(mut canvas) = Canvas::for_whole_window(ui, &mut ui_state, translator) {
                draw_world(&mut canvas, session, 1.0);
                draw_overlays(&mut canvas, session, 1.0);
            }
        });
        for (&id, images) in &output.textures_delta.set {
            for image in images {
                gpu.renderer.write().update_texture(&gpu.device, &gpu.queue, id, image);
            }
        }
        output.textures_delta.clear();
        shapes = output.shapes;
    }
    context.tessellate(shapes, 1.0)
}

fn render(gpu: &RenderState, primitives: &[ClippedPrimitive]) -> wgpu::Texture {
    let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: EXTENT,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: gpu.target_format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    let mut renderer = gpu.renderer.write();
    let mut encoder = gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
    let screen = ScreenDescriptor { size_in_pixels: [WIDTH, HEIGHT], pixels_per_point: 1.0 };
    let mut commands = renderer.update_buffers(&gpu.device, &gpu.queue, &mut encoder, primitives, &screen);

    let view = texture.create_view(&wgpu::TextureViewDescriptor::default());
    let [red, green, blue, alpha] = SURROUND.to_normalized_gamma_f32().map(f64::from);
    let surround = wgpu::Color { r: red, g: green, b: blue, a: alpha };
    let attachment = wgpu::RenderPassColorAttachment {
        view: &view,
        resolve_target: None,
        ops: wgpu::Operations { load: wgpu::LoadOp::Clear(surround), store: wgpu::StoreOp::Store },
        depth_slice: None,
    };
    let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(attachment)],
        ..wgpu::RenderPassDescriptor::default()
    });
    renderer.render(&mut pass.forget_lifetime(), primitives, &screen);
    commands.push(encoder.finish());
    gpu.queue.submit(commands);
    texture
}

/// The texture's pixels, as three bytes each: red, green and blue.
fn read_back(gpu: &RenderState, texture: &wgpu::Texture) -> Result<Vec<u8>, ScreenshotError> {
    let bytes_per_row = WIDTH * BYTES_PER_PIXEL;
    let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: u64::from(bytes_per_row * HEIGHT),
        usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(bytes_per_row), rows_per_image: None };
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
    let mut encoder = gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
    encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, EXTENT);
    gpu.queue.submit([encoder.finish()]);

    // The mapping's own result can be dropped, since `get_mapped_range` fails if the mapping did.
    buffer.slice(..).map_async(wgpu::MapMode::Read, drop);
    gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
    let bytes = buffer.slice(..).get_mapped_range()?;
    let is_blue_first = gpu.target_format == wgpu::TextureFormat::Bgra8Unorm;
    let mut rgb_pixels = Vec::with_capacity(bytes.len());
    for pixel in bytes.chunks_exact(BYTES_PER_PIXEL as usize) {
        if is_blue_first {
            rgb_pixels.extend([pixel[2], pixel[1], pixel[0]]);
        } else {
            rgb_pixels.extend_from_slice(&pixel[..3]);
        }
    }
    Ok(rgb_pixels)
}

fn encode_png(rgb_pixels: &[u8]) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, WIDTH, HEIGHT);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgb_pixels)?;
    writer.finish()?;
    Ok(file)
}
