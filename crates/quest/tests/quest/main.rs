//! The tests of the quest language. All but those in `shipped` use small quests of their own.

mod folders;
mod limits;
mod maps;
mod mentions;
mod mistakes;
mod packs;
mod placements;
mod shipped;
mod snapshots;
mod support;
mod texts;
mod variants;
mod vocabulary;
mod warnings;
