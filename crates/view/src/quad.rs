//! The quad, which is the one thing that the graphics adapter draws.
//!
//! Every quad has a place and a colour. What its other eight numbers mean depends on the shader that draws it. Each
//! constructor here packs them, and the shader named in its section unpacks them.

use crate::frame::Material;
use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2, Vec4, uvec2, vec2};
use wickmoor_quest::tables::{Colour, Ground, Rect};

// The kinds of shape, as `shape.wgsl` numbers them.
const SHAPE_DISC: f32 = 0.0;
const SHAPE_GLOW: f32 = 1.0;
const SHAPE_BAR: f32 = 2.0;
const SHAPE_WEDGE: f32 = 3.0;
const SHAPE_SECTOR: f32 = 4.0;
const SHAPE_LANE: f32 = 5.0;
/// Added to the kind of an outlined shape that is striped.
const SHAPE_STRIPED: f32 = 0.5;
/// The room left round an outlined shape for its soft edge. `shape.wgsl` has the same number.
const OUTLINE_MARGIN: f32 = 0.1;
/// An arc of more radians than this is drawn as a whole circle.
const WHOLE_TURN: f32 = 6.2;

/// How quickly one band of a ground's edge gives way to the next, as `ground.wgsl` describes.
const SOFT_EDGE_STEEPNESS: f32 = 50.0;
const HARD_EDGE_STEEPNESS: f32 = 1e9;
const EDGE_SHADOW_OPACITY: f32 = 0.16;

/// A pool of light is this much less tall than it is wide, since the ground is seen from an angle.
const LIGHT_FLATTENING: f32 = 0.9;

/// In quick light, no side of a sprite's quad is longer than this, unless that would take too many.
const MAX_QUICK_LIT_SIDE: f32 = 1.5;
const MAX_SUBDIVISIONS: f32 = 24.0;

/// A parallelogram in the world, with what a shader needs to fill it. Its layout matches `quad.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub(crate) struct Quad {
    centre: [f32; 2],
    /// From the centre to the middle of the right edge.
    right: [f32; 2],
    /// From the centre to the middle of the bottom edge.
    down: [f32; 2],
    colour: [f32; 4],
    parameters: [f32; 4],
    style: [f32; 4],
}

/// Where a quad is in the world.
#[derive(Clone, Copy)]
pub(crate) struct Parallelogram {
    pub centre: Vec2,
    /// From the centre to the middle of the right edge.
    pub right: Vec2,
    /// From the centre to the middle of the bottom edge.
    pub down: Vec2,
}

impl Parallelogram {
    fn upright(centre: Vec2, half_size: Vec2) -> Parallelogram {
        Parallelogram { centre, right: Vec2::X * half_size.x, down: Vec2::Y * half_size.y }
    }

    fn along(centre: Vec2, heading: Vec2, half_size: Vec2) -> Parallelogram {
        Parallelogram { centre, right: heading * half_size.x, down: heading.perp() * half_size.y }
    }

    /// Where a transform puts the square that runs from (0, 0) to (1, 1).
    #[inline]
    pub(crate) fn of_unit_square(transform: Affine2) -> Parallelogram {
        let right = transform.x_axis / 2.0;
        let down = transform.y_axis / 2.0;
        Parallelogram { centre: transform.translation + right + down, right, down }
    }

    /// The upright box round it.
    #[inline]
    pub(crate) fn bounds(&self) -> Rect {
        let half_size = self.right.abs() + self.down.abs();
        Rect { min: self.centre - half_size, max: self.centre + half_size }
    }

    /// Whether the upright box round it meets an area.
    #[inline]
    pub(crate) fn overlaps(&self, area: Rect) -> bool {
        let half_size = self.right.abs() + self.down.abs();
        Rect { min: area.min - half_size, max: area.max + half_size }.contains(self.centre)
    }
}

/// How a sprite takes light. The default is fully lit by the scene, and hidden by fog.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shading {
    /// From 0, as dark as its surroundings, to 1, at full brightness in the dark.
    pub self_lit: f32,
    /// How white it is, from 0 to 1.
    pub flash: f32,
    /// The share of it that shows through fog.
    pub through_fog: f32,
    /// Whether it has hard pixels, and is not filtered.
    pub is_crisp: bool,
}

/// How a shape with a bright outline is filled in.
#[derive(Clone, Copy)]
pub(crate) struct Fill {
    pub colour: Vec4,
    /// The opacity of the whole inside.
    pub base_opacity: f32,
    /// The opacity that is added where it has filled.
    pub filled_opacity: f32,
    /// How far it has filled, from 0 to 1.
    pub progress: f32,
    /// What will hurt the hero is striped, so that it is not told by colour alone.
    pub is_striped: bool,
}

impl Fill {
    fn style(self, shape: f32) -> [f32; 4] {
        let kind = if self.is_striped { shape + SHAPE_STRIPED } else { shape };
        [kind, self.base_opacity, self.filled_opacity, self.progress]
    }
}

impl Quad {
    #[inline]
    fn new(place: Parallelogram, colour: Vec4, parameters: [f32; 4], style: [f32; 4]) -> Quad {
        let Parallelogram { centre, right, down } = place;
        Quad { centre: centre.into(), right: right.into(), down: down.into(), colour: colour.into(), parameters, style }
    }

    #[inline]
    pub(crate) fn place(&self) -> Parallelogram {
        Parallelogram { centre: self.centre.into(), right: self.right.into(), down: self.down.into() }
    }
}

/// Quads for `ground.wgsl`.
impl Quad {
    /// One tile of ground in a single colour.
    pub(crate) fn plain_ground(centre: Vec2, colour: Colour) -> Quad {
        Quad::new(Parallelogram::upright(centre, Vec2::splat(0.5)), colour.extend(1.0), [0.0; 4], [0.0; 4])
    }

    /// A rectangle of one colour that is painted on the ground.
    pub(crate) fn ground_mark(area: Rect, colour: Colour) -> Quad {
        Quad::new(Parallelogram::upright(area.middle(), area.size() / 2.0), colour.extend(1.0), [0.0; 4], [0.0; 4])
    }

    /// One tile of a ground's edge. `neighbours` has a bit for each of the nine tiles about it that has this ground.
    ///
    /// A hard edge has only the ground's two colours: it is not blended, and casts no shadow.
    pub(crate) fn ground_edge(centre: Vec2, neighbours: u32, ground: &Ground, is_hard: bool) -> Quad {
        let place = Parallelogram::upright(centre, Vec2::splat(0.5));
        let steepness = if is_hard { HARD_EDGE_STEEPNESS } else { SOFT_EDGE_STEEPNESS };
        let shadow_opacity = if is_hard { 0.0 } else { EDGE_SHADOW_OPACITY };
        let style = [neighbours as f32, steepness, shadow_opacity, 0.0];
        Quad::new(place, ground.colour.extend(1.0), ground.edge.extend(1.0).into(), style)
    }
}

/// Quads for `sprite.wgsl`.
impl Quad {
    /// A region of the atlas. The last part of `tint` is the opacity.
    #[inline]
    pub(crate) fn sprite(place: Parallelogram, atlas_region: Rect, tint: Vec4, shading: Shading) -> Quad {
        let premultiplied_tint = (tint.truncate() * tint.w).extend(tint.w);
        let style = [shading.self_lit, shading.flash, shading.through_fog, f32::from(shading.is_crisp)];
        Quad::new(place, premultiplied_tint, corners_of(atlas_region), style)
    }

    /// A copy of a sprite's quad that is unlit and tinted. With a `flatness` of 1, it is all of that one colour.
    pub(crate) fn washed(self, tint: Colour, flatness: f32, opacity: f32) -> Quad {
        let opacity = opacity * self.colour[3];
        let [_, _, through_fog, crispness] = self.style;
        Quad { colour: (tint * opacity).extend(opacity).into(), style: [1.0, flatness, through_fog, crispness], ..self }
    }

    pub(crate) fn moved_by(self, offset: Vec2) -> Quad {
        Quad { centre: (Vec2::from(self.centre) + offset).into(), ..self }
    }

    pub(crate) fn is_crisp_sprite(&self) -> bool {
        let [_, _, _, crispness] = self.style;
        crispness > 0.0
    }

    /// Fills an area with as many pixels of the small picture as `shown_size` says.
    pub(crate) fn enlarged(area: Rect, shown_size: Vec2) -> Quad {
        let place = Parallelogram::upright(area.middle(), area.size() / 2.0);
        Quad::new(place, Vec4::ONE, corners_of(Rect { min: Vec2::ZERO, max: shown_size }), [0.0; 4])
    }

    /// Cuts a sprite into quads that are small enough to be lit by their corners, and adds them to a list.
    pub(crate) fn subdivide_into(&self, quads: &mut Vec<Quad>) {
        let Parallelogram { centre, right, down } = self.place();
        let size = vec2(right.length(), down.length()) * 2.0;
        let counts = (size / MAX_QUICK_LIT_SIDE).ceil().clamp(Vec2::ONE, Vec2::splat(MAX_SUBDIVISIONS));
        let [left, top, far_right, bottom] = self.parameters;
        let region = Rect { min: vec2(left, top), max: vec2(far_right, bottom) };
        for row in 0..counts.y as u32 {
            for column in 0..counts.x as u32 {
                let cell = uvec2(column, row).as_vec2();
                let from_centre = (cell * 2.0 + 1.0) / counts - 1.0;
                let place = Parallelogram {
                    centre: centre + right * from_centre.x + down * from_centre.y,
                    right: right / counts.x,
                    down: down / counts.y,
                };
                let min = region.min + region.size() * cell / counts;
                let max = region.min + region.size() * (cell + 1.0) / counts;
                quads.push(Quad::new(place, self.colour.into(), corners_of(Rect { min, max }), self.style));
            }
        }
    }
}

/// Quads for `shape.wgsl`. The last part of each colour is the opacity.
impl Quad {
    /// A filled ellipse. `softness` is the share of its radius over which it fades.
    pub(crate) fn disc(centre: Vec2, radii: Vec2, colour: Vec4, softness: f32) -> Quad {
        Quad::new(Parallelogram::upright(centre, radii), colour, only(softness), only(SHAPE_DISC))
    }

    /// A halo that brightens what is under it. `through_fog` is the share of it that shows through fog.
    pub(crate) fn glow(centre: Vec2, radius: f32, colour: Vec4, through_fog: f32) -> Quad {
        Quad::new(Parallelogram::upright(centre, Vec2::splat(radius)), colour, only(through_fog), only(SHAPE_GLOW))
    }

    /// An outlined slice of a circle, which fills from its centre. An arc of a whole turn makes it a circle.
    pub(crate) fn sector(centre: Vec2, heading: Vec2, radius: f32, arc_radians: f32, fill: Fill) -> Quad {
        let quad_half_size = Vec2::splat(radius + OUTLINE_MARGIN);
        // A whole circle has no sides, and says so with a side that has no direction.
        let side = if arc_radians > WHOLE_TURN { Vec2::ZERO } else { Vec2::from_angle(arc_radians / 2.0) };
        let parameters = [side.x, side.y, quad_half_size.x, quad_half_size.y];
        let place = Parallelogram::along(centre, heading, quad_half_size);
        Quad::new(place, fill.colour, parameters, fill.style(SHAPE_SECTOR))
    }

    /// An outlined box with round corners, which fills along its heading.
    pub(crate) fn lane(centre: Vec2, heading: Vec2, half_size: Vec2, corner_radius: f32, fill: Fill) -> Quad {
        let quad_half_size = half_size + OUTLINE_MARGIN;
        let parameters = [corner_radius, 0.0, quad_half_size.x, quad_half_size.y];
        let place = Parallelogram::along(centre, heading, quad_half_size);
        Quad::new(place, fill.colour, parameters, fill.style(SHAPE_LANE))
    }

    /// A plain rectangle.
    pub(crate) fn bar(centre: Vec2, half_size: Vec2, colour: Vec4) -> Quad {
        Quad::new(Parallelogram::upright(centre, half_size), colour, [0.0; 4], only(SHAPE_BAR))
    }

    /// A plain straight line.
    pub(crate) fn line(from: Vec2, to: Vec2, width: f32, colour: Vec4) -> Quad {
        let half_size = vec2(from.distance(to), width) / 2.0;
        let place = Parallelogram::along(from.midpoint(to), (to - from).normalize_or(Vec2::X), half_size);
        Quad::new(place, colour, [0.0; 4], only(SHAPE_BAR))
    }

    /// A plain triangle, with hard edges so that a fan of them has no seams.
    pub(crate) fn wedge(apex: Vec2, first: Vec2, second: Vec2, colour: Vec4) -> Quad {
        let place =
            Parallelogram { centre: first.midpoint(second), right: (first - apex) / 2.0, down: (second - apex) / 2.0 };
        Quad::new(place, colour, [0.0; 4], only(SHAPE_WEDGE))
    }

    /// The material that a shape is drawn with.
    pub(crate) fn shape_material(&self) -> Material {
        if self.style[0] >= SHAPE_SECTOR { Material::Outlined } else { Material::Spot }
    }
}

/// Quads for `light.wgsl`.
impl Quad {
    /// A pool of light.
    pub(crate) fn lamp(centre: Vec2, radius: f32, colour: Colour) -> Quad {
        let place = Parallelogram::upright(centre, vec2(radius, radius * LIGHT_FLATTENING));
        Quad::new(place, colour.extend(0.0), [0.0; 4], [0.0; 4])
    }

    /// Clears the fog round an eye, as far as walls allow.
    pub(crate) fn sight(eye: Vec2, radius: f32, fog_map_corner: Vec2, row_of_rays: usize) -> Quad {
        let place = Parallelogram::upright(eye, Vec2::splat(radius));
        Quad::new(
            place,
            Vec4::ZERO,
            [fog_map_corner.x, fog_map_corner.y, eye.x, eye.y],
            [radius, row_of_rays as f32, 0.0, 0.0],
        )
    }

    /// Thins the fog over the tiles of an area that have been seen before.
    pub(crate) fn explored(area: Rect, fog_map_corner: Vec2) -> Quad {
        Quad::new(
            Parallelogram::upright(area.middle(), area.size() / 2.0),
            Vec4::ZERO,
            [fog_map_corner.x, fog_map_corner.y, 0.0, 0.0],
            [0.0; 4],
        )
    }
}

/// Four numbers of which the shader reads only the first.
fn only(first: f32) -> [f32; 4] {
    [first, 0.0, 0.0, 0.0]
}

#[inline]
fn corners_of(region: Rect) -> [f32; 4] {
    [region.min.x, region.min.y, region.max.x, region.max.y]
}
