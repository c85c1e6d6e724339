//! The limit on a recording's length. A few compressed bytes could otherwise unpack to billions of ticks.

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::marker::PhantomData;
use wickmoor_quest::tables::TICKS_PER_SECOND;

const MAX_SECONDS: usize = 2 * 24 * 60 * 60;
const MAX_TICKS: usize = MAX_SECONDS * TICKS_PER_SECOND as usize;

/// Reads a list of ticks, but refuses one that is longer than two days.
pub(super) fn deserialize_ticks<'de, Format, Tick>(deserializer: Format) -> Result<Vec<Tick>, Format::Error>
where
    Format: Deserializer<'de>,
    Tick: Deserialize<'de>,
{
    deserializer.deserialize_seq(TickList(PhantomData))
}

struct TickList<Tick>(PhantomData<Tick>);

impl<'de, Tick: Deserialize<'de>> Visitor<'de> for TickList<Tick> {
    type Value = Vec<Tick>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("two days of ticks at most")
    }

    fn visit_seq<List: SeqAccess<'de>>(self, mut list: List) -> Result<Vec<Tick>, List::Error> {
        if let Some(count) = list.size_hint()
            && count > MAX_TICKS
        {
            return Err(serde::de::Error::invalid_length(count, &self));
        }
        let mut ticks = Vec::new();
        while let Some(tick) = list.next_element()? {
            ticks.push(tick);
        }
        Ok(ticks)
    }
}
