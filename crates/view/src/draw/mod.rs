//! A world to a frame.

mod air;
mod combat;
mod figure;
mod land;
mod sprite;
mod survey;

pub(crate) use sprite::is_shown;
pub use survey::Survey;

use crate::atlas::Atlas;
use crate::frame::{Frame, Quad};
use crate::{TILE, View};
use glam::Vec2;
use wickmoor_quest::tables::{Colour, Layer, Rect, Tables};
use wickmoor_sim::World;
use wickmoor_sim::state::SCREEN;

/// A map can be painted with no world, which is then `()`.
struct Painter<'a, W = &'a World> {
    world: W,
    /// What stands before the hero turns see-through.
    hero: Option<Vec2>,
    q: &'a Tables,
    atlas: &'a mut Atlas,
    frame: Frame,
    screen: Rect,
    time: f32,
    /// How far from the last tick to this one.
    blend: f32,
    /// 0 if the player has turned flashes off, and otherwise 1.
    flashes: f32,
    /// Sprites still to be sorted by layer and then by their feet.
    sorted: Vec<(Layer, f32, Quad)>,
}

impl<'a, W> Painter<'a, W> {
    fn new(world: W, q: &'a Tables, atlas: &'a mut Atlas, screen: Rect, ambient: Colour) -> Self {
        let frame = Frame { screen, ambient, uploads: atlas.uploads.clone(), ..Frame::default() };
        Painter { world, hero: None, q, atlas, frame, screen, time: 0.0, blend: 1.0, flashes: 1.0, sorted: Vec::new() }
    }

    fn in_view(&self, middle: Vec2, half: Vec2) -> bool {
        Rect { min: self.screen.min - half, max: self.screen.max + half }.contains(middle)
    }

    fn finish(mut self) -> Frame {
        self.sorted.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for (layer, _, quad) in self.sorted {
            let list = if layer == Layer::Ground { &mut self.frame.decals } else { &mut self.frame.figures };
            if self.frame.has_quick_light { list.extend(quad.cut_up()) } else { list.push(quad) }
        }
        let Frame { decals, marks, figures, glows, .. } = &mut self.frame;
        [decals, marks, figures, glows].into_iter().for_each(|list| list.retain(|quad| quad.is_within(self.screen)));
        self.frame
    }
}

impl View {
    /// `width` is that of the picture on the display, in pixels.
    pub fn frame(&mut self, world: &World, q: &Tables, blend: f32, width: f32) -> Frame {
        // Sprites are not drawn afresh as a cinema comes closer: they have pixels to spare.
        self.fit(width * self.zoom / SCREEN.x, |view| view.paint(world, q, blend, SCREEN / view.magnified()))
    }

    /// As much of the screen as fills a picture of this size, in pixels.
    pub fn scenery(&mut self, world: &World, q: &Tables, size: Vec2) -> Frame {
        let tile = (size / SCREEN).max_element();
        self.fit(tile, |view| view.paint(world, q, 1.0, size / tile))
    }

    fn fit(&mut self, pixels_a_tile: f32, paint: impl Fn(&mut View) -> Frame) -> Frame {
        self.atlas.ready(pixels_a_tile / TILE);
        let mut frame = paint(self);
        // A full atlas is emptied. If one screen's sprites still do not fit, they are drawn smaller.
        for quality in [1.0, 0.6, 0.3] {
            if self.atlas.overflowed {
                self.atlas.start_over(quality);
                frame = paint(self);
            }
        }
        self.atlas.overflowed = false;
        let lists = frame.lists().map(<[Quad]>::len);
        self.drawn = [lists.iter().sum(), lists.iter().filter(|&&quads| quads > 0).count()];
        frame
    }

    fn paint(&mut self, world: &World, q: &Tables, blend: f32, size: Vec2) -> Frame {
        let (screen, mood, stage) = (Rect::around(self.camera(world, blend), size), world.mood(q), world.stage());
        // A curve, so that the dark is lifted and broad day is left alone.
        let ambient = self.ambient.unwrap_or(mood.ambient).powf((-self.comfort.brightness * 1.2).exp2());
        let mut painter = Painter::new(world, q, &mut self.atlas, screen, ambient);
        painter.flashes = f32::from(self.comfort.flashes);
        (painter.hero, painter.time, painter.blend) = (Some(stage.hero().at), self.time + blend * crate::DT, blend);
        // The edges of fog are too sharp for quick light.
        (painter.frame.vignette, painter.frame.has_quick_light) =
            (1.0, self.comfort.quick_light && mood.eyes.is_none());
        painter.land(&q[stage.scene], stage.layers(q), &q[stage.scene].layers);
        painter.figures(&mut self.memories);
        painter.zones(&self.effects);
        painter.shots(&self.memories);
        painter.air(&self.effects, &mood, &self.memories);
        painter.finish()
    }
}
