//! Lists that are counted as they are unpacked, since a few deflated bytes can stand for millions of items.

use crate::limits::MAX_WORK;
use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};
use std::cell::Cell;
use std::fmt;
use std::marker::PhantomData;

thread_local! {
    /// One budget serves all the lists of a quest. A derived `Deserialize` has no other way to share it.
    static ITEMS_LEFT: Cell<usize> = const { Cell::new(0) };
}

/// Reads the list that holds all the others, with a fresh budget.
pub(super) fn outermost_list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    ITEMS_LEFT.set(MAX_WORK);
    inner_list(from)
}

/// Reads a list, and fails if the budget runs out.
pub(super) fn inner_list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    from.deserialize_seq(CountingVisitor(PhantomData))
}

struct CountingVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for CountingVisitor<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            let left = ITEMS_LEFT.get().checked_sub(1).ok_or_else(|| A::Error::custom("too many items"))?;
            ITEMS_LEFT.set(left);
            items.push(item);
        }
        Ok(items)
    }
}
