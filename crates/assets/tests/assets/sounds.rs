//! Decoding WAV, Ogg Vorbis and MP3 files, and synthesising tunes.

use crate::files::{OGG, WAV_SAMPLE_RATE, wav};
use crate::support::{check, peak_level};
use std::f64::consts::TAU;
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
fn a_tone_stays_pure_at_a_new_rate_and_one_too_high_for_it_is_lost() {
    let sine = |hertz: f64, rate: u32, index: usize| (TAU * hertz * index as f64 / f64::from(rate)).sin();
    for (rate, hertz, expected_peak) in [(8000, 1000.0, 0.9), (44_100, 5000.0, 0.9), (48_000, 21_000.0, 0.0)] {
        let mut file = wav(2000);
        // These are the samples in a second, and the bytes in a second.
        file[24..32].copy_from_slice(&u32::to_le_bytes(rate).repeat(2));
        for (index, byte) in file[44..].iter_mut().enumerate() {
            *byte = (128.0 + 128.0 * 0.9 * sine(hertz, rate, index)).round() as u8;
        }
        let checked = check(r#"music "m" file="m.wav""#, &[("m.wav", &file)]);
        let levels = render_music(&checked.quest().tables().music[0]).unwrap();
        for (index, &level) in levels.iter().enumerate().take(1000).skip(100) {
            let error = f64::from(level) - expected_peak * sine(hertz, SAMPLE_RATE, index);
            assert!(error.abs() < 0.015, "{error} at {index}, from {rate} Hz");
        }
    }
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
fn a_wav_file_that_was_written_to_a_pipe_is_heard_whole() {
    for unknown_size in [0, 0x7fff_f000, 0x7fff_ffff, u32::MAX] {
        let mut file = wav(WAV_SAMPLE_RATE / 2);
        file[4..8].copy_from_slice(&unknown_size.to_le_bytes());
        file[40..44].copy_from_slice(&unknown_size.to_le_bytes());
        let checked = check(r#"sound "w" file="w.wav" volume=0.5"#, &[("w.wav", &file)]);
        assert_eq!(checked.report, Report::default(), "{unknown_size:x}");
        assert_eq!(render_sound(&checked.quest().tables().sounds[0]).unwrap(), [0.25; SAMPLE_RATE as usize / 2]);
    }
}

#[test]
fn a_wav_file_that_was_cut_short_is_an_error() {
    let report = check(r#"sound "w" file="w.wav""#, &[("w.wav", &wav(4000)[..2000])]).report;
    assert_eq!(report.errors.len(), 1);
}

#[test]
fn mp3_and_adpcm_files_are_as_loud_and_as_long_as_the_ogg_file_that_they_were_made_from() {
    let files: [(&str, &[u8]); 3] = [
        ("chime.mp3", include_bytes!("chime.mp3")),
        ("ima.wav", include_bytes!("chime-ima-adpcm.wav")),
        ("ms.wav", include_bytes!("chime-ms-adpcm.wav")),
    ];
    for (path, bytes) in files {
        let lines = format!(r#"sound "made" file="{path}"; sound "original" file="o.ogg""#);
        let checked = check(&lines, &[(path, bytes), ("o.ogg", OGG)]);
        assert_eq!(checked.report, Report::default());
        let made = render_sound(&checked.quest().tables().sounds[0]).unwrap();
        let original = render_sound(&checked.quest().tables().sounds[1]).unwrap();
        let loudness_ratio = peak_level(&made) / peak_level(&original);
        assert!((0.8..1.2).contains(&loudness_ratio), "{path}: {loudness_ratio}");
        let length_ratio = made.len() as f32 / original.len() as f32;
        assert!((0.95..1.15).contains(&length_ratio), "{path}: {length_ratio}");
    }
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
