//! The player's choices about how the world is drawn.

/// What the player can change to suit their eyes and their machine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DisplayOptions {
    /// Whether the screen shakes.
    pub shakes: bool,
    /// Whether blows and blasts flash, and lights flicker.
    pub flashes: bool,
    /// Whether light is worked out at the corners of quads and not at each pixel, which suits a slow adapter.
    pub quick_light: bool,
    /// How much dark scenes are darkened or lightened, from -1 to 1.
    pub brightness: f32,
}

impl Default for DisplayOptions {
    fn default() -> DisplayOptions {
        DisplayOptions { shakes: true, flashes: true, quick_light: false, brightness: 0.0 }
    }
}
