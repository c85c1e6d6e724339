//! An icon that is drawn at each stage of filling, such as a heart in quarters.

use image::imageops::crop_imm;
use image::{Rgba, RgbaImage};

/// A strip has at least a full stage, an empty one and one between.
const MIN_STAGES: u32 = 3;
/// The two ends of a strip of one icon are drawn in the same places for at least this share of their pixels.
const MIN_LIKENESS: f32 = 0.9;

/// The pictures of an icon that fills in `parts`, from empty to full, if a sprite's frames are its stages.
///
/// A sprite of one wide frame may be a strip that has not been cut.
pub fn gauge_stages(frames: &[RgbaImage], parts: u32) -> Option<Vec<RgbaImage>> {
    let mut stages = match frames {
        [strip] => cut_strip(strip, parts)?,
        // With whole icons, several frames are an animation.
        _ if parts > 1 && frames.len() >= MIN_STAGES as usize => frames.to_vec(),
        _ => return None,
    };
    if vividness(stages.first()?) >= vividness(stages.last()?) {
        stages.reverse();
    }
    let last_stage = stages.len() - 1;
    Some((0..=parts as usize).map(|filled| stages[filled * last_stage / parts as usize].clone()).collect())
}

/// The stages in a strip: squares that are alike in outline, or else one for each number of parts.
fn cut_strip(strip: &RgbaImage, parts: u32) -> Option<Vec<RgbaImage>> {
    let square_count = strip.width().checked_div(strip.height())?;
    if square_count >= MIN_STAGES && strip.width().is_multiple_of(strip.height()) {
        let squares = cut(strip, square_count);
        if have_one_outline(squares.first()?, squares.last()?) {
            return Some(squares);
        }
    }
    let has_each_stage = parts > 1 && square_count >= 2 && strip.width().is_multiple_of(parts + 1);
    has_each_stage.then(|| cut(strip, parts + 1))
}

fn have_one_outline(first: &RgbaImage, second: &RgbaImage) -> bool {
    let is_drawn = |Rgba([.., alpha]): &Rgba<u8>| *alpha > 0;
    let alike = first.pixels().zip(second.pixels()).filter(|(a, b)| is_drawn(a) == is_drawn(b)).count();
    alike as f32 >= first.pixels().len() as f32 * MIN_LIKENESS
}

fn cut(strip: &RgbaImage, count: u32) -> Vec<RgbaImage> {
    let width = strip.width() / count;
    (0..count).map(|index| crop_imm(strip, index * width, 0, width, strip.height()).to_image()).collect()
}

/// How much colour a picture has and, for those that are equally grey, how much of it is drawn and how brightly.
fn vividness(picture: &RgbaImage) -> (u64, u64) {
    let mut chroma = 0;
    let mut ink = 0;
    for &Rgba([red, green, blue, alpha]) in picture.pixels() {
        let brightest = red.max(green).max(blue);
        let dimmest = red.min(green).min(blue);
        chroma += u64::from(brightest - dimmest) * u64::from(alpha);
        ink += (u64::from(brightest) + u64::from(u8::MAX)) * u64::from(alpha);
    }
    (chroma, ink)
}
