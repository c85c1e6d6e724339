//! The tests of the quest language. All but those in `shipped` use small quests of their own.

mod folders;
mod items;
mod libraries;
mod limits;
mod map_objects;
mod map_pictures;
mod map_properties;
mod map_settings;
mod map_walls;
mod maps;
mod mentions;
mod mistakes;
mod packs;
mod placements;
mod rooms;
mod scripts;
mod settings;
mod shipped;
mod snapshots;
mod support;
mod texts;
mod tiled;
mod variants;
mod vocabulary;
mod warnings;
mod worlds;
