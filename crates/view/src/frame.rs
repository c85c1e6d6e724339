//! One picture of the world, as lists of quads. Each list takes at most a few draw calls, however long it is.

use crate::atlas::UploadQueue;
use crate::pixel_grid::Enlargement;
use crate::quad::Quad;
use glam::{UVec2, uvec2};
use wickmoor_assets::Bitmap;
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
    /// How it is enlarged, if it is pixel art.
    pub(crate) enlargement: Option<Enlargement>,
    /// Pools of light. This and the next two lists are drawn into the light map.
    pub(crate) lights: Vec<Quad>,
    /// What eyes clear of fog.
    pub(crate) sights: Vec<Quad>,
    /// What thins fog where the map has been explored.
    pub(crate) explored: Vec<Quad>,
    /// Ground of one colour, which covers every pixel once. This and the next six lists are drawn in this order.
    pub(crate) plain_ground: Vec<Quad>,
    /// The soft edges between kinds of ground.
    pub(crate) ground_edges: Vec<Quad>,
    /// The marks of tiles that have rules and no art.
    pub(crate) ground_marks: Vec<Quad>,
    /// Sprites that lie on the ground.
    pub(crate) ground_sprites: Vec<Quad>,
    /// Shapes that lie on the ground: shadows and warnings.
    pub(crate) ground_shapes: Vec<Quad>,
    /// Sprites that stand or fly, from back to front.
    pub(crate) upright_sprites: Vec<Quad>,
    /// Shapes that are drawn over everything: glows, sparks and health bars.
    pub(crate) overlay_shapes: Vec<Quad>,
    /// The one quad that shows pixel art enlarged.
    pub(crate) enlarged: Option<Quad>,
    /// What fog needs to know of the map. It is `None` if there is no fog.
    pub(crate) fog: Option<Fog>,
    /// Pixels that must reach the atlas before this is drawn.
    pub(crate) atlas_uploads: UploadQueue,
}

/// The textures that fog is worked out from. `draw::fog` fills them, and `light.wgsl` reads them.
pub(crate) struct Fog {
    /// A texel for each cell in or near the picture.
    pub map: Bitmap,
    /// Rows that say how far an eye sees in each direction before it meets a shape.
    pub rays: Bitmap,
}

impl Fog {
    /// The rays round an eye, which are a power of two, and the most rows of them.
    pub(crate) const MAX_RAYS_SIZE: UVec2 = uvec2(512, 256);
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
///
/// Each has one job, since a processor that draws runs every branch of a shader for every pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Material {
    Lamp,
    Sight,
    Explored,
    PlainGround,
    GroundEdge,
    SmoothSprite,
    CrispSprite,
    /// Sprites of which some are crisp and some are smooth.
    MixedSprite,
    /// Discs, glows and bars.
    Spot,
    /// Sectors and lanes.
    Outlined,
    Enlarged,
}

/// What is drawn into one target.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pass {
    Light,
    World,
    Enlarging,
}

impl Material {
    pub(crate) const ALL: [Material; 11] = [
        Material::Lamp,
        Material::Sight,
        Material::Explored,
        Material::PlainGround,
        Material::GroundEdge,
        Material::SmoothSprite,
        Material::CrispSprite,
        Material::MixedSprite,
        Material::Spot,
        Material::Outlined,
        Material::Enlarged,
    ];

    pub(crate) fn pass(self) -> Pass {
        match self {
            Material::Lamp | Material::Sight | Material::Explored => Pass::Light,
            Material::Enlarged => Pass::Enlarging,
            _ => Pass::World,
        }
    }
}

/// The quads of one draw call.
pub(crate) struct Batch<'a> {
    pub material: Material,
    pub quads: &'a [Quad],
}

impl Frame {
    /// The quads of each draw call, in the order in which they are drawn.
    pub(crate) fn batches(&self) -> Vec<Batch<'_>> {
        let mut batches = vec![
            Batch { material: Material::Lamp, quads: &self.lights },
            Batch { material: Material::Sight, quads: &self.sights },
            Batch { material: Material::Explored, quads: &self.explored },
            Batch { material: Material::PlainGround, quads: &self.plain_ground },
            Batch { material: Material::GroundEdge, quads: &self.ground_edges },
            Batch { material: Material::PlainGround, quads: &self.ground_marks },
            sprite_batch(&self.ground_sprites),
        ];
        batches.extend(shape_batches(&self.ground_shapes));
        batches.push(sprite_batch(&self.upright_sprites));
        batches.extend(shape_batches(&self.overlay_shapes));
        batches.push(Batch { material: Material::Enlarged, quads: self.enlarged.as_slice() });
        batches.retain(|batch| !batch.quads.is_empty());
        batches
    }

    pub(crate) fn stats(&self) -> FrameStats {
        let batches = self.batches();
        FrameStats { quads: batches.iter().map(|batch| batch.quads.len()).sum(), draw_calls: batches.len() }
    }
}

fn sprite_batch(quads: &[Quad]) -> Batch<'_> {
    let material = match quads.iter().filter(|quad| quad.is_crisp_sprite()).count() {
        0 => Material::SmoothSprite,
        count if count == quads.len() => Material::CrispSprite,
        _ => Material::MixedSprite,
    };
    Batch { material, quads }
}

/// A batch for each run of shapes of one material. The outlined shapes of a list are all drawn together.
fn shape_batches(shapes: &[Quad]) -> impl Iterator<Item = Batch<'_>> {
    let runs = shapes.chunk_by(|shape, next| shape.shape_material() == next.shape_material());
    runs.map(|quads| Batch { material: quads[0].shape_material(), quads })
}
