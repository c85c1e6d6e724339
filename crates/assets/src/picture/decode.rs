//! Decodes a file of pixels, of whichever kind its first bytes say. Its size is checked before its pixels are read.

use super::animation::AnimationStep;
use super::colour_key::{ColourKey, clear_key, evident_key};
use super::error::PictureError;
use super::limits::{MAX_FRAMES, MAX_PIXELS};
use glam::{UVec2, Vec2};
use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbaImage};
use std::cell::RefCell;
use std::io::Cursor;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;
use wickmoor_aseprite::{Document, Tag, is_aseprite};
use wickmoor_quest::tables::Asset;

/// How long each frame is shown when nothing says.
pub(super) const USUAL_FRAME_SECONDS: f32 = 0.12;
const MIN_FRAME_SECONDS: f32 = 0.01;
/// Browsers show a GIF's frame for a tenth of a second if it asks for less than a fiftieth, and GIFs are made to suit.
const MIN_GIF_SECONDS: f32 = 0.019;
const HASTY_GIF_SECONDS: f32 = 0.1;
/// No byte of a GIF can stand for more pixels than this, but its canvas may have so many more that nothing is drawn on.
const MAX_PIXELS_PER_GIF_BYTE: usize = 4096;
const MAX_BARE_GIF_PIXELS: usize = 1 << 20;

/// What a file of pixels holds.
pub(super) struct DecodedFile {
    /// At least one. All are the same size, and their colours are not premultiplied.
    pub images: Vec<RgbaImage>,
    /// Each of the images in order, with its time.
    pub steps: Vec<AnimationStep>,
    /// The animations that the file itself names.
    pub tags: Vec<Tag>,
    /// The width and height of a pixel. The lesser is 1.
    pub pixel_size: Vec2,
}

/// A file that cells have been cut from.
struct KnownTileset {
    bytes: Arc<[u8]>,
    key: Option<ColourKey>,
    file: Rc<DecodedFile>,
}

thread_local! {
    /// A quest may cut hundreds of sprites from one tileset.
    static LAST_TILESET: RefCell<Option<KnownTileset>> = const { RefCell::new(None) };
}

/// Decodes a file that many sprites may be cut from, unless it is the last such file.
pub(super) fn decode_tileset(asset: &Asset, key: Option<ColourKey>) -> Result<Rc<DecodedFile>, PictureError> {
    LAST_TILESET.with_borrow_mut(|last| {
        if let Some(known) = last
            && Arc::ptr_eq(&known.bytes, &asset.bytes)
            && known.key == key
        {
            return Ok(Rc::clone(&known.file));
        }
        let file = Rc::new(decode(asset, key)?);
        *last = Some(KnownTileset { bytes: Arc::clone(&asset.bytes), key, file: Rc::clone(&file) });
        Ok(file)
    })
}

/// Decodes a file, and clears the colour `key`, or else any that is plainly a key.
pub(super) fn decode(asset: &Asset, mut key: Option<ColourKey>) -> Result<DecodedFile, PictureError> {
    let mut file = decode_pixels(asset)?;
    // An Aseprite file is drawn as it is exported, and a JPEG's colours are too inexact to have a key.
    let format = image::guess_format(&asset.bytes);
    if key.is_none() && matches!(format, Ok(ImageFormat::Png | ImageFormat::Gif | ImageFormat::Bmp)) {
        key = file.images.first().and_then(evident_key);
    }
    if let Some(key) = key {
        clear_key(&mut file.images, key);
    }
    Ok(file)
}

fn decode_pixels(asset: &Asset) -> Result<DecodedFile, PictureError> {
    let bytes = &asset.bytes[..];
    let format = image::guess_format(bytes).or_else(|_| ImageFormat::from_path(&asset.path));
    let Some(format) = format.ok().filter(|_| !is_aseprite(bytes)) else {
        return decode_aseprite(bytes);
    };
    let damaged = |cause| match cause {
        ImageError::Limits(_) => PictureError::TooLarge,
        cause => PictureError::Damaged { format, cause },
    };
    let size = UVec2::from(ImageReader::with_format(Cursor::new(bytes), format).into_dimensions().map_err(damaged)?);
    let pixel_count = (size.x as usize).saturating_mul(size.y as usize);
    if pixel_count > MAX_PIXELS {
        return Err(PictureError::TooLarge);
    }
    let mut file = DecodedFile { images: Vec::new(), steps: Vec::new(), tags: Vec::new(), pixel_size: Vec2::ONE };
    if format == ImageFormat::Gif {
        if pixel_count.saturating_sub(MAX_BARE_GIF_PIXELS) / MAX_PIXELS_PER_GIF_BYTE > bytes.len() {
            return Err(PictureError::BareCanvas { size });
        }
        add_gif_frames(bytes, pixel_count, &mut file, damaged)?;
    } else {
        file.add(decode_still(bytes, format).map_err(damaged)?, USUAL_FRAME_SECONDS);
    }
    if file.images.is_empty() || pixel_count == 0 {
        return Err(PictureError::NoPixels);
    }
    Ok(file)
}

impl DecodedFile {
    fn add(&mut self, image: RgbaImage, seconds: f32) {
        self.steps.push(AnimationStep { frame: self.images.len(), seconds: seconds.max(MIN_FRAME_SECONDS) });
        self.images.push(image);
    }
}

/// A photograph is turned the way up that its camera noted.
fn decode_still(bytes: &[u8], format: ImageFormat) -> Result<RgbaImage, ImageError> {
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image.into_rgba8())
}

fn add_gif_frames(
    bytes: &[u8],
    pixels_per_frame: usize,
    file: &mut DecodedFile,
    damaged: impl Fn(ImageError) -> PictureError,
) -> Result<(), PictureError> {
    let mut decoder = GifDecoder::new(Cursor::new(bytes)).map_err(&damaged)?;
    decoder.set_limits(Limits::default()).map_err(&damaged)?;
    for frame in decoder.into_frames() {
        let frame = frame.map_err(&damaged)?;
        if file.images.len() >= MAX_FRAMES || (file.images.len() + 1) * pixels_per_frame > MAX_PIXELS {
            return Err(PictureError::TooLarge);
        }
        let seconds = Duration::from(frame.delay()).as_secs_f32();
        file.add(frame.into_buffer(), if seconds < MIN_GIF_SECONDS { HASTY_GIF_SECONDS } else { seconds });
    }
    Ok(())
}

fn decode_aseprite(bytes: &[u8]) -> Result<DecodedFile, PictureError> {
    let document = Document::read(bytes)?;
    let pixel_size = document.pixel_ratio.as_vec2() / document.pixel_ratio.min_element() as f32;
    let mut file = DecodedFile { images: Vec::new(), steps: Vec::new(), tags: Vec::new(), pixel_size };
    for (frame, image) in document.flatten(0..document.frame_count())?.into_iter().enumerate() {
        file.add(image, f32::from(document.frame_milliseconds(frame)) / 1000.0);
    }
    file.tags = document.tags;
    Ok(file)
}
