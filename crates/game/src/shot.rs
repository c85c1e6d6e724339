//! One frame as the player sees it, drawn without a window.

use crate::session::Session;
use crate::ui::{self, Canvas, Kit};
use crate::window::NO_ADAPTER;
use eframe::egui_wgpu::{RenderState, RendererOptions, ScreenDescriptor};
use eframe::{egui, wgpu};
use std::error::Error;

/// The width's rows are a whole number of wgpu's 256-byte copy blocks.
const SIZE: [u32; 2] = [1280, 720];

/// A PNG of the session's world and HUD.
pub fn screenshot(session: &mut Session) -> Result<Vec<u8>, String> {
    let config = crate::graphics();
    let instance = pollster::block_on(config.wgpu_setup.new_instance());
    let state = pollster::block_on(RenderState::create(&config, &instance, None, RendererOptions::PREDICTABLE));
    let state = state.map_err(|why| format!("{NO_ADAPTER}\n({why})"))?;
    wickmoor_view::install(&state);
    let ctx = egui::Context::default();
    let (mut kit, quest) = (Kit::new(&ctx), session.quest.clone());
    let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, SIZE.map(|side| side as f32).into()));
    let mut output = ctx.run_ui(egui::RawInput { screen_rect, ..Default::default() }, |ui| {
        if let Some(mut canvas) = Canvas::new(ui, &mut kit, quest.tables()) {
            ui::world(&mut canvas, session, 1.0);
            ui::overlays(&mut canvas, session, 1.0);
        }
    });
    for (&id, images) in &output.textures_delta.set {
        images.iter().for_each(|image| state.renderer.write().update_texture(&state.device, &state.queue, id, image));
    }
    output.textures_delta.clear();
    let pixels = render(&state, &ctx.tessellate(output.shapes, 1.0));
    pixels.and_then(|pixels| encode(&pixels)).map_err(|why| format!("the picture could not be drawn: {why}"))
}

fn render(state: &RenderState, shapes: &[egui::ClippedPrimitive]) -> Result<Vec<u8>, Box<dyn Error>> {
    let (device, [width, height]) = (&state.device, SIZE);
    let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
    let target = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: state.target_format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    let (mut renderer, mut encoder) = (state.renderer.write(), device.create_command_encoder(&Default::default()));
    let screen = ScreenDescriptor { size_in_pixels: SIZE, pixels_per_point: 1.0 };
    let prepared = renderer.update_buffers(device, &state.queue, &mut encoder, shapes, &screen);
    let view = target.create_view(&Default::default());
    let attachment = wgpu::RenderPassColorAttachment {
        view: &view,
        resolve_target: None,
        ops: Default::default(),
        depth_slice: None,
    };
    let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(attachment)],
        ..Default::default()
    });
    renderer.render(&mut pass.forget_lifetime(), shapes, &screen);

    let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
    let bytes = u64::from(width * height * 4);
    let buffer =
        device.create_buffer(&wgpu::BufferDescriptor { label: None, size: bytes, usage, mapped_at_creation: false });
    let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(width * 4), rows_per_image: None };
    encoder.copy_texture_to_buffer(target.as_image_copy(), wgpu::TexelCopyBufferInfo { buffer: &buffer, layout }, size);
    state.queue.submit(prepared.into_iter().chain([encoder.finish()]));
    buffer.slice(..).map_async(wgpu::MapMode::Read, drop);
    device.poll(wgpu::PollType::wait_indefinitely())?;
    let pixels = buffer.slice(..).get_mapped_range()?;
    let [red, blue] = if state.target_format == wgpu::TextureFormat::Bgra8Unorm { [2, 0] } else { [0, 2] };
    Ok(pixels.chunks_exact(4).flat_map(|pixel| [pixel[red], pixel[1], pixel[blue]]).collect())
}

fn encode(pixels: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, SIZE[0], SIZE[1]);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(pixels)?;
    Ok(file)
}
