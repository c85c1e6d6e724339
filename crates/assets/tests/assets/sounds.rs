//! Decoding WAV and Ogg Vorbis files, and synthesising tunes.

use crate::files::{OGG, WAV_SAMPLE_RATE, wav};
use crate::support::{check, peak_level};
use wickmoor_assets::{SAMPLE_RATE, TuneSynthesiser, music_clip, render_music, render_sound};
use wickmoor_quest::{Quest, Report};

/// The sound that [`OGG`] was encoded from.
const CHIME: &str = r#"sound "chime" volume=0.55 {
    tone "sine" 400 to=800 length="0.07s" volume=0.4
    tone "bell" 880 at="0.05s" length="0.4s" volume=0.28
    tone "sine" 1174.7 at="0.12s" length="0.35s" volume=0.18
}"#;

#[test]
fn a_wav_file_is_heard_at_its_volume_and_for_its_length() {
    let half_a_second = wav(WAV_SAMPLE_RATE / 2);
    let checked = check(r#"sound "w" file="in/w.wav" volume=0.5"#, &[("in/w.wav", &half_a_second)]);
    assert_eq!(checked.report, Report::default());
    let samples = render_sound(&checked.quest().tables().sounds[0]).unwrap();
    assert_eq!(samples, [0.25; SAMPLE_RATE as usize / 2]);
}

#[test]
fn an_ogg_file_is_about_as_loud_as_the_sound_that_it_was_encoded_from() {
    let checked = check(&format!("music \"o\" file=\"./o.OGG\"\n{CHIME}"), &[("o.OGG", OGG)]);
    assert_eq!(checked.report, Report::default());
    let tables = checked.quest().tables();
    let decoded = render_music(&tables.music[0]).unwrap();
    let original = render_sound(&tables.sounds[0]).unwrap();
    assert!(decoded.len() > 3000, "{} samples", decoded.len());
    let ratio = peak_level(&decoded) / peak_level(&original);
    assert!((0.7..1.3).contains(&ratio), "{ratio}");
}

#[test]
fn a_quest_compiles_without_its_sound_files_as_in_a_recording() {
    let lines = r#"sound "w" file="w.wav"; music "o" file="o.ogg""#;
    let checked = check(lines, &[("w.wav", &wav(64)), ("o.ogg", OGG)]);
    assert!(Quest::new(checked.quest().source().without_art()).is_ok());
}

#[test]
fn a_tune_that_is_synthesised_in_slices_is_the_same_as_one_made_at_once() {
    let lines = r#"music "jig" tempo=240 echo=0.2 {
        voice "flute" { notes "c4 e4 g4:2"; }
        voice "drum" { notes "c2:2 c4:2"; }
    }"#;
    let checked = check(lines, &[]);
    let music = &checked.quest().tables().music[0];
    let mut synthesiser = TuneSynthesiser::new(music.clone());
    // No note is as short as a slice, so each slice plays one.
    for _ in 1..music.notes.len() {
        assert_eq!(synthesiser.advance(0.01), None);
    }
    assert!(synthesiser.advance(0.01) == Some(music_clip(music).unwrap()));
}
