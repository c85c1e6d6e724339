//! Packs, and the rules that a recording holds, in both formats.

use crate::support::{BASE, MINE, SVG, assert_contains, in_repository, source, tables};
use serde::Serialize;
use std::ops::Range;
use wickmoor_base::envelope::Envelope;
use wickmoor_quest::format_1::SourceWithTrees;
use wickmoor_quest::tables::{Expr, Stat};
use wickmoor_quest::{PackError, Rules, Source};

const FORMAT_1: Envelope = Envelope { signature: *b"WICKPACK", version: 1, name: "pack" };

#[derive(Default, Serialize)]
struct OldFile {
    path: &'static str,
    bytes: &'static [u8],
    nodes: Vec<OldNode>,
    errors: Vec<()>,
}

#[derive(Clone, Serialize)]
struct OldNode {
    depth: u8,
    name: &'static str,
    bytes: Range<u32>,
    entries: Vec<OldEntry>,
}

#[derive(Clone, Serialize)]
struct OldEntry {
    name: Option<&'static str>,
    value: OldValue,
    bytes: Range<u32>,
}

#[derive(Clone, Serialize)]
enum OldValue {
    Text(&'static str),
    Number(f64),
}

fn old_node(depth: u8, name: &'static str, value: OldValue) -> OldNode {
    OldNode { depth, name, bytes: 0..0, entries: vec![OldEntry { name: None, value, bytes: 0..0 }] }
}

/// A file in format 1 whose text gives an actor 5 health, and whose tree gives it 500.
fn two_faced_file() -> OldFile {
    let nodes = vec![old_node(0, "actor", OldValue::Text("a")), old_node(1, "health", OldValue::Number(500.0))];
    OldFile { path: MINE, bytes: b"actor \"a\" { health 5; }", nodes, errors: Vec::new() }
}

fn health_of_a(source: Source) -> Expr {
    let tables = tables(source);
    tables.kinds.iter().find(|kind| kind.name == "a").unwrap().stats[Stat::MaxHealth].clone()
}

#[test]
fn a_pack_in_format_1_plays_its_text_and_not_a_tree_that_differs() {
    let files = vec![
        OldFile { path: "base.kdl", bytes: BASE.as_bytes(), ..OldFile::default() },
        two_faced_file(),
        OldFile { path: "yard.txt", bytes: b"2 1 3", ..OldFile::default() },
    ];
    assert_eq!(health_of_a(Source::from_pack(&FORMAT_1.seal(&files)).unwrap()), Expr::Number(5.0));
}

#[test]
fn a_recording_in_format_1_has_its_trees_written_out_as_text() {
    let sealed = FORMAT_1.seal(&vec![OldFile { bytes: b"", ..two_faced_file() }]);
    let old = FORMAT_1.open(&sealed).unwrap().decode::<SourceWithTrees>().unwrap().into_source();
    assert_eq!(health_of_a(source(&[(MINE, old.text(MINE).unwrap())])), Expr::Number(500.0));
}

#[test]
fn the_frozen_packs_open() {
    for name in ["quest-1.wick", "garden-1.wick"] {
        let pack = std::fs::read(in_repository("tests/frozen").join(name)).unwrap();
        assert_ne!(tables(Source::from_pack(&pack).unwrap()).scenes, []);
    }
}

#[test]
fn a_pack_gives_back_its_files_and_is_the_same_whatever_their_order() {
    let source_with = |first, second| source(&[(first, "// A note\n"), (second, "// A note\n")]);
    let pack = source_with("a.kdl", "b.kdl").to_pack();
    assert_eq!(pack, source_with("b.kdl", "a.kdl").to_pack());
    assert_eq!(Source::from_pack(&pack).unwrap(), source_with("a.kdl", "b.kdl"));
}

#[test]
fn rules_keep_the_lines_and_drop_comments_and_art() {
    let text = "// A secret\nactor \"a\" { health 5; sprite \"tree\"; }";
    let rules = Rules::of(&source(&[(MINE, text), ("art/tree.svg", SVG)])).into_source();
    assert!(!rules.text(MINE).unwrap().contains("secret"));
    assert_eq!(rules.text("art/tree.svg"), Some(""));
    assert_eq!(health_of_a(rules), Expr::Number(5.0));
}

#[test]
fn a_damaged_pack_is_refused_with_the_reason() {
    let pack = source(&[]).to_pack();
    let refusal = |bytes: &[u8]| Source::from_pack(bytes).unwrap_err().to_string();
    for length in 0..pack.len() {
        assert_contains(&refusal(&pack[..length]), "truncated");
    }
    for offset in 0..pack.len() {
        let mut altered = pack.clone();
        altered[offset] ^= 0x10;
        let reason = match offset {
            0..8 => "not a Wickmoor pack",
            8..12 => "from a newer Wickmoor",
            _ => "altered",
        };
        assert_contains(&refusal(&altered), reason);
    }
}

#[test]
fn a_small_pack_cannot_unpack_to_millions_of_lines() {
    let mut large = Source::default();
    for path in ["a.kdl", "b.kdl", "c.kdl"] {
        large.insert(path, "a 1 1 1\n".repeat(90_000).as_bytes());
    }
    assert_contains(&Source::from_pack(&large.to_pack()).unwrap_err().to_string(), "at most 2 MB and 100000 lines");
}

#[test]
fn a_small_pack_in_format_1_cannot_unpack_to_millions_of_nodes() {
    let nodes = vec![old_node(0, "", OldValue::Text("")); 500_001];
    let pack = FORMAT_1.seal(&vec![OldFile { nodes, ..OldFile::default() }]);
    assert_eq!(Source::from_pack(&pack), Err(PackError::TooManyItems));
}
