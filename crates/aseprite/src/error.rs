//! Why a file cannot be read, and the limits that keep a stranger's file from using up the memory or the time.

/// The most frames in one file.
pub const MAX_FRAMES: usize = 4096;
/// The most pixels in all the frames of one file.
pub const MAX_PIXELS: usize = 1 << 25;
/// The most bytes that the cels and tiles of the layers that are drawn may unpack to.
pub(crate) const MAX_UNPACKED_BYTES: usize = 256 << 20;
/// The most pixels that are blended in one call, counted again for each layer and frame.
pub(crate) const MAX_BLENDED_PIXELS: usize = 1 << 28;
/// How deep groups may nest.
pub(crate) const MAX_GROUP_DEPTH: usize = 64;

/// The reason that an Aseprite file cannot be drawn. The message does not name the file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AsepriteError {
    /// The file is of some other kind.
    #[error("this is not an Aseprite file")]
    NotAseprite,
    /// The file breaks the format.
    #[error("this Aseprite file is damaged at byte {offset}: {damage}")]
    Damaged {
        /// How far the file had been read, in bytes.
        offset: usize,
        /// What is wrong there.
        damage: Damage,
    },
    /// It has too many frames, or too many pixels in them.
    #[error("a picture can have at most {MAX_FRAMES} frames and {} million pixels in all", MAX_PIXELS >> 20)]
    TooLarge,
    /// It has too many layers for its size.
    #[error(
        "an Aseprite file's layers can hold at most {} MB and cover {} million pixels over all its frames, in groups \
         at most {MAX_GROUP_DEPTH} deep; flatten it",
        MAX_UNPACKED_BYTES >> 20,
        MAX_BLENDED_PIXELS >> 20
    )]
    TooManyLayers,
}

/// A way in which a file breaks the format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    /// A length reaches past the end of what holds it.
    #[error("it is cut short")]
    CutShort,
    /// The canvas has no size, or there are no frames.
    #[error("it has no pixels")]
    NoPixels,
    /// The colour depth is none of the three.
    #[error("its pixels have {0} bits, where 8, 16 or 32 are possible")]
    UnknownDepth(u16),
    /// A frame lacks its magic number.
    #[error("a frame should start here")]
    NoFrame,
    /// A tile is not a whole number of bytes.
    #[error("its tiles have {0} bits, where 8, 16 or 32 are possible")]
    UnknownTileDepth(u16),
    /// Compressed pixels are corrupt, or too few.
    #[error("the pixels here cannot be unpacked")]
    CorruptPixels,
    /// A cel is on a layer that has not been declared.
    #[error("a cel is on layer {0}, and there is no such layer")]
    MissingLayer(usize),
}
