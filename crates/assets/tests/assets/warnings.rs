//! Warnings of letters that no font has, of poses that no sprite has, and of sheets that nothing cuts.

use crate::files::{png, png_of};
use crate::support::{check, check_with_heading};
use image::{Rgba, RgbaImage};
use wickmoor_quest::{Diagnostic, Report};

fn warnings_containing(report: Report, words: &str) -> Vec<Diagnostic> {
    assert_eq!(report.errors, []);
    report.warnings.into_iter().filter(|warning| warning.message.contains(words)).collect()
}

/// The warnings of missing letters for a dialogue that says this. A comment beside it has a letter that no font has.
fn letter_warnings_for_saying(words: &str) -> Vec<Diagnostic> {
    let report = check(&format!(r#"dialogue "d" {{ say "{words}"; }} // 家"#), &[]).report;
    warnings_containing(report, "the type has no")
}

#[test]
fn the_built_in_font_has_latin_greek_and_cyrillic_letters() {
    assert_eq!(letter_warnings_for_saying("Déjà vu, Ψυχή, Жук"), []);
}

#[test]
fn a_missing_letter_is_warned_of_where_it_is_written() {
    for words in ["Welcome to 村", r"Welcome to \u{6751}"] {
        let warnings = letter_warnings_for_saying(words);
        let [warning] = &warnings[..] else {
            panic!("there is not exactly one warning: {warnings:?}");
        };
        assert!(warning.message.starts_with("the type has no `村` (U+6751)"), "{}", warning.message);
        assert_eq!(warning.code.as_str(), "missing-letter");
        assert_eq!(warning.location.file, "quest.kdl");
        assert_eq!(warning.location.line, 3);
        assert_eq!(warning.location.column, 31);
    }
}

#[test]
fn a_letter_is_not_missing_once_the_quest_names_a_font_that_has_it() {
    for (heading, warning_count) in [(r#""כפר""#, 1), (r#""כפר" font="sans.ttf""#, 0)] {
        let report = check_with_heading(heading, "", &[("sans.ttf", dejavu::sans::regular())]).report;
        assert_eq!(warnings_containing(report, "the type has no `כ`").len(), warning_count, "{heading}");
    }
}

#[test]
fn a_pose_that_the_sprite_lacks_is_warned_of() {
    let sprite = r#"sprite "dot" { sheet width=4; frames "open" 2; }"#;
    for (pose, warning_count) in [("open", 0), ("hurt", 0), ("opne", 1)] {
        let lines = format!("{sprite}\nactor \"lid\" {{ sprite \"dot\"; pose \"{pose}\"; }}");
        let report = check(&lines, &[("art/dot.png", &png())]).report;
        assert_eq!(warnings_containing(report, &format!("no pose `{pose}`")).len(), warning_count, "{pose}");
    }
}

#[test]
fn an_unknown_pose_is_offered_the_sprites_own_poses_first() {
    let lines = r#"sprite "dot" { sheet width=4; frames "open" 2; }; actor "lid" { sprite "dot"; pose "opne"; }"#;
    let warnings = warnings_containing(check(lines, &[("art/dot.png", &png())]).report, "no pose");
    assert_eq!(warnings[0].code.as_str(), "unknown-pose");
    assert!(warnings[0].message.contains("choose from `open`, `attack`, `dead`,"), "{}", warnings[0].message);
}

#[test]
fn only_the_first_missing_letter_of_a_file_is_warned_of() {
    let report =
        check(r#"dialogue "d" { say "村"; say "家"; }"#, &[("more.kdl", r#"dialogue "e" { say "家"; }"#.as_bytes())])
            .report;
    let mut places = Vec::new();
    for warning in warnings_containing(report, "the type has no") {
        places.push(format!("{} {}", warning.location.file, warning.message.split('`').nth(1).unwrap()));
    }
    places.sort();
    assert_eq!(places, ["more.kdl 家", "quest.kdl 村"]);
}

#[test]
fn a_pose_that_a_library_asks_of_the_quests_sprite_is_warned_of_in_the_quest() {
    let library = r#"actor "lid" { setting "look" kind="sprite"; sprite "look"; pose "open"; }"#;
    let lines = r#"use "lib"; actor "mine" extends="lid" look="dot""#;
    for (declaration, line) in [("", 3), (r#"sprite "dot" { sheet width=4; }"#, 4)] {
        let files = [("art/dot.png", &png()[..]), ("lib/lid.kdl", library.as_bytes())];
        let warnings = warnings_containing(check(&format!("{lines}\n{declaration}"), &files).report, "no pose `open`");
        assert_eq!(warnings[0].location.file, "quest.kdl");
        assert_eq!(warnings[0].location.line, line);
    }
}

/// A picture of 64 by 64 pixels, filled with discs of this diameter that touch.
fn discs(diameter: u32) -> Vec<u8> {
    let radius = diameter as f32 / 2.0;
    let from_middle = |place: u32| (place % diameter) as f32 + 0.5 - radius;
    let alpha = |x, y| if from_middle(x).hypot(from_middle(y)) < radius { 255 } else { 0 };
    png_of(&RgbaImage::from_fn(64, 64, |x, y| Rgba([0, 0, 0, alpha(x, y)])))
}

#[test]
fn an_uncut_sheet_is_warned_of_and_one_large_figure_is_not() {
    let cut = r#"sprite "mob" { sheet width=16 height=16; }"#;
    let kept = r#"sprite "mob" { sheet scale=3; }"#;
    for (diameter, declaration, warning_count) in [(16, "", 1), (16, cut, 0), (16, kept, 0), (64, "", 0)] {
        let lines = format!(r#"style {{ pixels 16; }}; actor "mob" {{ sprite "mob"; }}; {declaration}"#);
        let report = check(&lines, &[("art/mob.png", &discs(diameter))]).report;
        assert_eq!(warnings_containing(report, "4 by 4 frames").len(), warning_count, "{diameter} {declaration}");
    }
}
