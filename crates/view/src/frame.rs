//! One picture, as lists of quads in tiles. Each list is one draw call, however long it is.

use crate::atlas::Uploads;
use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec2, Vec4};
use wickmoor_quest::tables::{Colour, Rect};

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub(crate) struct Quad {
    middle: [f32; 2],
    /// From the middle to the right edge, and to the bottom edge.
    axes: [f32; 4],
    colour: [f32; 4],
    /// Their meaning depends on the list; see the functions below and `shader.wgsl`.
    a: [f32; 4],
    b: [f32; 4],
}

/// How a sprite takes light.
#[derive(Clone, Copy, Default)]
pub(crate) struct Finish {
    /// From 0, fully shaded, to 1, at full brightness in the dark.
    pub unlit: f32,
    /// How white it is, from 0 to 1.
    pub flash: f32,
    /// The share of it that shows through fog.
    pub beacon: f32,
}

/// How an outlined shape is painted.
#[derive(Clone, Copy)]
pub(crate) struct Paint {
    pub colour: Vec4,
    /// The opacity of the whole inside, and of the part that has filled.
    pub wash: f32,
    pub fill: f32,
    /// How far it has filled, from 0 to 1.
    pub progress: f32,
    /// What will hurt the hero is striped, and so is not told by colour alone.
    pub striped: bool,
}

impl Paint {
    fn numbers(self, shape: f32) -> [f32; 4] {
        [shape + 0.5 * f32::from(self.striped), self.wash, self.fill, self.progress]
    }
}

impl Quad {
    fn new(middle: Vec2, [right, down]: [Vec2; 2], colour: Vec4, a: [f32; 4], b: [f32; 4]) -> Quad {
        Quad { middle: middle.into(), axes: [right.x, right.y, down.x, down.y], colour: colour.into(), a, b }
    }

    fn upright(middle: Vec2, half: Vec2, colour: Vec4, a: [f32; 4], b: [f32; 4]) -> Quad {
        Quad::new(middle, [Vec2::X * half.x, Vec2::Y * half.y], colour, a, b)
    }

    /// `mask` has a bit for each of the three by three tiles round this one that are of the same ground.
    pub(crate) fn ground(middle: Vec2, half: Vec2, mask: u32, colour: Colour, edge: Colour) -> Quad {
        Quad::upright(middle, half, colour.extend(1.0), edge.extend(1.0).into(), [mask as f32, 0.0, 0.0, 0.0])
    }

    pub(crate) fn sprite(middle: Vec2, axes: [Vec2; 2], uv: Vec4, tint: Vec4, finish: Finish) -> Quad {
        Quad::new(
            middle,
            axes,
            (tint.truncate() * tint.w).extend(tint.w),
            uv.into(),
            [finish.unlit, finish.flash, finish.beacon, 0.0],
        )
    }

    /// A sprite in parts that are small enough to be lit by their corners.
    pub(crate) fn cut_up(self) -> impl Iterator<Item = Quad> {
        const LARGEST: f32 = 1.5;
        let (middle, uv, [rx, ry, dx, dy]) = (Vec2::from(self.middle), Vec4::from(self.a), self.axes);
        let (right, down) = (Vec2::new(rx, ry), Vec2::new(dx, dy));
        let count =
            (Vec2::new(right.length(), down.length()) * 2.0 / LARGEST).ceil().clamp(Vec2::ONE, Vec2::splat(24.0));
        (0..count.element_product() as u32).map(move |n| {
            let at = Vec2::new((n % count.x as u32) as f32, (n / count.x as u32) as f32);
            let [low, high] =
                [at, at + 1.0].map(|at| Vec2::new(uv.x, uv.y) + Vec2::new(uv.z - uv.x, uv.w - uv.y) * at / count);
            let (from_middle, right_part, down_part) =
                ((at * 2.0 + 1.0) / count - 1.0, right / count.x, down / count.y);
            let middle = middle + right * from_middle.x + down * from_middle.y;
            Quad::new(middle, [right_part, down_part], self.colour.into(), [low.x, low.y, high.x, high.y], self.b)
        })
    }

    pub(crate) fn is_within(&self, screen: Rect) -> bool {
        let reach = Vec2::new(self.axes[0].abs() + self.axes[2].abs(), self.axes[1].abs() + self.axes[3].abs());
        Rect { min: screen.min - reach, max: screen.max + reach }.contains(self.middle.into())
    }

    /// `softness` is the share of the radius over which it fades.
    pub(crate) fn disc(middle: Vec2, half: Vec2, colour: Vec4, softness: f32) -> Quad {
        Quad::upright(middle, half, colour, [softness, 0.0, 0.0, 0.0], [0.0; 4])
    }

    /// Adds light to what is under it. `beacon` is the share of it that shows through fog.
    pub(crate) fn glow(middle: Vec2, radius: f32, colour: Vec4, beacon: f32) -> Quad {
        Quad::upright(middle, Vec2::splat(radius), colour, [beacon, 0.0, 0.0, 0.0], [1.0, 0.0, 0.0, 0.0])
    }

    /// A circle, or with an `arc` below a whole turn a cone.
    pub(crate) fn sector(at: Vec2, heading: Vec2, radius: f32, arc: f32, paint: Paint) -> Quad {
        let reach = radius + 0.1;
        let (a, b) = ([radius, arc / 2.0, reach, reach], paint.numbers(2.0));
        Quad::new(at, [heading * reach, heading.perp() * reach], paint.colour, a, b)
    }

    /// A box that fills along `heading`, with corners of radius `round`.
    pub(crate) fn lane(middle: Vec2, heading: Vec2, half: Vec2, round: f32, paint: Paint) -> Quad {
        let reach = half + 0.1;
        let (a, b) = ([round, 0.0, reach.x, reach.y], paint.numbers(3.0));
        Quad::new(middle, [heading * reach.x, heading.perp() * reach.y], paint.colour, a, b)
    }

    /// A plain bar.
    pub(crate) fn bar(middle: Vec2, half: Vec2, colour: Vec4) -> Quad {
        Quad::upright(middle, half, colour, [0.0; 4], [4.0, 0.0, 0.0, 0.0])
    }

    pub(crate) fn light(middle: Vec2, radius: f32, colour: Colour) -> Quad {
        Quad::upright(middle, Vec2::new(radius, radius * 0.9), colour.extend(0.0), [0.0; 4], [0.0; 4])
    }

    /// Clears fog as far as walls allow.
    pub(crate) fn eye(at: Vec2, radius: f32) -> Quad {
        Quad::upright(at, Vec2::splat(radius), Vec4::ZERO, [at.x, at.y, 0.0, 0.0], [1.0, 0.0, 0.0, 0.0])
    }

    /// Thins fog over the tiles once seen.
    pub(crate) fn remembered(middle: Vec2, half: Vec2) -> Quad {
        Quad::upright(middle, half, Vec4::ZERO, [0.0; 4], [2.0, 0.0, 0.0, 0.0])
    }
}

#[derive(Default)]
pub struct Frame {
    /// What it shows, in tiles.
    pub(crate) screen: Rect,
    /// How much darker its corners are, from 0 to 1.
    pub(crate) vignette: f32,
    pub(crate) ambient: Colour,
    pub(crate) lights: Vec<Quad>,
    pub(crate) has_quick_light: bool,
    /// From the bottom up: plain ground, its edges, sprites lying on it, shadows and warnings, sprites, glows and sparks.
    pub(crate) plain: Vec<Quad>,
    pub(crate) ground: Vec<Quad>,
    pub(crate) decals: Vec<Quad>,
    pub(crate) marks: Vec<Quad>,
    pub(crate) figures: Vec<Quad>,
    pub(crate) glows: Vec<Quad>,
    /// Only in fog: for each tile, whether it is a wall and whether it has been seen.
    pub(crate) fog: Option<(IVec2, Vec<[u8; 4]>)>,
    pub(crate) uploads: Uploads,
}
