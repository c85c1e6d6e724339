//! The `{values}` and `[prompts]` in a text, which a translation must keep.

use std::collections::BTreeSet;

/// The names that stand for controls when they are in square brackets.
const PROMPTS: [&str; 22] = [
    "move", "aim", "up", "left", "down", "right", "talk", "action", "again", "dodge", "cast-1", "cast-2", "cast-3",
    "cast-4", "cast-5", "cast-6", "bag", "map", "journal", "back", "retry", "pause",
];

/// What stands between each `open` and the `close` after it.
fn enclosed(text: &str, open: char, close: char) -> impl Iterator<Item = &str> {
    text.split(open).skip(1).filter_map(move |rest| Some(rest.split_once(close)?.0))
}

/// A value's name as it is compared, in which spaces do not count.
pub(crate) fn value_name(written: &str) -> String {
    written.split_whitespace().collect()
}

/// Each `{value}` of a text.
pub(crate) fn values_in(text: &str) -> BTreeSet<String> {
    enclosed(text, '{', '}').map(|name| format!("{{{}}}", value_name(name))).collect()
}

/// Each `[prompt]` of a text.
pub(crate) fn prompts_in(text: &str) -> BTreeSet<String> {
    enclosed(text, '[', ']').filter(|name| PROMPTS.contains(name)).map(|name| format!("[{name}]")).collect()
}

/// The text with each `{value}` that `words_for` knows replaced. What is put in is not read again.
pub(crate) fn fill(text: &str, mut words_for: impl FnMut(&str) -> Option<String>) -> String {
    let mut stretches = text.split('{');
    let mut filled = stretches.next().unwrap_or("").to_owned();
    for stretch in stretches {
        if let Some((name, after)) = stretch.split_once('}')
            && let Some(words) = words_for(&value_name(name))
        {
            filled += &words;
            filled += after;
        } else {
            filled.push('{');
            filled += stretch;
        }
    }
    filled
}
