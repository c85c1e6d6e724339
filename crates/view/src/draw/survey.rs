//! A scene as its maker sees it: any part of it, at any size, with nothing running.

use super::Painter;
use super::sprite::Stamp;
use crate::{Frame, View};
use glam::{Vec2, ivec2};
use wickmoor_quest::tables::*;
use wickmoor_tilemap::Grid;

pub struct Survey<'a> {
    pub scene: &'a Scene,
    /// In place of the scene's own, which may be a stroke behind.
    pub layers: &'a [Grid<i32>],
    pub looks: &'a [LayerLook],
    /// What is placed, and where.
    pub things: &'a [(Look, Vec2)],
    pub screen: Rect,
    /// In the scene's own light, and not in daylight.
    pub lit: bool,
}

impl View {
    /// `width` is that of the picture on the display, in pixels.
    pub fn survey(&mut self, q: &Tables, survey: &Survey, width: f32) -> Frame {
        let Survey { scene, layers, looks, things, screen, lit } = *survey;
        let ambient =
            |line: &Guarded<Lasting>| if let Lasting::Ambient { from, .. } = line.it { Some(from) } else { None };
        let ambient = q[scene.director].at_first().find_map(ambient).filter(|_| lit).unwrap_or(Colour::ONE);
        self.fit(width / screen.size().x, |view| {
            let mut painter = Painter::new((), q, &mut view.atlas, screen, ambient);
            painter.land(scene, layers, looks);
            let (low, high) = (screen.min.as_ivec2() - 2, screen.max.as_ivec2() + 4);
            for cell in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| ivec2(x, y))) {
                let shown = layers.iter().zip(looks).filter(|(_, look)| look.tint.w > 0.0);
                let kinds = shown.filter_map(|(layer, _)| q[scene.tileset].tile(layer.get(cell)?)?.spawn);
                kinds.filter_map(|kind| q[kind].look()).for_each(|look| painter.thing(look, cell.as_vec2() + 0.5));
            }
            things.iter().for_each(|(look, at)| painter.thing(look, *at));
            if !lit {
                (painter.frame.lights, painter.frame.glows) = Default::default();
            }
            painter.finish()
        })
    }
}

impl Painter<'_, ()> {
    fn thing(&mut self, look: &Look, at: Vec2) {
        let stamp = Stamp::new(look.sprite, at - Vec2::Y * look.lift, look.layer);
        self.stamp(Stamp { feet: at.y, zoom: look.scale, stretch: Vec2::splat(look.scale), ..stamp });
    }
}
