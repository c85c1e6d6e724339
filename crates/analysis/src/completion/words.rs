//! What can be added to a line: the fields that it lacks, and the words that can go inside it.

use crate::outline::Item;
use std::collections::{BTreeSet, VecDeque};
use wickmoor_quest::vocabulary::{self, Form, Group, Part, Repeat, Word, WordId};

/// Where a new line goes among the children of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Insertion {
    /// The index that it will have.
    pub index: usize,
    /// Whether the child that is at that index must be removed first, since the two exclude each other.
    pub replaces: bool,
}

/// The fields that the line's word takes and the line does not have.
pub fn missing_fields(item: &Item) -> Vec<&'static Part> {
    let Some(word) = item.word else {
        return Vec::new();
    };
    word.parts.iter().filter(|part| part.form == Form::Field && item.value(part.name).is_none()).collect()
}

/// The words that can be added inside a line and have `search` in their name or their help, group by group.
/// `state` is left out, since states are added on the chart.
pub fn words_to_offer(item: &Item, search: &str) -> Vec<&'static Word> {
    let Some(holder) = item.word else {
        return Vec::new();
    };
    let search = search.trim().to_lowercase();
    let words = holder.holds.iter().flat_map(|group| group.words());
    words.filter(|word| can_be_added(word, item, holder) && matches_search(word, &search)).collect()
}

/// The offered word that best fits a search: the shortest with the search in its name, or else in its help.
pub fn best_word(item: &Item, search: &str) -> Option<&'static Word> {
    let holder = item.word?;
    let search = search.trim().to_lowercase();
    if search.is_empty() {
        return None;
    }
    vocabulary::words(holder.holds)
        .filter(|word| can_be_added(word, item, holder) && matches_search(word, &search))
        .min_by_key(|word| (!word.name.contains(&search), word.name.len()))
}

/// A word that cannot go straight into a line, with the lines that it must go inside.
#[derive(Clone, Debug)]
pub struct NestedWord {
    /// The words of those lines, outermost first.
    pub holders: Vec<&'static Word>,
    /// The word.
    pub word: &'static Word,
}

/// The words that have `search` in their names, and can be added only some way inside a line, as `choice` is added
/// inside a `say`. Each comes with the shortest way to it.
pub fn nested_words(item: &Item, search: &str) -> Vec<NestedWord> {
    let search = search.trim().to_lowercase();
    let Some(outermost) = item.word.filter(|_| !search.is_empty()) else { return Vec::new() };
    let mut seen_groups = outermost.holds.to_vec();
    let mut seen_names: BTreeSet<&str> = vocabulary::words(outermost.holds).map(|word| word.name).collect();
    let mut firsts: Vec<&Word> = vocabulary::words(outermost.holds).filter(|word| !word.opens_scope()).collect();
    // A line that can be repeated, such as `on`, takes the place of none that is there or is inherited.
    firsts.sort_by_key(|word| word.repeat != Repeat::Many);
    let mut ways: VecDeque<Vec<&Word>> = firsts.into_iter().map(|word| vec![word]).collect();
    let mut found = Vec::new();
    while let Some(holders) = ways.pop_front() {
        let new_groups: Vec<Group> =
            holders[holders.len() - 1].holds.iter().copied().filter(|group| !seen_groups.contains(group)).collect();
        seen_groups.extend(&new_groups);
        for word in vocabulary::words(&new_groups) {
            if word.name.contains(&search) && seen_names.insert(word.name) {
                found.push(NestedWord { holders: holders.clone(), word });
            }
            ways.push_back([holders.as_slice(), &[word]].concat());
        }
    }
    found.sort_by_key(|nested| nested.word.name.len());
    found
}

/// Whether the word can go inside `item`, whose own word is `holder`. Anything can be repeated among actions.
fn can_be_added(word: &Word, item: &Item, holder: &Word) -> bool {
    let can_repeat = word.repeat != Repeat::Once || holder.holds.contains(&Group::Action);
    word.id != WordId::StateState && (can_repeat || item.children_named(word.name).next().is_none())
}

fn matches_search(word: &Word, lowercase_search: &str) -> bool {
    word.name.contains(lowercase_search) || word.help.to_lowercase().contains(lowercase_search)
}

/// Where a new line of this word goes inside `item`: in place of another of its family, or else before the states.
pub fn place_for(item: &Item, word: &Word) -> Insertion {
    let is_rival = |other: &Word| other.family == word.family && other.name != word.name;
    if word.repeat == Repeat::Once
        && let Some(index) = item.children.iter().position(|child| child.word.is_some_and(is_rival))
    {
        return Insertion { index, replaces: true };
    }
    let is_state = |child: &Item| child.is(WordId::StateState) || child.is(WordId::StateHistory);
    let last_other = item.children.iter().rposition(|child| !is_state(child));
    Insertion { index: last_other.map_or(0, |index| index + 1), replaces: false }
}
