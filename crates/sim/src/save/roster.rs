//! Finding, among the things that a scene places now, those that a save remembers.
//!
//! A thing with a name or a map editor's id is known by that. Any other is known by its kind, its fingerprint and its
//! position, of which an edit may have changed one. The surest matches are made first, and no thing is matched twice.

use super::memory::PlacementMemory;
use glam::Vec2;
use std::collections::BTreeMap;

/// Things that have all moved by the same offset, to within this many tiles, have moved together.
const OFFSET_TOLERANCE_TILES: f32 = 0.01;
/// Among things that are all alike, the nearest are paired only if there are no more pairs than this to compare.
const MAX_PAIRS_COMPARED: usize = 250_000;

/// A placed thing, as a save knew it or as the quest has it now.
#[derive(Clone, Debug)]
pub(crate) struct RosterEntry {
    pub key: String,
    /// Whether its key is from a name or a map editor's id.
    pub has_identity: bool,
    pub memory: PlacementMemory,
}

/// For each thing of `present`, the place in `remembered` of the same thing, if it is there.
///
/// `is_declared` says whether the quest still has a kind of some name.
pub(crate) fn recognise(
    remembered: &[RosterEntry],
    present: &[RosterEntry],
    is_declared: impl Fn(&str) -> bool,
) -> Vec<Option<usize>> {
    let mut matching =
        Matching { remembered, present, partners: vec![None; present.len()], is_taken: vec![false; remembered.len()] };
    matching.match_by(|entry| entry.has_identity.then_some(entry.key.as_str()), Matching::pair_in_order);
    // A whole row may have been moved along itself, so that some stand where their neighbours did.
    matching.match_by(likeness, Matching::pair_if_moved_together);
    matching.match_by(|entry| Some((&entry.memory.kind, spot_of(entry))), Matching::pair_in_order);
    matching.match_by(likeness, Matching::pair_if_moved_together);
    matching.match_by(likeness, Matching::pair_nearest);
    // It stands where it did, and only what is said of it has been edited.
    matching.match_by(|entry| (!entry.memory.is_withdrawn).then_some(entry.key.as_str()), Matching::pair_in_order);
    matching.match_by(
        |entry| Some(spot_of(entry)),
        |matching, group| {
            // Its kind has been renamed.
            if group.remembered.iter().all(|&old| !is_declared(&remembered[old].memory.kind)) {
                matching.pair_in_order(group);
            }
        },
    );
    matching.partners
}

/// What things share that cannot be told apart but by where they are. One that was withdrawn is like no other.
fn likeness(entry: &RosterEntry) -> Option<(&str, &str)> {
    (!entry.memory.is_withdrawn).then_some((&entry.memory.kind, &entry.memory.fingerprint))
}

/// A thing's fingerprint and its position.
fn spot_of(entry: &RosterEntry) -> (&str, [u32; 2]) {
    (&entry.memory.fingerprint, entry.memory.position.to_array().map(f32::to_bits))
}

/// The matches so far.
struct Matching<'a> {
    remembered: &'a [RosterEntry],
    present: &'a [RosterEntry],
    /// For each present thing, the remembered one that it is.
    partners: Vec<Option<usize>>,
    /// For each remembered thing, whether it has been found.
    is_taken: Vec<bool>,
}

/// Unmatched things that have something in common, by their places in the two lists.
#[derive(Default)]
struct Group {
    remembered: Vec<usize>,
    present: Vec<usize>,
}

impl<'a> Matching<'a> {
    /// Groups the unmatched things by some feature, and lets `pair` match those of each group.
    fn match_by<Feature: Ord>(
        &mut self,
        feature_of: impl Fn(&'a RosterEntry) -> Option<Feature>,
        pair: impl Fn(&mut Self, Group),
    ) {
        let mut groups: BTreeMap<Feature, Group> = BTreeMap::new();
        for (old, entry) in self.remembered.iter().enumerate().filter(|(old, _)| !self.is_taken[*old]) {
            if let Some(feature) = feature_of(entry) {
                groups.entry(feature).or_default().remembered.push(old);
            }
        }
        for (new, entry) in self.present.iter().enumerate().filter(|(new, _)| self.partners[*new].is_none()) {
            if let Some(group) = feature_of(entry).and_then(|feature| groups.get_mut(&feature)) {
                group.present.push(new);
            }
        }
        for group in groups.into_values() {
            pair(self, group);
        }
    }

    fn pair(&mut self, old: usize, new: usize) {
        if !self.is_taken[old] && self.partners[new].is_none() {
            self.is_taken[old] = true;
            self.partners[new] = Some(old);
        }
    }

    /// Pairs things in the order of their keys, which keeps twins on one spot apart.
    fn pair_in_order(&mut self, mut group: Group) {
        group.remembered.sort_by_key(|&old| &self.remembered[old].key);
        group.present.sort_by_key(|&new| &self.present[new].key);
        for (old, new) in group.remembered.into_iter().zip(group.present) {
            self.pair(old, new);
        }
    }

    fn pair_if_moved_together(&mut self, mut group: Group) {
        if group.remembered.len() != group.present.len() {
            return;
        }
        sort_by_position(&mut group.remembered, self.remembered);
        sort_by_position(&mut group.present, self.present);
        let pairs = || group.remembered.iter().copied().zip(group.present.iter().copied());
        let offset = self.offset(group.remembered[0], group.present[0]);
        let has_moved_so = |(old, new)| {
            self.may_have_moved(old, new) && self.offset(old, new).abs_diff_eq(offset, OFFSET_TOLERANCE_TILES)
        };
        if pairs().all(has_moved_so) {
            for (old, new) in pairs() {
                self.pair(old, new);
            }
        }
    }

    fn pair_nearest(&mut self, group: Group) {
        if group.remembered.len().saturating_mul(group.present.len()) > MAX_PAIRS_COMPARED {
            return;
        }
        let mut pairs = Vec::new();
        for &old in &group.remembered {
            pairs.extend(group.present.iter().filter(|&&new| self.may_have_moved(old, new)).map(|&new| (old, new)));
        }
        let distance = |&(old, new): &(usize, usize)| self.offset(old, new).length_squared();
        pairs.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        for (old, new) in pairs {
            self.pair(old, new);
        }
    }

    /// Two things in different places that each have an identity of their own are not the same.
    fn may_have_moved(&self, old: usize, new: usize) -> bool {
        !self.remembered[old].has_identity || !self.present[new].has_identity
    }

    fn offset(&self, old: usize, new: usize) -> Vec2 {
        self.present[new].memory.position - self.remembered[old].memory.position
    }
}

fn sort_by_position(places: &mut [usize], entries: &[RosterEntry]) {
    places.sort_by(|&a, &b| {
        let first = entries[a].memory.position;
        let second = entries[b].memory.position;
        first.y.total_cmp(&second.y).then(first.x.total_cmp(&second.x)).then(entries[a].key.cmp(&entries[b].key))
    });
}
