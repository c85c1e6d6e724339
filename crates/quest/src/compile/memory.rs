//! What placed things remember, and what tells one from another when a quest is edited.

use super::compiler::Compiler;
use super::reach::{Reach, Reachable};
use super::settings::filled_text;
use crate::diagnostic::Code;
use crate::faults::Fault;
use crate::line::{Line, PartValue};
use crate::span::Span;
use crate::words::{scene, stat};
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_syntax::{Value, clip};
use xxhash_rust::xxh3::Xxh3;

/// The parts of a `place` or a `prop` that a maker can change without making it another thing.
const INCIDENTAL_PARTS: [&str; 6] = [
    scene::Place::ACTOR,
    scene::Prop::SPRITE,
    scene::Place::X,
    scene::Place::Y,
    scene::Place::NAME,
    scene::Place::FACING,
];

/// Where an actor's `once` and its saved variables are written.
pub(super) fn memory_spans(actor: &Line) -> Vec<Span> {
    let saved = actor.each::<stat::Var>().filter(|var| var.saved() == Some(true));
    saved.map(|var| var.span).chain(actor.find::<stat::Once>().map(|once| once.span)).collect()
}

/// A hash of what a `place` or a `prop` says of its thing. Saves hold it, so it goes only by what is written.
pub(super) fn fingerprint(placed: &Line) -> u64 {
    let mut hasher = Xxh3::new();
    hasher.update(filled_text(placed).as_bytes());
    for given in placed.values.iter().filter(|given| !INCIDENTAL_PARTS.contains(&given.part.name)) {
        hash_value(&mut hasher, given);
    }
    hash_inner_lines(&mut hasher, placed);
    hasher.digest()
}

fn hash_inner_lines(hasher: &mut Xxh3, holder: &Line) {
    for line in &holder.lines {
        hasher.update(format!("{{{}", line.word.name).as_bytes());
        for given in &line.values {
            hash_value(hasher, given);
        }
        hash_inner_lines(hasher, line);
        hasher.update(b"}");
    }
}

/// Defaults are left out, so that a word can gain a part.
fn hash_value(hasher: &mut Xxh3, given: &PartValue) {
    if given.part.default_value().as_ref() == Some(&given.value) {
        return;
    }
    let value = match &given.value {
        Value::Number(number) => number.to_string(),
        Value::Switch(is_on) => is_on.to_string(),
        other => other.text().unwrap_or("").to_owned(),
    };
    hasher.update(format!(" {}={value}", given.part.name).as_bytes());
}

impl Compiler<'_> {
    /// The warnings of memory on actors that come into play, but are never placed. A line that several actors inherit
    /// is in order if any of them is placed.
    pub(super) fn useless_memory(&self, reach: &Reach) -> Vec<Fault> {
        let tables = &self.tables;
        let mut placed_kinds = BTreeSet::new();
        for scene in &tables.scenes {
            placed_kinds.extend(scene.placed.iter().map(|placement| placement.value.kind));
        }
        for tileset in &tables.tilesets {
            placed_kinds.extend(tileset.tiles.values().filter_map(|tile| tile.spawn));
        }
        let useful: BTreeSet<&Span> = placed_kinds.iter().flat_map(|&kind| &tables[kind].memory_spans).collect();
        let mut useless = BTreeMap::new();
        for (index, kind) in tables.kinds.iter().enumerate() {
            if !reach.contains(Reachable::Kind(index.into())) {
                continue;
            }
            for &span in kind.memory_spans.iter().filter(|span| !useful.contains(span)) {
                useless.insert(span, kind);
            }
        }
        let mut warnings = Vec::new();
        for (span, kind) in useless {
            let message = format!(
                "only placed things remember, and `{}` is never placed; \
                 for the hero, or for what is spawned or spread, use a `flag`",
                clip(&kind.name)
            );
            warnings.push(Fault::new(span, Code::NO_MEMORY, message));
        }
        warnings
    }
}
