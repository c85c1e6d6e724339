//! The shipped game's art, sounds and music.

use crate::support::peak_level;
use std::path::Path;
use wickmoor_assets::{SAMPLE_RATE, render_music, render_sound, thumbnail};
use wickmoor_base::files::Disk;
use wickmoor_quest::{Quest, Source};

/// How many samples on each side of a tune's seam show how sharply the tune usually moves there.
const SAMPLES_NEAR_SEAM: usize = 400;

fn shipped_quest() -> Quest {
    let quests = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../quests");
    let open = |name| Source::open(&Disk, &quests.join(name)).unwrap();
    Quest::new(open("wickmoor").offering("parts", &open("parts"))).unwrap()
}

/// The largest change from one sample to the next.
fn sharpest_step(samples: &[f32]) -> f32 {
    samples.windows(2).map(|pair| (pair[0] - pair[1]).abs()).fold(0.0, f32::max)
}

#[test]
fn every_sprite_draws_something() {
    let quest = shipped_quest();
    let sprites = quest.tables().sprites.iter();
    let blank = sprites.filter(|sprite| thumbnail(sprite, 48.0).unwrap().pixels.iter().all(|&byte| byte == 0));
    assert_eq!(blank.map(|sprite| sprite.name.as_str()).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_sound_is_heard_does_not_clip_and_ends_in_silence() {
    for sound in &shipped_quest().tables().sounds {
        let samples = render_sound(sound).unwrap();
        assert!((0.01..0.91).contains(&peak_level(&samples)), "{} is too quiet or too loud", sound.name);
        assert!(peak_level(&samples[samples.len() - 8..]) < 0.01, "{} is cut off", sound.name);
    }
}

#[test]
fn every_tune_is_long_enough_does_not_clip_and_loops_without_a_click() {
    for music in &shipped_quest().tables().music {
        let samples = render_music(music).unwrap();
        assert!(samples.len() > 20 * SAMPLE_RATE as usize, "{} is too short", music.name);
        assert!(peak_level(&samples) < 0.71, "{} is too loud", music.name);

        let opening = &samples[..SAMPLES_NEAR_SEAM];
        let ending = &samples[samples.len() - SAMPLES_NEAR_SEAM..];
        let step_at_seam = (samples[0] - samples[samples.len() - 1]).abs();
        assert!(step_at_seam <= sharpest_step(opening).max(sharpest_step(ending)), "{} clicks", music.name);
    }
}
