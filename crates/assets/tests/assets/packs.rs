//! Downloaded packs: how their pictures are named, and what is no mistake in them.

use crate::files::{gif, png, png_of};
use crate::support::{CheckedQuest, check};
use image::{Rgba, RgbaImage};
use wickmoor_assets::sprite_frames;
use wickmoor_quest::Report;

const PATHS: [&str; 7] = [
    "art/Pack/Characters/1.png",
    "art/Pack/Characters/Faces/1.png",
    "art/Pack/Monsters/1.png",
    "art/Pack/Big Tree.PNG",
    "art/Pack/coin.gif",
    "art/Pack/coin.png",
    "art/coin.png",
];

fn check_pack(lines: &str) -> CheckedQuest {
    let picture = png();
    check(lines, &PATHS.map(|path| (path, &picture[..])))
}

/// The path of the picture that an actor gets by a name, and the warnings.
fn picture_named(lines: &str, name: &str) -> (String, Report) {
    let checked = check_pack(&format!("{lines}\nactor \"it\" {{ sprite \"{name}\"; }}"));
    let tables = checked.quest().tables();
    let look = tables.kinds.iter().find(|kind| kind.name == "it").unwrap().look().unwrap();
    (tables[look.sprite].file.path.clone(), checked.report)
}

#[test]
fn a_picture_is_named_with_as_much_of_its_path_as_tells_it_apart() {
    for (name, index) in [
        ("Characters/1", 0),
        ("Pack/Characters/1.png", 0),
        ("Faces/1", 1),
        ("Monsters/1", 2),
        ("Big Tree", 3),
        ("coin.gif", 4),
        ("Pack/coin", 5),
        ("coin", 6),
    ] {
        assert_eq!(picture_named("", name), (PATHS[index].to_owned(), Report::default()));
    }
}

#[test]
fn a_name_that_two_pictures_share_is_warned_of_where_it_is_used() {
    let (path, report) = picture_named("", "1");
    assert_eq!(path, PATHS[0]);
    assert!(report.warnings[0].message.starts_with("`1` could be `Characters/1` or `Monsters/1`"), "{report}");
    assert_eq!(report.warnings[0].location.line, 4);
}

#[test]
fn a_declaration_takes_its_own_file_or_its_namesake_or_its_parents() {
    for (lines, name, index) in [
        (r#"sprite "coin" file="Monsters/1""#, "coin", 2),
        (r#"sprite "a" file="Monsters/1"; sprite "b" extends="a""#, "b", 2),
        (r#"sprite "a" file="Monsters/1"; sprite "coin" extends="a""#, "coin", 6),
        (r#"sprite "coin" extends="Big Tree" { sheet width=4; cell 2 1; }"#, "coin", 3),
    ] {
        assert_eq!(picture_named(lines, name), (PATHS[index].to_owned(), Report::default()), "{lines}");
    }
}

#[test]
fn a_mistake_in_a_declaration_is_one_error_that_says_what_is_wrong() {
    for (lines, words) in [
        (r#"sprite "a" file="Monster/1""#, "did you mean `Monsters/1`?"),
        (r#"sprite "a" file="lost.png""#, "`lost.png` cannot be used"),
        (r#"sprite "t" template=#true; actor "a" { sprite "t"; }"#, "`t` is only a template"),
        (r#"sprite "walker" template=#true; sprite "coin" extends="waker""#, "did you mean `walker`?"),
        (r#"sprite "Faces/1"; sprite "Characters/Faces/1""#, "declared already"),
        (r#"sprite "coin" { sheet rows="dwon up"; }"#, "did you mean `down`?"),
        (r#"sprite "coin" { sheet rows="up" columns="up"; }"#, "remove `rows=` or `columns=`"),
        (r#"sprite "coin" { sheet columns="up"; frames "idle" row=1; }"#, "the other way"),
        (r#"sprite "coin" { sheet width=4; frames "idle" row=2; }"#, "`idle` needs row 2, but this picture has 1 to 1"),
        (r#"sprite "a" file="coin" { sheet width=4; cell 4 1; }"#, "reaches column 4, row 1, but there are 3 columns"),
        (r#"sprite "a" file="coin" { sheet width=4 x=12; }"#, "do not hold a frame of 4 by 4 at x=12 y=0"),
        (r#"sprite "a" file="web.webp""#, "WEBP pictures are not read"),
    ] {
        let report = check_pack(lines).report;
        assert_eq!(report.errors.len(), 1, "{lines}\n{report}");
        assert!(report.errors[0].message.contains(words), "{lines}\n{report}");
    }
}

#[test]
fn what_lies_unused_in_a_pack_is_no_error() {
    let mut preview = gif([100; 3]);
    // These are the width and the height.
    preview[6..10].fill(0x7f);
    assert_eq!(check("", &[("art/pack/preview.gif", &preview)]).report, Report::default());
    let report = check("", &[("art/pack/broken.svg", b"<svg"), ("art/pack/broken.jpg", b"?")]).report;
    assert_eq!(report.errors, []);
    assert_eq!(report.warnings.len(), 2);
}

#[test]
fn a_file_that_cannot_be_used_is_reported_once() {
    for (lines, path, bytes) in [
        (r#"sprite "a" file="cut""#, "art/cut.png", &png()[..40]),
        (r#"sprite "a" file="art/a.webp""#, "art/a.webp", b"RIFF\xff"),
        (r#"sound "s" file="s.flac""#, "s.flac", b"fLaC\xff"),
    ] {
        let report = check(lines, &[(path, bytes)]).report;
        assert_eq!([report.errors.len(), report.warnings.len()], [1, 0], "{report}");
    }
}

#[test]
fn a_gif_that_is_far_too_short_for_its_canvas_is_refused() {
    let mut file = gif([100; 3]);
    // These are the width and the height.
    file[6..10].copy_from_slice(&[0xff, 0, 0, 0x7f]);
    let report = check(r#"sprite "a""#, &[("art/a.gif", &file)]).report;
    assert!(report.errors[0].message.ends_with("its canvas of 255 by 32512 pixels"), "{report}");
}

/// How many pixels are drawn of a picture of 3 by 3, which has one colour in its middle and another round that.
fn pixels_drawn(lines: &str, background: [u8; 4], middle: [u8; 4]) -> usize {
    let picture = png_of(&RgbaImage::from_fn(3, 3, |x, y| Rgba(if [x, y] == [1, 1] { middle } else { background })));
    let frames = sprite_frames(check(lines, &[("art/a.png", &picture)]).sprite("a")).unwrap();
    frames[0].pixels().filter(|pixel| pixel[3] > 0).count()
}

#[test]
fn a_garish_magenta_background_is_not_drawn_nor_is_one_that_the_quest_names() {
    const MAGENTA: [u8; 4] = [255, 0, 255, 255];
    const TEAL: [u8; 4] = [0, 128, 128, 255];
    assert_eq!(pixels_drawn("", MAGENTA, TEAL), 1);
    assert_eq!(pixels_drawn("", [250, 34, 177, 255], TEAL), 1);
    assert_eq!(pixels_drawn("", TEAL, MAGENTA), 9);
    assert_eq!(pixels_drawn("", MAGENTA, MAGENTA), 9);
    assert_eq!(pixels_drawn("", MAGENTA, [0; 4]), 8);
    let keyed = r##"sprite "a" { sheet transparent="#008080"; }"##;
    assert_eq!(pixels_drawn(keyed, TEAL, MAGENTA), 1);
    assert_eq!(pixels_drawn(keyed, MAGENTA, TEAL), 8);
}
