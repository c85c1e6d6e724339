//! A small quest, to which each test adds what it is about.

use wickmoor_analysis::{Item, Outlines};
use wickmoor_quest::Source;
use wickmoor_quest::vocabulary::Part;

pub(crate) const BASE: &str = r#"quest "Test" start="yard"
tileset "plain" {
    tile 0 "wall" solid="wall"
    tile 1 "floor"
    tile 2 "way in" role="entrance"
    tile 3 "way out" role="exit"
}
actor "me" { move "steer"; }
scene "yard" {
    tiles "plain"
    floor "yard.txt"
    hero "me"
}
"#;

/// The small quest, with `text` as `mine.kdl`.
pub(crate) fn source(text: &str) -> Source {
    let mut source = Source::default();
    source.insert("base.kdl", BASE.as_bytes());
    source.insert("yard.txt", b"2 1 3");
    source.insert("mine.kdl", text.as_bytes());
    source
}

/// The line of `mine.kdl` at a path of indexes.
pub(crate) fn line<'a>(outlines: &'a Outlines, path: &[usize]) -> &'a Item {
    outlines.file("mine.kdl").unwrap().at(path).unwrap()
}

/// The part of a line's word that has this name.
pub(crate) fn part(item: &Item, name: &str) -> &'static Part {
    item.word.unwrap().part(name).unwrap()
}
