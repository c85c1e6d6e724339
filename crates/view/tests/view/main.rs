//! Pictures and sounds.

mod assets;
mod drawing;
mod output;
mod reference;
mod support;

use std::path::Path;
use wickmoor_quest::tables::{Asset, Sprite};
use wickmoor_quest::{Quest, Source};
use wickmoor_view::{SAMPLE_RATE, picture, render_music, render_sound};

fn shipped() -> Quest {
    Quest::new(Source::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../quests/wickmoor")).unwrap()).unwrap()
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

#[test]
fn every_sprite_draws_something() {
    for sprite in &shipped().tables().sprites {
        assert!(
            picture(sprite, 48.0).is_some_and(|it| it.pixels().iter().any(|pixel| pixel.a() > 0)),
            "{}",
            sprite.name
        );
    }
}

#[test]
fn a_picture_cannot_load_another_file() {
    let other = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../quests/wickmoor/art/hero.svg");
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><image href="{}" width="9" height="9"/></svg>"#,
        other.display()
    );
    assert!(
        picture(
            &Sprite { file: Asset { bytes: svg.as_bytes().into(), ..Asset::default() }, ..Sprite::default() },
            48.0
        )
        .unwrap()
        .pixels()
        .iter()
        .all(|pixel| pixel.a() == 0)
    );
}

#[test]
fn every_sound_is_heard_does_not_clip_and_ends_in_silence() {
    for sound in &shipped().tables().sounds {
        let samples = render_sound(sound);
        assert!((0.01..0.91).contains(&peak(&samples)) && peak(&samples[samples.len() - 8..]) < 0.01, "{}", sound.name);
    }
}

#[test]
fn every_tune_loops_without_a_click() {
    for music in &shipped().tables().music {
        let samples = render_music(music);
        let seam = (samples[0] - samples[samples.len() - 1]).abs();
        let near: Vec<f32> = samples[samples.len() - 400..].iter().chain(&samples[..400]).copied().collect();
        let usual = near
            .windows(2)
            .enumerate()
            .filter(|&(n, _)| n != 399)
            .map(|(_, pair)| (pair[0] - pair[1]).abs())
            .fold(0.0, f32::max);
        assert!(samples.len() > 20 * SAMPLE_RATE as usize && peak(&samples) < 0.71 && seam <= usual, "{}", music.name);
    }
}
