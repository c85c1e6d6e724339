//! A smallest quest to hang assets on.

use wickmoor_assets::check_assets;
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
    let mut source = Source::default();
    source.insert("quest.kdl", text.as_bytes());
    source.insert("m.txt", b"0 0 0\n0 0 0");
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
