//! Settings: the blanks in an actor that are filled where it is placed or extended.
//!
//! `values` works out and checks what each setting holds. `uses` finds where a line mentions one, and `filling` gives
//! the actor's lines with the values put in, left out or repeated. Expressions keep their text, and carry the settings
//! for `expr::settings` to read. `kinds` compiles the result, and `dry_run` checks what was left out. `from_maps`
//! takes values from objects' properties, and `unused_properties` warns of those that give none.

mod dry_run;
mod filling;
mod from_maps;
mod items;
mod kinds;
mod unused_properties;
mod uses;
mod values;

pub(super) use from_maps::{ObjectIndexes, PlacingMap, pointed_ids, setting_for};
pub(super) use kinds::{SharedKinds, filled_text};
pub(super) use values::starts_as_truth;
