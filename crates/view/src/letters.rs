//! Whether the type can draw all that the player is to read.

use crate::own_font;
use skrifa::{FontRef, MetadataProvider};
use wickmoor_quest::vocabulary::Part;
use wickmoor_quest::{Quest, Report};

/// Other text names a file or a pose.
fn is_shown(part: &Part) -> bool {
    let shown = ["title", "speaker", "label", "text", "keys", "does", "hint", "gives"];
    part.kind == "wording" || part.kind == "text" && shown.contains(&&part.name[..])
}

/// Warns at the first letter in each file that would be drawn as a box.
pub(crate) fn check(quest: &Quest, report: &mut Report) {
    let fonts = own_font(quest.tables()).map(|file| &file.bytes[..]).into_iter().chain([dejavu::serif::regular()]);
    let fonts: Vec<_> = fonts.filter_map(|bytes| Some(FontRef::from_index(bytes, 0).ok()?.charmap())).collect();
    let is_missing = |letter: &char| {
        !letter.is_ascii() && !letter.is_whitespace() && fonts.iter().all(|it| it.map(*letter).is_none())
    };
    let source = quest.source();
    let may_lack = |text: &str| text.contains("\\u{") || text.chars().any(|letter| is_missing(&letter));
    for path in source.paths().filter(|path| path.ends_with(".kdl") && source.text(path).is_some_and(may_lack)) {
        let file = source.outline(path);
        let first = file
            .descendants()
            .into_iter()
            .flat_map(|line| &line.values)
            .filter(|it| it.part.is_some_and(is_shown))
            .find_map(|it| Some((it.span.clone(), it.value.text()?.chars().find(is_missing)?)));
        if let Some((bytes, letter)) = first {
            let code = u32::from(letter);
            let remedy = "name a font that has it with `font=` in the `quest` line";
            report.warn(source, path, bytes, format!("the type has no `{letter}` (U+{code:04X}); {remedy}"));
        }
    }
}
