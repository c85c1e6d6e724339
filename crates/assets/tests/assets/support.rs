//! A smallest quest to hang assets on.

use glam::{Vec2, uvec2};
use wickmoor_assets::{ArtSizes, PoseTimes, SpriteArt, check_assets};
use wickmoor_quest::tables::Sprite;
use wickmoor_quest::{Checked, Quest, Report, Source};

/// A quest whose assets have been checked.
pub(crate) struct CheckedQuest {
    /// It is `None` if the quest's text has an error.
    pub quest: Option<Quest>,
    pub report: Report,
}

impl CheckedQuest {
    pub(crate) fn quest(&self) -> &Quest {
        self.quest.as_ref().unwrap_or_else(|| panic!("{}", self.report))
    }

    pub(crate) fn sprite(&self, name: &str) -> &Sprite {
        let tables = self.quest().tables();
        &tables[tables.sprite_named(name).unwrap()]
    }

    pub(crate) fn art(&self, name: &str) -> SpriteArt {
        let tables = self.quest().tables();
        SpriteArt::decode(tables, tables.sprite_named(name).unwrap(), &ArtSizes::of(tables)).unwrap()
    }

    /// The corners of what a sprite's first frame covers, in whole sprite pixels from its feet.
    pub(crate) fn drawn_area(&self, name: &str) -> [Vec2; 2] {
        let mut min = Vec2::INFINITY;
        let mut max = Vec2::NEG_INFINITY;
        for raster in self.art(name).rasterise(self.sprite(name), 0, 4.0) {
            let size = raster.bitmap.size;
            let pixel_size = raster.size / size.as_vec2();
            for (index, pixel) in (0..).zip(raster.bitmap.pixels.chunks(4)) {
                if pixel[3] > 0 {
                    let corner = raster.corner + uvec2(index % size.x, index / size.x).as_vec2() * pixel_size;
                    min = min.min(corner);
                    max = max.max(corner + pixel_size);
                }
            }
        }
        [min.round(), max.round()]
    }
}

/// The times when every pose began this long ago.
pub(crate) fn at(seconds: f32) -> PoseTimes {
    PoseTimes { clock_seconds: seconds, seconds_in_pose: seconds, seconds_in_named_pose: seconds }
}

/// Checks the smallest quest with more lines, which start at line 3, and more files.
pub(crate) fn check(lines: &str, files: &[(&str, &[u8])]) -> CheckedQuest {
    check_with_heading(r#""Q""#, lines, files)
}

/// As [`check`], with `heading` as the title and any fields of the `quest` line.
pub(crate) fn check_with_heading(heading: &str, lines: &str, files: &[(&str, &[u8])]) -> CheckedQuest {
    let text = format!(
        r#"quest {heading} start="s"; tileset "t" {{ tile 0 "floor"; }}; actor "me"
           scene "s" {{ tiles "t"; map "m.txt"; marker "spot" 1 1; hero "me" at="spot"; }}
           {lines}"#
    );
    check_files(&[&[("quest.kdl", text.as_bytes()), ("m.txt", b"0 0 0\n0 0 0")], files].concat())
}

/// Checks a quest of just these files.
pub(crate) fn check_files(files: &[(&str, &[u8])]) -> CheckedQuest {
    let mut source = Source::default();
    for (path, bytes) in files {
        source.insert(path, bytes);
    }
    // It goes by way of a pack, which must keep every byte.
    let Checked { quest, mut report } = Quest::check(Source::from_pack(&source.to_pack()).unwrap());
    if let Some(quest) = &quest {
        check_assets(quest, &mut report);
    }
    CheckedQuest { quest, report }
}

pub(crate) fn peak_level(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}
