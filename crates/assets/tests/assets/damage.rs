//! Files that are missing or damaged.

use crate::files::{OGG, WAV_SAMPLE_RATE, aseprite, gif, png, wav};
use crate::support::{check, check_with_heading};
use wickmoor_assets::thumbnail;
use wickmoor_quest::Report;

#[track_caller]
fn assert_only_error(report: &Report, path: &str, code: &str, words: &str) {
    let [error] = &report.errors[..] else {
        panic!("there is not exactly one error:\n{report}");
    };
    assert_eq!(error.location.file, path);
    assert_eq!(error.code.as_str(), code);
    assert!(error.message.contains(words), "{}", error.message);
}

#[test]
fn a_damaged_picture_is_an_error_that_names_it() {
    let svg_with_no_size = br#"<svg xmlns="http://www.w3.org/2000/svg" width="0" height="0"/>"#;
    let mut huge_aseprite = aseprite();
    // These are the canvas's width and height.
    huge_aseprite[8..12].fill(0xff);
    for (lines, path, bytes, words) in [
        (r#"sprite "a""#, "art/a.png", &png()[..50], "PNG is damaged"),
        (r#"sprite "a""#, "art/a.ase", &aseprite()[..200], "Aseprite file is damaged"),
        (r#"sprite "a""#, "art/a.ase", &huge_aseprite, "at most 4096 frames and 32 million pixels"),
        ("", "art/a.svg", svg_with_no_size, "cannot be drawn"),
    ] {
        assert_only_error(&check(lines, &[(path, bytes)]).report, path, "damaged-picture", words);
    }
}

#[test]
fn a_sheet_that_cannot_be_cut_is_an_error_at_its_declaration() {
    for (lines, words) in [
        (r#"sprite "a" { sheet width=5; }"#, "12 by 4 pixels are no whole number"),
        (r#"sprite "a" { frames "idle" 1 to=2; }"#, "asks for 1 to 2, but this picture has 1 to 1"),
        (r#"sprite "a" { cell 9 9; }"#, "cannot be cut from `art/a.png`"),
    ] {
        assert_only_error(&check(lines, &[("art/a.png", &png())]).report, "quest.kdl", "damaged-picture", words);
    }
}

#[test]
fn a_damaged_sound_is_an_error_that_names_it() {
    for (lines, path, bytes, words) in [
        (r#"sound "s" file="s.wav""#, "s.wav", &b"RIFF"[..], "cannot be played"),
        (r#"sound "s" file="s.wav""#, "s.wav", &wav(25 * WAV_SAMPLE_RATE), "or declare it as `music`"),
        (r#"sound "s" file="s.wav""#, "s.wav", b"", "this file is empty"),
        (r#"sound "s" file="s.wav""#, "s.wav", b"These are notes, and no sound at all.", "it is not WAV"),
        (r#"music "m" file="m.ogg""#, "m.ogg", &OGG[..OGG.len() / 2], "cannot be played"),
    ] {
        assert_only_error(&check(lines, &[(path, bytes)]).report, path, "damaged-sound", words);
    }
}

#[test]
fn a_damaged_font_is_an_error_that_names_it() {
    let cut_short = &dejavu::sans::regular()[..4000];
    let checked = check_with_heading(r#""Q" font="f.ttf""#, "", &[("f.ttf", cut_short)]);
    assert_only_error(&checked.report, "f.ttf", "damaged-font", "this font is damaged");
}

#[test]
fn a_sound_file_that_is_missing_or_outside_the_quest_or_of_another_format_cannot_be_used() {
    for path in ["lost.wav", "../outside.wav", "tune.mid"] {
        let report = check(&format!(r#"sound "s" file="{path}""#), &[]).report.to_string();
        assert!(report.contains(&format!("`{path}` cannot be used")), "{report}");
    }
}

#[test]
fn a_damaged_png_that_nothing_uses_is_only_a_warning() {
    let report = check("", &[("art/scrap.png", b"?")]).report;
    assert_eq!(report.errors, []);
    assert_eq!(report.warnings.len(), 1);
}

fn with_byte_inverted(mut file: Vec<u8>, position: usize) -> Vec<u8> {
    let index = position % file.len();
    file[index] ^= 0xff;
    file
}

#[test]
fn no_damaged_byte_causes_a_panic_or_gets_past_the_check() {
    let lines = r#"sprite "a"; sound "s" file="s.wav""#;
    for position in 0..aseprite().len() {
        let picture = with_byte_inverted(aseprite(), position);
        let sound = with_byte_inverted(wav(64), position);
        let checked = check(lines, &[("art/a.ase", &picture), ("s.wav", &sound)]);
        let is_refused = thumbnail(checked.sprite("a"), 8.0).is_err();
        let is_reported = checked.report.errors.iter().any(|error| error.location.file == "art/a.ase");
        assert_eq!(is_refused, is_reported, "byte {position}");
    }
}

#[test]
fn a_picture_with_random_bytes_changed_is_drawn_or_reported() {
    let svg = br##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-9 -9 18 18" width="18"><filter id="f">
        <feGaussianBlur stdDeviation="1"/></filter><g id="walk-up" filter="url(#f)" transform="scale(2)">
        <circle r="4"/></g><path d="M0 0L5 5" stroke="red"/></svg>"##;
    let mut random = fastrand::Rng::with_seed(16);
    for (path, original) in [("art/a.gif", gif([100; 3])), ("art/a.png", png()), ("art/a.svg", svg.to_vec())] {
        for _ in 0..100 {
            let mut file = original.clone();
            file[random.usize(..original.len())] = [0, b'9', b'e', b'-', random.u8(..)][random.usize(..5)];
            let checked = check(r#"sprite "a""#, &[(path, &file)]);
            if checked.report.errors.is_empty() {
                checked.art("a").rasterise(checked.sprite("a"), 0, 0.1);
            } else {
                assert_eq!(checked.report.errors[0].location.file, path);
            }
        }
    }
}

#[test]
fn a_sheet_of_random_numbers_is_cut_or_reported() {
    let mut random = fastrand::Rng::with_seed(16);
    for _ in 0..400 {
        let mut fields = |names: &[&str]| {
            let mut text = String::new();
            for name in names {
                let number = [0, 1, 1, 2, 2, 4, 4, 12, 1_000_000_000][random.usize(..9)];
                if random.u8(..3) == 0 {
                    text += &format!(" {name}{number}");
                }
            }
            text
        };
        let sheet = fields(&["width=", "height=", "margin=", "gap=", "x=", "y="]);
        let frames = fields(&["", "", "to=", "row=", "times="]);
        let cell = fields(&["wide=", "high="]);
        let directions = ["", r#"rows="up down""#, r#"columns="up down left""#][random.usize(..3)];
        let cell = if cell.is_empty() { cell } else { format!("cell 2 1{cell}") };
        let lines = format!(
            "sprite \"t\" template=#true {{ frames \"move\"{frames}; }}
             sprite \"a\" extends=\"t\" {{ sheet{sheet} {directions}\n{cell}\n}}"
        );
        let checked = check(&lines, &[("art/a.png", &png())]);
        if checked.quest.is_some() {
            assert_eq!(thumbnail(checked.sprite("a"), 8.0).is_ok(), checked.report.errors.is_empty(), "{lines}");
        }
    }
}
