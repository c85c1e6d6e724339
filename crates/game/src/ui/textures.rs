//! The quest's pictures as textures, each made the first time that it is wanted.

use eframe::egui::{ColorImage, Context, TextureFilter, TextureHandle, TextureOptions};
use glam::UVec2;
use image::RgbaImage;
use std::collections::HashMap;
use std::sync::Arc;
use wickmoor_assets::{ArtSizes, NineSlice, SpriteArt, gauge_stages, sprite_frames};
use wickmoor_quest::tables::{BoxPicture, SpriteId, Tables};

/// With more textures than this, as after much resizing of the window, all are let go.
const MAX_TEXTURES: usize = 200;
/// The pixels of a picture that is enlarged stay square.
const SHARP: TextureOptions = TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };

/// One thing that can be made of a sprite.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Rendering {
    /// The sprite at rest, smoothly fitted into a square.
    Fitted { side_in_pixels: u32 },
    /// Its first frame, pixel for pixel.
    OwnSize,
    /// One stage of an icon that fills in parts, if the sprite has a picture of each.
    GaugeStage { filled_parts: u32, parts: u32 },
    /// The box that it shows, at a size in its own pixels.
    Box { border: Option<u32>, size: UVec2 },
}

/// The textures of one quest. `None` stands for one that cannot be made.
///
/// `check` tells the maker of a damaged picture. A player is simply shown none.
#[derive(Default)]
pub(super) struct Textures {
    textures: HashMap<(SpriteId, Rendering), Option<TextureHandle>>,
    scales: HashMap<SpriteId, f32>,
    boxes: HashMap<(SpriteId, Option<u32>), Option<Arc<NineSlice>>>,
}

impl Textures {
    /// Lets go of all the textures if there are too many. Call it between frames.
    pub(super) fn trim(&mut self) {
        if self.textures.len() > MAX_TEXTURES {
            self.textures.clear();
        }
    }

    /// A texture of a sprite.
    pub(super) fn get(
        &mut self,
        context: &Context,
        tables: &Tables,
        sprite: SpriteId,
        rendering: Rendering,
    ) -> Option<TextureHandle> {
        if let Some(known) = self.textures.get(&(sprite, rendering)) {
            return known.clone();
        }
        let is_smooth = matches!(rendering, Rendering::Fitted { .. }) || tables[sprite].sheet.is_none();
        let options = if is_smooth { TextureOptions::LINEAR } else { SHARP };
        let texture = self.render(tables, sprite, rendering).map(|image| context.load_texture("", image, options));
        self.textures.insert((sprite, rendering), texture.clone());
        texture
    }

    /// How many of a tile's 48 pixels each of a sprite's own would cover in the world.
    pub(super) fn scale(&mut self, tables: &Tables, sprite: SpriteId) -> f32 {
        let judge = || SpriteArt::decode(tables, sprite, &ArtSizes::of(tables)).map_or(1.0, |art| art.scale());
        *self.scales.entry(sprite).or_insert_with(judge)
    }

    /// A box's picture, divided for resizing.
    pub(super) fn nine_slice(&mut self, tables: &Tables, picture: BoxPicture) -> Option<Arc<NineSlice>> {
        self.slice(tables, picture.sprite, picture.border_in_pixels)
    }

    fn slice(&mut self, tables: &Tables, sprite: SpriteId, border: Option<u32>) -> Option<Arc<NineSlice>> {
        let divide = || Some(Arc::new(NineSlice::new(first_frame(tables, sprite)?, border)));
        self.boxes.entry((sprite, border)).or_insert_with(divide).clone()
    }

    fn render(&mut self, tables: &Tables, sprite: SpriteId, rendering: Rendering) -> Option<ColorImage> {
        let picture = match rendering {
            Rendering::Fitted { side_in_pixels } => {
                return wickmoor_view::sprite_image(&tables[sprite], side_in_pixels as f32).ok();
            }
            Rendering::OwnSize => first_frame(tables, sprite)?,
            Rendering::GaugeStage { filled_parts, parts } => {
                let stages = gauge_stages(&sprite_frames(&tables[sprite]).ok()?, parts)?;
                stages.into_iter().nth(filled_parts as usize)?
            }
            Rendering::Box { border, size } => self.slice(tables, sprite, border)?.resized(size),
        };
        Some(ColorImage::from_rgba_unmultiplied([picture.width() as usize, picture.height() as usize], &picture))
    }
}

fn first_frame(tables: &Tables, sprite: SpriteId) -> Option<RgbaImage> {
    sprite_frames(&tables[sprite]).ok()?.into_iter().next()
}
