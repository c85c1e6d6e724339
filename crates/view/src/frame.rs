//! One picture of the world, as lists of quads. Each list is one draw call, however long it is.

use crate::atlas::UploadQueue;
use crate::quad::Quad;
use glam::UVec2;
use wickmoor_quest::tables::{Colour, Rect};

/// One picture, ready for the graphics adapter. [`Frame::into_shape`] hands it to egui.
#[derive(Default)]
pub struct Frame {
    /// The part of the world that it shows.
    pub(crate) visible_area: Rect,
    /// How much darker its corners are, from 0 to 1.
    pub(crate) vignette: f32,
    /// The light that falls on everything.
    pub(crate) ambient: Colour,
    /// Whether light is read at the corners of quads, and not at each pixel.
    pub(crate) has_quick_light: bool,
    /// What is drawn into the light map: lights, and whatever clears fog.
    pub(crate) lights: Vec<Quad>,
    /// Ground of one colour, which covers every pixel once. This and the next five lists are drawn in this order.
    pub(crate) plain_ground: Vec<Quad>,
    /// The soft edges between kinds of ground.
    pub(crate) ground_edges: Vec<Quad>,
    /// Sprites that lie on the ground.
    pub(crate) ground_sprites: Vec<Quad>,
    /// Shapes that lie on the ground: shadows and warnings.
    pub(crate) ground_shapes: Vec<Quad>,
    /// Sprites that stand or fly, from back to front.
    pub(crate) upright_sprites: Vec<Quad>,
    /// Shapes that are drawn over everything: glows, sparks and health bars.
    pub(crate) overlay_shapes: Vec<Quad>,
    /// What fog needs to know of the map. It is `None` if there is no fog.
    pub(crate) fog_map: Option<FogMap>,
    /// Pixels that must reach the atlas before this is drawn.
    pub(crate) atlas_uploads: UploadQueue,
}

/// A texture with one texel for each tile of the map.
pub(crate) struct FogMap {
    pub size: UVec2,
    pub texels: Vec<[u8; 4]>,
}

impl FogMap {
    /// The texel of one tile. `light.wgsl` reads its red as "is a wall", and its green as "has been seen".
    pub(crate) fn texel(is_wall: bool, is_explored: bool) -> [u8; 4] {
        let red = if is_wall { u8::MAX } else { 0 };
        let green = if is_explored { u8::MAX } else { 0 };
        [red, green, 0, 0]
    }
}

/// How much work a frame is for the graphics adapter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameStats {
    /// How many quads it has, lights included.
    pub quads: usize,
    /// How many draw calls it takes.
    pub draw_calls: usize,
}

/// The fragment shader that a list of quads is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Material {
    Light,
    PlainGround,
    GroundEdge,
    Sprite,
    Shape,
}

/// The quads of one draw call.
pub(crate) struct Batch<'a> {
    pub material: Material,
    pub quads: &'a [Quad],
}

impl Frame {
    /// Every list of quads, in the order in which they are drawn.
    pub(crate) fn batches(&self) -> [Batch<'_>; 7] {
        [
            Batch { material: Material::Light, quads: &self.lights },
            Batch { material: Material::PlainGround, quads: &self.plain_ground },
            Batch { material: Material::GroundEdge, quads: &self.ground_edges },
            Batch { material: Material::Sprite, quads: &self.ground_sprites },
            Batch { material: Material::Shape, quads: &self.ground_shapes },
            Batch { material: Material::Sprite, quads: &self.upright_sprites },
            Batch { material: Material::Shape, quads: &self.overlay_shapes },
        ]
    }

    pub(crate) fn stats(&self) -> FrameStats {
        let mut stats = FrameStats::default();
        for batch in self.batches() {
            stats.quads += batch.quads.len();
            if !batch.quads.is_empty() {
                stats.draw_calls += 1;
            }
        }
        stats
    }
}
