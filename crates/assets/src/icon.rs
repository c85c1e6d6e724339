//! The square picture that stands for a quest: on its window, on a home screen and on its program.

use crate::picture::{PictureError, thumbnail};
use image::imageops::overlay;
use image::{Rgba, RgbaImage};
use wickmoor_quest::tables::{Asset, Lasting, Sprite, Tables};

/// The share of an icon's side that a hero takes. Phones cut the corners off.
const HERO_SHARE: f32 = 0.75;
/// The colour behind a hero.
const BACKGROUND: Rgba<u8> = Rgba([58, 47, 84, 255]);

/// The program's own icon.
pub fn program_icon(side_pixels: u32) -> RgbaImage {
    let file = Asset { path: "icon.svg".into(), bytes: include_bytes!("icon.svg")[..].into() };
    let sprite = Sprite { file, ..Sprite::default() };
    centred(&sprite, RgbaImage::new(side_pixels, side_pixels), 1.0).expect("the built-in icon is a valid SVG")
}

/// A quest's icon: its `icon=`, or else its first hero on a plain ground, or else the program's.
pub fn quest_icon(tables: &Tables, side_pixels: u32) -> RgbaImage {
    let icon = match tables.icon {
        Some(icon) => Some(centred(&tables[icon], RgbaImage::new(side_pixels, side_pixels), 1.0)),
        None => first_hero(tables)
            .map(|hero| centred(hero, RgbaImage::from_pixel(side_pixels, side_pixels, BACKGROUND), HERO_SHARE)),
    };
    match icon {
        Some(Ok(icon)) => icon,
        // `check` tells the maker of a damaged picture.
        Some(Err(_)) | None => program_icon(side_pixels),
    }
}

fn first_hero(tables: &Tables) -> Option<&Sprite> {
    for word in tables[tables[tables.start].hero].all_lasting() {
        if let Lasting::Look(look) = word {
            return Some(&tables[look.sprite]);
        }
    }
    None
}

/// Draws a sprite in the middle of a square, of whose side it takes a share.
fn centred(sprite: &Sprite, mut square: RgbaImage, share: f32) -> Result<RgbaImage, PictureError> {
    let picture = thumbnail(sprite, square.width() as f32 * share)?.into_image().ok_or(PictureError::NoPixels)?;
    let left = (i64::from(square.width()) - i64::from(picture.width())) / 2;
    let top = (i64::from(square.height()) - i64::from(picture.height())) / 2;
    overlay(&mut square, &picture, left, top);
    Ok(square)
}
