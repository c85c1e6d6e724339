//! A maker's own PNG, Aseprite, WAV, Ogg and font files.

use image::{Rgba, RgbaImage};
use wickmoor_quest::{Quest, Report, Source};
use wickmoor_view::{check_assets, picture, render_music, render_sound};

/// `wickmoor sound egg`, encoded.
const OGG: &[u8] = include_bytes!("egg.ogg");

fn checked(lines: &str, files: &[(&str, &[u8])]) -> (Option<Quest>, Report) {
    let text = format!(
        r#"quest "Q" start="s"; tileset "t" {{ tile 0 "floor"; }}; actor "me"
           scene "s" {{ tiles "t"; map "m.txt"; marker "spot" 1 1; hero "me" at="spot"; }}
           {lines}"#
    );
    let mut source = Source::default();
    [("quest.kdl", text.as_bytes()), ("m.txt", b"0 0 0\n0 0 0")]
        .iter()
        .chain(files)
        .for_each(|(path, bytes)| source.insert(path, bytes));
    // By way of a pack, which must keep every byte.
    let (quest, mut report) = Quest::check(Source::from_pack(&source.to_pack()).unwrap());
    quest.iter().for_each(|quest| check_assets(quest, &mut report));
    (quest, report)
}

/// Three frames of 4 by 4, whose reds are 10, 20 and 30.
fn png() -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    RgbaImage::from_fn(12, 4, |x, _| Rgba([10 + x as u8 / 4 * 10, 0, 0, 255]))
        .write_to(&mut file, image::ImageFormat::Png)
        .unwrap();
    file.into_inner()
}

/// The same frames, with the last tagged `Idle`.
fn aseprite() -> Vec<u8> {
    let words = |words: &[u16]| -> Vec<u8> { words.iter().flat_map(|word| word.to_le_bytes()).collect() };
    let sized = |kind: u16, body: Vec<u8>| [words(&[body.len() as u16 + 6, 0, kind]), body].concat();
    let frame = |n: u8| {
        let pixels = miniz_oxide::deflate::compress_to_vec_zlib(&[10 + n * 10, 0, 0, 255].repeat(16), 6);
        let layer = sized(0x2004, [words(&[1, 0, 0, 0, 0, 0, 255, 0, 1]), b"a".into()].concat());
        let tag = sized(0x2018, [words(&[1, 0, 0, 0, 0, 2, 2]), vec![0; 13], words(&[4]), b"Idle".into()].concat());
        let cel = sized(0x2005, [words(&[0, 0, 0]), vec![255, 2, 0], vec![0; 7], words(&[4, 4]), pixels].concat());
        let chunks = if n == 0 { vec![layer, tag, cel] } else { vec![cel] };
        sized(0xf1fa, [words(&[chunks.len() as u16, 100, 0, 0, 0]), chunks.concat()].concat())
    };
    let mut header = words(&[0, 0, 0xa5e0, 3, 4, 4, 32, 1]);
    header.resize(128, 0);
    header[34..36].fill(1);
    [header, frame(0), frame(1), frame(2)].concat()
}

/// Mono, 8 bits, 8,000 samples a second, all at half height.
fn wav(samples: u32) -> Vec<u8> {
    let longs = |longs: &[u32]| -> Vec<u8> { longs.iter().flat_map(|long| long.to_le_bytes()).collect() };
    let format = longs(&[16, 1 | 1 << 16, 8000, 8000, 1 | 8 << 16]);
    [
        &b"RIFF"[..],
        &longs(&[samples + 36]),
        b"WAVEfmt ",
        &format,
        b"data",
        &longs(&[samples]),
        &vec![192; samples as usize],
    ]
    .concat()
}

#[test]
fn a_sheet_or_an_aseprite_file_shows_the_frames_of_its_pose() {
    let lines = r#"sprite "a" { sheet width=4 scale=3; frames "idle" 2; frames "move" 1 to=3; }; sprite "b""#;
    let (quest, report) =
        checked(lines, &[("art/a.png", &png()), ("art/deep/b.aseprite", &aseprite()), ("art/b.png", &png())]);
    assert_eq!(report, Report::default());
    let quest = quest.unwrap();
    let shown =
        ["a", "b"].map(|name| picture(&quest.tables()[quest.tables().sprite_named(name).unwrap()], 24.0).unwrap());
    assert_eq!(shown.each_ref().map(|it| (it.pixels().len(), it.pixels()[0].r())), [(576, 20), (576, 30)]);
}

#[test]
fn wav_and_ogg_files_are_heard() {
    let lines = r#"sound "w" file="in/w.wav" volume=0.5; music "o" file="./o.OGG""#;
    let (quest, report) = checked(lines, &[("in/w.wav", &wav(4000)), ("o.OGG", OGG)]);
    assert_eq!(report, Report::default());
    let (quest, made) = (quest.unwrap(), crate::shipped());
    assert_eq!(render_sound(&quest.tables().sounds[0]), [0.25; 16_000]);
    let (heard, made) = (render_music(&quest.tables().music[0]), made.tables());
    assert!(
        heard.len() > 3000
            && (crate::peak(&heard) / crate::peak(&render_sound(&made[made.sound_named("egg").unwrap()])) - 1.0).abs()
                < 0.3
    );
    assert!(Quest::new(quest.source().without_art()).is_ok(), "a recording carries no sound");
}

#[test]
fn a_missing_or_damaged_asset_is_an_error_that_names_it() {
    let no_size = br#"<svg xmlns="http://www.w3.org/2000/svg" width="0" height="0"/>"#;
    for (lines, path, bytes, why) in [
        (r#"sprite "a""#, "art/a.png", &png()[..50], "PNG is damaged"),
        (r#"sprite "a" { sheet width=5; }"#, "art/a.png", &png(), "no whole number"),
        (r#"sprite "a" { frames "idle" 1 to=2; }"#, "art/a.png", &png(), "has 1 to 1"),
        (r#"sprite "a""#, "art/a.ase", &aseprite()[..200], "Aseprite file is damaged"),
        ("", "art/a.svg", no_size, "cannot be drawn"),
        (r#"sound "s" file="s.wav""#, "s.wav", b"RIFF", "cannot be played"),
        (r#"sound "s" file="s.wav""#, "s.wav", &wav(200_000), "more than 20 seconds"),
        (r#"music "m" file="m.ogg""#, "m.ogg", &OGG[..OGG.len() / 2], "cannot be played"),
    ] {
        let errors = checked(lines, &[(path, bytes)]).1.errors;
        assert!(matches!(&errors[..], [it] if it.file == path && it.message.contains(why)), "{why}: {errors:?}");
    }
    for file in ["lost.wav", "../outside.wav", "tune.mp3"] {
        assert!(
            checked(&format!(r#"sound "s" file="{file}""#), &[])
                .1
                .to_string()
                .contains(&format!("`{file}` cannot be used"))
        );
    }
    let unused = checked("", &[("art/scrap.png", b"?")]).1;
    assert!(unused.errors.is_empty() && unused.warnings.len() == 1);
}

#[test]
fn no_damage_to_an_asset_gets_past_the_check_as_a_panic() {
    let lines = r#"sprite "a"; sound "s" file="s.wav""#;
    for at in 0..aseprite().len() {
        let [ase, wav] = [aseprite(), wav(64)].map(|mut file| {
            let at = at % file.len();
            file[at] ^= 0xff;
            file
        });
        let (quest, report) = checked(lines, &[("art/a.ase", &ase), ("s.wav", &wav)]);
        let is_drawn = picture(&quest.unwrap().tables().sprites[0], 8.0).is_some();
        assert_eq!(is_drawn, !report.errors.iter().any(|it| it.file == "art/a.ase"), "{at}");
    }
}

#[test]
fn a_letter_that_the_type_lacks_is_a_warning_until_a_font_has_it() {
    let warnings = |lines: &str| checked(lines, &[]).1.to_string();
    let said = |words: &str| warnings(&format!(r#"dialogue "d" {{ say "{words}"; }} // 家"#));
    assert!(!said("Déjà vu, Ψυχή, Жук").contains("the type has no"));
    for words in ["Welcome to 村", r"Welcome to \u{6751}"] {
        assert!(said(words).contains("quest.kdl:3:31: warning: the type has no `村` (U+6751)"), "{}", said(words));
    }

    let hebrew = |font: &str| {
        let mut source = checked("", &[("sans.ttf", dejavu::sans::regular())]).0.unwrap().source().clone();
        let text = source.text("quest.kdl").unwrap().replace(r#""Q""#, &format!(r#""כפר" {font}"#));
        source.insert("quest.kdl", text.as_bytes());
        let (quest, mut report) = Quest::check(source);
        check_assets(&quest.unwrap(), &mut report);
        report.to_string().contains("the type has no `כ`")
    };
    assert!(hebrew("") && !hebrew(r#"font="sans.ttf""#));
}

#[test]
fn a_pose_that_the_sprite_lacks_is_warned_of() {
    let sprite = r#"sprite "dot" { sheet width=4; frames "open" 2; }"#;
    for (pose, is_warned_of) in [("open", false), ("hurt", false), ("opne", true)] {
        let lines = format!("{sprite}\nactor \"lid\" {{ sprite \"dot\"; pose \"{pose}\"; }}");
        let report = checked(&lines, &[("art/dot.png", &png())]).1.to_string();
        assert_eq!(report.contains(&format!("no pose `{pose}`")), is_warned_of, "{report}");
    }
}

#[test]
fn the_windows_icon_is_drawn() {
    assert!(wickmoor_view::icon().rgba.iter().any(|&byte| byte > 0));
}
