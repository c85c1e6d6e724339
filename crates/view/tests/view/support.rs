//! What the tests share: a few small quests, and a way to draw a frame with no window.

use eframe::egui::{Rect, TextureId, Ui, pos2};
use eframe::egui_wgpu::{RenderState, RendererOptions, WgpuSetup};
use eframe::wgpu::DeviceDescriptor;
use egui_kittest::Harness;
use egui_kittest::wgpu::{WgpuTestRenderer, create_render_state, default_wgpu_setup};
use glam::UVec2;
use image::{ImageFormat, RgbImage, RgbaImage};
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wickmoor_quest::{Quest, Source};
use wickmoor_sim::{Input, Start, World};
use wickmoor_view::{Frame, View, install_renderer, required_limits};

/// The files that all the small quests share.
const SHARED_FILES: [&str; 9] = [
    "art/dart.svg",
    "art/glyphs.png",
    "art/mill.svg",
    "art/tuft.svg",
    "art/walker.svg",
    "art/wall.svg",
    "board.tmx",
    "field.txt",
    "yard.txt",
];

/// The path of a file in the folder of the small quests and their pictures.
pub(crate) fn reference_path(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/view/reference").join(file)
}

/// The text of one of the small quests.
pub(crate) fn quest_text(name: &str) -> String {
    std::fs::read_to_string(reference_path(&format!("{name}.kdl"))).unwrap()
}

/// Compiles a quest's text with the shared art and maps.
pub(crate) fn small_quest(text: &str) -> Quest {
    let mut source = Source::default();
    source.insert("quest.kdl", text.as_bytes());
    for file in SHARED_FILES {
        source.insert(file, &std::fs::read(reference_path(file)).unwrap());
    }
    Quest::new(source).unwrap_or_else(|report| panic!("{report}"))
}

/// Compiles a quest's text with these files alone.
pub(crate) fn quest_with(text: &str, files: &[(&str, &[u8])]) -> Quest {
    let mut source = Source::default();
    source.insert("quest.kdl", text.as_bytes());
    for (path, bytes) in files {
        source.insert(path, bytes);
    }
    Quest::new(source).unwrap_or_else(|report| panic!("{report}"))
}

/// The file of an opaque picture.
pub(crate) fn png(width: u32, height: u32, colour_at: impl Fn(u32, u32) -> [u8; 3]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    RgbImage::from_fn(width, height, |x, y| colour_at(x, y).into()).write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

pub(crate) fn colour_at(picture: &RgbaImage, x: u32, y: u32) -> [u8; 3] {
    let [red, green, blue, _] = picture.get_pixel(x, y).0;
    [red, green, blue]
}

/// A quest's first scene, played with no input, and its view.
pub(crate) struct Play {
    quest: Quest,
    world: World,
    pub view: View,
    /// It is made when it is first needed, and holds the view's atlas from then on.
    state: Option<RenderState>,
}

impl Play {
    pub(crate) fn new(quest: Quest) -> Play {
        let tables = quest.tables();
        let world = World::new(&quest, &Start::scene(&tables[tables.start].name, 0)).unwrap();
        let mut view = View::new(0);
        view.observe(&world, tables, &[]);
        Play { quest, world, view, state: None }
    }

    pub(crate) fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            let mut events = Vec::new();
            self.world.step(&self.quest, Input::default(), &mut events);
            self.view.observe(&self.world, self.quest.tables(), &events);
        }
    }

    pub(crate) fn frame(&mut self, size_in_pixels: [u32; 2]) -> Frame {
        self.view.frame(&self.world, self.quest.tables(), 1.0, UVec2::from(size_in_pixels).as_vec2())
    }

    pub(crate) fn draw(&mut self, size_in_pixels: [u32; 2]) -> RgbaImage {
        let state = self.state.get_or_insert_with(render_state).clone();
        render_frame_with(state, self.frame(size_in_pixels), size_in_pixels)
    }
}

/// A new device, with the limits that the game asks for.
pub(crate) fn render_state() -> RenderState {
    let mut setup = default_wgpu_setup();
    if let WgpuSetup::CreateNew(new) = &mut setup {
        new.device_descriptor = Arc::new(|adapter| DeviceDescriptor {
            required_limits: required_limits(adapter),
            ..DeviceDescriptor::default()
        });
    }
    let state = create_render_state(setup, RendererOptions::PREDICTABLE);
    install_renderer(&state);
    state
}

/// Draws a frame on a new device.
pub(crate) fn render(frame: Frame, size_in_pixels: [u32; 2]) -> RgbaImage {
    render_frame_with(render_state(), frame, size_in_pixels)
}

fn render_frame_with(state: RenderState, frame: Frame, size_in_pixels: [u32; 2]) -> RgbaImage {
    let [width, height] = size_in_pixels.map(|side| side as f32);
    let shape = frame.into_shape(Rect::from_min_max(pos2(0.0, 0.0), pos2(width, height)));
    let mut window = window(state, size_in_pixels, |ui| {
        ui.ctx().debug_painter().add(shape.clone());
    });
    window.render().unwrap()
}

/// A window that holds whatever `show` adds to it.
pub(crate) fn window<'a>(state: RenderState, size_in_pixels: [u32; 2], show: impl FnMut(&mut Ui) + 'a) -> Harness<'a> {
    // The harness takes only a renderer that has no textures, and a `Play` draws with one many times.
    state.renderer.write().free_texture(&TextureId::default());
    let builder = Harness::builder().with_size(size_in_pixels.map(|side| side as f32));
    builder.renderer(WgpuTestRenderer::from_render_state(state)).build_ui(show)
}
