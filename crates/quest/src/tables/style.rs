//! How a quest looks as a whole: its view, its pixels, and the pictures of its HUD and dialogue box.

use super::{Colour, SpriteId};
use glam::{Vec2, vec2};

/// What a quest's `style` says.
#[derive(Clone, Debug, PartialEq)]
pub struct Style {
    /// The size of what the player sees, whatever the window's shape.
    pub view_size: Vec2,
    /// The pixels along a tile's side, if the quest is pixel art.
    pub pixels_per_tile: Option<u32>,
    /// Whether numbers rise from those who are hurt or healed.
    pub damage_numbers: bool,
    /// Whether those who are hurt have a bar over them.
    pub health_bars: bool,
    /// Whether an area glows as it strikes.
    pub area_glow: bool,
    /// Whether the widgets in the HUD's corner stand on a plate.
    pub corner_plate: bool,
    /// The picture that takes the place of the HUD's plates.
    pub plate: Option<BoxPicture>,
    /// The pictures that take the place of the dialogue box.
    pub dialogue_box: Option<DialogueBoxStyle>,
    /// How large the quest's text is set, as a factor.
    pub font_scale: f32,
    /// The size that a pixel font was drawn at. Its text is set only at whole multiples of that.
    pub font_pixels: Option<u32>,
}

/// A picture that is stretched to make boxes of any size, all but its corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoxPicture {
    /// The picture.
    pub sprite: SpriteId,
    /// The width of its rim, in its own pixels. Without it, the picture itself tells.
    pub border_in_pixels: Option<u32>,
    /// The colour of text on it. Without it, text is dark on a light picture and light on a dark one.
    pub text_colour: Option<Colour>,
}

/// A dialogue box of the quest's own pictures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DialogueBoxStyle {
    /// The box.
    pub background: BoxPicture,
    /// The frame that a portrait stands in.
    pub portrait_frame: Option<SpriteId>,
    /// The mark that shows that the player can go on.
    pub arrow: Option<SpriteId>,
}

impl Style {
    /// The view of a quest that says nothing of it.
    pub const USUAL_VIEW_SIZE: Vec2 = vec2(80.0 / 3.0, 15.0);
}

impl Default for Style {
    fn default() -> Self {
        Style {
            view_size: Style::USUAL_VIEW_SIZE,
            pixels_per_tile: None,
            damage_numbers: true,
            health_bars: true,
            area_glow: true,
            corner_plate: true,
            plate: None,
            dialogue_box: None,
            font_scale: 1.0,
            font_pixels: None,
        }
    }
}
