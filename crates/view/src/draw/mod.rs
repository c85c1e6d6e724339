//! A world to a frame.

mod air;
mod combat;
mod figure;
mod land;
mod sprite;

pub(crate) use sprite::is_shown;

use crate::atlas::Atlas;
use crate::frame::{Frame, Quad};
use crate::{TILE, View};
use glam::Vec2;
use wickmoor_quest::tables::{Layer, Rect, Tables};
use wickmoor_sim::World;
use wickmoor_sim::state::SCREEN;

struct Painter<'a> {
    world: &'a World,
    q: &'a Tables,
    atlas: &'a mut Atlas,
    frame: Frame,
    screen: Rect,
    time: f32,
    /// How far from the last tick to this one.
    blend: f32,
    /// Sprites still to be sorted by layer and then by their feet.
    sorted: Vec<(Layer, f32, Quad)>,
}

impl Painter<'_> {
    fn in_view(&self, middle: Vec2, half: Vec2) -> bool {
        Rect { min: self.screen.min - half, max: self.screen.max + half }.contains(middle)
    }
}

impl View {
    /// `width` is that of the picture on the display, in pixels.
    pub fn frame(&mut self, world: &World, q: &Tables, blend: f32, width: f32) -> Frame {
        self.atlas.set_scale(width / SCREEN.x / TILE);
        let mut frame = self.paint(world, q, blend);
        // A full atlas is emptied. If one screen's sprites still do not fit, they are drawn smaller.
        for quality in [1.0, 0.6, 0.3] {
            if self.atlas.overflowed {
                self.atlas.start_over(quality);
                frame = self.paint(world, q, blend);
            }
        }
        self.atlas.overflowed = false;
        frame
    }

    fn paint(&mut self, world: &World, q: &Tables, blend: f32) -> Frame {
        let (camera, mood) = (self.camera(world, blend), world.mood(q));
        let (ambient, uploads) = (self.ambient.unwrap_or(mood.ambient), self.atlas.uploads.clone());
        let mut painter = Painter {
            world,
            q,
            atlas: &mut self.atlas,
            frame: Frame { camera, ambient, uploads, ..Frame::default() },
            screen: Rect { min: camera - SCREEN / 2.0, max: camera + SCREEN / 2.0 },
            time: self.time + blend * crate::DT,
            blend,
            sorted: Vec::new(),
        };
        painter.land();
        painter.figures(&mut self.memories);
        painter.zones(&self.effects);
        painter.shots(&self.memories);
        painter.air(&self.effects, &mood, &self.memories);
        let Painter { mut frame, mut sorted, .. } = painter;
        sorted.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for (layer, _, quad) in sorted {
            if layer == Layer::Ground { &mut frame.decals } else { &mut frame.figures }.push(quad);
        }
        frame
    }
}
