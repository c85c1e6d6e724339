//! Sprites that are frames of pixels: PNG sheets and Aseprite files.

use asefile::{AnimationDirection, AsepriteFile};
use glam::{Vec2, vec2};
use image::imageops::{FilterType, crop_imm, resize};
use image::{ImageFormat, ImageReader, RgbaImage};
use resvg::tiny_skia::Pixmap;
use std::io::Cursor;
use wickmoor_quest::tables::{Asset, Sheet};

/// Over all the frames of a sprite.
const MAX_PIXELS: usize = 1 << 25;
const MAX_FRAMES: usize = 4096;
/// These stop on their last frame.
const PLAYED_ONCE: [&str; 4] = ["windup", "attack", "hurt", "dead"];

pub(crate) struct Flipbook {
    frames: Vec<RgbaImage>,
    /// Each pose's frames, with their seconds. The last is for a sprite that has no `idle`.
    runs: Vec<(String, Vec<(usize, f32)>)>,
    scale: f32,
    feet: f32,
}

fn too_large() -> String {
    format!("a picture can have at most {MAX_FRAMES} frames and {} million pixels in all", MAX_PIXELS >> 20)
}

fn png(bytes: &[u8], sheet: &Sheet) -> Result<Vec<RgbaImage>, String> {
    let (reader, damaged) =
        (|| ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png), |e| format!("this PNG is damaged: {e}"));
    let (across, down) = reader().into_dimensions().map_err(damaged)?;
    let (width, height) = (sheet.frame[0].unwrap_or(across), sheet.frame[1].unwrap_or(down));
    if width == 0 || height == 0 || across % width != 0 || down % height != 0 {
        return Err(format!(
            "its {across} by {down} pixels are no whole number of the `sheet`'s frames of {width} by {height}"
        ));
    }
    let (columns, rows) = (across / width, down / height);
    if u64::from(across) * u64::from(down) > MAX_PIXELS as u64 || (columns * rows) as usize > MAX_FRAMES {
        return Err(too_large());
    }
    let all = reader().decode().map_err(damaged)?.into_rgba8();
    Ok((0..columns * rows)
        .map(|n| crop_imm(&all, n % columns * width, n / columns * height, width, height).to_image())
        .collect())
}

/// The decoder believes the sizes that a file states, so they are looked at first.
fn aseprite_fits(bytes: &[u8]) -> Option<bool> {
    let word = |at: usize| Some(usize::from(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?)));
    let long = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let (frames, mut frame, mut room) = (word(6)?, 128, MAX_PIXELS * 4);
    if word(4)? != 0xa5e0 || frames == 0 || word(8)?.min(word(10)?) == 0 {
        return None;
    }
    for _ in 0..frames {
        let (end, mut chunk) =
            (frame + long(frame).filter(|length| (16..=bytes.len() - frame).contains(length))?, frame + 16);
        while chunk < end {
            let next = chunk + long(chunk).filter(|length| (6..=end - chunk).contains(length))?;
            let packed = match (word(chunk + 4)?, word(chunk + 13)) {
                (0x2005, Some(2)) => bytes.get(chunk + 26..next),
                (0x2005, Some(3)) => bytes.get(chunk + 54..next),
                (0x2023, _) if long(chunk + 10)? & 2 != 0 => bytes.get(chunk + 44 + word(chunk + 38)?..next),
                _ => None,
            };
            if let Some(packed) = packed {
                match miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(packed, room) {
                    Ok(plain) => room -= plain.len(),
                    Err(e) => return (e.status == miniz_oxide::inflate::TINFLStatus::HasMoreOutput).then_some(false),
                }
            }
            let stated = match word(chunk + 4)? {
                0x2005 if word(chunk + 13)? != 1 => word(chunk + 22)? * word(chunk + 24)?,
                0x2023 => long(chunk + 14)?.saturating_mul(word(chunk + 18)? * word(chunk + 20)?),
                _ => 0,
            };
            if stated > MAX_PIXELS {
                return Some(false);
            }
            chunk = next;
        }
        frame = end;
    }
    Some(frames <= MAX_FRAMES && word(8)? * word(10)? <= MAX_PIXELS / frames)
}

impl Flipbook {
    pub(crate) fn of(file: &Asset, sheet: &Sheet) -> Result<Flipbook, String> {
        let mut book = Flipbook { frames: Vec::new(), runs: Vec::new(), scale: sheet.scale, feet: sheet.feet };
        if file.path.to_lowercase().ends_with(".png") {
            book.frames = png(&file.bytes, sheet)?;
            book.runs.push((String::new(), (0..book.frames.len()).map(|n| (n, 0.12)).collect()));
        } else {
            let damaged = || "this Aseprite file is damaged".to_owned();
            aseprite_fits(&file.bytes).ok_or_else(damaged)?.then_some(()).ok_or_else(too_large)?;
            crate::assets::decoding(|| book.read_aseprite(&file.bytes))
                .ok_or_else(damaged)?
                .map_err(|why| format!("{}: {why}", damaged()))?;
        }
        for run in &sheet.runs {
            let ([from, to], count) = (run.ends, book.frames.len());
            if from > to || to >= count {
                return Err(format!("`frames` asks for {} to {}, but this picture has 1 to {count}", from + 1, to + 1));
            }
            book.runs.insert(0, (run.pose.clone(), (from..=to).map(|n| (n, run.each)).collect()));
        }
        Ok(book)
    }

    fn read_aseprite(&mut self, bytes: &[u8]) -> Result<(), String> {
        let file = AsepriteFile::read(bytes).map_err(|e| e.to_string())?;
        let (count, [width, height]) = (file.num_frames(), [file.width(), file.height()].map(|side| side as u32));
        let frame = |n| RgbaImage::from_raw(width, height, file.frame(n).image().into_raw());
        self.frames = (0..count).map(frame).collect::<Option<_>>().ok_or("a frame is of the wrong size")?;
        let timed = |n: u32| (n as usize, (file.frame(n).duration() as f32 / 1000.0).max(0.01));
        for tag in (0..file.num_tags().min(256)).map(|n| file.tag(n)) {
            let mut run: Vec<_> = (tag.from_frame()..=tag.to_frame().min(count - 1)).map(timed).collect();
            match tag.animation_direction() {
                AnimationDirection::Reverse => run.reverse(),
                AnimationDirection::PingPong if run.len() > 2 => run.extend(run.clone()[1..run.len() - 1].iter().rev()),
                _ => {}
            }
            self.runs.extend((!run.is_empty()).then(|| (tag.name().to_lowercase(), run)));
        }
        self.runs.push((String::new(), (0..count).map(timed).collect()));
        Ok(())
    }

    pub(crate) fn poses(&self) -> impl Iterator<Item = &str> {
        self.runs.iter().map(|(pose, _)| &pose[..]).filter(|pose| !pose.is_empty())
    }

    /// `posed` is the seconds since the rules' pose began.
    pub(crate) fn frame_at(&self, [own, named]: [&str; 2], time: f32, posed: f32) -> usize {
        let wanted = if PLAYED_ONCE.contains(&own) { [own, named, "idle"] } else { [named, own, "idle"] };
        let found =
            wanted.iter().filter(|pose| !pose.is_empty()).find_map(|pose| self.runs.iter().find(|run| run.0 == *pose));
        // With other poses and no `idle`, it rests on its first frame.
        let Some((pose, run)) = found.or(self.runs.last().filter(|_| self.runs.len() == 1)) else { return 0 };
        let length: f32 = run.iter().map(|(_, seconds)| seconds).sum();
        let mut left = if PLAYED_ONCE.contains(&&pose[..]) { posed } else { time.rem_euclid(length) };
        let is_shown = |(_, seconds): &&(usize, f32)| {
            left -= seconds;
            left < 0.0
        };
        run.iter().find(is_shown).or(run.last()).map_or(0, |&(frame, _)| frame)
    }

    /// Its top left corner from the feet, and its size, in SVG pixels.
    pub(crate) fn bounds(&self) -> (Vec2, Vec2) {
        let size = vec2(self.frames[0].width() as f32, self.frames[0].height() as f32);
        (vec2(-size.x / 2.0, self.feet - size.y) * self.scale, size * self.scale)
    }

    /// About `scale` pixels to an SVG pixel. Pixel art is enlarged by whole steps, and so stays crisp.
    pub(crate) fn pixels(&self, frame: usize, scale: f32) -> Option<Pixmap> {
        let (mut frame, factor) = (self.frames[frame].clone(), scale * self.scale);
        for pixel in frame.pixels_mut() {
            let [r, g, b, a] = pixel.0;
            pixel.0 = [r, g, b, 255].map(|channel| (u16::from(channel) * u16::from(a) / 255) as u8);
        }
        let (factor, filter) =
            if factor >= 1.0 { (factor.floor(), FilterType::Nearest) } else { (factor, FilterType::Triangle) };
        let [width, height] = [frame.width(), frame.height()].map(|side| (side as f32 * factor).ceil() as u32);
        let mut pixels = Pixmap::new(width, height)?;
        pixels.data_mut().copy_from_slice(&resize(&frame, width, height, filter));
        Some(pixels)
    }
}
