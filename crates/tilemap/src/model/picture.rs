//! The pictures that tiles are cut from.

use glam::UVec2;
use image::{ImageError, ImageFormat, ImageReader, Limits, RgbaImage};
use std::io::Cursor;
use std::sync::Arc;
use wickmoor_aseprite::{AsepriteError, Document, canvas_size, is_aseprite};

/// The most pixels that a picture can have each way.
pub(crate) const MAX_PICTURE_SIDE: u32 = 16_384;
/// The most memory that decoding a picture may take.
const MAX_DECODED_BYTES: u64 = 256 << 20;

/// A picture that a map names, not yet decoded.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// The path of its file or, if it is embedded, of the file that holds it.
    pub path: String,
    /// Its file's bytes. They are empty if the file is left out, as it is in a recording.
    pub bytes: Arc<[u8]>,
    /// The red, green and blue that stand for no colour at all.
    pub(crate) transparent_colour: Option<[u8; 3]>,
}

/// The error that a picture cannot be decoded.
#[derive(Debug, thiserror::Error)]
#[error("`{path}` {cause}")]
pub struct PictureError {
    path: String,
    cause: Box<Cause>,
}

/// What a decoder says of a picture. It reads on from the picture's path.
#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("is not a whole PNG, JPEG, GIF or BMP picture of at most {MAX_PICTURE_SIDE} pixels each way: {0}")]
    Image(#[from] ImageError),
    #[error("cannot be drawn: {0}")]
    Aseprite(#[from] AsepriteError),
}

impl Picture {
    /// A picture that is drawn as its file has it.
    pub fn new(path: &str, bytes: Arc<[u8]>) -> Picture {
        Picture { path: path.to_owned(), bytes, transparent_colour: None }
    }

    /// Decodes the picture. Of an animation, it gives the first frame.
    pub fn pixels(&self) -> Result<RgbaImage, PictureError> {
        if is_aseprite(&self.bytes) {
            let frames = Document::read(&self.bytes).and_then(|document| document.flatten(0..1));
            return Ok(frames.map_err(|cause| self.error(cause))?.remove(0));
        }
        let decoded = self.reader().and_then(ImageReader::decode).map_err(|cause| self.error(cause))?;
        let mut pixels = decoded.into_rgba8();
        if let Some(transparent_colour) = self.transparent_colour {
            for pixel in pixels.pixels_mut() {
                if pixel.0.starts_with(&transparent_colour) {
                    pixel.0 = [0; 4];
                }
            }
        }
        Ok(pixels)
    }

    /// Its width and height, for which only its header is decoded.
    pub fn size_in_pixels(&self) -> Result<UVec2, PictureError> {
        if is_aseprite(&self.bytes) {
            return canvas_size(&self.bytes).map_err(|cause| self.error(cause));
        }
        let size = self.reader().and_then(ImageReader::into_dimensions).map_err(|cause| self.error(cause))?;
        Ok(UVec2::from(size))
    }

    fn reader(&self) -> Result<ImageReader<Cursor<&[u8]>>, ImageError> {
        let mut limits = Limits::default();
        limits.max_image_width = Some(MAX_PICTURE_SIDE);
        limits.max_image_height = Some(MAX_PICTURE_SIDE);
        limits.max_alloc = Some(MAX_DECODED_BYTES);
        let mut reader = ImageReader::new(Cursor::new(&self.bytes[..])).with_guessed_format()?;
        reader.limits(limits);
        Ok(reader)
    }

    fn error(&self, cause: impl Into<Cause>) -> PictureError {
        PictureError { path: self.path.clone(), cause: Box::new(cause.into()) }
    }
}

/// The bytes of a PNG file of these pixels.
pub(crate) fn encode_png(pixels: &RgbaImage) -> Result<Vec<u8>, ImageError> {
    let mut png = Cursor::new(Vec::new());
    pixels.write_to(&mut png, ImageFormat::Png)?;
    Ok(png.into_inner())
}
