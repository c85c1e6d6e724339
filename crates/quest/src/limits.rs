//! How large a quest can be, so that a stranger's cannot hang the checker or fill the memory.

use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};
use std::cell::Cell;
use std::marker::PhantomData;

/// Bytes of one file, of all the `.kdl` files, and of all the files.
pub(crate) const MAX_FILE: u64 = 32 << 20;
const MAX_KDL: usize = 2 << 20;
pub(crate) const MAX_QUEST: usize = 256 << 20;
const MAX_LINES: usize = 100_000;
/// Named things of one kind: at the top of the quest, or inside one line.
pub(crate) const MAX_NAMES: usize = 5000;
pub(crate) const MAX_SCENES: usize = 1000;
pub(crate) const MAX_FILES: usize = 10_000;
/// Lines, values and terms of expressions, counted again wherever they are inherited or named.
pub(crate) const MAX_WORK: usize = 1_000_000;
/// Over every layer of every scene.
pub(crate) const MAX_TILES: usize = 32 << 20;
/// Errors, and warnings, that are told of.
pub(crate) const MAX_FAULTS: usize = 500;

/// Bytes and lines of KDL so far.
#[derive(Default)]
pub(crate) struct KdlSize(usize, usize);

impl KdlSize {
    pub(crate) fn add(&mut self, text: &[u8]) -> Result<(), String> {
        *self = KdlSize(self.0 + text.len(), self.1 + text.iter().filter(|byte| matches!(byte, b'\n' | b';')).count());
        match self.0 <= MAX_KDL && self.1 <= MAX_LINES {
            true => Ok(()),
            false => {
                Err(format!("a quest's .kdl files can hold at most {} MB and {MAX_LINES} lines in all", MAX_KDL >> 20))
            }
        }
    }
}

thread_local! {
    static ITEMS_LEFT: Cell<usize> = const { Cell::new(1) };
}

/// For the outermost list of a quest that is being unpacked. A few bytes can stand for millions of lines.
pub(crate) fn counted_afresh<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    ITEMS_LEFT.set(MAX_WORK);
    counted(from)
}

/// Whether that is why the last unpacking failed.
pub(crate) fn ran_out() -> bool {
    ITEMS_LEFT.replace(1) == 0
}

pub(crate) fn counted<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    struct Items<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Items<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
            let mut items = Vec::new();
            while let Some(item) = list.next_element()? {
                ITEMS_LEFT.set(ITEMS_LEFT.get().checked_sub(1).ok_or_else(|| A::Error::custom("too many lines"))?);
                items.push(item);
            }
            Ok(items)
        }
    }
    from.deserialize_seq(Items(PhantomData))
}
